"""What one command is worth, from its odds and from what its ability's data says that it does."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import sqrt
from statistics import fmean
from typing import Any

from bolas.encounter.abilities.definitions import Leave
from bolas.encounter.abilities.playing import rounds_of
from bolas.encounter.authoring import InPlay, Moment, TargetOdds, Term, by_identity, changed, parse_dice, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, scope_of
from bolas.rules.sword_world.decisions.abilities.timed_effects import modifiers_for, with_choice
from bolas.rules.sword_world.decisions.commands import Attack
from bolas.rules.sword_world.decisions.harm.verbs import curable
from bolas.rules.sword_world.decisions.rolls.figures import (
    action_terms,
    bound_part_terms,
    evasion_terms,
    section_figures,
)
from bolas.rules.sword_world.decisions.rolls.power_table import power_row
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tactics.stakes import Stakes
from bolas.rules.sword_world.facts.abilities.definition import is_against_foes
from bolas.rules.sword_world.facts.abilities.primitives import (
    CHOSEN,
    Add,
    Automatic,
    Become,
    Cure,
    Displace,
    Forbid,
    Harm,
    Heal,
    Impose,
    Seize,
    Soften,
    Spend,
    Trigger,
    Wake,
)
from bolas.rules.sword_world.facts.abilities.usage import Spell, Usage
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Binding, Fight, Fighter

_CHOKING = 3.5
# A bound weapon can be dropped for another, and a sleeper is woken or struck before long.
_SHARE_KEPT_OUT = 0.6
_SLEEPER_SPARED = 0.2
_SHARE_DRIVEN_OFF = 0.2
_USUAL = Moment(frozenset({"attack", "melee", "physical", "spell"}))
HP_NAMES = ("hp", "each.hp", "opponent.hp")
_WORTH_OF_ONE_MP = 0.0005
_HEALS_IN_RESERVE = 3
_SHARE_FROM_THE_RESERVE = 0.2
_MEAN_OF_A_DIE = 3.5
# What is as good as so many points on a figure.
_AS_REDUCTION = {"halve": 4, "halve_applied": 4, "cancel": 9, "ignore": 9, "heal": 9}
_AS_A_CHECK = {"success": 8, "failure": -4}
_EACH_ROUND = ("turn_start", "turn_end", "round_end", "source_turn_end")
_BETTER_LOWER = ("critical", "damage_taken", "mp_cost", "accuracy_against")


class Scales:
    """Weighs the commands of one `actor` in one state. A worth above 0 is good for their side."""

    def __init__(self, state: Fight, actor: Fighter, stakes: Stakes) -> None:
        self._state, self._actor, self.stakes = state, actor, stakes
        self.weighed: dict[object, float] = {}
        """What has been weighed already, for whoever asks to keep."""

    @cached_property
    def _foes_awake(self) -> int:
        return sum(each.active and each.can_act for each in self._state.present() if each.side != self._actor.side)

    def of_attack(self, command: Attack, odds: Mapping[str, TargetOdds]) -> float:
        worth = 0.0
        for who, each in odds.items():
            target, section = self._state[who], command.target_section if who == command.target else None
            harm = self._of_harm(target, section, each.damage, each.hit or 1)
            binding = each.bound and each.bound * self._of_binding(target, section, command.aim)
            worth -= self._sign(target) * (harm + binding)
        return worth

    def of_stray(self, who: str, section: str, odds: TargetOdds) -> float:
        target = self._state[who]
        return -self._sign(target) * self._of_harm(target, section, odds.damage, odds.hit or 1)

    def of_use(
        self, granted: Granted, named: str, section: str | None, choice: str | None, odds: Mapping[str, TargetOdds]
    ) -> float:
        """Weigh a use that names one target, before its cost."""
        usage, worth = granted.usage, 0.0
        if usage.delayed:
            return self._of_a_draw(granted, choice)
        if usage.do and not is_aimed(usage):
            return self._of_verbs(granted, named, choice, odds)
        for who, each in odds.items():
            target, at = self._state[who], section if who == named else None
            good = self._of_healing(target, at, each.healed or 0) - self._of_harm(target, at, each.damage, 1)
            if usage.duration:
                good += each.hit * self.of_lasting(granted, target, at, choice, usage.duration)
            good += sum(self._of_cure(target, verb) for verb in usage.do if isinstance(verb, Cure)) * each.hit
            good -= each.hit * sum(self._of_taking_out(target, verb) for verb in usage.on_targets)
            if (usage.wakes and not target.conscious) or (usage.cures == "asleep" and target.awareness == "asleep"):
                good += self.of_waking(target)
            worth += self._sign(target) * good
        return worth

    def _of_taking_out(self, target: Fighter, verb: Any) -> float:
        """Return what it costs a foe's side that they are seized, or driven too far off to strike for a round."""
        if target.side == self._actor.side or not (target.active and isinstance(verb, Seize | Displace)):
            return 0
        threat = self.stakes.threat_of(target)
        if isinstance(verb, Seize):
            return 2 * self.stakes.of_dealing(target, threat, verb.rounds if isinstance(verb.rounds, int) else 1)
        is_driven = verb.moves == "away" and space_of(self._state).has_bystanders
        return self.stakes.of_dealing(target, threat * _SHARE_DRIVEN_OFF * is_driven, 1)

    def _of_verbs(self, granted: Granted, named: str, choice: str | None, odds: Mapping[str, TargetOdds]) -> float:
        """Weigh a use that picks whom it is for. The odds know no distances, so it is asked whom each verb reaches."""
        usage, scope, worth = granted.usage, scope_of(self._state, self._actor, granted), 0.0
        targets = [self._state[named]] if usage.takes_targets else LANGUAGE.picked(scope, usage)
        reached = {self._actor.id}
        for verb in usage.do:
            if isinstance(verb, Become) and verb.becomes == "whole" and getattr(self._actor.sheet, "form", None):
                lost = sum(self._actor.max_hp.values()) - sum(self._actor.hp.values())
                worth += self._of_healing(self._actor, None, lost)
            for target in targets if verb in usage.on_targets else LANGUAGE.picked(scope, verb) if verb.who else ():
                reached.add(target.id)
                if isinstance(verb, Leave):
                    is_met = verb in usage.on_targets
                    hit = (odds[target.id].hit if target.id in odds else 0) if is_met else bool(odds)
                    rounds = rounds_of(scope, verb) or round(self.stakes.rounds)
                    worth += self._sign(target) * hit * self.of_lasting(granted, target, None, choice, rounds)
                elif isinstance(verb, Wake) and not target.conscious:
                    worth += self._sign(target) * self.of_waking(target)
        for target, each in ((self._state[who], each) for who, each in odds.items() if who in reached):
            good = self._of_healing(target, None, each.healed or 0) - self._of_harm(target, None, each.damage, 1)
            worth += self._sign(target) * good
        return worth

    def _of_a_draw(self, granted: Granted, choice: str | None) -> float:
        """Weigh a delayed use, which has no odds. Its user calls it off where it would serve the foes."""
        scope, worths = scope_of(self._state, self._actor, granted), []
        for target in LANGUAGE.picked(scope, granted.usage):
            good, own = 0.0, scope.at(self._state, target.id)
            for verb in filter(own.holds, granted.usage.on_targets):
                change = mean_of(own, verb)
                good += self._of_healing(target, None, max(0, change)) - self._of_harm(target, None, max(0, -change), 1)
                if isinstance(verb, Leave):
                    good += self.of_lasting(granted, target, None, choice, rounds_of(own, verb) or 1)
                elif isinstance(verb, Wake) and not target.conscious:
                    good += self.of_waking(target)
            worths.append(max(0, self._sign(target) * good))
        return sum(worths) * min(1, (granted.usage.at_random or len(worths)) / max(1, len(worths)))

    def after_cost(self, worth: float, usage: Usage | None, targets: int = 1) -> float:
        """Mark down what its user cannot keep up for the rest of the fight, or would leave a healer unable to heal."""
        if usage is None or not usage.mp:
            return worth
        mp = usage.mp * (1 if usage.area else targets)
        left, needed = self._actor.mp + sum(self._actor.mana_stones), mp * self.stakes.rounds
        if left - mp < _reserve_for(self._actor.abilities) and not mends(usage):
            worth *= _SHARE_FROM_THE_RESERVE
        return worth * (sqrt(left / needed) if needed > left else 1) - mp * _WORTH_OF_ONE_MP

    def of_dealing(self, target: Fighter, each_round: float, usage: Usage) -> float:
        """Weigh a use that has someone deal more damage for as long as it lasts."""
        return self._sign(target) * self.stakes.of_dealing(target, each_round, usage.duration or 1)

    def of_waking(self, target: Fighter) -> float:
        if target.vitality == "dead":
            return 0
        threat = self.stakes.threat_of(changed(target, vitality="conscious"))
        return self.stakes.of_dealing(target, threat * _SHARE_KEPT_OUT, self.stakes.rounds)

    def of_breathing(self, target: Fighter) -> float:
        """Return what a free neck is worth to someone's side."""
        return self.stakes.of_losing(target, "spell") + self._of_harm(target, None, _CHOKING * self.stakes.rounds, 1)

    def of_lasting(
        self, granted: Granted, bearer: Fighter, section: str | None, choice: str | None, rounds: int
    ) -> float:
        """Return what an ability's lasting part is worth to its bearer's side. A second helping is worth nothing."""
        had = [each.choice for each in bearer.castings(granted.name)]
        if not bearer.active or (choice in had if granted.ability.apart and granted.ability.choices else had):
            return 0
        borne = (each for other in self._state.present() for each in other.castings(granted.name))
        if granted.ability.sole and any(each.source == self._actor.id for each in borne):
            return 0
        use = granted.ability.use
        if choice is None and (
            picks := list(filter(None, (getattr(each, "picks", None) for each in getattr(use, "do", ()))))
        ):
            return sum(self.of_lasting(granted, bearer, section, each, rounds) for each in picks) / len(picks)
        if use and use.target == "self" and not is_minor(granted) and _hides_until_a_blow(granted):
            return 0
        modifiers = [(each.stat, float(each.value)) for each in (use.modifiers if use else ())]
        # One that ends even with a miss lasts only while its bearer keeps out of the fight.
        is_passive = any(
            isinstance(each, Trigger) and each.at == "miss" and any(isinstance(verb, Spend) for verb in each.do)
            for each in granted.ability.lasting
        )
        rounds = 1 if is_passive or {*granted.ability.ends} - {"hit", "loss"} else rounds
        if "loss" in granted.ability.ends and Impose(impose="asleep") in granted.ability.lasting:
            # The last foe awake would be struck, and so woken, before they had lost a turn.
            return -self.of_waking(bearer) if bearer.can_act and self._foes_awake > 1 else 0
        worth = sum(self.stakes.of_modifier(bearer, section, *each, rounds) for each in modifiers)
        scope = scope_of(self._state, self._actor, granted)
        scope = with_choice(scope, choice)
        scope.holder = bearer
        weighed = Add | Forbid | Impose | Soften | Automatic | Trigger
        for effect in (each for each in granted.ability.lasting if isinstance(each, weighed)):
            for other in LANGUAGE.picked(scope, effect) if effect.who else [bearer]:
                scope.each = other
                good = self._of_effect(scope, effect, section if other is bearer else None, choice, rounds)
                worth += good if other.side == bearer.side else -good
        return worth

    def _of_effect(
        self, scope: InPlay[Any], effect: Any, section: str | None, choice: str | None, rounds: int
    ) -> float:
        """Return what one standing effect is worth to the side of the scope's `each`, in a usual blow."""
        bearer, stakes = scope.each, self.stakes
        if not (bearer.active and scope.at(self._state, moment=_USUAL).holds(effect)):
            return 0
        if isinstance(effect, Add):
            stats = ((choice or "") if stat == CHOSEN else stat for stat in effect.to)
            changes = (each for stat in stats for each in modifiers_for(stat, scope.amount(effect.add)))
            return sum(
                self._of_spare_hp(bearer, each.value)
                if each.stat == "max_hp"
                else stakes.of_modifier(bearer, section, each.stat, each.value, rounds)
                for each in changes
            )
        if isinstance(effect, Soften):
            if effect.soften == "absorb":
                return self._of_spare_hp(bearer, scope.amount(scope.granted.ability.charges))
            return stakes.of_modifier(bearer, section, "reduction", _AS_REDUCTION.get(effect.soften, 0), rounds)
        if isinstance(effect, Automatic):
            points = _AS_A_CHECK[effect.automatic] * (7 - (effect.on or 1)) / 6
            return sum(stakes.of_modifier(bearer, section, stat, points, rounds) for stat in effect.to)
        if isinstance(effect, Trigger):
            verbs = (each for each in effect.do if effect.at in _EACH_ROUND and each.who is None and scope.holds(each))
            change = sum(mean_of(scope, each) for each in verbs) * min(rounds, stakes.rounds)
            return self._of_spare_hp(bearer, change) if change > 0 else -self._of_harm(bearer, section, -change, 1)
        if isinstance(effect, Forbid):
            kind = {"cast": "spell", "attack": "weapon"}.get(effect.forbid)
            if effect.forbid == "major_action":
                return -stakes.of_dealing(bearer, stakes.threat_of(bearer), rounds)
            return -stakes.of_losing(bearer, kind, rounds) if kind else 0
        if effect.impose in LANGUAGE.states_of(bearer):
            return 0
        own = next(each.effects for each in LANGUAGE.states if each.state == effect.impose)
        is_stopped = effect.impose in bearer.STOPPING and bearer.can_act
        lost = stakes.of_dealing(bearer, stakes.threat_of(bearer), rounds) if is_stopped else 0
        return sum(self._of_effect(scope, each, None, None, rounds) for each in own) - lost

    def _of_spare_hp(self, bearer: Fighter, amount: float) -> float:
        """Weigh HP that are there to be lost later, as far as the other side is likely to take them."""
        section = bearer.standing[0]
        hp = max(1, bearer.hp[section])
        worth = self.stakes.of_loss(bearer, section, amount, max(1, hp + amount))
        return worth * self.stakes.danger_to(bearer, hp)

    def _of_cure(self, target: Fighter, verb: Cure) -> float:
        """Return what it is worth to someone's side to be rid of the effects that a cure may end."""
        bare, worths = changed(target, effects=(), stances={}), [0.0]
        for each in curable(self._state, target, verb) if verb.cures != ("asleep",) else ():
            granted = self._state[each.source].abilities.by_name[each.name]
            rounds = each.expires - self._state.round if each.expires else round(self.stakes.rounds)
            scales = Scales(self._state.with_combatant(bare), self._state[each.source], self.stakes)
            worths.append(-scales.of_lasting(granted, bare, None, each.choice, rounds))
        best = max(worths, key=lambda each: each * self._sign(target))
        # Two casters' rolls are about even.
        return (best if verb.one else sum(worths)) / (1 if verb.outright else 2)

    def _sign(self, target: Fighter) -> int:
        return 1 if target.side == self._actor.side else -1

    def _of_harm(self, target: Fighter, section: str | None, damage: float, hit: float) -> float:
        if not damage or not target.active:
            return 0
        sections, worth = target.standing if section is None else [section], 0.0
        for each in (each for each in sections if each in target.standing):
            hp = max(1, target.hp[each])
            worth += self.stakes.of_loss(target, each, min(damage / len(sections), hp * hit), hp)
        is_spared = target.awareness == "asleep" and self._foes_awake and target.side != self._actor.side
        return worth * (_SLEEPER_SPARED if is_spared else 1)

    def _of_healing(self, target: Fighter, section: str | None, amount: float) -> float:
        if not amount or not target.active:
            return 0
        section = section or target.standing[0]
        hp = target.hp[section]
        healed = min(hp + amount, target.max_hp[section])
        if healed <= max(0, hp):
            return 0
        return self.stakes.of_loss(target, section, healed - max(0, hp), healed) * self.stakes.danger_to(target, hp)

    def _of_binding(self, target: Fighter, section: str | None, aim: str | None) -> float:
        """Return what a binding costs its victim's side. One that is not aimed counts as one on the torso."""
        location = aim or "torso"
        if not target.active or target.is_bound(location):
            return 0
        if location == "neck":
            return self.of_breathing(target)
        if location == "weapon":
            return self.stakes.of_losing(target, "weapon") * _SHARE_KEPT_OUT
        penalties = _binding_penalties(self._state, target, section or target.standing[0], location).items()
        return -sum(
            self.stakes.of_modifier(target, section, *each, self.stakes.rounds) for each in penalties if each[1]
        )


def _hides_until_a_blow(granted: Granted) -> bool:
    """A Major Action spent on this wins nothing, since the next attack ends it."""
    lasting = granted.ability.lasting
    return Impose(impose="unseen") in lasting and any(getattr(each, "at", None) == "hit" for each in lasting)


@by_identity
def _reserve_for(abilities: Iterable[Granted]) -> int:
    heals = (use.mp for each in abilities if (use := each.ability.use) and use.heals and use.mp)
    return min(heals, default=0) * _HEALS_IN_RESERVE


def mean_of(scope: InPlay[Any], verb: Any) -> float:
    """Return about how much HP a verb gives, or takes."""
    if not isinstance(verb, Harm | Heal):
        return 0
    count, bonus = parse_dice(verb.dice or "0")
    mean = scope.amount(getattr(verb, verb.name)) + count * _MEAN_OF_A_DIE + bonus
    if verb.power is not None:
        mean += fmean(power_row(verb.power)) + scope.amount("magic_power") * (scope.granted.ability.kind == "spell")
    return mean if isinstance(verb, Heal) else -mean


def _binding_penalties(state: Fight, fighter: Fighter, section: str, location: str) -> dict[str, int]:
    """Return what the rules would take off each figure of a section if one location of it were bound."""
    uses = "arm" if fighter.sheet.weapons else getattr(section_figures(fighter, section), "uses", None)
    binding = Binding(id="", location=location, section=section, state="loose", detail=uses)
    bound = changed(fighter, bindings=(binding,))

    def lost(terms: Iterable[Term]) -> int:
        return total_of([each for each in terms if each.code == f"binding.{location}"])

    actions = lost(action_terms(state, bound, "actions", Moment(section=section)))
    return {
        "actions": actions,
        "evasion": lost(evasion_terms(state, bound, section)) - actions,
        "casting": lost(bound_part_terms(bound, section, "head")),
        "accuracy": lost(bound_part_terms(bound, section, uses)) if uses else 0,
    }


def has(granted: Granted, *kinds: type) -> bool:
    return any(isinstance(each, kinds) for each in (*granted.ability.effects, *granted.ability.lasting))


def is_minor(granted: Granted | None) -> bool:
    return granted is not None and granted.usage.action in ("minor", "either")


def is_aimed(usage: Usage) -> bool:
    """Tell whether a use touches nobody but those whom its command names, and its user."""
    return usage.takes_targets and all(each.who in (None, "targets", "opponent") for each in usage.do)


def usable(fighter: Fighter, do: str, name: str) -> Granted:
    return next(each for at in fighter.abilities.places[name] if (each := fighter.abilities[at]).listed_under == do)


def is_meant_for_foes(granted: Granted) -> bool:
    """Tell whether a use harms or hinders. A sheet's own spell may show it only by the sign of its modifiers."""
    usage = granted.usage
    if granted.ability.manual and not (usage.harms or granted.ability.lasting):
        return False
    gains = [-each.value if each.stat in _BETTER_LOWER else each.value for each in usage.modifiers]
    return is_against_foes(granted.ability) or (
        sum(gains) < 0 if gains else isinstance(usage, Spell) and not mends(usage)
    )


def mends(usage: Usage) -> bool:
    return bool(usage.heals or usage.wakes or usage.restores_mp or usage.cures)

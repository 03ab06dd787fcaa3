"""Skilled play: of all that someone could do now, what is worth the most. It names no ability."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from math import ceil
from operator import itemgetter
from statistics import fmean
from typing import Any, NamedTuple

from bolas.encounter.abilities.definitions import Remind, Summon
from bolas.encounter.abilities.playing import rounds_of, servants_of
from bolas.encounter.authoring import (
    ANY_MOMENT,
    ActorCommand,
    Effect,
    EndTurn,
    Moment,
    Prompted,
    Ruleset,
    Tactician,
    TargetOdds,
    by_identity,
    changed,
    normal_name,
)
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import (
    LANGUAGE,
    in_play,
    in_play_anywhere,
    left_on,
    names_in,
    scope_of,
)
from bolas.rules.sword_world.decisions.combat.attack import attacks_at
from bolas.rules.sword_world.decisions.combat.blows import metres_of
from bolas.rules.sword_world.decisions.combat.guns import is_gun
from bolas.rules.sword_world.decisions.combat.weapons import entangles, find_weapon, is_melee
from bolas.rules.sword_world.decisions.commands import (
    NAME_KEYS,
    Attack,
    Cast,
    DeclareFeat,
    Identify,
    Mount,
    RemoveBinding,
    Use,
    UseItem,
    Wake,
)
from bolas.rules.sword_world.decisions.magic.readiness import circumstances_of_use
from bolas.rules.sword_world.decisions.magic.summoning import summoned_by
from bolas.rules.sword_world.decisions.magic.using import is_ready, uses_of
from bolas.rules.sword_world.decisions.offers import goes_with
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tactics.positioning import best_circle, best_way, may_walk, range_of, step_back
from bolas.rules.sword_world.decisions.tactics.shortlist import (
    ABILITIES_KEPT,
    ABILITIES_TRIED,
    TARGETS_AT_MOST,
    TARGETS_TRIED,
    Focus,
    Role,
    Shelf,
    front_of,
    guessed_odds,
    may_afford,
    mean_change,
    roles_of,
    shelves_of,
    suited,
)
from bolas.rules.sword_world.decisions.tactics.stakes import Stakes, Threat
from bolas.rules.sword_world.decisions.tactics.worth import HP_NAMES, Scales, has, is_aimed, is_minor, mends, usable
from bolas.rules.sword_world.decisions.turns.actions import ready_sections
from bolas.rules.sword_world.decisions.turns.lookup import find_section, opponents
from bolas.rules.sword_world.decisions.turns.strays import scatter_of, shot_scatter
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told, passes
from bolas.rules.sword_world.facts.abilities.definition import sets_off_lasting
from bolas.rules.sword_world.facts.abilities.primitives import (
    Add,
    Call,
    Extra,
    Forbid,
    Gain,
    Harm,
    Heal,
    Imbue,
    Load,
    Pierce,
    Spread,
)
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.servants import is_jockey
from bolas.rules.sword_world.facts.state import Fight, Fighter, full_hp

Aimed = Attack | Cast | Use | UseItem
_Particulars = tuple[tuple[str, str, Any], ...]

_MANNERS_KEPT = 3
_USES_OF_A_COUNTER = 24
_FOES_SAMPLED, _GUESSED_AT = 2, 6
# So that a foe whom the usual weapon cannot hurt is still ranked.
_LEAST_DAMAGE = 0.5
_USUAL_TARGETS = 3
_AS_LIKELY_AS_NOT = 0.5
_WORTH_OF_A_STEP = 0.05
# Each rank costs ten times the last.
_WORTH_OF_A_CARD = {"B": 0.0002, "A": 0.002, "S": 0.02, "SS": 0.2}
# Flipped, such a roll is 10 or more.
_ROLL_WORTH_CHANGING = 4


class _Option(NamedTuple):
    """A command at one target, with its `worth` before the cost, and the ability that it uses, if any."""

    worth: float
    command: Aimed
    granted: Granted | None = None


class _Measure(NamedTuple):
    """What someone can do in a fresh `state`: their best `attacks`, and the `damage` of that to each section so far."""

    threats: dict[str, Threat]
    state: Fight
    attacks: list[Aimed]
    damage: dict[Struck, float]


class SwordWorldTactician(Tactician[Fighter]):
    def __init__(self, ruleset: Ruleset[Fighter], state: Fight) -> None:
        super().__init__(ruleset, state)
        self._measures: dict[object, _Measure] = {}
        self._shelves: dict[object, list[Shelf]] = {}
        self._gains: dict[object, float] = {}

    def command(self, state: Fight, who: str) -> ActorCommand | None:
        actor = state[who]
        if not (ready_sections(state, actor) or actor.earned):
            return None
        for command in self.candidates(state, who, Identify.do) if state.round == 1 else ():
            if self.allows(state, command):
                return command  # type: ignore[no-any-return]
        for command in self.candidates(state, who, Mount.do) if is_jockey(actor.sheet) else ():
            if state[command.target].sheet.owner == who and self.allows(state, command):
                return command  # type: ignore[no-any-return]
        threats = {each.id: self._threats_of(each.sheet) for each in state.combatants.values() if each.is_present}
        stakes = Stakes(state, actor.side, threats)
        scales, focus = Scales(state, actor, stakes), Focus(state, actor, stakes, TARGETS_TRIED)
        shelves = [each for each in self._shelves_of(actor) if each.section in (None, *actor.standing)]
        # A Minor Action is free, so any that is worth something comes first.
        free = [each for each in shelves if each.is_minor and each.role != "load"]
        minor = self._best(state, scales, self._uses(state, scales, focus, free))[1]
        if minor and not self._slows(state, minor):
            return minor
        best = self._major(state, scales, focus, shelves, minor)
        if best is None:
            # Those who were tried may all be out of reach.
            best = self._major(state, scales, Focus(state, actor, stakes, TARGETS_AT_MOST), shelves, minor)
        # Someone with nothing to strike with is safer where they stand than closing in.
        is_idle = not (actor.bindings or actor.sheet.weapons or any(each.weapon for each in threats[who].values()))
        return best or (EndTurn(who) if is_idle else None)

    def _major(
        self, state: Fight, scales: Scales, focus: Focus, shelves: Sequence[Shelf], minor: ActorCommand | None
    ) -> ActorCommand | None:
        """Return the best Major Action or what leads to it, unless a `minor` one that slows its user may come first."""
        actor, who = focus.actor, focus.actor.id
        acting = (None, *ready_sections(state, actor), *(each.section for each in actor.earned))
        majors = [each for each in shelves if not each.is_minor and each.role != "load" and each.section in acting]
        options = self._attacks(state, scales, focus)
        options += self._uses(state, scales, focus, [each for each in majors if each.role != "boon"])
        worth, best = self._best(state, scales, options)
        boons = self._uses(state, scales, focus, [each for each in majors if each.role == "boon"], worth)
        worth, best = max((worth, best), self._best(state, scales, boons), key=itemgetter(0))
        options += boons
        # One that keeps its user from running waits until they have no need to.
        if minor and (best or not actor.sheet.weapons):
            return minor
        rescues = list(self._rescues(state, who, scales))
        prepared = self._declarations(state, scales, focus, majors, options)
        prepared += self._bullets(state, scales, focus, shelves)
        better = self.best_of(state, (each for each in (*rescues, *prepared) if each[0] > worth))
        worth, best = better if better[1] else (worth, best)
        if may_walk(state, actor):
            wanted = [
                *self._worth_a_walk(state, scales, actor, options),
                *(each for each in rescues if each[1].do == Wake.do),
            ]
            best = best_way(state, wanted, worth)[1] or (best and step_back(state, best)) or best
        return best

    def _slows(self, state: Fight, command: Any) -> bool:
        if not isinstance(command, Use) or not has(usable(state[command.actor], Use.do, command.ability), Forbid):
            return False
        after = self.after(state, command)
        return after is not None and bool(in_play(after, after[command.actor], Forbid, about=("normal_move",)))

    def answer(self, state: Fight, prompt: Prompted) -> bool | str | None:
        if "reroll" in prompt.options and any(each.urges == () for each in state.combatants.values()):
            return "reroll"
        if prompt.purpose == "charm":
            return str(prompt.options[1])
        return sum(prompt.faces) <= _ROLL_WORTH_CHANGING if prompt.purpose == "change_fate" else None

    def particulars(self, state: Fight, command: ActorCommand) -> _Particulars:
        actor, target = state[command.actor], state[getattr(command, "target", None) or command.actor]
        found, asks_hp = _own_particulars(state, actor), False
        concerned: Iterable[Fighter] = [target]
        if (name := getattr(command, NAME_KEYS.get(command.do, ""), None)) is not None:
            granted = usable(actor, command.do, name)
            asks_hp = not names_in(granted.ability).isdisjoint(HP_NAMES) or _turns_on_hp(actor.abilities)
            concerned = state.combatants.values() if not is_aimed(granted.usage) else [target, *[actor] * asks_hp]
        for each in concerned:
            if not (each.is_present or each.id in self.fresh.combatants):
                continue
            if asks_hp:
                found += (each.id, "hp", tuple(each.hp.items())), (each.id, "vitality", each.vitality)
            else:
                found += (_as_a_friend if each.side == actor.side else _as_a_foe)(each)
        return found

    def typical_odds(self, state: Fight, command: Any) -> Mapping[str, TargetOdds] | None:
        particulars, target = self.particulars(state, command), command.target
        like = self._originals.get(target, target)
        if like in (target, command.actor) or target == command.actor or any(each[0] == like for each in particulars):
            return self.remembered_odds(state, command, particulars)
        # The first of a horde stands in for the rest.
        particulars = tuple((like, *each[1:]) if each[0] == target else each for each in particulars)
        odds = self.remembered_odds(state, changed(command, target=like), particulars)
        return odds and {target if who == like else who: each for who, each in odds.items()}

    def typical_options(self, options: Any) -> Any:
        # With places the odds would turn on where everyone stands. `_scattered` allows for that.
        return changed(options, defensive_fumbles=False, areas=False, distances=None, walls=())

    @cached_property
    def _originals(self) -> dict[str, str]:
        """The first of the cast who is just like each, so that a horde's odds are worked out once."""
        sheets = [each.sheet for each in self.fresh.combatants.values()]
        owners = {each.owner for each in sheets}
        bare = [
            each if each.id in owners else changed(each, id="", name="", position=None, host=None) for each in sheets
        ]
        return {each.id: sheets[bare.index(like)].id for each, like in zip(sheets, bare, strict=True)}

    def _threats_of(self, sheet: Any) -> dict[str, Threat]:
        """Return what each of someone's sections can do in a round, to those who began the fight."""
        return self._measure_of(sheet).threats

    def _measure_of(self, sheet: Any) -> _Measure:
        key = self._originals.get(sheet.id, sheet)
        if key not in self._measures:
            self._measures[key] = self._measured(*self._fresh_for(sheet))
        return self._measures[key]

    def _fresh_for(self, sheet: Any) -> tuple[Fight, Fighter]:
        """Return a fresh state, and someone in it or the first who is just like them."""
        state = self.fresh if sheet.id in self._originals else self.fresh_with([sheet])
        return state, state[self._originals.get(sheet.id, sheet.id)]

    def _measured(self, state: Fight, fighter: Fighter) -> _Measure:
        """Try someone's attacks and strongest spells on a few of their foes."""
        who, foes = fighter.id, opponents(state, fighter.id)
        kinds = list(dict.fromkeys(self._originals[each.id] for each in foes))
        sample = {each: state[each].standing[:1] for each in kinds[:: ceil(len(kinds) / _FOES_SAMPLED) or 1]}
        tried: list[tuple[Aimed, Granted | None]] = [
            (each, None) for each in attacks_at(state, who, sample) if not (each.aim or (each.then and each.then.later))
        ]

        def times(usage: Usage) -> float:
            return min(usage.area or 1, len(foes), _USUAL_TARGETS) / (1 + (usage.cooldown or 0))

        usable_now = [each for each in fighter.abilities if each.listed_under in (Cast.do, Use.do)]
        usable_now = [each for each in usable_now if each.usage.has_figure and may_afford(fighter, each)]
        usable_now.sort(key=lambda each: -mean_change(state, fighter, each, Harm, Heal) * times(each.usage))
        for section in dict.fromkeys(each.section for each in usable_now):
            own = (each for each in usable_now if each.section == section and not each.ability.utility)
            among = {**sample, who: fighter.standing[:1]}
            uses = ((list(islice(uses_of(state, who, each, among), _FOES_SAMPLED)), each) for each in own)
            ready = (each for each in islice(uses, ABILITIES_TRIED) if each[0] and is_ready(state, each[0][0]))
            for commands, spell in islice(ready, ABILITIES_KEPT):
                tried += ((_at_one_section(state, each), spell) for each in commands)
        amounts: dict[tuple[str, str, object], list[float]] = {}
        blows: dict[object, list[Aimed]] = {}
        for command, granted in tried:
            amount = sum(each.damage + (each.healed or 0) for each in self.odds(state, command).values())
            section = getattr(command, "section", None) or next(iter(fighter.hp))
            key = section, "spell" if granted else "weapon", _manner(command)
            amounts.setdefault(key, []).append(amount * (times(granted.usage) if granted else 1))
            blows.setdefault(key, []).append(command)
        threats, usual = dict.fromkeys(fighter.hp, Threat()), list[Aimed]()
        for key, each in sorted(amounts.items(), key=lambda pair: fmean(pair[1])):
            threats[key[0]] = threats[key[0]]._replace(**{key[1]: fmean(each)})
            usual = blows[key] if key[1] == "weapon" else usual
        return _Measure(threats, state, usual, {})

    def _usual_damage(self, measure: _Measure, at: Struck) -> float:
        """Return what someone's best attack deals to a section, or for want of that the same for all."""
        if at not in measure.damage:
            like = self._originals.get(at.who)
            measure.damage[at] = max(1.0, *(each.weapon for each in measure.threats.values()))
            if measure.attacks and like:
                attack = _at(measure.attacks[0], as_told(measure.state, Struck(like, at.section)))
                if odds := self.odds(measure.state, attack).get(like):
                    measure.damage[at] = max(_LEAST_DAMAGE, odds.damage)
        return measure.damage[at]

    def _shelves_of(self, actor: Fighter) -> list[Shelf]:
        key = self._originals.get(actor.id, actor.sheet), _lent_in(actor.abilities)
        if key not in self._shelves:
            state, like = self._fresh_for(actor.sheet)
            state = state.with_fields(like.id, abilities=actor.abilities)
            user = state[like.id]
            stakes = Stakes(state, user.side, {each.id: self._threats_of(each.sheet) for each in state.present()})
            guess = partial(self._guess, state, Scales(state, user, stakes), Focus(state, user, stakes, _GUESSED_AT))
            self._shelves[key] = shelves_of(state, user, guess)
        return self._shelves[key]

    def _guess(self, state: Fight, scales: Scales, focus: Focus, role: Role, granted: Granted) -> float:
        """Return about what an ability is worth at its best, without its odds."""
        user, usage, worth = focus.actor, granted.usage, 0.0
        odds = guessed_odds(state, user, granted, state.present())
        for command in uses_of(state, user.id, granted, focus.for_use(role, granted)):
            own = {who: odds[who] for who in ([command.target or user.id] if is_aimed(usage) else odds)}
            worth = max(worth, self._worth_with(state, scales, command, granted, own))
        return scales.after_cost(worth * min(usage.most or usage.up_to or 1, _USUAL_TARGETS), usage)

    def _attacks(self, state: Fight, scales: Scales, focus: Focus) -> list[_Option]:
        """Weigh attacks. Sections take turns, so at first only one of a monster's is asked."""
        actor, measure = state[focus.actor.id], self._measure_of(focus.actor.sheet)
        weapons = (*actor.sheet.weapons, *getattr(actor.sheet, "sections", ()))
        has_aims = any(entangles(state, each) for each in weapons)
        is_close = all(metres_of(state, each) == 0 for each in weapons) and not may_walk(state, actor)
        among = focus.for_attack(partial(self._usual_damage, measure), entangles=has_aims, is_close=is_close)
        attacks = [each for each in attacks_at(state, actor.id, among) if not (each.then and each.then.later)]
        unfit = [each.id for each in actor.sheet.weapons if not _is_at_hand(state, actor, each.id)]
        attacks = [each for each in attacks if each.weapon not in unfit]
        if len(actor.hp) > 1:
            acting = [*(each.section for each in actor.earned if each.do == Attack.do), *ready_sections(state, actor)]
            acting = [each for each in acting if any(attack.section in (None, each) for attack in attacks)]
            acting = acting[:1] if focus.most == TARGETS_TRIED else acting
            attacks = [each for each in attacks if each.section in (None, *acting)]
        return [self._option(state, scales, each, None) for each in attacks]

    def _uses(
        self, state: Fight, scales: Scales, focus: Focus, shelves: Iterable[Shelf], to_beat: float = 0
    ) -> list[_Option]:
        """Weigh the abilities at the front of each shelf, until enough have proved both good and legal."""
        found = []
        for shelf in shelves:
            wanted = ABILITIES_KEPT * (2 if shelf.role == "passing" else 1)
            for commands, granted in front_of(state, focus, shelf, to_beat):
                options = [self._option(state, scales, each, granted) for each in commands]
                for command in {_manner(each): each for each in commands}.values() if granted.usage.circle else ():
                    worth_at = partial(self._worth_at, state, scales, command, granted)
                    if isinstance(command, Cast | Use) and (circle := best_circle(state, command, granted, worth_at)):
                        options.append(_Option(*circle, granted))
                found += options
                wanted -= self.best_of(state, (each[:2] for each in options))[1] is not None
                if not wanted:
                    break
        return found

    def _option(self, state: Fight, scales: Scales, command: Aimed, granted: Granted | None) -> _Option:
        """Weigh a command at each whom it may take, by the chance that it does."""
        chances = _scattered(state, command, granted)
        if chances is None:
            return _Option(self._worth_of(state, scales, command, granted), command, granted)
        if granted is None:
            # A stray shot is taken to do what the aimed one would.
            odds = self.odds(state, command).get(command.target or "")
            return _Option(sum(chance * scales.of_stray(*at, odds) for at, chance in chances.items() if odds), command)
        if not self._prospects(state, _at_one_section(state, command), granted):
            return _Option(0, command, granted)
        worth = sum(chance * self._worth_at(state, scales, command, granted, at) for at, chance in chances.items())
        return _Option(worth, command, granted)

    def _worth_at(self, state: Fight, scales: Scales, command: Aimed, granted: Granted | None, at: Struck) -> float:
        key = _manner(command), at
        if key not in scales.weighed:
            scales.weighed[key] = self._worth_of(state, scales, _at(command, as_told(state, at)), granted)
        return scales.weighed[key]

    def _worth_a_walk(
        self, state: Fight, scales: Scales, actor: Fighter, options: Sequence[_Option]
    ) -> Iterator[tuple[float, ActorCommand]]:
        """Yield the options that a move might serve. A caster with a friend to fight for them walks up only to heal."""
        friends = (each for each in state.present() if each.active and each.side == actor.side and each is not actor)
        keeps_back = (
            self._is_caster(actor)
            and any(each.granted and each.granted.usage.is_harmful and not _is_close(state, each) for each in options)
            and not all(map(self._is_caster, friends))
        )
        for option in (each for each in options if each.worth > 0 and not is_minor(each.granted)):
            usage = option.granted.usage if option.granted else None
            if not (keeps_back and _is_close(state, option)) or (usage and mends(usage)):
                yield (
                    scales.after_cost(option.worth, option.granted.ability.use if option.granted else None),
                    option.command,
                )

    def _is_caster(self, fighter: Fighter) -> bool:
        return all(each.spell > each.weapon for each in self._threats_of(fighter.sheet).values())

    def _worth_of(self, state: Fight, scales: Scales, command: Aimed, granted: Granted | None) -> float:
        return self._worth_with(state, scales, command, granted, self._prospects(state, command, granted))

    def _worth_with(
        self, state: Fight, scales: Scales, command: Aimed, granted: Granted | None, odds: Mapping[str, TargetOdds]
    ) -> float:
        if isinstance(command, Attack) or granted is None:
            return scales.of_attack(command, odds) if isinstance(command, Attack) else 0
        section, choice = getattr(command, "target_section", None), getattr(command, "choice", None)
        granted = _as_chosen(granted, command)
        target = state[command.target or command.actor]
        gain = self._gain_from(granted, state[command.actor], target) if has(granted, Imbue) else 0
        worth = scales.of_use(granted, target.id, section, choice, odds) + scales.of_dealing(
            target, gain, granted.usage
        )
        worth += sum(self._of_own_verb(state, scales, command, granted, each) for each in granted.usage.do)
        # Of two equal steps, the higher leads on to more.
        worth *= 1 + (granted.usage.step or 0) * _WORTH_OF_A_STEP
        return worth - _WORTH_OF_A_CARD.get(getattr(command, "rank", ""), 0) * (granted.usage.cards or 0)

    def _of_own_verb(self, state: Fight, scales: Scales, command: Aimed, granted: Granted, verb: Any) -> float:
        """Weigh a summons, or a gain towards another use's cost, which shares that use's worth with it."""
        if not isinstance(verb, Summon | Call | Gain) or verb.who not in (None, "self"):
            return 0
        actor = state[command.actor]
        scope = scope_of(state, actor, granted)
        if not scope.holds(verb):
            return 0
        if isinstance(verb, Summon | Call):
            servants: list[Any] = (
                summoned_by(self._ruleset, scope, verb, None)
                if isinstance(verb, Call)
                else servants_of(self._ruleset, state, actor, verb)
            )
            figures = (
                (sum(map(max, self._threats_of(each).values())), sum(full_hp(each).values())) for each in servants
            )
            return sum(scales.stakes.of_servant(actor, *each, rounds_of(scope, verb)) for each in figures)
        name, gain = normal_name(verb.of), scope.amount(verb.gain)
        # A gain that comes with a note may not be due, which only the GM knows.
        is_doubtful = any(isinstance(each, Remind) and not each.who for each in granted.usage.do)
        if gain <= 0 or is_doubtful or name not in actor.abilities.counters:
            return 0
        if (name, gain) not in scales.weighed:
            shares = islice(self._shares_of(state, scales, actor, name, gain), _USES_OF_A_COUNTER)
            scales.weighed[name, gain] = max((0, *shares))
        return scales.weighed[name, gain]

    def _shares_of(self, state: Fight, scales: Scales, actor: Fighter, name: str, gain: int) -> Iterator[float]:
        """Yield the worth of each use that waits for more of a counter, shared among the turns until then."""
        (shown, keeper, counter), focus = actor.abilities.counters[name], Focus(state, actor, scales.stakes, 1)
        for other in (each for each in actor.abilities if each.ability.use and may_afford(actor, each)):
            is_read = name in names_in(other.ability)
            # One that itself builds a counter is left alone, so that two cannot lead round to each other.
            if Gain in map(type, other.usage.do) or not (is_read or name in map(normal_name, other.usage.cost or ())):
                continue
            among = focus.for_use(next(iter(roles_of(actor, other))), other)
            for use in uses_of(state, actor.id, other, among) if not other.ability.utility else ():
                # What needs a counter to be there at all is as good as one that costs 1.
                cost = LANGUAGE.cost_of(scope_of(state, actor, _as_chosen(other, use))).get(name, 0) or int(is_read)
                is_in_reach = counter.max is None or cost <= scope_of(state, actor, keeper).amount(counter.max)
                if is_in_reach and cost > actor.counters[shown]:
                    ready = state.with_fields(actor.id, counters={**actor.counters, shown: cost})
                    side = state[use.target or actor.id].side
                    there = sum(each.active and each.side == side for each in state.present())
                    turns = 1 + ceil((cost - actor.counters[shown]) / gain)
                    yield self._worth_of(ready, scales, use, other) * min(other.usage.up_to or 1, there) / turns

    def _prospects(self, state: Fight, command: Aimed, granted: Granted | None) -> Mapping[str, TargetOdds]:
        target = state[command.target or command.actor]
        if granted and is_aimed(usage := granted.usage) and target.side == state[command.actor].side:
            if not usage.has_figure:
                # Friends do not resist.
                return {target.id: TargetOdds(hit=1, damage=0, falls=0, bound=0)}
            if usage.harms and not (usage.heals or any(each.is_conditional for each in (usage, *usage.do))):
                # That a circle would hurt them is all that needs knowing.
                return guessed_odds(state, state[command.actor], granted, [target])
        return self.odds(state, command)

    def _best(self, state: Fight, scales: Scales, options: Iterable[_Option]) -> tuple[float, ActorCommand | None]:
        """Return the best legal option after its cost, with more targets where it can take them."""
        ranked = sorted((each for each in options if each.worth > 0), key=lambda each: -each.worth)
        can_spread = bool(ranked) and in_play_anywhere(state, state[ranked[0].command.actor], Spread)
        found, widened = [], set()
        for worth, command, granted in ranked:
            found.append((scales.after_cost(worth, granted.ability.use if granted else None), command))
            is_placed = isinstance(command, UseItem) or getattr(command, "centre", None)
            may_widen = (can_spread or (granted and (granted.usage.area or granted.usage.up_to))) and not is_placed
            if may_widen and _manner(command) not in widened and self.allows(state, command):
                widened.add(_manner(command))
                found += self._widened(state, scales, command, granted)
        return self.best_of(state, found)

    def _widened(
        self, state: Fight, scales: Scales, command: Aimed, granted: Granted | None
    ) -> Iterator[tuple[float, Aimed]]:
        """Yield a legal command at its best two targets, its best three, and so on."""
        if len(_scattered(state, command, granted) or ()) > 1:
            return
        wide = next((each for each in self.arguments(state, command) if each.kind == "targets"), None)
        if wide is None:
            return
        targets = [Target(**each) if isinstance(each, dict) else Target(each) for each in wide.options]
        side = state[command.target or command.actor].side
        targets = [each for each in targets if state[each.target].side == side]
        singly = (Struck(each.target, find_section(state[each.target], each.section)) for each in targets)
        worths = dict(zip(targets, (self._worth_at(state, scales, command, granted, at) for at in singly), strict=True))
        ranked = sorted((each for each in targets if worths[each] > 0), key=lambda each: -worths[each])[: wide.high]
        for count in range(2, len(ranked) + 1):
            at_several = changed(command, target=None, target_section=None, targets=tuple(ranked[:count]))
            worth = sum(map(worths.__getitem__, ranked[:count]))
            yield scales.after_cost(worth, None if granted is None else granted.usage, count), at_several

    def _rescues(self, state: Fight, who: str, scales: Scales) -> Iterator[tuple[float, ActorCommand]]:
        for command in self.candidates(state, who, Wake.do):
            yield scales.of_waking(state[command.target]), command
        for binding in (each for each in state[who].bindings if each.location == "neck"):
            yield scales.of_breathing(state[who]), RemoveBinding(who, binding=binding.id)

    def _declarations(
        self, state: Fight, scales: Scales, focus: Focus, shelves: Sequence[Shelf], options: Iterable[_Option]
    ) -> list[tuple[float, ActorCommand]]:
        """Return each feat after the worth of the best action with it, and of what it leaves or costs."""
        actor, who, found = focus.actor, focus.actor.id, []
        feats = ((each, actor.abilities.by_name[each.feat]) for each in self.candidates(state, who, DeclareFeat.do))
        legal = [each for each in feats if has(each[1], Add, Spread, Pierce, Extra) and self.allows(state, each[0])]
        leading = self._leading(state, options) if legal else []
        # The rules remember one state at a time, so all is asked of this one first.
        going = [[each for each in leading if goes_with(state, command, each.command)] for command, _ in legal]
        for (command, granted), served in zip(legal, going, strict=True):
            is_extra, left = has(granted, Extra), scales.of_lasting(granted, actor, command.section, command.choice, 1)
            served = leading if is_extra or left > 0 else served
            if not served or (after := self.after(state, command)) is None:
                continue
            then = Scales(after, after[who], scales.stakes)
            anew = [self._again(after, then, each) for each in served]
            attack, use = (
                self._best(after, then, [each for each in anew if (each.granted is None) == is_attack])
                for is_attack in (True, False)
            )
            # A further action is mostly of the other kind, as a spell is after an attack.
            worth = attack[0] + use[0] if is_extra else max(attack[0], use[0])
            if sets_off_lasting(granted.ability):
                victim = getattr(attack[1], "target", None)
                borne = scales.of_lasting(granted, after[victim], None, command.choice, 1) if victim else 0
                left = -_AS_LIKELY_AS_NOT * borne
            for extra in (each for each in granted.ability.effects if _earns_a_second_spell(each)):
                # That one is a lesser spell, and weaker.
                harmful = (each for each in shelves if each.role == "harm")
                lesser = [suited(after, who, granted, extra, each) for each in harmful]
                worth += _AS_LIKELY_AS_NOT * self._best(after, then, self._uses(after, then, focus, lesser))[0]
            found.append((worth and scales.after_cost(worth + left, granted.ability.use), command))
        return found

    def _leading(self, state: Fight, options: Iterable[_Option]) -> list[_Option]:
        """Return the best few legal attacks and uses, each at its best target."""
        kinds: dict[bool, dict[object, _Option]] = {True: {}, False: {}}
        for each in sorted((each for each in options if each.worth > 0), key=lambda each: -each.worth):
            kept, manner = kinds[each.granted is None], _manner(each.command)
            if len(kept) < _MANNERS_KEPT and manner not in kept and self.allows(state, each.command):
                kept[manner] = each
        return [each for kept in kinds.values() for each in kept.values()]

    def _again(self, state: Fight, scales: Scales, option: _Option) -> _Option:
        _, command, granted = option
        if granted and isinstance(command, Cast | Use) and command.centre:
            unplaced = changed(command, centre=None)
            circle = best_circle(state, unplaced, granted, partial(self._worth_at, state, scales, unplaced, granted))
            return _Option(*circle, granted) if circle else _Option(0, command, granted)
        return self._option(state, scales, command, granted)

    def _bullets(
        self, state: Fight, scales: Scales, focus: Focus, shelves: Iterable[Shelf]
    ) -> Iterator[tuple[float, ActorCommand]]:
        """Yield each bullet after the worth of the shot. With nobody in range it gives way to a move."""
        actor, loads = focus.actor, [each for each in shelves if each.role == "load"]
        if not (loads and any(map(is_gun, actor.sheet.weapons))) or in_play(state, actor, Load):
            return
        wanted = ABILITIES_KEPT
        for commands, granted in (each for shelf in loads for each in front_of(state, focus, shelf, 0)):
            command: ActorCommand = commands[0]
            if (after := self.after(state, command)) is not None:
                then = Scales(after, after[actor.id], scales.stakes)
                attacks = self._attacks(after, then, focus)
                worth = self._best(after, then, attacks)[0]
                if may_walk(state, actor):
                    further, move = best_way(after, (each[:2] for each in attacks), worth)
                    worth, command = (further, move) if move else (worth, command)
                left = scales.of_lasting(granted, actor, None, getattr(commands[0], "choice", None), 1)
                yield worth and scales.after_cost(worth + left, granted.usage), command
                wanted -= worth > 0
                if not wanted:
                    return

    def _gain_from(self, granted: Granted, user: Fighter, bearer: Fighter) -> float:
        """Return how much more someone's best attack would deal under an ability's lasting part."""
        measure = self._measure_of(bearer.sheet)
        if not (bearer.active and measure.attacks) or bearer.castings(granted.name):
            return 0
        key = granted.name, *(self._originals.get(each.id, each.sheet) for each in (user, bearer))
        if key not in self._gains:
            state, source = self._fresh_for(user.sheet)
            who = measure.attacks[0].actor
            state = state.with_moved(measure.state[who])
            under = state.with_fields(who, effects=(Effect(granted.name, source.id),))
            most = (
                fmean(sum(odds.damage for odds in self.odds(now, each).values()) for each in measure.attacks)
                for now in (under, state)
            )
            self._gains[key] = next(most) - next(most)
        return self._gains[key]


def _earns_a_second_spell(effect: object) -> bool:
    return isinstance(effect, Extra) and (effect.extra, effect.when) == ("cast", ("spell",))


def _is_at_hand(state: Fight, actor: Fighter, weapon: str) -> bool:
    return passes(lambda each: find_weapon(state, each, weapon), actor)


@by_identity
def _lent_in(abilities: Iterable[Granted]) -> tuple[str, ...]:
    return tuple(each.name for each in abilities if each.is_lent)


@for_one_state
def _own_particulars(state: Fight, actor: Fighter) -> _Particulars:
    arming = {each.name for _, each in left_on(state, actor) if has(each, Load, Imbue)}
    kept = tuple(changed(each, expires=None, potency=None) for each in actor.effects if each.name in arming)
    fields = {"items": tuple(actor.items.items()), "declared": actor.declared, "effects": kept}
    return tuple((actor.id, *each) for each in (*fields.items(), ("counters", tuple(actor.counters.items()))))


def _standing_with(fighter: Fighter, full: Mapping[str, int]) -> _Particulars:
    hp = tuple((section, full[section] if left > 0 else 0) for section, left in fighter.hp.items())
    return (fighter.id, "hp", hp), (fighter.id, "vitality", fighter.vitality)


@by_identity
def _as_a_friend(fighter: Fighter) -> _Particulars:
    """A friend is as hurt as can be, so that the odds give a heal's whole amount."""
    return _standing_with(fighter, dict.fromkeys(fighter.hp, 1))


@by_identity
def _as_a_foe(fighter: Fighter) -> _Particulars:
    return _standing_with(fighter, full_hp(fighter.sheet))


@by_identity
def _turns_on_hp(abilities: Iterable[Granted]) -> bool:
    """Tell whether what someone always has in play may make their uses turn on HP."""
    return any(not names_in(each.ability).isdisjoint(HP_NAMES) for each in abilities if each.ability.effects)


def _as_chosen(granted: Granted, command: Aimed) -> Granted:
    """Return an ability with the `value` that a command's cards or amount give it."""
    value = granted.usage.value_for(getattr(command, "rank", None), getattr(command, "spend", None))
    return granted if value is None else changed(granted, entry=changed(granted.entry, value=value))


def _scattered(state: Fight, command: Aimed, granted: Granted | None) -> dict[Struck, float] | None:
    """Return each whom a command may take, with the chance that it does, unless it takes just whom it names."""
    target = state[command.target or command.actor]
    if not space_of(state).has_bystanders or isinstance(command, UseItem) or not target.standing:
        return None
    aimed = Struck(target.id, command.target_section or target.standing[0])
    if granted is not None:
        moment = Moment(circumstances_of_use(granted), section=granted.section)
        chances = scatter_of(state, command.actor, granted.usage, moment, [aimed]).chances
    else:
        weapons = (each for each in state[command.actor].sheet.weapons if each.id == getattr(command, "weapon", None))
        if all(map(is_melee, weapons)):
            return None
        chances = shot_scatter(state, command.actor, [aimed], ANY_MOMENT).chances
    return None if [*chances] == [aimed] else chances


def _at_one_section(state: Fight, command: Aimed) -> Aimed:
    if command.target is None or isinstance(command, UseItem) or command.target_section:
        return command
    return _at(command, as_told(state, Struck(command.target, find_section(state[command.target], None))))


def _at(command: Aimed, target: Target) -> Aimed:
    return changed(command, target=target.target, target_section=target.section)


def _is_close(state: Fight, option: _Option) -> bool:
    metres = range_of(state, option.command)
    return metres is not None and metres <= (space_of(state).extent(0).range or 0)


def _manner(command: Aimed) -> object:
    """Return what commands share that differ only in whom they are at."""
    return tuple({**vars(command), "target": None, "target_section": None}.values())

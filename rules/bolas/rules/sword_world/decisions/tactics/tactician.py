"""Skilled play: of all that someone could do now, what is worth the most. It names no ability."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import ceil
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
    Tactician,
    TargetOdds,
    changed,
    normal_name,
)
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, in_play, in_play_anywhere, left_on, scope_of
from bolas.rules.sword_world.decisions.combat.weapons import is_melee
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
from bolas.rules.sword_world.decisions.magic.readiness import as_ready, circumstances_of_use
from bolas.rules.sword_world.decisions.magic.summoning import summoned_by
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tactics.positioning import best_circle, best_way, may_walk, range_of, step_back
from bolas.rules.sword_world.decisions.tactics.stakes import Stakes, Threat
from bolas.rules.sword_world.decisions.tactics.worth import HP_NAMES, Scales, is_aimed, is_minor, mends, usable
from bolas.rules.sword_world.decisions.turns.actions import ready_sections
from bolas.rules.sword_world.decisions.turns.strays import as_aimed, scatter_of, shot_scatter
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told
from bolas.rules.sword_world.facts.abilities.definition import sets_off_lasting
from bolas.rules.sword_world.facts.abilities.primitives import (
    Add,
    Call,
    Conditional,
    Extra,
    Forbid,
    Gain,
    Imbue,
    Load,
    Pierce,
    Spread,
)
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.servants import is_jockey
from bolas.rules.sword_world.facts.state import Fight, Fighter, full_hp

Aimed = Attack | Cast | Use | UseItem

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


class SwordWorldTactician(Tactician[Fighter]):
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
        scales = Scales(state, actor, stakes)
        options = list(self._options(state, who, scales))
        # A Minor Action is free, so any that is worth something comes first.
        minor = self._best(state, scales, (each for each in options if _is_free(each.granted)))[1]
        if minor and not self._slows(state, minor):
            return minor
        worth, best = self._best(state, scales, (each for each in options if not is_minor(each.granted)))
        # One that keeps its user from running waits until they have no need to.
        if minor and (best or not actor.sheet.weapons):
            return minor
        rescues = list(self._rescues(state, who, scales))
        prepared = (self._after_preparing(state, stakes, *each) for each in self._preparations(state, who, options))
        better = self.best_of(state, (each for each in (*rescues, *prepared) if each[0] > worth))
        worth, best = better if better[1] else (worth, best)
        if may_walk(state, actor):
            wanted = [
                *self._worth_a_walk(state, scales, actor, options),
                *(each for each in rescues if each[1].do == Wake.do),
            ]
            best = best_way(state, wanted, worth)[1] or (best and step_back(state, best)) or best
        # Someone with nothing to strike with is safer where they stand than closing in.
        is_idle = not (actor.bindings or actor.sheet.weapons or any(each.weapon for each in threats[who].values()))
        return best or (EndTurn(who) if is_idle else None)

    def _slows(self, state: Fight, command: Any) -> bool:
        if not isinstance(command, Use) or not _has(usable(state[command.actor], Use.do, command.ability), Forbid):
            return False
        after = self.after(state, command)
        return after is not None and bool(in_play(after, after[command.actor], Forbid, about=("normal_move",)))

    def answer(self, state: Fight, prompt: Prompted) -> bool | str | None:
        if "reroll" in prompt.options and any(each.urges == () for each in state.combatants.values()):
            return "reroll"
        if prompt.purpose == "charm":
            return str(prompt.options[1])
        return sum(prompt.faces) <= _ROLL_WORTH_CHANGING if prompt.purpose == "change_fate" else None

    def particulars(self, state: Fight, command: ActorCommand) -> tuple[tuple[str, str, Any], ...]:
        actor, target = state[command.actor], state[getattr(command, "target", None) or command.actor]
        found = [*super().particulars(state, command), (actor.id, "declared", actor.declared)]
        if actor.effects and (arming := {each.name for _, each in left_on(state, actor) if _has(each, Load, Imbue)}):
            kept = (changed(each, expires=None, potency=None) for each in actor.effects if each.name in arming)
            found.append((actor.id, "effects", tuple(kept)))
        if actor.counters:
            found.append((actor.id, "counters", tuple(actor.counters.items())))
        name = getattr(command, NAME_KEYS.get(command.do, ""), None)
        is_wide = name is not None and not is_aimed(usable(actor, command.do, name).usage)
        asks_hp = name is not None and LANGUAGE.is_asked_about([actor], *HP_NAMES)
        for each in state.combatants.values() if is_wide else [target, actor] if asks_hp else [target]:
            if not (each.is_present or each.id in self.fresh.combatants):
                continue
            # A friend is as hurt as can be, so that the odds give a heal's whole amount.
            full = each.hp if asks_hp else dict.fromkeys(each.hp, 1) if each.side == actor.side else each.max_hp
            hp = tuple((section, full[section] if left > 0 else 0) for section, left in each.hp.items())
            found += (each.id, "hp", hp), (each.id, "vitality", each.vitality)
        return tuple(found)

    def typical_options(self, options: Any) -> Any:
        # With places the odds would turn on where everyone stands. `_scattered` allows for that.
        return changed(options, defensive_fumbles=False, areas=False, distances=None, walls=())

    @cached_property
    def _threats(self) -> dict[object, dict[str, Threat]]:
        return {}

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
        is_late = sheet.id not in self.fresh.combatants
        who = sheet.id if is_late else self._originals[sheet.id]
        key = sheet if is_late else who
        if key not in self._threats:
            self._threats[key] = self._threats_in(self.fresh_with([sheet] * is_late), who)
        return self._threats[key]

    def _threats_in(self, state: Fight, who: str) -> dict[str, Threat]:
        fighter, amounts = state[who], dict[tuple[str, str, object], list[float]]()
        foes = sum(each.side != fighter.side for each in state.combatants.values())
        for command, granted in self._aimed(state, who):
            usage = None if granted is None else granted.usage
            if usage is None or (usage.has_figure and not isinstance(command, UseItem)):
                like = self._originals.get(command.target or who, who)
                odds = self.odds(state, command if like == who else changed(command, target=like))
                amount = sum(each.damage + (each.healed or 0) for each in odds.values())
                if usage is not None:
                    amount *= min(usage.area or 1, foes, _USUAL_TARGETS) / (1 + (usage.cooldown or 0))
                section = getattr(command, "section", None) or next(iter(fighter.hp))
                amounts.setdefault((section, "spell" if usage else "weapon", _manner(command)), []).append(amount)
        threats = dict.fromkeys(fighter.hp, Threat())
        for (section, kind, _), each in amounts.items():
            best = max(sum(each) / len(each), getattr(threats[section], kind))
            threats[section] = threats[section]._replace(**{kind: best})
        return threats

    def _aimed(self, state: Fight, who: str) -> Iterator[tuple[Aimed, Granted | None]]:
        """Yield each attack, and each use that its user can pay for, at each likely target."""
        actor = state[who]
        for attack in self.candidates(state, who, Attack.do):
            if not (attack.then and attack.then.later):
                yield attack, None
        for do, key in NAME_KEYS.items():
            for command in self.candidates(state, who, do):
                granted = usable(actor, do, getattr(command, key))
                at_hand = actor.mp + (getattr(command, "stone", None) or 0)
                if granted.usage.mp <= at_hand and not granted.ability.utility:
                    yield command, granted

    def _options(self, state: Fight, who: str, scales: Scales) -> Iterator[_Option]:
        worths: dict[Aimed, float] = {}
        placed = set()

        def worth_of(command: Aimed, granted: Granted | None) -> float:
            if (worth := worths.get(command)) is None:
                worth = worths[command] = self._worth_of(state, scales, command, granted)
            return worth

        def worth_at(command: Aimed, granted: Granted, struck: Struck) -> float:
            return worth_of(_at(command, as_told(state, struck)), granted)

        for command, granted in self._aimed(state, who):
            if state[command.target or who].vitality != "dead":
                scattered = _scattered(state, command, granted)
                yield _Option(sum(chance * worth_of(each, granted) for each, chance in scattered), command, granted)
            if granted and granted.usage.circle and isinstance(command, Cast | Use) and _manner(command) not in placed:
                placed.add(_manner(command))
                if circle := best_circle(state, command, granted, partial(worth_at, command, granted)):
                    yield _Option(*circle, granted)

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
        odds = self._prospects(state, command, granted)
        if isinstance(command, Attack) or granted is None:
            return scales.of_attack(command, odds) if isinstance(command, Attack) else 0
        section, choice = getattr(command, "target_section", None), getattr(command, "choice", None)
        granted = _as_chosen(granted, command)
        target = state[command.target or command.actor]
        gain = self._gain_from(state, granted, command.actor, target) if _has(granted, Imbue) else 0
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
        name, gain, worths = normal_name(verb.of), scope.amount(verb.gain), [0.0]
        # A gain that comes with a note may not be due, which only the GM knows.
        is_doubtful = any(isinstance(each, Remind) and not each.who for each in granted.usage.do)
        if gain <= 0 or is_doubtful or name not in actor.abilities.counters:
            return 0
        shown, keeper, counter = actor.abilities.counters[name]
        for use, other in self._aimed(state, actor.id):
            cost = LANGUAGE.cost_of(scope_of(state, actor, _as_chosen(other, use))).get(name, 0) if other else 0
            # What needs a counter to be there at all is as good as one that costs 1.
            cost = cost or int(other is not None and name in LANGUAGE.reads(other.ability))
            is_in_reach = counter.max is None or cost <= scope_of(state, actor, keeper).amount(counter.max)
            # One that itself builds a counter is left alone, so that two cannot lead round to each other.
            if other and is_in_reach and cost > actor.counters[shown] and Gain not in map(type, other.usage.do):
                ready = state.with_fields(actor.id, counters={**actor.counters, shown: cost})
                side = state[use.target or actor.id].side
                targets = min(
                    other.usage.up_to or 1, sum(each.active and each.side == side for each in state.present())
                )
                turns = 1 + ceil((cost - actor.counters[shown]) / gain)
                worths.append(self._worth_of(ready, scales, use, other) * targets / turns)
        return max(worths)

    def _prospects(self, state: Fight, command: Aimed, granted: Granted | None) -> Mapping[str, TargetOdds]:
        target = state[command.target or command.actor]
        is_lasting = granted and is_aimed(granted.usage) and not granted.usage.has_figure
        if is_lasting and target.side == state[command.actor].side:
            # Friends do not resist.
            return {target.id: TargetOdds(hit=1, damage=0, falls=0, bound=0)}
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
        wide = next((each for each in self.arguments(state, command) if each.kind == "targets"), None)
        if wide is None or len(_scattered(state, command, granted)) > 1:
            return
        targets = [Target(**each) if isinstance(each, dict) else Target(each) for each in wide.options]
        side = state[command.target or command.actor].side
        targets = [each for each in targets if state[each.target].side == side]
        singly = (_at(command, each) for each in targets)
        worths = dict(zip(targets, (self._worth_of(state, scales, each, granted) for each in singly), strict=True))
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

    def _preparations(
        self, state: Fight, who: str, options: Iterable[_Option]
    ) -> Iterator[tuple[ActorCommand, Granted]]:
        """Yield what costs no Major Action and is only worth what follows it: a declaration, or a bullet."""
        for command in self.candidates(state, who, DeclareFeat.do):
            granted = next(each for each in state[who].abilities if each.name == command.feat)
            if _has(granted, Add, Spread, Pierce, Extra):
                yield command, granted
        if not in_play(state, state[who], Load):
            yield from ((each.command, each.granted) for each in options if each.granted and _has(each.granted, Load))

    def _after_preparing(
        self, state: Fight, stakes: Stakes, command: ActorCommand, granted: Granted
    ) -> tuple[float, ActorCommand]:
        """Return a preparation after the worth of the best action that follows, with what it leaves or costs.

        A bullet with nobody in range gives way to the move that must come first.
        """
        after, who = self.after(state, command), command.actor
        if after is None:
            return 0, command
        scales = Scales(after, after[who], stakes)
        options = [each for each in self._options(after, who, scales) if not is_minor(each.granted)]
        attacks, uses = (
            [each for each in options if (each.granted is None) == is_attack] for is_attack in (True, False)
        )
        # A further action is mostly of the other kind, as a spell is after an attack.
        together = sum if _has(granted, Extra) else max
        worth = together([self._best(after, scales, each)[0] for each in (attacks, uses)])
        section, choice = getattr(command, "section", None), getattr(command, "choice", None)
        left = scales.of_lasting(granted, state[who], section, choice, 1)
        if granted.ability.declared and sets_off_lasting(granted.ability):
            victim = getattr(self._best(after, scales, attacks)[1], "target", None)
            left = -_AS_LIKELY_AS_NOT * scales.of_lasting(granted, after[victim], None, choice, 1) if victim else 0
        for extra in (each for each in granted.ability.effects if isinstance(each, Extra) and each.when == ("spell",)):
            # A spell that another spell earns is a lesser one, and weaker.
            suited = (each for each in uses if extra.extra == "cast" and _suits(after, who, granted, extra, each))
            worth += _AS_LIKELY_AS_NOT * self._best(after, scales, suited)[0]
        if _has(granted, Load) and may_walk(state, state[who]):
            further, move = best_way(after, ((each.worth, each.command) for each in attacks), worth)
            worth, command = (further, move) if move else (worth, command)
        return worth and scales.after_cost(worth + left, granted.ability.use), command

    def _gain_from(self, state: Fight, granted: Granted, user: str, bearer: Fighter) -> float:
        """Return how much more someone's best attack would deal under an ability's lasting part."""

        def most(now: Fight) -> float:
            attacks = (each for each in self.candidates(now, bearer.id, Attack.do) if not (each.aim or each.then))
            return max((odds.damage for each in attacks for odds in self.odds(now, each).values()), default=0)

        if not bearer.active or any(each.name == granted.name for each in bearer.effects):
            return 0
        return most(state.with_fields(bearer.id, effects=(*bearer.effects, Effect(granted.name, user)))) - most(state)


def _suits(state: Fight, who: str, granted: Granted, extra: Extra, option: _Option) -> bool:
    moment = option.granted and as_ready(state, state[who], option.granted, None, None).moment
    return bool(moment and scope_of(state, state[who], granted, moment).holds(Conditional(when=extra.next)))


def _as_chosen(granted: Granted, command: Aimed) -> Granted:
    """Return an ability with the `value` that a command's cards or amount give it."""
    value = granted.usage.value_for(getattr(command, "rank", None), getattr(command, "spend", None))
    return granted if value is None else changed(granted, entry=changed(granted.entry, value=value))


def _has(granted: Granted, *kinds: type) -> bool:
    return any(isinstance(each, kinds) for each in (*granted.ability.effects, *granted.ability.lasting))


def _scattered(state: Fight, command: Aimed, granted: Granted | None) -> list[tuple[Aimed, float]]:
    """Return a command at each whom it may take, with the chance that it does."""
    target = state[command.target or command.actor]
    if not space_of(state).has_bystanders or isinstance(command, UseItem) or not target.standing:
        return [(command, 1)]
    aimed = Struck(target.id, command.target_section or target.standing[0])
    if granted is not None:
        moment = Moment(circumstances_of_use(granted, granted.usage), section=granted.section)
        chances = scatter_of(state, command.actor, granted.usage, moment, [aimed]).chances
    else:
        weapons = (each for each in state[command.actor].sheet.weapons if each.id == getattr(command, "weapon", None))
        is_shot = not all(map(is_melee, weapons))
        chances = (shot_scatter(state, command.actor, [aimed], ANY_MOMENT) if is_shot else as_aimed([aimed])).chances
    if [*chances] == [aimed]:
        return [(command, 1)]
    told = {as_told(state, each): chance for each, chance in chances.items()}
    return [(_at(command, at), chance) for at, chance in told.items()]


def _at(command: Aimed, target: Target) -> Aimed:
    return changed(command, target=target.target, target_section=target.section)


def _is_close(state: Fight, option: _Option) -> bool:
    metres = range_of(state, option.command)
    return metres is not None and metres <= (space_of(state).extent(0).range or 0)


def _is_free(granted: Granted | None) -> bool:
    """Tell whether a use costs no Major Action and is good in itself, as a bullet is not."""
    return granted is not None and is_minor(granted) and not _has(granted, Load)


def _manner(command: Aimed) -> object:
    """Return what commands share that differ only in whom they are at."""
    return tuple(value for key, value in vars(command).items() if key not in ("target", "target_section"))

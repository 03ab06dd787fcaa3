"""Plays triggers and verbs. A use and a trigger differ in how they begin and are resisted, and share the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, cast

from bolas.encounter import limits
from bolas.encounter.abilities.definitions import MOMENTS, Add, Gain, Impose, Leave, Remind, Summon, Trigger, Verb
from bolas.encounter.abilities.language import ANY_MOMENT, InPlay, Language, Moment
from bolas.encounter.model.dice_codes import parse_dice
from bolas.encounter.model.events import (
    ChainCut,
    CombatantJoined,
    CounterChanged,
    Effect,
    Modifier,
    Reminded,
    StateChanged,
    Summoned,
    Term,
    Triggered,
)
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import changed
from bolas.encounter.play.effects import add_casting
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.play.shared_rules import leave
from bolas.encounter.text.errors import Refused
from bolas.encounter.text.names import normal_name

Res = Resolution[Any]
SUMMONED = "summoned"
"""The effect that keeps a servant in the fight for a time."""


class Chain:
    """Counts the triggers that follow from one blow."""

    def __init__(self) -> None:
        self.length = 0

    def goes_on(self, res: Res, who: str) -> bool:
        self.length += 1
        if self.length == limits.TRIGGERS + 1:
            res.emit(ChainCut(who, limits.TRIGGERS))
        return self.length <= limits.TRIGGERS


class Deed:
    """One trigger or use as it is played on its `targets`. A game subclasses it to say how they resist."""

    def __init__(self, scope: InPlay[Any], targets: Sequence[str], chain: Chain | None = None) -> None:
        self.scope, self.targets, self.chain = scope, targets, chain
        # What a lasting effect does as time passes is the deed of whoever left it, as a poison's is.
        self.who: str = (scope.owner if getattr(scope.effect, "at", None) in MOMENTS else scope.holder).id
        self.name: str = scope.granted.name
        self.is_trigger = isinstance(scope.effect, Trigger)
        self.subjects = targets
        """Those on whose account a verb for the owner is being played."""
        self._announced: set[str] = set()
        self.reached: dict[str, bool] = {}

    def on(self, res: Res, target: str) -> InPlay[Any]:
        """Return the scope of a verb as it comes to someone. For a use, they are its opponent too."""
        moment = self.scope.moment
        is_opponent = not self.is_trigger and target != self.who
        return self.scope.at(res.state, target, moment._replace(opponent=res[target]) if is_opponent else None)

    def announce(self, res: Res, target: str) -> None:
        if self.is_trigger and target not in self._announced:
            self._announced.add(target)
            res.emit(Triggered(self.who, self.name, None if target == self.who else target))

    def reaches(self, res: Res, target: str) -> bool:
        """Tell whether it gets through to someone, who has only the one chance to resist."""
        if target not in self.reached:
            self.reached[target] = self.meet(res, target)
        return self.reached[target]

    def meet(self, res: Res, target: str) -> bool:
        return True

    def roll(self, res: Res, verb: Any, target: str) -> list[Term]:
        """Return the terms of a `harm` or a `heal`: its dice, if any, and its amount."""
        count, bonus = parse_dice(verb.dice or "0")
        faces = res.roll(self.who, "damage", count, hint=f"{count}D6", topic="healing" if verb.name == "heal" else None)
        dice = [Term("dice", sum(faces), self.who, faces=faces)] if faces else []
        scope = self.on(res, target)
        return [*dice, scope.term(scope.amount(getattr(verb, verb.name)) + bonus, self.who)]


Play = Callable[[Res, Any, Any, str], object]
"""Plays a verb of a deed on one combatant: `play(res, deed, verb, target)`."""


class Player:
    """Plays one game's triggers, with its `verbs` by name on top of those that every game has."""

    def __init__(
        self, language: Language[Any], verbs: Mapping[str, Play] | None = None, deed: type[Deed] = Deed
    ) -> None:
        self.language, self._deed = language, deed
        self.verbs: dict[str, Play] = {
            "gain": gain,
            "summon": self._summon,
            "remind": _remind,
            "leaves": self._leave,
            "knocks_prone": lambda res, deed, verb, target: res.ruleset.knock_prone(res, target, "ability"),
            **(verbs or {}),
        }

    def fire(self, res: Res, who: str, at: str, moment: Moment = ANY_MOMENT, chain: Chain | None = None) -> None:
        """Play each of someone's triggers for such a moment, in order."""
        if at not in self.language.cast_of(res.state).moments:
            return
        for found in self.triggers(res, who, at, moment):
            targets = self._targets_of(found.at(res.state))
            if targets is None:
                continue
            if chain is not None and not chain.goes_on(res, who):
                return
            self.run(res, self._deed(found, targets, chain), found.effect.do)

    def use(self, res: Res, scope: InPlay[Any], targets: Sequence[str]) -> None:
        """Play a use's verbs, once it is paid for."""
        deed = self._deed(scope, targets)
        deed.reached = dict.fromkeys(targets if scope.effect.certain else (), True)
        self.run(res, deed, scope.effect.do)

    def pay(self, res: Res, scope: InPlay[Any], name: str, amount: int) -> None:
        """Take a part of a use's cost from a counter. A game that has `stores` takes from those."""
        change_counter(res, scope, scope.owner.id, name, -amount)

    def triggers(self, res: Res, who: str, at: str, moment: Moment) -> Iterable[InPlay[Any]]:
        return self.language.in_play(res.state, res[who], Trigger, moment, (at,), whenever=True)

    def _targets_of(self, scope: InPlay[Any]) -> list[str] | None:
        """Return whom a trigger acts on, or None if its condition does not hold."""
        trigger = scope.effect
        if not self.language.names.condition(*trigger.conditions).is_about("each"):
            return self._picked(scope, trigger) if scope.holds(trigger) else None
        return [each for each in self._picked(scope, trigger) if scope.at(scope.state, each).holds(trigger)] or None

    def _picked(self, scope: InPlay[Any], part: Trigger | Verb) -> list[str]:
        # A blow that fells someone still sets off their answer to it, and so does the fall itself.
        is_stopped = not scope.holder.conscious and getattr(scope.effect, "at", "fallen") != "fallen"
        if is_stopped and part.who not in ("self", "opponent", "targets"):
            return [scope.holder.id] * self.language.picks(scope, part, scope.holder)
        return [each.id for each in self.language.picked(scope, part)]

    def run(self, res: Res, deed: Deed, verbs: Iterable[Verb]) -> None:
        """Play verbs in order. A run of them that is for the deed's own targets is played on one target at a time."""
        for is_for_targets, run in groupby(verbs, lambda verb: _is_for_targets(deed, verb)):
            listed = list(run)
            for target in deed.targets if is_for_targets else ():
                for verb in listed:
                    self.play(res, deed, verb, target)
            for verb in () if is_for_targets else listed:
                if verb.who is None:
                    self._play_for_owner(res, deed, verb)
                for target in self._picked(deed.scope.at(res.state), verb) if verb.who else ():
                    self.play(res, deed, verb, target)

    def applies(self, res: Res, deed: Deed, verb: Verb, target: str) -> bool:
        if not res[target].is_alive:
            return False
        if verb.within is None and not verb.is_conditional:
            return True
        scope = deed.on(res, target)
        return self.language.is_within(scope, verb, res[target]) and scope.holds(verb)

    def play(self, res: Res, deed: Deed, verb: Verb, target: str) -> None:
        if not self.applies(res, deed, verb, target):
            return
        if verb.is_announced:
            deed.announce(res, target)
        # What a verb does to its own user or to bystanders is no part of what a use's targets resist.
        may_resist = _is_for_targets(deed, verb) or (deed.is_trigger and target != deed.scope.holder.id)
        if not (may_resist and verb.is_resisted) or res.for_target(target, deed.reaches, res, target):
            res.for_target(target, self.verbs[verb.name], res, deed, verb, target)

    def _play_for_owner(self, res: Res, deed: Deed, verb: Verb) -> None:
        targets = [each for each in deed.targets or [deed.who] if deed.on(res, each).holds(verb)]
        if deed.is_trigger and deed.scope.effect.is_contested:
            targets = [each for each in targets if each in deed.targets and deed.reaches(res, each)]
        if targets:
            deed.subjects = targets
            self.verbs[verb.name](res, deed, verb, deed.scope.owner.id)

    def _leave(self, res: Res, deed: Deed, verb: Leave, target: str) -> None:
        scope = deed.on(res, target)
        adding = (each for each in scope.granted.ability.lasting if isinstance(each, Add) and each.is_plain)
        modifiers = tuple(Modifier(stat, scope.amount(each.add)) for each in adding for stat in each.to)
        self.leave(res, scope, rounds_of(scope, verb), Effect(deed.name, scope.owner.id, modifiers=modifiers))

    def leave(self, res: Res, scope: InPlay[Any], rounds: int | None, effect: Effect) -> None:
        """Put a casting of an ability's lasting part on the scope's `each`."""
        ability = scope.granted.ability
        others = (each for each in ability.lasting if isinstance(each, Add) and not each.is_plain)
        casting = changed(
            effect,
            expires=None if rounds is None else res.state.round + rounds,
            stacks=effect.stacks or ability.stacks,
            strength=sum(abs(scope.amount(each.add)) for each in others) or None,
        )
        add_casting(res, scope.each.id, casting)
        self.update_states(res, scope.each.id)

    def update_states(self, res: Res, who: str) -> None:
        """Move each of someone's machines to the state that the effects on them now impose."""
        imposed = [each.effect.impose for each in self.language.in_play(res.state, res[who], Impose)]
        for each in self.language.states if imposed or self.language.is_in_a_state(res[who]) else ():
            machine, now = each.machine, res[who].stance(each.machine)
            due = machine.states[each.state in imposed]
            if due != now:
                trigger = machine.trigger_between(now, due)
                res.emit(each.event(who, trigger) if each.event else StateChanged(who, machine.name, trigger, due))

    def catch_up(self, res: Res, *, with_auras: bool = True) -> None:
        """Send away the servants whose time is up, and bring imposed states up to date."""
        for each in res.state.combatants.values():
            is_due = each.summoned == "for_a_time" and each.turn != "gone"
            if is_due and all(effect.name != SUMMONED for effect in each.effects):
                leave(res, each.id)
        may_change, everyone = with_auras and self.language.cast_of(res.state).may_impose, res.state.combatants.values()
        for each in everyone if may_change else filter(self.language.kept_in, everyone):
            if may_change or self.language.is_in_a_state(each):
                self.update_states(res, each.id)

    def _summon(self, res: Res, deed: Deed, verb: Summon, target: str) -> None:
        servants = servants_of(res.ruleset, res.state, res[target], verb)
        self.bring_in(res, deed, target, servants, rounds_of(deed.on(res, target), verb))

    def bring_in(self, res: Res, deed: Deed, target: str, servants: Sequence[Sheet], rounds: int | None) -> None:
        """Have settled sheets join as someone's summoned servants."""
        for sheet in res.ruleset.space(res.state.options).placed(servants, res.state.present()):
            if not has_room(res.state, sheet.side, 1):
                res.emit(Summoned(target, deed.name, limit=limits.SUMMONS))
                return
            res.emit(CombatantJoined(sheet.id, sheet.side, sheet.name or sheet.id, sheet))
            res.emit(Summoned(target, deed.name, sheet.id, rounds is not None or None))
            if rounds is not None:
                add_casting(res, sheet.id, Effect(SUMMONED, target, res.state.round + rounds))
            res.ruleset.on_enter(res, sheet.id)
            self.fire(res, sheet.id, "fight_start", chain=deed.chain or Chain())


def _is_for_targets(deed: Deed, verb: Verb) -> bool:
    return not verb.is_the_owners if verb.who is None else not deed.is_trigger and verb.who in ("targets", "opponent")


def rounds_of(scope: InPlay[Any], verb: Any) -> int | None:
    return None if verb.rounds is None else max(1, scope.amount(verb.rounds))


def _remind(res: Res, deed: Deed, verb: Remind, target: str) -> None:
    about = [target] if verb.who else deed.subjects
    others = tuple(each for each in about if each != deed.who)
    res.emit(Reminded(deed.scope.owner.id, deed.name, verb.remind, others, verb.remind_ja))


def gain(res: Res, deed: Deed, verb: Gain, target: str) -> None:
    scope = deed.on(res, target if verb.who else deed.subjects[0])
    change_counter(res, scope, target, normal_name(verb.of), scope.amount(verb.gain))


def change_counter(res: Res, scope: InPlay[Any], who: str, name: str, amount: int) -> None:
    """Change one of someone's counters within its bounds, if they have it."""
    holder = res[who]
    if name not in holder.abilities.counters:
        return
    shown, granted, counter = holder.abilities.counters[name]
    own = InPlay(scope.names, res.state, ANY_MOMENT, scope.effect, granted, holder)
    before = holder.counters[shown]
    most = limits.NUMBER if counter.max is None else max(own.amount(counter.max), before)
    if change := max(0, min(before + amount, most)) - before:
        res.emit(CounterChanged(who, shown, change, before + change, scope.granted.name))


def read_servant(ruleset: Ruleset[Any], options: Any, verb: Summon, warnings: list[Any], **given: object) -> Sheet:
    """Read the sheet that a verb summons, with some keys `given` in place of its own."""
    reader = ruleset.reader(options)
    own = {key: value for key, value in verb.summon.items() if normal_name(key) not in given}
    sheet = reader.read(Sheet, {**own, **given})
    warnings += reader.warnings
    return sheet


def servants_of(hooks: object, state: State[Any], owner: Any, verb: Summon) -> list[Sheet]:
    """Return the sheets that a verb would bring in, each under an id that is free."""
    ruleset = cast(Ruleset[Any], hooks)
    sheet = read_servant(ruleset, state.options, verb, [], side=owner.side, owner=owner.id)
    return as_summoned(ruleset, state, owner, sheet)


def as_summoned(hooks: object, state: State[Any], owner: Any, sheet: Sheet) -> list[Sheet]:
    ruleset = cast(Ruleset[Any], hooks)
    sheet = ruleset.settle(changed(sheet, hidden=True) if owner.hidden else sheet, state.version, state.options)
    is_taken = sheet.copies is None and sheet.id in state.combatants
    return (changed(sheet, copies=1) if is_taken else sheet).each_copy(state.combatants)


def has_room(state: State[Any], side: str, count: int) -> bool:
    summoned = sum(bool(each.summoned) and each.active and each.side == side for each in state.combatants.values())
    return summoned + count <= limits.SUMMONS and len(state.combatants) + count <= limits.COMBATANTS


def check_use(
    language: Language[Any], scope: InPlay[Any], named: Sequence[str], inside: Sequence[str] | None = None
) -> list[str]:
    """Return whom a use is for: those `named`, or else those whom it picks. Refuse one that would come to nothing.

    One with a circle is for all who are `inside` it, in place of the named, and picks nobody else.
    """
    state, usage, user = scope.state, scope.effect, scope.owner
    for verb in usage.do:
        if isinstance(verb, Summon) and scope.holds(verb) and not has_room(state, user.side, 1):
            raise Refused("too_many_summons", who=user.id, limit=limits.SUMMONS)
    takes_anyone = usage.within is None and not usage.is_conditional
    if named and takes_anyone and inside is None and usage.takes_targets:
        return list(named)

    def fits(who: str) -> bool:
        if takes_anyone:
            return True
        own = scope.at(state, who, scope.moment._replace(opponent=None if who == user.id else state[who]))
        return language.is_within(own, usage, state[who]) and own.holds(usage)

    possible = named if usage.takes_targets else [each.id for each in language.picked(scope, usage)]
    if inside is not None:
        possible = [who for who in inside if usage.takes_targets or who in possible]
    targets = [who for who in possible if fits(who)]
    for who in (who for who in named if who not in targets and (usage.takes_targets or who != user.id)):
        raise Refused(
            "not_now" if who == user.id else "not_on_them", who=user.id, ability=scope.granted.name, target=who
        )
    if not targets and (len(usage.on_targets) == len(usage.do) or not scope.holds(usage)):
        raise Refused("not_now" if possible else "nobody_to_reach", who=user.id, ability=scope.granted.name)
    return targets

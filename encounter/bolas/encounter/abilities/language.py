"""The one question that the rules ask: what do the abilities in play say here?"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter, is_
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from bolas.encounter import limits
from bolas.encounter.abilities.definitions import Ability, Add, Conditional, Forbid, Selecting, Trigger, parts_of
from bolas.encounter.abilities.expressions import AMOUNT, CONDITION, PARTIES, Expression, Meaning, Names
from bolas.encounter.abilities.holders import Condition, Granted, Holder, Index, Repertoire
from bolas.encounter.model.annotations import outlines_of
from bolas.encounter.model.events import Effect, Term
from bolas.encounter.model.state import State
from bolas.encounter.model.values import by_identity
from bolas.encounter.play.space import NOWHERE, Space
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import normal_name

H = TypeVar("H", bound=Holder)
P = TypeVar("P", bound=Selecting)
E = TypeVar("E", bound=Conditional)
_ABILITIES = attrgetter("abilities")
_Elsewhere = tuple[list[str], set[str], dict[str, Any]]
_NOWHERE: _Elsewhere = [], set(), {}


class Moment(NamedTuple):
    """The circumstances of one roll or blow, with the `opponent` and the sections of both in it, if any.

    `figures` are its numbers by name, such as the damage that it dealt.
    """

    circumstances: frozenset[str] = frozenset()
    opponent: Any = None
    section: str | None = None
    opponent_section: str | None = None
    figures: tuple[tuple[str, int], ...] = ()

    def with_also(self, *circumstances: str | None, **figures: int | None) -> Self:
        given = [(name, value) for name, value in figures.items() if value is not None] if figures else ()
        if not (given or any(circumstances)):
            return self
        more = self.circumstances.union(filter(None, circumstances))
        return type(self)(more, self.opponent, self.section, self.opponent_section, (*given, *self.figures))

    def turned(self, owner: Holder) -> "Moment":
        """Return the same moment from the other end, where its `owner` is the opponent."""
        return Moment(self.circumstances, owner, self.opponent_section, self.section, self.figures)

    def in_section(self, section: str | None) -> "Moment":
        if section == self.section:
            return self
        return Moment(self.circumstances, self.opponent, section, self.opponent_section, self.figures)

    def figure(self, name: str) -> int:
        return next((value for each, value in self.figures if each == name), 0)


ANY_MOMENT = Moment()


class InPlay(Generic[P]):
    """One `effect` or use of an ability at a `moment`, which is also the scope of its expressions.

    The `owner`'s sheet has the ability. The `holder` is the owner, or whoever it was left on, in which case `left` is
    the casting, and `stacks` says how many count. `each` is whom it is being applied to.
    """

    __slots__ = ("each", "effect", "granted", "holder", "left", "moment", "names", "owner", "stacks", "state")

    def __init__(
        self,
        names: Names,
        state: State[Any],
        moment: Moment,
        effect: P,
        granted: Any,
        owner: Any,
        holder: Any = None,
        each: Any = None,
        left: Effect | None = None,
        stacks: int = 1,
    ) -> None:
        self.names, self.state, self.moment, self.effect, self.granted = names, state, moment, effect, granted
        self.owner, self.holder, self.each = owner, holder or owner, each or holder or owner
        self.left, self.stacks = left, stacks

    @property
    def opponent(self) -> Any:
        return self.moment.opponent

    def at(self, state: State[Any], each: str | None = None, moment: Moment | None = None) -> "InPlay[P]":
        """Return it in a later state of the same action, perhaps as applied to someone else."""
        now, moment = state.combatants, moment or self.moment
        if moment.opponent is not None:
            moment = moment._replace(opponent=now[moment.opponent.id])
        parties = now[self.owner.id], now[self.holder.id], now[each or self.each.id]
        return InPlay(self.names, state, moment, self.effect, self.granted, *parties, self.left, self.stacks)

    def amount(self, amount: int | str | tuple[int | str, ...]) -> int:
        parts = amount if isinstance(amount, tuple) else (amount,)
        if len(parts) == 1 and isinstance(parts[0], int):
            return parts[0]
        total: int = self.names.amount(parts).evaluate(self)
        return max(-limits.NUMBER, min(total, limits.NUMBER))

    def total(self, amount: tuple[int | str, ...]) -> int:
        """Return an amount as many times over as the effect stacks."""
        return self.amount(amount) * self.stacks

    def holds(self, part: Conditional) -> bool:
        when, any_of, unless = part.when, part.when_any, part.unless
        return not (when or any_of or unless) or bool(self.names.condition(when, any_of, unless).evaluate(self))

    def secret(self, who: Holder, kind: str, value: int) -> int:
        """Return a figure that someone's foes do not know, and tell whoever is watching for that."""
        if self.state.on_secret is not None:
            self.state.on_secret(who, kind)
        return value

    def term(self, value: int, who: str, code: str | None = None) -> Term:
        return Term(code, value, who) if code else Term("effect", value, who, self.granted.name)


class Cast(dict[tuple[type, tuple[str, ...]], _Elsewhere]):
    """Where, besides someone's own abilities, a question may find an answer in one fight. Most find none.

    For each it has the ids of those with such an aura, the names of the abilities that leave such an effect, and the
    states that have one.
    """

    def __init__(self, ids: list[str], abilities: list[Repertoire[Any]], states: Mapping[str, Index]) -> None:
        self.ids, self.abilities, self._states = ids, abilities, states
        self.reads: frozenset[str] | None = None
        indexes = (*states.values(), *(index for each in abilities for index in (each.effects, each.leaves)))
        self.moments = {trigger.at for index in indexes for _, trigger in index[Trigger, ()]}
        self.may_impose = any(each.may_impose for each in abilities)
        self.zoning = [(who, name) for who, each in zip(ids, abilities, strict=True) for name in each.zoning]

    def is_of(self, ids: list[str], abilities: list[Repertoire[Any]]) -> bool:
        return ids == self.ids and all(map(is_, abilities, self.abilities))

    def __missing__(self, question: tuple[type, tuple[str, ...]]) -> _Elsewhere:
        everyone = zip(self.ids, self.abilities, strict=True)
        givers = ((who, each) for who, each in everyone if each.auras.all or each.lasting_auras.all)
        found = (
            [who for who, each in givers if each.auras[question] or each.lasting_auras[question]],
            {granted.name for each in self.abilities if each.leaves.all for granted, _ in each.leaves[question]},
            {name: effects[question] for name, effects in self._states.items() if effects[question]},
        )
        return self.setdefault(question, found if any(found) else _NOWHERE)


class Language(Generic[H]):
    """One game's names and states, and how it measures distance. Subclass it, and make one instance."""

    figures: ClassVar[Mapping[str, Meaning]] = {}
    """The numbers that an expression may name, each a function of the scope and a combatant."""
    conditions: ClassVar[Mapping[str, Meaning]] = {}
    """The words for how a combatant stands."""
    circumstances: ClassVar[Mapping[str, Iterable[str]]] = {}
    """The words that a `Moment` may have, each with its other spellings."""
    aliases: ClassVar[Mapping[str, str]] = {}
    spellings: ClassVar[Mapping[str, Iterable[str]]] = {}
    classes: ClassVar[Iterable[str]] = ()
    moments: ClassVar[tuple[str, ...]] = ()
    """The game's own moments, at which a trigger acts on the opponent."""
    deeds: ClassVar[tuple[str, ...]] = ()
    """What `forbid` may name beside commands. The game's rules ask about these, with `check_allowed`."""
    stores: ClassVar[tuple[str, ...]] = ()
    """The figures other than counters that a `cost` may name."""
    states: ClassVar[Sequence[Condition]] = ()
    kept_states: ClassVar[Mapping[str, tuple[Conditional, ...]]] = {}
    """The effects of being in each state that the game keeps by itself, and reports in `states_of`."""
    imposable: ClassVar[tuple[str, ...]] = ()
    """Those of the kept states that `impose` may name, for the game's `Player.update_states` to bring about."""
    kept_in: ClassVar["attrgetter[Any]"] = attrgetter("stances")
    """Gets the field in which a combatant's imposed states are kept."""

    def __init__(self) -> None:
        def is_in(name: str) -> Meaning:
            return lambda scope, who: name in self.states_of(who)

        figures = {"round": lambda scope, who: scope.state.round, **self.figures}
        states = {**{each.state: each.effects for each in self.states}, **self.kept_states}
        conditions = {
            "prone": lambda scope, who: who.posture == "prone",
            **{name: is_in(name) for name in states},
            **self.conditions,
        }
        self.names = Names(
            self.own, figures, conditions, self.circumstances, self.aliases, self.spellings, self.classes
        )
        self._of_states = {
            name: Index((self.as_ability(name), effect) for effect in effects) for name, effects in states.items()
        }
        self.resting = {each.machine.name: each.machine.states[0] for each in self.states}
        self.reads = by_identity(self._reads)
        """Return every name in an ability's expressions."""
        self._latest: tuple[object, Cast] = None, Cast([], [], self._of_states)
        self._earlier = self._latest[1]
        self._borne: tuple[object, dict[str, dict[int, H]]] = None, {}

    def cast_of(self, state: State[H]) -> Cast:
        """Return a fight's abilities, sorted. They seldom change, so the latest two sortings are kept."""
        combatants, cast = self._latest
        if combatants is not state.combatants:
            ids, abilities = [*state.combatants], [*map(_ABILITIES, state.combatants.values())]
            if not cast.is_of(ids, abilities):
                # A tactician goes to and fro between the fight and its own fresh cast.
                earlier, self._earlier = self._earlier, cast
                cast = earlier if earlier.is_of(ids, abilities) else Cast(ids, abilities, self._of_states)
            self._latest = state.combatants, cast
        return cast

    def names_on(self, sheet: Any) -> Iterable[str]:
        """Return the names that a sheet gives a meaning in expressions, such as its classes."""
        return getattr(sheet, "classes", None) or ()

    def own(self, scope: InPlay[Any], who: H, name: str, is_test: bool) -> int:
        """Return the value of a name that a library or a sheet defines."""
        counted = who.counter(name)
        return 0 if counted is None else scope.secret(who, "counters", counted)

    def as_ability(self, state: str) -> Granted:
        """Return what a state's own effects are put down to."""
        return Granted(state, Ability())

    def states_of(self, holder: H) -> Iterable[str]:
        return holder.stances.values()

    def is_in_a_state(self, holder: H) -> bool:
        return bool(holder.stances) and not self._of_states.keys().isdisjoint(self.states_of(holder))

    def space(self, options: Any) -> Space[H]:
        """Return the form of space that a fight with these options is in."""
        return NOWHERE

    def metres_between(self, state: State[H], one: H, other: H) -> float:
        """Return how far apart two are. Where a fight has no places, everyone is at hand."""
        return self.space(state.options).metres_between(state, one, other)

    def is_in_force(self, state: State[H], holder: H, granted: Any, effect: Any, section: str | None) -> bool:
        """Tell whether an effect of someone's own ability counts at all, whatever its conditions."""
        return True

    def left_on(self, state: State[H], holder: H, section: str | None = None) -> list[tuple[H, Any, list[Effect]]]:
        """Return each ability whose lasting part is on someone, with its owner and the castings that count."""
        by_name: dict[str, list[Effect]] = {}
        for effect in holder.effects_in_force(section):
            by_name.setdefault(effect.name, []).append(effect)
        owners = ((state.combatants[castings[-1].source], name, castings) for name, castings in by_name.items())
        return [
            (owner, granted, left) for owner, name, left in owners if (granted := owner.abilities.by_name.get(name))
        ]

    def lasting_on(
        self, state: State[H], holder: H, question: tuple[type[E], tuple[str, ...]], moment: Moment
    ) -> Iterator[InPlay[E]]:
        """Yield the lasting effects on someone that answer a question, but for those logged as modifiers."""
        for owner, granted, left in self.left_on(state, holder, moment.section):
            for _, effect in owner.abilities.lasting[granted.name][question]:
                if not (isinstance(effect, Add) and effect.is_plain):
                    yield InPlay(self.names, state, moment, effect, granted, owner, holder, None, left[-1], len(left))

    def in_play(
        self,
        state: State[H],
        holder: H,
        kind: type[E],
        moment: Moment = ANY_MOMENT,
        about: tuple[str, ...] = (),
        *,
        whenever: bool = False,
    ) -> list[InPlay[E]]:
        """Return the effects of one kind that apply to someone: their own, those left on them, and others' auras.

        With `about`, only those that name one of these, such as a figure or a deed. With `whenever`, also those whose
        conditions do not hold.
        """
        # One attack asks this some thirty times, and mostly nobody has an answer.
        question, found = (kind, about), []
        combatants, cast = self._latest
        own = holder.abilities.effects[question]
        elsewhere = (cast if combatants is state.combatants else self.cast_of(state))[question]
        if not own and elsewhere is _NOWHERE:
            return []
        auras, leaving, states = elsewhere
        for granted, effect in own:
            if self.is_in_force(state, holder, granted, effect, moment.section):
                found.append(InPlay(self.names, state, moment, effect, granted, holder))
        if leaving and not leaving.isdisjoint(holder.names_left):
            found += self.lasting_on(state, holder, question, moment)
        if found and kind is not Trigger:
            found = [each for each in found if each.effect.who is None or _is_on_its_holder(each.effect)]
        for name in self.states_of(holder) if states else ():
            for granted, effect in states.get(name, ()):
                found.append(InPlay(self.names, state, moment, effect, granted, holder))
        for other in auras:
            found += self.from_another(state, state[other], holder, question, moment)
        if whenever or not found:
            return found
        found = [each for each in found if each.holds(each.effect)]
        return _without_repeats(found) if len(found) > 1 else found

    def from_another(
        self, state: State[H], owner: H, holder: H, question: tuple[type[E], tuple[str, ...]], moment: Moment
    ) -> list[InPlay[E]]:
        """Return what an owner's auras, and those that they have left on others, do to someone."""
        found = [
            InPlay(self.names, state, moment, effect, granted, owner)
            for granted, effect in owner.abilities.auras[question]
            if effect.is_aura and self.is_in_force(state, owner, granted, effect, None)
        ]
        for bearer in self._bearing(state, owner.abilities.lasting_auras[question]):
            lasting = self.lasting_on(state, bearer, question, moment.in_section(None))
            found += (each for each in lasting if each.owner.id == owner.id and each.effect.is_aura)
        reaching = []
        for each in found:
            if each.holder.id == holder.id or not each.holder.active:
                continue
            is_facing = each.effect.who in ("opponent", "targets")
            if not is_facing or (moment.opponent is not None and moment.opponent.id == each.holder.id):
                each.each, each.moment = holder, moment.turned(holder) if is_facing else moment
                reaching += [each] * self.picks(each, each.effect, holder)
        return reaching

    def _bearing(self, state: State[H], effects: Sequence[tuple[Granted, Any]]) -> Iterable[H]:
        """Return those on whom the ability of any of some lasting effects may be. A state is searched once."""
        if not effects:
            return ()
        combatants, by_name = self._borne
        if combatants is not state.combatants:
            by_name = {}
            for place, each in enumerate(state.combatants.values()):
                for name in each.names_left:
                    by_name.setdefault(name, {})[place] = each
            self._borne = state.combatants, by_name
        found = {place: each for granted, _ in effects for place, each in by_name.get(granted.name, {}).items()}
        return map(found.__getitem__, sorted(found))

    def standing_auras(self, state: State[H], among: Callable[[H], bool]) -> Iterator[InPlay[Any]]:
        """Yield the auras with a `within` that are in force, if both owner and bearer are `among` those asked for."""
        question: tuple[type[Conditional], tuple[str, ...]] = Conditional, ()
        owners = (
            each for each in state.combatants.values() if each.abilities.auras.all or each.abilities.lasting_auras.all
        )
        for owner in filter(among, owners):
            found = [
                InPlay(self.names, state, ANY_MOMENT, effect, granted, owner)
                for granted, effect in owner.abilities.auras[question]
                if self.is_in_force(state, owner, granted, effect, None)
            ]
            for bearer in filter(among, state.present()) if owner.abilities.lasting_auras.all else ():
                found += (each for each in self.lasting_on(state, bearer, question, ANY_MOMENT) if each.owner is owner)
            for each in found:
                if each.effect.is_aura and each.effect.within and each.holder.active and self._may_hold(each):
                    yield each

    def _may_hold(self, scope: InPlay[Any]) -> bool:
        """Tell whether an effect's conditions hold, leaving aside those that turn on whom it meets, and when."""
        passing = {*PARTIES, *self.circumstances}
        when, any_of, unless = (
            tuple(each for each in listed if passing.isdisjoint(self.names.condition((each,), (), ()).reads))
            for listed in scope.effect.conditions
        )
        return bool(self.names.condition(when, any_of * (any_of == scope.effect.when_any), unless).evaluate(scope))

    def picks(self, scope: InPlay[Any], part: Selecting, other: H, who: str | None = None) -> bool:
        """Tell whether a selector takes someone. Those of one's own side count while they live, and foes while up."""
        holder, opponent = scope.holder, scope.moment.opponent
        is_friend = other.side == holder.side
        # An aura or a trigger that crossed between the hidden and the seen would give someone away.
        if (holder.hidden or other.hidden) and not (is_friend and holder.hidden and other.hidden):
            return False
        match who or part.who:
            case "self":
                is_picked = other.id == holder.id
            case "opponent" | "targets":
                is_picked = opponent is not None and other.id == opponent.id
            case "allies":
                is_picked = is_friend and other.id != holder.id
            case "side":
                is_picked = is_friend
            case "foes":
                is_picked = not is_friend and other.conscious
            case "owner":
                is_picked = other.id == holder.sheet.owner
            case "servants":
                is_picked = other.sheet.owner == holder.id
            case _:
                is_picked = is_friend or other.conscious
        return is_picked and other.turn != "gone" and other.is_alive and self.is_within(scope, part, other)

    def is_within(self, scope: InPlay[Any], part: Selecting, other: H) -> bool:
        return part.within is None or self.metres_between(scope.state, scope.holder, other) <= scope.amount(part.within)

    def picked(self, scope: InPlay[Any], part: Selecting) -> list[H]:
        """Return all whom a selector takes, in the order in which they came into the fight."""
        return [each for each in scope.state.combatants.values() if self.picks(scope, part, each)]

    def added(self, state: State[H], holder: H, *stats: str, moment: Moment = ANY_MOMENT) -> list[Term]:
        """Return all that modifiers and abilities add to some of someone's figures."""
        adding = self.in_play(state, holder, Add, moment, stats)
        terms = (each.term(each.total(each.effect.add), holder.id) for each in adding)
        return [*holder.effect_terms(*stats), *(term for term in terms if term.value)]

    def check_allowed(self, state: State[H], holder: H, deed: str, moment: Moment = ANY_MOMENT) -> None:
        for each in self.in_play(state, holder, Forbid, moment, (deed,)):
            raise self.refusal(each, holder)

    def refusal(self, forbidding: InPlay[Any], holder: H) -> Refused:
        if forbidding.effect.refusal:
            return Refused(forbidding.effect.refusal, who=holder.id)
        return Refused("forbidden", who=holder.id, ability=forbidding.granted.name)

    def cost_of(self, scope: InPlay[Any]) -> dict[str, int]:
        """Return what a use costs, by the normal name of each store or counter."""
        return {normal_name(name): max(0, scope.amount(each)) for name, each in (scope.effect.cost or {}).items()}

    def check_cost(self, scope: InPlay[Any], cost: Mapping[str, int]) -> None:
        """Refuse a cost that someone cannot pay."""
        user = scope.owner
        for name, needed in cost.items():
            if needed and needed > (scope.amount(name) if name in self.stores else user.counter(name) or 0):
                shown = next(each for each in scope.effect.cost if normal_name(each) == name)
                raise Refused("cannot_pay", who=user.id, ability=scope.granted.name, counter=shown, needed=needed)

    def expressions_in(self, ability: Ability) -> Iterator[tuple[str, Expression]]:
        """Compile each of an ability's amounts and conditions, and yield it with its place."""
        for place, text, is_test in _written_in(ability):
            try:
                yield place, self.names.condition((text,)) if is_test else self.names.amount((text,))
            except InvalidInput as error:
                raise error.at(place) from None

    def _reads(self, ability: Ability) -> frozenset[str]:
        return frozenset(name for _, each in self.expressions_in(ability) for name in each.reads)

    def asked_in(self, state: State[H]) -> frozenset[str]:
        """Return every name that the abilities in a fight turn on, or cost."""
        cast = self.cast_of(state)
        if cast.reads is None:
            cast.reads = frozenset().union(*map(self._read_by, cast.abilities))
        return cast.reads

    def _read_by(self, abilities: Repertoire[Any]) -> frozenset[str]:
        if abilities.reads is None:
            paid = (name for each in abilities if each.ability.use for name in each.ability.use.cost or ())
            abilities.reads = frozenset(map(normal_name, paid)).union(*(self.reads(each.ability) for each in abilities))
        return abilities.reads

    def is_asked_about(self, holders: Iterable[H], *names: str) -> bool:
        """Tell whether anyone's abilities turn on a name, or cost it. The odds need not follow one that none does."""
        return any(not self._read_by(each.abilities).isdisjoint(names) for each in holders)


def _is_on_its_holder(effect: Conditional) -> bool:
    return effect.who in ("self", "side", "everyone") or isinstance(effect, Trigger)


def _without_repeats(found: list[InPlay[E]]) -> list[InPlay[E]]:
    """Count an aura that several give once, at its strongest, or as often as it stacks."""
    auras: dict[tuple[str, Conditional], list[InPlay[E]]] = {}
    for each in found:
        if each.effect.who and not isinstance(each.effect, Trigger):
            auras.setdefault((each.granted.name, each.effect), []).append(each)
    for same in (same for same in auras.values() if len(same) > 1):
        same.sort(key=lambda each: -abs(each.total(each.effect.add)) if isinstance(each.effect, Add) else 0)
        found = [each for each in found if each not in same[same[0].granted.ability.stacks or 1 :]]
    return found


def _written_in(ability: Ability) -> Iterator[tuple[str, str, bool]]:
    """Yield the place and text of each expression, and whether it is a condition."""

    def texts(place: str, value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield place, value
        elif isinstance(value, Mapping):
            yield from (found for name, each in value.items() for found in texts(f"{place}.{name}", each))
        elif isinstance(value, tuple):
            yield from (found for number, each in enumerate(value, 1) for found in texts(f"{place}[{number}]", each))

    for place, part in parts_of(ability):
        cls: type = type(part)
        for key, mark in keys_with_expressions(cls):
            yield from ((*each, mark == CONDITION) for each in texts(place + key, getattr(part, key)))


@cache
def keys_with_expressions(cls: type) -> list[tuple[str, str]]:
    marks = ((key, mark) for key, outline in outlines_of(cls).items() for each in outline.walk() for mark in each.marks)
    return [(key, mark) for key, mark in marks if mark in (AMOUNT, CONDITION)]

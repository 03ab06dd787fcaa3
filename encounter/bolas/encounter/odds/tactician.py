"""Playing well, from the odds. A game subclasses `Tactician` to weigh what odds alone do not tell."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, Generic

from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.model.reads import replacing
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import FrozenDict, changed
from bolas.encounter.odds.asking import TargetOdds, named_targets, rough_odds
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.hints import MOST_REMEMBERED
from bolas.encounter.play.resolution import Resolution, Suspended
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import InvalidInput, Refused

Particular = tuple[str, str, Any]
"""A combatant, one of their fields, and its value. A table is given as a tuple of its items."""
Prospects = Mapping[str, TargetOdds]

# A hit that seems to do nothing is still better than standing by, in a game that scores no damage.
_WORTH_OF_A_HIT = 0.01
_WORTH_OF_A_FALL = 3
_LEAST_HEALTH = 0.1
# The most runs for exact odds, and the samples past that: for odds that are remembered, and for those that cannot be.
_EFFORT_ONCE, _EFFORT_EACH_TIME = (300, 30), (20, 6)


class Tactician(Generic[C]):
    """Decides for the `skilled` policy in fights between one cast. As it stands it gangs up on the weakest foe.

    Odds cost milliseconds, so they are worked out once, on the `fresh` cast with only a command's `particulars` filled
    in. They thus depend on nothing else, and no fight's choices depend on which were played before it.
    """

    def __init__(self, ruleset: Ruleset[C], state: State[C]) -> None:
        self._ruleset = ruleset
        options = self.typical_options(state.options)
        cast = FrozenDict(self._entered((each.sheet for each in state.combatants.values()), options))
        # Not the first round, which some abilities favour.
        self.fresh: State[C] = State(
            combatants=cast, options=options, sides=state.sides, round=2, version=state.version
        )
        self._known: dict[Hashable, Prospects | None] = {}

    def command(self, state: State[C], who: str) -> ActorCommand | None:
        """Return the best legal command of someone whose turn has begun, or None if none is worth giving."""
        return self.best_of(state, self.blows(state, who))[1]

    def answer(self, state: State[C], prompt: Prompted) -> Choice | None:
        """Return one of a prompt's options, or None to choose as plain play does."""
        return None

    def particulars(self, state: State[C], command: ActorCommand) -> tuple[Particular, ...]:
        """Return what of the state bears much on a command's odds. The fewer cases, the quicker the play."""
        return ((command.actor, "items", tuple(state[command.actor].items.items())),)

    def typical_options(self, options: Any) -> Any:
        """Return the options to work odds out under. One that costs much and changes little may be left out."""
        return options

    def blows(self, state: State[C], who: str) -> Iterator[tuple[float, ActorCommand]]:
        """Yield each plain attempt to harm a foe, legal or not, after its worth."""
        hints = self._ruleset.hints
        for kind in self._ruleset.all_rules if hints.blows is None else hints.blows:
            for command in self.candidates(state, who, kind):
                if hints.is_blow(state, who, command):
                    odds = self.odds(state, command)
                    struck = named_targets(command) or [each for each in odds if state[each].side != state[who].side]
                    yield sum(self._worth(state[each], odds[each]) for each in struck if odds), command

    def _worth(self, foe: C, odds: TargetOdds) -> float:
        harm = odds.damage + _WORTH_OF_A_FALL * (odds.falls or 0) + _WORTH_OF_A_HIT * odds.hit
        return harm / max(_LEAST_HEALTH, self._ruleset.hints.health(foe)) if foe.active else 0

    def best_of(
        self, state: State[C], options: Iterable[tuple[float, ActorCommand]]
    ) -> tuple[float, ActorCommand | None]:
        """Return the legal command that is worth the most, after its worth. Of equals it is the first."""
        ranked = sorted((each for each in options if each[0] > 0), key=lambda each: -each[0])
        return next((each for each in ranked if self.allows(state, each[1])), (0.0, None))

    def candidates(self, state: State[C], who: str, do: str) -> Iterable[Any]:
        """Return the commands of one kind that a menu would show, legal or not."""
        listing = self._ruleset.all_rules[do].candidates
        return listing(state, who) if listing else ()

    def arguments(self, state: State[C], command: ActorCommand) -> Iterable[Argument]:
        """Return what a legal command leaves open."""
        describing = self._ruleset.all_rules[command.do].arguments
        return describing(state, command) if describing else ()

    def allows(self, state: State[C], command: ActorCommand) -> bool:
        """Tell whether a command is legal for someone whose turn has begun."""
        try:
            self._ruleset.all_rules[command.do].check(state, command)
        except (Refused, InvalidInput):
            return False
        return True

    def after(self, state: State[C], command: ActorCommand) -> State[C] | None:
        """Return the state after a command, or None if it is illegal or needs dice."""
        if not self.allows(state, command):
            return None
        res = Resolution(self._ruleset, state, 0, Answers())
        try:
            self._ruleset.all_rules[command.do].resolve(res, command)
        except Suspended:
            return None
        return res.state

    def odds(self, state: State[C], command: ActorCommand) -> Prospects:
        """Return what a command may do to each target, or nothing if it is illegal."""
        found = self.typical_odds(state, command)
        if found is None and self.allows(state, command):
            # Something that the particulars leave out makes it possible.
            found = self._tried(state, command, _EFFORT_EACH_TIME)
        return found or {}

    def typical_odds(self, state: State[C], command: ActorCommand) -> Prospects | None:
        """Return a command's odds by its particulars alone, or None if they do not make it legal."""
        return self.remembered_odds(state, command, self.particulars(state, command))

    def remembered_odds(
        self, state: State[C], command: ActorCommand, particulars: tuple[Particular, ...]
    ) -> Prospects | None:
        late: tuple[Sheet, ...] = ()
        if not state.combatants.keys() <= self.fresh.combatants.keys():
            involved = dict.fromkeys((command.actor, *named_targets(command), *(each[0] for each in particulars)))
            late = tuple(state[who].sheet for who in involved if who not in self.fresh.combatants)
        key = command, particulars, late
        found = self._known.get(key)
        if found is None and key not in self._known:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            found = self._known[key] = self._tried(self._typical(*key), command, _EFFORT_ONCE)
        return found

    def fresh_with(self, sheets: Iterable[Sheet]) -> State[C]:
        """Return the fresh cast with some who came later, as servants do."""
        return replacing(self.fresh, self._entered(sheets, self.fresh.options))

    def _entered(self, sheets: Iterable[Sheet], options: Any) -> dict[str, C]:
        # Odds are asked only about those who have been seen.
        return {each.id: changed(self._ruleset.entered(each, options), hidden=False) for each in sheets}

    def _typical(self, command: ActorCommand, particulars: Iterable[Particular], late: Iterable[Sheet]) -> State[C]:
        typical = self.fresh_with(late)
        typical = changed(typical, side=typical[command.actor].side, actor=command.actor)
        typical = typical.with_fields(command.actor, turn="acting")
        for who, field, value in particulars:
            is_table = isinstance(getattr(typical[who], field), Mapping)
            typical = typical.with_fields(who, **{field: FrozenDict(value) if is_table else value})
        return typical

    def _tried(self, state: State[C], command: ActorCommand, effort: tuple[int, int]) -> Prospects | None:
        try:
            return rough_odds(self._ruleset, state, command, *effort)
        except (Refused, InvalidInput):
            return None

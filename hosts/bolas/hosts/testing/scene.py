"""Given, when, then: stepping through an encounter in a test."""

from collections.abc import Mapping
from typing import Any, Self

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Event
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.play.answers import Script
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.names import unknown
from bolas.hosts.scenarios.expectations import check_expectations
from bolas.hosts.scenarios.runner import play_step
from bolas.hosts.scenarios.scenario import Step, read_step
from bolas.hosts.testing.outcomes import Outcomes, report


class Scene:
    """A fight under test. Each method returns the scene; a failure prints the story and the fields that differ."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._latest: tuple[Event, ...] = tuple(encounter.events())

    def when(self, do: str | Command, actor: str | None = None, /, **step: Any) -> Self:
        """Play a step, as a scenario writes it: a command's name or the command, its arguments, `dice` and `choose`."""
        __tracebackhide__ = True
        result = play_step(self.encounter, self._read(do, actor, step))
        self._latest = result.events
        report(result.failures, self.encounter)
        return self

    def _read(self, do: str | Command, actor: str | None, step: Json) -> Step:
        ruleset = self.encounter.ruleset
        command = {"do": do.do, **vars(do)} if isinstance(do, Command) else {"do": do}
        table = {**command, **({} if actor is None else {"actor": actor}), **step}
        return read_step(table, ruleset, ruleset.reader(self.encounter.head.options))

    def every_way(self, do: str | Command, actor: str | None = None, /, **arguments: Any) -> Outcomes:
        """Return all that a command may lead to, however its dice fall. The scene stays where it is."""
        step = self._read(do, actor, arguments)
        for key in (key for key in ("dice", "choose", "expect", "refused", "prompt") if getattr(step, key)):
            raise unknown("key", key, vars(step.command))
        return Outcomes(self.encounter, step.command)

    def refuses(self, code: str, do: str | Command, actor: str | None = None, /, **step: Any) -> Self:
        """Check that a command is refused with this code."""
        __tracebackhide__ = True
        return self.when(do, actor, refused=code, **step)

    def end_turns(self, *actors: str) -> Self:
        """Have each of these combatants end their turn, in order."""
        __tracebackhide__ = True
        for actor in actors:
            self.when("end_turn", actor)
        return self

    def then(self, who: str, /, **fields: Any) -> Self:
        """Check some of a combatant's status fields."""
        __tracebackhide__ = True
        report(check_expectations(self.encounter, {who: fields}), self.encounter)
        return self

    def status(self, who: str) -> Json:
        """Return a combatant's status."""
        return self.encounter.status(who)

    def events(self, type: str | None = None) -> list[Any]:
        """Return the last step's events, or only those of one `type`."""
        return [event for event in self._latest if type in (None, event.type)]


def given(
    ruleset: Ruleset[Any] | str,
    *combatants: Sheet | Mapping[str, Any],
    first: str | None = None,
    seed: int | str | None = None,
    dice: Mapping[str, Any] | None = None,
    choose: Mapping[str, Any] | None = None,
    **options: Any,
) -> Scene:
    """Begin a fight for a test. `dice` and `choose` serve its start; other keywords are the ruleset's options."""
    script = Script(dice, choose)
    encounter = Encounter.start(ruleset, combatants, first=first, seed=seed, options=options, script=script)
    script.check_used()
    return Scene(encounter)

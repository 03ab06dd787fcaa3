"""Plays a scenario's steps and checks what each expects."""

from collections.abc import Iterator, Mapping

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import ActorCommand, BeginTurn, Start
from bolas.encounter.model.events import Choice, Event, Prompted
from bolas.encounter.model.values import frozen
from bolas.encounter.play.answers import SCRIPT_ERRORS, Script
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import normal_name, suggest
from bolas.hosts.scenarios.expectations import Failure, check_expectations
from bolas.hosts.scenarios.scenario import Scenario, Step


@frozen
class StepResult:
    """What a step did: its `events`, its `refusal` if it was refused, and each way that it failed its checks."""

    number: int
    events: tuple[Event, ...]
    refusal: Refused | None
    failures: tuple[Failure, ...]


class _StepScript(Script):
    """A step's dice and choices. It notes what was asked for, so that it can say what a mistyped key meant."""

    def __init__(self, step: Step) -> None:
        super().__init__(step.dice, step.choose, waits=step.prompt is not None)
        self._written = {"dice": step.dice or {}, "choose": step.choose or {}}
        self._asked: dict[str, set[str]] = {}

    def faces(self, asked: Prompted) -> tuple[int, ...] | None:
        self._asked.setdefault(f"dice.{asked.purpose}", set()).add(asked.who)
        return super().faces(asked)

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        self._asked.setdefault(f"choose.{asked.purpose}", set()).add(asked.who)
        return super().choice(asked, offered=offered)

    def missing(self, asked: Prompted) -> InvalidInput:
        error = super().missing(asked)
        for place in self._places():
            if meant := self._meant(place):
                error.details.update(given=place, suggestion=meant)
        return error

    def check_used(self) -> None:
        try:
            super().check_used()
        except InvalidInput as error:
            error.details["suggestion"] = self._meant(error.place)
            raise

    def _places(self) -> Iterator[str]:
        for section, table in self._written.items():
            for purpose, value in table.items():
                place = f"{section}.{purpose}"
                yield from (f"{place}.{who}" for who in value) if isinstance(value, Mapping) else (place,)

    def _meant(self, place: str) -> str | None:
        section, purpose, *who = place.split(".", 2)
        rollers = self._asked.get(f"{section}.{purpose.strip().casefold()}")
        if rollers is None:
            asked = [each.partition(".")[2] for each in self._asked if each.startswith(section)]
            meant = suggest(purpose, asked)
            return meant and ".".join((section, meant, *who))
        meant = suggest(who[0], sorted(rollers)) if who and who[0] not in rollers else None
        return meant and f"{section}.{purpose}.{meant}"


class ScenarioRun:
    """One playing of a scenario. Iterate over it to play the steps; it stops after the first that fails.

    The first step's dice also serve the start of the fight. Its `opening` events are not in any step's result.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        first = scenario.steps[0] if scenario.steps else None
        self._first_script = None if first is None else _StepScript(first)
        try:
            self.encounter = scenario.start(script=self._first_script)
        except InvalidInput as error:
            raise scenario.source.locate(error.at("step[1]")) from None
        self.opening = tuple(self.encounter.events())

    def __iter__(self) -> Iterator[StepResult]:
        for number, step in enumerate(self.scenario.steps, 1):
            try:
                result = play_step(self.encounter, step, number, self._first_script if number == 1 else None)
            except InvalidInput as error:
                raise self.scenario.source.locate(error.at(f"step[{number}]")) from None
            for failure in result.failures:
                self.scenario.source.locate(failure.at(f"step[{number}]"))
            yield result
            if result.failures:
                return


def play_step(encounter: Encounter, step: Step, number: int = 1, script: Script | None = None) -> StepResult:
    """Play one step. A failed check is in the result; a step that makes no sense raises `InvalidInput`."""
    before = encounter.seq
    refusal, script = None, script or _StepScript(step)
    try:
        if isinstance(step.command, Start):
            script.check_used()
        else:
            encounter.do(step.command, script=script)
    except Refused as error:
        refusal = error
    except InvalidInput as error:
        if not (step.refused and error.code in SCRIPT_ERRORS) or _turn_starts_with_dice(encounter, step):
            raise
    failures = _check_refusal(step, refusal)
    asked = encounter.prompt and encounter.prompt.purpose
    if step.prompt and not failures and normal_name(step.prompt) != normal_name(asked or ""):
        failures.append(Failure("other_prompt" if asked else "no_prompt", expected=step.prompt, found=asked))
    differences = check_expectations(encounter, step.expect or {})
    return StepResult(number, tuple(encounter.events(before)), refusal, tuple(failures or differences))


def _turn_starts_with_dice(encounter: Encounter, step: Step) -> bool:
    """Tell whether the script was needed before the command could even be judged."""
    return isinstance(step.command, ActorCommand) and bool(encounter.legal_actions(step.command.actor, BeginTurn.do))


def _check_refusal(step: Step, refusal: Refused | None) -> list[Failure]:
    if refusal is None:
        return [Failure("not_refused")] if step.refused else []
    if step.refused is True or (step.refused and normal_name(step.refused) == normal_name(refusal.code)):
        return []
    return [Failure("refused", refusal=refusal.code, reason=refusal, expected=step.refused or None)]

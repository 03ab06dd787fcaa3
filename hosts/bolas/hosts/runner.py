"""Plays a scenario's steps and checks what each expects."""

from collections.abc import Iterator

from bolas.encounter.encounter import Encounter
from bolas.encounter.errors import InvalidInput, Refused
from bolas.encounter.events import Event
from bolas.encounter.script import Script
from bolas.encounter.values import changed, frozen
from bolas.hosts.expectations import Failure, check_expectations
from bolas.hosts.scenario import Scenario, Step

# These come up only once a command has been accepted.
_SCRIPT_ERRORS = ("missing_dice", "too_few_dice", "unused_dice", "unused_choice")


@frozen
class StepResult:
    """What a step did: its `events`, its `refusal` if it was refused, and each way that it failed its checks."""

    number: int
    events: tuple[Event, ...]
    refusal: Refused | None
    failures: tuple[Failure, ...]


class ScenarioRun:
    """One playing of a scenario. Iterate over it to play the steps; it stops after the first that fails.

    The first step's dice also serve the start of the fight, and its events include the start's.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        first = scenario.steps[0] if scenario.steps else None
        self._first_script = None if first is None else Script(first.dice, first.choose)
        try:
            self.encounter = scenario.start(script=self._first_script)
        except InvalidInput as error:
            raise error.at("step[1]").in_file(scenario.file) from None

    def __iter__(self) -> Iterator[StepResult]:
        for number, step in enumerate(self.scenario.steps, 1):
            try:
                result = play_step(self.encounter, step, number, self._first_script if number == 1 else None)
            except InvalidInput as error:
                raise error.at(f"step[{number}]").in_file(self.scenario.file) from None
            for failure in result.failures:
                failure.at(f"step[{number}]").in_file(self.scenario.file)
            yield changed(result, events=tuple(self.encounter.events())) if number == 1 else result
            if result.failures:
                return


def play_step(encounter: Encounter, step: Step, number: int = 1, script: Script | None = None) -> StepResult:
    """Play one step. A failed check is in the result; a step that makes no sense raises `InvalidInput`."""
    before = encounter.seq
    refusal = None
    try:
        encounter.do(step.command, script=script or Script(step.dice, step.choose))
    except Refused as error:
        refusal = error
    except InvalidInput as error:
        if not (step.refused and error.code in _SCRIPT_ERRORS):
            raise
    failures = _check_refusal(step, refusal)
    differences = check_expectations(encounter, step.expect or {})
    return StepResult(number, tuple(encounter.events(before)), refusal, tuple(failures or differences))


def _check_refusal(step: Step, refusal: Refused | None) -> list[Failure]:
    if refusal is None:
        return [Failure("not_refused")] if step.refused else []
    if step.refused in (True, refusal.code):
        return []
    return [Failure("refused", refusal=refusal.code, reason=refusal, expected=step.refused or None)]

"""Turns a log into a scenario that plays the same fight, and expects what each step changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, Join, Start
from bolas.encounter.model.events import Choice, ChoiceMade, DiceRolled, Prompted
from bolas.encounter.model.reads import Dependencies
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.referee import Referee
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.scenarios.expectations import countable
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario import Scenario, Step, read_scenario
from bolas.hosts.scenarios.writing import scenario_table
from bolas.replay.audit.knock_ons import LoggedAnswers
from bolas.replay.what_if.standing import Standing, comparer, standing_actions

# Whose turn it is follows from the steps, and the rest from the sheets.
_UNCHECKED = ("turn", "name", "side", "host")


def extract(encounter: Encounter, to: int | None = None) -> Scenario:
    """Return a scenario of the actions that stand, up to the one with event `to`. It needs no seed, and has none.

    It is for today's rules if they give the same fight, and otherwise has the log's version and whole sheets.
    """
    head, ruleset = encounter.head, encounter.ruleset
    actions = standing_actions(encounter, to)
    changes = Changes(ruleset, head.opening_state())
    steps = [_step(ruleset, each, changes.until(each.after)) for each in actions]
    start = steps[0] if steps else Step(command=Start())
    as_logged = Scenario(
        ruleset=ruleset,
        sheets=head.sheets,
        options=head.options,
        title=head.title,
        first=actions[0].began.command.get("first") if actions else None,
        logged_version=head.ruleset_version,
        steps=tuple(steps if start.dice or start.choose or start.prompt or start.expect else steps[1:]),
    )
    for_today = _for_today(as_logged)
    for scenario in (for_today, as_logged):
        if _plays_as(scenario, encounter, actions):
            return scenario
    # The log has a ruling that its own rules do not give, and the scenario will fail there.
    return for_today if head.ruleset_version == ruleset.version else as_logged


def first_failure(scenario: Scenario) -> BolasError | None:
    """Play a scenario, and return what stops it, if anything."""
    try:
        return next((each for result in ScenarioRun(scenario) for each in result.failures), None)
    except BolasError as error:
        return error


def with_expectations(scenario: Scenario) -> Scenario:
    """Return a scenario whose steps expect what they now change. From one that cannot be played on, they are kept."""
    steps = list(scenario.steps)
    # A step that crashes may be just what the scenario is for.
    with suppress(Exception):
        playing = ScenarioRun(changed(scenario, steps=tuple(changed(each, expect=None) for each in steps)))
        fight = playing.encounter
        has_start = bool(steps) and isinstance(steps[0].command, Start)
        changes = Changes(scenario.ruleset, fight.state_at(0) if has_start else fight.state)
        for place, result in enumerate(playing):
            if not result.failures:
                steps[place] = changed(steps[place], expect=changes.until(fight.state) or None)
    return changed(scenario, steps=tuple(steps))


class Changes:
    """Follows a fight from a state, and gives the status fields that have changed, as `expect` takes them."""

    def __init__(self, ruleset: Ruleset[Any], state: State[Any]) -> None:
        self._ruleset = ruleset
        self._dependencies = Dependencies()
        self._statuses: dict[str, Json] = {}
        self.until(state)

    def until(self, state: State[Any]) -> dict[str, Json]:
        found = {}
        for who, seen in self._dependencies.affected(state):
            now = self._ruleset.full_status(seen, who)
            # Of someone who joins, only what sums them up is news.
            was = self._statuses.get(who) or {**now, **dict.fromkeys(self._ruleset.summary[:1])}
            self._statuses[who] = now
            if fields := dict(self._differences(state[who].sheet, was, now)):
                found[who] = fields
        return found

    def _differences(self, sheet: Sheet, was: Json, now: Json) -> Iterator[tuple[str, Any]]:
        for field, value in now.items():
            old = was.get(field)
            if value == old or value is None or field in _UNCHECKED:
                continue
            if value and isinstance(value, Mapping) and isinstance(old, Mapping):
                # A lone section only says `hp` again, and a wrong ruling should be one number to edit.
                is_repeat = list(value.values()) == [now.get("hp")] and list(old.values()) == [was.get("hp")]
                counted = countable(self._ruleset, sheet, field) if field in self._ruleset.field_kinds else ()
                run_out = {key: 0 for key in old if key in counted}
                value = {key: each for key, each in {**run_out, **value}.items() if each != old.get(key)}
                if is_repeat or not value:
                    continue
            yield field, value


def _step(ruleset: Ruleset[Any], action: Standing, expect: dict[str, Json]) -> Step:
    dice: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for roll in (each for each in action.events if isinstance(each, DiceRolled)):
        dice[roll.purpose][roll.who] += roll.faces
    written, prompt = action.began.command, action.after.prompt
    is_start = written.get("do") == Start.do
    try:
        command = Start() if is_start else ruleset.read_command(written, ruleset.reader(as_logged=True))
    except InvalidInput as error:
        raise InvalidInput("unusable_command", seq=action.began.seq, cause=error) from None
    return Step(
        command=command,
        dice={purpose: dict(by_who) for purpose, by_who in dice.items()} or None,
        choose=_choices(ruleset, action) or None,
        expect=expect or None,
        prompt=prompt.purpose if prompt else None,
        logged_at=(action.before.round, action.began.seq),
    )


class _Spellings(LoggedAnswers):
    """Notes how a script would give each logged choice, and whether leaving it out would do as well."""

    def __init__(self, action: Standing) -> None:
        super().__init__(action.events, may_skip=True)
        self.given: list[tuple[Choice, bool]] = []
        self._times_asked: Counter[tuple[str, str | None]] = Counter()

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        self._times_asked[asked.purpose, asked.about] += 1
        value = spelt = super().choice(asked, offered=offered)
        if value is True and asked.about:
            nth = self._times_asked[asked.purpose, asked.about]
            spelt = asked.about if nth == 1 else f"{asked.about}#{nth}"
        elif value is True and not offered:
            spelt = asked.who
        if spelt is not None:
            self.given.append((spelt, offered and value == asked.options[0]))
        return value


def _choices(ruleset: Ruleset[Any], action: Standing) -> Json:
    made = [each for each in action.events if isinstance(each, ChoiceMade)]
    spellings = _Spellings(action)
    with suppress(BolasError):
        if made:
            Referee(ruleset, action.before, 0, spellings).rerun(action.before, [action.began])
    # Past a wrong ruling the rules may not ask what the log answered.
    given = spellings.given + [(each.value, False) for each in made[len(spellings.given) :]]
    answers: dict[tuple[str, str], list[tuple[Choice, bool]]] = defaultdict(list)
    for choice, answer in zip(made, given, strict=True):
        answers[choice.purpose, choice.who].append(answer)
    choose: Json = {}
    for (purpose, who), listed in answers.items():
        if action.after.prompt or not all(is_default for _, is_default in listed):
            choose.setdefault(purpose, {})[who] = [value for value, _ in listed] if listed[1:] else listed[0][0]
    return choose


def _for_today(scenario: Scenario) -> Scenario:
    """Return a scenario without its version, or the definitions that Bolas would fill in."""
    ruleset: Any = scenario.ruleset
    known = ruleset.library(scenario.options).abilities if hasattr(ruleset, "library") else {}

    def bare(sheet: Any) -> Any:
        if getattr(sheet, "definitions", None) is None:
            return sheet
        brought = {name: each for name, each in sheet.definitions.items() if name not in known}
        return changed(
            sheet, definitions={k: v for k, v in brought.items() if as_written(v) != {"manual": True}} or None
        )

    def plain(command: Command) -> Command:
        return changed(command, combatant=bare(command.combatant)) if isinstance(command, Join) else command

    steps = tuple(changed(each, command=plain(each.command)) for each in scenario.steps)
    return changed(scenario, logged_version=None, sheets=tuple(map(bare, scenario.sheets)), steps=steps)


def _plays_as(scenario: Scenario, record: Encounter, actions: list[Standing]) -> bool:
    """Tell whether a scenario, written and read again, passes and gives the events of a record's actions."""
    try:
        playing = ScenarioRun(read_scenario(scenario_table(scenario)))
        if any(result.failures for result in playing):
            return False
    except BolasError:
        return False
    parting = comparer(record, playing.encounter.head.ruleset_version)
    again = [event for each in standing_actions(playing.encounter) for event in each.events]
    return not parting([event for each in actions for event in each.events], again)

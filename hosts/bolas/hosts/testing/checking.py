"""`bolas check`: tries libraries, scenarios and installed games in random play."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.values import changed
from bolas.encounter.odds.asking import has_odds
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import normal_name, unknown
from bolas.encounter.text.printing import printable
from bolas.hosts.files.documents import read_bytes, read_document
from bolas.hosts.files.source import Source
from bolas.hosts.scenarios.extracting import extract
from bolas.hosts.scenarios.option_files import gather_option, in_its_file
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario import Scenario, Step
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.hosts.scenarios.writing import scenario_toml
from bolas.hosts.testing.faults import Finding, as_finding, check_record, odds_finding, play_at_random, shrunken
from bolas.hosts.testing.idle import acts_at, parts_to_try
from bolas.hosts.testing.stages import D6Stager, Stager

FIGHTS = 6
_ROUNDS = 4
# The rounds of each fight that an ability gets to show that it does something. Its other parts get fewer,
# by whether any of them is within a stage's reach.
_TRIES = (2, 3, 3, 4, 3, 6, 3, 4, 12, 3, 4, 6, 3, 4, 3, 20)
_TRIES_FOR_PARTS = {True: 9, False: 2}
_MIXED = 4
_USUAL_GAME = "sw2.0"


class Report:
    """What `check` made of one scenario, library or game: its `findings`, `warnings`, and how much it played."""

    def __init__(self, name: str, source: Scenario, seed: int | str, fights: int) -> None:
        self.name, self.fights, self.steps = name, 0, 0
        self.findings: list[Finding] = []
        self.warnings: list[InputWarning] = list(source.warnings)
        self._source, self._seed = source, seed
        self._stager = _stager_for(source)
        library = list(self._stager.library)
        for ability in library:
            self._try_ability(ability)
        openings = [changed(source, seed=None, steps=()), *self._after_its_steps()]
        for number in range(fights):
            random = Random(f"{seed}:{number}")
            mixed = random.sample(library, min(_MIXED, len(library)))
            stage = openings[number % len(openings)] if source.sheets else self._stage(mixed, random, _ROUNDS)
            if played := self._play(stage, random, _ROUNDS, mixed):
                aimed = [n for n, each in enumerate(played[0].steps, 1) if has_odds(source.ruleset, each.command)]
                self._try_odds(played[0], random.choice(aimed or [0]))

    def _after_its_steps(self) -> list[Scenario]:
        """Return the scenario with all its dice written out, if it has steps and they pass."""
        if not self._source.steps:
            return []
        try:
            playing = ScenarioRun(self._source)
            for failure in (each for result in playing for each in result.failures):
                self.findings.append(finding := Finding("step", cause=failure))
                finding.scenario = self._source
                return []
            written = extract(playing.encounter)
        except InvalidInput:
            raise
        except Exception as error:
            self._add(as_finding(error), self._source)
            return []
        return [changed(written, steps=tuple(each for each in written.steps if not each.prompt))]

    def _stage(self, abilities: Sequence[str], random: Random, rounds: int, counts: bool = False) -> Scenario:
        try:
            return self._stager.stage(abilities, random, rounds, counts)
        except InvalidInput as error:
            raise InvalidInput("check_needs_a_cast", cause=error).in_file(self.name) from None

    def _play(
        self, stage: Scenario, random: Random, rounds: int, abilities: Sequence[str]
    ) -> tuple[Scenario, Encounter] | None:
        """Return a random fight as a scenario and as an encounter, or None if it came to a finding."""
        keys, sparring = getattr(stage.ruleset, "ability_keys", {}), self._stager.sparring

        def wanted(command: ActorCommand) -> bool:
            is_on_trial = getattr(command, keys.get(command.do, ""), None) in abilities
            return is_on_trial or (command.do in sparring and random.random() < 0.4)

        steps: list[Step] = []
        self.fights += 1
        try:
            fight = play_at_random(stage, random, rounds, wanted, steps)
            check_record(fight)
        except Exception as error:
            self._add(as_finding(error), changed(stage, steps=tuple(steps)))
            return None
        finally:
            self.steps += len(steps)
        return changed(stage, steps=tuple(steps)), fight

    def _try_odds(self, played: Scenario, steps: int) -> None:
        cut = changed(played, steps=played.steps[:steps])
        if steps > 1 and (finding := odds_finding(cut)):
            self._add(finding, cut, of_odds=True)

    def _add(self, finding: Finding, scenario: Scenario, *, of_odds: bool = False) -> None:
        if all(finding.key != each.key for each in self.findings):
            self.findings.append(shrunken(finding, scenario, of_odds=of_odds).in_file(self.name))

    def _try_ability(self, name: str) -> None:
        ability, random = self._stager.library[name], Random(f"{self._seed}:{name}")
        idle = {each.place: each for each in parts_to_try(ability)}
        excuses = {place: self._stager.out_of_reach(*each.without_verbs) for place, each in idle.items()}
        # Counting is not doing something, where there is more that the count is for.
        counting = {place for place, each in idle.items() if each.only_counts}
        telling = idle.keys() - counting or counting
        for number, rounds in enumerate(_TRIES):
            may_be_accused = telling <= idle.keys() and not any(excuses.values())
            is_hopeful = not all(map(excuses.get, idle))
            if not ((idle and may_be_accused) or number < _TRIES_FOR_PARTS[is_hopeful]):
                break
            stage = self._stage([name], random, rounds, counts=not counting <= idle.keys())
            if (played := self._play(stage, random, rounds, [name])) is None:
                return
            acted = {place: at for place, each in idle.items() if (at := acts_at(*played, name, each)) is not None}
            idle = {place: each for place, each in idle.items() if place not in acted}
            for steps in sorted(set(acted.values()))[:2]:
                self._try_odds(played[0], steps)
        if idle and telling <= idle.keys():
            if not (ability.manual or any(excuses.values())):
                self.findings.append(finding := Finding("idle", ability=name, fights=len(_TRIES)).in_file(self.name))
                finding.scenario = self._least_stage(name)
                return
            # One part may wait for another.
            excuses = dict.fromkeys(idle, sorted({word for each in excuses.values() for word in each}))
        for place in idle:
            warning = InputWarning("check_out_of_reach" if excuses[place] else "check_idle_part", names=excuses[place])
            self.warnings.append(warning.at(f"{name}.{place}").in_file(self.name))

    def _least_stage(self, name: str) -> Scenario:
        stage = self._stage([name], Random(f"{self._seed}:{name}"), _ROUNDS)
        return changed(stage, sheets=tuple(changed(each, owner=None) for each in stage.sheets[:2]))


def _stager_for(source: Scenario) -> Stager:
    if source.ruleset.id == _USUAL_GAME:
        from bolas.hosts.testing.sword_world_stages import SwordWorldStager

        return SwordWorldStager(source)
    return (D6Stager if source.ruleset.id == "d6" else Stager)(source)


def examine(
    *subjects: str | os.PathLike[str], ruleset: str | None = None, seed: int | str = 0, fights: int = FIGHTS
) -> Iterator[Report]:
    """Yield a report on each scenario file and installed game, and one on all the library files together.

    A library is for the `ruleset`, or else for the first game that can read it. All input is read before any is played.
    """
    games = {normal_name(each): each for each in ruleset_ids()}
    sources, libraries = {}, []
    for name in dict.fromkeys(os.fspath(each) for each in subjects):
        if normal_name(name) in games and not Path(name).is_file():
            sources[name] = _without_cast(games[normal_name(name)], [])
        elif not (document := read_document(Path(name))):
            raise InvalidInput("empty_file").in_file(name)
        elif _is_a_library(document):
            libraries.append(name)
        else:
            sources[name] = load_scenario(name)
    if libraries:
        tried = [ruleset] if ruleset else sorted(games.values(), key=lambda game: game != _USUAL_GAME)
        try:
            sources[", ".join(libraries)] = _as_library(libraries, tried)
        except InvalidInput:
            # They may be for different games, or two forms of one library.
            sources |= {name: _as_library([name], tried) for name in libraries}
    for name, source in sources.items():
        yield Report(name, source, seed, fights)


def _is_a_library(document: object) -> bool:
    keys = set(map(normal_name, document)) if isinstance(document, Mapping) else {"ruleset"}
    return keys.isdisjoint(("ruleset", "combatant"))


def _as_library(files: Sequence[str], games: Sequence[str]) -> Scenario:
    errors = []
    for game in games:
        try:
            return _without_cast(game, files)
        except InvalidInput as error:
            errors.append(error)
    raise errors[0]


def _without_cast(game: str, files: Sequence[str]) -> Scenario:
    def load(name: str) -> tuple[object, Source]:
        return read_document(Path(name)), Source(name, decode_text(read_bytes(Path(name))))

    ruleset, sources = find_ruleset(game), dict[str, Source]()
    reader = ruleset.reader()
    if files and "library" not in ruleset.file_options:
        raise unknown("key", "library", ruleset.file_options).in_file(files[0])
    given = {"library": gather_option(ruleset, "library", files, load, reader, sources)} if files else {}
    options: Any = ruleset.reader().read(ruleset.options, given)
    try:
        ruleset.vet_library(options, (), reader.warnings)
    except InvalidInput as error:
        raise in_its_file(error, sources) from None
    warnings = tuple(in_its_file(each, sources) for each in reader.warnings)
    return Scenario(ruleset=ruleset, sheets=(), options=options, warnings=warnings)


def tell(finding: Finding, catalogue: Catalogue) -> str:
    """Return a finding as a scenario file's text, under a comment that says what is wrong."""
    said = "".join(f"# {printable(line)}\n" for line in finding.text(catalogue).splitlines())
    return said + scenario_toml(finding.scenario)


def check(
    *subjects: str | os.PathLike[str], ruleset: str | None = None, seed: int | str = 0, fights: int = FIGHTS
) -> None:
    """Fail a test if `bolas check` would find anything in these files or games. Unusable input is `InvalidInput`."""
    __tracebackhide__ = True
    reports = examine(*subjects, ruleset=ruleset, seed=seed, fights=fights)
    if found := [tell(each, Catalogue()) for report in reports for each in report.findings]:
        raise AssertionError("\n".join(found))

"""Turns a GM's files into what a fight is set up from: sheets, scenarios and libraries of abilities."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.codec.written import split_table
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import normal_name
from bolas.hosts.files.documents import read_document
from bolas.hosts.files.sheet_file import import_combatant, load_sheet
from bolas.hosts.files.sheet_sources import find_sheets
from bolas.hosts.files.source import Source
from bolas.hosts.scenarios.scenario import read_scenario
from bolas.rules.sword_world import SWORD_WORLD

_Beside = Callable[[str], Path]
"""Returns the file that a scenario means by a name."""


class Haul:
    """All that some files held, and a sentence for each thing that could not be used."""

    def __init__(self, catalogue: Catalogue, hidden_folder: Path | None = None) -> None:
        self.entries: list[Json] = []
        self.scenarios: list[Json] = []
        self.libraries: list[Json] = []
        self.errors: list[str] = []
        self._catalogue = catalogue
        self._hidden_folder = hidden_folder
        self._in_scenarios: set[Path] = set()

    def as_json(self) -> Json:
        return {key: getattr(self, key) for key in ("entries", "scenarios", "libraries", "errors")}

    def take(self, paths: Sequence[Path], beside: _Beside | None = None) -> None:
        """Read files, folders and ZIPs. A file that one of the scenarios names comes in with that scenario alone."""
        documents = {path: _document(path) for path in paths}
        scenarios = [path for path in paths if split_table(documents[path], ("ruleset",))[0]]
        for path in (*scenarios, *(each for each in paths if each not in scenarios)):
            try:
                if path in scenarios:
                    self._take_scenario(path, documents[path], beside or path.parent.joinpath)
                elif path.resolve() not in self._in_scenarios:
                    self._take_other(path, documents[path])
            except InvalidInput as error:
                self.errors.append(self._told(Source(str(path)).locate(error)))

    def _take_scenario(self, path: Path, document: Json, beside: _Beside) -> None:
        def named(name: str) -> Path:
            self._in_scenarios.add((found := beside(name)).resolve())
            return found

        # A seed that was written for the steps would let players foresee the dice.
        scenario = read_scenario(
            split_table(document, ("step", "seed"))[1],
            lambda name, warnings: load_sheet(named(name), warnings),
            lambda name: (read_document(named(name)), Source(str(named(name)))),
        )
        game = scenario.ruleset
        entries = [{"ruleset": game.id, "combatant": sheet_table(game, sheet)} for sheet in scenario.sheets]
        settings = {
            "title": scenario.title or path.stem,
            "first": scenario.first,
            "options": as_written(scenario.options),
        }
        self.scenarios.append({"ruleset": game.id, **settings, "entries": entries})
        # The rest are said again whenever the fight is checked.
        self.errors += (self._told(each) for each in scenario.warnings if each.file)

    def _take_other(self, path: Path, document: Json) -> None:
        if document and all(isinstance(each, dict) for each in document.values()) and "combatant" not in document:
            options: Any = SWORD_WORLD.reader().read(SWORD_WORLD.options, {"library": document})
            self.libraries.append(as_written(options)["library"])
            return
        passed_over: list[InputWarning] = []
        with ExitStack() as opened:
            for name, read in find_sheets(str(path.absolute()), passed_over, opened, timeout=0):
                try:
                    self._take_sheet(read(), name)
                except InvalidInput as error:
                    self.errors.append(self._told(error.in_file(name)))
        self.errors += map(self._told, passed_over)

    def _take_sheet(self, data: bytes, name: str) -> None:
        imported = import_combatant(data, name, [each["combatant"]["id"] for each in self.entries])
        self.entries.append(
            {
                "ruleset": SWORD_WORLD.id,
                "combatant": sheet_table(SWORD_WORLD, SWORD_WORLD.reader().read(Sheet, imported.table)),
                "abilities": [dict(vars(each)) for each in imported.abilities],
                "warnings": [each.cause(self._catalogue) for each in imported.warnings],
            }
        )

    def _told(self, error: InvalidInput | InputWarning) -> str:
        text = error.text(self._catalogue)
        if self._hidden_folder is None:
            return text
        return re.sub(re.escape(str(self._hidden_folder)) + r"[\\/]\d+[\\/]", "", text)


def _document(path: Path) -> Json:
    """Return what a file of TOML or JSON holds. Anything else is left for the reader of sheets to explain."""
    try:
        return split_table(read_document(path), ())[1]
    except InvalidInput:
        return {}


def take_uploads(files: Iterable[tuple[str, bytes]], catalogue: Catalogue) -> Json:
    """Read files that were sent by name and content. A scenario among them can name only the others."""
    with TemporaryDirectory() as folder:
        paths = [_written(Path(folder, str(number)), name, data) for number, (name, data) in enumerate(files)]

        def beside(name: str) -> Path:
            for path in (each for each in paths if normal_name(each.name) == normal_name(_safe_name(name))):
                return path
            raise InvalidInput("not_uploaded", name=name)

        haul = Haul(catalogue, Path(folder))
        haul.take(paths, beside)
        return haul.as_json()


def _safe_name(name: str) -> str:
    last = PurePosixPath(name.replace("\\", "/")).name
    return re.sub(r'[\x00-\x1f<>:"|?*]', "_", last)[-60:].strip(". ") or "_"


def _written(folder: Path, name: str, data: bytes) -> Path:
    folder.mkdir()
    path = folder / _safe_name(name)
    path.write_bytes(data)
    return path

"""Turns a GM's files into what a fight is set up from: sheets, scenarios and libraries of abilities.

An upload is read in memory, so neither a full disk nor a killed server can leave anything of it behind.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.codec.written import split_table
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.play.ruleset import Ruleset, find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import normal_name
from bolas.hosts.files.documents import parse_document, read_bytes
from bolas.hosts.files.sheet_file import as_library, combatant_in, import_combatant
from bolas.hosts.files.sheet_sources import SheetSource, find_sheets, one_sheet_in, sheets_in
from bolas.hosts.files.source import Source
from bolas.hosts.scenarios.scenario import read_scenario
from bolas.rules.sword_world import SWORD_WORLD
from bolas.rules.sword_world.ytsheet import ImportedSheet
from bolas.rules.sword_world.ytsheet.exports import sheet_reader
from bolas.rules.sword_world.ytsheet.together import put_together


class _DiskFile:
    """A file, folder or ZIP that the table was started with."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.identity: object = path.resolve()
        self._path = path

    def read(self) -> bytes:
        return read_bytes(self._path)

    def sheets(self, warnings: list[InputWarning], opened: ExitStack) -> list[SheetSource]:
        return find_sheets(str(self._path.absolute()), warnings, opened, timeout=0)

    def beside(self, name: str) -> "_DiskFile":
        return _DiskFile(self._path.parent / name)


class _Upload:
    """A file that was sent with some `others`. A request is smaller than any limit on a file."""

    def __init__(self, name: str, data: bytes, others: Sequence["_Upload"]) -> None:
        self._parts = _parts(name)
        self.name = self._parts[-1]
        self.identity: object = (self._parts, data)
        self._data = data
        self._others = others
        self._named: dict[object, tuple[str, ...]] = {}

    def read(self) -> bytes:
        return self._data

    def sheets(self, warnings: list[InputWarning], opened: ExitStack) -> list[SheetSource]:
        return sheets_in(self.name, self._data, warnings, opened)

    def beside(self, name: str) -> "_Upload":
        """Return the file that this one means by a name. A browser sends no folders, so the last part may do."""
        parts = _parts(name)
        alike = [each for each in self._others if normal_name(each.name) == normal_name(parts[-1])]
        named = [each for each in alike if each.name == parts[-1]]
        found = [each for each in named if each._parts[-len(parts) :] == parts] or named or alike
        if not found:
            raise InvalidInput("not_uploaded", name=name)
        if len({each._data for each in found}) > 1 or self._named.setdefault(found[0].identity, parts) != parts:
            raise InvalidInput("ambiguous_upload", name=found[0].name)
        return found[0]


_File = _DiskFile | _Upload
_Progress = Callable[[int, int], object]
"""Is told how many files are read, and how many are known of. A ZIP counts as its sheets once it is opened."""


def _parts(name: str) -> tuple[str, ...]:
    return PurePosixPath(name.replace("\\", "/")).parts or (name,)


def import_paths(paths: Iterable[Path], catalogue: Catalogue) -> Json:
    """Read files, folders and ZIPs, as the protocol's `import` would."""
    return _Importer(catalogue).read([_DiskFile(path) for path in paths])


def import_uploads(files: Iterable[tuple[str, bytes]], catalogue: Catalogue, progress: _Progress | None = None) -> Json:
    """Read files that were sent by name and content. A scenario among them can name only the others."""
    uploads: list[_Upload] = []
    uploads += [_Upload(name, data, uploads) for name, data in files]
    return _Importer(catalogue, progress).read(uploads)


class _Importer:
    """Gathers all that some files hold, and a sentence for each thing that cannot be used."""

    def __init__(self, catalogue: Catalogue, progress: _Progress | None = None) -> None:
        self._progress = progress
        self._done = self._total = 0
        self._ids: set[str] = set()
        self._sheets: list[ImportedSheet] = []
        self._scenarios: list[Json] = []
        self._libraries: list[Json] = []
        self._problems: list[InvalidInput | InputWarning] = []
        self._catalogue = catalogue
        self._in_scenarios: set[object] = set()

    def read(self, files: Sequence[_File]) -> Json:
        """A file that one of the scenarios names comes in with that scenario alone."""
        self._total = len(files)
        documents = [(file, _table_if_any(file)) for file in files]
        for file, document in sorted(documents, key=lambda each: not _is_scenario(each[1])):
            try:
                if _is_scenario(document):
                    self._read_scenario(file, document)
                elif file.identity not in self._in_scenarios:
                    self._read_other(file, document)
            except InvalidInput as error:
                self._problems.append(Source(file.name).locate(error))
            self._count_one()
        entries = [self._entry(each) for each in put_together(self._sheets) if each and not each.is_library]
        errors = [each.text(self._catalogue) for each in self._problems]
        return {"entries": entries, "scenarios": self._scenarios, "libraries": self._libraries, "errors": errors}

    def _count_one(self) -> None:
        self._done += 1
        if self._progress:
            self._progress(self._done, self._total)

    def _read_scenario(self, file: _File, document: Json) -> None:
        used: set[object] = set()

        def load_sheet(name: str, warnings: list[InputWarning]) -> Json:
            used.add((named := file.beside(name)).identity)
            return combatant_in(one_sheet_in(named.name, named.read()), named.name, warnings)

        def load_table(name: str) -> tuple[Any, Source]:
            used.add((named := file.beside(name)).identity)
            try:
                return as_library(_document(named)), Source(named.name)
            except InvalidInput as error:
                raise Source(named.name).locate(error) from None

        # A seed that was written for the steps would let players foresee the dice.
        scenario = read_scenario(split_table(document, ("step", "seed"))[1], load_sheet, load_table)
        # Only now, so that the sheets of a scenario that is refused still come in.
        self._in_scenarios |= used
        game = scenario.ruleset
        entries = [{"ruleset": game.id, "combatant": sheet_table(game, sheet)} for sheet in scenario.sheets]
        settings = {
            "title": scenario.title or PurePath(file.name).stem,
            "first": scenario.first,
            "options": as_written(scenario.options),
        }
        self._scenarios.append({"ruleset": game.id, **settings, "entries": entries})
        # The rest are said again whenever the fight is checked.
        self._problems += (each for each in scenario.warnings if each.file)

    def _read_other(self, file: _File, document: Json) -> None:
        if document and all(isinstance(each, dict) for each in document.values()) and "combatant" not in document:
            self._libraries.append(_library(as_library(document)))
            return
        passed_over: list[InputWarning] = []
        with ExitStack() as opened:
            sheets = file.sheets(passed_over, opened)
            self._total += len(sheets) - 1
            for at, (name, read) in enumerate(sheets):
                if at:
                    self._count_one()
                try:
                    self._read_sheet(read(), name)
                except InvalidInput as error:
                    self._problems.append(error.in_file(name))
        self._problems += passed_over

    def _read_sheet(self, data: bytes, name: str) -> None:
        imported = import_combatant(data, name, self._ids)
        self._sheets.append(imported)
        if not imported.is_library:
            self._ids.add(imported.table["id"])
            return
        self._libraries.append(_library(imported.table))
        self._problems += imported.warnings
        for status in ("partly", "manual"):
            if names := [each.name for each in imported.abilities if each.status == status]:
                self._problems.append(InputWarning(f"arts_{status}", known=names).in_file(name))

    def _entry(self, imported: ImportedSheet) -> Json:
        return {
            "ruleset": SWORD_WORLD.id,
            "combatant": sheet_table(SWORD_WORLD, sheet_reader().read(Sheet, imported.table)),
            "abilities": [dict(vars(each)) for each in imported.abilities],
            "warnings": [each.cause(self._catalogue) for each in imported.warnings],
        }


def _library(document: Json) -> Any:
    """Read a library, which does not say what game it is for. One that suits none has the error of the nearest."""
    games = [each for each in map(find_ruleset, ruleset_ids()) if "library" in each.file_options]
    readings = {game: _reading(game, document) for game in sorted(games, key=lambda game: game is not SWORD_WORLD)}
    for reading in readings.values():
        if not isinstance(reading, InvalidInput):
            return reading

    def fit(game: Ruleset[Any]) -> tuple[int, bool]:
        count = sum(not isinstance(_reading(game, {name: each}), InvalidInput) for name, each in document.items())
        return count, bool(readings[game].details.get("suggestion"))

    raise readings[max(readings, key=fit)]


def _reading(game: Ruleset[Any], library: Json) -> Any:
    """Return a library as a game reads it, or the error that it meets."""
    try:
        return as_written(game.reader().read(game.options, {"library": library}))["library"]
    except InvalidInput as error:
        return error


def _is_scenario(document: Json) -> bool:
    return bool(split_table(document, ("ruleset",))[0])


def _document(file: _File) -> Any:
    try:
        return parse_document(decode_text(file.read()))
    except InvalidInput as error:
        raise Source(file.name).locate(error) from None


def _table_if_any(file: _File) -> Json:
    """Return what a file of TOML or JSON holds. Anything else is left for the reader of sheets to explain."""
    try:
        return split_table(_document(file), ())[1]
    except InvalidInput:
        return {}

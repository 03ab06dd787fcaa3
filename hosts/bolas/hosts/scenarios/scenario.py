"""A scenario: a cast, options and steps, read from parsed TOML or JSON."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, cast

import attrs

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader, split_table, wrong_type
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, Start
from bolas.encounter.model.marks import Between, Id
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json, frozen_keywords
from bolas.encounter.play.answers import Script
from bolas.encounter.play.ruleset import Ruleset, find_ruleset
from bolas.encounter.record.log import Store
from bolas.encounter.record.opening import read_seed, read_sheets
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import suggest, unknown
from bolas.hosts.files.source import Source
from bolas.hosts.scenarios.option_files import TableLoader, gather_option, in_its_file
from bolas.rules import load_shipped

_KEYS = ("title", "ruleset", "logged_version", "first", "seed", "options", "combatant", "step")
_STEP_KEYS = ("dice", "choose", "expect", "refused", "prompt")

SheetLoader = Callable[[str, list[InputWarning]], Json]
"""Returns the combatant table in a named file, and adds to the warnings whatever it skipped or guessed."""


@frozen_keywords
class Step:
    """One command, with its dice and choices and what should come of it.

    `prompt` is the purpose of the prompt that it stops at. `logged_at` is its round and first event in a log.
    """

    command: Command
    dice: Mapping[str, Any] | None = None
    choose: Mapping[str, Any] | None = None
    expect: Mapping[str, Mapping[str, Any]] | None = None
    refused: bool | str = False
    prompt: str | None = None
    logged_at: tuple[int, int] | None = attrs.field(default=None, eq=False)


@frozen_keywords
class Scenario:
    """A scenario that has been read and checked. `warnings` lists what loaded but may not be what was meant."""

    ruleset: Ruleset[Any]
    sheets: tuple[Sheet, ...]
    options: Any
    title: str = ""
    first: str | None = None
    seed: str | None = None
    logged_version: int | None = None
    steps: tuple[Step, ...] = ()
    warnings: tuple[InputWarning, ...] = ()
    source: Source = attrs.field(factory=Source, eq=False, repr=False)

    @property
    def file(self) -> str:
        """The file that it was read from, if any."""
        return self.source.file

    def start(
        self,
        *,
        seed: int | str | None = None,
        manual: bool = False,
        store: Store | None = None,
        script: Script | None = None,
        scripted_dice: bool = True,
    ) -> Encounter:
        """Begin the fight, without its steps. A `seed` given here replaces the scenario's."""
        return Encounter.start(
            self.ruleset,
            self.sheets,
            first=self.first,
            seed=self.seed if seed is None else seed,
            manual=manual,
            options=self.options,
            title=self.title,
            store=store,
            script=script,
            scripted_dice=scripted_dice,
            logged_version=self.logged_version,
        )


def read_scenario(
    document: object, load_sheet: SheetLoader | None = None, load_table: TableLoader | None = None
) -> Scenario:
    """Check a parsed scenario. Without the loaders, a `sheet` or a `library` that names a file is refused."""
    named, rest = split_table(document, _KEYS)
    if "ruleset" not in named:
        misspelt = [key for key in rest if suggest(key, _KEYS) == "ruleset"]
        raise unknown("key", misspelt[0], _KEYS) if misspelt else InvalidInput("missing_key", name="ruleset")
    try:
        ruleset_id = Reader().read(str, named["ruleset"])
        load_shipped(ruleset_id)
        ruleset = find_ruleset(ruleset_id)
    except InvalidInput as error:
        raise error.at("ruleset") from None
    hoisted, rest = split_table(rest, ruleset.scenario_options)
    for key in rest:
        raise unknown("key", key, (*_KEYS, *ruleset.scenario_options))
    versions: Any = Annotated[int, Between(1, ruleset.version)] | None
    logged_version = Reader().read(versions, named.get("logged_version"), "logged_version")
    new_reader = partial(ruleset.reader, as_logged=logged_version is not None)
    reader = new_reader()
    options = reader.read(dict[str, Any], named.get("options", {}), "options")
    for key in hoisted.keys() & options.keys():
        raise InvalidInput("duplicate_key", name=key).at("options")
    options |= hoisted
    sources: dict[str, Source] = {}
    for key in filter(options.__contains__, ruleset.file_options):
        options[key] = gather_option(ruleset, key, options[key], load_table, reader, sources)
    of_files, second = reader.warnings, new_reader()
    chosen: Any = second.read(ruleset.options, options, "options")
    reader = new_reader(chosen)
    # What was gathered has now been read twice, and has had its say.
    gathered = tuple(f"options.{key}" for key in ruleset.file_options)
    reader.warnings += [*of_files, *(each for each in second.warnings if not each.place.startswith(gathered))]
    steps = _tables(named, "step")
    if len(steps) > limits.SCENARIO_STEPS:
        raise InvalidInput("limit_steps", limit=f"{limits.SCENARIO_STEPS:,}")
    combatants = _tables(named, "combatant")
    if len(combatants) > limits.COMBATANTS:
        raise InvalidInput("limit_combatants", limit=limits.COMBATANTS)
    sheet_warnings: list[InputWarning] = []
    combatants = [
        reader.within(
            f"combatant[{number}]", lambda each, _: _with_sheet(each, ruleset, load_sheet, sheet_warnings), table
        )
        for number, table in enumerate(combatants, 1)
    ]
    try:
        sheets = read_sheets(ruleset, combatants, reader, chosen)
    except InvalidInput as error:
        raise in_its_file(error, sources) from None
    for warning in reader.warnings:
        in_its_file(warning, sources)
    first = None if named.get("first") is None else reader.read(Id, named["first"], "first")
    sides = dict.fromkeys(sheet.side for sheet in sheets)
    if first is not None and first not in sides:
        raise unknown("side", first, sides).at("first")
    return Scenario(
        ruleset=ruleset,
        sheets=sheets,
        options=chosen,
        title=reader.read(str, named.get("title", ""), "title"),
        first=first,
        seed=read_seed(named.get("seed")),
        logged_version=logged_version,
        steps=tuple(
            reader.within(f"step[{number}]", partial(_read_step, ruleset, is_first=number == 1), table)
            for number, table in enumerate(steps, 1)
        ),
        warnings=(*sheet_warnings, *reader.warnings),
    )


def read_step(table: object, ruleset: Ruleset[Any], reader: Reader) -> Step:
    """Check one step's table."""
    return _read_step(ruleset, table, reader)


def _read_step(ruleset: Ruleset[Any], table: object, reader: Reader, *, is_first: bool = False) -> Step:
    named, command = split_table(table, _STEP_KEYS)
    try:
        read = Start() if is_first and command == {"do": Start.do} else ruleset.read_command(command, reader)
    except InvalidInput as error:
        if error.code == "unknown_key" and not error.place and not error.details["suggestion"]:
            arguments = cast(list[str], error.details["known"])
            error = unknown("key", str(error.details["name"]), ("do", *arguments, *_STEP_KEYS))
        elif error.code == "missing_key" and error.details["name"] == "do":
            slips = [key for key in command if suggest(key, ("do",))]
            error = unknown("key", slips[0], ("do",)) if slips else error
        raise error from None
    refused = named.get("refused", False)
    if not isinstance(refused, bool | str):
        raise wrong_type("refusal", refused).at("refused")
    if isinstance(refused, str):
        refused = reader.read(Id, refused, "refused")
    if "dice" in named or "choose" in named:
        Script(named.get("dice"), named.get("choose"))
    expect = reader.read(dict[Id, dict[Id, Any]], named["expect"], "expect") if "expect" in named else None
    prompt = reader.read(Id, named["prompt"], "prompt") if "prompt" in named else None
    dice, choose = named.get("dice"), named.get("choose")
    return Step(command=read, dice=dice, choose=choose, expect=expect, refused=refused, prompt=prompt)


def _tables(named: Json, key: str) -> list[Any]:
    tables = named.get(key, [])
    if not isinstance(tables, list | tuple):
        raise wrong_type("tables", tables).at(key)
    return list(tables)


def _with_sheet(
    table: object, ruleset: Ruleset[Any], load_sheet: SheetLoader | None, warnings: list[InputWarning]
) -> object:
    """Fill a combatant in from the file that it names. Keys beside `sheet` win over the file's."""
    if isinstance(table, Sheet):
        return table
    named, rest = split_table(table, ("sheet",))
    if not named:
        return table
    if load_sheet is None:
        raise InvalidInput("no_file_references").at("sheet")
    name = Reader().read(Id, named["sheet"], "sheet")
    try:
        loaded = load_sheet(name, warnings)
    except InvalidInput as error:
        raise InvalidInput("bad_sheet", cause=error).at("sheet") from None
    # Giving a figure also overrules the file's word that there is none.
    flags = [ruleset.none_unless[key] for key in split_table(rest, tuple(ruleset.none_unless))[0]]
    kept = split_table(loaded, (*rest, *flags))[1]
    return {**kept, **rest}

"""Checks what a new encounter is given and makes its log's head."""

from collections.abc import Iterable
from typing import Any

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader, wrong_type
from bolas.encounter.model.sheet import Sheet, check_unique
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.record.log import Head
from bolas.encounter.text.errors import InvalidInput

_SEED_BITS = 512


def read_seed(seed: object) -> str | None:
    """Return a seed as text. It is a name rather than a figure, so it may be far past the limit on numbers."""
    if type(seed) is int and seed.bit_length() <= _SEED_BITS:
        return str(seed)
    if seed is not None and not isinstance(seed, str):
        raise wrong_type("seed", seed).at("seed")
    return None if seed is None else Reader().read(str, seed, "seed")


def read_sheets(
    ruleset: Ruleset[Any], combatants: Iterable[object], reader: Reader, options: object = None
) -> tuple[Sheet, ...]:
    """Return a cast's sheets, checked singly, against each other and against any `options`."""
    listed = list(combatants)
    if not listed:
        if options is not None:
            ruleset.vet_library(options, (), reader.warnings)
        raise InvalidInput("no_combatants")
    if len(listed) > limits.COMBATANTS:
        raise InvalidInput("limit_combatants", limit=limits.COMBATANTS)
    sheets = tuple(each for sheet in reader.read(tuple[Sheet, ...], listed, "combatant") for each in sheet.each_copy())
    sheets = sheets if options is None else tuple(ruleset.with_servants(sheets, options))
    if len(sheets) > limits.COMBATANTS:
        raise InvalidInput("limit_combatants", limit=limits.COMBATANTS)
    try:
        check_unique([sheet.id for sheet in sheets], "combatant")
    except InvalidInput as error:
        error.details["remedy"] = "copies"
        raise
    ruleset.check_cast(sheets)
    if options is not None and not reader.as_logged:
        ruleset.vet_library(options, sheets, reader.warnings)
    return sheets


def make_head(
    ruleset: Ruleset[Any],
    combatants: Iterable[object],
    options: object,
    title: str,
    seed: object,
    manual: bool,
    scripted_dice: bool = True,
    logged_version: int | None = None,
) -> Head:
    as_logged, version = logged_version is not None, ruleset.version if logged_version is None else logged_version
    given = {} if options is None else options
    chosen: Any = ruleset.reader(as_logged=as_logged).read(ruleset.options, given, "options")
    reader = ruleset.reader(chosen, as_logged=as_logged)
    sheets = ruleset.space(chosen).placed(read_sheets(ruleset, combatants, reader, chosen))
    return Head(
        ruleset=ruleset,
        ruleset_version=version,
        options=chosen,
        sheets=tuple(ruleset.admit(sheet, version, chosen, as_logged=as_logged) for sheet in sheets),
        title=reader.read(str, title, "title"),
        seed=read_seed(seed),
        manual=reader.read(bool, manual, "manual"),
        scripted_until=None if reader.read(bool, scripted_dice, "scripted_dice") else 0,
        declares_dice=True,
    )

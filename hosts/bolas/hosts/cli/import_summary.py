"""What an import of sheets ends with: its warnings in brief, and what is automated and what is the GM's."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bolas.encounter.text.errors import InputWarning
from bolas.hosts.cli.terminal import terminal

if TYPE_CHECKING:
    from bolas.rules.sword_world.ytsheet import FoundAbility, ImportedSheet

_FEW_SHEETS = 12
_FEW_WARNINGS = 12
_FEW_NAMES = 10
_STATUSES = ("automated", "no_effect", "partly", "manual")
_FOR_THE_GM = ("partly", "manual")
_NOT_PLAYED = ("unknown_name", "left_to_the_gm")


def print_summary(sheets: Sequence["ImportedSheet"], read: int, failed: int, *, in_full: bool) -> None:
    """Print the summary on standard error. Unless it is `in_full`, whatever is long is counted instead of listed."""
    text = terminal.catalogue.text
    terminal.note()
    warnings = [each for sheet in sheets for each in sheet.warnings if not _is_in_summary(each, sheet)]
    is_cut = not in_full and len(warnings) > _FEW_WARNINGS
    _print_warnings(warnings, is_cut=is_cut)
    abilities = [each for sheet in sheets for each in sheet.abilities]
    is_long = not in_full and len(sheets) > _FEW_SHEETS
    for sheet in () if is_long else (each for each in sheets if each.abilities):
        name = text("import_sheet.library") if sheet.is_library else sheet.table.get("name") or sheet.table["id"]
        terminal.note(text("import_sheet.sheet", name=name))
        for status in _STATUSES:
            _print_names(status, list(_counted(sheet.abilities, status)))
    counts = Counter[str](each.status for each in abilities)
    shares = [text(f"import_sheet.count.{status}", count=counts[status]) for status in _STATUSES if counts[status]]
    terminal.note(text("import_sheet.total", count=read, failed=failed or None, shares=shares))
    for status in _FOR_THE_GM if is_long else ():
        names = [f"{name} ({count})" for name, count in _counted(abilities, status).most_common()]
        more = [text("hint.and_more", count=len(names) - _FEW_NAMES)] if len(names) > _FEW_NAMES else []
        _print_names(status, names[:_FEW_NAMES] + more)
    if later := sum(sheet.table.get("edition") == "2.5" for sheet in sheets):
        terminal.note(text("import_sheet.later_edition", count=later))
    if is_cut or is_long:
        terminal.note(text("import_sheet.see_all"))


def _is_in_summary(warning: InputWarning, sheet: "ImportedSheet") -> bool:
    """Tell whether a warning says only that one of the abilities listed as the GM's is not played."""
    name = warning.details.get("name") or warning.details.get("ability")
    is_plain = warning.code in _NOT_PLAYED and not warning.details.get("suggestion")
    return is_plain and any(each.name == name for each in sheet.abilities)


def _print_warnings(warnings: Sequence[InputWarning], *, is_cut: bool) -> None:
    unsaid = Counter(each.code for each in warnings)
    for warning in warnings:
        if not is_cut:
            terminal.complain(warning)
        elif count := unsaid.pop(warning.code, 0):
            terminal.complain(warning)
            if count > 1:
                terminal.note(terminal.catalogue.text("import_sheet.more_like_it", count=count - 1))


def _counted(abilities: Sequence["FoundAbility"], status: str) -> Counter[str]:
    word = terminal.catalogue.word
    return Counter(word("effect", word("school_of_magic", each.name)) for each in abilities if each.status == status)


def _print_names(status: str, names: Sequence[str]) -> None:
    if names:
        terminal.note(terminal.catalogue.text(f"import_sheet.names.{status}", names=names))

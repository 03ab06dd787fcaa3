"""What sheets that are imported together give one another: a mount, an art's definition, or another form."""

from collections.abc import Mapping, Sequence

from bolas.encounter.authoring import InputWarning, changed, normal_name
from bolas.rules.sword_world.ytsheet.exports import import_beside
from bolas.rules.sword_world.ytsheet.found import ImportedSheet
from bolas.rules.sword_world.ytsheet.skills.forms import whose_form

_UNDEFINED = ("unknown_name", "sheet_unknown_god")


def put_together(sheets: Sequence[ImportedSheet]) -> list[ImportedSheet | None]:
    """Return the sheets in their order, with None for each mount that has become a Rider's servant."""
    sheets = _with_forms(sheets)
    defined = {normal_name(each.name): each.status for sheet in sheets if sheet.is_library for each in sheet.abilities}
    result: list[ImportedSheet | None] = [
        _with_library(each, defined) if defined and not each.is_library else each for each in sheets
    ]
    riders = [at for at, each in enumerate(sheets) if each.notes is not None]
    mounts = [at for at, each in enumerate(sheets) if each.known_as]
    pairs = [
        (rank, rider, mount)
        for rider in riders
        for mount in mounts
        for rank, name in enumerate(sheets[mount].known_as)
        if (name and name in (sheets[rider].notes or "")) or len(riders) == len(mounts) == 1
    ]
    seated: set[int] = set()
    for _, at, mount_at in sorted(pairs):
        rider, mount = result[at], result[mount_at]
        if rider and mount and at not in seated:
            seated.add(at)
            result[at], result[mount_at] = _mounted(rider, mount), None
    for at in (each for each in riders if each not in seated):
        if rider := result[at]:
            said = InputWarning("sheet_no_mount", name=rider.table["name"])
            result[at] = rider._replace(warnings=(*rider.warnings, said))
    return result


def _with_forms(sheets: Sequence[ImportedSheet]) -> list[ImportedSheet]:
    """Give each of a monster's two forms the other, and the skills that it only refers to."""
    forms: dict[str, list[int]] = {}
    for at, each in enumerate(sheets):
        if each.export:
            forms.setdefault(whose_form(_species(each)), []).append(at)
    result = list(sheets)
    for places in (each for each in forms.values() if len(each) == len(("one", "other"))):
        one, other = (sheets[at] for at in places)
        if _species(one) == _species(other):
            continue
        pair = [_beside(one, other), _beside(other, one)]
        for at, own, form in zip(places, pair, reversed(pair), strict=True):
            table = {key: each for key, each in form.table.items() if key not in ("side", "kind", "edition")}
            result[at] = own._replace(table=own.table | {"form": table})
    return result


def _species(sheet: ImportedSheet) -> str:
    return str(sheet.table.get("species", sheet.table["name"]))


def _beside(sheet: ImportedSheet, other: ImportedSheet) -> ImportedSheet:
    again = import_beside(sheet.export or {}, sheet.table["name"], other)
    warnings = tuple(each for each in sheet.warnings if each.code != "sheet_needs_form")
    return again._replace(table=again.table | {"id": sheet.table["id"]}, warnings=warnings)


def _with_library(sheet: ImportedSheet, defined: Mapping[str, str]) -> ImportedSheet:
    abilities = (changed(each, status=defined.get(normal_name(each.name), each.status)) for each in sheet.abilities)
    warnings = (
        each
        for each in sheet.warnings
        if each.code not in _UNDEFINED or normal_name(str(each.details["name"])) not in defined
    )
    return sheet._replace(abilities=tuple(abilities), warnings=tuple(warnings))


def _mounted(rider: ImportedSheet, mount: ImportedSheet) -> ImportedSheet:
    servant = {key: each for key, each in mount.table.items() if key not in ("side", "kind", "edition")}
    servants = [*rider.table.get("servants", ()), servant | {"id": "mount"}]
    said = InputWarning("sheet_mount_taken", name=rider.table["name"], mount=mount.table["name"])
    return rider._replace(
        table=rider.table | {"servants": servants},
        warnings=(*rider.warnings, said, *mount.warnings),
        abilities=(*rider.abilities, *mount.abilities),
    )

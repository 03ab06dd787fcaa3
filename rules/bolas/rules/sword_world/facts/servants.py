"""The sheets of mounts and other servants: those that an owner's sheet lists, and stand-ins for those it lacks."""

from collections.abc import Iterator, Sequence
from typing import Any

from bolas.encounter.authoring import InvalidInput, Json, changed, unknown
from bolas.rules.sword_world.facts.abilities.definition import always_granted
from bolas.rules.sword_world.facts.abilities.library import Library
from bolas.rules.sword_world.facts.basics.names import CLASSIFICATIONS
from bolas.rules.sword_world.facts.sheets import BODY, Character, Form, Monster, Section, Servant

AnySheet = Character | Monster
ATTACK, NOTHING = "attack", "nothing"
"""The rows of a daemon's chart that name no ability."""
# Each figure at level 0, and what ten levels add.
_OF_A_SECTION = {"accuracy": (1, 12), "damage": (0, 11), "evasion": (1, 11), "defense": (0, 9)}
_OF_A_MONSTER = {
    "fortitude": (1, 12),
    "willpower": (1, 12),
    "mp": (5, 30),
    "initiative": (8, 9),
    "reputation": (7, 8),
    "speed": (11, 6),
}


def usual_figures(level: int) -> tuple[Json, Json]:
    """Return what is usual at a level for a section, and for a whole monster. Logs hold stand-ins made of these."""
    own, whole = (
        {key: base + (gain * level + 5) // 10 for key, (base, gain) in table.items()}
        for table in (_OF_A_SECTION, _OF_A_MONSTER)
    )
    return {"hp": max(6 * level + 6, 9 * level - 3), **own, "damage": f"2d+{own['damage']}"}, whole


def stand_in(kind: str, level: int, owner: AnySheet) -> Servant:
    """Return a plain servant, named for its kind in the language of its owner's name."""
    own, whole = usual_figures(level)
    name = kind if (owner.name or owner.id).isascii() else next(iter(CLASSIFICATIONS.names[kind]))
    return Servant(id=kind, name=name, level=level, classification=kind, sections=(Section(id=BODY, **own),), **whole)


def is_jockey(sheet: AnySheet) -> bool:
    """Tell whether someone can give a mount orders. A monster has every class."""
    return isinstance(sheet, Monster) or bool((sheet.classes or {}).get("rider"))


def is_mount(sheet: AnySheet) -> bool:
    return isinstance(sheet, Monster) and bool(sheet.mount)


def serving(owner: AnySheet, servant: Servant) -> Monster:
    """Return a servant's sheet as a combatant's, where its owner stands unless it says otherwise."""
    own: Any = {key: each for key, each in vars(servant).items() if key not in ("joins", "call_mp")}
    place = {"side": owner.side, "area": servant.area or owner.area, "hidden": servant.hidden or owner.hidden}
    names = {"id": f"{owner.id}-{servant.id}", "name": servant.name or servant.id, "owner": owner.id}
    return Monster(**own | place | names | {"copies": None})


def in_other_form(sheet: Monster, form: Form) -> Monster:
    """Return the sheet of a monster's other form, which has the first as its own."""
    fresh = tuple(changed(each, current_hp=None) for each in sheet.sections)
    first = changed(sheet, sections=fresh, current_mp=None, vitality=None, counters=None, position=None)
    own: Any = {key: each for key, each in vars(first).items() if key != "form"}
    kept: Any = {"side": sheet.side, "owner": sheet.owner, "copies": None, "form": Form(**own)}
    return Monster(**vars(form) | kept)


def with_servants(sheets: Sequence[AnySheet], library: Library) -> list[AnySheet]:
    """Return a cast with each servant after its owner, riders in the saddle, and the HP that stunts give."""
    there = {(each.owner, each.listed_as) for each in sheets if isinstance(each, Monster)}
    cast = [each for sheet in sheets for each in (sheet, *_brought_by(sheet, there))]
    cast = [_seated(each, cast) for each in cast]
    return [_kept(each, cast, library) if isinstance(each, Monster) else each for each in cast]


def _brought_by(owner: AnySheet, there: set[tuple[str | None, str | None]]) -> Iterator[Monster]:
    for servant in owner.servants if isinstance(owner, Character) else ():
        if servant.comes_along and (owner.id, servant.id) not in there:
            sheet = changed(serving(owner, servant), listed_as=servant.id)
            lost = getattr(owner, "servant_losses", None) or {}
            sections = (
                changed(each, current_hp=each.hp - hp) if (hp := lost.get(f"{servant.id}/{each.id}")) else each
                for each in sheet.sections
            )
            mp = lost.get(f"{servant.id}/mp")
            yield changed(sheet, sections=tuple(sections), current_mp=max(0, sheet.mp - mp) if mp else sheet.current_mp)


def _seated(sheet: AnySheet, cast: Sequence[AnySheet]) -> AnySheet:
    if isinstance(sheet, Monster) or sheet.rides or sheet.on_foot or not is_jockey(sheet):
        return sheet
    return changed(sheet, rides=next((each.id for each in cast if is_mount(each) and each.owner == sheet.id), None))


def _kept(sheet: Monster, cast: Sequence[AnySheet], library: Library) -> Monster:
    """Return a monster with what follows from having an owner or a rider."""
    riders = (each for each in cast if getattr(each, "rides", None) == sheet.id and each.side == sheet.side)
    if sheet.mount and (rider := next(riders, None)):
        sheet = changed(sheet, owner=sheet.owner or rider.id, position=rider.position, area=rider.area)
    owner = next((each for each in cast if each.id == sheet.owner), None)
    if owner is None:
        return sheet
    hp = _hp_from(sheet, library) + (_hp_from(owner, library) if sheet.mount else 0)
    more = hp - (sheet.stunt_hp or 0)
    if more <= 0:
        return sheet
    sections = (
        changed(each, hp=each.hp + more, current_hp=None if each.current_hp is None else each.current_hp + more)
        for each in sheet.sections
    )
    return changed(sheet, sections=tuple(sections), stunt_hp=hp)


def _hp_from(sheet: AnySheet, library: Library) -> int:
    values = {**dict.fromkeys(sheet.feats), **{each.name: each.value for each in sheet.abilities}}
    known = ((value, library.abilities[name]) for name, value in values.items() if name in library.abilities)
    return sum(
        value if isinstance(value, int) else ability.value or 0
        for value, ability in known
        if "sturdy_servant" in always_granted([ability])
    )


def check_mounts(sheets: Sequence[AnySheet]) -> None:
    by_id = {each.id: each for each in sheets}
    for number, sheet in enumerate(sheets, 1):
        if isinstance(sheet, Character) and sheet.rides is not None:
            if sheet.rides not in by_id:
                raise unknown("combatant", sheet.rides, by_id).at(f"combatant[{number}].rides")
            if not is_mount(by_id[sheet.rides]) or by_id[sheet.rides].side != sheet.side:
                raise InvalidInput("no_allied_mount", name=sheet.rides).at(f"combatant[{number}].rides")

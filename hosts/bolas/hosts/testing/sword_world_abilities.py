"""Hypothesis strategies for what a Sword World sheet takes from the shipped pack, so a new ability is drawn unasked."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from hypothesis import strategies as st

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.model.values import Json, changed
from bolas.rules.sword_world import Character, Listed, LootRow, Magic, Monster, WeakPoint
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import CLASSIFICATIONS, ELEMENTS, SCHOOLS
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE

_LOOT = (LootRow(roll="always", item="hide"), LootRow(roll="2-6", item="fang"), LootRow(roll="10+", item="gem"))
_FAMILY_MEMBER = re.compile(f"/.*|^({'|'.join(ELEMENTS.names)}) ", re.IGNORECASE)
_WEAK_AGAINST = ("physical", "magic", "accuracy", "healing", "silver", "sword", "edged", "fire")
_INNATE = ("races", "classifications", "species", "comes_with")

T = TypeVar("T")


def _is_listed(ability: Json) -> bool:
    """Tell whether an ability does something, and comes from being listed and not from a creature's nature."""
    return any(map(ability.get, ("effects", "use", "lasting"))) and not any(map(ability.get, _INNATE))


def _families(kinds: Sequence[str], fits: Callable[[Json], object] = _is_listed) -> list[list[str]]:
    """Group the names of some kinds. A family, such as an immunity for each element, is as likely as one ability."""
    families: dict[str, list[str]] = {}
    for name, ability in _WRITTEN.items():
        if ability.get("kind", "skill") in kinds and fits(ability):
            families.setdefault(_FAMILY_MEMBER.sub("", name), []).append(name)
    return list(families.values())


_WRITTEN = {name: as_written(each) for name, each in shipped().abilities.items() if each.kind != "spell"}
_FEATS = _families(["feat"])
_DECLARED_FEATS = _families(["feat"], lambda each: each.get("declared"))
_ARTS = _families(["technique", "evocation"])
_TECHNIQUES = _families(["technique"])
_ITEMS = _families(["item"])
_SKILLS = _families(["skill"])
_ONE_SECTION_SKILLS = _families(["skill"], lambda each: _is_listed(each) and "guard" not in each.get("needs", ()))


def _pick(draw: st.DrawFn, options: Sequence[T]) -> T:
    return options[draw(_index(len(options)))] if len(options) > 1 else options[0]


@cache
def _index(count: int) -> st.SearchStrategy[int]:
    return st.sampled_from(range(count))


def _some(draw: st.DrawFn, options: Sequence[T], most: int) -> list[T]:
    return [_pick(draw, options) for _ in range(_pick(draw, range(most + 1)))]


def _names(draw: st.DrawFn, families: list[list[str]], most: int) -> list[str]:
    return list(dict.fromkeys(_pick(draw, family) for family in _some(draw, families, most)))


def _perhaps(draw: st.DrawFn, low: int, high: int) -> int | None:
    return _pick(draw, range(low, high + 1)) if _pick(draw, (False, True)) else None


def _either_kind(draw: st.DrawFn, sheet: Character | Monster, most_feats: int) -> dict[str, Any]:
    feats = (*sheet.feats, *_names(draw, _FEATS, most_feats), *_names(draw, _DECLARED_FEATS, 2))
    magic = {
        school: Magic(level=_pick(draw, (15, 6, 2)), power=_pick(draw, range(3, 13)))
        for school in _some(draw, list(SCHOOLS.names), 2)
    }
    mp = sheet.mp + _pick(draw, (60, 20, 0))
    return {
        "feats": tuple(dict.fromkeys(feats)),
        "magic": magic or None,
        "mp": mp,
        "current_mp": _perhaps(draw, 0, mp),
        "area": _pick(draw, (None, "front", "rear")),
    }


@st.composite
def with_character_abilities(draw: st.DrawFn, sheet: Character) -> Character:
    """Draw a character's feats, magic, techniques, evocations, classes, items, mana stones and wounds."""
    classes = _some(draw, ("sage", "ranger", "enhancer", "alchemist", "scout"), 3)
    return changed(
        sheet,
        **_either_kind(draw, sheet, 6),
        abilities=tuple(Listed(name=name) for name in _names(draw, _ARTS, 3)),
        classes={name: _pick(draw, range(1, 10)) for name in classes} or None,
        knowledge=_perhaps(draw, 0, 9),
        items={name: _pick(draw, (1, 2)) for name in _names(draw, _ITEMS, 3)} or None,
        mana_stones=tuple(_some(draw, range(1, 10), 3)),
        current_hp=_perhaps(draw, 1, sheet.hp),
    )


def _entry(draw: st.DrawFn, name: str, sections: list[str]) -> Listed:
    ability = _WRITTEN[name]
    needs = ability.get("needs", ())
    keys: dict[str, Any] = {"section": _pick(draw, sections if "section" in needs else [None, *sections])}
    if "value" in needs or ("value" in ability and _pick(draw, (False, True))):
        keys["value"] = _pick(draw, range(1, 7))
    if "guard" in needs:
        keys["guard"] = _pick(draw, [each for each in sections if each != keys["section"]])
        keys |= {"value": _pick(draw, (4, 2, IMPOSSIBLE)), "ranged": _pick(draw, (None, 4, 2, IMPOSSIBLE))}
    if "damage" in ability.get("use", ()):
        keys |= {"area": _pick(draw, (None, 3, 20)), "element": _pick(draw, (None, "fire", "poison"))}
    if "element" in needs:
        keys["element"] = _pick(draw, list(ELEMENTS.names))
    return Listed(name=name, **keys)


@st.composite
def with_monster_abilities(draw: st.DrawFn, sheet: Monster) -> Monster:
    """Draw a monster's skills with their values and sections, its feats, magic, classification, weak point and loot."""
    sections = [each.id for each in sheet.sections]
    skills = _names(draw, _SKILLS if len(sections) > 1 else _ONE_SECTION_SKILLS, 6)
    weak = _perhaps(draw, 8, 16)
    return changed(
        sheet,
        **_either_kind(draw, sheet, 2),
        abilities=(
            *(_entry(draw, name, sections) for name in skills),
            *(Listed(name=name) for name in _names(draw, _TECHNIQUES, 1)),
        ),
        classification=_pick(draw, (None, *CLASSIFICATIONS.names)),
        element=_pick(draw, (None, "fire")),
        reputation=_perhaps(draw, 5, 14),
        weak_point=weak and WeakPoint(value=weak, against=_pick(draw, _WEAK_AGAINST), bonus=_pick(draw, (1, 2, 3))),
        loot=_pick(draw, (_LOOT, ())),
    )

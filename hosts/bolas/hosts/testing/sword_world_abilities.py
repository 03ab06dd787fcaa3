"""Hypothesis strategies for what a Sword World sheet takes from the shipped pack, so a new ability is drawn unasked."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from hypothesis import strategies as st

from bolas.encounter.model.values import changed
from bolas.rules.sword_world import Character, Listed, LootRow, Magic, Monster, WeakPoint
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import CLASSIFICATIONS, ELEMENTS, SCHOOLS
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE

_LOOT = (LootRow(roll="always", item="hide"), LootRow(roll="2-6", item="fang"), LootRow(roll="10+", item="gem"))
_FAMILY_MEMBER = re.compile(f"/.*|^({'|'.join(ELEMENTS.names)}) ", re.IGNORECASE)
_WEAK_AGAINST = ("physical", "magic", "accuracy", "healing", "silver", "sword", "edged", "fire")


def _some(kinds: Sequence[str], most: int, fits: Callable[[Ability], object]) -> st.SearchStrategy[list[str]]:
    """Draw names of some kinds. A family, such as an immunity for each element, is as likely as one ability."""
    families: dict[str, list[str]] = {}
    for name, ability in shipped().abilities.items():
        if ability.kind in kinds and fits(ability):
            families.setdefault(_FAMILY_MEMBER.sub("", name), []).append(name)
    one = st.sampled_from(list(families.values())).flatmap(st.sampled_from)
    return st.integers(0, most).flatmap(lambda count: st.lists(one, min_size=count, max_size=count, unique=True))


def _is_listed(ability: Ability) -> bool:
    """Tell whether an ability does something, and comes from being listed and not from a creature's nature."""
    is_innate = ability.races or ability.classifications or ability.species or ability.comes_with
    return bool(ability.effects or ability.use or ability.lasting) and not is_innate


def _either_kind(draw: st.DrawFn, sheet: Character | Monster, most_feats: int) -> dict[str, Any]:
    feats = (*draw(_some(["feat"], most_feats, _is_listed)), *draw(_some(["feat"], 2, lambda each: each.declared)))
    school = st.builds(Magic, level=st.sampled_from([15, 6, 2]), power=st.integers(3, 12))
    mp = sheet.mp + draw(st.sampled_from([60, 20, 0]))
    return {
        "feats": tuple(dict.fromkeys((*sheet.feats, *feats))),
        "magic": draw(st.dictionaries(st.sampled_from(list(SCHOOLS.names)), school, max_size=2)) or None,
        "mp": mp,
        "current_mp": draw(st.none() | st.integers(0, mp)),
        "area": draw(st.sampled_from([None, "front", "rear"])),
    }


@st.composite
def with_character_abilities(draw: st.DrawFn, sheet: Character) -> Character:
    """Draw a character's feats, magic, techniques, evocations, classes, items, mana stones and wounds."""
    arts = draw(_some(["technique", "evocation"], 3, _is_listed))
    classes = st.sampled_from(["sage", "ranger", "enhancer", "alchemist", "scout"])
    return changed(
        sheet,
        **_either_kind(draw, sheet, 6),
        abilities=tuple(Listed(name=name) for name in arts),
        classes=draw(st.dictionaries(classes, st.integers(1, 9), max_size=3)) or None,
        knowledge=draw(st.integers(0, 9) | st.none()),
        items={name: draw(st.integers(1, 2)) for name in draw(_some(["item"], 3, _is_listed))} or None,
        mana_stones=tuple(draw(st.lists(st.integers(1, 9), max_size=3))),
        current_hp=draw(st.none() | st.integers(1, sheet.hp)),
    )


def _entry(draw: st.DrawFn, name: str, sections: list[str]) -> Listed:
    ability = shipped().abilities[name]
    keys: dict[str, Any] = {
        "section": draw(st.sampled_from([*([] if "section" in ability.needs else [None]), *sections]))
    }
    if "value" in ability.needs or (ability.value is not None and draw(st.booleans())):
        keys["value"] = draw(st.integers(1, 6))
    if "element" in ability.needs:
        keys["element"] = draw(st.sampled_from(["fire", "poison"]))
    if "guard" in ability.needs:
        obstacle = st.sampled_from([4, 2, IMPOSSIBLE])
        guard = draw(st.sampled_from([each for each in sections if each != keys["section"]]))
        keys |= {"guard": guard, "value": draw(obstacle), "ranged": draw(st.none() | obstacle)}
    if ability.use is not None and ability.use.damage is not None:
        keys |= {
            "area": draw(st.sampled_from([None, 3, 20])),
            "element": draw(st.sampled_from([None, "fire", "poison"])),
        }
    if "element" in ability.needs:
        keys["element"] = draw(st.sampled_from(list(ELEMENTS.names)))
    return Listed(name=name, **keys)


@st.composite
def with_monster_abilities(draw: st.DrawFn, sheet: Monster) -> Monster:
    """Draw a monster's skills with their values and sections, its feats, magic, classification, weak point and loot."""
    sections = [each.id for each in sheet.sections]
    skills = _some(["skill"], 6, lambda each: _is_listed(each) and (len(sections) > 1 or "guard" not in each.needs))
    weak_point = st.builds(
        WeakPoint, value=st.integers(8, 16), against=st.sampled_from(_WEAK_AGAINST), bonus=st.integers(1, 3)
    )
    return changed(
        sheet,
        **_either_kind(draw, sheet, 2),
        abilities=(
            *(_entry(draw, name, sections) for name in draw(skills)),
            *(Listed(name=name) for name in draw(_some(["technique"], 1, _is_listed))),
        ),
        classification=draw(st.sampled_from([None, *CLASSIFICATIONS.names])),
        element=draw(st.sampled_from([None, "fire"])),
        reputation=draw(st.integers(5, 14) | st.none()),
        weak_point=draw(weak_point | st.none()),
        loot=draw(st.sampled_from([_LOOT, ()])),
    )

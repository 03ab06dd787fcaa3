"""A character's race, with the traits that the sheet lists in place of the race's usual ones."""

import re

from bolas.encounter.authoring import InvalidInput, Json, Vocabulary, normal_name
from bolas.rules.sword_world.facts.abilities.library import SKILLS, shipped
from bolas.rules.sword_world.facts.basics.names import ELEMENTS, RACES
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.found import FoundAbility, status_of
from bolas.rules.sword_world.ytsheet.naming import known_name, split_bracket

_OTHER_RACE = "other"
_TRAIT = re.compile(r"[^\[\]［］,，、]+")
_WEAKNESS = re.compile(r"(?:弱点|weakness|weakpoint)(?:[/:(](.+?)(?:属性)?\)?)?")
_WEAKNESS_BY_BIRTH = Vocabulary(
    "element",
    {
        "earth": ["human", "人間"],
        "water": ["elf", "エルフ"],
        "fire": ["dwarf", "ドワーフ"],
        "wind": ["lildraken", "リルドラケン"],
        "psychic": ["shadow", "シャドウ"],
        "energy": ["soleil", "ソレイユ"],
    },
)
# Traits that leave nothing to rule: sight, talk, a weapon with its own row, or what is in the sheet's totals.
_SETTLED = Vocabulary(
    "trait",
    {
        "sight": ["暗視", "暗視(獣変貌)", "Darkvision", "Darkvision (Beast Form)"],
        "talk": ["虫や植物との意思疎通", "Natural Communication"],
        "tail": ["尻尾が武器", "Tail Whip"],
        "totals": ["鱗の皮膚", "Scaly Hide", "溢れるマナ"],
    },
)
# For a sheet that lists no traits: the subspecies that ytsheet gives another trait in place of the usual one.
_SUBSPECIES = {
    "スノウエルフ": "剣の加護／厳つき氷",
    "ミストエルフ": "剣の加護／惑いの霧",
    "戦闘型ルーンフォーク": "任務遂行の意志",
    "護衛型ルーンフォーク": "仲間との絆",
    "小翼種リルドラケン": "尻尾が武器、剣の加護／竜の咆哮",
    "大型草食獣リカント": "獣変貌(大型草食獣)",
    "小型草食獣リカント": "獣変貌(小型草食獣)",
}


def read_race(fields: Fields) -> Json:
    """Return `race` and `weakness`, the usual traits that it lacks, and as `abilities` those that it has besides."""
    typed = fields.text("race")
    base, variant = split_bracket(typed)
    race = _OTHER_RACE if is_none(typed) else RACES.find(base) or known_name(fields, "race", typed, RACES)
    listed = _traits(fields.text("raceAbility")) or _traits(_SUBSPECIES.get(variant, ""))
    if is_none(typed) or (variant and RACES.find(base) not in (None, "nightmare") and not listed):
        fields.warn("race", "sheet_read_as", text=typed, value=race)
    usual = shipped().innate(race, None, "")
    # A race's weakness and a barbarous body are there whether or not the list has them.
    names = {name: "" for name in usual if not listed or "Weakness" in name or name == "Barbarous Body"}
    names |= {_trait_name(each): each for each in listed if not _SETTLED.find(each)}
    others = [name for name in names if name not in usual]
    for name in (each for each in names if each in others or status_of(each) == "manual"):
        status = status_of(name) if _is_trait(name) else "manual"
        fields.abilities.append(FoundAbility(name, names[name], status))
    has_own_tail = "Wings of the Wind" not in names and any(_SETTLED.find(each) == "tail" for each in listed)
    return {
        "race": race or _OTHER_RACE,
        "weakness": _weakness(fields, names["Weakness"], variant) if "Weakness" in names else None,
        "lacks_traits": [name for name in usual if name not in names] or None,
        "parts": ["tail"] if has_own_tail else None,
        # A trait that shares its name with a monster's skill, or nearly, is not that skill.
        "abilities": [name for name in others if _is_trait(name) or _is_free(name)],
    }


def _is_trait(name: str) -> bool:
    # A Weakling swims just as a monster does.
    return name == "Underwater Aptitude" or name in shipped().of_kind("trait")


def _is_free(name: str) -> bool:
    try:
        return shipped().find(SKILLS.refine(name, [])) is None
    except InvalidInput:
        return False


def _traits(text: str) -> list[str]:
    return [trait for each in _TRAIT.findall(text) if not is_none(trait := each.strip(" +＋"))]


def _trait_name(typed: str) -> str:
    if _WEAKNESS.fullmatch(normal_name(typed)):
        return "Weakness"
    # "Sword's Grace/Change Fate" is known by its second half.
    found = map(shipped().find, (typed, re.split("[/／]", typed)[-1], f"{shipped().find(typed)} (trait)"))
    return next((name for name in found if name and _is_trait(name)), typed)


def _weakness(fields: Fields, trait: str, birth: str) -> str | None:
    listed = _WEAKNESS.fullmatch(normal_name(trait))
    parents = normal_name(birth).removesuffix("生まれ").removesuffix("born")
    weakness = (ELEMENTS.find(listed[1] or "") if listed else None) or _WEAKNESS_BY_BIRTH.find(parents)
    if weakness is None:
        fields.warn("race", "sheet_no_birth")
    return weakness

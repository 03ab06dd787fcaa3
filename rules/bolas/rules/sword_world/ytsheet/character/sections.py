"""A character with sections, such as a Drake. The core is the character, and the rest is a servant of theirs."""

from bolas.encounter.authoring import InvalidInput, Json, limits
from bolas.rules.sword_world.ytsheet.character.armour import sets_in_use
from bolas.rules.sword_world.ytsheet.character.weapons import FIST, read_weapons
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import FoundAbility
from bolas.rules.sword_world.ytsheet.naming import lettered, make_id

_FORM, _FORM_JA = "Sectioned Form", "多部位の姿"
_OF_A_RACE = ("Dragon Form", "Monster Form", "Daemon Form")
_NEVER_CHANGES = "蠍人の身体"


def other_sections(fields: Fields) -> list[str]:
    """Return the numbers of the sections besides the core."""
    numbers = [str(each) for each in fields.rows("part", "partNum") if fields.has(f"part{each}Name")]
    if len(numbers) > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS).at("partNum")
    return [each for each in numbers if each != fields.text("partCore")]


def add_sections(fields: Fields, character: Json, others: list[str]) -> None:
    """Give a character their other sections: from the start or, if they also have a human form, once they change."""
    sets = {fields.text(f"evasionPart{each}"): each for each in reversed(sets_in_use(fields))}
    core = fields.text("partCore")
    changes = "" in sets and _NEVER_CHANGES not in fields.text("raceAbility")
    totals = {key: fields.spare_figure(f"part{core}{key}Total") for key in ("Hp", "Mp")}
    if changes:
        figures = {"max_hp": (totals["Hp"], "hp"), "max_mp": (totals["Mp"], "mp")}
        for key, part in (("evasion", "Eva"), ("defense", "Def")) if core in sets else ():
            figures[key] = fields.spare_figure(f"defenseTotal{sets[core]}{part}"), key
        changed = {to: new - character[key] for to, (new, key) in figures.items() if new is not None}
        character["definitions"][_FORM] = _form(changed)
        character["abilities"].append(_FORM)
        own = (each.name for each in fields.abilities if each.name in _OF_A_RACE)
        character["lacks_traits"] = [*character.get("lacks_traits", ()), *own]
        fields.abilities[:] = [each for each in fields.abilities if each.name not in _OF_A_RACE]
        fields.abilities.append(FoundAbility(_FORM, _FORM_JA, "partly"))
    else:
        character |= {key.lower(): value for key, value in totals.items() if value}
    names = {each: fields.text(f"part{each}Name") for each in others}
    ids = lettered([make_id(name, "section") for name in names.values()])
    sections, mp = [], 0
    for number, section in zip(others, ids, strict=True):
        # Two wings usually share one defence set.
        worn = next((sets[each] for each in (number, *others) if each in sets and names[each] == names[number]), None)
        hp = fields.spare_figure(f"part{number}HpTotal") or 0
        if hp <= 0 or worn is None:
            fields.warn(f"part{number}Name", "sheet_section_no_set" if hp > 0 else "sheet_section_no_hp", name=section)
        if hp > 0:
            evasion = worn and fields.spare_figure(f"defenseTotal{worn}Eva")
            defense = fields.spare_figure(f"defenseTotal{worn}Def" if worn else f"part{number}DefTotal")
            sections.append({"id": section, "evasion": evasion or 0, "defense": defense or 0, "hp": hp})
            mp += max(0, fields.spare_figure(f"part{number}MpTotal") or 0)
    if not sections:
        return
    weapons = read_weapons(fields, {"feats": []}, lambda part: part in others)
    servant: Json = {
        "id": "sections",
        "name": "／".join(dict.fromkeys(names.values()))[:60],
        "classification": "barbarous",
        "rolls": True,
        "joins": not changes,
        **{key: character[key] for key in ("level", "fortitude", "willpower", "speed") if key in character},
        "mp": mp,
        "cores": "all",
        "sections": sections,
        "weapons": [{key: each for key, each in weapon.items() if key != FIST} for weapon in weapons],
    }
    character["servants"] = [servant]
    fields.warn("partNum", "sheet_sectioned_form" if changes else "sheet_character_sections", known=ids)


def _form(changes: dict[str, int]) -> Json:
    lasting = [{"add": value, "to": key} for key, value in changes.items() if value]
    remind = {
        "remind": "The sections move and fall with the core. Rule which gear, attacks and magic this form allows.",
        "remind_ja": "各部位はコア部位とともに移動し、倒れます。この姿で使える装備・攻撃・魔法を裁定してください。",
    }
    do = [{"calls": "barbarous", "level": "level"}, *[{"leaves": True}] * bool(lasting), remind]
    use = {"action": "either", "target": "self", "certain": True, "cost": {"changes of form": 1}, "do": do}
    counter = {"start": 1, "max": 1, "ja": "変身回数", "resets": True}
    return {
        "ja": _FORM_JA,
        "kind": "trait",
        "counters": {"changes of form": counter},
        "use": use,
        "lasting": lasting,
    }

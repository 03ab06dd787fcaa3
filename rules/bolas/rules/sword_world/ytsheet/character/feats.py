"""A character's feats, and the techniques, evocations and other crafts that their classes teach."""

import re
from collections.abc import Iterator

from bolas.encounter.authoring import Json, Vocabulary
from bolas.rules.sword_world.facts.abilities.library import FEATS, SKILLS, shipped
from bolas.rules.sword_world.facts.abilities.proficiency import proficiency_feat
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.found import FoundAbility, status_of
from bolas.rules.sword_world.ytsheet.naming import known_name

_SLOT = re.compile(r"([0-9]{1,6})(?:bat|\+)?|s[0-9]")
_CRAFT = re.compile(r"([a-z]+)([0-9]{1,3})")
_DECORATION = re.compile(r"\[.\]|[【】《》]")
# By the word in ytsheet's keys: the class whose levels open the slots, and the kind of ability in them.
_PLAYED_CRAFTS = {"enhance": ("Enh", "technique"), "alchemy": ("Alc", "evocation")}


def read_feats(fields: Fields, level: int) -> list[str]:
    """Return the feats chosen up to a level, and those that come with the classes."""
    names = [_found(fields, key, typed, FEATS, ("feat", "trait")) for key, typed in _typed_feats(fields, level)]
    # The sheet has worked this out from the feats, however they are spelled.
    if fields.ticked("masteryEntangle") and (tangling := proficiency_feat("A", "tangling")) not in names:
        names.append(_found(fields, "masteryEntangle", tangling, FEATS, ("feat",)))
    return [name for name in dict.fromkeys(names) if name is not None]


def _typed_feats(fields: Fields, level: int) -> Iterator[tuple[str, str]]:
    slots = filter(None, map(_SLOT.fullmatch, fields.starting("combatFeatsLv")))
    for slot in sorted(slots, key=lambda each: (int(each[1] or level), each[0])):
        if not fields.has(key := f"combatFeatsLv{slot[0]}"):
            continue
        if int(slot[1] or level) <= level:
            yield key, fields.text(key)
        else:
            fields.warn(key, "sheet_planned_feat", name=fields.text(key), level=level)
    for name in re.split("[,，、]", fields.text("combatFeatsAuto")):
        yield "combatFeatsAuto", name.strip()


def read_crafts(fields: Fields) -> list[str | Json]:
    """Return a character's `abilities`. Songs, stunts, secret arts and the like are among them, for the GM."""
    entries: dict[str, str | Json] = {}
    slots = sorted((each[1], int(each[2])) for each in map(_CRAFT.fullmatch, fields.starting("craft")) if each)
    rows = [(f"craft{craft.title()}{number}", craft, number) for craft, number in slots]
    rows += [(f"mysticArts{number}", "", number) for number in fields.rows("mysticArts")]
    for key, craft, number in (row for row in rows if fields.has(row[0])):
        code, kind = _PLAYED_CRAFTS.get(craft, ("", ""))
        level = (fields.spare_figure(f"lv{code}") or 0) if code else number
        if number > level + (fields.spare_figure(f"buildupAdd{craft}") or 0):
            fields.warn(key, "sheet_planned_feat", name=fields.text(key), level=level)
        elif name := _found(fields, key, fields.text(key), SKILLS, (kind,)):
            entries[name] = _evocation(fields, name, level) if kind == "evocation" else name
    if any(fields.ticked(f"card{rest}") for rest in fields.starting("card")):
        fields.warn("card", "sheet_cards")
    return list(entries.values())


def _evocation(fields: Fields, name: str, level: int) -> str | Json:
    """Give an evocation the sheet's own figure for the check, where feats or gear have changed it."""
    check = fields.spare_figure("magicPowerAlc")
    is_usual = not check or check == level + (fields.figure("bonusInt") or 0)
    return name if is_usual or shipped().find(name) is None else {"name": name, "standard_value": check}


def _found(fields: Fields, key: str, typed: str, names: Vocabulary, kinds: tuple[str, ...]) -> str | None:
    """Note an ability as found, and return its name unless it cannot go on the sheet."""
    bare = _DECORATION.sub("", typed).strip()
    if is_none(bare):
        return None
    name = known_name(fields, key, bare, names)
    ability = shipped().abilities.get(name or "")
    if ability is not None and ability.kind not in kinds and not _stands_alone(name or "", kinds):
        fields.warn(key, "sheet_namesake", name=bare)
        name = None
    if all(each.name != (name or bare) for each in fields.abilities):
        fields.abilities.append(FoundAbility(name or bare, typed, status_of(name) if name else "manual"))
    return name


def _stands_alone(name: str, kinds: tuple[str, ...]) -> bool:
    """Tell whether a monster's skill can serve as the feat of the same name."""
    ability = shipped().abilities[name]
    return "feat" in kinds and ability.kind == "skill" and not ability.needs

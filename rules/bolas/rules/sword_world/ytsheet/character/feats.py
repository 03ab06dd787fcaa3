"""A character's feats, and the techniques, evocations and other crafts that their classes teach."""

import re
from collections.abc import Iterator
from functools import cache

from bolas.encounter.authoring import InvalidInput, Json, Vocabulary
from bolas.rules.sword_world.facts.abilities.library import FEATS, SKILLS, shipped
from bolas.rules.sword_world.facts.abilities.proficiency import proficiency_feat
from bolas.rules.sword_world.ytsheet.character.classes import class_level
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.found import FoundAbility, status_of
from bolas.rules.sword_world.ytsheet.naming import known_name

_SLOT = re.compile(r"([0-9]{1,6})(?:bat|\+)?|s[0-9]")
_CRAFT = re.compile(r"([a-z]+)([0-9]{1,3})")
_DECORATION = re.compile(r"\[.\]|[【】《》]|^(?:[○◯〇△＞▶〆☆≫»□☐☑🗨]|>>)+")
# By the word in ytsheet's keys: the class whose levels open the slots, and the kinds of ability in them.
_CRAFTS = {
    "enhance": ("Enh", "technique"),
    "alchemy": ("Alc", "evocation"),
    "song": ("Bar", "song", "finale"),
    "riding": ("Rid", "stunt"),
    "geomancy": ("Geo", "aspect"),
    "command": ("War", "stratagem", "maneuver", "trait"),
    "psychokinesis": ("Dar",),
    "divination": ("Mys",),
    "potential": ("Phy",),
    "seal": ("Art",),
    "dignity": ("Ari",),
    "gramarye": ("Gri",),
}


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


def read_crafts(fields: Fields, character: Json) -> list[str | Json]:
    """Return what a character whose magic is read has learnt: the arts of their classes, and those of a school."""
    entries: dict[str, Json] = {}
    for stem in ("craft", "magic"):
        slots = sorted((each[1], int(each[2])) for each in map(_CRAFT.fullmatch, fields.starting(stem)) if each)
        for craft, number in slots:
            key, (code, *kinds) = f"{stem}{craft.title()}{number}", _CRAFTS.get(craft, ("",))
            level = class_level(fields, code) if code else number
            more = sum(fields.spare_figure(each) or 0 for each in (f"buildupAdd{craft}", f"{craft}Addition"))
            if fields.has(key) and number > level + more:
                fields.warn(key, "sheet_planned_feat", name=fields.text(key), level=level)
            elif name := _found(fields, key, fields.text(key), SKILLS, tuple(kinds)):
                entries[name] = _own_figures(fields, name, code) if code in ("Alc", "Bar") else {}
    powers = {each["power"] for each in (character["magic"] or {}).values()}
    for stem, kind in (("mysticArts", "feat"), ("mysticMagic", "spell")):
        for key in (f"{stem}{number}" for number in fields.rows(stem)):
            if name := _secret(fields, key, kind, character):
                entries[name] = {"value": max(powers)} if kind == "spell" and powers else {}
                if entries[name] and len(powers) > 1:
                    fields.warn(key, "sheet_secret_spell", name=name, value=max(powers))
    if class_level(fields, "Bar") and (damage := fields.spare_figure("magicDamageAddBar")):
        entries["Finale Damage Bonus"] = {"value": damage}
    return [{"name": name, **figures} if figures else name for name, figures in entries.items()]


def _own_figures(fields: Fields, name: str, code: str) -> Json:
    """Return the sheet's figures for an evocation, a song or a finale, where feats or gear have changed them."""
    usual = class_level(fields, code) + (fields.figure("bonusInt" if code == "Alc" else "bonusMnd") or 0)
    power = fields.spare_figure(f"magicPower{code}") or usual
    check = power + (fields.spare_figure(f"magicCastAdd{code}") or 0)
    ability = shipped().abilities.get(name)
    takes_power = code == "Bar" and (ability is None or ability.value is not None)
    figures = {"standard_value": check} if check != usual else {}
    return figures | ({"value": power - usual} if takes_power and power != usual else {})


def _secret(fields: Fields, key: str, kind: str, character: Json) -> str | None:
    """Return a secret art's name. They are often named after a feat, so one that is near a known name is no slip."""
    bare = _DECORATION.sub("", fields.text(key)).strip()[:60]
    try:
        SKILLS.refine(bare, [])
    except InvalidInput:
        character["definitions"][bare] = {"manual": True}
    return _found(fields, key, fields.text(key), SKILLS.extended(dict.fromkeys(character["definitions"], ())), (kind,))


def _found(fields: Fields, key: str, typed: str, names: Vocabulary, kinds: tuple[str, ...]) -> str | None:
    """Note an ability as found, and return its name unless it cannot go on the sheet."""
    bare = _DECORATION.sub("", typed).strip()
    if is_none(bare):
        return None
    # A stunt, say, may share its name with a monster's skill.
    name = _of_kinds(kinds).find(bare) or known_name(fields, key, bare, names)
    ability = shipped().abilities.get(name or "")
    if ability is not None and ability.kind not in kinds and not _stands_alone(name or "", kinds):
        fields.warn(key, "sheet_namesake", name=bare)
        name = None
    if all(each.name != (name or bare) for each in fields.abilities):
        fields.abilities.append(FoundAbility(name or bare, typed, status_of(name) if name else "manual"))
    return name


@cache
def _of_kinds(kinds: tuple[str, ...]) -> Vocabulary:
    return Vocabulary("skill", {name: each for kind in kinds[::-1] for name, each in shipped().of_kind(kind).items()})


def _stands_alone(name: str, kinds: tuple[str, ...]) -> bool:
    """Tell whether a monster's skill can serve as the feat of the same name."""
    ability = shipped().abilities[name]
    return "feat" in kinds and ability.kind == "skill" and not ability.needs

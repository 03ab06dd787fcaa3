"""Bows, guns and long weapons: how far a section's own attack reaches, and when it must reload."""

from bolas.encounter.authoring import Json, limits
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, named_in, number_of, pattern
from bolas.rules.sword_world.ytsheet.skills.places import Sections
from bolas.rules.sword_world.ytsheet.skills.prose import Prose

_USUAL_CRITICAL = 10
_OF_A_SHOT = ("shot_range", "magazine", "is_a_gun", "is_a_shot", "is_magic_shot", "is_long_melee")


def _armed(sheet: Filling, written: Written, text: str) -> Sections:
    """Return the sections whose attack a sentence is about."""
    armed = tuple(id for id, each in sheet.sections.items() if "damage" in each)
    named = sheet.places.striking_with(text) or sheet.named_by(text) or written.sections or sheet.places.shooting
    return armed if len(sheet.places.ids) == 1 else tuple(id for id in named if id in armed)


def read_arm(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a skill that makes a section's attack a shot or a long blow, or that lets it shoot besides."""
    skill = written.skill
    keys: Json = {}
    is_gun, is_shot = (bool(pattern(each).fullmatch(skill.name)) for each in ("gun_name", "bow_name"))
    for at in range(len(prose.written)):
        said = {name: match for name in _OF_A_SHOT for here, match in prose.find(name) if here == at}
        sections = _armed(sheet, written, prose.written[at]) if said.keys() - {"is_magic_shot"} else keys
        is_far = is_gun or is_shot or said.keys() & {"is_a_gun", "is_a_shot"}
        for id in sections:
            figures = {key: number_of(caught(said[key])) for key in ("shot_range", "magazine") if key in said}
            keys[id] = keys.get(id, {}) | present(
                {
                    "range": figures.get("shot_range") and min(figures["shot_range"], limits.BOARD_METRES),
                    "ranged": True if is_far else None,
                    "is_long": "is_long_melee" in said or None,
                    "magic_damage": True if is_gun or said.keys() & {"is_a_gun", "is_magic_shot"} else None,
                    "capacity": figures.get("magazine") or None,
                }
            )
    for name in (*_OF_A_SHOT, "as_its_attack"):
        prose.take_each(name)
    is_optional = prose.says("also_a_shot") or skill.signs == {"major"}
    is_clear = keys and all("range" in each and ("ranged" in each) != ("is_long" in each) for each in keys.values())
    if not is_clear or written.guards or prose.unplayed() or not (skill.is_passive or is_optional):
        return None
    if is_optional and not set(keys) <= set(sheet.places.shooting) and "ranged" in next(iter(keys.values())):
        return _as_a_use(sheet, keys)
    for id, each in keys.items():
        if each.pop("is_long", None):
            sheet.sections[id].pop("ranged", None)
        sheet.sections[id] |= each
    return Play(sections=(), is_on_the_sheet=True)


def _as_a_use(sheet: Filling, keys: Json) -> Play | None:
    """Return a shot with the figures of the section's attack, which it keeps for melee."""
    shots = [each | {"damage": sheet.sections[id]["damage"]} for id, each in keys.items()]
    shot = shots[0]
    if "capacity" in shot or any(each != shot for each in shots):
        return None
    use = {"standard_value": "accuracy", "resisted_by": "evasion", "resist": "neg", "shape": "shot"}
    use |= present({"damage": shot["damage"], "range": shot["range"], "physical": "magic_damage" not in shot or None})
    return Play(own={"use": use}, sections=tuple(keys) if len(sheet.places.ids) > 1 else (), is_chosen=True)


def read_magic_blow(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a skill that makes the damage of melee attacks magic, of any type that it names."""
    match = prose.take("magic_blow") if written.skill.is_passive and not written.guards else None
    armed = _armed(sheet, written, prose.text) if match else ()
    if not (match and armed) or prose.unplayed() or not prose.is_exact or written.lost_in is not None:
        return None
    if any("ranged" in sheet.sections[id] for id in armed):
        return None
    for id in armed:
        sheet.sections[id]["magic_damage"] = True
    effects = [{"imbue": each, "when": "melee"} for each in named_in("elements", match[0])]
    return Play(own={"effects": effects}, sections=armed if sheet.places.ids[1:] else (), is_on_the_sheet=True)


def read_reload(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """The command `reload` plays this, for any gun that an earlier skill has described."""
    has_gun = "weapons" in sheet.traits or any("capacity" in each for each in sheet.sections.values())
    if not (has_gun and pattern("reload_name").fullmatch(written.skill.name) and written.skill.signs <= {"major"}):
        return None
    prose.take_each("reloading")
    return None if prose.unplayed() else Play(sections=(), is_on_the_sheet=True)


def read_gunfire(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Give an Artificer's gun, which shoots the bullets of their magic."""
    check = written.skill.check
    is_gunfire = pattern("gun_name").fullmatch(written.skill.name) and "artificer" in sheet.magic
    if not (check and is_gunfire and check.resisted_by == "evasion") or check.says_more or "weapons" in sheet.traits:
        return None
    metres, capacity, critical = map(prose.take_number, ("shot_range", "magazine", "critical_value"))
    for name in ("is_a_gun", "is_a_shot"):
        prose.take_each(name)
    accuracy = sheet.standard_value(check.standard, check.fixed)
    is_lost = len(sheet.places.ids) > 1 and not written.sections
    if prose.unplayed() or written.guards or is_lost or accuracy is None or not (metres and capacity):
        return None
    gun = {"id": "gun" if written.skill.name.isascii() else "ガン", "category": "gun", "hand": "none", "power": 0}
    figures = {"accuracy": accuracy, "critical": critical or _USUAL_CRITICAL, "range": metres, "capacity": capacity}
    if gun["id"] in sheet.sections or any(each["id"] == gun["id"] for each in sheet.tools):
        return None
    sheet.traits["weapons"] = [{**gun, **figures, "extra_damage": 0}]
    others = tuple(id for id in sheet.places.ids if id not in written.sections) if written.sections else ()
    barred = {"effects": [{"forbid": "attack", "when": "gun"}] if others else []}
    return Play(own=barred, sections=others, is_on_the_sheet=True)

"""Declared skills that only change figures, such as Power Strike, with the figures that the entry gives them."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, grammar, named_in, pattern
from bolas.rules.sword_world.ytsheet.skills.known import feats_named, is_known, take_own_feat
from bolas.rules.sword_world.ytsheet.skills.prose import Prose

_TARGETS = "targets"
_EVERYONE = 99
_OF_THE_ATTACK = ("accuracy", "damage")


def read_declared(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    name = next(iter(feats_named(written.skill.name)), None)
    usual = grammar()["declared"].get(name or "")
    if usual is None and (name is not None or not written.skill.is_declared):
        return None
    usual = usual or {}
    cooldown = 1 if prose.take("cooldown") else None
    stated: Json = {} if (most := prose.take_number("swept")) is None else {_TARGETS: most}
    stated |= {_TARGETS: _EVERYONE} if prose.take("sweeps_all") else {}
    blow = _take_blow(prose)
    stated |= prose.take_modifiers(unless="on_the_foe")
    valued = usual.get("value", "" if name else "damage" * ("damage" in stated))
    if valued and (bare := prose.take_number("bare_value")) is not None and stated.setdefault(valued, bare) != bare:
        return None
    if _TARGETS in stated:
        prose.take_each("sweeping")
    prose.take_each("declaring")
    take_own_feat(prose, written.skill.name)
    figures = usual.get("figures", {})
    if not (stated or name or blow) or (valued and valued not in stated | figures and not sheet.magic):
        return None
    others = {stat: amount for stat, amount in stated.items() if stat != valued}
    if name and not blow and others.items() <= figures.items() and cooldown in (None, usual.get("cooldown")):
        value = None if stated.get(valued) == figures.get(valued) else stated.get(valued)
        return Play([{"name": name, "value": value}], is_chosen=True, by_section=True)
    if valued and valued not in stated | figures:
        stated[valued] = "magic_power"
    # Where the entry contradicts the usual figures, it is another skill of the same name.
    is_variant = any(figures.get(stat, amount) != amount for stat, amount in others.items())
    own = _definition(stated if is_variant else figures | stated, cooldown or usual.get("cooldown"))
    own["effects"] += blow
    also = [name] if name and name != written.skill.name else []
    return Play(own={"also": also, **own}, is_chosen=True, by_section=True)


def read_borrowed(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a declared skill of any name that only says which feat it is the same as."""
    skill = written.skill
    match = prose.take("same_as_feat") if skill.is_declared and not is_known(skill.name) else None
    named = match and pattern("granted").search(match[0])
    feats = feats_named(caught(named)) if named else []
    if len(feats) != 1 or not shipped().abilities[feats[0]].declared or prose.unplayed():
        return None
    is_unfit = pattern("for_characters").match(feats[0]) or (feats[0] == "Mana Strike" and not sheet.magic)
    if is_unfit or pattern("granted").findall(prose.text)[1:] or not prose.is_exact:
        return None
    return Play([{"name": feats[0]}], is_chosen=True, by_section=True)


def _take_blow(prose: Prose) -> list[Json]:
    """Claim what a declaration does to the attack, other than to its figures."""
    effects: list[Json] = []
    if match := prose.take("blow_of_a_type"):
        effects.append({"imbue": named_in("elements", match[0])[0], "when": "melee"})
    if prose.take("halves_defense"):
        effects.append({"pierce": "halve", "when": "melee"})
    if hurt := prose.take_number("hurts_itself"):
        effects.append({"at": "hit", "when": "melee", "do": [{"harm": hurt, "fixed": True, "who": "self"}]})
        prose.take_each("not_on_a_miss")
    if effects:
        prose.take_each("on_its_hit")
    return effects


def read_sweep(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read an action that is a section's own attack on several foes. It is declared, but counts as no declaration."""
    most = _EVERYONE if prose.take("sweeps_all") else prose.take_number("swept")
    cooldown = 1 if prose.take("cooldown") else None
    prose.take_each("sweeping")
    if not most or written.skill.signs - {"major", "passive"} or prose.unplayed() or not prose.says("an_attack"):
        return None
    return Play(own=_definition({_TARGETS: most}, cooldown) | {"free": True}, is_chosen=True, by_section=True)


def _definition(figures: Json, cooldown: int | None) -> Json:
    effects: list[Json] = []
    lasting: list[Json] = []
    for stat, value in figures.items():
        if stat == _TARGETS:
            effects.append({"spread": value, "when": "melee"})
        elif stat in _OF_THE_ATTACK:
            # Where another declaration spreads the blow, only one target takes the greater damage.
            is_for_one = stat == "damage" and _TARGETS not in figures and str(value)[0] != "-"
            effects.append(
                {"add": value, "to": stat, "when": "melee and not further_target" if is_for_one else "melee"}
            )
        else:
            lasting.append({"add": value, "to": stat})
    return {"declared": True, "cooldown": cooldown, "effects": effects, "lasting": lasting}

"""Declared skills that only change figures, such as Power Strike, with the figures that the entry gives them."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.primitives import Add, Spread
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written
from bolas.rules.sword_world.ytsheet.skills.known import feats_named

_TARGETS = "targets"
_OF_THE_ATTACK = ("accuracy", "damage", "critical", "power_roll")

_Figures = dict[str, int | str]


def read_declared(sheet: Filling, written: Written) -> bool:
    name = next(iter(feats_named(written.skill.name)), None)
    ability = None if name is None else shipped().abilities[name]
    if not (written.skill.is_declared if ability is None else _only_changes_figures(ability)):
        return False
    prose = written.prose()
    cooldown = 1 if prose.take("cooldown") else None
    stated: _Figures = {} if (most := prose.take_number("targets")) is None else {_TARGETS: most}
    stated |= prose.take_modifiers()
    takes_value = ability is not None and _figures(ability, "2.5").get("damage") == "magic_power"
    bare = prose.take_number("bare_value") if takes_value else None
    if bare is not None and stated.setdefault("damage", bare) != bare:
        return False
    sections = sheet.sections_of(written, by_prose=True)
    if name is None or ability is None:
        if not (stated and prose.is_understood) or prose.says_still("on_the_foe"):
            return False
        sheet.spell_out(written, "automated", sections, **_definition(stated, cooldown))
        return True
    if not prose.has_only(()) or (takes_value and "damage" not in stated and not sheet.magic):
        return False
    # The entry's `value` stands for one of the ability's figures, if it has such a figure.
    valued = [stat for stat, amount in _figures(ability, "2.5").items() if isinstance(amount, str)]
    own = {stat: amount for stat in valued if (amount := stated.get(stat, ability.value)) is not None}
    value = next((amount for amount in own.values() if amount != ability.value), None)
    editions = [_figures(ability, each) | own for each in ("2.0", "2.5")]
    is_usual = all(stated.items() <= each.items() for each in editions) and cooldown in (None, ability.cooldown)
    if is_usual and sheet.list_shipped(name, sections, value=value):
        sheet.found(written, name)
        return True
    usual = editions[0] if sheet.fields.text("gameVersion") in ("2", "2.0") else editions[1]
    definition = _definition(usual | stated, cooldown or ability.cooldown)
    sheet.spell_out(written, "automated", sections, also=[name] * (name != written.skill.name), **definition)
    return True


def _only_changes_figures(ability: Ability) -> bool:
    is_plain = all(isinstance(each, Add | Spread) and "spell" not in each.when for each in ability.effects)
    return bool(ability.declared and ability.effects) and is_plain


def _figures(ability: Ability, edition: str) -> _Figures:
    figures: _Figures = {}
    for each in (*ability.effects, *ability.lasting):
        if each.edition not in (None, edition):
            continue
        if isinstance(each, Add):
            figures |= dict.fromkeys(each.to, each.add[0])
        elif isinstance(each, Spread):
            figures[_TARGETS] = each.spread[0]
    return figures


def _definition(figures: _Figures, cooldown: int | None) -> Json:
    effects: list[Json] = []
    lasting: list[Json] = []
    for stat, value in figures.items():
        if stat == _TARGETS:
            effects.append({"spread": value or 1, "when": "melee"})
        elif stat in _OF_THE_ATTACK:
            effects.append({"add": value, "to": stat, "when": "melee"})
        else:
            lasting.append({"add": value, "to": stat})
    return {"declared": True, "cooldown": cooldown, "effects": effects, "lasting": lasting}

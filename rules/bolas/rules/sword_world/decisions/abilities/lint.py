"""Finds the parts of a group's own abilities that could never do anything, so that none is ignored in silence."""

from collections.abc import Iterator, Mapping

from bolas.encounter.abilities.definitions import MOMENTS, Leave
from bolas.encounter.authoring import InputWarning, slip_for, suggest
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.facts.abilities.definition import ARTS, Ability, is_against_foes
from bolas.rules.sword_world.facts.abilities.library import Library
from bolas.rules.sword_world.facts.abilities.primitives import Add, Heal, Primitive, Saver, Trigger
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import (
    CATEGORIES,
    CIRCUMSTANCES,
    CLASSIFICATIONS,
    ELEMENTS,
    RACES,
    SCHOOLS,
)

_OF_A_WEAPON = {"accuracy", "damage", "critical", "power", "power_roll", "first_power_roll"}
_AFTER_THE_CHECK = {"critical", "high_dice", "won_by_3"}
_ONE_AT_A_TIME = (
    CATEGORIES.names,
    ELEMENTS.names,
    SCHOOLS.names,
    [f"against_{each}" for each in CLASSIFICATIONS.names],
    ("melee", "ranged"),
    ("physical", "magic"),
    ("attack", "spell"),
    ("one_handed", "two_handed"),
)
_WHO_HAS_IT = ("races", "classifications", "species", "school", "declared", "use")


def lint(own: Mapping[str, Ability], usual: Library) -> Iterator[InputWarning]:
    """Warn of whatever looks like a slip."""
    for name, ability in own.items():
        slips = (*_in_names(name, ability, own, usual), *_in_keys(ability), *_in_effects(ability))
        yield from (each.at(name) for each in slips)


def _in_names(name: str, ability: Ability, own: Mapping[str, Ability], usual: Library) -> Iterator[InputWarning]:
    replaced = usual.replaced_by(name, ability)
    if replaced is None and (near := slip_for(name, usual.abilities)):
        yield InputWarning("replaces_nothing", name=name, suggestion=near)
    for key in _WHO_HAS_IT if replaced else ():
        if getattr(usual.abilities[replaced or ""], key) and getattr(ability, key) in (None, ()):
            yield InputWarning("replacement_drops_key", ability=replaced, name=key)
    for race in ability.races:
        if RACES.find(race) is None and (near := suggest(race, RACES.names)):
            yield InputWarning("new_race", name=race, suggestion=near).at("races")
    if ability.school and ability.school not in SCHOOLS.names and (near := suggest(ability.school, SCHOOLS.names)):
        yield InputWarning("new_school", name=ability.school, suggestion=near).at("school")
    for other in (each for each in ability.brings if each not in own and usual.find(each) is None):
        yield InputWarning("brings_nothing", name=other, suggestion=suggest(other, usual.abilities)).at("brings")
    for lower in ability.replaces:
        if lower == name or (lower not in own and usual.find(lower) is None):
            yield InputWarning("no_lower_rank", name=lower, suggestion=suggest(lower, usual.abilities)).at("replaces")


def _in_keys(ability: Ability) -> Iterator[InputWarning]:
    use = ability.use
    needs = {
        "free": ("declared", ability.declared),
        "all_turn": ("declared", ability.declared),
        "combines": ("brings", ability.brings),
        "names_foe": ("declared", ability.declared),
        "cooldown": ("declared", ability.declared or use),
        "stacks": ("lasting", ability.lasting),
        "ends": ("lasting", ability.lasting),
        **dict.fromkeys(("apart", "charges", "escapable"), ("lasting", ability.lasting)),
        "woken_by": ("lasting", ability.lasting),
    }
    for key, (other, is_there) in needs.items():
        if getattr(ability, key) and not is_there:
            yield InputWarning("needs_other_key", name=other).at(key)
    if use and use.step and not use.group:
        yield InputWarning("needs_other_key", name="group").at("use.step")
    if (
        use
        and any(not isinstance(each, Saver) for each in ability.effects)
        and ability.kind in ("spell", "item", *ARTS)
    ):
        yield InputWarning("always_on").at("effects")
    if use and (use.heals or use.restores_mp) and not use.has_figure:
        yield InputWarning("needs_other_key", name="power").at("use")
    if use and use.certain and not use.standard_value and use.resist != "none" and is_against_foes(ability):
        yield InputWarning("certain_is_resisted").at("use.certain")
    if use and use.power is None and use.critical != Usage().critical:
        yield InputWarning("needs_other_key", name="power").at("use.critical")


def _in_effects(ability: Ability) -> Iterator[InputWarning]:
    for key, effects in (("effects", ability.effects), ("lasting", ability.lasting)):
        for number, effect in enumerate(effects, 1):
            found = (*_in_conditions(effect), *_in_deed(effect, ability))
            yield from (each.at(f"{key}[{number}]") for each in found)


def _in_conditions(effect: Primitive) -> Iterator[InputWarning]:
    condition = LANGUAGE.names.condition(*effect.conditions)
    when = set(condition.needs)
    for group in _ONE_AT_A_TIME:
        if len(both := sorted(when.intersection(group))) > 1:
            yield InputWarning("never_together", names=both)
    never = when & condition.bars
    if isinstance(effect, Add):
        never |= when & {"spell"} if _OF_A_WEAPON.issuperset(effect.to) else set()
        never |= when & _AFTER_THE_CHECK if {"accuracy", "evasion", "critical"}.issuperset(effect.to) else set()
    if isinstance(effect, Trigger) and effect.at in MOMENTS and effect.at != "fallen":
        never |= {each for each in when if each in CIRCUMSTANCES.names or each.startswith("against_")}
    if never:
        yield InputWarning("never_applies", names=sorted(never))


def _in_deed(effect: Primitive, ability: Ability) -> Iterator[InputWarning]:
    if isinstance(effect, Add) and "damage_dealt" in LANGUAGE.names.amount(effect.add).reads:
        yield InputWarning("needs_other_key", name="at")
    if effect.within is not None and not (effect.who or isinstance(effect, Trigger)):
        yield InputWarning("needs_other_key", name="who").at("within")
    if not isinstance(effect, Trigger):
        return
    whole = effect.long_form()
    if any(isinstance(each, Leave) for each in whole.do) and not ability.lasting:
        yield InputWarning("needs_other_key", name="lasting").at("leaves")
    if effect.resisted_by and all(isinstance(each, Heal) for each in whole.do):
        yield InputWarning("needs_other_key", name="harm").at("resisted_by")
    if (
        effect.who is None
        and whole.who == "opponent"
        and any(isinstance(each, Heal) and not each.who for each in effect.do)
    ):
        yield InputWarning("heals_the_opponent").at("do")

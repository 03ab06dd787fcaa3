"""Writes a creature's abilities, and what follows from its nature, into its sheet, so that its log stands alone."""

from collections.abc import Iterable
from typing import Any, cast

from bolas.encounter.authoring import Json, Reader, Vocabulary, changed
from bolas.rules.sword_world.facts.abilities.definition import Abilities, Ability, always_granted
from bolas.rules.sword_world.facts.abilities.library import FEATS, ITEMS, SKILLS, shipped
from bolas.rules.sword_world.facts.abilities.primitives import HasAttack
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.basics.names import DAILY_USES, RACES, STYLES
from bolas.rules.sword_world.facts.basics.work_skills import under_listed_names
from bolas.rules.sword_world.facts.granting import look_up
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section

_ALWAYS_WITH_LUNGS = ("humanoid", "barbarous", "mythical_beast", "daemon")


def own_names(options: Options) -> dict[Vocabulary, Vocabulary]:
    if not options.library:
        return {}
    library = options.abilities
    own = {
        name: spellings
        for name, spellings in library.spellings.items()
        if library.abilities[name] != shipped().abilities.get(name)
    }
    races = {race: () for name in own for race in library.abilities[name].races if RACES.find(race) is None}
    return {
        FEATS: FEATS.extended(own),
        SKILLS: SKILLS.extended(own),
        RACES: RACES.extended(races),
        ITEMS: ITEMS.extended(library.of_kind("item")),
        DAILY_USES: DAILY_USES.extended(own),
    }


def names_on(table: Json, options: Options) -> dict[Vocabulary, Vocabulary]:
    """Return the names of the definitions that a sheet brings along, as one carried from another fight does."""
    if not table.get("definitions"):
        return {}
    brought: Abilities = Reader().read(cast(Any, Abilities), table["definitions"], "definitions")
    own = {name: each for name, each in brought.items() if name not in options.abilities.abilities}
    return own_names(changed(options, library={**own, **(options.library or {})})) if own else {}


def settle(sheet: Character | Monster, options: Options) -> Character | Monster:
    found = look_up(sheet, options.abilities, options.edition)
    definitions = {name: each.under(options.edition) for name, each in found.items()}
    sheet = changed(sheet, weapons=_with_unarmed_attacks(sheet, definitions.values()))
    grants = always_granted(definitions.values())
    swims = sheet.breathes_water or "breathe_water" in grants
    gills = isinstance(sheet, Monster) and swims and sheet.nature not in _ALWAYS_WITH_LUNGS
    natural = {
        "holds_breath": sheet.holds_breath or "hold_breath" in grants,
        "has_lungs": sheet.has_lungs and not (gills or "no_lungs" in grants),
    }
    sheet = changed(sheet, definitions=definitions, **{key: natural[key] for key in natural if key not in sheet.stated})
    if isinstance(sheet, Monster):
        return changed(sheet, sections=_with_heads_apart(sheet.sections))
    return changed(sheet, work_skills=under_listed_names(sheet.work_skills))


def _with_unarmed_attacks(sheet: Character | Monster, abilities: Iterable[Ability]) -> tuple[Weapon, ...]:
    weapons = sheet.weapons
    model = next((each for each in weapons if each.category == "wrestling"), None)
    for effect in (each for ability in abilities for each in ability.effects if isinstance(each, HasAttack)):
        style = effect.has_attack
        name = next((each for each in STYLES.names[style] if each.isascii()), style)
        is_listed = name in sheet.gear or any(each.unarmed_style == style or each.id == name for each in weapons)
        if model is not None and not is_listed:
            attack = Weapon(
                id=name,
                category=model.category,
                hand="none",
                uses="arm",
                accuracy=model.accuracy,
                power=effect.power,
                critical=effect.critical,
                extra_damage=model.extra_damage,
            )
            weapons = (*weapons, attack)
    return weapons


def _with_heads_apart(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Where some sections are heads, the others have neither head nor neck.

    Where none is, a wing or a tail has none.
    """
    heads = [each for each in sections if each.uses == "head"] or [
        each for each in sections if each.uses not in ("wings", "tail")
    ]
    return tuple(
        each if each in heads or not heads else changed(each, lacks=tuple(dict.fromkeys((*each.lacks, "head", "neck"))))
        for each in sections
    )

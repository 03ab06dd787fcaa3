"""Writes a creature's abilities, and what follows from its nature, into its sheet, so that its log stands alone."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from bolas.encounter.authoring import InvalidInput, Json, Reader, Vocabulary, by_identity, changed, normal_name
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.facts.abilities.definition import ARTS, Abilities, Ability, always_granted
from bolas.rules.sword_world.facts.abilities.library import DAILY_USES, FEATS, GODS, ITEMS, SKILLS, shipped
from bolas.rules.sword_world.facts.abilities.primitives import HasAttack
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.basics.names import CLASSES, RACES, SCHOOLS, SHEET_CLASSES, STYLES
from bolas.rules.sword_world.facts.basics.work_skills import under_listed_names
from bolas.rules.sword_world.facts.granting import look_up
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.sheets import Character, Monster, Section

UNKNOWN = Ability(manual=True)
"""What a listed name that nothing defines is taken to be."""
_JAPANESE_BRACKETS = {
    "trait": "［{}］",
    "feat": "《{}》",
    "item": "〈{}〉",
    **dict.fromkeys(("spell", "stunt", *ARTS), "【{}】"),
}
_ALWAYS_WITH_LUNGS = ("humanoid", "barbarous", "mythical_beast", "daemon")


def ability_words(abilities: Mapping[str, Ability], language: str) -> dict[str, str]:
    """Return each ability's name as a sentence shows it, by its code in the catalogue."""

    def shown(name: str, ability: Ability) -> str:
        is_plain = language != "ja" or (ability.ja is None and name.isascii())
        return name if is_plain else _JAPANESE_BRACKETS.get(ability.kind, "「{}」").format(ability.ja or name)

    named = (each for each in abilities.values() if language == "ja" and each.choices_ja)
    forms = {f"choice.{form}": ja for each in named for form, ja in zip(each.forms, each.choices_ja, strict=True)}
    # A lender may name an ability by any of its spellings. A stand-in is not read for this.
    lent = {
        normal_name(name): name
        for each in abilities.values()
        if type(each) is Ability
        for name in each.lent(each.choices)
    }
    for name, ability in abilities.items() if lent else ():
        spelled = filter(None, (lent.get(normal_name(each)) for each in (name, *ability.spellings)))
        forms |= {f"effect.{each}": shown(name, ability) for each in spelled}
    return forms | {f"effect.{name}": shown(name, ability) for name, ability in abilities.items()}


@by_identity
def own_names(options: Options) -> dict[Vocabulary, Vocabulary]:
    if not options.library:
        return {}
    library = options.abilities
    own = {
        name: spellings
        for name, spellings in library.spellings.items()
        if library.index[name] is not shipped().index.get(name)
    }
    races = {race: () for name in own for race in library.abilities[name].races if RACES.find(race) is None}
    written = options.library.values()
    classes = [name for each in written for name in (*each.classes, each.school, *_own_names_in(each)) if name]
    displaced = shipped().index.keys() - library.index.keys()
    return {
        FEATS: FEATS.without(displaced).extended(own),
        SKILLS: SKILLS.without(displaced).extended(own),
        RACES: RACES.extended(races),
        ITEMS: ITEMS.without(displaced).extended(library.of_kind("item")),
        GODS: GODS.extended(
            {**{god: () for each in written for god in each.gods if not library.find(god)}, **library.of_kind("god")}
        ),
        DAILY_USES: DAILY_USES.extended(own),
        SCHOOLS: SCHOOLS.extended(
            {each.school: () for each in written if each.school and not SCHOOLS.find(each.school)}
        ),
        SHEET_CLASSES: SHEET_CLASSES.extended({name: () for name in classes if not CLASSES.find(name)}),
    }


def _own_names_in(ability: Ability) -> list[str]:
    with suppress(InvalidInput):
        return [name for _, each in LANGUAGE.expressions_in(ability) for name in each.own]
    # A bad expression is reported with the rest of the library.
    return []


def names_on(table: Json, options: Options) -> dict[Vocabulary, Vocabulary]:
    """Return the names that a sheet brings along, as one carried from another fight does."""
    names = _brought_names(table, options)
    if table.get("race") and table.get("abilities"):
        names[SKILLS] = _for_a_character((own_names(options) | names).get(SKILLS, SKILLS), tuple(options.library or ()))
    spells = table.get("spells") if table.get("uses_spent") else None
    if isinstance(spells, list | tuple):
        own = {each["id"]: () for each in spells if isinstance(each, Mapping) and isinstance(each.get("id"), str)}
        names[DAILY_USES] = (own_names(options) | names).get(DAILY_USES, DAILY_USES).extended(own)
    return names


@lru_cache(maxsize=8)
def _for_a_character(skills: Vocabulary, own: tuple[str, ...]) -> Vocabulary:
    """Return the names of skills, where one that a stunt or a trait shares with a monster's is the character's."""
    twins = (spellings for name, spellings in shipped().of_kind("trait").items() if name.endswith("(trait)"))
    taken = {each for spellings in (*shipped().of_kind("stunt").values(), *twins) for each in spellings}.difference(own)
    return skills.without(taken)


def _brought_names(table: Json, options: Options) -> dict[Vocabulary, Vocabulary]:
    if not table.get("definitions"):
        return {}
    brought: Abilities = Reader().read(cast(Any, Abilities), table["definitions"], "definitions")
    own = {name: each for name, each in brought.items() if name not in options.abilities.abilities}
    return own_names(changed(options, library={**own, **(options.library or {})})) if own else {}


def settle(sheet: Character | Monster, options: Options, *, keeps_unknown: bool) -> Character | Monster:
    found = look_up(sheet, options.abilities, options.edition)
    listed = (*sheet.feats, *(each.name for each in sheet.abilities)) if keeps_unknown else ()
    known = (found, sheet.definitions or {}, options.abilities.index)
    found |= {name: UNKNOWN for name in listed if not any(name in each for each in known)}
    level = sheet.level * (isinstance(sheet, Character) and options.improved_racial_traits)
    definitions = {name: each.at_level(level).under(options.edition) for name, each in found.items()}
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

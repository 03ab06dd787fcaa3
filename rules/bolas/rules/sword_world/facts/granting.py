"""Which abilities a sheet has: looked up once, as it comes into a fight, and carried by the log from then on."""

from operator import methodcaller

from bolas.encounter.abilities import holders
from bolas.encounter.authoring import by_identity, changed, frozen, normal_name
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import Library, of_version_1
from bolas.rules.sword_world.facts.abilities.primitives import Add, Runs, Trigger, Wield
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.gear import DeclaredFeat, Weapon
from bolas.rules.sword_world.facts.schools import is_known, magic_of
from bolas.rules.sword_world.facts.sheet_parts import Listed, Magic
from bolas.rules.sword_world.facts.sheets import Character, Monster

_COMMAND_BY_KIND = {"spell": "cast", "item": "use_item"}
_WARRIORS = ("fighter", "grappler", "fencer", "battle_dancer")
_long_form = by_identity(methodcaller("long_form"))


@frozen
class Granted(holders.Granted):
    """An ability with what the sheet's `entry` says of it, its `definition` as written, and a spell's Magic Power."""

    ability: Ability
    entry: Listed
    definition: Ability
    magic_power: int | None = None
    is_lent: bool = False

    @property
    def section(self) -> str | None:
        return self.entry.section

    @property
    def usage(self) -> Usage:
        """How it is used. Only for one that has a use."""
        assert self.ability.use is not None
        return self.ability.use

    @property
    def listed_under(self) -> str | None:
        """The command under which a menu offers it, if it has a use."""
        return None if self.ability.use is None else _COMMAND_BY_KIND.get(self.ability.kind, "use")


def grant(entry: Listed, definition: Ability, magic_power: int | None = None) -> Granted:
    """Return an ability in its long form, where a use has the entry's own dice, element and reach."""
    use, ability = definition.use, definition
    keys = ("element", "area", "range", "radius", *["damage"] * (not (use and use.do)))
    if use and (own := {key: value for key in keys if (value := getattr(entry, key)) is not None}):
        ability = changed(definition, use=changed(use, **own))
    return Granted(entry.name, _long_form(ability), entry, definition, magic_power)


def look_up(sheet: Character | Monster, library: Library, edition: str = "2.0") -> dict[str, Ability]:
    """Return the definition of every ability that a sheet has. One that the library lacks may come with the sheet."""
    brought = {name: each for name, each in (sheet.definitions or {}).items() if name not in library.abilities}
    library = Library({**library.index, **brought}) if brought else library
    if isinstance(sheet, Character):
        innate = library.innate(sheet.race, None, sheet.race)
        names = [*(each for each in innate if each not in sheet.lacks_traits), *(sheet.items or ())]
    else:
        loot = (name for row in sheet.loot if (name := library.find(row.item)))
        names = [
            *library.innate(None, sheet.nature, sheet.known_as),
            *(name for name in loot if library.index[name].kind == "item"),
        ]
    known = library.abilities
    names += [*sheet.feats, *(each.name for each in sheet.abilities)]
    magic, unasked = magic_of(sheet), library.having("comes_unasked")
    names += [
        name for name, each in unasked.items() if _comes_unasked(each, sheet, magic.get(each.school or ""), library)
    ]
    names += [name for name in library.of_kind("god") if name == sheet.god] if sheet.god else []
    for name in names:
        # The list grows as it is read, since what is brought may bring more.
        brought_too = map(library.find, known[name].brings if name in known else ())
        names += [each for each in brought_too if each and each not in names]
    found = {name: known[name] for name in names if name in known}
    for feat in sheet.declared_feats:
        name = library.find(feat.name) or feat.name
        found[name] = _as_ability(feat, known.get(name, Ability()))
    in_edition = (each for each in found.values() if each.only_in in (None, edition))
    replaced = {library.find(name) or name for ability in in_edition for name in ability.replaces}
    own_spells = {library.find(spell.id) for spell in sheet.spells}
    found = {
        name: each for name, each in found.items() if name not in replaced and not (each.use and name in own_spells)
    }
    # What a sheet can lend goes into the log with it.
    lenders = (*found.values(), *(sheet.unique_skills if isinstance(sheet, Monster) else ()))
    lent = (library.find(name) for each in lenders for name in each.lent(each.choices))
    return found | {name: changed(known[name], only_lent=True) for name in lent if name and name not in found}


def _comes_unasked(ability: Ability, sheet: Character | Monster, magic: Magic | None, library: Library) -> bool:
    if ability.comes_with is not None:
        # A monster's figures allow for its armour already.
        counts = isinstance(sheet, Character) or ability.comes_with == "weak_point"
        has_it = counts and getattr(sheet, ability.comes_with, None)
        if not (has_it and ability.school):
            return bool(has_it)
    if magic and is_known(ability, magic.level, sheet, library):
        return True
    classes = (sheet.classes or {}) if ability.classes and isinstance(sheet, Character) else {}
    return any(
        level >= (ability.level or 1) and normal_name(name) in map(normal_name, ability.classes)
        for name, level in classes.items()
    )


def _as_ability(feat: DeclaredFeat, namesake: Ability) -> Ability:
    """Return a sheet's own declared feat. It takes the place of a namesake, whose names and procedure it keeps."""
    when = ("melee",) if feat.melee_only else ()
    procedures = (each for each in namesake.effects if isinstance(each, Runs))
    return Ability(
        ja=namesake.ja,
        also=namesake.also,
        kind="feat",
        declared=True,
        effects=(*procedures, *(Add(add=(each.value,), to=(each.stat,), when=when) for each in feat.attack)),
        lasting=tuple(Add(add=(each.value,), to=(each.stat,)) for each in feat.lasting),
    )


def granted(sheet: Character | Monster) -> tuple[Granted, ...]:
    """Return a sheet's abilities. A sheet that carries no definitions is from a log of version 1."""
    definitions = look_up(sheet, of_version_1()) if sheet.definitions is None else sheet.definitions
    magic = magic_of(sheet)
    defined = (
        found
        for name, ability in definitions.items()
        if (ability.kind != "item" or isinstance(sheet, Character)) and not ability.only_lent
        for entry in [each for each in sheet.abilities if each.name == name] or [Listed(name=name)]
        for found in _through(magic.get(ability.school or ""), entry, ability)
    )
    written = (
        grant(Listed(name=spell.id), Ability(kind="spell", school=spell.school, use=spell), spell.magic_power)
        for spell in sheet.spells
    )
    skills = sheet.unique_skills if isinstance(sheet, Monster) else ()
    return (*defined, *written, *(grant(entry, skill) for skill in skills for entry in skill.entries()))


def _through(magic: Magic | None, entry: Listed, ability: Ability) -> list[Granted]:
    """Return an ability as its school gives it: with Magic Power and an implement, once for each section that casts."""
    if magic is None or ability.use is None:
        return [grant(entry, ability, magic.power if magic else None)]
    if magic.implement and not ability.use.implement:
        ability = changed(ability, use=changed(ability.use, implement=magic.implement))
    entries = [changed(entry, section=each) for each in magic.sections if entry.section is None]
    return [grant(each, ability, magic.power) for each in entries or [entry]]


def as_loot(sheet: Character | Monster, item: str) -> list[Granted]:
    """Return what an item from this monster lets its finder use, if anything."""
    items = ((name, each) for name, each in (sheet.definitions or {}).items() if each.kind == "item")
    return [found for name, each in items if (found := grant(Listed(name=name), each)).answers_to(item)]


def as_lent(sheet: Character | Monster, names: list[str]) -> list[Granted]:
    """Return some abilities that a sheet lends."""
    defined = (Granted(name, each, Listed(name=name), each) for name, each in (sheet.definitions or {}).items())
    named = (each for each in defined if any(map(each.answers_to, names)))
    return [changed(grant(each.entry, each.definition), is_lent=True) for each in named]


def as_wielded(sheet: Character, name: str, effect: Wield, value: int | None) -> Weapon:
    """Return a conjured weapon. Where a sheet does not give its figures' parts, they are its first weapon's."""
    level = max((sheet.classes or {}).get(each, 0) for each in _WARRIORS)
    figures = (level + (sheet.dexterity_bonus or 0), level + sheet.strength_bonus) if level else (0, 0)
    if sheet.weapons and (sheet.classes is None or sheet.dexterity_bonus is None):
        figures = sheet.weapons[0].accuracy, sheet.weapons[0].extra_damage
    return Weapon(
        id=name,
        hand="none",
        uses="tail" if effect.style == "tail" else None,
        category="wrestling" if effect.style else None,
        style=effect.style,
        magic=effect.magic,
        power=effect.wields if isinstance(effect.wields, int) else min(100, max(0, value or 0)),
        critical=effect.critical,
        accuracy=figures[0],
        extra_damage=figures[1],
    )


def elements_of(granted: Granted) -> list[str]:
    """Return the elements of whatever an ability does."""
    triggers = (each.element for each in granted.ability.effects if isinstance(each, Trigger))
    use = granted.ability.use
    return list(filter(None, (granted.entry.element, *((use.element, use.second_element) if use else ()), *triggers)))

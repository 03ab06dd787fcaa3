"""Which abilities a sheet has: looked up once, as it comes into a fight, and carried by the log from then on."""

from bolas.encounter.authoring import frozen, normal_name
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import Library, of_version_1
from bolas.rules.sword_world.facts.abilities.primitives import Add, Runs
from bolas.rules.sword_world.facts.gear import DeclaredFeat
from bolas.rules.sword_world.facts.sheets import Character, Listed, Monster


@frozen
class Granted:
    """An ability as one combatant has it, perhaps with a `value` of their own, or in one `section` only."""

    name: str
    ability: Ability
    value: int = 0
    section: str | None = None

    def answers_to(self, typed: str) -> bool:
        return normal_name(typed) in map(normal_name, (self.name, *self.ability.spellings))


def look_up(sheet: Character | Monster, library: Library) -> dict[str, Ability]:
    """Return the definition of every ability that a sheet has. One that the library lacks may come with the sheet."""
    if isinstance(sheet, Character):
        innate = library.innate(sheet.race, None, sheet.race)
    else:
        innate = library.innate(None, sheet.nature, sheet.name or sheet.id)
    known = {**(sheet.definitions or {}), **library.abilities}
    listed = [*sheet.feats, *(each.name for each in sheet.abilities)]
    found = {name: known[name] for name in (*innate, *listed) if name in known}
    for feat in sheet.declared_feats:
        name = library.find(feat.name) or feat.name
        found[name] = _as_ability(feat, library.abilities.get(name, Ability()))
    return found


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
    return tuple(
        Granted(name, ability, entry.value or 0, entry.section)
        for name, ability in definitions.items()
        for entry in [each for each in sheet.abilities if each.name == name] or [Listed(name=name)]
    )

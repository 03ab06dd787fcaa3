"""Writes docs/rules/ability-list.md from the shipped content: `python -m tests.ability_list`."""

import tomllib

from bolas.encounter.authoring import Reader
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts.abilities.definition import Abilities
from bolas.rules.sword_world.facts.granting import grant
from bolas.rules.sword_world.facts.sheet_parts import Listed
from tests.cast import ROOT

CONTENT = ROOT / "rules/bolas/rules/sword_world/content"
PAGE = ROOT / "docs/rules/ability-list.md"
TITLES = {
    "declared-feats": "Declared feats",
    "feats": "Other feats",
    "techniques": "Techniques and evocations",
    "spells": "Spells",
    "items": "Items",
    "monster-skills": "Monster skills",
    "monsters": "Kinds of monster",
    "races": "Races",
}
INTRODUCTION = """# Every shipped ability

Written from the content by `python -m tests.ability_list`; a test keeps this page current. Each row is what the ability
[says of itself](../gm/library.md#what-it-says-of-itself), and [Abilities](abilities.md) says how to use them.
Where no one is named as having it, a sheet lists it. "Its value" is the `value` that the sheet gives.
A `*` in a name stands for a weapon category, a kind of armour, an element or a school: "that kind".

No rulebook was at hand: the numbers come from fan references, mostly of 2.5, and 2.0 shares them wherever no figure of
its own was found. **† marks an ability whose numbers rest, in whole or part, on a model's memory.** So do each spell's
Critical Value and resistance check, the actions that items take, and the escape from a hold. Check those against your
books, and [replace](../gm/library.md#replacing-a-shipped-ability) what differs.
"""


def who_has_it(ability):
    school = ability.school and f"{ability.school.replace('_', ' ').title()} {ability.level}"
    born = [each.title() for each in (*ability.races, *ability.classifications)]
    others = {"By species": ability.species, "Any with a weak point": ability.comes_with}
    needs = ability.needs and "Listed with " + ", ".join(f"`{each}`" for each in ability.needs)
    return ", ".join(filter(None, [school, *born, *(words for words, holds in others.items() if holds), needs]))


def row(name, ability):
    does = SWORD_WORLD.in_words(grant(Listed(name=name), ability), "en")
    cells = [name + " †" * bool(ability.from_memory), ability.ja, who_has_it(ability), does]
    return "| " + " | ".join(cell.replace("*", r"\*") for cell in cells) + " |"


def written(stem):
    return Reader().read(Abilities, tomllib.loads((CONTENT / f"{stem}.toml").read_text(encoding="utf-8")))


def page():
    parts = [INTRODUCTION]
    for stem, title in TITLES.items():
        rows = "\n".join(row(*each) for each in written(stem).items())
        parts.append(f"## {title}\n\n| Name | Japanese | Who has it | Does |\n|---|---|---|---|\n{rows}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

"""Writes docs/rules/ability-list.md and its pages from the shipped content: `python -m tests.ability_list`."""

import tomllib

from bolas.encounter.authoring import Reader
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts.abilities.definition import Abilities
from bolas.rules.sword_world.facts.granting import grant
from bolas.rules.sword_world.facts.sheet_parts import Listed
from tests.cast import ROOT

CONTENT = ROOT / "rules/bolas/rules/sword_world/content"
PAGE = ROOT / "docs/rules/ability-list.md"
PAGES = PAGE.with_suffix("")
INTRODUCTION = """# Every shipped ability

Written from the content by `python -m tests.ability_list`; a test keeps it all current. Each row is what the ability
[says of itself](../gm/library.md#what-it-says-of-itself), and [Abilities](abilities.md) says how to use them.
Where no one is named as having it, a sheet lists it. "Its value" is the `value` that the sheet gives.
A `*` in a name stands for a weapon category, a kind of armour, an element or a school: "that kind".

No rulebook was at hand: the numbers come from fan references, mostly of 2.5, and 2.0 shares them wherever no figure of
its own was found. **† marks an ability whose numbers rest, in whole or part, on a model's memory.** So do each spell's
Critical Value and resistance check, the actions that items take, and the escape from a hold. Check those against your
books, and [replace](../gm/library.md#replacing-a-shipped-ability) what differs.
"""
HEADING = """One of [the lists of shipped abilities](../ability-list.md). † marks numbers that rest on memory.

| Name | Japanese | Who has it | Does |
|---|---|---|---|
"""


def who_has_it(ability):
    school = ability.school and f"{ability.school.replace('_', ' ').title()} {ability.level}"
    school = school or ", ".join(f"{each.replace('_', ' ').title()} {ability.level or 1}" for each in ability.classes)
    school = school or (ability.level and f"Learnt from level {ability.level}")
    born = [each.replace("_", " ").title() for each in (*ability.races, *ability.classifications)]
    others = {
        "By species": ability.species,
        f"with {ability.comes_with}".replace("_", " "): ability.comes_with,
        f"of {' or '.join(ability.gods)}": ability.gods,
        f"{'of' if ability.second_sword else 'not of'} the Second Sword": school and ability.second_sword is not None,
        ability.contract: ability.contract,
        f"{' or '.join(ability.magispheres)} magisphere": ability.magispheres,
    }
    needs = ability.needs and "Listed with " + ", ".join(f"`{each}`" for each in ability.needs)
    return ", ".join(filter(None, [school, *born, *(words for words, holds in others.items() if holds), needs]))


def row(name, ability):
    does = SWORD_WORLD.in_words(grant(Listed(name=name), ability), "en")
    cells = [name + " †" * bool(ability.from_memory), ability.ja or "", who_has_it(ability), does]
    return "| " + " | ".join(cell.replace("*", r"\*") for cell in cells) + " |"


def written(file):
    return Reader().read(Abilities, tomllib.loads(file.read_text(encoding="utf-8")))


def pages():
    """Return the text of the index, and of a page for each file of content, by its path."""
    found, links = {}, []
    for file in sorted(CONTENT.rglob("*.toml")):
        parts = file.relative_to(CONTENT).with_suffix("").parts
        title = ": ".join(each.replace("-", " ").capitalize() for each in parts)
        rows = "".join(row(*each) + "\n" for each in written(file).items())
        path = PAGES / f"{'-'.join(parts)}.md"
        found[path] = f"# {title}\n\n{HEADING}{rows}"
        links.append(f"- [{title}]({PAGES.name}/{path.name})\n")
    return {PAGE: f"{INTRODUCTION}\n{''.join(links)}", **found}


if __name__ == "__main__":
    PAGES.mkdir(exist_ok=True)
    texts = pages()
    for stale in set(PAGES.iterdir()) - set(texts):
        stale.unlink()
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")

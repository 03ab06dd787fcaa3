"""Writes docs/rules/ability-list.md from the shipped content: `python -m tests.ability_list`."""

import tomllib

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

Written from the content by `python -m tests.ability_list`; a test keeps this page current. The words in each row are
those of [a library](../gm/library.md), and [Abilities](abilities.md) says how to use them. A `*` in a name stands for a
weapon category, a kind of armour, an element or a school.

No rulebook was at hand: the numbers come from fan references, mostly of 2.5, and 2.0 shares them wherever no figure of
its own was found. **† marks an ability whose numbers rest, in whole or part, on a model's memory.** So do each spell's
Critical Value and resistance check, the actions that items take, and the escape from a hold. Check those against your
books, and [replace](../gm/library.md#replacing-a-shipped-ability) what differs.
"""
CONDITIONS = {"when": ("when", " and "), "when_any": ("with", " or "), "unless": ("unless", " or ")}
NAMING = ("ja", "also", "kind", "for_each", "replaces", "from_memory")


def listed(value, joint=", "):
    return joint.join(map(str, value)) if isinstance(value, list) else str(value)


def setting(key, value):
    return (
        key
        if value is True
        else f"{key} {listed(value, ' + ' if key in ('amount', 'standard_value', 'times') else '/')}"
    )


def effect(table):
    own = {
        key: value for key, value in table.items() if key not in (*CONDITIONS, "edition", "term", "known", "refusal")
    }
    if "add" in own:
        amount = own.pop("add")
        words = [
            f"{listed(own.pop('to'), '/')} {f'{amount:+}' if isinstance(amount, int) else '+' + listed(amount, ' + ')}"
        ]
    else:
        words = []
    words = [", ".join([*words, *(setting(*each) for each in own.items())])]
    words += (f"{word} {listed(table[key], joint)}" for key, (word, joint) in CONDITIONS.items() if key in table)
    return " ".join(words) + (f" ({table['edition']})" if "edition" in table else "")


def row(name, table):
    parts = ("effects", "use", "lasting")
    rest = (setting(key, value) for key, value in table.items() if key not in (*NAMING, *parts, "species"))
    how = ", ".join([*rest, *["by name"] * ("species" in table)])
    does = [
        "; ".join(map(effect, table.get("effects", []))),
        "use" in table and "**Use:** " + ", ".join(setting(*each) for each in table["use"].items()),
        "lasting" in table and "**Lasting:** " + "; ".join(map(effect, table["lasting"])),
    ]
    idle = "The GM rules it" if table.get("manual") else "Nothing beyond the sheet's own figures"
    cells = [
        name + " †" * table.get("from_memory", False),
        table.get("ja", ""),
        how,
        ". ".join(filter(None, does)) or idle,
    ]
    return "| " + " | ".join(cell.replace("*", r"\*").replace(r"\*\*", "**") for cell in cells) + " |"


def page():
    parts = [INTRODUCTION]
    for stem, title in TITLES.items():
        abilities = tomllib.loads((CONTENT / f"{stem}.toml").read_text(encoding="utf-8"))
        rows = "\n".join(row(*each) for each in abilities.items())
        parts.append(f"## {title}\n\n| Name | Japanese | How | Does |\n|---|---|---|---|\n{rows}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

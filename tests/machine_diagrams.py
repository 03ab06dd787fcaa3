"""Writes docs/contributing/machines.md from the machines' declarations: `python -m tests.machine_diagrams`."""

from bolas.encounter.model.shared_machines import SHARED_MACHINES
from bolas.encounter.play.ruleset import find_ruleset
from tests.cast import ROOT

INTRODUCTION = """# State machines

`transitions` draws these from the declarations. Run `python -m tests.machine_diagrams` after a change; a test keeps
this page current. A host can [watch](../embedding/python-api.md#watching-a-combatant) any machine that a combatant has
one of.

Each arrow is a trigger. An event that asks for an arrow that is not here is an `IllegalTransition` when the log is
opened. An arrow with a sentence on it, such as "turn is done", is derived: no event asks for it, and it is taken as
that happens.
"""


def page():
    groups = {
        "Every game": SHARED_MACHINES,
        "Sword World": find_ruleset("sw2.0").machines,
        "D6": find_ruleset("d6").machines,
    }
    parts = [INTRODUCTION]
    for title, machines in groups.items():
        parts.append(f"## {title}\n")
        for machine in machines:
            each = f"A combatant has one for each {machine.each}.\n\n" if machine.each else ""
            parts.append(f"### {machine.name}\n\n{each}```mermaid\n{machine.diagram()}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    (ROOT / "docs/contributing/machines.md").write_text(page(), encoding="utf-8")

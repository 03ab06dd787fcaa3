"""Writes docs/contributing/machines.md from the machines' declarations: `python -m tests.machine_diagrams`."""

from bolas.encounter.model.shared_machines import SHARED_MACHINES
from bolas.encounter.play.ruleset import find_ruleset
from tests.cast import ROOT

INTRODUCTION = """# State machines

Drawn from the declarations by `python -m tests.machine_diagrams`; a test keeps this page current. Each arrow is a
trigger. An event that asks for an arrow that is not here is an error when the log is opened.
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
        parts += [f"### {machine.name}\n\n```mermaid\n{machine.diagram()}\n```\n" for machine in machines]
    return "\n".join(parts)


if __name__ == "__main__":
    (ROOT / "docs/contributing/machines.md").write_text(page(), encoding="utf-8")

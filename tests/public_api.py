"""Lists all that a release promises. `python -m tests.public_api` adds what is new to api.txt, and removes nothing."""

import re

import typer

from bolas.encounter import find_ruleset
from bolas.encounter.model.shared_machines import SHARED_MACHINES
from bolas.encounter.text.catalogue import package_templates
from bolas.hosts.cli import build_app
from bolas.hosts.desk.methods import Desk
from bolas.hosts.protocol.methods import METHODS
from tests.api_pin.comparison import Required, broken
from tests.api_pin.protocol_results import result_lines
from tests.api_pin.python_names import python_lines
from tests.api_pin.wire_shapes import record_lines, value_lines
from tests.cast import ROOT

SNAPSHOT = ROOT / "tests/api.txt"
GAMES = ("sw2.0", "d6")
DESK = Desk(lambda name: None, str).methods()


def command_lines(command, path):
    yield path
    for parameter in command.params:
        for line in (f"{path} {flag}" for flag in parameter.opts):
            yield Required(line, path) if parameter.required else f"{line}?"
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_lines(inner, f"{path} {name}")


def game_lines(game):
    for cls in game.all_reducers:
        yield from record_lines(f"event {game.id} {cls.type}", cls, exact=True)
    for do, rule in game.all_rules.items():
        yield from record_lines(f"command {game.id} {do}", rule.command)
    for cls in game.sheets:
        yield from record_lines(f"sheet {game.id} {cls.kind}", cls)
    yield from record_lines(f"options {game.id}", game.options)
    yield from value_lines(f"stat {game.id}", game.stats.names)
    yield from (f"status {game.id} {field}" for field in game.status_type.__annotations__)
    for machine in (*SHARED_MACHINES, *game.machines):
        yield from value_lines(f"machine {game.id} {machine.name} state", machine.states)
        yield from value_lines(f"machine {game.id} {machine.name} trigger", {trigger for _, trigger in machine.lookup})


def code_lines():
    for package in ("bolas.encounter", "bolas.replay", "bolas.hosts", *(find_ruleset(game).messages for game in GAMES)):
        codes = package_templates(package, "en")
        yield from (f"code {code}" for code in codes if re.match(r"(error|refusal|warning|finding|term)\.", code))


def promises():
    return {
        *command_lines(typer.main.get_command(build_app()), "cli bolas"),
        *python_lines(),
        *(line for name, method in METHODS.items() for line in record_lines(f"protocol {name}", method.params)),
        *(line for name, method in DESK.items() for line in record_lines(f"protocol {name}", method.params)),
        *result_lines(),
        *(line for game in GAMES for line in game_lines(find_ruleset(game))),
        *code_lines(),
    }


def pinned():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


def pin(lines):
    """Add lines to the snapshot, unless they break it."""
    if breaks := broken(pinned(), lines):
        raise SystemExit("\n".join(["Nothing was added, since this breaks what was released:", *breaks]))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(pinned() | lines)), encoding="utf-8")


if __name__ == "__main__":
    pin(promises())

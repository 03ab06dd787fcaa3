"""Lists all that a release promises. `python -m tests.public_api` adds what is new to api.txt, and removes nothing."""

import importlib
import inspect
import re

import attrs
import typer

from bolas.encounter import find_ruleset
from bolas.encounter.catalogue import package_templates
from bolas.encounter.values import fields_of
from bolas.hosts.cli import build_app
from bolas.hosts.protocol.methods import METHODS
from tests.cast import ROOT

SNAPSHOT = ROOT / "tests/api.txt"
GAMES = ("sw2.0", "d6")


def public_modules():
    """Return each module that has an `__all__`."""
    files = sorted(file for file in ROOT.glob("*/bolas/**/*.py") if "\n__all__" in file.read_text(encoding="utf-8"))
    names = [".".join(file.relative_to(ROOT).with_suffix("").parts[1:]).removesuffix(".__init__") for file in files]
    return [importlib.import_module(name) for name in names]


def public_values():
    """Yield each public name with its value, and the public methods and properties of each class."""
    for module in public_modules():
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            for cls in value.__mro__ if inspect.isclass(value) else ():
                for member, inner in vars(cls).items() if cls.__module__.startswith("bolas.") else ():
                    is_code = inspect.isroutine(inner) or isinstance(inner, property)
                    if is_code and not member.startswith("_") and member != "check":
                        yield f"{module.__name__}.{name}.{member}", getattr(value, member)


def has_own_init(cls):
    return inspect.isfunction(cls.__init__) and cls.__init__.__module__ != "typing"


def parameters(name, value):
    """Yield a line for each parameter, so that adding an optional one only adds a line."""
    if inspect.isfunction(value) or inspect.ismethod(value) or (inspect.isclass(value) and has_own_init(value)):
        listed = [each for each in inspect.signature(value).parameters.values() if each.name != "self"]
        for position, each in enumerate(listed, 1):
            place = "keyword" if each.kind is each.KEYWORD_ONLY else position
            plain = type(each.default) in (bool, int, str, type(None)) or each.default == ()
            default = "" if each.default is each.empty else f" = {each.default!r}" if plain else " = ..."
            yield f"python {name}({place}: {each.name}{default})"


def command_lines(command, path):
    yield f"cli {path}"
    for parameter in command.params:
        yield from (f"cli {path} {flag}" for flag in parameter.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_lines(inner, f"{path} {name}")


def keys(prefix, cls):
    return [prefix, *(f"{prefix} {each.name}{'' if each.default is attrs.NOTHING else '?'}" for each in fields_of(cls))]


def promises():
    lines = list(command_lines(typer.main.get_command(build_app()), "bolas"))
    for name, value in public_values():
        lines += [f"python {name}", *parameters(name, value)]
    for name, method in METHODS.items():
        lines += keys(f"protocol {name}", method.params)
    for game in map(find_ruleset, GAMES):
        lines += [line for cls in game.all_reducers for line in keys(f"event {game.id} {cls.type}", cls)]
        lines += [line for do, rule in game.all_rules.items() for line in keys(f"command {game.id} {do}", rule.command)]
        lines += [f"status {game.id} {field}" for field in game.status_type.__annotations__]
    for package in ("bolas.encounter", "bolas.replay", "bolas.hosts", *(find_ruleset(game).messages for game in GAMES)):
        codes = package_templates(package, "en")
        lines += [f"code {code}" for code in codes if re.match(r"(error|refusal|warning|finding|term)\.", code)]
    return set(lines)


def pinned():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(pinned() | promises())), encoding="utf-8")

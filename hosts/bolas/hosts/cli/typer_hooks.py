"""Keeps Typer quick to start, and words `--help` in the user's language.

The texts are read only when help is shown. Flags, texts and paths are passed on unchecked: newer releases of Typer
load pydantic to check any value, which took 0.15 s of the 0.33 s of `bolas roll`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from bolas.encounter.text.catalogue import package_templates
from bolas.hosts.cli.terminal import terminal


def describe(command: Any, path: str = "bolas") -> None:
    """Have a command of Typer's making, and those under it, take their help from `messages`."""
    command.get_help = partial(_help, command, path)
    for name, inner in getattr(command, "commands", {}).items():
        describe(inner, f"{path}.{name}")


def _help(command: Any, path: str, context: Any) -> str:
    english, texts = (package_templates(__package__, language) for language in ("en", terminal.language))
    command.help = texts[f"{path}._"]
    for parameter in command.params:
        parameter.help = texts.get(f"{path}.{parameter.name}") or texts[f"common.{parameter.name}"]
    for name, inner in getattr(command, "commands", {}).items():
        inner.short_help = texts[f"{path}.{name}._"]
    shown: str = type(command).get_help(command, context)
    for code in (code for code in texts if code.startswith("frame.")):
        shown = shown.replace(english[code], texts[code])
    return shown


_CONVERTERS: dict[object, Callable[[Any], object]] = {bool: bool, str: str, Path: Path, list[str]: list}


def spare_checks(command: Any) -> None:
    """Change a command of Typer's making, and those under it. With a Typer that works otherwise, do nothing."""
    make_help_option = command.get_help_option
    command.get_help_option = lambda context: _spared(make_help_option(context))
    for parameter in command.params:
        _spared(parameter)
    for inner in getattr(command, "commands", {}).values():
        spare_checks(inner)


def _spared(parameter: Any) -> Any:
    convert = _CONVERTERS.get(getattr(getattr(parameter, "type_descriptor", None), "annotation", None))
    if convert is not None:
        unchecked = SimpleNamespace(coerce=lambda value, **_: None if value is None else convert(value))
        parameter.get_runtime_param = lambda: unchecked
    return parameter

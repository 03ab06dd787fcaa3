"""Passes flags, texts and paths to a command unchecked, since they need no check.

Newer releases of Typer load pydantic to check any value, which took 0.15 s of the 0.33 s of `bolas roll`.
"""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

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

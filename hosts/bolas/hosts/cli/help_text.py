"""Words `--help` in the user's language. The texts are read only when help is shown."""

from functools import partial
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

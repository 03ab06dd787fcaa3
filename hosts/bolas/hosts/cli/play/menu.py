"""Groups a long list of commands into a menu that fits on a screen."""

from collections.abc import Iterable, Sequence

import attrs

from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.commands import Command
from bolas.encounter.model.values import changed
from bolas.encounter.odds.asking import named_targets
from bolas.encounter.play.argument import Argument
from bolas.encounter.play.referee import Action
from bolas.replay.story.narration import Narrator

ROWS = 16

Row = tuple[Command, ...]
"""One command, or several that open a menu of their own."""


def offers(actions: Iterable[Action]) -> dict[Command, tuple[Argument, ...]]:
    """Return the legal commands, each with what is then asked. Those that differ only in whom they are at become one,
    where it can take several targets.
    """
    found: dict[Command, tuple[Argument, ...]] = {}
    for action in (each for each in actions if each.refusal is None):
        command, arguments = action.command, action.arguments
        for wide in (each for each in arguments if each.kind == "targets" and each.low):
            command = changed(command, **dict.fromkeys(wide.replaces))
            earlier = [option for each in found.get(command, ()) if each.name == wide.name for option in each.options]
            options = (*earlier, *(each for each in wide.options if each not in earlier))
            arguments = tuple(
                changed(each, options=options, required=True) if each is wide else each for each in arguments
            )
        found[command] = arguments
    return found


def aimed_at(actions: Iterable[Action], offered: Command) -> list[str]:
    """Return whom the actions are listed at that became one offer: the foes, say, where allies may be named too."""
    return [who for each in actions if offered in offers([each]) for who in named_targets(each.command)]


def rows_for(commands: Sequence[Command]) -> list[Row]:
    """Part commands by the first thing in which they differ, and go on parting while the menu has room."""
    rows = _parted(tuple(commands))
    while True:
        # Rows of one kind open together or not at all, and the kind that adds fewest rows goes first.
        opened = [_with_kind_parted(rows, do) for do in dict.fromkeys(row[0].do for row in rows)]
        fitting = [each for each in opened if len(rows) < len(each) <= ROWS]
        if not fitting:
            return rows
        rows = min(fitting, key=len)


def label(row: Row, narrator: Narrator, *, lacks_targets: bool = False) -> str:
    """Return a command's words, or the words for what several have in common."""
    first, *others = (narrator.view.ruleset.codec.write(command) for command in row)
    if not others:
        return narrator.open_command(first, ["target"] if lacks_targets else [])
    required = {field.name for field in fields_of(type(row[0])) if field.default is attrs.NOTHING}
    shared = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    open_ended = [key for key in (*required, "target") if isinstance(first.get(key), str)]
    of_any = required - shared.keys() - {"target"} and narrator.catalogue.template(f"any.{row[0].do}")
    words = of_any or narrator.open_command(shared, open_ended)
    return narrator.catalogue.text("play.group", command=words, count=len(row))


def _with_kind_parted(rows: list[Row], do: str) -> list[Row]:
    return [part for row in rows for part in (_parted(row) if row[0].do == do else [row])]


def _parted(row: Row) -> list[Row]:
    for key in ("do", *(field.name for field in fields_of(type(row[0])))) if row else ():
        parts: dict[str, list[Command]] = {}
        for command in row:
            parts.setdefault(repr(getattr(command, key)), []).append(command)
        if len(parts) > 1:
            return [tuple(part) for part in parts.values()]
    return [row[:1]] if row else []

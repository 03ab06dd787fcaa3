"""Gets a command's arguments at the terminal: typed as `key=value`, or asked for one question at a time."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

import attrs

from bolas.encounter.model.annotations import fields_of, outline_of
from bolas.encounter.model.commands import Command, Join
from bolas.encounter.model.values import Json
from bolas.encounter.play.argument import Argument
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.chat_commands import key_values
from bolas.hosts.chat_commands.bearings import point_in
from bolas.hosts.chat_commands.interpreter import Line
from bolas.hosts.chat_commands.prompt_answers import yes_or_no
from bolas.hosts.chat_commands.spellings import is_spelled
from bolas.hosts.chat_commands.words import narrow
from bolas.hosts.cli.terminal import terminal
from bolas.replay import Narrator


def usage(cls: type[Command]) -> str:
    """Return a command's name and arguments, the optional ones in brackets."""
    if cls is Join:
        return "join sheet=FILE [id=…] [side=…] [reason=…]"
    words = [cls.do]
    for field in sorted(fields_of(cls), key=lambda field: field.kw_only):
        wanted = outline_of(field.type).options[0]
        values = "|".join(wanted.base) if wanted.kind == "choice" else "true|false" if wanted.base is bool else "…"
        if field.name != "actor":
            words.append(f"{field.name}={values}" if field.default is attrs.NOTHING else f"[{field.name}={values}]")
    return " ".join(words)


def join_from_file(line: Line, warnings: list[InputWarning]) -> Json:
    """Return the command for `join sheet=FILE`. Any other key but `reason` replaces the sheet's."""
    from bolas.hosts.files.sheet_file import load_sheet

    table: Json = {}
    for word in line.words:
        if word.key is None:
            raise InvalidInput("play_bad_argument", word=word.text[:100], usage=usage(Join))
        key_values.put(table, Join, word.key, word.text, ())
    reason = table.pop("reason", "")
    sheet = load_sheet(Path(str(table.pop("sheet"))), warnings)
    return {"do": Join.do, "combatant": sheet | table, "reason": reason}


_ROWS = re.compile(r"([0-9]{1,6})(?:[-~〜]([0-9]{1,6}))?")


class Questions:
    """A `command` in the making. It is whole once nothing is `left` to ask. "All" are those it is `meant` for."""

    def __init__(
        self, command: Json, arguments: Iterable[Argument], narrator: Narrator, meant: Collection[object] = ()
    ) -> None:
        self.command = dict(command)
        self._meant = meant
        self.left = [each for each in arguments if each.required or each.kind != "text"]
        self._narrator = narrator

    def show(self, odds_after: Callable[[Json], str]) -> None:
        """Ask the next question. Each target is followed by the odds of the command at that one alone."""
        argument, say = self.left[0], self._narrator.catalogue.text
        gaps = ["target" if each.kind == "targets" else each.name for each in self.left if each.required]
        terminal.say(self._narrator.open_command(self.command, gaps), bold=True)
        asked = say(f"play.ask.{argument.kind}", what=self._narrator.argument(argument), **vars(argument))
        terminal.say(asked if argument.required else say("play.ask.optional", question=asked))
        for number, option in enumerate(argument.options_given(self.command), 1):
            odds = odds_after(argument.given_to(self.command, [option])) if argument.kind == "targets" else ""
            terminal.say(f"{number:>3}  {self._narrator.option(argument, option)}{odds}")

    def answer(self, line: str) -> None:
        """Take an answer. An empty one skips what is optional."""
        argument = self.left[0]
        if line:
            self.command = argument.given_to(self.command, self._value(argument, narrow(line).lower(), line))
        if line or not argument.required:
            del self.left[0]

    def _value(self, argument: Argument, plain: str, line: str) -> object:
        options = argument.options_given(self.command)
        if argument.kind in ("choice", "targets"):
            rows = self._all_of(options) if is_spelled(line, "say.word.all") else _rows_in(plain, len(options))
            if argument.kind == "choice" and len(rows) == 1:
                return options[rows[0] - 1]
            if argument.kind == "targets" and rows and _is_within(len(rows), argument):
                return [options[row - 1] for row in rows]
        elif argument.kind == "number":
            if re.fullmatch(r"[+-]?[0-9]{1,20}", plain) and _is_within(int(plain), argument):
                return int(plain)
        elif argument.kind == "point":
            if point := point_in(line):
                return point
        elif argument.kind != "flag":
            return line
        elif (agreed := yes_or_no(line)) is not None:
            return agreed
        question = self._narrator.catalogue.text(
            f"play.ask.{argument.kind}", what=self._narrator.argument(argument), **vars(argument)
        )
        raise InvalidInput("play_bad_answer", answer=line[:100], question=question)

    def _all_of(self, options: Sequence[object]) -> list[int]:
        ids = dict(enumerate((each["target"] if isinstance(each, dict) else each for each in options), 1))
        return [row for row, who in ids.items() if who in self._meant] or list(ids)


def _is_within(number: int, argument: Argument) -> bool:
    return (argument.low is None or argument.low <= number) and (argument.high is None or number <= argument.high)


def _rows_in(text: str, count: int) -> list[int]:
    """Return the rows in `1 3`, `1,3` or `2-5`, each once, or none if the text is something else."""
    rows: list[int] = []
    for word in filter(None, re.split(r"[\s,、]+", text)):
        match = _ROWS.fullmatch(word)
        if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= count:
            return []
        rows += range(int(match[1]), int(match[2] or match[1]) + 1)
    return list(dict.fromkeys(rows))

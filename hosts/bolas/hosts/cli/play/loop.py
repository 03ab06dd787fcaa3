"""The loop of `bolas play`: show what is wanted, read a line, act on it."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, GmCommand, Join, Start
from bolas.encounter.model.events import Prompted
from bolas.encounter.model.values import Json, changed
from bolas.encounter.odds.asking import has_odds, named_targets
from bolas.encounter.play.argument import Argument
from bolas.encounter.text.errors import BolasError, Conflict, InputWarning, InvalidInput, Refused
from bolas.encounter.text.names import normal_name, suggest
from bolas.hosts import menu
from bolas.hosts.chat_commands import prompt_answers, replies
from bolas.hosts.chat_commands.interpreter import Interpreter
from bolas.hosts.chat_commands.matching import Candidate
from bolas.hosts.chat_commands.spellings import ANSWER, PREVIEW, is_spelled, verbs
from bolas.hosts.chat_commands.words import joined, narrow, number_in
from bolas.hosts.cli.play import command_input
from bolas.hosts.cli.play.command_input import Questions
from bolas.hosts.cli.play.dice_tray import DiceTray
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.odds import catch_text, in_brief
from bolas.replay import Narrator, View
from bolas.replay.story.why import why

_ROWS = 16
_SHORT = {"u": "undo", "r": "redo", "s": "status", "x": "refused", "b": "back", "q": "quit", "?": "help", "h": "help"}
_HELP = ("number", "said", "typed", "dice", "undo", "void", "refused", "status", "why", "gm", "mode", "back", "quit")


class Table:
    """One sitting. Everything that it does to the fight is stored before it is shown."""

    def __init__(self, encounter: Encounter, *, roll_for_them: bool) -> None:
        self._encounter = encounter
        self._narrator = Narrator(View.of(encounter), terminal.language)
        self._say = self._narrator.catalogue.text
        self._tray = DiceTray(encounter, automatic=roll_for_them)
        self._told = encounter.seq
        self._actor: str | None = None
        self._opened: list[list[Json]] = []
        self._offered: list[Callable[[], object]] = []
        self._questions: Questions | None = None
        self._out_of_turn = False
        self._needs_menu = True
        self._words: dict[str, Callable[[str], object]] = {
            "undo": lambda _: encounter.undo(),
            "redo": lambda _: encounter.redo(),
            "void": lambda _: encounter.void(),
            "status": self._show_status,
            "why": self._show_why,
            "refused": self._show_refused,
            "gm": self._gm,
            "dice": self._set_dice,
            "back": self._back,
            "help": self._show_help,
            "quit": _leave,
            "exit": _leave,
        }

    def run(self, *, recap_after: int) -> None:
        """Tell the events after `recap_after`, then play until the user quits or the input ends."""
        terminal.narrate(self._narrator, self._encounter.events(recap_after))
        self._show_status("")
        terminal.say(self._say("play.welcome"))
        while True:
            if self._needs_menu:
                self._show_what_is_wanted()
            try:
                self._take(_read_line())
            except EOFError:
                return
            except Conflict:
                raise
            except BolasError as error:
                self._tell_news()
                terminal.complain(error, self._narrator.catalogue)
            self._tell_news()

    def _take(self, line: str) -> None:
        prompt = self._encounter.prompt
        first, rest = (*line.split(maxsplit=1), "", "")[:2]
        word = narrow(first).lower()
        word = _SHORT.get(word, word)
        if prompt is not None and prompt.dice is not None and (not line or prompt_answers.rolls_in(line)):
            self._answer(prompt, line)
        elif self._questions is not None and word not in self._words and "=" not in narrow(line):
            self._questions.answer(line)
            self._ask_on(self._questions)
        elif not line:
            self._needs_menu = True
        elif word.isascii() and word.isdecimal() and not rest:
            self._pick(word)
        elif prompt is not None and prompt_answers.options_named(prompt, line, self._listener().narrators):
            self._answer(prompt, line)
        elif word in self._words and not (word == "back" and rest):
            self._words[word](rest)
        else:
            self._hear(line)

    def _listener(self) -> Interpreter:
        return Interpreter(self._encounter, self._narrator)

    def _pick(self, number: str) -> None:
        if len(number) > 6 or not 1 <= int(number) <= len(self._offered):
            raise InvalidInput("play_no_such_row", number=number[:20])
        self._offered[int(number) - 1]()

    def _hear(self, text: str) -> None:
        """Act on a chat line."""
        listener, prompt = self._listener(), self._encounter.prompt
        line = listener.parse(text)
        if line.verb is None:
            name, known = text.split()[0][:100], [*self._words, *verbs(self._encounter.ruleset)]
            raise InvalidInput("play_not_understood", name=name, suggestion=suggest(name, known))
        if line.verb in self._words:
            self._words[line.verb](joined(line.words) or next(iter(line.actors), ""))
        elif line.verb == PREVIEW:
            for each in listener.previewed(line):
                terminal.say(each)
        elif line.verb == ANSWER and prompt is not None:
            self._answer(prompt, joined(line.words))
        elif line.verb == ANSWER:
            if (number := number_in(joined(line.words))) is None:
                raise InvalidInput("say_nothing_asked")
            self._pick(str(number))
        elif line.verb == Join.do and any(word.key == "sheet" for word in line.words):
            warnings: list[InputWarning] = []
            command = command_input.join_from_file(line, warnings)
            for warning in warnings:
                terminal.complain(warning)
            self._play(command)
        else:
            self._play_or_offer(listener, listener.commands(line, self._actor))

    def _play_or_offer(self, listener: Interpreter, found: list[Candidate]) -> None:
        if len(found) == 1 and not found[0].needs_asking:
            self._play(found[0].table)
            return
        self._offered = []
        terminal.say(self._say("play.which"), bold=True)
        for each in found[:_ROWS]:
            self._offer(listener.line_for(each), partial(self._play, each.table))
        if len(found) > _ROWS:
            terminal.say(self._say("say.more", count=len(found) - _ROWS))

    def _answer(self, prompt: Prompted, text: str) -> None:
        if prompt.dice is None:
            self._tray.choose(prompt, prompt_answers.chosen(prompt, text, self._listener().narrators))
        elif not text or is_spelled(text, "say.word.roll"):
            self._tray.answer(prompt, [])
        else:
            self._tray.answer(prompt, prompt_answers.given_rolls(prompt, text))

    def _play(self, table: Json) -> None:
        reader = self._encounter.ruleset.reader(self._encounter.head.options)
        command = self._encounter.ruleset.read_command(table, reader)
        for warning in reader.warnings:
            terminal.complain(warning)
        self._tray.play(command)

    def _tell_news(self) -> None:
        if self._told < self._encounter.seq:
            terminal.narrate(self._narrator, self._encounter.events(self._told))
            self._told, self._actor, self._opened, self._needs_menu = self._encounter.seq, None, [], True
            self._questions, self._out_of_turn = None, False
            if self._encounter.state.over:
                self._show_status("")
        for warning in self._tray.take_warnings():
            terminal.complain(warning, self._narrator.catalogue)

    def _show_what_is_wanted(self) -> None:
        self._needs_menu, self._offered = False, []
        prompt, actors = self._encounter.prompt, self._encounter.next_actors()
        if self._actor is None and len(actors) == 1 and not self._out_of_turn:
            self._actor = actors[0]
        terminal.say()
        if prompt is not None:
            self._show_prompt(prompt)
        elif self._questions is not None:
            self._questions.show(self._odds_after)
        elif self._actor is not None:
            self._show_actions(self._actor, is_on_turn=self._actor in actors)
        elif self._out_of_turn:
            terminal.say(self._say("play.who_off_turn"), bold=True)
            self._offer_actors(self._encounter.off_turn_actors())
        elif actors:
            terminal.say(self._say("play.who", round=self._encounter.state.round), bold=True)
            self._offer_actors(actors)
            self._offer_out_of_turn()
        else:
            self._show_aftermath()
        if self._questions or self._opened or self._out_of_turn or (self._actor and [self._actor] != actors):
            terminal.say(f"  b  {self._say('play.back')}")

    def _show_actions(self, who: str, *, is_on_turn: bool) -> None:
        heading = "play.turn" if is_on_turn and not self._out_of_turn else "play.off_turn"
        terminal.say(self._say(heading, round=self._encounter.state.round, who=who), bold=True)
        self._show_distances(who)
        rules, state = self._encounter.ruleset.all_rules, self._encounter.state
        items = (
            self._opened[-1]
            if self._opened
            else menu.Menu(self._encounter, who, self._narrator).items(
                lambda command: not (self._out_of_turn and rules[command.do].needs_turn(state))
            )
        )
        told: set[str | None] = {None}
        adjustable: dict[str, Callable[[], object]] = {}
        for depth, item, is_heading in _unfolded(items):
            if is_heading:
                terminal.say("  " * depth + f"  {item['label']}:")
            else:
                self._offer_item(item, depth, adjustable)
            # What an ability does is said once, under the first row that is all about it.
            if item.get("summary") not in told:
                told.add(item["summary"])
                terminal.say("  " * depth + f"       {item['summary']}")
        for words, ask in adjustable.items():
            self._offer(words, ask)
        if not (self._opened or self._out_of_turn or state.over):
            self._offer_out_of_turn()

    def _offer_item(self, item: Json, depth: int, adjustable: dict[str, Callable[[], object]]) -> None:
        leaves, words = list(menu.leaves_of(item)), item["label"]
        fields, listed = leaves[0]["command"], [menu.argument_of(each) for each in item.get("arguments", ())]
        arguments = [each for each in listed if each.kind != "point"]
        # A point stands in for targets or a way to go, so it has a row of its own.
        for point in (each for each in listed if each.kind == "point"):
            rest = point.left_open_in(fields)
            asked = [changed(point, required=True), *(each for each in arguments if each.name not in point.replaces)]
            adjustable[self._narrator.open_command(rest, [point.name])] = partial(self._ask, rest, asked)
        if "command" in item:
            words += self._odds_after(fields) + (f"  [{item['note']}]" if "note" in item else "")
        elif arguments:
            # Its items differ only in whom they are at, so one question stands for them all.
            wide = next(each for each in arguments if each.kind == "targets")
            fields = wide.left_open_in(fields)
            arguments = [changed(each, required=True) if each is wide else each for each in arguments]
        else:
            words = self._say("play.group", command=words, count=len(leaves))
            self._offer(words, partial(self._open, item["items"]), depth)
            return
        is_open = any(each.name not in fields for each in arguments)
        state = self._encounter.state
        sides = {state[each["target"]].side for each in leaves if "target" in each}
        meant = [each.id for each in state.present() if each.side in sides]
        self._offer(words, partial(self._ask, fields, arguments if is_open else (), meant), depth)
        # The row already suggests a figure, so it plays at once, and one at the end asks for another.
        if arguments and not is_open:
            rest = {key: each for key, each in fields.items() if all(key != one.name for one in arguments)}
            needed = [changed(each, required=True) for each in arguments]
            adjustable[self._narrator.open_command(rest, fields)] = partial(self._ask, rest, needed)

    def _odds_after(self, table: Json) -> str:
        """Return what to add to a row for a command, which is nothing if the command is not whole or has no odds."""
        ruleset = self._encounter.ruleset
        with suppress(Refused, InvalidInput):
            command = ruleset.read_command(table, ruleset.reader(self._encounter.head.options))
            if has_odds(ruleset, command):
                told = in_brief(self._encounter.odds(command), command, self._encounter.state, self._narrator.catalogue)
                catch = self._encounter.preview(command)
                if {each.target for each in catch.caught} - {*named_targets(command), table["actor"]}:
                    told += f" / {catch_text(catch, self._narrator.catalogue)}"
                return told and f"  ({told})"
        return ""

    def _show_aftermath(self) -> None:
        actors = self._encounter.off_turn_actors()
        closing = [
            each for each in self._encounter.gm_commands() if each.do in self._encounter.ruleset.closing_commands
        ]
        terminal.say(self._say("play.aftermath" if actors else "play.over"), bold=True)
        self._offer_actors(actors)
        for form in closing if self._encounter.state.over else ():
            self._offer(self._narrator.form(form), partial(self._ask, {"do": form.do}, form.arguments))

    def _offer_actors(self, actors: Iterable[str]) -> None:
        for who in actors:
            self._offer(self._narrator.view.names[who], partial(self._call, who))

    def _offer_out_of_turn(self) -> None:
        if others := [who for who in self._encounter.off_turn_actors() if who != self._actor]:
            self._offer(self._say("play.out_of_turn", who=others), self._leave_the_turn)

    def _leave_the_turn(self) -> None:
        self._actor, self._out_of_turn, self._needs_menu = None, True, True

    def _ask(self, command: Json, arguments: Iterable[Argument], meant: Collection[object] = ()) -> None:
        self._ask_on(Questions(command, arguments, self._narrator, meant))

    def _ask_on(self, questions: Questions) -> None:
        self._questions, self._needs_menu = questions if questions.left else None, True
        if questions.left:
            return
        if "centre" not in questions.command:
            self._play(questions.command)
            return
        # A circle is seen before it is cast.
        terminal.say(catch_text(self._encounter.preview(questions.command), self._narrator.catalogue))
        terminal.say(self._say("play.confirm"), bold=True)
        self._offered, self._needs_menu = [], False
        self._offer(self._narrator.open_command(questions.command, ()), partial(self._play, questions.command))

    def _show_prompt(self, prompt: Prompted) -> None:
        terminal.say(self._narrator.question(prompt), bold=True)
        if prompt.dice is not None:
            terminal.say(self._say("play.dice", hint=prompt.hint))
        for option in prompt.options:
            self._offer(self._narrator.catalogue.word("option", option), partial(self._tray.choose, prompt, option))

    def _offer(self, words: str, act: Callable[[], object], depth: int = 0) -> None:
        self._offered.append(act)
        terminal.say("  " * depth + f"{len(self._offered):>3}  {words}")

    def _call(self, who: str) -> None:
        self._actor, self._needs_menu = who, True

    def _open(self, items: list[Json]) -> None:
        self._opened.append(items)
        self._needs_menu = True

    def _back(self, _: str) -> None:
        self._needs_menu = True
        if self._questions is not None:
            self._questions = None
        elif self._opened:
            self._opened.pop()
        elif self._actor is not None:
            self._actor = None
        else:
            self._out_of_turn = False

    def _set_dice(self, typed_mode: str) -> None:
        mode = normal_name(typed_mode)
        if mode not in ("auto", "manual"):
            raise InvalidInput("play_usage", usage="dice auto|manual")
        self._encounter.manual = mode == "manual"
        terminal.say(self._say(f"play.{mode}"))

    def _show_status(self, who: str) -> None:
        if not who:
            terminal.statuses(self._narrator, self._narrator.view.statuses(self._encounter.state))
            return
        who = self._listener().one_named(who)
        status = self._encounter.status(who)
        for field, value in status.items():
            words = "-" if value is None else self._narrator.field(status, field)
            terminal.say(f"  {self._narrator.catalogue.word('field', field)}: {words}")
        self._show_distances(who)

    def _show_distances(self, who: str) -> None:
        if told := replies.distances(self._narrator, self._encounter.state, who):
            terminal.say(told)

    def _show_why(self, arguments: str) -> None:
        words = arguments.rsplit(maxsplit=1)
        if len(words) != 2:
            raise InvalidInput("play_usage", usage="why WHO FIELD")
        for line in why(self._encounter, words[0], words[1], language=terminal.language).lines:
            terminal.say(line)

    def _show_refused(self, who: str) -> None:
        actor = who or self._actor or self._encounter.state.actor
        if actor is None:
            raise InvalidInput("play_usage", usage="refused WHO")
        by_reason: dict[str, dict[str, list[Command]]] = {}
        for action in self._encounter.actions(actor):
            if action.refusal is not None:
                kinds = by_reason.setdefault(action.refusal.text(self._narrator.catalogue), {})
                kinds.setdefault(action.command.do, []).append(action.command)
        for reason, kinds in by_reason.items():
            terminal.say(reason, bold=True)
            for commands in kinds.values():
                words = menu.common_label(commands, self._narrator)
                many = len(commands) > 1 and self._say("play.group", command=words, count=len(commands))
                terminal.say(f"     {many or words}")
        if not by_reason:
            terminal.say(self._say("play.none_refused"))

    def _gm(self, arguments: str) -> None:
        if arguments:
            self._hear(arguments)
            return
        for do, rule in self._encounter.ruleset.all_rules.items():
            if issubclass(rule.command, GmCommand) and do != Start.do:
                terminal.say(f"  {command_input.usage(rule.command)}")

    def _show_help(self, name: str) -> None:
        rule = self._encounter.ruleset.all_rules.get(self._listener().parse(name).verb or "")
        if rule is not None:
            terminal.say(f"  {command_input.usage(rule.command)}")
            return
        rows = [self._say(f"play.help.{each}").split("|", 1) for each in ("header", *_HELP)]
        terminal.table(rows[0], rows[1:])


def _unfolded(items: list[Json]) -> list[tuple[int, Json, bool]]:
    """Return a menu's rows, each with its depth and whether it is a heading. Groups are shown open while they fit."""

    def rows(items: list[Json], opened: set[object], depth: int = 0) -> Iterator[tuple[int, Json, bool]]:
        for item in items:
            is_open = "items" in item and "arguments" not in item and kind(depth, item) in opened
            yield depth, item, is_open
            yield from rows(item["items"], opened, depth + 1) if is_open else ()

    def kind(depth: int, item: Json) -> object:
        return depth, "idle" in item or next(menu.leaves_of(item))["command"]["do"]

    def size(opened: set[object]) -> int:
        return sum(not is_heading for _, _, is_heading in rows(items, opened))

    opened: set[object] = set()
    # Groups of one kind open together or not at all, and the kind that adds fewest rows goes first.
    while True:
        kinds = dict.fromkeys(kind(depth, item) for depth, item, _ in rows(items, opened) if "items" in item)
        fitting = [opened | {each} for each in kinds if each not in opened and size(opened | {each}) <= _ROWS]
        if not fitting:
            return list(rows(items, opened))
        opened = min(fitting, key=size)


def _leave(_: str) -> None:
    raise EOFError


def _read_line() -> str:
    if sys.stdin is None:
        raise EOFError
    line = input("> ")
    if not sys.stdin.isatty():
        # No terminal has echoed it, and a transcript should read as the sitting did.
        terminal.say(line)
    return line.strip().removeprefix("\ufeff")

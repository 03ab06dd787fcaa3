"""Acts on one chat line and words the reply. What is remembered between lines is in no log, and may be lost."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.events import DiceRolled, Prompted
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json, frozen
from bolas.encounter.play.referee import next_actors
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.hosts.chat_commands import prompt_answers, replies
from bolas.hosts.chat_commands.interpreter import Interpreter, Line
from bolas.hosts.chat_commands.matching import Candidate
from bolas.hosts.chat_commands.spellings import ANSWER, HELP, PREVIEW, STATUS, TRAVELS, is_spelled, leading_verb
from bolas.hosts.chat_commands.words import joined, number_in
from bolas.replay.story.narration import Narrator

_MOST_REPLIES = 256
_MOST_OFFERS = 99

Speaker = tuple[str, str | None, tuple[str, ...] | None]
"""A viewer, the combatant that they play if that is known, and their seat if they have one."""


@frozen
class _Offers:
    seq: int
    commands: tuple[Json, ...]


class Memory:
    """One encounter's open choices by speaker, and its latest replies that played nothing."""

    def __init__(self) -> None:
        self._offers: dict[Speaker, _Offers] = {}
        self._replies: dict[tuple[str, str], Json] = {}

    def offer(self, speaker: Speaker, seq: int, commands: Sequence[Json], *, is_shared: bool) -> list[int]:
        """Number some commands. Where several people speak as one, no number is given to two commands at a time."""
        earlier = self._offers.get(speaker)
        is_open = is_shared and earlier is not None and earlier.seq == seq and len(earlier.commands) < _MOST_OFFERS
        kept = earlier.commands if earlier and is_open else ()
        kept += tuple(each for each in commands if each not in kept)
        self._offers[speaker] = _Offers(seq, kept)
        return [kept.index(each) + 1 for each in commands]

    def picked(self, speaker: Speaker, seq: int, number: int) -> Json | None:
        """Return the command that has a number, or None if the speaker has no such choice. A stale one is refused."""
        offers = self._offers.get(speaker)
        if offers is None or not 1 <= number <= len(offers.commands):
            return None
        if offers.seq != seq:
            del self._offers[speaker]
            raise InvalidInput("say_stale_choice")
        return offers.commands[number - 1]

    def close(self, speaker: Speaker, command: Json | None, *, is_shared: bool) -> None:
        """Note that a speaker has played, and so wants their choice no longer. A shared one may be another's."""
        offers = self._offers.get(speaker)
        if offers is not None and (not is_shared or command in offers.commands):
            del self._offers[speaker]

    def reply_to(self, command_id: str, line: str) -> Json | None:
        return self._replies.get((command_id, line))

    def keep_reply(self, command_id: str, line: str, reply: Json) -> None:
        self._replies[command_id, line] = reply
        if len(self._replies) > _MOST_REPLIES:
            del self._replies[next(iter(self._replies))]


_MOST_SHOWN = 8
_Said = Outcome | list[str]
"""What was played, or else the lines of a reply."""


class Conversation:
    """One line from a viewer, who `plays` one combatant, any in a `seat` or on their side, or only `watches`."""

    def __init__(
        self,
        encounter: Encounter,
        narrator: Narrator,
        memory: Memory,
        command_id: str | None = None,
        *,
        plays: str | None = None,
        seat: tuple[str, ...] | None = None,
        watches: bool = False,
    ) -> None:
        self._encounter = encounter
        self._narrator = narrator
        self._memory = memory
        self._command_id = command_id
        self._watches = watches
        self._interpreter = Interpreter(encounter, narrator, plays, seat)
        self._speaker = (narrator.view.viewer, plays, seat)
        self._is_shared = plays is None and narrator.view.viewer != GM
        self._say = narrator.catalogue.text
        self._was_refused = False

    @property
    def _prompt(self) -> Prompted | None:
        return self._narrator.view.known(self._encounter.state).prompt

    def reply(self, text: str) -> Json:
        """Return the reply's `text`, whether the line was `played`, and the `seq` that the fight had then reached."""
        encounter, before = self._encounter, self._encounter.seq
        try:
            said = encounter.outcome_of(self._command_id) or self._act_on(text)
        except (Refused, InvalidInput) as error:
            self._was_refused = True
            # The start of a turn stands even if the command that set it off is refused.
            said = [*replies.story(self._narrator, encounter.events(before)), self._reason(error)]
            if self._prompt is not None or encounter.seq != before:
                said += replies.awaited(self._narrator, encounter.state)
        if isinstance(said, Outcome):
            return {"text": replies.as_text(self._told(said, text)), "played": True, "seq": said.seq}
        return {"text": replies.as_text(said), "played": False, "seq": encounter.seq}

    def verb_of(self, text: str) -> str | None:
        with suppress(InvalidInput):
            return self._interpreter.parse(text).verb
        return None

    def was_talk(self, text: str) -> bool:
        """Tell whether the line that was just refused reads as a sentence that only begins with a verb."""
        with suppress(InvalidInput):
            return self._was_refused and self._interpreter.reads_as_talk(self._interpreter.parse(text))
        return False

    def _act_on(self, text: str) -> _Said:
        prompt = self._prompt
        if prompt is not None and prompt.dice is not None and prompt_answers.is_pasted(text):
            # What stands before a result is a speaker's name or a comment, whatever it looks like.
            self._check_may_answer(prompt, ())
            return self._answer_with_dice(prompt, text)
        line = self._interpreter.parse(text)
        if line.verb == STATUS:
            return self._status(line)
        if line.verb == HELP:
            return self._help(line)
        if line.verb == PREVIEW:
            return self._interpreter.previewed(line)
        if self._watches:
            raise InvalidInput("only_watching")
        if line.verb in TRAVELS:
            return self._travel(line)
        if line.verb is None or line.verb == ANSWER:
            return self._answer_or_pick(line)
        if prompt is not None and prompt_answers.options_named(prompt, text, self._interpreter.narrators):
            return self._answer(prompt, text, ())
        found = self._interpreter.commands(line)
        return self._offer(found) if len(found) > 1 or found[0].needs_asking else self._play(found[0].table)

    def _play(self, command: Json) -> Outcome:
        outcome = self._encounter.do(command, command_id=self._command_id)
        self._memory.close(self._speaker, command, is_shared=self._is_shared)
        return outcome

    def _offer(self, found: Sequence[Candidate]) -> list[str]:
        shown = found[:_MOST_SHOWN]
        tables = [each.table for each in shown]
        numbers = self._memory.offer(self._speaker, self._encounter.seq, tables, is_shared=self._is_shared)
        rows = sorted(zip(numbers, map(self._interpreter.line_for, shown), strict=True))
        return [
            self._say("say.which" if len(found) > 1 else "say.is_it"),
            *(self._say("say.row", number=number, line=line) for number, line in rows),
            self._say("say.more", count=len(found) - len(shown)) if len(found) > len(shown) else "",
        ]

    def _travel(self, line: Line) -> Outcome:
        self._interpreter.check_is_gm(line.verb or "")
        if line.words or line.actors:
            raise InvalidInput("play_usage", usage=replies.usage(self._narrator, line.verb or ""))
        move = {"undo": Encounter.undo, "redo": Encounter.redo, "void": Encounter.void}[line.verb or ""]
        return move(self._encounter, command_id=self._command_id)

    def _answer_or_pick(self, line: Line) -> _Said:
        prompt, text = self._prompt, joined(line.words)
        number = number_in(text)
        if number is not None and (line.verb is None or prompt is None):
            command = self._memory.picked(self._speaker, self._encounter.seq, number)
            if command is not None and (not line.actors or command.get("actor") in line.actors):
                return self._play(command)
            if prompt is None:
                raise InvalidInput("say_no_choice", number=number)
        is_answer = line.verb == ANSWER or prompt_answers.is_pasted(text) or prompt_answers.rolls_in(text) is not None
        if prompt is not None and (
            is_answer or prompt_answers.options_named(prompt, text, self._interpreter.narrators)
        ):
            return self._answer(prompt, text, line.actors)
        raise InvalidInput("say_nothing_asked") if is_answer else self._interpreter.no_verb(line)

    def _check_may_answer(self, prompt: Prompted, actors: Sequence[str]) -> None:
        if self._watches:
            raise InvalidInput("only_watching")
        self._interpreter.check_controls(prompt.who)
        if actors and prompt.who not in actors:
            raise InvalidInput("say_not_asked", who=actors[0])

    def _answer(self, prompt: Prompted, text: str, actors: Sequence[str]) -> Outcome:
        self._check_may_answer(prompt, actors)
        if not text:
            raise InvalidInput("play_usage", usage=replies.usage(self._narrator, ANSWER))
        if prompt.dice is not None:
            return self._answer_with_dice(prompt, text)
        option = prompt_answers.chosen(prompt, text, self._interpreter.narrators)
        return self._encounter.answer(prompt, option, command_id=self._command_id)

    def _answer_with_dice(self, prompt: Prompted, text: str) -> Outcome:
        if is_spelled(text, "say.word.roll"):
            return self._encounter.answer(prompt, None, command_id=self._command_id)
        if prompt_answers.may_be_a_total(text, prompt.dice or 0):
            raise InvalidInput("say_total", number=text)
        rolls = prompt_answers.given_rolls(prompt, text)
        try:
            return self._encounter.answer(prompt, rolls, command_id=self._command_id)
        except InvalidInput as error:
            if error.code != "unused_dice" or not self._meets_a_choice(prompt, rolls[0]):
                raise
        return self._encounter.answer(prompt, rolls[0], command_id=self._command_id)

    def _meets_a_choice(self, prompt: Prompted, faces: prompt_answers.Faces) -> bool:
        """Tell whether the roller is asked something between the first roll of a chain and the next."""
        trial = self._encounter.fork()
        trial.manual = True
        asked = trial.answer(prompt, faces).prompt
        return asked is not None and asked.dice is None and asked.who == prompt.who

    def _status(self, line: Line) -> list[str]:
        state = self._narrator.view.known(self._encounter.state)
        named = [*line.actors, *(self._interpreter.combatants_named(joined(line.words)) if line.words else ())]
        lines = [each for who in dict.fromkeys(named) for each in replies.particulars(self._narrator, state, who)]
        if lines:
            return lines
        # Distances are from the speaker's own character, or else from whoever is on turn or next.
        viewpoints = filter(None, [self._speaker[1], state.actor, *next_actors(self._encounter.ruleset, state)])
        apart = [replies.distances(self._narrator, state, who) for who in islice(viewpoints, 1)]
        return [*replies.overview(self._narrator, state), *apart, *replies.awaited(self._narrator, state)]

    def _help(self, line: Line) -> list[str]:
        if not line.words:
            return list(replies.general_help(self._narrator))
        verb, count = leading_verb(self._encounter.ruleset, line.words) or (None, 0)
        if verb is None:
            raise self._interpreter.no_verb(line)
        if count < len(line.words):
            raise InvalidInput("play_usage", usage=replies.usage(self._narrator, HELP))
        return [replies.usage(self._narrator, verb)]

    def _told(self, outcome: Outcome, text: str) -> list[str]:
        """Word an outcome from the log and the line alone, so that a repeat gets the same reply after a restart."""
        state = self._encounter.state_at(outcome.seq)
        lines = replies.story(self._narrator, outcome.events)
        if outcome.refusal is not None and self._narrator.view.sees(state.actor):
            lines.append(self._reason(outcome.refusal))
        typed = sum(isinstance(each, DiceRolled) and each.source == "typed" for each in outcome.events)
        with suppress(InvalidInput):
            rest = (prompt_answers.rolls_in(text) or [])[typed:] if typed and prompt_answers.is_pasted(text) else []
            lines += [self._say("say.unused_dice", faces=[face for roll in rest for face in roll])] if rest else []
        return [*lines, *replies.awaited(self._narrator, state)] or [self._say("say.done")]

    def _reason(self, error: BolasError) -> str:
        return self._narrator.view.error(error).cause(self._narrator.catalogue)

"""Gives each roll in a chat its verdict, and lists its status changes."""

import io
import re
from collections.abc import Iterator
from typing import IO, Literal, NamedTuple

from bolas.encounter import limits
from bolas.encounter.model.values import Json, changed, frozen, frozen_keywords
from bolas.replay.chat.changes import Reading, readings_in
from bolas.replay.chat.layouts import read_messages
from bolas.replay.chat.message import About, Message
from bolas.replay.chat.rolls import Found, is_first_edition, is_sword_world_2, looks_rolled, rolls_in_line, system_named
from bolas.replay.chat.ytchat_rolls import YtchatResult
from bolas.rules.sword_world.bcdice.recheck import SWORD_WORLDS_OWN, Recheck, recheck
from bolas.rules.sword_world.bcdice.rolls import FACES

Verdict = Literal["ok", "wrong", "unchecked"]
Log = str | bytes | IO[bytes]

# The first of these words in a message says what its roll is for.
_LABEL = re.compile(
    r"(?P<evasion>回避|闪避|회피|\b(?:evasion|evade|dodge))"
    r"|命中|ダメージ|打撃点|抵抗|先制|魔物知識|生死|行使|명중|\b(?:accuracy|damage)",
    re.IGNORECASE,
)
_NO_ROLL = re.compile(r"[(（]?シークレットダイス|(?:\S{1,40} ?: )?(?:c\(|計算結果)")
_MAY_CHANGE = re.compile(r"\n| \[[+-]")
_NO_FAIR_PAIR = re.compile(r"KeyNo\.\S*(?:gf|[st]f\[)")


@frozen_keywords
class ChatRoll:
    """One roll: the number of its `message` from 1, its result `text`, the faces shown and the `verdict`.

    A wrong roll has the line `expected`, unless its command could not have rolled those dice at all.
    """

    message: int
    speaker: str
    text: str
    dice: tuple[int, ...] = ()
    verdict: Verdict = "unchecked"
    expected: str = ""
    evasion_fumble: bool = False

    def to_json(self) -> Json:
        """Return the roll as JSON, with `expected` and `evasion_fumble` only where they apply."""
        notes = {"expected": self.expected, "evasion_fumble": self.evasion_fumble}
        roll = {"speaker": self.speaker, "text": self.text, "dice": list(self.dice), "verdict": self.verdict}
        return roll | {key: note for key, note in notes.items() if note}


@frozen_keywords
class ChatChange:
    """One status change: the number of its `message`, `who` it is about, the `field` as written, and its figures."""

    message: int
    who: str
    field: str
    before: int
    after: int

    def to_json(self) -> Json:
        """Return the change as JSON."""
        return dict(vars(self))


@frozen
class ChatReport:
    """How many `messages` a chat log holds, and its `rolls` and status `changes` in order.

    `unread` numbers the messages that look as if they hold a roll in a form that is not known. `mentions_dice` says
    whether the file holds anything like a dice command or a result, which matters when no roll was found.
    """

    messages: int
    rolls: tuple[ChatRoll, ...]
    changes: tuple[ChatChange, ...] = ()
    unread: tuple[int, ...] = ()
    mentions_dice: bool = False

    def count(self, verdict: Verdict) -> int:
        """Return how many rolls have a verdict."""
        return sum(roll.verdict == verdict for roll in self.rolls)

    def to_json(self) -> Json:
        """Return the report as `bolas import chat --json` prints it."""
        report = {
            "messages": self.messages,
            "rolls": [roll.to_json() for roll in self.rolls],
            "changes": [change.to_json() for change in self.changes],
        }
        return report | ({"unread": list(self.unread)} if self.unread else {})


class Heard(NamedTuple):
    """A message with its `number`, the places of its `rolls` in the report, its fair 2d `pairs` and its `readings`."""

    number: int
    message: Message
    rolls: range
    pairs: list[tuple[int, ...]]
    readings: list[Reading]


def check_chat(log: Log) -> ChatReport:
    """Recompute the Sword World rolls of a chat log: its text, its bytes, or a seekable binary file.

    It reads the exports of CCFOLIA, Udonarium, ytchat, Discord, Dodontof and Tekey, and pasted text.
    An unreadable log is `InvalidInput`.
    """
    checker = Checker()
    for _ in checker.read(log):
        pass
    return checker.report()


class Checker:
    """Goes through a log once. Some verdicts depend on the whole of it, so they are final only in the report."""

    def __init__(self) -> None:
        self.about = About()
        self._messages = 0
        self._rolls: list[ChatRoll] = []
        self._changes: list[ChatChange] = []
        self._unread: list[int] = []
        self._doubtful: list[int] = []
        self._plays_sword_world = False
        self._figures: dict[tuple[str, str], int] = {}
        # Where a bot answers in a message of its own, what the roll is for stands in the speaker's last one.
        self._last_said: dict[str, str] = {}

    def read(self, log: Log) -> Iterator[Heard]:
        data = log.encode(errors="replace") if isinstance(log, str) else log
        for message in read_messages(io.BytesIO(data) if isinstance(data, bytes) else data, self.about):
            self._messages += 1
            first = len(self._rolls)
            pairs = self._check_rolls(message)
            has_rolls = len(self._rolls) > first
            # A roll and a change share a line only in ytchat's form.
            may_change = not has_rolls or message.is_status or _MAY_CHANGE.search(message.result or message.text)
            readings = self._note_changes(message) if may_change else []
            if not has_rolls and not readings:
                self._last_said[message.speaker] = message.text[: limits.TEXT_LENGTH]
                if message.result and not message.is_status and not _NO_ROLL.match(message.result):
                    self._rolls.append(ChatRoll(message=self._messages, speaker=message.speaker, text=message.result))
            yield Heard(self._messages, message, range(first, len(self._rolls)), pairs, readings)

    def report(self) -> ChatReport:
        rolls = list(self._rolls)
        for index in () if self._plays_sword_world else self._doubtful:
            rolls[index] = changed(rolls[index], verdict="unchecked", expected="", evasion_fumble=False)
        changes, unread = tuple(self._changes), tuple(self._unread)
        return ChatReport(self._messages, tuple(rolls), changes, unread, self.about.mentions_dice)

    def _check_rolls(self, message: Message) -> list[tuple[int, ...]]:
        """Add a message's rolls, and return the pairs of dice that were freely rolled in them."""
        lines = (message.text if message.result is None else message.result).splitlines()
        # A repeat names its system once, before `#1`.
        system = next(filter(None, (system_named(line) for line in lines[:2] if line.endswith("#1"))), message.system)
        pairs: list[tuple[int, ...]] = []
        is_unread = False
        for at, line in enumerate(lines):
            results = rolls_in_line(line)
            if not results and not is_unread and message.result is None and looks_rolled(line):
                # A command's comment may look like anything.
                is_unread = not any(map(rolls_in_line, lines[at + 1 : at + 3])) and not any(
                    readings_in(Message("", line))
                )
            for result in results:
                system = system_named(result.before) or system
                outcome = self._recheck(result, system)
                self._rolls.append(self._chat_roll(message, result, outcome))
                if outcome.verdict != "wrong" and _has_fair_pairs(result):
                    pairs += [faces for faces in result.rolls if len(faces) == 2 and FACES.issuperset(faces)]
        if is_unread:
            self._unread.append(self._messages)
        return pairs

    def _recheck(self, result: Found, system: str) -> Recheck:
        if isinstance(result, YtchatResult):
            self._plays_sword_world |= result.kind == "power"
            return result.outcome
        is_ours = is_sword_world_2(system) or (result.kind in ("power", "table") and not is_first_edition(system))
        if not self._plays_sword_world:
            self._plays_sword_world = is_ours or bool(SWORD_WORLDS_OWN.search(result.text))
        outcome = recheck(result) if is_ours or not system else Recheck("unchecked")
        if outcome.verdict == "doubtful":
            self._doubtful.append(len(self._rolls))
        return outcome

    def _chat_roll(self, message: Message, result: Found, outcome: Recheck) -> ChatRoll:
        label = None
        if result.rolls == [(1, 1)] and result.kind == "sum" and outcome.verdict != "unchecked":
            said = message.text[: limits.TEXT_LENGTH]
            label = _LABEL.search(self._last_said.get(message.speaker, "") if message.is_answer else said)
        return ChatRoll(
            message=self._messages,
            speaker=message.speaker,
            text=result.text,
            dice=tuple(face for faces in result.rolls for face in faces),
            verdict="wrong" if outcome.verdict == "doubtful" else outcome.verdict,
            expected=outcome.expected,
            evasion_fumble=bool(label and label["evasion"]),
        )

    def _note_changes(self, message: Message) -> list[Reading]:
        """Add a message's changes. A line that only sets a figure changes it from what the log last said."""
        readings = list(readings_in(message))
        for who, field, before, after, _ in readings:
            if before is None and self._figures.get((who, field), after) != after:
                before = self._figures[who, field]
            self._figures[who, field] = after
            if before is not None:
                self._changes.append(
                    ChatChange(message=self._messages, who=who, field=field, before=before, after=after)
                )
        return readings


def _has_fair_pairs(result: Found) -> bool:
    if result.kind == "power":
        return not _NO_FAIR_PAIR.match(result.text)
    return result.kind == "sum"

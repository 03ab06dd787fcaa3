"""Gives each roll in a chat its verdict."""

import io
import re
from collections.abc import Iterator
from typing import IO, Literal

from bolas.encounter import limits
from bolas.encounter.model.values import Json, changed, frozen, frozen_keywords
from bolas.replay.chat.layouts import read_messages
from bolas.replay.chat.message import Message
from bolas.replay.chat.systems import is_sword_world_2, system_named
from bolas.rules.sword_world.bcdice.recheck import Recheck, recheck
from bolas.rules.sword_world.bcdice.results import Result, find_results

Verdict = Literal["ok", "wrong", "unchecked"]

# The first of these words in a message says what its roll is for.
_LABEL = re.compile(
    r"(?P<evasion>回避|\b(?:evasion|evade|dodge))|命中|ダメージ|打撃点|抵抗|先制|魔物知識|生死|行使|\b(?:accuracy|damage)",
    re.IGNORECASE,
)
_SWORD_WORLD_WORDS = re.compile("自動的(?:成功|失敗)$")
_NO_ROLL = re.compile(r"シークレットダイス|c\(")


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


@frozen
class ChatReport:
    """How many `messages` a chat log holds, and its `rolls` in order."""

    messages: int
    rolls: tuple[ChatRoll, ...]

    def count(self, verdict: Verdict) -> int:
        """Return how many rolls have a verdict."""
        return sum(roll.verdict == verdict for roll in self.rolls)

    def to_json(self) -> Json:
        """Return the report as `bolas import chat --json` prints it."""
        return {"messages": self.messages, "rolls": [roll.to_json() for roll in self.rolls]}


def check_chat(log: str | bytes | IO[bytes]) -> ChatReport:
    """Recompute the Sword World rolls of a chat log: its text, its bytes, or a seekable binary file.

    It reads CCFOLIA's HTML, JSON and ZIP exports and pasted text. An unreadable log is `InvalidInput`.
    """
    data = log.encode(errors="replace") if isinstance(log, str) else log
    rolls: list[ChatRoll] = []
    doubtful: list[int] = []
    plays_sword_world = False
    number = 0
    for number, message in enumerate(read_messages(io.BytesIO(data) if isinstance(data, bytes) else data), 1):
        earlier = len(rolls)
        for result, system in _results_in(message):
            is_ours = is_sword_world_2(system) or (result.kind in ("power", "table") and system != "SwordWorld")
            plays_sword_world |= is_ours or bool(_SWORD_WORLD_WORDS.search(result.text))
            outcome = recheck(result) if is_ours or not system else Recheck("unchecked")
            if outcome.verdict == "doubtful":
                doubtful.append(len(rolls))
            rolls.append(_chat_roll(number, message, result, outcome))
        if message.result and len(rolls) == earlier and not _NO_ROLL.match(message.result):
            rolls.append(ChatRoll(message=number, speaker=message.speaker, text=message.result))
    for index in () if plays_sword_world else doubtful:
        rolls[index] = changed(rolls[index], verdict="unchecked", expected="", evasion_fumble=False)
    return ChatReport(number, tuple(rolls))


def _results_in(message: Message) -> Iterator[tuple[Result, str]]:
    """Yield each result with the system named for it. A repeat names its system once, before `#1`."""
    text = message.text if message.result is None else message.result
    system = next(filter(None, (system_named(line) for line in text.split("\n", 2)[:2] if line.endswith("#1"))), "")
    for result in find_results(text):
        system = system_named(result.before) or system
        yield result, system


def _chat_roll(number: int, message: Message, result: Result, outcome: Recheck) -> ChatRoll:
    rolls = result.rolls
    is_fumble = result.kind == "sum" and outcome.verdict != "unchecked" and rolls == [(1, 1)]
    label = _LABEL.search(message.text, 0, limits.TEXT_LENGTH) if is_fumble else None
    return ChatRoll(
        message=number,
        speaker=message.speaker,
        text=result.text,
        dice=tuple(face for faces in rolls for face in faces),
        verdict="wrong" if outcome.verdict == "doubtful" else outcome.verdict,
        expected=outcome.expected,
        evasion_fumble=bool(label and label["evasion"]),
    )

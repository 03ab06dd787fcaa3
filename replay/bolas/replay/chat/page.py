"""Builds a chat's replay page from the viewer's parts. It shows what the log says, and invents no attack."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from bolas.encounter.model.values import Json, frozen
from bolas.encounter.text.catalogue import Catalogue, package_templates
from bolas.replay.chat.figures import Gauge, Step, follow_gauges, luck
from bolas.replay.chat.privacy import Screen
from bolas.replay.chat.report import ChatReport, ChatRoll, Checker, Heard, Log
from bolas.replay.chat.rolls import is_known_system

_MOST_FINDINGS_LISTED = 200
_LEFT_OF_A_ROLL = re.compile(r"(?:(?P<system>\S{1,60}) ?:)?\s*(?:#[0-9]{1,3}|[❶-❿⓫-⓴])?")


@frozen
class ChatPage:
    """A page's `html`, to be saved as UTF-8, the whole log's `report`, and how many messages were `left_out`.

    `tabs_left_out` counts those of each tab that is not shown. The others are whispers and secret rolls.
    """

    html: str
    report: ChatReport
    left_out: int
    tabs_left_out: dict[str, int]


def chat_page(
    log: Log, *, language: str = "en", name: str = "", secrets: bool = False, tabs: Collection[str] | None = None
) -> ChatPage:
    """Return a self-contained page that replays a chat log: its text, its bytes, or a seekable binary file.

    It shows the `tabs` that are named, or else only those that every room starts with. `secrets` adds whispers and
    secret rolls, and the other tabs if none are named. `name` is the title if the log has none of its own.
    """
    from bolas.replay.viewer.frame import render

    checker, screen = Checker(), Screen(tabs, secrets=secrets)
    heard = [each._replace(message=shown) for each in checker.read(log) if (shown := screen.shown(each.message))]
    screen.check_picked()
    report = checker.report()
    catalogue = Catalogue(language)
    transcript = _Transcript(report, catalogue)
    for each in heard:
        transcript.add(each)
    figures = transcript.as_json()
    left_out = report.messages - len(heard)
    say, verdicts = transcript.say, transcript.verdicts
    rolls, unread = verdicts.total(), sum("unread" in line for line in transcript.lines)
    caveats = {
        "unread_count": unread,
        "left_out": left_out,
        "with_secrets": sum(each.message.is_private for each in heard),
    }
    values = {
        "language": language,
        "title": checker.about.title or name or say("untitled"),
        "about": [say("messages", count=len(heard)), say("tally", rolls=rolls, **verdicts)],
        "wrong": verdicts["wrong"],
        "findings": transcript.findings[:_MOST_FINDINGS_LISTED],
        "verdict": "" if verdicts["wrong"] else say("no_findings" if verdicts["ok"] else "nothing_checked"),
        "is_qualified": bool(unread or not verdicts["ok"]),
        "caveats": [say(code, count=count) for code, count in caveats.items() if count],
        "falls": transcript.falls,
        "fight": {**figures, "last": report.messages, "opensAt": 0, "words": _words(catalogue)},
        "say": say,
    }
    html = render("chat/page.html", ("chat/figures.js", "chat/chat.js"), ("chat/page.css",), values)
    return ChatPage(html, report, left_out, dict(screen.tabs_left_out))


class _Transcript:
    """Collects the lines of a page, and what follows from them."""

    def __init__(self, report: ChatReport, catalogue: Catalogue) -> None:
        self.lines: list[Json] = []
        self.findings: list[tuple[int, str]] = []
        self.falls: list[Json] = []
        self.verdicts = Counter(ok=0, wrong=0, unchecked=0)
        self._report, self._unread, self._catalogue = report, set(report.unread), catalogue
        self._people: dict[str, int] = {}
        self._tabs: dict[str, int] = {}
        self._first_spoke: dict[str, int] = {}
        self._steps: list[Step] = []
        self._totals: dict[str, Counter[int]] = defaultdict(Counter)

    def say(self, code: str, **values: object) -> str:
        """Return a text of this page's own, or else the viewer's."""
        own = f"chat_page.{code}"
        return self._catalogue.text(own if self._catalogue.template(own) else f"viewer.{code}", **values)

    def add(self, heard: Heard) -> None:
        seq, message = heard.number, heard.message
        rolls = [self._report.rolls[place] for place in heard.rolls]
        self._first_spoke.setdefault(message.speaker, seq)
        self.verdicts.update(roll.verdict for roll in rolls)
        self._steps += [Step(seq, self.verdicts.total(), each, each.before) for each in heard.readings]
        if heard.pairs:
            self._totals[message.player or message.speaker].update(map(sum, heard.pairs))
        wrong = [roll for roll in rolls if roll.verdict == "wrong"]
        self.findings += [(seq, self.say("said", speaker=roll.speaker, text=roll.text)) for roll in wrong]
        is_system = message.speaker == "system" and heard.readings
        notes = {
            "time": message.time[:40],
            "secret": message.is_private,
            "unread": seq in self._unread,
            "said": _talk(f"{message.text}\n{message.result or ''}", rolls),
            "rolls": [self._roll(roll) for roll in rolls],
            "findings": [self._correction(roll) for roll in wrong],
            "mark": "fumble" if heard.pairs and any(roll.dice == (1, 1) for roll in rolls) else "",
        }
        line: Json = {"seq": seq} | {key: note for key, note in notes.items() if note}
        if message.speaker and not is_system:
            line["speaker"] = self._person(message.speaker)
        if message.tab:
            line["tab"] = self._tabs.setdefault(message.tab, len(self._tabs))
        self.lines.append(line)

    def as_json(self) -> Json:
        """Return the page's data, once every message has been added."""
        followed = follow_gauges(self._steps, self._first_spoke)
        by_seq = {line["seq"]: line for line in self.lines}
        for step in self._steps:
            self._tell_change(step, by_seq[step.seq])
        gauges = [
            {
                "who": self._person(self._name(gauge)),
                "section": gauge.section,
                "field": gauge.field,
                "track": [gauge.seqs, gauge.values],
                "most": gauge.most,
            }
            for gauge in followed
        ]
        by_rolls = sorted(self._totals.items(), key=lambda each: -each[1].total())
        dice = [{"who": self._person(name), **luck(totals)} for name, totals in by_rolls]
        tabs = list(self._tabs) if len(self._tabs) > 1 else []
        lines = self.lines if tabs else [{key: line[key] for key in line if key != "tab"} for line in self.lines]
        return {"lines": lines, "gauges": gauges, "luck": dice, "people": list(self._people), "tabs": tabs}

    def _person(self, name: str) -> int:
        return self._people.setdefault(name, len(self._people))

    def _roll(self, roll: ChatRoll) -> Json:
        # An unchecked roll's dice may not be six-sided.
        faces = {} if roll.verdict == "unchecked" else {"faces": roll.dice}
        note = {"note": self._catalogue.text("chat.evasion_fumble")} if roll.evasion_fumble else {}
        return {"text": " ".join(roll.text.split()), "verdict": roll.verdict, **faces, **note}

    def _correction(self, roll: ChatRoll) -> str:
        return self._catalogue.text("chat.expected" if roll.expected else "chat.impossible", expected=roll.expected)

    def _name(self, gauge: Gauge) -> str:
        return gauge.who if gauge.piece == 1 else self.say("piece", name=gauge.who, number=gauge.piece)

    def _tell_change(self, step: Step, line: Json) -> None:
        gauge = step.gauge
        name = self._name(gauge) if gauge else step.reading.who
        if step.before is not None and (step.before != step.after or step.reading.before is not None):
            change = {"who": self._person(name), "field": step.reading.field, "by": step.after - step.before}
            notes = {"moment": step.moment or None, "gapFrom": step.gap_from}
            line.setdefault("changes", []).append(change | {key: it for key, it in notes.items() if it is not None})
        if gauge and step.moment in ("fall", "rise"):
            name = self.say("detailed", text=name, details=gauge.section) if gauge.section else name
            self.falls.append({"seq": step.seq, "text": self.say(f"told.{step.moment}", name=name, hp=step.after)})


def _talk(text: str, rolls: Sequence[ChatRoll]) -> list[str]:
    """Return the lines of a message without its results, which are shown on their own."""
    kept, end = [], len(text)
    for roll in reversed(rolls):
        if (start := text.rfind(roll.text, 0, end)) >= 0:
            kept.append(text[start + len(roll.text) : end])
            end = start
    lines = (text[:end] + "".join(reversed(kept))).strip().expandtabs(4).splitlines()
    return [line.rstrip() for line in lines if not (rolls and _is_left_of_a_roll(line.strip()))]


def _is_left_of_a_roll(line: str) -> bool:
    left = _LEFT_OF_A_ROLL.fullmatch(line)
    return left is not None and (not left["system"] or is_known_system(left["system"]))


def _words(catalogue: Catalogue) -> Json:
    """Return the table for the viewer's parts, in which this page's own words take the place of a fight's."""
    codes = package_templates("bolas.replay", "en")
    texts = {
        f"viewer.{code.removeprefix(section)}": catalogue.template(code)
        for section in ("viewer.", "chat_page.")
        for code in codes
        if code.startswith(section)
    }
    return {"texts": texts | {"field.hp": "HP", "field.mp": "MP"}, "kinds": {}, "lanes": [], "states": {}}

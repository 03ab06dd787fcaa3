"""Builds the replay page: the recording, the audit's findings, the script and the style sheet, in one HTML file."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import quote

from bolas.encounter.model.events import RoundBegan
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json, frozen
from bolas.encounter.record.log import Entry, Head, Store
from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.replay.audit.chain import audit_and_keep
from bolas.replay.audit.dice import tell_trust
from bolas.replay.audit.findings import Finding, whole_view
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore
from bolas.replay.stores.resealed import as_lines
from bolas.replay.story.narration import Narrator, printable
from bolas.replay.story.views import View
from bolas.replay.viewer.frame import render
from bolas.replay.viewer.parts import part_words
from bolas.replay.viewer.recording import Recording
from bolas.replay.viewer.result import line_of, tell_chances
from bolas.replay.viewer.sentences import plain_text

# The findings after which a card may show what the rules do not give.
_MISLEADING = ("wrong_ruling", "extra_event")
_COLOURS = 6
_MOST_TICKS = 12


@frozen
class ReplayPage:
    """A page's `html`, to be saved as UTF-8, and the audit `findings` that it shows."""

    html: str
    findings: tuple[Finding, ...]


def replay_page(
    store: Store,
    *,
    viewer: str = GM,
    language: str = "en",
    at: int | None = None,
    chances: Json | None = None,
    previous: tuple[str, str] | None = None,
    following: tuple[str, str] | None = None,
) -> ReplayPage:
    """Return a self-contained page for a log, holding only what `viewer` may see. With `at` it ends at that event.

    A damaged or forged log still gives a page, as far as its events can be followed. The GM's page draws any
    `chances` from `chances_over_time`. `previous` and `following` are each a fight's title and its page's file name.
    """
    if chances is not None and viewer != GM:
        raise InvalidInput("chances_are_secret")
    # Read once, so that the audit and the story are of the same lines even while the fight goes on.
    source = as_lines(store)
    log = MemoryStore(list(source.lines()), source.name)
    log.torn = source.torn
    report, kept = audit_and_keep(log)

    def read() -> tuple[Head, Iterable[Entry]]:
        # A damaged log is read again, to stop where any reader of it would.
        return (report.head, kept) if report.ok and report.head else log.read(on_bad_hash=lambda line: None)

    head, entries = read()
    whole_view(head, report.joins, viewer).check_viewer()
    narrator = Narrator(View(head.ruleset, head.sheets, viewer), language)
    if report.undos and report.state is not None:
        with suppress(LogError):
            narrator.view.read_ahead(event for entry in read()[1] for event in entry.events)
        narrator.view.limit_to(report.state)
    wrong = {
        each.seq: head.ruleset.codec.read_event(dict(each.expected)) if each.expected else None
        for each in report.findings
        if each.seq and each.code in _MISLEADING
    }
    recording = Recording(head, narrator, wrong)
    first_seqs: dict[int, int] = {1: 0}
    broken = False
    try:
        _record(recording, entries, at, first_seqs)
    except Exception:
        # A forged log can fail in any way at all, and the audit has said how.
        if report.ok:
            raise
        broken = True
    if at is not None and at != recording.last:
        raise InvalidInput("no_such_event", seq=at, last=report.seq).in_file(source.name)

    shown: list[tuple[Finding, int | None, Json]] = []
    for finding in report.findings:
        seq = first_seqs.get(finding.line) if finding.seq is None else finding.seq
        place = recording.last + 1 if seq is None else max(0, seq)
        if at is None or place <= at:
            text, parts = finding.text(narrator), finding.explained(narrator, figures_apart=True)
            shown.append((finding, seq, parts))
            # What stopped the replay goes on its last line. Anything later is only listed.
            if place <= recording.last + 1:
                recording.flag(min(place, recording.last), text, parts)

    def tell(code: str, **values: object) -> str:
        return printable(narrator.catalogue.text(code, **values))

    def say(code: str, **values: object) -> str:
        return tell(f"viewer.{code}", **values)

    seen_by = say("gm_view") if viewer == GM else say("side_view", side=narrator.catalogue.word("side", viewer))
    about = [head.ruleset.id, seen_by]
    chained = isinstance(store, LineStore)
    words = part_words(head.ruleset, language)
    words["texts"] |= recording.own_words()
    fight, result = recording.as_json(), recording.result()
    blows = [(each["seq"], each["blow"]) for each in result["falls"] if each["blow"]]
    neighbours = {"previous": previous, "next": following}
    values = {
        "language": language,
        "title": head.title or say("untitled"),
        "about": about if at is None else [*about, say("up_to", seq=at)],
        "findings": [(seq, parts) for _, seq, parts in shown],
        "caveats": _caveats(narrator, recording, chained=chained),
        "broken": broken and at is None,
        # The hash is made from the secrets too, so a guess at them could be tested against it.
        "head_hash": report.head_hash if viewer == GM and at is None and chained else None,
        "fight": {**fight, "blows": blows, "opensAt": at or 0, "words": words},
        "result": result,
        "chances": chances and _chart(narrator, chances, fight),
        "neighbours": [
            (say(code, title=each[0]), quote(each[1], safe="")) for code, each in neighbours.items() if each
        ],
        "tell": tell,
        "say": say,
        "plain_text": plain_text,
    }
    scripts, styles = (("board.js",), ("board.css",)) if fight["board"] else ((), ())
    html = render("page.html", (*scripts, "cast.js", "fight.js"), styles, values)
    return ReplayPage(html, tuple(finding for finding, _, _ in shown))


def _chart(narrator: Narrator, chances: Json, fight: Json) -> Json:
    """Return the chances with their words, and with what places them on the fight's axis."""
    told, lines = tell_chances(narrator, chances), fight["lines"]
    rounds = [each["seq"] for each in lines if each.get("type") == RoundBegan.type and "undone" not in each]
    turned_at = told.get("turned_at")
    return told | {
        "points": chances["points"],
        "colours": [[*fight["sides"], side].index(side) % _COLOURS for side in told["sides"]],
        "rounds": list(enumerate(rounds, 1))[:: 1 + len(rounds) // _MOST_TICKS],
        "turn_line": turned_at and line_of(turned_at, [each["seq"] for each in lines]),
    }


def _caveats(narrator: Narrator, recording: Recording, *, chained: bool) -> list[str]:
    """Say what the audit could not check. A side is told of rolls, since another side's count of dice is secret."""
    say = narrator.catalogue.text
    unit, counts = ("dice", recording.dice) if narrator.view.viewer == GM else ("rolls", recording.rolls)
    on_trust = tell_trust(narrator.catalogue, counts)
    caveats = [say(f"audit.{unit}_on_trust", on_trust=on_trust)] if on_trust else []
    return caveats if chained else [*caveats, say("audit.no_chain")]


def _record(recording: Recording, entries: Iterable[Entry], at: int | None, first_seqs: dict[int, int]) -> None:
    """Add the events up to `at`, noting for each line of the log the event that it starts with."""
    for line, entry in enumerate(entries, 2):
        first_seqs[line] = recording.last + 1
        for event in entry.events:
            if recording.last == at:
                return
            recording.add(event)

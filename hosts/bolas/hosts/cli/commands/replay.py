"""`bolas replay`: tell a logged fight again, in the terminal or as a page."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.model.events import CombatantJoined, CombatantRevealed
from bolas.encounter.model.sheet import GM
from bolas.encounter.record.fold import Fold
from bolas.encounter.text.errors import InputWarning, InvalidInput, LogError
from bolas.hosts.cli.logs import LogPath, open_log, warn_if_torn
from bolas.hosts.cli.outputs import check_page, save_pages
from bolas.hosts.cli.terminal import AsJson, At, Force, Language, Viewer, terminal
from bolas.replay import LineStore, Narrator, View

Page = Annotated[Path | None, typer.Option("--html", metavar="FILE")]


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    log: LogPath,
    at: At = None,
    viewer: Viewer = GM,
    as_json: AsJson = False,
    page: Page = None,
    what_if: Annotated[list[str] | None, typer.Option("--what-if", metavar="KEY=VALUE")] = None,
    chances: Annotated[bool, typer.Option("--chances")] = False,
    runs: Annotated[int | None, typer.Option(metavar="N")] = None,
    force: Force = False,
    lang: Language = None,
) -> None:
    if as_json and page is not None:
        raise InvalidInput("page_and_json")
    if chances and viewer != GM:
        raise InvalidInput("chances_are_secret")
    if chances and what_if:
        raise InvalidInput("chances_and_what_if")
    if runs is not None and not chances:
        raise InvalidInput("runs_need_chances")
    store = open_log(log)
    if what_if:
        from bolas.hosts.cli.what_if_report import report_what_if

        report_what_if(store, what_if, at, viewer, page, as_json=as_json, force=force)
        return
    try:
        if page is not None:
            _write_page(store, at, viewer, page, force=force, chances=chances, runs=runs)
        elif chances:
            from bolas.hosts.cli.chances import print_chances

            print_chances(store, at, runs, as_json=as_json)
        else:
            _tell(store, at, viewer, as_json=as_json)
    except LogError as error:
        raise error.in_file(store.name) from None
    warn_if_torn(store)


def _tell(store: LineStore, at: int | None, viewer: str, *, as_json: bool) -> None:
    """Stream the log, keeping nothing but the state."""
    head, entries = store.read()
    view = View(head.ruleset, head.sheets, viewer)
    if viewer != GM:
        if viewer not in (sheet.side for sheet in head.sheets):
            _check_side_joins(store, viewer)
        # The telling stops at the same line, and says why.
        with suppress(LogError):
            view.read_ahead(event for entry in store.read()[1] for event in entry.events)
        head, entries = store.read()
    narrator = Narrator(view, terminal.language)
    fold = Fold(head)
    state = fold.state
    if head.title and not as_json:
        terminal.say(head.title, bold=True)
    for entry in entries:
        for event in entry.events:
            fold.apply(event)
            if at is None or event.seq <= at:
                state = fold.state
                if not as_json:
                    terminal.narrate(narrator, [event])
                elif type(event) in (CombatantJoined, CombatantRevealed):
                    # The view must learn whose secrets the newcomer's are, and what they are called.
                    view.event(event)
    if at is not None and not 0 <= at <= fold.seq:
        raise InvalidInput("no_such_event", seq=at, last=fold.seq).in_file(store.name)
    if fold.has_undone:
        view.limit_to(fold.state)
    statuses = view.statuses(state)
    if as_json:
        hashes = {"head": store.head_hash, "opening": store.opening}
        terminal.json({"seq": fold.seq if at is None else at, **hashes, "combatants": statuses})
    else:
        terminal.statuses(narrator, statuses)


def _check_side_joins(store: LineStore, viewer: str) -> None:
    """Read ahead for a side that is not there at the start, so that a mistyped one is refused before any output."""
    head, entries = store.read()
    view = View(head.ruleset, head.sheets, viewer)
    for event in (event for entry in entries for event in entry.events if type(event) is CombatantJoined):
        view.event(event)
        if event.sheet.side == viewer:
            break
    view.check_viewer()


def _write_page(
    store: LineStore, at: int | None, viewer: str, path: Path, *, force: bool, chances: bool, runs: int | None
) -> None:
    from bolas.replay.viewer import replay_page

    source = Path(store.name)
    check_page(path, force=force, source=source)
    found = None
    if chances:
        from bolas.hosts.cli.chances import over_time

        found = over_time(store, at, runs)
    page = replay_page(store, viewer=viewer, language=terminal.language, at=at, chances=found)
    save_pages({path: page.html}, force=force, source=source, private=viewer == GM)
    # A torn line that the store has left out has a warning of its own.
    if any(finding.code != "torn_line" or not store.torn for finding in page.findings):
        terminal.complain(InputWarning("page_findings", count=len(page.findings)).in_file(store.name))

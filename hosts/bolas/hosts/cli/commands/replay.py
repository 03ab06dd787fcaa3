"""`bolas replay`: tell a logged fight again."""

import typer

from bolas.encounter.errors import InvalidInput, LogError
from bolas.encounter.fold import Fold
from bolas.encounter.sheet import GM
from bolas.hosts.cli.logs import LogPath, open_log, warn_if_torn
from bolas.hosts.cli.terminal import AsJson, At, Language, Viewer, terminal
from bolas.replay import Narrator, View


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(log: LogPath, at: At = None, viewer: Viewer = GM, as_json: AsJson = False, lang: Language = None) -> None:
    """Narrate a log, or give the state at an event."""
    store = open_log(log)
    head, entries = store.read()
    view = View(head.ruleset, head.sheets, viewer)
    view.check_viewer()
    narrator = Narrator(view, terminal.language)
    fold = Fold(head)
    state = fold.state
    if head.title and not as_json:
        terminal.say(head.title, bold=True)
    try:
        for event in (event for entry in entries for event in entry.events):
            fold.apply(event)
            if at is None or event.seq <= at:
                state = fold.state
                if not as_json:
                    terminal.narrate(narrator, [event])
    except LogError as error:
        raise error.in_file(store.name) from None
    if at is not None and not 0 <= at <= fold.seq:
        raise InvalidInput("no_such_event", seq=at, last=fold.seq).in_file(store.name)
    warn_if_torn(store)
    if as_json:
        terminal.json(
            {"seq": fold.seq if at is None else at, "head": store.head_hash, "combatants": view.statuses(state)}
        )
    else:
        terminal.statuses(narrator, view.statuses(state))

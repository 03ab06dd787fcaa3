"""`bolas why`: the story behind a status field."""

from typing import Annotated

import typer

from bolas.encounter.model.sheet import GM
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.logs import LogPath, open_encounter, open_log
from bolas.hosts.cli.terminal import AsJson, At, Language, Viewer, terminal
from bolas.replay import why as explain


def register(app: typer.Typer) -> None:
    app.command()(why)


def why(
    log: LogPath,
    who: Annotated[str, typer.Argument()],
    field: Annotated[str, typer.Argument()],
    at: At = None,
    viewer: Viewer = GM,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    store = open_log(log)
    try:
        story = explain(open_encounter(store), who, field, at, viewer, terminal.language)
    except InvalidInput as error:
        raise error.in_file(store.name) from None
    if as_json:
        terminal.json(story.to_json())
        return
    for number, line in enumerate(story.lines):
        terminal.say(line, bold=not number)

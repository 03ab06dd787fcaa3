"""`bolas table`: the live table, for a GM and players in their browsers."""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

import typer

from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.server_setup import HOST, PORT, AllowHost, AllowOrigin, Host, Port, Store, ready_to_serve
from bolas.hosts.cli.terminal import Language, terminal

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE"),
]


def register(app: typer.Typer) -> None:
    app.command()(table)


def table(
    files: Files = None,
    store: Store = "table.sqlite",
    host: Host = HOST,
    port: Port = PORT,
    allow_origin: AllowOrigin = None,
    allow_host: AllowHost = None,
    lang: Language = None,
) -> None:
    from bolas.hosts.http import server
    from bolas.hosts.web.site import PAGE, offers_from, page_routes

    offers = cache(lambda language: offers_from(files or [], language))
    given = offers(terminal.language)
    problems = [text for offer in given for text in offer["errors"]]
    if not any(offer["entries"] or offer["scenarios"] or offer["libraries"] for offer in given):
        raise InvalidInput("nothing_to_offer", problems=problems)
    with suppress(KeyboardInterrupt), ready_to_serve(store, host, port, None, offers=offers) as ready:
        app = ready.service.app([host, *(allow_host or [])], allow_origin or [], PAGE, page_routes())
        link = f"{server.address_for_others(ready.listening)}/#{urlencode({'token': ready.token})}"
        terminal.say(terminal.catalogue.text("table.gm_link", url=link))
        sys.stdout.flush()
        for text in problems:
            terminal.complain(InputWarning("not_offered", cause=text))
        server.run(app, ready.listening, ready.service.streams.close)

"""What `bolas serve --http` and `bolas table` share: their options, and getting a server ready."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from bolas.encounter.text.errors import InputWarning
from bolas.hosts.cli.databases import database_at, open_store
from bolas.hosts.cli.terminal import terminal
from bolas.replay.stores.archive_base import Archive

if TYPE_CHECKING:
    from bolas.hosts.campaign.methods import Offers
    from bolas.hosts.campaign.shelf import Shelves
    from bolas.hosts.http.app import Service

HOST = "127.0.0.1"
PORT = 8765
CACHE = 64

Store = Annotated[str, typer.Option("--store", metavar="PATH")]
Host = Annotated[str, typer.Option("--host", metavar="ADDRESS")]
Port = Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535)]
AllowOrigin = Annotated[list[str] | None, typer.Option("--allow-origin", metavar="ORIGIN")]
AllowHost = Annotated[list[str] | None, typer.Option("--allow-host", metavar="NAME")]


class Ready(NamedTuple):
    """A service with its socket, and the GM's token with a sentence on where it is kept, if it is."""

    service: "Service"
    listening: socket.socket
    token: str
    where_token_is: str


@contextmanager
def ready_to_serve(
    store: str, host: str, port: int, token: str | None, cache: int = CACHE, offers: "Offers" = lambda language: ()
) -> Iterator[Ready]:
    from bolas.hosts.campaign.methods import Campaign
    from bolas.hosts.http import server, tokens
    from bolas.hosts.http.app import Service

    if token is None:
        token = os.environ.get("BOLAS_TOKEN") or None
    with server.listen(host, port) as listening, open_store(store) as archive:
        shelves = _shelves(store, archive)
        gm_token, where = _kept_token(store, shelves) if token is None else (token, "")
        signer = tokens.Tokens(gm_token)
        campaign = Campaign(shelves, signer.for_link, offers, signer.room_path)
        if len(gm_token) < tokens.SAFE_LENGTH:
            terminal.complain(InputWarning("weak_token", length=tokens.SAFE_LENGTH))
        if not ipaddress.ip_address(listening.getsockname()[0]).is_loopback:
            terminal.complain(InputWarning("plain_http"))
        with closing(campaign):
            yield Ready(Service(archive, signer, cache, terminal.language, campaign), listening, gm_token, where)


def _shelves(store: str, archive: Archive) -> "Shelves":
    from bolas.hosts.campaign.shelf import FileShelf, PostgresShelf, beside_store

    if database_at(store):
        return partial(PostgresShelf, archive)
    return partial(FileShelf, beside_store(Path(store), ".desk"))


def _kept_token(store: str, shelves: "Shelves") -> tuple[str, str]:
    """Return the store's own GM token, made if need be, and where its owner can read it."""
    from bolas.hosts.campaign.shelf import beside_store
    from bolas.hosts.http import tokens

    if database_at(store):
        return shelves("token").settle("gm", tokens.new_token()), terminal.catalogue.text("serve.token_in_database")
    file = beside_store(Path(store), ".token")
    return tokens.kept_token(file), terminal.catalogue.text("serve.token_file", file=file)

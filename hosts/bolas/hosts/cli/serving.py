"""What `bolas serve --http` and `bolas table` share: their options, and getting a server ready."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.terminal import terminal

if TYPE_CHECKING:
    from bolas.hosts.desk.methods import Offers
    from bolas.hosts.http.app import Service

HOST = "127.0.0.1"
PORT = 8765
CACHE = 64

Host = Annotated[str, typer.Option("--host", metavar="ADDRESS", help="The address to listen on.")]
Port = Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535, help="The port; 0 picks a free one.")]
AllowHost = Annotated[
    list[str] | None, typer.Option("--allow-host", metavar="NAME", help="Also answer to this host name. Repeatable.")
]


class Ready(NamedTuple):
    """A service with its socket, and the GM's token with the file that it is kept in, if it is."""

    service: "Service"
    listening: socket.socket
    token: str
    token_file: Path | None


@contextmanager
def ready_to_serve(
    store: str, host: str, port: int, token: str | None, cache: int = CACHE, offers: "Offers" = lambda language: ()
) -> Iterator[Ready]:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InvalidInput("serve_extra_missing")
    from bolas.hosts.desk.methods import Desk
    from bolas.hosts.desk.shelf import desk_file
    from bolas.hosts.http import server, tokens
    from bolas.hosts.http.app import Service
    from bolas.replay.stores.archive import open_archive

    if token is None:
        token = os.environ.get("BOLAS_TOKEN") or None
    with server.listen(host, port) as listening, open_archive(store) as archive:
        file = tokens.token_file(Path(store))
        gm_token = tokens.kept_token(file) if token is None else token
        signer = tokens.Tokens(gm_token)
        desk = Desk(desk_file(Path(store)), signer.for_link, offers, signer.room_path)
        if len(gm_token) < tokens.SAFE_LENGTH:
            terminal.complain(InputWarning("weak_token", length=tokens.SAFE_LENGTH))
        if not ipaddress.ip_address(listening.getsockname()[0]).is_loopback:
            terminal.complain(InputWarning("plain_http"))
        yield Ready(
            Service(archive, signer, cache, terminal.language, desk),
            listening,
            gm_token,
            file if token is None else None,
        )

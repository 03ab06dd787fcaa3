"""`bolas serve`: the protocol over standard input and output, or over HTTP."""

import ipaddress
import os
import sys
from contextlib import redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.hosts.cli.terminal import Language, terminal

_HOST = "127.0.0.1"
_PORT = 8765


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    store: Annotated[str, typer.Option("--store", metavar="PATH", help="A SQLite file, or a folder of logs.")],
    stdio: Annotated[bool, typer.Option("--stdio", help="Answer a request a line on standard input.")] = False,
    http: Annotated[bool, typer.Option("--http", help="Answer POST /rpc, and stream GET /events.")] = False,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = _HOST,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 picks a free one.")] = _PORT,
    token: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The GM token. Default: $BOLAS_TOKEN, or the file PATH.token.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let this site's pages call the server. Repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. Repeatable.")
    ] = None,
    static: Annotated[Path | None, typer.Option(metavar="DIR", help="Serve this folder's files to anyone.")] = None,
    cache: Annotated[int, typer.Option(metavar="N", min=1, help="How many encounters to keep in memory.")] = 64,
    lang: Language = None,
) -> None:
    """Serve the JSON-RPC protocol to a virtual tabletop or a bot."""
    if stdio == http:
        raise InvalidInput("one_transport")
    with suppress(KeyboardInterrupt):
        if http:
            _serve_http(store, cache, host, port, token, allow_origin or [], allow_host or [], static)
            return
        for_http = {
            "--host": host != _HOST,
            "--port": port != _PORT,
            "--token": token,
            "--allow-origin": allow_origin,
            "--allow-host": allow_host,
            "--static": static,
        }
        for name in filter(for_http.get, for_http):
            raise InvalidInput("http_only", name=name)
        _serve_stdio(store, cache)


def _serve_stdio(store: str, cache: int) -> None:
    from bolas.hosts.protocol import Dispatcher
    from bolas.hosts.stdio import serve_lines
    from bolas.replay.stores.archive import open_archive

    replies = sys.stdout.buffer
    # Whatever a third party's ruleset prints must not land among the replies.
    with open_archive(store) as archive, redirect_stdout(sys.stderr):
        serve_lines(Dispatcher(archive, cache=cache), sys.stdin.buffer, replies, terminal.language)


def _serve_http(
    store: str,
    cache: int,
    host: str,
    port: int,
    token: str | None,
    origins: list[str],
    hosts: list[str],
    static: Path | None,
) -> None:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InvalidInput("serve_extra_missing")
    from bolas.hosts.http import server, tokens
    from bolas.hosts.http.app import Service
    from bolas.hosts.http.guard import read_origin
    from bolas.replay.stores.archive import open_archive

    origins = [read_origin(each) for each in origins]
    if static is not None:
        _check_static(static, Path(store))
    if token is None:
        token = os.environ.get("BOLAS_TOKEN") or None
    with server.listen(host, port) as listening, open_archive(store) as archive:
        file = tokens.token_file(Path(store))
        gm_token = tokens.kept_token(file) if token is None else token
        service = Service(archive, tokens.Tokens(gm_token), cache, terminal.language)
        if len(gm_token) < tokens.SAFE_LENGTH:
            terminal.complain(InputWarning("weak_token", length=tokens.SAFE_LENGTH))
        if not ipaddress.ip_address(listening.getsockname()[0]).is_loopback:
            terminal.complain(InputWarning("plain_http"))
        terminal.say(terminal.catalogue.text("serve.listening", url=server.address_of(listening)))
        if token is None:
            terminal.say(terminal.catalogue.text("serve.token_file", file=file))
        sys.stdout.flush()
        server.run(service.app([host, *hosts], origins, static), listening, service.streams.close)


def _check_static(static: Path, store: Path) -> None:
    if not static.is_dir():
        raise InvalidInput("static_not_folder").in_file(static)
    if store.resolve().is_relative_to(static.resolve()):
        raise InvalidInput("static_holds_secrets").in_file(static)

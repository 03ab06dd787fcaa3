"""`bolas serve`: the protocol over standard input and output, or over HTTP."""

import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.databases import database_at, open_store
from bolas.hosts.cli.server_setup import CACHE, HOST, PORT, AllowHost, AllowOrigin, Host, Port, Store, ready_to_serve
from bolas.hosts.cli.terminal import Language, terminal


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    store: Store,
    stdio: Annotated[bool, typer.Option("--stdio")] = False,
    http: Annotated[bool, typer.Option("--http")] = False,
    host: Host = HOST,
    port: Port = PORT,
    token: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    allow_origin: AllowOrigin = None,
    allow_host: AllowHost = None,
    static: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
    cache: Annotated[int, typer.Option(metavar="N", min=1)] = CACHE,
    lang: Language = None,
) -> None:
    if stdio == http:
        raise InvalidInput("one_transport")
    with suppress(KeyboardInterrupt):
        if http:
            _serve_http(store, cache, host, port, token, allow_origin or [], allow_host or [], static)
            return
        for_http = {
            "--host": host != HOST,
            "--port": port != PORT,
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

    replies = sys.stdout.buffer
    # Whatever a third party's ruleset prints must not land among the replies.
    with open_store(store) as archive, redirect_stdout(sys.stderr):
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
    if static is not None:
        _check_static(static, Path(store))
    with ready_to_serve(store, host, port, token, cache) as ready:
        from bolas.hosts.http import server

        app = ready.service.app([host, *hosts], origins, static)
        terminal.say(terminal.catalogue.text("serve.listening", url=server.address_of(ready.listening)))
        if ready.where_token_is:
            terminal.say(ready.where_token_is)
        sys.stdout.flush()
        server.run(app, ready.listening, ready.service.streams.close)


def _check_static(static: Path, store: Path) -> None:
    if not static.is_dir():
        raise InvalidInput("static_not_folder").in_file(static)
    if not database_at(store) and store.resolve().is_relative_to(static.resolve()):
        raise InvalidInput("static_holds_secrets").in_file(static)

"""Serves the table: python examples/table/serve.py [SCENARIO ...]

It is the server of `bolas serve --http`, with the page, the JavaScript client and the viewer's parts beside it.
"""

import argparse
import ipaddress
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import LANGUAGES
from bolas.encounter.text.errors import BolasError, InputWarning, InvalidInput
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.files.documents import decode_text, parse_document, read_bytes
from bolas.hosts.http import server
from bolas.hosts.http.app import Service
from bolas.hosts.http.guard import Guard
from bolas.hosts.http.static import TypedFiles
from bolas.hosts.http.tokens import Caller, Tokens, kept_token, token_file
from bolas.hosts.protocol.dispatcher import CACHE_SIZE
from bolas.hosts.scenarios.scenario import read_scenario
from bolas.replay.stores.archive import open_archive
from bolas.replay.viewer import part_assets, part_words

HERE = Path(__file__).resolve().parent
WORDS = tomllib.loads((HERE / "words.toml").read_text(encoding="utf-8"))


def read_offer(file: Path) -> Json:
    """Return a scenario as `create` takes it. A seed written for its steps would let players foresee the dice."""
    try:
        document = parse_document(decode_text(read_bytes(file)))
        title = read_scenario(document).title
    except InvalidInput as error:
        raise error.in_file(file) from None
    scenario = {key: each for key, each in document.items() if key not in ("step", "seed")}
    return {"id": file.stem, "title": title or file.stem, "scenario": scenario}


def table_app(service: Service, tokens: Tokens, offers: list[Json], hosts: list[str], language: str) -> ASGIApp:
    """Return the protocol and the page, with all that the page loads."""
    assets = part_assets()
    words = {
        each: {"table": WORDS[each], "parts": {game: part_words(find_ruleset(game), each) for game in ruleset_ids()}}
        for each in LANGUAGES
    }

    def scenarios(request: Request) -> Response:
        # They hold the foes' figures, so they are the GM's alone.
        caller = tokens.caller(request.headers.get("authorization", "").removeprefix("Bearer "))
        return JSONResponse(offers if caller == Caller(GM) else None, headers={"Cache-Control": "no-store"})

    routes = [
        Route("/parts.js", Response(assets.script, media_type="text/javascript")),
        Route("/parts.css", Response(assets.style, media_type="text/css")),
        Route("/words.json", JSONResponse(words)),
        Route("/scenarios.json", scenarios),
        Mount("/client", TypedFiles(directory=HERE.parent.parent / "clients" / "js")),
        Mount("/", service.app(hosts, [], HERE / "page")),
    ]
    return Guard(Starlette(routes=routes), hosts, [], language)


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve a table for a GM and players.")
    parser.add_argument("scenarios", nargs="*", type=Path, help="the fights on offer; default: the examples")
    parser.add_argument("--store", default="table.sqlite", help="a SQLite file, or a folder of logs")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8765, help="the port; 0 picks a free one")
    parser.add_argument("--allow-host", action="append", default=[], help="also answer to this host name")
    given = parser.parse_args()
    if not 0 <= given.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    offers = [read_offer(file) for file in given.scenarios or sorted(HERE.parent.glob("*.toml"), reverse=True)]
    with server.listen(given.host, given.port) as listening, open_archive(given.store) as archive:
        token = kept_token(token_file(Path(given.store)))
        tokens = Tokens(token)
        service = Service(archive, tokens, CACHE_SIZE, terminal.language)
        app = table_app(service, tokens, offers, [given.host, *given.allow_host], terminal.language)
        if not ipaddress.ip_address(listening.getsockname()[0]).is_loopback:
            terminal.complain(InputWarning("plain_http"))
        link = f"{server.address_of(listening)}/#{urlencode({'token': token})}"
        print(WORDS[terminal.language]["gm_link"], link, flush=True)
        server.run(app, listening, service.streams.close)


if __name__ == "__main__":
    terminal.reset()
    try:
        with suppress(KeyboardInterrupt):
            main()
    except BolasError as error:
        terminal.complain(error)
        sys.exit(2)

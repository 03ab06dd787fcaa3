"""Runs the application under uvicorn."""

import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from bolas.encounter.text.errors import InvalidInput

_GRACE_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, so that its address is known, and can be reached, before the server runs."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listening = socket.create_server(address, family=family, backlog=1024)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InvalidInput("cannot_listen", host=host, port=port, cause=cause) from None
    # asyncio turns Nagle's algorithm off only for a socket that names TCP. With it on, each reply waits 40 ms.
    return socket.socket(family, kind, protocol, listening.detach())


def address_of(listening: socket.socket) -> str:
    """Return the URL of a listening socket."""
    host, port = listening.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: ASGIApp, listening: socket.socket, on_stop: Callable[[], None]) -> None:
    """Serve until interrupted. `on_stop` is called first, to end the responses that would never end."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            on_stop()
            await super().shutdown(sockets)

    # No access log: a stream's URL may hold a token.
    config = uvicorn.Config(
        app, lifespan="off", ws="none", access_log=False, log_level="warning", timeout_graceful_shutdown=_GRACE_SECONDS
    )
    Server(config).run([listening])

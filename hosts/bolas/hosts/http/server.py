"""Runs the application under uvicorn."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.http.connections import Connections

_GRACE_SECONDS = 3
# Far fewer than the command line's, since each collection holds every request up.
_OBJECTS_BETWEEN_COLLECTIONS = 5_000
_BACKLOG = 2048
# Few enough that the files which are kept spare are not used up before any connection can be dropped.
_ACCEPTED_IN_A_GO = 16
# A request waits this long for a busy thread a dozen times over, and Python's own figure is 5 ms.
_SWITCH_SECONDS = 0.0002
# Each with an address that is set aside for documentation.
_EVERY_ADDRESS = {"0.0.0.0": "192.0.2.1", "::": "2001:db8::1"}


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, so that its address is known, and can be reached, before the server runs."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listening = socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InvalidInput("cannot_listen", host=host, port=port, cause=cause) from None
    # asyncio turns Nagle's algorithm off only for a socket that names TCP. With it on, each reply waits 40 ms.
    return socket.socket(family, kind, protocol, listening.detach())


def address_of(listening: socket.socket) -> str:
    """Return the URL of a listening socket."""
    return _url(*listening.getsockname()[:2])


def address_for_others(listening: socket.socket) -> str:
    """Return a URL that others can open: for a socket on every address, this machine's on its network."""
    host, port = listening.getsockname()[:2]
    if host not in _EVERY_ADDRESS:
        return address_of(listening)
    try:
        with socket.socket(listening.family, socket.SOCK_DGRAM) as probe:
            # This sends nothing. It only has the system choose a route.
            probe.connect((_EVERY_ADDRESS[host], port))
            return _url(probe.getsockname()[0], port)
    except OSError:
        return _url("localhost", port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: ASGIApp, listening: socket.socket, on_stop: Callable[[], None]) -> None:
    """Serve until interrupted. `on_stop` is called first, to end the responses that would never end."""

    connections = Connections()

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            # asyncio takes one figure both for how many it accepts in a go and for how many may queue.
            listening.listen(_BACKLOG)
            self._sweeping = asyncio.ensure_future(connections.sweep())

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            on_stop()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        connections.watching(app),
        http=connections.protocol(H11Protocol),
        backlog=_ACCEPTED_IN_A_GO,
        lifespan="off",
        ws="none",
        # A connection is known by its peer, which a proxy's header must not rename.
        proxy_headers=False,
        # A stream's URL may hold a token, and anyone could fill the log with warnings of malformed requests.
        access_log=False,
        log_level="error",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    Server(config).run([listening])

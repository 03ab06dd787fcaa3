"""Drops the connections that keep the server waiting: silent ones, slow senders, and those that read nothing.

uvicorn's own limits cannot do this. `timeout_keep_alive` runs only between requests, and any byte stops it. Under
`limit_concurrency` silent connections count, and stay, so they would lock everyone else out.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send

PATIENCE_SECONDS = 8
_SWEEP_SECONDS = 0.5
_MOST_CONNECTIONS = 8_192
_FILES_FOR_OTHER_USES = 96
_SLOWEST_UPLOAD_BYTES = 1024
"""A body that comes in smaller pieces than this has to be whole within the patience."""


def most_connections() -> int:
    """Return how many connections this process can hold, after asking the system for enough open files."""
    try:
        import resource
    except ImportError:
        # On Windows, where sockets are not counted as files.
        return _MOST_CONNECTIONS
    wanted = _MOST_CONNECTIONS + _FILES_FOR_OTHER_USES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, allowable = (wanted if each == resource.RLIM_INFINITY else min(each, wanted) for each in (soft, hard))
    if allowed < allowable:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowable, hard))
            allowed = allowable
    return max(allowed - _FILES_FOR_OTHER_USES, allowed // 2)


class Connections:
    """Knows, for each connection, since when the server has waited on its client."""

    def __init__(self) -> None:
        self._most = most_connections()
        self._transports: dict[object, asyncio.Transport] = {}
        self._waiting: dict[object, float] = {}
        """By peer, the longest waiting first."""

    def protocol(self, base: type[asyncio.Protocol]) -> type[asyncio.Protocol]:
        """Return a subclass of an HTTP server's protocol whose connections are watched."""
        connections = self

        class Watched(base):  # type: ignore[misc,valid-type]
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                self._peer = tuple((transport.get_extra_info("peername") or (id(self),))[:2])
                connections._admit(self._peer, cast(asyncio.Transport, transport))

            def connection_lost(self, error: Exception | None) -> None:
                connections._forget(self._peer)
                super().connection_lost(error)

        return Watched

    def watching(self, app: ASGIApp) -> ASGIApp:
        """Return an application in which only the time spent on reading a request or on sending counts as waiting."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            peer, has_body = tuple(scope.get("client") or ()), False

            async def watched_receive() -> Message:
                nonlocal has_body
                if has_body:
                    # A stream listens for its client to hang up, which is no waiting.
                    return await receive()
                self._wait_on(peer)
                message = await receive()
                has_body = not message.get("more_body")
                if has_body or len(message["body"]) >= _SLOWEST_UPLOAD_BYTES:
                    self._waiting.pop(peer, None)
                return message

            async def watched_send(message: Message) -> None:
                self._wait_on(peer)
                await send(message)
                self._waiting.pop(peer, None)

            self._waiting.pop(peer, None)
            try:
                await app(scope, watched_receive, watched_send)
            finally:
                self._wait_on(peer)

        return watched

    async def sweep(self) -> None:
        """Drop, for ever, each connection that has outlasted the patience."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            too_early = time.monotonic() - PATIENCE_SECONDS
            for peer in [peer for peer, since in self._waiting.items() if since < too_early]:
                self._drop(peer)

    def _admit(self, peer: object, transport: asyncio.Transport) -> None:
        self._transports[peer] = transport
        self._wait_on(peer)
        if len(self._transports) > self._most:
            # The longest silent makes way, so silence cannot lock anyone out. If all are at work, that is the newcomer.
            self._drop(next(iter(self._waiting)))

    def _wait_on(self, peer: object) -> None:
        if peer in self._transports:
            self._waiting.setdefault(peer, time.monotonic())

    def _drop(self, peer: object) -> None:
        self._transports[peer].abort()
        self._forget(peer)

    def _forget(self, peer: Any) -> None:
        self._transports.pop(peer, None)
        self._waiting.pop(peer, None)

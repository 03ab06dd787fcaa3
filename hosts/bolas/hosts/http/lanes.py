"""Shares the server out among its callers, so that none can keep the others waiting or fill its memory."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from bolas.encounter import limits
from bolas.encounter.text.errors import BolasError, LogError
from bolas.hosts.http.connections import most_connections
from bolas.hosts.protocol.jsonrpc import OverLimit

T = TypeVar("T")

_THREADS = 48
_MOST_OPEN = 1_000
_SIDES_HELD_BYTES = 16 * limits.MIB
_GMS_HELD_BYTES = 256 * limits.MIB
_CHUNK_BYTES = 64 * 1024
# Once it has spent its credit on heavy requests, a side waits between them, and so gets this share of one thread.
_HEAVY_SECONDS = 0.03
_CREDIT_SECONDS = 2
_SHARE_FOR_HEAVY_WORK = 0.2


class Lane:
    """One token's open requests and streams. Unless it is the GM's, its work is done one piece at a time."""

    def __init__(self, threads: ThreadPoolExecutor, most_open: int, *, is_gm: bool) -> None:
        self._threads = threads
        self._turn = nullcontext() if is_gm else asyncio.Lock()
        self._most_open = most_open
        self._most_held = _GMS_HELD_BYTES if is_gm else _SIDES_HELD_BYTES
        self._is_gm = is_gm
        self._open = self._held_bytes = 0
        self._rested_at = self._last_cost = 0.0

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Count one more request or stream, or raise `OverLimit`."""
        if self._open >= self._most_open:
            raise OverLimit("limit_connections", limit=f"{self._most_open:,}")
        self._check_room()
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        """Count the bytes of a request that is coming in or waits its turn, or of a reply that waits to be read."""
        self._held_bytes += size
        try:
            yield
        finally:
            self._held_bytes -= size

    async def read(self, request: Request, limit: int) -> bytes | None:
        """Return a request's body, or None as soon as it is known to be past `limit` bytes."""
        if int(request.headers.get("content-length", 0)) > limit:
            return None
        body = bytearray()
        with ExitStack() as held:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    return None
                if len(body) > _CHUNK_BYTES:
                    held.enter_context(self.holding(len(chunk)))
                    self._check_room()
        return bytes(body)

    async def run(self, work: Callable[[], T]) -> T:
        """Do some work on a thread, in its turn."""
        async with self._turn:
            loop = asyncio.get_running_loop()
            if (rest := self._rested_at - loop.time() - _CREDIT_SECONDS / _SHARE_FOR_HEAVY_WORK) > 0:
                await asyncio.sleep(rest)
            self._check_room()
            running = loop.run_in_executor(self._threads, self._timed, work)
            try:
                return await asyncio.shield(running)
            finally:
                # A caller who hangs up must not get a second thread by it.
                if not running.done():
                    await asyncio.wait([running])
                self._charge(loop)

    def _timed(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            self._last_cost = time.thread_time() - began

    def _charge(self, loop: asyncio.AbstractEventLoop) -> None:
        if not self._is_gm and self._last_cost > _HEAVY_SECONDS:
            self._rested_at = max(self._rested_at, loop.time()) + self._last_cost / _SHARE_FOR_HEAVY_WORK
            # This keeps the lane, and so its debt, alive until then.
            loop.call_at(self._rested_at, lambda: self)

    async def send(self, response: Response, scope: Scope, receive: Receive, send: Send) -> None:
        """Send a whole reply no faster than it is read."""
        body = getattr(response, "body", b"")
        if len(body) <= _CHUNK_BYTES:
            await response(scope, receive, send)
            return
        with self.holding(len(body)):
            await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
            for start in range(0, len(body), _CHUNK_BYTES):
                end = start + _CHUNK_BYTES
                await send({"type": "http.response.body", "body": body[start:end], "more_body": end < len(body)})

    def _check_room(self) -> None:
        if self._held_bytes > self._most_held:
            raise OverLimit("limit_unread")


class Lanes:
    """A lane for each token that has something open, over one set of threads."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="bolas")
        self._lanes: WeakValueDictionary[str, Lane] = WeakValueDictionary()
        # No one token may take all of the connections.
        self._most_open = min(_MOST_OPEN, most_connections() * 3 // 4)

    def of(self, token: str, *, is_gm: bool = False) -> Lane:
        return self._lanes.get(token) or self._lanes.setdefault(
            token, Lane(self._threads, self._most_open, is_gm=is_gm)
        )


class Endpoint:
    """An ASGI application that keeps a request in its lane until the reply has been read.

    `lane_of` finds the lane, or else gives the reply. `failure` is the reply to a limit, or to a store that fails.
    """

    def __init__(
        self,
        lane_of: Callable[[Request], Lane | Response],
        respond: Callable[[Request, Lane], Awaitable[Response]],
        failure: Callable[[Request, BolasError], Response],
    ) -> None:
        self._lane_of, self._respond, self._failure = lane_of, respond, failure

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        lane = self._lane_of(request)
        if isinstance(lane, Response):
            await lane(scope, receive, send)
            return
        with ExitStack() as stack, suppress(ClientDisconnect):
            try:
                stack.enter_context(lane.entered())
                response = await self._respond(request, lane)
            except OverLimit as error:
                response = self._failure(request, error)
            except (LogError, OSError) as error:
                logging.getLogger(__name__).error("The store failed: %s", error)
                response = self._failure(request, LogError("log_unavailable"))
            await lane.send(response, scope, receive, send)

"""Server-sent events. A stream holds only its place in the log, so a slow reader costs no memory."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from bolas.encounter.model.values import Json
from bolas.hosts.protocol.jsonrpc import encode

PAGE_EVENTS = 256
_QUIET_SECONDS = 15


class Streams:
    """Wakes each open stream when its encounter changes."""

    def __init__(self) -> None:
        self._waiting: dict[str, set[asyncio.Event]] = {}
        self._closed = False

    def wake(self, encounter: str) -> None:
        for changed in self._waiting.get(encounter, ()):
            changed.set()

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closed = True
        for encounter in self._waiting:
            self.wake(encounter)

    async def follow(self, encounter: str, after: int, page: Callable[[int], Json]) -> AsyncIterator[str]:
        """Yield the events above `after`, and then each new one. `page(after)` is a reply to `events`."""
        changed = asyncio.Event()
        self._waiting.setdefault(encounter, set()).add(changed)
        try:
            yield "retry: 1000\n\n"
            while not self._closed:
                changed.clear()
                reply = page(after)
                if "error" in reply:
                    return
                if events := reply["result"]["events"]:
                    after = events[-1]["seq"]
                    yield "".join(f"id: {event['seq']}\ndata: {encode(event)}\n\n" for event in events)
                    # Catching up on a long log must not keep other requests waiting.
                    await asyncio.sleep(0)
                    continue
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _QUIET_SECONDS)
                if not changed.is_set():
                    yield ": still here\n\n"
        finally:
            self._waiting[encounter].discard(changed)
            if not self._waiting[encounter]:
                del self._waiting[encounter]

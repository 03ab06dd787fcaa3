"""Server-sent events. A stream holds only its place in the log, and those with one view share each page."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary, ref

from bolas.encounter.model.values import Json
from bolas.hosts.protocol.jsonrpc import encode

T = TypeVar("T")

PAGE_EVENTS = 256
_QUIET_SECONDS = 15
_MOST_SHARED = 64


class Page(NamedTuple):
    """Some events as they are sent, the number of the last, and whether more may follow at once."""

    data: bytes
    last: int
    is_full: bool

    @classmethod
    def of(cls, events: list[Json], after: int) -> "Page":
        data = "".join(f"id: {event['seq']}\ndata: {encode(event)}\n\n" for event in events).encode()
        return cls(data, events[-1]["seq"] if events else after, len(events) == PAGE_EVENTS)


class Revision:
    """An encounter between two changes. It `ends` at the next, or else after a while, when it `is_quiet`."""

    def __init__(self) -> None:
        self.ends = asyncio.Event()
        self.is_quiet = False
        self._shared: dict[Hashable, asyncio.Future[Any]] = {}

    async def shared(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        """Do some work once for all the streams that ask for it under one key."""
        if key not in self._shared:
            if len(self._shared) >= _MOST_SHARED:
                del self._shared[next(iter(self._shared))]
            self._shared[key] = asyncio.ensure_future(work())
        found = self._shared[key]
        return found.result() if found.done() else await asyncio.shield(found)  # type: ignore[no-any-return]


class Streams:
    """Wakes each open stream when its encounter changes."""

    def __init__(self) -> None:
        self._revisions: WeakValueDictionary[str, Revision] = WeakValueDictionary()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False

    def wake(self, encounter: str | None) -> None:
        """Note, from any thread, that an encounter has changed, or with None that any may have."""
        if self._loop is not None and (encounter is None or encounter in self._revisions):
            # The loop may have closed meanwhile.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._end_revisions, encounter)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closed = True
        self._end_revisions(None)

    async def follow(
        self, encounter: str, after: int, page: Callable[[Revision, int], Awaitable[Page | None]]
    ) -> AsyncIterator[bytes]:
        """Yield the events above `after`, and then each new one, until `page(revision, after)` gives None."""
        self._loop = asyncio.get_running_loop()
        yield b"retry: 1000\n\n"
        while not self._closed:
            revision = self._revisions.get(encounter) or self._begin_revision(encounter, self._loop)
            found = await page(revision, after)
            if found is None:
                return
            after = found.last
            if found.data:
                yield found.data
            if not found.is_full:
                await revision.ends.wait()
                if revision.is_quiet:
                    yield b": still here\n\n"

    def _begin_revision(self, encounter: str, loop: asyncio.AbstractEventLoop) -> Revision:
        revision = self._revisions[encounter] = Revision()
        loop.call_later(_QUIET_SECONDS, self._end_if_quiet, encounter, ref(revision))
        return revision

    def _end_if_quiet(self, encounter: str, begun: "ref[Revision]") -> None:
        if (revision := begun()) is not None and not revision.ends.is_set():
            revision.is_quiet = True
            self._end_revisions(encounter)

    def _end_revisions(self, encounter: str | None) -> None:
        for each in list(self._revisions) if encounter is None else [encounter]:
            if (revision := self._revisions.pop(each, None)) is not None:
                revision.ends.set()

"""What one request or batch may cost. Honest play comes nowhere near these."""

import time

from bolas.encounter import limits
from bolas.encounter.model.sheet import GM
from bolas.hosts.protocol.jsonrpc import OverLimit

SIDE_REQUEST_BYTES = limits.MIB
REPLY_BYTES = 64 * limits.MIB
ROLL_FACES = 10_000
SIDE_ACTIONS = 5_000
"""Past so many actions in two rounds, a side may add no more to the log."""

_SECONDS = {True: 30, False: 2}
_BATCH_BYTES = {True: REPLY_BYTES, False: 2 * limits.MIB}
# Not the wall clock: waiting for the disk or for another table is not the caller's doing.
_clock = getattr(time, "thread_time", time.process_time)


class Budget:
    """Counts a batch's processor time and reply bytes. Its first request always runs."""

    def __init__(self, viewer: str) -> None:
        self._seconds, self._most_bytes = _SECONDS[viewer == GM], _BATCH_BYTES[viewer == GM]
        self._began = _clock()
        self.bytes = 0

    def refusal(self) -> OverLimit | None:
        """Return why no further request is run, if it is not."""
        if self.bytes > self._most_bytes:
            return OverLimit("limit_batch_reply", limit=self._most_bytes // limits.MIB)
        if _clock() - self._began > self._seconds:
            return OverLimit("limit_batch_work", limit=self._seconds)
        return None

"""The protocol over a pair of byte streams: a request a line in, a reply a line out."""

from collections.abc import Iterator
from typing import BinaryIO

from bolas.encounter import limits
from bolas.hosts.protocol import Dispatcher

# Room for a CRLF, and a byte more by which a line that is cut here is known to be too long.
_READ_BYTES = limits.LINE_BYTES + 3


def serve_lines(dispatcher: Dispatcher, requests: BinaryIO, replies: BinaryIO, language: str = "en") -> None:
    """Answer each line as the GM's, until the input ends."""
    for line in _lines(requests):
        reply = dispatcher.handle_line(line, language=language)
        if reply is not None:
            replies.write(reply.encode() + b"\n")
            replies.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line, or only the start of one that is past the limit."""
    while line := stream.readline(_READ_BYTES):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(_READ_BYTES)

"""Makes users' text safe to show."""

import re

# Control characters, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that would let a name drive a terminal or forge a line."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)

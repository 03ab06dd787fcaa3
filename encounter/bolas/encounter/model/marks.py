"""What a field's annotation may say beyond its type: who may see it, and what people may write in it."""

import unicodedata
from typing import Annotated, TypeVar

from bolas.encounter import limits
from bolas.encounter.text.errors import InputWarning, InvalidInput

T = TypeVar("T")

SECRET = "secret"
Secret = Annotated[T, SECRET]
"""An event field that only the GM and the side of the event's `who` may see."""

GM_ONLY = "gm_only"
GmOnly = Annotated[T, GM_ONLY]
"""An event field that no side may see."""


class Between:
    """Annotates an `int` field with its lowest and highest values."""

    def __init__(self, low: int, high: int = limits.NUMBER) -> None:
        self.low = low
        self.high = high

    def refine(self, value: int, warnings: list[InputWarning]) -> int:
        """Return the value if it is in range."""
        if not self.low <= value <= self.high:
            raise InvalidInput("out_of_range", value=value, low=self.low, high=self.high)
        return value


class AtMost:
    """Annotates a list with the most entries that it may have, and the error for more. That is checked first."""

    def __init__(self, most: int, code: str) -> None:
        self.most, self.code = most, code


class BareNumber:
    """Annotates a `str` field, such as a damage code, that may also be written as an integer."""


class OneOrMore:
    """Annotates a `tuple` field whose one entry may also be written bare."""


class ShortFor:
    """Annotates a table that may also be written as just the value of one `key`."""

    def __init__(self, key: str) -> None:
        self.key = key


class _Identifier:
    def refine(self, value: str, warnings: list[InputWarning]) -> str:
        if not value.strip():
            raise InvalidInput("empty")
        # Two ids that look the same are the same, however an editor composed their accents.
        return unicodedata.normalize("NFC", value.strip())


Id = Annotated[str, _Identifier()]
Count = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]

"""What every game's sheet starts with."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Annotated, Any, ClassVar, Self

from bolas.encounter import limits
from bolas.encounter.model.geometry import Point
from bolas.encounter.model.marks import Between, Id
from bolas.encounter.model.values import changed, frozen_keywords
from bolas.encounter.text.errors import InputWarning, InvalidInput

GM = "gm"


class _SmallJson:
    def refine(self, table: Mapping[str, Any], warnings: list[InputWarning]) -> Mapping[str, Any]:
        try:
            text = json.dumps(table, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
            size = len(text.encode())
        except (TypeError, ValueError, RecursionError):
            raise InvalidInput("not_json") from None
        if size > limits.HOST_BYTES:
            raise InvalidInput("limit_host", limit=f"{limits.HOST_BYTES:,}")
        plain: Mapping[str, Any] = json.loads(text)
        return plain


@frozen_keywords
class Sheet:
    """A combatant's unchanging figures. Each game adds its own. A sheet with `copies` stands for that many.

    `position` and `speed` count in a fight in metres. One who is `hidden` is unknown to the other sides, and `host` is
    a host's own data, which Bolas never reads.
    """

    kind: ClassVar[str] = "character"

    id: Id
    side: Id
    name: str = ""
    copies: Annotated[int, Between(1, limits.COMBATANTS)] | None = None
    position: Point | None = None
    speed: Annotated[int, Between(0, limits.BOARD_METRES)] | None = None
    hidden: bool | None = None
    host: Annotated[Mapping[str, Any], _SmallJson()] | None = None

    def each_copy(self, taken: Collection[str] = ()) -> list[Self]:
        """Return the sheets that this one stands for: two copies of `rat` are `rat-a` and `rat-b`.

        Copies that come after others take the next letters, where a lone `rat` among the `taken` ids counts as A.
        """
        if self.copies is None:
            return [self]
        one = changed(self, copies=None)
        if self.copies == 1 and self.id not in taken and one._lettered("A").id not in taken:
            return [one]
        lettered = (one._lettered(letter) for letter in islice(letters(), self.id in taken, None))
        return list(islice((each for each in lettered if each.id not in taken), self.copies))

    def _lettered(self, letter: str) -> Self:
        return changed(self, id=f"{self.id}-{letter.lower()}", name=with_letter(self.name or self.id, letter))

    def check(self, warnings: list[InputWarning]) -> None:
        """Raise `InvalidInput` where fields disagree with each other."""
        if self.side == GM:
            raise InvalidInput("reserved_side", name=GM).at("side")


def seen_first(sheets: Iterable[Sheet]) -> list[Sheet]:
    """Return sheets with the hidden ones last, for an order that must not tell of them."""
    return sorted(sheets, key=lambda sheet: bool(sheet.hidden))


def check_unique(ids: list[str], place: str) -> None:
    """Refuse a list in which two things have one id."""
    seen = set()
    for each in ids:
        if each in seen:
            raise InvalidInput("duplicate_id", name=each).at(place)
        seen.add(each)


def letters() -> Iterator[str]:
    """Yield A to Z, then AA, AB and so on."""
    return ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))


def with_letter(name: str, letter: str) -> str:
    """Return "Rat A", or ネズミA as Japanese tables write it."""
    return f"{name} {letter}" if name[-1:].isascii() else name + letter

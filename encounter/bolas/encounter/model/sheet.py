"""What every game's sheet starts with."""

from typing import ClassVar

from bolas.encounter.model.marks import Id
from bolas.encounter.model.values import frozen_keywords
from bolas.encounter.text.errors import InputWarning, InvalidInput

GM = "gm"


@frozen_keywords
class Sheet:
    """A combatant's unchanging figures. Each game adds its own."""

    kind: ClassVar[str] = "character"

    id: Id
    side: Id
    name: str = ""

    def check(self, warnings: list[InputWarning]) -> None:
        """Raise `InvalidInput` where fields disagree with each other."""
        if self.side == GM:
            raise InvalidInput("reserved_side", name=GM).at("side")


def check_unique(ids: list[str], place: str) -> None:
    """Refuse a list in which two things have one id."""
    seen = set()
    for each in ids:
        if each in seen:
            raise InvalidInput("duplicate_id", name=each).at(place)
        seen.add(each)

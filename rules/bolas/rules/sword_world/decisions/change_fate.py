"""Rolling 2d, with the chance to Change Fate before anything follows from the roll."""

from bolas.encounter.values import frozen
from bolas.rules.sword_world.decisions.races import traits_of
from bolas.rules.sword_world.facts.events import FateChanged, UseSpent
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Res

DOUBLE_ONES = (1, 1)
DOUBLE_SIXES = (6, 6)


@frozen
class TwoDice:
    """The faces as they finally lie, and what Change Fate adds to them."""

    faces: tuple[int, ...]
    bonus: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


def roll_2d(
    res: Res, who: str, purpose: str, hint: str, *, optional: bool = False, topic: str | None = None
) -> TwoDice:
    rolled = TwoDice(res.roll(who, purpose, 2, hint=hint, optional=optional, topic=topic))
    sheet, traits = res[who].sheet, traits_of(res.state, res[who])
    if not (rolled.faces and traits.uses_left("change_fate")):
        return rolled
    assert isinstance(sheet, Character)
    if sheet.change_fate == "never":
        return rolled
    faces = tuple(7 - face for face in rolled.faces)
    flipped = TwoDice(faces, 0 if faces in (DOUBLE_ONES, DOUBLE_SIXES) else traits.fate_bonus())
    helps = flipped.total > rolled.total
    unasked = helps and sheet.change_fate == "always"
    chosen = res.choose(
        who, "change_fate", (False, True), about=purpose, faces=rolled.faces, offered=helps and not unasked, topic=topic
    )
    if not (chosen or unasked):
        return rolled
    res.emit(UseSpent(who, "change_fate"))
    res.emit(FateChanged(who, purpose, rolled.faces, flipped.faces, topic))
    return flipped

"""What a command gives, where its dice come from, and the two commands that roll one row of a table."""

import secrets
from collections.abc import Callable, Sequence

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader
from bolas.encounter.model.values import Json, frozen, frozen_keywords
from bolas.encounter.play.dice import read_faces
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import InvalidInput

# A result line is a format that other programs read, so its fixed words are never translated.
SEPARATOR = " ＞ "
SUCCESS = "成功"
FAILURE = "失敗"
GREAT_SUCCESS = "超成功"
AUTOMATIC_SUCCESS = "自動的成功"
AUTOMATIC_FAILURE = "自動的失敗"
OUTCOMES = (SUCCESS, FAILURE, GREAT_SUCCESS, AUTOMATIC_SUCCESS, AUTOMATIC_FAILURE)
FACES = frozenset(range(1, 7))

Dice = Sequence[int] | Callable[[], int] | None


@frozen_keywords
class Roll:
    """A command's result: BCDice's `text`, the `dice` in the order drawn, their `sides`, and BCDice's five flags."""

    text: str
    dice: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    secret: bool = False
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False

    def to_json(self) -> Json:
        """Return the text, the dice and the flags as plain JSON values."""
        return {key: each for key, each in vars(self).items() if key != "sides"} | {"dice": list(self.dice)}


def check_result(steps: list[str], outcome: str | None) -> Roll:
    """Return the line of a check, with the flags that its outcome stands for."""
    return Roll(
        text=SEPARATOR.join([*steps, outcome] if outcome else steps),
        success=outcome in (SUCCESS, GREAT_SUCCESS, AUTOMATIC_SUCCESS),
        failure=outcome in (FAILURE, AUTOMATIC_FAILURE),
        critical=outcome == AUTOMATIC_SUCCESS,
        fumble=outcome == AUTOMATIC_FAILURE,
    )


def signed(modifier: int) -> str:
    """Write a modifier with its sign, or nothing for 0."""
    return f"{modifier:+}" if modifier else ""


def listed(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def check_chain(rolls_made: int) -> None:
    """Refuse one more roll in a chain that is already as long as it may be."""
    if rolls_made >= limits.CHAIN_ROLLS:
        raise InvalidInput("limit_chain", limit=f"{limits.CHAIN_ROLLS:,}")


class Cup:
    """Hands out dice and remembers them: given faces, a function's, or else the operating system's."""

    def __init__(self, dice: Dice) -> None:
        self.drawn: list[int] = []
        self.sides: list[int] = []
        self._source = dice if callable(dice) else None
        self._given = None if dice is None or callable(dice) else Reader().read(tuple[int, ...], dice)

    @classmethod
    def holding(cls, faces: tuple[int, ...]) -> "Cup":
        """Return a cup of faces that are known to be sound. Reading them again would double a log's checking time."""
        cup = cls(None)
        cup._given = faces
        return cup

    def draw(self, count: int, sides: int = 6) -> tuple[int, ...]:
        if self._given is not None:
            faces = self._given[len(self.drawn) : len(self.drawn) + count]
            if len(faces) < count:
                raise InvalidInput("bcdice_too_few_dice", given=len(self._given), needed=len(self.drawn) + count)
            for face in (each for each in faces if not 1 <= each <= sides):
                raise InvalidInput("bad_face" if sides == 6 else "bcdice_bad_face", value=face, sides=sides)
        elif self._source is not None:
            if sides != 6:
                raise InvalidInput("bcdice_other_dice", sides=sides)
            faces = read_faces([self._source() for _ in range(count)])
        else:
            faces = tuple(secrets.randbelow(sides) + 1 for _ in range(count))
        self.drawn += faces
        self.sides += [sides] * count
        return faces

    def check_empty(self) -> None:
        """Refuse faces that were given and never drawn."""
        if left := (self._given or ())[len(self.drawn) :]:
            raise InvalidInput("unused_dice", faces=left)


@frozen
class Table:
    """A table's `titles` in a result line, Japanese first, the `code` of its rows' texts, and each row's key terms."""

    titles: tuple[str, ...]
    code: str
    terms: tuple[str, ...]

    def row_text(self, face: int, language: str) -> str:
        return Catalogue(language).word(self.code, face)

    def row_told_by(self, text: str) -> int | None:
        """Return the row that a text describes, in our words or a dice bot's, if that can be told."""
        for face in range(1, len(self.terms) + 1):
            if any(text == self.row_text(face, language) for language in LANGUAGES):
                return face
        found = [
            (text.index(term), face) for face, row in enumerate(self.terms, 1) for term in row.split() if term in text
        ]
        return min(found)[1] if found else None


TABLES = {
    "FT": Table(
        ("防御ファンブル表", "防御大失败表"),
        "bcdice_fumble",
        ("2回振 本表", "剣のかけら 剑之碎片", "レベル 等级", "高い方 更高", "2倍", "防護点 防护点"),
    ),
    "TT": Table(
        ("絡み効果表", "缠绕效果表"),
        "bcdice_tangle",
        ("頭や顔 头或脸", "武器や盾 武器或盾", "腕や手 胳膊或手", "脚や足 脚：", "胴体 躯干", "特殊"),
    ),
}


@frozen
class TableRoll:
    table: Table
    language: str

    def roll(self, cup: Cup) -> Roll:
        (face,) = cup.draw(1)
        return Roll(text=f"{self.table.titles[0]}({face}){SEPARATOR}{self.table.row_text(face, self.language)}")

"""`FT` and `TT`: one row of the Defensive Fumble or the Tangling table."""

from bolas.encounter.model.values import frozen
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.rules.sword_world.bcdice.rolls import SEPARATOR, Cup, Roll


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

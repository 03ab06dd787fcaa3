"""The game's fixed words, and the ladders that they stand on."""

from typing import Annotated, Any, Literal, get_args

from bolas.encounter.authoring import Count, InputWarning, Reader, Vocabulary

Band = Literal["melee", "close", "medium", "long"]
BANDS: tuple[Band, ...] = get_args(Band)

Size = Literal["small", "normal", "large", "huge", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)

Wound = Literal["unharmed", "stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"]
WOUNDS: tuple[Wound, ...] = get_args(Wound)

Condition = Literal["burning", "fear", "frozen", "muted", "poisoned", "prone", "restrained", "surprised"]
Aim = Literal["weakpoint", "arms", "legs"]
AIMS: tuple[Aim, ...] = get_args(Aim)

ARMS_STRUCK = "arms_struck"
LEGS_STRUCK = "legs_struck"

Cover = Annotated[
    str,
    Vocabulary("cover", {"none": (), "half": ("1/2",), "three_quarters": ("three_quarter", "3/4"), "total": ("full",)}),
]

DIFFICULTIES = {
    "willing": 0,
    "trivial": 5,
    "easy": 10,
    "moderate": 15,
    "difficult": 20,
    "very_difficult": 30,
    "heroic": 31,
}
"""The top of each band. Heroic has none, and is read as its bottom."""

STATS = Vocabulary(
    "stat",
    {
        "attack": ("攻撃",),
        "dodge": ("回避",),
        "block": ("ブロック",),
        "damage": ("ダメージ",),
        "absorb": ("吸収",),
        "shove": ("突き飛ばし",),
        "contest": ("対抗判定",),
        "casting": ("呪文の発動",),
        "stamina": ("耐久判定", "耐久"),
        "death": ("生死判定",),
        "burn": ("消火判定", "消火"),
    },
)


def difficulty_of(target_number: int) -> str:
    """Return the band that a target number falls in."""
    return next((band for band, top in DIFFICULTIES.items() if target_number <= top), "heroic")


class _NumberOrBand:
    _BANDS = Vocabulary("difficulty", dict.fromkeys(DIFFICULTIES, ()))

    def refine(self, value: object, warnings: list[InputWarning]) -> int:
        if isinstance(value, str) and not value.strip().isdigit():
            return DIFFICULTIES[self._BANDS.refine(Reader().read(str, value), warnings)]
        return Reader().read(Count, value)


TargetNumber = Annotated[Any, _NumberOrBand()]
"""A number, or the name of a difficulty band. Once read it is always a number."""

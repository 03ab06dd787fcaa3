"""What a race gives a new character (the dice for A to F, and the birth table), and what classes and feats ask."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Annotated

from bolas.encounter.authoring import LANGUAGES, Catalogue, InputWarning, Reader, Refused, Vocabulary, frozen, unknown
from bolas.rules.sword_world.facts.basics.names import CLASSES, MAGIC_CLASSES, RACES

LETTERS = "ABCDEF"
STARTING_ABILITIES = ("skill", "body", "mind")
ADVENTURER = "adventurer"
_NO_CLASS = "commoner"
_JOINTS = (" and ", "&", "と")


class _WithTables:
    def refine(self, typed: str, warnings: list[InputWarning]) -> str:
        race = RACES.find(typed)
        if race is None or race not in ABILITY_DICE:
            raise unknown("race", typed, ABILITY_DICE)
        return race


PlayableRace = Annotated[str, _WithTables()]


def read_race(typed: str) -> str:
    """Return a race that the builder has tables for, in its usual spelling."""
    return Reader().read(PlayableRace, typed, "race")


@frozen
class AbilityDice:
    """How one of A to F is rolled: a `count` of dice, and what the race adds free."""

    count: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.plus:+}" if self.plus else f"{self.count}d"


_1D, _2D, _1D_PLUS_3, _2D_PLUS_6 = AbilityDice(1), AbilityDice(2), AbilityDice(1, 3), AbilityDice(2, 6)

ABILITY_DICE = {
    "human": (_2D, _2D, _2D, _2D, _2D, _2D),
    "elf": (_2D, _2D, _1D, _2D, _2D, _2D),
    "dwarf": (_2D_PLUS_6, _1D, _2D, _2D, _1D, _2D_PLUS_6),
    "tabbit": (_1D, _1D, _1D, _2D, _2D_PLUS_6, _2D),
    "runefolk": (_2D, _1D, _2D, _2D, _2D, _1D),
    "nightmare": (_2D, _2D, _1D, _1D, _2D, _2D),
    "lildraken": (_1D, _2D, _2D, _2D_PLUS_6, _1D, _2D),
    "grassrunner": (_2D, _2D, _1D, _2D_PLUS_6, _1D, _2D_PLUS_6),
    "lykant": (_1D, _1D_PLUS_3, _2D, _2D, AbilityDice(1, 6), _1D),
    "meria": (_1D, _1D, _1D, _2D_PLUS_6, _1D, _1D),
    "tiens": (_2D, _2D, _1D, _1D_PLUS_3, _2D, AbilityDice(2, 3)),
    "leprechaun": (_2D, _1D, _2D, _2D, _2D, _2D),
}

# The lowest and highest 2d, the birth or a choice of two, Skill/Body/Mind, and starting XP.
_BIRTH_TABLES = {
    "human": (
        (2, 3, "artificer", (8, 4, 9), 2000),
        (4, 5, "sorcerer or conjurer", (7, 4, 10), 2000),
        (6, 6, "scout and fencer", (10, 7, 4), 2000),
        (7, 7, _NO_CLASS, (7, 7, 7), 3000),
        (8, 8, "fighter or grappler", (7, 10, 4), 2000),
        (9, 10, "priest", (4, 8, 9), 2000),
        (11, 12, "fairy_tamer", (6, 6, 9), 2000),
    ),
    "elf": (
        (2, 3, "fencer", (12, 5, 9), 2500),
        (4, 5, "marksman", (13, 5, 8), 2500),
        (6, 6, "fairy_tamer", (10, 4, 12), 2000),
        (7, 7, "sorcerer", (10, 3, 13), 2000),
        (8, 8, "conjurer", (9, 4, 13), 2000),
        (9, 10, "priest", (9, 5, 12), 2000),
        (11, 12, "sage and ranger", (10, 5, 11), 2000),
    ),
    "dwarf": (
        (2, 4, "marksman", (6, 8, 6), 2500),
        (5, 6, "fighter", (4, 11, 5), 2000),
        (7, 7, "grappler", (5, 10, 5), 2000),
        (8, 9, "priest", (4, 7, 9), 2000),
        (10, 12, "artificer", (6, 7, 7), 2000),
    ),
    "tabbit": (
        (2, 4, "fairy_tamer", (7, 5, 10), 2000),
        (5, 6, "conjurer", (6, 6, 10), 2000),
        (7, 7, "sorcerer", (5, 7, 10), 2000),
        (8, 9, "sage", (5, 8, 9), 2500),
        (10, 12, "artificer", (8, 5, 9), 2000),
    ),
    "runefolk": (
        (2, 4, "sage", (8, 10, 8), 2500),
        (5, 6, "marksman", (12, 8, 6), 2500),
        (7, 7, "fighter or grappler", (9, 12, 5), 2000),
        (8, 9, "artificer", (12, 8, 6), 2000),
        (10, 12, "sorcerer", (9, 8, 9), 2000),
    ),
    "nightmare": (
        (2, 4, "sorcerer", (5, 13, 12), 2000),
        (5, 6, "fighter or grappler", (7, 15, 8), 2000),
        (7, 7, "fencer and scout", (11, 13, 6), 2000),
        (8, 9, "priest", (6, 14, 10), 2000),
        (10, 12, "artificer", (9, 9, 12), 2000),
    ),
    "lildraken": (
        (2, 3, "ranger", (6, 11, 8), 2500),
        (4, 5, "grappler", (6, 13, 6), 2000),
        (6, 8, "fighter", (5, 14, 6), 2000),
        (9, 10, "sage", (5, 11, 9), 2500),
        (11, 12, "marksman", (7, 11, 7), 2500),
    ),
    "grassrunner": (
        (2, 4, "scout", (13, 0, 12), 2500),
        (5, 6, "fencer", (13, 1, 11), 2500),
        (7, 7, "scout and ranger", (14, 1, 10), 2000),
        (8, 9, "ranger", (12, 1, 12), 2500),
        (10, 12, "sage or bard", (12, 0, 13), 2500),
    ),
    "lykant": (
        (2, 4, "scout", (13, 5, 7), 2500),
        (5, 6, "fighter", (10, 9, 6), 2000),
        (7, 7, "grappler", (11, 7, 7), 2000),
        (8, 9, "fencer", (12, 6, 7), 2500),
        (10, 12, "ranger", (9, 8, 8), 2500),
    ),
    "meria": (
        (2, 4, "ranger", (9, 8, 12), 2500),
        (5, 6, "priest", (8, 8, 13), 2000),
        (7, 7, "fairy_tamer", (8, 7, 14), 2000),
        (8, 9, "sorcerer", (8, 6, 15), 2000),
        (10, 12, "conjurer", (7, 6, 16), 2000),
    ),
    "tiens": (
        (2, 4, "rider", (10, 11, 7), 2500),
        (5, 6, "grappler", (9, 13, 6), 2000),
        (7, 7, "fighter", (8, 12, 8), 2000),
        (8, 9, "priest", (7, 12, 9), 2000),
        (10, 12, "sorcerer", (6, 12, 10), 2000),
    ),
    "leprechaun": (
        (2, 4, "fencer", (13, 5, 5), 2500),
        (5, 6, "marksman", (12, 6, 5), 2500),
        (7, 7, "scout", (14, 4, 5), 2500),
        (8, 9, "fairy_tamer", (11, 4, 8), 2000),
        (10, 12, "fencer 2", (11, 5, 7), 2500),
    ),
}


@frozen
class Birth:
    """A birth: the 2d `rolls` that give it, its `classes` at level 1, and `base` as Skill, Body and Mind.

    A Human Adventurer is chosen, never rolled, and has no `base` of the table's.
    """

    name: str
    rolls: tuple[int, ...]
    classes: tuple[str, ...]
    base: tuple[int, ...] | None
    xp: int


def births(race: str) -> list[Birth]:
    """Return a race's birth table. A row with a choice of two classes is two births with the same rolls."""
    race = read_race(race)
    table = [
        Birth(name, tuple(range(low, high + 1)), _classes_in(name), base, xp)
        for low, high, choice, base, xp in _BIRTH_TABLES[race]
        for name in choice.split(" or ")
    ]
    return [*table, Birth(ADVENTURER, (), (), None, 3000)] if race == "human" else table


def _classes_in(birth: str) -> tuple[str, ...]:
    return () if birth == _NO_CLASS else tuple(birth.removesuffix(" 2").split(" and "))


def find_birth(race: str, typed: str) -> Birth:
    """Return the race's birth of this name. Two classes may come in either order."""
    table = {birth.name: birth for birth in births(race)}
    name = Vocabulary("birth", {name: _spellings(birth) for name, birth in table.items()}).find(typed)
    if name is None:
        raise unknown("birth", typed, table).at("birth")
    return table[name]


def _spellings(birth: Birth) -> list[str]:
    words = [Catalogue(language).word("birth", birth.name) for language in LANGUAGES]
    if len(birth.classes) < 2:
        return [*words, *(["none"] if birth.name == _NO_CLASS else CLASSES.names.get(birth.name, ()))]
    pairs = product(*((each, *CLASSES.names[each]) for each in birth.classes))
    return [*words, *(joint.join(order) for pair in pairs for order in (pair, pair[::-1]) for joint in _JOINTS)]


WARRIOR_CLASSES = ("fighter", "fencer", "grappler", "battle_dancer", "marksman")
_BARRED = {"tabbit": ("priest",), "runefolk": ("priest", "fairy_tamer", "druid")}
_AUTOMATIC = {
    "Battle Master": (13, ["fighter", "grappler", "battle_dancer"]),
    "Chain Attack": (1, ["grappler"]),
    "Cleansing Dance": (7, ["battle_dancer"]),
    "Counter": (7, ["grappler"]),
    "Fast Action": (7, ["scout"]),
    "Indomitable": (7, ["ranger"]),
    "Keen Eyes": (5, ["sage"]),
    "Mana Resistance": (12, ["sage"]),
    "Mana Save": (9, ["sage"]),
    "Potion Master": (9, ["ranger"]),
    "Run-and-Gun": (15, ["ranger"]),
    "Rune Master": (11, list(MAGIC_CLASSES)),
    "Sage's Wisdom": (15, ["sage"]),
    "Shadow Sneak": (9, ["scout"]),
    "Shukuchi": (12, ["ranger"]),
    "Skill Master": (15, ["scout"]),
    "Toughness": (7, ["fighter"]),
    "Treasure Hunt": (5, ["scout"]),
    "Treasure Master": (12, ["scout"]),
    "Weakness Exploit": (7, ["sage"]),
}
# A Battle Dancer has one more slot, for one of these.
_DANCERS_FEATS = (
    "Aimed Attack",
    "Decoy Attack",
    "Lethal Strike",
    "Mana Strike",
    "Power Strike",
    "Repeated Strike",
    "Taunting Strike",
)
# By a feat's name without its category.
_LOWEST_LEVEL = {"Evasive Maneuvers": 3, "Dual Technique": 5, "Weapon Proficiency II": 5, "Footwork": 9, "Guardian": 9}
_BUILDS_ON = {
    "Armor Proficiency II": "Armor Proficiency",
    "Dual Technique": "Dual Wielding",
    "Tenacity II": "Tenacity",
    "Weapon Proficiency II": "Weapon Proficiency",
}


def adventurer_level(classes: Mapping[str, int]) -> int:
    return max(classes.values(), default=0)


def automatic_feats(classes: Mapping[str, int]) -> list[str]:
    """Return the feats that class levels bring with them. They take no slot."""
    return [feat for feat, (level, names) in _AUTOMATIC.items() if any(classes.get(name, 0) >= level for name in names)]


def class_problems(race: str, classes: Mapping[str, int]) -> Iterator[Refused]:
    return (Refused("class_barred", race=race, name=name) for name in _BARRED.get(race, ()) if name in classes)


def feat_problems(classes: Mapping[str, int], feats: Sequence[str]) -> Iterator[Refused]:
    """Yield what is wrong with a choice of feats: one is gained at each odd Adventurer Level."""
    level, earned = adventurer_level(classes), automatic_feats(classes)
    chosen, slots = [feat for feat in feats if feat not in _AUTOMATIC], (level + 1) // 2
    slots += "battle_dancer" in classes and any(feat.startswith(_DANCERS_FEATS) for feat in chosen)
    if len(chosen) > slots:
        yield Refused("too_many_feats", level=level, limit=slots, over=len(chosen) - slots)
    for feat in feats:
        name, slash, category = feat.partition("/")
        if feat in _AUTOMATIC and feat not in earned:
            yield Refused("feat_comes_with_class", feat=feat, name=_AUTOMATIC[feat][1][0], level=_AUTOMATIC[feat][0])
        if level < _LOWEST_LEVEL.get(name, 0):
            yield Refused("feat_needs_level", feat=feat, level=_LOWEST_LEVEL[name])
        if name in _BUILDS_ON and (needed := _BUILDS_ON[name] + slash + category) not in feats:
            yield Refused("feat_needs_feat", feat=feat, needed=needed)

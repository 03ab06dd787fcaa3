"""Creation by dice: a birth, A to F, and Work Skills from the two random tables."""

from collections.abc import Iterable, Sequence
from itertools import count, islice

from bolas.encounter.authoring import (
    Catalogue,
    InvalidInput,
    Reader,
    frozen,
    new_seed,
    read_faces,
    read_seed,
    seeded_face,
)
from bolas.rules.sword_world.creation.races_and_classes import (
    ABILITY_DICE,
    STARTING_ABILITIES,
    Birth,
    births,
    find_birth,
    read_race,
)
from bolas.rules.sword_world.facts.basics.work_skill_list import LISTED_SKILLS
from bolas.rules.sword_world.facts.basics.work_skills import PC_HIGHEST_LEVEL, listed_name


class _Cup:
    """Gives out the faces rolled at the table if there are any, or else those of a seed."""

    def __init__(self, seed: int | str | None, dice: Sequence[int] | None) -> None:
        if seed is not None and dice is not None:
            raise InvalidInput("seed_or_dice")
        source = read_seed(seed) or new_seed()
        self._given = dice is not None
        seeded = (seeded_face(source, number) for number in count())
        self._faces = seeded if dice is None else iter(Reader().within("dice", lambda each, _: read_faces(each), dice))

    def roll(self, dice: int) -> tuple[int, ...]:
        faces = tuple(islice(self._faces, dice))
        if len(faces) < dice:
            raise InvalidInput("faces_ran_out").at("dice")
        return faces

    def check_used(self) -> None:
        if self._given and (spare := list(islice(self._faces, 20))):
            raise InvalidInput("unused_dice", faces=spare).at("dice")


@frozen
class RolledCharacter:
    """What the dice gave: one birth or a choice of two, Skill, Body and Mind, and A to F as bare results."""

    race: str
    births: tuple[Birth, ...]
    base: tuple[int, ...]
    scores: tuple[int, ...]


def roll_character(
    race: str, birth: str | None = None, *, seed: int | str | None = None, dice: Sequence[int] | None = None
) -> RolledCharacter:
    """Roll the birth unless one is named, then a Human Adventurer's Skill, Body and Mind, then A to F.

    The faces come from `dice` in that order, or from the `seed`, or with neither by chance.
    """
    race, cup = read_race(race), _Cup(seed, dice)
    if birth is None:
        roll = sum(cup.roll(2))
        choices = tuple(each for each in births(race) if roll in each.rolls)
    else:
        choices = (find_birth(race, birth),)
    base = choices[0].base or tuple(sum(cup.roll(2)) for _ in STARTING_ABILITIES)
    scores = tuple(sum(cup.roll(each.count)) for each in ABILITY_DICE[race])
    cup.check_used()
    return RolledCharacter(race, choices, base, scores)


@frozen
class ListedSkill:
    """A listed Work Skill, its profession, and its place in the random tables."""

    name: str
    profession: str
    table: int
    row: int
    column: int


def listed_work_skills() -> list[ListedSkill]:
    """Return the 72 listed Work Skills."""
    return [
        ListedSkill(name, profession, number // 36 + 1, number // 6 % 6 + 1, number % 6 + 1)
        for number, (name, (profession, _)) in enumerate(LISTED_SKILLS.items())
    ]


def work_level_guide(language: str = "en") -> dict[int, str]:
    """Return how much experience each of a player character's Work Skill levels stands for."""
    return {level: Catalogue(language).word("work_level", level) for level in range(1, PC_HIGHEST_LEVEL + 1)}


def roll_work_skills(
    how_many: int = 1, known: Iterable[str] = (), *, seed: int | str | None = None, dice: Sequence[int] | None = None
) -> list[ListedSkill]:
    """Roll a die each for the table (1 to 3 is the first), row and column. A repeat or a `known` skill is rerolled."""
    cup, taken = _Cup(seed, dice), [listed_name(name) for name in known]
    left = {(each.table, each.row, each.column): each for each in listed_work_skills() if each.name not in taken}
    if not 1 <= Reader().read(int, how_many, "count") <= len(left):
        raise InvalidInput("out_of_range", value=how_many, low=1, high=len(left)).at("count")
    rolled: list[ListedSkill] = []
    while len(rolled) < how_many:
        table, row, column = cup.roll(3)
        skill = left.pop((1 if table <= 3 else 2, row, column), None)
        if skill is not None:
            rolled.append(skill)
    cup.check_used()
    return rolled

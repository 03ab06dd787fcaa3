"""Point-buy: what bare dice results cost. Each of the two budgets must come to 0 or less by itself."""

from collections.abc import Mapping, Sequence

from bolas.encounter.authoring import InvalidInput, Reader, Refused, frozen
from bolas.rules.sword_world.creation.races_and_classes import (
    ABILITY_DICE,
    LETTERS,
    STARTING_ABILITIES,
    AbilityDice,
    read_race,
)

COSTS = {
    1: {1: -15, 2: -10, 3: -5, 4: 0, 5: 10, 6: 20},
    2: {2: -30, 3: -25, 4: -20, 5: -15, 6: -10, 7: -5, 8: 0, 9: 10, 10: 20, 11: 40, 12: 70},
}
BASE_COSTS = {2: -100, 3: -80, 4: -60, 5: -40, 6: -20, 7: 0, 8: 20, 9: 40, 10: 60, 11: 100, 12: 160}


@frozen
class Purchase:
    """One score bought: its `name` (`A` to `F`, `skill`, `body` or `mind`), `dice`, bare `score` and `cost`."""

    name: str
    dice: AbilityDice
    score: int
    cost: int


@frozen
class PointBuy:
    """The purchases of A to F, and of a Human Adventurer's `base` abilities if there are any."""

    scores: tuple[Purchase, ...]
    base: tuple[Purchase, ...] = ()

    @property
    def points(self) -> int:
        """The cost of A to F."""
        return sum(each.cost for each in self.scores)

    @property
    def base_points(self) -> int | None:
        """The cost of Skill, Body and Mind, or None where they were not bought."""
        return sum(each.cost for each in self.base) if self.base else None

    @property
    def problems(self) -> list[Refused]:
        """Each budget that is overspent, and by how much."""
        budgets = {"scores_over_budget": self.points, "base_over_budget": self.base_points or 0}
        return [Refused(code, over=points) for code, points in budgets.items() if points > 0]

    @property
    def legal(self) -> bool:
        """Whether both budgets hold."""
        return not self.problems


def point_buy(race: str, scores: Sequence[int], base: Sequence[int] | None = None) -> PointBuy:
    """Price A to F as bare dice results, and a Human Adventurer's `base` as Skill, Body and Mind.

    Raises `InvalidInput` for an unknown race, or a score that its dice cannot roll.
    """
    race = read_race(race)
    columns = zip(LETTERS, ABILITY_DICE[race], read_scores(scores, LETTERS, "scores"), strict=True)
    bought = tuple(_buy(name, dice, score, COSTS[dice.count], "scores") for name, dice, score in columns)
    if base is None:
        return PointBuy(bought)
    if race != "human":
        raise InvalidInput("base_is_for_humans", race=race).at("base")
    abilities = zip(STARTING_ABILITIES, read_scores(base, STARTING_ABILITIES, "base"), strict=True)
    return PointBuy(bought, tuple(_buy(name, AbilityDice(2), score, BASE_COSTS, "base") for name, score in abilities))


def read_scores(scores: Sequence[int], names: Sequence[str], place: str) -> tuple[int, ...]:
    """Return one whole number for each name."""
    numbers = Reader().read(tuple[int, ...], scores, place)
    if len(numbers) != len(names):
        raise InvalidInput("wrong_score_count", count=len(names), names=list(names), given=len(numbers)).at(place)
    return numbers


def _buy(name: str, dice: AbilityDice, score: int, costs: Mapping[int, int], place: str) -> Purchase:
    if score not in costs:
        details = {"count": dice.count, "low": min(costs), "high": max(costs), "plus": dice.plus or None}
        raise InvalidInput("score_not_on_dice", name=name, score=score, **details).at(place)
    return Purchase(name, dice, score, costs[score])

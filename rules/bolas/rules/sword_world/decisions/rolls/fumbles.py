"""Defensive Fumbles: what double 1s on an Evasion check do to the hit that follows."""

from collections.abc import Callable, Iterable
from math import prod
from typing import Any

from bolas.encounter.authoring import Term, frozen, total_of, worked_out
from bolas.rules.sword_world.decisions.rolls.checks import award_xp
from bolas.rules.sword_world.facts.events import DefenseFumbled
from bolas.rules.sword_world.facts.options import FumbleRow
from bolas.rules.sword_world.facts.state import Res


def _table(per_shard: int, per_level: int) -> tuple[FumbleRow, ...]:
    return (
        FumbleRow(more_rolls=2, xp=50),
        FumbleRow(per_shard=per_shard),
        FumbleRow(per_level=per_level),
        FumbleRow(damage_rolls=2),
        FumbleRow(multiplier=2),
        FumbleRow(ignores_defense=True),
    )


FUMBLE_TABLES = {"translation": _table(2, 3), "bcdice": _table(1, 1)}


@frozen
class Fumble:
    """What the rows that were rolled do to one hit: the damage that they add for `shards` and `level`, and the rest."""

    shards: int = 0
    level: int = 0
    multiplier: int = 1
    damage_rolls: int = 1
    ignores_defense: bool = False

    def additions(self, owner: str) -> list[Term]:
        return [Term("fumble.shards", self.shards, owner), Term("fumble.level", self.level, owner)]

    def terms(self, damage: int, owner: str) -> list[Term]:
        """Return what the rows add to this much damage: the additions first, then the doubling of it all."""
        terms = self.additions(owner)
        doubled = worked_out(max, 0, damage + total_of(terms)) * (self.multiplier - 1)
        return [*terms, Term("fumble.multiplied", doubled, owner)]


NO_FUMBLE = Fumble()


def roll_fumble(res: Res, who: str, level: int, shards: int) -> Fumble:
    """Roll the table for a defender. Only the first die can call for more, and a repeated row counts once."""
    options = res.state.options
    if not options.defensive_fumbles:
        return NO_FUMBLE
    table = options.fumble_rows or FUMBLE_TABLES[options.fumble_table]
    faces = res.roll(who, "fumble", 1, hint="FT")
    for _ in range(res.look_up([row.more_rolls for row in table], faces[0] - 1)):
        faces += res.roll(who, "fumble", 1, hint="FT")
    numbers = worked_out(lambda *rolled: tuple(dict.fromkeys(rolled)), *faces)
    if not res.is_trial:
        res.emit(DefenseFumbled(who, faces, numbers, "custom" if options.fumble_rows else options.fumble_table))

    def of_rows(combine: Callable[[Iterable[Any]], Any], key: str) -> Any:
        return worked_out(lambda rows: combine(getattr(table[each - 1], key) for each in rows), numbers)

    award_xp(res, who, of_rows(sum, "xp"), "fumble")
    return Fumble(
        shards=shards * of_rows(sum, "per_shard"),
        level=level * of_rows(sum, "per_level"),
        multiplier=of_rows(prod, "multiplier"),
        damage_rolls=of_rows(max, "damage_rolls"),
        ignores_defense=of_rows(any, "ignores_defense"),
    )

"""Defensive Fumbles: what double 1s on an Evasion check do to the hit that follows."""

from math import prod

from bolas.encounter.authoring import Term, frozen, total_of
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
        if self.multiplier != 1:
            terms.append(Term("fumble.multiplied", max(0, damage + total_of(terms)) * (self.multiplier - 1), owner))
        return [term for term in terms if term.value]


NO_FUMBLE = Fumble()


def roll_fumble(res: Res, who: str, level: int, shards: int) -> Fumble:
    """Roll the table for a defender. Only the first die can call for more, and a repeated row counts once."""
    options = res.state.options
    if not options.defensive_fumbles:
        return NO_FUMBLE
    table = options.fumble_rows or FUMBLE_TABLES[options.fumble_table]
    faces = res.roll(who, "fumble", 1, hint="FT")
    for _ in range(table[faces[0] - 1].more_rolls):
        faces += res.roll(who, "fumble", 1, hint="FT")
    numbers = tuple(dict.fromkeys(faces))
    res.emit(DefenseFumbled(who, faces, numbers, "custom" if options.fumble_rows else options.fumble_table))
    rows = tuple(table[number - 1] for number in numbers)
    award_xp(res, who, sum(row.xp for row in rows), "fumble")
    return Fumble(
        shards=shards * sum(row.per_shard for row in rows),
        level=level * sum(row.per_level for row in rows),
        multiplier=prod(row.multiplier for row in rows),
        damage_rolls=max(row.damage_rolls for row in rows),
        ignores_defense=any(row.ignores_defense for row in rows),
    )

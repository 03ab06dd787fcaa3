"""The choices that a table makes before the fight."""

from collections.abc import Mapping
from typing import Annotated, Literal

import attrs

from bolas.encounter.authoring import Between, BoardOptions, Count, InputWarning, InvalidInput, frozen_keywords
from bolas.rules.sword_world.facts.abilities.definition import Abilities
from bolas.rules.sword_world.facts.abilities.library import Library, shipped
from bolas.rules.sword_world.facts.basics.names import Edition


@frozen_keywords
class FumbleRow:
    """What one row of a Defensive Fumble table does. The defaults do nothing."""

    more_rolls: Annotated[int, Between(0, 5)] = 0
    xp: Count = 0
    per_shard: int = 0
    per_level: int = 0
    damage_rolls: Annotated[int, Between(1, 5)] = 1
    multiplier: Annotated[int, Between(1, 10)] = 1
    ignores_defense: bool = False


@frozen_keywords
class Options(BoardOptions):
    """The table options. `fumble_rows` replaces the fumble table, and `power_rows` rows of the Power Table.

    `library` holds the group's own abilities.
    """

    edition: Edition = "2.0"
    areas: bool = False
    tangling: bool = True
    defensive_fumbles: bool = True
    improved_racial_traits: bool = True
    fumble_table: Literal["translation", "bcdice"] = "translation"
    monster_rolls: Literal["fixed", "rolled"] = "fixed"
    monster_tug_help: Literal["flat", "fortitude"] = "flat"
    dispel_against: Literal["success_value", "standard_value"] = "success_value"
    sunlight: bool | None = None
    ground: Literal["poor", "snow"] | None = None
    library: Abilities | None = None
    fumble_rows: tuple[FumbleRow, ...] = ()
    power_rows: Mapping[str, tuple[Count, ...]] = attrs.field(factory=dict)

    @property
    def abilities(self) -> Library:
        """The shipped abilities, with the group's own on top."""
        return shipped().under(self.library)

    def check(self, warnings: list[InputWarning]) -> None:
        """Refuse a replacement table of the wrong size, and two kinds of space."""
        super().check(warnings)
        if self.areas and self.distances:
            raise InvalidInput("areas_or_distances").at("distances")
        if len(self.fumble_rows) not in (0, 6):
            raise InvalidInput("wrong_row_count", count=6).at("fumble_rows")
        for power, row in self.power_rows.items():
            if power not in map(str, range(101)):
                raise InvalidInput("out_of_range", value=power, low=0, high=100).at("power_rows")
            if len(row) != 10:
                raise InvalidInput("wrong_row_count", count=10).at(f"power_rows.{power}")

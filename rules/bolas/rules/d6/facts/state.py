"""What is tracked of each combatant in a D6 fight."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import attrs

from bolas.encounter.authoring import Holder, Point, Resolution, State, frozen_keywords
from bolas.rules.d6.facts.machines import FROZEN
from bolas.rules.d6.facts.names import Band
from bolas.rules.d6.facts.sheets import Character

NEW_PLAN = MappingProxyType(
    {"declared": None, "spent": 0, "reactions": 0, "full_dodge": False, "full_dodge_total": None, "provoked": ()}
)
"""The fields that last from one of a combatant's turns to the start of their next, as they are then reset."""


class Affliction(NamedTuple):
    """One reason that a condition holds: its `cause` (`gm`, `hold`, `spell`, `ambush`, `ability`) and `source`."""

    condition: str
    cause: str
    source: str | None = None
    penalty: int = 0


@frozen_keywords
class Fighter(Holder):
    """A combatant. `partner` is the other in a hold, or a climber's host; `ranges` holds the bands that changed."""

    FRESH_TURN = MappingProxyType({"moves": 0, "run_up": None, "opening": False, "move_left": 0, "ran_from": None})

    sheet: Character
    wound: str = "unharmed"
    wounded_in: int = 0
    senses: str = "awake"
    minutes_out: int | None = None
    grapple: str = "free"
    partner: str | None = None
    covered: bool = False
    afflictions: tuple[Affliction, ...] = ()
    frozen: str = "thawed"
    burning: str = "clear"
    ranges: Mapping[str, Band] = attrs.field(factory=dict)
    mount: str | None = None
    out_of_reach: tuple[str, ...] = ()
    dropped_at: Mapping[str, Point] = attrs.field(factory=dict)
    """In metres, where each item last fell."""
    unloaded: tuple[str, ...] = ()
    proficient: tuple[str, ...] = ()

    declared: int | None = None
    spent: int = 0
    reactions: int = 0
    full_dodge: bool = False
    full_dodge_total: int | None = None
    provoked: tuple[str, ...] = ()
    """Those attacked in Melee during their last turn."""

    moves: int = 0
    run_up: tuple[str, int] | None = None
    """Whom they have just been closing on, and over how many bands."""
    move_left: float = 0
    """The metres left of a move that they have begun."""
    ran_from: Mapping[str, float] | None = None
    """How far each of the others was as they began the moves that they have just made, at the furthest."""
    opening: bool = False
    """Whether they have just attacked their Lower-Hand, and so may Sweep or Throw."""

    @property
    def conscious(self) -> bool:
        return self.senses == "awake"

    @property
    def is_alive(self) -> bool:
        return self.wound != "dead"

    @property
    def frozen_stage(self) -> int:
        """How far they are Frozen, from 0 to 3."""
        return FROZEN.states.index(self.frozen)

    def suffering(self, condition: str) -> list[Affliction]:
        """Return each reason that they have a condition, oldest first."""
        return [each for each in self.afflictions if each.condition == condition]

    def is_under(self, effect: str) -> bool:
        """Tell whether an effect of this name is on them."""
        return any(each.name == effect for each in self.effects)


Fight = State[Fighter]
Res = Resolution[Fighter]


def climbers_of(state: Fight, host: str) -> list[str]:
    return [each.id for each in state.combatants.values() if each.grapple == "climbing" and each.partner == host]


def moving_with(state: Fight, who: str) -> list[str]:
    """Return someone and everyone tied to them by a hold, a climb or a saddle."""
    group = [who]
    for member in group:
        ties = (state[member].partner, state[member].mount)
        group += [
            each.id
            for each in state.combatants.values()
            if each.id not in group and (each.id in ties or member in (each.partner, each.mount))
        ]
    return group

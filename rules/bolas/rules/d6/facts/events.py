"""What can happen in a D6 fight. `who` is the combatant that it happened to."""

from typing import Literal

from bolas.encounter.authoring import Event, GmOnly, Point, Secret, Term, frozen
from bolas.rules.d6.facts.names import Band


@frozen
class ActionsDeclared(Event):
    """`who` declared how many actions their turn has."""

    type = "actions_declared"
    who: str
    actions: int


@frozen
class ActionSpent(Event):
    """One of the turn's actions was used `on` a command, or later on a defence that it was kept for."""

    type = "action_spent"
    who: str
    on: str


@frozen
class Reacted(Event):
    """A defence that no declared action was kept for."""

    type = "reacted"
    who: str


@frozen
class FullDodgeTaken(Event):
    """With no `total` the Dodge is rolled against each attack as it comes."""

    type = "full_dodge_taken"
    who: str
    total: Secret[int | None] = None


@frozen
class PoolChanged(Event):
    """Why a roll has more or fewer dice than the sheet says. These terms count dice."""

    type = "pool_changed"
    who: str
    purpose: str
    terms: tuple[Term, ...]
    dice: Secret[int]


@frozen
class TargetNumberSet(Event):
    """The number that a roll against `who`, or their own roll, must meet."""

    type = "target_number_set"
    who: str
    purpose: str
    terms: tuple[Term, ...]
    total: Secret[int]
    difficulty: Secret[str]


@frozen
class Attempted(Event):
    """How a contest, a shove or a roll against a number came out for `who`, who made the attempt."""

    type = "attempted"
    who: str
    attempt: str
    won: bool
    target: str | None = None


@frozen
class Stepped(Event):
    """`who` used a move. The bands that it changed follow."""

    type = "stepped"
    who: str
    target: str
    band: Band
    closer: bool


@frozen
class MoveBegan(Event):
    """`who` used a move, in which they may go so many `metres`."""

    type = "move_began"
    who: str
    metres: Secret[int]


@frozen
class ItemLanded(Event):
    """What `who` threw lies `at` a point."""

    type = "item_landed"
    who: str
    item: str
    at: Point


@frozen
class Displaced(Event):
    """`who` was moved against their will, away from whatever they had dropped."""

    type = "displaced"
    who: str
    by: str
    cause: str
    metres: GmOnly[int | None] = None


@frozen
class BandChanged(Event):
    """`who` is now at this range band from the `others`."""

    type = "band_changed"
    who: str
    others: tuple[str, ...]
    band: Band


@frozen
class SeatChanged(Event):
    """`who` got on or off a mount."""

    type = "seat_changed"
    who: str
    mount: str
    riding: bool


@frozen
class AttackLaunched(Event):
    """`in_melee` lists the targets who are within Melee range."""

    type = "attack_launched"
    who: str
    targets: tuple[str, ...]
    in_melee: tuple[str, ...] = ()
    weapon: str | None = None
    aim: str | None = None


@frozen
class OpeningChanged(Event):
    """`who` gained or lost the chance to Sweep or Throw."""

    type = "opening_changed"
    who: str
    open: bool


@frozen
class DamageAbsorbed(Event):
    """Damage met Absorb. The `margin` would give each side the other's total."""

    type = "damage_absorbed"
    who: str
    margin: GmOnly[int]
    result: str


@frozen
class WoundChanged(Event):
    """`who`'s wound machine took this trigger."""

    type = "wound_changed"
    who: str
    trigger: str


@frozen
class SensesChanged(Event):
    """`who` passed out or came to."""

    type = "senses_changed"
    who: str
    trigger: str


@frozen
class TimeOutRolled(Event):
    """`who` will be unconscious for this many minutes."""

    type = "time_out_rolled"
    who: str
    minutes: Secret[int]


@frozen
class GrappleBegan(Event):
    """`who` has the Upper-Hand over `target`, or is climbing them."""

    type = "grapple_began"
    who: str
    target: str
    climbing: bool


@frozen
class GrappleReversed(Event):
    """`who` was the Lower-Hand, and now has the Upper-Hand over `target` or is climbing them."""

    type = "grapple_reversed"
    who: str
    target: str
    climbing: bool


@frozen
class GrappleEnded(Event):
    """`who` had the Upper-Hand over `target`, or was climbing them."""

    type = "grapple_ended"
    who: str
    target: str
    cause: str


@frozen
class CoverTaken(Event):
    """`who` uses their Lower-Hand as cover."""

    type = "cover_taken"
    who: str
    target: str


@frozen
class ConditionAdded(Event):
    """For Frozen this is one stage. `penalty` is the dice that the GM has Fear cost."""

    type = "condition_added"
    who: str
    condition: str
    cause: str
    source: str | None = None
    penalty: Secret[int] = 0

    @property
    def is_about_source(self) -> bool:
        return self.condition == "surprised"


@frozen
class ConditionLifted(Event):
    """One reason for a condition is gone. It `remains` if there is another."""

    type = "condition_lifted"
    who: str
    condition: str
    cause: str
    source: str | None
    remains: bool

    @property
    def is_about_source(self) -> bool:
        return self.condition == "surprised"


@frozen
class Burned(Event):
    """`who` is still on fire, and suffers for it."""

    type = "burned"
    who: str


@frozen
class Doused(Event):
    """`who` used an item on the flames of the `target`."""

    type = "doused"
    who: str
    target: str
    item: str


@frozen
class ItemHandled(Event):
    """Something was done with one of `who`'s items; `how` says what."""

    type = "item_handled"
    who: str
    item: str
    how: Literal["fired", "reloaded", "used", "trained", "untrained"]


@frozen
class SpellWorked(Event):
    """`who` began a spell that is not an attack. One that is on no sheet may have no name.

    There is no `target` when it is not cast on someone else.
    """

    type = "spell_worked"
    who: str
    spell: str | None
    target: str | None

"""What a Sword World GM can do between actions, for all that no engine knows."""

from typing import Annotated, Literal

from bolas.encounter.authoring import Between, Count, DiceCode, GmCommand, Id, Override, Positive, frozen
from bolas.rules.sword_world.facts.basics.names import Area, Element, Hand, Location, Part


@frozen
class ApplyDamage(Override):
    """Deal damage. `physical` meets Defense, `magic` only other reductions, and `direct` nothing."""

    do = "apply_damage"
    target: Id
    amount: Count
    kind: Literal["direct", "physical", "magic"] = "direct"
    section: Id | None = None
    element: Element | None = None


@frozen
class ApplyHealing(Override):
    """Restore HP and MP, up to their maximums. It wakes nobody."""

    do = "apply_healing"
    target: Id
    amount: Count = 0
    mp: Count = 0
    section: Id | None = None


@frozen
class Hazard(Override):
    """An attack with no attacker, such as a trap. `accuracy` is its success value; `level` feeds a fumble."""

    do = "hazard"
    target: Id
    accuracy: int
    damage: DiceCode
    level: Count = 0
    section: Id | None = None


@frozen
class SetVitality(Override):
    """Wake someone (at 1 HP or more), knock them out, or kill them."""

    do = "set_vitality"
    target: Id
    vitality: Literal["conscious", "unconscious", "dead"]


@frozen
class AddBinding(Override):
    """Bind a location, with a `holder` and their `weapon` or with nobody on the other end."""

    do = "add_binding"
    target: Id
    location: Location
    section: Id | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None
    holder: Id | None = None
    weapon: Id | None = None


@frozen
class MoveBinding(Override):
    """Put a binding, by default the newest, on a more reasonable location."""

    do = "move_binding"
    target: Id
    location: Location
    binding: Id | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None
    section: Id | None = None


@frozen
class CutBinding(Override):
    """Take a binding, by default the oldest, off at no cost."""

    do = "cut_binding"
    target: Id
    binding: Id | None = None


@frozen
class SetLocation(Override):
    """Rule whether a hit location can be caught, or what aiming at it costs. `section` and `part` limit the ruling."""

    do = "set_location"
    target: Id
    location: Location
    present: bool | None = None
    penalty: int | None = None
    section: Id | None = None
    part: Part | None = None


@frozen
class ChangeForm(GmCommand):
    """A change of shape, such as to a bat, that sheds every binding. The new shape may be `immune`."""

    do = "change_form"
    target: Id
    immune: bool = True


@frozen
class Displace(GmCommand):
    """Forced movement or a teleport: every line to or from the target leaves its holder's hand."""

    do = "displace"
    target: Id


@frozen
class Submerge(GmCommand):
    """Put someone under water, or bring them up."""

    do = "submerge"
    target: Id
    submerged: bool = True


@frozen
class PassTime(GmCommand):
    """Let minutes go by, for timed effects and an Elf's hour under water."""

    do = "pass_time"
    minutes: Positive


@frozen
class NewDay(GmCommand):
    """Give everyone their daily uses back."""

    do = "new_day"


@frozen
class Soak(GmCommand):
    """An Elf of level 11 spends an hour in water and recovers as if from six hours of sleep."""

    do = "soak"
    target: Id


@frozen
class DangerSense(GmCommand):
    """Have a character make a Danger Sense check against a target number."""

    do = "danger_sense"
    target: Id
    tn: int


@frozen
class SpendMp(Override):
    """Take MP, for something that Bolas does not play."""

    do = "spend_mp"
    target: Id
    amount: Positive


@frozen
class SetArea(Override):
    """Put someone in an area, as their own side sees it."""

    do = "set_area"
    target: Id
    area: Area


@frozen
class Rest(GmCommand):
    """Have a `side`, by default the winners, sleep for some `hours`."""

    do = "rest"
    hours: Annotated[int, Between(1, 24)]
    side: Id | None = None


@frozen
class AwardXp(GmCommand):
    """Give each character of the winning side an `amount` of XP: by default that for the monsters that fell."""

    do = "award_xp"
    amount: Positive | None = None

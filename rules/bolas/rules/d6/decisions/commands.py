"""What a D6 combatant can do on their turn, and what the GM can do between actions."""

from typing import Annotated

from bolas.encounter.authoring import ActorCommand, Between, GmCommand, Id, Override, Point, Walk, frozen, limits
from bolas.rules.d6.facts.names import Aim, Band, Condition, Cover, TargetNumber, Wound


@frozen
class Declare(ActorCommand):
    """Say how many `actions` the turn has. Those left unused at its end are kept for defences."""

    do = "declare"
    actions: Annotated[int, Between(1, limits.POOL_DICE)]


@frozen
class Attack(ActorCommand):
    """Attack a `target`, or several smaller `targets`. With no `weapon` it is unarmed; `item` is what Arms disarms."""

    do = "attack"
    target: Id | None = None
    weapon: Id | None = None
    aim: Aim | None = None
    targets: tuple[Id, ...] = ()
    cover: Cover | None = None
    item: Id | None = None


@frozen
class Cast(ActorCommand):
    """Cast a spell on a `target`, by default the caster, or an attack spell at several smaller `targets`.

    Someone whose sheet lists no spells may name any or none. It has words and gestures, and does what the GM says.
    """

    do = "cast"
    spell: Id | None = None
    target: Id | None = None
    targets: tuple[Id, ...] = ()
    cover: Cover | None = None


@frozen
class FullDodge(ActorCommand):
    """Give the whole turn to dodging."""

    do = "full_dodge"


@frozen
class Move(Walk):
    """Make one move, to be at `band` from `target`.

    In metres it may instead go `to` a point, or `towards` or `away_from` someone by so many `metres`, by way of `via`.
    """

    do = "move"
    target: Id | None = None
    band: Band | None = None


@frozen
class Mount(ActorCommand):
    """Get onto a larger ally."""

    do = "mount"
    target: Id


@frozen
class Dismount(ActorCommand):
    """Get off a mount."""

    do = "dismount"


@frozen
class Shove(ActorCommand):
    """Push someone out of Melee. `tn` is a number or a difficulty band."""

    do = "shove"
    target: Id
    tn: TargetNumber = None
    skill: Id | None = None


@frozen
class Pull(ActorCommand):
    """Pull someone one band `toward` a combatant, by default the actor. In metres, 3 m that way or `to` a point."""

    do = "pull"
    target: Id
    tn: TargetNumber = None
    skill: Id | None = None
    toward: Id | None = None
    to: Point | None = None


@frozen
class Grapple(ActorCommand):
    """Start a grapple. Here and in every contest, `skill` replaces the best of Brawn, Finesse and wrestling."""

    do = "grapple"
    target: Id
    skill: Id | None = None


@frozen
class Climb(ActorCommand):
    """Climb a larger creature."""

    do = "climb"
    target: Id
    skill: Id | None = None


@frozen
class Sweep(ActorCommand):
    """Straight after attacking the Lower-Hand, knock them prone."""

    do = "sweep"


@frozen
class Throw(ActorCommand):
    """Straight after attacking the Lower-Hand, throw them clear."""

    do = "throw"


@frozen
class UseAsCover(ActorCommand):
    """Put the grappled opponent between the actor and everyone else."""

    do = "use_as_cover"


@frozen
class Silence(ActorCommand):
    """Keep the Lower-Hand from speaking."""

    do = "silence"


@frozen
class Disarm(ActorCommand):
    """Wrest an `item` from the Lower-Hand, by default the first that they hold."""

    do = "disarm"
    item: Id | None = None
    skill: Id | None = None


@frozen
class Restrain(ActorCommand):
    """Pin the Lower-Hand."""

    do = "restrain"
    skill: Id | None = None


@frozen
class EaseOff(ActorCommand):
    """Stop pinning the Lower-Hand, but keep the hold."""

    do = "ease_off"


@frozen
class Release(ActorCommand):
    """Let go of the Lower-Hand, or climb down."""

    do = "release"


@frozen
class Reverse(ActorCommand):
    """Try to take the Upper-Hand."""

    do = "reverse"
    skill: Id | None = None


@frozen
class Escape(ActorCommand):
    """Try to get out of a hold, or of whatever else restrains the actor."""

    do = "escape"
    skill: Id | None = None


@frozen
class ShakeOff(ActorCommand):
    """Try to fling a climber off, by default the first."""

    do = "shake_off"
    target: Id | None = None
    skill: Id | None = None


@frozen
class Slam(ActorCommand):
    """Crush a climber against something, by default the first. Whoever loses is hurt."""

    do = "slam"
    target: Id | None = None
    skill: Id | None = None


@frozen
class Reload(ActorCommand):
    """Load a weapon that has been fired."""

    do = "reload"
    weapon: Id


@frozen
class UseItem(ActorCommand):
    """Spend an action on an item, such as drinking from a bottle. What it does is the GM's to say."""

    do = "use_item"
    item: Id


@frozen
class Douse(ActorCommand):
    """Empty an `item` of water over a Burning `target` in Melee, by default the actor."""

    do = "douse"
    item: Id
    target: Id | None = None


@frozen
class ApplyCondition(GmCommand):
    """Give a condition from a `source`, or one stage of Frozen. `penalty` is the dice that Fear costs."""

    do = "apply_condition"
    target: Id
    condition: Condition
    source: Id | None = None
    penalty: Annotated[int, Between(0, limits.POOL_DICE)] = 0


@frozen
class RemoveCondition(GmCommand):
    """End a condition, or only what one `source` gave of it, or one stage of Frozen."""

    do = "remove_condition"
    target: Id
    condition: Condition
    source: Id | None = None


@frozen
class SetTraining(GmCommand):
    """Say whether someone is proficient with one of their weapons."""

    do = "set_training"
    target: Id
    weapon: Id
    proficient: bool = True


@frozen
class SetRange(Override):
    """Put `target` at a `band` from `other`."""

    do = "set_range"
    target: Id
    other: Id
    band: Band


@frozen
class SetWound(Override):
    """Heal or hurt someone to a wound level. Anyone short of mortally wounded is then awake."""

    do = "set_wound"
    target: Id
    wound: Wound

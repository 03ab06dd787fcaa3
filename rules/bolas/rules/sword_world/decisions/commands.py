"""What a Sword World combatant can do on their turn."""

from typing import Annotated, Literal

from bolas.encounter.authoring import (
    ActorCommand,
    Between,
    Count,
    Id,
    Point,
    Positive,
    Walk,
    frozen,
    frozen_keywords,
)
from bolas.rules.sword_world.facts.basics.names import Area, Choice, Hand, Location, Part
from bolas.rules.sword_world.facts.basics.target import Targets


@frozen_keywords
class FollowUp:
    """The other hand's attack. Its target defaults to the first attack's. One left for `later` is a further attack."""

    weapon: Id
    target: Id | None = None
    target_section: Id | None = None
    aim: Location | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None
    later: bool | None = None


@frozen
class Attack(ActorCommand):
    """Attack with a `weapon` or a monster's `section`. `item`, `hand` or `part` narrows a tangling weapon's `aim`.

    A sweeping attack has `targets` in place of `target`.
    """

    do = "attack"
    target: Id | None = None
    weapon: Id | None = None
    section: Id | None = None
    target_section: Id | None = None
    aim: Location | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None
    then: FollowUp | None = None
    targets: Targets = ()


@frozen
class Cast(ActorCommand):
    """Cast a spell or use a breath weapon. A mana `stone` pays first; `choice` is one of the spell's choices.

    A teleport or a wall goes `to` a point, or to an `area`. A summons may name the `servant` that it is for.
    """

    do = "cast"
    spell: Id
    target: Id | None = None
    section: Id | None = None
    target_section: Id | None = None
    targets: Targets = ()
    stone: Positive | None = None
    second_stone: Positive | None = None
    choice: Choice | None = None
    centre: Point | None = None
    to: Point | None = None
    area: Area | None = None
    servant: Id | None = None
    spend: Count | None = None


@frozen
class Use(ActorCommand):
    """Use a technique, evocation, skill or spell.

    An evocation takes a card's `rank`, and may be made a `major` action. `spend` is how much, where that is open.
    """

    do = "use"
    ability: Id
    target: Id | None = None
    section: Id | None = None
    target_section: Id | None = None
    targets: Targets = ()
    stone: Positive | None = None
    second_stone: Positive | None = None
    choice: Choice | None = None
    rank: Literal["B", "A", "S", "SS"] | None = None
    major: bool | None = None
    centre: Point | None = None
    to: Point | None = None
    area: Area | None = None
    servant: Id | None = None
    spend: Count | None = None


@frozen
class Prepare(Use):
    """Use a technique, evocation or spell in Combat Preparation: before the fight's first turn, and with no turn."""

    do = "prepare"


@frozen
class UseItem(ActorCommand):
    """Use up a potion or a herb, by default on oneself."""

    do = "use_item"
    item: Id
    target: Id | None = None


# The commands that use an ability, each with the argument that names it.
NAME_KEYS = {Cast.do: "spell", Use.do: "ability", Prepare.do: "ability", UseItem.do: "item"}


@frozen
class Move(Walk):
    """Move, once a turn and before any Major Action: at a `pace`, or to another `area` at the pace that it takes.

    In metres it goes `to` a point, or `towards` or `away_from` someone by so many `metres`, by way of any `via`. A
    turn's moves add up, and their length decides the pace.
    """

    do = "move"
    pace: Literal["limited", "normal", "full"] | None = None
    area: Area | None = None


@frozen
class Withdraw(ActorCommand):
    """Spend a Major Action on getting ready to leave a skirmish next turn."""

    do = "withdraw"


@frozen
class Mount(ActorCommand):
    """Get onto a mount. For a Rider it is a Minor Action."""

    do = "mount"
    target: Id


@frozen
class Dismount(ActorCommand):
    """Get off a mount. For a Rider it is a Minor Action."""

    do = "dismount"


@frozen
class Reload(ActorCommand):
    """Spend a Major Action on filling a gun."""

    do = "reload"
    weapon: Id


@frozen
class Identify(ActorCommand):
    """Make a Monster Knowledge check. It is free and needs no turn."""

    do = "identify"
    target: Id


@frozen
class Escape(ActorCommand):
    """Spend a Major Action on trying to break a monster's hold or an effect's: the oldest, or that of one `binding`."""

    do = "escape"
    binding: Id | None = None


@frozen
class Wake(ActorCommand):
    """Shake a sleeper awake."""

    do = "wake"
    target: Id


@frozen
class FirstAid(ActorCommand):
    """After the fight, try to bring someone round."""

    do = "first_aid"
    target: Id


@frozen
class Loot(ActorCommand):
    """After the fight, search a fallen monster."""

    do = "loot"
    target: Id


@frozen
class Draw(ActorCommand):
    """Change weapons: take out an item that is put away."""

    do = "draw"
    item: Id


@frozen
class RemoveBinding(ActorCommand):
    """Spend a Major Action to take one binding, by default the oldest, off oneself or another."""

    do = "remove_binding"
    target: Id | None = None
    binding: Id | None = None
    section: Id | None = None


@frozen
class Untangle(ActorCommand):
    """Free one's own weapon from a dropped item or a fallen target."""

    do = "untangle"
    weapon: Id


@frozen
class TugOfWar(ActorCommand):
    """Try to pull the target down. Where two hold each other, `role` says which line is pulled."""

    do = "tug_of_war"
    target: Id
    role: Literal["holder", "victim"] | None = None
    section: Id | None = None


@frozen
class DeclareFeat(ActorCommand):
    """Declare a feat or a monster's skill.

    Some take a `target` or `targets`, a `choice` of figure, or a multiple in `times`.
    """

    do = "declare_feat"
    feat: Id
    target: Id | None = None
    targets: tuple[Id, ...] = ()
    section: Id | None = None
    choice: Choice | None = None
    times: Annotated[int, Between(2, 100)] | None = None


@frozen
class AlternateForm(ActorCommand):
    """Take Alternate Form or Beast Form, or leave it with a Major Action."""

    do = "alternate_form"


@frozen
class ConvertHp(ActorCommand):
    """A Runefolk turns HP into MP."""

    do = "convert_hp"
    amount: Positive


@frozen
class Fly(ActorCommand):
    """A Lildraken takes off."""

    do = "fly"


@frozen
class Land(ActorCommand):
    """A Lildraken lands."""

    do = "land"


@frozen
class Dispel(ActorCommand):
    """A Grassrunner touches the target to end one timed magical `effect`, by default the oldest."""

    do = "dispel"
    target: Id
    effect: Id | None = None


@frozen
class JoinHands(ActorCommand):
    """Hold hands with an ally, so that an Elf or Dwarf of the two shares their trait."""

    do = "join_hands"
    target: Id


@frozen
class LetGo(ActorCommand):
    """Stop holding hands, or let a victim out of a monster's hold."""

    do = "let_go"
    target: Id

"""What a Sword World combatant can do on their turn."""

from typing import Literal

from bolas.encounter.authoring import ActorCommand, Id, Positive, frozen, frozen_keywords
from bolas.rules.sword_world.facts.names import Hand, Location, Part


@frozen_keywords
class FollowUp:
    """The other hand's attack. Its target defaults to the first attack's."""

    weapon: Id
    target: Id | None = None
    target_section: Id | None = None
    aim: Location | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None


@frozen
class Attack(ActorCommand):
    """Attack with a `weapon` or a monster's `section`. `item`, `hand` or `part` narrows a tangling weapon's `aim`."""

    do = "attack"
    target: Id
    weapon: Id | None = None
    section: Id | None = None
    target_section: Id | None = None
    aim: Location | None = None
    item: Id | None = None
    hand: Hand | None = None
    part: Part | None = None
    then: FollowUp | None = None


@frozen
class Cast(ActorCommand):
    """Cast a spell or use a breath weapon."""

    do = "cast"
    spell: Id
    target: Id
    section: Id | None = None
    target_section: Id | None = None


@frozen
class Move(ActorCommand):
    """Move, once a turn and before any Major Action."""

    do = "move"
    pace: Literal["limited", "normal", "full"]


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
    """Declare a feat such as Power Strike, or Cover for a `target`."""

    do = "declare_feat"
    feat: Id
    target: Id | None = None


@frozen
class AlternateForm(ActorCommand):
    """A Nightmare takes Alternate Form with a Minor Action, or leaves it with a Major Action."""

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
    """Stop holding hands."""

    do = "let_go"
    target: Id

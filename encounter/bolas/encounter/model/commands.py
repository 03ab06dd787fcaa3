"""The commands that every game shares. Commands are imperative; `do` is each one's name in files."""

from typing import ClassVar, Literal

import attrs

from bolas.encounter.model.geometry import Metres, Point, Via, Walls
from bolas.encounter.model.marks import Id, Positive
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import frozen


@frozen
class Command:
    """Something that a combatant or the GM asks to do."""

    do: ClassVar[str]


@frozen
class ActorCommand(Command):
    """A command that a combatant gives on their own turn."""

    actor: Id


@frozen
class GmCommand(Command):
    """A command that the GM gives at any time between actions. The audit lists each, with its reason."""

    reason: str = attrs.field(default="", kw_only=True)


@frozen
class Override(GmCommand):
    """A GM command that sets something by hand, and so must say why."""

    reason: Id = attrs.field(kw_only=True)


@frozen
class Start(Command):
    """The first action of every log: it settles who goes first."""

    do = "start"
    first: str | None = None


@frozen
class BeginTurn(ActorCommand):
    """Begin a turn without doing anything yet. Any other command begins it too."""

    do = "begin_turn"


@frozen
class EndTurn(ActorCommand):
    """End the actor's turn."""

    do = "end_turn"


@frozen
class Walk(ActorCommand):
    """The keys of a move in metres, for a game's own `move` to subclass.

    It goes `to` a point, or `towards` or `away_from` someone by so many `metres`, by way of any `via`.
    """

    to: Point | None = attrs.field(default=None, kw_only=True)
    via: Via = attrs.field(default=(), kw_only=True)
    towards: Id | None = attrs.field(default=None, kw_only=True)
    away_from: Id | None = attrs.field(default=None, kw_only=True)
    metres: Metres | None = attrs.field(default=None, kw_only=True)

    @property
    def goals(self) -> list[object]:
        return [each for each in (self.to, self.towards, self.away_from) if each is not None]


@frozen
class StandUp(ActorCommand):
    """Get up from prone."""

    do = "stand_up"


@frozen
class Drop(ActorCommand):
    """Let go of an item."""

    do = "drop"
    item: Id


@frozen
class PickUp(ActorCommand):
    """Take one of the actor's own items up from the ground."""

    do = "pick_up"
    item: Id


@frozen
class Join(GmCommand):
    """Bring a new combatant into the fight."""

    do = "join"
    combatant: Sheet


@frozen
class Leave(GmCommand):
    """Take a combatant out of the fight."""

    do = "leave"
    target: Id


@frozen
class Reveal(GmCommand):
    """Show a hidden combatant to the other sides."""

    do = "reveal"
    target: Id


@frozen
class Hide(GmCommand):
    """Keep a combatant from the other sides, until they act or are revealed."""

    do = "hide"
    target: Id


@frozen
class EndFight(GmCommand):
    """End the fight, with or without a winning side."""

    do = "end_fight"
    winner: Id | None = None


@frozen
class AddModifier(Override):
    """Put a named modifier on one figure, for some `rounds` counted on `source`'s turn, or until removed."""

    do = "add_modifier"
    target: Id
    name: Id
    stat: Id
    value: int
    rounds: Positive | None = None
    source: Id | None = None


@frozen
class RemoveModifier(Override):
    """End a named modifier or timed effect."""

    do = "remove_modifier"
    target: Id
    name: Id


@frozen
class SetPosture(Override):
    """Knock a combatant prone, or stand them up with no penalty."""

    do = "set_posture"
    target: Id
    posture: Literal["standing", "prone"]


@frozen
class Place(GmCommand):
    """Put a combatant anywhere on the board, whatever is in the way."""

    do = "place"
    target: Id
    to: Point


@frozen
class SetWalls(GmCommand):
    """Replace the board's walls, as when a door opens."""

    do = "set_walls"
    walls: Walls

"""The events that every game shares. Events are facts in the past tense: they hold codes, never prose."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

import attrs

from bolas.encounter.model.geometry import Point, Walls
from bolas.encounter.model.marks import GmOnly, Id, Secret
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Compact, Json, frozen
from bolas.encounter.model.versions import AddedIn

Choice = bool | int | str
NOBODY = ""
"""The owner of a term that only the GM may see, such as a trap's."""
DiceSource = Literal["seeded", "scripted", "typed"]
Topic = Annotated[str | None, AddedIn(2)]
"""A more exact word for what a roll is for than its purpose, such as `healing` for a `damage` roll."""
_value = attrgetter("value")


@frozen
class Event(Compact):
    """Something that happened. `type` is its name in logs, and `seq` its number there, from 1."""

    type: ClassVar[str]

    seq: int = attrs.field(default=0, kw_only=True, eq=False)

    @property
    def is_about_source(self) -> bool:
        """Whether it means nothing without its `source`, and so is untold to those from whom that one is hidden."""
        return False


@frozen
class Term(Compact):
    """One part of a number: a stable `code`, its `value`, and the `owner` whose side may see it.

    `ability` names what brought it about, where the code does not. It is only wording, so the audit passes over it.
    """

    code: str
    value: int
    owner: str
    label: str | None = None
    faces: tuple[int, ...] = ()
    ability: str | None = attrs.field(default=None, eq=False)


def total_of(terms: Iterable[Term]) -> int:
    """Add terms up."""
    return sum(map(_value, terms))


@frozen
class Modifier:
    """A change to one figure, such as `evasion`."""

    stat: Id
    value: int


ZONE = "zone"
"""The name of the effect by which the maker of a zone or a wall keeps it in being."""


@frozen
class Zone:
    """What an `ability` has fixed to a place: a circle of some `radius`, or without one a wall.

    In metres it has a `centre`, or the `ends` of a wall. In areas it has the id of an `area`, which a wall shuts off.
    """

    ability: str
    radius: int | None = None
    centre: Point | None = None
    ends: tuple[Point, ...] = ()
    area: str | None = None
    potency: GmOnly[int | None] = None


@frozen
class Effect:
    """Named modifiers on a combatant, until `source`'s turn in round `expires`, or for good if that is None.

    `potency` is what a dispel must beat; an effect without one is not magic. Several castings of one name may be
    on someone, each on some `sections` or on all, and the strongest count: one, or as many as it `stacks`. `strength`
    is what it adds beyond its modifiers, and `value` the number that its user chose, as by a card's rank. Its
    `choice` is which of its ability's forms it has.
    """

    name: str
    source: str
    expires: int | None = None
    modifiers: Secret[tuple[Modifier, ...]] = ()
    potency: GmOnly[int | None] = None
    sections: tuple[str, ...] = ()
    stacks: Secret[int | None] = None
    strength: Secret[int | None] = None
    value: Secret[int | None] = None
    zone: Zone | None = None
    choice: Secret[str | None] = None

    @property
    def weight(self) -> int:
        """How strong it is beside another casting of its name."""
        return sum(abs(each.value) for each in self.modifiers) + (self.strength or 0)


@frozen
class ActionBegan(Event):
    """A command was accepted. `queued` is the command that waits for a turn's start to finish."""

    type = "action_began"
    command: Json
    queued: Json | None = None


@frozen
class Prompted(Event):
    """The action waits for `who` to roll `dice`, or to pick among `options`. An answer cites this `seq`.

    `hint` is the roll as a dice bot takes it. `faces` are the dice that a choice is about. `target` is the one
    of the action's targets that it is for.
    """

    type = "prompted"
    who: str
    purpose: str
    dice: Secret[int | None] = None
    options: Secret[tuple[Choice, ...]] = ()
    about: str | None = None
    hint: Secret[str | None] = attrs.field(default=None, eq=False)
    faces: Secret[tuple[int, ...]] = ()
    topic: Topic = None
    target: Secret[Annotated[str | None, AddedIn(3)]] = None


@frozen
class DiceRolled(Event):
    """`who` rolled these `faces`, which came from the seed, a script or the table."""

    type = "dice_rolled"
    who: str
    purpose: str
    faces: Secret[tuple[int, ...]]
    source: DiceSource
    topic: Topic = None


@frozen
class ChoiceMade(Event):
    """`who` picked one of a prompt's options."""

    type = "choice_made"
    who: str
    purpose: str
    value: Choice
    about: str | None = None
    topic: Topic = None


@frozen
class Notice(Event):
    """Says where the dice come from, from here on. It is no part of any action, so no undo takes it back."""


@frozen
class DiceSourceSet(Notice):
    """The dice of these `combatants` may now come from `source`. The seed may always roll for them."""

    type = "dice_source_set"
    combatants: tuple[str, ...]
    source: DiceSource


@frozen
class SeedReplaced(Notice):
    """A `seed` that nobody can guess took the place of one that they could. No view or fork keeps the seed.

    It marks the start of live play, so scripted dice must be announced anew.
    """

    type = "seed_replaced"
    seed: GmOnly[str | None] = None


@frozen
class ActionUndone(Event):
    """The action that began at event `action` was taken back."""

    type = "action_undone"
    action: int


@frozen
class ActionRedone(Event):
    """The action that began at event `action` stands again."""

    type = "action_redone"
    action: int


@frozen
class ActionVoided(Event):
    """The action that began at event `action` was cancelled at a prompt, for good."""

    type = "action_voided"
    action: int


@frozen
class OrderSet(Event):
    """The sides act in this order."""

    type = "order_set"
    sides: tuple[str, ...]


@frozen
class RoundBegan(Event):
    """A new round began, and everyone may act again."""

    type = "round_began"
    round: int


@frozen
class SideCalled(Event):
    """It is now this side that acts."""

    type = "side_called"
    side: str


@frozen
class TurnBegan(Event):
    """`who`'s turn began."""

    type = "turn_began"
    who: str


@frozen
class TurnShared(Event):
    """`who`'s turn began, within the one that is open."""

    type = "turn_shared"
    who: str


@frozen
class TurnEnded(Event):
    """`who`'s turn is over."""

    type = "turn_ended"
    who: str


@frozen
class FightEnded(Event):
    """The fight was decided, or the GM ended it."""

    type = "fight_ended"
    winner: str | None
    by_gm: bool


@frozen
class FightResumed(Event):
    """A fight that was decided is contested again."""

    type = "fight_resumed"


@frozen
class CombatantJoined(Event):
    """`who` came into the fight after its start."""

    type = "combatant_joined"
    who: str
    side: str
    name: str
    sheet: Secret[Sheet]


@frozen
class CombatantLeft(Event):
    """`who` left the fight."""

    type = "combatant_left"
    who: str


@frozen
class CombatantRevealed(Event):
    """`who` is hidden no longer. It may be the first that other sides hear of them, or of their `side`."""

    type = "combatant_revealed"
    who: str
    side: str
    name: str


@frozen
class CombatantHidden(Event):
    """The other sides lose sight of `who`."""

    type = "combatant_hidden"
    who: str


@frozen
class CheckMade(Event):
    """A roll or fixed value with all its terms. `automatic` is set where the faces alone decide it."""

    type = "check_made"
    who: str
    purpose: str
    terms: tuple[Term, ...]
    total: Secret[int]
    automatic: Literal["success", "failure"] | None = None
    topic: Topic = None


@frozen
class AttackHit(Event):
    """`who`'s attack hit the `target`."""

    type = "attack_hit"
    who: str
    target: str


@frozen
class AttackMissed(Event):
    """`who`'s attack missed the `target`."""

    type = "attack_missed"
    who: str
    target: str


@frozen
class FellProne(Event):
    """`who` fell, or was knocked down."""

    type = "fell_prone"
    who: str
    cause: str


@frozen
class BeganRising(Event):
    """`who` got up, and is unsteady until their turn ends."""

    type = "began_rising"
    who: str


@frozen
class StoodUp(Event):
    """`who` is standing, with no penalty left."""

    type = "stood_up"
    who: str


@frozen
class WeaponDropped(Event):
    """A weapon, shield or tool left `who`'s hand."""

    type = "weapon_dropped"
    who: str
    item: str
    cause: str


@frozen
class WeaponPickedUp(Event):
    """`who` took an item up from the ground."""

    type = "weapon_picked_up"
    who: str
    item: str


@frozen
class WeaponStowed(Event):
    """`who` put an item away."""

    type = "weapon_stowed"
    who: str
    item: str


@frozen
class WeaponDrawn(Event):
    """`who` took out an item that was put away."""

    type = "weapon_drawn"
    who: str
    item: str


@frozen
class EffectAdded(Event):
    """An effect began. It replaces the castings of its name, but for those that it `keeps`, by their place."""

    type = "effect_added"
    who: str
    effect: Effect
    keeps: Annotated[tuple[int, ...], AddedIn(3)] = ()


@frozen
class EffectEnded(Event):
    """An effect ran out or was lifted, but for the castings of it that it `keeps`, by their place.

    `choice` is the form that ended, where only other forms of it are kept.
    """

    type = "effect_ended"
    who: str
    name: str
    cause: str
    keeps: Annotated[tuple[int, ...], AddedIn(3)] = ()
    choice: Annotated[str | None, AddedIn(3)] = None


@frozen
class AbilityUsed(Event):
    """`who` uses an ability. There are no `targets` where it is for them alone, and no `centre` but in metres."""

    type = "ability_used"
    who: str
    ability: str
    targets: tuple[str, ...] = ()
    centre: Point | None = None
    radius: int | None = None


@frozen
class Triggered(Event):
    """An ability acts by itself, on a `target` if there is one."""

    type = "triggered"
    who: str
    ability: str
    target: str | None = None


@frozen
class ChainCut(Event):
    """Abilities have set each other off as often as they may."""

    type = "chain_cut"
    who: str
    limit: int


@frozen
class Reminded(Event):
    """A part of `who`'s ability that Bolas does not play applies now, and is for the GM to rule."""

    type = "reminded"
    who: str
    ability: Secret[str]
    text: Secret[str | None] = None
    targets: Secret[tuple[str, ...]] = ()
    text_ja: Secret[Annotated[str | None, AddedIn(3)]] = None


@frozen
class CounterChanged(Event):
    """An `ability` changed one of `who`'s counters by an `amount`, to its new `value`."""

    type = "counter_changed"
    who: str
    counter: Secret[str]
    amount: Secret[int]
    value: Secret[int]
    ability: Secret[str]


@frozen
class Summoned(Event):
    """`who`'s ability has brought a `servant` in, or none where their side has its `limit` of them already."""

    type = "summoned"
    who: str
    ability: str
    servant: str | None = None
    is_timed: bool | None = None
    limit: int | None = None


@frozen
class StateChanged(Event):
    """One of `who`'s machines for an imposed state took this trigger, which led `to` a state."""

    type = "state_changed"
    who: str
    machine: str
    trigger: str
    to: str


@frozen
class PositionChanged(Event):
    """`who` went `to` a point: by their own `move` of so many `metres`, or put there by the `gm` or another `cause`."""

    type = "position_changed"
    who: str
    to: Point
    cause: str = "move"
    via: tuple[Point, ...] = ()
    metres: float | None = None


@frozen
class WallsSet(Event):
    """The board now has these walls."""

    type = "walls_set"
    walls: Walls

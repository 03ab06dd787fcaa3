"""What can happen in a Sword World fight. `who` is the combatant that it happened to."""

from typing import Annotated, Literal

import attrs

from bolas.encounter.authoring import (
    AddedIn,
    ChainCut as ChainCut,
    Event,
    GmOnly,
    Point,
    Secret,
    Term,
    Topic,
    Triggered as Triggered,
    frozen,
)
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.state import Binding, Earned

Spared = (
    Literal[
        "immune",
        "proof",
        "evaded",
        "refused",
        "shortened",
        "not_whole",
        "called_off",
        "uncured",
        "nothing_to_end",
        "unhealed",
        "for_the_gm",
        "unaffected",
    ]
    | None
)


@frozen
class MajorActionSpent(Event):
    """`who` used a Major Action."""

    type = "major_action_spent"
    who: str
    section: str | None = None


@frozen
class Moved(Event):
    """`who` moved at this pace."""

    type = "moved"
    who: str
    pace: str
    area: Annotated[str | None, AddedIn(2)] = None


@frozen
class AttackDeclared(Event):
    """`section` and `target_section` are named only for those with several."""

    type = "attack_declared"
    who: str
    target: str
    weapon: str | None = None
    section: str | None = None
    target_section: str | None = None
    aim: str | None = None
    others: Annotated[tuple[Target, ...], AddedIn(2)] = ()


@frozen
class HazardResolved(Event):
    """A hazard was settled against `who`."""

    type = "hazard_resolved"
    who: str
    hit: bool
    accuracy: GmOnly[int]


@frozen
class TargetNumberTried(Event):
    """`who`'s check was held against a target number."""

    type = "target_number_tried"
    who: str
    purpose: str
    target_number: Secret[int | None]
    passed: bool


@frozen
class XpGained(Event):
    """`who` earned experience points."""

    type = "xp_gained"
    who: str
    amount: int
    cause: str


@frozen
class DefenseFumbled(Event):
    """`faces` are the table's dice in order, and `rows` the rows that count."""

    type = "defense_fumbled"
    who: str
    faces: Secret[tuple[int, ...]]
    rows: tuple[int, ...]
    table: str


@frozen
class DamageRollDiscarded(Event):
    """A damage roll of `who`'s does not count."""

    type = "damage_roll_discarded"
    who: str
    terms: tuple[Term, ...]
    total: Secret[int]


@frozen
class DamageTaken(Event):
    """`amount` is the sum of the terms, or 0 if that is less. `hp` is what the section has left."""

    type = "damage_taken"
    who: str
    section: str
    kind: Literal["physical", "magic", "direct"]
    terms: tuple[Term, ...]
    amount: int
    hp: Secret[int]
    source: str | None = None
    felled: Annotated[bool | None, AddedIn(2)] = None
    """Whether it brought one of several sections down, which every side can see."""


@frozen
class Healed(Event):
    """`who` regained HP."""

    type = "healed"
    who: str
    section: str
    terms: tuple[Term, ...]
    amount: Secret[int]
    hp: Secret[int]


@frozen
class MpChanged(Event):
    """`who` spent or regained MP."""

    type = "mp_changed"
    who: str
    amount: Secret[int]
    mp: Secret[int]
    terms: Annotated[tuple[Term, ...], AddedIn(2)] = ()


@frozen
class FellUnconscious(Event):
    """`who` lost consciousness."""

    type = "fell_unconscious"
    who: str


@frozen
class Woke(Event):
    """`who` came to."""

    type = "woke"
    who: str


@frozen
class Died(Event):
    """`who` died."""

    type = "died"
    who: str


@frozen
class SpellCast(Event):
    """`who` cast a spell. In metres, a circle has a `centre` and a `radius`, and a line its `end`."""

    type = "spell_cast"
    who: str
    spell: str
    target: str
    others: Annotated[tuple[Target, ...], AddedIn(2)] = ()
    target_section: Annotated[str | None, AddedIn(2)] = None
    rank: Annotated[str | None, AddedIn(2)] = None
    cards: Annotated[int | None, AddedIn(2)] = None
    colour: Annotated[str | None, AddedIn(2)] = None
    centre: Point | None = None
    radius: int | None = None
    end: Point | None = None


@frozen
class SpellResolved(Event):
    """`spared` says more exactly how the target got off, such as `immune` where the half that is left is cancelled."""

    type = "spell_resolved"
    who: str
    target: str
    result: Literal["failed", "took_hold", "halved", "resisted"]
    spared: Annotated[Spared, AddedIn(2)] = None
    section: Annotated[str | None, AddedIn(2)] = None


@frozen
class LocationRolled(Event):
    """A location that the target does not have is rolled again."""

    type = "location_rolled"
    who: str
    target: str
    face: int
    location: str
    present: bool


@frozen
class Picked(Event):
    """A die chose which item, hand or part was caught."""

    type = "picked"
    who: str
    face: int
    detail: str


@frozen
class BindingFailed(Event):
    """A hit that might have bound did not."""

    type = "binding_failed"
    who: str
    cause: Literal["immune", "no_location"]


@frozen
class BindingAdded(Event):
    """A binding was put on `who`."""

    type = "binding_added"
    who: str
    binding: Binding


@frozen
class BindingChanged(Event):
    """The machine of a binding on `who` took this trigger."""

    type = "binding_changed"
    who: str
    binding: str
    location: str
    trigger: str


@frozen
class BindingRemoved(Event):
    """A binding came off `who`."""

    type = "binding_removed"
    who: str
    binding: str
    location: str
    cause: str
    by: str | None = None


@frozen
class EntanglementChanged(Event):
    """`who`'s entanglement machine took this trigger."""

    type = "entanglement_changed"
    who: str
    trigger: str


@frozen
class BreathingChanged(Event):
    """`who`'s breathing machine took this trigger."""

    type = "breathing_changed"
    who: str
    trigger: str


@frozen
class TugOfWarBegan(Event):
    """`who` started it. The first of the `holders` leads them."""

    type = "tug_of_war_began"
    who: str
    victim: str
    holders: tuple[str, ...]


@frozen
class TugOfWarResolved(Event):
    """A Tug of War was settled."""

    type = "tug_of_war_resolved"
    victim: str
    holders: tuple[str, ...]
    result: Literal["victim_won", "holders_won", "tie", "conceded"]


@frozen
class LocationRuled(Event):
    """The GM changed whether a hit location can be caught, or the penalty for aiming at it."""

    type = "location_ruled"
    who: str
    location: str
    present: bool | None = None
    penalty: Secret[int | None] = None
    section: Annotated[str | None, AddedIn(2)] = None
    part: Annotated[str | None, AddedIn(2)] = None


@frozen
class ShapeChanged(Event):
    """`who` took a shape that can, or cannot, be entangled."""

    type = "shape_changed"
    who: str
    immune: bool


@frozen
class WaterChanged(Event):
    """`who` went under water, or came up."""

    type = "water_changed"
    who: str
    submerged: bool


@frozen
class TimePassed(Event):
    """This many rounds went by. `combatants` are those for whom it matters, where all of them are hidden."""

    type = "time_passed"
    rounds: int
    minutes: int | None = None
    combatants: Annotated[tuple[str, ...], AddedIn(3)] = ()


@frozen
class DayBegan(Event):
    """A new day began, and daily uses came back."""

    type = "day_began"


@frozen
class UseSpent(Event):
    """`who` spent one of an ability's limited uses."""

    type = "use_spent"
    who: str
    ability: str


@frozen
class TargetLimited(Event):
    """`who` cannot again be the target of an `ability` within this `period`."""

    type = "target_limited"
    who: str
    ability: str
    period: Literal["day", "hour"]


@frozen
class TableRolled(Event):
    """`who` rolled to see what an `ability` does."""

    type = "table_rolled"
    who: str
    ability: str
    total: int


@frozen
class FateChanged(Event):
    """`who` turned their dice over."""

    type = "fate_changed"
    who: str
    purpose: str
    rolled: Secret[tuple[int, ...]]
    faces: Secret[tuple[int, ...]]
    topic: Topic = None


@frozen
class FormChanged(Event):
    """`who` took their alternate form, or left it."""

    type = "form_changed"
    who: str
    trigger: str


@frozen
class FlightChanged(Event):
    """`who` took off or landed."""

    type = "flight_changed"
    who: str
    trigger: str


@frozen
class HandTaken(Event):
    """`who` took an ally's hand."""

    type = "hand_taken"
    who: str
    ally: str
    hand: str
    ability: str | None = attrs.field(default=None, eq=False)


@frozen
class HandReleased(Event):
    """`who` let go of an ally's hand."""

    type = "hand_released"
    who: str
    ally: str


@frozen
class FeatDeclared(Event):
    """`who` declared a feat."""

    type = "feat_declared"
    who: str
    feat: str
    target: str | None = None
    others: Annotated[tuple[str, ...], AddedIn(2)] = ()
    section: Annotated[str | None, AddedIn(2)] = None
    times: Annotated[int | None, AddedIn(2)] = None


@frozen
class AttackCovered(Event):
    """An attack fell on the one who covers its target."""

    type = "attack_covered"
    who: str
    ally: str


@frozen
class WorkSkillLearned(Event):
    """`level` is the level that the skill now has."""

    type = "work_skill_learned"
    who: str
    skill: str
    level: Secret[int]


@frozen
class Tallied(Event):
    """A number that an ability keeps has a new value. Only logs before version 3 have it."""

    type = "tallied"
    who: str
    name: Secret[str]
    value: Secret[int]


@frozen
class WithdrawalPrepared(Event):
    """`who` may leave their skirmish in the next round."""

    type = "withdrawal_prepared"
    who: str


@frozen
class FormTaken(Event):
    """`who` goes on with the turn of the `other`, whose second form it is."""

    type = "form_taken"
    who: str
    other: str


@frozen
class CooldownBegan(Event):
    """An ability cannot be used again before the round that it is `ready_in`."""

    type = "cooldown_began"
    who: str
    ability: Secret[str]
    ready_in: Secret[int]
    section: Secret[str | None] = None


@frozen
class BulletsFired(Event):
    """A shot used up an `amount` of a gun's bullets."""

    type = "bullets_fired"
    who: str
    weapon: Secret[str]
    amount: Secret[int]


@frozen
class ChargesSet(Event):
    """An `ability`'s effect on `who` is good for this many more shots or attacks."""

    type = "charges_set"
    who: str
    ability: Secret[str]
    charges: Secret[int]


@frozen
class HoldTaken(Event):
    """A `section` took hold of someone in its own turn, so the hold is not settled until the next round."""

    type = "hold_taken"
    who: str
    section: Secret[str]


@frozen
class CounterTried(Event):
    """`who` used their one Counter of the round."""

    type = "counter_tried"
    who: str


@frozen
class InitiativeWon(Event):
    """`who`'s own result won the initiative. It is logged only where an ability of theirs asks."""

    type = "initiative_won"
    who: str


@frozen
class Slept(Event):
    """`who` slept for some `hours` that count towards today's recovery."""

    type = "slept"
    who: str
    hours: Secret[int]


@frozen
class Rewarded(Event):
    """`who` has had the XP for this fight's monsters."""

    type = "rewarded"
    who: str


@frozen
class DeclarationSpent(Event):
    """A declaration has covered its one attack or spell."""

    type = "declaration_spent"
    who: str
    feat: str
    section: str | None = None


@frozen
class ExtraEarned(Event):
    """An ability has earned a further attack or spell this turn."""

    type = "extra_earned"
    who: str
    earned: Secret[Earned]


@frozen
class ExtraUsed(Event):
    """The further attack or spell at this `place` among those earned is being made."""

    type = "extra_used"
    who: str
    ability: str
    place: Secret[int]


@frozen
class Countered(Event):
    """`who` met the `target`'s attack with one of their own."""

    type = "countered"
    who: str
    target: str
    won: bool


@frozen
class Caught(Event):
    """`who`'s shot strayed onto a `target`, or their area or line took one in, or a draw left one out or in."""

    type = "caught"
    who: str
    target: str
    cause: Literal["stray", "area", "not_drawn", "drawn"]
    section: str | None = None


@frozen
class AwarenessChanged(Event):
    """`who` fell asleep or woke."""

    type = "awareness_changed"
    who: str
    trigger: str


@frozen
class AreaSet(Event):
    """The GM put `who` in an area."""

    type = "area_set"
    who: str
    area: str


@frozen
class ForcedToMove(Event):
    """`who` was moved by force or by magic, in the way that `how` says. In areas, they end up in an `area`."""

    type = "forced_to_move"
    who: str
    how: str
    area: str | None = None


@frozen
class Mounted(Event):
    """`who` got onto a `mount`."""

    type = "mounted"
    who: str
    mount: str


@frozen
class Dismounted(Event):
    """`who` got off their mount, or came off it."""

    type = "dismounted"
    who: str
    is_forced: bool | None = None


@frozen
class ControlChanged(Event):
    """`who` now fights for this `side` and `owner`, from what that side calls their `area`.

    It is `seized` for a time, `returned` after that, or `taken` for good.
    """

    type = "control_changed"
    who: str
    how: Literal["seized", "returned", "taken"]
    side: str
    owner: str | None
    area: str | None = None


@frozen
class TurnMoved(Event):
    """`who` has a turn still to come in this round, or with `is_lost` has none."""

    type = "turn_moved"
    who: str
    is_lost: bool


@frozen
class ChartRead(Event):
    """A daemon's chart gave this `row`. It is now held to the `urges`, or with None is left to the GM."""

    type = "chart_read"
    who: str
    row: Secret[str]
    urges: Secret[tuple[str, ...] | None]


@frozen
class StoneSpent(Event):
    """A mana stone that held `stone` MP paid an `amount`."""

    type = "stone_spent"
    who: str
    stone: Secret[int]
    amount: Secret[int]


@frozen
class ItemConsumed(Event):
    """`who` used up one of an item, or so much of it that a lesser one is `left`."""

    type = "item_consumed"
    who: str
    item: str
    left: Annotated[str | None, AddedIn(3)] = None


@frozen
class CardsSpent(Event):
    """`who` took an `amount` of one kind of `card` from their stock, and has some `left`."""

    type = "cards_spent"
    who: str
    card: Secret[str]
    amount: Secret[int]
    left: Secret[int]


@frozen
class UseDelayed(Event):
    """`who`'s `ability` will land as their turn ends."""

    type = "use_delayed"
    who: str
    ability: str
    value: Secret[int | None] = None
    choice: Secret[str | None] = None


@frozen
class Reloaded(Event):
    """`who` filled a gun."""

    type = "reloaded"
    who: str
    weapon: str


@frozen
class MonsterStudied(Event):
    """How `who`'s Monster Knowledge check on the `target`'s kind came out."""

    type = "monster_studied"
    who: str
    target: str
    result: Literal["unknown", "identified", "weak_point"]


@frozen
class LootFound(Event):
    """`who` took an `item` from the `target`, or found nothing."""

    type = "loot_found"
    who: str
    target: str
    item: str | None = None


@frozen
class SkirmishChanged(Event):
    """These `members` are now in the skirmish about a `centre`, or in none."""

    type = "skirmish_changed"
    members: tuple[str, ...]
    centre: Point | None = None

"""What can happen in a Sword World fight. `who` is the combatant that it happened to."""

from typing import Annotated, Literal

import attrs

from bolas.encounter.authoring import AddedIn, Event, GmOnly, Secret, Term, Topic, frozen
from bolas.rules.sword_world.facts.state import Binding


@frozen
class MajorActionSpent(Event):
    type = "major_action_spent"
    who: str
    section: str | None = None


@frozen
class Moved(Event):
    type = "moved"
    who: str
    pace: str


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


@frozen
class HazardResolved(Event):
    type = "hazard_resolved"
    who: str
    hit: bool
    accuracy: GmOnly[int]


@frozen
class TargetNumberTried(Event):
    type = "target_number_tried"
    who: str
    purpose: str
    target_number: Secret[int | None]
    passed: bool


@frozen
class XpGained(Event):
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


@frozen
class Healed(Event):
    type = "healed"
    who: str
    section: str
    terms: tuple[Term, ...]
    amount: Secret[int]
    hp: Secret[int]


@frozen
class MpChanged(Event):
    type = "mp_changed"
    who: str
    amount: Secret[int]
    mp: Secret[int]


@frozen
class FellUnconscious(Event):
    type = "fell_unconscious"
    who: str


@frozen
class Woke(Event):
    type = "woke"
    who: str


@frozen
class Died(Event):
    type = "died"
    who: str


@frozen
class SpellCast(Event):
    type = "spell_cast"
    who: str
    spell: str
    target: str


@frozen
class SpellResolved(Event):
    """`spared` is `immune` where the half that would be left is cancelled too."""

    type = "spell_resolved"
    who: str
    target: str
    result: Literal["failed", "took_hold", "halved", "resisted"]
    spared: Annotated[Literal["immune"] | None, AddedIn(2)] = None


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
    type = "binding_failed"
    who: str
    cause: Literal["immune", "no_location"]


@frozen
class BindingAdded(Event):
    type = "binding_added"
    who: str
    binding: Binding


@frozen
class BindingChanged(Event):
    type = "binding_changed"
    who: str
    binding: str
    location: str
    trigger: str


@frozen
class BindingRemoved(Event):
    type = "binding_removed"
    who: str
    binding: str
    location: str
    cause: str
    by: str | None = None


@frozen
class EntanglementChanged(Event):
    type = "entanglement_changed"
    who: str
    trigger: str


@frozen
class BreathingChanged(Event):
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
    type = "shape_changed"
    who: str
    immune: bool


@frozen
class WaterChanged(Event):
    type = "water_changed"
    who: str
    submerged: bool


@frozen
class TimePassed(Event):
    type = "time_passed"
    rounds: int
    minutes: int | None = None


@frozen
class DayBegan(Event):
    type = "day_began"


@frozen
class UseSpent(Event):
    type = "use_spent"
    who: str
    ability: str


@frozen
class FateChanged(Event):
    type = "fate_changed"
    who: str
    purpose: str
    rolled: Secret[tuple[int, ...]]
    faces: Secret[tuple[int, ...]]
    topic: Topic = None


@frozen
class FormChanged(Event):
    type = "form_changed"
    who: str
    trigger: str


@frozen
class FlightChanged(Event):
    type = "flight_changed"
    who: str
    trigger: str


@frozen
class HandTaken(Event):
    type = "hand_taken"
    who: str
    ally: str
    hand: str
    ability: str | None = attrs.field(default=None, eq=False)


@frozen
class HandReleased(Event):
    type = "hand_released"
    who: str
    ally: str


@frozen
class FeatDeclared(Event):
    type = "feat_declared"
    who: str
    feat: str
    target: str | None = None


@frozen
class AttackCovered(Event):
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

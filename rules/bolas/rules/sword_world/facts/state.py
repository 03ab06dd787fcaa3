"""A Sword World combatant at one moment."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar, Literal

import attrs

from bolas.encounter.abilities.holders import Repertoire
from bolas.encounter.authoring import (
    CheckMade,
    Holder,
    Point,
    Resolution,
    State,
    changed,
    derived_rows,
    frozen,
    frozen_keywords,
)
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.granting import Granted, granted
from bolas.rules.sword_world.facts.machines import AWARENESS, MAJOR_ACTION, MOVEMENT, WITHDRAWAL
from bolas.rules.sword_world.facts.sheets import BODY, Character, Monster, Section

_USUAL_SPEED = 15


@frozen_keywords
class Binding:
    """`owner`'s `weapon` around one `location` of a section. `detail` is the item, hand or special part caught.

    `holder` is the owner for as long as they hold the other end. A binding that the GM adds may have no owner.
    """

    id: str
    location: str
    section: str
    state: Literal["held", "loose", "on_dropped_item"]
    detail: str | None = None
    owner: str | None = None
    weapon: str | None = None
    holder: str | None = None


@frozen
class Link:
    """A tie of some `kind` to an `other`, such as a hand that they hold. `rounds` are the other's under water since."""

    kind: str
    other: str
    detail: str | None = None
    rounds: int = 0


@frozen
class Declaration:
    """A feat declared this turn, by one `section` if it is that section's, to some power of `times`."""

    feat: str
    section: str | None = None
    times: int | None = None
    state: str = "declared"


@frozen
class Cooldown:
    """An `ability`, of one `section` if it is that section's, that is `ready_in` a later round."""

    ability: str
    section: str | None
    ready_in: int


@frozen_keywords
class Earned:
    """A further attack or spell that an ability has earned for a section, at one `target` only if that is given.

    It must meet the circumstances in `next`, and be made with the `weapon` and at the `penalty` if those are given.
    One earned `after_hit` knows that hit's `victim`, and one that `is_last` earns no more.
    """

    ability: str
    do: Literal["attack", "cast"]
    section: str
    target: str | None = None
    next: tuple[str, ...] = ()
    after_hit: bool = False
    victim: str | None = None
    weapon: str | None = None
    penalty: int = 0
    is_last: bool | None = None


@frozen
class Delayed:
    """A use that is paid for, and lands as the turn ends, with the `value` and the `choice` that its user gave."""

    ability: str
    value: int | None = None
    choice: str | None = None


@frozen
class LocationRuling:
    """The GM's word on a hit location: of every section, or of one `section` or one special `part`."""

    location: str
    present: bool | None
    penalty: int | None
    section: str | None
    part: str | None


@frozen_keywords
class Fighter(Holder):
    """A character or monster in a fight. `hp` is by section, and `bindings` are those on them or their gear.

    A field whose name ends in `_in` holds the number of a round.
    """

    FRESH_TURN: ClassVar[Mapping[str, object]] = MappingProxyType(
        {
            "majors_spent": (),
            "declared": (),
            "earned": (),
            "earned_so_far": (),
            "used": (),
            "mp_spent": 0,
            "urges": None,
            "delayed": (),
        }
    )

    DERIVED = derived_rows(MOVEMENT, MAJOR_ACTION, WITHDRAWAL)
    STOPPING = frozenset({"asleep", "paralysed", "petrified"})

    sheet: Character | Monster
    abilities: Repertoire[Granted]
    hp: Mapping[str, int]
    mp: int
    xp: int = 0
    vitality: str = "conscious"
    entanglement: str = "free"
    breathing: str = "breathing"
    bindings: tuple[Binding, ...] = ()
    movement: str = "unmoved"
    major_action: str = "ready"
    withdrawal: str = "staying"
    majors_spent: tuple[str | None, ...] = ()
    """The section behind each Major Action of this turn, or None where any section could have done it."""
    declared: tuple[Declaration, ...] = ()
    earned: tuple[Earned, ...] = ()
    earned_so_far: tuple[Earned, ...] = ()
    """All that each section's latest Major Action has earned, whether it is used yet or not."""
    used: tuple[str, ...] = ()
    """The abilities used this turn."""
    mp_spent: int = 0
    """The MP of their own that have gone this turn."""
    delayed: tuple[Delayed, ...] = ()
    last_step: str | None = None
    """The latest ability that they used of those with a `step`."""
    stepped_in: int = 0
    cards: Mapping[str, int] | None = None
    urges: tuple[str, ...] | None = None
    """The rows of its chart that a daemon is held to this turn."""
    mount: str | None = None
    seized_from: tuple[str, str | None] | None = None
    """The side and the owner that they go back to."""
    area: str = "front"
    skirmish: Point | None = None
    """The centre of the skirmish that they are in, in a fight in metres."""
    conjured: tuple[str, ...] = ()
    """The weapons that are on their sheet only while an effect lasts."""
    supplies: Mapping[str, int] = attrs.field(factory=dict)
    mana_stones: tuple[int, ...] = ()
    cooldowns: tuple[Cooldown, ...] = ()
    fired: Mapping[str, int] = attrs.field(factory=dict)
    """The bullets that each gun has fired since it was loaded."""
    charges: Mapping[str, int] = attrs.field(factory=dict)
    holds_taken_in: Mapping[str, int] = attrs.field(factory=dict)
    """By section, for a hold taken in their own turn."""
    countered_in: int = 0
    flown_in: int = 0
    initiative: CheckMade | None = attrs.field(default=None, eq=False, repr=False)
    """Their latest check for it, which Combat Preparation may yet change."""
    won_initiative: bool = False
    studied: Mapping[str, str] = attrs.field(factory=dict)
    """The state of their knowledge of each kind of monster that they have tried to identify."""
    is_looted: bool = False
    is_rewarded: bool = False
    hours_slept: int = 0
    rounds_under: int = 0
    """Under water, since a minute of air."""
    rounds_of_air: int = 0
    spared: tuple[str, ...] = ()
    """Only in logs before version 3: see `versions/tallies.py`."""
    links: tuple[Link, ...] = ()
    uses_spent: Mapping[str, int] = attrs.field(factory=dict)
    work_skills: Mapping[str, int] = attrs.field(factory=dict)
    submerged: bool = False
    immune: bool | None = None
    """Set by a change of form; until then the sheet decides."""
    location_rulings: tuple[LocationRuling, ...] = ()
    had: Mapping[str, int] = attrs.field(factory=dict)
    """The minutes until they can again be the target of each ability that takes one only once an hour."""

    @property
    def conscious(self) -> bool:
        return self.vitality == "conscious"

    @property
    def is_alive(self) -> bool:
        return self.vitality != "dead"

    @property
    def carried_by(self) -> str | None:
        # One that came from its owner's sheet goes on there.
        is_apart = not (self.summoned or getattr(self.sheet, "listed_as", None))
        return (self.seized_from or [self.side])[0] if is_apart else None

    @property
    def own_weapons(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.sheet.weapons if each.id not in self.conjured)

    @property
    def speed(self) -> int:
        """The metres of their Normal Move, before any ability."""
        return _USUAL_SPEED if self.sheet.speed is None else self.sheet.speed

    @property
    def awareness(self) -> str:
        return self.stance(AWARENESS)

    @property
    def names_left(self) -> list[str]:
        names = [each.name for each in self.effects] if self.effects else []
        return names + [each.detail for each in self.bindings if each.detail] if self.bindings else names

    @property
    def standing(self) -> list[str]:
        """The sections that are above 0 HP. Someone who is conscious with none stands by the first."""
        return [each for each, hp in self.hp.items() if hp > 0] or list(self.hp)[: self.conscious]

    def stands_by(self, section: str) -> bool:
        """Tell whether a section is `standing`, mostly without asking about the others, which spares the odds."""
        return self.hp.get(section, 0) > 0 or section in self.standing

    @property
    def max_hp(self) -> dict[str, int]:
        """Each section's HP when unhurt."""
        most = full_hp(self.sheet)
        return {each: max(1, hp + self._raised("max_hp", each)) for each, hp in most.items()} if self.effects else most

    @property
    def max_mp(self) -> int:
        return max(0, self.sheet.mp + self._raised("max_mp")) if self.effects and self.sheet.has_mp else self.sheet.mp

    def _raised(self, stat: str, section: str | None = None) -> int:
        return sum(each.value for each in self.effect_terms(stat, section=section))

    @property
    def body_bindings(self) -> list[Binding]:
        """The bindings that entangle them: all but those on an item that they have dropped."""
        return [binding for binding in self.bindings if binding.state != "on_dropped_item"]

    def declaration(self, feat: str, section: str | None) -> str:
        """Return the state of one section's declaration of a feat."""
        made = (each.state for each in reversed(self.declared) if (each.feat, each.section) == (feat, section))
        return next(made, "undeclared")

    def has_used(self, *kinds: str) -> bool:
        """Tell whether they have used an ability of one of some kinds this turn."""
        return any(each.ability.kind in kinds and each.name in self.used for each in self.abilities)

    def uses_of(self, effect: str) -> int:
        """Return for how many more shots or attacks an effect that is on them is good."""
        return max(1, self.charges.get(effect, 0))

    def linked(self, kind: str) -> list[Link]:
        """Return their ties of one kind, oldest first."""
        return [link for link in self.links if link.kind == kind]

    def is_held_by(self, owner: str) -> bool:
        """Tell whether someone holds the other end of a binding that they have made on them."""
        return bool(self.bindings) and any(each.holder and each.owner == owner for each in self.bindings)

    def is_bound(self, location: str, detail: str | None = None, *, section: str | None = None) -> bool:
        """Tell whether a location is bound: at all, or at one item, hand or part, or on one section."""
        for binding in self.bindings:
            is_there = binding.location == location and binding.state != "on_dropped_item"
            if is_there and detail in (None, binding.detail) and section in (None, binding.section):
                return True
        return False


HAND = "hand"
"""The kind of link to an ally who holds one's hand."""
HOLD = "hold"
"""The location of a binding that is a monster's own grip, whose `detail` is the skill that made it."""
WON_INITIATIVE = "won_initiative"

Fight = State[Fighter]
Res = Resolution[Fighter]


def full_hp(sheet: Character | Monster) -> dict[str, int]:
    return {each.id: each.hp for each in sheet.sections} if isinstance(sheet, Monster) else {BODY: sheet.hp}


def enter(sheet: Character | Monster) -> Fighter:
    """Return a sheet's combatant, holding the first thing listed for each hand."""
    items: dict[str, str] = {}
    taken: list[str] = []
    for thing in sheet.gear.values():
        fits = not thing.stowed and not any(hand in taken for hand in thing.hands)
        items[thing.id] = "held" if fits else "stowed"
        taken += thing.hands if fits else ()
    figures: Mapping[str, Character | Section] = (
        {each.id: each for each in sheet.sections} if isinstance(sheet, Monster) else {BODY: sheet}
    )
    fighter = Fighter(
        id=sheet.id,
        sheet=sheet,
        abilities=Repertoire(granted(sheet)),
        counters=sheet.counters or {},
        items=items,
        hp={section: each.hp if each.current_hp is None else each.current_hp for section, each in figures.items()},
        mp=sheet.mp if sheet.current_mp is None else sheet.current_mp,
        area=sheet.area or "front",
    )
    if isinstance(sheet, Monster):
        return changed(fighter, submerged=True) if sheet.submerged else fighter
    return changed(
        fighter,
        uses_spent=sheet.uses_spent,
        work_skills=sheet.work_skills,
        supplies={item: count for item, count in (sheet.items or {}).items() if count},
        mana_stones=sheet.mana_stones,
        mount=sheet.rides,
        cards=sheet.cards,
    )


def bindings_by(state: Fight, owner: str) -> list[tuple[Fighter, Binding]]:
    """Return each binding made with one of a combatant's weapons, with whom it is on."""
    return [
        (each, binding) for each in state.combatants.values() for binding in each.bindings if binding.owner == owner
    ]


def binding_by(state: Fight, owner: str, weapon: str) -> tuple[Fighter, Binding] | None:
    """Return the one binding that a weapon has made, if any, with whom it is on."""
    for each in state.combatants.values():
        for binding in each.bindings:
            if binding.owner == owner and binding.weapon == weapon:
                return each, binding
    return None


def servants(state: Fight, owner: str) -> list[Fighter]:
    """Return someone's servants who are up."""
    return [each for each in state.combatants.values() if each.sheet.owner == owner and each.active]


def riders_of(state: Fight, mount: Fighter) -> list[Fighter]:
    is_mount = getattr(mount.sheet, "mount", None)
    return [each for each in state.combatants.values() if each.mount == mount.id] if is_mount else []


def stunt_lacking(state: Fight, fighter: Fighter, granted: Granted) -> str | None:
    """Return the stunt that a mount's owner would need for it to have one of its abilities."""
    for name, stunt in (getattr(fighter.sheet, "needs_stunt", None) or {}).items():
        owner = state.combatants.get(fighter.sheet.owner or "")
        if owner and granted.answers_to(name) and not any(each.answers_to(stunt) for each in owner.abilities):
            return str(stunt)
    return None

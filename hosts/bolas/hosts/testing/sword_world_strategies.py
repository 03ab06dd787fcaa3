"""Hypothesis strategies for Sword World sheets and fights, with figures close enough for blows to land."""

from functools import cache
from random import Random
from typing import Any

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, Place, SetWalls
from bolas.encounter.model.events import Modifier
from bolas.encounter.model.values import Json, changed
from bolas.hosts.testing.strategies import points, walls
from bolas.hosts.testing.sword_world_abilities import with_character_abilities, with_monster_abilities
from bolas.hosts.testing.sword_world_libraries import CLASS, SCHOOL, libraries
from bolas.rules.sword_world import (
    SWORD_WORLD,
    ApplyDamage,
    ApplyHealing,
    AwardXp,
    Character,
    Listed,
    Magic,
    Monster,
    NewDay,
    Options,
    PassTime,
    Rest,
    Section,
    SetArea,
    Shield,
    Spell,
    SpendMp,
    Weapon,
)
from bolas.rules.sword_world.facts.basics.names import AREAS, RACES

__all__ = [
    "characters",
    "fights",
    "gm_commands",
    "libraries",
    "monsters",
    "with_character_abilities",
    "with_monster_abilities",
]

_OWNERS = {"bren": "mira", "imp": "ogre"}
_value = st.integers(3, 9)
_position = points() | st.none()
_speed = st.sampled_from([None, None, None, 0, 2, 6, 25])
_rarely = st.sampled_from([False, False, False, True])


def _weapon(weapon_id: str, hand: str, *, tangling: bool) -> st.SearchStrategy[Weapon]:
    return st.builds(
        Weapon,
        id=st.just(weapon_id),
        hand=st.just(hand),
        category=st.just("tangling" if tangling else "sword"),
        accuracy=st.integers(7, 14),
        power=st.integers(0, 30),
        critical=st.integers(9, 13),
        extra_damage=_value,
        thrown=_rarely,
        range=st.sampled_from([None, None, None, 10]) if tangling else st.none(),
    )


def _armed(weapon_id: str, hand: str, category: str, **keys: Any) -> Weapon:
    figures: dict[str, Any] = {"accuracy": 9, "power": 10, "critical": 10, "extra_damage": 4}
    return Weapon(id=weapon_id, hand=hand, category=category, **figures | keys)


_other_arms = st.sampled_from(
    [
        (_armed("axe", "both", "axe", silver=True),),
        (_armed("bow", "both", "bow", range=30),),
        (_armed("pistol", "right", "gun", power=0, capacity=3, range=10, magic_damage=True),),
        tuple(_armed(f"{hand}-gun", hand, "gun", capacity=2, range=10) for hand in ("right", "left")),
        (
            *(_armed(f"{hand}-fist", hand, "wrestling") for hand in ("right", "left")),
            *(_armed(style, "none", "wrestling", style=style) for style in ("kick", "body_throw", "tail")),
        ),
    ]
)

_spells = st.lists(
    st.sampled_from(
        [
            Spell(id="bolt", mp=4, power=10, magic_power=8, element="energy"),
            Spell(id="flame", mp=0, power=20, magic_power=6, element="fire", breath=True, resisted_by="fortitude"),
            Spell(id="burst", mp=2, power=10, magic_power=7, area=3, radius=4, range=10),
            Spell(id="mend", mp=3, power=10, magic_power=6, heals=True, wakes=True),
            Spell(id="hex", mp=2, magic_power=9, resist="neg", duration=2, modifiers=(Modifier("evasion", -1),)),
        ]
    ),
    max_size=2,
    unique_by=lambda spell: spell.id,
).map(tuple)


@cache
def characters(id: str = "hero", side: str = "party") -> st.SearchStrategy[Character]:
    """Draw a character of any race and level, with any abilities, and most often with a tangling weapon."""
    return st.builds(
        Character,
        id=st.just(id),
        side=st.just(side),
        race=st.sampled_from(list(RACES.names)),
        level=st.sampled_from([1, 5, 6, 10, 11]),
        hp=st.integers(10, 60),
        mp=st.integers(0, 20),
        evasion=_value,
        defense=_value,
        fortitude=_value,
        willpower=_value,
        strength_bonus=st.integers(0, 4),
        initiative=st.none() | _value,
        metal_armor=_rarely,
        change_fate=st.sampled_from(["ask", "always", "never"]),
        feats=st.just(("Weapon Proficiency/Tangling", "Dual Wielding", "Power Strike", "Cover")),
        weapons=st.tuples(_weapon("whip", "left", tangling=True), _weapon("sword", "right", tangling=False))
        | st.tuples(_weapon("chain", "both", tangling=True))
        | st.tuples(_weapon("net", "right", tangling=True))
        | _other_arms,
        shield=st.none() | st.just(Shield(id="shield", hand="left", evasion=1, defense=1)),
        spells=_spells,
    ).flatmap(with_character_abilities)


def _section(section_id: str) -> st.SearchStrategy[Section]:
    return st.builds(
        Section,
        id=st.just(section_id),
        accuracy=_value,
        damage=st.sampled_from(["2d+4", "2d+12", "9"]),
        evasion=st.integers(0, 6),
        defense=_value,
        hp=st.integers(5, 60),
        core=_rarely,
        entangles=st.booleans(),
        uses=st.sampled_from(["arm", "head", "special", "wings"]),
    )


@cache
def monsters(id: str = "monster", side: str = "foes") -> st.SearchStrategy[Monster]:
    """Draw a monster of one to three sections, with any skills, which may entangle, lack lungs or be immune."""
    sections = [_section(name) for name in ("body", "crown", "coil")]
    return st.builds(
        Monster,
        id=st.just(id),
        side=st.just(side),
        level=st.integers(1, 12),
        mp=st.integers(0, 20),
        fortitude=_value,
        willpower=_value,
        initiative=st.integers(8, 16),
        sword_shards=st.integers(0, 5),
        sections=st.one_of([st.tuples(*sections[:count]) for count in (1, 2, 3)]),
        parts=st.sampled_from([(), ("tail",), ("tail", "wings", "horn")]),
        lacks=st.sampled_from([(), ("arm", "legs")]),
        has_lungs=_rarely.map(lambda rare: not rare),
        holds_breath=_rarely,
        immune_to_entanglement=_rarely,
        spells=_spells,
    ).flatmap(with_monster_abilities)


_second_foe = st.lists(characters("rival", "foes") | monsters("imp"), max_size=1)


def _with_house_abilities(draw: st.DrawFn, sheet: Character | Monster, library: Json) -> Character | Monster:
    """Give a sheet some of a library's abilities, perhaps as one section's, and perhaps its school and its class."""
    random = Random(draw(st.integers(0, 2**16)))
    sections = [None, *(each.id for each in getattr(sheet, "sections", ()))]
    listed = [Listed(name=name, section=random.choice(sections)) for name in library if random.random() < 0.45]
    keys: Json = {"abilities": (*sheet.abilities, *listed)}
    if random.random() < 0.3:
        keys["magic"] = {**(sheet.magic or {}), SCHOOL: Magic(level=2, power=7)}
    if isinstance(sheet, Character):
        keys["classes"] = {**(sheet.classes or {}), CLASS: random.randint(1, 4)}
    if sheet.id in _OWNERS and random.random() < 0.5:
        keys["owner"] = _OWNERS[sheet.id]
    return changed(sheet, **keys)


@st.composite
def fights(draw: st.DrawFn, *, house: bool | None = None, distances: bool | None = None) -> Encounter:
    """Draw a fight that has just begun: two characters against one or two foes, with any options.

    With `house`, they have abilities from a group's own library. With `distances`, they stand at points among walls. By
    default some fights have each.
    """
    foes = [draw(monsters("ogre")), *draw(_second_foe)]
    distances = draw(st.sampled_from([False, False, True])) if distances is None else distances
    options = Options(
        edition=draw(st.sampled_from(["2.0", "2.5"])),
        areas=not distances and draw(st.booleans()),
        fumble_table=draw(st.sampled_from(["translation", "bcdice"])),
        monster_rolls=draw(st.sampled_from(["fixed", "rolled"])),
        monster_tug_help=draw(st.sampled_from(["flat", "fortitude"])),
        improved_racial_traits=not draw(_rarely),
    )
    sheets = [draw(characters("mira")), draw(characters("bren")), *foes]
    if distances:
        options = changed(options, distances=True, walls=draw(walls()))
        sheets = [changed(each, position=draw(_position), speed=draw(_speed)) for each in sheets]
    if draw(st.booleans()) if house is None else house:
        library = draw(libraries())
        options = changed(options, library=SWORD_WORLD.reader(None).read(Options, {"library": library}).library)
        sheets = [_with_house_abilities(draw, each, library) for each in sheets]
    return Encounter.start(
        SWORD_WORLD,
        sheets if options.areas else [changed(each, area=None) for each in sheets],
        first=draw(st.sampled_from(["party", "foes", None])),
        seed=draw(st.integers(0, 9999)),
        manual=draw(st.booleans()),
        options=options,
    )


def gm_commands(encounter: Encounter) -> st.SearchStrategy[Command]:
    """Draw a GM's ordinary command: harm, healing, MP, places, walls, time, rest or XP. It may be refused."""
    target, amount = st.sampled_from(list(encounter.state.combatants)), st.integers(1, 40)
    reason = st.just("ruling")
    return st.one_of(
        target.flatmap(
            lambda who: st.builds(
                ApplyDamage,
                reason=reason,
                target=st.just(who),
                amount=amount,
                kind=st.sampled_from(["direct", "physical", "magic"]),
                section=st.sampled_from(list(encounter.status(who)["sections"])),
            )
        ),
        st.builds(ApplyHealing, reason=reason, target=target, amount=amount, mp=amount),
        st.builds(SpendMp, reason=reason, target=target, amount=st.integers(1, 9)),
        st.builds(SetArea, reason=reason, target=target, area=st.sampled_from(list(AREAS.names))),
        st.builds(Place, target=target, to=points()),
        st.builds(SetWalls, walls=walls()),
        st.builds(PassTime, minutes=st.sampled_from([1, 10, 60])),
        st.builds(Rest, hours=st.sampled_from([1, 3, 6]), side=st.sampled_from([None, *encounter.state.sides])),
        st.builds(AwardXp, amount=st.none() | amount),
        st.just(NewDay()),
    )

"""Hypothesis strategies for Sword World sheets and fights, with figures close enough for blows to land."""

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import Modifier
from bolas.rules.sword_world import SWORD_WORLD, Character, Monster, Options, Section, Shield, Spell, Weapon
from bolas.rules.sword_world.facts.basics.names import RACES

__all__ = ["characters", "fights", "monsters"]

_value = st.integers(3, 9)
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
    )


_spells = st.lists(
    st.sampled_from(
        [
            Spell(id="bolt", mp=4, power=10, magic_power=8, element="energy"),
            Spell(id="flame", mp=0, power=20, magic_power=6, element="fire", breath=True, resisted_by="fortitude"),
            Spell(id="mend", mp=3, power=10, magic_power=6, heals=True, wakes=True),
            Spell(id="hex", mp=2, magic_power=9, resist="neg", duration=2, modifiers=(Modifier("evasion", -1),)),
        ]
    ),
    max_size=2,
    unique_by=lambda spell: spell.id,
).map(tuple)


def characters(id: str = "hero", side: str = "party") -> st.SearchStrategy[Character]:
    """Draw a character of any race and level, with a tangling weapon and a sword, a shield or both."""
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
        | st.tuples(_weapon("net", "right", tangling=True)),
        shield=st.none() | st.just(Shield(id="shield", hand="left", evasion=1, defense=1)),
        spells=_spells,
    )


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
        uses=st.sampled_from(["arm", "head", "special"]),
    )


def monsters(id: str = "monster", side: str = "foes") -> st.SearchStrategy[Monster]:
    """Draw a monster of one to three sections, which may entangle, lack lungs or be immune."""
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
        sections=st.integers(1, 3).flatmap(lambda count: st.tuples(*sections[:count])),
        parts=st.sampled_from([(), ("tail",), ("tail", "wings", "horn")]),
        lacks=st.sampled_from([(), ("arm", "legs")]),
        has_lungs=_rarely.map(lambda rare: not rare),
        holds_breath=_rarely,
        immune_to_entanglement=_rarely,
        spells=_spells,
    )


@st.composite
def fights(draw: st.DrawFn) -> Encounter:
    """Draw a fight that has just begun: two characters against one or two foes, with any options."""
    foes = [draw(monsters("ogre")), *draw(st.lists(characters("rival", "foes") | monsters("imp"), max_size=1))]
    options = Options(
        fumble_table=draw(st.sampled_from(["translation", "bcdice"])),
        monster_rolls=draw(st.sampled_from(["fixed", "rolled"])),
        monster_tug_help=draw(st.sampled_from(["flat", "fortitude"])),
        improved_racial_traits=not draw(_rarely),
    )
    return Encounter.start(
        SWORD_WORLD,
        [draw(characters("mira")), draw(characters("bren")), *foes],
        first=draw(st.sampled_from(["party", "foes", None])),
        seed=draw(st.integers(0, 9999)),
        manual=draw(st.booleans()),
        options=options,
    )

"""Hypothesis strategies for D6 sheets and fights, with pools close enough for contests to go either way."""

from functools import cache

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import changed
from bolas.hosts.testing.strategies import points, walls
from bolas.rules.d6 import D6, Character, Spell, Weapon
from bolas.rules.d6.facts.names import BANDS, SIZES

__all__ = ["characters", "fights"]

_code = st.builds("{}D+{}".format, st.integers(2, 5), st.integers(0, 2))
_WEAPONS = (
    Weapon(id="knife", skill="finesse", damage="+1D", proficient=True, thrown=True),
    Weapon(id="torch", damage="+0D+2", fire=True),
    Weapon(id="bow", damage="+1D+2", ranged=True, proficient=True),
    Weapon(id="crossbow", damage="4D+1", crossbow=True, reloads=True),
    Weapon(id="claws", damage="+1D", natural=True),
)
_SPELLS = (
    Spell(id="flame", damage="3D", fire=True, inflicts=("burning",)),
    Spell(id="frost", verbal=False, inflicts=("frozen", "poisoned")),
    Spell(id="web", touch=True, inflicts=("restrained", "muted")),
    Spell(id="prayer", somatic=False, cures=("restrained", "burning", "frozen", "prone")),
)
_WOLF = {"id": "wolf", "brawn": "2D", "finesse": "3D", "abilities": ["Thorns"]}
_LIBRARY = {
    "Thorns": {"effects": [{"at": "damaged", "do": [{"harm": 4, "dice": "2d", "element": "fire"}]}]},
    "Chill": {"effects": [{"impose": "frozen", "who": "foes", "within": 2}, {"add": -1, "to": "dodge", "who": "foes"}]},
    "Venom": {
        "effects": [{"at": "hit", "when": "melee", "do": [{"leaves": True, "rounds": 2}]}],
        "lasting": [{"impose": "poisoned"}, {"forbid": "grapple"}, {"at": "turn_end", "do": [{"harm": "brawn * 3"}]}],
    },
    "Snare": {"use": {"area": 2, "do": [{"leaves": True, "rounds": 3}]}, "lasting": [{"impose": "restrained"}]},
    "Mend": {"use": {"within": 10, "do": [{"heal": "wounds", "dice": "1d"}]}},
    "Blast": {"use": {"range": 10, "radius": 3, "area": 2, "do": [{"harm": 6, "dice": "2d"}]}},
    "Burst": {"effects": [{"at": "fallen", "who": "everyone", "do": [{"harm": 14}, {"knocks_prone": True}]}]},
    "Pack": {
        "counters": {"howls": {"start": 1, "max": 2}},
        "effects": [{"at": "evaded", "do": [{"gain": 1, "of": "howls"}]}],
        "use": {"cost": {"howls": 1}, "do": [{"summon": _WOLF, "rounds": 2}]},
    },
}


@cache
def characters(id: str = "hero", side: str = "party") -> st.SearchStrategy[Character]:
    """Draw a character or creature of any size, with a few skills, weapons and spells."""
    return st.builds(
        Character,
        id=st.just(id),
        side=st.just(side),
        brawn=_code,
        finesse=_code,
        size=st.sampled_from(("normal", "normal", *SIZES)),
        skills=st.dictionaries(st.sampled_from(["dodge", "block", "wrestling", "stamina"]), _code),
        armor=st.integers(0, 9),
        shield=st.sampled_from([0, 4]),
        weapons=st.lists(st.sampled_from(_WEAPONS), max_size=2, unique=True).map(tuple),
        spells=st.lists(st.sampled_from(_SPELLS), max_size=2, unique=True).map(tuple),
        items=st.sampled_from([(), ("bottle",)]),
        surprised=st.sampled_from([False, False, True]),
    )


@st.composite
def fights(draw: st.DrawFn, distances: bool | None = None) -> Encounter:
    """Draw a fight that has just begun: two against two, one perhaps mounted, with any options and abilities.

    It is in metres, among walls, if `distances` is true, and by default sometimes.
    """
    kara, bren = draw(characters("kara")), draw(characters("bren"))
    if SIZES.index(bren.size) > SIZES.index(kara.size) and draw(st.booleans()):
        kara = changed(kara, rides=bren.id)
    cast = [kara, bren, draw(characters("thug", "foes")), draw(characters("beast", "foes"))]
    abilities = st.lists(st.sampled_from(list(_LIBRARY)), max_size=draw(st.sampled_from([0, 3])), unique=True)
    board: dict[str, object] = {"range": draw(st.sampled_from(("melee", "melee", *BANDS)))}
    if draw(st.booleans()) if distances is None else distances:
        board = {"distances": True, "walls": draw(walls())}
        speeds = st.sampled_from([None, None, 0, 4, 25])
        cast = [changed(each, position=draw(points() | st.none()), speed=draw(speeds)) for each in cast]
    return Encounter.start(
        D6,
        [changed(each, abilities=tuple(draw(abilities))) for each in cast],
        first=draw(st.sampled_from([None, "party", "foes"])),
        seed=draw(st.integers(0, 9999)),
        manual=draw(st.booleans()),
        options={
            "wild_die": draw(st.booleans()),
            "library": _LIBRARY,
            **board,
        },
    )

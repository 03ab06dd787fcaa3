"""Hypothesis strategies for D6 sheets and fights, with pools close enough for contests to go either way."""

from functools import cache

from hypothesis import strategies as st

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import changed
from bolas.rules.d6 import D6, Character, Options, Spell, Weapon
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
def fights(draw: st.DrawFn) -> Encounter:
    """Draw a fight that has just begun: two against two, where one may ride the other, with any options."""
    kara, bren = draw(characters("kara")), draw(characters("bren"))
    if SIZES.index(bren.size) > SIZES.index(kara.size) and draw(st.booleans()):
        kara = changed(kara, rides=bren.id)
    return Encounter.start(
        D6,
        [kara, bren, draw(characters("thug", "foes")), draw(characters("beast", "foes"))],
        first=draw(st.sampled_from([None, "party", "foes"])),
        seed=draw(st.integers(0, 9999)),
        manual=draw(st.booleans()),
        options=Options(wild_die=draw(st.booleans()), range=draw(st.sampled_from(("melee", "melee", *BANDS)))),
    )

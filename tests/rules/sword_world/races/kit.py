"""Settings that the racial traits' tests share."""

import pytest

from tests.cast import fight, hero, ogre

LEVELS = (5, 6, 10, 11)
SLASH = {"target": "ogre", "weapon": "sword"}
TWO_SIDES = ("mira", "ogre")


def by_level(name, at_5, at_6_and_10, at_11):
    """Run a test at levels 5, 6, 10 and 11 with the option on and off. With it off, all are as at level 5."""
    on = zip(LEVELS, [True] * 4, (at_5, at_6_and_10, at_6_and_10, at_11), strict=True)
    return pytest.mark.parametrize(("level", "improved", name), [*on, *((level, False, at_5) for level in LEVELS)])


def duel(race, level=5, improved=True, *others, foe=None, first="party", **sheet):
    """Begin a fight of Mira, of this race, and any others against the ogre."""
    mira = hero(race=race, level=level, **sheet)
    return fight(mira, *others, foe or ogre(), first=first, improved_racial_traits=improved)


def offered(scene, who, *commands):
    """Return the legal actions of these kinds."""
    return [each for each in scene.encounter.legal_actions(who) if each.do in commands]

"""Assertions over every way that the dice may fall. Each chance is worked out here from the rules."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.hosts.testing import given
from tests.cast import fight, hero, ogre, section

# Accuracy 8 must beat a fixed 12, so 2d must show 5 or more.
HITS = Fraction(30, 36)


def swing(scene=None):
    return (scene or fight()).every_way("attack", "mira", target="ogre", weapon="sword")


def dice_in(raised):
    return json.loads(re.search("dice=(.*)", str(raised.value))[1])


def test_a_chance_is_that_of_the_rules_and_the_scene_stays_where_it_is():
    scene = fight()
    seq = scene.encounter.seq
    # A hit does nothing on a double 1 for damage.
    swing(scene).has_chance(HITS * Fraction(35, 36), lambda status: status("ogre")["hp"] < 60)
    # A 3 on Power 20 is 1, and 1 + 7 - 4 leaves 56.
    assert swing(scene).chance("ogre", hp=56) == pytest.approx(HITS * Fraction(2, 36))
    assert scene.encounter.seq == seq


def test_what_the_odds_leave_out_can_be_asked_about():
    # A double 1, on either roll, earns 50 experience.
    swing().has_chance(Fraction(1, 36) + HITS / 36, "mira", xp=50)


def test_what_always_holds_passes():
    swing().always("mira", hp=40).always(lambda status: status("ogre")["hp"] <= 60)


def test_a_failure_shows_dice_that_break_it_in_real_play():
    with pytest.raises(AssertionError, match="does not always hold") as raised:
        swing().always(lambda status: status("ogre")["hp"] != 56)
    assert "(5/108)" in str(raised.value)
    assert "HP left: 56" in str(raised.value)
    fight().when("attack", "mira", target="ogre", weapon="sword", dice=dice_in(raised)).then("ogre", hp=56)


@pytest.mark.slow
def test_a_chain_of_criticals_too_rare_for_the_odds_still_breaks_it():
    scene = fight(hero(), ogre(sections=[section(hp=160)]))
    with pytest.raises(AssertionError, match="very seldom") as raised:
        swing(scene).always("ogre", vitality="conscious")
    assert len(dice_in(raised)["damage"]["mira"]) >= 2 * 16


def test_a_wrong_chance_fails_with_the_right_one():
    with pytest.raises(AssertionError, match=r"Expected a chance of 0\.5 \(1/2\), but it is 0\.0462963 \(5/108\)"):
        swing().has_chance(0.5, "ogre", hp=56)


def test_it_goes_on_to_what_the_end_of_the_round_does():
    sting = {"Sting": {"effects": [{"at": "round_end", "who": "foes", "do": [{"harm": 0, "dice": "1d"}]}]}}
    scene = fight(hero(), ogre(abilities=["Sting"]), library=sting).end_turns("mira")
    scene.every_way("end_turn", "ogre").has_chance(1 / 6, "mira", hp=36)


def test_the_fates_of_several_targets_can_be_asked_about_together():
    blast = {"id": "blast", "mp": 1, "magic_power": 7, "amount": 6, "area": 5, "resist": "neg"}
    scene = fight(hero(mp=5, spells=[blast]), ogre(), ogre("troll", willpower=9))
    casting = scene.every_way("cast", "mira", spell="blast", targets=["ogre", "troll"])
    # One roll must beat both 14 and 16.
    casting.has_chance(Fraction(6, 36), lambda status: status("ogre")["hp"] == status("troll")["hp"] == 54)


def test_a_d6_chance_is_that_of_trying_every_face():
    kara, thug = ({"id": id, "side": id, "brawn": "1D", "finesse": "1D"} for id in ("kara", "thug"))

    def scene():
        return given("d6", kara, thug, first="kara", wild_die=False)

    def is_held(faces):
        played = scene().encounter
        played.do({"do": "grapple", "actor": "kara", "target": "thug"})
        for face in faces:
            while played.prompt and played.prompt.dice is None:
                played.answer(played.prompt, played.prompt.options[0])
            if played.prompt:
                played.answer(played.prompt, [face])
        assert played.prompt is None
        return played.status("thug")["grapple"] == "lower"

    expected = sum(map(is_held, product(range(1, 7), repeat=2))) / 36
    assert 0 < expected < 1
    scene().every_way("grapple", "kara", target="thug").has_chance(expected, "thug", grapple="lower")


def test_a_slip_cannot_pass():
    with pytest.raises(InvalidInput, match='Did you mean "posture"'):
        swing().always("ogre", postur="standing")
    with pytest.raises(TypeError):
        swing().always("ogre")
    with pytest.raises(InvalidInput, match="dice"):
        fight().every_way("attack", "mira", target="ogre", dice={"accuracy": [1, 1]})
    with pytest.raises(Refused):
        fight().every_way("end_turn", "ogre")

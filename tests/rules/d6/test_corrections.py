"""The rulings that version 2 corrects, and that a log of version 1 keeps as they were."""

import pytest

from bolas.encounter import InvalidInput
from bolas.replay import audit
from bolas.rules.d6 import D6
from tests.replay.forging import stored
from tests.rules.d6.kit import SWORD, brawl, bren, contest, harmless, holding, kara, miss, refused, suffer, thug


@pytest.fixture(params=[1, 2])
def version(request, monkeypatch):
    monkeypatch.setattr(type(D6), "version", request.param)
    return request.param


@pytest.mark.parametrize("conditions", [["restrained"], ["frozen"] * 3])
def test_58_a_helpless_winner_only_avoids_the_hold(version, conditions):
    scene = suffer(brawl(), "thug", *conditions).when("grapple", "kara", target="thug", dice=contest("thug", "kara"))
    scene.then("thug", grapple="free" if version == 2 else "upper")


def test_58_a_helpless_loser_is_still_held():
    scene = suffer(brawl(), "thug", "restrained").when("grapple", "kara", target="thug", dice=contest("kara", "thug"))
    scene.then("thug", grapple="lower")


@pytest.mark.parametrize(("size", "bonus", "role"), [("large", 2, "upper"), ("huge", 4, "climbing")])
def test_104_a_grapple_won_against_a_giant_is_a_climb(version, size, bonus, role):
    scene = brawl(kara(), thug(size=size))
    scene.when("grapple", "kara", target="thug", dice=contest("kara", "thug", 3 + bonus))
    scene.then("kara", grapple=role if version == 2 else "upper")


def test_104_so_is_the_giants_own_grab_when_it_loses():
    scene = holding(kara(), thug(size="colossal")).then("kara", grapple="climbing").then("thug", grapple="climbed")
    refused(scene, "host_too_big", "restrain", "kara", names=["kara", "thug"])


@pytest.mark.parametrize(("size", "bonus", "falls"), [("large", 2, True), ("huge", 4, False)])
def test_150_a_strike_at_the_legs_fells_no_giant(version, size, bonus, falls):
    scene = brawl(kara(weapons=[SWORD]), thug(size=size))
    scene.when("attack", "kara", target="thug", weapon="sword", aim="legs", dice=harmless(2, 5, 3 + bonus))
    if falls or version == 1:
        scene.then("thug", posture="prone")
    else:
        scene.then("thug", posture="standing", effects=["legs_struck"], can_move=False)


@pytest.mark.parametrize("follow_up", ["sweep", "throw"])
def test_68_a_miss_opens_the_follow_up_too(version, follow_up):
    scene = holding().when("attack", "kara", target="thug", dice=miss())
    scene.when(follow_up, "kara", refused="no_opening" if version == 1 else False)
    assert audit(stored(scene.encounter)).ok


def test_132_water_puts_out_a_neighbour_for_an_action():
    scene = suffer(brawl(kara(items=["waterskin"]), bren(), thug()), "bren", "burning")
    scene.when("douse", "kara", item="waterskin", target="bren").then("bren", conditions=[])
    suffer(scene, "bren", "burning").refuses("no_action_left", "douse", "kara", item="waterskin", target="bren")


def test_132_water_puts_out_oneself_after_the_turns_roll():
    scene = suffer(brawl(kara(items=["waterskin"]), thug()), "kara", "burning")
    scene.when("douse", "kara", item="waterskin", dice={"burn": [1, 1], "damage": [1] * 5, "absorb": [6] * 3})
    scene.then("kara", conditions=[])


def test_132_dousing_needs_flames_in_melee_and_something_to_pour():
    scene = brawl(kara(items=["waterskin"], weapons=[SWORD]), thug(), range="close")
    scene.refuses("not_burning", "douse", "kara", item="waterskin", target="thug")
    suffer(scene, "thug", "burning").refuses("out_of_melee", "douse", "kara", item="waterskin", target="thug")
    scene.refuses("holds_no_water", "douse", "kara", item="sword", target="thug")
    scene.when("drop", "kara", item="waterskin").refuses("not_holding", "douse", "kara", item="waterskin")


@pytest.mark.parametrize("defense", ["none", "dodge", "block"])
def test_the_largest_sheet_can_make_every_roll_that_it_is_offered(defense):
    scene = brawl(kara(brawn="100D", weapons=[SWORD]), thug(size="colossal", brawn="96D"), seed=1)
    scene.when("attack", "kara", target="thug", weapon="sword", choose={"defense": defense}, dice={"attack": [6] * 100})
    assert [len(each.faces) for each in scene.events("dice_rolled")][-2:] == [100 + 2, 96 + 6]


@pytest.mark.parametrize("seed", range(12))
def test_a_slip_logs_nothing_whatever_the_flames_would_have_done(seed):
    encounter = suffer(brawl(kara(brawn="1D"), bren(), thug(), seed=seed), "kara", "burning").encounter
    before = encounter.seq
    with pytest.raises(InvalidInput, match="nothing"):
        encounter.do({"do": "attack", "actor": "kara", "target": "thug", "weapon": "nothing"})
    assert encounter.seq == before


def test_the_hint_holds_the_pips():
    encounter = brawl(kara(brawn="3D+2"), thug()).encounter
    assert encounter.do({"do": "grapple", "actor": "kara", "target": "thug"}).prompt.hint == "3D6+2"

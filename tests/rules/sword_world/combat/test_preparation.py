"""Combat Preparation: what is used before the first turn, and the initiative that it changes."""

import pytest

from bolas.encounter import Encounter
from tests.cast import hero, ogre
from tests.hosts.protocol.client import table
from tests.rules.sword_world.kit import checked_fight, checks, legal, refusal

ARTS = ["Beetleskin", "Cat's Eyes", "Barkmail", "Initiative Boost"]


def outrun(*others, roll=(3, 4), edition="2.5", **sheet):
    """Mira's 7 + 4 falls short of the ogre's 13."""
    mira = hero(**{"initiative": 4, "mp": 30, "abilities": ARTS, **sheet})
    dice = {"initiative": {"mira": list(roll)}}
    return checked_fight(mira, *others, ogre(initiative=13), first=None, dice=dice, edition=edition, typed_dice=False)


@pytest.mark.parametrize("edition", ["2.0", "2.5"])
@pytest.mark.parametrize(("rank", "bonus", "first"), [("B", 1, "ogre"), ("A", 2, "mira")])
def test_initiative_boost_counts_the_same_dice_again(edition, rank, bonus, first):
    scene = outrun(edition=edition).when("prepare", "mira", ability="Initiative Boost", rank=rank)
    assert checks(scene, "initiative") == [f"dice 7, initiative 4, effect(Initiative Boost) {bonus}"]
    assert scene.encounter.next_actors() == [first]


@pytest.mark.parametrize(("roll", "total"), [((1, 1), 14), ((3, 4), 14), ((6, 5), 15)])
def test_sharp_eye_raises_a_result_to_14_even_from_double_ones(roll, total):
    scene = outrun(roll=roll, magic={"druid": {"level": 5, "power": 6}})
    scene.when("prepare", "mira", ability="Sharp Eye/Tiger").then("mira", mp=25)
    assert [(each.total, each.automatic) for each in scene.events("check_made")] == [(total, None)]
    assert scene.encounter.next_actors() == ["mira"]


def test_atrophy_lowers_a_monsters_number_and_the_winner_has_fast_action():
    scene = outrun(magic={"warlock": {"level": 10, "power": 6}}, feats=["Fast Action"])
    scene.when("prepare", "mira", ability="Atrophy", target="ogre")
    assert checks(scene, "initiative") == ["initiative 13, effect(Atrophy) -2"]
    scene.strike().strike().then("ogre", hp=60 - 8 - 8)


def test_a_prepared_technique_guards_the_first_round_and_counts_it():
    scene = outrun().when("prepare", "mira", ability="Beetleskin").bite()
    assert scene.hurt() == [("mira", 7 + 6 - 4 - 2)]
    assert scene.until("ogre", 2).bite().hurt() == [("mira", 7)]
    assert scene.until("ogre", 1).bite().hurt() == [("mira", 9)]


def test_what_may_be_prepared_and_when():
    scene = outrun()
    assert {each.ability for each in legal(scene, "mira", "prepare")} == {"Beetleskin", "Barkmail", "Initiative Boost"}
    assert refusal(scene, "prepare", "mira", ability="Cat's Eyes")[0] == "not_in_preparation"
    assert refusal(scene, "prepare", "mira", ability="Barkmail", major=True)[0] == "not_in_preparation"
    scene.when("prepare", "mira", ability="Barkmail")
    assert refusal(scene, "prepare", "mira", ability="Initiative Boost")[0] == "one_evocation"
    scene.until("mira")
    assert refusal(scene, "prepare", "mira", ability="Beetleskin")[0] == "preparation_is_over"
    assert refusal(scene, "use", "mira", ability="Initiative Boost")[0] == "only_in_preparation"
    assert legal(scene, "mira", "prepare") == []


def test_under_2_0_a_technique_waits_for_its_turn():
    assert {each.ability for each in legal(outrun(edition="2.0"), "mira", "prepare")} == {"Initiative Boost"}


def test_a_side_that_the_gm_named_still_goes_first():
    scene = checked_fight(hero(abilities=ARTS), ogre(), first="foes")
    assert scene.when("prepare", "mira", ability="Initiative Boost", rank="SS").encounter.next_actors() == ["ogre"]


def test_the_table_offers_it_to_the_side_that_goes_second():
    gm = table(
        hero(mp=9, abilities=["Beetleskin"]), ogre(), first="foes", options={"edition": "2.5"}, dice="auto", seed=1
    )
    assert "mira" in gm("view")["off_turn_actors"]
    (item,) = gm("menu", actor="mira")["items"]
    assert item["command"] == {"do": "prepare", "actor": "mira", "ability": "Beetleskin", "target": "mira"}
    gm("say", line="@mira prepare beetleskin")
    assert gm("view")["combatants"]["mira"]["mp"] == 6


def test_a_broken_ring_still_counts_when_the_dice_are_added_up_again():
    scene = outrun(items={"Agility Ring": 1}, charms="always").when("prepare", "mira", ability="Initiative Boost")
    assert [each.total for each in scene.events("check_made")] == [7 + 2 + 4 + 1]


def test_a_turn_spent_in_hiding_neither_ends_the_preparation_nor_opens_it_again():
    cast = [hero(mp=30, abilities=ARTS), ogre(), ogre("lurker", hidden=True)]
    early = Encounter.start("sw2.0", cast, first="foes", seed=1, options={"edition": "2.5"})
    early.do({"do": "end_turn", "actor": "lurker"})
    early.do({"do": "prepare", "actor": "mira", "ability": "Beetleskin"})
    assert early.status("mira")["effects"] == ["Beetleskin"]

    late = Encounter.start("sw2.0", cast, first="party", seed=1, options={"edition": "2.5"})
    for who in ("mira", "lurker"):
        late.do({"do": "end_turn", "actor": who})
    assert late.state["lurker"].hidden
    assert not late.legal_actions("mira", "prepare")

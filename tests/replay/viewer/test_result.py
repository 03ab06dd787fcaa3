"""The result that a replay page opens with."""

import html
import re

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.testing import given
from bolas.replay.viewer import replay_page
from tests.cast import fight, hero, ogre, section, sword
from tests.replay.viewed_fights import data_of, forged, lucky_blow, neck_hold, seq_of, stored


def result_of(scene, **settings):
    """Return the headline, each link's text with its event, and all of the words."""
    part = replay_page(stored(scene), **settings).html.partition('<details id="result"')[2].partition("<noscript>")[0]
    links = {html.unescape(text): int(seq) for seq, text in re.findall(r'href="#(\d+)">(.*?)</a>', part)}
    return re.search("<h2>(.*?)</h2>", part)[1], links, " ".join(re.sub("<.*?>", " ", part).split())


@pytest.mark.parametrize("viewer", ["gm", "party"])
def test_it_says_who_won_who_fell_and_to_whom_and_links_to_each(viewer):
    scene = lucky_blow()
    headline, links, _ = result_of(scene, viewer=viewer)
    assert headline == "Won by party in round 1"
    # Power 20 on 7 is 5, and Extra Damage is 7.
    assert links == {
        "Go to how it ends": seq_of(scene, "fight_ended"),
        "Ogre fell to Mira in round 1": seq_of(scene, "fell_unconscious"),
        "Ogre: 12 damage, from Mira, in round 1": seq_of(scene, "damage_taken"),
        "best [6,5]": seq_of(scene, "check_made"),
        "worst [3,4]": seq_of(scene, "damage_taken"),
    }


def test_what_is_taken_back_or_comes_later_is_no_part_of_it():
    scene = lucky_blow()
    assert result_of(scene, at=seq_of(scene, "attack_hit"))[0] == "Still undecided in round 1"
    scene.encounter.undo()
    headline, links, _ = result_of(scene)
    assert (headline, list(links)) == ("Still undecided in round 1", ["Go to how it ends"])
    scene.encounter.redo()
    assert result_of(scene)[0] == "Won by party in round 1"


def test_the_heaviest_three_blows_come_first_and_a_fall_says_what_came_of_it():
    scene = fight(hero(name="Mira"), hero("sol", name="Sol"), ogre())
    for amount in (3, 9, 1, 5):
        scene.when("apply_damage", target="ogre", amount=amount, reason="rocks")
    scene.when("set_vitality", target="mira", vitality="unconscious", reason="gas")
    scene.when("set_vitality", target="mira", vitality="conscious", reason="air")
    scene.when("set_vitality", target="mira", vitality="dead", reason="a curse").when("end_fight")
    headline, links, _ = result_of(scene)
    assert headline == "The fight ended in round 1, with no winner"
    assert list(links)[1:] == [
        "Mira fell to the GM's ruling in round 1, and got up again",
        "Mira fell to the GM's ruling in round 1, and died",
        *(f"ogre: {amount} damage, from the GM's ruling, in round 1" for amount in (9, 5, 3)),
    ]


def test_luck_sets_a_players_dice_against_fair_ones():
    scene = fight(hero(name="Mira", weapons=[sword()]), ogre())
    scene.when("attack", "mira", target="ogre", dice={"accuracy": [4, 5], "damage": [3, 4]}).end_turns("mira")
    assert "Mira 4.0 over 4 dice too few to say" in result_of(scene)[2]
    scene.when("attack", "ogre", target="mira", dice={"evasion": [6, 5]})
    # Six dice make 27 against a fair 21, whose deviation is 4.18: 1.43 deviations up.
    assert "Mira 4.5 over 6 dice beats 92% of fair dice best [6,5] worst [3,4]" in result_of(scene)[2]
    assert "Luck" not in result_of(scene, viewer="foes")[2]


def test_a_d6_blow_is_its_wound_and_each_side_has_only_its_own_luck():
    brawlers = ({"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug"))
    dice = {"attack": [5, 5, 5], "damage": [6, 6, 6], "absorb": [1, 1, 1]}
    scene = given("d6", *brawlers, wild_die=False, seed=1)
    scene.when("attack", "kara", target="thug", dice=dice, choose={"defense": "none"})
    _, links, words = result_of(scene, viewer="kara")
    assert links["thug: mortally wounded, from kara, in round 1"] == seq_of(scene, "damage_absorbed")
    assert any(text.startswith("thug fell to kara in round 1") for text in links)
    assert "[1,1,1]" not in words
    assert "[6,6,6]" not in result_of(scene, viewer="thug")[2]


def test_a_side_learns_nothing_of_a_hidden_combatants_fall():
    scene = fight(hero(), ogre(), ogre("lurker", name="Lurker", hidden=True, sections=[section(hp=5)]))
    scene.when("apply_damage", target="lurker", amount=77, reason="a trap")
    assert "Lurker: 77 damage" in result_of(scene)[2]
    assert result_of(scene, viewer="party")[2] == result_of(fight(), viewer="party")[2]


def test_a_side_is_refused_the_chances():
    with pytest.raises(InvalidInput, match="only the GM"):
        replay_page(stored(lucky_blow()), viewer="party", chances={})


@pytest.mark.parametrize(
    ("edit", "figure", "on_card"),
    [({"amount": 9}, ["amount", "9", "6"], [["HP", "51", "54"]]), ({"hp": 30}, ["HP", "30", "54"], None)],
)
def test_a_finding_has_its_values_apart_and_doubts_only_a_card_that_is_wrong(edit, figure, on_card):
    store = forged(stored(neck_hold()), "damage_taken", **edit)
    gm, side = (
        [each for each in data_of(replay_page(store, viewer=viewer).html)["lines"] if "findings" in each]
        for viewer in ("gm", "party")
    )
    assert gm[0]["explained"][0]["figures"] == [figure]
    assert gm[0].get("doubted", {}).get("figures") == on_card
    assert "doubted" not in side[0]

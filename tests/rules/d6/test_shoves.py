import pytest

from tests.rules.d6.kit import (
    BOW,
    SWORD,
    brawl,
    bren,
    cato,
    d,
    goon,
    holding,
    kara,
    legal,
    miss,
    needed,
    never_asked,
    pool,
    refused,
    thug,
    told,
    unusable,
)


def shove(scene, total=18, size=3, **arguments):
    return scene.when("shove", "kara", **{"target": "thug", "dice": {"shove": d(size, total)}, **arguments})


def close_in(scene, *bands, target="thug"):
    for band in bands:
        scene.when("move", "kara", target=target, band=band)
    return scene


@pytest.mark.parametrize(
    ("skills", "skill", "size"), [({}, None, 3), ({"shove": "4D"}, None, 4), ({"sumo": "5D"}, "sumo", 5)]
)
def test_45_a_shove_rolls_brawn_or_a_fitting_skill(skills, skill, size):
    scene = brawl(kara(skills=skills), thug())
    assert legal(scene, "kara", "shove") == legal(scene, "kara", "pull") == [("thug",)]
    assert told(shove(scene, 18, size, skill=skill), "attempted") == [("kara", "shove", True, "thug")]


def test_46_a_run_up_adds_a_die_for_each_band():
    scene = refused(brawl(range="close"), "out_of_melee", "shove", "kara", target="thug")
    assert pool(shove(close_in(scene, "melee"), 18, 4), "shove") == {"ability:brawn": 3, "run_up": 1}
    scene = close_in(brawl(range="medium").when("declare", "kara", actions=2), "close", "melee")
    assert pool(shove(scene, 18, 4), "shove") == {"ability:brawn": 3, "extra_actions": -1, "run_up": 2}


def test_47_a_run_up_from_an_earlier_turn_or_before_another_action_does_not_count():
    shove(close_in(brawl(range="close"), "melee").end_turns("kara", "thug"), 18, 3)
    scene = close_in(brawl(range="close").when("declare", "kara", actions=2), "melee")
    shove(scene.when("attack", "kara", target="thug", dice=miss(2)), 12, 2)


def test_47_only_the_last_straight_run_at_the_target_counts():
    def runner(actions):
        return brawl(kara(brawn="5D"), thug(), goon(), range="close").when("declare", "kara", actions=actions)

    assert pool(shove(close_in(runner(3), "melee", "close", "melee"), 18, 4), "shove")["run_up"] == 1
    assert pool(shove(close_in(close_in(runner(2), "melee", target="goon"), "melee"), 18, 5), "shove")["run_up"] == 1
    assert "run_up" not in pool(shove(close_in(close_in(runner(2), "melee"), "melee", target="goon"), 18, 4), "shove")


@pytest.mark.parametrize(("total", "band"), [(11, "melee"), (12, "close")])
def test_48_the_gm_names_the_target_number(total, band):
    scene = shove(brawl(kara(), thug(size="large")), total, tn=12).then("thug", ranges={"kara": band})
    assert [(term.code, term.owner) for term in scene.events("target_number_set")[0].terms] == [("difficulty", "kara")]


def test_48_a_willing_target_needs_no_dice_unless_they_block():
    shove(brawl(), tn=0, dice={}).then("thug", ranges={"kara": "close"})
    shove(brawl(), 3, tn=0).then("thug", ranges={"kara": "close"})
    assert unusable(shove, brawl(), tn=1, dice={})[0] == "missing_dice"
    assert unusable(shove, brawl(), tn=0, dice={"block": [1, 1]}, choose={"defense": "block"})[0] == "missing_dice"


@pytest.mark.parametrize(
    ("size", "added"), [("small", {}), ("normal", {}), ("large", {"size": 5}), ("huge", {"size": 10})]
)
def test_49_by_default_it_is_ten_and_five_for_each_class_larger(size, added):
    assert needed(shove(brawl(kara(), thug(size=size))), "shove") == {"difficulty": 10, **added}


@pytest.mark.parametrize(
    ("total", "block", "band"), [(11, 12, "melee"), (12, 12, "close"), (9, 2, "melee"), (10, 2, "close")]
)
def test_50_51_a_shove_must_meet_both_its_number_and_any_block(total, block, band):
    scene = shove(brawl(), dice={"shove": d(3, total), "block": d(2, block)}, choose={"defense": "block"})
    scene.then("thug", ranges={"kara": band})


def test_51_a_shove_cannot_be_dodged():
    never_asked(brawl(), "shove", "kara", "dodge", target="thug", dice={"shove": d(3, 3)})


def test_52_the_shoved_leave_melee_with_everyone():
    scene = brawl(kara(), bren(), cato(), thug(), goon()).when(
        "set_range", target="cato", other="thug", band="long", reason="a test"
    )
    shove(scene).then("thug", ranges={"kara": "close", "bren": "close", "cato": "long"}).then(
        "kara", ranges={"goon": "melee"}
    )
    assert told(scene, "displaced") == [("thug", "kara", "shoved", None)]
    assert told(scene, "band_changed") == [("thug", ("kara", "bren", "goon"), "close")]


def test_53_the_shoved_cannot_reach_what_they_dropped_until_they_come_back():
    scene = brawl(kara(), thug(weapons=[SWORD, BOW]), first="foes").when("drop", "thug", item="sword").end_turns("thug")
    shove(scene).end_turns("kara").when("declare", "thug", actions=3).when("drop", "thug", item="bow").when(
        "pick_up", "thug", item="bow"
    )
    refused(scene, "out_of_reach", "pick_up", "thug", item="sword").when("move", "thug", target="kara", band="medium")
    scene.when("move", "thug", target="kara", band="close")
    refused(scene, "out_of_reach", "pick_up", "thug", item="sword").end_turns("thug", "kara")
    scene.when("move", "thug", target="kara", band="melee").when("pick_up", "thug", item="sword")


def test_54_a_shove_costs_an_action_harms_nobody_and_ends_a_grapple():
    scene = shove(holding()).then("thug", wound="unharmed", posture="standing", grapple="free")
    scene.then("kara", grapple="free", actions_left=0)
    assert told(scene, "action_spent") == [("kara", "shove")]


def test_55_a_pull_brings_the_target_a_band_nearer():
    scene = (
        brawl(range="close")
        .when("pull", "kara", target="thug", dice={"shove": d(3, 9)})
        .then("kara", ranges={"thug": "close"})
    )
    scene.end_turns("kara", "thug").when("pull", "kara", target="thug", dice={"shove": d(3, 10)}).then(
        "kara", ranges={"thug": "melee"}
    )
    assert told(scene, "displaced") == [("thug", "kara", "pulled", None)]
    refused(brawl(range="medium"), "too_far_to_pull", "pull", "kara", target="thug", names=["thug", "kara"])


def test_55_a_pull_takes_a_friend_out_of_danger_or_toward_someone_named():
    scene = holding(kara(), bren(), thug()).when("pull", "bren", target="kara", tn="willing")
    assert told(scene.then("kara", grapple="free"), "band_changed") == [("kara", ("thug",), "close")]
    scene = brawl(kara(), bren(), thug()).when("set_range", target="bren", other="thug", band="long", reason="a test")
    assert unusable(scene.when, "pull", "kara", target="thug", toward="ben") == ("unknown_combatant", "toward")
    refused(scene, "self_target", "pull", "kara", target="thug", toward="thug", names=["thug"])
    scene.when("pull", "kara", target="thug", toward="bren", tn=0).then(
        "thug", ranges={"kara": "melee", "bren": "medium"}
    )
    refused(scene, "no_action_left", "pull", "kara", target="thug")


def test_the_gm_can_set_a_range_which_parts_a_pair():
    scene = holding()
    arguments = {"target": "thug", "reason": "a test"}
    refused(scene, "no_change", "set_range", other="kara", band="melee", **arguments)
    refused(scene, "self_target", "set_range", other="thug", band="long", names=["thug"], **arguments)
    assert unusable(scene.when, "set_range", other="cara", band="long", **arguments) == ("unknown_combatant", "other")
    scene.when("set_range", other="kara", band="long", **arguments).then(
        "kara", grapple="free", ranges={"thug": "long"}
    )
    assert told(scene, "grapple_ended") == [("kara", "thug", "parted")]

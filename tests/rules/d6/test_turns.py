import pytest

from tests.rules.d6.kit import (
    BOW,
    CROSSBOW,
    SWORD,
    brawl,
    bren,
    d,
    goon,
    hurt,
    kara,
    legal,
    lout,
    miss,
    pool,
    refused,
    thug,
    told,
    unusable,
)


def crowd(**settings):
    return brawl(kara(weapons=[BOW]), bren(), thug(), goon(), **settings)


def test_12_six_rounds_make_a_minute():
    scene = hurt(brawl(kara(), thug(), goon(brawn="1D")), "goon", "mortally_wounded")
    for _ in range(12):
        scene.end_turns("kara", "thug")
    scene.end_turns("kara")
    assert unusable(scene.end_turns, "thug")[0] == "missing_dice"
    scene.when("end_turn", "thug", dice={"death": [1]}).then("goon", wound="dead")


def test_13_the_players_start_with_no_roll_and_pick_who():
    assert crowd().encounter.next_actors() == ["kara", "bren"]
    assert crowd(first="foes").encounter.next_actors() == ["thug", "goon"]
    assert brawl(thug(), kara(), players="party").encounter.next_actors() == ["kara"]
    assert unusable(brawl, first="party", players="heroes") == ("unknown_side", "options.players")


def test_14_a_surprised_party_lets_the_enemies_start():
    scene = brawl(kara(surprised=True), thug()).then("kara", conditions=["surprised"], sources={"surprised": ["thug"]})
    assert told(scene, "condition_added") == [("kara", "surprised", "ambush", "thug", 0)]
    assert scene.encounter.next_actors() == ["thug"]
    assert brawl(kara(surprised=True), bren(), thug()).encounter.state.side == "party"
    assert brawl(kara(surprised=True), thug(surprised=True)).encounter.state.side == "party"


def test_15_an_enemy_attacked_in_melee_goes_next():
    scene = crowd().when("attack", "kara", target="goon", dice=miss()).end_turns("kara")
    refused(scene, "attacked_go_next", "end_turn", "thug", names=["thug", "goon"]).end_turns("goon")


def test_15_otherwise_the_gm_chooses():
    scene = crowd(range="close").when("attack", "kara", target="goon", weapon="bow", dice=miss(2)).end_turns("kara")
    assert scene.encounter.next_actors() == ["thug", "goon"]


def test_15_players_always_choose_and_an_attack_on_a_friend_calls_nobody():
    scene = crowd(first="foes").when("attack", "thug", target="bren", dice=miss()).end_turns("thug")
    assert scene.encounter.next_actors() == ["kara", "bren"]
    scene.when("attack", "kara", target="bren", dice=miss()).end_turns("kara")
    assert scene.encounter.next_actors() == ["goon"]


def test_15_the_attacked_enemy_goes_next_even_from_a_third_side():
    scene = brawl(kara(), thug(), goon(side="watch")).when("attack", "kara", target="goon", dice=miss())
    scene.end_turns("kara", "goon", "thug")
    scene.end_turns("kara", "thug", "goon")


def test_16_the_sides_alternate():
    scene = crowd().end_turns("bren").refuses("not_your_turn", "end_turn", "kara").end_turns("goon", "kara", "thug")
    assert (scene.encounter.state.round, scene.encounter.state.side) == (2, "party")


def test_17_everyone_has_one_turn_and_leftovers_go_last():
    scene = brawl(kara(), thug(), goon(), lout()).end_turns("kara", "goon")
    scene.refuses("already_acted", "end_turn", "goon").end_turns("lout", "thug")
    assert scene.encounter.state.round == 2


def test_17_an_attacked_enemy_who_has_acted_or_is_down_is_skipped():
    scene = (
        crowd().end_turns("kara", "goon").when("attack", "bren", target="goon", dice=miss()).end_turns("bren", "thug")
    )
    scene.when("attack", "kara", target="goon", dice=miss())
    hurt(scene, "goon", "dead").end_turns("kara", "thug")


def test_17_the_gm_chooses_among_several_who_were_attacked():
    scene = brawl(kara(), thug(), goon(), lout()).when("declare", "kara", actions=2)
    scene.when("attack", "kara", target="lout", dice=miss(2)).when("attack", "kara", target="goon", dice=miss(2))
    assert scene.end_turns("kara").encounter.next_actors() == ["goon", "lout"]


def test_18_each_of_k_actions_rolls_k_less_one_dice_fewer():
    scene = brawl(kara(brawn="5D"), thug()).when("declare", "kara", actions=3)
    assert told(scene, "actions_declared") == [("kara", 3)]
    for left in (2, 1, 0):
        scene.when("attack", "kara", target="thug", dice=miss(3)).then("kara", actions_left=left)
        assert pool(scene, "attack") == {"ability:brawn": 5, "extra_actions": -2}
    refused(scene, "no_action_left", "attack", "kara", target="thug")
    scene.end_turns("kara", "thug").when(
        "attack", "kara", target="thug", dice={"attack": d(5, 5), "damage": d(5, 5), "absorb": d(3, 9)}
    )


def test_19_no_action_may_fall_below_one_die():
    scene = refused(brawl(kara(weapons=[BOW]), thug()), "pool_too_small", "declare", "kara", actions=4)
    assert legal(scene, "kara", "declare") == [(2,), (3,)]
    scene.when("declare", "kara", actions=3)
    refused(scene, "pool_too_small", "attack", "kara", target="thug", weapon="bow")
    refused(scene, "pool_too_small", "shove", "kara", target="thug", skill="finesse")
    refused(scene, "pool_too_small", "grapple", "kara", target="thug", skill="finesse")
    scene.when("attack", "kara", target="thug", dice=miss(1))


def test_19_one_action_may_always_be_declared():
    scene = hurt(brawl(), "kara", "incapacitated")
    refused(scene, "pool_too_small", "declare", "kara", actions=2)
    refused(scene, "pool_too_small", "full_dodge", "kara").when("declare", "kara", actions=1)


def test_20_a_turn_has_one_action_unless_more_are_declared_first():
    scene = brawl().then("kara", actions_left=0).when("begin_turn", "kara").then("kara", actions_left=1)
    scene.when("attack", "kara", target="thug", dice=miss())
    assert told(scene, "action_spent") == [("kara", "attack")]
    for command in ("attack", "shove", "grapple"):
        refused(scene, "no_action_left", command, "kara", target="thug")
    refused(scene, "too_late_to_declare", "declare", "kara", actions=2)
    refused(brawl().when("declare", "kara", actions=2), "too_late_to_declare", "declare", "kara", actions=3)


def test_21_reloading_picking_up_and_using_things_each_cost_an_action():
    scene = brawl(kara(finesse="5D", weapons=[{**CROSSBOW, "reloads": True}], items=["bottle"]), thug(), range="long")
    refused(scene, "no_change", "reload", "kara", weapon="crossbow").when("declare", "kara", actions=4)
    scene.when("attack", "kara", target="thug", weapon="crossbow", dice=miss(2)).then("kara", unloaded=["crossbow"])
    refused(scene, "not_loaded", "attack", "kara", target="thug", weapon="crossbow")
    assert legal(scene, "kara", "reload") == [("crossbow",)]
    scene.when("reload", "kara", weapon="crossbow").then("kara", unloaded=[], actions_left=2)
    assert told(scene, "action_spent") == [("kara", "reload")]
    scene.when("drop", "kara", item="bottle").then("kara", holding=["crossbow"], actions_left=2)
    refused(scene, "not_holding", "use_item", "kara", item="bottle")
    assert (legal(scene, "kara", "pick_up"), legal(scene, "kara", "drop")) == ([("bottle",)], [("crossbow",)])
    scene.when("pick_up", "kara", item="bottle").then("kara", holding=["bottle", "crossbow"], actions_left=1)
    assert told(scene, "action_spent") == [("kara", "pick_up")]
    assert legal(scene, "kara", "use_item") == [("bottle",)]
    scene.when("use_item", "kara", item="bottle").then("kara", actions_left=0, proficient=[], unloaded=[])
    assert told(scene, "item_handled") + told(scene, "action_spent") == [
        ("kara", "bottle", "used"),
        ("kara", "use_item"),
    ]
    refused(scene, "no_action_left", "use_item", "kara", item="bottle").when("drop", "kara", item="bottle")
    refused(scene, "no_action_left", "pick_up", "kara", item="bottle")


def test_21_throwing_a_weapon_is_an_attack_that_empties_the_hand():
    sheets = kara(weapons=[{"id": "spear", "damage": "+2D", "thrown": True}]), thug()
    brawl(*sheets).when("attack", "kara", target="thug", weapon="spear", dice=miss(3)).then("kara", holding=["spear"])
    scene = brawl(*sheets, range="close").when("attack", "kara", target="thug", weapon="spear", dice=miss(2))
    assert told(scene.then("kara", holding=[], actions_left=0), "weapon_dropped") == [("kara", "spear", "hurled")]


def test_items_must_be_known_ones_own_and_where_the_command_says():
    scene = brawl(kara(weapons=[SWORD]), thug(weapons=[BOW], items=["key"]))
    for command in ("drop", "pick_up"):
        assert unusable(scene.when, command, "kara", item="swrod")[0] == "unknown_item"
    assert unusable(scene.when, "attack", "kara", target="thug", weapon="swrod")[0] == "unknown_item"
    for item in ("bow", "key"):
        refused(scene, "not_holding", "drop", "kara", item=item)
    refused(scene, "not_on_ground", "pick_up", "kara", item="sword").when("drop", "kara", item="sword")
    refused(scene, "not_holding", "attack", "kara", target="thug", weapon="sword")


@pytest.mark.parametrize("band", ["melee", "close", "medium", "long"])
def test_22_opponents_start_at_the_scenarios_band_and_allies_side_by_side(band):
    scene = crowd(range=band)
    assert scene.status("kara")["ranges"] == {"thug": band, "goon": band}
    scene.when("shove", "kara", target="bren", tn=0)


def test_23_one_move_is_free_and_each_further_move_is_an_action():
    scene = brawl(range="long").when("move", "kara", target="thug", band="medium").then("kara", actions_left=1)
    scene.when("move", "kara", target="thug", band="close").then("kara", actions_left=0)
    refused(scene, "no_action_left", "move", "kara", target="thug", band="melee").end_turns("kara", "thug")
    scene.when("move", "kara", target="thug", band="medium").then("kara", actions_left=1)
    assert told(scene, "stepped") == [("kara", "thug", "medium", False)]


def test_24_one_move_crosses_one_band_from_one_opponent():
    scene = crowd(range="medium")
    assert legal(scene, "kara", "move") == [("thug", "close"), ("thug", "long"), ("goon", "close"), ("goon", "long")]
    refused(scene, "one_band_a_move", "move", "kara", target="thug", band="melee")
    refused(scene, "no_change", "move", "kara", target="thug", band="medium")
    refused(scene, "self_target", "move", "kara", target="kara", band="close")
    scene.when("move", "kara", target="thug", band="close").then("kara", ranges={"thug": "close", "goon": "medium"})
    scene.then("thug", ranges={"kara": "close", "bren": "medium"})


def test_a_thrown_weapon_is_out_of_reach_until_its_owner_goes_after_it():
    scene = brawl(kara(weapons=[{"id": "spear", "thrown": True}]), thug(), range="close")
    scene.when("attack", "kara", target="thug", weapon="spear", dice=miss(2)).end_turns("kara", "thug")
    refused(scene, "out_of_reach", "pick_up", "kara", item="spear").when("move", "kara", target="thug", band="melee")
    scene.when("pick_up", "kara", item="spear").then("kara", holding=["spear"])


def test_what_another_dropped_is_refused_for_the_true_reason():
    scene = brawl(kara(weapons=[SWORD]), thug()).when("drop", "kara", item="sword").end_turns("kara")
    refused(scene, "not_own_item", "pick_up", "thug", item="sword")

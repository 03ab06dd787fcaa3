import pytest

from tests.rules.d6.kit import (
    BOW,
    CROSSBOW,
    SWORD,
    brawl,
    d,
    goon,
    harmless,
    kara,
    miss,
    pool,
    refused,
    thug,
    told,
    unusable,
)


def duel(*foes):
    return brawl(kara(weapons=[SWORD, BOW]), *(foes or [thug()]))


def aimed(scene, aim, **arguments):
    return scene.when(
        "attack", "kara", **{"target": "thug", "weapon": "sword", "aim": aim, "dice": harmless(2, 5), **arguments}
    )


def test_143_the_gm_says_who_is_proficient():
    scene = duel().then("kara", proficient=["sword"])
    refused(scene, "no_change", "set_training", target="kara", weapon="sword")
    scene.when("set_training", target="kara", weapon="bow").then("kara", proficient=["bow", "sword"])
    scene.when("set_training", target="kara", weapon="sword", proficient=False).then("kara", proficient=["bow"])
    assert told(scene, "item_handled") == [("kara", "sword", "untrained")]
    aimed(scene, "legs", weapon="bow", dice=miss(1))


def test_144_proficiency_alone_changes_no_roll():
    def events(proficient):
        scene = brawl(kara(weapons=[{**SWORD, "proficient": proficient}]), thug())
        return scene.when("attack", "kara", target="thug", weapon="sword", dice=harmless(3, 5)).events()

    assert events(True) == events(False)


@pytest.mark.parametrize("weapon", ["bow", None])
def test_145_a_true_strike_needs_proficiency(weapon):
    refused(duel(), "not_proficient", "attack", "kara", target="thug", weapon=weapon, aim="weakpoint")


def test_146_it_costs_no_extra_action_and_has_one_target():
    scene = brawl(kara(size="huge", weapons=[SWORD]), thug(), goon())
    refused(scene, "too_many_targets", "attack", "kara", targets=["thug", "goon"], weapon="sword", aim="legs")
    assert told(aimed(scene, "legs"), "action_spent") == [("kara", "attack")]
    assert told(scene, "attack_launched") == [("kara", ("thug",), ("thug",), "sword", "legs")]


def test_147_a_weak_point_is_a_die_harder_to_hit_and_three_dice_worse():
    scene = aimed(duel(thug(weapons=[SWORD])), "weakpoint", dice=harmless(2, 8)).then(
        "thug", holding=["sword"], posture="standing", effects=[]
    )
    assert pool(scene, "attack") == {"ability:brawn": 3, "true_strike": -1}
    assert pool(scene, "damage") == {"ability:brawn": 3, "weapon:sword": 2, "true_strike": 3}
    scene = aimed(
        brawl(kara(weapons=[{**CROSSBOW, "proficient": True}]), thug()),
        "weakpoint",
        weapon="crossbow",
        dice=harmless(1, 7),
    )
    assert pool(scene, "damage") == {"weapon:crossbow": 4, "true_strike": 3}


@pytest.mark.parametrize(("item", "dropped"), [(None, "sword"), ("bow", "bow"), ("key", "key")])
def test_148_a_hit_on_the_arms_disarms(item, dropped):
    scene = aimed(duel(thug(weapons=[SWORD, BOW], items=["key"])), "arms", item=item).then(
        "thug", effects=[], posture="standing"
    )
    assert told(scene, "weapon_dropped") == [("thug", dropped, "disarmed")]


def test_148_the_item_must_be_in_the_targets_hands_and_go_with_the_aim():
    refused(
        duel(), "not_holding", "attack", "kara", target="thug", weapon="sword", aim="arms", item="bow", names=["thug"]
    )
    assert unusable(aimed, duel(), "legs", item="bow") == ("item_needs_arms", "item")


def test_149_with_nothing_to_drop_the_target_cannot_attack_until_the_attackers_next_turn():
    scene = aimed(duel(thug(weapons=[{"id": "claws", "natural": True}]), goon()), "arms").then(
        "thug", effects=["arms_struck"], holding=[], can_move=True
    )
    scene.end_turns("kara")
    for weapon in ("claws", None):
        refused(scene, "arms_struck", "attack", "thug", target="kara", weapon=weapon)
    scene.end_turns("thug", "goon").then("thug", effects=["arms_struck"]).when("begin_turn", "kara").then(
        "thug", effects=[]
    )
    scene.end_turns("kara").when("attack", "thug", target="kara", weapon="claws", dice=miss())


def test_150_a_hit_on_the_legs_fells_or_else_stops_the_target_moving():
    scene = aimed(duel(thug(weapons=[SWORD])), "legs").then("thug", posture="prone", can_move=True, holding=["sword"])
    assert told(scene, "fell_prone") == [("thug", "true_strike")]
    aimed(scene.end_turns("kara", "thug"), "legs").then("thug", can_move=False).end_turns("kara")
    refused(scene, "legs_struck", "move", "thug", target="kara", band="close").end_turns("thug", "kara").then(
        "thug", can_move=True
    )


@pytest.mark.parametrize("aim", ["arms", "legs"])
def test_151_arms_and_legs_cost_a_die_do_normal_damage_and_need_a_hit(aim):
    scene = aimed(duel(), aim, dice={"attack": d(2, 5), "damage": d(5, 7), "absorb": d(3, 3)}).then(
        "thug", wound="wounded"
    )
    assert pool(scene, "attack")["true_strike"] == -1
    aimed(duel(thug(weapons=[SWORD])), aim, dice={"attack": d(2, 4)}).then(
        "thug", holding=["sword"], posture="standing", effects=[]
    )


def test_144_tending_a_weapon_is_an_action_that_changes_nothing():
    duel().when("use_item", "kara", item="sword").then("kara", proficient=["sword"], unloaded=[], actions_left=0)

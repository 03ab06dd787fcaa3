"""Where two rules meet: Cover and aiming, sections and spells, shields and claws, and a GM's rulings on bindings."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.combat_kit import (
    SHIELD,
    SURE_HIT,
    bind,
    bolt,
    check,
    gm,
    hydra,
    lash,
    refusal,
    rival,
)
from tests.rules.sword_world.races.kit import offered

CLAW = {"evasion": [1, 2], "damage": [3, 4]}
ZAP = {"resist": [1, 2], "damage": [3, 4]}


def guarded(guard):
    """The guard covers the ogre, and it is Mira's turn."""
    scene = fight(hero(), ogre(), guard, first="foes")
    return scene.when("declare_feat", guard["id"], feat="Cover", target="ogre").end_turns(guard["id"], "ogre")


@pytest.mark.parametrize(("typed", "lost"), [(9, 5), ("9", 5), (0, 0)])
def test_fixed_damage_may_be_a_bare_number(typed, lost):
    scene = fight(hero(), ogre(sections=[section(damage=typed)]), first="foes")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2]}).then("mira", hp=40 - lost)


@pytest.mark.parametrize(
    ("hand", "dropped", "penalty"),
    [("left", False, ""), ("right", False, ", binding.arm -2"), ("left", True, ", binding.arm -2")],
)
def test_a_monsters_bound_shield_arm_costs_the_shield_and_not_its_accuracy(hand, dropped, penalty):
    scene = bind(fight(hero(), ogre(shield=SHIELD), first="foes"), "ogre", "arm", hand=hand)
    if dropped:
        scene.when("drop", "ogre", item="buckler")
    scene.when("attack", "ogre", target="mira", dice=CLAW).then("ogre", defense=2 if hand == "left" else 4)
    assert check(scene, "accuracy") == "fixed 7, accuracy 7" + penalty


def test_a_monsters_bound_weapon_leaves_it_its_own_attack():
    scene = bind(fight(hero(), ogre(weapons=[sword()]), first="foes"), "ogre", "weapon")
    scene.refuses("item_bound", "attack", "ogre", target="mira", weapon="sword")
    scene.when("attack", "ogre", target="mira", dice=CLAW).then("mira", hp=40 - (13 - 4))


@pytest.mark.parametrize("aim", ["neck", "special"])
def test_an_aim_follows_the_blow_onto_the_guards_first_section_that_has_the_location(aim):
    scene = guarded(hydra(feats=["Cover"]))
    gm(scene, "set_location", "ogre", location="special", present=True)
    # The whip's 8 meets the trunk's Defense of 4, or the head's 2.
    lash(scene, aim).then("hydra", bound=[aim], sections={"trunk": 30, "head": 14} if aim == "neck" else {"trunk": 26})
    scene.then("ogre", bound=[], hp=60)


@pytest.mark.parametrize(
    ("guard", "aim"),
    [
        (rival(feats=["Cover"], metal_armor=True), "neck"),
        (ogre("snake", feats=["Cover"], sections=[section(lacks=["legs"])]), "legs"),
    ],
)
def test_an_aim_that_the_guard_does_not_allow_is_rolled_for(guard, aim):
    scene = guarded(guard).when(
        "attack", "mira", target="ogre", weapon="whip", aim=aim, dice=SURE_HIT | {"location": [5]}
    )
    scene.then(guard["id"], bound=["torso"])


def test_an_aim_at_the_allys_item_takes_one_of_the_guards():
    scene = fight(hero(), ogre(weapons=[sword(id="club")]), rival(feats=["Cover"]), first="foes")
    scene.when("declare_feat", "rook", feat="Cover", target="ogre").end_turns("rook", "ogre")
    scene.when("attack", "mira", target="ogre", weapon="whip", aim="weapon", item="club", dice=SURE_HIT | {"pick": [4]})
    assert [each["detail"] for each in scene.status("rook")["bindings"]] == ["buckler"]


def test_a_section_casts_once_and_only_its_own_bound_head_hinders_it():
    twins = hydra(mp=20, spells=[bolt()], sections=[section("other", uses="head"), section("head", uses="head")])
    scene = bind(fight(hero(), twins, first="foes"), "hydra", "head", section="other")
    scene.when("cast", "hydra", spell="bolt", target="mira", section="head", dice=ZAP)
    assert check(scene, "casting") == "fixed 7, magic_power 6"
    assert [(each.kind, each.amount) for each in scene.events("damage_taken")] == [("magic", 5 + 6)]
    scene.refuses("major_action_spent", "cast", "hydra", spell="bolt", target="mira", section="head")


def test_a_spell_that_will_hurt_needs_its_damage_dice():
    scene = fight(hero(), ogre(mp=5, spells=[bolt()]), first="foes")
    with pytest.raises(InvalidInput, match=r"dice\.damage"):
        scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": [1, 2]})


def test_a_core_at_1_hp_outlasts_the_fall_of_another_section():
    scene = gm(fight(hero(), hydra()), "apply_damage", "hydra", section="trunk", amount=29)
    gm(scene, "apply_damage", "hydra", section="tail", amount=10).then("hydra", vitality="conscious")


def test_t45_a_bound_sword_does_not_stop_a_tug_on_the_whip():
    scene = bind(bind(fight(), "ogre", "torso", holder="mira"), "mira", "weapon", item="sword")
    scene.when("tug_of_war", "mira", target="ogre", dice={"tug": [4, 5]}).then("ogre", posture="prone")


def test_a_bound_item_in_the_other_hand_does_not_stop_a_draw():
    scene = bind(fight(hero(weapons=[whip(), sword(), sword(id="axe")]), ogre()), "mira", "weapon", item="whip")
    scene.when("draw", "mira", item="axe").then("mira", holding=["axe", "whip"])


def test_t31_whoever_passes_out_in_their_own_turn_does_not_choke():
    scene = bind(fight(hero(race="runefolk"), hero("ash"), ogre()), "mira", "neck")
    scene.when("convert_hp", "mira", amount=40, dice={"death": [3, 3]})
    scene.end_turns("ash", "ogre").then("mira", hp=0, vitality="unconscious")


def test_the_gm_moves_the_binding_named_even_off_a_dropped_item():
    scene = bind(bind(fight(hero(), rival(), first="foes"), "rook", "weapon", item="sword"), "rook", "head")
    scene.when("drop", "rook", item="sword").then("rook", bound=["head"])
    gm(scene, "move_binding", "rook", binding="weapon", location="legs")
    scene.then("rook", bound=["head", "legs"], entanglement="loose")


def test_ruling_a_location_in_keeps_its_penalty():
    scene = gm(fight(), "set_location", "ogre", location="special", present=True)
    assert check(lash(scene, "special"), "accuracy") == "dice 11, accuracy 8, aim.special -2"


def test_double_6s_count_as_12_for_initiative():
    scene = fight(ogre(initiative=12), hero(initiative=0), first=None, dice={"initiative": [6, 6]})
    assert scene.encounter.state.side == "party"


def test_monsters_that_tie_on_initiative_go_in_the_order_listed():
    assert fight(ogre("wolf", side="wild"), ogre(), first=None).encounter.state.side == "wild"


def test_a_flier_below_level_6_is_refused_a_full_move():
    scene = fight(hero(race="lildraken"), ogre()).when("fly", "mira")
    assert refusal(scene, "move", "mira", pace="full") == ("too_fast_in_flight", {"who": "mira"})


def test_a_traps_damage_is_rolled_by_its_victim():
    scene = gm(
        fight(),
        "hazard",
        "mira",
        accuracy=20,
        damage="2d",
        dice={"evasion": [1, 1], "fumble": [4], "damage": [1, 2, 5, 6]},
    )
    assert {each.who for each in scene.events("dice_rolled") + scene.events("damage_roll_discarded")} == {"mira"}
    scene.then("mira", hp=40 - (11 - 4))


def test_passing_time_reaches_an_effect_behind_a_lasting_one():
    scene = gm(fight(), "add_modifier", "mira", name="Ring", stat="defense", value=1)
    gm(scene, "add_modifier", "mira", name="Ward", stat="defense", value=2, rounds=3)
    scene.when("pass_time", minutes=1).then("mira", effects=["Ring"], defense=5)


def test_the_conversion_offered_fills_the_mp_that_is_missing():
    scene = fight(hero(race="runefolk", level=6, mp=12, spells=[bolt(resist="none", power=None)]), ogre())
    scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [3, 4]})
    assert [each.amount for each in offered(scene, "mira", "convert_hp")] == [5]


def test_the_unsteadiness_of_getting_up_ends_within_that_turn():
    scene = gm(fight(), "set_posture", "mira", posture="prone").when("stand_up", "mira").when("end_turn", "mira")
    assert [each.type for each in scene.events()][1:3] == ["stood_up", "turn_ended"]


def test_an_aim_at_a_special_part_finds_a_lildraken_guards_own():
    scene = guarded(rival(race="lildraken", feats=["Cover"]))
    gm(scene, "set_location", "ogre", location="special", present=True)
    assert [each["detail"] for each in lash(scene, "special").status("rook")["bindings"]] == ["tail"]


def test_t20_a_bound_whip_leaves_the_sword_usable_and_an_accuracy_of_0_is_0():
    scene = bind(fight(hero(weapons=[whip(), sword(accuracy=0)]), ogre()), "mira", "weapon", item="whip")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [6, 5]})
    assert check(scene, "accuracy") == "dice 11, accuracy 0"


def test_a_melee_feat_raises_a_swords_accuracy():
    lunge = {"name": "Lunge", "attack": [{"stat": "accuracy", "value": 2}]}
    scene = fight(hero(declared_feats=[lunge]), ogre()).when("declare_feat", "mira", feat="Lunge")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice=SURE_HIT)
    assert check(scene, "accuracy") == "dice 11, accuracy 8, effect(Lunge) 2"

"""What a binding does to whoever it is on."""

import pytest

from bolas.rules.sword_world.facts.events import BindingChanged, BreathingChanged, EntanglementChanged
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    SHIELD,
    SURE_HIT,
    bind,
    bolt,
    check,
    damage,
    gm,
    hydra,
    lash,
    refusal,
    rival,
)

CLAW = {"evasion": [1, 2], "damage": [3, 4]}
MAGE = {"mp": 10, "spells": [bolt(), bolt(id="flame", mp=0, breath=True)]}
PLAIN = "dice 3, accuracy 8"


def bound(victim, location, holder=None, **detail):
    """It is the victim's turn, and they are bound."""
    return bind(fight(hero(), victim, first="foes"), victim["id"], location, holder, **detail)


def swing(scene, actor="rook", **arguments):
    """Return the Accuracy of an attack on Mira, which she evades."""
    dice = {"evasion": [6, 6]} | ({"accuracy": [1, 2]} if actor == "rook" else {})
    return check(scene.when("attack", actor, target="mira", dice=dice, **arguments), "accuracy")


def cast(scene, actor="rook", spell="bolt", **arguments):
    dice = {"resist": [3, 3], "damage": [3, 3]} | ({"casting": [1, 2]} if actor == "rook" else {})
    return check(scene.when("cast", actor, spell=spell, target="mira", dice=dice, **arguments), "casting")


@pytest.mark.parametrize("pace", ["limited", "normal", "full"])
def test_t13_neither_end_of_a_held_binding_can_move(pace):
    scene = bound(ogre(), "torso", "mira").then("ogre", can_move=False).then("mira", can_move=False)
    assert scene.events("entanglement_changed") == [EntanglementChanged("ogre", "seize")]
    assert refusal(scene, "move", "ogre", pace=pace) == ("held_fast", {"who": "ogre"})
    assert refusal(scene.end_turns("ogre"), "move", "mira", pace=pace) == ("holding_a_line", {"who": "mira"})


def test_t13_once_the_weapon_is_dropped_only_bound_legs_keep_the_victim_still():
    scene = lash(fight(), "torso").when("drop", "mira", item="whip")
    assert scene.events("binding_changed") == [BindingChanged("ogre", "mira.whip", "torso", "let_go")]
    scene.end_turns("mira").when("move", "ogre", pace="normal").then("ogre", entanglement="loose", evasion=4)
    scene = lash(fight(), "legs").when("drop", "mira", item="whip").end_turns("mira")
    assert refusal(scene, "move", "ogre", pace="limited") == ("legs_bound", {"who": "ogre"})


def test_t13_one_held_binding_among_loose_ones_holds():
    scene = bound(ogre(), "torso").then("ogre", entanglement="loose", can_move=True)
    bind(scene, "ogre", "head", "mira").then("ogre", entanglement="held", can_move=False)


def test_t14_the_entangled_can_still_cast_and_shoot():
    archer = rival(**MAGE, shield=None, weapons=[sword(category="bow", hand="both")])
    assert cast(bound(archer, "legs", "mira")) == "dice 3, magic_power 6"
    assert swing(bound(archer, "legs", "mira")) == PLAIN


@pytest.mark.parametrize(
    ("location", "evasion", "accuracy"),
    [("legs", 5, ""), ("torso", 6, ", binding.torso -1"), ("arm", 7, ", binding.arm -2")],
)
def test_t15_one_location_twice_is_two_bindings_and_one_penalty(location, evasion, accuracy):
    scene = bind(bound(rival(), location), "rook", location)
    scene.then("rook", evasion=evasion, bindings=[{"id": location}, {"id": f"{location}.2"}])
    assert swing(scene) == PLAIN + accuracy


def test_t16_different_locations_add_up():
    bind(bound(rival(), "legs"), "rook", "torso").then("rook", evasion=4, bound=["legs", "torso"])


@pytest.mark.parametrize("spell", ["bolt", "flame"])
def test_t17_a_bound_head_hinders_magic_and_breath(spell):
    assert cast(bound(rival(**MAGE), "head"), spell=spell) == "dice 3, magic_power 6, binding.head -2"
    assert cast(bound(ogre(**MAGE), "head"), "ogre", spell) == "fixed 7, magic_power 6, binding.head -2"


def test_a_bound_head_does_not_hinder_a_sword_nor_a_bound_arm_a_spell():
    assert swing(bound(rival(), "head")) == PLAIN
    assert cast(bound(rival(**MAGE), "arm")) == "dice 3, magic_power 6"


@pytest.mark.parametrize("location", ["head", "arm", "special"])
@pytest.mark.parametrize(
    ("uses", "hindered_by", "term"),
    [
        ("head", "head", "head"),
        ("arm", "arm", "arm"),
        ("special", "special", "special(tail)"),
        ("tail", "special", "special(tail)"),
    ],
)
def test_t9_fangs_are_the_head_claws_the_arms_and_tails_special(location, uses, hindered_by, term):
    penalty = f", binding.{term} -2" if location == hindered_by else ""
    beast = ogre(parts=["tail"], sections=[section(uses=uses)])
    assert swing(bound(beast, location), "ogre") == "fixed 7, accuracy 7" + penalty
    brawler = rival(parts=["tail"], weapons=[sword(hand="none", uses=uses)])
    assert swing(bound(brawler, location)) == PLAIN + penalty


def test_t18_a_bound_arm_hinders_only_what_it_holds():
    pair = rival(shield=None, weapons=[sword(), sword(id="dirk", hand="left")])
    assert swing(bound(pair, "arm", hand="left"), weapon="sword") == PLAIN
    assert swing(bound(pair, "arm", hand="left"), weapon="dirk") == f"{PLAIN}, binding.arm -2"


def test_a_bound_shield_arm_loses_the_shield_but_no_accuracy():
    assert swing(bound(rival(), "arm", hand="left").then("rook", evasion=6, defense=2)) == PLAIN
    bound(rival(), "arm", hand="right").then("rook", evasion=7, defense=4)


@pytest.mark.parametrize("hands", [["left"], ["right"], ["left", "right"]])
def test_t8_either_arm_hinders_a_two_handed_weapon_once(hands):
    scene = fight(hero(), rival(shield=None, weapons=[sword(hand="both")]), first="foes")
    for hand in hands:
        bind(scene, "rook", "arm", hand=hand)
    assert swing(scene) == f"{PLAIN}, binding.arm -2"


def test_a_bound_weapon_cannot_be_used():
    scene = bound(rival(), "weapon", item="sword").then("rook", evasion=7, defense=4)
    assert refusal(scene, "attack", "rook", target="mira") == ("item_bound", {"who": "rook", "item": "sword"})


def test_a_bound_shield_gives_no_evasion_or_defense():
    scene = bind(fight(hero(), rival()), "rook", "weapon", item="buckler")
    scene.when("attack", "mira", target="rook", weapon="sword", dice=SURE_HIT | {"evasion": [1, 2]})
    assert check(scene, "evasion") == "dice 3, evasion 7, shield.lost(buckler) -1"
    assert damage(scene) == "power(20) 1, extra_damage 7, defense -4 @rook, shield.lost(buckler) 2 @rook = 6"


def test_t19_a_shield_used_as_a_weapon():
    basher = rival(weapons=[sword(id="buckler", hand="left")])
    assert swing(bound(basher, "arm", hand="left").then("rook", evasion=6, defense=2)) == f"{PLAIN}, binding.arm -2"
    bound(basher, "weapon").refuses("item_bound", "attack", "rook", target="mira", weapon="buckler")


def test_t20_a_bound_implement_stops_only_the_spells_that_need_it():
    wizard = rival(
        shield=None, mp=10, tools=[{"id": "wand", "hand": "left"}], spells=[bolt(implement="wand"), bolt(id="word")]
    )
    assert cast(bound(wizard, "weapon", item="sword")) == "dice 3, magic_power 6"
    scene = bound(wizard, "weapon", item="wand")
    assert refusal(scene, "cast", "rook", spell="bolt", target="mira") == (
        "item_bound",
        {"who": "rook", "item": "wand"},
    )
    scene.when("drop", "rook", item="wand")
    assert refusal(scene, "cast", "rook", spell="bolt", target="mira") == (
        "not_holding",
        {"who": "rook", "item": "wand"},
    )
    assert cast(scene, spell="word") == "dice 3, magic_power 6"


def test_dropping_a_bound_weapon_frees_its_wielder_as_a_minor_action():
    scene = bound(rival(), "weapon", "mira", item="sword").when("drop", "rook", item="sword")
    assert scene.events("entanglement_changed") == [EntanglementChanged("rook", "release")]
    scene.then("rook", entanglement="free", bindings=[]).when("move", "rook", pace="full")


def test_t21_dropping_frees_only_from_the_bindings_on_that_item():
    scene = bind(
        bind(bound(rival(), "weapon", item="sword"), "rook", "weapon", item="sword"), "rook", "weapon", item="buckler"
    )
    bind(scene, "rook", "torso", "mira").when("drop", "rook", item="sword")
    scene.then("rook", entanglement="held", bindings=[{"detail": "buckler"}, {"id": "mira.whip"}])


def test_t22_a_shield_can_be_dropped_the_same_way():
    scene = bound(rival(), "weapon", "mira", item="buckler").when("drop", "rook", item="buckler")
    assert swing(scene.then("rook", entanglement="free", evasion=6, defense=2)) == PLAIN


def test_t23_the_item_stays_entangled_on_the_ground_and_picking_it_up_restores_the_binding():
    scene = bound(rival(), "weapon", "mira", item="sword").when("drop", "rook", item="sword").end_turns("rook")
    scene.then("mira", can_move=False).refuses("weapon_entangling", "attack", "mira", target="rook", weapon="whip")
    scene.refuses("no_line", "tug_of_war", "mira", target="rook").end_turns("mira")
    scene.when("drop", "rook", item="buckler").when("pick_up", "rook", item="buckler").then("rook", entanglement="free")
    scene.when("pick_up", "rook", item="sword").then("rook", entanglement="held", bindings=[{"holder": "mira"}])


def test_t23_the_holder_may_drop_the_whip_instead():
    scene = bound(rival(), "weapon", "mira", item="sword").when("drop", "rook", item="sword").end_turns("rook")
    scene.when("drop", "mira", item="whip").then("mira", can_move=True).end_turns("mira")
    scene.when("pick_up", "rook", item="sword").then("rook", entanglement="loose", bindings=[{"holder": None}])


def test_t24_a_special_part_loses_its_bonus_or_else_takes_two_off():
    def flier(uses):
        bonuses = [{"part": "wings", "accuracy": 1, "evasion": 3}, {"part": "horn", "evasion": 1}]
        return ogre(parts=["wings", "tail", "horn"], part_bonuses=bonuses, sections=[section(uses=uses)])

    scene = bound(flier("wings"), "special", part="wings").then("ogre", evasion=2)
    assert swing(scene, "ogre") == "fixed 7, accuracy 7, binding.bonus_lost(wings) -1"
    scene = bound(flier("tail"), "special", part="tail").then("ogre", evasion=5)
    assert swing(scene, "ogre") == "fixed 7, accuracy 7, binding.special(tail) -2"
    assert swing(bound(flier("tail"), "special", part="horn"), "ogre") == "fixed 7, accuracy 7"


def test_t26_a_bound_torso_spares_fortitude_willpower_and_death_checks():
    caster = hero(mp=10, spells=[bolt(), bolt(id="venom", resisted_by="fortitude")])
    for spell, stat in (("bolt", "willpower 6"), ("venom", "fortitude 7")):
        scene = bind(fight(caster, rival(hp=1, willpower=6)), "rook", "torso")
        dice = {"casting": [5, 5], "resist": [1, 2], "damage": [1, 2], "death": [1, 2]}
        scene.when("cast", "mira", spell=spell, target="rook", dice=dice)
        assert (check(scene, "resist"), check(scene, "death")) == (f"dice 3, {stat}", "dice 3, fortitude 7")


def test_t27_a_bound_torso_lowers_fixed_values_and_casting_but_not_damage():
    scene = bound(ogre(), "torso").then("ogre", evasion=4)
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": [3, 3]}).then("mira", hp=32)
    assert check(scene, "accuracy") == "fixed 7, accuracy 7, binding.torso -1"
    assert cast(bound(rival(**MAGE), "torso")) == "dice 3, magic_power 6, binding.torso -1"


def test_t29_choking_is_one_die_of_magic_at_the_end_of_the_victims_own_turn():
    scene = lash(fight(), "neck")
    assert scene.events("breathing_changed") == [BreathingChanged("ogre", "choke")]
    bind(scene, "ogre", "neck").when("drop", "mira", item="whip").end_turns("mira").then("ogre", hp=56)
    scene.when("end_turn", "ogre", dice={"choke": [6]})
    (taken,) = scene.events("damage_taken")
    assert (damage(scene), taken.kind, taken.terms[0].faces) == ("choking 6 @ogre = 6", "magic", (6,))
    scene.end_turns("mira").when("end_turn", "ogre", dice={"choke": [1]}).then("ogre", hp=49)


def test_t29_removing_the_binding_that_turn_avoids_the_damage():
    bound(ogre(), "neck", "mira").when("remove_binding", "ogre").end_turns("ogre").then(
        "ogre", hp=60, breathing="breathing"
    )


@pytest.mark.parametrize("flag", [{"has_lungs": False}, {"holds_breath": True}])
def test_t30_without_lungs_or_holding_breath_one_is_silenced_but_unharmed(flag):
    scene = bound(ogre(**MAGE, **flag), "neck").then("ogre", breathing="holding")
    scene.refuses("neck_bound", "cast", "ogre", spell="flame", target="mira").end_turns("ogre").then("ogre", hp=60)
    gm(scene, "cut_binding", "ogre").then("ogre", breathing="breathing")


def test_t31_the_unconscious_choke_no_more():
    scene = bind(fight(hero(), rival(hp=2), ogre(), first="foes"), "rook", "neck")
    scene.when("end_turn", "rook", dice={"choke": [3], "death": [3, 3]}).then("rook", hp=-1, vitality="unconscious")
    scene.end_turns("ogre", "mira", "ogre", "mira").then("rook", hp=-1)


@pytest.mark.parametrize("spell", ["bolt", "flame"])
def test_t32_a_bound_neck_stops_all_magic_and_breath_even_silent_casting(spell):
    scene = bound(rival(**MAGE, race="nightmare"), "neck").when("alternate_form", "rook")
    assert refusal(scene, "cast", "rook", spell=spell, target="mira") == ("neck_bound", {"who": "rook"})
    assert swing(scene) == PLAIN


def test_t33_penalties_belong_to_the_section_hit_and_immobility_to_the_body():
    scene = bind(bound(hydra(), "legs", section="head"), "hydra", "torso", section="head")
    bind(bind(scene, "hydra", "arm", section="head"), "hydra", "special", section="trunk")
    scene.then("hydra", evasion=5, can_move=False)
    assert swing(scene, "hydra", section="trunk") == swing(scene, "hydra", section="tail") == "fixed 7, accuracy 7"
    assert swing(scene, "hydra", section="head") == "fixed 7, accuracy 9, binding.torso -1"
    scene.end_turns("hydra").when(
        "attack", "mira", target="hydra", target_section="head", weapon="sword", dice=SURE_HIT
    )
    assert check(scene, "evasion") == "fixed 7, evasion 6, binding.legs -2, binding.torso -1"


def test_t33_a_held_weapon_is_hindered_only_by_its_own_sections_arm():
    armed = hydra(weapons=[sword()])
    assert swing(bound(armed, "arm", section="tail"), "hydra", weapon="sword") == "fixed 7, accuracy 8"


def test_t33_choking_ticks_once_on_the_section_caught():
    scene = bind(bind(bound(hydra(), "torso"), "hydra", "neck", section="head"), "hydra", "neck")
    scene.when("end_turn", "hydra", dice={"choke": [4]}).then("hydra", sections={"trunk": 30, "head": 16, "tail": 10})


def test_t33_breath_comes_from_the_head_section():
    assert cast(bound(hydra(**MAGE), "head", section="head"), "hydra").endswith("binding.head -2")
    assert cast(bound(hydra(**MAGE), "torso", section="trunk"), "hydra") == "fixed 7, magic_power 6"
    assert cast(bound(hydra(**MAGE), "torso", section="trunk"), "hydra", section="trunk").endswith("binding.torso -1")


@pytest.mark.parametrize("holds_breath", [False, True])
def test_t33_each_of_several_heads_has_its_own_neck(holds_breath):
    sections = [section(), section("left", uses="head"), section("right", uses="head")]
    twins = ogre(**MAGE, holds_breath=holds_breath, sections=sections)
    flame = {"spell": "flame", "target": "mira"}
    scene = bound(twins, "neck", section="left")
    scene.refuses("neck_bound", "cast", "ogre", **flame, section="left").refuses(
        "neck_bound", "cast", "ogre", **flame, section="body"
    )
    assert cast(scene, "ogre") == "fixed 7, magic_power 6"
    assert scene.events("major_action_spent")[0].section == "right"
    fight(hero(), twins).refuses(
        "no_such_location", "add_binding", target="ogre", location="neck", section="body", reason="x"
    )


def test_t34_a_binding_stays_on_a_fallen_section_until_the_whole_creature_is_down():
    scene = bind(fight(hero(), hydra(), ogre()), "hydra", "torso", "mira", section="tail")
    gm(scene, "apply_damage", "hydra", amount=10, section="tail").then("hydra", entanglement="held")
    scene.refuses("still_struggling", "untangle", "mira", weapon="whip")
    gm(scene, "apply_damage", "hydra", amount=30).when("untangle", "mira", weapon="whip").then("hydra", bound=[])


@pytest.mark.parametrize("moved", ["mira", "ogre"])
def test_t35_forced_movement_takes_the_weapon_from_its_holder(moved):
    scene = bind(lash(fight(), "torso"), "ogre", "head").when("displace", target=moved)
    assert [(event.who, event.item, event.cause) for event in scene.events("weapon_dropped")] == [
        ("mira", "whip", "parted")
    ]
    scene.then("ogre", entanglement="loose", bound=["head", "torso"]).then("mira", holding=["sword"], can_move=True)


def test_a_shield_with_no_share_or_no_hand_loses_nothing():
    scene = bind(fight(hero(), rival(shield={"id": "lid", "hand": "left"})), "rook", "arm", hand="left")
    scene.when("attack", "mira", target="rook", weapon="sword", dice=SURE_HIT | {"evasion": [1, 2]}).then("rook", hp=36)
    assert check(scene, "evasion") == "dice 3, evasion 7"
    bound(rival(shield=SHIELD | {"hand": "none"}), "arm", hand="left").then("rook", evasion=7, defense=4)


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


def test_a_bound_item_in_the_other_hand_does_not_stop_a_draw():
    scene = bind(fight(hero(weapons=[whip(), sword(), sword(id="axe")]), ogre()), "mira", "weapon", item="whip")
    scene.when("draw", "mira", item="axe").then("mira", holding=["axe", "whip"])


def test_t31_whoever_passes_out_in_their_own_turn_does_not_choke():
    scene = bind(fight(hero(race="runefolk"), hero("ash"), ogre()), "mira", "neck")
    scene.when("convert_hp", "mira", amount=40, dice={"death": [3, 3]})
    scene.end_turns("ash", "ogre").then("mira", hp=0, vitality="unconscious")


def test_t20_a_bound_whip_leaves_the_sword_usable_and_an_accuracy_of_0_is_0():
    scene = bind(fight(hero(weapons=[whip(), sword(accuracy=0)]), ogre()), "mira", "weapon", item="whip")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [6, 5]})
    assert check(scene, "accuracy") == "dice 11, accuracy 0"

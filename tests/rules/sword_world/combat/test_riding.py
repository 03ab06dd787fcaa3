"""Riders and mounts."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import AXE, SEVEN, SHIELD, all_seen_by, checked_fight, legal, named, refusal

HORSE = {"id": "horse", "mount": True, "level": 3, "speed": 30, "fortitude": 6, "willpower": 5, "mp": 10}
HORSE |= {"sections": [section(hp=30, accuracy=8, damage="2d+2", evasion=4, defense=3)]}
KICK = {"target": "ogre", "dice": {"accuracy": SEVEN, "damage": SEVEN}}
STEED = "mira-horse"


def rider(*stunts, horse=None, **changes):
    own = {"classes": {"rider": 5}, "spirit_bonus": 2, "weapons": [sword()], "servants": [HORSE | (horse or {})]}
    return hero(abilities=list(stunts), **own | changes)


def gm(scene, do, target, **arguments):
    return scene.when(do, target=target, reason="a ruling", **arguments)


def test_a_mount_comes_along_and_acts_within_its_jockeys_turn():
    scene = checked_fight(rider(), ogre()).then("mira", mount=STEED).then(STEED, owner="mira")
    scene.when("attack", STEED, **KICK).then("ogre", hp=55).strike().then("ogre", hp=47)
    scene.end_turns(STEED, "mira", "ogre").strike().when("attack", STEED, **KICK).end_turns("mira")
    assert scene.encounter.next_actors() == ["ogre"]


def test_a_mount_that_has_not_acted_keeps_its_turn_when_its_jockey_ends_theirs():
    scene = checked_fight(rider(), ogre()).strike().end_turns("mira")
    assert scene.encounter.next_actors() == [STEED]


def test_they_move_as_one_at_the_mounts_speed_and_a_charge_adds_a_fifth_of_the_way():
    scene = checked_fight(rider("Charge", position=[0, 0]), ogre(position=[25, 0]), distances=True)
    assert refusal(scene.when("begin_turn", "mira"), "move", STEED, to=[1, 0])[0] == "is_steered"
    scene.when("move", "mira", to=[22, 0]).then(STEED, position=[22, 0]).when("use", "mira", ability="Charge")
    assert named(scene.strike()) == [("Charge (stunt)", 5)]
    scene.then(STEED, skirmish=["mira", STEED, "ogre"])
    assert named(scene.when("attack", STEED, **KICK)) == [("Charge (stunt)", 5)]


def test_they_stay_together_in_areas_and_when_the_gm_places_either():
    scene = checked_fight(rider(area="rear"), ogre(), areas=True).when("move", "mira", area="front")
    gm(scene.then(STEED, area="front"), "set_area", STEED, area="rear").then("mira", area="rear")
    scene = checked_fight(rider(), ogre(), distances=True).when("place", target=STEED, to=[3, 4])
    scene.then("mira", position=[3, 4], mount=STEED)


def test_a_full_move_costs_both_their_actions_without_super_charge():
    scene = checked_fight(rider(), ogre()).when("move", "mira", pace="full").then(STEED, evasion=0)
    assert refusal(scene, "attack", STEED, target="ogre")[0] == "after_full_move"
    checked_fight(rider("Super Charge"), ogre()).when("move", "mira", pace="full").then("mira", evasion=3).strike()


@pytest.mark.parametrize(
    ("changes", "weapon"), [({"weapons": [AXE]}, "axe"), ({"shield": SHIELD}, "sword"), ({"classes": {}}, "sword")]
)
def test_the_reins_take_a_hand_or_both(changes, weapon):
    scene = checked_fight(rider(rides=STEED, **changes), ogre()).when("begin_turn", "mira")
    assert refusal(scene, "attack", "mira", target="ogre", weapon=weapon)[0] == "holds_the_reins"
    checked_fight(rider("人馬一体", rides=STEED, **changes), ogre()).strike(weapon=weapon)


def test_only_a_jockey_in_the_saddle_or_with_remote_command_gives_orders():
    scene = checked_fight(rider(on_foot=True), ogre())
    assert refusal(scene, "attack", STEED, target="ogre")[0] == "owner_comes_first"
    assert refusal(scene.end_turns("mira"), "attack", STEED, target="ogre")[0] == "has_no_orders"
    checked_fight(rider("Remote Command", on_foot=True), ogre()).end_turns("mira").when("attack", STEED, **KICK)


def test_mounting_is_a_minor_action_only_for_a_rider():
    scene = checked_fight(rider(on_foot=True), ogre()).when("mount", "mira", target=STEED).strike()
    scene.when("attack", STEED, **KICK).when("dismount", "mira").then("mira", mount=None)
    scene = checked_fight(rider(classes={}), ogre()).when("mount", "mira", target=STEED)
    assert refusal(scene, "dismount", "mira")[0] == "major_action_spent"
    assert refusal(scene, "attack", STEED, target="ogre")[0] == "has_no_orders"


def test_a_passenger_needs_tandem_and_is_carried():
    assert refusal(checked_fight(rider(), hero("bren"), ogre()), "mount", "bren", target=STEED)[0] == "saddle_is_full"
    scene = checked_fight(rider("Tandem"), hero("bren"), ogre(), distances=True).when("mount", "bren", target=STEED)
    scene.end_turns("bren").when("move", "mira", to=[0, 20]).then("bren", position=[0, 20])


def test_a_jockey_who_falls_or_whose_mount_does_is_unseated():
    gm(checked_fight(rider(), ogre()), "set_posture", "mira", posture="prone").then("mira", mount=None)
    scene = checked_fight(rider(), ogre()).when("begin_turn", "mira")
    gm(scene, "apply_damage", STEED, amount=30, kind="direct").then("mira", mount=None, posture="prone")
    assert scene.end_turns("mira").encounter.next_actors() == ["ogre"]


def test_one_section_acts_without_lions_fury():
    two = {"sections": [section("front", accuracy=8), section("back", accuracy=8)]}
    scene = checked_fight(rider(horse=two), ogre()).when("attack", STEED, section="front", **KICK)
    assert refusal(scene, "attack", STEED, target="ogre", section="back")[0] == "one_section_acts"
    scene = checked_fight(rider("Lion's Fury", horse=two), ogre()).when("attack", STEED, section="front", **KICK)
    scene.when("attack", STEED, section="back", **KICK)


def test_the_standing_stunts():
    stunts = "Enhance Mount", "Attack Obstruction", "高所攻撃", "超高所攻撃", "HP Enhancement"
    scene = checked_fight(rider(*stunts), ogre()).then(STEED, evasion=5, hp=35, max_hp=35).then("mira", evasion=8)
    assert named(scene.strike()) == [("Improved Elevated Attack", 2)]
    scene.when("dismount", "mira").then(STEED, evasion=4).then("mira", evasion=7)


def test_intimidation_is_paid_by_the_mount():
    scene = checked_fight(rider("Intimidation"), ogre())
    scene.when("use", "mira", ability="Intimidation", target="ogre", dice={"casting": [4, 4]})
    scene.then(STEED, mp=5).then("ogre", evasion=4)


def test_a_mounts_magic_and_skills_need_their_stunts():
    own = {"magic": {"sorcerer": {"level": 1, "power": 6}}, "abilities": ["Beetleskin"]}
    own |= {"needs_stunt": {"Beetleskin": "特殊能力解放"}}
    scene = checked_fight(rider("Magic Command", horse=own), ogre()).when("begin_turn", "mira")
    assert refusal(scene, "use", STEED, ability="Beetleskin")[0] == "needs_feat"
    assert refusal(scene, "cast", STEED, spell="Energy Bolt", target="ogre")[0] == "has_no_orders_to_cast"
    assert legal(scene.when("use", "mira", ability="Magic Command"), STEED, "cast")
    checked_fight(rider("Unique Skill Perfect Release", horse=own), ogre()).when("use", STEED, ability="Beetleskin")


def test_a_mounts_wounds_go_on_to_the_next_fight_on_its_owners_sheet():
    scene = gm(checked_fight(rider("HP Enhancement"), ogre()), "apply_damage", STEED, amount=12, kind="direct")
    (carried,) = scene.encounter.carry("party").combatants
    fight(carried, ogre()).then(STEED, hp=23, max_hp=35).then("mira", mount=STEED)


def test_a_mount_may_be_a_combatant_of_its_own_and_joins_with_its_owner():
    apart = HORSE | {"kind": "monster", "side": "party", "owner": "mira"}
    scene = checked_fight(rider("HP Enhancement", servants=[]), apart, ogre()).then("mira", mount="horse")
    fight(*scene.encounter.carry("party").combatants, ogre()).then("horse", max_hp=35)
    scene = checked_fight(hero("bren"), ogre()).when("join", combatant=rider(), reason="late")
    scene.then("mira", mount=STEED).then(STEED, hp=30)


def test_only_an_allied_mount_can_be_ridden():
    with pytest.raises(InvalidInput, match="not a mount"):
        fight(rider(rides="ogre"), ogre())


def test_a_hidden_rider_and_their_mount_come_into_view_together():
    scene = fight(rider(hidden=True), hero("bren"), ogre())
    assert STEED not in all_seen_by(scene, "foes")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [1, 2]})
    assert not scene.encounter.state[STEED].hidden


def test_a_lildraken_flies_or_rides_but_not_both():
    scene = checked_fight(rider(race="lildraken"), ogre()).when("begin_turn", "mira")
    assert refusal(scene, "fly", "mira")[0] == "in_the_saddle"
    scene.when("dismount", "mira").when("fly", "mira").then("mira", flight="flying", evasion=8)
    scene.when("mount", "mira", target=STEED).then("mira", mount=STEED, evasion=7)


@pytest.mark.parametrize("skills", [[], ["Flight"]])
def test_a_jockey_is_off_the_ground_with_their_mount(skills):
    witch = hero("ash", side="foes", mp=20, magic={"fairy_tamer": {"level": 5, "power": 8}})
    scene = checked_fight(rider(horse={"abilities": skills}), witch, first="foes").when("begin_turn", "ash")
    aimed = [each.target for each in scene.encounter.legal_actions("ash") if getattr(each, "spell", "") == "Entrapment"]
    assert ("mira" in aimed) == (not skills)


@pytest.mark.parametrize(("on_foot", "area"), [(True, "front"), (False, "rear")])
def test_a_servant_starts_where_its_sheet_says_unless_it_is_ridden(on_foot, area):
    scene = checked_fight(rider(area="rear", on_foot=on_foot, horse={"area": "front"}), ogre(), areas=True)
    scene.then(STEED, area=area).then("mira", area="rear")


def test_a_servant_may_start_hidden():
    scene = checked_fight(rider(on_foot=True, horse={"hidden": True}), ogre())
    assert "horse" not in all_seen_by(scene, "foes")

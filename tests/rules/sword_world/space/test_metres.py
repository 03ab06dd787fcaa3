"""Sword World in metres. Mira starts at the origin with a Normal Move of 15 m."""

import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.replay import narrate, why
from tests.cast import fight, hero, ogre, section, sword, whip

HIT = {"accuracy": [4, 5], "damage": [3, 4]}
MISS = {"accuracy": [1, 2]}
BOW = sword(id="bow", category="bow", hand="both")
MAGIC = {"mp": 50, "magic": {"sorcerer": {"level": 6, "power": 9}, "priest": {"level": 1, "power": 3}}}


def board(*others, mira=None, **settings):
    return fight(hero(**{"position": [0, 0], **(mira or {})}), *others, distances=True, **settings)


def foe(x, y=0, id="ogre", **changes):
    return ogre(id, position=[x, y], **changes)


def friend(x, y=0, id="bren", **changes):
    return hero(id, position=[x, y], **changes)


def refusal(scene, do, actor="mira", **keys):
    with pytest.raises(Refused) as caught:
        scene.encounter.do({"do": do, "actor": actor, **keys})
    return caught.value


def strike(scene, actor="mira", target="ogre", **keys):
    return scene.when("attack", actor, target=target, **{"weapon": "sword", "dice": MISS, **keys})


def test_a_sheet_without_a_position_starts_with_its_side_ten_metres_from_the_next():
    scene = fight(hero(), hero("bren"), ogre(), distances=True)
    scene.then("mira", position=[0, 0]).then("bren", position=[0, 0]).then("ogre", position=[10, 0])
    scene = board(hero("bren"), ogre(), mira={"position": [4.26, 2]}).then("bren", position=[4.3, 2])
    scene.when("join", combatant=ogre("imp")).then("imp", position=[14.3, 2])
    fight(hero(position=[1, 2]), ogre()).then("mira", position=None, skirmish=[])


@pytest.mark.parametrize(
    ("y", "pace", "evasion"), [(3, "limited", 7), (3.1, "normal", 7), (15, "normal", 7), (45, "full", 3)]
)
def test_the_length_of_a_path_decides_its_pace(y, pace, evasion):
    scene = board(foe(20)).when("move", "mira", to=[0, y]).then("mira", position=[0, y], evasion=evasion)
    assert [each.pace for each in scene.events("moved")] == [pace]


def test_moves_add_up_and_a_refusal_says_how_far_would_do():
    scene = board(foe(20), mira=MAGIC).when("move", "mira", to=[0, 2]).when("move", "mira", via=[[0, 3]], to=[1, 3])
    scene.refuses("after_normal_move", "cast", "mira", spell="Energy Bolt", target="ogre")
    assert refusal(scene, "move", to=[1, 45]).details == {"who": "mira", "metres": 42, "most": 41}
    scene.when("move", "mira", to=[1, 44]).refuses("after_full_move", "cast", "mira", spell="Field Protection")
    scene.end_turns("mira", "ogre").when("move", "mira", to=[1, 0])
    assert [each.after for each in why(scene.encounter, "mira", "position").changes][-2:] == [[1, 44], [1, 0]]
    scene.encounter.undo()
    scene.then("mira", position=[1, 44])


def test_towards_stops_in_reach_and_away_from_goes_the_other_way():
    strike(board(foe(7, 7)).when("move", "mira", towards="ogre"))
    board(foe(30)).when("move", "mira", towards="ogre").then("mira", position=[15, 0])
    board(foe(30)).when("move", "mira", towards="ogre", pace="full").then("mira", position=[27, 0])
    board(foe(0, 8)).when("move", "mira", away_from="ogre", metres=2.5).then("mira", position=[0, -2.5])


def test_a_whip_does_not_reach_seven_metres_unless_its_sheet_says_so():
    refused = refusal(board(foe(7)), "attack", target="ogre", weapon="whip")
    assert "7 m away" in str(refused) and "3 m would do" in str(refused)
    scene = board(foe(7), mira={"weapons": [whip(range=10)]})
    strike(scene, weapon="whip", aim="legs", dice=HIT | {"accuracy": [6, 5]}).then("ogre", bound=["legs"], skirmish=[])


@pytest.mark.parametrize(
    ("weapon", "metres"),
    [
        (BOW, 30),
        (BOW | {"range": 50}, 50),
        (sword(category="gun"), 10),
        (sword(category="gun", hand="both"), 30),
        (whip(thrown=True), 10),
    ],
)
def test_the_range_of_each_kind_of_weapon(weapon, metres):
    strike(board(foe(metres), mira={"weapons": [weapon]}), weapon=weapon["id"])
    scene = board(foe(metres + 0.1), mira={"weapons": [weapon]})
    assert refusal(scene, "attack", target="ogre").details["most"] == metres


def test_a_melee_attack_forms_a_skirmish_that_others_join_and_that_ends_with_a_side():
    scene = strike(board(friend(10), foe(3), foe(30, id="imp"))).then("ogre", skirmish=["mira", "ogre"])
    scene.then("mira", position=[0, 0]).end_turns("mira").when("move", "bren", to=[6, 0])
    scene.then("bren", skirmish=["bren", "mira", "ogre"])
    scene.when("apply_damage", target="ogre", amount=99, kind="direct", reason="test").then("bren", skirmish=[])
    assert "mira, ogre: in the skirmish at (3, 0)." in narrate(scene.encounter)


def test_members_are_measured_from_the_centre():
    scene = strike(board(foe(3), foe(13, id="imp", weapons=[sword(id="dart", thrown=True)], feats=["Targeting"])))
    strike(scene.end_turns("mira"), "imp", "mira", weapon="dart", dice={"evasion": [6, 6]})


def test_a_skirmish_grows_with_its_sections_and_two_that_overlap_merge():
    scene = strike(board(friend(12), foe(3), foe(9, id="imp"))).end_turns("mira")
    strike(scene, "bren", "imp").then("mira", skirmish=["mira", "ogre"])
    hydra = foe(3, sections=[section(str(each)) for each in range(5)])
    scene = strike(board(friend(12), hydra, foe(9, id="imp"))).end_turns("mira")
    strike(scene, "bren", "imp").then("mira", skirmish=["bren", "imp", "mira", "ogre"])
    assert scene.encounter.state["mira"].skirmish == (6, 0)


def test_leaving_a_skirmish_takes_a_withdrawal_and_then_goes_any_way():
    scene = strike(board(foe(2))).end_turns("mira", "ogre").refuses("engaged", "move", "mira", to=[-2, 0])
    scene.when("move", "mira", to=[1, 1]).when("withdraw", "mira").end_turns("mira", "ogre")
    scene.when("move", "mira", to=[12, 0]).then("mira", skirmish=[]).then("ogre", skirmish=[])
    scene = strike(board(foe(2), mira={"feats": ["Shadow Sneak"]})).end_turns("mira", "ogre")
    scene.when("move", "mira", to=[-9, 0]).then("mira", skirmish=[])


def test_a_foe_blocks_a_path_right_through_their_reach_in_one_move_or_two():
    scene = board(foe(6, 2)).refuses("blocked", "move", "mira", to=[12, 0])
    scene.when("move", "mira", to=[6, 0]).refuses("blocked", "move", "mira", to=[12, 0])
    board(foe(6, 2)).when("move", "mira", via=[[6, -1.5]], to=[12, 0])
    board(foe(2)).when("move", "mira", to=[-9, 0])
    board(foe(6, 2), walls=[[[-5, 1], [20, 1]]]).when("move", "mira", to=[12, 0])
    board(foe(6, 2, hidden=True), foe(40, id="imp")).when("move", "mira", to=[12, 0])
    board(foe(6, 2)).when("set_posture", target="ogre", posture="prone", reason="test").when("move", "mira", to=[12, 0])


@pytest.mark.parametrize(("sections", "friends", "passes"), [(2, 0, False), (3, 0, True), (3, 1, False)])
def test_one_blocker_holds_two_sections(sections, friends, passes):
    beast = foe(6, sections=[section(str(each)) for each in range(sections)])
    scene = board(beast, *[friend(0, 1)] * friends, first="foes")
    if passes:
        scene.when("move", "ogre", to=[-6, 0])
    else:
        scene.refuses("blocked", "move", "ogre", to=[-6, 0])


def test_with_block_one_holds_four():
    beast = foe(6, sections=[section(str(each)) for each in range(4)])
    board(beast, mira={"feats": ["Block"]}, first="foes").refuses("blocked", "move", "ogre", to=[-6, 0])


def test_run_and_gun_shoots_after_a_normal_move_in_two_legs_but_not_after_a_full_one():
    def archer():
        return board(foe(25), mira={"weapons": [BOW], "feats": ["Run-and-Gun"], "speed": 12})

    scene = archer().when("move", "mira", to=[5, 0]).when("move", "mira", to=[10, 0]).then("mira", position=[10, 0])
    strike(scene, weapon="bow")
    archer().when("move", "mira", to=[13, 0]).refuses("after_full_move", "attack", "mira", target="ogre")


def test_a_wall_stops_moves_blows_and_shots_even_at_a_joint_until_it_opens():
    walls = [[[1, -5], [1, 0]], [[1, 0], [1, 5]]]
    scene = board(foe(2), mira=MAGIC, walls=walls).refuses("behind_a_wall", "attack", "mira", target="ogre")
    scene.refuses("behind_a_wall", "cast", "mira", spell="Paralyze", target="ogre")
    for to in ([2, 0], [1, 0], [1.1, 4]):
        scene.refuses("wall_in_the_way", "move", "mira", to=to)
    strike(scene.when("set_walls", walls=[]))
    strike(board(foe(2), walls=walls).when("move", "mira", via=[[1, 5.1]], to=[2, 2]))


def test_a_shot_into_a_skirmish_strays_and_one_past_it_or_a_foe_needs_hawk_eye():
    def archer(**sheet):
        scene = board(friend(8), foe(10), foe(20, 1, id="imp"), mira={"weapons": [BOW], **sheet})
        return strike(scene, "bren").end_turns("bren")

    scene = strike(archer(), weapon="bow", dice={"stray": [1], "accuracy": [1, 1]})
    assert [each.target for each in scene.events("caught")] == ["bren"]
    archer().refuses("someone_in_the_way", "attack", "mira", target="imp")
    strike(archer(feats=["Hawk Eye"]), target="imp", weapon="bow")
    board(foe(9, 1), foe(20, id="imp"), mira={"weapons": [BOW]}).refuses(
        "someone_in_the_way", "attack", "mira", target="imp"
    )
    strike(board(foe(9, 1.1), foe(20, id="imp"), mira={"weapons": [BOW]}), target="imp", weapon="bow")


def test_cover_needs_reach():
    board(friend(3.1), foe(9), mira={"feats": ["Cover"]}).refuses(
        "beyond_reach", "declare_feat", "mira", feat="Cover", target="bren"
    )


def hurt(scene):
    return [each.who for each in scene.events("damage_taken")]


def test_a_circle_catches_friend_and_foe_in_order_of_entry_but_not_behind_a_wall():
    others = foe(22, id="imp"), friend(20, 3), foe(20), foe(23.1, id="far"), foe(20, -2, id="walled")
    scene = board(*others, mira=MAGIC, walls=[[[19, -1], [21, -1]]], seed=1)
    assert refusal(scene, "cast", spell="Fireball", centre=[30.1, 9]).code == "centre_too_far"
    scene.when("cast", "mira", spell="Fireball", centre=[20, 0], dice={"casting": [3, 4]})
    assert hurt(scene) == ["imp", "bren", "ogre"]
    scene = board(*others[1:], mira=MAGIC, seed=1).refuses(
        "targets_apart", "cast", "mira", spell="Fireball", targets=["ogre", "far"]
    )
    assert hurt(scene.when("cast", "mira", spell="Fireball", target="ogre", dice={"casting": [3, 4]})) == [
        "ogre",
        "bren",
        "walled",
    ]


def test_a_circle_over_its_cap_draws_and_one_on_empty_ground_is_only_paid_for():
    scene = board(foe(20, copies=6), mira=MAGIC, seed=1)
    assert len(hurt(scene.when("cast", "mira", spell="Fireball", centre=[20, 0], dice={"casting": [3, 4]}))) == 5
    board(foe(20), mira=MAGIC, seed=1).when("cast", "mira", spell="Fireball", centre=[0, 9]).then("mira", mp=42, hp=40)


def test_a_line_runs_on_to_its_full_range_and_a_metre_to_each_side():
    others = foe(10), foe(30, 1, id="imp"), foe(30.1, id="far"), friend(5, 1.1), friend(-1, id="back")
    scene = board(*others, mira=MAGIC, seed=1)
    scene.when("cast", "mira", spell="Lightning", target="ogre", dice={"stray": [3], "casting": [3, 4]})
    assert hurt(scene) == ["ogre", "imp"]


def test_a_circle_about_its_caster_and_an_aura_go_by_the_metre():
    scene = board(friend(3), friend(3.1, id="far"), foe(20), mira=MAGIC, seed=1)
    scene.when("cast", "mira", spell="Field Protection", dice={"casting": [3, 4]})
    assert [each.who for each in scene.events("effect_added")] == ["mira", "bren"]
    library = {"Dread": {"effects": [{"add": -2, "to": "evasion", "who": "foes", "within": 5}]}}
    scene = board(foe(5.1), mira={"abilities": ["Dread"]}, library=library).then("ogre", evasion=5)
    scene.when("move", "mira", to=[0.1, 0]).then("ogre", evasion=3)


def test_a_held_line_pins_both_ends_and_drops_when_one_is_put_past_its_length():
    scene = strike(board(foe(2)), weapon="whip", aim="torso", dice=HIT | {"accuracy": [6, 5]})
    scene.end_turns("mira").refuses("held_fast", "move", "ogre", to=[3, 0]).end_turns("ogre")
    scene.refuses("holding_a_line", "move", "mira", to=[1, 0])
    scene.when("place", target="ogre", to=[3, 0]).then("ogre", entanglement="held")
    scene.when("place", target="ogre", to=[9, 0]).then("ogre", entanglement="loose").then("mira", holding=["sword"])


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"mira": {"position": [0, float("nan")]}}, "not_finite"),
        ({"mira": {"position": [0, float("inf")]}}, "not_finite"),
        ({"mira": {"position": [1, 2, 3]}}, "not_a_point"),
        ({"mira": {"position": [0, True]}}, "wrong_type"),
        ({"mira": {"position": [0, 1e300]}}, "limit_board"),
        ({"walls": [[[1, 1], [1, 1]]]}, "not_a_wall"),
        ({"walls": [[[1, 1], [1, 2]]] * 2001}, "limit_walls"),
        ({"areas": True}, "areas_or_distances"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(given, code):
    with pytest.raises(InvalidInput) as caught:
        board(foe(9), **given)
    assert caught.value.code == code


def test_points_are_refused_where_nothing_is_measured():
    scene = fight(hero(**MAGIC), ogre()).refuses("distances_are_off", "move", "mira", to=[1, 1])
    scene.refuses("distances_are_off", "place", target="mira", to=[1, 1])
    scene.refuses("distances_are_off", "cast", "mira", spell="Fireball", centre=[1, 1])


def test_a_circle_cannot_be_put_on_a_wall_to_reach_both_its_sides():
    scene = board(foe(11), mira=MAGIC, walls=[[[10, -5], [10, 5]]], seed=1)
    scene.refuses("wall_in_the_way", "cast", "mira", spell="Fireball", centre=[10, 0])
    assert hurt(scene.when("cast", "mira", spell="Fireball", centre=[9.9, 0])) == []


def test_nobody_behind_a_wall_is_in_the_way_of_an_aim():
    settings = {"mira": {"weapons": [BOW]}, "walls": [[[5, 0.5], [15, 0.5]]]}
    strike(board(foe(9, 1), foe(20, id="imp"), **settings), target="imp", weapon="bow")
    scene = strike(board(friend(8, 2), foe(10, 2), foe(20, id="imp"), **settings), "bren").end_turns("bren")
    strike(scene, target="imp", weapon="bow")


def test_a_door_that_shuts_parts_a_skirmish_and_cuts_a_line():
    scene = strike(board(foe(2)), weapon="whip", aim="torso", dice=HIT | {"accuracy": [6, 5]})
    scene.when("set_walls", walls=[[[5, -1], [5, 1]]]).then("ogre", skirmish=["mira", "ogre"], entanglement="held")
    scene.when("set_walls", walls=[[[1, -1], [1, 1]]]).then("ogre", skirmish=[], entanglement="loose")
    scene.end_turns("mira", "ogre").when("move", "mira", to=[-9, 0])


def test_skirmishes_do_not_merge_about_a_point_that_a_member_cannot_see():
    def both_strike(walls):
        scene = strike(board(friend(8, 3), foe(3), foe(8, id="imp"), walls=walls)).end_turns("mira")
        return strike(scene, "bren", "imp")

    both_strike([]).then("mira", skirmish=["bren", "imp", "mira", "ogre"])
    both_strike([[[7, 1], [7, 4]]]).then("mira", skirmish=["mira", "ogre"]).then("bren", skirmish=["bren", "imp"])


def test_a_line_is_kept_by_one_who_is_put_out_of_the_skirmish_but_still_in_reach():
    scene = strike(board(foe(2)), weapon="whip", aim="torso", dice=HIT | {"accuracy": [6, 5]})
    scene.when("place", target="ogre", to=[-3, 0]).then("ogre", skirmish=[], entanglement="held")
    scene.when("place", target="ogre", to=[-3.1, 0]).then("ogre", entanglement="loose")


def test_a_long_whip_holds_up_to_its_range_and_a_tug_moves_nobody():
    scene = board(foe(7), mira={"weapons": [whip(range=10)]}, seed=1)
    strike(scene, weapon="whip", aim="torso", dice=HIT | {"accuracy": [6, 5]}).end_turns("mira", "ogre")
    scene.when("place", target="ogre", to=[10, 0]).then("ogre", entanglement="held")
    scene.encounter.do(scene.encounter.legal_actions("mira", "tug_of_war")[0], choose={})
    scene.then("mira", position=[0, 0]).then("ogre", position=[10, 0])


@pytest.mark.parametrize(("friends", "passes"), [(1, False), (2, True)])
def test_friends_who_stand_by_a_lone_blocker_count_for_the_mover(friends, passes):
    scene = board(foe(6), *(friend(6, 2, id=f"friend{each}") for each in range(friends)), friend(6, 3.1))
    if passes:
        scene.when("move", "mira", to=[12, 0])
    else:
        scene.refuses("blocked", "move", "mira", to=[12, 0])


def test_guards_count_together_unless_a_wall_is_between_them():
    beast = foe(6, sections=[section(str(each)) for each in range(3)])
    board(beast, friend(0, 2), first="foes").refuses("blocked", "move", "ogre", to=[-6, 0])
    board(beast, friend(0, 2), first="foes", walls=[[[-9, 1], [9, 1]]]).when("move", "ogre", to=[-6, 0])


@pytest.mark.parametrize(("friends", "passes"), [(1, False), (2, True)])
def test_a_skirmish_blocks_across_its_circle_unless_its_foes_are_outnumbered(friends, passes):
    scene = board(foe(6), *(friend(6, 2, id=f"friend{each}") for each in range(friends)))
    for each in range(friends):
        strike(scene, f"friend{each}").end_turns(f"friend{each}")
    if passes:
        scene.when("move", "mira", to=[12, 0]).then("mira", skirmish=[])
    else:
        scene.refuses("blocked", "move", "mira", to=[12, 0]).when("move", "mira", via=[[3, -3], [9, -3]], to=[12, 0])


def test_a_throw_may_follow_a_normal_move_and_a_shot_may_not():
    scene = board(foe(20), mira={"weapons": [whip(thrown=True)]}).when("move", "mira", to=[10, 0])
    strike(scene, weapon="whip", aim="legs", dice=HIT | {"accuracy": [6, 5]})
    scene.then("ogre", bound=["legs"], entanglement="loose", skirmish=[]).then("mira", can_move=True)
    scene = board(foe(20), mira={"weapons": [BOW]}).when("move", "mira", to=[3.1, 0])
    scene.refuses("after_normal_move", "attack", "mira", target="ogre")


def test_cover_lapses_when_the_two_are_parted():
    def struck(to):
        scene = board(friend(3), foe(6), mira={"feats": ["Cover"]}, seed=1)
        scene.when("declare_feat", "mira", feat="Cover", target="bren").end_turns("mira", "bren")
        scene.when("place", target="mira", to=to).when("attack", "ogre", target="bren")
        return len(scene.events("attack_covered"))

    assert (struck([3, 3]), struck([3, 3.1])) == (1, 0)


def test_a_withdrawal_costs_evasion_and_lapses_if_it_is_not_used():
    scene = strike(board(foe(2))).end_turns("mira", "ogre").when("withdraw", "mira").then("mira", evasion=3)
    scene.end_turns("mira", "ogre", "mira", "ogre").refuses("engaged", "move", "mira", to=[-9, 0])


@pytest.mark.parametrize(("keys", "caught"), [({"ranged": True}, ["ogre"]), ({"range": 30}, [])])
def test_a_monsters_shot_strays_and_its_long_arm_does_not(keys, caught):
    scene = strike(board(foe(2), foe(0, 25, id="imp", sections=[section(**keys)])))
    dice = {"stray": [6]} if caught else {"evasion": [6, 6]}
    scene.end_turns("mira").when("attack", "imp", target="mira", dice=dice | {"damage": [1, 1]} if caught else dice)
    assert [each.target for each in scene.events("caught")] == caught


def test_a_shot_inside_a_skirmish_or_with_precise_shot_does_not_stray():
    scene = strike(board(friend(8), foe(10), mira={"weapons": [BOW], "feats": ["Precise Shot"]}), "bren")
    assert not strike(scene.end_turns("bren"), weapon="bow").events("caught")
    scene = strike(board(friend(2), foe(3), mira={"weapons": [BOW]}), "bren").end_turns("bren")
    assert not strike(scene.when("move", "mira", to=[1, 0]), weapon="bow").events("caught")


def test_a_circle_takes_a_whole_skirmish_by_its_centre_and_a_line_stops_at_a_wall():
    def burnt(x):
        scene = strike(board(friend(17), foe(20), mira=MAGIC, seed=1), "bren").end_turns("bren")
        return hurt(scene.when("cast", "mira", spell="Fireball", centre=[x, 0], dice={"casting": [3, 4]}))

    assert (burnt(17), burnt(16.9)) == (["bren", "ogre"], [])
    scene = board(foe(10), foe(20, id="imp"), mira=MAGIC, walls=[[[15, -2], [15, 2]]], seed=1)
    assert hurt(scene.when("cast", "mira", spell="Lightning", target="ogre", dice={"casting": [3, 4]})) == ["ogre"]


def test_a_monster_still_reaches_the_one_in_its_hold_when_their_skirmish_has_ended():
    beast = foe(6, abilities=["Clutch"], sections=[section("jaws"), section("claw")])
    scene = board(friend(3), friend(-40, id="far"), beast, first="foes", seed=1, defensive_fumbles=False)
    scene.when("attack", "ogre", target="bren", section="jaws", dice={"evasion": [6, 6]})
    scene.when("attack", "ogre", target="mira", section="claw", dice={"evasion": [1, 2], "damage": [1, 1]})
    scene.when("place", target="bren", to=[-40, 0])
    scene.when("apply_damage", target="mira", amount=40, kind="direct", reason="test", dice={"death": [6, 6]})
    scene.then("ogre", skirmish=[]).then("mira", entanglement="held").end_turns("ogre", "bren", "far")
    scene.refuses("beyond_reach", "attack", "ogre", target="mira", section="jaws")
    scene.when("attack", "ogre", target="mira", section="claw")

"""The option `areas`: reach, moving, withdrawing, and who is hit without being aimed at."""

import pytest

from tests.cast import hero, ogre, sword
from tests.rules.sword_world.kit import SEVEN, bind, checked_fight, gm, gun, mage, refusal, rolls, small_drake

BOW = sword(id="bow", category="bow", hand="both")
RESISTS = [6, 5]


def lines(*others, area="rear", edition="2.0", **changes):
    """Sol in the rear; Mira and the ogre at the front; an imp in the foes' rear."""
    sol = mage(**{"area": area, "weapons": [BOW, sword(), sword(id="dart", thrown=True)], **changes})
    return checked_fight(sol, *(others or (hero(), ogre(), ogre("imp", area="rear"))), areas=True, edition=edition)


def why_not(scene, **command):
    do = "cast" if "spell" in command else "attack"
    (action,) = (each for each in scene.encounter.actions("sol", do) if command.items() <= vars(each.command).items())
    return action.refusal and action.refusal.code


@pytest.mark.parametrize(
    ("means", "adjacent", "past_the_front", "with_hawk_eye"),
    [
        ({"weapon": "sword", "then": None}, "in_another_area", "in_another_area", "in_another_area"),
        ({"spell": "Blast"}, "in_another_area", "in_another_area", "in_another_area"),
        ({"weapon": "dart"}, None, "out_of_range", "out_of_range"),
        ({"spell": "Reaping Slash"}, None, "out_of_range", "out_of_range"),
        ({"weapon": "bow"}, None, "front_in_the_way", None),
        ({"spell": "Windcutter"}, None, "front_in_the_way", None),
    ],
)
def test_who_can_reach_whom(means, adjacent, past_the_front, with_hawk_eye):
    scene = lines()
    assert (why_not(scene, target="ogre", **means), why_not(scene, target="imp", **means)) == (adjacent, past_the_front)
    assert why_not(lines(feats=["Precise Shot", "鷹の目"]), target="imp", **means) == with_hawk_eye


def test_an_empty_front_hides_nobody_and_metamagic_stretches_a_range():
    scene = lines(hero(), ogre("imp", area="rear"), feats=["Metamagic: Distance"])
    scene.when("declare_feat", "sol", feat="Metamagic: Distance").cast("Force", "imp", dice={"damage": SEVEN})
    scene.then("sol", mp=32).then("imp", hp=51)


def test_without_the_option_everyone_reaches_and_nobody_changes_area():
    scene = checked_fight(hero(area="rear"), ogre(area="rear")).refuses("areas_are_off", "move", "mira", area="front")
    scene.refuses("areas_are_off", "withdraw", "mira").strike().then("ogre", hp=52)


@pytest.mark.parametrize(
    ("means", "feat", "strays"),
    [
        ("bow", None, True),
        ("bow", "魔法誘導", True),
        ("bow", "精密射撃", False),
        ("bow", "ターゲッティング", False),
        ("Energy Bolt", None, True),
        ("Energy Bolt", "Precise Shot", True),
        ("Energy Bolt", "魔法誘導", False),
        ("Energy Bolt", "Targeting", False),
        ("Windcutter", None, False),
    ],
)
def test_a_shot_into_a_skirmish_strays(means, feat, strays):
    scene = lines(feats=[feat] if feat else [])
    dice = {"damage": SEVEN, **({"stray": [1], "evasion" if means == "bow" else "resist": [1, 2]} if strays else {})}
    scene.strike("sol", weapon="bow", dice=dice) if means == "bow" else scene.cast(means, "ogre", dice=dice)
    assert [who for who, _ in scene.hurt()] == ["mira" if strays else "ogre"]


@pytest.mark.parametrize(
    ("faces", "struck"), [([2], "pet body"), ([3], "drake head"), ([4], "drake head"), ([5], "drake body")]
)
def test_a_stray_is_drawn_evenly_among_standing_sections(faces, struck):
    scene = lines(ogre("pet", side="party"), small_drake(), hero(current_hp=0)).strike(
        "sol", "drake", "bow", dice={"stray": faces}
    )
    assert [f"{each.who} {each.section}" for each in scene.events("damage_taken")] == [struck]


@pytest.mark.parametrize(("feats", "dice", "lost"), [([], {"stray": [6]}, 9), (["Guided Magic"], {}, 6)])
def test_an_evocation_of_shape_shot_strays_as_a_spell_does(feats, dice, lost):
    scene = gm(lines(abilities=["Heal Spray"], feats=feats), "apply_damage", "mira", amount=9)
    scene.when("use", "sol", ability="Heal Spray", target="mira", dice=dice).then("mira", hp=40 - lost)


def test_no_stray_from_inside_a_skirmish_or_where_there_is_none():
    for scene in (lines(area="front"), lines(hero(current_hp=0), ogre())):
        assert rolls(scene.strike("sol", weapon="bow")) == ["sol accuracy", "sol damage"]


def test_an_area_catches_allies_and_the_caster():
    scene = lines(area="front").cast("Spark", "ogre", dice={"resist": RESISTS * 2, "damage": SEVEN * 3})
    assert scene.hurt() == [("ogre", 8), ("sol", 4), ("mira", 4)]
    scene = lines(area="front").cast("Field Protection", ["mira"]).then("imp", effects=[])
    scene.then("ogre", effects=["Field Protection"]).then("sol", effects=["Field Protection"])


def test_an_area_is_in_one_place_and_draws_lots_over_its_cap():
    assert refusal(lines(), "cast", "sol", spell="Spark", targets=["ogre", "sol"])[0] == "targets_apart"
    scene = lines(ogre(copies=6)).cast("Spark", "ogre-a", dice={"stray": [2, 2, 2, 3, 4], "damage": SEVEN * 5})
    assert [who for who, _ in scene.hurt()] == [f"ogre-{each}" for each in "bcdef"]


@pytest.mark.parametrize("edition", ["2.0", "2.5"])
@pytest.mark.parametrize("spell", ["Spark", "Lightning"])
def test_magic_control_spares_those_not_named(spell, edition):
    scene = lines(feats=["魔法制御", "Magic Convergence", "Targeting"], edition=edition)
    if edition == "2.5":
        scene.when("declare_feat", "sol", feat="Magic Control")
    assert [who for who, _ in scene.cast(spell, "ogre", dice={"damage": SEVEN}).hurt()] == ["ogre"]


@pytest.mark.parametrize(("faces", "struck"), [([3, 4], ["imp", "mira"]), ([4, 1], ["imp", "ogre"])])
def test_a_line_catches_each_section_on_its_path_on_one_to_three_despite_convergence(faces, struck):
    scene = lines(feats=["Hawk Eye", "Magic Convergence"]).when("declare_feat", "sol", feat="Magic Convergence")
    scene.cast("Lightning", "imp", dice={"stray": faces, "damage": SEVEN * 2, "resist": RESISTS * ("mira" in struck)})
    assert [who for who, _ in scene.hurt()] == struck


def test_a_shotgun_bullet_reaches_ten_metres_and_catches_the_whole_area():
    scene = lines(weapons=[gun()], feats=["Hawk Eye"]).when("use", "sol", ability="Shotgun Bullet")
    scene.refuses("out_of_range", "attack", "sol", target="imp")
    scene.strike("sol", weapon="gun", dice={"evasion": [1, 2], "damage": SEVEN * 2})
    assert scene.hurt() == [("ogre", 11), ("mira", 11)]


def test_a_normal_move_goes_one_area_and_leaves_melee_but_no_spell_or_shot():
    scene = lines().refuses("front_is_held", "move", "sol", area="enemy_rear").when("move", "sol", area="前線")
    scene.then("sol", area="front").refuses("after_normal_move", "cast", "sol", spell="Force", target="ogre")
    scene.refuses("after_normal_move", "attack", "sol", target="ogre", weapon="bow").strike("sol")


def test_a_full_move_crosses_an_open_front():
    scene = lines(hero(), ogre(area="rear")).refuses(
        "too_far_for_pace", "move", "sol", area="enemy_rear", pace="normal"
    )
    scene.when("move", "sol", area="enemy_rear").then("sol", area="enemy_rear", evasion=3)
    scene.refuses("after_full_move", "attack", "sol", target="ogre", weapon="sword").until("ogre").bite("sol")


@pytest.mark.parametrize("move", [{"area": "rear"}, {"area": "enemy_rear"}, {"pace": "normal"}, {"pace": "full"}])
def test_nobody_runs_in_a_skirmish(move):
    lines().refuses("engaged", "move", "mira", **move).when("move", "mira", pace="limited")


def test_withdrawing_takes_the_major_action_and_allows_one_normal_move_back_next_turn():
    scene = lines().refuses("not_engaged", "withdraw", "sol").when("withdraw", "mira").then("mira", evasion=3)
    scene.refuses("major_action_spent", "attack", "mira", target="ogre").until("mira", 1)
    for move in ({"area": "enemy_rear"}, {"area": "rear", "pace": "full"}):
        scene.refuses("withdraws_only_back", "move", "mira", **move)
    scene.when("move", "mira", area="rear").then("mira", area="rear", evasion=7, hp=40)
    lines().when("withdraw", "mira").until("mira", 2).refuses("engaged", "move", "mira", area="rear")


def test_shadow_sneak_needs_no_withdrawal_but_passes_no_front():
    scene = lines(area="front", feats=["影走り"]).refuses("front_is_held", "move", "sol", area="enemy_rear")
    scene.when("move", "sol", area="rear")


def test_a_skirmish_ends_when_one_side_has_nobody_standing():
    scene = gm(lines(), "set_vitality", "ogre", vitality="unconscious").when("move", "mira", area="enemy_rear")
    scene.strike(target="imp").then("imp", hp=52)


@pytest.mark.parametrize(
    ("bound", "location", "line", "code"),
    [
        ("mira", "legs", {}, "legs_bound"),
        ("mira", "arm", {"holder": "ogre", "weapon": "body"}, "held_fast"),
        ("ogre", "arm", {"holder": "mira"}, "holding_a_line"),
    ],
)
def test_a_binding_stops_even_a_withdrawer(bound, location, line, code):
    scene = bind(lines().when("withdraw", "mira"), bound, location, **line).until("mira", 1)
    scene.refuses(code, "move", "mira", area="rear")


def test_a_binding_is_removed_and_a_sleeper_woken_only_from_the_same_area():
    bind(lines(), "mira", "arm").refuses("in_another_area", "remove_binding", "sol", target="mira")
    lines().cast("Nap", "ogre").until("imp").refuses("in_another_area", "wake", "imp", target="ogre")


def test_the_gm_places_someone_and_parts_their_lines():
    scene = gm(bind(lines(), "ogre", "arm", "mira"), "set_area", "ogre", area="enemy_rear")
    scene.then("ogre", area="enemy_rear", entanglement="loose").strike("sol").then("ogre", hp=52)


def test_a_named_target_whom_the_draw_leaves_out_is_told():
    scene = checked_fight(mage(area="rear"), ogre(copies=6), areas=True)
    # The first of those left is always A, and no die picks the first.
    scene.when("cast", "sol", spell="Spark", target="ogre-a", dice={"stray": [2, 2, 2, 4, 6], "casting": [1, 1]})
    assert [each.target for each in scene.encounter.events() if getattr(each, "cause", "") == "not_drawn"] == ["ogre-a"]

"""Feats that need no declaration: further attacks, Throw, Counter and the rest."""

import pytest

from tests.cast import hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    AXE,
    BOW,
    DAGGER,
    EDITIONS,
    EVADED,
    FIST,
    HIT,
    KICK,
    MISS,
    SHIELD,
    STRUCK,
    all_seen_by,
    beast,
    bind,
    check,
    drake,
    legal,
    mira,
    named,
    rival,
    warned,
)

both_editions = pytest.mark.parametrize("edition", EDITIONS)
IN_THE_TOTALS = [
    "頑強",
    "超頑強",
    "タフネス",
    "回避行動",
    "命中強化",
    "魔力強化",
    "スローイング",
    "キャパシティ",
    "足さばき",
    "防具習熟Ａ／金属鎧",
]


def test_what_a_sheet_already_counts_is_not_added_again(play):
    assert warned(mira(*IN_THE_TOTALS)) == []
    scene = play(mira(*IN_THE_TOTALS), ogre()).when("attack", "mira", target="ogre", dice=HIT)
    assert named(scene.then("ogre", hp=52).then("mira", hp=40, evasion=7, defense=4), "accuracy") == []


@both_editions
@pytest.mark.parametrize("first", [HIT, MISS])
def test_chain_attack_is_one_more_at_the_same_target(play, edition, first):
    scene = play(mira("追加攻撃", weapons=[FIST, KICK, DAGGER]), ogre(), ogre("troll"), edition=edition)
    scene.when("attack", "mira", target="ogre", dice=first)
    assert [(each.target, each.weapon) for each in legal(scene, "mira", "attack")] == [
        ("ogre", "fist"),
        ("ogre", "kick"),
    ]
    scene.refuses("extra_at_same_target", "attack", "mira", target="troll")
    scene.refuses("extra_of_another_kind", "attack", "mira", target="ogre", weapon="dagger")
    assert check(scene.when("attack", "mira", target="ogre", dice=HIT), "accuracy") == "dice 8, accuracy 8"
    scene.refuses("major_action_spent", "attack", "mira", target="ogre")


def test_chain_attack_follows_only_wrestling_and_lapses_with_the_turn(play):
    scene = play(mira("Chain Attack", weapons=[FIST, DAGGER]), ogre())
    scene.when("attack", "mira", target="ogre", weapon="fist", dice=MISS).end_turns("mira", "ogre")
    assert legal(scene.when("attack", "mira", target="ogre", weapon="dagger", dice=MISS), "mira", "attack") == []


def test_two_fists_and_chain_attack_make_three_and_only_the_pair_is_at_a_penalty(play):
    scene = play(mira("Chain Attack", "Dual Wielding", weapons=[FIST, FIST | {"id": "jab", "hand": "left"}]), ogre())
    scene.when("attack", "mira", target="ogre", weapon="fist", then={"weapon": "jab"}, dice={"accuracy": [2, 4, 2, 4]})
    scene.when("attack", "mira", target="ogre", dice=HIT | {"accuracy": [2, 4]}).then("ogre", hp=54)
    assert legal(scene, "mira", "attack") == []


@pytest.mark.parametrize(("weapon", "penalty"), [("fist", ", binding.arm -2"), ("kick", "")])
def test_t18_a_bound_arm_hinders_a_chain_attack_that_uses_it(play, weapon, penalty):
    scene = bind(play(mira("Chain Attack", weapons=[FIST, KICK]), ogre()), "mira", "arm", hand="right")
    assert check(scene.when("attack", "mira", target="ogre", dice=MISS), "accuracy").endswith("binding.arm -2")
    scene.when("attack", "mira", target="ogre", weapon=weapon, dice=MISS)
    assert check(scene, "accuracy") == f"dice 3, accuracy 8{penalty}"


@both_editions
@pytest.mark.parametrize("listed", [[], [FIST | {"id": "throw", "hand": "both"}], [KICK | {"id": "投げ"}]])
def test_a_throw_hurts_and_fells_and_leaves_the_fists_ready(play, edition, listed):
    scene = play(mira("投げ攻撃", "Chain Attack", weapons=[FIST | {"power": 20}, *listed]), ogre(), edition=edition)
    scene.when("use", "mira", ability="Throw", target="ogre", dice=HIT).then("ogre", hp=54, posture="prone", evasion=3)
    assert legal(scene, "mira", "attack") == []
    scene.end_turns("mira", "ogre").when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=46)


def test_a_throw_needs_both_hands_and_a_hit(play):
    scene = play(mira("Throw", weapons=[FIST, DAGGER]), ogre())
    scene.refuses("hand_full", "attack", "mira", target="ogre", weapon="throw").when("drop", "mira", item="dagger")
    bind(scene, "mira", "arm", hand="left").when(
        "attack", "mira", target="ogre", weapon="throw", dice={"accuracy": [3, 3]}
    )
    scene.then("ogre", hp=60, posture="standing")


@pytest.mark.parametrize(("feat", "most", "table"), [("Throw", 1, 3), ("投げ強化", 2, 5), ("Improved Throw II", 3, 7)])
def test_an_improved_throw_takes_a_whole_larger_creature(play, feat, most, table):
    sections = [section(f"part{number}", evasion=4 + number) for number in range(most + 1)]
    scene = play(mira("Throw", feat, weapons=[FIST]), ogre(sections=sections[:-1]), ogre("troll", sections=sections))
    scene.refuses("too_big_to_throw", "attack", "mira", target="troll", weapon="throw")
    scene.when("use", "mira", ability="Throw", target="ogre", dice=HIT | {"damage": [3, 4] * most})
    assert check(scene, "evasion") == f"fixed 7, evasion {3 + most}"
    scene.then("ogre", posture="prone", sections={f"part{number}": 60 - (table + 3) for number in range(most)})


def test_each_ability_that_changes_a_roll_on_the_power_table_is_named(play):
    scene = play(mira("Improved Throw", "Lethal Strike", weapons=[FIST]), ogre(), edition="2.5")
    scene.when("declare_feat", "mira", feat="Lethal Strike").when(
        "use", "mira", ability="Throw", target="ogre", dice=HIT
    )
    assert named(scene.then("ogre", hp=60 - (6 + 7 - 4))) == [("Improved Throw", 6), ("Lethal Strike", 0)]


def test_stomp_is_a_kick_after_a_throw_that_hit(play):
    scene = play(mira("Throw", "踏みつけ", weapons=[FIST, KICK]), ogre())
    assert legal(scene.when("attack", "mira", target="ogre", weapon="throw", dice=MISS), "mira", "attack") == []
    scene.end_turns("mira", "ogre").when("attack", "mira", target="ogre", weapon="throw", dice=HIT)
    assert [each.weapon for each in legal(scene, "mira", "attack")] == ["kick"]
    scene.when("attack", "mira", target="ogre", dice=HIT | MISS).then("ogre", hp=48)


def grappler(*feats):
    return mira("Counter", *feats, weapons=[FIST])


@both_editions
@pytest.mark.parametrize(
    ("dice", "hps"),
    [({"accuracy": [3, 4], "damage": [3, 4]}, (40, 54)), ({"accuracy": [3, 3]}, (40 - (12 + 6 - 4), 60))],
)
def test_a_counter_must_beat_the_attack_and_comes_once_a_round(play, edition, dice, hps):
    scene = play(grappler(), beast("Double Attack"), first="foes", edition=edition)
    scene.when("attack", "ogre", target="mira", choose={"counter": True}, dice=dice)
    assert (scene.status("mira")["hp"], scene.status("ogre")["hp"]) == hps
    assert named(scene) == [("Counter", 0)] * (hps[0] < 40)
    assert scene.when("attack", "ogre", target="mira", dice=EVADED).events("prompted") == []
    scene.end_turns("ogre", "mira").when("attack", "ogre", target="mira", choose={"counter": True}, dice=dice)


@pytest.mark.parametrize(
    ("own", "damage", "hp", "bound"), [([5, 5], [3, 4], 40, []), ([1, 2], [3, 4], 40 - (7 + 3 + 7 - 4), ["legs"])]
)
def test_a_counter_against_a_whip_is_bound_only_if_it_loses(play, own, damage, hp, bound):
    scene = play(grappler(), rival(weapons=[whip()], shield=None), first="foes")
    dice = {"accuracy": {"rook": [4, 4], "mira": own}, "damage": damage}
    scene.when("attack", "rook", target="mira", aim="legs", choose={"counter": True}, dice=dice)
    scene.then("mira", hp=hp, bound=bound).then("rook", hp=40 if bound else 34)


def test_a_counter_has_no_fumble_and_nothing_of_the_last_turns_declaration(play):
    scene = play(grappler("Power Strike"), ogre()).when("declare_feat", "mira", feat="Power Strike").end_turns("mira")
    scene.when("attack", "ogre", target="mira", choose={"counter": True}, dice=HIT).then("ogre", hp=54)
    scene.end_turns("ogre", "mira").when(
        "attack", "ogre", target="mira", choose={"counter": True}, dice={"accuracy": [1, 1]}
    )
    scene.then("mira", hp=26, xp=50)


def test_a_shot_cannot_be_countered(play):
    scene = play(grappler(), rival(weapons=[BOW], shield=None), first="foes")
    assert scene.when("attack", "rook", target="mira", dice=MISS | EVADED).events("prompted") == []


def test_a_monster_counters_with_the_section_that_is_struck_at(play):
    scene = play(mira(), drake({"name": "カウンター", "section": "body"}))
    scene.when("attack", "mira", target="ogre", target_section="body", choose={"counter": True}, dice=HIT | MISS)
    scene.then("mira", hp=31)


@pytest.mark.parametrize(
    ("feats", "edition", "penalty"),
    [
        (["両手利き"], "2.0", ", dual_wielding -2"),
        (["Dual Wielding", "二刀流"], "2.0", ""),
        (["Dual Technique"], "2.5", ""),
    ],
)
def test_twin_strike_picks_the_second_target_afterwards(play, feats, edition, penalty):
    scene = play(mira("双撃", *feats, weapons=[sword(), DAGGER]), ogre(), ogre("troll"), edition=edition)
    announced = {"then": {"weapon": "dagger", "later": True}} if penalty else {}
    for target, how in (("ogre", announced), ("troll", {})):
        scene.when("attack", "mira", target=target, dice=HIT, **how).then(target, hp=52)
        assert check(scene, "accuracy") == f"dice 8, accuracy 8{penalty}"
    assert legal(scene, "mira", "attack") == []


def test_twin_strike_frees_neither_a_chain_attack_nor_an_unannounced_pair(play):
    scene = play(mira("Twin Strike", "Dual Wielding", "Chain Attack", weapons=[FIST, DAGGER]), ogre(), ogre("troll"))
    scene.when("attack", "mira", target="ogre", dice=MISS)
    assert [(each.target, each.weapon) for each in legal(scene, "mira", "attack")] == [("ogre", "fist")]


@pytest.mark.parametrize(("roll", "actions"), [([4, 4], 2), ([3, 4], 2), ([3, 3], 1)])
def test_fast_action_needs_ones_own_initiative_and_the_first_round(play, roll, actions):
    dice = {"initiative": {"mira": roll, "bram": [6, 5]}}
    scene = play(
        mira("ファストアクション", initiative=5), hero("bram", initiative=5), ogre(initiative=12), first=None, dice=dice
    )
    for count in (actions, 1):
        for _ in range(count):
            scene.when("attack", "mira", target="ogre", dice=MISS)
        scene.refuses("major_action_spent", "attack", "mira", target="ogre").end_turns("mira", "bram", "ogre")


def test_a_monsters_fast_action(play):
    scene = play(mira(initiative=0), beast("Fast Action", initiative=12), first=None, dice={"initiative": [3, 3]})
    scene.when("attack", "ogre", target="mira", dice=EVADED).when("attack", "ogre", target="mira", dice=EVADED)
    assert legal(scene, "ogre", "attack") == []


def test_indomitable_stands_for_as_long_as_the_death_checks_pass(play):
    scene = play(mira("不屈", current_hp=4), hero("bram"), ogre(), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK | {"death": [1, 2]})
    scene.then("mira", hp=-5, vitality="conscious", posture="standing").end_turns("ogre")
    scene.when("attack", "mira", target="ogre", dice=HIT).end_turns("mira", "bram")
    scene.when("attack", "ogre", target="mira", dice=STRUCK | {"death": [3, 3]}).then("mira", hp=-14, vitality="dead")


@pytest.mark.parametrize(("roll", "dealt"), [([3, 3], 8), ([3, 4], 12 * 2 - 4)])
def test_snipe_doubles_a_clear_hit_under_2_5(play, roll, dealt):
    scene = play(mira("狙撃", weapons=[BOW]), ogre(), edition="2.5").when("use", "mira", ability="Snipe")
    scene.refuses("major_action_spent", "attack", "mira", target="ogre").end_turns("mira", "ogre")
    scene.when("attack", "mira", target="ogre", dice=HIT | {"accuracy": roll}).then("ogre", hp=60 - dealt)
    scene.end_turns("mira", "ogre").when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=52 - dealt)


@pytest.mark.parametrize(("rounds", "bonus"), [(1, 1), (2, 2), (4, 3)])
def test_snipe_builds_up_for_three_rounds_under_2_0(play, rounds, bonus):
    scene = play(mira("Snipe", weapons=[BOW | {"critical": 12}]), ogre())
    for _ in range(rounds):
        scene.when("use", "mira", ability="Snipe").end_turns("mira", "ogre")
    scene.when("attack", "mira", target="ogre", dice=HIT | {"damage": [6, 6 - bonus, 1, 1]})
    assert named(scene.then("ogre", hp=60 - (10 - bonus + 3)), "accuracy") == [("Snipe", bonus)]


@pytest.mark.parametrize(("is_bound", "dice", "dealt"), [(False, [4, 4, 1, 2], 10), (True, [4, 4], 9)])
def test_each_evasion_behind_a_free_shield_lowers_the_next_critical_value(play, is_bound, dice, dealt):
    scene = play(mira("かいくぐり", shield=SHIELD), beast("Double Attack"), first="foes")
    if is_bound:
        bind(scene, "mira", "weapon", item="buckler")
    scene.when("attack", "ogre", target="mira", dice=EVADED).when("attack", "ogre", target="mira", dice=EVADED)
    scene.end_turns("ogre").when("attack", "mira", target="ogre", dice=HIT | {"damage": dice})
    scene.then("ogre", hp=60 - dealt).end_turns("mira", "ogre")
    scene.when("attack", "mira", target="ogre", dice=HIT | {"damage": [4, 5]}).then("ogre", hp=50 - dealt)


def test_a_side_does_not_see_its_foes_feats_until_they_are_used(play):
    feats = ["Chain Attack", "Power Strike", "Indomitable", "Stomp", "Dodge", "Cover"]
    scene = play(mira(*feats, weapons=[FIST, AXE]), ogre()).when("attack", "mira", target="ogre", dice=HIT)
    assert [each for each in feats if each in all_seen_by(scene, "foes")] == []
    scene.when("attack", "mira", target="ogre", dice=HIT)
    assert [each for each in feats if each in all_seen_by(scene, "foes")] == ["Chain Attack"]

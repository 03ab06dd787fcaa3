"""Defensive Fumbles. The brute is level 4 with 3 Sword Shards and deals 2d+6; Mira has Defense 5 and 100 HP."""

import pytest

from bolas.rules.sword_world.facts.events import DefenseFumbled, XpGained
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import bind, bolt, check, damage, gm, hydra, rival, rolls, spelled

TWELVE = "dice 6, damage 6"


def brute(**changes):
    return ogre(**{"level": 4, "sword_shards": 3, **changes})


def fumble(table, attacker=None, mira=None, rolled=(3, 3), more=None, **options):
    """The attacker hits Mira, who rolls double 1s and then these faces on the table."""
    attacker = attacker or brute()
    scene = fight(mira or hero(hp=100, defense=5), attacker, first="foes", **options)
    dice = {"evasion": [1, 1], "fumble": table, "damage": list(rolled), **(more or {})}
    if "kind" not in attacker:
        dice["accuracy"] = [3, 3]
    return scene.when("attack", attacker["id"], target="mira", dice=dice)


@pytest.mark.parametrize(
    ("table", "translation", "bcdice"),
    [
        ([2], 13, 10),
        ([3], 19, 11),
        ([5], 19, 19),
        ([6], 12, 12),
        ([1, 2, 3], 25, 14),
        ([1, 3, 5], 43, 27),
        ([1, 5, 6], 24, 24),
        ([1, 5, 5], 19, 19),
        ([1, 1, 1], 7, 7),
    ],
)
def test_vectors_for_both_tables(table, translation, bcdice):
    fumble(table).then("mira", hp=100 - translation)
    scene = fumble(table, fumble_table="bcdice").then("mira", hp=100 - bcdice)
    assert scene.events("defense_fumbled")[0].table == "bcdice"


def test_the_rule_is_optional():
    scene = fumble([], defensive_fumbles=False).then("mira", hp=93, xp=50)
    assert scene.events("defense_fumbled") == []


def test_double_ones_on_evasion_roll_one_more_die_before_the_damage():
    scene = fumble([6])
    assert rolls(scene) == ["mira evasion", "mira fumble", "ogre damage"]
    assert scene.events("defense_fumbled") == [DefenseFumbled("mira", (6,), (6,), "translation")]


def test_row_1_rolls_twice_and_takes_both():
    scene = fumble([1, 6, 2])
    assert scene.events("defense_fumbled") == [DefenseFumbled("mira", (1, 6, 2), (1, 6, 2), "translation")]
    assert damage(scene) == f"{TWELVE}, fumble.shards 6 = 18"


def test_row_2_adds_twice_the_shards():
    assert damage(fumble([2])) == f"{TWELVE}, fumble.shards 6, defense -5 @mira = 13"


def test_row_3_adds_thrice_a_monsters_level_or_a_characters():
    assert damage(fumble([3])) == f"{TWELVE}, fumble.level 12, defense -5 @mira = 19"
    assert damage(fumble([3], rival())) == "power(20) 4, extra_damage 7, fumble.level 15, defense -5 @mira = 21"


@pytest.mark.parametrize("rolled", [(1, 2, 5, 4), (5, 4, 1, 2)])
def test_row_4_keeps_the_higher_of_two_rolls(rolled):
    scene = fumble([4], rolled=rolled)
    assert damage(scene) == "dice 9, damage 6, defense -5 @mira = 10"
    (lower,) = scene.events("damage_roll_discarded")
    assert (lower.who, spelled(lower.terms, "ogre"), lower.total) == ("ogre", "dice 3, damage 6", 9)


def test_row_6_ignores_defense():
    assert damage(fumble([6])) == f"{TWELVE} = 12"


def test_f1_a_one_among_the_extra_rolls_brings_no_more_dice():
    scene = fumble([1, 1, 3]).then("mira", hp=81, xp=100)
    assert scene.events("defense_fumbled") == [DefenseFumbled("mira", (1, 1, 3), (1, 3), "translation")]


@pytest.mark.parametrize(("row", "lost"), [(2, 13), (3, 19), (5, 19), (6, 12)])
def test_f2_matching_extra_rolls_count_once(row, lost):
    fumble([1, row, row]).then("mira", hp=100 - lost)


def test_f2_two_fours_are_still_two_damage_rolls():
    fumble([1, 4, 4], rolled=(1, 1, 3, 3)).then("mira", hp=93)


def test_f3_row_1_gives_fifty_xp_once_on_top_of_the_usual_fifty():
    assert fumble([1, 1, 1]).events("xp_gained") == [
        XpGained("mira", 50, "automatic_failure"),
        XpGained("mira", 50, "fumble"),
    ]
    assert fumble([2]).events("xp_gained") == [XpGained("mira", 50, "automatic_failure")]


def test_f4_row_5_doubles_before_defense():
    assert damage(fumble([5])) == f"{TWELVE}, fumble.multiplied 12, defense -5 @mira = 19"


@pytest.mark.parametrize("table", [[1, 2, 5], [1, 5, 2]])
def test_f5_additions_are_doubled_in_either_order(table):
    assert damage(fumble(table)) == f"{TWELVE}, fumble.shards 6, fumble.multiplied 18, defense -5 @mira = 31"


def test_f6_each_roll_of_row_4_has_its_own_critical_chain():
    # 8 + 1 beats 7; then 8 + 1 loses to 8 + 2.
    scene = fumble([4], rival(), rolled=(5, 5, 1, 2, 4, 5))
    assert damage(scene) == "power.critical(20) 8, power(20) 1, extra_damage 7, defense -5 @mira = 11"
    fumble([4], rival(), rolled=(5, 5, 1, 2, 5, 5, 2, 2)).then("mira", hp=88)


def test_f7_a_failed_roll_of_the_two_counts_nothing_and_earns_nothing():
    fumble([4], rival(), rolled=(1, 1, 3, 3)).then("mira", hp=94).then("rook", xp=0)
    fumble([4], rival(), rolled=(1, 1, 1, 1)).then("mira", hp=100).then("rook", xp=50)


def test_f7_the_other_roll_stands_however_low():
    feeble = rival(weapons=[sword(extra_damage=-3)])
    fumble([1, 4, 3], feeble, rolled=(1, 1, 1, 2)).then("mira", hp=100 - (1 - 3 + 15 - 5)).then("rook", xp=0)


def test_f8_fixed_damage_has_nothing_to_roll_twice():
    scene = fumble([4], brute(sections=[section(damage="12")]), rolled=())
    assert damage(scene) == "damage 12, defense -5 @mira = 7"
    assert scene.events("damage_roll_discarded") == []


def test_f9_nothing_adds_to_a_failed_damage_roll():
    assert damage(fumble([1, 3, 5], rival(), rolled=(1, 1))) == "power.failed(20) 0 = 0"


@pytest.mark.parametrize(
    "attacker",
    [
        brute(sections=[section(damage=None)]),
        brute(sections=[section(damage="0")]),
        rival(weapons=[sword(harmless=True)]),
    ],
)
def test_f10_a_harmless_hit_rolls_the_table_only_for_its_xp(attacker):
    assert fumble([1, 3, 6], attacker, rolled=()).then("mira", hp=100, xp=100).events("damage_taken") == []


def test_f11_rows_apply_to_damage_that_defense_would_have_stopped():
    fumble([5], mira=hero(defense=20)).then("mira", hp=36)
    fumble([2], mira=hero(defense=20)).then("mira", hp=40)


def test_f12_row_6_takes_all_defense_for_one_hit_but_no_other_reduction():
    scene = fight(rival(), hero(), hero("bren"))
    gm(scene, "add_modifier", "rook", name="Barkskin", stat="defense", value=3)
    gm(scene, "add_modifier", "rook", name="Ward", stat="reduction", value=1)
    swing = {"target": "rook", "weapon": "sword"}
    scene.when("attack", "mira", **swing, dice={"accuracy": [3, 3], "evasion": [1, 1], "fumble": [6], "damage": [3, 3]})
    assert damage(scene) == "power(20) 4, extra_damage 7, effect(Ward) -1 @rook = 10"
    scene.end_turns("mira").when(
        "attack", "bren", **swing, dice={"accuracy": [3, 3], "evasion": [1, 2], "damage": [3, 3]}
    )
    assert damage(scene).endswith("defense -4 @rook, effect(Barkskin) -3 @rook, effect(Ward) -1 @rook = 3")


@pytest.mark.parametrize("gun", [sword(category="gun"), sword(magic_damage=True)])
@pytest.mark.parametrize(("row", "lost"), [(3, 26), (5, 22), (6, 11)])
def test_f13_evadable_magic_damage_takes_every_row_but_the_sixth(gun, row, lost):
    scene = fumble([row], rival(weapons=[gun])).then("mira", hp=100 - lost)
    assert scene.events("damage_taken")[0].kind == "magic"


def test_f14_no_shards_means_no_effect_and_no_reroll():
    assert damage(fumble([2], brute(sword_shards=0))) == f"{TWELVE}, defense -5 @mira = 7"


def test_f15_a_character_has_no_shards_that_count():
    assert damage(fumble([2], rival())) == "power(20) 4, extra_damage 7, defense -5 @mira = 6"


def test_f16_a_section_uses_the_whole_monsters_level_and_shards():
    scene = fight(hero(hp=100), hydra(sword_shards=4), first="foes")
    scene.when(
        "attack",
        "hydra",
        section="tail",
        target="mira",
        dice={"evasion": [1, 1], "fumble": [1, 2, 3], "damage": [3, 3]},
    )
    assert damage(scene) == f"{TWELVE}, fumble.shards 8, fumble.level 18, defense -4 @mira = 34"


@pytest.mark.parametrize(("level", "lost"), [({}, 6), ({"level": 2}, 12)])
def test_f17_a_trap_has_no_level_unless_the_gm_gives_one(level, lost):
    dice = {"evasion": [1, 1], "fumble": [1, 2, 3]}
    gm(fight(), "hazard", "mira", accuracy=1, damage="10", dice=dice, **level).then("mira", hp=40 - lost, xp=100)


def test_f18_f3_monsters_fumble_only_when_they_roll_and_gain_no_xp():
    swing = {"accuracy": [3, 3], "damage": [3, 3]}
    assert rolls(fight().when("attack", "mira", target="ogre", weapon="sword", dice=swing)) == [
        "mira accuracy",
        "mira damage",
    ]
    scene = fight(monster_rolls="rolled")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice=swing | {"evasion": [1, 1], "fumble": [1, 3, 6]})
    scene.then("ogre", hp=60 - 26, xp=0)


def test_f19_a_failed_accuracy_roll_calls_for_no_evasion():
    scene = fight(hero(weapons=[sword(accuracy=30)]), rival()).when(
        "attack", "mira", target="rook", dice={"accuracy": [1, 1]}
    )
    assert [(event.who, event.target) for event in scene.events("attack_missed")] == [("mira", "rook")]
    scene.then("mira", xp=50).then("rook", hp=40, xp=0)


def test_f20_double_sixes_to_hit_can_still_be_evaded_or_fumbled():
    def attacked(**dice):
        return fight(hero(), rival()).when(
            "attack", "mira", target="rook", weapon="sword", dice={"accuracy": [6, 6], **dice}
        )

    attacked(evasion=[6, 6]).then("rook", hp=40)
    attacked(evasion=[1, 1], fumble=[6], damage=[3, 3]).then("rook", hp=29)


def test_f21_no_evasion_roll_no_fumble():
    scene = gm(fight(hero(), hero("bren"), ogre(), first="foes"), "set_vitality", "mira", vitality="unconscious")
    scene.when("attack", "ogre", target="mira", dice={"damage": [3, 3]}).then("mira", hp=32, xp=0)


def test_f21_a_total_of_two_is_no_fumble_even_through_bindings():
    scene = bind(bind(fight(hero(evasion=2), ogre(), first="foes"), "mira", "legs"), "mira", "torso")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": [3, 3]}).then("mira", hp=32, xp=0)
    assert check(scene, "evasion") == "dice 3, evasion 2, binding.legs -2, binding.torso -1"


def test_f22_each_failed_check_has_its_own_table_roll_for_its_own_hit():
    blades = hero(feats=["Dual Wielding"], weapons=[sword(), sword(id="dirk", hand="left")])
    dice = {"accuracy": [3, 3, 3, 3], "evasion": [1, 1, 1, 1], "fumble": [4, 6], "damage": [1, 2, 4, 4, 1, 2]}
    scene = fight(blades, rival(), rival("crow"))
    scene.when("attack", "mira", target="rook", weapon="sword", then={"weapon": "dirk", "target": "crow"}, dice=dice)
    scene.then("rook", hp=40 - (6 + 7 - 4)).then("crow", hp=40 - (1 + 7))


def test_f28_accuracy_casting_and_resistance_have_no_table():
    def cast(**dice):
        return fight(hero(mp=5, spells=[bolt()]), rival()).when("cast", "mira", spell="bolt", target="rook", dice=dice)

    assert rolls(cast(casting=[1, 1]).then("mira", xp=50)) == ["mira casting"]
    scene = cast(casting=[3, 3], resist=[1, 1], damage=[3, 3]).then("rook", xp=50, hp=30)
    assert rolls(scene) == ["mira casting", "rook resist", "mira damage"]


def test_the_order_is_bonuses_additions_doubling_defense_reductions():
    scene = fight(hero(hp=100), brute(), first="foes")
    gm(scene, "add_modifier", "ogre", name="Rage", stat="damage", value=2)
    gm(scene, "add_modifier", "mira", name="Ward", stat="reduction", value=1)
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 1], "fumble": [1, 5, 3], "damage": [3, 3]})
    assert damage(scene) == (
        f"{TWELVE}, effect(Rage) 2, fumble.level 12, fumble.multiplied 26, defense -4 @mira, effect(Ward) -1 @mira = 47"
    )


def test_doubling_never_deepens_a_negative_sum():
    assert damage(fumble([5], brute(sections=[section(damage="2d-9")]))) == "dice 6, damage -9, defense -5 @mira = 0"


def test_a_fumbled_evasion_binds_as_usual_and_row_5_does_not_double_choking():
    scene = fight(hero(), rival())
    dice = {"accuracy": [1, 2], "evasion": [1, 1], "fumble": [5], "damage": [1, 2]}
    scene.when("attack", "mira", target="rook", weapon="whip", aim="neck", dice=dice).then(
        "rook", hp=28, bound=["neck"]
    )
    scene.end_turns("mira").when("end_turn", "rook", dice={"choke": [3]}).then("rook", hp=25)


def test_a_fumble_does_not_choose_the_location():
    lasher = brute(sections=[section(entangles=True)])
    fumble([6], lasher, more={"location": [5]}).then("mira", bound=["torso"])


def test_row_6_and_a_bound_shield_overlap_harmlessly():
    scene = bind(fight(hero(), rival()), "rook", "weapon", item="buckler")
    dice = {"accuracy": [3, 3], "evasion": [1, 1], "fumble": [6], "damage": [3, 3]}
    assert (
        damage(scene.when("attack", "mira", target="rook", weapon="sword", dice=dice))
        == "power(20) 4, extra_damage 7 = 11"
    )


def test_the_gm_can_replace_the_table():
    rows = [
        {},
        {"more_rolls": 1, "xp": 10},
        {"multiplier": 3, "per_level": 1},
        {"damage_rolls": 3},
        {"per_shard": 5},
        {},
    ]
    scene = fumble([2, 3], fumble_rows=rows).then("mira", hp=100 - ((12 + 4) * 3 - 5), xp=60)
    assert scene.events("defense_fumbled") == [DefenseFumbled("mira", (2, 3), (2, 3), "custom")]
    fumble([1], fumble_rows=rows).then("mira", hp=93, xp=50)
    fumble([4], fumble_rows=rows, rolled=(1, 1, 2, 2, 6, 6)).then("mira", hp=87)
    fumble([5], fumble_rows=rows).then("mira", hp=78)

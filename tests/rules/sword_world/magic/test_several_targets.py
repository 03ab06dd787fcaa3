"""Areas, lines and Metamagic, with what they cost."""

import pytest

from tests.cast import hero, ogre, section
from tests.rules.sword_world.kit import (
    BEATS,
    SEVEN,
    TIES,
    check,
    checked_fight,
    checks,
    mage,
    mistake,
    refusal,
    rolls,
    small_drake,
)

THREE = ["ogre-a", "ogre-b", "ogre-c"]


def declared(feat, *feats, times=None, mp=40, **options):
    scene = checked_fight(mage(feats=[feat, *feats], mp=mp), hero(), ogre(copies=3), small_drake(), **options)
    return scene.when("declare_feat", "sol", feat=feat, **({"times": times} if times else {}))


def test_one_casting_roll_then_each_resists_then_each_is_rolled_for():
    scene = checked_fight(mage(), hero(), small_drake(), monster_rolls="rolled")
    dice = {"resist": {"drake": [1, 2, 6, 5], "mira": [1, 2], "sol": [6, 6]}, "damage": [3, 4, 6, 6, 1, 2, 2, 2]}
    scene.cast("Fireball", ["drake", "mira", "sol"], dice=dice).then("sol", mp=32)
    assert rolls(scene) == ["sol casting", *["drake resist"] * 2, "mira resist", "sol resist", *["sol damage"] * 4]
    assert scene.hurt() == [("drake", 11), ("drake", 8), ("mira", 7), ("sol", 4)]


@pytest.mark.parametrize(
    ("target", "struck"),
    [("drake", ["head", "body"]), (["drake"], ["head", "body"]), ([{"target": "drake", "section": "body"}], ["body"])],
)
def test_in_an_area_a_bare_id_is_each_standing_section(target, struck):
    sections = [section("head"), section("wing", current_hp=0), section()]
    scene = checked_fight(mage(), small_drake(sections=sections)).cast(
        "Spark", target, dice={"damage": SEVEN * len(struck)}
    )
    assert [each.section for each in scene.events("damage_taken")] == struck


def test_double_ones_waste_the_mp_for_all_the_targets():
    checked_fight(mage(), small_drake()).cast("Fireball", ["drake"], dice={"casting": [1, 1]}).then("sol", mp=32, xp=50)


def test_without_areas_a_line_takes_the_sections_named():
    scene = checked_fight(mage(), ogre(), small_drake()).cast(
        "Lightning", ["ogre", "drake"], dice={"damage": SEVEN * 2}
    )
    scene.then("ogre", hp=49).then("drake", sections={"head": 19, "body": 60}).then("sol", mp=33)


def test_too_many_targets_is_a_refusal_and_a_wrong_name_is_a_mistake():
    scene = checked_fight(mage(feats=["Metamagic: Targets"]), ogre(copies=4), small_drake())
    assert (
        refusal(scene, "cast", "sol", spell="Fireball", targets=[*THREE, "ogre-d", "drake"])[0] == "too_many_sections"
    )
    assert refusal(scene, "cast", "sol", spell="Energy Bolt", targets=THREE)[0] == "too_many_sections"
    assert refusal(scene, "cast", "sol", spell="Spark", targets=["drake", "drake"])[0] == "target_named_twice"
    assert mistake(scene, "cast", "sol", spell="Spark", targets=["drake", "orge"])[0] == "unknown_combatant"
    assert mistake(scene, "cast", "sol", spell="Spark", target="drake", targets=THREE)[0] == "target_or_targets"


@pytest.mark.parametrize(
    ("feats", "spell", "cost"),
    [
        ([], "Energy Bolt", "5 10(Metamagic: Targets)"),
        (["MP Save/Sorcerer"], "Energy Bolt", "5 -1(MP Save/Sorcerer) 8(Metamagic: Targets)"),
        (["ＭＰ軽減／プリースト"], "Energy Bolt", "5 10(Metamagic: Targets)"),
        (["MP Save", "マナセーブ"], "Energy Bolt", "5 -1(MP Save) -1(Mana Save) 6(Metamagic: Targets)"),
        (["MP Save", "Mana Save"], "Dull Weapon", "2 -1(MP Save) 2(Metamagic: Targets)"),
        (["Mana Save"], "Fireball", "8 -1(Mana Save)"),
    ],
)
def test_savings_come_off_before_the_targets_multiply_the_cost(feats, spell, cost):
    dice = {} if spell == "Dull Weapon" else {"damage": SEVEN * 3}
    assert declared("魔法拡大／数", *feats).cast(spell, THREE, dice=dice).sums("mp_changed") == [cost]


@pytest.mark.parametrize("spell", ["Blast", "Targeting Sight"])
def test_a_spell_at_touch_or_on_the_caster_cannot_be_spread(spell):
    assert refusal(declared("Metamagic: Targets"), "cast", "sol", spell=spell, targets=THREE)[0] == "too_many_sections"


def test_the_whole_cost_must_be_there():
    scene = declared("Metamagic: Targets", mp=14)
    assert refusal(scene, "cast", "sol", spell="Energy Bolt", targets=THREE)[1] == {"who": "sol", "needed": 15}


@pytest.mark.parametrize(
    ("feat", "times", "spell", "target", "dice", "cost"),
    [
        ("Metamagic: Time", None, "Protection", "mira", {}, 2),
        ("魔法拡大／時間", 3, "Fanaticism", "mira", {}, 9),
        ("Metamagic: Time", 3, "Force", "drake", {"damage": SEVEN}, 4),
        ("魔法拡大／距離", 3, "Force", "drake", {"damage": SEVEN}, 12),
        ("Metamagic: Distance", 3, "Blast", "drake", {"damage": SEVEN}, 6),
        ("魔法拡大／確実化", None, "Protection", "mira", {"casting": BEATS * 2}, 2),
        ("Metamagic: Accuracy", None, "Targeting Sight", None, {"casting": None}, 2),
    ],
)
def test_metamagic_costs_mp_only_where_it_multiplies_something(feat, times, spell, target, dice, cost):
    declared(feat, times=times).cast(spell, target, dice=dice).then("sol", mp=40 - cost)


@pytest.mark.parametrize("casting", [[1, 1, *BEATS], [*BEATS, *TIES]])
def test_metamagic_accuracy_keeps_the_better_roll(casting):
    scene = declared("Metamagic: Accuracy").cast("Force", "drake", dice={"casting": casting, "damage": SEVEN})
    assert (len(checks(scene, "casting")), scene.hurt()) == (2, [("drake", 9)])
    scene.then("sol", xp=0)


def test_convergence_makes_an_area_one_section_for_nothing():
    scene = declared("魔法収束", areas=True)
    assert refusal(scene, "cast", "sol", spell="Fireball", targets=THREE)[0] == "too_many_sections"
    assert scene.cast("Fireball", "drake", dice={"damage": SEVEN}).then("sol", mp=32).hurt() == [("drake", 11)]


@pytest.mark.parametrize(("spell", "bonus"), [("Force", ", effect(Violentcast) 2"), ("Cure Wounds", "")])
def test_violentcast_helps_only_a_damage_spell(spell, bonus):
    scene = declared("バイオレントキャスト", edition="2.5").cast(spell, "drake", dice={"damage": SEVEN})
    assert check(scene, "casting") == f"dice 9, magic_power 6{bonus}"


@pytest.mark.parametrize(
    ("stones", "used", "mp", "left"),
    [
        ([3, 5], {"stone": 3}, 38, [5]),
        ([3, 5], {"stone": 5}, 40, [3]),
        ([20], {"stone": 20}, 40, [15]),
        ([2, 2], {"stone": 2, "second_stone": 2}, 39, []),
    ],
)
def test_a_mana_stone_pays_first(stones, used, mp, left):
    scene = checked_fight(mage(mana_stones=stones, feats=["魔晶石の達人"]), ogre())
    scene.cast("Energy Bolt", "ogre", dice={"damage": SEVEN}, **used).then("sol", mp=mp, mana_stones=left)


def test_a_cost_is_spelled_out_even_where_a_stone_pays_it_all():
    scene = checked_fight(mage(mana_stones=[5], feats=["Mana Save"]), ogre()).cast("Paralyze", "ogre", stone=5)
    assert scene.then("sol", mana_stones=[3]).sums("mp_changed") == ["3 -1(Mana Save) -2"]


def test_one_stone_a_cost_and_a_grassrunner_may_spend_it():
    runner = hero(race="grassrunner", has_mp=False, mana_stones=[2, 3], abilities=["Cat's Eyes"])
    scene = checked_fight(runner, ogre()).refuses("no_such_stone", "use", "mira", ability="Cat's Eyes", stone=4)
    scene.refuses("needs_feat", "use", "mira", ability="Cat's Eyes", stone=2, second_stone=3)
    scene.refuses("not_enough_mp", "use", "mira", ability="Cat's Eyes", stone=2)
    scene.when("use", "mira", ability="Cat's Eyes", stone=3).then("mira", mana_stones=[2], effects=["キャッツアイ"])

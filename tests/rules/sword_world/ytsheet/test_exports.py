"""Sheets that went through ytsheet's own form and export, imported and played.

On the dice 3 and 4 the Power Table gives 2 at Power 5 or less, 3 at Power 8 and 10, 4 at 15, 7 at 30 and 9 at 40.
"""

import json

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world.ytsheet import read_ytsheet
from tests.cast import YTSHEET, fight, hero, ogre
from tests.rules.sword_world.kit import bind, gm, lash

EXPORTS = YTSHEET / "exports"
SERPENT, JAPANESE_SERPENT = "monster-with-skills-en", "monster-with-skills-ja"
HIT = {"accuracy": [5, 5], "damage": [3, 4]}
ALL_BUT_SPECIAL = ["head", "weapon", "arm", "legs", "torso", "neck"]


def imported(name, **changes):
    """Read an export with some fields changed, or left out where None. Return the table and the warnings' codes."""
    export = json.loads((EXPORTS / f"{name}.json").read_text(encoding="utf-8")) | changes
    table, warnings = read_ytsheet({key: value for key, value in export.items() if value is not None})
    return table | {"id": "it"}, [warning.code for warning in warnings]


def against_ogre(name, **changes):
    return fight(imported(name, **changes)[0], ogre())


def against_whip(name, **changes):
    return fight(hero(), imported(name, **changes)[0])


def ids(table, key=None):
    return [each["id"] for each in table["sections"] if key is None or each.get(key)]


@pytest.mark.parametrize(
    ("name", "holding", "evasion", "defense", "warnings"),
    [
        ("caster", ["杖"], 0, 3, ["sheet_no_god"]),
        ("dual-wielder", ["mace", "sword"], 8, 3, []),
        ("fencer-with-whip", ["細剣", "鞭"], 12, 3, ["sheet_fencer"] * 2),
        ("fighter-2.5", ["丸盾", "小剣"], 15, 7, ["sheet_no_god", "sheet_cards", "sheet_hands"]),
        (
            "fighter-with-techniques",
            ["丸盾", "銀の長剣"],
            10,
            9,
            ["sheet_accessories", "sheet_cards", "sheet_guessed", "sheet_named", "sheet_not_thrown", "sheet_hands"],
        ),
        ("grappler", ["拳当て"], 11, 2, []),
        ("greatsword-and-knife", ["greatsword"], 7, 6, ["sheet_not_thrown", "sheet_hands"]),
        ("gunner", ["短銃", "短銃-2"], 0, 3, []),
        ("monster", ["武器"], 5, 3, []),
        ("mount", [], 5, 1, []),
    ],
)
def test_each_export_has_its_own_gear_and_no_needless_warning(name, holding, evasion, defense, warnings):
    table, warned = imported(name)
    fight(table, first=table["side"]).then("it", holding=holding, evasion=evasion, defense=defense)
    assert warned == warnings


@pytest.mark.parametrize(
    ("name", "weapon", "accuracy", "damage"),
    [
        ("caster", None, 1, 3 + 0),
        ("dual-wielder", None, 8, 3 + 8),
        ("fencer-with-whip", None, 12, 3 + 12),
        ("fighter-2.5", "首切り大剣", 14, 9 + 17),
        ("fighter-2.5", None, 14, 2 + 17),
        ("fighter-with-techniques", None, 10, 5 + 11),
        ("grappler", None, 10, 3 + 11),
        ("grappler", "蹴り", 9, 4 + 11),
        ("greatsword-and-knife", None, 8, 7 + 8),
    ],
)
def test_each_character_attacks_with_the_sheets_figures(name, weapon, accuracy, damage):
    table, _ = imported(name)
    scene = fight(table, ogre(sections=[{"id": "body", "evasion": 3, "defense": 0, "hp": 60}]))
    scene.when("attack", "it", target="ogre", dice=HIT, **({"weapon": weapon} if weapon else {}))
    assert scene.events("check_made")[0].total == 10 + accuracy
    scene.then("ogre", hp=60 - damage)


@pytest.mark.parametrize("name", ["monster", "mount"])
def test_a_monster_and_a_mount_attack_for_2d_plus_5(name):
    scene = fight(hero(), imported(name)[0] | {"side": "foes"}, first="foes")
    scene.when("attack", "it", target="mira", dice={"evasion": [1, 2], "damage": [3, 4]})
    scene.then("mira", hp=40 - (7 + 5 - 4))


def test_a_dual_wielder_attacks_twice():
    dice = {purpose: faces * 2 for purpose, faces in HIT.items()}
    scene = against_ogre("dual-wielder").when("attack", "it", target="ogre", then={"weapon": "mace"}, dice=dice)
    scene.then("ogre", hp=60 - (3 + 8 - 4) - (4 + 8 - 4))


def test_taking_up_the_greatsword_gives_the_totals_of_the_set_without_the_shield():
    scene = against_ogre("fighter-2.5").when("attack", "it", target="ogre", weapon="首切り大剣", dice=HIT)
    scene.then("it", holding=["首切り大剣"], evasion=14, defense=6)


def test_a_second_set_with_other_totals_is_pointed_out():
    assert "sheet_first_set" in imported("fighter-2.5", defenseTotal2Def="3")[1]


def test_an_untouched_first_set_gives_way_to_a_second_in_use():
    unticked = dict.fromkeys(["evasionClass1", "defTotal1CheckArmour1"])
    second = {"evasionClass2": "ファイター", "defTotal2CheckArmour1": "1", "defenseTotal2Eva": "9"}
    table, warned = imported("dual-wielder", **unticked, **second)
    assert (table["evasion"], warned) == (9, [])


@pytest.mark.parametrize(
    ("changes", "has_shield"),
    [
        ({"armour2Eva": "0", "armour2Def": "0"}, False),
        ({"defTotal1CheckArmour2": None}, False),
        ({"armour2Def": "1"}, True),
        ({"armour2Name": "lid"}, True),
    ],
)
def test_the_shield_row_counts_once_something_is_typed_in_it(changes, has_shield):
    table, warned = imported("caster", **changes)
    assert ("shield" in table, "sheet_not_in_set" in warned) == (has_shield, False)


def test_armour_that_no_set_ticks_is_not_worn():
    table, warned = imported("greatsword-and-knife", **{f"defTotal1CheckArmour{n}": None for n in (1, 2, 3)})
    assert (table["metal_armor"], "sheet_not_in_set" in warned) == (False, True)


def test_blank_weapon_rows_are_no_weapons():
    table, warned = imported("dual-wielder", weaponNum="3", weapon3AccTotal="0", weapon3DmgTotal="0")
    assert (len(table["weapons"]), warned) == (2, [])


@pytest.mark.parametrize("weapon", ["投げ", "尻尾", "牙"])
def test_a_grappler_throws_and_lashes_without_dropping_anything(weapon):
    against_ogre("grappler").when("attack", "it", target="ogre", weapon=weapon, dice=HIT).then("it", holding=["拳当て"])


def test_a_bound_tail_hampers_the_tails_attack():
    scene = bind(against_ogre("grappler"), "it", "special", part="tail")
    scene.when("attack", "it", target="ogre", weapon="尻尾", dice=HIT)
    assert scene.events("check_made")[0].total == 10 + 10 - 2


@pytest.mark.parametrize(
    ("race", "ability", "weakness"),
    [
        ("ナイトメア（シャドウ）", "［異貌］［弱点／精神効果］", "psychic"),
        ("ナイトメア", "［異貌］［弱点／水・氷］", "water"),
        ("ナイトメア（人間）", "［弱点／炎］［異貌］", "fire"),
        ("Nightmare", "[Alternate Form] [Weakness/Wind]", "wind"),
        ("ナイトメア（シャドウ）", None, "psychic"),
        ("ナイトメア（ソレイユ）", None, "energy"),
        ("ナイトメア", "［異貌］［弱点］", None),
    ],
)
def test_a_nightmares_weakness(race, ability, weakness):
    table, warned = imported("fencer-with-whip", race=race, raceAbility=ability)
    assert (table.get("weakness"), "sheet_no_birth" in warned) == (weakness, weakness is None)


@pytest.mark.parametrize(
    ("name", "changes", "has_mp"),
    [
        ("monster", {"status1Mp": "―"}, False),
        ("monster", {"status1Mp": None}, False),
        ("monster", {"status1Mp": "0"}, True),
        (SERPENT, {}, True),
        ("grappler", {"mpTotal": "なし"}, False),
        ("grappler", {"mpTotal": "0", "race": "グラスランナー"}, False),
        ("grappler", {"mpTotal": "0"}, True),
    ],
)
def test_no_mp_is_not_the_same_as_0(name, changes, has_mp):
    table, _ = imported(name, **changes)
    fight(table, first=table["side"]).then("it", has_mp=has_mp)


def test_the_serpent_has_five_sections_and_falls_with_both_heads():
    table, warned = imported(SERPENT)
    assert ids(table) == ["red-head", "grey-head", "body", "coilA", "coilB"]
    assert "sheet_section_count" not in warned
    scene = gm(against_whip(SERPENT), "apply_damage", "it", amount=40, section="red-head").then(
        "it", vitality="conscious"
    )
    gm(scene, "apply_damage", "it", amount=40, section="grey-head")
    assert scene.status("it")["vitality"] != "conscious"


@pytest.mark.parametrize(
    ("style", "made", "guessed"),
    [
        ("Lash (Coil x 2)", ["coilA", "coilB"], False),
        ("Coil X2", ["coilA", "coilB"], False),
        ("締め付け（胴）×３", ["胴A", "胴B", "胴C"], False),
        ("Lash (Coil) x 2-5", ["coilA", "coilB"], True),
        ("Lash (Coil x 2+)", ["coilA", "coilB"], True),
        ("Claw x 2 (Coil)", ["coil"], False),
        ("Lash (Thorax 2)", ["thorax-2"], False),
    ],
)
def test_a_row_may_stand_for_several_sections(style, made, guessed):
    table, warned = imported(SERPENT, status4Style=style, status4Mp="5")
    assert (ids(table)[3:], "sheet_sections_taken" in warned) == (made, guessed)
    assert table["mp"] == 10 + 30 + 5 * len(made)


@pytest.mark.parametrize(("parts", "made"), [("1", ["body"]), ("2", ["clawA", "clawB"])])
def test_a_lone_rows_count_is_of_sections_only_if_the_sheet_has_several(parts, made):
    assert ids(imported("monster", status1Style="Claw x 2", partsNum=parts)[0]) == made


@pytest.mark.parametrize(("count", "code"), [(0, "out_of_range"), (30, "limit_sections"), (10**9, "out_of_range")])
def test_a_count_is_bounded(count, code):
    with pytest.raises(InvalidInput) as caught:
        imported(SERPENT, status4Style=f"Lash (Coil) x {count}")
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("styles", "listed", "cores", "rule"),
    [
        (("Bite (Head 1)", "Bite (Head B)"), "Heads (All)", ["head-1", "head-b"], "all"),
        (("Bite (Head)", "Bite (Left Head)"), "All heads", ["head", "left-head"], "all"),
        (("Bite (Head)", "Bite (Left Head)"), "Head", ["head"], None),
        (("Bite (Head)", "Ram (Bulkhead)"), "Heads (All)", ["head"], "all"),
        (("牙（右頭部）", "牙（左頭部）"), "頭部（すべて）", ["右頭部", "左頭部"], "all"),
        (("砲（タワー）", "砲（台）"), "タワー", ["タワー"], None),
        (("Bite (Head)", "Bite (Jaw)"), "Coil x 2 (All)", ["coilA", "coilB"], "all"),
    ],
)
def test_cores(styles, listed, cores, rule):
    table, _ = imported(SERPENT, status1Style=styles[0], status2Style=styles[1], coreParts=listed)
    assert (ids(table, "core"), table.get("cores")) == (cores, rule)


def test_a_tail_or_wing_section_has_only_its_own_part():
    table, _ = imported(JAPANESE_SERPENT, status4Style="なし（右翼）", status4Accuracy="―", status4Damage="―")
    assert [(each.get("lacks"), each.get("parts")) for each in table["sections"]] == [
        (["special"], None),
        (["special"], None),
        (ALL_BUT_SPECIAL, ["tail"]),
        (ALL_BUT_SPECIAL, ["wings"]),
    ]


@pytest.mark.parametrize(("aim", "section"), [("head", "頭部"), ("neck", "頭部"), ("special", "尾A")])
def test_an_aim_finds_the_section_that_has_the_place(aim, section):
    swapped = {"status1Style": "体当たり（胴体）", "status2Style": "なし（頭部）", "status2Evasion": "1"}
    scene = against_whip(JAPANESE_SERPENT, **swapped, status3Evasion="1")
    lash(scene, aim, target="it")
    assert [event.section for event in scene.events("damage_taken")] == [section]


def test_binding_a_monsters_weapon_stops_its_attack():
    scene = lash(against_whip("monster"), "weapon", target="it").end_turns("mira")
    scene.refuses("item_bound", "attack", "it", target="mira")


@pytest.mark.parametrize(
    ("style", "tools"),
    [
        ("Weapon", [("weapon", "right")]),
        ("Great Club", [("great-club", "right")]),
        ("グレートソード", [("グレートソード", "right")]),
        ("棍棒", [("棍棒", "right")]),
        ("Longbow", [("longbow", "both")]),
        ("武器（腕）×3", [("武器", "right"), ("武器-2", "left")]),
        *((style, []) for style in ("Elbow", "Vine Whip", "Tail Club", "鎌", "爪", "機銃", "Natural Weapon")),
    ],
)
def test_a_section_that_strikes_with_a_weapon_holds_one(style, tools):
    table, warned = imported("monster", status1Style=style)
    assert [(each["id"], each["hand"]) for each in table.get("tools", ())] == tools
    assert [each["uses"] for each in table["sections"][: len(tools)]] == [name for name, _ in tools]
    assert ("sheet_unheld" in warned) == ("×3" in style)


@pytest.mark.parametrize(
    ("changes", "breathing"),
    [
        ({}, "choking"),
        *(({"taxa": taxa}, "holding") for taxa in ("アンデッド", "妖精", "Constructs", "植物（食虫）")),
        ({"monsterName": "リザードマン", "characterName": "ガロ"}, "holding"),
        ({"taxa": "動物", "skills": "○毒無効、○水中専用　陸では動けません。"}, "holding"),
        ({"taxa": "Animal", "skills": "<p><strong>◯Underwater Specialization</strong></p>" + "x" * 2000}, "holding"),
        ({"taxa": "蛮族", "skills": "●全身&lt;br&gt;○水中適性"}, "choking"),
        ({"taxa": "動物", "skills": "○泳げない&lt;br&gt;水中適性を持ちません。"}, "choking"),
    ],
)
def test_who_chokes(changes, breathing):
    bind(against_whip("monster", **changes), "it", "neck", holder="mira").then("it", breathing=breathing)

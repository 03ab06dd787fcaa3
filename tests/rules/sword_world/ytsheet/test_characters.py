"""What a character brings from ytsheet besides figures, played with no editing.

On the dice 3 and 4 the Power Table gives 3 at Power 10, 4 at 15, 5 at 17 and 20, and 7 at 30.
"""

import json
import random

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.rules.sword_world.ytsheet import import_ytsheet
from tests.cast import fight, ogre
from tests.rules.sword_world.kit import gm
from tests.rules.sword_world.ytsheet.test_exports import EXPORTS, HIT, imported

CHARACTERS = [
    *("caster", "dual-wielder", "fencer-with-whip", "fighter-2.5", "fighter-with-techniques"),
    *("grappler", "greatsword-and-knife", "gunner"),
]


def export(name):
    return json.loads((EXPORTS / f"{name}.json").read_text(encoding="utf-8"))


def found(name, **changes):
    return {each.name: (each.heading, each.status) for each in import_ytsheet(export(name) | changes).abilities}


def duel(name, **changes):
    """A fight against an ogre of 60 HP and Defense 4, whom every roll of 10 hits."""
    foe = ogre(willpower=0, sections=[{"id": "body", "evasion": 0, "defense": 4, "hp": 60}])
    return fight(imported(name, **changes)[0], foe)


def test_a_caster_has_schools_classes_knowledge_and_every_bonus():
    scores = {"Dex": "dexterity", "Agi": "agility", "Str": "strength", "Vit": "vitality", "Int": "intelligence"}
    table, _ = imported("caster", bonusMnd="6", **{f"bonus{key}": str(n) for n, key in enumerate(scores, 1)})
    assert [table[f"{score}_bonus"] for score in (*scores.values(), "spirit")] == [1, 2, 3, 4, 5, 6]
    assert table["magic"] == {"sorcerer": {"level": 6, "power": 9}, "priest": {"level": 3, "power": 6}}
    assert (table["classes"], table["knowledge"]) == ({"sorcerer": 6, "priest": 3, "sage": 4}, 7)
    assert "knowledge" not in imported("gunner")[0]


def test_a_caster_casts():
    scene = duel("caster").when(
        "cast", "it", spell="ブラスト", target="ogre", dice={"casting": [5, 5], "damage": [3, 4]}
    )
    scene.then("ogre", hp=60 - (7 + 9)).then("it", mp=45 - 6)


def test_a_ranked_feat_is_declared():
    scene = duel("fighter-2.5").when("declare_feat", "it", feat="全力攻撃Ⅱ")
    scene.when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=60 - (2 + 17 + 12 - 4))


def test_techniques_evocations_and_potions_are_used():
    scene = duel("fighter-with-techniques").when("use", "it", ability="ビートルスキン").then("it", defense=9 + 2, mp=15)
    gm(scene, "apply_damage", "it", amount=30)
    hurt = scene.status("it")["hp"]
    scene.when("use_item", "it", item="ヒーリングポーション", dice={"damage": [3, 4]})
    scene.then("it", hp=hurt + 5 + 3 + 3, items={"Healing Potion": 2, "Lifegrass": 1})
    scene = duel("fighter-with-techniques").when("use", "it", ability="クリティカルレイ", target="it", rank="A")
    # The 7 becomes a 9, which is 6 at Power 17.
    scene.when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=60 - (6 + 11 - 4))


@pytest.mark.parametrize("rate", [None, "20", "弾丸", "20/30"])
def test_a_gun_shoots_only_bullets_and_counts_magic_power_once(rate):
    scene = duel("gunner", weapon1Rate=rate, weapon1DmgTotal="9").refuses("needs_bullet", "attack", "it", target="ogre")
    scene.when("cast", "it", spell="ソリッド・バレット").when("attack", "it", target="ogre", dice=HIT)
    scene.then("ogre", hp=60 - (5 + 9)).then("it", mp=32)


@pytest.mark.parametrize(
    ("changes", "keys", "warnings"),
    [
        ({"weapon1Note": "最大装填数：３　射程１０ｍ"}, {"capacity": 3, "range": 10}, []),
        ({"weapon1Note": "Range 2(20m), magazine 2, silver"}, {"capacity": 2, "range": 20, "silver": True}, []),
        ({"weapon1Name": "[魔][打]短銃"}, {"magic": True, "edged": False}, []),
        ({"weapon1Note": "装填数2/3 銀の敵に強い"}, {"capacity": None, "silver": None}, ["sheet_free_text"]),
        ({"lvMag": None, "magicPowerMag": None, "weapon1Rate": "20"}, {"power": 20}, ["sheet_no_bullets"]),
    ],
)
def test_what_a_weapons_name_and_note_state(changes, keys, warnings):
    table, warned = imported("gunner", **changes)
    assert ({key: table["weapons"][0].get(key) for key in keys}, warned) == (keys, warnings)


def test_both_grips_of_a_silver_sword_are_silver():
    assert [each.get("silver") for each in imported("fighter-with-techniques")[0]["weapons"]] == [True, True, None]


@pytest.mark.parametrize(
    ("feat", "typed", "rolled"),
    [(None, "10", 3), ("投げ強化", "20", 5), ("投げ強化Ⅰ", "10", 5), ("投げ強化Ⅱ", "30", 7), ("投げ強化Ⅱ", "20", 7)],
)
def test_improved_throw_counts_once(feat, typed, rolled):
    scene = duel("grappler", combatFeatsLv7=feat, weapon3Rate=typed)
    scene.when("attack", "it", target="ogre", weapon="投げ", dice=HIT)
    scene.then("ogre", hp=60 - (rolled + 11 - 4), posture="prone")


def test_a_grappler_chains_and_stomps_whatever_the_rows_are_called():
    scene = duel("grappler").when("attack", "it", target="ogre", dice=HIT)
    scene.when("attack", "it", target="ogre", weapon="蹴り", dice=HIT).then("ogre", hp=60 - 10 - 11)
    scene = duel("grappler", combatFeatsLv7="踏みつけ", weapon2Name="鉄靴", weapon3Name="背負い投げ")
    scene.when("attack", "it", target="ogre", weapon="背負い投げ", dice=HIT)
    scene.when("attack", "it", target="ogre", weapon="鉄靴", dice=HIT).then("ogre", hp=60 - 10 - 11)


def test_a_fist_weapon_listed_after_a_sword_needs_no_drawing():
    first = {"weapon1Name": "剣", "weapon1Category": "ソード", "weapon1Usage": "2H"}
    scene = duel("grappler", **first, weapon4Name="拳当て", weapon4Usage="1H拳", weapon4Reqd="5")
    scene.when("attack", "it", target="ogre", weapon="拳当て", dice=HIT).then("it", holding=["剣"])


def test_everything_found_is_listed_once_with_its_status():
    listed = found(
        "fighter-with-techniques",
        craftEnhance3="【秘技】",
        lvBar="1",
        craftSong1="ノイズ",
        lvAby="2",
        magicPowerAby="5",
    )
    assert listed["Cleave"] == ("なぎ払い", "automated")
    assert listed["Toughness"] == ("タフネス", "automated")
    assert listed["我流の構え"] == ("[宣]我流の構え", "manual")
    assert [name for name in listed if listed[name][1] == "manual"] == ["秘技", "我流の構え"]
    assert (listed["奈落魔法"][1], listed["Cacophony"]) == ("partly", ("ノイズ", "automated"))
    assert len(listed) == 5 + 3 + 4


def test_a_stunt_is_not_taken_for_a_monsters_skill_of_the_same_name():
    table, warned = imported("dual-wielder", lvRid="1", craftRiding1="再生")
    assert ("abilities" in table, warned) == (False, ["sheet_namesake"])
    assert found("dual-wielder", lvRid="1", craftRiding1="再生")["再生"] == ("再生", "manual")


@pytest.mark.parametrize(
    ("changes", "key", "value", "warning"),
    [
        ({"craftEnhance1": "キャッツアイ"}, "abilities", None, "sheet_planned_feat"),
        ({"monsterLore": "※"}, "knowledge", None, "sheet_figure_left_out"),
        ({"lvFig": "16"}, "classes", {"fighter": 15}, "sheet_read_as"),
        ({"lvDar": "2"}, "classes", {"fighter": 5, "ダークハンター": 2}, "sheet_unknown_class"),
        ({"lvCon": "2"}, "magic", None, "sheet_no_magic_power"),
        ({"commonClass1": "Cook"}, "work_skills", None, "sheet_work_skill"),
        ({"commonClass1": "Cook", "lvCommon1": "7"}, "work_skills", {"Cook": 7}, "sheet_work_limits"),
        ({"commonClass1": "料理人（コック）", "lvCommon1": "３"}, "work_skills", {"Cook": 3}, None),
        ({"commonClass2": "キースミス技能", "lvCommon2": "1"}, "work_skills", {"Locksmith": 1}, None),
        ({"lvCon": "1", "magicPowerCon": "4", "magicCastAddCon": "※"}, "level", 5, "sheet_figure_left_out"),
        (
            {"lvAlc": "1", "magicPowerAlc": "5", "craftAlchemy1": "バークメイル"},
            "abilities",
            [{"name": "Barkmail", "standard_value": 5}],
            "sheet_cards",
        ),
    ],
)
def test_an_odd_entry_never_costs_the_sheet(changes, key, value, warning):
    table, warned = imported("dual-wielder", **changes)
    assert (table.get(key), warned) == (value, [warning] if warning else [])


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize("edition", ["2.0", "2.5"])
@pytest.mark.parametrize(("name", "own"), [("fighter-2.5", "2.5"), ("dual-wielder", "2.0"), ("monster", "2.0")])
def test_one_warning_where_the_editions_differ(bolas, tmp_path, name, own, edition, pasted):
    only_in_later = {"combatFeatsAuto": "変幻自在"} if own == "2.5" else {}
    (tmp_path / "sheet.json").write_text(json.dumps(export(name) | only_in_later))
    block = bolas("import", "sheet", tmp_path / "sheet.json").out if pasted else '[[combatant]]\nsheet = "sheet.json"\n'
    (tmp_path / "fight.toml").write_text(f'ruleset = "sw2.0"\noptions.edition = "{edition}"\n{block}', encoding="utf-8")
    ran = bolas("run", tmp_path / "fight.toml")
    told = [line for line in ran.err.replace(str(tmp_path), "").splitlines() if "2.5" in line]
    assert (ran.status, len(told)) == (0, int(own != edition))
    assert all(f"a {own} sheet in a {edition} fight" in line for line in told)


@pytest.mark.parametrize("name", CHARACTERS)
def test_each_character_fights_to_the_end_as_imported(name):
    foe = ogre(willpower=0, sections=[{"id": "body", "evasion": 0, "defense": 0, "hp": 25}])
    table = imported(name)[0] | {"change_fate": "never"}
    played = Encounter.start("sw2.0", [table, foe], first="party", seed=14, options={"edition": table["edition"]})
    for _ in range(20):
        if name == "gunner":
            played.do({"do": "cast", "actor": "it", "spell": "Solid Bullet"})
        played.do({"do": "attack", "actor": "it", "target": "ogre"})
        if played.status("ogre")["vitality"] != "conscious":
            return
        for who in ("it", "ogre"):
            played.do({"do": "end_turn", "actor": who})
    pytest.fail("the ogre still stands")


def test_a_mangled_sheet_is_refused_or_can_fight():
    dice = random.Random(14)
    exports = [export(name) for name in CHARACTERS]
    keys = sorted({key for each in exports for key in each if key.startswith(("lv", "craft", "co", "ma", "weapon1"))})
    keys += ["weapon1Note", "weapon1Rate", "lvCommon2", "commonClass2", "mysticArts1", "items", "craftSong1", "lvXyz"]
    values = [
        "",
        "0",
        "-3",
        "99",
        "※",
        "【】",
        "[宣]",
        "救命草",
        "再生",
        "投げ",
        "ガン",
        "格闘",
        "射程0m",
        7,
        1.5,
        [],
        "\x1b",
    ]
    values += ["Power Strik", "攻撃障害", "ファイアボール", "(コック)", "1H#"]
    for _ in range(200):
        changes = {dice.choice(keys): dice.choice(values) for _ in range(4)}
        try:
            table = import_ytsheet(dice.choice(exports) | changes).table
        except InvalidInput as error:
            assert error.place, changes
            continue
        Encounter.start("sw2.0", [table], first="party")

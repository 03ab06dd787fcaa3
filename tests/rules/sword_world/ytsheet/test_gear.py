"""A character's traits and gear, however the sheet spreads them over its rows.

On the dice 3 and 4 the Power Table gives 2 at Power 0, 3 at 10, 5 at 20 and 7 at 30.
"""

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world.ytsheet import import_ytsheet
from tests.cast import fight, ogre

PLAIN = {
    "ver": "1.26.100",
    "characterName": "it",
    "race": "エルフ",
    "level": "4",
    "lvFig": "4",
    "hpTotal": "27",
    "mpTotal": "12",
    "sttAgi": "17",
    "sttStr": "15",
    "sttMnd": "20",
    "bonusStr": "2",
    "vitResistTotal": "6",
    "mndResistTotal": "6",
    "evasionClass1": "ファイター",
    "defenseTotal1Eva": "8",
    "defenseTotal1Def": "4",
}
SHIELD = {
    "armour1Category": "盾",
    "armour1Name": "〈Targe〉",
    "armour1Eva": "1",
    "armour1Def": "1",
    "defTotal1CheckArmour1": "1",
}
HIT = {"accuracy": [4, 4], "damage": [3, 4]}


def row(name, usage="1H", rate=10, **others):
    usual = {"Crit": "10", "Category": "ソード", "Class": "ファイター", "AccTotal": "6", "DmgTotal": "6"}
    return {"Name": name, "Usage": usage, "Rate": str(rate), **usual, **others}


def sheet(*rows, **fields):
    weapons = {f"weapon{n}{key}": value for n, each in enumerate(rows, 1) for key, value in each.items() if value}
    return import_ytsheet(PLAIN | weapons | fields)


def duel(*rows, **fields):
    foe = ogre(sections=[{"id": "body", "evasion": 0, "defense": 0, "hp": 60}])
    return fight(sheet(*rows, **fields).table, foe)


def said(imported):
    return [(each.place, each.code) for each in imported.warnings]


@pytest.mark.parametrize(
    ("race", "listed", "played", "for_the_gm"),
    [
        ("ルーンフォーク", "［暗視］［HP変換］", ["HP Conversion"], []),
        ("ルーンフォーク（戦闘型ルーンフォーク）", "［暗視］［任務遂行の意志］", [], ["Will to Perform"]),
        ("ルーンフォーク（護衛型ルーンフォーク）", "", [], ["Bond of Comrades"]),
        ("エルフ（スノウエルフ）", "［暗視］［剣の加護／厳つき氷］", ["Stern Ice", "Quick Ice"], []),
        ("タビット（パイカ種タビット）", "［第六感］［ホイッスル］", ["Sixth Sense", "Whistle"], []),
        (
            "リカント（大型草食獣リカント）",
            "［暗視(獣変貌)］［獣変貌(大型草食獣)］",
            ["Large Herbivore Form", "Herbivore's Headbutt"],
            [],
        ),
        ("半妖", "［剣の加護／運命変転］［弱点／炎］", ["Change Fate", "Weakness"], []),
        ("Human", "[Sword's Grace/Change Fate]", ["Change Fate"], []),
        ("ウィークリング（マーマン）", "［水中適性］", ["Barbarous Body", "Underwater Aptitude"], []),
        ("シャドウ", "［暗視］［月光の守り］", ["Moonlight Protection"], []),
        ("ウィークリング（バジリスク）", "［石化の視線］", ["Barbarous Body", "Petrifying Gaze (trait)"], []),
    ],
)
def test_traits_go_by_the_sheets_list(race, listed, played, for_the_gm):
    fighter = duel(race=race, raceAbility=listed).encounter.state["it"]
    assert [each.name for each in fighter.abilities if not each.ability.manual] == played
    assert [
        each.name for each in sheet(race=race, raceAbility=listed).abilities if each.status == "manual"
    ] == for_the_gm


def test_a_lildraken_that_cannot_fly_keeps_its_tail():
    table = sheet(race="リルドラケン（小翼種リルドラケン）", raceAbility="［尻尾が武器］［剣の加護／竜の咆哮］").table
    assert (table["lacks_traits"], table["parts"]) == (["Wings of the Wind"], ["tail"])


@pytest.mark.parametrize(
    ("typed", "strength", "spirit"),
    [("20w", None, 20), ("２０Ｗ", None, 20), ("18+2 w", None, 20), ("1/2", 1, None), ("12-2", 10, None)]
    + [(each, None, None) for each in ("※", "―", "特殊", "w")],
)
def test_each_spelling_of_required_strength(typed, strength, spirit):
    (weapon,) = sheet(row("Blade", Reqd=typed)).table["weapons"]
    assert (weapon.get("required_strength"), weapon.get("required_spirit")) == (strength, spirit)
    duel(row("Blade", Reqd=typed)).when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=60 - 9)


@pytest.mark.parametrize("asks", [{"Reqd": "21w"}, {"Reqd": "21", "Class": "ダークハンター"}])
def test_too_little_spirit_is_refused(asks):
    duel(row("Blade", **asks), sttStr="30").refuses("too_little_spirit", "attack", "it", target="ogre")


def test_gear_may_raise_the_strength_that_one_can_wield():
    duel(row("Blade", Reqd="17")).refuses("too_weak", "attack", "it", target="ogre")
    scene = duel(row("Blade", Reqd="17"), accessoryHandRNote="＠武器必筋上限＋2")
    scene.when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=60 - 9)


@pytest.mark.parametrize(
    ("fields", "evasion", "defense"),
    [
        ({}, 7, 3),
        ({"armour1Own": "1"}, 6, 3),
        ({"armour1Own": "1", "sttAddB": "1"}, 7, 3),
        ({"armour1Own": "1", "sttAgi": "14", "sttEquipB": "2"}, 6, 3),
        ({"armour1Own": "1", "evasionClass1": ""}, 7, 3),
        ({"armour1Note": "@回避+1 ＠防護点＋2"}, 6, 1),
        ({"armour1Note": "〈魔器〉", "masteryArtisan": "1"}, 7, 2),
    ],
)
def test_all_that_a_shield_gives_is_lost_with_it(fields, evasion, defense):
    duel(**SHIELD | fields).when("drop", "it", item="targe").then("it", evasion=evasion, defense=defense)


@pytest.mark.parametrize(
    "second",
    [row("", "2H", 20), row("〃", "2H", 20), row("[魔]〈Blade〉", "2H", 20), row("Blade（両手）", "2H", 20)],
)
def test_two_grips_are_one_weapon(second):
    rows = (row("Blade", "1H両"), second)
    grip = sheet(*rows).table["weapons"][1]["id"]
    duel(*rows).when("attack", "it", target="ogre", weapon=grip, dice=HIT).then("ogre", hp=49).then(
        "it", holding=["blade"]
    )
    for dropped in ("blade", grip):
        scene = duel(*rows).when("drop", "it", item=dropped)
        for weapon in ("blade", grip):
            scene.refuses("not_holding", "attack", "it", target="ogre", weapon=weapon)


def test_both_hands_on_the_sword_cost_the_shield():
    rows = (row("Blade", "2H", 20), row("Blade", "1H両"))
    duel(*rows, **SHIELD).when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=51).then("it", evasion=8)
    scene = duel(*rows, **SHIELD).when("attack", "it", target="ogre", weapon="blade", dice=HIT)
    scene.then("ogre", hp=49).then("it", evasion=7, holding=["blade-2"])


@pytest.mark.parametrize(
    "thrown",
    [
        row("", "1H投"),
        row("Knife", "1H投", Category="投擲"),
        row("Knife(投擲)", "1H投"),
        row("Knife", "1H投", Class="シューター"),
    ],
)
def test_a_weapon_that_is_thrown_has_left_the_hand(thrown):
    rows = (row("Knife", "1H投"), thrown)
    duel(*rows).when("attack", "it", target="ogre", dice=HIT).then("it", holding=["knife"])
    throw = sheet(*rows).table["weapons"][1]["id"]
    duel(*rows).when("attack", "it", target="ogre", weapon=throw, dice=HIT).then("it", holding=[])


def test_two_of_a_kind_are_two_weapons_and_two_grips_are_not():
    rows = [row("Blade", "1H両"), row("", "2H", 20)] * 2
    weapons = sheet(*rows).table["weapons"]
    assert [each.get("same_as") for each in weapons] == [None, "blade", None, "blade-2"]
    scene = duel(row("Blade"), row("", "1H両"), combatFeatsLv1="両手利き")
    scene.refuses("needs_two_hands", "attack", "it", target="ogre", weapon="blade", then={"weapon": "blade-1h両"})


def test_a_shield_on_a_weapon_row_is_the_shield():
    rows = (row("Targe[打]", rate=0), row("Blade"))
    duel(*rows, **SHIELD).when("attack", "it", target="ogre", dice=HIT).then("ogre", hp=60 - 9)
    scene = duel(*rows, **SHIELD).when("attack", "it", target="ogre", weapon="targe", dice=HIT)
    scene.then("ogre", hp=60 - 8).then("it", holding=["blade", "targe"], evasion=8)
    scene = duel(*rows, **SHIELD).when("drop", "it", item="targe")
    scene.refuses("not_holding", "attack", "it", target="ogre", weapon="targe")


def test_a_shield_is_known_on_a_weapon_row_whatever_its_icons():
    table = sheet(row("Blade"), row("〈Targe〉[打]"), **SHIELD | {"armour1Name": "[魔]〈Targe〉"}).table
    assert table["weapons"][1]["id"] == table["shield"]["id"]


def test_a_weapon_among_the_armour_is_pointed_out():
    assert ("armour1Name", "sheet_weapon_as_armour") in said(
        sheet(row("Targe"), **SHIELD | {"armour1Category": "その他"})
    )


def both(name, usage, **fields):
    natural = row(name, usage, 0, Category="格闘", Class="グラップラー")
    weapon = sheet(natural).table["weapons"][0]["id"]
    attack = {"target": "ogre", "weapon": weapon, "then": {"weapon": weapon}}
    return duel(natural, combatFeatsLv1="両手利き", **fields), attack


@pytest.mark.parametrize(
    ("name", "usage"), [("パンチ", "1H拳"), ("〈爪〉[刃]", "1H"), ("両拳", "1H"), ("甲殻の手", "1H拳")]
)
def test_one_row_is_both_fists(name, usage):
    scene, attack = both(name, usage)
    scene.when("attack", "it", **attack, dice={"accuracy": [4, 5] * 2, "damage": [3, 4] * 2}).then("ogre", hp=60 - 16)
    scene, attack = both(name, usage, **SHIELD)
    scene.refuses("hand_full", "attack", "it", **attack)


@pytest.mark.parametrize(("name", "usage"), [("キック", "1H#"), ("尻尾", "1H"), ("牙", "2H#"), ("投げ", "2H")])
def test_other_natural_weapons_are_single(name, usage):
    scene, attack = both(name, usage)
    scene.refuses("needs_two_hands", "attack", "it", **attack)


@pytest.mark.parametrize("key", ["Rate", "AccTotal", "DmgTotal"])
@pytest.mark.parametrize("odd", ["※", ["1"], "9" * 30])
def test_a_weapon_with_an_odd_figure_is_left_out_alone(key, odd):
    imported = sheet(row("Odd") | {key: odd}, row("Blade"))
    assert [each["id"] for each in imported.table["weapons"]] == ["blade"]
    assert (f"weapon1{key}", "sheet_odd_field") in said(imported)


@pytest.mark.parametrize("key", ["sttStr", "bonusInt", "armour1Eva", "weaponNum", "weapon1Note", "weapon1Crit", "race"])
def test_an_odd_field_that_is_not_needed_is_named_and_passed_over(key):
    imported = sheet(row("Blade"), **SHIELD | {key: {"odd": 1}})
    assert (key, "sheet_odd_field") in said(imported)
    assert [each["id"] for each in imported.table["weapons"]] == ["blade"]


def test_a_grip_must_name_an_item():
    table = sheet(row("Blade"), row("", "2H")).table
    table["weapons"][1]["same_as"] = "blad"
    with pytest.raises(InvalidInput, match="blade"):
        fight(table, ogre())

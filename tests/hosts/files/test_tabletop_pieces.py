"""CCFOLIA and Udonarium pieces, wherever a sheet file may stand."""

import json
from xml.sax.saxutils import escape

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts.campaign.imports import import_uploads
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.files.sheet_file import import_combatant
from tests.hosts.files.test_sheet_sources import zipped

PALETTE = """\
2d+{スカウト運動} スカウト運動
k10[13]+2 〈救命草〉
[宣]《全力攻撃Ⅰ》
2d+5+{行使修正} 真語魔法行使
k10[(10)]+5 ダメージ／真語魔法
2d+{命中1}+{命中修正} 命中力／〈長剣〉1H両
k17[(10+{C修正})]+7+0{出目修正} ダメージ／〈長剣〉1H両
2d+{命中1}+0 命中力／〈長剣〉1H両＋全力攻撃
k17[(10)]+7+4 ダメージ／〈長剣〉1H両＋全力攻撃
2d+6 命中力／〈長剣〉2H
k27[(10-1)]+7 ダメージ／〈長剣〉2H
2d+6+0 生命抵抗力
2d+4+0 精神抵抗力
2d+5+0 回避力
//出目修正=$+0#0
//命中1=({ファイター}+({器用度}+2)/6+0)
//スカウト運動=1+2
"""
VALUES = {
    "冒険者レベル": "3",
    "ファイター": "3",
    "ソーサラー": "2",
    "器用度": "17",
    "筋力": "16",
    "筋力増強": "2",
    "防護": "4",
    "命中修正": "0",
    "C修正": "0",
    "行使修正": "0",
    "種族": "エルフ（スノウエルフ）",
}
BARS = {"HP": (19, 24), "MP": (11, 11)}


def ccfolia(palette=PALETTE, values=VALUES, bars=BARS, memo=""):
    status = [{"label": name, "value": now, "max": most} for name, (now, most) in bars.items()]
    params = [{"label": name, "value": value} for name, value in values.items()]
    data = {"name": "Linnet", "memo": memo, "status": status, "params": params, "commands": palette}
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False).encode()


def udonarium(palette=PALETTE, values=VALUES, bars=BARS):
    rows = [f'<data type="numberResource" currentValue="{a}" name="{name}">{b}</data>' for name, (a, b) in bars.items()]
    rows += [f'<data name="{name}">{value}</data>' for name, value in values.items()]
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<character><data name="character">'
        f'<data name="common"><data name="name">Linnet</data></data><data name="detail">{"".join(rows)}</data></data>'
        f'<chat-palette dicebot="SwordWorld2_0">{escape(palette)}</chat-palette></character>'
    ).encode()


def read(data):
    imported = import_combatant(data, "piece")
    return imported.table, {each.code: each.details for each in imported.warnings}


def figures(table):
    return [tuple(each[key] for key in ("accuracy", "power", "critical", "extra_damage")) for each in table["weapons"]]


@pytest.mark.parametrize("tool", [ccfolia, udonarium])
def test_a_piece_gives_all_that_it_holds(tool):
    table, warnings = read(tool())
    expected = {
        "name": "Linnet",
        "level": 3,
        "hp": 24,
        "current_hp": 19,
        "mp": 11,
        "evasion": 5,
        "defense": 4,
        "fortitude": 6,
        "willpower": 4,
        "strength": 18,
        "strength_bonus": 3,
        "initiative": 3,
        "race": "elf",
        "lacks_traits": ["Gentle Water"],
        "magic": {"sorcerer": {"level": 2, "power": 5}},
    }
    assert {key: table[key] for key in expected} == expected
    assert figures(table) == [(6, 17, 10, 7), (6, 27, 9, 7)]
    assert (table["weapons"][1]["same_as"], len(table["feats"])) == ("長剣", 1)
    assert "piece_character" in warnings
    assert "piece_lacks_figures" not in warnings


@pytest.mark.parametrize(
    "palette",
    [
        "2d+5 命中力\nk12+4 ダメージ",
        "２ｄ６＋５＞＝？　命中判定\nｋ１２＋４＠１０",
        "Accuracy 2d6+5\nDamage K12[10]+4",
        "2d+5 槍の命中\n2d+3 回避\nk30+9 魔法ダメージ\nk12+4 槍",
    ],
)
def test_palettes_as_people_write_them(palette):
    assert figures(read(ccfolia(palette))[0]) == [(5, 12, 10, 4)]


def test_what_is_missing_or_in_doubt_is_named():
    table, warnings = read(ccfolia("2d+{無い} 回避力\n2d+5+{命中修正} 命中力", {"命中修正": "2"}))
    lacking = ["level", "fortitude", "willpower", "evasion", "defense", "strength_bonus"]
    assert (warnings["piece_lacks_figures"]["known"], table["weapons"]) == (lacking, [])
    assert warnings["piece_unread"]["known"] == ["2d+{無い} 回避力"]
    assert {"piece_half_a_weapon", "piece_buff"} <= set(warnings)


def test_variables_that_never_end_are_left_unread():
    _, warnings = read(ccfolia("//a={b}+{b}+{b}\n//b={a}+{a}\n//c={c}\n2d+{a} 回避\nk10+{c} ダメージ"))
    assert len(warnings["piece_unread"]["known"]) == 2


def test_a_monster_with_sections():
    palette = (
        "2d+7 生命抵抗力\n2d+6 精神抵抗力\n2d+5 回避／胴体\n2d+4 回避／翼\n2d+3 回避／翼\n"
        "2d+8 命中力／牙（胴体）\n2d+7+0 ダメージ／牙（胴体）\n2d+6 命中力／翼（翼）\n2d-1 ダメージ／翼（翼）"
    )
    bars = {"胴体:HP": (50, 55), "翼A:HP": (20, 20), "翼B:HP": (21, 21)}
    table, _ = read(ccfolia(palette, {"LV": "6", "メモ": "防護:胴体5／翼A3／翼B2"}, bars, "分類:幻獣　先制値:13"))
    keys = ("accuracy", "damage", "evasion", "defense", "hp", "current_hp")
    assert [tuple(map(each.get, keys)) for each in table["sections"]] == [
        (8, "2d+7", 5, 5, 55, 50),
        (6, "2d-1", 4, 3, 20, None),
        (None, None, 3, 2, 21, None),
    ]
    assert (table["level"], table["fortitude"], table["initiative"]) == (6, 7, 13)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (ccfolia(bars={}), "CCFOLIA piece has no HP"),
        (b'{"kind": "character", "data": [1]}', "CCFOLIA piece has no HP"),
        (ccfolia(bars={"HP": ("?", "?")}), "CCFOLIA piece cannot be imported"),
        (ccfolia("2d\n" * 5001), "5,000 lines"),
        (udonarium()[:-9], "Udonarium XML"),
        (b"<!DOCTYPE character><character/>", "Udonarium XML"),
        (b"<room><character/><character/></room>", "holds 2 characters"),
    ],
)
def test_a_piece_that_cannot_be_used_says_why(data, told):
    with pytest.raises(InvalidInput, match=told):
        read(data)


FILES = {
    "piece.json": ccfolia(),
    "piece.xml": udonarium(),
    "sjis.xml": udonarium().decode().encode("cp932"),
    "piece.zip": zipped({"data.xml": udonarium(), "0" * 64 + ".png": b"\x89PNG" * 2**21}),
}


@pytest.mark.parametrize("name", FILES)
def test_a_piece_stands_wherever_a_sheet_does(bolas, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    ran = bolas("import", "sheet", tmp_path / name)
    assert (ran.status, "hp = 24" in ran.out, "passed over" in ran.err) == (0, True, False)
    cast = [{"sheet": name}, {"sheet": name, "id": "twin", "side": "foes"}]
    # Power 17 gives 5 on a 7.
    blow = {"do": "attack", "actor": "linnet", "target": "twin", "expect": {"twin": {"hp": 19 - (5 + 7 - 4)}}}
    blow["dice"] = {"accuracy": [5, 5], "evasion": [1, 2], "damage": [3, 4]}
    scenario = {"ruleset": "sw2.0", "first": "party", "combatant": cast, "step": [blow]}
    (tmp_path / "fight.json").write_text(json.dumps(scenario))
    assert bolas("run", tmp_path / "fight.json").status == 0
    haul = import_uploads([(name, FILES[name])], terminal.catalogue)
    assert (haul["errors"], [each["combatant"]["hp"] for each in haul["entries"]]) == ([], [24])


def test_a_piece_brings_its_god_soulscars_trades_and_bonuses_to_spells():
    palette = PALETTE.replace("]+5 ダメージ／真語魔法", "]+5+2 ダメージ／真語魔法") + "//真語魔法=5\n//神聖魔法=4\n"
    values = VALUES | {"行使修正": "1", "プリースト": "1", "コック": "3"}
    table = import_combatant(ccfolia(palette, values, memo="穢れ: 1　信仰: “太陽神”ティダン\nランク: ―"), "it").table
    assert (table["god"], table["soulscars"], table["work_skills"]) == ("Tidan", 1, {"Cook": 3})
    bonuses = [each for each in table["abilities"] if isinstance(each, dict)]
    assert bonuses == [
        {"name": "Casting Bonus/Sorcerer", "value": 1},
        {"name": "Spell Damage Bonus/Sorcerer", "value": 2},
    ]

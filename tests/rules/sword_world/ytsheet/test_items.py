"""The free-text list of items on a character's sheet."""

import html
import json
import random

import pytest

from bolas.rules.sword_world.ytsheet import read_ytsheet
from tests.cast import YTSHEET

CASTER = json.loads((YTSHEET / "exports" / "caster.json").read_text(encoding="utf-8"))


def carried(text):
    table, warnings = read_ytsheet(CASTER | {"faith": "ティダン", "items": html.escape(text.replace("\n", "<br>"))})
    return table.get("items", {}), table.get("mana_stones", []), {each.code: each for each in warnings}


@pytest.mark.parametrize(
    "text",
    [
        *(f"救命草{count}" for count in ("×3", " × ３", "x3", "Ｘ３", "*3", "＊3", "3", "　3", "3個", " 3つ", "三本")),
        *(f"救命草{count}" for count in ("(3)", "（×3）", "（3個）", "：3", "…3", "✕3", " 残り3", "×3個", "[3]", "③")),
        *("〈救命草〉×3", "<救命草>×3", "・救命草×3", "- 救命草 x3", "3×救命草", "3個の救命草", "1. 救命草×3"),
        *(
            "救命草(30G)×3",
            "救命草×3 90G",
            "救命草×3（HP回復）",
            "救命草（威力10）×3",
            "薬草：救命草×3",
            "''救命草''×3",
        ),
        *("|救命草|3|", "|救命草《きゅうめいそう》×3", "[救命草#aB3]×3", "救命草\n救命草×2", "救命草、救命草、救命草"),
        *("Lifegrass x3", "3 Lifegrass", "3x life grass", "LIFEGRASS (3)", "<Lifegrass> x 3", "Herbs: Lifegrass 3 pcs"),
    ],
)
def test_three_of_a_thing(text):
    assert carried(text) == ({"Lifegrass": 3}, [], {})


@pytest.mark.parametrize(
    "text",
    [
        *(f"ヒーリングポーション×2{joint}魔香草" for joint in ("\n", "、", "，", "　", "／", "・", "; ", "")),
        "ヒーリング・ポーション2本　魔香草1つ",
        "ﾋｰﾘﾝｸﾞﾎﾟｰｼｮﾝ×2 魔香草 救命草×0",
        "2 Healing Potions and 1 Magic Herb",
        "Healing Potion x2, Magic Herb",
    ],
)
def test_several_things_in_a_line(text):
    assert carried(text) == ({"Healing Potion": 2, "Magic Herb": 1}, [], {})


@pytest.mark.parametrize(
    ("text", "stones"),
    [
        *((f"魔晶石{rest}", [5, 5]) for rest in ("（5点）×2", "5点×2", "(5)x2", "5×2", "⑤×2", " 5点 2個", "(5点×2)")),
        *((text, [5, 5]) for text in ("5点魔晶石×2", "〈魔晶石（５点）〉×２", "5点の魔晶石2個", "魔晶石(MP5)×2")),
        *(
            (text, [5, 5])
            for text in ("Mana Stone (5) x2", "Mana Stone (5 MP) x2", "2x Mako Stone (5 MP)", "2 5-point mana stones")
        ),
        *((text, [5]) for text in ("魔晶石5点", "魔晶石（5）", "Mana Stone 5pts", "魔晶石（5点）500G")),
        *(
            (text, [5, 5, 3])
            for text in (
                "魔晶石：5点×2、3点×1",
                "魔晶石（5点×2、3点）",
                "魔晶石5点×2　魔晶石3点",
                "魔晶石5点×2、魔晶石3点",
                "5点魔晶石×2、3点魔晶石",
                "魔晶石(5点)×2/(3点)×1",
            )
        ),
    ],
)
def test_mana_stones(text, stones):
    assert carried(text) == ({}, stones, {})


@pytest.mark.parametrize(
    "text",
    [
        *("魔晶石", "魔晶石×3", "魔晶石5", "魔晶石（25点）", "魔晶石（0点）", "魔晶石（5点）×999", "魔晶石5点×2→1"),
        *(
            "救命草×3→1",
            "救命草×5（残り2）",
            "救命草×3　使用済み",
            "救命草×2～3",
            "救命草×?",
            "救命草×3-1",
            "救命草×1.5",
        ),
        *("救命草 □□☑", "%%救命草%%", "購入予定：救命草×3", "救命草 30", "救命草×1,000", "救命草×2×3", "2 救命草 3"),
        *(
            "救命草×10000",
            "救命草の種",
            "特製救命草",
            "ヒーリングポーション+2",
            "ヒーリングポーション +2",
            "救命草×3/5",
        ),
        *("魔晶石(5)(3)", "救命草（計5）", "救命草 十二個", "救命草、3個", "Healing Potion, 3"),
        *("Greater Healing Potion", "Healing Potion recipe", "Healing Potion x2 (used)", "Healing Potion II"),
    ],
)
def test_what_is_in_doubt_is_left_out_and_quoted(text):
    items, stones, warned = carried(f"魔香水\n{text}")
    assert (items, stones, list(warned)) == ({"Magic Perfume": 1}, [], ["sheet_doubtful_items"])


def test_other_gear_is_named_in_one_warning():
    items, _, warned = carried("冒険者セット　救命草×2\nロープ、テント\n\n" + "\n".join(f"品{n}" for n in range(7)))
    assert items == {"Lifegrass": 2}
    assert str(warned["sheet_other_items"]).endswith(
        "冒険者セット, ロープ, テント, 品0, 品1, 品2, 品3, 品4, and 2 more."
    )


def test_any_jumble_gives_only_numbers_that_were_written():
    words = [
        *"()（）×x*:、,/・ 　\n|〈〉<>&-+.点個本\ue000\x1b",
        "救命草",
        "魔晶石",
        "Mana Stone",
        "7",
        "７",
        "MP",
        "pts",
        "G",
    ]
    dice = random.Random(14)
    for _ in range(400):
        chosen = dice.choices(words, k=dice.randint(1, 12))
        items, stones, warned = carried("".join(chosen))
        assert set(stones) <= {7}
        assert set(items) <= {"Lifegrass"}
        if "救命草" in chosen:
            assert items or "sheet_doubtful_items" in warned


def test_a_spare_ring_in_the_bag_is_not_counted():
    items, _, warned = carried("巧みの指輪×3\nAgility Ring\n救命草")
    assert (items, list(warned)) == ({"Lifegrass": 1}, ["sheet_other_items"])

import json
import random
from fractions import Fraction

import pytest

from bolas.encounter import Encounter
from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.ytsheet import read_ytsheet
from bolas.rules.sword_world.ytsheet.fields import evaluate
from tests.cast import YTSHEET

SAMPLES = YTSHEET
FIGHTER, FENCER, DRAGON = (json.loads(path.read_text(encoding="utf-8")) for path in sorted(SAMPLES.glob("*.json")))
NO_SHIELD = {"defTotal1CheckArmour2": None}


def imported(sample, **changes):
    """Read a sample with some fields changed, or left out where None. Return the table and each warning's code."""
    export = {key: value for key, value in {**sample, **changes}.items() if value is not None}
    table, warnings = read_ytsheet(export)
    return table, {warning.place: warning.code for warning in warnings}


def refusal(sample, **changes):
    with pytest.raises(InvalidInput) as caught:
        imported(sample, **changes)
    return caught.value.place, caught.value.code


def picked(table, *keys):
    return tuple(table.get(key) for key in keys)


def status_of(table):
    return Encounter.start("sw2.0", [table], first=table["side"]).status(table["id"])


def test_a_fighter_keeps_the_sheets_totals():
    table, _ = imported(FIGHTER)
    assert picked(table, "name", "side", "race", "level", "hp", "mp") == ("試験子", "party", "human", 5, 45, 13)
    assert picked(table, "evasion", "defense", "fortitude", "willpower", "initiative") == (7, 6, 7, 7, 5)
    assert picked(table, "strength", "strength_bonus", "metal_armor") == (16, 2, True)
    assert table["feats"] == ["Weapon Proficiency/Tangling", "Dual Wielding", "Tenacity"]
    assert table["shield"] == {"id": "試験盾", "hand": "left", "evasion": 0, "defense": 1}
    assert [picked(each, "category", "accuracy", "power", "critical", "extra_damage") for each in table["weapons"]] == [
        ("sword", 8, 15, 10, 7),
        ("tangling", 7, 8, 12, 8),
    ]
    assert "tester" not in json.dumps(table)


def test_a_fencers_messy_numbers_nameless_grip_and_planned_feat():
    table, warned = imported(FENCER)
    assert [picked(each, "id", "hand", "power", "critical") for each in table["weapons"]] == [
        ("試験剣", "right", 8, 9),
        ("試験剣-2h", "both", 18, 9),
    ]
    assert table["feats"] == ["Lethal Strike"]
    assert warned["combatFeatsLv9"] == "sheet_planned_feat"
    assert table["magic"] == {"sorcerer": {"level": 3, "power": 4}}
    assert warned["weapon1Crit"] == "sheet_fencer"


def test_a_monster_has_standard_values_and_lettered_sections():
    table, warned = imported(DRAGON)
    assert picked(table, "kind", "side", "level", "mp") == ("monster", "foes", 6, 20)
    assert picked(table, "fortitude", "willpower", "initiative", "parts") == (8, 7, 13, ["wings"])
    assert [picked(each, "id", "accuracy", "damage", "hp", "core", "uses") for each in table["sections"]] == [
        ("胴体", 8, "2d+7", 80, True, "head"),
        ("翼A", 7, "2d+5", 30, None, "special"),
        ("翼B", None, None, 30, None, None),
    ]
    assert {"status1Hp", "parts"} <= warned.keys()
    assert table["weak_point"] == {"value": 16, "against": "fire", "bonus": 3}
    assert table["abilities"] == [{"name": "Flight", "section": "胴体"}]


@pytest.mark.parametrize(
    ("changes", "holding", "defense"),
    [
        ({}, ["試験剣", "試験盾"], 6),
        ({"weapon1Usage": "2H"}, ["試験盾", "試験鞭"], 6),
        ({"weapon1Usage": "2H", "weapon2Usage": "振2H"}, ["試験剣"], 5),
        ({"weapon1Usage": "1H#"}, ["試験盾", "試験鞭"], 6),
        ({**NO_SHIELD, "defenseTotal1Def": "5"}, ["試験剣", "試験鞭"], 5),
        ({**NO_SHIELD, "weapon2Category": "メイス", "combatFeatsLv3": None}, ["試験剣"], 6),
    ],
)
def test_hands_suit_the_gear(changes, holding, defense):
    status = status_of(imported(FIGHTER, **changes)[0])
    assert (status["holding"], status["defense"]) == (holding, defense)


@pytest.mark.parametrize(
    ("field", "typed", "key", "value"),
    [
        ("weapon1Crit", "➈", "critical", 9),
        ("weapon1Crit", "⑫ー1", "critical", 11),
        ("weapon1Crit", "⑦", "critical", 8),
        ("weapon1Crit", "―", "critical", 13),
        ("weapon1Crit", None, "critical", 10),
        ("weapon1Rate", 20, "power", 20),
        ("weapon1Rate", 20.0, "power", 20),
        ("weapon1Rate", " ２０　", "power", 20),
        ("weapon1Rate", "20/30", "power", 20),
        ("weapon1Category", "Swords", "category", "sword"),
        ("weapon1Category", "Entangle", "category", "tangling"),
        ("weapon1Category", "投擲", "thrown", True),
        ("weapon1Category", "ガン", "magic_damage", True),
        ("weapon1Category", "ガン（物理）", "magic_damage", None),
        ("weapon1Usage", "1H投", "thrown", None),
        ("weapon1Name", "[Black &amp; Blue#a1B2]&lt;br&gt;Blade", "id", "black-blue-blade"),
    ],
)
def test_a_weapons_value_shapes(field, typed, key, value):
    assert imported(FIGHTER, **{field: typed})[0]["weapons"][0].get(key) == value


def test_a_weapon_without_power_is_left_out_unless_it_entangles():
    table, warned = imported(FIGHTER, weapon1Rate=None, weapon2Rate="－", weapon2Usage="1H投")
    assert [picked(each, "id", "harmless", "thrown") for each in table["weapons"]] == [("試験鞭", True, True)]
    assert (warned["weapon1Rate"], warned["weapon2Rate"]) == ("sheet_no_power", "sheet_harmless")


def test_boosts_count_towards_strength_and_proficiency_towards_the_shield():
    table, _ = imported(FIGHTER, sttAddC="2", sttEquipC="１", masteryShield="1", initiative="0", mpTotal="なし")
    assert (table["strength"], table["shield"]["defense"], table.get("initiative"), table["mp"]) == (19, 2, None, 0)


def test_a_weapon_that_the_rules_will_refuse_is_pointed_out():
    _, warned = imported(FIGHTER, weapon1Reqd="17", combatFeatsLv1=None, masteryEntangle=None)
    assert (warned["weapon1Reqd"], warned["weapon2Category"]) == ("sheet_too_heavy", "sheet_untrained")


@pytest.mark.parametrize(
    ("typed", "race", "weakness"),
    [
        ("Elf", "elf", None),
        ("ナイトメア（ドワーフ）", "nightmare", "fire"),
        ("Nightmare (Human-born)", "nightmare", "earth"),
        ("エルフ（スノウエルフ）", "elf", None),
        ("リカント", "lykant", None),
        ("Dwarv", "other", None),
        (None, "other", None),
    ],
)
def test_races(typed, race, weakness):
    assert picked(imported(FIGHTER, race=typed)[0], "race", "weakness") == (race, weakness)


def test_a_near_miss_is_left_out_rather_than_refusing_the_sheet():
    table, warned = imported(FIGHTER, combatFeatsLv3="Hover", combatFeatsAuto="タフネス,魔法拡大／数")
    assert table["feats"] == ["Weapon Proficiency/Tangling", "Tenacity", "Toughness", "Metamagic: Targets"]
    assert warned["combatFeatsLv3"] == "sheet_near_miss"


@pytest.mark.parametrize(
    "old",
    [
        {"defenseTotalAllEva": "7", "defenseTotalAllDef": "6", "armourName": "鎧", "shieldName": "盾", "shieldDef": 1},
        {
            "defenseTotal1Eva": "7",
            "defenseTotal1Def": "6",
            "armour1Name": "鎧",
            "shield1Name": "盾",
            "shield1Def": "1",
            "defTotal1CheckArmour1": "1",
            "defTotal1CheckShield1": "1",
        },
    ],
)
def test_old_exports(old):
    bare = {key: value for key, value in FIGHTER.items() if not key.startswith(("armour", "def", "gameVersion"))}
    table, warned = imported(bare, **old)
    assert (table["evasion"], table["defense"], table["shield"]["defense"], table["metal_armor"]) == (7, 6, 1, False)
    assert "sheet_armour_kind" in warned.values()


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"status1Damage": "2d"}, "damage", "2d"),
        ({"status1Damage": "2D6 - 1"}, "damage", "2d-1"),
        ({"status1Damage": "２ｄ＋７＋２"}, "damage", "2d+9"),
        ({"status1Damage": 12}, "damage", "12"),
        ({"status1Accuracy": "9（16）"}, "accuracy", 9),
        ({"status1Accuracy": "(16)"}, "accuracy", 9),
        ({"status1Accuracy": None}, "accuracy", 8),
        ({"status1Accuracy": None, "status1AccuracyFix": None, "status1Damage": "2d+"}, "damage", None),
        ({"status1Hp": "1,200"}, "hp", 1200),
        ({"status1Hp": "(40+5)*2"}, "hp", 90),
        ({"status1Hp": "45/2"}, "hp", 23),
        ({"status1Defense": "ー"}, "defense", 0),
        ({"status1Style": "Bite (Main Body)", "coreParts": "main body"}, "core", True),
    ],
)
def test_a_sections_value_shapes(changes, key, value):
    assert imported(DRAGON, **changes)[0]["sections"][0].get(key) == value


@pytest.mark.parametrize(
    ("field", "typed", "key", "value"),
    [
        ("initiative", "12/15", "initiative", 12),
        ("initiative", "12 (15)", "initiative", 12),
        ("lv", "6+", "level", 6),
        ("vitResist", "7(15)", "fortitude", 7),
        ("mndResist", "(16)", "willpower", 9),
        ("taxa", "アンデッド", "has_lungs", False),
    ],
)
def test_a_guess_comes_with_a_warning(field, typed, key, value):
    table, warned = imported(DRAGON, **{field: typed})
    assert table[key] == value
    assert field in warned


@pytest.mark.parametrize("placeholder", ["※", "※-2", "&#x203B;+3", "?", "1 2", "3.5", "1%0", "(1"])
@pytest.mark.parametrize(
    "field",
    ["lv", "vitResist", *(f"status2{part}" for part in ("Accuracy", "Damage", "Defense", "Hp"))],
)
def test_a_placeholder_is_refused_by_field_name(field, placeholder):
    assert refusal(DRAGON, **{field: placeholder}) == (field, "sheet_not_a_figure")


@pytest.mark.parametrize("placeholder", ["※", "&#x203B;+3", "?"])
@pytest.mark.parametrize(("field", "key", "blank"), [("status2Mp", "mp", "0"), ("initiative", "initiative", "")])
def test_a_placeholder_that_a_monster_can_fight_without_is_left_out(field, key, blank, placeholder):
    table, warnings = read_ytsheet(DRAGON | {field: placeholder})
    assert table.get(key) == read_ytsheet(DRAGON | {field: blank})[0].get(key)
    assert (field, "sheet_figure_left_out") in [(each.place, each.code) for each in warnings]


@pytest.mark.parametrize(
    ("sample", "field", "typed", "code"),
    [
        (FIGHTER, "hpTotal", None, "sheet_blank"),
        (FIGHTER, "hpTotal", "0", "out_of_range"),
        (FIGHTER, "hpTotal", "1000*1001", "limit_number"),
        (FIGHTER, "hpTotal", [45], "wrong_shape"),
        (FIGHTER, "characterName", "a" * 1001, "limit_text"),
        (FIGHTER, "type", "i", "sheet_other_type"),
        (FIGHTER, "result", "リクエストされたシートは見つかりませんでした。", "sheet_not_exported"),
        (DRAGON, "status1Damage", "2d+", "sheet_not_a_figure"),
        (DRAGON, "status1Damage", "101d", "limit_pool"),
        (DRAGON, "statusNum", 33, "limit_sections"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals(sample, field, typed, code):
    assert refusal(sample, **{field: typed}) == (field, code)


def test_a_mount_uses_its_levels_rows_and_its_first_sections_resistances():
    mount = {"type": "m", "mount": "1", "monsterName": "Test horse", "lvMin": "3", "lvMax": "5", "statusNum": "2"}
    for row, figures in {
        "1": (4, 20, 5, 3),
        "2": (4, 10, "―", "―"),
        "1-3": (6, 30, 7, 5),
        "2-3": (6, 15, "―", "―"),
    }.items():
        mount |= {f"status{row}{k}": v for k, v in zip(("Evasion", "Hp", "Vit", "Mnd"), figures, strict=True)}
    for typed, expected in [("5", (5, 7, 5, 45)), ("9", (5, 7, 5, 45)), ("3", (3, 5, 3, 30)), (None, (3, 5, 3, 30))]:
        table, _ = imported(mount, lv=typed)
        assert (*picked(table, "level", "fortitude", "willpower"), status_of(table)["hp"]) == expected


def test_cores_perception_and_an_immune_monster_with_a_name_of_its_own():
    table, _ = imported(DRAGON, coreParts="翼（すべて）", perception="魔法", monsterName="ブロブ", characterName="Bob")
    assert [each.get("core") for each in table["sections"]] == [None, True, True]
    assert picked(table, "id", "cores", "perception", "immune_to_entanglement") == ("bob", "all", "magic", True)


def test_keys_may_be_in_any_case():
    assert imported({f" {key.upper()}": value for key, value in FIGHTER.items()}) == imported(FIGHTER)


def random_sum(rng, depth):
    """Build a sum and its value together."""
    if not depth or rng.random() < 0.2:
        number = rng.randrange(1, 2000)
        return rng.choice([str(number), f"{number:,}"]), Fraction(number)
    (left, a), (right, b), (third, c) = (random_sum(rng, depth - 1) for _ in range(3))
    choices = [(f"({left}+{right}*{third})", a + b * c), (f"({left} - {right}-{third})", a - b - c)]
    return rng.choice(
        [*choices, (f"({left}/{right}×{third})", a / b * c), (f"({left}%{right})", a % b)] if b else choices
    )


def test_arithmetic_on_random_sums():
    rng = random.Random(1)
    for _ in range(300):
        text, value = random_sum(rng, 3)
        assert evaluate(text) == value, text


def test_arithmetic_on_random_text_gives_a_value_only_for_a_balanced_sum():
    rng = random.Random(2)
    for _ in range(5000):
        text = "".join(rng.choices("0123456789+-*/%(),. ９⑨➈ー※d_٣", k=rng.randrange(8)))
        if evaluate(text) is not None:
            assert text.count("(") == text.count(")"), text
            assert not set(text) & set(".※d_٣"), text


@pytest.mark.parametrize("text", ["(" * 400 + "1" + ")" * 400, "-" * 1000 + "1", "1+" * 600 + "1", "9**9"])
def test_arithmetic_is_bounded(text):
    assert evaluate(text) is None


def test_a_damaged_export_is_refused_or_fights():
    rng = random.Random(3)
    junk = [
        None,
        "",
        "-",
        "※",
        "0",
        "-3",
        "7(14)",
        "(",
        "2d",
        "盾",
        "（）",
        "\ud800",
        "9" * 900,
        1e999,
        True,
        [],
        {},
        2,
    ]
    outcomes = set()
    for _ in range(400):
        sample = rng.choice([FIGHTER, FENCER, DRAGON])
        try:
            table, _ = imported(sample, **{key: rng.choice(junk) for key in rng.sample(sorted(sample), 3)})
        except InvalidInput as error:
            assert error.place in sample or error.place.startswith("status"), error
            outcomes.add("refused")
        else:
            assert status_of(table)["hp"] > 0
            outcomes.add("fights")
    assert outcomes == {"refused", "fights"}

"""Monsters' unique skills, weak points and loot, imported from invented entries and played.

The serpent's sections are red-head, grey-head, body, coilA and coilB. The beast's are head, body, wingA and wingB.
"""

import json
import random
import tomllib

import pytest

from bolas.encounter import Sheet
from bolas.hosts.files.toml_text import combatant_toml
from bolas.replay.story.views import View
from bolas.rules.sword_world import SWORD_WORLD
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.ytsheet import import_ytsheet
from bolas.rules.sword_world.ytsheet.skills.grammar import grammar
from tests.cast import YTSHEET, fight, hero
from tests.rules.sword_world.kit import refusal

EXPORTS = YTSHEET / "exports"
SERPENT, JAPANESE_SERPENT = (
    json.loads((EXPORTS / f"monster-with-skills-{each}.json").read_text(encoding="utf-8")) for each in ("en", "ja")
)
BEAST = SERPENT | {"parts": "4", "coreParts": "Head", "statusNum": "3", "status3Accuracy": "8", "status3Damage": "2d+5"}
BEAST |= {"status1Style": "Bite (Head)", "status2Style": "Claw (Body)", "status3Style": "Gust (Wing) x 2"}
BEAST = {key: value for key, value in BEAST.items() if not key.startswith("status4")}
LONE = {key: value for key, value in BEAST.items() if not key.startswith(("status2", "status3"))}
LONE |= {"statusNum": "1", "partsNum": "1", "parts": "", "coreParts": "", "status1Style": "Bite"}
FAILS, PASSES = [1, 2], [6, 5]


def entry(heading, prose=""):
    return f"<p><strong>{heading}</strong></p><p>{prose}</p>"


def read(heading, prose="", base=BEAST):
    return import_ytsheet(base | {"skills": entry(heading, prose)})


def statuses(sheet):
    return {each.name: each.status for each in sheet.abilities}


def codes(sheet):
    return [each.code for each in sheet.warnings if each.code != "sheet_guessed"]


def against(sheet, *heroes, **settings):
    return fight(*(heroes or [hero()]), sheet.table | {"id": "it"}, **{"first": "foes", **settings})


def warnings_on_loading(table):
    reader = SWORD_WORLD.reader()
    sheet = reader.read(Sheet, table)
    SWORD_WORLD.vet(sheet, Options(edition="2.5"), reader.warnings)
    return [each.code for each in reader.warnings]


def test_the_english_sample():
    sheet = import_ytsheet(SERPENT)
    assert [name for name, status in statuses(sheet).items() if status == "automated"] == [
        *("Poison Immunity", "Fire Immunity", "Cinder Breath", "sorcerer", "Magic Aptitude", "Targeting"),
        *("Metamagic: Targets", "Venom", "Regeneration", "Attack Obstacle"),
    ]
    assert list(statuses(sheet).items())[-2:] == [("Kiln Song", "partly"), ("Smells of Bread", "no_effect")]
    assert sheet.abilities[2].heading == "►Cinder Breath / 9 (16) / Fortitude / Half"
    assert (sheet.table["reputation"], sheet.table["magic"]) == (12, {"sorcerer": {"level": 4, "power": 6}})
    assert {"name": "Attack Obstacle", "value": 4, "section": "red-head", "guard": "body"} in sheet.table["abilities"]
    assert codes(sheet) == warnings_on_loading(sheet.table) == []


def test_the_japanese_sample_gives_each_skill_to_its_section():
    table = import_ytsheet(JAPANESE_SERPENT).table
    assert table["magic"]["sorcerer"]["sections"] == ["頭部"]
    assert [
        each for each in table["abilities"] if isinstance(each, str) or each["section"] != "頭部" or "guard" in each
    ] == [
        "Poison Immunity",
        "Fire Immunity",
        {"name": "Regeneration", "value": 4, "section": "胴体"},
        {"name": "Attack Obstacle", "value": 4, "section": "頭部", "guard": "胴体"},
        {"name": "Double Attack", "section": "尾A"},
        {"name": "Double Attack", "section": "尾B"},
    ]
    assert [row["roll"] for row in table["loot"]] == ["always", "2-8", "9+"]
    assert warnings_on_loading(table) == []


@pytest.mark.parametrize(("export", "name"), [(SERPENT, "Cinder Breath"), (JAPANESE_SERPENT, "火の粉のブレス")])
def test_a_breath_deals_its_dice_to_an_area_and_sits_out_a_turn(export, name):
    scene = against(import_ytsheet(export), hero(), hero("bram"), hero("dwarf", race="dwarf"))
    # Against 16, Fortitude 7 fails on 3 and passes on 11. 2d+7 on 3 and 4 is 14, and a Dwarf takes no fire damage.
    dice = {"resist": [*FAILS, *PASSES, *FAILS], "damage": [3, 4] * 3}
    scene.when("use", "it", ability=name, targets=["mira", "bram", "dwarf"], dice=dice)
    scene.then("mira", hp=26).then("bram", hp=33).then("dwarf", hp=40).end_turns("it", "mira", "bram", "dwarf")
    scene.refuses("cooling_down", "use", "it", ability=name, target="mira")


def test_venom_comes_only_with_the_bite():
    scene = against(import_ytsheet(SERPENT))
    # The lash is 2d+5 and the bite 2d+8, against Defense 4. The venom adds 5.
    scene.when("attack", "it", target="mira", section="coilA", dice={"evasion": FAILS, "damage": [3, 4]})
    scene.then("mira", hp=32)
    dice = {"evasion": FAILS, "damage": [3, 4], "resist": FAILS}
    scene.when("attack", "it", target="mira", section="red-head", dice=dice).then("mira", hp=16)


@pytest.mark.parametrize(("defense", "hp"), [(4, 40 - 11 - 4), (15, 40)])
def test_a_poison_that_needs_a_wound(defense, hp):
    prose = "If a Bite deals 1 or more applied damage, the wound festers for 4 Poison magic damage."
    scene = against(read("◯Fester / 8 (15) / Fortitude / Neg", prose, LONE), hero(defense=defense))
    dice = {"evasion": FAILS, "damage": [3, 4], **({"resist": FAILS} if hp < 40 else {})}
    scene.when("attack", "it", target="mira", dice=dice).then("mira", hp=hp)


def test_a_skill_for_the_gm_rolls_its_check_and_spends_the_action():
    scene = against(read("►Lull/8 (15)/Willpower/Negates", "The listener hums along.", LONE))
    scene.when("use", "it", ability="Lull", target="mira", dice={"resist": FAILS}).then("mira", hp=40)
    assert [event.total for event in scene.events("check_made")] == [15, 10]
    assert [event.spared for event in scene.events("spell_resolved")] == ["for_the_gm"]
    assert refusal(scene, "attack", "it", target="mira")[0] == "major_action_spent"


def test_the_text_is_for_the_gm_alone():
    scene = against(import_ytsheet(SERPENT), hero(knowledge=9, classes={"sage": 3}), first="party")
    scene.when("identify", "mira", target="it", dice={"knowledge": [4, 4]})
    seen = json.dumps(SWORD_WORLD.revealed(scene.encounter.state, "it", "party"))
    assert "Cinder Breath" in seen and '"against": "water"' in seen
    assert not any(secret in seen for secret in ("Kiln Song", "warmth", "Bread", "sparks"))
    assert "towards the warmth" in repr(View.of(scene.encounter).sheet_of("it"))


def test_flight_counts_once_however_many_wings_have_it():
    wings = JAPANESE_SERPENT | {"status3Style": "翼（翼）", "status4Style": "翼（翼）", "skills": "●翼<br>○飛行"}
    scene = against(import_ytsheet(wings))
    scene.when("attack", "it", target="mira", section="頭部", dice={"evasion": [6, 6]})
    assert scene.events("check_made")[0].total == 9 + 7 + 1


@pytest.mark.parametrize("edition", ["2.0", "2.5"])
def test_the_entrys_numbers_come_before_either_editions(edition):
    sheet = read("🗨Cleave I", "It swings at up to 2 foes, with damage reduced by 1.", LONE)
    scene = against(sheet, hero(), hero("bram"), hero("cara"), edition=edition)
    scene.when("declare_feat", "it", feat="Cleave")
    assert refusal(scene, "attack", "it", targets=["mira", "bram", "cara"])[0] == "too_many_sections"
    scene.when("attack", "it", targets=["mira", "bram"], dice={"evasion": FAILS * 2, "damage": [3, 4] * 2})
    scene.then("bram", hp=40 - (15 - 1 - 4))


def on(name, *sections, **keys):
    return [{"name": name, **keys, "section": section} for section in sections]


@pytest.mark.parametrize(
    ("heading", "prose", "listed"),
    [
        ("◯Poison, Disease & Psychic Type Immunity", "", ["Poison Immunity", "Disease Immunity", "Psychic Immunity"]),
        ("◯Water/Ice Immunity, Weak to Fire", "", ["Water Immunity", "Fire Vulnerability"]),
        ("[常]毒・病気無効　〇炎に弱い", "", ["Poison Immunity", "Disease Immunity", "Fire Vulnerability"]),
        ("◯Flight II", "Aloft, it has +2 in melee, until a Wing is at 0 HP.", ["Flight II"]),
        ("◯Regeneration 6 points", "Each Wing mends as the round ends.", on("Regeneration", "wingA", "wingB", value=6)),
        ("◯Regeneration", "It regains 3 HP a round.", [{"name": "Regeneration", "value": 3}]),
        ("◯Painful Strike", "On a 2d roll of 10 or more, add +4 damage.", [{"name": "Painful Strike", "value": 4}]),
        ("◯Fire Vulnerability", "Flames do 5 more.", [{"name": "Fire Vulnerability", "value": 5}]),
        ("🗨Tail Sweep", "Hits up to 3.", [{"name": "Tail Sweep", "value": 3}]),
        ("◯Hug", "Each turn the prey takes 2d+9 physical damage.", [{"name": "Hug", "damage": "2d+9"}]),
        ("◯Mana Coating (2)", "", [{"name": "Mana Coating", "value": 2}]),
        ("◯3 Actions", "The Head is tireless.", on("Multiple Actions", "head", value=3)),
        ("○複数回行動＝２回", "", [{"name": "Multiple Actions", "value": 2}]),
        ("►Twin Strike & Double Attack", "Two claw swipes.", on("Twin Strike", "body") + on("Double Attack", "body")),
        ("〆２回攻撃＆双撃", "", ["Twin Strike", "Double Attack"]),
        ("◯Sword's Grace / Change Fate", "", ["Change Fate"]),
        ("🗨Power Attack II", "Gains +12 damage, at a -2 penalty to Evasion.", ["Power Strike II"]),
        ("☑全力攻撃Ⅰ", "打撃点を+4点します。回避力判定に-2のペナルティ修正を受けます。", ["Power Strike"]),
        ("🗨️Mana Strike = +7", "", [{"name": "Mana Strike", "value": 7}]),
        ("🗨△Cover I", "As the feat (see p. 12).", ["Cover"]),
        ("⏩△Techniques", "Knows [Cat’s Eyes] and [Beetleskin].", ["Cat's Eyes", "Beetleskin"]),
        ("☆練技", "【マッスルベアー】を使います。", ["Bear Muscle"]),
        ("◯Magical Aptitude", "It has Targeting and Metamagic/Time.", ["Targeting", "Metamagic: Time"]),
        ("◯Coiling", "A Claw holds its prey at -2, until de-bonding.", on("Entanglement", "body")),
        (
            "◯Attack Obstacle = Impossible • +4",
            "Nobody reaches the Head. Once the Body has 0 HP or less, they can.",
            on("Attack Obstacle", "head", value="impossible", ranged=4, guard="body"),
        ),
    ],
)
def test_shipped_skills(heading, prose, listed):
    sheet = read(heading, prose)
    assert sheet.table.get("feats", []) + sheet.table.get("abilities", []) == listed
    assert set(statuses(sheet).values()) == {"automated"} and warnings_on_loading(sheet.table) == []


def melee(stat, value):
    return {"add": value, "to": stat, "when": "melee"}


@pytest.mark.parametrize(
    ("heading", "prose", "keys"),
    [
        ("◯Psychic (Weak) Immunity", "", {"effects": [{"soften": "ignore", "when": ["psychic", "weak"]}]}),
        (
            "🗨Mana Strike = +9 damage",
            "It risks a -1 penalty to Willpower and Fortitude.",
            {
                "effects": [melee("damage", 9) | {"when": "melee and not further_target"}],
                "lasting": [{"add": -1, "to": each} for each in ("willpower", "fortitude")],
            },
        ),
        ("🗨Feint", "+3 to Accuracy, -5 damage.", {"effects": [melee("accuracy", 3), melee("damage", -5)]}),
        (
            "◯Slate Hide",
            "Edged weapons treat its Defense as 4 higher.",
            {"effects": [{"add": 4, "to": "defense", "when": "edged"}]},
        ),
        (
            "◯Numbing/7(14)/Fortitude/Negates",
            "When a Claw hits, the limb is at a - 2 penalty to Accuracy for 1 minute.",
            {"sections": ["body"], "standard_value": 7, "lasting": [{"add": -2, "to": "accuracy"}]},
        ),
    ],
)
def test_skills_with_their_own_numbers(heading, prose, keys):
    sheet = read(heading, prose)
    (skill,) = sheet.table["unique_skills"]
    assert {key: skill[key] for key in keys} == keys and statuses(sheet) == {skill["name"]: "automated"}


@pytest.mark.parametrize(
    ("heading", "prose", "status", "use"),
    [
        (
            "►Jet/14/Evasion/Neg",
            "Range: 1 (10m), for 2d + 3 physical damage.",
            "automated",
            {"standard_value": 7, "damage": "2d+3", "physical": True, "range": 10},
        ),
        (
            "►Sleet / 6(13) / Willpower / Half",
            "Deals 2d points of Water/Ice type magic damage. Costs 4 MP.",
            "automated",
            {"damage": "2d", "element": "water", "mp": 4, "cooldown": None, "area": None},
        ),
        (
            "⏩Glare/6 (13)/Willpower/Temporary",
            "A -1 penalty to Evasion for 30 seconds (3 rounds). Once per round.",
            "automated",
            {"action": "minor", "resist": "temporary", "duration": 3, "once_a_turn": True},
        ),
        (
            "＞雷鳴／６（１３）／生命抵抗力／半減",
            "「対象：1エリア（半径4m）／10」に「2d+2」点の雷属性の魔法ダメージ。1日に2回まで。",
            "automated",
            {"area": 10, "element": "lightning", "daily": 2},
        ),
        ("►Slam/Can't", "It deals 8 physical damage.", "automated", {"certain": True, "resist": "none", "damage": "8"}),
        (
            "►Gale/6 (13)/Fortitude/Half",
            "Deals 2d+4 Wind magic damage. Victims cannot speak.",
            "partly",
            {"damage": "2d+4"},
        ),
        ("►Rot/6 (13)/Fortitude/Neg", "2d+4 Poison magic damage at the end of each turn.", "partly", {"damage": None}),
        ("►Hail/6 (13)/Fortitude/Half", "Deals 2d x 3 magic damage.", "partly", {"damage": None}),
        (
            "►Hail/6 (13)/Fortitude/Half",
            "Deals 2d+3 magic damage, or 2d+9 magic damage at night.",
            "partly",
            {"damage": None},
        ),
        (
            "►Sap/6 (13)/Willpower/Neg",
            "Deals 2d magic damage to MP.",
            "automated",
            {"do": [{"harm": 0, "dice": "2d", "of": "mp"}]},
        ),
        ("◯Lurk/13/Danger Sense/Negates", "", "partly", {"standard_value": 6, "resist": "none", "action": "minor"}),
        ("►Abyssal Magic 3 Level/Magic Power 5 (12)", "", "partly", {"standard_value": 5}),
    ],
)
def test_uses(heading, prose, status, use):
    sheet = read(heading, prose)
    (skill,) = sheet.table["unique_skills"]
    assert {key: skill["use"].get(key) for key in use} == use and statuses(sheet) == {skill["name"]: status}


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        ("◯Painful Strike", ""),
        ("◯Painful Strike", "On a roll of 9 or more, +4 damage."),
        ("◯Regeneration = 2d points", ""),
        ("◯Regeneration = 4", "It recovers 6 HP."),
        ("◯Multiple Actions", ""),
        ("🗨Mana Strike", ""),
        ("⏩Recovery", ""),
        ("◯Attack Obstacle = +4 • None", "The Head is high up while either Wing is above 0 HP."),
        ("◯Invisible", "Attackers are at -6."),
        ("◯Pack Hunter", "Gains a bonus for each friend."),
        ("◯Unexplained", ""),
        ("No Sign = 5", "<script>alert({0})</script>"),
    ],
)
def test_no_number_is_guessed(heading, prose):
    sheet = read(heading, prose)
    (skill,) = sheet.table["unique_skills"]
    assert skill["manual"] and skill["text"] == [heading, *filter(None, [prose])] and "lasting" not in skill
    assert all(each.keys() == {"at", "remind"} for each in skill.get("effects", ()))
    assert (prose or heading) in (skill.get("use") or skill["effects"][0])["remind"]
    assert list(statuses(sheet).values()) == ["manual"] and not {"feats", "abilities"} & sheet.table.keys()


@pytest.mark.parametrize(
    ("heading", "magic"),
    [
        ("►Truespeech Magic, Spiritualism Magic 5 Level /Magic Power 8 (15)", {"sorcerer": (5, 8), "conjurer": (5, 8)}),
        ("►Divine Magic 6 Level & Fairy Magic 4 Level/Magic Power 9(16)", {"priest": (6, 9), "fairy_tamer": (4, 9)}),
        ("►Magitech Level 3 / Magic Power (12)", {"artificer": (3, 5)}),
        ("〆真語魔法、操霊魔法２レベル／魔力４（１１）", {"sorcerer": (2, 4), "conjurer": (2, 4)}),
    ],
)
def test_schools(heading, magic):
    assert read(heading).table["magic"] == {school: {"level": a, "power": b} for school, (a, b) in magic.items()}


def test_a_fairy_knows_only_the_spells_of_its_type():
    scene = against(read("◯Type: Fire/Magic Power 9 (16)", base=LONE | {"taxa": "Fairy", "lv": "4"}))
    spells = [each for each in scene.encounter.state["it"].abilities if each.ability.kind == "spell"]
    assert {(each.ability.contract, each.magic_power) for each in spells} == {("fire", 9)}
    assert "Fire Bolt" in [each.name for each in spells] and max(each.ability.level for each in spells) <= 4


def test_nothing_is_dropped_for_its_name_or_place():
    skills = "A loose remark.<br>●Antlers<br>" + entry("◯Regeneration = 3") + entry("◯Regeneration = 5")
    skills += entry("►Truespeech Magic 4 Level/Magic Power 6 (13)") + entry("►Lightning/6 (13)/Willpower/Neg")
    sheet = import_ytsheet(BEAST | {"skills": skills + entry("Body◯Attitude Control") + "<p>None.</p>"})
    names = ["A loose remark.", "Regeneration", "Regeneration 2", "sorcerer", "Lightning 2", "Attitude Control"]
    assert list(statuses(sheet)) == names and codes(sheet) == ["sheet_no_such_section"]
    assert sheet.table["abilities"][-1] == {"name": "Attitude Control", "section": "body"}


@pytest.mark.parametrize(
    ("text", "against", "bonus"),
    [
        ("+2 Magic Damage", "magic", 2),
        ("Wind type damage + 3 points", "wind", 3),
        ("Physical damage +2 pts.", "physical", 2),
        ("Accuracy+1", "accuracy", 1),
        ("HP recovery effects (which harm it), +3", "healing", 3),
        ("Silver weapons: physical damage +3", "silver", 3),
        ("Bludgeoning damage +3", "bludgeoning", 3),
        ("Slashing type magic damage +3", "slashing", 3),
        ("Axe damage +2", "axe", 2),
        ("純エネルギー属性ダメージ＋３点", "energy", 3),
        ("衝撃属性ダメージ+3点", "impact", 3),
        ("回復効果ダメージ+3点", "healing", 3),
        ("命中力+1", "accuracy", 1),
    ],
)
def test_weak_points(text, against, bonus):
    assert import_ytsheet(BEAST | {"weakness": text}).table["weak_point"] == {
        "value": 16,
        "against": against,
        "bonus": bonus,
    }


@pytest.mark.parametrize(
    ("changes", "missing", "warned"),
    [
        ({"weakness": "None", "reputation+": "-"}, "weak_point", []),
        ({"weakness": "Fire or Wind damage +3"}, "weak_point", ["sheet_not_understood"]),
        ({"weakness": "Fire"}, "weak_point", ["sheet_not_understood"]),
        ({"reputation+": "-"}, "weak_point", ["sheet_no_weak_value"]),
        ({"weakness": ["x"]}, "weak_point", ["sheet_unreadable"]),
        ({"reputation": "※"}, "reputation", ["sheet_not_understood"]),
        ({"skills": 7}, "abilities", ["sheet_unreadable"]),
        ({"taxa": "Weather"}, "classification", ["sheet_not_understood"]),
    ],
)
def test_what_cannot_be_read_costs_only_itself(changes, missing, warned):
    sheet = import_ytsheet(LONE | {"skills": ""} | changes)
    assert missing not in sheet.table and codes(sheet) == warned


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        ("2 - 6", "2-6"),
        ("２～６", "2-6"),
        ("2–6", "2-6"),
        (7, "7"),
        ("13 +", "13+"),
        ("13～", "13+"),
        ("13以上", "13+"),
        ("6 or less", "-6"),
        ("8-2", None),
        ("2 6", None),
        ("", None),
    ],
)
def test_loot_rolls(typed, roll):
    sheet = import_ytsheet(SERPENT | {"loots2Num": typed, "loots2Item": "Ash"})
    assert [row["roll"] for row in sheet.table["loot"] if row["item"] == "Ash"] == [roll] * bool(roll)
    assert codes(sheet) == ["sheet_not_understood"] * (roll is None)


def test_an_unknown_core_of_one_counted_row_is_told():
    sheet = import_ytsheet(
        LONE | {"status1Style": "Bough (Trunk) x 2", "partsNum": "2", "coreParts": "Root", "skills": ""}
    )
    assert codes(sheet) == ["sheet_no_such_core"]


SCRAPS = [
    *(sign for signs in grammar()["signs"].values() for sign in signs),
    *"●/／=＝,&、•()[]《》+-.。:　\n\x00\ud800§{<",
    *(
        "<p><strong>",
        "</strong></p>",
        "&lt;br&gt;",
        "<br>",
        "&#x",
        "0",
        "1",
        "2",
        "7",
        "99",
        "1000",
        "9" * 30,
        "٣",
        "２",
    ),
    *(
        "2d+7",
        "0d",
        "999d",
        "/9 (16)/Fortitude/Half",
        "/0/Evasion/Neg",
        "/Can't",
        " Magic Power 5",
        " 0 Level",
        "x" * 1100,
    ),
    *("Head", "Body", "Wing", "All Sections", " fire magic damage", "If it hits", " -2 penalty to Evasion", " 0 HP"),
    *(" for 0 rounds", " for 3 rounds", "up to 0", "Target: 1 area (3m)/0", "0 times per day", "Type: Wind", "Divine"),
    *(
        "Flight",
        "Flight II",
        "Regeneration",
        "Attack Obstacle",
        "Impossible",
        " Immunity",
        "Poison",
        "Cleave",
        "Cleave II",
    ),
    *(
        "Mana Strike",
        "Techniques",
        "[Recovery (5)]",
        "[Targeting]",
        "Double Attack",
        "0 Attacks",
        "Lightning",
        "毒無効",
        "魔力",
    ),
]


def mangled(chance):
    """Return an export whose skills, weak point and loot are scraps, or a sample's with scraps cut in."""
    export = chance.choice([SERPENT, JAPANESE_SERPENT, BEAST, LONE])

    def scraps(most):
        return "".join(chance.choices(SCRAPS, k=chance.randint(0, most)))

    skills = "".join(entry(chance.choice("◯►🗨⏩") + scraps(3), scraps(8)) for _ in range(chance.randint(0, 6)))
    skills += export["skills"] * chance.randint(0, 1)
    for _ in range(chance.randint(0, 6)):
        at = chance.randint(0, len(skills))
        skills = skills[:at] + scraps(3) + skills[at + chance.randint(0, 9) :]
    odd = ("weakness", "reputation", "reputation+", "loots1Item", "loots1Num")
    return export | {"skills": skills} | {key: scraps(3) for key in chance.sample(odd, 2)}


def survives(export):
    sheet = import_ytsheet(export)
    (table,) = tomllib.loads(combatant_toml(sheet.table))["combatant"]
    assert set(warnings_on_loading(table)) <= {"loot_rows_overlap"}
    scene = fight(hero(), table | {"id": "it"}, first="foes", seed=1)
    for skill in (each for each in table.get("unique_skills", ()) if each.get("manual") and len(each) > 4):
        assert any("remind" in each for each in (*skill.get("effects", ()), skill.get("use", {})))
    return scene


def test_no_mangled_entry_makes_a_monster_fail():
    chance = random.Random(14)
    for _ in range(150):
        survives(mangled(chance))


def test_a_skill_with_a_check_of_its_own_is_not_the_technique_of_that_name():
    sheet = read("▶Fire Breath/7(14)/Fortitude/Half", "It does something strange.")
    assert statuses(sheet)["Fire Breath"] != "automated"
    assert not fight(hero(), sheet.table | {"id": "beast", "side": "foes"}).status("beast")["counters"]

"""A monster's skill is played only as far as its prose is accounted for, on its own section, and the GM hears the rest.

All prose is invented. The beast's sections are head, body, wingA and wingB.
"""

import unicodedata

import pytest

from bolas.replay import narrate
from bolas.rules.sword_world.ytsheet import import_ytsheet
from tests.cast import fight, hero
from tests.rules.sword_world.kit import refusal
from tests.rules.sword_world.ytsheet.test_skills import BEAST, FAILS, LONE, against, codes, entry, read, statuses

JAPANESE = BEAST | {
    "status1Style": "牙（頭部）",
    "status2Style": "爪（胴体）",
    "status3Style": "翼（翼）×2",
    "coreParts": "頭部",
}
LONE_JAPANESE = LONE | {"status1Style": "牙"}
SPRAY, SPRAY_JA = "►Spray/6 (13)/Fortitude/Half", "▶飛沫／6（13）／生命抵抗力／半減"
VENOM, VENOM_JA = "◯Venom/8 (15)/Fortitude/Negates", "○毒／8（15）／生命抵抗力／消滅"
WETS, WETS_JA = "It deals 2d+3 water magic damage.", "「2d+3」点の水・氷属性の魔法ダメージを与えます。"


def lone(heading, prose=""):
    return read(heading, prose, LONE if prose.isascii() else LONE_JAPANESE)


def only(sheet):
    """Return the one skill that a sheet spells out, and its status."""
    (skill,), (status,) = sheet.table["unique_skills"], set(statuses(sheet).values())
    return skill, status


def played(skill):
    return [each for each in skill.get("effects", ()) if "remind" not in each]


def reminders(scene):
    return [event.text for event in scene.events("reminded")]


def places(sheet):
    listed = [each if isinstance(each, dict) else {"name": each} for each in sheet.table.get("abilities", ())]
    own = {each["name"]: each.get("sections", []) for each in sheet.table.get("unique_skills", ())}
    return own | {
        each["name"]: [one["section"] for one in listed if one["name"] == each["name"] and "section" in one]
        for each in listed
    }


BLOCKS = ("○毒無効", f"{SPRAY_JA}<br>{WETS_JA}", "○再生＝2点", "○痛恨撃＝3点")
PLACED = {"Poison Immunity": [], "飛沫": ["頭部"], "Regeneration": ["胴体"], "Painful Strike": ["翼A", "翼B"]}


@pytest.mark.parametrize(
    "gap", ["<br><br>", "&lt;br&gt;&lt;br&gt;", "\n\n", "\r\n\r\n", "<br>　<br><br>", "<hr>", "<br>----<br>"]
)
def test_blocks_are_the_whole_body_and_then_each_section(gap):
    sheet = import_ytsheet(JAPANESE | {"skills": gap.join(BLOCKS) + gap})
    assert places(sheet) == PLACED and set(statuses(sheet).values()) == {"automated"} and codes(sheet) == []


@pytest.mark.parametrize("label", ["●{}", "【{}】", "■{}", "［部位：{}］", "{}：", "<h3>{}</h3>"])
def test_a_line_that_names_a_section_opens_it_whatever_the_gaps(label):
    names = ("全身", "頭部", "胴体", "翼")
    skills = "<br>".join(f"{label.format(name)}<br><br>{block}" for name, block in zip(names, BLOCKS, strict=True))
    assert places(import_ytsheet(JAPANESE | {"skills": skills})) == PLACED


def test_a_block_that_says_none_counts_and_a_gap_within_prose_does_not():
    skills = f"None.<br><br>{SPRAY}<br>It sprays.<br><br>{WETS}<br><br>None<br><br>◯Regeneration = 2"
    assert places(import_ytsheet(BEAST | {"skills": skills})) == {"Spray": ["head"], "Regeneration": ["wingA", "wingB"]}


def test_a_skill_is_lost_with_its_section():
    scene = against(import_ytsheet(JAPANESE | {"coreParts": "胴体", "skills": "<br><br>".join(BLOCKS)}))
    scene.when("apply_damage", target="it", section="頭部", amount=200, reason="set up")
    assert refusal(scene, "use", "it", ability="飛沫", target="mira")


def test_a_block_that_might_be_any_sections_is_told_of():
    sheet = import_ytsheet(JAPANESE | {"skills": "<br><br>".join(BLOCKS[:3])})
    assert codes(sheet) == ["sheet_blocks_unmatched"] and "partly" in statuses(sheet).values()
    assert sheet.table["abilities"] == ["Poison Immunity"]


def test_flight_on_a_section_that_is_no_wing_shows_blocks_out_of_order():
    skills = "◯Fire Immunity<br><br>◯Poison Immunity<br><br>◯Flight<br><br>◯Regeneration = 2"
    assert codes(import_ytsheet(BEAST | {"skills": skills})) == ["sheet_blocks_unmatched"]


def test_an_obstacle_shields_every_section_that_it_names():
    prose = "The Wings and the Head section have +4 Evasion against melee until the Body is at 0 HP."
    assert places(read("◯Attack Obstacle = +4 • None", prose))["Attack Obstacle"] == ["head", "wingA", "wingB"]


def test_only_the_section_that_has_magic_casts():
    skills = entry("●Head") + entry("►Truespeech Magic 4 Level/Magic Power 6 (13)")
    scene = against(import_ytsheet(BEAST | {"skills": skills}))
    assert refusal(scene, "cast", "it", spell="Energy Bolt", target="mira", section="body")[0] == "not_that_section"


@pytest.mark.parametrize(
    ("base", "heading", "prose", "sections"),
    [
        (BEAST, "◯Plating", "The Body never takes criticals from edged weapons.", ["body"]),
        (
            BEAST,
            "◯Mechanical Body",
            "The Head and the Body are immune to criticals from edged weapons.",
            ["head", "body"],
        ),
        (BEAST, "◯Fire Immunity", "The Wings take no harm.", None),
        (BEAST, "◯Fire Immunity", "The Head is immune to fire damage.", ["head"]),
        (BEAST, "◯Plating", "Its body never takes criticals from edged weapons.", []),
        (JAPANESE, "○甲羅", "［部位：胴体］は刃武器からクリティカルを受けません。", ["胴体"]),
        (JAPANESE, "○甲羅", "頭部は刃武器に対しては、防護点が+3点されます。", ["頭部"]),
    ],
)
def test_a_trait_is_only_on_the_sections_that_it_names(base, heading, prose, sections):
    sheet = read(heading, prose, base)
    assert list(statuses(sheet).values()) == ["manual" if sections is None else "automated"]
    assert list(places(sheet).values()) == [sections or []]


@pytest.mark.parametrize(
    ("prose", "use"),
    [
        (f"It picks a single foe in the same skirmish. {WETS}", {"range": 0, "area": None}),
        (f"It picks up to 3 enemies within its own skirmish. {WETS}", {"range": 0, "area": 3}),
        (f"It picks one target within 10m. {WETS}", {"range": 10, "area": None}),
        (f"It picks one foe engaged with it. {WETS}", {"range": 0}),
        ("It deals 2d+3 water magic damage to one adjacent foe.", {"range": 0, "area": None}),
        ("It deals 2d+3 water magic damage to up to 3 adjacent foes.", {"range": 0, "area": 3}),
        (f"隣接する敵1体に{WETS_JA}", {"range": 0}),
        (f"同じ乱戦エリア内の1体に{WETS_JA}", {"range": 0, "area": None}),
        (f"自身の存在する乱戦エリア内の3体までに{WETS_JA}", {"range": 0, "area": 3}),
        (f"「射程：接触」で「対象：1体」に{WETS_JA}MPを3点消費します。", {"shape": "touch", "mp": 3}),
        (f"{WETS_JA}この能力は連続した手番には使用できません。", {"cooldown": 1}),
    ],
)
def test_reach_and_limits(prose, use):
    skill, status = only(lone(SPRAY if prose.isascii() else SPRAY_JA, prose))
    assert {key: skill["use"].get(key) for key in use} == use and status == "automated"


@pytest.mark.parametrize(
    ("prose", "left", "damage"),
    [
        (f"{WETS} ", "The spray soaks every scroll.", "2d+3"),
        (f"{WETS} ", "They drop what they hold.", "2d+3"),
        (f"{WETS} ", "It reaches up to 4 paces.", "2d+3"),
        ("", "It deals 2d+3 water magic damage and carries the target off.", "2d+3"),
        ("", "If the target is wet, it deals 2d+3 water magic damage.", None),
        ("", "It deals 2d+3 water magic damage to those who are aloft.", None),
        ("", "The monster takes 2d+3 water magic damage.", None),
        ("", f"{WETS} The damage is doubled at sea.", None),
        ("", "It deals 2d+3 water magic damage to elves.", None),
        (WETS_JA, "対象は武器を落とします。", "2d+3"),
        ("", "「2d+3」点の水・氷属性の魔法ダメージを与え、飲み込みます。", "2d+3"),
        ("", f"対象が濡れている場合、{WETS_JA}", None),
        ("", f"{WETS_JA}海ではダメージが2倍になります。", None),
    ],
)
def test_a_use_plays_only_what_is_sure_and_says_the_rest(prose, left, damage):
    skill, status = only(lone(SPRAY if left.isascii() else SPRAY_JA, prose + left))
    assert (status, skill["use"].get("damage")) == ("partly", damage)
    assert skill["use"]["remind"].replace(" ", "") == left.replace(" ", "")


@pytest.mark.parametrize(
    ("prose", "stacks"),
    [
        ("Further doses stack.", 99),
        ("The penalty is cumulative up to -4.", 2),
        ("It stacks up to three times.", 3),
        ("This effect does not stack.", None),
        ("Each new dose adds to the last.", 99),
        ("この効果は累積します。", 99),
        ("この効果は重ねがけできます。", 99),
        ("この効果は最大-6まで累積します。", 3),
        ("この効果は重複しません。", None),
    ],
)
def test_doses_stack_as_the_prose_says(prose, stacks):
    english = f"When the Bite hits, the victim has a -2 penalty to Evasion for 6 rounds. {prose}"
    japanese = f"牙が命中した場合、対象は1分（6ラウンド）の間、回避力判定に-2のペナルティ修正を受けます。{prose}"
    skill, status = only(lone(VENOM, english) if prose.isascii() else lone(VENOM_JA, japanese))
    assert (status, skill.get("stacks"), skill["lasting"]) == ("automated", stacks, [{"add": -2, "to": "evasion"}])
    assert played(skill)[0]["do"] == [{"leaves": True, "rounds": 6}]


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (VENOM, "Whenever the Bite hits, the wound burns for 2d poison magic damage."),
        (VENOM_JA, "牙による攻撃が命中したとき、さらに「2d」点の毒属性の魔法ダメージを与えます。"),
    ],
)
def test_a_poison_of_dice_alone(heading, prose):
    # The bite is 2d+8 against Defense 4.
    dice = {"evasion": FAILS, "damage": [3, 4, 3, 5], "resist": FAILS}
    against(lone(heading, prose)).when("attack", "it", target="mira", dice=dice).then("mira", hp=40 - 11 - 8)


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (VENOM, "When an arrow hits, it deals 4 poison magic damage."),
        (VENOM, "When a dive from above hits, it deals 4 poison magic damage."),
        (VENOM, "When the Bite hits a sleeping target, it deals 4 poison magic damage."),
        (VENOM, "When the Bite hits, it deals 4 poison magic damage. The glands work only at night."),
        (VENOM_JA, "矢が命中すると、「4」点の毒属性の魔法ダメージを与えます。"),
        (VENOM_JA, "牙が命中すると、対象がエルフなら「4」点の毒属性の魔法ダメージを与えます。"),
        ("◯Regeneration = 4", "It recovers 4 HP each round. This stops if it is burned."),
        ("○再生＝4点", "ラウンドの終了時にHPが4点回復します。炎属性のダメージを受けた場合、回復しません。"),
        ("◯Flight", "It gains +1 to Accuracy and Evasion in melee while outdoors."),
        ("◯Plating", "It is immune to criticals from edged weapons unless they are silver."),
        (VENOM, "It chooses a gland. When the Bite hits, it deals 4 poison magic damage."),
        ("◯Plating", "In forests, it is immune to criticals from edged weapons."),
        ("◯Triple Attack", "It takes three Major Actions each round."),
        ("◯Water Immunity", "When it is hit by water damage, it takes an extra 3 damage."),
    ],
)
def test_what_may_hang_on_a_condition_is_not_played(heading, prose):
    sheet = lone(heading, prose)
    skill, status = only(sheet)
    assert status != "automated" and not played(skill) and not {"abilities", "feats"} & sheet.table.keys()


@pytest.mark.parametrize(
    ("heading", "prose", "listed"),
    [
        ("○飛行", "近接攻撃の命中力・回避力判定に+1のボーナス修正を得ます。", ["Flight"]),
        (
            "○再生＝4点",
            "ラウンドの終了時にHPが4点回復します。HPが0以下になると、この能力は失われます。",
            [{"name": "Regeneration", "value": 4}],
        ),
        (
            "○痛恨撃",
            "打撃点決定の2dの出目が10以上だった場合、打撃点をさらに+5します。",
            [{"name": "Painful Strike", "value": 5}],
        ),
        ("▶2回攻撃", "1回の主動作で、同じ対象に2回攻撃します。", ["Double Attack"]),
        ("○連続攻撃", "攻撃が命中した場合、同じ対象にもう1回攻撃できます。", ["Continuous Attack"]),
        ("○水中適性", "水中でも呼吸ができ、水中での行動による制限を受けません。", ["Underwater Aptitude"]),
        ("☑全力攻撃Ⅰ", "次の1回の近接攻撃の打撃点を+6点します。", [{"name": "Power Strike", "value": 6}]),
        ("○機械の身体", "刃武器からクリティカルを受けません。", ["Mechanical Body"]),
        ("○炎に弱い", "炎属性のダメージを受けるとき、+5点されます。", [{"name": "Fire Vulnerability", "value": 5}]),
        (
            "☑テイルスイープ",
            "同じ乱戦エリア内の3体までを攻撃します。連続した手番には使えません。",
            [{"name": "Tail Sweep", "value": 3}],
        ),
    ],
)
def test_japanese_prose_is_accounted_for(heading, prose, listed):
    sheet = lone(heading, prose)
    assert sheet.table["abilities"] == listed and set(statuses(sheet).values()) == {"automated"}


@pytest.mark.parametrize(
    ("bow", "poison", "name"),
    [
        (
            entry("►Bow/6 (13)/Evasion/Negates", "It deals 2d+2 physical damage."),
            entry(VENOM, "When an arrow hits, it deals 4 poison magic damage."),
            "Bow",
        ),
        (
            entry("▶弓／6（13）／回避力／消滅", "「2d+2」点の物理ダメージを与えます。"),
            entry(VENOM_JA, "「▶弓」の攻撃が命中すると、「4」点の毒属性の魔法ダメージを与えます。"),
            "弓",
        ),
    ],
)
def test_the_poison_on_arrows_is_told_of_with_the_bow_and_spares_melee(bow, poison, name):
    sheet = import_ytsheet(LONE | {"skills": bow + poison})
    dice = {"evasion": FAILS, "damage": [3, 4]}
    scene = against(sheet).when("attack", "it", target="mira", dice=dice).then("mira", hp=40 - 11)
    assert not reminders(scene)
    scene = against(sheet).when("use", "it", ability=name, target="mira", dice=dice).then("mira", hp=40 - 5)
    assert "4" in reminders(scene)[-1]


@pytest.mark.parametrize(
    ("heading", "prose", "unknown"),
    [
        ("◯Magic Aptitude", "Study gave it [Targeting], Multi-Action, Star Reading and [Hawk Eye].", "Star Reading"),
        (
            "○魔法適性",
            "戦闘特技《ターゲッティング》、マルチアクション、スターリード、《鷹の目》を習得しています。",
            "スターリード",
        ),
    ],
)
def test_no_listed_feat_is_dropped(heading, prose, unknown):
    sheet = lone(heading, prose)
    assert sheet.table["feats"] == ["Targeting", "Multi-Action", "Hawk Eye"]
    assert (statuses(sheet)[heading[1:]], statuses(sheet)[unknown]) == ("partly", "manual")


@pytest.mark.parametrize(
    ("prose", "moments"),
    [
        ("At the end of each round, the mud rises 1m.", ["round_end"]),
        ("At the start of its turn, it sheds 2 scales.", ["turn_start"]),
        ("When it drops to 0 HP, it bursts.", ["fallen"]),
        ("When it takes fire damage, it swells.", ["damaged"]),
        ("Allies gain +1 to checks. At the end of its turn, it hums.", ["fight_start", "turn_end"]),
        ("手番の終了時、泥が1m上がります。", ["turn_end"]),
        ("攻撃が命中した場合、対象の鎧が錆びます。", ["hit"]),
        ("HPが0以下になったとき、破裂します。", ["fallen"]),
    ],
)
def test_a_standing_skill_is_told_of_at_the_moment_that_it_names(prose, moments):
    skill, status = only(lone("◯Quirk", prose))
    assert status == "manual" and skill["effects"] == [{"at": at, "remind": prose} for at in moments]


def test_a_manual_action_spends_its_cost_and_tells_the_gm():
    prose = "It calls the tide in. This costs 4 MP. It cannot be used on consecutive turns."
    scene = against(lone("►Tide Call", prose))
    before = scene.encounter.state["it"].mp
    scene.when("use", "it", ability="Tide Call", target="mira").then("it", mp=before - 4)
    assert reminders(scene) == [prose] and refusal(scene, "attack", "it", target="mira")[0] == "major_action_spent"


@pytest.mark.parametrize(
    ("heading", "prose"),
    [(VENOM, "When the Bite hits, it deals 0 poison magic damage."), ("🗨Sweep", "It attacks up to 0 foes.")],
)
def test_a_skill_that_cannot_be_played_costs_only_itself(heading, prose):
    sheet = import_ytsheet(LONE | {"skills": entry(heading, prose) + entry("◯Fire Immunity")})
    assert list(statuses(sheet).values()) == ["manual", "automated"]
    (warning,) = (each for each in sheet.warnings if each.code == "sheet_skill_unplayable")
    assert warning.details["name"] in heading


def test_a_named_monster_is_of_its_species():
    kin, named = (import_ytsheet(LONE | keys).table for keys in ({}, {"characterName": "Old Soot"}))
    sage = hero(knowledge=9, classes={"sage": 3})
    scene = fight(sage, kin | {"id": "kin"}, named | {"id": "soot"}, first="party")
    scene.when("identify", "mira", target="kin", dice={"knowledge": [4, 4]}).then("soot", identified=True)


@pytest.mark.parametrize(
    "prose",
    [
        "Enraged, it spits at one target, dealing 2d+3 water magic damage.",
        "It soaks an elf for 2d+3 water magic damage.",
        "It soaks swimmers for 2d+3 water magic damage.",
        "It deals a burning target 2d+3 water magic damage.",
        "It soaks a single foe in plate for 2d+3 water magic damage.",
        "It picks a foe carrying a torch, dealing 2d+3 water magic damage.",
        "Dwarves take 2d+3 water magic damage.",
        "At full health it deals 2d+3 water magic damage.",
        "It sometimes deals 2d+3 water magic damage.",
        "A wounded beast deals 2d+3 water magic damage.",
        "With its jaws free, it deals 2d+3 water magic damage.",
        *(
            lead + WETS_JA
            for lead in ("雨の日は、対象に", "弱ってくると対象に", "対象に最大で", "命と引き換えに、対象に")
        ),
        *(
            lead + WETS_JA
            for lead in (
                "革鎧を着た対象1体に",
                "怒り狂うと、対象1体に",
                "潜った後、対象1体に",
                "エルフに",
                "空腹の敵に",
                "次の手番に",
            )
        ),
    ],
)
def test_a_condition_in_any_words_before_the_damage_stops_it(prose):
    skill, status = only(lone(SPRAY if prose.isascii() else SPRAY_JA, prose))
    assert (status, skill["use"].get("damage"), skill["use"]["remind"]) == ("partly", None, prose)


@pytest.mark.parametrize(
    "prose",
    [
        "With a roar, it spits at one target, dealing 2d+3 water magic damage.",
        "It wraps the target character in ice, dealing 2d+3 water magic damage.",
        f"口から泥水を吐き出し、任意の対象1体に{WETS_JA}",
        f"自身が存在する乱戦エリア内の任意の5体までに{WETS_JA}",
    ],
)
def test_description_before_the_damage_does_not(prose):
    skill, status = only(lone(SPRAY if prose.isascii() else SPRAY_JA, prose))
    assert (status, skill["use"]["damage"]) == ("automated", "2d+3")


@pytest.mark.parametrize(
    "prose",
    [
        f"{WETS} It can be used up to twice per combat.",
        f"{WETS} It can only be used 2 times a battle.",
        f"{WETS_JA}この能力は1回の戦闘で2回まで使用できます。",
        f"{WETS_JA}この能力は戦闘中に二度しか使えません。",
    ],
)
def test_uses_in_a_fight_run_out_and_are_whole_again_in_the_next(prose):
    sheet = lone(SPRAY if prose.isascii() else SPRAY_JA, prose)
    skill, status = only(sheet)
    assert status == "automated"
    monster, use = sheet.table | {"id": "it"}, {"ability": skill["name"], "target": "mira"}
    for _ in range(2):
        scene = fight(hero(), monster, first="foes")
        assert skill["name"] not in narrate(scene.encounter, viewer="party")
        for hp in (35, 30):
            scene.when("use", "it", **use, dice={"resist": [1, 2], "damage": [1, 1]}).then("mira", hp=hp)
            scene.end_turns("it", "mira")
        scene.refuses("cannot_pay", "use", "it", **use).when("end_fight", reason="Dusk")
        (monster,) = scene.encounter.carry("foes").combatants


@pytest.mark.parametrize(
    "prose",
    [
        "手番の終了時にHPが5点回復します。HPが0以下になると、この能力は失われます。",
        "It regains 5 HP at the end of its turn.",
    ],
)
def test_regeneration_at_the_end_of_its_own_turn(prose):
    sheet = lone("◯Regeneration = 5 points" if prose.isascii() else "○再生＝5点", prose)
    scene = fight(hero(), sheet.table | {"id": "it"}, first="foes")
    full = scene.status("it")["hp"]
    scene.when("apply_damage", target="it", amount=12, reason="set up")
    scene.end_turns("it").then("it", hp=full - 7).end_turns("mira").then("it", hp=full - 7)
    assert only(sheet)[1] == "automated"


@pytest.mark.parametrize(
    ("prose", "moments"),
    [
        ("この魔物に近接攻撃を命中させたキャラクターは、手が痺れます。", ["damaged"]),
        ("打撃点決定の2dの出目が10以上だった場合、対象は痺れます。", ["hit"]),
        ("On a hit at night, the target goes numb.", ["hit"]),
        ("仲間が倒れると逃げ出します。", ["fight_start"]),
    ],
)
def test_the_moment_of_a_reminder_in_stock_phrases(prose, moments):
    skill, _ = only(lone("◯Odd", prose))
    assert [each["at"] for each in skill["effects"]] == moments


@pytest.mark.parametrize("targets", [[], ["mira"], ["it"], ["mira", "it"]])
def test_a_manual_action_names_anyone_or_nobody_and_has_no_area(targets):
    sheet = lone("►Howl", "It wails. It costs 3 MP.")
    scene = fight(hero(), sheet.table | {"id": "it", "mp": 5, "has_mp": True}, first="foes")
    scene.when("use", "it", ability="Howl", targets=targets).then("it", mp=2)
    assert reminders(scene) == ["It wails. It costs 3 MP."] and "area" not in only(sheet)[0]["use"]


def test_decomposed_text_reads_as_composed_and_a_variant_kanji_is_kept():
    export = JAPANESE | {
        "status1Style": "くちばし（あたま）",
        "skills": f"●あたま<br>▶ブレス／6（13）／生命抵抗力／半減<br>{WETS_JA}",
    }
    decomposed = {
        key: unicodedata.normalize("NFD", each) if isinstance(each, str) else each for key, each in export.items()
    }
    table = import_ytsheet(decomposed | {"monsterName": "ト\u3099ロ\ufa19"}).table
    assert table == import_ytsheet(export | {"monsterName": "ドロ\ufa19"}).table and table["name"] == "ドロ\ufa19"


def test_regeneration_at_a_turn_s_end_heals_only_its_section():
    sheet = import_ytsheet(JAPANESE | {"skills": "●胴体<br>○再生＝5点<br>手番の終了時にHPが5点回復します。"})
    scene = fight(hero(), sheet.table | {"id": "it"}, first="foes")
    full = scene.status("it")["hp"]
    for section in ("頭部", "胴体"):
        scene.when("apply_damage", target="it", section=section, amount=8, reason="set up")
    scene.end_turns("it").then("it", hp=full - 11)

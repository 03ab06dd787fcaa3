"""Other ways to word what the grammar reads, in English and Japanese, and their near misses. All prose is invented.

The monster has Accuracy 9, bites for 2d+8 and resists with fixed values. Mira has 40 HP and Defense 4.
"""

# ruff: noqa: E501
import pytest

from tests.cast import hero
from tests.rules.sword_world.kit import refusal
from tests.rules.sword_world.ytsheet.test_accounting import JAPANESE, lone, only
from tests.rules.sword_world.ytsheet.test_clauses import HEADINGS, add, against, hit
from tests.rules.sword_world.ytsheet.test_skills import BEAST, read, statuses

ALWAYS, BLAST = HEADINGS["always"], HEADINGS["blast"]
DODGED = ("►Quirk/8 (15)/Evasion/Negates", "▶奇癖／8（15）／回避力／消滅")
DECLARED = ("🗨Quirk", "🗨奇癖")
BURNS = "It deals 2d fire magic damage to Target: 1 Character at Range: Touch. "
BURNS_JA = "「射程：接触」で「対象：1体」に「2d」点の炎属性の魔法ダメージを与えます。"
HALVED = ("◯Magic Damage Halved", "○魔法ダメージ半減")
HALVES = (
    "When it takes magic damage, the damage is halved; if it is halved by resistance, it becomes 0.",
    "魔法ダメージを受けるとき、ダメージを半減します。抵抗で半減する場合、0点になります。",
)


def pairs(rows):
    return [(headings[at], texts[at], wanted) for headings, *texts, wanted in rows for at in (0, 1)]


def whole(heading, prose):
    sheet = lone(heading, prose) if isinstance(heading, str) else read(heading[0], prose, heading[1])
    assert set(statuses(sheet).values()) == {"automated"}
    return sheet


@pytest.mark.parametrize(
    ("heading", "prose", "wanted"),
    pairs([
        (ALWAYS, "It is immune to magic damage, with the exception of wind damage.", "風属性を除く魔法ダメージを受けません。", [{"soften": "cancel", "when": "magic and not (wind)"}]),
        (ALWAYS, "It cannot suffer a critical hit from bladed weapons.", "刃武器からクリティカルを受けません。", [{"grant": "no_criticals", "when": "edged"}]),
        (ALWAYS, "It takes 2 less magic damage, regardless of its type.", "属性を問わず、魔法ダメージを2点軽減します。", add(2, "reduction", when="magic")),
        (ALWAYS, "Against edged weapons, its Defense is treated as 5 points higher.", "刃武器に対しては、防護点が+5点されます。", add(5, "defense", when="edged")),
        (ALWAYS, "It never falls prone, even when subjected to a prone effect.", "転倒する効果を受けても、転倒しません。", [{"grant": "never_prone"}]),
        (ALWAYS, "Adds a +3 bonus to Evasion versus Plants.", "「分類：植物」に対する回避力判定に+3のボーナス修正を得ます。", add(3, "evasion", when="opponent.plant")),
        (ALWAYS, "If the Bite hits, it deals 4 fixed damage in addition to its usual damage.", "攻撃が命中すると、通常のダメージに加えて、4点の確定ダメージを与えます。", hit({"harm": 4, "fixed": True})),
        (HALVED, *HALVES, [{"soften": "halve", "when": "magic and not resisted"}, {"soften": "cancel", "when": "magic and resisted"}]),
        (DECLARED, "It swings with all its might. This adds +5 damage to its attack's damage.", "すべての力を込めて振ります。打撃点を+5点します。", add(5, "damage", when="melee and not further_target")),
    ]),
)  # fmt: skip
def test_effects(heading, prose, wanted):
    assert only(whole(heading, prose))[0]["effects"] == wanted


@pytest.mark.parametrize(
    ("heading", "prose", "wanted"),
    pairs([
        (BLAST, f"{BURNS}It costs 6 HP and MP each.", f"{BURNS_JA}HPとMPをそれぞれ6点消費します。", {"mp": 6, "cost": {"hp": 6}}),
        (BLAST, f"Its horn becomes wreathed in flames. {BURNS}", f"角が炎に包まれます。{BURNS_JA}", {"damage": "2d"}),
        (BLAST, f"{BURNS}The target takes -1 to Evasion for one round (10 seconds).", f"{BURNS_JA}対象は1ラウンド（10秒）の間、回避力判定に-1のペナルティ修正を受けます。", {"duration": 1}),
        (BLAST, f"{BURNS}It can still attack even if it has already bound another target.", f"{BURNS_JA}他の対象を拘束している間も攻撃できます。", {"damage": "2d"}),
        (DODGED, "It deals 2d physical damage to any 4 targets at Range: 2 (20m).", "「射程：2（20m）」で、任意の4体に「2d」点の物理ダメージを与えます。", {"area": 4, "radius": 0, "range": 20}),
        (DODGED, "With Range/Area: 2 (20m)/Line, those who fail the Evasion check take 2d physical damage.", "「射程／形状：2（20m）／貫通」で、回避力判定に失敗した場合、「2d」点の物理ダメージを受けます。", {"damage": "2d", "shape": "line"}),
    ]),
)  # fmt: skip
def test_uses(heading, prose, wanted):
    assert only(whole(heading, prose))[0]["use"].items() >= wanted.items()


@pytest.mark.parametrize(
    ("heading", "prose", "wanted"),
    pairs([
        (DECLARED, "It feigns a stumble. This has the same effect as [Decoy Attack II].", "よろめいて見せます。《囮攻撃Ⅱ》と同じ効果です。", ["Decoy Attack II"]),
        (("►Double Attack", "▶2回攻撃"), "It attacks one foe twice with both arms.", "対象1体に2回攻撃します。", ["Double Attack"]),
        (("◯Mana Coating", "○マナコーティング"), "All magic damage it suffers is reduced by 4.", "魔法ダメージを4点軽減します。", [{"name": "Mana Coating", "value": 4}]),
        (("◯Mana Interference", "○マナ不干渉"), "When it succeeds on a Willpower check, treat the resistance as Negates.", "精神抵抗力判定に成功した場合、「抵抗：消滅」として扱います。", ["Mana Interference"]),
        (("◯Bloodsucking", "○吸血"), "When the Bite hits, its HP is restored by the same amount as the applied damage.", "攻撃が命中すると、適用ダメージと同じだけ、その部位のHPが回復します。", ["Bloodsucking"]),
        (("◯Curse Immunity", "○呪い無効"), "If it is subjected to a curse-type effect or damage, it can always be resisted as Resistance: Optional.", "呪い属性の効果やダメージを、常に「抵抗：任意」として扱います。", ["Curse Immunity"]),
        (("🗨Tail Swing II", "🗨テイルスイングⅡ"), "It lashes up to 5 foes in the skirmish it is in. The Accuracy check is rolled once.", "同じ乱戦エリア内の5体までを攻撃します。", ["Tail Swing II"]),
    ]),
)  # fmt: skip
def test_shipped_abilities(heading, prose, wanted):
    table = whole(heading, prose).table
    assert table.get("feats", []) + table.get("abilities", []) == wanted


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (ALWAYS[0], "The target takes 2 less magic damage."),
        (ALWAYS[0], "Adds +3 to Evasion versus archers."),
        (ALWAYS[0], "Melee attack damage is magic damage at night."),
        (ALWAYS[0], "If the Bite hits, it deals 4 physical damage in addition to its usual damage."),
        (DECLARED[0], "This has the same effect as [Decoy Attack I], but with +6 damage."),
        (DECLARED[0], "When it flies, this has the same effect as [Decoy Attack I]."),
        (DECLARED[0], "This has the same effect as [Hawk Eye]."),
        (DECLARED[1], "夜間は《囮攻撃Ⅰ》と同じ効果です。"),
        (BLAST[0], f"{BURNS}Those who fail the Evasion check fall prone."),
        (BLAST[0], f"{BURNS}The target consumes 6 HP and MP each."),
        (HEADINGS["sure"][0], f"{BURNS}If the target's resistance check fails by 3 or more, it falls prone."),
        (HALVED[0], "When it takes magic damage, the damage is halved, and at night it becomes 0."),
    ],
)
def test_a_near_miss_is_not_automated(heading, prose):
    assert "automated" not in statuses(lone(heading, prose)).values()


def test_blood_that_feeds_another_section_is_not_the_usual_skill():
    prose = "If the Head hits, the HP of the Body section is restored by the same value as the applied damage."
    assert "automated" not in statuses(read("◯Bloodsucking", prose, BEAST)).values()


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (BLAST[0], f"{BURNS}If the target's resistance check fails by 3 or more, the target falls prone."),
        (BLAST[1], f"{BURNS_JA}抵抗に3以上の差で失敗した場合、対象は転倒します。"),
    ],
)
@pytest.mark.parametrize(("dice", "is_prone"), [([2, 3], True), ([3, 3], False), ([4, 5], False)])
def test_an_outcome_may_need_a_wide_failure(heading, prose, dice, is_prone):
    """Mira's Fortitude is 7, against 15."""
    sheet = whole(heading, prose)
    scene = against(sheet)
    scene.when("use", "it", ability=next(iter(statuses(sheet))), target="mira", dice={"resist": dice, "damage": [3, 4]})
    scene.then("mira", posture="prone" if is_prone else "standing")


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (BLAST[0], "It wails at Range: Caster and Target: 1 area (6m Radius)/All. All targets other than Humanoids take 2d fire magic damage."),
        (BLAST[1], "「射程：自身」「対象：1エリア（半径6m）／すべて」に叫びます。人族以外の対象に「2d」点の炎属性の魔法ダメージを与えます。"),
    ],
)  # fmt: skip
def test_a_kind_of_creature_may_be_spared(heading, prose):
    assert only(whole(heading, prose))[0]["use"]["when"] == "not (each.humanoid)"


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (ALWAYS[0], "Its melee attack damage is fire magic damage."),
        (ALWAYS[1], "近接攻撃のダメージは、炎属性の魔法ダメージとして扱います。"),
    ],
)
@pytest.mark.parametrize(("abilities", "hp"), [([], 40 - 15), (["Fire Immunity"], 40)])
def test_a_magic_blow_has_its_type_and_meets_no_defense(heading, prose, abilities, hp):
    scene = against(whole(heading, prose), hero(abilities=abilities))
    scene.when("attack", "it", target="mira", dice={"evasion": [1, 2], "damage": [3, 4]}).then("mira", hp=hp)


@pytest.mark.parametrize(("value", "lost"), [(30, 5), (0, 0)])
def test_halved_magic_damage_is_nothing_once_resisted(value, lost):
    sheet = whole(HALVED[0], HALVES[0])
    zap = {"name": "Zap", "use": {"damage": "10", "standard_value": value, "range": 30}}
    foe = lone(BLAST[0], BURNS).table | {"id": "foe", "side": "party", "unique_skills": [zap]}
    scene = against(sheet, foe, first="party")
    scene.when("use", "foe", ability="Zap", target="it").then("it", hp=sheet.table["sections"][0]["hp"] - lost)


def test_one_section_a_round_may_use_a_shared_skill():
    prose = f"{BURNS}After this ability is used by one of the Wing sections, it cannot be used by another Wing section in the same round."
    scene = against(whole((f"●Wing<br>{BLAST[0]}", BEAST), prose))
    scene.when("use", "it", ability="Quirk", target="mira", section="wingA", dice={"resist": [1, 2], "damage": [3, 4]})
    assert refusal(scene, "use", "it", ability="Quirk", target="mira", section="wingB")[0] == "once_a_turn"


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (("◯Attack Obstacle = +4 • None", BEAST), "All Wing sections gain +4 to Evasion against melee attacks. If the Body drops to 0 HP or less, this ability is lost."),
        (("○攻撃障害＝＋4・なし", JAPANESE), "すべての［部位：翼］は、近接攻撃への回避力判定に+4のボーナス修正を得ます。［部位：胴体］のHPが0以下になった場合、この能力は失われます。"),
    ],
)  # fmt: skip
def test_an_obstacle_may_shield_all_sections_of_a_kind(heading, prose):
    table = whole(heading, prose).table
    assert [each["section"] for each in table["abilities"]] == [each["id"] for each in table["sections"][2:]]


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (("◯Reek", BEAST), "At the end of this monster's turn, all characters in the same position as the Body section take 3 poison magic damage."),
        (("○悪臭", JAPANESE), "この魔物の手番終了時に、［部位：胴体］と同じ位置のすべてのキャラクターは「3」点の毒属性の魔法ダメージを受けます。"),
    ],
)  # fmt: skip
def test_fumes_may_come_from_one_section(heading, prose):
    against(whole(heading, prose)).end_turns("it").then("mira", hp=40 - 3)


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        ("►Fairy Magic 6 Level/Magic Power 8 (15)", "Casts the Wind type up to rank {}."),
        ("▶妖精魔法6レベル／魔力8（15）", "ランク{}まで、風属性の妖精魔法を行使します。"),
    ],
)
@pytest.mark.parametrize(("rank", "status"), [(6, "automated"), (4, "partly")])
def test_a_fairy_rank_is_played_if_it_is_the_level(heading, prose, rank, status):
    assert set(statuses(lone(heading, prose.format(rank))).values()) == {status}

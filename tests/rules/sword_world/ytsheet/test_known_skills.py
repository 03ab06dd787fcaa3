"""The skills that many monsters share, imported in both languages and played. All prose is invented.

The beast's sections are head, body, wingA and wingB, with Accuracy 9 and damage 2d+8 at the head.
"""

import pytest

from bolas.rules.sword_world.ytsheet import import_ytsheet
from tests.cast import hero
from tests.rules.sword_world.kit import check_fights, checked_fight, refusal
from tests.rules.sword_world.ytsheet.test_skills import BEAST, FAILS, LONE, codes, statuses, warnings_on_loading

JAPANESE = BEAST | {
    "status1Style": "牙（頭部）",
    "status2Style": "爪（胴体）",
    "status3Style": "翼（翼）×2",
    "coreParts": "頭部",
}
ARMED = LONE | {"status1Style": "Weapon"}
DODGES = {"evasion": [6, 6]}


@pytest.fixture(autouse=True)
def _checked():
    yield
    check_fights()


def imported(skills, base=None):
    sheet = import_ytsheet(
        (base or (BEAST if skills.isascii() else JAPANESE)) | {"skills": skills.replace("|", "<br>")}
    )
    assert set(statuses(sheet).values()) == {"automated"} and warnings_on_loading(sheet.table) == []
    return sheet


def begun(sheet, *others, **settings):
    return checked_fight(hero(), sheet.table | {"id": "it"}, *others, **{"first": "foes", "edition": "2.5", **settings})


def ids(sheet):
    return [each["id"] for each in sheet.table["sections"]]


def fell(scene, section):
    return scene.when("apply_damage", target="it", section=section, amount=200, reason="set up")


def accuracy(scene, actor="it", **arguments):
    """Attack Mira, who dodges, and return the fixed value of the attack."""
    scene.when("attack", actor, target="mira", dice=DODGES, **arguments)
    return scene.events("check_made")[0].total


@pytest.mark.parametrize(
    ("skills", "falls"),
    [
        ("◯Flight|If one of the Wings drops to 0 HP or less, this ability is lost.", 1),
        ("◯Flight|If both Wings drop to 0 HP or less, this ability is lost.", 2),
        ("◯Flight|Once two or more Wing sections have 0 or fewer HP, this skill cannot be used.", 2),
        ("●翼|○飛翔|［部位：翼］のいずれかのＨＰが０以下になった場合、この能力は失われます。", 1),
        ("●翼|○飛翔|［部位：翼］のHPがすべて0以下になった場合、この能力は失われます。", 2),
    ],
)
def test_flight_lasts_until_so_many_wings_have_fallen(skills, falls):
    sheet = imported(skills, BEAST if "Flight" in skills else JAPANESE)
    head, _, *wings = ids(sheet)
    for down in (1, 2):
        scene = begun(sheet)
        for wing in wings[:down]:
            fell(scene, wing)
        assert accuracy(scene, section=head) == 16 + (down < falls)


@pytest.mark.parametrize(
    ("skills", "base", "name"),
    [
        (
            "●Head|►Cinders/6 (13)/Fortitude/Half|It deals 2d fire magic damage. If the Body falls to 0 HP or lower, "
            "this ability is lost.",
            BEAST,
            "Cinders",
        ),
        (
            "●頭部|▶火花／6（13）／生命抵抗力／半減|「2d」点の炎属性の魔法ダメージを与えます。"
            "［部位：胴体］のHPが0以下になると、この能力は失われます。",
            JAPANESE,
            "火花",
        ),
    ],
)
def test_any_skill_may_be_lost_with_another_section(skills, base, name):
    sheet = imported(skills, base)
    begun(sheet).when("use", "it", ability=name, target="mira", dice={"resist": FAILS, "damage": [3, 4]}).then(
        "mira", hp=33
    )
    scene = fell(begun(sheet), ids(sheet)[1])
    assert refusal(scene, "use", "it", ability=name, target="mira")[0] == "section_down"
    assert ids(sheet)[1] in scene.encounter.describe(name, "it")


@pytest.mark.parametrize(
    ("skills", "base"),
    [
        ("●Body|◯Slump|When the Body is reduced to 0 HP or fewer, the Head takes a -2 penalty to Accuracy.", BEAST),
        (
            "●胴体|○棒立ち|"
            "［部位：胴体］のHPが0以下になった場合、［部位：頭部］は命中力判定に-2のペナルティ修正を受けます。",
            JAPANESE,
        ),
    ],
)
def test_a_penalty_begins_with_a_fall_and_only_for_the_section_named(skills, base):
    sheet = imported(skills, base)
    head, body, wing, _ = ids(sheet)
    assert accuracy(begun(sheet), section=head) == 16
    scene = fell(begun(sheet), body)
    assert (accuracy(scene, section=head), accuracy(scene, section=wing)) == (14, 15)


@pytest.mark.parametrize(
    ("skills", "base"),
    [
        (
            "◯Attack Obstacle = Impossible • None|The Head cannot be attacked in melee. When all Wings fall to 0 HP "
            "or lower, this effect disappears.",
            BEAST,
        ),
        (
            "●翼|○攻撃障害＝不可・なし|［部位：頭部］は近接攻撃の対象になりません。"
            "［部位：翼］のHPがすべて0以下になった場合、この能力は失われます。",
            JAPANESE,
        ),
    ],
)
def test_an_obstacle_of_several_sections(skills, base):
    sheet = imported(skills, base)
    head, _, *wings = ids(sheet)
    scene = fell(begun(sheet, first="party"), wings[0])
    assert refusal(scene, "attack", "mira", target="it", target_section=head)[0] == "out_of_reach_behind"
    fell(scene, wings[1]).when("attack", "mira", target="it", target_section=head, dice={"accuracy": FAILS})


@pytest.mark.parametrize(
    "skills",
    [
        '◯Gun|The Weapon is a gun with "Range: 2 (20m)" and a maximum magazine of 1.|►Reload|Reloads the Weapon.',
        "○ガン|攻撃は「射程：2（20m）」で、最大装填数1の〈ガン〉として扱います。|▶装填|弾丸を装填します。",
    ],
)
def test_a_gun_passes_defense_and_must_be_reloaded(skills):
    sheet = imported(skills, ARMED)
    assert sheet.table["sections"][0]["range"] == 20
    scene = begun(sheet).when("attack", "it", target="mira", dice={"evasion": FAILS, "damage": [3, 4]})
    scene.then("mira", hp=40 - 15).end_turns("it", "mira")
    assert refusal(scene, "attack", "it", target="mira")[0] == "must_reload"
    scene.when("reload", "it", weapon="body")
    assert refusal(scene, "attack", "it", target="mira")[0] in ("major_action_spent",)
    assert accuracy(scene.end_turns("it", "mira")) == 16


@pytest.mark.parametrize(
    "skills",
    [
        "►Magitech 2 Level/Magic Power 4 (11)|►Gunfire/5 (12)/Evasion/Negates|Has a gun of Range: 2 (20m), with "
        "a maximum magazine of 2.",
        "▶魔動機術2レベル／魔力4（11）|▶銃撃／5（12）／回避力／消滅|"
        "最大装填数2、「射程：2（20m）」のガンで攻撃します。",
    ],
)
def test_an_artificers_gun_shoots_their_bullets(skills):
    sheet = imported(skills, ARMED | {"status1Mp": "10"})
    scene, gun = begun(sheet), sheet.table["weapons"][0]["id"]
    assert refusal(scene, "attack", "it", target="mira", weapon=gun)[0] == "needs_bullet"
    scene.when("cast", "it", spell="Solid Bullet")
    # Power 20 gives 5 on a 7.
    scene.when("attack", "it", target="mira", weapon=gun, dice={"evasion": FAILS, "damage": [3, 4]}).then("mira", hp=31)


@pytest.mark.parametrize(
    ("skills", "name"),
    [
        (
            '►Bow|It makes a ranged attack with "Range: 2 (20m)". Accuracy and damage are the same as a normal attack.',
            "Bow",
        ),
        ("○投擲攻撃|武器による攻撃は「射程：2（20m）」の投擲攻撃としても扱えます。", "投擲攻撃"),
    ],
)
def test_a_shot_beside_the_melee_attack(skills, name):
    sheet = imported(skills, ARMED)
    assert "ranged" not in sheet.table["sections"][0] and sheet.table["unique_skills"][0]["use"]["range"] == 20
    begun(sheet).when("use", "it", ability=name, target="mira", dice={"evasion": FAILS, "damage": [3, 4]}).then(
        "mira", hp=29
    )


@pytest.mark.parametrize(
    "skills",
    [
        '◯Bow|Its attacks are treated as Shooting Attacks with "Range: 2 (50m)".',
        "○弓|弓による攻撃は「射程：2（50m）」の射撃攻撃として扱います。",
    ],
)
def test_a_bow_is_the_sections_own_attack(skills):
    assert imported(skills, ARMED).table["sections"][0].items() >= {"range": 50, "ranged": True}.items()


@pytest.mark.parametrize(
    ("skills", "species", "bonus"),
    [
        (
            "◯Pack|It gains a +1 bonus to Accuracy for each other Cur in the same skirmish, up to a maximum of +4.",
            "Cur",
            2,
        ),
        (
            "◯Pack|It gains a bonus to its Accuracy equal to the number of other Curs in the same skirmish, to a "
            "maximum of +1.",
            "Cur",
            1,
        ),
        (
            "◯Pack|If there is another Cur (of any type) in the same skirmish, it gains a +3 bonus to Accuracy.",
            "Cur",
            3,
        ),
        ("○連携|同じ乱戦エリア内の他の野犬1体ごとに、命中力判定に+1のボーナス修正を得ます（最大+4）。", "野犬", 2),
        ("○感覚共有|同じ乱戦エリア内に他の野犬がいる場合、命中力判定に+3のボーナス修正を得ます。", "野犬", 3),
    ],
)
def test_a_bonus_for_kin(skills, species, bonus):
    sheet = imported(skills, LONE)
    assert accuracy(begun(sheet, sheet.table | {"id": "stranger"})) == 16
    kin = (sheet.table | {"id": id, "species": f"{species} {id}"} for id in "xy")
    assert accuracy(begun(sheet, *kin)) == 16 + bonus


@pytest.mark.parametrize(
    ("skills", "species"),
    [
        (
            "◯Fury|When another Cur in the same skirmish is slain, it gains a cumulative +2 bonus to Accuracy for 1 "
            "round.",
            "Cur",
        ),
        (
            "○怒り|"
            "同じ乱戦エリア内の他の野犬が倒された場合、10秒（1ラウンド）の間、命中力判定に+2のボーナス修正を得ます。"
            "この効果は累積します。",
            "野犬",
        ),
    ],
)
def test_a_bonus_as_kin_fall(skills, species):
    sheet = imported(skills, LONE)
    scene = begun(
        sheet, *(sheet.table | {"id": id, "species": species if id != "z" else "Yak"} for id in "xyz"), first="party"
    )
    for id in "xyz":
        scene.when("apply_damage", target=id, amount=200, reason="set up")
    assert accuracy(scene.end_turns("mira")) == 16 + 4


@pytest.mark.parametrize(
    ("skills", "name"),
    [
        (
            "◯Limited 2 Actions|It can take two Major Actions in one round. However, it is limited to one melee "
            "attack and one [►Cinders] once each.|►Cinders/6 (13)/Fortitude/Half|It deals 2d fire magic damage.",
            "Cinders",
        ),
        (
            "○限定2回行動|1ラウンドに主動作を2回行えます。"
            "ただし、近接攻撃と「▶火花」をそれぞれ1回ずつ行わなければなりません。|▶火花／6（13）／生命抵抗力／半減|"
            "「2d」点の炎属性の魔法ダメージを与えます。",
            "火花",
        ),
    ],
)
def test_two_actions_that_must_differ(skills, name):
    sheet, spark = imported(skills, LONE), {"ability": name, "target": "mira"}
    dice = {"resist": FAILS, "damage": [1, 2]}
    scene = begun(sheet)
    accuracy(scene)
    assert refusal(scene, "attack", "it", target="mira")
    scene.when("use", "it", **spark, dice=dice).end_turns("it", "mira").when("use", "it", **spark, dice=dice)
    assert refusal(scene, "use", "it", **spark)
    accuracy(scene)
    assert refusal(scene, "use", "it", **spark)


@pytest.mark.parametrize(
    "skills",
    [
        "⏩Stratagem & Maneuver/All Areas (20m Radius)|Uses [Surging Offense II: Whirlwind] (Accuracy +2). Every "
        "third turn it uses [Maneuver: Unexpected Blow I].",
        "≫鼓咆＆陣率／全エリア（半径20m）|【怒涛の攻陣Ⅱ：旋風】（命中力+2）を使用します。"
        "3ラウンドごとに【陣率：慮外なる烈撃Ⅰ】を使用します。",
    ],
)
def test_a_stratagem_needs_no_lower_rank_and_has_the_entrys_figure(skills):
    scene = begun(imported(skills, LONE), import_ytsheet(LONE | {"skills": ""}).table | {"id": "ally"})
    for _ in range(2):
        scene.when("use", "it", ability="Surging Offense II: Whirlwind")
        assert refusal(scene, "use", "it", ability="Unexpected Blow I")
        assert accuracy(scene.end_turns("it"), "ally") == 18
        scene.end_turns("ally", "mira")
    scene.when("use", "it", ability="Surging Offense II: Whirlwind").when("use", "it", ability="Unexpected Blow I")
    assert accuracy(scene) == 18


@pytest.mark.parametrize(
    ("skills", "name", "keys"),
    [
        (
            "⏩Aspect/All Areas (20m Radius)|Uses [Heavenly Domain: Descending Thunder] with 3 Qi points.",
            "Descending Thunder",
            {"spend": [3, 3], "within": 20},
        ),
        (
            "≫相域／全エリア（半径20m）|【天相：降雷】の相域を使用します。使用する命脈点は3点です。",
            "Descending Thunder",
            {"spend": [3, 3], "within": 20},
        ),
        (
            "►⏩Evocations/10 (17)|Uses [Vorpal Weapon] at S rank.",
            "Vorpal Weapon",
            {"ranks": [3] * 4, "standard_value": 10},
        ),
        (
            "▶≫賦術／10（17）|【ヴォーパルウェポン】の賦術をSランクで使用します。",
            "Vorpal Weapon",
            {"ranks": [3] * 4, "standard_value": 10},
        ),
        ("►Basic Spellsongs 1 Level/6 (13)/All Areas (30m Radius)", "Morale", {"within": 30, "standard_value": 6}),
        ("▶基本呪歌1レベル／6（13）／全エリア（半径30m）", "Morale", {"within": 30, "standard_value": 6}),
    ],
)
def test_an_art_has_the_entrys_terms_and_costs_no_counter(skills, name, keys):
    sheet = imported(skills, LONE)
    (use,) = (each["use"] for each in sheet.table["unique_skills"] if each["name"] == name)
    assert use.items() >= keys.items() and "cost" not in use
    aimed = {"target": "it"} if "ranks" in keys else {}
    begun(sheet).when("use", "it", ability=name, **aimed)


@pytest.mark.parametrize(
    ("skills", "keys"),
    [
        (
            "►Fairy Magic 3 Level/Magic Power 5 (12)|It can use Earth, Water/Ice, and Light types.",
            {"contracts": ["earth", "water", "light"]},
        ),
        (
            "▶妖精魔法3レベル／魔力5（12）|使用する属性は「土」「水・氷」「光」です。",
            {"contracts": ["earth", "water", "light"]},
        ),
        (
            "◯Olden/Type: Fire & Light/Magic Power 5 (12)",
            {"contracts": ["fire", "light"], "abilities": ["Olden", "Fire Immunity"]},
        ),
        (
            "○古代種／属性：炎＆光／魔力5（12）",
            {"contracts": ["fire", "light"], "abilities": ["Olden", "Fire Immunity"]},
        ),
        ("►Divine Magic 3 Level/Magic Power 5 (12)|It worships Dalkhrem.", {"god": "Dalkhrem"}),
        ("▶神聖魔法（ダルクレム）3レベル／魔力5（12）", {"god": "Dalkhrem"}),
        (
            "►Limited Divine Magic/Magic Power 5 (12)|It can cast only [Force].",
            {"abilities": [{"name": "Force", "value": 5}]},
        ),
        (
            "▶神聖魔法（限定）／魔力5（12）|【フォース】のみを使用します。",
            {"abilities": [{"name": "Force", "value": 5}]},
        ),
        (
            "◯Guard's Training|It knows the Combat Feats [Cover II] and [Iron Wall].",
            {"feats": ["Cover II", "Iron Wall"]},
        ),
        ("○護衛の心得|戦闘特技《かばうⅡ》《鉄壁》を習得しています。", {"feats": ["Cover II", "Iron Wall"]}),
        ("◯Magic Aptitude|The Old Bishop can use the Combat Feat [Targeting].", {"feats": ["Targeting"]}),
        ("◯Targeting [Prerequisite: Unique Skill Release]", {"needs_stunt": {"Targeting": "Unique Skill Release"}}),
        ("○鷹の目［前提：【特殊能力解放】］", {"needs_stunt": {"Hawk Eye": "Unique Skill Release"}}),
        ("○マナコーティング＝魔法ダメージ-3", {"abilities": [{"name": "Mana Coating", "value": 3}]}),
        ("▶妖精魔法（炎・風）3レベル／魔力5（12）", {"contracts": ["fire", "wind"]}),
        ("○捕獲|「▶2回攻撃」が両方とも命中した場合、対象を捕まえます。", {"abilities": ["Capture"]}),
        (
            "⏩Technique & ◯Muscle Mystery|Can use [Beetleskin]. Its Techniques last twice as long.",
            {"feats": ["Muscle Mystery"]},
        ),
        ("≫練技＆○練体の極意|【ビートルスキン】を使用します。効果時間は2倍です。", {"feats": ["Muscle Mystery"]}),
        (
            "►Wordbreak|It uses [Wordbreak] using its Magic Power.|►Divine Magic 3 Level/Magic Power 5 (12)",
            {"feats": ["Wordbreak"]},
        ),
        ("\ufffd\ufffdPower Strike I", {"feats": ["Power Strike"]}),
        (
            "🗨Decoy Attack I|It takes -2 to Accuracy, but on a hit the damage is increased by +2.",
            {"feats": ["Decoy Attack"]},
        ),
        (
            "🗨囮攻撃Ⅰ|命中力判定に-2のペナルティ修正を受け、命中時には打撃点が+2点されます。",
            {"feats": ["Decoy Attack"]},
        ),
        ("🗨斬り返しⅠ|攻撃が回避された場合、同じ対象にもう1回攻撃できます。", {"feats": ["Repeated Strike"]}),
    ],
)
def test_what_goes_on_the_sheet(skills, keys):
    assert imported(skills, LONE).table.items() >= keys.items()


@pytest.mark.parametrize(
    "skills",
    [
        "►Divine Magic 3 Level/Magic Power 5 (12)|It cannot cast healing spells.",
        "▶神聖魔法3レベル／魔力5（12）|回復の魔法は使用できません。",
        "►Magic (1 system) 3 Level/Magic Power 5 (12)|It has either Truespeech Magic or Divine Magic.",
        "▶妖精魔法（炎以外）3レベル／魔力5（12）",
        "🗨Power Strike I|This is the same as the Combat Feat [Power Strike III].",
        "○カウンター|戦闘特技《鉄壁》と同じです。",
        "▶奈落魔法3レベル／魔力5（12）",
        "▶真語魔法（攻撃のみ）3レベル／魔力5（12）",
        "🗨Decoy Attack I|It takes -2 to Accuracy, but on a hit the damage is increased by +5.",
        "🗨囮攻撃Ⅰ|命中力判定に-2のペナルティ修正を受け、命中時には打撃点が+20点されます。",
        '◯Bow|At night its attacks are treated as Shooting Attacks with "Range: 2 (50m)".',
        "○弓|弓による攻撃は「射程：2（50m）」の射撃攻撃として扱います。矢は3本しかありません。",
        "◯Slump|When the Body is reduced to 0 HP or fewer by fire, the Head takes a -2 penalty to Accuracy.",
        "◯Pack|It gains a +1 bonus to Accuracy for each other wounded ally in the same skirmish.",
        "○連携|同じ乱戦エリア内の他の味方1体ごとに、命中力判定に+1のボーナス修正を得ます。",
        "⏩Aspect/All Areas (20m Radius)|Uses [Descending Thunder] and [Moonfall] with 3 Qi points.",
    ],
)
def test_a_text_that_differs_is_not_taken_for_the_usual_one(skills):
    sheet = import_ytsheet(
        (LONE if "弓" in skills or "Bow" in skills else BEAST) | {"skills": skills.replace("|", "<br>")}
    )
    assert "automated" not in statuses(sheet).values()


@pytest.mark.parametrize(
    ("skills", "name"),
    [
        ("►Whirl|It makes a Bite attack against all enemies in the same skirmish.", "Whirl"),
        ("▶大回転|同じ乱戦エリア内のすべての敵に近接攻撃を行います。", "大回転"),
    ],
)
def test_an_attack_on_every_foe(skills, name):
    scene = begun(imported(skills, LONE), hero("bram")).when("declare_feat", "it", feat=name)
    scene.when("attack", "it", targets=["mira", "bram"], dice={"evasion": FAILS * 2, "damage": [3, 4] * 2})
    scene.then("mira", hp=29).then("bram", hp=29)


@pytest.mark.parametrize(
    ("skills", "name"),
    [
        (
            "🗨Hot Fang|If the attack hits, the target's Defense is halved (rounded up). As a risk, it takes a -1 "
            "penalty to Evasion.",
            "Hot Fang",
        ),
        (
            "🗨灼熱の刃|対象の防護点を半分（端数切り上げ）として扱います。"
            "リスクとして、自身の回避力判定に-1のペナルティ修正を受けます。",
            "灼熱の刃",
        ),
    ],
)
def test_a_declaration_that_halves_defense(skills, name):
    scene = begun(imported(skills, LONE)).when("declare_feat", "it", feat=name)
    scene.when("attack", "it", target="mira", dice={"evasion": FAILS, "damage": [3, 4]}).then("mira", hp=40 - (15 - 2))


@pytest.mark.parametrize(
    ("skills", "base"),
    [
        ("►Ash Breath/6 (13)/Fortitude/Half|It deals 2d fire magic damage.||◯Flight|🗨Power Strike I", BEAST),
        (
            "▶灰のブレス／6（13）／生命抵抗力／半減|「2d」点の炎属性の魔法ダメージを与えます。||○飛翔|🗨全力攻撃Ⅰ",
            JAPANESE,
        ),
    ],
)
def test_the_skills_show_which_sections_have_no_block(skills, base):
    sheet = imported(skills, base)
    head, _, *wings = ids(sheet)
    assert sheet.table["unique_skills"][0]["sections"] == [head] and codes(sheet) == []
    assert [each["section"] for each in sheet.table["abilities"] if isinstance(each, dict)] == wings


@pytest.mark.parametrize(
    "skills",
    [
        "◯Change Fate|Once a day, by switching the faces of the rolled 2d to the opposite sides and adding +1 to it.",
        "○剣の加護／運命変転|その出目をひっくり返し、+1します。1日に1回だけ使えます。",
    ],
)
def test_change_fate_with_a_bonus(skills):
    (skill,) = imported(skills, LONE).table["unique_skills"]
    assert skill["effects"] == [{"procedure": "change_fate", "daily": 1}, {"add": 1, "to": "fate"}]


@pytest.mark.parametrize(
    "skills",
    [
        "◯Tough Skin|When it takes damage of the bludgeoning type, it is reduced by 3 points.",
        "○強靭な皮膚|断空属性または衝撃属性の物理ダメージ、魔法ダメージを受けるとき、それを「-3」点します。",
    ],
)
def test_tough_skin_is_against_an_element_and_not_a_blunt_weapon(skills):
    ((effect,),) = (each["effects"] for each in imported(skills, LONE).table["unique_skills"])
    assert (effect["add"], effect["to"]) == (3, "reduction") and effect["when"].startswith("impact")


def test_natures_healing_does_nothing_to_the_undead():
    mend = {"kind": "spell", "school": "druid", "level": 1, "use": {"amount": 5, "heals": True, "certain": True}}
    sheet = imported("◯Unstable Healing|►Nature Magic 1 Level/Magic Power 3 (10)", LONE | {"taxa": "Undead"})
    scene = begun(sheet, library={"Mend Bark": mend | {"ja": "樹皮の癒し"}}).when(
        "apply_damage", target="it", amount=9, reason="set up"
    )
    before = scene.encounter.state["it"].hp
    assert scene.when("cast", "it", spell="Mend Bark", target="it").encounter.state["it"].hp == before


@pytest.mark.parametrize(("place", "bonus"), [({}, 1), ({"area": "rear"}, 0), ({"hidden": True}, 0)])
def test_kin_count_only_in_the_skirmish_and_in_sight(place, bonus):
    sheet = imported("○連携|同じ乱戦エリア内の他のKiln Serpent1体ごとに、命中力判定に+1のボーナス修正を得ます。", LONE)
    assert accuracy(begun(sheet, sheet.table | {"id": "twin", **place}, areas=True)) == 16 + bonus

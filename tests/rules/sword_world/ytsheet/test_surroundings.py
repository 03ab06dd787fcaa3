"""Skills that turn on the ground, water, the sun, a die or other sections. All the prose is invented."""

# ruff: noqa: E501
import pytest

from bolas.rules.sword_world.ytsheet import import_ytsheet
from tests.cast import hero
from tests.rules.sword_world.kit import refusal
from tests.rules.sword_world.ytsheet.test_accounting import JAPANESE, LONE_JAPANESE, lone, only
from tests.rules.sword_world.ytsheet.test_clauses import AT, AT_JA, add, against, both
from tests.rules.sword_world.ytsheet.test_skills import BEAST, FAILS, LONE, codes, entry, read, statuses

NUMB = {"lasting": add(-2, "accuracy")}
STANDING = [
    ("always", "On snow and ice, it is immune to poor footing.", "雪や氷の上では、足場の悪さによるペナルティを受けません。", {"effects": [{"grant": "sure_footed", "when": "snow"}]}),
    ("always", "It is immune to throw attacks.", "投げ攻撃の対象になりません。", {"effects": [{"forbid": "being_attacked", "when": "body_throw"}]}),
    ("always", "It is floating in the air.", "常に宙に浮いています。", {"effects": [{"grant": "fly"}]}),
    ("always", "It is not subject to movement blocking.", "移動妨害を受けません。", {"effects": [{"grant": "leave_skirmish"}]}),
    ("always", "It gains +3 Willpower against spells.", "魔法に対する精神抵抗力判定に+3のボーナス修正を得ます。", {"effects": add(3, "willpower", when="spell")}),
    ("always", "It takes an extra 2 damage from silver weapons.", "銀の武器から受けるダメージが+2点されます。", {"effects": add(2, "damage_taken", when="silver")}),
    ("always", "When it takes wind damage, it takes an extra 2 points.", "風属性のダメージを受けるとき、2点余分にダメージを受けます。", {"effects": add(2, "damage_taken", when="wind")}),
    ("always", "When it takes wind damage, the damage is reduced by 2.", "風属性のダメージを受けるとき、2点軽減します。", {"effects": add(2, "reduction", when="wind")}),
    ("always", "While its HP is at least half, it gains +1 Evasion.", "HPが半分以上の間、回避力判定に+1のボーナス修正を得ます。", {"effects": add(1, "evasion", when="hp * 2 >= max_hp")}),
    ("always", "It has the same effect as [Missile Protection].", "【ミサイルプロテクション】と同じ効果を得ます。", {"effects": [{"automatic": "success", "to": "evasion", "on": 4, "when": "ranged"}]}),
    ("always", "It does not take critical hits from non-wind weapons, magic, etc.", "風属性以外の攻撃からはクリティカルを受けません。", {"effects": [{"grant": "no_criticals", "when": "not (wind)"}, *add(13, "critical_against", when="spell and not (wind)")]}),
    ("always", "It takes no criticals from edged weapons and slashing-type attacks.", "刃武器からクリティカルを受けません。断空属性の攻撃からもクリティカルを受けません。", {"effects": [{"grant": "no_criticals", "when": "edged"}, {"grant": "no_criticals", "when": "slashing"}, *add(13, "critical_against", when="spell and slashing")]}),
    ("venom", "If the Bite hits, the target's body goes numb, and it takes -2 Accuracy for 2 rounds.", "牙が命中した場合、対象は毒に冒され、2ラウンドの間、命中力判定に-2のペナルティ修正を受けます。", NUMB),
]  # fmt: skip
BURST, BURST_JA = 'With "Range: Caster" it deals 2d wind magic damage to "Target: 1 area (5m Radius)/15"', "「射程：自身」で「対象：1エリア（半径5m）／15」に「2d」点の風属性の魔法ダメージを与えます。"  # fmt: skip
ACTIONS = [
    ("hex", f"{AT}The target cannot stand up or fly for 2 rounds.", f"{AT_JA}対象は2ラウンドの間、起き上がりと飛行ができません。", {"lasting": [{"forbid": "stand_up"}, {"forbid": "fly"}]}),
    ("hex", f"{AT}The target cannot act at all for 1 round.", f"{AT_JA}対象は1ラウンドの間、一切の行動ができません。", {"lasting": [{"forbid": each} for each in ("move", "major_action", "minor_action", "declare")]}),
    ("hex", f"{AT}The target cannot harm this monster for 1 round.", f"{AT_JA}対象は1ラウンドの間、この魔物を攻撃や魔法の対象にできません。", {"lasting": [{"forbid": each, "when": "against_source"} for each in ("attack", "target")]}),
    ("hex", f"{AT}For 3 rounds, their movement is halved.", f"{AT_JA}対象は3ラウンドの間、移動力が半分になります。", {"lasting": add("-(each.speed / 2)", "speed")}),
    ("hex", f"{AT}The target's HP drops to 0.", f"{AT_JA}対象のHPは0になります。", {"do": [{"fells": "down"}]}),
    ("hex", f"{AT}The target cannot move. If the target tries to escape, use de-bonding.", f"{AT_JA}対象は移動できません。脱出を試みる場合、引きはがし処理を用います。", {"escapable": True, "do": [{"leaves": True}]}),
    ("hex", f"{AT}It deals 1d curse magic damage and regains MP equal to the applied damage.", f"{AT_JA}対象に「1d」点の呪い属性の魔法ダメージを与え、適用ダメージと同じだけ自身のMPを回復します。", {"do": [{"harm": 0, "dice": "1d", "element": "curse", "drains": "mp"}]}),
    ("hex", f"{AT}Roll 1d. On a roll of 5 or more, the target falls prone.", f"{AT_JA}1dを振ります。出目が5以上の場合、対象は転倒します。", {"do": [{"roll": "1d"}, {"knocks_prone": True, "when": "roll >= 5"}]}),
    ("blast", f"{AT}The target will be dealt (30 - its current HP) (minimum 1) curse magic damage.", f"{AT_JA}対象に「30-自身の現在のHP（最低1）」点の呪い属性の魔法ダメージを与えます。", {"do": [{"harm": "max(1, 30 - hp)", "element": "curse"}]}),
    ("blast", f"{AT}It deals 2d fire and wind magic damage.", f"{AT_JA}対象に「2d」点の炎属性かつ風属性の魔法ダメージを与えます。", {"element": "fire", "second_element": "wind", "damage": "2d"}),
    ("blast", f"{BURST}. It can exclude any character from the targets.", f"{BURST_JA}任意のキャラクターを対象から除外できます。", {"shape": None, "range": 5, "radius": 0, "area": 15}),
    ("blast", "With Range/Area: 20m/Line, it deals 2d wind magic damage to Target: Any Point.", "「射程／形状：20m／貫通」で「対象：任意の地点」に「2d」点の風属性の魔法ダメージを与えます。", {"shape": "line", "do": None}),
    ("blast", "With Range/Area: 20m/Breakthrough, it deals 2d wind magic damage.", "「射程／形状：20m／突破」で「2d」点の風属性の魔法ダメージを与えます。", {"shape": "line", "do": [{"moves": "rush"}]}),
    ("sure", f"{AT}It removes all poison effects automatically.", f"{AT_JA}毒属性の効果を、達成値の比べ合いなしに解除します。", {"do": [{"cures": ["poison"], "outright": True}]}),
    ("act", "Roll 1d. If the roll is 1-3, it recovers 5 HP.", "1dを振ります。出目が1～3の場合、自身のHPを5点回復します。", {"target": "self"}),
    ("act", "It gains +2 Defense until the end of the fight.", "戦闘終了まで、防護点を+2点します。", {"do": [{"leaves": True, "who": "self"}]}),
]  # fmt: skip


@pytest.mark.parametrize(("heading", "prose", "wanted"), both(STANDING + ACTIONS))
def test_a_wording(heading, prose, wanted):
    skill, status = only(lone(heading, prose))
    keys = skill | skill.get("use", {})
    assert (status, {key: keys.get(key) for key in wanted}) == ("automated", wanted)


UNSURE = [
    ("hex", f"{AT}Roll 1d. The target falls prone.", f"{AT_JA}1dを振ります。対象は転倒します。", None),
    ("hex", f"{AT}If the roll is 1-2, the target falls prone.", f"{AT_JA}出目が1～2の場合、対象は転倒します。", None),
    ("sure", f"{AT}The target cannot move. If the target tries to escape, use de-bonding.", f"{AT_JA}対象は移動できません。脱出を試みる場合、引きはがし処理を用います。", None),
    ("always", "In sunlight it takes -1 Evasion. Also, it cannot use [◯Lacking].", "太陽の下では回避力判定に-1のペナルティ修正を受けます。また、「○欠如」を失います。", None),
]  # fmt: skip


@pytest.mark.parametrize(("heading", "prose", "_"), both(UNSURE))
def test_what_lacks_its_other_half_is_not_automated(heading, prose, _):
    assert only(lone(heading, prose))[1] != "automated"


@pytest.mark.parametrize(("die", "posture", "hp"), [(3, "prone", 40), (4, "standing", 35)])
@pytest.mark.parametrize(
    ("heading", "prose", "_"),
    both([("hex", f"{AT}Roll 1d. If the roll is 1-3, the target falls prone. If the roll is 4-6, the target takes 5 curse magic damage.", f"{AT_JA}1dを振ります。出目が1～3の場合、対象は転倒します。出目が4～6の場合、対象は5点の呪い属性の魔法ダメージを受けます。", None)]),
)  # fmt: skip
def test_a_die_picks_one_row(heading, prose, _, die, posture, hp):
    sheet = lone(heading, prose)
    scene = against(sheet).when(
        "use", "it", ability=only(sheet)[0]["name"], target="mira", dice={"resist": FAILS, "table": [die]}
    )
    scene.then("mira", posture=posture, hp=hp)


@pytest.mark.parametrize(
    ("prose", "ground", "accuracy"),
    [
        ("It is immune to poor footing.", "poor", 16),
        ("足場の悪さによるペナルティを受けません。", "snow", 16),
        ("On snow and ice, it is immune to poor footing.", "snow", 16),
        ("On snow and ice, it is immune to poor footing.", "poor", 14),
    ],
)
def test_poor_ground_hinders_all_but_the_sure_footed(prose, ground, accuracy):
    sheet = lone("◯Pads", prose)
    scene = against(sheet, hero() | {"evasion": 5}, ground=ground).when(
        "attack", "it", target="mira", dice={"evasion": [6, 5], **({"damage": [1, 1]} if accuracy > 14 else {})}
    )
    assert [each.total for each in scene.events("check_made")] == [accuracy, 11 + 5 - 2]
    assert codes(sheet) == ["sheet_needs_ground"]


@pytest.mark.parametrize(
    ("heading", "prose"),
    [("◯Underwater", "It cannot act outside the water."), ("○水中専用", "地上では一切の行動ができません。")],
)
def test_a_fish_begins_in_the_water_and_is_helpless_out_of_it(heading, prose):
    sheet = lone(heading, prose)
    assert (statuses(sheet), codes(sheet)) == ({"Water Only": "automated"}, ["sheet_begins_submerged"])
    against(sheet).when("attack", "it", target="mira", dice={"evasion": [6, 6]})
    assert refusal(against(sheet).when("submerge", target="it", submerged=False), "attack", "it", target="mira")


@pytest.mark.parametrize(("sunlight", "healed"), [(False, 4), (True, 0)])
@pytest.mark.parametrize(
    ("base", "skills"),
    [
        (LONE, entry("◯Pallor", "In sunlight it takes -1 Evasion. Also, it cannot use [◯Regeneration].") + entry("◯Regeneration = 4 points")),
        (LONE_JAPANESE, entry("○再生＝4点") + entry("○蒼白", "太陽の下では回避力判定に-1のペナルティ修正を受けます。また、「○再生」の能力を失います。")),
    ],
)  # fmt: skip
def test_the_sun_takes_another_skill_away(base, skills, sunlight, healed):
    sheet = import_ytsheet(base | {"skills": skills})
    scene = against(sheet, sunlight=sunlight)
    full = scene.status("it")["hp"]
    scene.when("apply_damage", target="it", amount=9, reason="set up").end_turns("it", "mira")
    scene.then("it", hp=full - 9 + healed)
    assert set(statuses(sheet).values()) == {"automated"}


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        ("►Magic (1 system) 3 Level/Magic Power 5 (12)", "It can cast either Truespeech Magic or Spiritualism Magic."),
        ("▶魔法（1系統）3レベル／魔力5（12）", "真語魔法、操霊魔法のいずれか1系統を行使できます。"),
    ],
)
def test_the_first_spell_settles_the_school(heading, prose):
    sheet = lone(heading, prose)
    scene = against(sheet._replace(table=sheet.table | {"mp": 30}))
    scene.when("cast", "it", spell="Protection", target="it").end_turns("it", "mira")
    assert refusal(scene, "cast", "it", spell="Energy Bolt", target="mira")
    scene.when("cast", "it", spell="Protection", target="it")
    assert set(statuses(sheet).values()) == {"automated"}


def felled(scene, *sections):
    for each in sections:
        scene.when(
            "apply_damage", target="it", section=each, amount=scene.encounter.state["it"].hp[each], reason="set up"
        )
    return scene


@pytest.mark.parametrize(
    ("base", "heading", "prose", "ids"),
    [
        (BEAST, "◯Folds", "The Defense of the Head section is increased by +2 for each remaining Wing section.", ("head", "wingA")),
        (JAPANESE, "○重ね", "［部位：頭部］の防護点は、残っている［部位：翼］1つにつき+2点されます。", ("頭部", "翼A")),
    ],
)  # fmt: skip
def test_a_bonus_for_each_section_that_stands(base, heading, prose, ids):
    scene = against(read(heading, prose, base))
    for wings in (2, 1):
        scene.when("apply_damage", target="it", section=ids[0], amount=15, kind="physical", reason="set up")
        assert scene.events("damage_taken")[0].amount == 15 - int(base["status1Defense"]) - 2 * wings
        felled(scene, *ids[1:wings])


@pytest.mark.parametrize(
    ("base", "heading", "prose", "ids"),
    [
        (BEAST, "◯Attack Obstacle = Impossible • None", "The Head cannot be attacked in melee. If the HP of either Wing falls to 0 or lower, this ability changes to [◯Attack Obstacle = +2 • None]. If both fall to 0 or lower, this ability is lost.", ("head", "wingA", "wingB")),
        (JAPANESE, "○攻撃障害＝不可・なし", "［部位：頭部］は近接攻撃の対象になりません。［部位：翼］のいずれかのHPが0以下になった場合、この能力は「○攻撃障害＝+2・なし」に変化します。両方のHPが0以下になった場合、この能力は失われます。", ("頭部", "翼A", "翼B")),
    ],
)  # fmt: skip
def test_an_obstacle_that_weakens_before_it_goes(base, heading, prose, ids):
    sheet, (head, *wings), evasions = read(heading, prose, base), ids, []
    assert (
        refusal(against(sheet, first="party"), "attack", "mira", target="it", target_section=head)[0]
        == "out_of_reach_behind"
    )
    for count in (1, 2):
        scene = felled(against(sheet, first="party", tangling=False), *wings[:count])
        scene.when("attack", "mira", target="it", target_section=head, dice={"accuracy": [1, 2]})
        evasions.append(scene.events("check_made")[-1].total)
    assert (evasions[0] - evasions[1], set(statuses(sheet).values())) == (2, {"automated"})


def test_as_many_blocks_as_sections_are_one_for_each():
    blocks = (entry("◯Continuous Attack"), entry("◯Painful Strike = 6"), entry("◯Flight"))
    sheet = import_ytsheet(BEAST | {"skills": "<br><br>".join(blocks)})
    assert sheet.table["abilities"][:2] == [
        {"name": "Continuous Attack", "section": "head"},
        {"name": "Painful Strike", "value": 6, "section": "body"},
    ]


@pytest.mark.parametrize(
    ("heading", "prose", "name"),
    [
        ("◯Normal Weapon Immunity", "It can only be harmed by silver or magic weapons.", "Normal Weapon Immunity"),
        ("○通常武器無効", "銀の武器や魔法の武器以外からはダメージを受けません。", "Normal Weapon Immunity"),
        ("►Double Action", "It attacks twice.", "Double Attack"),
        ("▶2回行動", "2回の攻撃を行います。", "Double Attack"),
        ("▶2回攻撃", "1回目の攻撃結果を確認してから、2回目を同じ対象に行うか、別の対象を選んで行うかを選べます。", "Twin Strike"),
        ("🗨薙ぎ払いⅡ", "5体までを選び、それらすべてに近接攻撃を行います。", "Cleave II"),
    ],
)  # fmt: skip
def test_another_wording_of_a_known_skill(heading, prose, name):
    assert statuses(lone(heading, prose))[name] == "automated"


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        ("⏩△Flit", "It gains +1 Evasion for 1 round. It cannot be used on consecutive turns. When used in Combat Preparation, it cannot be used in the first round."),
        ("≫△軽業", "1ラウンドの間、回避力判定に+1のボーナス修正を得ます。連続した手番には使用できません。戦闘準備で使用した場合、1ラウンド目には使用できません。"),
    ],
)  # fmt: skip
def test_combat_preparation_is_the_turn_before_the_first(heading, prose):
    sheet = lone(heading, prose)
    name = only(sheet)[0]["name"]
    scene = against(sheet, edition="2.5").when("prepare", "it", ability=name).when("begin_turn", "it")
    assert (only(sheet)[1], refusal(scene, "use", "it", ability=name)[0]) == ("automated", "cooling_down")
    scene.end_turns("it", "mira").when("use", "it", ability=name)


def test_the_first_of_two_blocks_might_be_the_whole_bodys():
    two = {key: each for key, each in BEAST.items() if not key.startswith("status3")} | {"statusNum": "2"}
    sheet = import_ytsheet(two | {"skills": entry("◯Continuous Attack") + "<br><br>" + entry("◯Painful Strike = 6")})
    assert "sheet_blocks_unmatched" in codes(sheet)


def test_a_declared_blow_at_those_around_is_more_than_its_figures():
    assert only(lone("🗨旋回", "周囲の敵を攻撃します。打撃点を-2点します。"))[1] != "automated"

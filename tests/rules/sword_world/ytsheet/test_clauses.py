"""Skills of any name, read as clauses. Each is worded in English and in Japanese, and all the prose is invented.

The monster has Accuracy 9, bites for 2d+8 and resists with fixed values. Mira has 40 HP and Defense 4.
"""

# ruff: noqa: E501
import pytest

from bolas.rules.sword_world.ytsheet import import_ytsheet
from bolas.rules.sword_world.ytsheet.skills.grammar import grammar
from tests.cast import hero
from tests.rules.sword_world.kit import checked_fight
from tests.rules.sword_world.ytsheet.test_accounting import JAPANESE, lone, only
from tests.rules.sword_world.ytsheet.test_skills import (
    BEAST,
    FAILS,
    LONE,
    PASSES,
    codes,
    entry,
    read,
    statuses,
)

HEADINGS = {
    "always": ("◯Quirk", "○奇癖"),
    "venom": ("◯Quirk/8 (15)/Fortitude/Negates", "○奇癖／8（15）／生命抵抗力／消滅"),
    "fumes": ("◯Quirk/8 (15)/Fortitude/Half", "○奇癖／8（15）／生命抵抗力／半減"),
    "act": ("►Quirk", "▶奇癖"),
    "sure": ("►Quirk/Can't", "▶奇癖／必中"),
    "hex": ("►Quirk/8 (15)/Willpower/Negates", "▶奇癖／8（15）／精神抵抗力／消滅"),
    "blast": ("►Quirk/8 (15)/Fortitude/Half", "▶奇癖／8（15）／生命抵抗力／半減"),
}


def against(sheet, *heroes, **settings):
    return checked_fight(*(heroes or [hero()]), sheet.table | {"id": "it"}, **{"first": "foes", **settings})


def both(rows):
    """Return each row once in each language."""
    return [(HEADINGS[kind][at], texts[at], wanted) for kind, *texts, wanted in rows for at in (0, 1)]


def add(value, *stats, **keys):
    return [{"add": value, "to": each, **keys} for each in stats]


def hit(*do, when="melee", **keys):
    return [{"at": "hit", "when": when, **keys, "do": list(do)}]


def poison(amount, **keys):
    return {"harm": amount, "element": "poison", **keys}


VENOM = {"element": "poison", "resisted_by": "fortitude"}
STANDING = [
    ("It is immune to fire and wind effects.", "炎、風属性の効果とダメージをいっさい受けません。", [{"soften": "ignore", "when": "fire or wind"}]),
    ("It takes no fire damage.", "この魔物は炎属性のダメージを受けない。", [{"soften": "cancel", "when": "fire"}]),
    ("It is immune to psychic (weak) effects.", "精神効果属性（弱）の効果を受けません。", [{"soften": "ignore", "when": "psychic and weak"}]),
    ("It absorbs lightning damage.", "雷属性のダメージを吸収します。", [{"soften": "heal", "when": "lightning"}]),
    ("It takes half damage from fire.", "受ける炎属性のダメージを半減します。", [{"soften": "halve", "when": "fire"}]),
    ("It is immune to all magic damage.", "魔法ダメージを一切受けません。", [{"soften": "cancel", "when": "magic"}]),
    ("It is immune to magic damage, except wind damage.", "風属性以外の魔法ダメージを受けません。", [{"soften": "cancel", "when": "magic and not (wind)"}]),
    ("Earth damage it takes is reduced by 4.", "土属性のダメージを受けるとき、自動的に「4」点のダメージを軽減します。", add(4, "reduction", when="earth")),
    ("It reduces physical damage it takes by 2 points.", "受ける物理ダメージ－2点", add(2, "reduction", when="physical")),
    ("It takes no criticals from blunt weapons.", "打撃武器からクリティカルを受けません。", [{"grant": "no_criticals", "when": "bludgeoning"}]),
    ("It is immune to criticals from any weapon.", "あらゆる武器からクリティカルを受けません。", [{"grant": "no_criticals"}]),
    ("It is immune to criticals.", "いかなる攻撃からもクリティカルを受けません。", [{"grant": "no_criticals"}, *add(13, "critical_against", when="spell")]),
    ("Blunt weapons treat its Defense as 4 points higher.", "打撃武器からダメージを受けるとき、防護点が4点高いものとして扱います。", add(4, "defense", when="bludgeoning")),
    ("It never falls prone and is immune to fire effects.", "決して転倒しません。また、炎属性の効果を受けません。", [{"grant": "never_prone"}, {"soften": "ignore", "when": "fire"}]),
    ("It is always invisible.", "この魔物は常に透明です。", [{"impose": "unseen"}]),
    ("Its attacks ignore Defense.", "この魔物の攻撃は、対象の防護点を無視します。", [{"pierce": "ignore", "when": "attack"}]),
    ("Its attacks treat Defense as halved.", "攻撃は、対象の防護点を半分（端数切り上げ）として扱います。", [{"pierce": "halve", "when": "attack"}]),
    ("Bite attacks deal wind physical damage.", "牙による攻撃は風属性の物理ダメージとなります。", [{"imbue": "wind"}]),
    ("Its attacks are treated as silver weapons.", "この魔物の攻撃は、銀の武器によるものとして扱います。", [{"imbue": "silver"}]),
    ("In sunlight, it has a -1 penalty to Evasion.", "太陽の下では、回避力判定にー1のペナルティ修正を受けます。", add(-1, "evasion", when="sunlight")),
    ("While it is underwater, it gains +2 Accuracy.", "水中では、命中力判定に＋2のボーナス修正を得ます。", add(2, "accuracy", when="submerged")),
    ("While its HP is below half, it gains +3 damage.", "HPが最大値の半分未満の間、打撃点が「+3」点されます。", add(3, "damage", when="hp * 2 < max_hp")),
    ("When its HP is half or less, it gains +3 damage.", "HPが半分以下になると、打撃点が3点上昇します。", add(3, "damage", when="hp * 2 <= max_hp")),
    ("When its HP is 20 or less, it gains +1 Defense.", "残りHPが「20」点以下のとき、防護点+1。", add(1, "defense", when="hp <= 20")),
    ("When its HP is below 20, it gains +1 Defense.", "HPが20点未満の場合、防護点が+1点されます。", add(1, "defense", when="hp < 20")),
    ("If its MP falls to 0, it takes -1 to all checks.", "MPが0になると、あらゆる行為判定に-1のペナルティ修正を受けます。", add(-1, "actions", "fortitude", "willpower", "death", when="mp == 0")),
    ("In the first round, it can take two Major Actions.", "最初のラウンドでは、主動作を2回行えます。", [{"extra": "action", "when": "round == 1"}]),
    ("If the 2d roll for damage is 11 or more, it gains +9 damage.", "打撃点決定の2dの出目が「11」以上の場合、打撃点がさらに「9点」上昇します。", add(9, "damage", when="dice_total >= 11")),
    ("Edged weapons treat its Defense as 3 points higher.", "刃武器からダメージを受ける場合、防護点が3点高いものとして扱います。", add(3, "defense", when="edged")),
    ("It is always under the effect of [Missile Protection].", "常に【ミサイルプロテクション】の効果を受けています。", [{"automatic": "success", "to": "evasion", "on": 4, "when": "ranged"}]),
    ("It gains +2 Fortitude against poison.", "毒属性に対する生命抵抗力判定に+2のボーナス修正を得ます。", add(2, "fortitude", when="poison")),
    ("It gains +2 Accuracy against undead.", "「分類：アンデッド」に対する命中力判定に+2のボーナス修正を得ます。", add(2, "accuracy", when="opponent.undead")),
    ("It gains +1 Accuracy for ranged attacks.", "射撃攻撃の命中力判定に+1のボーナス修正を得ます。", add(1, "accuracy", when="ranged")),
    (
        "At the end of each round, it regains 4 HP. This has no effect under sunlight.",
        "毎ラウンド終了時にHPが4点回復します。この能力は、太陽の下では効果がありません。",
        [{"at": "round_end", "when": "not (sunlight)", "do": [{"heal": 4}]}],
    ),
    ("At the start of its turn, it recovers 2 MP.", "手番開始時にMPを2点回復する。", [{"at": "turn_start", "do": [{"gain": 2, "of": "mp"}]}]),
    (
        "All Undead within Range: Caster and Target: All Areas (10m Radius)/All gain +1 Accuracy.",
        "「射程：自身」「対象：全エリア（半径10m）／すべて」の「分類：アンデッド」は、命中力判定に+1のボーナス修正を得ます。",
        add(1, "accuracy", who="everyone", within=10, when="each.undead"),
    ),
    (
        "All characters in the same skirmish take 3 fire magic damage at the end of this monster's turn.",
        "この魔物の手番終了時に、同じ乱戦エリア内のすべてのキャラクターは「3」点の炎属性の魔法ダメージを受けます。",
        [{"at": "turn_end", "element": "fire", "who": who, "within": 3, "do": [{"harm": 3, "element": "fire"}]} for who in ("allies", "foes")],
    ),
    (
        "When it dies, it deals 2d fire magic damage to all characters in the same skirmish.",
        "この魔物はHPが0以下になったとき、同じ乱戦エリア内のすべてのキャラクターに「2d」点の炎属性の魔法ダメージを与えます。",
        [{"at": "fallen", "element": "fire", "who": who, "within": 3, "do": [{"harm": 0, "dice": "2d", "element": "fire"}]} for who in ("allies", "foes")],
    ),
    ("If the Bite hits, it recovers 5 HP.", "攻撃が命中すると、HPを5点回復します。", hit({"heal": 5, "who": "self"})),
    (
        "When the Bite hits, it heals HP equal to the applied damage.",
        "牙の攻撃が命中した場合、適用ダメージと同じだけ、自身のHPが回復します。",
        hit({"heal": "damage_dealt", "who": "self"}),
    ),
]  # fmt: skip
PASSIVE = [
    *(("always", en, ja, {"effects": effects}) for en, ja, effects in STANDING),
    (
        "fumes",
        "If the Bite hits, the target takes 2d+2 poison magic damage.",
        "牙の攻撃が命中した場合、対象に「2d+2」点の毒属性の魔法ダメージを与えます。",
        {"effects": hit(poison(0, dice="2d+2"), **VENOM, resist="half")},
    ),
    (
        "venom",
        "If the Bite deals applied damage, it deals 5 poison magic damage to the target's MP.",
        "牙の攻撃で1点でも適用ダメージを与えた場合、対象のMPに「5」点の毒属性の魔法ダメージを与えます。",
        {"effects": hit(poison(5, of="mp"), when="melee and damage_dealt", **VENOM)},
    ),
    (
        "venom",
        "A target hit by the Bite takes 2 poison magic damage at the end of its turn for 3 rounds.",
        "牙が命中すると、対象は30秒（3ラウンド）の間、手番終了時に「2」点の毒属性の魔法ダメージを受けます。",
        {"effects": hit({"leaves": True, "rounds": 3}, **VENOM), "lasting": [{"at": "turn_end", "do": [poison(2)]}]},
    ),
    (
        "venom",
        "If the Bite hits, the target is paralyzed and cannot move or take Minor Actions for 1 minute. This is a poison effect.",
        "牙が命中した場合、対象は麻痺し、1分（6ラウンド）の間、移動と補助動作が行えなくなります。この効果は毒属性です。",
        {"effects": hit({"leaves": True, "rounds": 6}, **VENOM), "lasting": [{"forbid": "move"}, {"forbid": "minor_action"}]},
    ),
    (
        "venom",
        "If the Bite hits, it reduces the target's Agility by 6. This effect is permanent and cumulative.",
        "牙が命中すると、対象の敏捷度を「-6」します。この効果は永続し、累積します。",
        {"lasting": add(-6, "agility"), "stacks": 99},
    ),
    (
        "fumes",
        "Anyone who makes a melee attack against it takes 4 poison magic damage, regardless of success or failure.",
        "この魔物に近接攻撃を試みたキャラクターは、その成否に関わらず「4」点の毒属性の魔法ダメージを受けます。",
        {"effects": [{"at": at, "when": "melee", **VENOM, "resist": "half", "do": [poison(4)]} for at in ("struck", "evaded")]},
    ),
    (
        "always",
        "Anyone who deals damage to it with a melee attack takes 1 fixed damage.",
        "この魔物に近接攻撃でダメージを与えたキャラクターは、「1」点の確定ダメージを受けます。",
        {"effects": [{"at": "damaged", "when": "melee", "do": [{"harm": 1, "fixed": True}]}]},
    ),
    (
        "always",
        "When it takes water damage, it has a -3 penalty to Defense for 2 rounds.",
        "水・氷属性のダメージを受けた場合、20秒（2ラウンド）の間、防護点が-3点されます。",
        {"effects": [{"at": "damaged", "when": "water", "do": [{"leaves": True, "who": "self"}]}], "charges": 2},
    ),
    (
        "always",
        "When it evades a melee attack, it gains +2 Accuracy until the end of its next turn.",
        "近接攻撃を回避した場合、次の手番の終了時まで、命中力判定に+2のボーナス修正を得ます。",
        {"lasting": [*add(2, "accuracy"), {"at": "turn_end", "do": [{"spends": 1}]}]},
    ),
]  # fmt: skip


@pytest.mark.parametrize(("heading", "prose", "wanted"), both(PASSIVE))
def test_a_skill_that_is_always_on(heading, prose, wanted):
    skill, status = only(lone(heading, prose))
    assert (status, {key: skill.get(key) for key in wanted}) == ("automated", wanted)


AT, AT_JA = (
    "With Range: 20m, it glares at Target: 1 Character. ",
    "「射程／形状：2（20m）／起点指定」で「対象：1体」を睨みつけます。",
)
WETS, WETS_JA = f"{AT}It deals 2d water magic damage. ", f"{AT_JA}対象に「2d」点の水・氷属性の魔法ダメージを与えます。"
WATER = {"harm": 0, "dice": "2d", "element": "water"}
ACTIONS = [
    ("hex", f"{AT}The target is blinded for 2 rounds.", f"{AT_JA}対象は20秒（2ラウンド）の間、盲目状態になります。", {"duration": 2, "lasting": [{"impose": "blinded", "unless": "magic_sense"}]}),
    ("hex", f"{AT}The target falls asleep. This effect is Psychic (Weak) type.", f"{AT_JA}対象は眠ってしまいます。この効果は精神効果属性（弱）として扱います。", {"weak": True, "element": "psychic", "lasting": [{"impose": "asleep"}], "woken_by": "major"}),
    ("hex", f"{AT}A target that fails to resist cannot speak for 1 round.", f"{AT_JA}抵抗に失敗した対象は、続く10秒（1ラウンド）の間、発声ができなくなります。", {"duration": 1, "lasting": [{"impose": "silenced"}]}),
    ("hex", f"{AT}The target cannot make melee attacks for 1 round.", f"{AT_JA}対象は1Rの間、近接攻撃を行えません。", {"range": 20, "lasting": [{"forbid": "attack", "when": "melee"}]}),
    ("hex", f"{AT}It gives a -2 penalty to action checks for 3 rounds. This effect is Curse and Psychic type.", f"{AT_JA}30秒（3ラウンド）の間、行動判定に-2のペナルティ修正を与えます。この効果は呪い属性かつ精神効果属性です。", {"element": "curse", "second_element": "psychic", "lasting": add(-2, "actions")}),
    ("blast", f"{WETS}The target is pushed back 5m and falls prone.", f"{WETS_JA}さらに、対象は5m吹き飛ばされ、転倒します。", {"damage": "2d", "do": [{"moves": "away", "metres": 5}, {"knocks_prone": True}]}),
    ("hex", f"{AT}The target is pulled 10m closer.", f"{AT_JA}対象は10m引き寄せられます。", {"do": [{"moves": "closer", "metres": 10}]}),
    ("hex", f"{AT}It pulls the target to the same position as itself.", f"{AT_JA}対象を自身と同じ位置まで引き寄せます。", {"do": [{"moves": "closer", "metres": "each.distance"}]}),
    ("blast", f"{AT}It deals 2d magic damage. The damage type is chosen from Fire and Wind.", f"{AT_JA}対象に「2d」点の魔法ダメージを与えます。属性は炎、風から選びます。", {"choices": ["fire", "wind"], "do": [{"harm": 0, "dice": "2d", "element": "chosen"}]}),
    ("blast", f"{WETS}It can be used up to twice per round.", f"{WETS_JA}この能力は1ラウンドに2回まで使用できます。", {"counters": [{"start": 2, "max": 2}]}),
    ("hex", f"{AT}The target cannot attack this monster for 1 round.", f"{AT_JA}対象は1ラウンドの間、この魔物を攻撃できません。", {"lasting": [{"forbid": "attack", "when": "against_source"}]}),
    ("blast", f"{WETS}Its HP becomes 1.", f"{WETS_JA}その後、自身のHPは1になります。", {"do": [{"harm": "hp - 1", "fixed": True, "who": "self"}]}),
    ("blast", f"{WETS}It regains HP equal to the applied damage.", f"{WETS_JA}与えた適用ダメージと同じだけ、自身のHPを回復します。", {"do": [WATER | {"drains": "hp"}]}),
    ("blast", f"{AT}It deals 2d water magic damage to the target's HP and MP.", f"{AT_JA}対象のHPとMPに「2d」点の水・氷属性の魔法ダメージを与えます。", {"do": [WATER | {"of": ["hp", "mp"]}]}),
    ("blast", f"{AT}It deals Power 20+5 fire magic damage.", f"{AT_JA}対象に「k20+5」点の炎属性の魔法ダメージを与えます。", {"do": [{"harm": 5, "power": 20, "element": "fire"}]}),
    ("blast", f"{WETS}The monster then dies.", f"{WETS_JA}その後、この魔物は死亡します。", {"do": [{"fells": "dead", "who": "self"}]}),
    ("blast", f"{WETS}At risk, it takes a -2 penalty to Evasion until its next turn.", f"{WETS_JA}リスクとして、次の手番まで回避力判定に-2のペナルティ修正を受けます。", {"do": [{"leaves": True, "rounds": 1, "who": "self"}], "lasting": add(-2, "evasion")}),
    ("blast", f"{WETS}If the target is Undead, it falls prone.", f"{WETS_JA}対象がアンデッドの場合、転倒します。", {"when": None, "do": [{"knocks_prone": True, "when": "each.undead"}]}),
    ("blast", f"{WETS}Undead and Constructs are immune to this ability.", f"{WETS_JA}この能力は「分類：アンデッド」「分類：魔法生物」には効果を及ぼしません。", {"when": "not (each.undead or each.construct)"}),
    ("blast", f"{WETS}Flying characters are unaffected.", f"{WETS_JA}飛行しているキャラクターには効果がありません。", {"when": "not (each.airborne)"}),
    ("blast", f"{WETS}Characters wearing metal armor are unaffected.", f"{WETS_JA}金属鎧を着用しているキャラクターには効果がありません。", {"when": "not (each.metal_armor)"}),
    ("blast", f"{WETS}It does not affect characters with Magic perception.", f"{WETS_JA}「知覚：魔法」のキャラクターには効果がない。", {"when": "not (each.magic_sense)"}),
    ("blast", f"{WETS}This ability can only be used on a prone target.", f"{WETS_JA}この能力は転倒している対象にのみ使用できます。", {"when": "each.prone"}),
    ("blast", f"{WETS}It can be used only when its HP is half or less.", f"{WETS_JA}この能力はHPが半分以下の場合にしか使用できません。", {"when": "hp * 2 <= max_hp"}),
    ("blast", f"{WETS}It costs 6 HP and can be used only once every 3 rounds.", f"{WETS_JA}この能力を使用するとHPを「6」点消費します。この能力は3ラウンドに1回しか使用できません。", {"cost": {"hp": 6}, "cooldown": 2}),
    ("blast", f"{WETS}It can be used only twice.", f"{WETS_JA}この能力は2回しか使用できません。", {"counters": [{"start": 2, "max": 2}]}),
    ("blast", "It deals 2d water magic damage to all characters in the same skirmish.", "自身と同じ乱戦エリアに存在するキャラクターすべてに「2d」点の水・氷属性の魔法ダメージを与えます。", {"shape": "around", "area": 200, "radius": 3}),
    ("blast", "It deals 2d water magic damage to everyone within a 10m radius of itself.", "自身を中心とした半径10m以内のすべてのキャラクターに「2d」点の水・氷属性の魔法ダメージを与えます。", {"shape": "around", "area": 200, "radius": 10}),
    ("sure", "With Range: Touch, it tends Target: 1 Character. The target regains 2d+4 HP.", "「射程：接触」で「対象：1体」のHPを「2d+4」点回復します。", {"shape": "touch", "hostile": None, "do": [{"heal": 0, "dice": "2d+4"}]}),
    ("sure", "With Range: Touch, Target: 1 Character regains 5 HP and MP.", "「射程：接触」で「対象：1体」のHPとMPを5点回復させます。", {"do": [{"heal": 5}, {"gain": 5, "of": "mp", "who": "targets"}]}),
    ("act", "Its HP is fully restored. It can be used once per day.", "自身のHPを全快させます。この能力は1日に1回だけ使用できます。", {"target": "self", "daily": 1, "do": [{"heal": "each.max_hp", "who": "self"}]}),
    ("act", "It gains +1 Accuracy for melee attacks for 1 round.", "10秒（1ラウンド）の間、近接攻撃の命中力判定に+1のボーナス修正を得ます。", {"target": "self", "lasting": add(1, "accuracy", when="melee")}),
    ("act", "For 3 rounds, its attacks are treated as fire magic weapons.", "30秒（3ラウンド）の間、攻撃を炎属性の魔法の武器として扱います。", {"target": "self", "lasting": [{"imbue": ["fire", "magic_weapon"]}]}),
    ("act", "Plants within Range: Caster and Target: 1 area (4m Radius)/10 gain +2 Defense for 1 round.", "「射程：自身」「対象：1エリア（半径4m）／10」の「分類：植物」は、10秒（1ラウンド）の間、防護点が+2点されます。", {"area": 10, "when": "each.plant", "hostile": None, "lasting": add(2, "defense")}),
]  # fmt: skip


@pytest.mark.parametrize(("heading", "prose", "wanted"), both(ACTIONS))
def test_an_action(heading, prose, wanted):
    skill, status = only(lone(heading, prose))
    keys = skill | skill["use"] | {"counters": list(skill.get("counters", {}).values())}
    assert (status, {key: keys.get(key) for key in wanted}) == ("automated", wanted)


def test_every_phrase_has_both_languages():
    tables = ("moments_of", "gates", "conditions", "outcomes", "asides")
    assert all(each["en"] and each["ja"] for table in tables for each in grammar()[table])


NOT_PLAYED = [
    ("always", "Outdoors it gains +2 Evasion.", "森の中で回避力判定に+2のボーナス修正を得ます。"),
    ("always", "It never gains +2 Evasion.", "回避力判定に+2のボーナス修正を得ることはできません。"),
    ("always", "Damage it takes is increased by +2.", "受けるダメージが+2点されます。"),
    ("always", "Physical damage is reduced by 3.", "物理ダメージを-3点します。"),
    ("always", "Attacks on it have a -2 penalty to Accuracy.", "この魔物を対象とする命中力判定は-2のペナルティ修正を受けます。"),
    ("always", "If the Bite hits, it takes 5 fixed damage.", "攻撃が命中すると、5点の確定ダメージを受けます。"),
    ("hex", f"{AT}The target may fall prone.", f"{AT_JA}対象は転倒することがあります。"),
    ("hex", f"{AT}The target's mount falls prone.", f"{AT_JA}対象の騎獣は転倒します。"),
    ("act", "It strikes with its Bite and recovers 5 HP.", "牙で攻撃し、HPを5点回復します。"),
    ("act", "The enemy takes -2 to Accuracy for 1 round.", "1ラウンドの間、敵の命中力判定に-2のペナルティ修正を与えます。"),
    ("hex", "It gathers power for 1 round. The target takes -2 to Evasion.", "1ラウンドの間力を溜めます。対象は回避力判定に-2のペナルティ修正を受けます。"),
    ("always", "Anyone who sees it takes -1 to Accuracy.", "この魔物を見た者は、命中力判定に-1のペナルティ修正を受けます。"),
    ("always", "Attacks against it take a -2 penalty to Accuracy.", "この魔物への攻撃は、命中力判定に-2のペナルティ修正を受けます。"),
    ("always", "Its rider gains +1 Evasion.", "騎手は回避力判定に+1のボーナス修正を得ます。"),
    ("always", "It gains +1 Accuracy on its next attack.", "次の攻撃の命中力判定に+1のボーナス修正を得ます。"),
    ("always", "It gains +1 Accuracy for 3 rounds.", "3ラウンドの間、命中力判定に+1のボーナス修正を得ます。"),
    ("always", "When it is angry, it roars. It gains +2 damage.", "怒ったとき、咆哮します。打撃点が+2点されます。"),
    ("always", "When it dies, it deals 2d fire magic damage to its killer.", "HPが0以下になったとき、倒した者に「2d」点の炎属性の魔法ダメージを与えます。"),
    ("venom", "If the Bite hits, the target has -1 Evasion.", "牙が命中すると、対象は回避力判定に-1のペナルティ修正を受けます。"),
    ("venom", "If the Bite hits, the target has -2 Agility for 1 round.", "牙が命中すると、対象は1ラウンドの間、敏捷度が-2されます。"),
    ("venom", "If the Bite hits, the target falls asleep.", "牙が命中すると、対象は眠ってしまいます。"),
    ("hex", f"{AT}The target does not fall prone.", f"{AT_JA}対象は転倒しません。"),
    ("hex", f"{AT}The target cannot recover 5 HP.", f"{AT_JA}対象はHPを5点回復できません。"),
    ("hex", f"{AT}The target gains +2 Accuracy for 1 round.", f"{AT_JA}対象は1ラウンドの間、命中力判定に+2のボーナス修正を得ます。"),
    ("hex", f"{AT}After 3 rounds, the target has -2 Evasion.", f"{AT_JA}3ラウンド後、対象は回避力判定に-2のペナルティ修正を受けます。"),
    ("act", "Its allies gain +2 Accuracy for 1 round.", "味方は1ラウンドの間、命中力判定に+2のボーナス修正を得ます。"),
    ("act", "Wolves gain +2 Accuracy for 1 round.", "狼は1ラウンドの間、命中力判定に+2のボーナス修正を得ます。"),
    ("blast", "Flame: it deals 2d fire magic damage. Frost: it deals 2d+1 water magic damage.", "炎：「2d」点の炎属性の魔法ダメージを与えます。氷：「2d+1」点の水・氷属性の魔法ダメージを与えます。"),
    ("blast", "It deals 2d fire magic damage. The target takes 2d fire magic damage.", "「2d」点の炎属性の魔法ダメージを与えます。対象は「2d」点の炎属性の魔法ダメージを受けます。"),
    ("blast", "A target in the water takes 2d fire magic damage.", "対象のHPが半分以下の場合、「2d」点の炎属性の魔法ダメージを与えます。"),
    ("always", "When a foe takes fire damage, it gains +1 Accuracy for 1 round.", "対象が炎属性のダメージを受けた場合、1ラウンドの間、命中力判定に+1のボーナス修正を得ます。"),
    ("always", "When its master dies, it gains +1 Accuracy for 1 round.", "主人が死亡した場合、1ラウンドの間、命中力判定に+1のボーナス修正を得ます。"),
    ("blast", "It deals 2d fire magic damage to enemies.", "敵たちに「2d」点の炎属性の魔法ダメージを与えます。"),
]  # fmt: skip


@pytest.mark.parametrize(("heading", "prose", "_"), both((*each, None) for each in NOT_PLAYED))
def test_what_is_not_certain_is_not_played(heading, prose, _):
    skill, status = only(lone(heading, prose))
    assert status != "automated" and "lasting" not in skill
    assert all("remind" in each for each in skill.get("effects", ()))
    assert not skill.get("use", {}).keys() & {"do", "damage", "knocks_prone"}


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (HEADINGS["fumes"][0], "Anyone who hits it in melee takes 2d+2 poison magic damage at the end of their turn."),
        (
            HEADINGS["fumes"][1],
            "この魔物に近接攻撃を命中させたキャラクターは、自身の手番終了時に「2d+2」点の毒属性の魔法ダメージを受けます。",
        ),
    ],
)
@pytest.mark.parametrize(("resist", "hp"), [(FAILS, 40 - 9), (PASSES, 40 - 5)])
def test_an_attacker_is_poisoned_once_as_their_turn_ends(heading, prose, resist, hp):
    scene = against(lone(heading, prose), first="party", tangling=False)
    scene.when("attack", "mira", target="it", dice={"accuracy": [6, 6], "damage": [3, 4]}).then("mira", hp=40)
    scene.when("end_turn", "mira", dice={"resist": resist, "damage": [3, 4]}).then("mira", hp=hp)
    scene.end_turns("it", "mira").then("mira", hp=hp)


@pytest.mark.parametrize(("sunlight", "accuracy"), [(False, 16), (True, 14)])
def test_sunlight_is_an_option_that_the_import_tells_of(sunlight, accuracy):
    sheet = lone("◯Pallor", "In sunlight, it has a -2 penalty to Accuracy.")
    scene = against(sheet, sunlight=sunlight)
    scene.when("attack", "it", target="mira", dice={"evasion": [6, 6]})
    assert (scene.events("check_made")[0].total, codes(sheet)) == (accuracy, ["sheet_needs_sunlight"])


@pytest.mark.parametrize(
    ("base", "heading", "prose", "names"),
    [
        (BEAST, "⏩Crane", "The Head gains +2 Accuracy for 1 round.", ("Crane", "head", "body")),
        (
            JAPANESE,
            "≫鎌首",
            "10秒（1ラウンド）の間、［部位：頭部］は命中力判定に+2のボーナス修正を得ます。",
            ("鎌首", "頭部", "胴体"),
        ),
    ],
)
def test_a_boost_is_only_on_the_section_that_it_names(base, heading, prose, names):
    sheet, (name, head, body) = read(heading, prose, base), names
    plain, boosted = against(sheet), against(sheet).when("use", "it", ability=name)
    gains = []
    for section in (head, body):
        for scene in (plain, boosted):
            scene.when("attack", "it", target="mira", section=section, dice={"evasion": [6, 6]})
        gains.append(boosted.events("check_made")[-2].total - plain.events("check_made")[-2].total)
    assert (gains, statuses(sheet)) == ([2, 0], {name: "automated"})


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        (
            HEADINGS["sure"][0],
            "With Range: 10m, it deals 3 curse fixed damage to any number of targets. It heals HP equal to the applied "
            "damage. It costs 2 MP per target.",
        ),
        (
            HEADINGS["sure"][1],
            "「射程：10m」で任意の数の対象に「3」点の呪い属性の確定ダメージを与えます。適用ダメージの合計と同じだけ、自身のHPが"
            "回復します。対象1体につきMPを2点消費します。",
        ),
    ],
)
def test_a_drain_that_costs_mp_for_each_target(heading, prose):
    sheet = lone(heading, prose)
    scene = against(sheet._replace(table=sheet.table | {"mp": 9}), hero(), hero("bram"))
    full = scene.status("it")["hp"]
    scene.when("apply_damage", target="it", amount=10, reason="set up")
    scene.when("use", "it", ability=only(sheet)[0]["name"], targets=["mira", "bram"])
    scene.then("mira", hp=37).then("bram", hp=37).then("it", hp=full - 4, mp=5)


def test_a_boost_that_names_no_section_is_on_the_one_that_has_the_skill():
    skills = "●胴体<br>≫硬化<br>10秒（1ラウンド）の間、防護点を+5点します。"
    scene = against(import_ytsheet(JAPANESE | {"skills": skills})).when("use", "it", ability="硬化")
    for row, section, bonus in ((1, "頭部", 0), (2, "胴体", 5)):
        scene.when("apply_damage", target="it", section=section, amount=30, kind="physical", reason="set up")
        assert scene.events("damage_taken")[0].amount == 30 - int(JAPANESE[f"status{row}Defense"]) - bonus
    assert "only the section that acts" in scene.encounter.describe("硬化", "it")


PACKS = [
    (
        ("Ash Jackal", "Dune Jackal", "Vulture"),
        entry("◯Pack", "It gains a bonus to its Accuracy equal to the number of other Jackals in the same skirmish, up to a maximum of +2.")
        + entry("◯Fury", "When another Jackal in the same skirmish is defeated, it gains a cumulative +2 bonus to damage for 1 round."),
    ),
    (
        ("アッシュジャッカル", "デューンジャッカル", "ハゲワシ"),
        entry("○連携", "同じ乱戦エリア内の他のジャッカルの数だけ、命中力判定にボーナス修正を得ます（最大+2）。")
        + entry("○激昂", "同じ乱戦エリア内の他のジャッカルが倒されたとき、10秒（1ラウンド）の間、打撃点が+2点されます。この効果は累積します。"),
    ),
]  # fmt: skip


@pytest.mark.parametrize(("names", "skills"), PACKS)
def test_kin_count_while_they_stand_and_their_fall_is_felt_for_one_turn(names, skills):
    leader, kin, stranger = (
        import_ytsheet(LONE | {"monsterName": each, "skills": skills * (each == names[0])}) for each in names
    )
    others = [kin.table | {"id": "a"}, kin.table | {"id": "b"}, stranger.table | {"id": "c"}]
    scene = checked_fight(hero(), leader.table | {"id": "it"}, *others, first="foes")
    assert set(statuses(leader).values()) == {"automated"}

    def bite():
        scene.when("attack", "it", target="mira", dice={"evasion": FAILS, "damage": [1, 2]})
        return scene.events("check_made")[0].total - 16, scene.events("damage_taken")[0].amount - (3 + 8 - 4)

    assert bite() == (2, 0)
    scene.end_turns("it", "a", "b", "c")
    for who in ("a", "c"):
        scene.when("apply_damage", target=who, amount=scene.status(who)["hp"], reason="set up")
    scene.end_turns("mira")
    assert bite() == (1, 2)
    scene.end_turns("it", "b", "mira")
    assert bite() == (1, 0)


def test_a_blessing_gives_mp_to_its_bearer():
    prose = "With Range: Touch, Target: 1 Character recovers 3 MP at the end of its turn for 2 rounds."
    scene = against(lone(HEADINGS["sure"][0], prose), hero(mp=10))
    scene.when("spend_mp", target="mira", amount=8, reason="set up").when("use", "it", ability="Quirk", target="mira")
    scene.end_turns("it", "mira").then("mira", mp=5)


@pytest.mark.parametrize(
    ("name", "heading", "prose"),
    [
        (
            "Ash Jackal",
            "►Rally",
            "All Jackals within Range: Caster and Target: All Areas (20m Radius)/All gain +1 Accuracy for 1 round.",
        ),
        (
            "アッシュジャッカル",
            "▶号令",
            "「射程：自身」「対象：全エリア（半径20m）／すべて」のすべてのジャッカルは、1ラウンドの間、命中力判定に+1のボーナス修正を得ます。",
        ),
    ],
)
def test_a_rally_is_only_for_its_own_kin(name, heading, prose):
    skill, status = only(read(heading, prose, LONE | {"monsterName": name}))
    assert (status, skill["use"]["when"], skill["kin"]) == (
        "automated",
        "each.kin",
        ["Jackal" if name.isascii() else "ジャッカル"],
    )
    assert only(read(heading, prose, LONE))[1] == "manual"


@pytest.mark.parametrize(
    ("heading", "prose", "wanted"),
    both(
        [
            (
                "hex",
                f"{AT}The target suffers Petrifaction (Dexterity or Agility/-6).",
                f"{AT_JA}対象に「石化進行（器用度or敏捷度／-6）」の効果を与えます。",
                (add(-6, "chosen"), ["dexterity", "agility"]),
            ),
            (
                "venom",
                "If the Bite hits, the target is petrified (Agility -12).",
                "牙が命中した場合、「石化進行（敏捷度／-12）」の効果を与えます。",
                (add(-12, "agility"), None),
            ),
        ]
    ),
)
def test_petrifaction_wears_a_score_away_and_the_gm_says_when_it_is_gone(heading, prose, wanted):
    skill, status = only(lone(heading, prose))
    assert (status, skill["stacks"], (skill["lasting"], skill.get("choices"))) == ("partly", 99, wanted)


def test_a_feat_under_a_heading_with_a_condition_is_only_partly_played():
    assert statuses(lone("◯Magic Aptitude (At Night)", "It can use [Targeting]."))["Targeting"] == "partly"


@pytest.mark.parametrize(
    ("heading", "prose", "_"),
    both(
        [
            (
                "blast",
                "Leaps at one target, deals 2d physical damage and takes -2 to Evasion for 1 round.",
                "対象1体に「2d」点の物理ダメージを与えます。反動で1ラウンドの間、回避力判定に-2のペナルティ修正を受けます。",
                None,
            )
        ]
    ),
)
def test_a_recoil_is_never_left_on_the_target(heading, prose, _):
    use = only(lone(heading, prose))[0]["use"]
    assert "duration" not in use and all(each["who"] == "self" for each in use.get("do", ()))


@pytest.mark.parametrize(
    ("heading", "prose", "key"),
    both(
        [
            ("blast", f"{WETS}The target consumes 3 MP.", f"{WETS_JA}対象はMPを3点消費します。", "mp"),
            (
                "blast",
                f"{WETS}It can be used once a day on the target.",
                f"{WETS_JA}対象1体につき1日に1回だけ使用できます。",
                "daily",
            ),
        ]
    ),
)
def test_the_targets_cost_or_limit_is_not_the_monsters(heading, prose, key):
    skill, status = only(lone(heading, prose))
    assert status == "partly" and key not in skill["use"]

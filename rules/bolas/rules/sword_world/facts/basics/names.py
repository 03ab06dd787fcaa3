"""Sword World's known names, each with its Japanese and other spellings."""

from typing import Annotated, Literal

from bolas.encounter.authoring import Between, Id, Vocabulary

FIRST_RACES = {
    "human": ["人間"],
    "elf": ["エルフ"],
    "dwarf": ["ドワーフ"],
    "tabbit": ["タビット"],
    "runefolk": ["ルーンフォーク"],
    "nightmare": ["ナイトメア"],
    "lildraken": ["リルドラケン"],
    "grassrunner": ["グラスランナー"],
    "lykant": ["リカント"],
}
"""These are words in any expression. The others are only where an ability is of that race, like a group's own."""
RACES = Vocabulary(
    "race",
    {
        **FIRST_RACES,
        "meria": ["メリア"],
        "tiens": ["ティエンス"],
        "leprechaun": ["レプラカーン"],
        "alv": ["アルヴ"],
        "shadow": ["シャドウ"],
        "soleil": ["ソレイユ"],
        "spriggan": ["スプリガン"],
        "abyssborn": ["アビスボーン"],
        "newman": ["ハイマン", "highman"],
        "fluorite": ["フロウライト", "florite"],
        "dark_dwarf": ["ダークドワーフ"],
        "weakling": ["ウィークリング"],
        "diablo": ["ディアボロ"],
        "drake": ["ドレイク"],
        "broken_drake": ["ドレイクブロークン"],
        "basilisk": ["バジリスク"],
        "dark_troll": ["ダークトロール"],
        "arbor": ["アルボル"],
        "baba_yaga": ["バーバヤガー"],
        "centaur": ["ケンタウロス"],
        "scissor_scorpion": ["シザースコーピオン"],
        "dorn": ["ドーン"],
        "kobold": ["コボルド"],
        "lamia": ["ラミア"],
        "larva": ["ラルヴァ"],
    },
    is_open=True,
    strict=lambda race: race in FIRST_RACES and race != "lykant",
)

CATEGORIES = Vocabulary(
    "category",
    {
        "sword": ["ソード"],
        "axe": ["アックス"],
        "spear": ["スピア"],
        "mace": ["メイス"],
        "staff": ["スタッフ"],
        "flail": ["フレイル"],
        "warhammer": ["ウォーハンマー"],
        "tangling": ["絡み"],
        "wrestling": ["格闘"],
        "throw": ["投擲", "thrown", "throwing"],
        "bow": ["ボウ"],
        "crossbow": ["クロスボウ"],
        "blowgun": ["ブロウガン"],
        "gun": ["ガン"],
        "shield": ["盾"],
        "other": ["その他"],
    },
    is_open=True,
)

ELEMENTS = Vocabulary(
    "element",
    {
        "fire": ["炎"],
        "water": ["ice", "water/ice", "水・氷", "水", "氷"],
        "wind": ["風"],
        "earth": ["土"],
        "lightning": ["雷"],
        "energy": ["純エネルギー"],
        "slashing": ["断空"],
        "impact": ["衝撃", "bludgeoning"],
        "poison": ["毒"],
        "disease": ["病気"],
        "curse": ["呪い"],
        "psychic": ["精神効果"],
    },
    is_open=True,
)

LOCATIONS = Vocabulary(
    "location",
    {
        "head": ["face", "頭", "顔", "頭や顔"],
        "weapon": ["武器", "武器や盾"],
        "arm": ["arms", "腕", "手", "腕や手"],
        "legs": ["leg", "feet", "脚", "足", "脚や足"],
        "torso": ["胴体", "胴"],
        "special": ["特殊"],
        "neck": ["首"],
    },
)

SIDES_OF_BODY = Vocabulary("hand", {"right": ["右", "右手"], "left": ["左", "左手"]})
GRIPS = Vocabulary("hand", {**SIDES_OF_BODY.names, "both": ["両手"], "none": ["なし"]})

STATS = Vocabulary(
    "stat",
    {
        "accuracy": ["命中力"],
        "evasion": ["回避力"],
        "casting": ["行使"],
        "fortitude": ["生命抵抗力"],
        "willpower": ["精神抵抗力"],
        "death": ["生死判定"],
        "tug": [],
        "actions": ["行動判定"],
        "damage": ["追加ダメージ"],
        "spell_damage": [],
        "critical": ["C値"],
        "defense": ["防護点"],
        "reduction": [],
        "damage_taken": [],
        "danger_sense": ["危険感知"],
        "fate": [],
        "physical_damage": [],
        "strength_bonus": ["筋力ボーナス"],
        "power": ["威力"],
        "power_roll": [],
        "first_power_roll": [],
        "mp_cost": [],
        "escape": [],
        "knowledge": ["魔物知識"],
        "loot": ["戦利品"],
        "interceptions": [],
        "accuracy_against": [],
        "loot_against": [],
        "speed": ["移動力"],
        "limited_move": ["制限移動"],
        "touch_range": [],
        "range": ["射程"],
        "initiative": ["先制力"],
        "card_cost": [],
        "least_initiative": [],
        "magic_damage": [],
        "healing": ["回復量"],
        "healing_taken": [],
        "magic_power": ["魔力"],
        "max_hp": ["最大HP"],
        "max_mp": ["最大MP"],
        "spell_critical": [],
        "critical_against": [],
        "use_power": [],
        "spare_rolls": [],
        "durations": [],
    },
)

SCORES = Vocabulary(
    "ability",
    {
        "dexterity": ["dex", "器用度", "器用"],
        "agility": ["agi", "敏捷度", "敏捷"],
        "strength": ["str", "筋力"],
        "vitality": ["vit", "生命力", "生命"],
        "intelligence": ["int", "知力"],
        "spirit": ["spi", "精神力", "精神"],
    },
)

CLASSIFICATIONS = Vocabulary(
    "classification",
    {
        "barbarous": ["蛮族", "barbaros"],
        "animal": ["動物", "animals"],
        "plant": ["植物", "plants"],
        "undead": ["アンデッド"],
        "construct": ["魔法生物", "constructs", "golem", "golems", "magical creature", "magical creatures"],
        "magitech": ["魔動機"],
        "mythical_beast": ["幻獣", "mythical beasts"],
        "fairy": ["妖精", "fairies"],
        "daemon": ["魔神", "daemons", "demon", "demons"],
        "humanoid": ["人族", "humanoids"],
    },
)

CLASSES = Vocabulary(
    "class",
    {
        "fighter": ["ファイター"],
        "grappler": ["グラップラー"],
        "fencer": ["フェンサー"],
        "marksman": ["shooter", "シューター"],
        "sorcerer": ["ソーサラー"],
        "conjurer": ["コンジャラー"],
        "priest": ["プリースト"],
        "fairy_tamer": ["フェアリーテイマー"],
        "artificer": ["マギテック"],
        "druid": ["ドルイド"],
        "warlock": ["daemonologist", "demon ruler", "daemon ruler", "デーモンルーラー"],
        "scout": ["スカウト"],
        "ranger": ["レンジャー"],
        "sage": ["セージ"],
        "enhancer": ["エンハンサー"],
        "bard": ["バード"],
        "rider": ["ライダー"],
        "alchemist": ["アルケミスト"],
        "tactician": ["war leader", "ウォーリーダー"],
        "geomancer": ["ジオマンサー"],
        "battle_dancer": ["バトルダンサー"],
    },
)
ClassName = Annotated[str, CLASSES]
SHEET_CLASSES = Vocabulary("class", CLASSES.names, is_open=True)
"""A sheet may have a class of the group's own."""
ClassLevel = Annotated[int, Between(1, 15)]
_MAGIC_OF = {
    "sorcerer": ["真語魔法", "truespeech"],
    "conjurer": ["操霊魔法", "spiritualism"],
    "priest": ["神聖魔法", "divine"],
    "fairy_tamer": ["妖精魔法", "fairy"],
    "artificer": ["魔動機術", "magitech"],
    "druid": ["森羅魔法", "nature"],
    "warlock": ["召異魔法", "summoning arts"],
}
MAGIC_CLASSES = tuple(_MAGIC_OF)
SCHOOLS = Vocabulary(
    "school",
    {
        **{name: [*CLASSES.names[name], *others] for name, others in _MAGIC_OF.items()},
        "wizard": ["ウィザード", "深智魔法", "deep magic"],
    },
    may_add=True,
)
CONTRACTS = Vocabulary(
    "contract",
    {
        **{name: ELEMENTS.names[name] for name in ("earth", "water", "fire", "wind")},
        "light": ["光"],
        "dark": ["darkness", "闇"],
    },
)
MAGISPHERES = Vocabulary("magisphere", {"small": ["小"], "medium": ["中"], "large": ["大"]})

RANKS = ("B", "A", "S", "SS")
_COLOURS = {"red": "赤", "green": "緑", "black": "黒", "white": "白", "gold": "金"}
CARDS = Vocabulary("name", {f"{colour} {rank}": [ja + rank] for colour, ja in _COLOURS.items() for rank in RANKS})

PERCEPTIONS = Vocabulary("perception", {"magic": ["魔法", "magical"], "mechanical": ["機械", "magitech"]})
INTELLECT = Vocabulary(
    "intellect",
    {
        "none": ["なし"],
        "servant": ["命令を聞く"],
        "animal": ["動物並み"],
        "low": ["低い"],
        "average": ["人間並み", "human"],
        "high": ["高い"],
    },
)
INTELLECTS = tuple(INTELLECT.names)
AREAS = Vocabulary("area", {"rear": ["後方", "自軍後方"], "front": ["前線"], "enemy_rear": ["敵後方", "敵軍後方"]})
STYLES = Vocabulary(
    "style",
    {"kick": ["蹴り", "キック"], "body_throw": ["throw", "投げ"], "tail": ["尻尾", "尾"]},
)
"""The unarmed attacks that feats single out. A Wrestling weapon with one of these names is of that style."""

_FREE_NAMES = Vocabulary(
    "part",
    {
        "wings": ["wing", "翼"],
        "tail": ["尻尾", "尾"],
        "magic": ["魔法"],
        **{name: LOCATIONS.names[name] for name in ("head", "arm", "special")},
    },
)


EACH = "*"
"""Stands, in an ability that has a `for_each`, for the category, element or school that it is taken for."""
_OF_A_BLOW = (
    *("attack", "accuracy", "melee", "ranged", "natural", "one_handed", "two_handed", "edged", "bludgeoning"),
    *("entangling", "silver", "magic_weapon", "earned", "second_hit", "further_target", "evaded", "critical"),
    "long_reach",
)
_OF_A_USE = (
    *("spell", "evocation", "breath", "shot", "area", "line", "single", "at_range", "timed", "rolled", "harmful"),
    *("song", "finale", "technique", "skill", "wholly", "gods_own", "bomb", "heals_anything"),
    *("negated", "stated", "double_sixes", "double_ones"),
    *("healing", "weak", "symbolic_lore", "physical", "magic", "resisted", "touch", "unresistable"),
)
CIRCUMSTANCES = Vocabulary(
    "circumstance",
    {
        **ELEMENTS.names,
        **CATEGORIES.names,
        **dict.fromkeys((*_OF_A_BLOW, *_OF_A_USE, *STYLES.names, *SCHOOLS.names, EACH), ()),
    },
)
"""The words that a blow or a use brings with it, whoever it is between."""

STATES = Vocabulary(
    "state",
    {
        "asleep": ["睡眠"],
        "paralysed": ["paralyzed", "麻痺"],
        "petrified": ["石化"],
        "silenced": ["沈黙"],
        "unseen": ["invisible", "透明"],
        "blinded": ["blind", "盲目"],
        "rooted": ["移動不能"],
    },
)


class _UsualSpelling:
    """Accepts any name, and gives the few that rules look for their usual spelling."""

    is_open = True

    def __init__(self, known: Vocabulary) -> None:
        self._known = known

    def refine(self, typed: str, warnings: object) -> str:
        return self._known.find(typed) or typed.strip().casefold()


class _AnyName(Vocabulary):
    """Takes a name that it does not know as it is typed, with no warning."""

    def refine(self, typed: str, warnings: object) -> str:
        return self.find(typed) or typed.strip()


Choice = Annotated[
    Id, _AnyName("name", {**STATS.names, **SCORES.names, **ELEMENTS.names, **SCHOOLS.names}, is_open=True)
]
Race = Annotated[str, RACES]
Category = Annotated[str, CATEGORIES]
School = Annotated[str, SCHOOLS]
Area = Annotated[str, AREAS]
Stat = Annotated[str, STATS]
Edition = Literal["2.0", "2.5"]
Classification = Annotated[str, CLASSIFICATIONS]
Element = Annotated[str, ELEMENTS]
Location = Annotated[str, LOCATIONS]
Hand = Annotated[str, SIDES_OF_BODY]
Grip = Annotated[str, GRIPS]
Score = Annotated[str, SCORES]
Magisphere = Annotated[str, MAGISPHERES]
Part = Annotated[str, _UsualSpelling(_FREE_NAMES)]
Perception = Part
AnySchool = Annotated[Id, _UsualSpelling(SCHOOLS)]
AnyClass = Annotated[Id, _UsualSpelling(CLASSES)]

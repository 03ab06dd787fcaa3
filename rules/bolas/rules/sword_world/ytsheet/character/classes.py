"""A character's scores, class levels and Work Skills."""

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.basics.names import CLASSES, SHEET_CLASSES
from bolas.rules.sword_world.facts.basics.work_skills import HIGHEST_LEVEL, WORK_SKILLS, listed_name, over_pc_limits
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import known_name, split_bracket

_HIGHEST_CLASS_LEVEL = 15
_EARSHOT = {"ダガー": 10, "レイピア": 20, "ブロードソード": 30}
_BOOSTS = {"Dex": "A", "Agi": "B", "Str": "C", "Vit": "D", "Int": "E", "Mnd": "F"}
# By the id in ytsheet's keys: each class, and the magic that it casts. An Alchemist's or a Bard's "magic power" is not.
CLASS_IDS = {
    "Fig": ("ファイター", None),
    "Gra": ("グラップラー", None),
    "Fen": ("フェンサー", None),
    "Sho": ("シューター", None),
    "Bat": ("バトルダンサー", None),
    "Sor": ("ソーサラー", "真語魔法"),
    "Con": ("コンジャラー", "操霊魔法"),
    "Wiz": ("ウィザード", "深智魔法"),
    "Pri": ("プリースト", "神聖魔法"),
    "Fai": ("フェアリーテイマー", "妖精魔法"),
    "Mag": ("マギテック", "魔動機術"),
    "Dru": ("ドルイド", "森羅魔法"),
    "Dem": ("デーモンルーラー", "召異魔法"),
    "Aby": ("アビスゲイザー", "奈落魔法"),
    "Gri": ("グリモワール", "秘奥魔法"),
    "Sco": ("スカウト", None),
    "Ran": ("レンジャー", None),
    "Sag": ("セージ", None),
    "Enh": ("エンハンサー", None),
    "Bar": ("バード", None),
    "Rid": ("ライダー", None),
    "Alc": ("アルケミスト", None),
    "Geo": ("ジオマンサー", None),
    "War": ("ウォーリーダー", None),
    "Dar": ("ダークハンター", None),
    "Mys": ("ミスティック", None),
    "Phy": ("フィジカルマスター", None),
    "Art": ("アーティザン", None),
    "Ari": ("アリストクラシー", None),
}


def read_score(fields: Fields, code: str) -> int | None:
    """Return an ability score, such as `Str`, with its boosts."""
    score, letter = fields.figure(f"stt{code}"), _BOOSTS[code]
    return None if score is None else score + sum(fields.figure(f"stt{key}{letter}") or 0 for key in ("Add", "Equip"))


def class_level(fields: Fields, code: str) -> int:
    """Return the level in a class, given its id in ytsheet's keys."""
    return max(fields.spare_figure(f"lv{code}") or 0, 0)


def read_level(fields: Fields, title: str) -> int:
    """Return the level in a class, given its name as ytsheet's lists have it."""
    return next((class_level(fields, code) for code, (name, _) in CLASS_IDS.items() if name == title), 0)


def read_classes(fields: Fields) -> dict[str, int]:
    """Return the class levels. A class that Bolas has no rules for keeps its name, for a library to use."""
    ids = [each.title() for each in fields.starting("lv") if len(each) == len("Fig") and each.isalpha()]
    titles = {f"lv{code}": CLASS_IDS.get(code, (code,))[0] for code in (*CLASS_IDS, *sorted(ids)) if code != "Wiz"}
    titles |= {f"freeClass{row}Lv": fields.text(f"freeClass{row}Name") for row in fields.rows("freeClass")}
    classes: dict[str, int] = {}
    for key, title in titles.items():
        level = fields.spare_figure(key) or 0
        if level <= 0 or not title or not (name := known_name(fields, key, title[:60], SHEET_CLASSES)):
            continue
        classes[name] = min(level, _HIGHEST_CLASS_LEVEL)
        if level > _HIGHEST_CLASS_LEVEL:
            fields.warn(key, "sheet_read_as", text=level, value=classes[name])
        if not CLASSES.find(name):
            fields.warn(key, "sheet_unknown_class", name=name)
    if fields.ticked("lvSeeker"):
        fields.warn("lvSeeker", "sheet_seeker")
    return classes


def read_earshot(fields: Fields) -> int | None:
    """Return how far a Tactician's stratagems carry, by Adventurer Rank."""
    rank = fields.text("rank")
    if not (class_level(fields, "War") and fields.has("rank")):
        return None
    if rank not in _EARSHOT:
        fields.warn("rank", "sheet_guessed", text=rank, setting=f"earshot = {max(_EARSHOT.values())}")
    return _EARSHOT.get(rank, max(_EARSHOT.values()))


def read_work_skills(fields: Fields) -> Json:
    """Return `work_skills`, and `npc` if they are more than a player character may have."""
    skills: dict[str, int] = {}
    for row in fields.rows("commonClass"):
        if not fields.has(key := f"commonClass{row}"):
            continue
        name, level = _work_skill(fields.text(key)), fields.spare_figure(f"lvCommon{row}")
        if level is None or not 1 <= level <= HIGHEST_LEVEL or normal_name(name) in map(normal_name, skills):
            fields.warn(key, "sheet_work_skill", name=fields.text(key), limit=HIGHEST_LEVEL)
        else:
            skills[name] = level
    is_over = any(over_pc_limits(skills))
    if is_over:
        fields.warn("commonClassNum", "sheet_work_limits")
    return {"work_skills": skills or None, "npc": is_over or None}


def _work_skill(typed: str) -> str:
    # Players write a skill's name and its trade together, either way round: ランバージャック（木こり）.
    names = (listed_name(each.removesuffix("技能")) for each in (typed, *split_bracket(typed)))
    return next((name for name in names if WORK_SKILLS.find(name)), typed)

"""A character's scores, class levels, schools of magic and Work Skills."""

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.basics.names import CLASSES, SCHOOLS
from bolas.rules.sword_world.facts.basics.work_skills import HIGHEST_LEVEL, WORK_SKILLS, listed_name, over_pc_limits
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.found import FoundAbility
from bolas.rules.sword_world.ytsheet.naming import split_bracket

_HIGHEST_CLASS_LEVEL = 15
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


def read_level(fields: Fields, title: str) -> int:
    """Return the level in a class, given its name as ytsheet's lists have it."""
    levels = (fields.spare_figure(f"lv{code}") for code, (name, _) in CLASS_IDS.items() if name == title)
    return next(levels, 0) or 0


def read_classes(fields: Fields) -> Json:
    """Return `classes` and `magic`. Each school is noted among the abilities found."""
    classes: Json = {}
    magic: Json = {}
    ids = [each.title() for each in fields.starting("lv") if len(each) == len("Fig") and each.isalpha()]
    for code in dict.fromkeys((*CLASS_IDS, *sorted(ids))):
        title, school = CLASS_IDS.get(code, (code, None))
        level = max(fields.spare_figure(f"lv{code}") or 0, 0)
        name = CLASSES.find(title)
        if name and level:
            classes[name] = min(level, _HIGHEST_CLASS_LEVEL)
            if level > _HIGHEST_CLASS_LEVEL:
                fields.warn(f"lv{code}", "sheet_read_as", text=level, value=classes[name])
        elif level and not school:
            fields.warn(f"lv{code}", "sheet_unknown_class", name=title)
        if school and (level or fields.ticked(f"magicPower{code}")):
            magic |= _school(fields, code, school, level)
    for row in fields.rows("freeClass"):
        if fields.has(f"freeClass{row}Name"):
            fields.warn(f"freeClass{row}Name", "sheet_unknown_class", name=fields.text(f"freeClass{row}Name"))
    for stem in ("magicCast", "magicDamage") if magic else ():
        for key in (stem + rest.title() for rest in fields.starting(stem) if fields.ticked(stem + rest)):
            fields.warn(key, "sheet_spell_bonus", value=fields.text(key))
    return {"classes": classes or None, "magic": magic or None}


def _school(fields: Fields, code: str, title: str, level: int) -> Json:
    key, school = f"magicPower{code}", SCHOOLS.find(title)
    power = fields.spare_figure(key)
    if school is None or not level or not power:
        fields.abilities.append(FoundAbility(title, title, "manual"))
        if power:
            fields.warn(key, "sheet_no_spells", name=title, value=power)
        else:
            fields.warn(key, "sheet_no_magic_power", name=title)
        return {}
    fields.abilities.append(FoundAbility(school, title, "automated"))
    return {school: {"level": level, "power": power}}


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

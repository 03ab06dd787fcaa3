"""A piece from CCFOLIA or Udonarium. Its bars, values and chat palette are put into a ytsheet's fields and read so."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from bolas.encounter.authoring import InputWarning, InvalidInput, Json, limits
from bolas.rules.sword_world.facts.basics.work_skills import WORK_SKILLS
from bolas.rules.sword_world.ytsheet.character.classes import CLASS_IDS
from bolas.rules.sword_world.ytsheet.exports import import_ytsheet
from bolas.rules.sword_world.ytsheet.fields import evaluate, narrow
from bolas.rules.sword_world.ytsheet.found import ImportedSheet
from bolas.rules.sword_world.ytsheet.palette import Line, Palette

_POINTS_A_BONUS = 6
_MOST_QUOTED = 8
# By the code in ytsheet's keys: the letter of the score's boost, and its names.
_SCORES = {
    "Dex": ("A", "器用度", "器用", "dexterity"),
    "Agi": ("B", "敏捷度", "敏捷", "agility"),
    "Str": ("C", "筋力", "筋力", "strength"),
    "Vit": ("D", "生命力", "生命", "vitality"),
    "Int": ("E", "知力", "知力", "intelligence"),
    "Mnd": ("F", "精神力", "精神", "spirit"),
}
# The label of each check, which may also be the name of a value.
_CHECKS = {
    "accuracy": ("命中力", "命中", "accuracy"),
    "damage": ("ダメージ", "打撃点", "威力", "damage"),
    "evasion": ("回避力", "回避", "evasion"),
    "fortitude": ("生命抵抗力", "生命抵抗", "fortitude"),
    "willpower": ("精神抵抗力", "精神抵抗", "willpower"),
    "initiative": ("先制力", "先制", "initiative", "スカウト運動", "ウォーリーダー先制"),
    "knowledge": ("魔物知識", "monster knowledge", "セージ知識", "ライダー知識", "ダークハンター知識"),
    "danger_sense": ("危険感知", "danger sense", "スカウト観察"),
}
_LABELS = {key: re.compile(rf"(?i)(?:{'|'.join(names)})(?:判定| check)?") for key, names in _CHECKS.items()}
_DEFENSE = ("防護", "防護点", "defense", "defence")
_BUFFS = ("命中修正", "C修正", "追加D修正", "ガン追加D修正", "打撃修正", "回避修正", "生命抵抗修正", "精神抵抗修正")
_PARTICULARS = {"faith": ("信仰", "god"), "sin": ("穢れ", "穢れ度", "soulscars"), "rank": ("ランク", "冒険者ランク")}
_USAGE = re.compile(r"(?i)(.*?)\s*([振突]?[12１２][HＨ][両投拳騎#＃]*)?(?:（[^（）]*）(?(2)|(?!)))?")
_NO_WEAPON = re.compile("魔法|魔動機術|回復|半減|healing")
_SHOT = {"crossbow": "クロスボウ|crossbow", "bow": r"ボウ|弓|bow(?![a-z])", "gun": "銃|gun(?![a-z])"}
_NOTED = {"taxa": "分類", "initiative": "先制値", "mobility": "移動(?:速度|力)?"}
_SPEED = ("移動力", "移動速度", "通常移動", "移動", "movement", "speed")
# Each figure that a combatant cannot do without, by its field, and Bolas's key for it.
_NEEDED = {
    "level|lv": "level",
    "vitResist(?:Total)?": "fortitude",
    "mndResist(?:Total)?": "willpower",
    "defenseTotal1Eva|status[0-9]+Evasion": "evasion",
    "defenseTotal1Def|status[0-9]+Defense": "defense",
    "bonusStr": "strength_bonus",
}


class Piece(NamedTuple):
    """What a tabletop keeps of a character. Each of the `bars` has its current value and its maximum."""

    tool: str
    name: str
    bars: Mapping[str, tuple[str, str]]
    values: Mapping[str, str]
    palette: str
    memo: str = ""
    edition: str = ""


def import_piece(piece: Piece, fallback_name: str) -> ImportedSheet:
    """Return a piece as a combatant. A needed figure that it lacks is 0, and a warning names it."""
    palette = Palette(piece.palette, {**{name: bar[0] for name, bar in piece.bars.items()}, **piece.values})
    bars = {narrow(name).upper(): bar for name, bar in piece.bars.items()}
    parts = [name[:-2] for name in piece.bars if re.fullmatch("(?:.+:)?HP", narrow(name).upper())]
    if not parts and not palette.text("HP"):
        raise InvalidInput("piece_without_hp", tool=piece.tool)
    if len(parts) > limits.SECTIONS:
        raise InvalidInput("limit_sections", limit=limits.SECTIONS)
    # ytsheet writes a Physical Master's checks whether or not they have learnt them. A finale is no attack.
    rolls = [each for each in palette.rolls() if not re.search("^フィジカルマスター|／呪歌", each.label)]
    # A monster's damage is plain dice, and its level has another name.
    deals_dice = any(each.kind == "dice" and _name_in(each, "damage") is not None for each in rolls)
    is_monster = len(parts) > 1 or (
        not palette.text("冒険者レベル")
        and not any(each.kind == "power" for each in rolls)
        and (deals_dice or "分類:" in piece.memo or bool(palette.text("特殊能力")))
    )
    warnings: list[InputWarning] = []
    points = [{kind: _bar(bars, palette, part + kind) for kind in ("HP", "MP")} for part in parts or [""]]
    if is_monster:
        fields = _monster(piece, palette, rolls, parts or [""], points)
    else:
        fields = _character(piece, palette, rolls, warnings)
        fields |= {"hpTotal": points[0]["HP"][1], "mpTotal": points[0]["MP"][1]}
    export = {key: value for key, value in fields.items() if value is not None}
    blank = [each for each in fields if each not in export]
    lacking = {each: key for pattern, key in _NEEDED.items() for each in blank if re.fullmatch(pattern, each)}
    export |= dict.fromkeys(lacking, 0)
    keys = list(dict.fromkeys(lacking.values()))
    try:
        imported = import_ytsheet({**export, "gameVersion": piece.edition}, fallback_name)
    except InvalidInput as error:
        raise InvalidInput("piece_unusable", tool=piece.tool, cause=error) from None
    _set_current(imported.table, points)
    unread = [each.text[:60] for each in rolls if each.kind == "unread" and _is_for_a_fight(each)]
    said = [
        InputWarning("piece_lacks_figures", tool=piece.tool, known=keys) if keys else None,
        InputWarning("piece_monster" if is_monster else "piece_character", tool=piece.tool),
        InputWarning("piece_unread", known=unread[:_MOST_QUOTED]) if unread else None,
        *(InputWarning("piece_buff", name=each, value=palette.figure(each)) for each in _BUFFS if palette.figure(each)),
    ]
    # The fields that these name are ytsheet's, which the piece does not have.
    for each in imported.warnings:
        each.place = re.sub(r"^weapon([0-9]+).*", r"weapons[\1]", each.place)
    return imported._replace(warnings=(*filter(None, said), *warnings, *imported.warnings))


def _bar(bars: Mapping[str, tuple[str, str]], palette: Palette, name: str) -> tuple[str, str]:
    """Return a bar's current value and maximum. CCFOLIA writes a maximum of 0 where there is none."""
    now, most = bars.get(narrow(name).upper()) or (palette.text(name), "")
    return now, most if most not in ("", "0") else now


def _set_current(table: Json, points: list[dict[str, tuple[str, str]]]) -> None:
    for holder, each in zip(table.get("sections", [table]), points, strict=False):
        if (now := evaluate(each["HP"][0])) is not None and now < holder["hp"]:
            holder["current_hp"] = int(now)
    left = [evaluate(each["MP"][0]) for each in points if each["MP"][1]]
    if None not in left and 0 <= (total := sum(filter(None, left))) < table["mp"]:
        table["current_mp"] = int(total)


def _is_for_a_fight(line: Line) -> bool:
    return any(pattern.search(line.label) for pattern in _LABELS.values())


def _name_in(line: Line, check: str) -> str | None:
    """Return what a line's label says besides the name of a check, or None if it is not that check's."""
    rest, found = _LABELS[check].subn("", line.label, count=1)
    return rest.strip(" /／:：・の") if found else None


def _checks(rolls: list[Line], check: str) -> Iterator[tuple[str, int]]:
    """Yield the standard value in each line that makes a check, with the rest of its label."""
    for line in (each for each in rolls if each.kind == "dice" and each.dice == 2):
        if (name := _name_in(line, check)) is not None:
            yield name, line.modifier


def _standard(palette: Palette, rolls: list[Line], check: str, *, best: bool = False) -> int | None:
    values = [value for _, value in _checks(rolls, check)]
    return (max(values) if best else values[0]) if values else palette.figure(*_CHECKS[check])


def _character(piece: Piece, palette: Palette, rolls: list[Line], warnings: list[InputWarning]) -> Json:
    # ytsheet's memo has the race, sex and age under the player's name.
    memo = re.search(r"(?m)^PL:.*\n([^／\n]+)／|種族[:：] ?(\S+)", piece.memo)
    fields: Json = {
        "characterName": piece.name,
        "race": palette.text("種族", "race") or (memo and (memo[1] or memo[2]).replace("種族不明", "")),
        "level": palette.figure("冒険者レベル", "冒険者", "レベル", "level", "LV"),
        "vitResistTotal": _standard(palette, rolls, "fortitude"),
        "mndResistTotal": _standard(palette, rolls, "willpower"),
        "defenseTotal1Eva": _standard(palette, rolls, "evasion"),
        "defenseTotal1Def": palette.figure(*_DEFENSE),
        "initiative": _standard(palette, rolls, "initiative", best=True),
        "monsterLore": _standard(palette, rolls, "knowledge", best=True),
        "mobilityTotal": palette.figure(*_SPEED),
        "packScoObs": _standard(palette, rolls, "danger_sense"),
        "combatFeatsAuto": ",".join(re.findall(r"(?m)^\[宣\](?:\[準\])?《(.+)》$", "\n".join(palette.lines))),
    }
    for key, names in _PARTICULARS.items():
        noted = re.search(rf"(?m)(?:^|\s)(?:{'|'.join(names)})[:：] ?(\S+)", piece.memo)
        fields[key] = palette.text(*names) or (noted and noted[1])
    for code, (letter, name, short, english) in _SCORES.items():
        score, boost = palette.figure(name, short, english), palette.figure(f"{name}増強") or 0
        bonus = palette.figure(f"{short}B", f"{name}B", f"{name}ボーナス", f"{short}ボーナス", f"{english} bonus")
        if bonus is None and score is not None:
            bonus = (score + boost) // _POINTS_A_BONUS
        fields |= {f"stt{code}": score, f"sttAdd{letter}": boost, f"bonus{code}": bonus}
    for code, (title, school) in CLASS_IDS.items():
        fields[f"lv{code}"] = palette.figure(title)
        fields |= _school(palette, rolls, code, school) if school else {}
    trades = (name for name in piece.values if WORK_SKILLS.find(name))
    for number, name in enumerate(trades, 1):
        fields |= {f"commonClass{number}": name, f"lvCommon{number}": piece.values[name]}
    for number, weapon in enumerate(_weapons(palette, rolls, warnings), 1):
        fields |= {f"weapon{number}{key}": value for key, value in weapon.items()}
    return fields


def _school(palette: Palette, rolls: list[Line], code: str, school: str) -> Json:
    """Return a school's Magic Power, and what its lines add to that for casting and for damage."""
    cast = next((each.modifier for each in rolls if each.kind == "dice" and each.label == f"{school}行使"), None)
    harm = next((each.modifier for each in rolls if each.kind == "power" and each.label == f"ダメージ／{school}"), None)
    power = palette.figure(school) or cast
    added = {"magicCastAdd": cast, "magicDamageAdd": harm}
    return {f"magicPower{code}": power} | {
        stem + code: total - power for stem, total in added.items() if power and total is not None
    }


def _weapons(palette: Palette, rolls: list[Line], warnings: list[InputWarning]) -> Iterator[Json]:
    """Yield a weapon row for each Accuracy line that has a Power roll, of its name or just below it."""
    blows = {n: each for n, each in enumerate(rolls) if each.kind == "power"}
    names = {n: each.label if (name := _name_in(each, "damage")) is None else name for n, each in blows.items()}
    aims: list[tuple[int, str]] = []
    for number, line in enumerate(rolls):
        # The same attack under a declared feat has the feat after a plus sign.
        name = _name_in(line, "accuracy") if line.kind != "power" else None
        if name is not None and not (aims and re.match(rf"{re.escape(aims[-1][1])}＋\D", name)):
            aims.append((number, name))
    ends = [n for n, each in enumerate(rolls) if each.kind != "power" and "＋" not in each.label] + [len(rolls)]
    for start, name in aims:
        end = next(each for each in ends if each > start)
        named = sorted((n for n in blows if name and names[n] == name), key=lambda n: n < start)
        below = (n for n in range(start, end) if n in blows and (not name or not names[n]))
        found = next(chain(named, (n for n in below if not _NO_WEAPON.search(names[n]))), None)
        if found is None or rolls[start].kind == "unread":
            warnings.append(InputWarning("piece_half_a_weapon", text=rolls[start].text[:60]))
            continue
        # ytsheet names the weapon on every damage line but a gun's.
        is_gun = rolls[start].label.startswith("命中力／") and not names[found] and palette.figure("マギテック")
        yield _weapon(palette, name or names[found], rolls[start], blows[found], warnings, is_gun=bool(is_gun))
    if not aims:
        unpaired = (each for n, each in blows.items() if not names[n])
        warnings += [InputWarning("piece_half_a_weapon", text=each.text[:60]) for each in unpaired][:1]


def _weapon(palette: Palette, label: str, aim: Line, blow: Line, warnings: list[InputWarning], *, is_gun: bool) -> Json:
    parts = _USAGE.fullmatch(label)
    name, usage = (parts[1], parts[2]) if parts else (label, None)
    guessed = "gun" if is_gun else next((key for key, words in _SHOT.items() if re.search(words, name.lower())), None)
    if guessed:
        warnings.append(InputWarning("sheet_guessed", text=label, setting=f'category = "{guessed}"'))
    return {
        "Name": name or "weapon",
        "Usage": usage,
        "Category": guessed,
        # Only a fist, a kick or the like is taken as Wrestling on the strength of this.
        "Class": "グラップラー" if palette.figure("グラップラー") else None,
        "AccTotal": aim.modifier,
        "Rate": None if is_gun else blow.power,
        "Crit": blow.critical,
        "DmgTotal": blow.modifier,
    }


def _monster(
    piece: Piece, palette: Palette, rolls: list[Line], parts: list[str], points: list[dict[str, tuple[str, str]]]
) -> Json:
    noted = {key: re.search(rf"{label}:(\S+)", piece.memo) for key, label in _NOTED.items()}
    fields: Json = {
        "type": "m",
        "monsterName": piece.name,
        "lv": palette.figure("LV", "レベル", "level"),
        "vitResist": _standard(palette, rolls, "fortitude"),
        "mndResist": _standard(palette, rolls, "willpower"),
        "mobility": palette.text(*_SPEED),
        "skills": piece.values.get("特殊能力", "").replace("\n", "<br>"),
        **{key: found[1] for key, found in noted.items() if found},
    }
    defenses = palette.text(*_DEFENSE, "メモ").removeprefix("防護:").split("／")
    lines: dict[str, list[tuple[str, Any]]] = {
        "Evasion": list(_checks(rolls, "evasion")),
        "Accuracy": list(_checks(rolls, "accuracy")),
        "Damage": [
            (name, f"{each.dice}d{each.modifier:+}")
            for each in rolls
            if each.kind == "dice" and _LABELS["damage"].match(each.label)
            for name in [_name_in(each, "damage") or ""]
        ],
    }
    for number, (part, bars) in enumerate(zip((each.rstrip(":：") for each in parts), points, strict=True), 1):
        row: Json = {"Style": part, "Hp": bars["HP"][1], "Mp": bars["MP"][1]}
        # Sections of one name are lettered on their bars, and not in the palette.
        names = (part, re.sub("[A-Z]$", "", part))
        for key, found in lines.items():
            own = (each for each in found if len(parts) == 1 or re.sub(r".*[(（](.+)[)）]$", r"\1", each[0]) in names)
            label, row[key] = line = next(own, ("", None))
            if line in found:
                found.remove(line)
            if key == "Accuracy" and label:
                row["Style"] = label
        defense = (each.removeprefix(part) for each in defenses if each.startswith(part))
        row["Defense"] = next((each for each in defense if evaluate(each) is not None), None)
        fields |= {f"status{number}{key}": value for key, value in row.items()}
    return fields

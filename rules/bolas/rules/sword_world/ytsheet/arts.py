"""An arts sheet, which holds a group's own spell, god or school, as the entries of a library.

Its boxes give the cost, the reach and the resistance. What it does is read from its prose, as a monster's skill is.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeGuard

from bolas.encounter.authoring import InvalidInput, Json, limits, normal_name
from bolas.rules.sword_world.decisions.ruleset import SWORD_WORLD
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.basics.names import MAGISPHERES, SCHOOLS
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.ytsheet.art_boxes import Boxes
from bolas.rules.sword_world.ytsheet.character.classes import CLASS_IDS
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.found import FoundAbility, ImportedSheet, Status
from bolas.rules.sword_world.ytsheet.skills.filling import present
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.skills.reading import read_skills
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_LONGEST_NAME = 48
_LONGEST_PROSE = 3_000
_MOST_ROWS = 100
_GOD_LEVELS = (2, 4, 7, 10, 13)
_GOD_RANKS = {"古代神": "ancient", "大神": "major", "小神": "minor"}
_BARDIC_POWER = ["bard", "spirit_bonus"]
_AT_ONCE = {"action": "minor", "certain": True}
# By the name of each craft: its kind, what comes with it, and how it is used.
_CRAFTS: dict[str, tuple[str, list[str], Json]] = {
    "練技": ("technique", [], {**_AT_ONCE, "mp": 3, "target": "self"}),
    "呪歌": ("song", ["Rhythm"], {"who": "everyone", "target": "other", "within": 50, "standard_value": _BARDIC_POWER}),
    "終律": ("finale", ["Rhythm"], {"range": 50, "standard_value": _BARDIC_POWER}),
    "賦術": ("evocation", [], {"action": "either", "standard_value": ["alchemist", "intelligence_bonus"]}),
    "相域": ("aspect", ["Geograph"], {**_AT_ONCE, "group": "aspect", "target": "self"}),
    "鼓咆": ("stratagem", ["Edge"], {**_AT_ONCE, "group": "stratagem", "who": "allies", "within": "earshot"}),
    "陣率": ("maneuver", ["Edge"], {**_AT_ONCE, "group": "maneuver", "target": "self"}),
    "騎芸": ("stunt", [], {"certain": True}),
}
# The others' effects go by a card's rank, the dice or the mount, none of which the grammar knows.
_READ_AS_PROSE = ("spell", "technique", "song", "finale", "stratagem")
_MARKUP = re.compile(r"%%.*?%%|''+|__|^\W*?(?=[\w「【《〈(+-])")
_POWER_OF = r"(?:魔力|奏力|(?:the caster's |your )?(?:magic|bardic) power)"
_CRITICAL = r"(?:c値|クリティカル値|crit(?:ical)?(?: value| threshold)?)"
_BESIDE = rf"(?: ?(?:@|[/,(] ?{_CRITICAL} ?:? ?)(?P<critical#>[89]|1[0-3]|なし|none)(?!\d)\)?)?"
# "Power 20 + Magic Power", "2d + Magic Power", or Magic Power alone where it is an amount.
_AMOUNT = re.compile(
    rf"(?i)(?:(?:威力|power |(?<![a-z])k)(?P<power>100|\d\d?){_BESIDE.replace('#', '1')}"
    rf"(?: ?\+ ?{_POWER_OF})?{_BESIDE.replace('#', '2')}"
    rf"|(?:(?<![\d+*×/-])(?:(?P<dice>[1-9]d)6?|(?P<flat>\d\d?)) ?\+ ?"
    rf"|(?<![+*×/])(?<![+*×/] )(?={_POWER_OF}(?: ?\+ ?\d+)?(?:点| points| \w* ?damage| hp))){_POWER_OF})"
    r"(?: ?\+ ?(?P<plus>\d\d?))?(?!\.?\d| ?[+*×/÷-])"
)
_STAND_IN = re.compile(r"9\dd")
_NO_CRITICAL = 13
_UNNAMED = "秘伝技"
_BODY = [StatusRow("", "", "", "", 1)]


def is_arts(document: object) -> TypeGuard[Mapping[str, object]]:
    """Tell whether parsed JSON is the export of an arts sheet."""
    return isinstance(document, Mapping) and document.get("type") == "a"


def import_arts(export: Mapping[str, object]) -> ImportedSheet:
    """Return an arts sheet's entries as a library, and how much of each is played."""
    fields = Fields(export)
    read = {"magic": _one_art, "god": _god, "school": _school}.get(normal_name(fields.text("category")))
    if read is None:
        raise (
            fields.refusal("category", "arts_unknown_category")
            if fields.has("category")
            else InvalidInput("arts_empty")
        )
    library: Json = {}
    for key, definition, status in read(fields):
        name = _free_name(fields, key, definition["kind"], library)
        library[name] = _mapped(definition, lambda text, name=name: text.replace(_UNNAMED, name))
        fields.abilities.append(FoundAbility(name, fields.text(key), status))
    if not library:
        raise InvalidInput("arts_empty")
    SWORD_WORLD.reader().read(Options, {"library": library})
    return ImportedSheet(library, tuple(fields.warnings), tuple(fields.abilities), is_library=True)


Entry = tuple[str, Json, Status]
"""The field that names an entry, its definition and its status."""


def _free_name(fields: Fields, key: str, kind: str, taken: Json) -> str:
    """Return an entry's name. It may replace a shipped ability of its own kind, and no other."""
    stem = name = fields.text(key).strip("【】《》 ").replace("*", "＊")[:_LONGEST_NAME].strip() or key
    if usual := shipped().find(f"{name} ({kind})") or shipped().find(name):
        is_alike = shipped().index[usual].kind == kind
        stem = name = name if is_alike else f"{name} ({kind})"
        fields.warn(key, "arts_replaces" if is_alike else "arts_renamed", name=name)
    for number in range(2, len(taken) + 2):
        name = f"{stem} {number}" if normal_name(name) in map(normal_name, taken) else name
    return name


def _one_art(fields: Fields) -> Iterator[Entry]:
    if not fields.has("magicName"):
        return
    title = fields.text("magicClass")
    school = SCHOOLS.find(title) or (title if title in (each for _, each in CLASS_IDS.values()) else None)
    level = fields.spare_figure("magicLevel")
    keys: Json = {"level": level if level and level > 0 else None}
    if title in _CRAFTS:
        kind, keys["brings"], use = _CRAFTS[title]
        keys["value"] = 0 if kind == "finale" else None
    elif school or re.match(r"(?i)mp ?\d", plain(fields.text("magicCost"))):
        kind, use = "spell", {}
        if not (school and keys["level"]):
            fields.warn("magicLevel" if school else "magicClass", "arts_must_be_listed")
        keys = keys | {"school": school} if school and keys["level"] else {}
    else:
        kind, use = "skill", {"certain": True}
    if school == "artificer":
        sizes = MAGISPHERES.names.items()
        typed = fields.text("magicMagisphere").lower()
        keys["magispheres"] = [size for size, others in sizes if any(each in typed for each in (size, *others))]
    yield _art(fields, "magic", {"kind": kind, **keys}, use)


def _god(fields: Fields) -> Iterator[Entry]:
    if not fields.has("godName"):
        raise InvalidInput("arts_empty").at("godName")
    name, aka = fields.text("godName")[:_LONGEST_NAME], fields.text("godAka")[:_LONGEST_NAME]
    yield (
        "godName",
        present(
            {
                "kind": "god",
                "also": [f"“{aka}”{name}"] if aka else [],
                "god_rank": _GOD_RANKS.get(fields.text("godRank")),
                "second_sword": fields.text("godClass") == "第二の剣" or None,
            }
        ),
        "automated",
    )
    for level in (each for each in _GOD_LEVELS if fields.has(f"godMagic{each}Name")):
        keys = {"kind": "spell", "school": "priest", "level": level, "gods": [fields.abilities[0].name]}
        yield _art(fields, f"godMagic{level}", keys, {})


def _school(fields: Fields) -> Iterator[Entry]:
    """A school's arts and spells are bought one by one, so a sheet has only those that it lists."""
    for stem in ("schoolArts", "schoolMagic"):
        rows = [f"{stem}{each}" for each in fields.rows(stem, f"{stem}Num") if fields.has(f"{stem}{each}Name")]
        if len(rows) > _MOST_ROWS:
            raise InvalidInput("limit_arts", limit=_MOST_ROWS).at(f"{stem}Num")
        for row in rows:
            yield _secret_art(fields, row) if stem == "schoolArts" else _art(fields, row, {"kind": "spell"}, {})
    for key in filter(fields.has, ("schoolArtsNote", "schoolMagicNote", "schoolItemNote", "schoolItemList")):
        fields.warn(key, "sheet_free_text")


def _art(fields: Fields, row: str, keys: Json, usual: Json) -> Entry:
    """Return a spell or the like. Whatever its prose says, it pays its cost and is rolled and resisted."""
    kind, lines = keys["kind"], _effect(fields, row)
    if fields.ticked(f"{row}ActionTypePassive"):
        return f"{row}Name", _left_to_gm(keys, lines, ["fight_start"]), "manual"
    boxes = Boxes(fields, row, kind, usual)
    use, told = boxes.use, boxes.unread
    read: Json = {}
    if kind in _READ_AS_PROSE and boxes.is_clear:
        read = _read_prose(lines, boxes, [*_BARDIC_POWER, "value"] if kind == "finale" else ["magic_power"])
    played = read.pop("use", {})
    # An area or a cost in the prose that is not the box's is some second effect's.
    is_astray = boxes.has_reach and any(played.get(key) not in (None, use.get(key)) for key in ("area", "mp"))
    if is_astray or not played.keys() & {"damage", "power", "amount", "do", "duration", "knocks_prone"}:
        is_resisted = use.get("resist") in ("half", "neg", "temporary")
        use = _with_reminder(
            {**use, "hostile": is_resisted or None}, [*lines, *boxes.lasts, *told] or [fields.text(f"{row}Name")]
        )
        return f"{row}Name", present({**keys, "manual": True, "use": use}), "manual"
    told = [*filter(None, [played.pop("remind", "")]), *told]
    for key in ("action", "standard_value", "certain", "breath", *(boxes.REACH if boxes.has_reach else ())):
        played.pop(key, None)
    use |= {key: played[key] for key in boxes.REACH if key in played}
    costs, verbs = {**use.get("cost", {}), **played.get("cost", {})}, [*played.get("do", ()), *use.get("do", ())]
    # The boxes win, but the prose's own element is that of its damage.
    use = {**played, **use, "cost": costs, "do": verbs, "element": played.get("element") or use.get("element")}
    definition = present({**keys, **read, "manual": bool(told) or None, "use": _with_reminder(use, told)})
    return f"{row}Name", definition, "partly" if told else "automated"


def _secret_art(fields: Fields, row: str) -> Entry:
    """Return a school's secret art. Bolas plays one that is always on, or declared for a melee attack."""
    kind, applies, risk = (plain(fields.text(row + part)) for part in ("Type", "Apply", "Risk"))
    lines, keys = _effect(fields, row), {"kind": "feat"}
    terms = [fields.text(row + part) for part in ("Equip", "Apply", "Risk") if fields.has(row + part)]
    # A variant of a feat may give only what it changes, and a limit is for the GM to check.
    is_plain = not fields.has(f"{row}Equip") and "変化" not in kind
    read: Json = {}
    if "主動作" in kind:
        return (
            f"{row}Name",
            {
                **keys,
                "manual": True,
                "use": _with_reminder({"certain": True, "target": "self"}, [*lines, *terms] or [kind]),
            },
            "manual",
        )
    is_declared = "宣言" in kind or "変化" in kind
    if is_plain and is_declared and applies == "1回の近接攻撃":
        read = _read_skill(f"🗨{_UNNAMED}", [*lines, *[f"リスクとして{risk}。"] * (not is_none(risk))])
    elif is_plain and "常時" in kind and not terms:
        read = _read_skill(f"○{_UNNAMED}", lines)
    if read.get("lasting") or any("remind" not in each for each in read.get("effects", ())):
        return f"{row}Name", keys | read, "partly" if read.get("manual") else "automated"
    said = [*[kind] * ("変化" in kind), *lines, *terms]
    if is_declared:
        use = {"declared": True}
        return f"{row}Name", _left_to_gm(keys | use, said, ["hit", "miss", "used"]), "manual"
    return f"{row}Name", _left_to_gm(keys, said, ["fight_start"]), "manual"


def _effect(fields: Fields, row: str) -> list[str]:
    lines = fields.typed_lines(f"{row}Effect") or [fields.text(f"{row}Summary")]
    return [
        text
        for line in lines
        if (text := "".join(filter(str.isprintable, plain(_MARKUP.sub("", line[:_LONGEST_PROSE])))))
    ]


def _reminder(lines: Sequence[str]) -> str:
    text = " ".join(lines)
    return text if len(text) <= limits.TEXT_LENGTH else f"{text[: limits.TEXT_LENGTH - 1]}…"


def _with_reminder(use: Json, lines: Sequence[str]) -> Json:
    return present({**use, "remind": _reminder(lines) or None})


def _left_to_gm(keys: Json, lines: Sequence[str], moments: Sequence[str]) -> Json:
    return present(
        {**keys, "manual": True, "effects": [{"at": at, "remind": _reminder(lines)} for at in moments if lines]}
    )


def _read_skill(heading: str, lines: Sequence[str]) -> Json:
    """Return what the monsters' grammar makes of some prose, if it finds just one skill in it."""
    fields = Fields({"skills": "<br>".join(html.escape(each, quote=False) for each in (heading, *lines))})
    skills = read_skills(fields, _BODY, {"level": 1, "sections": [{"id": "body"}]}).get("unique_skills", ())
    if len(skills) != 1 or len(fields.abilities) != 1 or skills[0]["name"] != _UNNAMED:
        return {}
    return {key: each for key, each in skills[0].items() if key not in ("name", "text", "standard_value")}


def _read_prose(lines: Sequence[str], boxes: Boxes, power_of: list[str]) -> Json:
    """Read a spell's prose. No monster's amount counts Magic Power, so dice that nobody rolls stand in for each."""
    amounts: dict[str, re.Match[str]] = {}

    def stand_in(match: re.Match[str]) -> str:
        amounts[code := f"9{min(len(amounts), 9)}d"] = match
        return code

    text = "\n".join(lines)
    if _STAND_IN.search(text) or "|" in text or len(text) > _LONGEST_PROSE or len(_AMOUNT.findall(text)) > 9:
        return {}
    # Criticals that go otherwise than beside the Power would be played wrongly.
    if re.search(f"(?i){_CRITICAL}|クリティカル(?:し|は)", _AMOUNT.sub("", text)) and _AMOUNT.search(text):
        return {}
    is_japanese = bool(pattern("japanese").search(text))
    text = _AMOUNT.sub(stand_in, text)
    text = re.sub(r"(9\dd)(?:点だけ|点分|で)(?=回復)", r"\1点", text)
    text = re.sub("術者|対象" if boxes.use.get("target") == "self" else "術者", "自身", text)
    text = re.sub(r"(?i)\bthe caster\b", "the user", text)
    read = _read_skill(f"▶{_UNNAMED}{boxes.check}", [*text.split("\n"), *boxes.as_prose(is_japanese=is_japanese)])

    def restored(part: Json) -> Json:
        key = next((each for each in ("damage", "dice") if part.get(each) in amounts), None)
        if key is None:
            return part
        said = amounts[part.pop(key)].groupdict()
        flat = sum(int(said[each] or 0) for each in ("flat", "plus"))
        # A spell's Power adds Magic Power by itself.
        amount = [*([] if said["power"] and "magic_power" in power_of else power_of), *[flat] * bool(flat)]
        critical = said["critical1"] or said["critical2"]
        verb = next((each for each in ("harm", "heal") if each in part), "amount")
        return present(
            {
                **part,
                verb: amount or (None if verb == "amount" else 0),
                key: said["dice"],
                "power": said["power"] and int(said["power"]),
                "critical": None
                if not critical or verb == "heal"
                else int(critical)
                if critical.isdigit()
                else _NO_CRITICAL,
            }
        )

    result: Json = _mapped(
        read,
        lambda text: _STAND_IN.sub(lambda code: amounts[code[0]][0] if code[0] in amounts else code[0], text),
        restored,
    )
    return result


def _mapped(value: Any, text: Any, table: Any = dict) -> Any:
    """Return a definition with each table in it, and then each text, put through a function."""
    if isinstance(value, dict):
        return {text(key): _mapped(each, text, table) for key, each in table(dict(value)).items()}
    if isinstance(value, list):
        return [_mapped(each, text, table) for each in value]
    return text(value) if isinstance(value, str) else value

"""The boxes above a spell's prose on an arts sheet: its cost, target, range, shape, duration, resistance and type."""

import re

from bolas.encounter.authoring import Json, limits
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none
from bolas.rules.sword_world.ytsheet.skills.grammar import grammar, named_in, plain, without

_RHYTHM = {"⤴": "uplifting", "⤵": "calming", "♡": "enchanting"}
_STORES = {
    "mp": "mp",
    "hp": "hp",
    "天の命脈点": "heavenly_qi",
    "地の命脈点": "earthly_qi",
    "人の命脈点": "spirit_qi",
} | _RHYTHM
_COLOURS = {"赤": "red", "緑": "green", "黒": "black", "白": "white", "金": "gold"}
_PRICE = re.compile(
    rf"(?:^|(?<=[ +,、&])|(?=[⤴⤵♡]))(?:({'|'.join(_STORES)}) ?(\d{{1,3}})|(\d{{1,3}}) ?([hm]p))点?"
    r"(?=$|[ ,、&⤴⤵♡]|\+(?!\d|$))"
)
_CARDS = re.compile(rf"([{''.join(_COLOURS)}])(?:[×x*]?([1-9]))?")
_TARGETS: dict[str, Json] = {
    "術者|自身|caster|self": {"target": "self"},
    "1体|1 character": {},
    "1体全|1 entire character": {"target": "entire"},
    "1体x|1 character ?x": {"target": "every_section"},
}
_AREA = re.compile(r"(?:[^()]*\()?(?:半径|radius:? ?)?([1-9]\d?) ?m(?: radius)?\)? ?/ ?(?:([1-9]\d?)|すべて|全て|all)")
_METRES = re.compile(r"(?:[12] ?\()?(?:(\d{1,3}) ?m|無限|infinite)\)?")
_SHAPES = {"起点指定": None, "target": None, "射撃": "shot", "shot": "shot", "貫通": "line", "line": "line"}
_DURATION = re.compile(
    r"(?:(?:一瞬|instant) ?/ ?)?(?:(?:[^()/]*\()?(?P<rounds>[1-9]\d{0,2}) ?(?:ラウンド|r|rounds?)\)?"
    r"|(?P<n>[1-9]\d?) ?(?P<unit>分|時間|日|minute|hour|day)s?|(?P<ever>永続|permanent))"
)
_RESISTS = {"任意|optional": "optional", "必中|can'?t|n/a": "none"}
_RESULT = re.compile(r"(?:(?:生命|精神|fortitude|willpower)(?:抵抗力?)? ?/ ?)?(?:半減|消滅|短縮|half|neg\w*|temporary)")


class Boxes:
    """The keys of a `use` that a row's boxes give, and those boxes that are `unread`, as they were typed.

    Unless it `is_clear` whom the spell takes and how it is resisted, nothing that it does may be played.
    """

    REACH = ("target", "area", "radius", "range", "shape")

    def __init__(self, fields: Fields, row: str, kind: str, usual: Json) -> None:
        self._fields, self._row = fields, row
        self.use: Json = dict(usual)
        self.unread: list[str] = []
        self.has_reach = kind != "finale"
        self.check = ""
        """What would follow the name in the heading of a monster's skill."""
        # The form keeps what was typed in the boxes that it hides for a craft.
        has_all = kind in ("spell", "evocation", "skill")
        if has_all:
            self._reach()
        if kind in ("spell", "evocation", "song", "finale"):
            self._resistance()
        else:
            self.use["resist"] = "none"
        # Bolas does not know the check of a class that it lacks, so the GM rules its resistance.
        if kind == "skill" and self._text("Resist"):
            self._leave("Resist")
        self.is_clear = not self.unread
        if kind in ("spell", "song", "finale", "aspect"):
            self._elements()
        if has_all or kind in ("finale", "aspect"):
            self._cost()
        self._earnings(kind)
        is_timed = has_all or kind in ("technique", "aspect")
        duration = self._text("Duration") if is_timed else "1r" if kind in ("song", "stratagem") else ""
        self._duration = _DURATION.fullmatch(duration)
        self.lasts = [fields.text(f"{row}Duration")] if self._duration and is_timed else []
        if duration not in ("", "一瞬", "instant") and not self._duration:
            self._leave("Duration")
        if fields.ticked(f"{row}ActionTypeMinor") and kind in ("spell", "stunt", "skill"):
            self.use |= {"action": "minor", "certain": True, "standard_value": 0}

    def as_prose(self, *, is_japanese: bool) -> list[str]:
        """Return what the prose takes for granted, as a monster's entry would say it."""
        metres = self.use.get("range") or 1
        aim = f"射程:{metres}m、対象:1体。" if is_japanese else f"Range: {metres}m, Target: 1 Character."
        said = [aim] * (self.use.get("target") != "self")
        found = self._duration
        if found and found["ever"]:
            said.append("永続します。" if is_japanese else "Permanent.")
        elif found:
            rounds = int(found["rounds"] or int(found["n"]) * grammar()["rounds_in"][found["unit"]])
            time = (rounds, "ラウンド", "rounds") if found["rounds"] else (found["n"], *_unit(found["unit"]))
            said.append(f"{time[0]}{time[1]}持続します。" if is_japanese else f"It lasts for {time[0]} {time[2]}.")
        return said

    def _text(self, box: str) -> str:
        text = plain(self._fields.text(self._row + box)[: limits.TEXT_LENGTH]).lower()
        return "" if is_none(text) else text

    def _leave(self, box: str) -> None:
        self.unread.append(self._fields.text(self._row + box))

    def _reach(self) -> None:
        target, reach, shape = map(self._text, ("Target", "Range", "Form"))
        one = next((keys for words, keys in _TARGETS.items() if re.fullmatch(words, target)), None)
        if area := _AREA.fullmatch(target):
            most = area[2] and int(area[2])
            self.use |= {
                "area": most or None,
                "radius": None if most and radius_for(most) == int(area[1]) else int(area[1]),
            }
        elif one is None:
            self._leave("Target")
        self.use |= one or {}
        if shape and shape not in _SHAPES:
            self._leave("Form")
        if self.use.get("target") == "self":
            return
        if metres := _METRES.fullmatch(reach):
            self.use |= {"range": metres[1] and int(metres[1]), "shape": _SHAPES.get(shape)}
        elif reach in ("接触", "touch"):
            self.use["shape"] = "touch"
        elif reach in ("術者", "自身", "caster", "self") and (area or one is None):
            self.use |= {"shape": "around"} if area else {"target": "self"}
        else:
            self._leave("Range")

    def _resistance(self) -> None:
        text = self._text("Resist")
        if _RESULT.fullmatch(text):
            result = next(iter(named_in("results", text)), "temporary")
            by = "fortitude" if named_in("checks", text) == ["fortitude"] else "willpower"
            self.use |= {"resist": result, "resisted_by": by if by == "fortitude" else None}
            self.check = f"/0(7)/{by}/{result}"
            return
        resist = next((each for words, each in _RESISTS.items() if re.fullmatch(words, text)), None)
        self.use["resist"] = resist or ("neg" if text else "none")
        if text and not resist:
            self._leave("Resist")

    def _elements(self) -> None:
        text = self._text("Element")
        elements = named_in("elements", text)
        if elements[2:] or re.sub(r"弱|weak|属性|[\W_]", "", without("elements", text)):
            self._leave("Element")
        else:
            self.use |= dict(zip(("element", "second_element"), elements, strict=False))
            self.use["weak"] = bool(re.search("弱|weak", text)) or None

    def _cost(self) -> None:
        text = self._text("Cost")
        if cards := _CARDS.fullmatch(text):
            self.use |= {"colour": _COLOURS[cards[1]], "cards": int(cards[2] or 1), "ranks": [1, 2, 3, 4]}
            return
        cost = {_STORES[each[1] or each[4]]: int(each[2] or each[3]) for each in _PRICE.finditer(text)}
        self.use |= {"mp": cost.pop("mp", None), "cost": cost}
        # A new row has "MP" typed in already.
        if _PRICE.sub("", text).strip(" +,、&") not in (
            "",
            *["mp"] * ("standard_value" in self.use or "certain" in self.use),
        ):
            self._leave("Cost")

    def _earnings(self, kind: str) -> None:
        """Read a song's rhythm and a stratagem's edge, and leave to the GM whatever else they turn on."""
        fields, row, gains = self._fields, self._row, []
        if kind in ("stratagem", "maneuver"):
            spent, earned = (max(0, fields.spare_figure(f"{row}Command{each}") or 0) for each in ("Cost", "Charge"))
            self.use["cost"] = {"edge": spent} if spent else {}
            gains = [{"gain": earned, "of": "edge"}] if earned and kind == "stratagem" else []
        elif kind == "song":
            flourish = fields.spare_figure(f"{row}SongSetPoint")
            for box, when in (("SongBasePoint", {}), ("SongAddPoint", {"when": f"success_value >= {flourish}"})):
                points = re.findall(r"([⤴⤵♡]) ?(\d?)", self._text(box)) if flourish or not when else ()
                gains += [{"gain": int(count or 1), "of": _RHYTHM[mark], **when} for mark, count in points]
        self.use["do"] = gains
        for box in {"song": ["Condition"], "maneuver": ["Condition"], "stratagem": ["Rank"]}.get(kind, ()):
            if self._text(box) not in ("", "1"):
                self._leave(box)
                self.is_clear &= box != "Condition"


def _unit(typed: str) -> tuple[str, str]:
    """Return a unit of time in Japanese and in English."""
    units = grammar()["rounds_in"]
    english, japanese = (each for each in units if units[each] == units[typed])
    return japanese, english

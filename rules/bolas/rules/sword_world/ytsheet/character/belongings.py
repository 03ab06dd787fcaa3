"""A character's cards and accessories, and what Bolas knows in their free-text items. What is in doubt is left out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

from bolas.encounter.authoring import Json, normal_name
from bolas.rules.sword_world.facts.abilities.library import ITEMS, shipped
from bolas.rules.sword_world.facts.basics.names import CARDS
from bolas.rules.sword_world.ytsheet.fields import Fields, is_none

_STONE = "stone"
_STONE_NAMES = ("魔晶石", "Mana Stone", "Mako Stone", "Mana Crystal")
_LARGEST_STONE = 20
_MOST_STONES = 200
_LARGEST_BARE_COUNT = 20  # Past this, a number with no sign or unit may as well be a price.
_LONGEST_LINE = 1_000
_MOST_QUOTED = 8
_SLOT = re.compile(r"(\w+)(?:name|note)")
_WORN = re.compile(r"(?<=の指輪|の腕輪).*")
_KANJI = "一二三四五六七八九十"

# While a line is parsed, each known name in it stands as one character of the Private Use Area.
_FIRST_MARK = 0xE000
_MARK = "[\ue000-\uf8ff]"
_TIMES = "[×x*✕✖]"
_UNIT = r"(?:個|本|つ|コ|こ|ヶ|ケ|枚|束|株|瓶|服|pcs?\b\.?|pieces?\b|bottles?\b|doses?\b)"
_POINTS = r"(?:点分?|-?(?:points?|pts?|mp|p)(?![a-wyz])\.?)"
_N = "[0-9]{1,3}(?![0-9])"
_COUNT = rf"(?:(?:{_TIMES}|:|残り?) ?{_N}(?: ?{_UNIT})?|{_N} ?{_UNIT})"
_SIZE = rf"(?:{_N} ?{_POINTS}|mp ?{_N}|\( ?(?:mp ?)?{_N} ?{_POINTS}? ?\)|{_N}(?= ?{_TIMES} ?[0-9]))"
_STONES = re.compile(rf"(?P<size>{_SIZE}) ?(?P<count>{_COUNT}|\({_COUNT}\))?")
_STONE_LIST = rf"{_SIZE}(?: ?(?:{_COUNT}|\({_COUNT}\)))?"
_STONE_LIST = rf"{_STONE_LIST}(?:[ ,、/・]{{0,3}}{_STONE_LIST}(?! ?の?{_MARK}(?! ?[(:]? ?[0-9]{{1,3}} ?{_POINTS})))*"
_BEFORE = rf"(?<!\S)(?:(?P<before>{_N} ?(?:{_TIMES}|{_UNIT}(?:の| of)?)?|{_TIMES}{_N}) ?)?"
_AFTER = rf"(?: ?(?P<after>{_COUNT}|\( ?(?:{_COUNT}|{_N}) ?\)|{_N}))?"
# A number in a remark may be a count, unless it is a Power.
_REMARK = rf"(?: ?\((?:(?:威力|power|k) ?[0-9]++|(?!{_MARK})[^()0-9])*+\))?"
_ITEM = re.compile(rf"{_BEFORE}(?P<name>{_MARK}){_REMARK}{_AFTER}{_REMARK}(?!\S)")
_STONE_ENTRIES = (
    re.compile(
        rf"{_BEFORE}(?P<name>{_MARK})[ :]{{0,3}}(?:(?P<list>{_STONE_LIST})|\((?P<inner>{_STONE_LIST})\)){_REMARK}(?!\S)"
    ),
    re.compile(rf"{_BEFORE}(?P<list>{_N} ?{_POINTS}) ?の?(?P<name>{_MARK}){_AFTER}{_REMARK}(?!\S)"),
)
_SEPARATOR = re.compile(
    rf"(?!(?<=[0-9])[,/][0-9])[,、;/・。](?![^()]*\))"
    rf"(?! ?{_SIZE}(?![a-z]* ?の?{_MARK})| ?(?:{_COUNT}|{_N}) ?(?:$|[,、]))| (?:and|&) "
)
_PRICE = re.compile(r"[@=]? ?(?<![0-9,])[0-9][0-9,]* ?(?:g(?![a-z])|ガメル|gamels?\b)")
_DECORATION = re.compile(r"^[-*・•●○◆◇■▼▽]+|^[0-9]+[.)] |''+|[〈〉<>「」『』【】《》|]")
_DOUBT = re.compile(
    r"使用|使っ|消費|売|予定|欲し|ほし|残|預|貸|譲|空|なし|無し|%%|[→⇒~〜?□■☐☑✓]|- ?[0-9]"
    r"|\b(?:used?|spent|sold|want|wish|buy|lost|empty|left|no|none|out)\b"
)


def read_belongings(fields: Fields) -> Json:
    """Return `items`, `mana_stones` and `cards`. A warning quotes what is in doubt, and another what no rule uses."""
    items: Counter[str] = Counter()
    stones: list[int] = []
    doubtful, others = [], []
    for piece in _pieces(fields):
        found = _read_piece(piece) if len(piece) <= _LONGEST_LINE else None
        if found is None or len(stones) + sum(n for name, n in found[0] if isinstance(name, int)) > _MOST_STONES:
            doubtful.append(_unmarked(piece))
            continue
        for name, count in found[0]:
            if isinstance(name, int):
                stones += [name] * count
            else:
                items[name] += count
        others += found[1]
    worn = []
    for row in (each for each in accessories(fields) if fields.has(f"{each}Name")):
        typed = fields.text(f"{row}Name").strip("〈〉")
        if item := ITEMS.find(_WORN.sub("", typed)):
            items[item] += 1
        elif "マギスフィア" not in typed:
            worn.append(typed)
    quoted = (
        ("items", "doubtful_items", doubtful),
        ("items", "other_items", others),
        ("accessory", "accessories", worn),
    )
    for key, code, texts in quoted:
        if texts:
            more = len(texts) - _MOST_QUOTED
            fields.warn(key, f"sheet_{code}", known=[each[:60] for each in texts[:_MOST_QUOTED]], more=max(more, 0))
    counts = {card: fields.spare_figure(f"card{card[:3].title()}{card.split()[1]}") or 0 for card in CARDS.names}
    cards = {card: count for card, count in counts.items() if count > 0}
    if fields.ticked("lvAlc") and not cards:
        fields.warn("card", "sheet_cards")
    return {"items": dict(+items) or None, "mana_stones": stones or None, "cards": cards or None}


def accessories(fields: Fields) -> list[str]:
    """Return the stem of each accessory's row. A slot's extra row counts while the one above it has its box ticked."""
    slots = dict.fromkeys(found[1] for each in fields.starting("accessory") if (found := _SLOT.fullmatch(each)))
    return [f"accessory{each}" for each in slots if not each.endswith("_") or fields.ticked(f"accessory{each[:-1]}Add")]


@cache
def _spellings() -> list[tuple[str, str]]:
    """Return each spelling with its item's name. Its place in the list gives its mark."""
    # A spare ring in the bag cannot be broken: only the accessories' rows count those.
    carried = {name: each for name, each in shipped().of_kind("item").items() if not any(map(_WORN.search, each))}
    names = {**carried, _STONE: _STONE_NAMES}
    pairs = [(each, name) for name, others in names.items() for each in (name, *others) if each != _STONE]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


@cache
def _any_name() -> re.Pattern[str]:
    letters = (map(re.escape, normal_name(spelling)) for spelling, _ in _spellings())
    return re.compile("|".join(f"({'[ ・-]?'.join(each)}s?)" for each in letters))


def _spelling_at(mark: str) -> tuple[str, str]:
    return _spellings()[ord(mark) - _FIRST_MARK]


def _unmarked(piece: str) -> str:
    return re.sub(_MARK, lambda mark: _spelling_at(mark[0])[0], piece)


def _pieces(fields: Fields) -> Iterator[str]:
    for typed in fields.typed_lines("items"):
        # A circled number is a stone's size, and would run into a count beside it.
        line = re.sub("[①-⑳]", lambda circled: f"({circled[0]})", re.sub(_MARK, "?", typed))
        line = unicodedata.normalize("NFKC", line).lower().replace("[", "(").replace("]", ")").replace("->", "→")
        line = _any_name().sub(lambda name: chr(_FIRST_MARK + (name.lastindex or 1) - 1), line)
        if len(line) > _LONGEST_LINE:
            yield line
            continue
        line = re.sub(rf"(?<![{_KANJI}])[{_KANJI}](?={_UNIT}|点)", lambda n: str(_KANJI.index(n[0]) + 1), line)
        line = " ".join(_DECORATION.sub(" ", _PRICE.sub(" ", line).strip()).split())
        line = re.sub(rf"([:)個本]|[×*]{_N})(?={_MARK})", r"\1 ", re.sub(r"\.{3,}", ":", line).replace("( )", ""))
        yield from (piece for each in _SEPARATOR.split(line) if not is_none(piece := each.strip()))


def _read_piece(piece: str) -> tuple[list[tuple[str | int, int]], list[str]] | None:
    """Return the count of each item, or size of stone, and the words left over. None means that there is doubt."""
    found: list[tuple[str | int, int]] = []
    others = []
    rest = piece
    while mark := re.search(_MARK, rest):
        spelling, name = _spelling_at(mark[0])
        matches = (pattern.search(rest) for pattern in (_STONE_ENTRIES if name == _STONE else (_ITEM,)))
        entry = next((each for each in matches if each and each.start("name") == mark.start()), None)
        if entry is None or _DOUBT.search(entry[0].replace(entry.groupdict().get("after") or "\0", "")):
            return None
        counts = _stones_in(entry) if name == _STONE else _counted(name, entry["before"], entry["after"])
        leading, rest = rest[: entry.start()].strip(), rest[entry.end() :].strip()
        trailing = "" if re.search(_MARK, rest) else rest
        if not counts or not (_is_unrelated(leading, spelling) and _is_unrelated(trailing, spelling)):
            return None
        found += counts
        others += [leading] if leading and not leading.endswith(":") else []
    return found, [*others, rest] if rest else others


def _is_unrelated(words: str, spelling: str) -> bool:
    """Tell whether words beside an entry leave it as it is. Only in English is "Greater" parted from its noun."""
    if _DOUBT.search(words) or re.match(rf"[+=(:]|(?:{_TIMES}|合?計)? ?[0-9]|[{_KANJI}数]+{_UNIT}|[ivx]+\b", words):
        return False
    return not words or words.endswith(":") or not spelling.isascii()


def _counted(name: str | int, *typed: str | None) -> list[tuple[str | int, int]]:
    counts = [each.strip() for each in typed if each]
    if len(counts) > 1 or any(each.isdigit() and int(each) > _LARGEST_BARE_COUNT for each in counts):
        return []
    return [(name, _number(counts[0]) if counts else 1)]


def _stones_in(entry: re.Match[str]) -> list[tuple[str | int, int]]:
    parts = entry.groupdict()
    sizes = list(_STONES.finditer(parts.get("inner") or parts["list"]))
    if (parts["before"] and len(sizes) > 1) or not all(1 <= _number(each["size"]) <= _LARGEST_STONE for each in sizes):
        return []
    # In 魔晶石(5)(3), the 3 may as well be a count.
    if any(each["size"].strip("( )").isdigit() and not each["count"] for each in sizes[1:]):
        return []
    counted = [_counted(_number(each["size"]), parts["before"], each["count"], parts.get("after")) for each in sizes]
    return [each[0] for each in counted] if all(counted) else []


def _number(text: str) -> int:
    return int("".join(re.findall("[0-9]", text)))

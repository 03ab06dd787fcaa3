"""A monster's shape, from the words in its status rows: heads, wings, tails and what it holds."""

import re
import unicodedata

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.basics.names import LOCATIONS, SIDES_OF_BODY
from bolas.rules.sword_world.ytsheet.fields import Fields
from bolas.rules.sword_world.ytsheet.naming import make_id
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_PARTS = {"wings": re.compile(r"翼|翅|\bwings?\b"), "tail": re.compile(r"尾|しっぽ|\btails?\b")}
_HEAD = re.compile(r"頭|(?<![手足])首|\bheads?\b")
_WITH_HEAD = re.compile(
    r"牙|嘴|くちばし|クチバシ|噛|かみつ|角|顎|頭突|\b(fangs?|bite|beak|horns?|tusks?|jaws?|headbutt)\b"
)
_ANY_WEAPON = re.compile(r"武器|\bweapons?\b")
_NAMED_WEAPON = re.compile(
    r"[剣刀斧槍矛棍鎚槌杖弓弩鞭]|こん棒|金棒|(?<!機)銃|ソード|アックス|スピア|メイス|スタッフ|フレイル|ハンマー|クラブ|ダガー"
    r"|ナイフ|ランス|ハルバード|ボウ|\b(\w*sword|(battle|great|hand|pole)?axe?|(cross|long|short)?bow|(war)?hammer|club"
    r"|cudgel|dagger|flail|gun|halberd|katana|knife|lance|mace|rapier|scimitar|sling|spear|staff|trident|whip)s?\b"
)
# A "vine whip" or a "sword arm" is grown, not held.
_GROWN = re.compile(r"[腕爪拳蔦蔓舌]|触手|刀身|\b(arm|claw|fist|natural|tentacle|tongue|vine)s?\b")
_BOW = re.compile(r"[弓弩]|ボウ|bows?\b")

Sections = list[tuple[StatusRow, Json]]


def add_anatomy(fields: Fields, sections: Sections) -> Json:
    """Say in each section what it strikes with and what can be caught on it. Return `parts` and `tools`, if any."""
    parts = _special_parts(fields, sections)
    limbs = {section["id"]: _parts_in(row.name or row.attack) if len(sections) > 1 else [] for row, section in sections}
    apart = {part for own in limbs.values() for part in own}
    tools: list[Json] = []
    for row, section in sections:
        if own := limbs[section["id"]]:
            section |= {"uses": "special"} if "accuracy" in section else {}
            section["lacks"] = [each for each in LOCATIONS.names if each != "special"]
            section |= {} if own == parts else {"parts": own}
            continue
        if _HEAD.search(_plain(row.name or row.attack)):
            section["uses"] = "head"
        elif "accuracy" in section:
            section |= _strikes_with(fields, row, tools, list(limbs))
        # A wing that is a section of its own is caught there, not on the body.
        here = [part for part in parts if part not in apart or part in _parts_in(row.attack)]
        if here != parts:
            section |= {"parts": here} if here else {"lacks": ["special"]}
    if len(tools) == 1 and _BOW.search(tools[0]["id"]):
        tools[0]["hand"] = "both"
    return {key: value for key, value in (("parts", parts), ("tools", tools)) if value}


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _parts_in(text: str) -> list[str]:
    return [part for part, pattern in _PARTS.items() if pattern.search(_plain(text))]


def _special_parts(fields: Fields, sections: Sections) -> list[str]:
    described = _plain(" ".join(fields.text(key) for key in ("parts", *(row.style_key for row, _ in sections))))
    parts = {part: found[0] for part, pattern in _PARTS.items() if (found := pattern.search(described))}
    for part, word in parts.items():
        fields.warn("parts", "sheet_guessed", text=word, setting=f'parts = ["{part}"]')
    return list(parts)


def _strikes_with(fields: Fields, row: StatusRow, tools: list[Json], section_ids: list[str]) -> Json:
    """Return a section's `uses` where it is not an arm, adding to `tools` the weapon that it names."""
    attack = _plain(row.attack)
    if _parts_in(attack):
        uses = "special"
    elif _WITH_HEAD.search(attack):
        uses = "head"
    elif _GROWN.search(attack) or not (_ANY_WEAPON.search(attack) or _NAMED_WEAPON.search(attack)):
        return {}
    elif len(tools) == len(SIDES_OF_BODY.names):
        fields.warn(row.style_key, "sheet_unheld", name=row.attack)
        return {}
    else:
        uses = make_id(attack, "weapon", [*section_ids, *(tool["id"] for tool in tools)])
        tools.append({"id": uses, "hand": "left" if tools else "right"})
    if not _ANY_WEAPON.fullmatch(attack):
        fields.warn(row.style_key, "sheet_guessed", text=row.attack, setting=f'uses = "{uses}"')
    return {"uses": uses}

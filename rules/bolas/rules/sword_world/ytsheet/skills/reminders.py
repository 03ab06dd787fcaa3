"""When the GM is reminded of what Bolas does not play, and in which words: the sheet's own."""

from collections.abc import Sequence

from bolas.encounter.authoring import Json, limits, normal_name
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import compiled, grammar, pattern, plain


def _text(sentences: Sequence[str]) -> str:
    text = " ".join(sentences)
    return text if len(text) <= limits.TEXT_LENGTH else f"{text[: limits.TEXT_LENGTH - 1]}…"


def _moments(sentences: Sequence[str]) -> list[str]:
    """Return the moments that some sentences name. A rule that begins with none is told as the fight starts."""
    texts = [plain(each) for each in sentences]
    rules = [each for each in texts if pattern("rule").search(each) or pattern("condition").search(each)] or texts
    named = [[at for at, source in grammar()["moments"].items() if compiled(source).search(each)] for each in rules]
    return list(dict.fromkeys([*(named[0] or ["fight_start"]), *(at for each in named for at in each)]))


def reminding(written: Written, definition: Json, unplayed: Sequence[str], moments: Sequence[str] = ()) -> Json:
    """Return a definition that is the GM's to finish, and that says its `unplayed` sentences when they apply."""
    sentences = [f"{written.skill.name} {each}" if each[0] == "=" else each for each in unplayed] or [written.heading]
    text, effects = _text(sentences), definition.get("effects", [])
    if definition.get("declared"):
        moments = ["hit", "miss"]
    elif written.skill.is_passive:
        moments = moments or [each["at"] for each in effects if "at" in each] or _moments(sentences)
    elif "use" not in definition:
        moments = ["turn_start"]
    use = {**definition["use"], "remind": text} if "use" in definition else None
    if "fallen" in moments and (written.sections or pattern("named_section").search(plain(text))):
        # A section may fall long before the monster does.
        moments = ["fight_start", *moments]
    is_for_missiles = "use" in definition and pattern("missile").search(text) and not pattern("melee").search(text)
    when = {"when": "ranged"} if is_for_missiles else {}
    triggers = [{"at": at, "remind": text, **(when if at == "hit" else {})} for at in dict.fromkeys(moments)]
    return present({"manual": True, **definition, "use": use, "effects": [*effects, *triggers]})


def remind_on_use(sheet: Filling, name: str, sentences: Sequence[str]) -> None:
    """Add to a use the words of a skill that rides on it, such as the poison on a bow's arrows."""
    use = sheet.own.get(normal_name(name), {}).get("use")
    if use is not None:
        use["remind"] = _text([*filter(None, [use.get("remind")]), *sentences])

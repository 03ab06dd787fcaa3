"""An event as a page tells it: the narrator's sentence, with its dice and its terms set apart to be drawn."""

import re
from collections.abc import Callable

from bolas.encounter.model.events import Event
from bolas.encounter.model.values import Json
from bolas.replay.narration import Narrator

Prose = list[str | list[int]]
"""Runs of text, and lists of die faces where the sentence shows dice."""

_FACE_FIELDS = ("face", "faces", "rolled")
_BRACKETED_FACES = re.compile(r"\[(\d+(?:,\d+)*)\]", re.ASCII)


def story_line(narrator: Narrator, event: Event) -> Json | None:
    """Return what the `line` part draws for an event, as the narrator's viewer hears it, or None if it is silent."""
    depth = next((depth for _, depth, _ in narrator.outline([event])), None)
    if depth is None:
        return None
    fields = narrator.view.event(event)
    line: Json = {"seq": event.seq, "type": event.type, "depth": depth}
    if fields.get("terms") and _does_without_terms(narrator, fields):
        line["terms"] = [_term(narrator, term) for term in fields["terms"]]
        if "total" in fields:
            line["total"] = fields["total"]
        fields = {**fields, "terms": []}
    return {**line, "text": _prose(narrator.sentence, fields)}


def plain_text(line: Json) -> str:
    """Return a line as text alone, with its terms after the sentence."""
    terms = "; ".join(f"{term.get('value', '?')} {plain_text(term)}" for term in line.get("terms", ()))
    sentence = "".join(part if isinstance(part, str) else str(part).replace(" ", "") for part in line["text"])
    return f"{sentence} ({terms})" if terms else sentence


def _does_without_terms(narrator: Narrator, fields: Json) -> bool:
    """Tell whether a sentence stands without its terms: it does not vanish, and leaves no "?" in their place."""
    bare = narrator.sentence({**fields, "terms": None})
    return bool(bare) and bare == narrator.sentence({**fields, "terms": []})


def _term(narrator: Narrator, term: Json) -> Json:
    text = {"text": _prose(narrator.catalogue.term, term)}
    return {"value": term["value"], **text} if "value" in term else text


def _prose(tell: Callable[[Json], str], fields: Json) -> Prose:
    """Tell it once more with the faces masked: brackets that change are dice, and a name such as "[6]" is not."""
    text = tell(fields)
    masks = {name: _masked(fields[name]) for name in _FACE_FIELDS if name in fields}
    masked = tell(fields | masks) if masks else text
    parts: Prose = []
    told = 0
    for found in _BRACKETED_FACES.finditer(text) if len(masked) == len(text) else ():
        if masked[found.start() : found.end()] != found[0]:
            parts += [text[told : found.start()], [int(face) for face in found[1].split(",")]]
            told = found.end()
    return [part for part in (*parts, text[told:]) if part]


def _masked(faces: object) -> object:
    return [_masked(face) for face in faces] if isinstance(faces, list | tuple) else "x" * len(str(faces))

"""An event as a page tells it: the narrator's sentence, with its dice and its terms set apart to be drawn."""

import re
from collections.abc import Callable

from bolas.encounter.model.events import CombatantJoined, Event
from bolas.encounter.model.values import Json
from bolas.replay.story.narration import Narrator, depth_of

Prose = list[str | list[int]]
"""Runs of text, and lists of die faces where the sentence shows dice."""

_FACE_FIELDS = ("face", "faces", "rolled")
_BRACKETED_FACES = re.compile(r"\[(\d+(?:,\d+)*)\]", re.ASCII)


def story_line(narrator: Narrator, event: Event) -> Json | None:
    """Return what the `line` part draws for an event, as the narrator's viewer hears it, or None if it is silent."""
    return Sentences(narrator).line(narrator.view.event(event))


class Sentences:
    """Tells events in order. A long fight repeats itself, so each sentence and term is worded only once."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._lines: dict[str, Json | None] = {}
        self._terms: dict[str, Json] = {}

    def line(self, fields: Json) -> Json | None:
        """Return the line for an event that has passed through the view."""
        if fields["type"] == CombatantJoined.type:
            # A name may have changed hands.
            self._lines.clear()
            self._terms.clear()
        told = self._narrator.for_telling(fields) | {"seq": None}
        key = repr(told)
        if key not in self._lines:
            self._lines[key] = self._worded(told)
        line = self._lines[key]
        return line and {"seq": fields.get("seq", 0), **line}

    def _worded(self, told: Json) -> Json | None:
        line: Json = {"type": told["type"], "depth": depth_of(told["type"])}
        bare = told.get("terms") and self._without_terms(told)
        if not bare:
            text = self._sentence(told)
            return {**line, "text": _prose(text, self._sentence, told)} if text else None
        line["terms"] = [self._term(term) for term in told["terms"]]
        if "total" in told:
            line["total"] = told["total"]
        return {**line, "text": _prose(bare, self._sentence, {**told, "terms": []})}

    def _sentence(self, told: Json) -> str:
        return self._narrator.catalogue.word("event", told["type"], told)

    def _without_terms(self, told: Json) -> str:
        """Return a sentence without its terms, or "" if it vanishes or leaves a "?" in their place."""
        bare = self._sentence({**told, "terms": None})
        return bare if "?" not in bare or bare == self._sentence({**told, "terms": []}) else ""

    def _term(self, term: Json) -> Json:
        key, tell = repr(term), self._narrator.catalogue.term
        if key not in self._terms:
            text = {"text": _prose(tell(term), tell, term)}
            self._terms[key] = {"value": term["value"], **text} if "value" in term else text
        return self._terms[key]


def plain_text(line: Json) -> str:
    """Return a line as text alone, with its terms after the sentence."""
    terms = "; ".join(f"{term.get('value', '?')} {plain_text(term)}" for term in line.get("terms", ()))
    sentence = "".join(part if isinstance(part, str) else str(part).replace(" ", "") for part in line["text"])
    return f"{sentence} ({terms})" if terms else sentence


def _prose(text: str, tell: Callable[[Json], str], fields: Json) -> Prose:
    """Tell it once more with the faces masked: brackets that change are dice, and a name such as "[6]" is not."""
    masks = {name: _masked(fields[name]) for name in _FACE_FIELDS if name in fields}
    if not masks:
        return [text] if text else []
    masked = tell(fields | masks)
    parts: Prose = []
    told = 0
    for found in _BRACKETED_FACES.finditer(text) if len(masked) == len(text) else ():
        if masked[found.start() : found.end()] != found[0]:
            parts += [text[told : found.start()], [int(face) for face in found[1].split(",")]]
            told = found.end()
    return [part for part in (*parts, text[told:]) if part]


def _masked(faces: object) -> object:
    return [_masked(face) for face in faces] if isinstance(faces, list | tuple) else "x" * len(str(faces))

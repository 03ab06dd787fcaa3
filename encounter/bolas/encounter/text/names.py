"""Names as people type them: any case, width or spacing, with a suggestion for a slip."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property

from bolas.encounter.text.errors import InputWarning, InvalidInput

_IGNORED = re.compile(r"[\s_\-《》]+")
_GRADE = re.compile(r"(?:i{1,3}|\d)$")
_LONGEST_NAME = 100
_MOST_LISTED = 24
# The program fixes these, so their lists end, and the one that was wanted may be anywhere in them.
_LISTED_IN_FULL = ("key", "command", "field")
# Looking for a near miss is slow, so a flood of unknown names is cut short.
_MOST_WARNINGS = 10_000


def half_width(text: str) -> str:
    """Return a text with plain digits, letters and signs for those that a Japanese keyboard gives."""
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def normal_name(name: str) -> str:
    """Reduce a name to what matters when comparing it."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", name).casefold())


def normal_code(code: str) -> str:
    """Reduce a die code to narrow lower case with no spaces, keeping its signs."""
    return "".join(half_width(code).lower().split())


def suggest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name most like this one, if any is close."""
    import difflib

    by_normal = {normal_name(each): each for each in known}
    normal = normal_name(name[:_LONGEST_NAME])
    close = difflib.get_close_matches(normal, by_normal, n=1)
    return by_normal[close[0]] if close else slip_for(name, by_normal.values())


def slip_for(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that this one is a slip of the fingers for, where a new name is as likely as a slip."""
    normal = normal_name(name[:_LONGEST_NAME])
    return next((each for each in known if _is_slip(normal, normal_name(each))), None)


def unknown(kind: str, name: str, known: Iterable[str]) -> InvalidInput:
    """Build the error for a key, id or name that is not among the known ones."""
    known = list(known)
    suggestion = suggest(name, known)
    choices = {"known": None} if suggestion else {"known": known} if kind in _LISTED_IN_FULL else shortlist(known)
    return InvalidInput(f"unknown_{kind}", name=name[:_LONGEST_NAME], suggestion=suggestion, **choices)


def shortlist(known: Sequence[str]) -> Mapping[str, object]:
    """Return an error's details for a list that may be long: the first names as `known`, and how many `more`."""
    more = len(known) - _MOST_LISTED
    return {"known": list(known[:_MOST_LISTED]), **({"more": more} if more > 0 else {})}


def _is_slip(typed: str, known: str) -> bool:
    """Tell a slip of the fingers from another name: "Power Strike II" is not a slip for "Power Strike"."""
    typed_parts, known_parts = typed.split("/"), known.split("/")
    if len(typed_parts) == len(known_parts) > 1:
        return all(a == b or _is_slip(a, b) for a, b in zip(typed_parts, known_parts, strict=True))
    if _GRADE.sub("", typed) == _GRADE.sub("", known) or len(known) < 3:
        return False
    allowed = 1 if len(known) <= 5 else 2
    if len(known) > 5 and typed.rstrip("e") == known.removesuffix("ing"):
        return True
    # Most names differ in too many letters for the edits to be worth counting.
    if abs(len(typed) - len(known)) > allowed or len(set(typed) ^ set(known)) > 2 * allowed:
        return False
    return _edits(typed, known) <= allowed


def _edits(a: str, b: str) -> int:
    """Count the insertions, deletions, replacements and swaps of neighbours that turn one into the other."""
    rows = [list(range(len(b) + 1))]
    for i in range(1, len(a) + 1):
        row = [i]
        for j in range(1, len(b) + 1):
            cost = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (a[i - 1] != b[j - 1]))
            if i > 1 and j > 1 and a[i - 1] == b[j - 2] and a[i - 2] == b[j - 1]:
                cost = min(cost, rows[-2][j - 2] + 1)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


class Vocabulary:
    """The known names of one kind, each with its other spellings. Annotate a `str` field with one.

    A closed vocabulary refuses any other name. An open one refuses a near miss and warns of the rest.
    `names` may be a function, called when they are first wanted. A near miss of a name that is not `strict` only
    warns, so that a name learned later cannot shut out a file that used to load. Where a group's library
    `may_add` names, as to any open one, a log may hold any.
    """

    def __init__(
        self,
        kind: str,
        names: Mapping[str, Iterable[str]] | Callable[[], Mapping[str, Iterable[str]]],
        *,
        is_open: bool = False,
        may_add: bool = False,
        strict: Callable[[str], bool] = bool,
    ) -> None:
        self.kind = kind
        self.is_open = is_open
        self.may_add = may_add or is_open
        self._names = names
        self._strict = strict

    @cached_property
    def names(self) -> Mapping[str, Iterable[str]]:
        """Each name with its other spellings."""
        return self._names() if callable(self._names) else self._names

    def extended(self, more: Mapping[str, Iterable[str]]) -> "Vocabulary":
        """Return this vocabulary with more names, whose spellings win over its own."""

        def names() -> dict[str, Iterable[str]]:
            return {**{name: others for name, others in self.names.items() if name not in more}, **more}

        return Vocabulary(
            self.kind, names, is_open=self.is_open, strict=lambda name: name in more or self._strict(name)
        )

    def without(self, names: Container[str]) -> "Vocabulary":
        """Return this vocabulary without some of its names."""
        kept = {name: others for name, others in self.names.items() if name not in names}
        return Vocabulary(self.kind, kept, is_open=self.is_open, may_add=self.may_add, strict=self._strict)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {normal_name(each): name for name, others in self.names.items() for each in (name, *others)}

    def find(self, typed: str) -> str | None:
        """Return the known name that this spells, if any."""
        return typed if typed in self.names else self._by_spelling.get(normal_name(typed))

    def refine(self, typed: str, warnings: list[InputWarning]) -> str:
        """Return the name in its usual spelling."""
        name = self.find(typed)
        if name is not None:
            return name
        if not self.is_open:
            raise unknown("name", typed, self.names)
        if len(warnings) >= _MOST_WARNINGS:
            raise InvalidInput("limit_unknown_names", limit=f"{_MOST_WARNINGS:,}")
        normal = normal_name(typed)
        # A character more or less in a Japanese name makes another word, not a slip.
        slips = [each for each in self._by_spelling if each.isascii() and _is_slip(normal, each)]
        meant = self._by_spelling[min(slips, key=lambda each: _edits(normal, each))] if slips else None
        if meant is not None and self._strict(meant):
            raise InvalidInput("near_miss", kind=self.kind, name=typed, suggestion=meant)
        hint = {} if meant is None else {"suggestion": meant}
        warnings.append(InputWarning("unknown_name", kind=self.kind, name=typed, **hint))
        return typed.strip()

"""One export's flat fields, read as text and figures. Each error and warning names its field."""

import html
import math
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from bolas.encounter.authoring import InputWarning, InvalidInput, Reader, limits, normal_code, wrong_type
from bolas.rules.sword_world.bcdice.arithmetic import unrounded_value
from bolas.rules.sword_world.ytsheet.found import FoundAbility, ImportedSheet

# A folder of sheets repeats the same few figures and words.
_REMEMBERED = 1024
_NONE = re.compile(r"-*|なし|無し|none|n/a", re.IGNORECASE)
_RUBY = re.compile(r"[|｜]([^|｜《]+)《[^》]*》")
_LINK = re.compile(r"\[([^\[\]#]+)#[\w-]+\]")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_FIRST_OF_SEVERAL = re.compile(r"([+-]?[0-9]+)\s*(?:\+|(?:/\s*[+-]?[0-9]+\s*)+|\(\s*[+-]?[0-9]+\s*\))")
# What NFKC leaves alone: the dingbat circled digits, the dashes, and the signs for times and divided by.
_PLAIN = str.maketrans(
    {
        **{chr(first + n): str(n + 1) for first in (0x2776, 0x2780, 0x278A) for n in range(10)},
        **dict.fromkeys("ー―−‐–—─", "-"),
        "×": "*",
        "÷": "/",
    }
)
_DECOMPOSED = re.compile(r".[\u0300-\u036f\u3099\u309a]{1,4}|[\u1100-\u11ff]{2,3}")
_PADDING = re.compile(r"(?<![0-9\s])\s+|\s+(?![0-9\s])")
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")


def composed(text: str) -> str:
    """Return text with each accent joined to its letter. NFC of the whole would also change a name's variant kanji."""
    return text if text.isascii() else _DECOMPOSED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)


def narrow(text: str) -> str:
    """Return a figure with plain digits and signs, whatever their width or circling."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


@lru_cache(maxsize=_REMEMBERED)
def evaluate(text: str) -> Fraction | None:
    """Return the exact value of a sum as people type it, such as `５０ + 30` or `1,200`, or None for anything else."""
    if len(text) > limits.TEXT_LENGTH:
        return None
    plain = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), _PADDING.sub("", narrow(text)))
    return unrounded_value(plain, Fraction)


@lru_cache(maxsize=_REMEMBERED)
def is_none(text: str) -> bool:
    """Tell whether a text is blank, or a dash or word that says "none"."""
    return _NONE.fullmatch(narrow(text)) is not None


@lru_cache(maxsize=_REMEMBERED)
def _on_one_line(value: str) -> str:
    text = _LINE_BREAK.sub(" ", html.unescape(Reader().read(str, value)))
    return " ".join(_LINK.sub(r"\1", _RUBY.sub(r"\1", text)).split())


class Fields:
    """An export's fields by name, in any letter case, and the warnings and abilities met in reading them."""

    def __init__(self, export: Mapping[str, object]) -> None:
        self.warnings: list[InputWarning] = []
        self.abilities: list[FoundAbility] = []
        self.other_form: ImportedSheet | None = None
        self._said: set[tuple[str, str, str]] = set()
        self._values: dict[str, object] = {}
        for key, typed in export.items():
            value = composed(typed) if isinstance(typed, str) else typed
            if self._values.setdefault(normal_code(key), value) is not value:
                raise InvalidInput("duplicate_key", name=key[:100])

    def warn(self, key: str, code: str, /, **details: object) -> None:
        """Note, once, that something in a field was skipped or guessed."""
        said = (key, code, repr(details))
        if said not in self._said:
            self._said.add(said)
            self.warnings.append(InputWarning(code, **details).at(key))

    def refusal(self, key: str, code: str = "sheet_not_a_figure") -> InvalidInput:
        """Build the error for a field that is needed and cannot be used."""
        text = self.text(key)
        return InvalidInput(code if text else "sheet_blank", text=text[:60]).at(key)

    def has(self, key: str) -> bool:
        """Tell whether a field says anything other than "none"."""
        value = self._values.get(key.lower())
        return value is not None and not (isinstance(value, str) and is_none(value))

    def ticked(self, key: str) -> bool:
        """Tell whether a check box is on."""
        return self.has(key) and normal_code(str(self._values[key.lower()])) not in ("0", "false")

    def text(self, key: str) -> str:
        """Return a field on one line, without its escapes and markup. An absent one is empty."""
        value = self._values.get(key.lower())
        if value is None:
            return ""
        if type(value) is int or type(value) is float:
            value = str(value).removesuffix(".0")
        if not isinstance(value, str):
            raise wrong_type("text", value).at(key)
        try:
            return _on_one_line(value)
        except InvalidInput as error:
            raise error.at(key) from None

    def free_text(self, key: str) -> str:
        """Return a long text as it is. Anything else in its place is left out with a warning."""
        value = self._values.get(key.lower())
        if value and not isinstance(value, str):
            self.warn(key, "sheet_unreadable")
        return value if isinstance(value, str) else ""

    def typed_lines(self, key: str) -> list[str]:
        """Return the lines of a long text in which angle brackets are the player's own, without ruby or links."""
        value = self._values.get(key.lower())
        text = _LINE_BREAK.sub("\n", html.unescape(value)) if isinstance(value, str) else ""
        return [_LINK.sub(r"\1", _RUBY.sub(r"\1", line)) for line in text.splitlines()]

    def rows(self, stem: str, count_key: str | None = None) -> list[int]:
        """Return the numbers that follow a stem in the keys, up to the count that the sheet gives, if it does."""
        matches = map(re.compile(rf"{stem.lower()}([0-9]{{1,6}})(?![0-9])").match, self._values)
        numbers = sorted({int(match[1]) for match in matches if match})
        count = self.figure(count_key) if count_key else None
        counted = [number for number in numbers if count is None or number <= count]
        if counted != numbers:
            self.warn(f"{stem}{numbers[len(counted)]}", "sheet_row_past_count", key=count_key, count=count)
        return counted

    def starting(self, stem: str) -> list[str]:
        """Return what follows a stem in each key that begins with it."""
        return [key.removeprefix(stem.lower()) for key in self._values if key.startswith(stem.lower())]

    def figure(self, key: str, *, divides: bool = False) -> int | None:
        """Return a field's number, or None where it says "none". A placeholder is refused.

        `13/15`, `13(15)` and `13+` give 13, with a warning; with `divides`, as in HP, a slash divides instead.
        """
        text = narrow(self.text(key))
        if is_none(text):
            return None
        several = _FIRST_OF_SEVERAL.fullmatch(text)
        if several and not (divides and "/" in text):
            value, guessed = self.worked_out(key, several[1]), True
        else:
            value, guessed = self.worked_out(key, text), "/" in text
        if guessed:
            self.warn(key, "sheet_read_as", text=self.text(key), value=value)
        return value

    def spare_figure(self, key: str, *, divides: bool = False) -> int | None:
        """Return a figure that a combatant can do without. A placeholder is left out, with a warning."""
        try:
            return self.figure(key, divides=divides)
        except InvalidInput:
            self.warn(key, "sheet_figure_left_out", text=html.unescape(str(self._values.get(key.lower())))[:60])
            return None

    def needed(self, key: str, low: int = -limits.NUMBER, *, divides: bool = False) -> int:
        """Return a figure that a combatant cannot do without."""
        value = self.figure(key, divides=divides)
        if value is None:
            raise self.refusal(key)
        if value < low:
            raise InvalidInput("out_of_range", value=value, low=low, high=limits.NUMBER).at(key)
        return value

    def worked_out(self, key: str, sum_text: str) -> int:
        """Return the value of a sum found in a field. A fraction rounds up, as everywhere in the game."""
        value = evaluate(sum_text)
        if value is None:
            raise self.refusal(key)
        if abs(value) > limits.NUMBER:
            raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}").at(key)
        return math.ceil(value)

"""Which of a monster's sections a ● line or some prose speaks of."""

import re
from collections.abc import Sequence

from bolas.rules.sword_world.ytsheet.fields import is_none
from bolas.rules.sword_world.ytsheet.naming import make_id
from bolas.rules.sword_world.ytsheet.sections import is_one_of
from bolas.rules.sword_world.ytsheet.skills.grammar import compiled, pattern, plain
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

_BETWEEN = re.compile(r"[/,、・&]| and ")
_REMARK = re.compile(r"\([^()]*\)|[×*x] ?[0-9]+|\bsections?\b|部位 ?:|[\[\]:]", re.IGNORECASE)
_MARK = "§"


def _word(name: str) -> str:
    """Return a pattern for a name, singular or plural."""
    if not name.isascii():
        return re.escape(name)
    return rf"\b{re.escape(name.removesuffix('s') or name)}(?:e?s)?\b"


class Places:
    """A monster's section ids, by the names and the attacks in its status rows."""

    def __init__(self, rows: Sequence[StatusRow], ids: Sequence[str]) -> None:
        self.ids = tuple(ids)
        each_row = [row for row in rows for _ in range(row.count)]
        self._names = {id: plain(row.name or row.attack) for id, row in zip(ids, each_row, strict=True)}
        self._attacks = {id: plain(row.attack) for id, row in zip(ids, each_row, strict=True)}

    def headed(self, line: str) -> tuple[str, ...] | None:
        """Return the sections that a line such as `Wing x 2` or `All Sections` opens, or None if it names another."""
        text = _REMARK.sub("", plain(line)).strip()
        if pattern("every_section").match(plain(line)):
            return self.ids
        found: list[str] = []
        for kind in (make_id(each, "") for each in (text, *_BETWEEN.split(text))):
            exact = [id for id, name in self._names.items() if kind in (id, make_id(name, ""))]
            found += exact or [id for id, name in self._names.items() if kind and is_one_of(make_id(name, ""), kind)]
        return tuple(dict.fromkeys(found)) or None

    def mentions(self, text: str, around: str = _MARK) -> list[tuple[str, ...]]:
        """Return each kind of section that a text names, in order. `around` is a pattern with § for the name.

        A bare English name must have its capital: "its body" is not the Body.
        """
        names = {name for name in self._names.values() if name}
        spellings = {name: tuple(id for id in self.ids if self._names[id] == name) for name in names}
        for last in {name.split()[-1] for name in names} - names:
            spellings[last] = tuple(id for id in self.ids if self._names[id].endswith(f" {last}"))
        found = []
        lowered = text.lower()
        for name in sorted(spellings, key=lambda name: (-len(name), name)):
            if name.lower().removesuffix("s") not in lowered:
                continue
            word = re.compile(_word(name), 0 if around == _MARK else re.IGNORECASE)
            if match := compiled(around).search(word.sub(_MARK, text.replace(_MARK, " "))):
                found.append((match.start(), spellings[name]))
            text = word.sub(lambda each: "_" * len(each[0]), text)
        return [ids for _, ids in sorted(found)]

    def striking_with(self, text: str) -> tuple[str, ...]:
        """Return the sections whose attack a text names."""
        lowered = text.lower()
        return tuple(
            id
            for id, attack in self._attacks.items()
            if not is_none(attack)
            and attack.lower().removesuffix("s") in lowered
            and re.search(_word(attack), text, re.IGNORECASE)
        )

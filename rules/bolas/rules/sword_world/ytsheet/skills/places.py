"""Which of a monster's sections a line, a block of skills or some prose speaks of."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from bolas.rules.sword_world.ytsheet.fields import is_none
from bolas.rules.sword_world.ytsheet.naming import make_id
from bolas.rules.sword_world.ytsheet.sections import is_one_of
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern, plain
from bolas.rules.sword_world.ytsheet.status_rows import StatusRow

Sections = tuple[str, ...]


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
        self._rows = dict(zip(ids, each_row, strict=True))
        self._names = {id: plain(row.name or row.attack) for id, row in self._rows.items()}
        self._attacks = {id: plain(row.attack) for id, row in self._rows.items() if not is_none(row.attack)}

    @cached_property
    def words(self) -> re.Pattern[str]:
        """A pattern for the name of any section or attack."""
        names = sorted(filter(None, {*self._names.values(), *self._attacks.values()}), key=len, reverse=True)
        return re.compile("|".join(map(_word, names)) or "(?!)", re.IGNORECASE)

    def headed(self, line: str, *, wholly: bool = False) -> Sections | None:
        """Return the sections that a line such as `Wing x 2`, `【頭部】` or `All Sections` opens, if it names any.

        With `wholly` it must be no more than their names.
        """
        text = pattern("around_a_section").sub("", plain(line)).strip()
        if pattern("every_section").match(text) or pattern("every_section").match(plain(line)):
            return self.ids
        if wholly and pattern("sentence_end").search(text):
            return None
        found = [self._called(each) for each in pattern("between_sections").split(text)]
        named = self._called(text) or [id for ids in found for id in ids if all(found) or not wholly]
        return tuple(dict.fromkeys(named)) or None

    def _called(self, name: str) -> list[str]:
        kind = make_id(name, "")
        exact = [id for id, own in self._ids_of_names.items() if kind and kind in (id, own)]
        return exact or [id for id, own in self._ids_of_names.items() if kind and is_one_of(own, kind)]

    @cached_property
    def _ids_of_names(self) -> dict[str, str]:
        return {id: make_id(name, "") for id, name in self._names.items()}

    @cached_property
    def groupings(self) -> list[list[Sections]]:
        """The ways in which sections may share a block of skills: by name, as a left and a right wing, or by row."""
        kinds = {id: pattern("side_of_body").sub("", name).strip() for id, name in self._names.items()}
        alike = {id: (kind, self._attacks.get(id)) for id, kind in kinds.items()}
        return [
            [tuple(ids) for _, ids in groupby(self.ids, key.__getitem__)] for key in (self._names, alike, self._rows)
        ]

    def without_names(self, text: str) -> str:
        """Return a text without the names of the sections, whole or by their last word."""
        kinds = {
            name.split()[-1] if " " in name else pattern("side_of_body").sub("", name)
            for name in self._names.values()
            if name
        }
        return re.sub(
            "|".join(map(_word, filter(None, kinds))) or "(?!)", " ", self.words.sub(" ", text), flags=re.IGNORECASE
        )

    def mentions(self, text: str, *, in_any_case: bool = False) -> Sections:
        """Return the sections that a text names. An English name must have its capital: "its body" is not the Body."""
        names = {name for name in self._names.values() if name}
        spellings = {name: [id for id in self.ids if self._names[id] == name] for name in names}
        for name in names:
            kind = name.split()[-1] if " " in name else pattern("side_of_body").sub("", name)
            if kind and kind not in names:
                spellings[kind] = [id for id in self.ids if kind in self._names[id]]
        found: list[str] = []
        for name in sorted(spellings, key=lambda name: (-len(name), name)):
            if name.lower().removesuffix("s") in text.lower():
                text, count = re.subn(_word(name), "_", text, flags=re.IGNORECASE if in_any_case else 0)
                found += spellings[name] if count else ()
        return tuple(id for id in self.ids if id in found)

    @property
    def shooting(self) -> Sections:
        """The sections whose own attack is a bow, a gun or the like."""
        return tuple(id for id, attack in self._attacks.items() if pattern("shooting_attack").search(attack))

    def striking_with(self, text: str) -> Sections:
        """Return the sections whose attack a text names."""
        lowered = text.lower()
        return tuple(
            id
            for id, attack in self._attacks.items()
            if attack.lower().removesuffix("s") in lowered and re.search(_word(attack), text, re.IGNORECASE)
        )

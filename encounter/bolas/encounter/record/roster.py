"""What everyone in a fight is called, and which sheet an id stood for at each point of the log."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from bolas.encounter.model.sheet import Sheet, letters, with_letter


class Roster:
    """The sheets of a log. Namesakes at the start are lettered from A, and one who joins later takes the next letter.

    A name is never taken back or changed, so a line that was told once stays true. One who is hidden joins only on
    being revealed, since a letter would tell of them.
    """

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        everyone = list(sheets)
        listed = [sheet for sheet in everyone if not sheet.hidden]
        self._names: dict[tuple[str, str], str] = {}
        self._joined = {sheet.id: {0: sheet} for sheet in everyone}
        # Everyone who goes by each name, before any letter.
        self._namesakes: Counter[str] = Counter(
            looks for _, looks in dict.fromkeys((sheet.id, _looks(sheet.name or sheet.id)) for sheet in listed)
        )
        self._taken = set(self._namesakes)
        for sheet in listed:
            self._name(sheet, is_shared=self._namesakes[_looks(sheet.name or sheet.id)] > 1)

    def join(self, sheet: Sheet, seq: int) -> None:
        """Note someone who joins at an event. After an undo, their id may have stood for another before."""
        self._joined.setdefault(sheet.id, {})[seq] = sheet
        if not sheet.hidden:
            self._introduce(sheet)

    def reveal(self, who: str, seq: int) -> None:
        """Note someone who comes into view at an event."""
        if (sheet := self.sheet_of(who, seq)) is not None:
            self._introduce(sheet)

    def sheets_at(self, seq: float) -> list[Sheet]:
        """Return every sheet that had come in by an event, even if that was undone."""
        return [sheet for by_seq in self._joined.values() for at, sheet in by_seq.items() if at <= seq]

    def _introduce(self, sheet: Sheet) -> None:
        looks = _looks(sheet.name or sheet.id)
        if (sheet.id, sheet.name) not in self._names:
            if self._namesakes[looks] == 1:
                # The first of the name goes on without a letter, and counts as A.
                self._taken.add(_looks(with_letter(sheet.name or sheet.id, "A")))
            self._name(sheet, is_shared=looks in self._taken)
            self._namesakes[looks] += 1

    def name_of(self, sheet: Sheet) -> str:
        """Return the name that tells a sheet's combatant from all the others."""
        name = self._names.get((sheet.id, sheet.name))
        if name is None and sheet.hidden and sheet.name:
            others = (each for by_seq in self._joined.values() for each in by_seq.values() if each.id != sheet.id)
            if any(each.name == sheet.name and (each.side == sheet.side or not each.hidden) for each in others):
                return f"{sheet.name} ({sheet.id})"
        return name or sheet.name or sheet.id

    def sheet_of(self, who: str, at: int | None = None) -> Sheet | None:
        """Return the sheet that an id stands for now, or stood for at an event. Before its first, that is the first."""
        by_seq = self._joined.get(who)
        if not by_seq:
            return None
        return by_seq[max((seq for seq in by_seq if at is None or seq <= at), default=min(by_seq))]

    def _name(self, sheet: Sheet, *, is_shared: bool) -> None:
        name = sheet.name or sheet.id
        if is_shared:
            lettered = (with_letter(name, letter) for letter in letters())
            name = next(each for each in lettered if _looks(each) not in self._taken)
        self._taken.add(_looks(self._names.setdefault((sheet.id, sheet.name), name)))


def _looks(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())

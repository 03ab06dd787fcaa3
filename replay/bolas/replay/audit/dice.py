"""Checks that each roll came from where it claims, and counts the dice that nothing can vouch for."""

from collections import Counter
from collections.abc import Mapping

from bolas.encounter.model.events import DiceRolled, DiceSourceSet, Event, Notice, SeedReplaced
from bolas.encounter.model.values import changed
from bolas.encounter.play.dice import is_guessable, seeded_face
from bolas.encounter.record.fold import Fold
from bolas.encounter.record.log import Head
from bolas.encounter.text.catalogue import Catalogue

_ON_TRUST = ("scripted", "typed", "inherited")
# A roll that is cut out or put in moves every later seeded die by a few places.
_SHIFTS = range(-24, 25)


def source_of(roll: DiceRolled, head: Head) -> str:
    """Return where a roll says it came from. A fork has `inherited` what its parent's seed rolled."""
    return "inherited" if roll.source == "seeded" and roll.seq <= head.forked_at else roll.source


def taken_on_trust(by_source: Mapping[str, int]) -> dict[str, int]:
    """Return the counts of those sources that cannot be checked."""
    return {source: by_source[source] for source in _ON_TRUST if by_source.get(source)}


def tell_trust(catalogue: Catalogue, by_source: Mapping[str, int]) -> list[str]:
    """Return the count of each source that cannot be checked, in words."""
    return [catalogue.text(f"on_trust.{source}", count=count) for source, count in taken_on_trust(by_source).items()]


class DiceCheck:
    """Takes each event before the `fold` does. `counts` are of faces, by source.

    `notices` are the changes in who rolls, and a head's own, as event 0, if it has a seed and yet asks for each roll.
    """

    def __init__(self, head: Head, fold: Fold) -> None:
        self.counts: Counter[str] = Counter()
        self.notices: list[Notice] = []
        if head.manual and head.seed is not None:
            self.notices.append(DiceSourceSet(tuple(sheet.id for sheet in head.sheets), "typed"))
        self._head = head
        self._fold = fold
        self._line = 0
        # The roller and purpose of the typed answer that this line began with, which may go on as a chain.
        self._answered: tuple[str, str] | None = None
        self._shifts = [0]

    def fault_in(self, event: Event, line: int) -> tuple[str, DiceRolled | None] | None:
        """Return the code of what is wrong with a roll, if anything, and the roll that the seed gives in its place."""
        if isinstance(event, Notice):
            self.notices.append(event)
            return ("bad_new_seed", None) if isinstance(event, SeedReplaced) and not self._may_replace(event) else None
        is_asked = self._fold.state.prompt is not None
        if line != self._line:
            self._line, self._answered = line, None
            if isinstance(event, DiceRolled) and event.source == "typed" and is_asked:
                self._answered = event.who, event.purpose
        if not isinstance(event, DiceRolled):
            return None
        source = source_of(event, self._head)
        self.counts[source] += len(event.faces)
        until = self._head.scripted_until
        if source == "typed" and not is_asked and (event.who, event.purpose) != self._answered:
            return self._relabelled("unasked_dice", event)
        if source == "scripted" and until is not None and event.seq > until:
            return self._relabelled("scripted_dice", event)
        if source in ("typed", "scripted") and not self._is_declared(event):
            return self._relabelled("undeclared_dice", event)
        return self._against_seed(event) if source == "seeded" else None

    def _is_declared(self, roll: DiceRolled) -> bool:
        head = self._head
        is_free = head.seed is None or not head.is_strict or roll.seq <= head.forked_at
        return is_free or self._fold.dice_source(roll.who) in ("typed", roll.source)

    def _may_replace(self, event: SeedReplaced) -> bool:
        """Allow it once, and only for cause: whoever may pick a new seed at will can pick the dice."""
        if event.seq <= self._head.forked_at:
            return event.seed is None
        return is_guessable(self._fold.seed) and not is_guessable(event.seed or "")

    def _relabelled(self, code: str, roll: DiceRolled) -> tuple[str, None]:
        # If it stands where seeded dice stood, the honest ones after it are out of place by as many.
        self._shifts = [shift + len(roll.faces) for shift in self._shifts[: len(_SHIFTS)]] + self._shifts[:1]
        return code, None

    def _against_seed(self, roll: DiceRolled) -> tuple[str, DiceRolled | None] | None:
        seed = self._fold.seed
        if seed is None:
            return "no_seed", None

        def drawn(shift: int) -> tuple[int, ...]:
            first = self._fold.dice_used + shift
            return tuple(seeded_face(seed, first + number) for number in range(len(roll.faces)))

        # Once one roll is reported, the later ones that are only out of place by as much are the same fault.
        fitting = [shift for shift in self._shifts if drawn(shift) == roll.faces]
        self._shifts = fitting or [shift for shift in _SHIFTS if not shift or drawn(shift) == roll.faces]
        return None if fitting else ("wrong_dice", changed(roll, faces=drawn(0)))

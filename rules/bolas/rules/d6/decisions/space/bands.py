"""What the rules ask of a space, and the answers where each pair is at one of four range bands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bolas.encounter.authoring import Argument, InvalidInput, Point, Refused, Space, foes_of
from bolas.rules.d6.decisions.commands import Move, Pull
from bolas.rules.d6.facts.events import BandChanged, Displaced, Stepped
from bolas.rules.d6.facts.names import BANDS, Band
from bolas.rules.d6.facts.state import Fight, Fighter, Res, moving_with

CLOSE = 10
_METRES = {"melee": 0, "close": CLOSE, "medium": 30, "long": 100}
"""How far an ability must reach to take in a whole band."""


class Going(NamedTuple):
    """A move that fits its space: whether it `is_new` or goes on with the last, and in metres its `path`."""

    is_new: bool = True
    path: Sequence[Point] = ()


class Force(NamedTuple):
    """How far someone is sent against their will: to a `band`, or so many `metres`."""

    band: Band
    metres: int


class Bands(Space[Fighter]):
    def band_between(self, state: Fight, one: str, other: str) -> Band:
        """Return how far apart two are. Allies start side by side, and opponents at the scenario's range."""
        start: Band = "melee" if state[one].side == state[other].side else state.options.range
        return state[one].ranges.get(other, start)

    def _bands(self, state: Fight, one: str, other: str) -> int:
        return BANDS.index(self.band_between(state, one, other))

    def metres_between(self, state: Fight, one: Fighter, other: Fighter) -> float:
        return _METRES[self.band_between(state, one.id, other.id)]

    def check_range(self, state: Fight, one: Fighter, other: Fighter, metres: float | None) -> None:
        if metres is not None and self.metres_between(state, one, other) > metres:
            raise Refused("out_of_range" if metres else "out_of_melee", who=one.id, target=other.id)

    def is_inside(self, state: Fight, combatant: Fighter, centre: Fighter | Point, radius: float) -> bool:
        return isinstance(centre, Fighter) and self.metres_between(state, centre, combatant) <= radius

    def check_keys(self, command: Move) -> None:
        """Refuse a move that does not say where to, or says it in a way that this space lacks."""
        self.check_walk(command)
        for key in ("target", "band"):
            if getattr(command, key) is None:
                raise InvalidInput("missing_key", name=key)

    def plan_move(self, state: Fight, fighter: Fighter, command: Move, may_begin: bool) -> Going:
        """Check the way that a move takes, for someone who `may_begin` a new one or has no action left for that."""
        bands = abs(BANDS.index(command.band or "melee") - self._bands(state, fighter.id, command.target or ""))
        if bands != 1:
            raise Refused("one_band_a_move" if bands else "no_change")
        return Going()

    def move(self, res: Res, command: Move, going: Going, let_go: Callable[[], None]) -> None:
        """Play a move that is paid for, in which the mover may first have to `let_go` of someone."""
        who, target, band = command.actor, command.target or "", command.band or "melee"
        res.emit(Stepped(who, target, band, BANDS.index(band) < self._bands(res.state, who, target)))
        let_go()
        self.set_band(res, moving_with(res.state, who), moving_with(res.state, target), band)

    def moves(self, state: Fight, fighter: Fighter) -> Iterator[Move]:
        """Yield the moves worth showing."""
        for foe in foes_of(state, fighter):
            now = self._bands(state, fighter.id, foe.id)
            yield from (Move(fighter.id, foe.id, band) for number, band in enumerate(BANDS) if abs(number - now) == 1)

    def steps(self, fighter: Fighter) -> Sequence[Move]:
        """Return some moves that name nobody."""
        return ()

    def move_arguments(self, state: Fight, command: Move, may_begin: bool) -> Sequence[Argument]:
        return ()

    def advances(self, state: Fight, fighter: Fighter) -> Iterator[Move]:
        """Yield moves that would bring a foe nearer, the best first."""
        for foe in foes_of(state, fighter):
            if bands := self._bands(state, fighter.id, foe.id):
                yield Move(fighter.id, foe.id, BANDS[bands - 1])

    def run_up(self, state: Fight, fighter: Fighter, target: str) -> int:
        """Return over how many bands someone has just closed on a target."""
        toward, bands = fighter.run_up or (None, 0)
        return bands if toward == target else 0

    def push(self, res: Res, event: Displaced, force: Force, let_go: Callable[[], None]) -> None:
        """Force someone away, once they have had to `let_go`. Their climbers and riders go too."""
        res.emit(event)
        let_go()
        self._clear(res, event.who, force.band)

    def _clear(self, res: Res, who: str, band: Band, staying_by: Iterable[str] = ()) -> None:
        """Put someone at a band from all who were beside them."""
        group = moving_with(res.state, who)
        spared = [*group, *staying_by]
        for member in group:
            beside = [each.id for each in res.state.present() if not self._bands(res.state, member, each.id)]
            self.set_band(res, [member], [each for each in beside if each not in spared], band)

    def check_pull(self, state: Fight, command: Pull) -> None:
        if command.to is not None:
            self.check_has_points()
        if self._bands(state, command.actor, command.target) > 1:
            raise Refused("too_far_to_pull", who=command.actor, target=command.target)

    def pull(self, res: Res, command: Pull) -> None:
        """Move the target of a pull, who has let go."""
        target, toward = command.target, command.toward or command.actor
        band = BANDS[max(0, self._bands(res.state, target, toward) - 1)]
        self._clear(res, target, "close", (command.actor, toward))
        self.set_band(res, moving_with(res.state, target), [toward], band)

    def check_has_bands(self) -> None:
        """Refuse a command that sets a band by hand."""

    def set_band(self, res: Res, group: Iterable[str], others: Iterable[str], band: Band) -> None:
        """Put each of a group at one band from each of some others."""
        others = list(others)
        for who in group:
            moved = tuple(each for each in others if each != who and self.band_between(res.state, who, each) != band)
            if moved:
                res.emit(BandChanged(who, moved, band))

    def appear_beside(self, res: Res, who: str, owner: str) -> None:
        """Have a servant who has just been summoned stand where its owner does."""
        for other in res.state.present():
            self.set_band(res, [who], [other.id], self.band_between(res.state, owner, other.id))

    def climb_into_saddle(self, res: Res, who: str, mount: str) -> None:
        """Bring someone who is about to ride to their mount."""

    def land(self, res: Res, who: str, item: str, target: str) -> None:
        """Leave a weapon where it was thrown."""

    def check_at_hand(self, state: Fight, fighter: Fighter, item: str) -> None:
        """Refuse to pick up what lies out of reach."""
        if item in fighter.out_of_reach:
            raise Refused("out_of_reach", who=fighter.id, item=item)

    def at_band(self, one: str, other: str, band: Band) -> tuple[tuple[str, str, Any], ...]:
        """Return the fields that put two of a tactician's fresh cast at a band."""
        return (one, "ranges", ((other, band),)), (other, "ranges", ((one, band),))

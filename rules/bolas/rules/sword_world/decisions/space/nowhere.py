"""What the rules ask of a space, and the answers where a fight has no places: whoever is named is in reach."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bolas.encounter.authoring import Argument, InvalidInput, Point, Refused, Space, Zone
from bolas.rules.sword_world.decisions.commands import Move
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

PACES = ("limited", "normal", "full")
_WHOLE_FIELD = 20  # The radius that takes in all three areas.
Arm = Literal["melee", "short", "long"]


class Legs(NamedTuple):
    """How someone moves: the metres of a Limited and a Normal Move, and what lets them out of a skirmish."""

    limited: int
    normal: int
    slips: bool
    has_withdrawn: bool
    bulk: int = 1
    """How many each of their sections counts for, in blocking."""


LegsOf = Callable[[Fighter], Legs]


class Going(NamedTuple):
    """A move that has passed every check: the turn's `pace` with it, and the `area` or the `path` that it takes."""

    pace: str
    area: str | None = None
    path: Sequence[Point] = ()


class Where(NamedTuple):
    """A `point`, or an `area` as the side of whom it concerns calls it, or neither."""

    point: Point | None = None
    area: str | None = None


class Sight(NamedTuple):
    """Whether someone may aim `past` a skirmish. It is asked only where one is in the way."""

    past: Callable[[], bool]
    is_piercing: bool = False
    """Whether what they aim goes through those in the way, as a line does."""


class Nowhere(Space[Fighter]):
    has_bystanders = False
    """Whether areas, lines and stray shots catch anyone who is not named."""
    moves_add_up = False

    def range_of(self, stated: int | None, arm: Arm) -> int | None:
        """Return how far a weapon or a shot reaches: 0 for melee reach, and None for any distance."""
        return 0 if arm == "melee" else stated

    def are_apart(self, state: Fight, one: Fighter, other: Fighter) -> bool:
        """Tell whether two are out of each other's melee reach."""
        return False

    def check_within(self, state: Fight, fighter: Fighter, other: Fighter, metres: float | None, sight: Sight) -> None:
        """Refuse a target who is beyond a range, or cannot be aimed at."""

    def check_centre(
        self, state: Fight, fighter: Fighter, centre: Point, metres: int | None, radius: int, sight: Sight
    ) -> None:
        """Refuse a point for a circle that is beyond a range, or cannot be aimed at."""
        self.check_has_points()

    def circle_of(self, usage: Usage) -> int | None:
        """Return the radius of a use's circle, if it has one here."""
        return usage.circle

    def on_the_line(self, state: Fight, fighter: Fighter, target: Fighter, metres: int | None) -> list[Fighter]:
        """Return those whom a line may catch on its way."""
        return []

    def line_end(self, state: Fight, fighter: Fighter, target: Fighter, metres: int | None) -> Point | None:
        return None

    def is_shot_into_a_skirmish(self, state: Fight, shooter: Fighter, target: Fighter) -> bool:
        skirmish = self.skirmish_of(state, target)
        return bool(skirmish) and all(each.id != shooter.id for each in skirmish)

    def check_has_areas(self) -> None:
        raise Refused("areas_are_off")

    def check_keys(self, command: Move) -> None:
        """Refuse a move that does not say where to, or says it in a way that this space lacks."""
        self.check_walk(command)
        if command.pace is None and command.area is None:
            raise InvalidInput("missing_key", name="area" if self.has_bystanders else "pace")

    def plan_move(self, state: Fight, fighter: Fighter, command: Move, legs_of: LegsOf) -> Going:
        if command.area is not None:
            self.check_has_areas()
        return Going(command.pace or PACES[0])

    def moves(self, state: Fight, fighter: Fighter, legs_of: LegsOf) -> Iterator[Move]:
        """Yield the moves worth showing."""
        return (Move(fighter.id, pace) for pace in ("limited", "normal", "full"))

    def move_arguments(self, state: Fight, command: Move, legs_of: LegsOf) -> Sequence[Argument]:
        return ()

    def check_withdraw(self, state: Fight, fighter: Fighter) -> None:
        self.check_has_areas()

    def engage(self, res: Res, attacker: str, target: str) -> None:
        """Do what follows from a melee attack."""

    def arrive(self, res: Res, who: str) -> None:
        """Do what follows from someone's coming to a stop somewhere."""

    def catch_up(self, res: Res) -> None:
        """Bring the skirmishes up to date."""

    def beside(self, state: Fight, fighter: Fighter, other: Fighter) -> Where:
        """Return where someone would be in another's place."""
        return Where()

    def bring(self, res: Res, who: str, other: str) -> None:
        """Put someone in another's very place, if they are not there."""

    def driven(self, state: Fight, fighter: Fighter, other: Fighter, metres: int) -> Where:
        """Return where someone comes to rest who is sent straight away from another, or for less than 0 to them."""
        return Where()

    def check_where(self, state: Fight, fighter: Fighter, where: Where, metres: int | None) -> None:
        """Refuse a place that this space lacks, or that is more than some metres from someone."""
        if where.point is not None:
            self.check_has_points()
        if where.area is not None:
            self.check_has_areas()

    def where_arguments(self, metres: int | None) -> list[Argument]:
        return []

    def fixed(self, state: Fight, zone: Zone, about: Fighter | Point) -> Zone:
        """Return a zone with its place."""
        return zone

    def wall(self, state: Fight, zone: Zone, maker: Fighter, where: Where, length: int, metres: int | None) -> Zone:
        """Return a wall with its place: by default between its maker and the nearest foe, within some metres."""
        return zone

    def is_in_zone(self, state: Fight, fighter: Fighter, zone: Zone) -> bool:
        """Tell whether someone is in a zone. With no places, those on whom it was cast are, or all if it is wide."""
        return (zone.radius or 0) >= _WHOLE_FIELD or bool(fighter.castings(zone.ability))

    # The rest is asked only by a simulator.

    def steps_to_foes(self, state: Fight, fighter: Fighter) -> Iterable[Move]:
        """Return the moves that bring a foe nearer, where there is no point to choose."""
        return ()

    def walk_to(self, state: Fight, fighter: Fighter, target: Fighter) -> float | None:
        """Return the metres of the shortest path to someone, or None if there is no path."""
        return None

    def ways_to(
        self, state: Fight, fighter: Fighter, target: Fighter, metres: float | None, sight: Sight, legs_of: LegsOf
    ) -> Iterable[Move]:
        """Return moves, legal or not, that bring someone within a range, or else nearer to it. The best come first."""
        return ()

    def steps_back(self, state: Fight, fighter: Fighter, legs_of: LegsOf) -> Iterable[Move]:
        """Return the Limited Moves that leave someone where no foe can walk up and strike, if now one can."""
        return ()

    def centres_for(self, wanted: Sequence[Fighter], radius: int) -> Iterable[Point]:
        """Return points about which a circle catches some of those wanted, and different others."""
        return ()

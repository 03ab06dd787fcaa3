"""What a listed command leaves open, so that a client can ask for it without knowing the game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from bolas.encounter.model.state import State
from bolas.encounter.model.values import FrozenDict, Json, frozen


@frozen
class Argument:
    """One key that may be added to a command, in place of those that it `replaces`.

    A `choice` is one of the `options`, and `targets` a list of from `low` to `high` of them. A `number` lies between
    `low` and `high`, a `flag` is true or false, and a `table` has the shape that the schema gives. Any `text` will do,
    and its options are only suggestions. A `point` is `[x, y]` in metres, no further away than any `within`.
    A move's point has the metres that are left at each of its `paces`.

    Where the options turn on the key that it `depends_on`, they are in `options_by`, under that key's value.
    `option_kind` says what they are, such as `combatant` or `location`, and `default` what leaving the key out means.
    """

    name: str
    kind: Literal["targets", "number", "choice", "flag", "text", "table", "point"]
    options: tuple[Any, ...] = ()
    low: int | None = None
    high: int | None = None
    replaces: tuple[str, ...] = ()
    required: bool = False
    default: Any = None
    option_kind: str | None = None
    depends_on: str | None = None
    options_by: Mapping[str, tuple[Any, ...]] | None = None
    within: float | None = None
    paces: Mapping[str, float] | None = None

    def options_given(self, command: Json) -> tuple[Any, ...]:
        """Return the options for a command whose earlier keys are filled in."""
        if self.depends_on is None or self.options_by is None:
            return self.options
        return self.options_by.get(command.get(self.depends_on, ""), ())

    def left_open_in(self, command: Json) -> Json:
        """Return a command without the keys that this argument replaces."""
        return {key: each for key, each in command.items() if key not in self.replaces}

    def given_to(self, command: Json, value: object) -> Json:
        """Return a command with a value for this argument."""
        return self.left_open_in(command) | {self.name: value}


class Offer(NamedTuple):
    """What a menu says of a legal command. A `note` and each of the `headings` is a message's code with its value.

    A long list is parted by its headings. What is `worth` little does not keep a turn from being spent.
    What `readies` an attack, as loading a gun does, is offered at a foe too. `names` are all the spellings of
    the ability that it uses, the usual one first.
    """

    cost: Mapping[str, int] = FrozenDict()
    note: tuple[str, object] | None = None
    headings: tuple[tuple[str, object], ...] = ()
    worth: Literal["something", "little", "nothing"] = "something"
    readies: bool = False
    names: tuple[str, ...] = ()


class Ways(NamedTuple):
    """The candidates of one ability, and the ids that they may be at. Neither is worked out until asked for."""

    ability: str
    commands: Callable[[], Iterable[Any]]
    targets: Callable[[], Iterable[str]]


class Extent(NamedTuple):
    """How far a command reaches and how wide its circle is, in metres. None is no limit, and no circle."""

    range: float | None = None
    radius: float | None = None


class Catching(NamedTuple):
    """A combatant, or one section of it, with the chance that a command takes it."""

    target: str
    section: str | None
    chance: float


class Catch(NamedTuple):
    """Whom a command would take."""

    caught: tuple[Catching, ...] = ()

    @classmethod
    def of(cls, state: State[Any], actor: str, targets: Iterable[str]) -> "Catch":
        """Return the catch of a command that is sure to take its targets, without those hidden from its actor."""
        seen = (who for who in targets if not state[who].hidden or state[who].side == state[actor].side)
        return cls(tuple(Catching(who, None, 1) for who in seen))

    @property
    def is_drawn(self) -> bool:
        """Whether dice will pick among them."""
        return any(each.chance < 1 for each in self.caught)


@frozen
class Form:
    """A command by the name of its `do`, with all of its `arguments` open."""

    do: str
    arguments: tuple[Argument, ...]

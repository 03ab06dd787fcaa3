"""What a listed command leaves open, so that a client can ask for it without knowing the game."""

from typing import Any, Literal

from bolas.encounter.model.values import frozen


@frozen
class Argument:
    """One key that may be added to a command, in place of those that it `replaces`.

    A `choice` is one of the `options`, and `targets` a list of from `low` to `high` of them. A `number` lies between
    `low` and `high`, a `flag` is true or false, and a `table` has the shape that the schema gives.
    """

    name: str
    kind: Literal["targets", "number", "choice", "flag", "text", "table"]
    options: tuple[Any, ...] = ()
    low: int | None = None
    high: int | None = None
    replaces: tuple[str, ...] = ()
    required: bool = False

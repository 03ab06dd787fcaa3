"""What exactly is wrong with something stored, in words of our own: Python's are English, and mean little to a GM."""

from bolas.encounter.text.errors import BolasError


class Flaw(BolasError):
    """The `cause` of a `LogError`. `key` is a key of the stored JSON, and `name` a value that was found there."""

    _section = "flaw"


def quoted(value: object) -> str | None:
    """Return a stored value that is fit to be named in a message: text, and not too much of it."""
    return value[:60] if isinstance(value, str) else None


def missing_name(error: Exception) -> str | None:
    """Return what a failed look-up was looking for, if it has a name."""
    return quoted(error.args[0]) if isinstance(error, KeyError) and error.args else None

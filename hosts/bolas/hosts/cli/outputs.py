"""Checks a file that a command is to write, before the work that would fill it."""

import tempfile
from contextlib import suppress
from pathlib import Path

from bolas.encounter.text.errors import InvalidInput


def check_output(path: Path, *, force: bool, source: Path) -> None:
    """Refuse a path that cannot be written, that is the command's input, or that is taken without `force`."""
    try:
        with suppress(FileNotFoundError):
            # Not `exists`, which on newer Pythons says no to a name that is too long as well.
            path.stat()
            if not path.is_file():
                raise InvalidInput("not_a_file").in_file(path)
            if source.exists() and path.samefile(source):
                raise InvalidInput("output_is_input").in_file(path)
            if not force:
                raise InvalidInput("output_exists").in_file(path)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except (OSError, ValueError, RuntimeError) as error:
        raise InvalidInput("unwritable", cause=getattr(error, "strerror", None) or str(error)).in_file(path) from None

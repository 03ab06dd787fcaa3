"""The files that commands write. Each is checked before the work that would fill it, so a refusal loses nothing."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.logs import holds_log

# How every release has begun its pages. The mark counts only here, ahead of any text that a user could have written.
_OWN_PAGE = re.compile(
    rb'<!doctype html>\s*<html lang="[\w-]*">\s*<head>\s*(?:<meta [^<>]*>\s*)*?<meta name="generator" content="Bolas">'
)
_ENOUGH_TO_TELL = 2_000


def check_output(path: Path, *, force: bool, source: Path) -> None:
    """Refuse a path that cannot be written, that is the command's input, or that is taken without `force`."""
    try:
        with suppress(FileNotFoundError):
            # Not `exists`, which on newer Pythons says no to a name that is too long as well.
            path.stat()
            if not path.is_file():
                raise InvalidInput("not_a_file").in_file(path)
            check_not_input(path, source)
            if not force:
                raise InvalidInput("output_exists").in_file(path)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except (OSError, ValueError, RuntimeError) as error:
        raise InvalidInput("unwritable", cause=getattr(error, "strerror", None) or str(error)).in_file(path) from None


def check_not_input(path: Path, source: Path) -> None:
    if _is_same_file(path, source):
        raise InvalidInput("output_is_input").in_file(path)


def check_page(path: Path, *, force: bool, source: Path) -> None:
    """Refuse a log or the page's own `source`, and without `force` any file that is not one of Bolas's pages."""
    if _is_stream(path):
        return
    if os.path.isfile(path):  # noqa: PTH113  `Path.is_file` raises on a name that is too long.
        if holds_log(path) or _is_same_file(path, source):
            raise InvalidInput("page_is_log").in_file(path)
        if not (force or _is_own_page_or_empty(path)):
            raise InvalidInput("not_own_page").in_file(path)
    check_output(path, force=True, source=source)


def save_pages(pages: dict[Path, str], *, force: bool, source: Path, private: bool = True) -> None:
    """Write each page whole. All are checked again first, since a file may have come while they were made.

    Pages are `private` to their owner unless they are known to hold no secret.
    """
    from bolas.replay.stores.disk import publish

    for path in pages:
        check_page(path, force=force, source=source)
    for path, html in pages.items():
        try:
            if _is_stream(path):
                path.write_bytes(html.encode())
            else:
                publish(path.resolve(), [html.encode()], overwrite=True, private=private)
        except OSError as error:
            error.filename = os.fspath(path)
            raise


def _is_same_file(path: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


def _is_stream(path: Path) -> bool:
    """Tell a pipe or a terminal, which is written to and never replaced."""
    with suppress(OSError):
        return path.is_fifo() or path.is_char_device()
    return False


def _is_own_page_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_ENOUGH_TO_TELL)
    return not start or _OWN_PAGE.match(start) is not None

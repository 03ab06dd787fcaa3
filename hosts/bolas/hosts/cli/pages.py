"""Saves a page for `--html`, and guards the files that it must not replace."""

import os
from pathlib import Path

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.logs import holds_log

_PAGE_SUFFIXES = (".html", ".htm")
_PAGE_OPENING = b"<!doctype html>"


def check_page_path(path: Path, source: Path | None, *, force: bool) -> None:
    """Refuse a log or the page's own `source`, and without `force` any other file that is not a page."""
    if path.is_file():
        if holds_log(path) or (source is not None and path.samefile(source)):
            raise InvalidInput("page_is_log").in_file(path)
        if not (force or _is_page(path)):
            raise InvalidInput("output_exists").in_file(path)


def save_page(path: Path, html: str) -> None:
    from bolas.replay.stores.disk import publish

    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced.
            path.write_bytes(html.encode())
        else:
            publish(Path(os.path.realpath(path)), [html.encode()], overwrite=True)
    except OSError as error:
        error.filename = os.fspath(path)
        raise


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() in _PAGE_SUFFIXES or file.read(len(_PAGE_OPENING)).lower() in (_PAGE_OPENING, b"")

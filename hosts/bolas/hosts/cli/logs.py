"""Opens the log that a command names."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.errors import InputWarning
from bolas.hosts.cli.terminal import terminal
from bolas.replay import FileStore, LineStore

LogPath = Annotated[Path, typer.Argument(metavar="LOG", help="A fight's log.")]


def open_log(path: Path) -> LineStore:
    return FileStore(path)


def warn_if_torn(store: LineStore) -> None:
    """Say so if the log, now read to its end, had a last line cut short."""
    if store.torn:
        terminal.complain(InputWarning("log_torn", bytes=len(store.torn)).in_file(store.name))

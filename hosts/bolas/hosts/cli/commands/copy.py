"""`bolas copy`: move a log between a file and an archive."""

from pathlib import Path
from typing import Annotated

import typer

from bolas.hosts.cli.logs import LogPath, new_log, open_log, warn_if_torn
from bolas.hosts.cli.outputs import check_not_input
from bolas.hosts.cli.terminal import Force, Language


def register(app: typer.Typer) -> None:
    app.command()(copy)


def copy(
    log: LogPath,
    target: Annotated[Path, typer.Argument(metavar="TO")],
    force: Force = False,
    lang: Language = None,
) -> None:
    store = open_log(log)
    check_not_input(target, Path(store.name))
    store.copy_to(new_log(target, overwrite=force))
    warn_if_torn(store)

"""`bolas mod`: write the mod that puts Bolas inside a virtual tabletop."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bolas.hosts.cli.outputs import check_output
from bolas.hosts.cli.terminal import Force, Language, terminal


class Tabletop(StrEnum):
    PLANARALLY = "planarally"


def register(app: typer.Typer) -> None:
    app.command()(mod)


def mod(
    tabletop: Annotated[Tabletop, typer.Argument(metavar="TABLETOP", case_sensitive=False)],
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    force: Force = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.web.mods import planarally_mod
    from bolas.replay.stores.disk import publish

    check_output(file, force=force, source=Path(__file__))
    publish(file.resolve(), [planarally_mod()], overwrite=force, private=False)
    terminal.say(terminal.catalogue.text("mod.written", file=file))

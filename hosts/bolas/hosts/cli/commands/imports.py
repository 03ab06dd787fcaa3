"""`bolas import`: read the sheets and chat logs that tables already have."""

import typer

from bolas.hosts.cli.import_chat import chat
from bolas.hosts.cli.import_sheet import sheet


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    group.command()(sheet)
    group.command()(chat)
    app.add_typer(group, name="import")

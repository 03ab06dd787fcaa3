"""`bolas carry`: one side of a logged fight as it now stands, for the next scenario."""

from typing import Annotated

import typer

from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused
from bolas.hosts.cli.logs import LogPath, open_encounter, open_log
from bolas.hosts.cli.terminal import UNUSABLE, AsJson, Language, terminal
from bolas.hosts.files.toml_text import combatant_toml
from bolas.replay import Narrator, View

Side = Annotated[str | None, typer.Option("--side", metavar="SIDE")]


def register(app: typer.Typer) -> None:
    app.command()(carry)


def carry(log: LogPath, side: Side = None, as_json: AsJson = False, lang: Language = None) -> None:
    store = open_log(log)
    encounter = open_encounter(store)
    catalogue = Narrator(View.of(encounter), terminal.language).catalogue
    try:
        carried = encounter.carry(side)
    except (InvalidInput, Refused) as error:
        terminal.complain(error.in_file(store.name), catalogue)
        raise typer.Exit(UNUSABLE) from None
    if as_json:
        terminal.json({"combatants": carried.combatants})
    else:
        print("\n".join(map(combatant_toml, carried.combatants)), end="")
    if carried.dead:
        terminal.complain(InputWarning("carry_dead", dead=carried.dead), catalogue)

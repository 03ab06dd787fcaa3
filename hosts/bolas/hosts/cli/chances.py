"""The work of `bolas replay --chances`."""

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import Json
from bolas.hosts.cli.simulation_report import progress_bar
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.simulation import chances_at, chances_over_time
from bolas.replay import LineStore, Narrator, View
from bolas.replay.viewer.result import tell_chances


def over_time(store: LineStore, until: int | None, runs: int | None) -> Json:
    encounter = Encounter.open(store)
    with progress_bar() as bar:
        task = bar.add_task(terminal.catalogue.text("simulate.working"))
        return chances_over_time(
            encounter,
            until,
            runs=runs,
            progress=lambda done, of: bar.update(task, completed=done, total=of, refresh=True),
        )


def print_chances(store: LineStore, at: int | None, runs: int | None, *, as_json: bool) -> None:
    """Say how the fight stood at an event, or with none, all through."""
    encounter = Encounter.open(store)
    if at is None:
        found = over_time(store, None, runs)
    else:
        point = chances_at(encounter, at) if runs is None else chances_at(encounter, at, runs=runs)
        found = {"policy": "skilled", "runs": point["runs"], "points": [point]}
    if as_json:
        terminal.json(found)
        return
    told = tell_chances(Narrator(View.of(encounter), terminal.language), found)
    terminal.say(terminal.catalogue.text("chances.title"), bold=True)
    terminal.table(told["header"], told["rows"])
    for text in filter(None, (told["turn"], told["trust"])):
        terminal.say(text)

"""`bolas play`: run a fight by hand."""

import io
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.events import RoundBegan
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.cli.logs import holds_log, open_encounter, open_log
from bolas.hosts.cli.terminal import Force, Language, terminal

_RECAP_EVENTS = 60


class Dice(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    source: Annotated[Path, typer.Argument(metavar="SCENARIO|LOG")],
    log: Annotated[Path | None, typer.Option("--log", metavar="LOG")] = None,
    dice: Annotated[Dice | None, typer.Option("--dice")] = None,
    seed: Annotated[str | None, typer.Option("--seed")] = None,
    at: Annotated[int | None, typer.Option("--at", metavar="SEQ")] = None,
    no_steps: Annotated[bool, typer.Option("--no-steps")] = False,
    force: Force = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.cli.play.loop import Table
    from bolas.hosts.cli.play.setup import from_scenario, log_for

    resuming = holds_log(source)
    if no_steps if resuming else at is not None:
        raise InvalidInput("play_wrong_option", option="--no-steps" if resuming else "--at").in_file(source)
    if not resuming:
        encounter = from_scenario(source, seed, manual=dice is Dice.MANUAL, with_steps=not no_steps)
    else:
        store = open_log(source)
        encounter = open_encounter(store)
        if at is not None or seed is not None:
            encounter = encounter.fork(at, seed=seed, scripted_dice=False)
    if not resuming or (log, at, seed) != (None, None, None):
        store = log_for(source, log, overwrite=force)
        encounter.save(store)
    if seed is None:
        encounter.replace_weak_seed()
    if encounter.head.title:
        terminal.say(encounter.head.title, bold=True)
    terminal.say(terminal.catalogue.text("play.saving", log=store.name))
    terminal.say(terminal.catalogue.text("audit.opening", hash=store.opening))
    head = encounter.head
    if head.ruleset_version < head.ruleset.version:
        versions = {"version": head.ruleset_version, "newest": head.ruleset.version}
        terminal.say(terminal.catalogue.text("play.old_version", ruleset=head.ruleset.id, **versions))
    _prepare_input()
    automatic = dice is Dice.AUTO if dice else not encounter.manual and encounter.head.seed is not None
    with suppress(KeyboardInterrupt):
        Table(encounter, roll_for_them=automatic).run(recap_after=_recap_start(encounter))
    terminal.say()
    terminal.say(terminal.catalogue.text("play.saved", log=store.name))


def _recap_start(encounter: Encounter) -> int:
    """Return where the story so far begins: at this round, but never far back."""
    start = max(encounter.seq - _RECAP_EVENTS, 0)
    rounds = [event.seq - 1 for event in encounter.events(start) if isinstance(event, RoundBegan) and event.round > 1]
    return rounds[-1] if rounds else start


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                # Importing it is what gives `input` line editing and history.
                import readline  # noqa: F401

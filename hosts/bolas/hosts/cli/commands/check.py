"""`bolas check`: try a library, a scenario or a game in random play."""

from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bolas.hosts.cli.terminal import FAILED, Language, terminal
from bolas.hosts.testing.checking import FIGHTS, examine, tell
from bolas.replay.stores.disk import publish


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...")],
    ruleset: Annotated[str | None, typer.Option("--ruleset", metavar="GAME")] = None,
    seed: Annotated[str, typer.Option("--seed", metavar="SEED")] = "0",
    fights: Annotated[int, typer.Option("--fights", metavar="N", min=1, max=10_000)] = FIGHTS,
    save: Annotated[Path | None, typer.Option("--save", metavar="FOLDER")] = None,
    lang: Language = None,
) -> None:
    say, found = terminal.catalogue.text, 0
    if save is not None:
        save.mkdir(parents=True, exist_ok=True)
    for report in examine(*files, ruleset=ruleset, seed=seed, fights=fights):
        for warning in report.warnings:
            terminal.complain(warning)
        for finding in report.findings:
            text = tell(finding, terminal.catalogue)
            if save is not None:
                free = next(path for n in count(1) if not (path := save / f"{finding.code}-{n}.toml").exists())
                publish(free.resolve(), [text.encode()], overwrite=False)
                text = f"{finding.text(terminal.catalogue)}\n{say('check.saved', file=str(free))}\n"
            for line in text.split("\n"):
                terminal.say(line)
        sizes = {"fights": report.fights, "steps": report.steps, "count": len(report.findings)}
        verdict = "check.found" if report.findings else "check.clean"
        terminal.say(say(verdict, name=report.name, seed=seed, **sizes), bold=True)
        found += len(report.findings)
    if found:
        raise typer.Exit(FAILED)

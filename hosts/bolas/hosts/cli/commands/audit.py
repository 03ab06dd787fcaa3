"""`bolas audit`: check a log."""

from collections.abc import Iterable
from typing import Annotated

import typer

from bolas.hosts.cli.logs import LogPath, open_log
from bolas.hosts.cli.terminal import FAILED, AsJson, Language, terminal
from bolas.replay import audit as check
from bolas.replay.audit.findings import AuditReport
from bolas.replay.audit.wording import reads_keys
from bolas.replay.story.narration import spell_out

HeadHash = Annotated[str | None, typer.Option("--head", metavar="HASH")]
Opening = Annotated[str | None, typer.Option("--opening", metavar="HASH")]


def register(app: typer.Typer) -> None:
    app.command()(audit)


def audit(
    log: LogPath, head: HeadHash = None, opening: Opening = None, as_json: AsJson = False, lang: Language = None
) -> None:
    report = check(open_log(log), head, opening=opening)
    if as_json:
        terminal.json(report.to_json(terminal.language))
    else:
        _print_lists(report)
        _print_verdict(report)
    if not report.ok:
        raise typer.Exit(FAILED)


def _print_lists(report: AuditReport) -> None:
    say = terminal.catalogue.text
    narrator = report.narrator(terminal.language)
    if narrator is not None:
        _print_list("audit.overrides", (f"{each.seq:>4} {each.text(narrator)}" for each in report.overrides))
        _print_list("audit.undos", (f"{each.seq:>4} {narrator.line(each)}" for each in report.undos))
        notices = map(narrator.view.event, report.notices)
        _print_list("audit.notices", (f"{each['seq']:>4} {spell_out(narrator, each)}" for each in notices))
    lines = []
    for finding in report.findings:
        place = say("audit.at_line" if finding.seq is None else "audit.at_event", line=finding.line, seq=finding.seq)
        lines.append(f"  {place} ({finding.code})" if reads_keys(terminal.catalogue) else f"  {place}")
        lines += [f"    {part}" for part in finding.parts(narrator or terminal.language)]
    _print_list("audit.findings", lines)


def _print_list(title: str, lines: Iterable[str]) -> None:
    listed = list(lines)
    if listed:
        terminal.say(terminal.catalogue.text(title), bold=True)
        for line in (*listed, ""):
            terminal.say(line)


def _print_verdict(report: AuditReport) -> None:
    say = terminal.catalogue.text
    if not report.complete:
        terminal.say(say("audit.incomplete", seq=report.seq))
    terminal.say(say("audit.dice", **{"seeded": 0, "scripted": 0, "typed": 0, **report.dice}))
    terminal.say(say("audit.opening", hash=report.opening))
    if report.head_hash:
        terminal.say(say("audit.head", hash=report.head_hash))
    terminal.say(report.verdict(terminal.language), bold=True)

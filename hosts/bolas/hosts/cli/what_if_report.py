"""The work of `bolas replay --what-if`."""

from pathlib import Path

from bolas.encounter.model.sheet import GM
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width, normal_name, unknown
from bolas.hosts.cli.logs import open_encounter
from bolas.hosts.cli.outputs import check_page, save_pages
from bolas.hosts.cli.terminal import terminal
from bolas.hosts.scenarios.option_files import with_settings
from bolas.replay import LineStore, what_if
from bolas.replay.what_if.telling import Telling


def report_what_if(
    store: LineStore, settings: list[str], at: int | None, viewer: str, page: Path | None, *, as_json: bool, force: bool
) -> None:
    if viewer != GM:
        raise InvalidInput("what_if_is_the_gms")
    if page is not None:
        check_page(page, force=force, source=Path(store.name))
    record = open_encounter(store)
    rules = [each for each in settings if normal_name(half_width(each).partition("=")[0]) == "rules"]
    try:
        for value in (half_width(each).partition("=")[2] for each in rules):
            if normal_name(value) != "today":
                raise unknown("name", value, ["today"]).at("rules")
        options = with_settings(record.ruleset, record.head.options, (each for each in settings if each not in rules))
        found = what_if(record, record.ruleset.codec.write(options), todays_rules=bool(rules), to=at)
    except InvalidInput as error:
        raise (error.in_file(store.name) if error.code == "no_such_event" else error.at("--what-if")) from None
    telling = Telling(found, terminal.language)
    if as_json:
        terminal.json(telling.to_json())
        return
    if page is not None:
        save_pages({page: telling.page(settings)}, force=force, source=Path(store.name))
    for number, line in enumerate(telling.why()):
        terminal.say(line, bold=not number)
    if page is None and found.divergence is not None:
        _tell_the_rest(telling)


def _tell_the_rest(telling: Telling) -> None:
    terminal.say()
    for action in telling.from_the_parting():
        for note in telling.notes(action):
            terminal.say(f"    ({note})")
        for _, depth, text in telling.other.outline(action.events):
            terminal.say("  " * depth + text, bold=depth < 2)
    terminal.say()
    for line in telling.endings():
        terminal.say(line)
    if rows := telling.differences():
        terminal.say()
        terminal.table(telling.headings(), rows)

"""The work of `bolas odds`: brings a copy of a fight to someone's turn, and prints the odds of their actions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import BeginTurn, Command, EndTurn
from bolas.encounter.model.sheet import GM
from bolas.encounter.odds.asking import Odds, has_odds, named_targets, strangers_to
from bolas.encounter.play.referee import Lister
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import normal_name
from bolas.hosts import odds as wording
from bolas.hosts.chat_commands.interpreter import Interpreter
from bolas.hosts.cli.logs import holds_log, open_encounter, open_log
from bolas.hosts.cli.play.setup import from_scenario
from bolas.hosts.cli.terminal import terminal
from bolas.replay import Narrator, View

# For initiative and the turns that are passed. It must not be the fight's own, whose dice it would give away.
_SEED = "odds"
_LONG_LIST = 300
_PAGE = 50


def scratch_fight(source: Path, at: int | None, viewer: str, *, with_steps: bool) -> Encounter:
    """Return a copy in memory of a log or a scenario's fight."""
    is_log = holds_log(source)
    if not with_steps if is_log else at is not None:
        raise InvalidInput("play_wrong_option", option="--no-steps" if is_log else "--at").in_file(source)
    if is_log:
        logged = open_encounter(open_log(source))
        fork = logged.fork(at, seed=_SEED)
        _check_still_known(View.of(logged, viewer), fork)
        return fork
    encounter = from_scenario(source, _SEED, manual=False, with_steps=with_steps)
    while (prompt := encounter.prompt) is not None:
        # Such as Change Fate on initiative, which is declined like any other choice.
        encounter.answer(prompt, next(iter(prompt.options), None))
    if encounter.state.over and with_steps:
        terminal.note(terminal.catalogue.text("odds.from_start"))
        return scratch_fight(source, None, viewer, with_steps=False)
    return encounter


def _check_still_known(view: View, fork: Encounter) -> None:
    """Refuse a moment at which a side knew more than a later undo has left it."""
    knew = View.of(fork, view.viewer)
    if view.ids(fork.state) != knew.ids(fork.state):
        raise Refused("odds_taken_back")
    for who in view.ids(fork.state):
        if view.sheet(fork.state, who) != knew.sheet(fork.state, who):
            raise Refused("odds_unknown", who=who)


def print_odds(encounter: Encounter, name: str, viewer: str, only: Sequence[str], *, as_json: bool) -> None:
    narrator = Narrator(View.of(encounter, viewer), terminal.language)
    narrator.name_belongings(encounter.state)
    listener, say = Interpreter(encounter, narrator), narrator.catalogue.text
    actor, side = listener.one_named(name), None if viewer == GM else viewer
    listener.check_controls(actor)
    if encounter.prompt is not None:
        raise narrator.view.error(Refused("prompt_open", who=encounter.prompt.who, prompt=encounter.prompt.seq))
    if _pass_play_to(encounter, actor):
        terminal.note(say("odds.later_turn", who=actor))
    commands = [each for each in encounter.legal_actions(actor) if has_odds(encounter.ruleset, each)]
    commands = [each for each in commands if all(_names(narrator, each, word) for word in only)]
    strangers = set(strangers_to(encounter.ruleset, encounter.state, side))
    shown = [each for each in commands if strangers.isdisjoint(named_targets(each))]
    if as_json:
        write = encounter.ruleset.codec.write
        actions = [{"command": write(each), **wording.as_json(encounter.odds(each, side))} for each in shown]
        terminal.json({"actor": actor, "actions": actions})
    elif shown:
        # A long list comes a page at a time, so that its reader need not wait for the end.
        size, is_sampled = _PAGE if len(shown) > _LONG_LIST else len(shown), False
        if size < len(shown):
            terminal.note(say("odds.many", count=len(shown)))
        terminal.say(say("odds.heading", round=encounter.state.round, who=actor), bold=True)
        for start in range(0, len(shown), size):
            found = {each: encounter.odds(each, side) for each in shown[start : start + size]}
            _print_table(narrator, found)
            is_sampled |= any(each.samples for each in found.values())
        if is_sampled:
            terminal.say(say("odds.sampled"))
    elif not commands:
        terminal.say(say("odds.none_named" if only else "odds.none", who=actor, words=list(only)))
    if len(shown) < len(commands):
        terminal.note(say("odds.withheld", count=len(commands) - len(shown)))


def _names(narrator: Narrator, command: Command, word: str) -> bool:
    """Tell whether a word is in a command's label, or in the id of one of its targets."""
    return any(normal_name(word) in normal_name(each) for each in (narrator.command(command), *named_targets(command)))


def _pass_play_to(encounter: Encounter, actor: str) -> bool:
    """End turns until it is the actor's, and tell whether any had to be."""
    last_round, has_passed = encounter.state.round + 1, False
    while (due := encounter.next_actors()) and actor not in due and encounter.state.round <= last_round:
        encounter.do(EndTurn(due[0]), choose={})
        has_passed = True
    if actor in due and Lister(encounter.ruleset, encounter.state, actor).must_begin:
        encounter.do(BeginTurn(actor), choose={})
    return has_passed and actor in due


def _print_table(narrator: Narrator, found: dict[Command, Odds]) -> None:
    say = narrator.catalogue.text

    def rows() -> Iterator[list[str]]:
        for command, odds in found.items():
            label = narrator.command(command)
            for who, each in odds.targets.items():
                figures = [wording.figure_text(name, each) for name in wording.FIGURES]
                action = label if [who] == named_targets(command) else f"{label} → {narrator.view.names[who]}"
                yield [*figures, " / ".join([action, *wording.caveats_of(odds, narrator.catalogue)])]

    # The figures come first, so that a long name cannot push them off a narrow screen.
    header, body = [*(say(f"odds.column.{name}") for name in wording.FIGURES), say("odds.action")], list(rows())
    used = [column for column in range(len(header)) if any(row[column] for row in body)]
    terminal.table([header[column] for column in used], [[row[column] or "-" for column in used] for row in body])

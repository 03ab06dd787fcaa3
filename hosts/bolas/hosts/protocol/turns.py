"""The methods that shorten a turn: taking one's own action back, and letting the skilled policy play."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice, takewhile
from random import Random

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.commands import BeginTurn, Command, EndTurn
from bolas.encounter.model.events import ActionBegan, ActionUndone, CombatantRevealed, DiceRolled, Event, Prompted
from bolas.encounter.model.secrecy import named_in
from bolas.encounter.model.values import Json
from bolas.encounter.odds.asking import has_odds
from bolas.encounter.play.referee import Lister, check_may_act
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.changes import once
from bolas.hosts.protocol.params import ActorParams, PlayTurnParams, TakeBackParams
from bolas.replay.story.views import View

_MOST_TAKE_BACKS = 20
"""In a row. What is taken back stays in the log, and so would escape the limit on a side's actions."""


def may_take_back(encounter: Encounter, view: View) -> str | None:
    """Return whose action is the last that a viewer knows of, if nothing has been learned from it."""
    recent = list(islice(filter(view.hears, reversed(encounter.standing)), 2))
    if len(recent) < 2 or (who := recent[0].command.get("actor")) is None:
        return None
    last, ruleset, state = recent[0], encounter.ruleset, view.known(encounter.state)
    # Undone events count too: they were seen.
    heard = list(filter(view.hears, encounter.events(recent[1].seq)))
    if sum(isinstance(each, ActionUndone) for each in heard) >= _MOST_TAKE_BACKS:
        return None
    side = state[who].side
    others = {each.id for each in state.combatants.values() if each.side != side}
    command = ruleset.read_command(last.command, ruleset.reader(as_logged=True))
    # What needs no dice still shows how an opponent takes it.
    has_landed = state.prompt is None and has_odds(ruleset, command)

    def tells(event: Event) -> bool:
        if isinstance(event, ActionBegan | Prompted):
            return bool(who != (event.who if isinstance(event, Prompted) else event.command.get("actor")))
        about = named_in(event) if has_landed else [getattr(event, "who", "")]
        return isinstance(event, DiceRolled | CombatantRevealed) or not others.isdisjoint(about)

    if any(tells(each) for each in heard if each.seq >= last.seq):
        return None
    before = view.known(encounter.state_at(last.seq - 1))
    known = others & before.combatants.keys()
    is_same = all(ruleset.revealed(before, each, side) == ruleset.revealed(state, each, side) for each in known)
    return who if is_same else None


def take_back(call: Call, params: TakeBackParams) -> Json:
    def undo(encounter: Encounter, command_id: str | None) -> Outcome:
        call.check_plays(params.actor)
        if any(may_take_back(encounter, view) != params.actor for view in (call.view, View.of(encounter))):
            raise Refused("cannot_take_back", who=params.actor)
        return encounter.undo(command_id=command_id, expected_seq=params.expected_seq)

    return once(call, params, undo)


def suggest(call: Call, params: ActorParams) -> Json:
    encounter = call.open(params.encounter)
    call.check_controls(params.actor)
    with call.minding_the_prompt():
        check_may_act(encounter.ruleset, encounter.state, params.actor)
    command = _best(encounter, params.actor)
    call.narrator.name_belongings(encounter.state)
    return {
        "seq": encounter.seq,
        "command": encounter.ruleset.codec.write(command),
        "label": call.narrator.command(command),
    }


def play_turn(call: Call, params: PlayTurnParams) -> Json:
    encounter, stored = call.open(params.encounter), call.stored_id(params.command_id)
    if not params.actors:
        raise InvalidInput("missing_key", name="actors")
    for who in params.actors:
        call.check_controls(who)

    def ids() -> Iterator[str | None]:
        """Yield an id for each step, so that a repeat of the request finds them all."""
        yield stored
        yield from (stored and f"step:{sha256(stored.encode()).hexdigest()[:32]}:{number}" for number in count(1))

    steps = list(takewhile(bool, map(encounter.outcome_of, ids())))
    if not steps and params.expected_seq not in (None, encounter.seq):
        raise Refused("stale_seq", expected=params.expected_seq, seq=encounter.seq)
    played = [each for each in steps if each] or list(_play(encounter, params.actors, ids()))
    if not played:
        with call.minding_the_prompt():
            check_may_act(encounter.ruleset, encounter.state, params.actors[0])
    events = tuple(event for each in played for event in each.events)
    return call.outcome(Outcome(played[-1].seq, events, played[-1].prompt))


def _play(encounter: Encounter, actors: tuple[str, ...], ids: Iterator[str | None]) -> Iterator[Outcome]:
    """Play until none of the actors is up, a player is asked something, or the round ends."""
    from bolas.hosts.simulation.policy import COMMANDS_IN_A_TURN, Skilled

    start, given = encounter.state, dict.fromkeys(actors, 0)
    # The GM's other monsters may be asked too, as when one covers another.
    sides = {start[who].side for who in actors} - {encounter.ruleset.hints.players_side(encounter.state_at(0))}
    while True:
        state, prompt = encounter.state, encounter.prompt
        if prompt is not None:
            is_ours = prompt.who in state.with_servants(actors) or state[prompt.who].side in sides
            if not is_ours or (prompt.dice is not None and encounter.head.seed is None):
                return
            value = None if prompt.dice is not None else Skilled().answer(encounter, prompt, Random(prompt.seq))
            yield encounter.answer(prompt, value, command_id=next(ids))
            continue
        who = next((each for each in actors if each in encounter.next_actors()), None)
        if who is None or state.round != start.round:
            return
        given[who] += 1
        command = _best(encounter, who) if given[who] <= COMMANDS_IN_A_TURN else EndTurn(who)
        yield encounter.do(command, command_id=next(ids))


def _best(encounter: Encounter, who: str) -> Command:
    """Return what the skilled policy would do. It reads the odds and never the seed, and one moment has one answer."""
    from bolas.hosts.simulation.policy import Skilled

    if not Lister(encounter.ruleset, encounter.state, who).state[who].can_act:
        # The start of the turn will fell them.
        return BeginTurn(who)
    return Skilled().command(encounter, who, Random(encounter.seq))

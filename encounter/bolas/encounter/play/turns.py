"""Whose turn it is: rounds, sides, and the end of the fight."""

from bolas.encounter.model import events
from bolas.encounter.model.commands import ActorCommand, Command
from bolas.encounter.model.secrecy import IDLE, named_in
from bolas.encounter.model.state import C, State
from bolas.encounter.play.effects import expire_effects
from bolas.encounter.play.resolution import Hooks, Resolution
from bolas.encounter.text.errors import Refused

_MOST_IDLE_ROUNDS = 360


def check_turn(ruleset: Hooks[C], state: State[C], who: str) -> None:
    """Refuse unless it is this combatant's turn, or they may begin it."""
    combatant = state.find(who)
    if state.over:
        raise Refused("fight_over")
    check_can_act(state, who)
    if state.actor == who or who in state.sharing:
        return
    if state.actor is not None and not (state[state.actor].hidden and combatant.side != state.side):
        raise Refused("turn_in_progress", who=state.actor)
    if combatant.side != state.side:
        raise Refused("not_your_turn", who=who, side=state.side)
    if combatant.turn != "waiting":
        raise Refused("already_acted", who=who)
    ruleset.check_turn(state, who)


def check_can_act(state: State[C], who: str) -> None:
    if not state.find(who).can_act:
        raise Refused((state[who].stopped_by or "asleep") if state[who].conscious else "unconscious", who=who)


def begin_turn(res: Resolution[C], who: str) -> None:
    """Begin someone's turn, within any that is open."""
    res.emit(events.TurnBegan(who) if res.state.actor is None else events.TurnShared(who))
    expire_effects(res, who)
    res.ruleset.start_turn(res, who)


def reveal_for(res: Resolution[C], command: Command) -> None:
    """Reveal whoever acts, and any hidden ally whom they name."""
    if isinstance(command, ActorCommand) and command.do not in IDLE:
        res.reveal(named_in(command))


def pass_play_on(res: Resolution[C]) -> None:
    """After an action: end the fight if it is decided, or else call whoever is next."""
    if _is_decided(res):
        return
    while res.state.actor is not None:
        if res[res.state.actor].active and res[res.state.actor].can_act:
            return
        res.emit(events.TurnEnded(res.state.actor))
    side = _next_side(res)
    for _ in range(_MOST_IDLE_ROUNDS if side is None and not res.state.over else 0):
        expire_effects(res)
        res.ruleset.end_round(res)
        if _is_decided(res):
            return
        res.emit(events.RoundBegan(res.state.round + 1))
        res.ruleset.start_round(res)
        side = _next_side(res)
        if side is not None or res.state.over or not res.ruleset.may_wake(res.state):
            break
    if side is not None and side != res.state.side:
        res.emit(events.SideCalled(side))


def _next_side(res: Resolution[C]) -> str | None:
    """Return the side to act, after what is due before it, which may wake someone or end the fight."""
    before, side = res.state, res.ruleset.next_side(res.state)
    if side is not None and side != before.side:
        res.ruleset.before_side(res, side)
    if res.state is before:
        return side
    return None if _is_decided(res) else _next_side(res)


def _is_decided(res: Resolution[C]) -> bool:
    state = res.state
    standing = {each.sheet.side for each in state.combatants.values() if each.turn != "gone" and each.conscious}
    # A scene with one side has nobody to beat, and goes on while anyone is up.
    contested = len(standing) >= min(2, len(state.sides))
    if state.over and contested and not state.ended_by_gm:
        res.emit(events.FightResumed())
    elif not state.over and not contested:
        while res.state.actor is not None:
            res.emit(events.TurnEnded(res.state.actor))
        res.emit(events.FightEnded(min(standing, default=None), by_gm=False))
    return res.state.over

"""Where a simulated combatant stands and where their circles fall, in whatever space the fight has."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bolas.encounter.authoring import ActorCommand, InvalidInput, Moment, Point, Refused, changed
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import may
from bolas.rules.sword_world.decisions.combat import attack, movement
from bolas.rules.sword_world.decisions.commands import Attack, Cast, Move, Use
from bolas.rules.sword_world.decisions.harm import waking
from bolas.rules.sword_world.decisions.magic import using
from bolas.rules.sword_world.decisions.magic.readiness import circumstances_of_use
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.turns.lookup import opponents
from bolas.rules.sword_world.decisions.turns.reach import sight_of
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fight, Fighter

_RULES = {rule.command.do: rule for part in (attack, movement, using, waking) for rule in part.RULES}
_KEPT_AFTER_A_MOVE = 0.9
_KEPT_FOR_NEXT_TURN = 0.45
# What is put off loses half again for a walk of this length.
_A_LONG_WALK = 45


class Way(NamedTuple):
    """A move that serves a command, and the `share` of that command's worth that is left by the time it is given."""

    move: Move
    share: float


def advance(state: Fight, who: str, is_blow: Callable[[Any], bool]) -> Move | None:
    """Return a move to where a foe can be struck: for the blow that is least far from reaching."""
    space, actor = space_of(state), state[who]
    if all(_walk_to(state, actor, each) is None for each in opponents(state, who)):
        return _first_legal(state, space.steps_to_foes(state, actor))
    listed = (each for do in (Attack.do, Cast.do) for each in (_RULES[do].candidates or _nothing)(state, who))
    blows = [each for each in listed if is_blow(each) and _walk_to(state, actor, _target_of(state, each)) is not None]
    for blow in sorted(blows, key=lambda each: _gap_of(state, each)):
        if _allows(state, blow):
            return None
        if way := way_to(state, blow):
            return way.move
    return None


def way_to(state: Fight, command: ActorCommand) -> Way | None:
    """Return how to make a command possible, where only its actor's place is against it."""
    actor, target = state[command.actor], _target_of(state, command)
    if _walk_to(state, actor, target) is None or _allows(state, command):
        return None
    if not _allows(_beside(state, actor, target), command):
        return None
    found = _move_within(state, actor, target, range_of(state, command))
    if found is None:
        return None
    move, after = found
    later = _KEPT_FOR_NEXT_TURN / (1 + max(0, _gap_of(state, command)) / _A_LONG_WALK)
    return Way(move, _KEPT_AFTER_A_MOVE if _allows(after, command) else later)


def best_way(
    state: Fight, wanted: Iterable[tuple[float, ActorCommand]], to_beat: float
) -> tuple[float, ActorCommand | None]:
    """Return the move that leads to the most worth, after that worth, if it is more than can be had without one."""
    best: tuple[float, ActorCommand | None] = (0, None)
    for worth, command in sorted(wanted, key=lambda each: -each[0]):
        if worth * _KEPT_AFTER_A_MOVE <= max(to_beat, best[0]):
            break
        if (way := way_to(state, command)) and worth * way.share > max(to_beat, best[0]):
            best = worth * way.share, way.move
    return best


def step_back(state: Fight, command: ActorCommand) -> Move | None:
    """Return a Limited Move out of every foe's charge, if a shot or a spell at a foe can still follow it."""
    actor = state[command.actor]
    if actor.movement != "unmoved" or not (
        getattr(command, "centre", 0) or _target_of(state, command).side != actor.side
    ):
        return None
    move = _first_legal(state, space_of(state).steps_back(state, actor, movement.legs_in(state)))
    return move if move and _allows(_after(state, move), command) else None


def may_walk(state: Fight, actor: Fighter) -> bool:
    """Tell whether someone can still choose a point to act from."""
    return _walk_to(state, actor, actor) is not None


def range_of(state: Fight, command: ActorCommand) -> float | None:
    extent = _RULES[command.do].extent
    try:
        return extent(state, command).range if extent else 0
    except Refused:
        return 0


def best_circle(
    state: Fight, command: Cast | Use, granted: Granted, worth_of: Callable[[Struck], float]
) -> tuple[float, Cast | Use] | None:
    """Return a use about the point where its circle catches the most worth, after that worth, if it takes a point."""
    space, actor, usage = space_of(state), state[command.actor], granted.usage
    if not (usage.circle and usage.most and usage.takes_targets and space.centre_on(actor)):
        return None
    moment = Moment(circumstances_of_use(granted), section=granted.section)
    if usage.shape in ("around", "line") or may(state, actor, "converge", moment):
        return None
    standing = (each for each in state.combatants.values() if each.active)
    worths = {each.id: [worth_of(Struck(each.id, section)) for section in each.standing] for each in standing}
    if may(state, actor, "spare_bystanders", moment):
        worths = {who: each for who, each in worths.items() if sum(each) > 0}
    ranked = []
    for inside, centres in _circles(state, tuple(who for who in worths if sum(worths[who]) > 0), usage.circle).items():
        caught = [worth for who in inside for worth in worths.get(who, ())]
        ranked.append((sum(caught) * min(1, usage.most / max(1, len(caught))), centres))
    unaimed, metres = changed(command, target=None, target_section=None), range_of(state, command)
    for worth, centres in sorted((each for each in ranked if each[0] > 0), key=lambda each: -each[0]):
        for centre in centres:
            if _passes(space.check_centre, state, actor, centre, metres, usage.circle, sight_of(state, actor)):
                placed = changed(unaimed, centre=centre)
                return (worth, placed) if _allows(state, placed) else None
    return None


@for_one_state
def _circles(state: Fight, wanted: tuple[str, ...], radius: int) -> dict[tuple[str, ...], list[Point]]:
    """Return the centres worth trying for a circle, by whom it catches there."""
    space, found = space_of(state), dict[tuple[str, ...], list[Point]]()
    standing = [each for each in state.combatants.values() if each.active]
    for centre in space.centres_for([state[who] for who in wanted], radius):
        inside = tuple(each.id for each in standing if space.is_inside(state, each, centre, radius))
        found.setdefault(inside, []).append(centre)
    return found


@for_one_state
def _walk_to(state: Fight, actor: Fighter, target: Fighter) -> float | None:
    # One move in a turn, so that nobody goes to and fro.
    is_free = actor.movement == "unmoved" and not actor.majors_spent
    walk = space_of(state).walk_to(state, actor, target) if is_free else None
    return None if walk is None or movement.why_immobile(state, actor) else walk


def _gap_of(state: Fight, command: ActorCommand) -> float:
    walk, metres = _walk_to(state, state[command.actor], _target_of(state, command)), range_of(state, command)
    return (walk or 0) - (_A_LONG_WALK if metres is None else metres)


@for_one_state
def _move_within(state: Fight, actor: Fighter, target: Fighter, metres: float | None) -> tuple[Move, Fight] | None:
    ways = space_of(state).ways_to(state, actor, target, metres, sight_of(state, actor), movement.legs_in(state))
    move = _first_legal(state, ways)
    return None if move is None else (move, _after(state, move))


@for_one_state
def _beside(state: Fight, actor: Fighter, target: Fighter) -> Fight:
    return state.with_fields(actor.id, position=target.position, skirmish=target.skirmish)


def _after(state: Fight, move: Move) -> Fight:
    going = movement.check_move(state, move)
    return state.with_fields(move.actor, position=going.path[-1], movement=going.pace)


def _first_legal(state: Fight, moves: Iterable[Move]) -> Move | None:
    return next((each for each in moves if _allows(state, each)), None)


def _target_of(state: Fight, command: ActorCommand) -> Fighter:
    return state[getattr(command, "target", None) or command.actor]


def _nothing(state: Fight, who: str) -> tuple[()]:
    return ()


def _allows(state: Fight, command: ActorCommand) -> bool:
    return _passes(_RULES[command.do].check, state, command)


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except (Refused, InvalidInput):
        return False
    return True

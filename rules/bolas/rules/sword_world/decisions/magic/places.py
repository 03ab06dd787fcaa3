"""Abilities that work on places: zones, walls and forced movement.

A zone's maker keeps it as an effect. Whoever is inside bears an ordinary casting of its ability, which is put on and
taken off as they come and go, so no other rule knows of zones.
"""

from collections.abc import Iterable
from typing import Any

from bolas.encounter.abilities.playing import rounds_of
from bolas.encounter.authoring import (
    ZONE,
    Effect,
    EffectAdded,
    InPlay,
    InvalidInput,
    Point,
    Reminded,
    Zone,
    foes_of,
    leave,
)
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, scope_of
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effect, leave_effect
from bolas.rules.sword_world.decisions.combat.movement import displace, drop_taut_lines
from bolas.rules.sword_world.decisions.harm.verbs import PLAYER, Act, takes_hold
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.space.nowhere import Where
from bolas.rules.sword_world.decisions.tangling.bindings import cut_loose
from bolas.rules.sword_world.facts.abilities.primitives import Displace, Leave, Wall
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_TO_SAFETY = 30  # How far a teleport goes that names no place.


def reach_of_places(scope: InPlay[Any], metres: int | None) -> list[int | None]:
    """Return how far each of a use's verbs that takes a place may go, given the use's own range."""
    return [
        metres if isinstance(verb, Wall) else None if verb.metres is None else scope.amount(verb.metres)
        for verb in scope.effect.do
        if isinstance(verb, Wall) or (isinstance(verb, Displace) and verb.moves == "teleport")
    ]


def check_where(scope: InPlay[Any], where: Where, targets: Iterable[str], metres: int | None) -> None:
    """Refuse a place that a use has no need of, or cannot reach from one of its targets."""
    state, reaches = scope.state, reach_of_places(scope, metres)
    if not reaches:
        raise InvalidInput("argument_not_taken", ability=scope.granted.name).at("to" if where.point else "area")
    for who in targets:
        space_for(state.options).check_where(state, state[who], where, reaches[0])


def _keep_up(res: Res, who: str, zone: Zone, rounds: int | None, **chosen: Any) -> None:
    effect = Effect(ZONE, who, rounds and res.state.round + rounds, zone=zone, **chosen)
    res.emit(EffectAdded(who, effect, tuple(range(len(res[who].castings(ZONE))))))


def fix_zone(res: Res, act: Act, about: Fighter | Point) -> None:
    usage = act.scope.effect
    zone = space_for(res.state.options).fixed(res.state, Zone(act.name, usage.circle, potency=act.potency), about)
    rounds = next(rounds_of(act.scope, verb) for verb in usage.do if isinstance(verb, Leave))
    value = act.scope.left.value if act.scope.left else None
    _keep_up(res, act.who, zone, rounds and rounds * act.duration_times, value=value, choice=act.choice)


def follow_zones(res: Res) -> None:
    """Put each zone's ability on those who are in it, and take it off those who are not."""
    zoning = LANGUAGE.cast_of(res.state).zoning
    effects = (effect for each in res.state.combatants.values() for effect in each.effects) if zoning else ()
    in_use = {(each.source, each.zone.ability if each.zone else each.name) for each in effects}
    for maker, name in filter(in_use.__contains__, zoning):
        for each in res.state.present():
            _follow(res, maker, name, each)


def _follow(res: Res, maker: str, name: str, fighter: Fighter) -> None:
    state, space = res.state, space_for(res.state.options)
    kept = (each for each in state[maker].effects if each.zone and each.zone.ability == name and each.zone.radius)
    around = [(each, each.zone) for each in kept if each.zone and space.is_in_zone(state, fighter, each.zone)]
    castings = fighter.castings(name)
    if not around and any(each.source == maker for each in castings):
        end_effect(res, fighter.id, name, "left_zone", lambda each: each.source == maker)
    elif around and not castings and fighter.is_alive:
        latest, zone = around[-1]
        scope = scope_of(state, state[maker], state[maker].abilities.by_name[name], value=latest.value)
        scope = scope.at(state, fighter.id, scope.moment._replace(opponent=fighter))
        if scope.holds(scope.effect):
            rounds = latest.expires and latest.expires - state.round
            leave_effect(res, scope, rounds, potency=zone.potency, choice=latest.choice)


def _wall(res: Res, act: Act, verb: Wall, target: str) -> None:
    before, space, rounds = res.state, space_for(res.state.options), rounds_of(act.scope, verb)
    zone = space.wall(
        before, Zone(act.name), res[target], act.where, verb.wall, getattr(act.scope.effect, "range", None)
    )
    _keep_up(res, target, zone, rounds and rounds * act.duration_times)
    if zone == Zone(act.name):
        res.emit(Reminded(target, act.name, "wall_nowhere", ()))
    for each in res.state.present():
        drop_taut_lines(res, each.id, before)


def _displace(res: Res, act: Act, verb: Displace, target: str) -> None:
    state, space, how = res.state, space_for(res.state.options), verb.moves
    mover, user = state[target], state[act.scope.holder.id]
    if not (mover.is_present and (how == "rush" or takes_hold(res, act, verb, target))):
        return
    metres = None if verb.metres is None else act.on(res, target).amount(verb.metres)
    if how == "out":
        leave(res, target)
    elif how == "rush":
        displace(res, target, how, space.beside(state, mover, state[act.subjects[0]]))
    elif how in ("away", "closer"):
        displace(res, target, how, space.driven(state, mover, user, (metres or 0) * (1 if how == "away" else -1)))
    else:
        if how == "swap":
            jumps = {target: space.beside(state, mover, user), user.id: space.beside(state, user, mover)}
        else:
            jumps = {target: act.where if any(act.where) else _to_safety(state, mover, metres)}
        for who, where in jumps.items():
            cut_loose(res, who)
            displace(res, who, "teleport", where)


def _to_safety(state: Fight, mover: Fighter, metres: int | None) -> Where:
    space = space_for(state.options)
    nearest = min(foes_of(state, mover), key=lambda each: space.metres_between(state, mover, each), default=mover)
    return space.driven(state, mover, nearest, min(metres or _TO_SAFETY, _TO_SAFETY))


PLAYER.verbs |= {Wall.name: _wall, Displace.name: _displace}

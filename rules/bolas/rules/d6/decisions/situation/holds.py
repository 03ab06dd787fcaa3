"""What being in a grapple forbids, and how a grapple ends."""

from bolas.encounter.authoring import Refused
from bolas.rules.d6.decisions.situation.conditions import from_hold, lift
from bolas.rules.d6.facts.events import GrappleEnded
from bolas.rules.d6.facts.state import Fight, Fighter, Res, climbers_of


def has_upper_hand(fighter: Fighter, over: str) -> bool:
    """Tell whether someone holds, or is climbing, this other."""
    return fighter.grapple in ("upper", "climbing") and fighter.partner == over


def are_grappling(one: Fighter, other: Fighter) -> bool:
    return one.partner == other.id or other.partner == one.id


def is_pinning(state: Fight, fighter: Fighter) -> bool:
    return fighter.grapple == "upper" and bool(from_hold(partner_of(state, fighter), "restrained"))


def partner_of(state: Fight, fighter: Fighter) -> Fighter:
    """Return the other in a hold, or a climber's host."""
    if fighter.partner is None:
        raise Refused("not_grappling", who=fighter.id)
    return state[fighter.partner]


def check_hands_free(fighter: Fighter) -> None:
    """Refuse a complex action in a grapple. Merely being climbed does not count."""
    if fighter.partner is not None:
        raise Refused("too_complex", who=fighter.id)


def check_may_strike(state: Fight, fighter: Fighter, target: Fighter) -> None:
    """Refuse an attack or a shove that a grapple rules out."""
    if is_pinning(state, fighter):
        raise Refused("pinning", who=fighter.id)
    if fighter.grapple == "lower" and fighter.partner != target.id:
        raise Refused("only_the_partner", who=fighter.id, target=fighter.partner)
    if target.grapple == "climbing" and target.partner == fighter.id:
        raise Refused("cannot_reach_climber", who=fighter.id, target=target.id)


def stop_manoeuvres(res: Res, lower: str) -> None:
    lift(res, lower, [each for each in res[lower].afflictions if each.cause == "hold"])


def end_grapple(res: Res, who: str, cause: str) -> None:
    """End the hold that someone is in, or their climb. Those who climb them stay on."""
    partner = res[who].partner
    if partner is None:
        return
    upper, lower = (partner, who) if res[who].grapple == "lower" else (who, partner)
    if res[upper].grapple == "upper":
        stop_manoeuvres(res, lower)
    res.emit(GrappleEnded(upper, lower, cause))


def end_all_grapples(res: Res, who: str, cause: str) -> None:
    for each in (who, *climbers_of(res.state, who)):
        end_grapple(res, each, cause)

"""What the Lower-Hand can do: reverse the hold, or escape it."""

from bolas.encounter.authoring import Refused, Rule, StoodUp
from bolas.rules.d6.decisions.commands import Escape, Reverse
from bolas.rules.d6.decisions.grappling.contests import attempt_pool, spend_on_contest
from bolas.rules.d6.decisions.rolls.pools import Pool, try_against
from bolas.rules.d6.decisions.rolls.scale import can_climb
from bolas.rules.d6.decisions.situation.conditions import cure
from bolas.rules.d6.decisions.situation.holds import end_grapple, partner_of, stop_manoeuvres
from bolas.rules.d6.decisions.turns.actions import check_action, check_pool
from bolas.rules.d6.facts.events import ActionSpent, GrappleReversed
from bolas.rules.d6.facts.names import DIFFICULTIES
from bolas.rules.d6.facts.state import Fight, Res


def _pool(state: Fight, command: Reverse | Escape) -> Pool:
    fighter = state[command.actor]
    return attempt_pool(fighter, command.skill, partner_of(state, fighter) if fighter.grapple == "lower" else None)


def _check_struggle(state: Fight, command: Reverse | Escape) -> None:
    fighter = state[command.actor]
    if fighter.grapple != "lower" and not (isinstance(command, Escape) and fighter.suffering("restrained")):
        raise Refused("not_lower_hand", who=fighter.id)
    check_action(fighter, to_get_free=True)
    check_pool(_pool(state, command))


def _reverse(res: Res, command: Reverse) -> None:
    fighter = res[command.actor]
    upper = partner_of(res.state, fighter)
    if not spend_on_contest(res, _pool(res.state, command), upper.id, command.do):
        return
    stop_manoeuvres(res, fighter.id)
    res.emit(GrappleReversed(fighter.id, upper.id, can_climb(fighter, upper)))
    if fighter.posture == "prone":
        res.emit(StoodUp(fighter.id))
        res.ruleset.knock_prone(res, upper.id, "reversed")


def _escape(res: Res, command: Escape) -> None:
    fighter, pool = res[command.actor], _pool(res.state, command)
    if fighter.grapple == "lower":
        if spend_on_contest(res, pool, partner_of(res.state, fighter).id, command.do):
            end_grapple(res, fighter.id, "escaped")
        return
    # Ropes or a spell have nobody to roll for them.
    res.emit(ActionSpent(fighter.id, command.do))
    if try_against(res, pool, "contest", DIFFICULTIES["moderate"], "break_free"):
        cure(res, fighter.id, "restrained")


RULES = (
    Rule(Reverse, _check_struggle, _reverse, lambda state, who: [Reverse(who)] if state[who].partner else []),
    Rule(
        Escape,
        _check_struggle,
        _escape,
        lambda state, who: [Escape(who)] if state[who].partner or state[who].suffering("restrained") else [],
    ),
)

"""Flight from a daily pool of rounds. Bound wings cost its bonus, but bring nobody down."""

from bolas.encounter.authoring import Refused, Rule
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed, in_play
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, check_use_left, runs, uses_left
from bolas.rules.sword_world.decisions.combat.movement import why_immobile
from bolas.rules.sword_world.decisions.commands import Fly, Land
from bolas.rules.sword_world.facts.abilities.primitives import Forbid
from bolas.rules.sword_world.facts.events import FlightChanged, UseSpent
from bolas.rules.sword_world.facts.machines import FLIGHT
from bolas.rules.sword_world.facts.state import Fight, Res


def _keep_flying(res: Res, who: str) -> None:
    """Spend this round from the pool, or land if it is empty."""
    fighter = res[who]
    if fighter.stance(FLIGHT) != "flying" or fighter.flown_in == res.state.round:
        return
    if uses_left(res.state, fighter, "flight") and not in_play(res.state, fighter, Forbid, about=("fly",)):
        res.emit(UseSpent(who, "flight"))
    else:
        _land(res, who)


def _land(res: Res, who: str) -> None:
    if res[who].stance(FLIGHT) == "flying":
        res.emit(FlightChanged(who, "land"))


def _check_fly(state: Fight, command: Fly) -> None:
    fighter = state[command.actor]
    if fighter.stance(FLIGHT) == "flying":
        raise Refused("no_change")
    if fighter.mount:
        raise Refused("in_the_saddle", who=fighter.id)
    if fighter.flown_in != state.round:
        check_use_left(state, fighter.id, "flight")
    if fighter.is_bound("special", "wings"):
        raise Refused("wings_bound", who=fighter.id)
    check_allowed(state, fighter, "fly")
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)


def _fly(res: Res, command: Fly) -> None:
    res.emit(FlightChanged(command.actor, "take_off"))
    _keep_flying(res, command.actor)


def _check_land(state: Fight, command: Land) -> None:
    if state[command.actor].stance(FLIGHT) != "flying":
        raise Refused("no_change")


class Flying(Procedure):
    name = "flight"
    is_used_by_name = True
    rules = (
        Rule(Fly, _check_fly, _fly, lambda state, who: [Fly(who)] if runs(state, state[who], "flight") else []),
        Rule(
            Land,
            _check_land,
            lambda res, command: _land(res, command.actor),
            lambda state, who: [Land(who)] if state[who].stance(FLIGHT) == "flying" else [],
        ),
    )

    def turn_began(self, res: Res, who: str) -> None:
        _keep_flying(res, who)

    def fell(self, res: Res, who: str) -> None:
        _land(res, who)

    def before_time_passes(self, res: Res, who: str, rounds: int) -> None:
        if res[who].stance(FLIGHT) == "flying":
            for _ in range(min(rounds, uses_left(res.state, res[who], self.name))):
                res.emit(UseSpent(who, self.name))

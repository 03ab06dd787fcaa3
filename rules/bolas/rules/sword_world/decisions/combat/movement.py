"""Moving, withdrawing and getting up."""

from bolas.encounter.authoring import (
    BeganRising,
    Effect,
    EffectAdded,
    Modifier,
    PositionChanged,
    Refused,
    Rule,
    StandUp,
    total_of,
    walked,
)
from bolas.rules.sword_world.decisions.abilities.in_play import added, check_allowed, in_play, may
from bolas.rules.sword_world.decisions.combat.riding import along_with, bring_along, check_steers
from bolas.rules.sword_world.decisions.commands import Move, Withdraw
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.space.nowhere import Going, Legs, LegsOf, Where
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, minor, spend_major_action
from bolas.rules.sword_world.facts.abilities.primitives import Forbid
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import ForcedToMove, Moved, WithdrawalPrepared
from bolas.rules.sword_world.facts.machines import MAJOR_ACTION, MOVEMENT
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import EVOKERS_DO_NOT_RUN
from bolas.rules.sword_world.versions.tallies import record

_EXPOSED_EVASION = -4
_LIMITED_MOVE = 3


def why_immobile(state: Fight, fighter: Fighter) -> str | None:
    """Return the code of what keeps a combatant from moving, whatever the turn, or None."""
    if not fighter.conscious:
        return "unconscious"
    if not fighter.can_act:
        return fighter.stopped_by
    if in_play(state, fighter, Forbid, about=("move",)):
        return "kept_in_place"
    if fighter.entanglement == "held":
        return "held_fast"
    if fighter.is_bound("legs"):
        return "legs_bound"
    if state.anyone(Fighter.is_held_by, fighter.id):
        return "holding_a_line"
    if fighter.mount and why_immobile(state, state[fighter.mount]):
        return "mount_cannot_move"
    return "must_stand" if fighter.posture == "prone" else None


def legs_in(state: Fight) -> LegsOf:
    def legs(fighter: Fighter) -> Legs:
        runner = state[fighter.mount] if fighter.mount else fighter
        normal = max(0, runner.speed + total_of(added(state, runner, "speed")))
        limited = max(0, min(normal, _LIMITED_MOVE + total_of(added(state, fighter, "limited_move"))))
        bulk = 1 + may(state, fighter, "blocks_double")
        return Legs(limited, normal, may(state, fighter, "leave_skirmish"), fighter.withdrawal == "free", bulk)

    return legs


def check_move(state: Fight, command: Move) -> Going:
    fighter, space = state[command.actor], space_for(state.options)
    space.check_keys(command)
    code = why_immobile(state, fighter)
    if code is not None:
        raise Refused(code, who=fighter.id)
    if fighter.movement != "unmoved" and not space.moves_add_up:
        raise Refused("already_moved", who=fighter.id)
    check_steers(state, fighter)
    for each in (fighter, *along_with(state, fighter)):
        if not MAJOR_ACTION.allows(each.major_action, "move"):
            raise Refused("move_comes_first", who=each.id)
    going = space.plan_move(state, fighter, command, legs_in(state))
    if going.pace in ("normal", "full"):
        check_allowed(state, fighter, "normal_move")
    if going.pace == "full":
        check_allowed(state, fighter, "full_move")
        if fighter.has_used("evocation") and state.has(EVOKERS_DO_NOT_RUN):
            raise Refused("evocation_or_full_move", who=fighter.id)
    return going


def _move(res: Res, command: Move) -> None:
    who, (pace, area, path) = command.actor, check_move(res.state, command)
    taken = "normal" if pace == "full" and may(res.state, res[who], "act_after_full_move") else pace
    taken = "limited" if pace == "normal" and may(res.state, res[who], "act_after_normal_move") else taken
    is_newly_full = pace == "full" and res[who].movement != "full"
    party = [res[who], *along_with(res.state, res[who])]
    for each in party:
        if each.turn == "acting" and MOVEMENT.allows(each.movement, f"move_{taken}"):
            if taken != each.movement:
                res.emit(Moved(each.id, taken, area))
            if path:
                res.emit(walked(each.id, path))
    if path:
        space_for(res.state.options).arrive(res, who)
    bring_along(res, who)
    for each in party if is_newly_full else ():
        _expose(res, each.id, "full_move")


def displace(res: Res, who: str, how: str, where: Where) -> None:
    """Move someone other than by a move of their own."""
    before = res.state
    res.emit(ForcedToMove(who, how, where.area))
    if where.point is not None:
        res.emit(PositionChanged(who, where.point, how))
    res.ruleset.on_placed(res, who, before)


def drop_taut_lines(res: Res, who: str, before: Fight) -> None:
    """Have each line to or from someone who was moved by force leave its holder's hand, if it no longer reaches."""
    space = space_for(res.state.options)
    for victim in res.state.present():
        for line in (each for each in victim.body_bindings if each.holder and who in (each.holder, victim.id)):
            holder = res[line.holder or ""]
            arms: list[Weapon | Section] = [*holder.sheet.weapons, *getattr(holder.sheet, "sections", ())]
            held_at = space.metres_between(before, before[holder.id], before[victim.id])
            length = max([held_at, *(each.range or 0 for each in arms if each.id == line.weapon)])
            is_too_far = (
                space.are_apart(res.state, holder, victim) and space.metres_between(res.state, holder, victim) > length
            )
            if is_too_far or not space.is_in_sight(res.state, holder, victim):
                drop_item(res, holder.id, line.weapon or "", "parted")


def _expose(res: Res, who: str, name: str) -> None:
    res.emit(EffectAdded(who, Effect(name, who, res.state.round + 1, (Modifier("evasion", _EXPOSED_EVASION),))))


def _check_withdraw(state: Fight, command: Withdraw) -> None:
    space_for(state.options).check_withdraw(state, state[command.actor])
    check_major_action(state, state[command.actor])


def _withdraw(res: Res, command: Withdraw) -> None:
    spend_major_action(res, command.actor)
    record(res, WithdrawalPrepared(command.actor))
    _expose(res, command.actor, "withdrawing")


def _check_stand_up(state: Fight, command: StandUp) -> None:
    if state[command.actor].posture != "prone":
        raise Refused("not_prone", who=command.actor)
    check_allowed(state, state[command.actor], "stand_up")


RULES = (
    Rule(
        Move,
        check_move,
        _move,
        lambda state, who: space_for(state.options).moves(state, state[who], legs_in(state)),
        lambda state, command: space_for(state.options).move_arguments(state, command, legs_in(state)),
    ),
    Rule(
        Withdraw,
        _check_withdraw,
        _withdraw,
        lambda state, who: [Withdraw(who)] if space_for(state.options).skirmish_of(state, state[who]) else [],
    ),
    minor(
        Rule(
            StandUp,
            _check_stand_up,
            lambda res, command: res.emit(BeganRising(command.actor)),
            lambda state, who: [StandUp(who)],
        )
    ),
)

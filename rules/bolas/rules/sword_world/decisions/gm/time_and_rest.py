"""What goes on around the fight: minutes passing, a new day, being under water, sleep, and the XP for the fallen."""

from typing import Any

from bolas.encounter.authoring import ANY_MOMENT, Refused, Rule, Term, age_effects, always_allowed, unknown
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES
from bolas.rules.sword_world.decisions.gm_commands import AwardXp, NewDay, PassTime, Rest, Submerge
from bolas.rules.sword_world.decisions.harm.damage import change_mp, heal
from bolas.rules.sword_world.decisions.harm.triggers import fire
from bolas.rules.sword_world.decisions.harm.vitality import wake
from bolas.rules.sword_world.decisions.rolls.checks import award_xp
from bolas.rules.sword_world.decisions.tangling.bindings import update_breathing
from bolas.rules.sword_world.decisions.turns.actions import check_after_the_fight
from bolas.rules.sword_world.facts.events import DayBegan, Rewarded, Slept, TimePassed, WaterChanged
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.tallies import record

ROUNDS_IN_A_MINUTE = 6


def count_round(res: Res) -> None:
    """Count a round against anyone's time under water."""
    if under := [each for each in res.state.present() if each.submerged or each.rounds_under]:
        is_secret = all(each.hidden for each in under)
        res.emit(TimePassed(1, combatants=tuple(each.id for each in under if is_secret)))
        update_swimmers(res)


def update_swimmers(res: Res) -> None:
    for fighter in res.state.combatants.values():
        if fighter.submerged:
            update_breathing(res, fighter.id)


def pass_minutes(res: Res, minutes: int) -> None:
    rounds = minutes * ROUNDS_IN_A_MINUTE
    for fighter in res.state.present():
        for procedure in PROCEDURES.values():
            procedure.before_time_passes(res, fighter.id, rounds - 1)
    res.emit(TimePassed(rounds, minutes))
    for fighter in res.state.present():
        for procedure in PROCEDURES.values():
            procedure.turn_began(res, fighter.id)
        age_effects(res, fighter.id, rounds)


def _begin_day(res: Res, command: NewDay) -> None:
    res.emit(DayBegan())
    for fighter in res.state.present():
        fire(res, fighter.id, "new_day", ANY_MOMENT)


def _check_submerge(state: Fight, command: Submerge) -> None:
    if state[command.target].submerged == command.submerged:
        raise Refused("no_change")


def _submerge(res: Res, command: Submerge) -> None:
    res.emit(WaterChanged(command.target, command.submerged))
    update_breathing(res, command.target)


_XP_A_LEVEL = 10
_HOURS_A_SPELL = 3
"""Each such spell of sleep, of which two a day count, restores a tenth of maximum HP and half of maximum MP."""
_SPELLS_A_DAY = 2


def _resting(state: Fight, command: Rest) -> list[Fighter]:
    if command.side not in (None, *state.sides):
        raise unknown("side", command.side or "", state.sides).at("side")
    standing = list(dict.fromkeys(each.side for each in state.combatants.values() if each.active))
    if not state.over and len(standing) > 1:
        raise Refused("not_during_a_fight")
    players = (each.side for each in state.present() if isinstance(each.sheet, Character))
    side = command.side or state.winner or next(players, None)
    return [each for each in state.present() if each.side == side and each.vitality != "dead"]


def _rest(res: Res, command: Rest) -> None:
    sleepers = _resting(res.state, command)
    pass_minutes(res, command.hours * 60)
    for who in (each.id for each in sleepers):
        if not res[who].conscious:
            wake(res, who)
        before = res[who].hours_slept
        after = min(before + command.hours // _HOURS_A_SPELL * _HOURS_A_SPELL, _HOURS_A_SPELL * _SPELLS_A_DAY)
        if spells := (after - before) // _HOURS_A_SPELL:
            record(res, Slept(who, after - before))
            for section, most in res[who].max_hp.items():
                if res[who].hp[section] < most:
                    heal(res, who, section, [Term("sleep", -(-most * spells // 10), who)])
            change_mp(res, who, -(-res[who].max_mp * spells // _SPELLS_A_DAY))


def _check_award(state: Fight, command: AwardXp) -> tuple[list[Fighter], int]:
    check_after_the_fight(state)
    winners = [each for each in state.present() if each.side == state.winner and isinstance(each.sheet, Character)]
    if not winners:
        raise Refused("no_winners")
    if command.amount is None and any(each.is_rewarded for each in winners):
        raise Refused("xp_already_awarded")
    beaten = [
        each for each in state.combatants.values() if each.side != state.winner and not (each.can_act or each.hidden)
    ]
    due = sum(_XP_A_LEVEL * each.sheet.level * len(each.hp) for each in beaten if isinstance(each.sheet, Monster))
    if command.amount is None and not due:
        raise Refused("no_monster_fell")
    return winners, command.amount or due


def _award(res: Res, command: AwardXp) -> None:
    winners, amount = _check_award(res.state, command)
    for each in winners:
        award_xp(res, each.id, amount, "monsters" if command.amount is None else "award")
        if command.amount is None:
            record(res, Rewarded(each.id))


RULES: tuple[Rule[Fighter, Any], ...] = (
    Rule(PassTime, always_allowed, lambda res, command: pass_minutes(res, command.minutes)),
    Rule(NewDay, always_allowed, _begin_day),
    Rule(Submerge, _check_submerge, _submerge),
    Rule(Rest, _resting, _rest),
    Rule(AwardXp, _check_award, _award),
)

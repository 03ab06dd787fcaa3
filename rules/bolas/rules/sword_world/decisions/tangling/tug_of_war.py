"""The tug of war between an entangled victim and those who hold the lines."""

from collections.abc import Iterator

from bolas.encounter.authoring import Refused, Rule, Term, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.commands import TugOfWar
from bolas.rules.sword_world.decisions.rolls.checks import make_check
from bolas.rules.sword_world.decisions.rolls.figures import strength_terms
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item, let_go_of_all, remove_binding
from bolas.rules.sword_world.decisions.turns.actions import check_major_action
from bolas.rules.sword_world.facts.events import MajorActionSpent, TugOfWarBegan, TugOfWarResolved
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import HOLD, Binding, Fight, Fighter, Res

MONSTER_HELP = 2


def _held_by(victim: Fighter, holder: str) -> list[Binding]:
    return [binding for binding in victim.body_bindings if binding.holder == holder and binding.location != HOLD]


def _holders(victim: Fighter, lead: str | None = None) -> tuple[str, ...]:
    """Return everyone with a line on the victim, once each and the lead first."""
    everyone = (lead, *(binding.holder for binding in victim.body_bindings if binding.location != HOLD))
    return tuple(holder for holder in dict.fromkeys(everyone) if holder is not None)


def _check(state: Fight, command: TugOfWar) -> tuple[str, str]:
    """Return the victim and the lead holder, or refuse."""
    actor, target = state[command.actor], state[command.target]
    lines = _held_by(target, actor.id) if command.role != "victim" else []
    if any(not actor.is_bound("weapon", line.weapon) for line in lines):
        pair = target.id, actor.id
    elif command.role != "holder" and _held_by(actor, target.id):
        pair = actor.id, target.id
    elif lines:
        raise Refused("item_bound", who=actor.id, item=lines[0].weapon)
    else:
        raise Refused("no_line", who=actor.id, target=target.id)
    if actor.posture == "prone":
        raise Refused("must_stand", who=actor.id)
    if not target.conscious:
        raise Refused("unconscious", who=target.id)
    check_major_action(state, actor, command.section)
    return pair


def _tug_of_war(res: Res, command: TugOfWar) -> None:
    victim, lead = _check(res.state, command)
    res.emit(MajorActionSpent(command.actor, command.section))
    res.emit(TugOfWarBegan(command.actor, victim, _holders(res[victim], lead)))
    cancelled = lead != command.actor and _concedes(res, lead, victim, offered=True)
    for helper in _holders(res[victim], lead)[1:]:
        _concedes(res, helper, victim, offered=not cancelled)
    holders = _holders(res[victim], lead)
    if cancelled:
        res.emit(TugOfWarResolved(victim, holders, "conceded"))
        return
    terms = {
        victim: _own_terms(res.state, res[victim]),
        lead: _own_terms(res.state, res[lead]) + [_help(res.state, res[helper]) for helper in holders[1:]],
    }
    ranks = {who: make_check(res, who, "tug", terms[who]).rank for who in (command.actor, command.target)}
    if ranks[victim] == ranks[lead]:
        res.emit(TugOfWarResolved(victim, holders, "tie"))
    elif ranks[victim] < ranks[lead]:
        res.emit(TugOfWarResolved(victim, holders, "holders_won"))
        res.ruleset.knock_prone(res, victim, "tug_of_war")
    else:
        res.emit(TugOfWarResolved(victim, holders, "victim_won"))
        for holder in holders:
            res.ruleset.knock_prone(res, holder, "tug_of_war")
            let_go_of_all(res, holder, "pulled", on=victim)


def _concedes(res: Res, holder: str, victim: str, *, offered: bool) -> bool:
    """Ask a holder whether to let go before any dice. Unlike other drops, this one takes the binding off."""
    if not res.choose(holder, "concede", (False, True), offered=offered):
        return False
    line = _held_by(res[victim], holder)[0]
    remove_binding(res, victim, line, "conceded", holder)
    drop_item(res, holder, line.weapon or "", "dropped")
    return True


def _own_terms(state: Fight, fighter: Fighter) -> list[Term]:
    terms = strength_terms(state, fighter, "tug")
    if isinstance(fighter.sheet, Character):
        return terms
    sections = [Term("sections", len(fighter.hp), fighter.id)] if len(fighter.hp) > 1 else []
    return terms + sections + added(state, fighter, "tug")


def _help(state: Fight, helper: Fighter) -> Term:
    sheet = helper.sheet
    if isinstance(sheet, Character):
        return Term("tug.help", sheet.strength_bonus + total_of(added(state, helper, "strength_bonus")), sheet.id)
    flat = state.options.monster_tug_help == "flat"
    return Term("tug.help", MONSTER_HELP if flat else sheet.fortitude - sheet.level, sheet.id)


def _candidates(state: Fight, who: str) -> Iterator[TugOfWar]:
    for other in state.present():
        holds, is_held = bool(_held_by(other, who)), bool(_held_by(state[who], other.id))
        if holds and is_held:
            yield from (TugOfWar(who, other.id, "holder"), TugOfWar(who, other.id, "victim"))
        elif holds or is_held:
            yield TugOfWar(who, other.id)


RULES = (Rule(TugOfWar, _check, _tug_of_war, _candidates),)

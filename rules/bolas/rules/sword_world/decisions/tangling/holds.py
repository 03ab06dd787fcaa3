"""A monster's hold, and the escape from it. It is a binding like a whip's, but on no hit location."""

from bolas.encounter.authoring import Refused, Rule, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import left_on
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effect
from bolas.rules.sword_world.decisions.commands import Escape
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL, make_check, try_target_number
from bolas.rules.sword_world.decisions.rolls.figures import resistance_terms, section_figures, strength_terms
from bolas.rules.sword_world.decisions.tangling.bindings import add_binding, new_binding, remove_binding
from bolas.rules.sword_world.decisions.tangling.hit_locations import Spot, is_immune
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, spend_major_action
from bolas.rules.sword_world.facts.events import BindingFailed, HoldTaken, TargetNumberTried
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import HOLD, Binding, Fight, Fighter, Res, binding_by
from bolas.rules.sword_world.versions.tallies import record


def take_hold(res: Res, who: str, section: str, granted: Granted, target: str, target_section: str) -> None:
    if binding_by(res.state, who, section) is not None:
        return
    if is_immune(res.state, res[target]):
        res.emit(BindingFailed(target, "immune"))
        return
    add_binding(
        res, target, new_binding(res[target], target_section, Spot(HOLD, granted.name), who, section, held=True)
    )
    if res[who].turn == "acting":
        record(res, HoldTaken(who, section))


def held_by(state: Fight, who: str, section: str) -> str | None:
    """Return whom a section has in its hold, if anyone."""
    found = binding_by(state, who, section)
    return found[0].id if found and found[1].location == HOLD else None


def has_settled_hold(state: Fight, who: str, section: str) -> bool:
    """Tell whether a section has held its victim since an earlier turn, and so hits without a roll."""
    return held_by(state, who, section) is not None and state[who].holds_taken_in.get(section, 0) != state.round


def sections_holding(state: Fight, who: str, victim: str) -> list[str]:
    return [section for section in state[who].hp if held_by(state, who, section) == victim]


def release_the_dead(res: Res) -> None:
    for victim in res.state.combatants.values():
        for hold in _holds_on(victim) if victim.bindings and victim.vitality == "dead" else ():
            remove_binding(res, victim.id, hold, "released", hold.owner)


def _holds_on(fighter: Fighter) -> list[Binding]:
    return [each for each in fighter.bindings if each.location == HOLD]


def _grips(state: Fight, fighter: Fighter) -> dict[str, Binding | None]:
    """Return what someone can try to escape from: each hold by its id, and each `escapable` effect by its name."""
    effects = [granted.name for _, granted in left_on(state, fighter) if granted.ability.escapable]
    return {**{each.id: each for each in _holds_on(fighter)}, **dict.fromkeys(filter(fighter.castings, effects))}


def _check_escape(state: Fight, command: Escape) -> tuple[str, Binding | None]:
    fighter = state[command.actor]
    holds = [each for each in _grips(state, fighter).items() if command.binding in (None, each[0])]
    if not holds:
        raise Refused("not_in_a_hold", who=fighter.id)
    check_major_action(state, fighter)
    return holds[0]


def _escape(res: Res, command: Escape) -> None:
    who, (name, hold) = command.actor, _check_escape(res.state, command)
    spend_major_action(res, who)
    if hold is None:
        ways = [resistance_terms(res.state, res[who], each) for each in ("fortitude", "willpower")]
        terms = max(strength_terms(res.state, res[who], "escape"), *ways, key=total_of)
        value = make_check(res, who, "escape", terms).success_value
        is_free = all(value > (each.potency or 0) for each in res[who].castings(name))
        res.emit(TargetNumberTried(who, "escape", None, is_free))
        end_effect(res, who, name, "broken", lambda each: value > (each.potency or 0))
        return
    holder = res[hold.owner or ""]
    grip = FIXED_ROLL + (getattr(section_figures(holder, hold.weapon or ""), "accuracy", None) or holder.sheet.level)
    if try_target_number(res, who, "escape", strength_terms(res.state, res[who], "escape"), grip, shown=False):
        remove_binding(res, who, hold, "escaped", who)


def _escapes(state: Fight, who: str) -> list[Escape]:
    holds = _grips(state, state[who])
    return [Escape(who, each if len(holds) > 1 else None) for each in holds]


RULES = (Rule(Escape, _check_escape, _escape, _escapes),)

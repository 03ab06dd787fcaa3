"""Dispelling a timed spell by touch."""

from collections.abc import Iterator

from bolas.encounter.authoring import Effect, EffectEnded, Refused, Rule, Term
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, check_use_left, runs
from bolas.rules.sword_world.decisions.commands import Dispel
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.rolls.figures import action_terms
from bolas.rules.sword_world.decisions.turns.actions import check_major_action
from bolas.rules.sword_world.decisions.turns.reach import check_within
from bolas.rules.sword_world.facts.events import MajorActionSpent, UseSpent
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def _potency(state: Fight, effect: Effect) -> int | None:
    """Return what a dispel must beat: the casting's success value, or the caster's standard value.

    The second also serves where the GM put a caster's spell on by hand.
    """
    named = [each for each in state[effect.source].abilities if each.name == effect.name]
    if named and all(each.ability.kind != "spell" for each in named):
        return None
    standard = next((each.magic_power for each in named if each.magic_power is not None), None)
    by_the_text = state.options.dispel_against == "standard_value" and standard is not None
    return standard if by_the_text or effect.potency is None else effect.potency


def _magic_on(state: Fight, fighter: Fighter) -> dict[str, int]:
    """Return what a dispel must beat for each timed magical effect, oldest first."""
    hardest: dict[str, int] = {}
    for effect in (each for each in fighter.effects if each.expires is not None):
        if (potency := _potency(state, effect)) is not None:
            hardest[effect.name] = max(potency, hardest.get(effect.name, potency))
    return hardest


def _check_dispel(state: Fight, command: Dispel) -> tuple[str, int]:
    check_use_left(state, command.actor, "dispel")
    found = [each for each in _magic_on(state, state[command.target]).items() if command.effect in (None, each[0])]
    if not found:
        raise Refused("nothing_to_dispel", who=command.target)
    check_within(state, state[command.actor], state[command.target])
    check_major_action(state, state[command.actor])
    return found[0]


def _dispel(res: Res, command: Dispel) -> None:
    who, (effect, potency) = command.actor, _check_dispel(res.state, command)
    sheet = res[who].sheet
    res.emit(MajorActionSpent(who))
    res.emit(UseSpent(who, "dispel"))
    # Willpower is this same sum, unless gear adds to it.
    spirit = sheet.spirit_bonus if isinstance(sheet, Character) else None
    value = sheet.willpower if spirit is None else sheet.level + spirit
    terms = [Term("level_and_spirit", value, who), *action_terms(res.state, res[who], "dispel")]
    if try_target_number(res, who, "dispel", terms, potency + 1, shown=False):
        res.emit(EffectEnded(command.target, effect, "dispelled"))


def _dispels(state: Fight, who: str) -> Iterator[Dispel]:
    for target in state.present() if runs(state, state[who], "dispel") else ():
        yield from (Dispel(who, target.id, effect) for effect in _magic_on(state, target))


class Dispelling(Procedure):
    name = "dispel"
    rules = (Rule(Dispel, _check_dispel, _dispel, _dispels),)

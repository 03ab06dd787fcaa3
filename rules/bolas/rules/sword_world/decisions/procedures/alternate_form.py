"""Taking another form, and leaving it with a Major Action."""

from bolas.encounter.authoring import Rule
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, check_has, is_minor, runs, uses_left
from bolas.rules.sword_world.decisions.commands import AlternateForm
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, check_minor_action
from bolas.rules.sword_world.facts.events import FormChanged, MajorActionSpent, UseSpent
from bolas.rules.sword_world.facts.machines import FORM
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_NAME = "alternate_form"


def _takes_major_action(state: Fight, fighter: Fighter) -> bool:
    """Where the Minor Action has daily uses, it is a Major one again once they are spent."""
    is_spent = _is_limited(state, fighter) and not uses_left(state, fighter, _NAME)
    return fighter.stance(FORM) == "alternate" or is_spent or not is_minor(state, fighter, _NAME)


def _is_limited(state: Fight, fighter: Fighter) -> bool:
    return any(each.effect.daily for each in runs(state, fighter, _NAME))


def _check(state: Fight, command: AlternateForm) -> None:
    check_has(state, command.actor, _NAME)
    if _takes_major_action(state, state[command.actor]):
        check_major_action(state, state[command.actor])
    else:
        check_minor_action(state, state[command.actor])


def _change(res: Res, command: AlternateForm) -> None:
    fighter = res[command.actor]
    if _takes_major_action(res.state, fighter):
        res.emit(MajorActionSpent(fighter.id))
    elif _is_limited(res.state, fighter):
        res.emit(UseSpent(fighter.id, _NAME))
    res.emit(FormChanged(fighter.id, "revert" if fighter.stance(FORM) == "alternate" else "transform"))


class ChangingForm(Procedure):
    name = _NAME
    is_used_by_name = True
    rules = (
        Rule(
            AlternateForm,
            _check,
            _change,
            lambda state, who: [AlternateForm(who)] if runs(state, state[who], _NAME) else [],
        ),
    )

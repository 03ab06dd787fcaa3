"""HP Conversion: turning HP into MP."""

from collections.abc import Iterator

from bolas.encounter.authoring import Argument, Refused, Rule, Term
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, check_use_left, is_minor, runs
from bolas.rules.sword_world.decisions.commands import ConvertHp
from bolas.rules.sword_world.decisions.harm.damage import change_mp
from bolas.rules.sword_world.decisions.harm.triggers import after_giving_up, give_up_hp
from bolas.rules.sword_world.decisions.turns.actions import check_major_action
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.facts.events import MajorActionSpent, UseSpent
from bolas.rules.sword_world.facts.state import Fight, Res

_NAME = "hp_conversion"


def _check_conversion(state: Fight, command: ConvertHp) -> None:
    fighter = state[command.actor]
    check_use_left(state, fighter.id, _NAME)
    if not is_minor(state, fighter, _NAME):
        check_major_action(state, fighter)
    if command.amount > fighter.hp[find_section(fighter, None)]:
        raise Refused("not_enough_hp", who=fighter.id)


def _convert_hp(res: Res, command: ConvertHp) -> None:
    who, amount, section = command.actor, command.amount, find_section(res[command.actor], None)
    if not is_minor(res.state, res[who], _NAME):
        res.emit(MajorActionSpent(who))
    res.emit(UseSpent(who, _NAME))
    before = give_up_hp(res, who, section, Term("trait.hp_conversion", amount, who))
    change_mp(res, who, amount)
    after_giving_up(res, before, section)


def _conversions(state: Fight, who: str) -> Iterator[ConvertHp]:
    if runs(state, state[who], _NAME):
        fighter = state[who]
        yield ConvertHp(who, max(1, min(fighter.max_mp - fighter.mp, fighter.hp[find_section(fighter, None)] - 1)))


def _amounts(state: Fight, command: ConvertHp) -> Iterator[Argument]:
    fighter = state[command.actor]
    yield Argument("amount", "number", low=1, high=fighter.hp[find_section(fighter, None)])


class HpConversion(Procedure):
    name = _NAME
    rules = (Rule(ConvertHp, _check_conversion, _convert_hp, _conversions, arguments=_amounts),)

"""A soak: an hour in water that does as much as six of sleep."""

from bolas.encounter.authoring import Rule, Term
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, check_use_left
from bolas.rules.sword_world.decisions.gm_commands import Soak
from bolas.rules.sword_world.decisions.harm.damage import change_mp, heal
from bolas.rules.sword_world.decisions.turns.lookup import find_living
from bolas.rules.sword_world.facts.events import UseSpent
from bolas.rules.sword_world.facts.state import Fight, Res

_SOAK_SHARE = 5  # Six hours of sleep restore a fifth of maximum HP, rounded up.


def _check_soak(state: Fight, command: Soak) -> None:
    check_use_left(state, find_living(state, command.target).id, "soak")


def _soak(res: Res, command: Soak) -> None:
    who = command.target
    res.emit(UseSpent(who, "soak"))
    for section, most in res[who].max_hp.items():
        heal(res, who, section, [Term("trait.soak", -(-most // _SOAK_SHARE), who)])
    change_mp(res, who, res[who].max_mp)


class Soaking(Procedure):
    name = "soak"
    rules = (Rule(Soak, _check_soak, _soak),)

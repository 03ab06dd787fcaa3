"""The Danger Sense check, against the GM's target number."""

from bolas.encounter.authoring import Rule, Term
from bolas.rules.sword_world.decisions.abilities.in_play import best_base
from bolas.rules.sword_world.decisions.gm_commands import DangerSense
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.rolls.figures import action_terms
from bolas.rules.sword_world.decisions.turns.lookup import check_conscious_character
from bolas.rules.sword_world.facts.state import Res


def _danger_sense(res: Res, command: DangerSense) -> None:
    who = command.target
    trained = Term("danger_sense", check_conscious_character(res.state, who).danger_sense, who)
    terms = [best_base(res.state, res[who], trained), *action_terms(res.state, res[who], "danger_sense")]
    try_target_number(res, who, "danger_sense", terms, command.tn)


RULES = (Rule(DangerSense, lambda state, command: check_conscious_character(state, command.target), _danger_sense),)

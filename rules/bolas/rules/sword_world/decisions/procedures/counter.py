"""Counter: meeting a melee attack with one's own Accuracy, once a round. The winner hits, and the loser is hit hard."""

from contextlib import suppress
from typing import Literal

from bolas.encounter.authoring import AttackHit, AttackMissed, Moment, Refused
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, runs
from bolas.rules.sword_world.decisions.combat.blows import blow_of
from bolas.rules.sword_world.decisions.combat.hit import Hit, land_hit
from bolas.rules.sword_world.decisions.combat.strike import Strike, accuracy_terms
from bolas.rules.sword_world.decisions.combat.weapons import first_usable, is_melee
from bolas.rules.sword_world.decisions.rolls.checks import improved, make_check
from bolas.rules.sword_world.decisions.rolls.figures import section_figures
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import Countered, CounterTried
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.tallies import record


class Countering(Procedure):
    name = "counter"

    def meet_attack(self, res: Res, who: str, moment: Moment, accuracy: int) -> Literal["won", "lost"] | None:
        fighter, attacker = res[who], moment.opponent
        is_able = fighter.can_act and fighter.countered_in != res.state.round and "melee" in moment.circumstances
        if attacker is None or not is_able or not runs(res.state, fighter, self.name, moment):
            return None
        section = moment.section or find_section(fighter, None)
        at = Struck(attacker.id, moment.opponent_section or find_section(attacker, None))
        weapon = _weapon(res.state, fighter, section, at)
        if weapon is None or not res.choose(who, self.name, (False, True)):
            return None
        record(res, CounterTried(who))
        strike = Strike(attacker=who, section=section, weapon=weapon, targets=(at,))
        terms, blow = accuracy_terms(res.state, strike, at), strike.moment(res.state, at)
        check = make_check(res, who, "accuracy", terms)
        won = improved(res, who, "accuracy", check, terms, blow, [accuracy + 1]).rank > accuracy
        res.emit(Countered(who, attacker.id, won))
        if not won:
            return "lost"
        res.emit(AttackMissed(attacker.id, who))
        res.emit(AttackHit(who, attacker.id))
        land_hit(res, who, weapon, strike.moment(res.state, at), Hit(at=at))
        return "won"


def _weapon(state: Fight, fighter: Fighter, section: str, at: Struck) -> Weapon | Section | None:
    """Return what counters: the section that is struck at, or else a melee weapon at hand, a Wrestling one first."""
    figures = section_figures(fighter, section)
    ready = [
        each for each in fighter.sheet.weapons if is_melee(each) and fighter.items.get(each.item, "held") == "held"
    ]
    own = (
        [figures]
        if isinstance(figures, Section) and figures.accuracy is not None and section in fighter.standing
        else []
    )
    arms: list[Weapon | Section] = [*own, *sorted(ready, key=lambda each: each.category != "wrestling")]
    for weapon in arms:
        with suppress(Refused):
            check_allowed(state, fighter, "attack", blow_of(state, fighter, section, weapon, at))
            return first_usable(state, fighter, [weapon])
    return None

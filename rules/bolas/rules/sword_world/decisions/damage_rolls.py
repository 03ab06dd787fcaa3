"""Rolling for damage or healing: the Power Table with its criticals, and a monster's plain dice."""

from collections.abc import Callable

from bolas.encounter.events import Term, total_of
from bolas.encounter.values import frozen
from bolas.rules.sword_world.decisions.change_fate import DOUBLE_ONES, roll_2d
from bolas.rules.sword_world.decisions.checks import FAILURE_XP, award_xp
from bolas.rules.sword_world.decisions.power_table import HIGHEST_ROLL, NO_CRITICAL, power_row, read_row
from bolas.rules.sword_world.facts.damage_code import parse_damage
from bolas.rules.sword_world.facts.events import DamageRollDiscarded
from bolas.rules.sword_world.facts.gear import LOWEST_CRITICAL
from bolas.rules.sword_world.facts.state import Res


@frozen
class Rolled:
    """Calculated Damage, term by term. A roll that `failed` is worth nothing, and nothing adds to it."""

    terms: tuple[Term, ...]
    failed: bool = False


def roll_power(res: Res, who: str, power: int, critical: int, bonus: Term, *, optional: bool = False) -> Rolled:
    """Roll on the Power Table, again after each critical, and add the bonus once."""
    row = res.state.options.power_rows.get(str(power)) or power_row(power)
    critical = max(critical, LOWEST_CRITICAL)
    hint = f"K{power}[{min(critical, NO_CRITICAL)}]{bonus.value:+}"
    terms: list[Term] = []
    while True:
        dice = roll_2d(res, who, "damage", hint, optional=optional and not terms)
        if dice.faces == DOUBLE_ONES and not terms:
            return Rolled((Term("power.failed", 0, who, str(power), dice.faces),), failed=True)
        if not dice.faces:
            return Rolled((bonus,))
        roll = min(dice.total, HIGHEST_ROLL)
        code = "power" + (".raised" if dice.bonus else "") + (".critical" if roll >= critical else "")
        terms.append(Term(code, read_row(row, roll), who, str(power), dice.faces))
        if roll < critical:
            return Rolled((*terms, bonus))


def roll_code(res: Res, who: str, code: str, owner: str) -> Rolled:
    """Roll a damage code such as `2d+4`. It has no criticals, and double 1s are just 2."""
    count, bonus = parse_damage(code)
    faces = res.roll(who, "damage", count, hint=f"{count}D6{bonus:+}" if owner == who else f"{count}D6")
    terms = (Term("dice", sum(faces), owner, faces=faces), Term("damage", bonus, owner))
    return Rolled(tuple(term for term in terms if term.value))


def keep_best(res: Res, who: str, roll: Callable[[], Rolled], times: int = 1) -> Rolled:
    """Make a whole roll some times and keep the highest. Only the kept one earns XP for failing."""
    rolls = [roll() for _ in range(times)]
    best = max(rolls, key=lambda each: (not each.failed, total_of(each.terms)))
    for other in rolls:
        if other is not best and any(term.faces for term in other.terms):
            res.emit(DamageRollDiscarded(who, other.terms, total_of(other.terms)))
    if best.failed:
        award_xp(res, who, FAILURE_XP, "automatic_failure")
    return best

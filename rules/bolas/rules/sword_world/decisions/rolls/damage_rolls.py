"""Rolling for damage or healing: the Power Table with its criticals, and a monster's plain dice."""

from collections.abc import Callable

from bolas.encounter.authoring import Term, frozen, total_of
from bolas.rules.sword_world.decisions.rolls.checks import FAILURE_XP, award_xp
from bolas.rules.sword_world.decisions.rolls.power_table import HIGHEST_ROLL, NO_CRITICAL, power_row, read_row
from bolas.rules.sword_world.decisions.rolls.two_dice import DOUBLE_ONES, roll_2d
from bolas.rules.sword_world.facts.damage_code import parse_damage
from bolas.rules.sword_world.facts.events import DamageRollDiscarded
from bolas.rules.sword_world.facts.gear import LOWEST_CRITICAL
from bolas.rules.sword_world.facts.state import Res


@frozen
class Rolled:
    """Calculated Damage, term by term. A roll that `failed` is worth nothing, and nothing adds to it."""

    terms: tuple[Term, ...]
    failed: bool = False


@frozen
class Afterwards:
    """What will be done to a roll before the target's own figures meet it, so that a dice bot's total can agree."""

    halved: bool = False
    added: int = 0


def roll_power(
    res: Res,
    who: str,
    power: int,
    critical: int,
    bonus: Term,
    afterwards: Afterwards,
    *,
    optional: bool = False,
    topic: str | None = None,
) -> Rolled:
    """Roll on the Power Table, again after each critical, and add the bonus once."""
    row = res.state.options.power_rows.get(str(power)) or power_row(power)
    critical = max(critical, LOWEST_CRITICAL)
    sum_hint = (
        f"{bonus.value:+}H{_signed(afterwards.added)}" if afterwards.halved else f"{bonus.value + afterwards.added:+}"
    )
    hint = f"K{power}[{min(critical, NO_CRITICAL)}]{sum_hint}"
    terms: list[Term] = []
    while True:
        dice = roll_2d(res, who, "damage", hint, optional=optional and not terms, topic=topic)
        if dice.faces == DOUBLE_ONES and not terms:
            return Rolled((Term("power.failed", 0, who, str(power), dice.faces),), failed=True)
        if not dice.faces:
            return Rolled((bonus,))
        roll = min(dice.total, HIGHEST_ROLL)
        code = "power" + (".raised" if dice.bonus else "") + (".critical" if roll >= critical else "")
        terms.append(Term(code, read_row(row, roll), who, str(power), dice.faces))
        if roll < critical:
            return Rolled((*terms, bonus))


def roll_code(res: Res, who: str, code: str, owner: str, afterwards: Afterwards) -> Rolled:
    """Roll a damage code such as `2d+4`. It has no criticals, and double 1s are just 2."""
    count, bonus = parse_damage(code)
    hint = f"{count}D6"
    if owner == who:
        hint = (
            f"({hint}{bonus:+})/2U{_signed(afterwards.added)}"
            if afterwards.halved
            else f"{hint}{bonus + afterwards.added:+}"
        )
    faces = res.roll(who, "damage", count, hint=hint)
    terms = (Term("dice", sum(faces), owner, faces=faces), Term("damage", bonus, owner))
    return Rolled(tuple(term for term in terms if term.value))


def _signed(value: int) -> str:
    return f"{value:+}" if value else ""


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

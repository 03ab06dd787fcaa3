"""Rolling for damage or healing: the Power Table with its criticals, and a monster's plain dice."""

from collections.abc import Callable, Iterable

from bolas.encounter.authoring import Moment, Term, changed, frozen, parse_dice, total_of, worked_out
from bolas.rules.sword_world.decisions.abilities.in_play import is_asked_about
from bolas.rules.sword_world.decisions.abilities.procedure import TwoDice
from bolas.rules.sword_world.decisions.rolls.checks import (
    DOUBLE_ONES,
    DOUBLE_SIXES,
    FAILURE_XP,
    award_xp,
    roll_2d,
    shows,
)
from bolas.rules.sword_world.decisions.rolls.power_table import HIGHEST_ROLL, LOWEST_ROLL, NO_CRITICAL, power_row
from bolas.rules.sword_world.facts.basics.gear import LOWEST_CRITICAL
from bolas.rules.sword_world.facts.events import DamageRollDiscarded
from bolas.rules.sword_world.facts.state import Fight, Res
from bolas.rules.sword_world.versions.corrections import REROLLS_NAME_THEIR_OWN

_FAILED = "power.failed"
_LOW_ROLL = 4


@frozen
class Rolled:
    """Calculated Damage, term by term. A roll that `failed` is worth nothing, and nothing adds to it."""

    terms: tuple[Term, ...]
    failed: bool = False

    def at(self, state: Fight, moment: Moment) -> Moment:
        """Return a moment with what abilities may ask about these dice."""
        is_critical = any(term.code.endswith(".critical") for term in self.terms)
        dice = [term.value for term in self.terms if term.code == "dice"]
        total = dice[0] if dice and is_asked_about(state, "dice_total") else None
        return moment.with_also("critical" if is_critical else None, dice_total=total)


@frozen
class Afterwards:
    """What will be done to a roll before the target's own figures meet it, so that a dice bot's total can agree."""

    halved: bool = False
    added: int = 0


@frozen
class PowerRoll:
    """A roll on the Power Table.

    `each` is added to every roll of it, and `first` to the first; `ability` and `other_abilities` are what changed it.
    """

    power: int
    critical: int
    each: int = 0
    first: int = 0
    ability: str | None = None
    other_abilities: tuple[str, ...] = ()
    first_only: frozenset[str | None] = frozenset()
    """Those of them that changed only the first roll."""
    at_worst: bool = False
    """Whether the first roll counts as 12 without being made."""
    is_assured: bool = False
    """Whether a low first roll is made again."""

    def named_for(self, ability: str) -> "PowerRoll":
        others = (each for each in (self.ability, *self.other_abilities) if each and each != ability)
        return changed(self, ability=ability, other_abilities=tuple(others))


def roll_power(
    res: Res,
    who: str,
    roll: PowerRoll,
    bonus: Term,
    afterwards: Afterwards,
    *,
    optional: bool = False,
    topic: str | None = None,
) -> Rolled:
    """Roll on the Power Table, again after each critical, and add the bonus once."""
    hint = "" if res.is_trial else _power_hint(roll, bonus.value, afterwards)
    terms = res.chain(_roll_on_the_table, who, roll, hint, optional, topic)
    if terms[0].code == _FAILED:
        return Rolled(tuple(terms), failed=True)
    return Rolled((*terms, *shares_of(who, roll.other_abilities), bonus) if terms[0].faces else (bonus,))


def _power_hint(roll: PowerRoll, bonus: int, afterwards: Afterwards) -> str:
    added = f"{bonus:+}H{_signed(afterwards.added)}" if afterwards.halved else f"{bonus + afterwards.added:+}"
    shifts = (f"#{roll.each}" if roll.each > 0 else "") + (f"${roll.first:+}" if roll.first else "")
    return f"K{roll.power}[{min(max(roll.critical, LOWEST_CRITICAL), NO_CRITICAL)}]{added}{shifts}"


def _roll_on_the_table(
    res: Res, is_first: bool, who: str, roll: PowerRoll, hint: str, optional: bool, topic: str | None
) -> tuple[Term, bool]:
    """Roll once, and tell whether it is a critical. An `optional` roll that a script leaves out has no faces."""
    if roll.at_worst and is_first:
        dice = TwoDice(DOUBLE_SIXES)
    else:
        dice = roll_2d(res, who, "damage", hint, optional=optional and is_first, topic=topic)
        if roll.is_assured and is_first and dice.faces and dice.total <= _LOW_ROLL:
            dice = roll_2d(res, who, "damage", hint, topic=topic)
    is_double_ones = shows(dice, DOUBLE_ONES)
    if is_double_ones and is_first:
        return Term(_FAILED, 0, who, str(roll.power), dice.faces), False
    if not dice.faces:
        return Term("power", 0, who), False
    shift = 0 if is_double_ones else roll.each + (roll.first if is_first else 0)
    total = worked_out(min, dice.total + shift, HIGHEST_ROLL)
    is_critical = total >= max(roll.critical, LOWEST_CRITICAL)
    row = res.state.options.power_rows.get(str(roll.power)) or power_row(roll.power)
    code = "power" + (".raised" if dice.bonus else "") + (".critical" if is_critical else "")
    if res.is_trial and not is_asked_about(res.state, "critical"):
        code = "power"
    value = res.look_up(row, total - LOWEST_ROLL - 1) if total > LOWEST_ROLL else 0
    ability = roll.ability
    if not is_first and ability in roll.first_only and res.state.has(REROLLS_NAME_THEIR_OWN):
        ability = next((each for each in roll.other_abilities if each not in roll.first_only), None)
    return Term(code, value, who, str(roll.power), dice.faces, ability), is_critical


def shares_of(who: str, abilities: Iterable[str | None]) -> list[Term]:
    """Name the abilities whose work is already inside a roll's own term."""
    return [Term("in_the_roll", 0, who, ability=each) for each in abilities if each]


def roll_code(
    res: Res, who: str, code: str, owner: str, afterwards: Afterwards, *, optional: bool = False, at_worst: bool = False
) -> Rolled:
    """Roll a damage code such as `2d+4`. It has no criticals, and double 1s are just 2."""
    count, bonus = parse_dice(code)
    hint = f"{count}D6"
    if owner == who and not res.is_trial:
        hint = (
            f"({hint}{bonus:+})/2U{_signed(afterwards.added)}"
            if afterwards.halved
            else f"{hint}{bonus + afterwards.added:+}"
        )
    if at_worst:
        faces = (6,) * count
    elif count == len(DOUBLE_ONES) and owner == who:
        faces = roll_2d(res, who, "damage", hint, optional=optional).faces
    else:
        faces = res.roll(who, "damage", count, hint=hint, optional=optional, summed=True)
    terms = (Term("dice", sum(faces), owner, faces=faces), Term("damage", bonus, owner))
    return Rolled(tuple(term for term in terms if term.value))


def _signed(value: int) -> str:
    return f"{value:+}" if value else ""


def keep_best(res: Res, who: str, roll: Callable[[], Rolled], times: int = 1) -> Rolled:
    """Make a whole roll some times and keep the highest. Only the kept one earns XP for failing."""
    best = roll() if times == 1 else res.step(lambda: _best_of(res, who, [roll() for _ in range(times)]))
    if best.failed:
        award_xp(res, who, FAILURE_XP, "automatic_failure")
    return best


def _best_of(res: Res, who: str, rolls: list[Rolled]) -> Rolled:
    best = max(rolls, key=lambda each: (not each.failed, total_of(each.terms)))
    for other in rolls:
        if other is not best and any(term.faces for term in other.terms):
            res.emit(DamageRollDiscarded(who, other.terms, total_of(other.terms)))
    return best

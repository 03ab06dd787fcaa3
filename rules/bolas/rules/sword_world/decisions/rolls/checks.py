"""Checks: 2d or a monster's fixed 7, plus a standard value, with automatic results and their XP."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bolas.encounter.authoring import CheckMade, Moment, Term, frozen, parse_dice, total_of, worked_out
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.decisions.abilities.procedure import TwoDice, stepping_in
from bolas.rules.sword_world.decisions.abilities.savers import savers_of, spend_one
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.rolls.power_table import power_row, read_row
from bolas.rules.sword_world.facts.abilities import primitives
from bolas.rules.sword_world.facts.events import TableRolled, TargetNumberTried, Triggered, XpGained
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Res

DOUBLE_ONES = (1, 1)
DOUBLE_SIXES = (6, 6)


def shows(dice: TwoDice, double: tuple[int, int]) -> bool:
    """Tell whether the dice lie as double 1s, or as double 6s. No other faces have those sums."""
    return sum(dice.faces) == sum(double)


def roll_2d(
    res: Res, who: str, purpose: str, hint: str, *, optional: bool = False, topic: str | None = None
) -> TwoDice:
    kind = "checks" if purpose not in ("damage", "loot") else topic or purpose
    for each in in_play(res.state, res[who], primitives.Fix, about=(kind,)):
        if not each.effect.optional or res.choose(who, "fix", (True, False), about=purpose, topic=topic):
            res.emit(Triggered(who, each.granted.name))
            return TwoDice(((each.effect.fixes + 1) // 2, each.effect.fixes // 2))
    dice = TwoDice(res.roll(who, purpose, 2, hint=hint, optional=optional, topic=topic, summed=True))
    for procedure in stepping_in("after_two_dice") if dice.faces else ():
        dice = procedure.after_two_dice(res, who, dice, purpose, topic)
    return dice


FIXED_ROLL = 7
FAILURE_XP = 50
_SIXES_BONUS = 5

Automatic = Literal["success", "failure"] | None
_LUCK: dict[Automatic, int] = {"success": 1, None: 0, "failure": -1}
_AUTOMATIC = {luck: name for name, luck in _LUCK.items()}
_PAST_ANY_TOTAL = 10**15


@frozen
class Check:
    """A check's `total`. Its `luck` is 1 for an automatic success and -1 for an automatic failure."""

    total: int
    luck: int = 0
    rolled: tuple[Term, ...] = ()
    """The terms of the dice, or of the fixed value."""

    @property
    def automatic(self) -> Automatic:
        return _AUTOMATIC[self.luck]

    @property
    def is_automatic_failure(self) -> bool:
        return self.luck < 0

    @property
    def rank(self) -> int:
        """Orders two checks: automatic results outrank every total, and equal ones tie."""
        rank: int = worked_out(lambda total, luck: luck * _PAST_ANY_TOTAL or total, self.total, self.luck)
        return rank

    @property
    def success_value(self) -> int:
        """The number to compare with later, or to measure a margin by."""
        return worked_out(lambda total, luck: 0 if luck < 0 else total + luck * _SIXES_BONUS, self.total, self.luck)

    def beats(self, passive: "Check") -> bool:
        """Tell whether this, the active side, wins. A tie goes to the passive side."""
        return self.rank > passive.rank


def make_check(
    res: Res, who: str, purpose: str, terms: Sequence[Term], topic: str | None = None, *, rolls: int = 1
) -> Check:
    """Make a check, keeping the best of some `rolls`. Only the kept one earns XP for failing."""
    if _has_fixed_values(res.state, res[who].sheet):
        return restated(res, who, purpose, Check(0, 0, (Term("fixed", FIXED_ROLL, who),)), terms, topic)
    hint = "" if res.is_trial else f"2D6{total_of(terms):+}"

    def roll() -> Check:
        dice = roll_2d(res, who, purpose, hint, topic=topic)
        return _judged(res, who, purpose, terms, dice, sixes_succeed=True, topic=topic)

    def best() -> Check:
        return max((roll() for _ in range(rolls)), key=lambda check: check.rank)

    return _kept(res, who, roll() if rolls == 1 else res.step(best))


def make_defence(res: Res, who: str, stat: str, terms: Sequence[Term], moment: Moment, against: Check) -> Check:
    """Make an Evasion, Fortitude or Willpower check, unless an effect settles it. The effects that it spends end."""
    is_evasion = stat == "evasion"
    for each in in_play(res.state, res[who], primitives.Automatic, moment, (stat,)):
        if each.effect.on is None or roll_for(res, who, each.granted.name, "1d") >= each.effect.on:
            res.emit(Triggered(who, each.granted.name))
            check = Check(0, _LUCK[each.effect.automatic])
            break
    else:
        purpose, topic = ("evasion", None) if is_evasion else ("resist", stat)
        check = make_check(res, who, purpose, terms, topic)
        savers = savers_of(res.state, res[who], stat, moment)
        if savers and against.beats(check):
            # No bonus turns an automatic result, and only double 6s meet double 6s.
            is_close, short = not (check.automatic or against.automatic), against.total - check.total
            useful = [each for each in savers if not each.effect.bonus or (is_close and each.effect.bonus >= short)]
            saver = spend_one(res, who, stat, useful, check.rolled[0].faces)
            if saver and saver.effect.bonus:
                check = restated(res, who, purpose, check, (*terms, saver.term(saver.effect.bonus, who)), topic)
            elif saver:
                check = make_check(res, who, purpose, terms, topic)
    end_effects_at(res, who, "evasion" if is_evasion else "resistance", moment)
    return check


def improved(
    res: Res,
    who: str,
    stat: str,
    check: Check,
    terms: Sequence[Term],
    moment: Moment,
    goals: Iterable[int],
    purpose: str | None = None,
    topic: str | None = None,
) -> Check:
    """Let someone spend what would lift their own attempt to any of the totals that it falls short of."""
    savers = savers_of(res.state, res[who], stat, moment)
    if not savers or check.automatic:
        return check
    gaps = [goal - check.total for goal in goals]
    useful = [each for each in savers if any(0 < gap <= each.effect.bonus for gap in gaps)]
    if saver := spend_one(res, who, stat, useful, check.rolled[0].faces):
        # Kept with the dice, it counts against every target that shares the roll.
        raised = Check(0, 0, (*check.rolled, saver.term(saver.effect.bonus, who)))
        return restated(res, who, purpose or stat, raised, terms, topic)
    return check


def to_beat(terms: Sequence[Term]) -> int:
    """Return the total that beats a defence's fixed value, which is also its likeliest roll."""
    return FIXED_ROLL + total_of(terms) + 1


def roll_for(res: Res, who: str, ability: str, code: str, power: int | None = None) -> int:
    """Roll the dice that say what an ability does, and read them on the Power Table if it has a `power`."""
    count, bonus = parse_dice(code)
    total = sum(res.roll(who, "table", count, hint=f"{count}D6", summed=True)) + bonus
    total = total if power is None else read_row(power_row(power), total)
    res.emit(TableRolled(who, ability, total))
    return total


def _has_fixed_values(state: Fight, sheet: Character | Monster) -> bool:
    if not isinstance(sheet, Monster) or sheet.rolls or state.options.monster_rolls != "fixed":
        return False
    # A mount rolls as its rider does, unless it is on the GM's side against the characters.
    players = sheet.mount and {each.side for each in state.combatants.values() if isinstance(each.sheet, Character)}
    return not sheet.mount or (bool(players) and sheet.side not in (players or ()))


def rolled_check(
    res: Res,
    who: str,
    purpose: str,
    terms: Sequence[Term],
    dice: TwoDice,
    *,
    sixes_succeed: bool = True,
    topic: str | None = None,
) -> Check:
    """Finish a check whose dice are already rolled."""
    return _kept(res, who, _judged(res, who, purpose, terms, dice, sixes_succeed=sixes_succeed, topic=topic))


def _judged(
    res: Res, who: str, purpose: str, terms: Sequence[Term], dice: TwoDice, *, sixes_succeed: bool, topic: str | None
) -> Check:
    luck = worked_out(_luck_of, sum(dice.faces), sixes_succeed)
    return restated(res, who, purpose, Check(0, luck, tuple(dice.terms(who))), terms, topic)


def _luck_of(faces: int, sixes_succeed: bool) -> int:
    return -1 if faces == sum(DOUBLE_ONES) else int(sixes_succeed and faces == sum(DOUBLE_SIXES))


def _kept(res: Res, who: str, check: Check) -> Check:
    if not res.is_trial and check.is_automatic_failure:
        award_xp(res, who, FAILURE_XP, "automatic_failure")
    return check


def try_target_number(
    res: Res, who: str, purpose: str, terms: Sequence[Term], target_number: int, *, shown: bool = True
) -> bool:
    """Make a check that must meet a number. One not `shown` is another's secret, and stays out of the event."""
    passed = res.step(lambda: not Check(target_number).beats(make_check(res, who, purpose, terms)))
    res.emit(TargetNumberTried(who, purpose, target_number if shown else None, passed))
    return passed


def award_xp(res: Res, who: str, amount: int, cause: str) -> None:
    if not res.is_trial and amount and isinstance(res[who].sheet, Character):
        res.emit(XpGained(who, amount, cause))


def restated(res: Res, who: str, purpose: str, check: Check, terms: Sequence[Term], topic: str | None = None) -> Check:
    """Record a check's dice with these terms, as when one roll counts differently against another target."""
    every = (*check.rolled, *terms)
    total = total_of(every)
    if not res.is_trial:
        res.emit(CheckMade(who, purpose, every, total, check.automatic, topic))
    return Check(total, check.luck, check.rolled)

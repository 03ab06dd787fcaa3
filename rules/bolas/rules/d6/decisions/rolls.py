"""Dice pools: what goes into one, what size adds, the wild die, and rolling against a number."""

from collections.abc import Sequence
from typing import NamedTuple

from bolas.encounter.authoring import CheckMade, Term, since, total_of
from bolas.rules.d6.decisions.language import LANGUAGE, Blow
from bolas.rules.d6.facts.events import Attempted, PoolChanged, TargetNumberSet
from bolas.rules.d6.facts.names import SIZES, difficulty_of
from bolas.rules.d6.facts.state import Fight, Fighter, Res
from bolas.rules.d6.versions.corrections import GIANTS_STAND_FIRM

_WOUND_DICE = {"stunned": 1, "wounded": 1, "severely_wounded": 2, "incapacitated": 3}
_WILD_FACE = 6
_SMALL = 12
"""The odds of a larger pool are sampled."""


class Pool(NamedTuple):
    """A roll before it is made. `dice` are terms that count dice, the first being its base; `pips` add to the total."""

    who: str
    dice: tuple[Term, ...]
    pips: tuple[Term, ...] = ()
    blow: Blow = Blow()

    @property
    def size(self) -> int:
        return total_of(self.dice)

    def plus(self, code: str, dice: int = 0, *, pips: int = 0, label: str | None = None) -> "Pool":
        """Return this pool with more or fewer dice and pips. The two never carry into each other."""
        if not (dice or pips):
            return self
        return Pool(
            self.who,
            (*self.dice, Term(code, dice, self.who, label)) if dice else self.dice,
            (*self.pips, Term(code, pips, self.who, label)) if pips else self.pips,
            self.blow,
        )

    def against(self, opponent: str | None, words: frozenset[str] = frozenset()) -> "Pool":
        """Return this pool with what an ability's conditions may ask about its roll."""
        return Pool(self.who, self.dice, self.pips, Blow(opponent, words))


def bare_pool(fighter: Fighter, ability: str) -> Pool:
    """Return an attribute or skill just as the sheet has it."""
    name, code = fighter.sheet.ability(ability)
    return Pool(fighter.id, (Term("ability", code.dice, fighter.id, name),)).plus("pips", pips=code.pips)


def sickened(fighter: Fighter, pool: Pool, *, keeps_a_die: bool = False) -> Pool:
    """Take poison's die from a pool. Absorb and damage keep their last one."""
    spared = keeps_a_die and pool.size <= 1
    return pool.plus("poisoned", -1) if fighter.suffering("poisoned") and not spared else pool


def effort_pool(fighter: Fighter, ability: str, *, free: bool = False) -> Pool:
    """Return the pool for something that a combatant tries to do, after wounds, poison and fear.

    Wounds cost dice on actions only, so not on a roll that is `free`.
    """
    lost = 0 if free else _WOUND_DICE.get(fighter.wound, 0)
    pool = bare_pool(fighter, ability).plus("wound", -lost, label=fighter.wound)
    fear = max((each.penalty for each in fighter.suffering("fear")), default=0)
    return sickened(fighter, pool).plus("fear", -fear)


def roll_total(
    res: Res, pool: Pool, purpose: str, *, optional: bool = False, modified: bool = True, topic: str | None = None
) -> int | None:
    """Roll a pool and record it. None means an `optional` roll that a script left out.

    Effects and abilities count unless the roll is not theirs to be `modified`, as a fire's damage is not.
    """
    who = pool.who
    if len(pool.dice) > 1:
        res.emit(PoolChanged(who, purpose, pool.dice, max(pool.size, 0)))
    if pool.size < 1:
        res.emit(CheckMade(who, purpose, (Term("no_dice", 0, who),), 0))
        return 0
    about = "wild_die" if res.state.options.wild_die else None
    effects = LANGUAGE.added(res.state, res[who], purpose, moment=pool.blow.moment(res.state)) if modified else ()
    added = [*pool.pips, *effects]
    hint = f"{pool.size}D6{total_of(added):+}".removesuffix("+0")
    faces = res.roll(
        who,
        purpose,
        pool.size,
        hint=hint,
        about=about,
        optional=optional,
        topic=topic,
        summed=pool.size <= _SMALL,
        wild=bool(about),
    )
    if not faces:
        return None
    terms = [Term("dice", sum(faces), who, faces=faces)]
    if res.state.options.wild_die and faces[0] == _WILD_FACE:
        extra = res.chain(_roll_wild_die_again, who, purpose, topic)
        terms.append(Term("wild_die", total_of(extra), who, faces=tuple(each.faces[0] for each in extra)))
    terms += added
    res.emit(CheckMade(who, purpose, tuple(terms), total_of(terms), topic=topic))
    return total_of(terms)


def roll(res: Res, pool: Pool, purpose: str, *, modified: bool = True, topic: str | None = None) -> int:
    """Roll a pool that must be rolled."""
    return res.step(lambda: roll_total(res, pool, purpose, modified=modified, topic=topic) or 0)


def _roll_wild_die_again(res: Res, is_first: bool, who: str, purpose: str, topic: str | None) -> tuple[Term, bool]:
    faces = res.roll(who, purpose, 1, hint="1D6", about="wild_again", topic=topic)
    return Term("wild_die", faces[0], who, faces=faces), faces[0] == _WILD_FACE


def set_target_number(res: Res, who: str, purpose: str, terms: Sequence[Term]) -> int:
    """Record a target number, leaving out the modifiers that come to nothing."""
    total = total_of(terms)
    shown = (terms[0], *(term for term in terms[1:] if term.value))
    res.emit(TargetNumberSet(who, purpose, shown, total, difficulty_of(total)))
    return total


def try_against(res: Res, pool: Pool, purpose: str, target_number: int, attempt: str | None = None) -> bool:
    """Roll against a fixed number. Meeting it is enough."""
    set_target_number(res, pool.who, purpose, [Term("difficulty", target_number, pool.who)])
    won = roll(res, pool, purpose) >= target_number
    res.emit(Attempted(pool.who, attempt or purpose, won))
    return won


_TOWERING_GAP = 2
_SCALE_DICE = {"small": 0, "normal": 0, "large": 2, "huge": 4, "colossal": 6}


def gap(larger: Fighter, smaller: Fighter) -> int:
    """Return by how many classes the first is larger, or 0 if it is not."""
    return max(0, SIZES.index(larger.sheet.size) - SIZES.index(smaller.sheet.size))


def scale_bonus(larger: Fighter, smaller: Fighter) -> int:
    """Return the dice that the first's size is worth over the second's, or 0 if it is not larger."""
    return max(0, _SCALE_DICE[larger.sheet.size] - _SCALE_DICE[smaller.sheet.size])


def can_climb(climber: Fighter, host: Fighter) -> bool:
    """Tell whether the host is Large or bigger, and bigger than the climber: just when there is a scale bonus."""
    return scale_bonus(host, climber) > 0


@since(GIANTS_STAND_FIRM)
def towers_over(state: Fight, larger: str, smaller: str) -> bool:
    """Tell whether one is too large for the other to hold or to fell."""
    return gap(state[larger], state[smaller]) >= _TOWERING_GAP

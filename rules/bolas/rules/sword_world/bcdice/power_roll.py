"""A `K` command, once read: rolling on the Power Table and writing the result line."""

from fractions import Fraction
from math import ceil

from bolas.encounter.model.values import frozen_keywords
from bolas.rules.sword_world.bcdice.rolls import AUTOMATIC_FAILURE, SEPARATOR, Cup, Roll, check_chain, listed, signed
from bolas.rules.sword_world.decisions.rolls.power_table import (
    HIGHEST_POWER,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    NO_CRITICAL,
    power_row,
    read_row,
)

LOWEST_CRITICAL = LOWEST_ROLL + 1
SCALES = {"/2": Fraction(1, 2), "*1.5": Fraction(3, 2), "*2": Fraction(2)}
NO_SCORE = "**"
CRITICALS = "回転"
_HIGHEST_LOW_ROLL = 10


def held(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


@frozen_keywords
class PowerRoll:
    """Every option of a `K` command. A 0 means that the option is not in use."""

    power: int
    critical: int
    modifier: int = 0
    first_roll: int = 0  # $N
    first_shift: int = 0  # $+N
    low_first_shift: int = 0  # $~+N
    every_shift: int = 0  # #N
    power_step: int = 0  # rN
    critical_damage: int = 0  # adN
    one_die_doubled: bool = False  # gf
    fixed_die: int = 0  # sfN
    first_fixed_die: int = 0  # tfN
    zero_up_to: int = 0  # szN
    scale: str = ""  # H, OH or DB, as the working shows it
    after_scale: int = 0

    @property
    def echo(self) -> str:
        """Return the command as a result line opens with it."""
        options = (
            (self.critical < NO_CRITICAL, f"c[{self.critical}]"),
            (self.first_shift, f"m[{self.first_shift:+}]"),
            (self.low_first_shift, f"m[~{self.low_first_shift:+}]"),
            (self.first_roll, f"m[{self.first_roll}]"),
            (self.power_step, f"r[{self.power_step}]"),
            (self.critical_damage, f"ad[{self.critical_damage}]"),
            (self.one_die_doubled, "gf"),
            (self.fixed_die, f"sf[{self.fixed_die}]"),
            (self.first_fixed_die, f"tf[{self.first_fixed_die}]"),
            (self.zero_up_to, f"sz[{self.zero_up_to}]"),
            (self.every_shift, f"a[{self.every_shift:+}]"),
        )
        return f"KeyNo.{self.power}" + "".join(text for used, text in options if used) + signed(self.modifier)

    @property
    def lowest_critical(self) -> int:
        """Return the lowest Critical Value that some roll still falls short of, so that the chain can end."""
        if self.fixed_die <= 1:
            return LOWEST_CRITICAL
        return held(self.fixed_die + self.every_shift + 2, LOWEST_CRITICAL, NO_CRITICAL)

    def dice_rolled(self, criticals: int) -> int:
        """Return how many of the two dice shown are really rolled, after so many criticals."""
        return 1 if self.one_die_doubled or self.fixed_die or (self.first_fixed_die and not criticals) else 2

    def roll(self, cup: Cup) -> Roll:
        if self.power > HIGHEST_POWER:
            return Roll(text=f"キーナンバーは{HIGHEST_POWER}までです")
        if self.critical < self.lowest_critical:
            return Roll(text=f"C値を{self.lowest_critical}以上にしてください")
        pairs: list[tuple[int, ...]] = []
        totals: list[int] = []
        while not totals or totals[-1] >= self.critical:
            check_chain(len(totals))
            pairs.append(self._pair(cup, len(totals)))
            totals.append(self._total(sum(pairs[-1]), is_first=not totals))
        steps = [self.echo, f"2D:[{' '.join(map(listed, pairs))}]={listed(totals)}"]
        if totals[0] <= LOWEST_ROLL:
            return Roll(text=SEPARATOR.join([*steps, NO_SCORE, AUTOMATIC_FAILURE]), fumble=True)
        return Roll(text=SEPARATOR.join([*steps, *self._damage(totals)]), critical=len(totals) > 1)

    def _pair(self, cup: Cup, criticals: int) -> tuple[int, ...]:
        faces = cup.draw(self.dice_rolled(criticals))
        return faces if len(faces) == 2 else (faces[0], self.fixed_die or self.first_fixed_die or faces[0])

    def _total(self, natural: int, *, is_first: bool) -> int:
        if is_first and self.first_roll:
            natural = self.first_roll
        if natural <= LOWEST_ROLL:
            return natural
        total = natural
        if is_first:
            total += self.first_shift + (self.low_first_shift if natural <= _HIGHEST_LOW_ROLL else 0)
        if total != LOWEST_ROLL:
            total += self.every_shift
        return held(total, LOWEST_ROLL, HIGHEST_ROLL)

    def _score(self, total: int, criticals: int) -> int:
        power = held(self.power + criticals * self.power_step, 0, HIGHEST_POWER)
        return 0 if total <= self.zero_up_to else read_row(power_row(power), total)

    def _damage(self, totals: list[int]) -> list[str]:
        """Return the working, the count of criticals and the damage, each where the line shows it."""
        criticals = len(totals) - 1
        scores = [self._score(total, earlier) for earlier, total in enumerate(totals)]
        damage = sum(scores) + self.modifier + self.critical_damage * criticals
        shown = (str(score) if total > LOWEST_ROLL else NO_SCORE for score, total in zip(scores, totals, strict=True))
        working = ",".join(shown) + signed(self.modifier)
        if criticals and self.critical_damage:
            working += f"{self.critical_damage:+}*{criticals}"
        is_sum = bool(criticals or self.modifier)
        if self.scale:
            working = (f"({working})" if is_sum else working) + self.scale + signed(self.after_scale)
            damage = ceil(damage * SCALES[self.scale]) + self.after_scale
        steps = [working] if is_sum or self.scale else []
        if criticals:
            steps.append(f"{criticals}{CRITICALS}")
        return [*steps, str(damage)]

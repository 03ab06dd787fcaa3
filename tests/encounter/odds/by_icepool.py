"""Sword World's dice, written from the rules with icepool. Of Bolas it uses only the Power Table's rows."""

from functools import cache

import icepool

from bolas.rules.sword_world.decisions.rolls.power_table import power_row

TWO = 2 @ icepool.d6
_SURE = 1000


def check(bonus):
    """A rolled check, in which double 1s are below any total and double 6s above."""
    return TWO.map(lambda roll: {2: -_SURE, 12: _SURE}.get(roll, roll + bonus))


def fixed(value):
    return icepool.Die([7 + value])


def power_damage(power, critical, bonus, *, first=0, depth=None):
    """Calculated Damage from the Power Table. A failed roll gives `FAILED`."""
    row = (0, 0, 0, *power_row(power))
    depth = depth or {8: 24, 9: 17, 10: 12, 11: 9, 12: 6, 13: 1}[critical]
    more = TWO.map(lambda roll: row[roll] + icepool.Again if roll >= critical else row[roll], again_depth=depth)

    def opening(roll):
        raised = min(roll + first, 12)
        return FAILED if roll == 2 else row[raised] + bonus + (more if raised >= critical else 0)

    return TWO.map(opening)


FAILED = -_SURE
power_damage_once = cache(power_damage)


def through(damage, defense=0, *, halved=False):
    """What is left of Calculated Damage after halving, rounded up, and Defense."""
    return damage.map(lambda total: max(0, (-(-total // 2) if halved else total) - defense))


def chance(die):
    return float(die.probability(True))


def figures(hits, lost, hp, bound=0):
    """The odds of a target with so much HP, given whether it is hit and the HP that it loses in all."""
    return {"hit": chance(hits), "damage": float(lost.mean()), "falls": chance(lost >= hp), "bound": bound}

"""The damage or healing of a spell, a skill or an item, rolled for each section apart."""

from collections.abc import Sequence

from bolas.encounter.authoring import Term, changed, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.abilities.lasting import end_effects_at
from bolas.rules.sword_world.decisions.abilities.owners_figures import amount_of
from bolas.rules.sword_world.decisions.harm.damage import change_mp, forecast, heal, softening
from bolas.rules.sword_world.decisions.harm.triggers import hurt
from bolas.rules.sword_world.decisions.magic.planning import UsePlan
from bolas.rules.sword_world.decisions.magic.resisting import Met, harm_of
from bolas.rules.sword_world.decisions.rolls.damage_rolls import (
    Afterwards,
    PowerRoll,
    Rolled,
    keep_best,
    roll_code,
    roll_power,
)
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.facts.state import Res


def take_figure(res: Res, plan: UsePlan, met: Met) -> None:
    who, usage, (target, section) = plan.who, plan.ready.usage, met.at
    if not usage.has_figure or met.result == "resisted" or res[target].vitality == "dead":
        return
    moment = changed(plan.ready.moment, opponent=res[target], opponent_section=section)
    if met.mends or usage.restores_mp:
        rolled = keep_best(res, who, lambda: _roll(res, plan, target, NO_CRITICAL, Afterwards(), topic="healing"))
        if usage.restores_mp:
            change_mp(res, target, max(0, total_of(rolled.terms)), rolled.terms)
        else:
            heal(res, target, section, rolled.terms)
        return
    harm = harm_of(plan, resisted=met.result == "halved")
    stats = [
        *["spell_damage"] * (plan.ready.granted.ability.kind == "spell"),
        *["physical_damage"] * bool(usage.physical),
    ]
    increases = added(res.state, res[who], *stats, moment=moment)
    afterwards = forecast(res.state, res[target], harm, increases, met.fumble)
    # Damage that an ability will cancel whole need not be scripted.
    pointless = not usage.heals and softening(res.state, res[target], harm, section)[0] == "cancel"
    critical = NO_CRITICAL if harm.resisted or usage.heals else usage.critical

    raising = added(res.state, res[who], "first_power_roll", moment=moment)

    def roll() -> Rolled:
        return _roll(res, plan, who, critical, afterwards, raising=raising, optional=pointless)

    hurt(res, target, section, keep_best(res, who, roll, met.fumble.damage_rolls), harm, increases, met.fumble)
    if usage.power is not None:
        end_effects_at(res, who, "power_roll")


def _roll(
    res: Res,
    plan: UsePlan,
    taker: str,
    critical: int,
    afterwards: Afterwards,
    *,
    raising: Sequence[Term] = (),
    optional: bool = False,
    topic: str | None = None,
) -> Rolled:
    who, granted, usage = plan.who, plan.ready.granted, plan.ready.usage
    # A potion does as much good as its drinker knows how to get from it.
    owner = res[taker if granted.ability.kind == "item" and usage.action is None else who]
    flat = Term("effect", amount_of(usage.amount, owner, granted, **plan.figures), who, granted.name)
    added_flat = (flat,) if flat.value else ()
    if usage.damage is not None:
        later = changed(afterwards, added=afterwards.added + (0 if afterwards.halved else flat.value))
        return Rolled((*roll_code(res, who, usage.damage, who, later, optional=optional).terms, *added_flat))
    if usage.power is None:
        return Rolled((flat,))
    roll = PowerRoll(
        usage.power, critical, first=total_of(raising), ability=next((each.label for each in raising), None)
    )
    if granted.ability.kind != "spell":
        return roll_power(res, who, roll, flat, afterwards, optional=optional, topic=topic)
    bonus = Term("magic_power", amount_of(("magic_power",), owner, granted), who)
    rolled = roll_power(res, who, roll, bonus, afterwards, optional=optional, topic=topic)
    return rolled if rolled.failed else Rolled((*rolled.terms, *added_flat))

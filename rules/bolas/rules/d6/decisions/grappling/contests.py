"""The contest that settles everything in a grapple."""

from bolas.rules.d6.decisions.rolls.pools import Pool, effort_pool, roll
from bolas.rules.d6.decisions.rolls.scale import scale_bonus
from bolas.rules.d6.decisions.turns.actions import action_pool
from bolas.rules.d6.facts.events import ActionSpent, Attempted
from bolas.rules.d6.facts.state import Fighter, Res


def _best_at_wrestling(fighter: Fighter) -> str:
    return max(("brawn", "finesse", "wrestling"), key=lambda ability: fighter.sheet.ability(ability)[1])


def attempt_pool(fighter: Fighter, skill: str | None, larger: Fighter | None = None) -> Pool:
    """Return the pool of whoever starts a contest, with the scale bonus against one who may be `larger`."""
    pool = action_pool(fighter, skill or _best_at_wrestling(fighter))
    return pool if larger is None else pool.plus("scale", scale_bonus(larger, fighter))


def contest(res: Res, pool: Pool, target: str, attempt: str, *, clinging: bool = False) -> bool:
    """Tell whether the initiator wins, as they do on a tie. Resisting is free; a `clinging` climber adds scale."""
    resisting = effort_pool(res[target], _best_at_wrestling(res[target]), free=True)
    if clinging:
        resisting = resisting.plus("scale", scale_bonus(res[pool.who], res[target]))
    won = roll(res, pool, "contest") >= roll(res, resisting, "contest")
    res.emit(Attempted(pool.who, attempt, won, target))
    return won


def spend_on_contest(res: Res, pool: Pool, target: str, attempt: str, *, clinging: bool = False) -> bool:
    """Use an action on a contest, and tell whether it is won."""
    res.emit(ActionSpent(pool.who, attempt))
    return contest(res, pool, target, attempt, clinging=clinging)

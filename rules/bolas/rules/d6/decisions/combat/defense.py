"""Dodge, Block and the full dodge."""

from collections.abc import Sequence

from bolas.encounter.authoring import CheckMade, Forbid, Refused, Rule, Term, total_of
from bolas.rules.d6.decisions.commands import FullDodge
from bolas.rules.d6.decisions.language import LANGUAGE, Blow
from bolas.rules.d6.decisions.rolls import Pool, effort_pool, roll, roll_total, scale_bonus
from bolas.rules.d6.decisions.situation.conditions import unaware_of
from bolas.rules.d6.decisions.situation.holds import has_upper_hand
from bolas.rules.d6.decisions.turns import action_pool, actions_left, check_able, check_pool, why_helpless
from bolas.rules.d6.facts.events import ActionSpent, FullDodgeTaken, Reacted
from bolas.rules.d6.facts.state import Fight, Fighter, Res

NO_DEFENSE = "none"
_FULL_DODGE_BONUS = 10


def choose_defense(
    res: Res, who: str, attacker: str, allowed: Sequence[str], words: frozenset[str] = frozenset()
) -> str:
    """Ask how someone defends, if they have any of the allowed defences to choose from."""
    fighter, foe = res[who], res[attacker]
    if why_helpless(fighter) or unaware_of(fighter, attacker) or has_upper_hand(foe, who):
        return NO_DEFENSE
    moment = Blow(attacker, words).moment(res.state)
    allowed = [each for each in allowed if not LANGUAGE.in_play(res.state, fighter, Forbid, moment, (each,))]
    if fighter.full_dodge and "dodge" in allowed:
        return res.choose(who, "defense", ["dodge"], about=attacker, offered=False)
    options = [each for each in allowed if not fighter.full_dodge and _pool(fighter, foe, each).size >= 1]
    return res.choose(who, "defense", [NO_DEFENSE, *options], about=attacker) if options else NO_DEFENSE


def defend(res: Res, who: str, attacker: str, defense: str, words: frozenset[str] = frozenset()) -> int:
    """Pay for a Dodge or a Block, and return its total."""
    fighter, foe = res[who], res[attacker]
    if not fighter.full_dodge:
        res.emit(ActionSpent(who, defense) if _has_reserve(fighter) else Reacted(who))
    elif fighter.full_dodge_total is not None:
        # The standing roll could not know who would attack, so the dice for size are added now.
        dice = scale_bonus(foe, fighter)
        faces = res.roll(who, "dodge", dice, hint=f"{dice}D6{fighter.full_dodge_total:+}")
        terms = (Term("full_dodge", fighter.full_dodge_total, who), Term("dice", sum(faces), who, faces=faces))
        if faces:
            res.emit(CheckMade(who, "dodge", terms, total_of(terms)))
        return total_of(terms)
    return roll(res, _pool(fighter, foe, defense).against(attacker, words), defense)


def mean_roll(fighter: Fighter, foe: Fighter, defense: str) -> float:
    """Return about what a Dodge or a Block would come to."""
    pool = _pool(fighter, foe, defense)
    return 3.5 * pool.size + total_of(pool.pips)


def _has_reserve(fighter: Fighter) -> bool:
    return fighter.declared is not None and actions_left(fighter) > 0


def _full_dodge_pool(fighter: Fighter) -> Pool:
    return effort_pool(fighter, "dodge").plus("full_dodge", pips=_FULL_DODGE_BONUS)


def _pool(fighter: Fighter, foe: Fighter, defense: str) -> Pool:
    if fighter.full_dodge:
        pool = _full_dodge_pool(fighter)
    elif _has_reserve(fighter):
        pool = action_pool(fighter, defense)
    else:
        pool = effort_pool(fighter, defense).plus("reactions", -(fighter.reactions + 1))
    return pool.plus("scale", scale_bonus(foe, fighter)) if defense == "dodge" else pool


def _check_full_dodge(state: Fight, command: FullDodge) -> None:
    fighter = state[command.actor]
    check_able(fighter)
    LANGUAGE.check_allowed(state, fighter, "dodge")
    if fighter.spent or (fighter.declared or 1) > 1:
        raise Refused("full_dodge_is_all", who=fighter.id)
    check_pool(_full_dodge_pool(fighter))


def _full_dodge(res: Res, command: FullDodge) -> None:
    who = command.actor
    res.emit(ActionSpent(who, command.do))
    res.emit(FullDodgeTaken(who, roll_total(res, _full_dodge_pool(res[who]), "dodge", optional=True)))


RULES = (Rule(FullDodge, _check_full_dodge, _full_dodge, lambda state, who: [FullDodge(who)]),)

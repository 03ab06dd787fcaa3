"""Casting: spells are data on the sheet, with spoken parts and gestures."""

from collections.abc import Iterator

from bolas.encounter.authoring import Catch, Extent, InvalidInput, Refused, Rule, unknown
from bolas.rules.d6.decisions.combat.strike import (
    Strike,
    check_allowed,
    check_range,
    check_strike,
    make_strike,
    read_targets,
    words_of,
)
from bolas.rules.d6.decisions.commands import Cast
from bolas.rules.d6.decisions.harm.wounds import damage_pool
from bolas.rules.d6.decisions.rolls import try_against
from bolas.rules.d6.decisions.situation.conditions import afflict, cure
from bolas.rules.d6.decisions.space import space_of
from bolas.rules.d6.decisions.turns import action_pool, check_action, check_pool, opponents
from bolas.rules.d6.facts.events import ActionSpent, SpellWorked
from bolas.rules.d6.facts.sheets import Spell
from bolas.rules.d6.facts.state import Fight, Fighter, Res

_IMPROVISED = Spell(id="improvised")
"""Stands for any spell of a caster whose sheet lists none. It is not rolled, and the GM says what it does."""


def _find_spell(fighter: Fighter, name: str | None) -> Spell:
    spells = {each.id: each for each in fighter.sheet.spells}
    if not spells:
        return _IMPROVISED
    if name is None:
        raise InvalidInput("missing_key", name="spell")
    if name not in spells:
        raise unknown("spell", name, spells).at("spell")
    return spells[name]


def _plan(state: Fight, command: Cast) -> tuple[Spell, Strike]:
    fighter = state[command.actor]
    spell = _find_spell(fighter, command.spell)
    on_self = command.target is None and not command.targets and not spell.is_attack
    targets = read_targets(state, fighter.id if on_self else command.target, command.targets)
    damage = None if spell.damage is None else damage_pool(fighter, spell.damage, spell.id)
    pool = action_pool(fighter, spell.skill)
    words = words_of(
        spell=True,
        melee=spell.touch,
        ranged=not spell.touch,
        verbal=spell.verbal,
        somatic=spell.somatic,
        fire=spell.fire,
    )
    return spell, Strike(targets, pool, damage, spell.touch, command.cover, spell.id, words)


def _check_cast(state: Fight, command: Cast) -> None:
    fighter = state[command.actor]
    spell, strike = _plan(state, command)
    check_allowed(state, strike, "cast")
    check_action(fighter, to_get_free="restrained" in spell.cures and strike.targets == (fighter.id,))
    if spell.is_attack:
        check_strike(state, strike)
        return
    if len(strike.targets) > 1:
        raise Refused("too_many_targets", who=fighter.id, limit=1)
    check_range(state, strike, strike.targets[0])
    if spell is not _IMPROVISED:
        check_pool(strike.pool)


def _cast(res: Res, command: Cast) -> None:
    who = command.actor
    spell, strike = _plan(res.state, command)
    res.emit(ActionSpent(who, command.do))
    if spell.is_attack:
        reached = make_strike(res, strike)
    else:
        other = None if who in strike.targets else strike.targets[0]
        res.emit(SpellWorked(who, command.spell, other))
        works = spell is _IMPROVISED or try_against(res, strike.pool.against(other, strike.words), "casting", spell.tn)
        reached = list(strike.targets) if works else []
    for target in reached:
        for condition in spell.cures:
            cure(res, target, condition)
        for condition in spell.inflicts:
            afflict(res, target, condition, "spell", who)


def cures_nothing(state: Fight, command: Cast) -> bool:
    """Tell whether a spell is only a cure, and its target has nothing that it cures."""
    spell, target = _find_spell(state[command.actor], command.spell), state[command.target or command.actor]
    ails = any(target.suffering(each) or each == target.posture for each in spell.cures)
    return bool(spell.cures) and not (spell.is_attack or ails)


def _candidates(state: Fight, who: str) -> Iterator[Cast]:
    friends = [each.id for each in state.present() if each.side == state[who].side and each.is_alive]
    for spell in state[who].sheet.spells:
        for target in opponents(state, who) if spell.is_attack else friends:
            yield Cast(who, spell.id, target)


def _extent(state: Fight, command: Cast) -> Extent:
    return space_of(state).extent(0 if _find_spell(state[command.actor], command.spell).touch else None)


def _catches(state: Fight, command: Cast) -> Catch:
    return Catch.of(state, command.actor, _plan(state, command)[1].targets)


RULES = (Rule(Cast, _check_cast, _cast, _candidates, extent=_extent, catches=_catches),)

"""Declaring a feat: its effects hold for the turn, and what is lasting until the next."""

from collections.abc import Iterator

from bolas.encounter.authoring import Effect, EffectAdded, InvalidInput, Modifier, Refused, Rule, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import amount_of, is_modifier
from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES
from bolas.rules.sword_world.decisions.commands import DeclareFeat
from bolas.rules.sword_world.decisions.turns.finding import allies, check_ally
from bolas.rules.sword_world.facts.abilities.granting import Granted
from bolas.rules.sword_world.facts.abilities.primitives import Add, Runs
from bolas.rules.sword_world.facts.events import FeatDeclared
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


def _declarable(fighter: Fighter) -> list[Granted]:
    return [each for each in fighter.abilities if each.ability.declared]


def _names_ally(granted: Granted) -> bool:
    return any(isinstance(each, Runs) and PROCEDURES[each.procedure].names_ally for each in granted.ability.effects)


def _check(state: Fight, command: DeclareFeat) -> Granted:
    fighter = state[command.actor]
    granted = next((each for each in _declarable(fighter) if each.answers_to(command.feat)), None)
    if granted is None:
        known = state.options.abilities.find(command.feat)
        if known is None:
            raise unknown("name", command.feat, [each.name for each in _declarable(fighter)]).at("feat")
        raise Refused("cannot_declare", who=fighter.id, feat=known)
    if _names_ally(granted) != (command.target is not None):
        raise InvalidInput("cover_takes_target").at("target")
    if command.target is not None:
        check_ally(state, fighter.id, command.target)
    if fighter.declared:
        raise Refused("already_declared", who=fighter.id)
    return granted


def _declare(res: Res, command: DeclareFeat) -> None:
    who, granted = command.actor, _check(res.state, command)
    res.emit(FeatDeclared(who, granted.name, command.target))
    if granted.ability.lasting or command.target is not None:
        modifiers = tuple(
            Modifier(stat, amount_of(each.add, res[who], granted))
            for each in granted.ability.lasting
            if isinstance(each, Add) and is_modifier(each)
            for stat in each.to
        )
        res.emit(EffectAdded(who, Effect(granted.name, who, res.state.round + 1, modifiers)))


def _candidates(state: Fight, who: str) -> Iterator[DeclareFeat]:
    for granted in _declarable(state[who]):
        targets = [ally.id for ally in allies(state, who)] if _names_ally(granted) else [None]
        yield from (DeclareFeat(who, granted.name, target) for target in targets)


RULES = (Rule(DeclareFeat, _check, _declare, _candidates),)

"""Declared feats: sets of modifiers given as data, and Cover, which needs code."""

from collections.abc import Iterator

from bolas.encounter.errors import InvalidInput, Refused
from bolas.encounter.events import Effect, EffectAdded, EffectEnded, Modifier, Term
from bolas.encounter.names import fold_name, unknown
from bolas.encounter.rule import Rule
from bolas.rules.sword_world.decisions.actions import allies, check_ally
from bolas.rules.sword_world.decisions.commands import DeclareFeat
from bolas.rules.sword_world.facts.events import AttackCovered, FeatDeclared
from bolas.rules.sword_world.facts.gear import DeclaredFeat
from bolas.rules.sword_world.facts.names import FEATS
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

COVER = "Cover"

_BUILT_IN = (
    DeclaredFeat(name="Power Strike", attack=(Modifier("damage", 4),), lasting=(Modifier("evasion", -2),)),
    DeclaredFeat(name=COVER),
)


def _declarable(fighter: Fighter) -> dict[str, DeclaredFeat]:
    known = [feat for feat in _BUILT_IN if feat.name in fighter.sheet.feats]
    return {FEATS.find(feat.name) or feat.name: feat for feat in (*known, *fighter.sheet.declared_feats)}


def feat_terms(fighter: Fighter, stat: str, *, melee: bool) -> list[Term]:
    """Return what the feat declared this turn does to one figure of an attack."""
    feat = _declarable(fighter).get(fighter.declared) if fighter.declared else None
    if feat is None or (feat.melee_only and not melee):
        return []
    return [Term("effect", each.value, fighter.id, fighter.declared) for each in feat.attack if each.stat == stat]


def take_cover(res: Res, attacker: str, target: str) -> str | None:
    """Return who steps in front of an attack on the target, if anyone. Each Cover takes one attack."""
    for guard in res.state.combatants.values():
        ready = guard.covering == target and guard.active and guard.id != attacker
        if ready and any(effect.name == COVER for effect in guard.effects):
            res.emit(AttackCovered(guard.id, target))
            res.emit(EffectEnded(guard.id, COVER, "used"))
            return guard.id
    return None


def _check(state: Fight, command: DeclareFeat) -> str:
    fighter = state[command.actor]
    own = _declarable(fighter)
    name = FEATS.find(command.feat) or next((n for n in own if fold_name(n) == fold_name(command.feat)), None)
    if name is None:
        raise unknown("name", command.feat, own).at("feat")
    if name not in own:
        raise Refused("cannot_declare", who=fighter.id, feat=name)
    if (name == COVER) != (command.target is not None):
        raise InvalidInput("cover_takes_target").at("target")
    if command.target is not None:
        check_ally(state, fighter.id, command.target)
    if fighter.declared is not None:
        raise Refused("already_declared", who=fighter.id)
    return name


def _declare(res: Res, command: DeclareFeat) -> None:
    who, name = command.actor, _check(res.state, command)
    res.emit(FeatDeclared(who, name, command.target))
    lasting = _declarable(res[who])[name].lasting
    if lasting or name == COVER:
        res.emit(EffectAdded(who, Effect(name, who, res.state.round + 1, lasting)))


def _candidates(state: Fight, who: str) -> Iterator[DeclareFeat]:
    for name in _declarable(state[who]):
        targets = [ally.id for ally in allies(state, who)] if name == COVER else [None]
        yield from (DeclareFeat(who, name, target) for target in targets)


RULES = (Rule(DeclareFeat, _check, _declare, _candidates),)

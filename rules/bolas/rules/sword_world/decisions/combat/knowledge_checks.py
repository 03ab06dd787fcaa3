"""Monster Knowledge: identifying a kind of monster, and finding its weak point."""

from collections.abc import Iterator

from bolas.encounter.authoring import Moment, Refused, Rule, Term
from bolas.rules.sword_world.decisions.abilities.in_play import may, standard_term
from bolas.rules.sword_world.decisions.commands import Identify
from bolas.rules.sword_world.decisions.rolls.checks import Check, improved, make_check
from bolas.rules.sword_world.decisions.rolls.figures import action_terms
from bolas.rules.sword_world.decisions.turns.lookup import check_conscious_character
from bolas.rules.sword_world.facts.events import MonsterStudied
from bolas.rules.sword_world.facts.knowledge import kind_of, knowledge_of, knows
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import KNOWLEDGE_IS_OF_SOMEONE


def _check(state: Fight, command: Identify) -> Monster:
    fighter, target = state[command.actor], state[command.target]
    check_conscious_character(state, fighter.id)
    if not isinstance(target.sheet, Monster) or target.side == fighter.side:
        raise Refused("not_a_foes_monster", target=target.id)
    if knowledge_of(fighter, target) != "untried":
        raise Refused("already_studied", who=fighter.id, target=target.id)
    if target.sheet.reputation is None and not _knows_on_sight(state, fighter, target):
        raise Refused("no_reputation", target=target.id)
    return target.sheet


def _knows_on_sight(state: Fight, fighter: Fighter, target: Fighter) -> bool:
    return may(state, fighter, "know_on_sight", Moment(opponent=target))


def _identify(res: Res, command: Identify) -> None:
    who, monster = command.actor, _check(res.state, command)
    sheet = check_conscious_character(res.state, who)
    usual = Term("knowledge", sheet.knowledge or 0, who)
    base = standard_term(res.state, res[who], usual, Moment(opponent=res[monster.id]))
    weak_point = monster.weak_point if (sheet.classes or {}).get("sage") or base != usual else None
    is_known, is_weak = _knows_on_sight(res.state, res[who], res[monster.id]), False
    if weak_point is not None or not is_known:
        about = Moment(opponent=res[monster.id] if res.state.has(KNOWLEDGE_IS_OF_SOMEONE) else None)
        terms = [base, *action_terms(res.state, res[who], "knowledge", about)]
        goals = [monster.reputation or 0] * (not is_known) + ([weak_point.value] if weak_point else [])
        rank = improved(res, who, "knowledge", make_check(res, who, "knowledge", terms), terms, about, goals).rank
        is_known = is_known or rank >= Check(monster.reputation or 0).rank
        is_weak = is_known and weak_point is not None and rank >= Check(weak_point.value).rank
    res.emit(MonsterStudied(who, monster.id, "weak_point" if is_weak else "identified" if is_known else "unknown"))


def _candidates(state: Fight, who: str) -> Iterator[Identify]:
    kinds: dict[str, str] = {}
    is_sage = bool((getattr(state[who].sheet, "classes", None) or {}).get("sage"))
    for each in state.present() if isinstance(state[who].sheet, Character) else ():
        is_known_of = isinstance(each.sheet, Monster) and each.sheet.reputation is not None
        is_new = is_known_of and each.side != state[who].side and knowledge_of(state[who], each) == "untried"
        # Once the side knows a monster, only a Sage has anything left to find: its weak point.
        if is_new and not knows(state, state[who].side, each, "weak_point" if is_sage else "identified"):
            kinds.setdefault(kind_of(each), each.id)
    return (Identify(who, target) for target in kinds.values())


RULES = (Rule(Identify, _check, _identify, _candidates, off_turn=lambda state: True),)

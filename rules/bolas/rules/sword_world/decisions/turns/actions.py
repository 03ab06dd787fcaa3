"""What a turn allows: one move, then one Major Action for each section that is still up, and any that abilities add."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from bolas.encounter.authoring import ActorCommand, Refused, Reminded, Rule, changed, since
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import check_allowed, in_play, is_lost
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.orders import check_orders
from bolas.rules.sword_world.facts.abilities.primitives import Extra
from bolas.rules.sword_world.facts.events import CooldownBegan, MajorActionSpent
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.machines import MAJOR_ACTION
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, stunt_lacking
from bolas.rules.sword_world.versions.corrections import NO_TURNS_AFTERWARDS, REMINDERS
from bolas.rules.sword_world.versions.tallies import record

K = TypeVar("K", bound=ActorCommand)


@for_one_state
def _majors_left(state: Fight, fighter: Fighter) -> tuple[dict[str, int], int]:
    """Return the Major Actions that each standing section has left of its own, and those that any may take."""
    allowed: Counter[str | None] = Counter(fighter.hp.keys())
    for each in in_play(state, fighter, Extra, about=("action",)):
        allowed[each.granted.section if each.owner.id == fighter.id else None] += each.total(each.effect.times)
    left = {section: allowed[section] - fighter.majors_spent.count(section) for section in fighter.hp}
    shared = allowed[None] + sum(count for count in left.values() if count < 0)
    return {section: max(0, left[section]) for section in fighter.standing}, shared


def ready_sections(state: Fight, fighter: Fighter) -> list[str]:
    """Return the sections that are up and have a Major Action to take: first those that have their own."""
    if state.over:
        return fighter.standing
    own, shared = _majors_left(state, fighter)
    return sorted((section for section in own if own[section] or shared > 0), key=lambda section: not own[section])


@for_one_state
def check_major_action(state: Fight, fighter: Fighter, section: str | None = None) -> None:
    """Refuse unless this section, or with None any section, has a Major Action. After the fight there is no count."""
    if section is not None and find_section(fighter, section) not in fighter.standing:
        raise Refused("section_down", who=fighter.id, section=section)
    if state.over:
        return
    if not MAJOR_ACTION.allows(fighter.major_action, "take"):
        raise Refused("after_full_move", who=fighter.id)
    check_allowed(state, fighter, "major_action")
    if fighter.sheet.owner:
        check_orders(state, fighter, section)
    own, shared = _majors_left(state, fighter)
    if sum(own.values()) + shared <= fighter.majors_spent.count(None) or (section and not own[section] and shared < 1):
        raise Refused("major_action_spent", who=fighter.id)


def spend_major_action(res: Res, who: str, section: str | None = None) -> None:
    if not res.state.over:
        res.emit(MajorActionSpent(who, section))
    end_effects_at(res, who, "major_action")


def check_minor_action(state: Fight, fighter: Fighter) -> None:
    check_allowed(state, fighter, "minor_action")


def minor(rule: Rule[Fighter, K]) -> Rule[Fighter, K]:
    """Return a rule that is also refused to someone who can take no Minor Action."""

    def check(state: Fight, command: K) -> None:
        rule.check(state, command)
        check_minor_action(state, state[command.actor])

    return changed(rule, check=check)


def check_limited_move(fighter: Fighter) -> None:
    """Refuse a spell or a shot after anything more than a Limited Move."""
    if fighter.movement == "normal":
        raise Refused("after_normal_move", who=fighter.id)


@since(NO_TURNS_AFTERWARDS)
def is_after_the_fight(state: Fight) -> bool:
    """Tell whether healing and searching now need no turn."""
    return state.over


def is_in_preparation(state: Fight) -> bool:
    """Tell whether the fight's first turn is still to begin. One spent in hiding does not count, or it would show."""
    if state.round != 1 or state.over:
        return False
    seen = (each for each in state.combatants.values() if not each.hidden)
    return not any(each.turn in ("acting", "done") or each.id == state.last_actor for each in seen)


def check_after_the_fight(state: Fight) -> None:
    if not state.over:
        raise Refused("not_during_a_fight")


def check_ready(state: Fight, fighter: Fighter, granted: Granted) -> None:
    """Refuse an ability that is sitting out its turns, or whose section is down."""
    if granted.section not in (None, *fighter.standing):
        raise Refused("section_down", who=fighter.id, section=granted.section)
    if granted.entry.guards and is_lost(fighter, granted):
        fallen = next((each for each in granted.entry.guards if fighter.hp[each] <= 0), granted.entry.guards[0])
        raise Refused("section_down", who=fighter.id, section=fallen)
    if fighter.sheet.owner and (stunt := stunt_lacking(state, fighter, granted)):
        raise Refused("needs_feat", who=fighter.sheet.owner, feat=stunt)
    for each in () if state.over else fighter.cooldowns:
        if (each.ability, each.section) == (granted.name, granted.section) and state.round < each.ready_in:
            raise Refused("cooling_down", who=fighter.id, ability=granted.name, round=each.ready_in)


@since(REMINDERS)
def remind_of(res: Res, who: str, granted: Granted, targets: Sequence[str] = ()) -> None:
    """Tell the GM of a manual ability as it comes into play, where it does not itself say what to rule and when."""
    if granted.ability.manual and not granted.ability.reminds:
        text = " ".join(getattr(granted.ability, "text", ())) or None
        res.emit(Reminded(who, granted.name, text, tuple(dict.fromkeys(each for each in targets if each != who))))


def start_cooldown(res: Res, who: str, granted: Granted) -> None:
    use = granted.ability.use
    if turns := granted.ability.cooldown or (use.cooldown if use else None):
        # Combat Preparation counts as the turn before the first.
        ready_in = res.state.round + turns + (not (use and use.preparation and is_in_preparation(res.state)))
        record(res, CooldownBegan(who, granted.name, ready_in, granted.section))

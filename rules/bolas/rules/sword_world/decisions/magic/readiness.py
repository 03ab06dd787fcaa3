"""Whether someone can use an ability now, whomever it is at: the action, the voice and the implement."""

from typing import NamedTuple

from bolas.encounter.authoring import Moment, Refused, by_identity, changed
from bolas.rules.sword_world.decisions.abilities.in_play import (
    LANGUAGE,
    NO_METAMAGIC,
    in_play,
    may,
    multiples,
    scope_of,
)
from bolas.rules.sword_world.decisions.abilities.names import EARNED_BY
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.decisions.turns.actions import (
    check_after_the_fight,
    check_limited_move,
    check_minor_action,
    check_ready,
    ready_sections,
)
from bolas.rules.sword_world.decisions.turns.extras import find_extra
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.orders import check_may_cast, check_urge
from bolas.rules.sword_world.facts.abilities.primitives import Call, Forbid, Harm, Seize, Wall
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter
from bolas.rules.sword_world.versions.corrections import EVOKERS_DO_NOT_RUN

_NEAR = 10


class Ready(NamedTuple):
    """An ability that a `section` can use, with the `moment` of it, and as a Minor Action if `is_minor`."""

    granted: Granted
    usage: Usage
    section: str
    moment: Moment
    is_minor: bool
    cost: tuple[tuple[str, int], ...]
    """What it costs in HP and counters."""
    mp: int
    value: int | None = None
    """What its user chose: an amount to spend, or the worth of a rank of cards."""


def as_ready(
    state: Fight, user: Fighter, granted: Granted, section: str | None, value: int | None, *, is_minor: bool = False
) -> Ready:
    usage = granted.usage
    figures = {"spell_level": granted.ability.level, "use_mp": usage.mp, "circle": usage.circle}
    moment = Moment(circumstances_of_use(granted), section=section).with_also(**figures)
    if (altered := _as_altered(state, user, usage, moment)) is not usage:
        granted = changed(granted, ability=changed(granted.ability, use=altered))
        moment = moment._replace(circumstances=circumstances_of_use(granted))
    cost = LANGUAGE.cost_of(scope_of(state, user, granted, moment, value))
    mp = cost.pop("mp", 0)
    return Ready(granted, granted.usage, section or "", moment, is_minor, tuple(cost.items()), mp, value)


def _as_altered(state: Fight, user: Fighter, usage: Usage, moment: Moment) -> Usage:
    """Return a use with the reach and the resistance that its user's other abilities give it."""
    if usage.circle and (wider := multiples(state, user, moment).get("radius")):
        usage = usage.widened(wider[0] - 1)
    if usage.shape == "touch" and may(state, user, "touch_at_range", moment):
        usage = changed(usage, shape="shot", range=_NEAR)
    if usage.resist == "half" and may(state, user, "irresistible", moment):
        do = tuple(changed(each, critical=NO_CRITICAL) if isinstance(each, Harm) else each for each in usage.do)
        usage = changed(usage, resist="none", do=do)
    return usage


@by_identity
def circumstances_of_use(granted: Granted) -> frozenset[str]:
    ability, usage = granted.ability, granted.usage
    is_wide = usage.most is not None or usage.shape == "line" or usage.who not in (None, "self", "targets", "opponent")
    is_at_range = "self" not in (usage.target, usage.who) and usage.shape not in ("touch", "around")
    is_kept_up = any(isinstance(each, Call | Seize | Wall) and each.rounds for each in usage.do)
    holds = {
        "spell": ability.kind == "spell" and not usage.breath,
        **{kind: ability.kind == kind for kind in ("evocation", "song", "finale", "technique", "skill")},
        "breath": usage.breath,
        "negated": usage.resist == "neg",
        "stated": granted.entry.standard_value is not None,
        "shot": usage.shape == "shot",
        "area": is_wide,
        "line": usage.shape == "line",
        "single": is_at_range and not (is_wide or usage.up_to),
        "at_range": is_at_range,
        "timed": (usage.duration is not None or is_kept_up) and usage.exempt != "lengthening",
        "gods_own": bool(ability.gods),
        "rolled": not usage.certain,
        "harmful": usage.has_figure and usage.is_harmful,
        "healing": usage.heals or usage.wakes,
        "weak": usage.weak,
        "symbolic_lore": usage.symbolic_lore,
        NO_METAMAGIC: usage.symbolic_lore or usage.exempt == "metamagic",
        "touch": usage.shape == "touch",
        "unresistable": usage.resist == "none",
        "bludgeoning": usage.element == "impact",
        "ranged": usage.resisted_by == "evasion" and usage.shape == "shot",
        "melee": usage.resisted_by == "evasion" and usage.shape == "touch",
    }
    own = (usage.element, usage.second_element, ability.school, *usage.counts_as)
    return frozenset(each for each in (*filter(holds.get, holds), *own) if each)


def check_ready_to_use(
    state: Fight, user: Fighter, granted: Granted, section: str | None, value: int | None, *, is_minor: bool
) -> Ready:
    usage = granted.usage
    if section is not None and granted.section not in (None, find_section(user, section)):
        raise Refused("not_that_section", who=user.id, ability=granted.name, section=granted.section)
    section = section or granted.section or _acting_section(state, user, granted)
    ready = as_ready(state, user, granted, section, value, is_minor=is_minor)
    moment, extra = ready.moment, None
    check_ready(state, user, granted)
    if usage.action == "ten_minutes":
        check_after_the_fight(state)
    elif is_minor:
        check_minor_action(state, user)
    else:
        if extra := find_extra(state, user, "cast", moment):
            ready = ready._replace(moment=moment.with_also(EARNED_BY + extra.ability))
        check_urge(user, granted.answers_to)
    if granted.ability.kind == "spell" or usage.breath:
        _check_voice(state, user, section)
    if "spell" in moment.circumstances:
        check_may_cast(state, user)
        for each in in_play(state, user, Forbid, moment, ("cast",)):
            if each.effect.refusal != "silenced" or not may(state, user, "cast_silently"):
                raise LANGUAGE.refusal(each, user)
        check_limited_move(user)
        if user.movement == "full":
            raise Refused("after_full_move", who=user.id)
    if granted.ability.kind != "spell":
        LANGUAGE.check_allowed(state, user, "use", moment)
    if granted.ability.kind == "evocation" and user.movement == "full" and state.has(EVOKERS_DO_NOT_RUN):
        raise Refused("evocation_or_full_move", who=user.id)
    if usage.needs_move and user.movement != "normal":
        raise Refused("needs_a_run", who=user.id, ability=granted.name)
    _check_implement(user, usage.implement)
    _check_uses(state, user, granted, usage)
    if granted.ability.kind == "evocation" and user.has_used("evocation") and (not extra or granted.name in user.used):
        raise Refused("one_evocation", who=user.id)
    if usage.step and usage.step > (highest := _highest_step(state, user, usage)):
        raise Refused("step_too_high", who=user.id, ability=granted.name, limit=highest)
    cost = dict(ready.cost)
    LANGUAGE.check_cost(scope_of(state, user, granted, moment), cost)
    if cost.get("hp", 0) > max(0, user.hp[section]):
        raise Refused("not_enough_hp", who=user.id)
    return ready


def _check_voice(state: Fight, user: Fighter, section: str) -> None:
    if _is_silenced(user, section):
        raise Refused("neck_bound", who=user.id)
    if user.submerged and user.breathing != "breathing" and not may(state, user, "cast_silently"):
        raise Refused("under_water", who=user.id)


def _check_implement(user: Fighter, implement: str | None) -> None:
    if implement is not None and implement not in user.holding:
        raise Refused("not_holding", who=user.id, item=implement)
    if implement is not None and user.is_bound("weapon", implement):
        raise Refused("item_bound", who=user.id, item=implement)


def _check_uses(state: Fight, user: Fighter, granted: Granted, usage: Usage) -> None:
    if usage.daily and user.uses_spent.get(granted.name, 0) >= scope_of(state, user, granted).amount(usage.daily):
        raise Refused("no_uses_left", who=user.id, ability=granted.name)
    if usage.once_a_turn and granted.name in user.used:
        raise Refused("once_a_turn", who=user.id, ability=granted.name)
    for each in user.abilities if usage.group and user.used else ():
        if each.name in user.used and each.ability.use and each.usage.group == usage.group:
            raise Refused("one_of_a_group", who=user.id, ability=granted.name, other=each.name)


def _highest_step(state: Fight, user: Fighter, usage: Usage) -> int:
    """Last round's use opens the next step of its sequence, and those below its own of any other."""
    last = user.abilities.by_name[user.last_step].usage if user.last_step else None
    if last is None or last.group != usage.group or user.stepped_in != state.round - 1:
        return 1
    follows = last.sequence == usage.sequence or None in (last.sequence, usage.sequence)
    return max(1, (last.step or 0) + (1 if follows else -1))


def _heads(user: Fighter) -> list[str]:
    return [each.id for each in user.sheet.sections if each.uses == "head"] if isinstance(user.sheet, Monster) else []


def _is_silenced(user: Fighter, section: str) -> bool:
    """A bound neck silences the whole creature, except that each of several heads has a neck of its own."""
    heads = _heads(user)
    other_heads = [head for head in heads if head != section] if section in heads else []
    return any(each.location == "neck" and each.section not in other_heads for each in user.bindings)


def _acting_section(state: Fight, user: Fighter, granted: Granted) -> str:
    """Return whose action a use takes where nothing says: for a skill, a section that has no attack to lose."""
    if isinstance(user.sheet, Monster) and granted.ability.kind == "skill" and not granted.usage.breath:
        idle = [each.id for each in user.sheet.sections if each.accuracy is None]
        for section in (each for each in ready_sections(state, user) if each in idle):
            return section
    return _casting_section(state, user)


def _casting_section(state: Fight, user: Fighter) -> str:
    """Return the section that speaks: one that has earned a spell, or else a head that can still act, if any."""
    earned = [each.section for each in user.earned if each.do == "cast"]
    ready = ready_sections(state, user)
    heads = [head for head in _heads(user) if head in ready and not _is_silenced(user, head)]
    return (earned or heads or ready or [find_section(user, None)])[0]

"""Checks the use of a spell, a skill, a technique, an evocation or an item, and settles all that it needs."""

from collections.abc import Sequence
from typing import Any

from bolas.encounter.abilities.playing import check_use
from bolas.encounter.authoring import (
    InPlay,
    InvalidInput,
    Moment,
    Point,
    Refused,
    Term,
    frozen_keywords,
    limits,
    since,
    total_of,
)
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import (
    LANGUAGE,
    NO_METAMAGIC,
    added,
    check_allowed,
    in_play,
    may,
    multiples,
    scope_of,
)
from bolas.rules.sword_world.decisions.abilities.timed_effects import check_choice
from bolas.rules.sword_world.decisions.commands import Prepare, Use
from bolas.rules.sword_world.decisions.magic.costs import cards_for, check_cards, check_payment, cost_terms
from bolas.rules.sword_world.decisions.magic.places import check_where
from bolas.rules.sword_world.decisions.magic.readiness import Ready, check_ready_to_use
from bolas.rules.sword_world.decisions.magic.summoning import plan_call, stones_for
from bolas.rules.sword_world.decisions.space import space_for, space_of
from bolas.rules.sword_world.decisions.space.nowhere import Where
from bolas.rules.sword_world.decisions.turns.actions import is_in_preparation
from bolas.rules.sword_world.decisions.turns.reach import check_inside, check_within, sight_of, stretched
from bolas.rules.sword_world.decisions.turns.strays import Scatter, circle_scatter, scatter_of
from bolas.rules.sword_world.decisions.turns.targets import Reach, Struck, find_targets, named_targets, spread_of
from bolas.rules.sword_world.facts.abilities.primitives import Conditional, Forbid
from bolas.rules.sword_world.facts.abilities.usage import Spell, Usage
from bolas.rules.sword_world.facts.basics.names import RANKS
from bolas.rules.sword_world.facts.basics.target import Target
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.sheets import Servant
from bolas.rules.sword_world.facts.state import Fight, Fighter
from bolas.rules.sword_world.versions.corrections import BURSTS_SPARE_THEIR_USER, CASTER_AT_THE_CENTRE

_ANY_NUMBER = Reach(limits.NUMBER)


@frozen_keywords
class UsePlan:
    """A use that has passed every check. `rank` is that of an evocation's cards."""

    who: str
    ready: Ready
    targets: tuple[Struck, ...]
    cost: tuple[Term, ...] = ()
    stones: tuple[int, ...] = ()
    rank: str | None = None
    cards: int | None = None
    choice: str | None = None
    centre: Point | None = None
    metres: int | None = None
    where: Where = Where()
    servant: Servant | None = None

    def scatter(self, state: Fight) -> Scatter:
        return scatter_of(state, self.who, self.ready.usage, self.ready.moment, self.targets, self.centre, self.metres)

    def scope(self, state: Fight) -> InPlay[Any]:
        ready = self.ready
        return scope_of(state, state[self.who], ready.granted, ready.moment, ready.value)


def is_by_hand(granted: Granted) -> bool:
    """Tell whether all that a use does is the GM's to rule, so that it may name anyone, or nobody."""
    usage = granted.usage
    return bool(granted.ability.manual and (usage.certain or granted.ability.utility) and not usage.on_targets)


def reach_of(state: Fight, user: Fighter, ready: Ready) -> Reach:
    usage = ready.usage
    if usage.shape == "line":
        # Where there are places the dice say who else is on the line, and without them the GM does.
        return Reach(1 if space_for(state.options).has_bystanders else limits.NUMBER)
    if usage.most is not None:
        return Reach() if may(state, user, "converge", ready.moment) else Reach(usage.most, whole=True)
    if usage.up_to:
        return Reach(usage.up_to)
    if not usage.takes_targets or (is_by_hand(ready.granted) and usage.target is None):
        return _ANY_NUMBER
    if usage.action == "either":
        return Reach(1 if ready.is_minor else limits.NUMBER)
    most = 1 if NO_METAMAGIC in ready.moment.circumstances else spread_of(state, user, ready.moment).most
    return Reach(most, whole=most > 1 and usage.target == "every_section")


def _is_for_oneself_by_default(granted: Granted) -> bool:
    usage, kind = granted.usage, granted.ability.kind
    is_blessing = kind in ("spell", "evocation") and not (usage.is_harmful or usage.target == "other")
    # A sheet's own spell does not always say whom it is meant for.
    is_meant = usage.target == "self" or usage.shape == "around" or kind == "item"
    needs_nobody = not usage.on_targets and (bool(usage.do) or bool(granted.ability.manual))
    return is_meant or needs_nobody or (is_blessing and not isinstance(usage, Spell))


def _is_minor(state: Fight, user: Fighter, granted: Granted, command: Use) -> bool:
    action = granted.usage.action
    if command.major is not None and action != "either" and granted.definition.use is not None:
        raise InvalidInput("argument_not_taken", ability=granted.name).at("major")
    if isinstance(command, Prepare):
        return True
    if granted.ability.kind == "item" and action is None and command.target in (None, user.id):
        return may(state, user, "quick_potion") and not user.has_used("item") and _has_minor_actions(state, user)
    if action == "either" and command.major is None:
        is_earned = any(granted.ability.kind in each.next for each in user.earned)
        return len(command.targets) < 2 and not is_earned and _has_minor_actions(state, user)
    return action == "minor" or command.major is False


def _has_minor_actions(state: Fight, user: Fighter) -> bool:
    return not in_play(state, user, Forbid, about=("minor_action",))


@for_one_state
def _prepared(
    state: Fight, who: str, place: int, section: str | None, is_minor: bool, value: int | None
) -> tuple[Ready, Reach, int | None]:
    """Return what does not depend on the targets: a menu asks this once for each of them."""
    user = state[who]
    ready = check_ready_to_use(state, user, user.abilities[place], section, value, is_minor=is_minor)
    return ready, reach_of(state, user, ready), range_of(state, user, ready)


def range_of(state: Fight, user: Fighter, ready: Ready) -> int | None:
    """Return how far a use reaches: 0 for touch or for its user's own circle, and None for any distance."""
    usage = ready.usage
    metres = 0 if usage.shape == "around" else usage.range
    if usage.shape == "touch":
        return max(0, total_of(added(state, user, "touch_range", moment=ready.moment)))
    if usage.shape == "shot":
        metres = space_of(state).range_of(metres, "long")
    metres = stretched(state, user, metres, ready.moment)
    return metres and metres * multiples(state, user, ready.moment).get("range", (1,))[0]


@for_one_state
def _cost(
    state: Fight, who: str, place: int, section: str | None, is_minor: bool, value: int | None, targets: int
) -> tuple[Term, ...]:
    return tuple(cost_terms(state, state[who], _prepared(state, who, place, section, is_minor, value)[0], targets))


def _cost_by_target(scope: InPlay[Any], ready: Ready, targets: Sequence[Struck]) -> tuple[Term, ...]:
    """Return the MP of a use that costs more against some than others, and for any other nothing."""
    mp, state = (ready.usage.cost or {}).get("mp"), scope.state
    if not (mp and LANGUAGE.names.amount(mp).is_about("opponent")):
        return ()
    costs = (scope.at(state, at.who, ready.moment._replace(opponent=state[at.who])).amount(mp) for at in targets)
    return tuple(term for each in costs for term in cost_terms(state, scope.owner, ready._replace(mp=max(0, each)), 1))


def _how(state: Fight, place: int, command: Use) -> tuple[str, int, str | None, bool, int | None]:
    user = state[command.actor]
    granted = user.abilities[place]
    value = granted.usage.value_for(command.rank, command.spend)
    return user.id, place, command.section, _is_minor(state, user, granted, command), value


def check_unaimed(state: Fight, place: int, command: Use) -> None:
    """Refuse a use for whatever would refuse it at any target."""
    _check_phase(state, state[command.actor], state[command.actor].abilities[place], command)
    _prepared(state, *_how(state, place, command))


def is_for_preparation(state: Fight, granted: Granted) -> bool:
    """Under 2.0, which has no Combat Preparation, only what has no other time is."""
    marked = granted.ability.use and granted.usage.preparation
    return marked == "only" or (marked == "also" and state.options.edition == "2.5")


def _check_phase(state: Fight, user: Fighter, granted: Granted, command: Use) -> None:
    if not isinstance(command, Prepare):
        if granted.usage.preparation == "only":
            raise Refused("only_in_preparation", ability=granted.name)
    elif not is_in_preparation(state):
        raise Refused("preparation_is_over")
    elif command.major or not is_for_preparation(state, granted):
        raise Refused("not_in_preparation", ability=granted.name)
    elif granted.ability.kind == "evocation":
        # No turn keeps count, but each of these leaves an effect.
        made = (effect.name for each in state.present() for effect in each.effects if effect.source == user.id)
        if any(each.ability.kind == "evocation" for each in filter(None, map(user.abilities.by_name.get, made))):
            raise Refused("one_evocation", who=user.id)


def plan_use(state: Fight, place: int, command: Use) -> UsePlan:
    """Check a use of the ability at this `place` among the actor's."""
    user = state[command.actor]
    granted, named = user.abilities[place], named_targets(command)
    usage = granted.usage
    _check_phase(state, user, granted, command)
    is_spreading = _spreads_from_its_user(state, usage)
    is_unaimed = not named and (command.centre is not None or (is_spreading and space_of(state).has_bystanders))
    if command.centre is not None and (
        named or not space_of(state).circle_of(usage) or usage.shape in ("around", "line")
    ):
        raise (
            InvalidInput("centre_or_targets") if named else InvalidInput("argument_not_taken", ability=granted.name)
        ).at("centre")
    if not named and (
        is_unaimed or not usage.takes_targets or (_is_for_oneself_by_default(granted) and not is_spreading)
    ):
        named = (Target(user.id, granted.section or command.section),)
    # Slips in the names come before any refusal.
    find_targets(state, user.id, named, _ANY_NUMBER, listed=bool(command.targets))
    if command.rank is not None and not usage.ranks:
        raise InvalidInput("argument_not_taken", ability=granted.name).at("rank")
    if command.spend is not None and not usage.spend:
        raise InvalidInput("argument_not_taken", ability=granted.name).at("spend")
    if command.spend is not None and not usage.spend[0] <= command.spend <= usage.spend[1]:
        raise InvalidInput("out_of_range", value=command.spend, low=usage.spend[0], high=usage.spend[1]).at("spend")
    choice = check_choice(granted, command.choice)
    how = _how(state, place, command)
    ready, reach, metres = _prepared(state, *how)
    if is_unaimed:
        targets = _in_the_circle(state, user, ready, command.centre, metres)
    else:
        targets = find_targets(state, user.id, named, reach, listed=bool(command.targets))
    scope = scope_of(state, user, granted, ready.moment, ready.value)
    picked = [each.who for each in targets] or [user.id]
    # A circle that names nobody takes in those whom it is not for, too, and does nothing to them.
    if not (is_unaimed and usage.takes_targets and picks_its_targets(usage)):
        picked = check_use(LANGUAGE, scope, picked)
    if not usage.takes_targets:
        targets = sections_picked(state, user, usage, picked)
    if _covers_its_user(state, usage) and user.id not in picked and len(targets) < reach.most:
        targets.append(Struck(user.id, ready.section))
    if usage.target == "entire":
        targets = list({each.who: each for each in targets}.values())
    if usage.one_a_side:
        # The foe comes first, since what the friend gets turns on that.
        targets = sorted(targets, key=lambda at: state[at.who].side == user.side)
        if len({state[at.who].side == user.side for at in targets}) < len(targets):
            raise Refused("one_a_side", ability=granted.name)
    if usage.takes_targets and not is_unaimed:
        check_targets(state, user, ready, targets, metres)
    where = Where(command.to, command.area)
    if any(where):
        check_where(scope, where, (each.who for each in targets), metres)
    calling = plan_call(scope, command.servant)
    stones = stones_for(scope, calling, tuple(filter(None, (command.stone, command.second_stone))))
    cost = _cost_by_target(scope, ready, targets) or _cost(state, *how, len(targets))
    cost += (Term("servant", more, user.id),) if (more := calling.mp + calling.stone) else ()
    check_payment(state, user, total_of(cost), stones, ready.moment)
    rank = (command.rank or RANKS[0]) if usage.ranks else None
    cards = cards_for(state, user, ready, len(targets) if usage.takes_targets and not usage.zone else 1)
    check_cards(user, usage, rank, cards)
    if usage.delayed or not scope.holds(Conditional(when=usage.works_when)):
        targets = []
    return UsePlan(
        who=user.id,
        ready=ready,
        targets=tuple(targets),
        cost=cost,
        stones=stones,
        rank=rank,
        cards=cards,
        choice=choice,
        centre=command.centre,
        metres=metres,
        where=where,
        servant=calling.servant,
    )


def sections_picked(state: Fight, user: Fighter, usage: Usage, picked: Sequence[str]) -> list[Struck]:
    """Return the targets of a use that has a `who`."""
    others = (who for who in picked if who != user.id or usage.target != "other")
    return [Struck(who, each) for who in others for each in state[who].standing or list(state[who].hp)[:1]]


@since(BURSTS_SPARE_THEIR_USER)
def _spreads_from_its_user(state: Fight, usage: Usage) -> bool:
    return usage.shape == "around" and usage.is_harmful


@since(CASTER_AT_THE_CENTRE)
def _covers_its_user(state: Fight, usage: Usage) -> bool:
    return usage.shape == "around" and not usage.is_harmful and usage.target != "other"


def _in_the_circle(state: Fight, user: Fighter, ready: Ready, centre: Point | None, metres: int | None) -> list[Struck]:
    """Return whom its user can see in a circle about a point, or about themselves. One who may spare others does."""
    usage, radius = ready.usage, ready.usage.circle or 0
    if may(state, user, "converge", ready.moment):
        raise InvalidInput("missing_key", name="target")
    if centre is not None:
        space_of(state).check_centre(state, user, centre, metres, radius, sight_of(state, user))
    inside = circle_scatter(
        state, user.id, (), centre or user, radius, limits.NUMBER, spares_user=centre is None
    ).chances
    seen = [each for each in inside if state[each.who].side == user.side or not state[each.who].hidden]
    if may(state, user, "spare_bystanders", ready.moment):
        return [each for each in seen if (state[each.who].side != user.side) == usage.is_harmful][: usage.most]
    return seen


def picks_its_targets(usage: Usage) -> bool:
    """Tell whether a use's conditions say whom it is for."""
    return not LANGUAGE.names.condition(*usage.conditions).reads.isdisjoint(("each", "opponent"))


def has_had(target: Fighter, ready: Ready) -> bool:
    """Tell whether someone has been the target of a use too lately to be so again. Names count up to a slash."""
    period = ready.usage.per_target
    had = (target.had if period == "hour" else target.uses_spent) if period else ()
    return any(each.partition("/")[0] == ready.granted.name.partition("/")[0] for each in had)


@for_one_state
def _may_be_barred(state: Fight, user: Fighter, target: Fighter) -> bool:
    """Tell whether anything could keep a use of any kind from a target. Mostly nothing can."""
    ends = (user, target, ("target", "attack")), (target, user, ("being_targeted", "being_attacked"))
    return any(in_play(state, one, Forbid, Moment(opponent=other), deeds, whenever=True) for one, other, deeds in ends)


def check_targets(state: Fight, user: Fighter, ready: Ready, targets: Sequence[Struck], metres: int | None) -> None:
    usage, name, circle = ready.usage, ready.granted.name, space_of(state).circle_of(ready.usage)
    for each in targets:
        target = state[each.who]
        is_drunk = ready.granted.ability.kind == "item" and usage.action is None and usage.target != "other"
        if target is not user and (usage.target == "self" or (is_drunk and target.can_act and not state.over)):
            raise Refused("only_on_oneself", who=user.id, ability=name)
        if target is user and usage.target == "other":
            raise Refused("self_target", who=user.id)
        # Only a circle's centre need be in range, and that is its first target or its user.
        if not circle or (each is targets[0] and not (usage.shape == "around" and space_of(state).moves_add_up)):
            check_within(state, user, target, metres, is_piercing=usage.shape == "line")
        if has_had(target, ready) and not circle:
            raise Refused("had_it_already", who=target.id, ability=name, period=usage.per_target)
        if not _may_be_barred(state, user, target):
            continue
        moment = ready.moment._replace(opponent=target, opponent_section=each.section)
        if target is not user and not circle:
            check_allowed(state, user, "target", moment)
            check_allowed(state, target, "being_targeted", moment.turned(user))
        if usage.resisted_by == "evasion":
            check_allowed(state, user, "attack", moment)
            check_allowed(state, target, "being_attacked", moment.turned(user))
    if circle:
        centre = user if usage.shape == "around" else state[targets[0].who]
        check_inside(state, [state[each.who] for each in targets], centre, circle)

"""The commands that use an ability: `cast`, `use` and `use_item`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from bolas.encounter.abilities.playing import check_use
from bolas.encounter.authoring import (
    ActorCommand,
    Argument,
    Catch,
    Command,
    Extent,
    Refused,
    Rule,
    Ways,
    changed,
    total_of,
    unknown,
)
from bolas.rules.sword_world.decisions.abilities.cache import for_one_state
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, in_play, may, scope_of
from bolas.rules.sword_world.decisions.abilities.procedure import procedures_of
from bolas.rules.sword_world.decisions.combat import attack, declaring
from bolas.rules.sword_world.decisions.combat.initiative import count_again
from bolas.rules.sword_world.decisions.commands import NAME_KEYS, Attack, Cast, DeclareFeat, Prepare, Use, UseItem
from bolas.rules.sword_world.decisions.magic.casting import perform
from bolas.rules.sword_world.decisions.magic.costs import cost_terms, kinds_of_card
from bolas.rules.sword_world.decisions.magic.places import reach_of_places
from bolas.rules.sword_world.decisions.magic.planning import (
    UsePlan,
    check_targets,
    check_unaimed,
    is_by_hand,
    is_for_preparation,
    plan_use,
    range_of,
    reach_of,
)
from bolas.rules.sword_world.decisions.magic.readiness import Ready, as_ready
from bolas.rules.sword_world.decisions.magic.summoning import call_in, callable_by
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.turns.actions import is_after_the_fight, is_in_preparation
from bolas.rules.sword_world.decisions.turns.lookup import allies, find_section, opponents
from bolas.rules.sword_world.decisions.turns.targets import (
    Among,
    Struck,
    catch_of,
    named_targets,
    passes,
    targets_argument,
)
from bolas.rules.sword_world.facts.abilities.definition import is_against_foes
from bolas.rules.sword_world.facts.abilities.primitives import Forbid, HasAttack
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.basics.names import RANKS
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, servants

_MOST_AMOUNTS = 4


def _plays(do: str, granted: Granted) -> bool:
    return granted.ability.use is not None and do in (Use.do, Prepare.do, granted.listed_under)


@for_one_state
def _usable(state: Fight, user: Fighter, do: str) -> dict[str, list[tuple[int, Granted]]]:
    found: dict[str, list[tuple[int, Granted]]] = {}
    for place, each in enumerate(user.abilities):
        if _plays(do, each):
            found.setdefault(each.name, []).append((place, each))
    return found


@for_one_state
def _place_of(state: Fight, user: Fighter, do: str, typed: str, section: str | None) -> int | None:
    """Return where the ability that a command names is among someone's: of several, the one that fits best."""
    usable = _usable(state, user, do)
    named = usable.get(typed) or sorted(
        (pair for pairs in usable.values() for pair in pairs if pair[1].answers_to(typed)), key=lambda pair: pair[0]
    )

    def misfit(granted: Granted) -> tuple[bool, ...]:
        own = granted.section
        return (
            granted.listed_under != do,
            section not in (None, own),
            own not in (None, *user.standing),
            own is not None and own in user.majors_spent,
        )

    return min(named, key=lambda pair: misfit(pair[1]))[0] if named else None


def _find(state: Fight, do: str, command: Use) -> int:
    user, key = state[command.actor], NAME_KEYS[do]
    place = _place_of(state, user, do, command.ability, command.section)
    if (
        place is not None
        and user.abilities[place].ability.kind == "item"
        and user.abilities[place].name not in user.supplies
    ):
        raise Refused("none_left", who=user.id, item=user.abilities[place].name)
    if place is not None:
        return place
    for each in (each for each in user.abilities if each.answers_to(command.ability)):
        raise Refused("nothing_to_use", ability=each.name)
    if command.ability in user.supplies:
        raise Refused("nothing_to_use", ability=command.ability)
    known = state.options.abilities.find(command.ability)
    if known is not None:
        raise Refused("none_left" if key == "item" else "not_known", who=user.id, item=known, ability=known)
    own = [each.name for each in user.abilities if _plays(do, each)]
    raise unknown({"ability": "name"}.get(key, key), command.ability, own).at(key)


def _as_use(command: Cast | UseItem) -> Use:
    if isinstance(command, UseItem):
        return Use(command.actor, command.item, command.target)
    arguments = dict(vars(command))
    return Use(ability=arguments.pop("spell"), **arguments)


def _plan(state: Fight, command: Cast | Use | UseItem) -> UsePlan:
    use = command if isinstance(command, Use) else _as_use(command)
    return plan_use(state, _find(state, command.do, use), use)


@for_one_state
def plan_of(state: Fight, command: Cast | Use | UseItem) -> UsePlan | None:
    """Return the plan of a legal command, unless it only stands for another."""
    return None if isinstance(command, Use) and _meant_by(state, command) else _plan(state, command)


def _meant_by(state: Fight, command: Use) -> tuple[Rule[Fighter, Any], ActorCommand] | None:
    """Return the declaration, the attack or the trait's own command that `use` stands for, if it does."""
    if isinstance(command, Prepare):
        return None
    for each in (
        each for each in state[command.actor].abilities if each.ability.use is None and each.answers_to(command.ability)
    ):
        if each.ability.declared and not state.over:
            targets = tuple(named.target for named in command.targets)
            return declaring.RULES[0], DeclareFeat(
                command.actor, each.name, command.target, targets, command.section, command.choice
            )
        for procedure in (
            procedure for procedure in procedures_of(each) if procedure.is_used_by_name and not state.over
        ):
            return procedure.rules[0], procedure.rules[0].command(command.actor)
    weapon = None if state.over else _attack_named(state, state[command.actor], command.ability)
    if weapon is None:
        return None
    how = (command.target, weapon, command.section, command.target_section)
    return attack.RULES[0], Attack(command.actor, *how, targets=command.targets)


def _attack_named(state: Fight, user: Fighter, typed: str) -> str | None:
    """Return the weapon of the unarmed attack that an ability gives, named by any of its ranks."""
    styles = [
        effect.has_attack
        for each in user.abilities
        for effect in each.ability.effects
        if isinstance(effect, HasAttack)
        and (each.answers_to(typed) or state.options.abilities.find(typed) in each.ability.replaces)
    ]
    return next((weapon.id for weapon in user.sheet.weapons if weapon.unarmed_style in styles), None)


@for_one_state
def _check_use(state: Fight, command: Use) -> object:
    meant = _meant_by(state, command)
    return _plan(state, command) if meant is None else meant[0].check(state, meant[1])


def _use(res: Res, command: Use) -> None:
    meant = _meant_by(res.state, command)
    if meant is None:
        _perform(res, command)
    else:
        meant[0].resolve(res, meant[1])


def _perform(res: Res, command: Cast | Use | UseItem) -> None:
    perform(res, _plan(res.state, command))


def _prepare(res: Res, command: Prepare) -> None:
    before = res.state
    _perform(res, command)
    count_again(res, before)


@for_one_state
def _both_sides(state: Fight, who: str) -> tuple[list[Fighter], list[Fighter]]:
    return [state[who], *allies(state, who)], opponents(state, who)


def _likely_targets(state: Fight, who: str, granted: Granted) -> list[Fighter]:
    usage, (friends, foes) = granted.usage, _both_sides(state, who)
    if usage.target == "self" or _is_for_nobody(granted):
        return friends[:1]
    if is_against_foes(granted.ability):
        is_for_servants = any("own_servant" in each for each in usage.when)
        return foes + (servants(state, who) if is_for_servants else [])
    # A sheet's own spell with no figure does not say whom it is meant for.
    is_unsaid = isinstance(usage, Spell) and not (usage.heals or usage.wakes or usage.restores_mp)
    is_unsaid = is_unsaid or (
        bool(granted.definition.use and granted.definition.use.do) and not (usage.heals or usage.wakes)
    )
    return friends[usage.target == "other" :] + (foes if is_unsaid else [])


def _is_for_nobody(granted: Granted) -> bool:
    """Tell whether a use does nothing to a target, as a summons does not."""
    return bool(granted.usage.do) and not granted.usage.on_targets


def _aims(state: Fight, who: str, granted: Granted, among: Among | None) -> Iterator[tuple[str | None, str | None]]:
    """Yield each likely target of an ability, with the section where that matters."""
    usage = granted.usage
    if not _is_aimed(granted):
        yield None, None
        return
    is_by_section = (usage.has_figure or usage.lasts_by_section) and usage.most is None
    for target in _likely_targets(state, who, granted):
        if sections := target.hp if among is None else among.get(target.id):
            yield from ((target.id, each) for each in (sections if is_by_section and len(target.hp) > 1 else [None]))


def _is_aimed(granted: Granted) -> bool:
    return granted.usage.takes_targets and not (is_by_hand(granted) or _is_for_nobody(granted))


@for_one_state
def _as_if_ready(state: Fight, user: Fighter, do: str, ability: str, section: str | None) -> Ready:
    granted = user.abilities[_place_of(state, user, do, ability, section) or 0]
    return as_ready(state, user, granted, section, granted.usage.value_for(None, None))


@for_one_state
def _stone_needed(state: Fight, who: str, do: str, ability: str, section: str | None) -> int | None:
    """Return the smallest mana stone that makes up for too little MP, so that a menu still offers the use."""
    user = state[who]
    if not user.mana_stones:
        return None
    ready = _as_if_ready(state, user, do, ability, section)
    cost = total_of(cost_terms(state, user, ready, 1))

    def can_pay(own: int) -> bool:
        return own <= user.mp and not in_play(state, user, Forbid, ready.moment.with_also(mp_paid=own), ("pay",))

    return next((stone for stone in sorted((0, *user.mana_stones)) if can_pay(cost - stone)), None) or None


def _amounts(granted: Granted) -> Sequence[int | None]:
    """Return the amounts to spend that each get a row in a menu. More than a few are asked for as a number."""
    spend = granted.usage.spend
    return range(spend[0], spend[1] + 1) if spend and spend[1] - spend[0] < _MOST_AMOUNTS else [None]


def _ranks(user: Fighter, granted: Granted) -> Sequence[Any]:
    """Return the ranks of card that each get a row. Where none can be refused, the rank is asked for instead."""
    if not granted.usage.ranks or (user.cards is None and not granted.usage.is_conditional):
        return [None]
    return [
        rank for rank in RANKS if all(map((user.cards or {}).get, kinds_of_card(user, granted.usage, rank)))
    ] or RANKS[:1]


def uses_of(state: Fight, who: str, granted: Granted, among: Among | None = None) -> Iterator[Cast | Use | UseItem]:
    """Yield each way to use an ability, legal or not: at its likely targets, or only those of them `among` some."""
    do, name, aims = granted.listed_under, granted.name, _aims(state, who, granted, among)
    if do == UseItem.do:
        yield from (UseItem(who, name, target) for target in dict.fromkeys(target for target, _ in aims))
        return
    own, stone = granted.section, _stone_needed(state, who, do or "", name, granted.section)
    ranks = [None] if do == Cast.do else _ranks(state[who], granted)
    manners = [*product(granted.ability.choices or [None], _amounts(granted), ranks)]
    for target, section in aims:
        for choice, spend, rank in manners:
            if do == Cast.do:
                yield Cast(who, name, target, own, section, stone=stone, choice=choice, spend=spend)
            else:
                yield Use(who, name, target, own, section, stone=stone, choice=choice, spend=spend, rank=rank)


def _listed(do: str, state: Fight, who: str, among: Iterable[Granted] | None = None) -> Iterator[Any]:
    listed = (each for each in among or state[who].abilities if each.listed_under == do)
    return (command for granted in listed for command in uses_of(state, who, granted))


def _preparations(state: Fight, who: str) -> Iterator[Prepare]:
    listed = (each for each in state[who].abilities if is_for_preparation(state, each))
    for granted in listed if is_in_preparation(state) else ():
        for command in uses_of(state, who, granted):
            yield Prepare(**vars(command if isinstance(command, Use) else _as_use(command)))


def is_ready(state: Fight, command: Cast | Use | UseItem) -> bool:
    """Tell whether a use passes all the checks that do not turn on its targets."""
    use = command if isinstance(command, Use) else _as_use(command)
    try:
        check_unaimed(state, _find(state, command.do, use), use)
    except Refused:
        return False
    return True


def _ways_to_cast(state: Fight, who: str) -> list[Ways]:
    def in_reach(alike: Sequence[Granted]) -> list[str]:
        ready = (each for each in alike if is_ready(state, Cast(who, each.name, section=each.section)))
        if not _is_aimed(alike[0]) or (granted := next(ready, None)) is None:
            return []
        check = _aim_check(state, state[who], _as_if_ready(state, state[who], Cast.do, granted.name, granted.section))
        return [each.id for each in _likely_targets(state, who, granted) if passes(check, each)]

    spells = {name: [each for _, each in places] for name, places in _usable(state, state[who], Cast.do).items()}
    return [
        Ways(name, partial(_listed, Cast.do, state, who, each), partial(in_reach, each))
        for name, each in spells.items()
    ]


def _aim_check(state: Fight, user: Fighter, ready: Ready) -> Callable[[Fighter], None]:
    """Return the part of a use's check that turns on one target."""
    scope, metres = scope_of(state, user, ready.granted, ready.moment, ready.value), range_of(state, user, ready)

    def check(other: Fighter) -> None:
        check_use(LANGUAGE, scope, [other.id])
        check_targets(state, user, ready, [Struck(other.id, find_section(other, None))], metres)

    return check


def _arguments(state: Fight, command: Cast | Use) -> Sequence[Argument]:
    if isinstance(command, Use) and _meant_by(state, command):
        return ()
    ability = command.ability if isinstance(command, Use) else command.spell
    return _open_arguments(state, command.actor, command.do, ability, command.section, getattr(command, "rank", None))


@for_one_state
def _open_arguments(
    state: Fight, who: str, do: str, ability: str, section: str | None, rank: str | None
) -> list[Argument]:
    user = state[who]
    ready = _as_if_ready(state, user, do, ability, section)
    granted, usage, found = ready.granted, ready.usage, []
    ready = ready._replace(value=usage.value_for(rank, None), is_minor=do == Prepare.do)
    is_open = is_by_hand(granted) and usage.target != "self"
    if usage.takes_targets and ((reach := reach_of(state, user, ready)).most > 1 or is_open):
        metres, check = range_of(state, user, ready), _aim_check(state, user, ready)
        friends, foes = _both_sides(state, who)
        everyone = (*_likely_targets(state, who, granted), *foes, *friends)
        targets = targets_argument(state, {each.id: each for each in everyone}.values(), reach, check)
        found.append(changed(targets, low=0) if is_open else targets)
        space, is_aimed = space_of(state), usage.shape not in ("around", "line")
        if is_aimed and reach.whole and space.circle_of(usage) and space.centre_on(user):
            replaces = ("target", "target_section", "targets")
            found.append(Argument("centre", "point", within=space_of(state).extent(metres).range, replaces=replaces))
    if (call := call_in(usage)) and (own := callable_by(scope_of(state, user, granted), call)):
        found.append(Argument("servant", "choice", options=tuple(each.id for each in own)))
    for most in reach_of_places(scope_of(state, user, granted), usage.range)[:1]:
        found += space_of(state).where_arguments(most)
    if ready.mp and user.mana_stones:
        stones = ["stone", *["second_stone"] * may(state, user, "two_stones")]
        found += (Argument(name, "choice", options=tuple(sorted(set(user.mana_stones)))) for name in stones)
    if usage.spend and None in _amounts(granted):
        found.append(Argument("spend", "number", low=usage.spend[0], high=usage.spend[1], default=usage.spend[0]))
    if usage.ranks and do != Cast.do and None in _ranks(user, granted):
        found.append(Argument("rank", "choice", options=RANKS))
    if (usage.action == "either" or granted.definition.use is None) and do == Use.do:
        found.append(Argument("major", "flag"))
    return found


def _extent(state: Fight, command: Cast | Use | UseItem) -> Extent:
    use = command if isinstance(command, Use) else _as_use(command)
    return _extent_of(state, use.actor, command.do, use.ability, use.section)


@for_one_state
def _extent_of(state: Fight, who: str, do: str, ability: str, section: str | None) -> Extent:
    if _place_of(state, state[who], do, ability, section) is None:
        return Extent()
    ready = _as_if_ready(state, state[who], do, ability, section)
    usage = ready.usage
    if not usage.takes_targets:
        scope = scope_of(state, state[who], ready.granted, ready.moment)
        return Extent(0, None if usage.within is None else scope.amount(usage.within))
    if usage.target == "self" or usage.shape == "around":
        return Extent(0, usage.circle)
    return space_of(state).extent(range_of(state, state[who], ready), space_of(state).circle_of(usage))


def is_at_nobody(state: Fight, command: Command) -> bool:
    """Tell whether a command uses an ability that is the GM's to rule, with no target and no circle, or later."""
    if not isinstance(command, Cast | Use) or named_targets(command):
        return False
    user, use = state[command.actor], command if isinstance(command, Use) else _as_use(command)
    place = _place_of(state, user, command.do, use.ability, use.section)
    granted = None if place is None else user.abilities[place]
    if granted is None or granted.usage.delayed:
        return granted is not None
    return is_by_hand(granted) and granted.usage.target != "self" and not space_of(state).circle_of(granted.usage)


def _catches(state: Fight, command: Cast | Use | UseItem) -> Catch:
    meant = _meant_by(state, command) if isinstance(command, Use) else None
    if meant is not None:
        return meant[0].catches(state, meant[1]) if meant[0].catches else Catch()
    plan = None if is_at_nobody(state, command) else plan_of(state, command)
    return catch_of(state, [plan.scatter(state).chances]) if plan else Catch()


_casts, _uses, _item_uses = (partial(_listed, each.do) for each in (Cast, Use, UseItem))
_SHARED: dict[str, Any] = {"off_turn": is_after_the_fight, "extent": _extent, "catches": _catches}
RULES = (
    Rule(Cast, plan_of, _perform, _casts, arguments=_arguments, carry_out=perform, ways=_ways_to_cast, **_SHARED),
    Rule(Use, _check_use, _use, _uses, arguments=_arguments, **_SHARED),
    Rule(UseItem, _plan, _perform, _item_uses, **_SHARED),
    Rule(Prepare, _plan, _prepare, _preparations, _arguments, lambda state: True, extent=_extent, catches=_catches),
)

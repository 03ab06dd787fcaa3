"""The `use` command, for any game: whom a use may be for, what it costs, and playing it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bolas.encounter.abilities.definitions import Harm, Heal, KnockProne, Remind, Usage
from bolas.encounter.abilities.holders import Granted, Holder, Repertoire
from bolas.encounter.abilities.language import ANY_MOMENT, InPlay, Language
from bolas.encounter.abilities.playing import Player, Res, check_use
from bolas.encounter.model.commands import ActorCommand, Command
from bolas.encounter.model.events import AbilityUsed, Event, Reminded
from bolas.encounter.model.geometry import Point, distance
from bolas.encounter.model.marks import Id
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import frozen
from bolas.encounter.play.argument import Argument, Extent
from bolas.encounter.play.hints import Hints, Score, Scoring
from bolas.encounter.play.space import Space, position_of
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import unknown


@frozen
class Use(ActorCommand):
    """Use an `ability` on a `target`, or on several `targets` if it has an `area`, or about a `centre`."""

    do = "use"
    ability: Id
    target: Id | None = None
    targets: tuple[Id, ...] = ()
    centre: Point | None = None

    @property
    def named(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.target, *self.targets))))


class UsePlan(NamedTuple):
    """A use that has passed its check."""

    scope: InPlay[Usage]
    targets: list[str]
    cost: dict[str, int]
    centre: Point | None = None


def find_granted(user: Holder, typed: str) -> Granted:
    """Return one of someone's own abilities. The error names no other, since a library may hold secrets."""
    for granted in user.abilities:
        if granted.answers_to(typed):
            return granted  # type: ignore[no-any-return]
    raise unknown("ability", typed, [each.name for each in user.abilities if each.ability.use]).at("ability")


def is_harmful(usage: Usage) -> bool:
    return any(isinstance(each, Harm | KnockProne) for each in usage.on_targets)


def is_healing(usage: Usage) -> bool:
    return bool(usage.on_targets) and all(isinstance(each, Heal) for each in usage.on_targets)


def plan_use(language: Language[Any], state: State[Any], command: Use) -> UsePlan:
    """Check a use, but for the action that it takes."""
    user, named = state[command.actor], command.named
    granted = find_granted(user, command.ability)
    try:
        others = [state.find(who) for who in named]
    except InvalidInput as error:
        raise error.at("targets") from None
    usage = granted.ability.use
    if usage is None:
        raise Refused("nothing_to_use", ability=granted.name)
    if command.centre is not None:
        if named or not (usage.radius and usage.takes_targets):
            raise InvalidInput("centre_or_targets" if named else "argument_not_taken", ability=granted.name).at(
                "centre"
            )
    elif usage.takes_targets and not named:
        if usage.on_targets and not is_healing(usage):
            raise InvalidInput("missing_key", name="target")
        named = [user.id]
    for each in others if usage.takes_targets else ():
        if not each.is_alive:
            raise Refused("target_dead", who=each.id)
        if each.id == user.id and is_harmful(usage):
            raise Refused("self_target", who=user.id)
    if usage.takes_targets and len(named) > _most_targets(state, granted):
        raise Refused("too_many_targets", who=user.id, limit=_most_targets(state, granted))
    scope = InPlay(language.names, state, ANY_MOMENT, usage, granted, user)
    space, aimed = language.space(state.options), [state[who] for who in named if usage.takes_targets]
    _check_aim(space, scope, aimed, command.centre)
    about = command.centre or next(iter(aimed), user)
    centre = (command.centre or space.centre_on(about)) if usage.radius else None
    inside = (
        [each.id for each in state.present() if each.is_alive and space.is_inside(state, each, about, usage.radius)]
        if usage.radius
        else None
    )
    if inside is not None and any(each.id not in inside for each in aimed):
        raise Refused("targets_apart")
    # Where there are no points, a circle that is aimed takes only those named.
    targets, cost = check_use(language, scope, named, None if aimed and not centre else inside), language.cost_of(scope)
    language.check_cost(scope, cost)

    # An area takes whoever was named, then those nearest its centre, and then the first to have come into the fight.
    def rank(who: str) -> tuple[bool, bool, float]:
        return who not in named, state[who].hidden, distance(centre, position_of(state[who])) if centre else 0

    taken = sorted(targets, key=rank)[: usage.area]
    in_order = sorted((who for who in targets if who in taken), key=lambda who: who not in named)
    return UsePlan(scope, in_order, cost, centre)


def _check_aim(space: Space[Any], scope: InPlay[Usage], aimed: Sequence[Holder], centre: Point | None) -> None:
    """Refuse a target or a centre that is out of range or sight. Of a circle, only the centre need be in range."""
    state, usage, user = scope.state, scope.effect, scope.owner
    if centre is not None:
        space.check_point(state, user, centre, usage.range)
    # Where metres are counted, `within` too is refused with how far would do.
    most = _least(usage.range, _within(scope) if aimed and space.centre_on(user) else None)
    for each in aimed[:1] if usage.radius else aimed:
        space.check_range(state, user, each, most)


def _within(scope: InPlay[Usage]) -> int | None:
    return None if scope.effect.within is None else scope.amount(scope.effect.within)


def _least(*limits: int | None) -> int | None:
    return min((each for each in limits if each is not None), default=None)


def _most_targets(state: State[Any], granted: Any) -> int:
    usage = granted.ability.use
    has_no_limit = usage.radius or (granted.ability.manual and not usage.on_targets)
    return usage.area or (len(state.combatants) if has_no_limit else 1)


def play_use(player: Player, res: Res, plan: UsePlan) -> None:
    """Pay for a use and play its verbs."""
    scope, who = plan.scope, plan.scope.owner.id
    others = [each for each in plan.targets if each != who]
    told = tuple(plan.targets) if others else ()
    res.emit(AbilityUsed(who, scope.granted.name, told, plan.centre, scope.effect.radius if plan.centre else None))
    for name, amount in plan.cost.items():
        player.pay(res, scope, name, amount)
    player.use(res, scope, plan.targets)
    remind_of(res, who, scope.granted, others)


def remind_of(res: Res, who: str, granted: Granted, targets: Sequence[str] = ()) -> None:
    """Tell the GM of a manual ability as it comes into play, where it does not itself say what to rule and when."""
    if granted.ability.manual and not any(isinstance(each, Remind) for each in granted.ability.verbs):
        res.emit(Reminded(who, granted.name, None, tuple(targets)))


def _likely_targets(state: State[Any], user: Holder, usage: Usage) -> list[str]:
    """Return whom a menu offers: foes for harm, friends for healing, and anyone for what may be either."""
    friends = [each.id for each in state.present() if each.side == user.side and each.is_alive]
    foes = [each.id for each in state.present() if each.side != user.side and each.conscious]
    return foes if is_harmful(usage) else friends if is_healing(usage) else friends + foes


def use_candidates(language: Language[Any], state: State[Any], who: str) -> Iterator[Use]:
    for granted in (each for each in state[who].abilities if each.ability.use):
        usage = granted.ability.use
        # Where it only gains or summons, a target matters only to its conditions.
        is_about_another = language.names.condition(*usage.conditions).is_about("opponent")
        if usage.takes_targets and (usage.on_targets or is_about_another):
            yield from (Use(who, granted.name, each) for each in _likely_targets(state, state[who], usage))
        else:
            yield Use(who, granted.name)


def use_arguments(language: Language[Any], state: State[Any], command: Use) -> Iterator[Argument]:
    granted: Any = find_granted(state[command.actor], command.ability)
    usage, most = granted.ability.use, _most_targets(state, granted)

    def is_legal(who: str) -> bool:
        try:
            return bool(plan_use(language, state, Use(command.actor, command.ability, who)))
        except Refused:
            return False

    space = language.space(state.options)
    is_aimed_at_a_point = usage.takes_targets and usage.radius and space.centre_on(state[command.actor])
    if is_aimed_at_a_point:
        yield Argument("centre", "point", within=space.extent(usage.range).range, replaces=("target", "targets"))
    elif usage.takes_targets and most > 1:
        everyone = (*_likely_targets(state, state[command.actor], usage), *(each.id for each in state.present()))
        options = tuple(filter(is_legal, dict.fromkeys(everyone)))
        yield Argument("targets", "targets", options, 1, min(most, len(options)), ("target",), option_kind="combatant")


def use_extent(language: Language[Any], state: State[Any], command: Use) -> Extent:
    granted = find_granted(state[command.actor], command.ability)
    if (usage := granted.ability.use) is None:
        return Extent()
    within = _within(InPlay(language.names, state, ANY_MOMENT, usage, granted, state[command.actor]))
    if not usage.takes_targets:
        return Extent(0, _least(usage.radius, within))
    return language.space(state.options).extent(_least(usage.range, within), usage.radius)


class AbilityScoring(Scoring[C]):
    """Lists a use's targets in its odds, and keeps the opponents' abilities out of a side's."""

    def scores(self, state: State[C], command: Command, event: Event) -> Iterable[Score]:
        if isinstance(event, AbilityUsed):
            return [Score(who, "hit", True) for who in event.targets]
        return super().scores(state, command, event)

    def as_known_to(self, state: State[C], side: str) -> State[C]:
        for who in [who for who, each in state.combatants.items() if each.side != side]:
            state = state.with_fields(who, abilities=Repertoire(), counters={})
        return state


class AbilityHints(Hints[C]):
    """Takes a use for a blow where it harms foes, whether or not it names them."""

    def is_blow(self, state: State[C], who: str, command: Command) -> bool:
        if not isinstance(command, Use):
            return super().is_blow(state, who, command)
        user: Any = state[who]
        usage = find_granted(user, command.ability).ability.use
        if usage is None:
            return False
        at_foes = any(each.who == "foes" for each in usage.do if isinstance(each, Harm))
        return at_foes or (is_harmful(usage) and (usage.who == "foes" or super().is_blow(state, who, command)))

"""The odds of one command, and whom it would catch, as the GM or a side may have them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from bolas.encounter.model.commands import ActorCommand, Command
from bolas.encounter.model.reads import replacing, watched
from bolas.encounter.model.secrecy import in_view, known_to
from bolas.encounter.model.state import C, State
from bolas.encounter.model.values import changed, frozen
from bolas.encounter.odds.shortcuts import exact_means
from bolas.encounter.odds.trials import Key, Sampler, mean_interval, wilson_interval
from bolas.encounter.odds.unknowns import OutOfReach
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.argument import Catch, Catching
from bolas.encounter.play.referee import Referee, once_begun
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import InvalidInput, Refused

_CHANCES = ("hit", "falls", "bound")
_AMOUNTS = ("damage", "healed")
_OF_CURRENT_HP = ("falls", "healed")
_ERROR = 1e-6
_DIGITS = 12  # Past these there is only the noise of adding floats.


@frozen
class TargetOdds:
    """One combatant's chance to be `hit`, to be newly `bound` and to fall, with the mean HP that they lose and regain.

    `falls` and `healed` are None where they would give away an opponent's HP. Sampled odds have `intervals`: for each
    figure, the range in which it lies with 95% confidence.
    """

    hit: float
    damage: float
    falls: float | None
    bound: float
    healed: float | None = 0.0
    intervals: Mapping[str, tuple[float, float]] = attrs.field(factory=dict)


@frozen
class Odds:
    """What a command may do to each of its `targets`, by id.

    Odds are not `exact` if they come from so many `samples`, or if a side does not know all that bears on them. Then
    `left_out` says what: a foe's `modifiers`, a foe's `hp`, their `counters` and MP, what `strangers` can do, or the
    figures of strangers who are `caught`.
    """

    exact: bool
    targets: Mapping[str, TargetOdds]
    samples: int | None = None
    left_out: tuple[str, ...] = ()


_UNTOUCHED = TargetOdds(hit=0, damage=0, falls=0, bound=0)


def odds_of(ruleset: Ruleset[C], state: State[C], command: Command, side: str | None = None) -> Odds:
    """Return the odds of a command: the GM's, or those that a side can work out from what it knows."""
    command, state = _as_asked(ruleset, state, command, side)
    return _worked_out(ruleset, state, command) if side is None else _for_a_side(ruleset, state, command, side)


def rough_odds(
    ruleset: Ruleset[C], state: State[C], command: ActorCommand, runs: int = 400, samples: int = 20
) -> Mapping[str, TargetOdds]:
    """Return the GM's figures cheaply: exact within the work of so many `runs`, and otherwise from a few `samples`.

    The actor's turn must have begun. Only the command's own `check` may refuse it, and it has no `intervals`.
    """
    try:
        means = exact_means(ruleset, state, command, runs)
    except OutOfReach:
        means = _means_of(Sampler(ruleset, state, command).sample(samples))
    return {who: _figures(means, who) for who in _concerned(state, command, means)}


def preview_of(ruleset: Ruleset[C], state: State[C], command: Command, side: str | None = None) -> Catch:
    """Return whom a command would take, with each one's chance. Under a rule that does not say, it is those named."""
    command, state = _as_asked(ruleset, state, command, side)
    if catches := ruleset.all_rules[command.do].catches:
        return catches(state, command)
    return Catch(tuple(Catching(who, None, 1.0) for who in named_targets(command)))


def _as_asked(
    ruleset: Ruleset[C], state: State[C], command: Command, side: str | None
) -> tuple[ActorCommand, State[C]]:
    """Refuse a question, or return its command and the state in which that starts, without those hidden from a side."""
    if not isinstance(command, ActorCommand):
        raise InvalidInput("odds_need_actor", name=command.do)
    if side is not None and known_to(state, side).find(command.actor).side != side:
        raise Refused("odds_not_yours", who=command.actor)
    state = in_view(_ready_for(ruleset, state, command), command.actor)
    return command, state if side is None else known_to(state, side)


def _for_a_side(ruleset: Ruleset[C], state: State[C], command: ActorCommand, side: str) -> Odds:
    """Work odds out from what a side knows. Even whether something is left out must follow from that alone."""
    scoring, strangers = ruleset.scoring, strangers_to(ruleset, state, side)
    for who in (who for who in named_targets(command) if who in strangers):
        raise Refused("odds_unknown", who=who)

    def shown(odds: Odds) -> dict[str, TargetOdds]:
        known = {who: each for who, each in odds.targets.items() if who not in strangers}
        return {who: each if state[who].side == side else _hidden(each) for who, each in known.items()}

    seen, bearers = scoring.as_known_to(state, side), {}
    read: set[str] = set()
    for foe in (each for each in seen.combatants.values() if each.side != side):
        # A secret effect may have no modifiers at all, but that is a secret too.
        if secret := [each for each in foe.effects if not scoring.is_effect_known(state, each, side)]:
            effects = tuple(changed(each, modifiers=()) if each in secret else each for each in foe.effects)
            bearers[foe.id] = watched(changed(foe, effects=effects), read.add, deep=True)
    asked: set[tuple[str, str]] = set()
    seen = changed(replacing(seen, bearers), on_secret=lambda who, kind: asked.add((who.side, kind)))
    try:
        odds = _worked_out(ruleset, seen, command)
    except Refused:
        # It is legal, but only by something that the side cannot see.
        raise Refused("odds_secret", who=command.actor) from None

    def turns_on_hp() -> bool:
        weakest = scoring.at_their_weakest(seen, side)
        try:
            return weakest is not seen and not _are_alike(shown(odds), shown(_worked_out(ruleset, weakest, command)))
        except Refused:
            return True

    secrets = {kind for whose, kind in asked if whose != side}
    sources = {effect.source for each in state.present() for effect in each.effects}
    catches = ruleset.all_rules[command.do].catches
    left_out = {
        "modifiers": "effects" in read or not bearers.keys().isdisjoint(odds.targets),
        "hp": "hp" in secrets or turns_on_hp(),
        "counters": "counters" in secrets,
        "strangers": any(state[who].active or who in sources or who in odds.targets for who in strangers),
        "caught": catches and any(each.target in strangers for each in catches(state, command).caught),
    }
    names = tuple(name for name, is_left_out in left_out.items() if is_left_out)
    return changed(odds, exact=odds.exact and not names, targets=shown(odds), left_out=names)


def _are_alike(one: Mapping[str, TargetOdds], other: Mapping[str, TargetOdds]) -> bool:
    """Tell whether two sets of figures differ by no more than their own error."""

    def span(odds: TargetOdds, name: str) -> tuple[float, float]:
        return odds.intervals.get(name, (getattr(odds, name) or 0,) * 2)

    spans = (
        (span(one.get(who, _UNTOUCHED), name), span(other.get(who, _UNTOUCHED), name))
        for who in {*one, *other}
        for name in (*_CHANCES, *_AMOUNTS)
    )
    return all(max(first[0], second[0]) <= min(first[1], second[1]) + _ERROR for first, second in spans)


def strangers_to(ruleset: Ruleset[C], state: State[C], side: str | None) -> list[str]:
    """Return those against whom a side may have no odds. With no side it is the GM who asks."""
    if side is None:
        return []
    opponents = (who for who, each in state.combatants.items() if each.side != side and not each.hidden)
    return [who for who in opponents if not ruleset.scoring.is_known(state, who, side)]


def has_odds(ruleset: Ruleset[Any], command: Command) -> bool:
    """Tell whether a menu should show a command's odds."""
    shown = ruleset.scoring.commands
    return bool(named_targets(command)) if shown is None else command.do in shown


def named_targets(command: Command) -> list[str]:
    """Return the ids in a command's `target` and `targets`."""
    named = (getattr(command, "target", None), *getattr(command, "targets", ()))
    return [getattr(each, "target", each) for each in named if each is not None]


def _ready_for(ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> State[C]:
    """Refuse a command as play would, or return the state in which its rule starts."""
    referee = Referee(ruleset, state, 0, Answers())
    referee.play(command)
    if referee.refusal is not None:
        raise referee.refusal
    if state.actor is not None or not ruleset.all_rules[command.do].needs_turn(state):
        return state
    if (begun := once_begun(ruleset, state, command.actor)) is None:
        raise Refused("turn_not_begun", who=command.actor)
    return begun


def _worked_out(ruleset: Ruleset[C], state: State[C], command: ActorCommand) -> Odds:
    try:
        means = exact_means(ruleset, state, command)
        return Odds(True, {who: _figures(means, who) for who in _concerned(state, command, means)})
    except OutOfReach as error:
        runs = Sampler(ruleset, state, command).sample(spare=error.spare)
    means, targets = _means_of(runs), {}
    for who in _concerned(state, command, means):
        intervals = {name: wilson_interval(means.get((who, name), 0), len(runs)) for name in _CHANCES}
        intervals |= {name: mean_interval([run.get((who, name), 0) for run in runs]) for name in _AMOUNTS}
        targets[who] = changed(_figures(means, who), intervals=intervals)
    return Odds(False, targets, len(runs))


def _means_of(runs: Sequence[Mapping[Key, int]]) -> dict[Key, float]:
    return {key: sum(run.get(key, 0) for run in runs) / len(runs) for key in {key for run in runs for key in run}}


def _concerned(state: State[C], command: Command, scored: Iterable[Key]) -> list[str]:
    """Return those whom a command names, then anyone else whom it may touch."""
    touched = {who for who, _ in scored}
    return list(dict.fromkeys([*named_targets(command), *(who for who in state.combatants if who in touched)]))


def _figures(means: Mapping[Key, float], who: str) -> TargetOdds:
    figures: dict[str, Any] = {name: round(means.get((who, name), 0.0), _DIGITS) for name in (*_CHANCES, *_AMOUNTS)}
    figures |= {name: min(1.0, figures[name]) for name in _CHANCES}
    return TargetOdds(**figures)


def _hidden(odds: TargetOdds) -> TargetOdds:
    intervals = {name: each for name, each in odds.intervals.items() if name not in _OF_CURRENT_HP}
    return changed(odds, intervals=intervals, **dict.fromkeys(_OF_CURRENT_HP))

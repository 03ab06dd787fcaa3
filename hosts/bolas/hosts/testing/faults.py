"""Plays a scenario's cast at random and looks for faults: a crash, a stuck fight, a failed audit or wrong odds."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from math import sqrt
from random import Random
from traceback import extract_tb
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import ActorCommand, BeginTurn, Command, EndFight, Start
from bolas.encounter.model.values import changed
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.referee import once_begun
from bolas.encounter.play.resolution import Resolution
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.hosts.odds import FIGURES
from bolas.hosts.scenarios.scenario import Scenario, Step
from bolas.hosts.scenarios.shrinking import shrink
from bolas.hosts.testing.random_play import Bounded, Endless, LoadedDice, Wanted, random_command
from bolas.replay import MemoryStore, audit, narrate

_LONGEST_TURN = 30
_STEPS_AFTER_THE_END = 3
_CUTS_FOR_ODDS = 8  # Each that is kept has cost all the plays again.
# So many plays, and the standard errors past which more are played. Chance passes the last once in a million.
_SAMPLES = ((60, 1.5), (300, 2.5), (1500, 5))
# A large amount that is too rare to be sampled still counts in a mean, so no spread is taken to be less than this.
_LEAST_SPREAD = 10


class Finding(BolasError):
    """What `check` found: its `code`, its `details`, and a `scenario` that shows it."""

    _section = "check.finding"
    scenario: Scenario

    @property
    def key(self) -> tuple[object, ...]:
        """What two findings share if they are one fault."""
        return self.code, *map(self.details.get, ("error", "where", "reason", "do", "ability"))

    def cause(self, catalogue: Catalogue | None = None) -> str:
        told = self.details.get("told")
        return super().cause(catalogue) + (told[(catalogue or Catalogue()).language] if isinstance(told, dict) else "")


def as_finding(error: Exception) -> Finding:
    if isinstance(error, Finding):
        return error
    if isinstance(error, Endless):
        return Finding("stuck", reason="questions")
    frame = extract_tb(error.__traceback__)[-1]
    where = getattr(error, "code", None) or f"{frame.filename}:{frame.lineno}"
    cause = error if isinstance(error, BolasError) else str(error)[:300]
    return Finding("crash", error=type(error).__name__, where=where, cause=cause)


def play_at_random(stage: Scenario, random: Random, rounds: int, wanted: Wanted, steps: list[Step]) -> Encounter:
    """Play some rounds, and a little after the end. Each step goes into `steps` even if it raises."""
    if stage.steps:
        steps += stage.steps
        *_, fight = replay(stage)
    else:
        dice = LoadedDice(random)
        try:
            fight = stage.start(script=dice)
        finally:
            steps.append(dice.step(Start()))
    last_round = fight.state.round + rounds

    def play(command: Command) -> None:
        dice = LoadedDice(random)
        try:
            fight.do(command, script=dice)
        finally:
            steps.append(dice.step(command))

    given: Counter[object] = Counter()
    while not fight.state.over and fight.state.round < last_round:
        given[turn := (fight.state.round, fight.state.actor or len(steps))] += 1
        if (command := random_command(fight, random, wanted)) is None or given[turn] > _LONGEST_TURN:
            break
        play(command)
    check_goes_on(fight)
    if not fight.state.over:
        play(EndFight())
    for _ in range(_STEPS_AFTER_THE_END):
        if command := random_command(fight, random, wanted):
            play(command)
    return fight


def replay(scenario: Scenario) -> Iterator[Encounter]:
    """Yield a fight as it starts, with the first step's dice, and after each other step. A refusal is raised."""
    first, *others = scenario.steps or [Step(command=Start())]
    script = Bounded(first.dice, first.choose)
    yield (fight := scenario.start(script=script))
    if not isinstance(first.command, Start):
        fight.do(first.command, script=script)
        yield fight
    for step in others:
        fight.do(step.command, script=Bounded(step.dice, step.choose))
        yield fight


def check_goes_on(fight: Encounter) -> None:
    actors = fight.next_actors()
    legal = [] if fight.state.over else [each for who in actors for each in fight.legal_actions(who)]
    if not (fight.state.over or legal):
        raise Finding("stuck", reason="no_command" if actors else "no_turn", round=fight.state.round)
    if not fight.state.over and (who := fight.state.actor) and not fight.legal_actions(who, "end_turn"):
        latest = [each.command.get("actor") for each in fight.standing[-_LONGEST_TURN:]]
        if latest.count(who) == _LONGEST_TURN:
            raise Finding("stuck", reason="no_end", round=fight.state.round)


def stored(fight: Encounter) -> MemoryStore:
    """Return a copy of a fight's log, and leave the fight writing where it was."""
    copy(fight).save(store := MemoryStore())
    return store


def check_record(fight: Encounter) -> None:
    for finding in audit(stored(fight)).findings:
        raise Finding("audit", reason=finding.code, told={each: finding.text(each) for each in LANGUAGES})
    for who in fight.state.combatants:
        fight.status(who)
    for viewer, language in zip(("gm", fight.state.sides[0]), LANGUAGES, strict=True):
        narrate(fight, viewer=viewer, language=language)


def check_odds(fight: Encounter, command: Command) -> None:
    """Hold a command's exact odds against playing it many times."""
    if not isinstance(command, ActorCommand) or isinstance(command, BeginTurn):
        return
    odds, runs = fight.odds(command), list[dict[tuple[str, str], int]]()
    said = {(who, name): getattr(each, name) for who, each in odds.targets.items() for name in FIGURES}

    def gap(key: tuple[str, str]) -> tuple[float, tuple[str, str], float]:
        amounts, due = [run.get(key, 0) for run in runs], said.get(key, 0)
        mean = sum(amounts) / len(runs)
        seen = sum((each - mean) ** 2 for each in amounts) / len(runs)
        spread = seen + _LEAST_SPREAD * abs(mean - due) if key[1] in ("damage", "healed") else due * (1 - due)
        return abs(mean - due) / (sqrt(spread / len(runs)) + 1 / len(runs)), key, mean

    for count, allowed in _SAMPLES:
        runs += [_scores(fight, command, str(seed)) for seed in range(len(runs), count if odds.exact else 0)]
        errors, key, mean = max(map(gap, set(said).union(*runs) if runs else ()), default=(0, ("", ""), 0))
        if errors <= allowed:
            return
    figures = {"odds": f"{said.get(key, 0):.3f}", "play": f"{mean:.3f}", "plays": len(runs)}
    raise Finding("odds", do=command.do, who=key[0], figure=key[1], **figures)


def _scores(fight: Encounter, command: ActorCommand, seed: str) -> dict[tuple[str, str], int]:
    """Play a command with real dice, as far as its odds go, and count what it did."""
    ruleset, rule, state = fight.ruleset, fight.ruleset.all_rules[command.do], fight.state
    if state.actor is None and rule.needs_turn(state):
        state = once_begun(ruleset, state, command.actor) or state
    res: Resolution[Any] = Resolution(ruleset, state, 0, Answers(seed, script=Bounded()))
    rule.resolve(res, command)
    ruleset.after_action(res, command)
    scores: dict[tuple[str, str], int] = defaultdict(int)
    scores |= {(who, "falls"): 1 for who in state.combatants if state[who].conscious and not res[who].conscious}
    for event in res.events:
        for who, name, amount in ruleset.scoring.scores(state, command, event):
            scores[who, name] = bool(amount) if name in ("hit", "bound") else scores[who, name] + amount
        state = ruleset.apply(state, event)
    return scores


def odds_finding(scenario: Scenario) -> Finding | None:
    """Return what is wrong with the odds of a scenario's last step, if anything."""
    try:
        *_, fight = replay(changed(scenario, steps=scenario.steps[:-1]))
        with suppress(Refused):
            check_odds(fight, scenario.steps[-1].command)
    except Exception as error:
        return as_finding(error)
    return None


def play_finding(scenario: Scenario) -> Finding | None:
    """Return what is wrong with a scenario's steps, its log or the fight that it leaves, if anything."""
    try:
        *_, fight = replay(scenario)
        check_goes_on(fight)
        check_record(fight)
    except Exception as error:
        return as_finding(error)
    return None


def shrunken(finding: Finding, scenario: Scenario, *, of_odds: bool = False) -> Finding:
    """Return a finding as the smallest scenario shows it. One that does not happen again keeps the whole."""
    smallest, cuts = finding, 0

    def holds(smaller: Scenario) -> bool:
        nonlocal smallest, cuts
        if of_odds and cuts == _CUTS_FOR_ODDS:
            return False
        is_a_fight = len({sheet.side for sheet in smaller.sheets}) >= min(
            2, len({each.side for each in scenario.sheets})
        )
        found = (odds_finding if of_odds else play_finding)(smaller) if is_a_fight else None
        smallest = found if found and found.key == finding.key else smallest
        cuts += smallest is found
        return smallest is found

    with suppress(InvalidInput):
        # Shrinking plays as `bolas run` does, which would go on answering for ever.
        scenario = scenario if finding.details.get("reason") == "questions" else shrink(scenario, holds)
    smallest.scenario = scenario
    return smallest

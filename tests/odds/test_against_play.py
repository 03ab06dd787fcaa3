"""Odds held to what happens when the referee plays the same command many times, in random fights."""

import os
from collections import Counter
from contextlib import suppress
from math import sqrt

from hypothesis import assume, given, settings, strategies as st

from bolas.encounter import Refused, Script
from bolas.encounter.odds.asking import has_odds
from bolas.encounter.play.answering.answers import Answers
from bolas.encounter.play.referee import Referee
from bolas.hosts.testing import d6_strategies, sword_world_strategies
from bolas.hosts.testing.strategies import filled_in, played

PLAYS = 150 if os.environ.get("HYPOTHESIS_PROFILE", "quick") == "quick" else 1000
SIGMAS = 5
AMOUNTS = {"damage_taken": "damage", "healed": "healed"}


def play_once(encounter, command, seed):
    """Return each combatant's figures in one play, read from its events up to the end of the turn."""
    referee = Referee(encounter.ruleset, encounter.state, 0, Answers(str(seed), script=Script(None, None)))
    referee.play(command)
    began = max(place for place, each in enumerate(referee.events) if each.type == "action_began")
    found = Counter()
    for event in referee.events[began:]:
        if event.type == "turn_ended":
            break
        if event.type in AMOUNTS:
            found[event.who, AMOUNTS[event.type]] += event.amount
        elif event.type == "attack_hit" or getattr(event, "result", None) == "took_hold":
            found[event.target, "hit"] = 1
        elif getattr(event, "spared", None) == "not_whole":
            found[event.target, "hit"] = 0
        elif event.type == "binding_added":
            found[event.who, "bound"] = 1
        elif event.type == "fell_unconscious" or getattr(event, "trigger", None) == "pass_out":
            found[event.who, "falls"] = 1
    return found


def draw_command(data, encounter, kinds):
    """Declare a feat where there is one, then draw a legal command with its open arguments filled in."""
    assume(encounter.prompt is None and encounter.next_actors())
    who = data.draw(st.sampled_from(encounter.next_actors()))
    for do in ("declare_feat", None):
        legal = [
            each for each in encounter.actions(who, do) if each.refusal is None and (do or each.command.do in kinds)
        ]
        command = data.draw(filled_in(encounter, data.draw(st.sampled_from(legal)))) if legal else None
        if do and command:
            with suppress(Refused):
                encounter.do(command, choose={})
    assume(command is not None and has_odds(encounter.ruleset, command))
    try:
        return command, encounter.odds(command)
    except Refused:
        assume(False)


def assert_agrees(encounter, command, odds, names):
    plays = [play_once(encounter, command, seed) for seed in range(PLAYS)]
    assert {who for play in plays for who, _ in +play} <= set(odds.targets)
    for who, figures in odds.targets.items():
        for name in names:
            expected, seen = getattr(figures, name), [play[who, name] for play in plays]
            mean = sum(seen) / PLAYS
            if name in AMOUNTS.values():
                # A rare large blow may not have come up at all.
                spread, rarest = sum((each - mean) ** 2 for each in seen) / PLAYS, 40
            else:
                spread, rarest = expected * (1 - expected), 1
            assert abs(mean - expected) <= SIGMAS * sqrt(spread / PLAYS) + 3 * rarest / PLAYS, (who, name, command)


@given(played(sword_world_strategies.fights(), max_steps=12), st.data())
def test_sword_world(encounter, data):
    command, odds = draw_command(data, encounter, data.draw(st.sampled_from([["attack"], ["cast", "use", "use_item"]])))
    assert odds.exact
    assert_agrees(encounter, command, odds, ("hit", "damage", "falls", "bound", "healed"))


@settings(max_examples=settings().max_examples // 2)
@given(played(d6_strategies.fights(), max_steps=8), st.data())
def test_d6(encounter, data):
    command, odds = draw_command(data, encounter, ["attack"])
    assert_agrees(encounter, command, odds, ("hit", "falls"))

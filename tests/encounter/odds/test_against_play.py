"""Odds held to what happens when the referee plays the same command many times, and to those with no shortcut."""

import os
from collections import Counter
from contextlib import contextmanager, suppress
from math import sqrt

import pytest
from hypothesis import assume, given, reject, settings, strategies as st

from bolas.encounter import Refused, Script, limits
from bolas.encounter.odds import asking, branching
from bolas.encounter.odds.asking import has_odds
from bolas.encounter.odds.shortcuts import Shortcuts
from bolas.encounter.odds.unknowns import OutOfReach
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.referee import Referee
from bolas.hosts.testing import d6_strategies, sword_world_strategies
from bolas.hosts.testing.strategies import filled_in, played
from bolas.rules.sword_world.decisions.commands import Cast
from bolas.rules.sword_world.decisions.magic.using import is_at_nobody
from tests.cast import fight, hero, ogre, section

PLAYS = 150 if os.environ.get("HYPOTHESIS_PROFILE", "quick") == "quick" else 1000
SIGMAS = 5
FIGURES = ("hit", "damage", "falls", "bound", "healed")
LOTS = ("stray", "location", "pick")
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
    # What the GM rules is logged as cast on its user, but has no odds.
    assume(not is_at_nobody(encounter.state, command))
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


@given(played(sword_world_strategies.fights(house=False), max_steps=12), st.data())
def test_sword_world(encounter, data):
    command, odds = draw_command(data, encounter, data.draw(st.sampled_from([["attack"], ["cast", "use", "use_item"]])))
    assert odds.exact
    assert_agrees(encounter, command, odds, FIGURES)


@settings(max_examples=settings().max_examples // 2)
@given(played(d6_strategies.fights(), max_steps=8), st.data())
def test_d6(encounter, data):
    command, odds = draw_command(data, encounter, ["attack"])
    assert_agrees(encounter, command, odds, ("hit", "falls"))


@pytest.mark.parametrize("spell", ["Lightning", "Fireball"])
def test_an_area_in_a_crowd_is_exact(spell):
    """It is sampled if some rule reads everyone's HP or vitality without need."""
    caster = hero(area="rear", mp=60, magic={"sorcerer": {"level": 6, "power": 9}})
    wyrm = ogre("wyrm", sections=[section(part, hp=20) for part in ("head", "body", "tail")])
    rats = ogre("rat", copies=4, sections=[section(hp=12)])
    encounter = fight(caster, hero("bram", hp=15), wyrm, rats, areas=True).encounter
    command = Cast("mira", spell, "wyrm", target_section="head")

    odds = encounter.odds(command)

    assert odds.exact
    assert_agrees(encounter, command, odds, FIGURES)


@contextmanager
def loaded_dice(low, high):
    """Let the dice show only two faces, in the odds and in play, so that every branch can be followed.

    Those that draw lots stay fair, since their rules count on that.
    """
    fair, unrolled, rolled = branching._DIE, branching.Brancher.roll, Answers.roll

    def in_the_odds(self, who, purpose, count, **rest):
        patch.setattr(branching, "_DIE", fair if purpose in LOTS else {low: 0.5, high: 0.5})
        return unrolled(self, who, purpose, count, **rest)

    def in_play(self, asked, **rest):
        roll = rolled(self, asked, **rest)
        if roll is None or asked.purpose in LOTS:
            return roll
        return tuple((low, high)[face % 2] for face in roll[0]), roll[1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(branching.Brancher, "roll", in_the_odds)
        patch.setattr(Answers, "roll", in_play)
        yield


def with_no_shortcut(encounter, command):
    def means(*arguments):
        trial = Shortcuts(*arguments, {"steps", "unknowns"})
        trial.work = limits.ODDS_RUNS - 4 * PLAYS
        try:
            return trial.means()
        except OutOfReach:
            reject()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asking, "exact_means", means)
        return encounter.odds(command)


@pytest.mark.parametrize(
    ("fights", "kinds", "played_figures"),
    [
        (sword_world_strategies.fights(), ["attack"], FIGURES),
        (sword_world_strategies.fights(), ["cast", "use", "use_item"], FIGURES),
        (sword_world_strategies.fights(house=True), ["attack", "cast", "use"], FIGURES),
        (d6_strategies.fights(), ["attack"], ("hit", "falls")),
        (d6_strategies.fights(), ["cast", "shove", "grapple", "sweep", "throw"], ()),
    ],
    ids=["sword world attacks", "sword world uses", "house abilities", "d6 attacks", "d6 contests"],
)
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_shortcuts_change_no_figure(fights, kinds, played_figures, data):
    encounter = data.draw(played(fights, max_steps=8))
    with loaded_dice(data.draw(st.integers(1, 3)), data.draw(st.integers(4, 6))):
        command, odds = draw_command(data, encounter, kinds)
        assume(odds.exact)
        plain = with_no_shortcut(encounter, command)
        for who in {*odds.targets, *plain.targets}:
            one, other = ([getattr(each.targets.get(who), name, 0) for name in FIGURES] for each in (odds, plain))
            assert one == pytest.approx(other, abs=1e-6), (who, command)
        if played_figures:
            assert_agrees(encounter, command, plain, played_figures)

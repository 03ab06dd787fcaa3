"""Odds that cannot be worked out are sampled, with intervals, within a budget of work."""

import pytest

from bolas.encounter.model.events import AttackHit
from bolas.encounter.odds.trials import Sampler, mean_interval, wilson_interval
from tests.encounter.odds.probes import FULL, Grazed, Hurt, Probe, playing


@pytest.mark.parametrize(
    ("chance", "runs", "interval"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (1, 10, (0.7225, 1)), (0.2, 50, (0.1124, 0.3304))],
)
def test_a_chance_has_wilson_s_interval(chance, runs, interval):
    assert wilson_interval(chance, runs) == pytest.approx(interval, abs=1e-4)


def test_a_mean_has_1_96_standard_errors_either_way_but_is_never_below_0():
    # Both have a standard deviation of 2, and so over four runs a standard error of 1.
    assert mean_interval([9, 9, 9, 13]) == pytest.approx((10 - 1.96, 10 + 1.96), abs=1e-4)
    assert mean_interval([0, 0, 0, 4]) == pytest.approx((0, 1 + 1.96), abs=1e-4)


def sample(play, **settings):
    fight = playing(play)
    return Sampler(fight.ruleset, fight.state, Probe("me")).sample(**settings)


def graze(res, times):
    for _ in range(times):
        res.emit(Grazed("a", 2))


@pytest.mark.parametrize(
    ("play", "settings", "runs"),
    [
        (lambda res: graze(res, 1), {"most": 7}, 7),
        (lambda res: graze(res, 60), {}, 500),
        (lambda res: graze(res, 60), {"spare": 30}, 510),
        (lambda res: graze(res, 2000), {}, 20),
        (lambda res: res.roll("me", "probe", 980), {}, 600),
    ],
)
def test_a_long_action_is_played_fewer_times_but_at_least_20(play, settings, runs):
    """The budget is 30,000 events. Each spare run adds 20, and 20 dice count as one."""
    assert len(sample(play, **settings)) == runs


def test_each_run_adds_up_its_own_figures_and_the_same_question_has_the_same_answer():
    def play(res):
        graze(res, 2 + len(res.roll("me", "probe", 0)))
        res.emit(Hurt("b", res.roll("me", "probe", 1, topic="luck")[0]))
        assert [(each.who, each.purpose, each.topic) for each in res.events[2:3]] == [("me", "probe", "luck")]

    runs = sample(play, most=60)
    assert runs == sample(play, most=60)
    assert ({each["a", "damage"] for each in runs}, {each["b", "damage"] for each in runs}) == ({4}, {1, 2, 3, 4, 5, 6})


def test_sampled_odds_give_each_figure_with_its_interval():
    def play(res):
        res.roll("me", "probe", 101)
        res.emit(AttackHit("me", "a"))
        res.emit(Hurt("a", FULL))

    odds = playing(play).odds(Probe("me"))

    target, never = odds.targets["a"], wilson_interval(0, 2000)
    always = pytest.approx((1 - never[1], 1))
    assert (odds.exact, odds.samples, list(odds.targets)) == (False, 2000, ["a"])
    assert (target.hit, target.damage, target.falls, target.bound, target.healed) == (1, FULL, 1, 0, 0)
    assert target.intervals == {"hit": always, "falls": always, "bound": never, "damage": (8, 8), "healed": (0, 0)}

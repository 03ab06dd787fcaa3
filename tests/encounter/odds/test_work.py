"""How much work the odds take at a real size, counted in runs, and what is told when it would be too much."""

from pathlib import Path

import pytest

from bolas.encounter.odds.asking import rough_odds
from bolas.encounter.odds.shortcuts import exact_means
from bolas.hosts import load_scenario
from bolas.rules.sword_world.decisions.commands import Attack, Cast
from tests.cast import fight, hero, ogre, section, sword
from tests.encounter.odds import probes
from tests.encounter.odds.by_icepool import check, power_damage_once as power, through
from tests.encounter.odds.test_against_play import FIGURES, assert_agrees

SCHOOLS = {"sorcerer": {"level": 6, "power": 9}, "priest": {"level": 15, "power": 9}}


def begun(encounter, who):
    encounter.do({"do": "begin_turn", "actor": who})
    return encounter.ruleset, encounter.state


@pytest.mark.parametrize("spell", ["Lightning", "Fireball", "Banish"])
def test_an_area_in_a_crowd_takes_a_few_runs_for_each_section(spell):
    caster = hero(area="rear", mp=60, magic=SCHOOLS)
    wyrm = ogre("wyrm", sections=[section(part, hp=20) for part in ("head", "body", "wings", "tail")])
    rats = ogre("rat", copies=4, classification="barbarous", sections=[section(hp=12)])
    encounter = fight(caster, hero("bram", hp=15), wyrm, rats, areas=True).encounter

    means = exact_means(*begun(encounter, "mira"), Cast("mira", spell, "rat-a"), runs=400)

    assert means["rat-b", "hit"] == pytest.approx(means["rat-c", "hit"]) != 0


def test_two_swings_at_one_who_rolls_and_strikes_back_are_exact():
    encounter = load_scenario(Path(__file__).with_name("two-swings.toml")).start(seed="1")
    command = next(each for each in encounter.legal_actions("twin", "attack") if each.then)
    odds = encounter.odds(command)
    assert odds.exact
    assert_agrees(encounter, command, odds, FIGURES)


def test_rough_odds_are_exact_within_their_budget_and_sampled_past_it():
    footing, swing = begun(fight(hero(weapons=[sword()]), ogre()).encounter, "mira"), Attack("mira", "ogre")
    assert rough_odds(*footing, swing)["ogre"].hit == pytest.approx(30 / 36)
    assert rough_odds(*footing, swing, runs=1, samples=5)["ogre"].hit in (0.4, 0.6, 0.8, 1)


def test_a_critical_counts_where_an_ability_asks_about_it():
    library = {"Keen": {"effects": [{"add": 5, "to": "damage", "when": "critical"}]}}
    encounter = fight(hero(weapons=[sword()], abilities=["Keen"]), ogre(), library=library).encounter
    expected = (check(8) > 12).probability(True) * (through(power(20, 10, 7), 4).mean() + 5 / 6)
    assert encounter.odds(Attack("mira", "ogre")).targets["ogre"].damage == pytest.approx(float(expected))


def test_what_follows_an_action_counts_if_it_hurts_by_how_a_target_ended(monkeypatch):
    def rule(res):
        def suffer(who, _):
            if res.roll("me", "probe", 1)[0] > 4:
                res.emit(probes.Counted(who))

        res.each_target([(who, who) for who in "abc"], lambda who: None, suffer)

    def after_action(self, res, command):
        for _ in filter(None, [res[who].counter for who in "abc"]):
            res.emit(probes.Grazed("me", 1))

    encounter = probes.playing(rule)
    monkeypatch.setattr("bolas.encounter.odds.branching.is_own", lambda module: True)
    monkeypatch.setattr(type(encounter.ruleset), "after_action", after_action)
    odds = encounter.odds(probes.Probe("me"))
    assert (odds.exact, odds.targets["me"].damage) == (True, pytest.approx(3 * 2 / 6))

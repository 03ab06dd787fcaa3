import re
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from bolas.encounter import Drop, EndTurn, PickUp
from bolas.encounter.odds.trials import wilson_interval
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.simulation import Policy, simulate
from bolas.hosts.simulation.report import danger_sentence
from bolas.hosts.simulation.tally import verdict
from tests.cast import EXAMPLES, hero, ogre, section, sword

TROLL = EXAMPLES / "bridge-troll.toml"
TWO_DICE = list(product(range(1, 7), repeat=2))


def duel(*combatants, **options):
    return read_scenario({"ruleset": "sw2.0", "first": "party", "combatant": list(combatants), "options": options})


def odds(holds):
    return Fraction(sum(map(holds, map(sum, TWO_DICE))), 36)


def is_within_three_deviations(rate, exact, trials):
    return abs(rate - exact) <= 3 * sqrt(exact * (1 - exact) / trials)


def test_hit_and_fumble_rates_match_exact_2d6_odds():
    # Given two who cannot fall: Accuracy 5 must beat a fixed 12, and Evasion 8 must meet a fixed 14.
    endless = duel(hero(hp=1_000_000, evasion=8, weapons=[sword(accuracy=5)]), ogre(sections=[section(hp=1_000_000)]))
    sides = simulate(endless, 1, "odds", max_rounds=2500).to_json()["sides"]
    assert (sides["party"]["attacks"], sides["party"]["evasions"]) == (2500, 2500)
    assert is_within_three_deviations(sides["party"]["hit_rate"], odds(lambda roll: roll + 5 > 12), 2500)
    assert is_within_three_deviations(sides["foes"]["hit_rate"], odds(lambda roll: roll + 8 < 14), 2500)
    assert is_within_three_deviations(sides["party"]["fumble_rate"], Fraction(1, 36), 2500)
    assert sides["foes"]["fumble_rate"] == 0


def test_the_wilson_interval_has_its_textbook_values():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_seed_gives_the_same_tally_on_any_number_of_cores():
    scenario, batches = load_scenario(TROLL), []
    alone = simulate(scenario, 30, 7, jobs=1, progress=batches.append)
    assert alone == simulate(scenario, 30, 7, jobs=2)
    assert alone != simulate(scenario, 30, 8, jobs=1)
    assert sum(batches) == alone.runs == 30


def test_a_hopeless_fight_is_lost_with_one_death_unless_the_death_check_is_double_sixes():
    doomed = duel(hero(hp=1, weapons=[]), ogre(sections=[section(damage="500")]))
    report = simulate(doomed, 100, 1, jobs=1).to_json()
    assert (report["sides"]["foes"]["wins"], report["sides"]["party"]["wins"], report["undecided"]) == (100, 0, 0)
    assert 0.9 <= report["sides"]["party"]["mean_deaths"] <= 1
    assert report["sides"]["party"]["hit_rate"] is None


class Fidget(Policy):
    def command(self, encounter, actor, random):
        items = encounter.state[actor].items
        return {"held": Drop(actor, "sword"), "dropped": PickUp(actor, "sword")}.get(items.get("sword"), EndTurn(actor))


def test_a_policy_that_never_fights_or_ends_its_turn_leaves_the_fight_undecided():
    report = simulate(duel(hero(), ogre()), 2, 1, policy=Fidget(), max_rounds=3).to_json()
    assert (report["undecided"], report["mean_rounds"]) == (2, 3)


def test_two_option_sets_are_compared_side_by_side(bolas):
    arguments = ["simulate", TROLL, "--runs", 20, "--seed", 1, "--compare", "defensive_fumbles=false"]
    (report,) = bolas(*arguments, "--option", "monster_rolls=rolled", "--json").lines
    assert [each["options"]["defensive_fumbles"] for each in (report, report["compared"])] == [True, False]
    assert report["compared"]["options"]["monster_rolls"] == "rolled"
    assert report["compared"]["sides"]["party"]["fumble_rate"] == 0 < report["sides"]["party"]["fumble_rate"]
    header = bolas(*arguments).out.splitlines()[1]
    assert header.split() == ["as", "written", "defensive_fumbles=false"]


@pytest.mark.parametrize("name", ["tavern-brawl.toml", "climb-the-wyrm.toml"])
def test_a_d6_scenario_is_fought_to_its_end_from_any_range(bolas, name):
    (report,) = bolas("simulate", EXAMPLES / name, "--runs", 10, "--seed", 1, "--json").lines
    assert report["sides"]["party"]["wins"] + report["sides"]["foes"]["wins"] == 10


def test_a_policy_is_named_on_the_command_line(bolas):
    ran = bolas("simulate", TROLL, "--runs", 1, "--max-rounds", 1, "--policy", f"{__name__}:Fidget", "--json")
    assert ran.lines[0]["sides"]["foes"]["attacks"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--runs", 0], "runs: 0 is not between 1"),
        (["--compare", "defensive_fumble=false"], 'Did you mean "defensive_fumbles"?'),
        (["--option", "tangling"], "KEY=VALUE"),
        (["--option", "tangling=maybe"], "true or false"),
        (["--policy", "no_such_module:Plan"], "no_such_module"),
        (["--policy", "json:loads"], "subclass of Policy"),
    ],
)
def test_bad_arguments_are_named(bolas, arguments, message):
    ran = bolas("simulate", TROLL, *arguments)
    assert ran.status == 2
    assert message in ran.err


def test_the_report_gives_each_characters_risk_and_cost():
    # The caster pays 5 MP for a bolt that cannot fell the ogre, who then cannot miss or fail to fell her.
    bolt = {"id": "bolt", "mp": 5, "magic_power": 0, "damage": "1"}
    doomed = duel(hero(hp=1, mp=5, evasion=0, weapons=[], spells=[bolt]), ogre(sections=[section(accuracy=30)]))

    report = simulate(doomed, 50, 1, policy="skilled", jobs=1).to_json()

    assert (report["combatants"]["mira"]["fall_rate"], report["combatants"]["mira"]["mean_mp_spent"]) == (1, 5)
    assert (report["danger"]["grade"], report["rounds"]["median"]) == ("deadly", 1)


@pytest.mark.parametrize(
    ("lost", "undecided", "runs", "grade", "sentence"),
    [
        # Wilson's 95% intervals: 1 in 8 is 2.2% to 47.1%, and 0 in 8 reaches 32.4%, which for deaths is deadly.
        (1, 0, 8, "unsettled", 'needs more runs to be graded for "party": they lose 2% to 48% of the time'),
        (1, 0, 3, "unsettled", 'needs more runs to be graded for "party": they lose 6% to 80% of the time'),
        (4, 0, 100, "unsettled", 'is between easy and hard for "party": they lose 1% to 10% of the time'),
        (80, 0, 2000, "hard", 'is hard for "party": they lose 3% to 5% of the time'),
        # No death in n fights rules out 2% only once 3.84 / (n + 3.84) is below it.
        (0, 0, 188, "unsettled", "is between easy and hard"),
        (0, 0, 189, "easy", "is easy"),
        (4, 0, 4, "deadly", "is deadly"),
        (0, 55, 100, "unsettled", "needs more runs"),
        (0, 70, 100, "stalemate", "mostly ends in a stalemate"),
    ],
)
def test_no_grade_is_given_that_the_intervals_do_not_support(lost, undecided, runs, grade, sentence):
    danger = verdict({"loss_rate": lost / runs, "fall_rate": 0, "death_rate": 0}, undecided / runs, runs)
    report = {"danger": danger | {"side": "party"}}

    assert danger["grade"] == grade
    assert sentence in danger_sentence(report, Catalogue("en"))
    assert "simulate." not in danger_sentence(report, Catalogue("ja"))


def test_two_fights_get_no_grade_in_the_terminal_or_on_the_page(bolas, tmp_path):
    ran = bolas("simulate", TROLL, "--runs", 2, "--policy", "plain", "--html", tmp_path / "report.html")

    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "needs more runs" in ran.out and 'class="danger unsettled">This fight needs more runs' in page
    assert re.search(r"Bren: dies +\S+% \(\S+% to \S+%\)", ran.out)


def test_html_draws_the_report_and_writes_two_replays(bolas, tmp_path):
    ran = bolas("simulate", TROLL, "--runs", 5, "--policy", "plain", "--html", tmp_path / "橋 #1.html")

    assert sorted(each.name for each in tmp_path.iterdir()) == ["橋 #1-median.html", "橋 #1-worst.html", "橋 #1.html"]
    page = (tmp_path / "橋 #1.html").read_text(encoding="utf-8")
    assert 'href="%E6%A9%8B%20%231-worst.html"' in page and "This fight" in page and "This fight" in ran.out


def test_each_side_may_have_its_own_policy(bolas):
    policies = ["--policy", "plain", "--policy", f"foes={__name__}:Fidget"]
    (report,) = bolas("simulate", TROLL, "--runs", 1, "--max-rounds", 1, *policies, "--json").lines
    assert report["sides"]["foes"]["attacks"] == 0 < report["sides"]["party"]["attacks"]

"""`bolas check`: honest input passes, and each kind of finding is provoked by a fault that is put there."""

import subprocess
import sys
import tomllib

import pytest

from bolas.encounter import InvalidInput
from bolas.encounter.authoring import Refused, Rule
from bolas.encounter.model.commands import EndTurn
from bolas.encounter.odds import asking
from bolas.encounter.play import ruleset as rulesets
from bolas.hosts import ScenarioRun, load_scenario, read_scenario
from bolas.hosts.testing import check
from bolas.hosts.testing.checking import examine
from tests.cast import EXAMPLES, ROOT, fight
from tests.rules.test_outside_ruleset import install

YARD = EXAMPLES / "snowball" / "yard.toml"


def written(tmp_path, text, name="house.toml"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def report_on(tmp_path, ability, **settings):
    (report,) = examine(written(tmp_path, f"[Trial]\n{ability}\n"), fights=1, **settings)
    return report


@pytest.fixture
def snowball(monkeypatch):
    """The example game, made afresh so that a test can break it."""
    monkeypatch.setattr(rulesets, "_made", dict(rulesets._made))
    monkeypatch.syspath_prepend(EXAMPLES / "snowball")
    import snowball

    def make(resolve=snowball.pelt, *more_rules):
        pelting = Rule(snowball.Pelt, snowball.check_pelt, resolve, snowball.targets)
        type("Broken", (snowball.Snowball,), {"rules": (pelting, *more_rules)})()

    monkeypatch.setattr(snowball, "make", make, raising=False)
    make()
    return snowball


def only_finding(subject, fights=3):
    (report,) = examine(subject, fights=fights)
    (finding,) = report.findings
    return finding


def commands(finding):
    return [step.command.do for step in finding.scenario.steps if step.command.do != "start"]


def test_a_sound_game_passes_and_a_seed_repeats_its_fights(bolas):
    first, again, other = (bolas("check", "d6", "--fights", 2, "--seed", seed) for seed in (1, 1, 2))
    assert (first.status, first.err, "nothing found" in first.out) == (0, "", True)
    assert first == again
    assert first.out.partition("Seed")[0] != other.out.partition("Seed")[0]


HONEST = [
    'effects = [{ add = 2, to = "damage", when = "axe and opponent.daemon and hp * 2 < max_hp" }]',
    'effects = [{ soften = "halve", when = "lightning and magic" }]',
    'effects = [{ forbid = "attack", who = "foes", when = "round == 2" }]',
    'effects = [{ at = "fallen", who = "foes", do = [{ harm = 5 }] }]',
    'kind = "item"\nuse = { certain = true, do = [{ heal = 4 }] }',
]
HONEST_AND_SLOW = [
    'effects = [{ add = 1, to = "accuracy", when = "opponent.asleep" }]',
    'effects = [{ add = 1, to = "accuracy", when = "opponent.sections >= 3 and bow" }]',
    'effects = [{ add = 1, to = "evasion", when = "round >= 10" }]',
    'effects = [{ add = 1, to = "evasion", when = "level >= 14 and elf" }]',
    'effects = [{ add = 1, to = "willpower", when = "psychic" }]',
    'effects = [{ add = 2, to = "healing_taken" }]',
    'effects = [{ add = 1, to = "accuracy", who = "servants" }]',
    'effects = [{ add = 1, to = "accuracy", when = "sunlight", edition = "2.5" }]',
    'effects = [{ at = "ally_fallen", do = [{ leaves = true }] }]\nlasting = [{ add = 1, to = "defense" }]',
    'effects = [{ pierce = "ignore", when = "critical" }]',
    'only_in = "2.5"\neffects = [{ add = 1, to = "accuracy" }]',
    'classifications = ["plant"]\neffects = [{ add = 3, to = "damage_taken", when = "fire" }]',
    'kind = "spell"\nschool = "priest"\nlevel = 15\ngods = ["Orrin"]\n'
    'use = { mp = 90, power = 10, when = "each.undead" }',
    'use = { action = "ten_minutes", certain = true, do = [{ heal = 5 }] }',
    'counters = { rage = { max = 5 } }\neffects = [{ at = "damaged", do = [{ gain = 1, of = "rage" }] }]\n'
    "use = { cost = { rage = 5 }, do = [{ harm = 9 }] }",
]
DEAD = [
    'effects = [{ add = 3, to = "damage", when = "hp > max_hp" }]',
    'counters = { rage = { max = 3 } }\neffects = [{ at = "turn_start", do = [{ gain = 1, of = "rage" }] }]\n'
    "use = { cost = { rage = 4 }, do = [{ harm = 9 }] }",
    'counters = { rage = { max = 3 } }\neffects = [{ add = "rage", to = "damage" }]',
    'effects = [{ add = 1, to = "accuracy", when = "opponent.undead and opponent.plant" }]',
    'effects = [{ at = "fight_start", when = "round > 1", do = [{ heal = 3 }] }]',
    'effects = [{ add = "level / 100", to = "evasion" }]',
    'effects = [{ at = "miss", when = "damage_dealt > 0", do = [{ harm = 2 }] }]',
    'effects = [{ forbid = "attack", who = "foes", when = "round < 1" }]',
    'use = { do = [{ harm = 5, when = "each.hp > each.max_hp" }] }',
]


@pytest.mark.parametrize("ability", [*HONEST, *(pytest.param(x, marks=pytest.mark.slow) for x in HONEST_AND_SLOW)])
def test_an_ability_is_given_what_it_needs_to_act(tmp_path, ability):
    report = report_on(tmp_path, ability)
    assert (report.findings, [each for each in report.warnings if each.code.startswith("check")]) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize("ability", DEAD)
def test_an_ability_that_cannot_act_is_found(tmp_path, ability):
    assert [(each.code, each.details["ability"]) for each in report_on(tmp_path, ability).findings] == [
        ("idle", "Trial")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["fallen", "evaded", "damaged", "hit", "miss"])
def test_each_moment_of_d6_is_brought_about(tmp_path, moment):
    ability = f'effects = [{{ at = "{moment}", who = "foes", do = [{{ harm = 5 }}] }}]'
    report = report_on(tmp_path, ability, ruleset="d6")
    assert (report.findings, report.warnings) == ([], [])


def test_a_dead_ability_fails_a_test_with_a_scenario_that_has_it(snowball, tmp_path):
    library = written(tmp_path, '[Numb]\neffects = [{ add = 1, to = "aim", when = "damp and not damp" }]')
    with pytest.raises(AssertionError, match='"Numb" never did anything') as raised:
        check(library, ruleset="snowball")
    assert [each.abilities for each in read_scenario(tomllib.loads(str(raised.value))).sheets] == [("Numb",), ()]


def test_a_dead_part_of_a_live_ability_is_a_warning(snowball, tmp_path):
    effects = 'effects = [{ add = 1, to = "aim" }, { add = 1, to = "aim", when = "round < 1" }]'
    report = report_on(tmp_path, effects, ruleset="snowball")
    assert (report.findings, [(each.code, each.place) for each in report.warnings]) == (
        [],
        [("check_idle_part", "Trial.effects[2]")],
    )


def test_what_no_stage_brings_about_is_not_judged(tmp_path):
    report = report_on(tmp_path, 'effects = [{ add = 1, to = "accuracy", when = "mounted" }]')
    assert (report.findings, [each.details["names"] for each in report.warnings]) == ([], [["mounted"]])


def test_a_crash_is_shrunk_to_the_steps_that_cause_it(snowball, bolas, tmp_path):
    def pelt(res, command):
        if res[command.target].coat == "damp":
            raise ZeroDivisionError("wet\x1b[31m")
        snowball.pelt(res, command)

    snowball.make(pelt)
    ran = bolas("check", "snowball", "--save", tmp_path / "found")
    assert (ran.status, "crashes with ZeroDivisionError" in ran.out, "\x1b" in ran.out) == (1, True, False)
    scenario = load_scenario(tmp_path / "found/crash-1.toml")
    assert len(scenario.sheets) <= 3
    assert len(scenario.steps) <= 4
    with pytest.raises(ZeroDivisionError):
        list(ScenarioRun(scenario))


def test_a_fight_in_which_everyone_is_stopped_for_good_is_stuck(tmp_path):
    ability = (
        'effects = [{ at = "hit", who = "everyone", do = [{ leaves = true }] }]\nlasting = [{ impose = "petrified" }]'
    )
    finding = only_finding(written(tmp_path, f"[Gaze]\n{ability}"), fights=16)
    assert (finding.code, finding.details["reason"], commands(finding)[-1]) == ("stuck", "no_turn", "attack")
    playing = ScenarioRun(finding.scenario)
    assert not any(result.failures for result in playing)
    assert (playing.encounter.state.over, playing.encounter.next_actors()) == (False, [])


def test_a_turn_that_cannot_be_ended_is_stuck(snowball):
    def never(state, command):
        raise Refused("fight_over")

    snowball.make(lambda res, command: None, Rule(EndTurn, never, never))
    assert only_finding("snowball").details["reason"] == "no_end"


def test_questions_without_end_are_stuck(snowball):
    def pelt(res, command):
        while res.choose(command.actor, "again", ("yes", "surely")):
            pass

    snowball.make(pelt)
    assert only_finding("snowball").details["reason"] == "questions"


def test_a_rule_that_remembers_fails_the_audit(snowball):
    def pelt(res, command):
        # The audit plays against the record, and this rule can tell.
        if res.recorded:
            res.emit(snowball.AttackMissed(command.actor, command.target))
        snowball.pelt(res, command)

    snowball.make(pelt)
    finding = only_finding("snowball")
    assert (finding.code, commands(finding)) == ("audit", ["pelt"])


def test_odds_that_are_too_high_disagree_with_play(snowball, monkeypatch):
    means = asking.exact_means
    monkeypatch.setattr(asking, "exact_means", lambda *asked: means(*asked) | {(asked[2].target, "falls"): 0.15})
    finding = only_finding("snowball")
    assert (finding.code, finding.details["figure"], finding.details["odds"]) == ("odds", "falls", "0.150")
    assert commands(finding) == ["pelt"]


def test_a_scenario_is_played_from_its_cast_and_its_own_steps_must_pass(snowball, bolas, tmp_path):
    assert bolas("check", YARD).status == 0
    wrong = written(tmp_path, YARD.read_text(encoding="utf-8").replace('bo.coat = "damp"', 'bo.coat = "dry"'))
    ran = bolas("check", wrong, "--lang", "ja")
    assert (ran.status, "シナリオ自身のステップが失敗します" in ran.out) == (1, True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "The file is empty"),
        ("# Nothing yet.\n", "The file is empty"),
        ('[Song]\neffects = [{ add = "half(brad)", to = "accuracy" }]', "house.toml:1: Song.effects[1].add[1]"),
        ('ruleset = "chess"', "no ruleset"),
        ("[Song", "not valid TOML"),
    ],
)
def test_unusable_input_is_refused_before_anything_is_played(bolas, tmp_path, text, said):
    ran = bolas("check", "d6", written(tmp_path, text))
    assert (ran.status, ran.out, said in ran.err) == (2, "", True), ran.err
    with pytest.raises(InvalidInput):
        check(tmp_path / "house.toml")


@pytest.mark.slow
def test_it_needs_neither_pytest_nor_hypothesis_and_finds_an_installed_game(tmp_path):
    program = "import sys; sys.modules.update(pytest=None, hypothesis=None); from bolas.hosts.cli import main; "
    program += "sys.exit(main(['check', 'snowball', 'd6', 'sw2.0', *sys.argv[1:]]))"
    libraries = [EXAMPLES / f"library/{name}.toml" for name in ("song", "recipes", "marsh", "crypt")]

    def run(hash_seed):
        environment = {"PYTHONPATH": install(tmp_path / hash_seed), "PYTHONHASHSEED": hash_seed, "LC_ALL": "C.UTF-8"}
        return subprocess.check_output([sys.executable, "-c", program, *libraries], env=environment, text=True)

    for each in "12":
        (tmp_path / each).mkdir()
    assert (first := run("1")).count("nothing found") == 5
    assert run("2") == first


def test_a_shipped_ability_whose_choice_lends_nothing_can_be_copied_into_a_library():
    spells = tomllib.loads((ROOT / "rules/bolas/rules/sword_world/content/spells/sorcerer.toml").read_text("utf-8"))
    assert (
        "Weapon Mastery" in fight(library={"Weapon Mastery": spells["Weapon Mastery"]}).encounter.head.options.library
    )

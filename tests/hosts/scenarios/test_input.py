import copy
import datetime
import json
import os
import random
import tomllib

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts import ScenarioRun, read_scenario
from bolas.hosts.files.documents import parse_document
from bolas.hosts.files.oversize import refuse_oversize
from tests.cast import EXAMPLES

WHOLE = (EXAMPLES / "whip-and-ogre.toml").read_text(encoding="utf-8")
FIGHT = WHOLE[: WHOLE.index('[[step]]\ndo = "end_turn"')]
"""The cast and one step: Mira's whip catches the ogre's neck, leaving it 54 HP."""
DICE = "dice = { accuracy = [4, 5], damage = [3, 4] }"


@pytest.fixture
def run(bolas, tmp_path):
    def run_text(text, *flags, encoding="utf-8"):
        (tmp_path / "fight.toml").write_bytes(text.encode(encoding))
        return bolas("run", tmp_path / "fight.toml", *flags)

    return run_text


def edited(old, new):
    assert old in FIGHT
    return FIGHT.replace(old, new, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(run, encoding, line_end):
    ran = run(edited('"Mira"', '"ミラ表"').replace("\n", line_end), "--json", encoding=encoding)
    assert (ran.status, ran.lines[0]["combatants"]["mira"]["name"]) == (0, "ミラ表")


@pytest.mark.parametrize(("name", "encoding"), [("Mira", "utf-16-le"), ("Andrés", "cp1252"), ("Zoë", "cp1252")])
def test_other_encodings_are_refused_rather_than_misread(run, name, encoding):
    ran = run(edited('"Mira"', f'"{name}"'), encoding=encoding)
    assert ran.status == 2
    assert "Save it as UTF-8" in ran.err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hp = 60", "hp　＝　６０"),
        ("hp = 60", 'HP = "６０"'),
        ("hp = 54", 'hp = "５４"'),
        ("[4, 5]", "[４，５]"),
        ('"2d+6"', '" ２Ｄ６ ＋ ６"'),
        ('"sw2.0"', '" SW2.0 "'),
        ('"human"', '"人間"'),
        ('"Weapon Proficiency/Tangling"', '"武器習熟Ａ／絡み"'),
        ('aim = "neck"', 'Aim = "首"'),
        ('bound = ["neck"]', 'bound = ["首"]'),
        ('do = "attack"', 'do = "Attack "'),
        ('actor = "mira"', 'actor = " mira"'),
        ("[[step]]", "[[Step]]"),
    ],
)
def test_other_ways_of_typing_give_the_same_fight(run, old, new):
    ran = run(edited(old, new), "--json")
    assert (ran.status, ran.err, ran.out) == (0, "", run(FIGHT, "--json").out)


def test_json_gives_the_same_fight(run):
    ran = run(json.dumps(tomllib.loads(WHOLE)), "--json")
    assert (ran.status, ran.out) == (0, run(WHOLE, "--json").out)


@pytest.mark.parametrize(
    ("old", "new", "place", "meant"),
    [
        ("ruleset =", "rulest =", "fight.toml: ", "ruleset"),
        ('"sw2.0"', '"sw2"', "ruleset", "sw2.0"),
        ('first = "party"', 'first = "pary"', "first", "party"),
        ("hp = 38", "hpp = 38", "fight.toml:30: combatant[2] (bren)", "hp"),
        ('"dwarf"', '"dwarv"', "fight.toml:28: combatant[2].race (bren)", "dwarf"),
        ('"tangling"', '"tanglin"', "combatant[1].weapons[1].category", "tangling"),
        ("Proficiency/", "Proficency/", "combatant[1].feats[1]", "Weapon Proficiency/Tangling"),
        ('"attack"', '"atack"', "step[1].do", "attack"),
        ('do = "attack"', 'doo = "attack"', "step[1]", "do"),
        ('target = "ogre"', 'target = "orge"', "step[1]", "ogre"),
        ('weapon = "whip"', 'weapon = "wip"', "step[1]", "whip"),
        ("expect.mira", "expcet.mira", "step[1]", "expect"),
        ("expect.mira", "expect.mria", "step[1].expect", "mira"),
        ("hp = 54", "hpp = 54", "step[1].expect.ogre", "hp"),
        ("accuracy = [4", "acuracy = [4", "step[1]", "dice.accuracy"),
        ("accuracy = [4", "accuracy.mria = [4", "step[1]", "dice.accuracy.mira"),
    ],
)
def test_a_slip_gets_its_place_and_a_suggestion(run, old, new, place, meant):
    ran = run(edited(old, new))
    assert ran.status == 2
    assert place in ran.err
    assert f'Did you mean "{meant}"?' in ran.err


def test_a_mistyped_choice_is_named_when_it_leads_to_a_roll_that_was_not_planned(run):
    ran = run(WHOLE.replace("choose.concede", "choose.conced"))
    assert ran.status == 2
    assert 'Did you mean "choose.concede"?' in ran.err


def test_a_seed_does_not_hide_a_mistyped_dice_purpose(run):
    ran = run("seed = 1\n" + edited("damage = [3", "damge = [3"))
    assert ran.status == 2
    assert 'Did you mean "dice.damage"?' in ran.err


@pytest.mark.parametrize(
    ("old", "new", "status", "told"),
    [
        ('"human"', '"heronfolk"', 0, "warning"),
        ("hp = 54", "hp = 55", 1, "step[1].expect.ogre.hp: Expected 55, but it is 54."),
        ("can_move = false }", "can_move = 0 }", 1, "Expected 0, but it is false."),
        (DICE, DICE + "\nrefused = true", 1, "should have been refused"),
        ('first = "party"', 'first = "foes"', 1, "not_your_turn"),
        (DICE, "", 2, "dice.accuracy"),
        ("[3, 4]", "[3, 4, 1]", 2, "never rolled"),
        ("[3, 4]", "[3, 7]", 2, "not 7"),
        (DICE, DICE + '\nchoose.concede = ["mira"]', 2, "choose.concede"),
        ("hp = 32", 'hp = "32"', 2, 'found "32"'),
        ("hp = 32", "hp = nan", 2, "found nan"),
        ("hp = 32", "hp = 1979-05-27", 2, "found 1979-05-27"),
        ("hp = 32", "hp = 32\nHP = 33", 2, "given twice"),
        ("hp = 32", "hp = ", 2, "line 11"),
        ("power = 10", "power = 101", 2, "between 0 and 100"),
        ("critical = 12", "critical = 7", 2, "critical"),
        ('id = "bren"', 'id = "mira"', 2, "used twice"),
    ],
)
def test_exit_statuses(run, old, new, status, told):
    ran = run(edited(old, new))
    assert ran.status == status
    assert told in ran.err


def test_a_run_goes_on_after_an_expected_refusal_and_stops_at_a_failure(run):
    step = '[[step]]\ndo = "end_turn"\nactor = "ogre"\nrefused = "{}"\n'
    ran = run(FIGHT + step.format("Turn_In_Progress") + step.format("unconscious") * 2, "--json")
    assert ran.status == 1
    assert [line["refused"] for line in ran.lines] == [None, "turn_in_progress", "turn_in_progress"]


SECTION = '{ id = "body", accuracy = 7, damage = "2d+6", evasion = 5, defense = 4, hp = 60 }'


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: FIGHT + "[[combatant]]\n" * 198, "200 combatants"),
        (lambda: edited(SECTION, ", ".join(SECTION.replace("body", f"s{n}") for n in range(33))), "32"),
        (lambda: edited("Mira", "M" * 1001), "1,000 characters"),
        (lambda: edited("Mira", "M" * 2**21), "1,000 characters"),
        (lambda: edited("hp = 32", "hp = 1_000_001"), "1,000,000"),
        (lambda: edited("hp = 32", "hp = " + "9" * 5000), "1,000,000"),
        (lambda: edited("hp = 54", "hp = 0x" + "f" * 5000), "1,000,000"),
        (lambda: edited("2d+6", "101d"), "100 dice"),
        (lambda: edited("[3, 4]", str([6] * 2002 + [3, 4])), "1,000 rolls"),
        (lambda: "x = " + "[" * 33 + "]" * 33, "32 deep"),
        (lambda: '{"x":' * 5000, "32 deep"),
        (lambda: "x" + ".x" * 50_000 + " = 1", "32 deep"),
        (lambda: "#" * (32 * 2**20 + 1), "32 MiB"),
        (lambda: FIGHT + "[[step]]\n" * 200_000, "200,000 steps"),
        (lambda: '{"step": [' + "0," * 200_000 + "0]}", "200,000 steps"),
        (lambda: "x = [" + "1," * 1_000_000 + "]", "200,000 entries"),
        (lambda: "x = 1\n" * 1_000_000, "200,000 entries"),
    ],
)
def test_each_limit_is_refused_by_name(run, make, limit):
    ran = run(make())
    assert ran.status == 2
    assert "limit" in ran.err
    assert limit in ran.err


def test_brackets_and_commas_in_strings_and_comments_count_towards_no_limit():
    noise = "[{,=." * 50_000
    text = f'# {noise}\na = ["\\"{noise}", \'{noise}\']\nb = \'\'\'\n\'{noise}\'\'\'\nc = """\n"{noise}""""\n'
    assert parse_document(text) == {"a": ['"' + noise, noise], "b": "'" + noise, "c": f'"{noise}"'}


def test_names_cannot_drive_the_terminal(run):
    ran = run(edited('"Mira"', r'"\u001b[2J\u009b{who}\n[bold]"').replace('"dwarf"', r'"\u001b]0;x\u0007"'))
    assert ran.status == 0
    assert r"\x1b[2J\x9b{who}\n[bold]" in ran.out
    assert (ran.out + ran.err).replace("\n", "").isprintable()


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes and devices")
def test_what_is_not_a_file_is_refused_without_waiting(bolas, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe", "/dev/zero"):
        ran = bolas("run", path)
        assert ran.status == 2
        assert "not a file" in ran.err


@pytest.mark.parametrize("name", ["taken.jsonl", "absent/log.jsonl", ".", "x" * 300])
def test_a_bad_log_path_is_found_before_playing(run, tmp_path, name):
    (tmp_path / "taken.jsonl").write_text("precious")
    ran = run(FIGHT, "--log", tmp_path / name)
    assert (ran.status, ran.out) == (2, "")
    assert (tmp_path / "taken.jsonl").read_text() == "precious"


def test_force_replaces_a_log_only_with_a_whole_one_and_never_the_scenario(run, bolas, tmp_path):
    log = tmp_path / "fight.jsonl"
    log.write_text("precious")
    assert run(FIGHT + '[[step]]\ndo = "end_turn"\nactor = "nobody"', "--log", log, "--force").status == 2
    assert run(FIGHT, "--log", tmp_path / "fight.toml", "--force").status == 2
    assert (log.read_text(), (tmp_path / "fight.toml").read_text()) == ("precious", FIGHT)
    assert run(edited("hp = 54", "hp = 1"), "--log", log, "--force").status == 1
    assert bolas("replay", log, "--json").lines[0]["combatants"]["ogre"]["hp"] == 54
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fight.jsonl", "fight.toml"]


JUNK = [
    *(None, True, False, 0, -1, 7, 10**6, -(10**6), 10**900, 1.5, float("nan"), datetime.date(2000, 1, 1)),
    *("", " ", "mira", "gm", "a.b", "１", "\ud800", "\0", "{0}", "x" * 1001),
    *([], [[]], [None], [1, 1], ["mira"], [{}], {}, {"": 1}, {"mira": {}}, {"mira": [1, 1]}, {"id": "x"}),
]


def slots(value):
    for key, inner in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


@pytest.mark.parametrize("example", ["whip-and-ogre.toml", "tavern-brawl.toml"])
def test_any_value_in_any_place_plays_or_is_refused_with_a_message(example):
    rng = random.Random(8)
    clean = tomllib.loads((EXAMPLES / example).read_text(encoding="utf-8"))
    outcomes = set()
    for _ in range(int(os.environ.get("FUZZ_RUNS", "200"))):
        document = copy.deepcopy(clean)
        parent, key = rng.choice(list(slots(document)))
        if isinstance(parent, dict) and rng.random() < 0.2:
            key = rng.choice(["seed", "options", "dice", "choose", "expect", "refused", "sheet", "kind", "", "a.b"])
        parent[key] = rng.choice(JUNK)
        try:
            problems = [failure for result in ScenarioRun(read_scenario(document)) for failure in result.failures]
        except InvalidInput as error:
            problems = [error]
        outcomes.add(type(problems[0]).__name__ if problems else "played")
        assert not any(f"error.{problem.code}" in str(problem) for problem in problems)
    assert outcomes == {"played", "Failure", "InvalidInput"}


@pytest.mark.parametrize("last", ["0", "0,\n"])
def test_a_list_as_long_as_the_limit_is_let_through(last):
    assert refuse_oversize("step = [" + "0," * 199_999 + last + "]") is None


PADDING = "\n  # nothing here, not even a 'string\n\t\n" * 20


def test_long_runs_of_idle_lines_change_nothing_and_stay_inside_strings():
    text = f'{PADDING}a = [{PADDING}1,{PADDING}]{PADDING}b = """{PADDING}""" # \'{PADDING}c = 2{PADDING}'
    assert parse_document(text) == {"a": [1], "b": PADDING[1:], "c": 2}


@pytest.mark.parametrize("fault", ["c = = 1", "c." * 40 + "d = 1", "# \x01"])
def test_an_error_after_idle_lines_names_the_file_s_own_line(run, fault):
    # Each padding holds 60 line ends.
    ran = run(f"a = 1{PADDING}b = 2{PADDING}{fault}{PADDING}e = 3")
    assert ran.status == 2
    assert "line 121," in ran.err or "fight.toml:121:" in ran.err


def test_a_log_given_as_a_scenario_is_called_a_log(bolas, tmp_path):
    bolas("run", EXAMPLES / "whip-and-ogre.toml", "--log", tmp_path / "log")
    ran = bolas("run", tmp_path / "log")
    assert (ran.status, "This is a fight's log." in ran.err) == (2, True)

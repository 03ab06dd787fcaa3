"""A log becomes a scenario that plays the same fight."""

import json
import re
import tomllib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from bolas.encounter import BolasError, Encounter
from bolas.encounter.model.values import changed
from bolas.hosts import ScenarioRun, anonymise, extract, load_scenario, read_scenario, scenario_toml, shrink
from bolas.hosts.protocol.changes import read_stepless
from bolas.hosts.testing import d6_strategies, sword_world_strategies
from bolas.hosts.testing.strategies import played
from bolas.replay import FileStore, narrate, what_if
from tests.cast import EXAMPLES, ROOT, fight, hero, ogre, section, sword
from tests.replay.forging import choked, duel, example, on_disk, stored

GOLDEN = ROOT / "tests/golden"
CUT = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}
# 8 + 9 beats the fixed Evasion of 12. Power 20 on a 7 is 5; + 7 - 4 = 8.
HIT = {"accuracy": [4, 5], "damage": [3, 4]}


def run(scenario):
    """Play a scenario from its text, and return the fight."""
    playing = ScenarioRun(read_scenario(tomllib.loads(scenario_toml(scenario))))
    assert [str(each) for result in playing for each in result.failures] == []
    return playing.encounter


def standing(encounter):
    """All that can be said of a fight's end, but for names, whose letters count those who were taken back."""
    state, prompt = encounter.state, encounter.prompt
    statuses = {who: {**encounter.status(who), "name": None} for who in state.combatants}
    return statuses, state.round, state.actor, state.winner, prompt and (prompt.who, prompt.purpose)


def written(scenario):
    return tomllib.loads(scenario_toml(scenario))


def saved(encounter, tmp_path):
    return on_disk(stored(encounter), tmp_path)


@st.composite
def evenings(draw, fights):
    """A fight with its mishaps: undos, redos, voids, and someone who comes late, perhaps hidden."""
    encounter, random = draw(played(fights, 16)), Random(draw(st.integers(0, 999)))
    late = changed(random.choice(encounter.head.sheets), id="late", hidden=random.random() < 0.5)
    moves = [encounter.undo, encounter.undo, encounter.redo, encounter.void]
    moves.append(lambda: encounter.do({"do": "join", "combatant": late}))
    for move in random.sample(moves, random.randint(0, 5)):
        with suppress(BolasError):
            move()
    return draw(played(st.just(encounter), 16))


@pytest.mark.parametrize("game", [sword_world_strategies, d6_strategies], ids=["sw2.0", "d6"])
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_any_fight_is_played_again_by_its_scenario(game, data):
    encounter = data.draw(evenings(game.fights()))
    scenario = extract(encounter)
    assert scenario.logged_version is None
    again = run(scenario)
    assert standing(again) == standing(encounter)
    assert encounter.has_undone or narrate(again) == narrate(encounter)
    unchanged = what_if(encounter)
    assert (unchanged.diverges_at, standing(unchanged.fight)) == (None, standing(encounter))


@pytest.mark.slow
@pytest.mark.parametrize("game", [sword_world_strategies, d6_strategies], ids=["sw2.0", "d6"])
@given(data=st.data())
def test_any_moment_survives_shrinking_and_new_names(game, data):
    encounter = data.draw(evenings(game.fights()))
    whole = extract(encounter, data.draw(st.integers(1, encounter.seq)))
    small = shrink(whole)
    assert [each.command.do for each in small.steps[-1:]] == [each.command.do for each in whole.steps[-1:]]
    nameless = anonymise(small)
    assert [each.type for each in run(nameless).events()] == [each.type for each in run(small).events()]
    assert not {"mira", "bren", "kara"} & set(re.findall("[a-z]+", scenario_toml(nameless).lower()))


def test_a_step_has_its_command_its_dice_and_what_it_changed():
    encounter = duel()
    encounter.do(CUT, dice=HIT)
    assert written(extract(encounter))["step"] == [{**CUT, "dice": HIT, "expect": {"ogre": {"hp": 52}}}]
    assert "definitions" not in scenario_toml(extract(encounter))


def test_editing_one_number_makes_a_failing_test(bolas, tmp_path):
    encounter, file = duel(seed="the GM's secret"), tmp_path / "fight.toml"
    encounter.do(CUT, dice=HIT)
    assert bolas("extract", saved(encounter, tmp_path), file).status == 0
    assert bolas("run", file).status == 0
    assert "secret" not in file.read_text()
    file.write_text(file.read_text().replace("hp = 52", "hp = 51"))
    ran = bolas("run", file)
    assert ran.status == 1
    assert "step[1].expect.ogre.hp: Expected 51, but it is 52." in ran.err


def test_only_what_stood_at_the_chosen_event_is_kept():
    encounter = duel()
    cut = encounter.do(CUT, dice=HIT).seq
    encounter.undo()
    encounter.do({"do": "apply_damage", "target": "ogre", "amount": 3, "reason": "a falling rock"})
    assert [each["do"] for each in written(extract(encounter))["step"]] == ["apply_damage"]
    assert [run(extract(encounter, to)).status("ogre")["hp"] for to in (0, cut - 2, cut, cut + 1)] == [60, 52, 52, 60]


def test_a_log_that_ends_at_a_prompt_stops_there():
    encounter = duel()
    encounter.answer(encounter.do(CUT).prompt, [4, 5])
    (step,) = written(extract(encounter))["step"]
    assert step == {**CUT, "dice": {"accuracy": [4, 5]}, "prompt": "damage"}
    assert run(extract(encounter)).prompt.purpose == "damage"


@pytest.mark.parametrize(("dice", "code"), [({}, "other_prompt"), (HIT, "no_prompt")])
def test_a_step_fails_unless_it_stops_at_its_prompt(dice, code):
    table = {"ruleset": "sw2.0", "first": "party", "combatant": [hero(), ogre()]}
    (result,) = ScenarioRun(read_scenario({**table, "step": [{**CUT, "dice": dice, "prompt": "damage"}]}))
    assert [each.code for each in result.failures] == [code]


def test_initiative_is_a_step_of_its_own():
    encounter = Encounter.start("sw2.0", [hero(initiative=3), hero("bren", initiative=2), ogre(initiative=12)])
    encounter.answer(encounter.prompt, [1, 2])
    step = {"do": "start", "dice": {"initiative": [1, 2]}, "prompt": "initiative"}
    assert written(extract(encounter))["step"] == [step]
    encounter.answer(encounter.prompt, [6, 6])
    assert run(extract(encounter)).state.side == "party"


def test_a_choice_that_nobody_was_asked_for_keeps_its_place():
    scene = fight(hero(race="human"), ogre())
    # The 10 is a critical, and the second roll is turned over for the worse.
    scene.when(
        "attack",
        "mira",
        target="ogre",
        weapon="sword",
        dice={**HIT, "damage": [5, 5, 4, 4]},
        choose={"change_fate": "damage#2"},
    )
    assert written(extract(scene.encounter))["step"][0]["choose"] == {"change_fate": {"mira": "damage#2"}}
    assert what_if(scene.encounter).diverges_at is None


def test_an_empty_table_is_expected_as_such():
    scene = fight(hero(items={"Healing Potion": 1}, current_hp=1), ogre())
    scene.when("use_item", "mira", item="Healing Potion", dice={"damage": [3, 4]}, expect={"mira": {"items": {}}})
    assert run(extract(scene.encounter)).status("mira")["items"] == {}


def test_an_ability_that_a_sheet_brought_along_stays_on_it():
    thorns = {"Thorns": {"effects": [{"add": 5, "to": "defense"}]}}
    scene = fight(hero(abilities=["Thorns"], definitions=thorns), ogre())
    assert run(extract(scene.encounter)).status("mira")["defense"] == 9


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("format-1/whip-and-ogre", None),
        ("format-1/sw-lungs", 1),
        ("format-1/d6-colossal", 1),
        ("version-2-libraries/round-end-needs-damage", 2),
        ("version-2-libraries/shared-lasting-immunity", 2),
    ],
)
def test_an_old_log_keeps_its_version_only_where_todays_rules_differ(name, version):
    encounter = Encounter.open(FileStore(GOLDEN / f"{name}.jsonl"))
    scenario = extract(encounter)
    assert scenario.logged_version == version
    assert standing(run(scenario)) == standing(encounter)


@pytest.mark.slow
@pytest.mark.parametrize("log", sorted(GOLDEN.glob("*/*.jsonl")), ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_every_golden_log_is_played_again(log):
    encounter = Encounter.open(FileStore(log))
    assert standing(run(extract(encounter))) == standing(encounter)
    assert what_if(encounter).diverges_at is None


def test_a_wrong_ruling_in_a_log_is_a_failing_step_and_a_warning(bolas, tmp_path):
    head, entries = stored(choked()).read()
    forged = Encounter(
        changed(
            head,
            sheets=(changed(head.sheets[0], weapons=(changed(head.sheets[0].weapons[0], power=30),)), head.sheets[1]),
        ),
        entries,
    )
    ran = bolas("extract", saved(forged, tmp_path), tmp_path / "fight.toml", "--shrink", "--anonymise")
    assert ran.status == 0
    assert "step[1].expect.ogre.hp: Expected 54, but it is" in ran.err
    assert bolas("run", tmp_path / "fight.toml").status == 1


def test_shrinking_keeps_what_the_last_step_rests_on():
    scene = fight(hero(), hero("bren"), ogre(), ogre("rat"), seed=1)
    scene.when("attack", "bren", target="rat", weapon="sword", dice=HIT).end_turns("bren", "mira", "ogre", "rat")
    scene.when("add_modifier", target="ogre", name="Rust", stat="defense", value=-2, reason="rain")
    scene.end_turns("bren").when("attack", "mira", target="ogre", weapon="sword", dice=HIT)
    table = written(shrink(extract(scene.encounter)))
    assert [each["id"] for each in table["combatant"]] == ["mira", "ogre"]
    assert [each["do"] for each in table["step"]] == ["add_modifier", "attack"]
    assert table["step"][-1]["expect"] == {"ogre": {"hp": 50}}


def test_shrinking_takes_any_predicate_even_of_a_crash():
    def crashes(scenario):
        playing = ScenarioRun(scenario)
        try:
            return any(1 / (each.type != "xp_gained") < 0 for result in playing for each in result.events)
        except ZeroDivisionError:
            return True

    small = shrink(load_scenario(EXAMPLES / "whip-and-ogre.toml"), crashes)
    assert [sheet.id for sheet in small.sheets] == ["mira", "ogre"]
    assert small.steps[-1].command.actor == "ogre"
    # With no Tangling before it: 5 + 6 + 2 for each of two shards - 4.
    assert run(small).status("mira")["hp"] == 21
    with pytest.raises(BolasError, match="does not hold"):
        shrink(small, lambda scenario: False)


def test_names_go_from_everywhere():
    library = {"Hymn of Vale": {"kind": "skill", "effects": [{"add": 1, "to": "defense", "when": "priest > 0"}]}}
    mira = hero(
        name="Mira Vale", abilities=["Hymn of Vale"], weapons=[sword(id="ＭＩＲＡ's blade")], host={"user": "Taro"}
    )
    priest = hero("priest", name="セラ・ルーン", classes={"priest": 2}, weapons=[sword(id="セラの剣")])
    horse = ogre("mira-horse", name="Vale's horse", side="party", owner="mira", sections=[section("admiral")])
    scene = fight(mira, priest, horse, ogre(), library=library)
    scene.when("add_modifier", target="ogre", name="Mira's curse", stat="defense", value=-1, reason="Taro asked")
    scene.when("attack", "priest", target="ogre", dice=HIT).when("join", combatant=hero("k", name="Kai"))
    text = scenario_toml(nameless := anonymise(changed(extract(scene.encounter), title="Taro's birthday")))
    assert not re.search("Taro|Vale|(?<!ad)mira|ＭＩＲＡ|セラ|ルーン|Kai", text, re.IGNORECASE)
    again = run(nameless)
    assert list(again.state.combatants) == ["pc1", "pc2", "pc1-horse", "ogre", "pc3"]
    assert (again.status("ogre")["hp"], again.status("pc1-horse")["sections"]) == (51, {"admiral": 60})


def test_a_log_in_a_database_goes_to_json(bolas, tmp_path):
    assert bolas("copy", saved(example(), tmp_path), tmp_path / "games.db#marsh").status == 0
    assert bolas("extract", tmp_path / "games.db#marsh", tmp_path / "marsh.json").status == 0
    assert json.loads((tmp_path / "marsh.json").read_text())["title"] == "Two whips and an ogre"
    assert bolas("run", tmp_path / "marsh.json").status == 0


def test_nothing_is_lost_to_a_slip(bolas, tmp_path):
    log, other, notes = saved(choked(), tmp_path), tmp_path / "other.jsonl", tmp_path / "notes.toml"
    other.write_bytes(kept := log.read_bytes())
    notes.write_text("mine")
    slips = [[log, "--force"], [other, "--force"], [notes], [notes, "--force", "--to", 999]]
    assert [bolas("extract", log, *each).status for each in slips] == [2] * 4
    assert (log.read_bytes(), other.read_bytes(), notes.read_text()) == (kept, kept, "mine")


@pytest.mark.parametrize("version", [0, 99, "2"])
def test_a_version_that_there_is_not_is_refused(version):
    with pytest.raises(BolasError, match="logged_version"):
        read_scenario({"ruleset": "sw2.0", "logged_version": version, "combatant": [hero(), ogre()]})


def test_a_server_begins_no_fight_under_old_rules():
    with pytest.raises(BolasError, match="newest rules"):
        read_stepless({"ruleset": "sw2.0", "logged_version": 1, "combatant": [hero(), ogre()]})

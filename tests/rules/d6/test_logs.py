"""The examples, and the engine's tools on their logs."""

import json

import pytest

from bolas.encounter.text.catalogue import package_templates
from bolas.hosts import load_scenario
from bolas.replay.story.views import View
from bolas.rules.d6 import D6
from tests.cast import EXAMPLES
from tests.rules.d6.kit import brawl, d, holding, kara, thug

WYRM = EXAMPLES / "climb-the-wyrm.toml"


@pytest.mark.parametrize("scenario", [EXAMPLES / "tavern-brawl.toml", WYRM])
def test_an_example_runs_replays_to_the_same_state_and_passes_the_audit(bolas, tmp_path, scenario):
    log = tmp_path / "fight.jsonl"
    ran = bolas("run", scenario, "--log", log, "--json")
    assert ran.status == 0, ran.err
    assert bolas("replay", log, "--json").lines[0]["combatants"] == ran.lines[-1]["combatants"]
    assert bolas("audit", log).status == 0


def test_why_shows_the_dice_behind_a_wound(bolas, tmp_path):
    bolas("run", WYRM, "--log", tmp_path / "fight.jsonl")
    story = bolas("why", tmp_path / "fight.jsonl", "kara", "wound").out
    assert "[3,4,2,4,3]" in story
    assert "Kara is stunned." in story


def test_undo_restores_the_hold_with_all_that_it_kept_up():
    scene = holding().when("silence", "kara").when("use_as_cover", "kara")
    before = scene.encounter.state
    scene.when("attack", "kara", target="thug", dice={"attack": d(3, 5), "damage": d(3, 18), "absorb": d(3, 3)})
    scene.then("thug", wound="mortally_wounded", grapple="free", conditions=[]).encounter.undo()
    assert scene.encounter.state == before


def test_a_side_learns_nothing_of_the_other_sides_sheet():
    def seen_by_the_party(dice, armor):
        foe = thug(brawn=f"{dice}D", armor=armor, skills={"dodge": f"{dice}D"})
        rolls = {"attack": d(3, 18), "dodge": [1] * (dice - 1), "damage": d(3, 3), "absorb": [2] * dice}
        fight = (
            brawl(kara(), foe).when("attack", "kara", target="thug", choose={"defense": "dodge"}, dice=rolls).encounter
        )
        view = View.of(fight, "party")
        return json.dumps([[view.event(each) for each in fight.events()], view.statuses(fight.state)])

    assert seen_by_the_party(3, 1) == seen_by_the_party(5, 9)


def test_the_scenarios_own_range_sets_where_opponents_start():
    assert load_scenario(WYRM).start().status("wyrm")["ranges"] == {"kara": "close", "bren": "close"}


def test_other_sides_see_all_of_a_status_but_training_loading_and_counters():
    fight = brawl().encounter
    hidden = set(fight.status("thug")) - set(View.of(fight, "party").status(fight.state, "thug"))
    assert hidden == {"proficient", "unloaded", "counters", "hidden", "host"}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_event_command_figure_and_field_has_a_text(language):
    codes = [
        *(f"event.{event.type}" for event in D6.reducers),
        *(f"command.{name}" for name in D6.all_rules),
        *(f"{kind}.{name}" for name in D6.stats.names for kind in ("stat", "purpose")),
        *(f"field.{name}" for name in (*brawl().status("kara"), *D6.lanes, *D6.summary, *D6.field_kinds)),
    ]
    texts = package_templates("bolas.encounter", language) | package_templates(D6.messages, language)
    assert [code for code in codes if code not in texts] == []

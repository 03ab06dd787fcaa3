import json

import pytest

from tests.cast import EXAMPLES, hero, ogre


@pytest.mark.parametrize(
    "scenario",
    [
        "whip-and-ogre.toml",
        "tavern-brawl.toml",
        "climb-the-wyrm.toml",
        "drake-and-rats.toml",
        "ford-ambush.toml",
        "toll-bridge.toml",
        "ashen-court.toml",
    ],
)
def test_replaying_the_log_gives_the_state_after_every_step(bolas, tmp_path, scenario):
    log = tmp_path / "fight.jsonl"
    ran = bolas("run", EXAMPLES / scenario, "--log", log, "--json")
    assert ran.status == 0, ran.err
    assert bolas("audit", log).status == 0
    for step in ran.lines:
        if step["events"]:
            (replayed,) = bolas("replay", log, "--at", step["events"][-1]["seq"], "--json").lines
            assert replayed["combatants"] == step["combatants"]


def run_json(bolas, tmp_path, **scenario):
    (tmp_path / "fight.json").write_text(json.dumps(scenario), encoding="utf-8")
    return bolas("run", tmp_path / "fight.json", "--json")


def test_a_refused_first_step_shows_no_events_and_the_numbering_still_starts_at_one(bolas, tmp_path):
    steps = [{"do": "stand_up", "actor": "mira", "refused": True}, {"do": "end_turn", "actor": "mira"}]
    refused, ended = run_json(
        bolas, tmp_path, ruleset="sw2.0", first="party", combatant=[hero(), ogre()], step=steps
    ).lines
    assert (refused["refused"], refused["events"]) == ("not_prone", [])
    assert [event["seq"] for event in ended["events"]] == list(range(1, len(ended["events"]) + 1))


def test_a_step_that_must_be_refused_still_needs_the_dice_for_its_turns_start(bolas, tmp_path):
    cast = [{"id": side, "side": side, "brawn": "3D", "finesse": "2D"} for side in ("kara", "thug")]
    steps = [
        {"do": "apply_condition", "target": "kara", "condition": "burning"},
        {"do": "stand_up", "actor": "kara", "refused": True},
    ]
    ran = run_json(bolas, tmp_path, ruleset="d6", combatant=cast, step=steps)
    assert ran.status == 2
    assert "dice.burn" in ran.err


@pytest.mark.parametrize(("item", "status"), [("Healing Potion", 0), ("Healing Potoin", 1)])
def test_expecting_none_of_an_item_needs_its_right_name(bolas, tmp_path, item, status):
    step = {"do": "end_turn", "actor": "mira", "expect": {"mira": {"items": {item: 0}}}}
    assert (
        run_json(bolas, tmp_path, ruleset="sw2.0", first="party", combatant=[hero(), ogre()], step=[step]).status
        == status
    )

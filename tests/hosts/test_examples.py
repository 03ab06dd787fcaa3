import pytest

from tests.cast import EXAMPLES


@pytest.mark.parametrize("scenario", ["whip-and-ogre.toml", "tavern-brawl.toml", "climb-the-wyrm.toml"])
def test_replaying_the_log_gives_the_state_after_every_step(bolas, tmp_path, scenario):
    log = tmp_path / "fight.jsonl"
    ran = bolas("run", EXAMPLES / scenario, "--log", log, "--json")
    assert ran.status == 0, ran.err
    for step in ran.lines:
        if step["events"]:
            (replayed,) = bolas("replay", log, "--at", step["events"][-1]["seq"], "--json").lines
            assert replayed["combatants"] == step["combatants"]

"""Logs written by an earlier release open to the same statuses, audit clean, and can be played on."""

import json
import shutil
from pathlib import Path

import pytest

from bolas.encounter import Encounter
from bolas.hosts.cli.logs import open_log

LOGS = sorted(Path(__file__).parent.glob("format-*/*.jsonl"))


def test_both_games_and_time_travel_are_covered():
    assert {"whip-and-ogre", "tavern-brawl", "time-travel", "fork"} <= {log.stem for log in LOGS}


@pytest.fixture(params=LOGS, ids=lambda log: f"{log.parent.name}/{log.stem}")
def golden(request):
    return request.param


@pytest.fixture(params=["file", "sqlite"])
def log(request, golden, tmp_path):
    """A copy, so that the test can write to it."""
    if request.param == "file":
        return shutil.copy(golden, tmp_path)
    return f"{shutil.copy(golden.with_name('all.db'), tmp_path)}#{golden.stem}"


def test_it_opens_to_the_stored_statuses_and_audits_clean(bolas, golden, log):
    expected = json.loads(golden.with_suffix(".json").read_text(encoding="utf-8"))

    (found,) = bolas("replay", log, "--json").lines

    assert (found["seq"], list(found["combatants"])) == (expected["seq"], list(expected["combatants"]))
    for who, status in expected["combatants"].items():
        # A later release may add status fields.
        assert {field: found["combatants"][who][field] for field in status} == status
    assert bolas("audit", log, "--head", expected["head"], "--json").lines[0]["findings"] == []


def test_it_can_be_written_to(log):
    fight = Encounter.open(open_log(Path(log)))
    before = fight.state
    fight.undo()
    fight.redo()
    assert Encounter.open(open_log(Path(log))).state == before

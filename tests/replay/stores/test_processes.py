"""Real processes that are killed, race each other, or run out of room."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bolas.encounter import Encounter
from bolas.replay.audit import audit
from bolas.replay.stores.archive import open_archive
from tests.replay.forging import duel

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")

KILLS = int(os.environ.get("BOLAS_KILLS", "3"))


@pytest.fixture(params=["folder", "games.db", "postgres"])
def path(request, tmp_path):
    place = request.getfixturevalue("postgres").new_store() if request.param == "postgres" else tmp_path / request.param
    with open_archive(place) as archive:
        duel(store=archive.store("a"))
    return place


def writer(*arguments):
    command = [sys.executable, Path(__file__).with_name("writer.py"), *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def go(process):
    process.stdin.write("\n")
    process.stdin.flush()


def reasons_in(path):
    with open_archive(path) as archive:
        report = audit(archive.store("a"))
    assert {each.code for each in report.findings} <= {"torn_line"}
    return [each.reason for each in report.overrides]


def test_every_acknowledged_command_survives_kill_9(path):
    kept = []
    for life in range(KILLS):
        with writer(path, f"life{life}-", 1_000_000) as process:
            go(process)
            acknowledged = [process.stdout.readline().strip() for _ in range(1 + life * 7 % 20)]
            process.kill()
            acknowledged += process.stdout.read().split("\n")[:-1]

        found = reasons_in(path)
        assert found[: len(kept) + len(acknowledged)] == kept + acknowledged
        # At most the command in flight was stored without being acknowledged.
        assert len(found) - len(kept) - len(acknowledged) <= 1
        kept = found


def test_two_processes_never_interleave(path):
    with writer(path, "x", 25) as one, writer(path, "y", 25) as other:
        go(one)
        go(other)
        acknowledged = one.stdout.read().split() + other.stdout.read().split()
    assert len(acknowledged) == 50
    assert sorted(reasons_in(path)) == sorted(acknowledged)


@pytest.mark.parametrize("path", ["folder", "games.db"], indirect=True)
def test_running_out_of_room_loses_nothing_and_moves_nothing(path):
    with writer(path, "x", 10_000, 40_000) as process:
        *acknowledged, failure = process.communicate("\n")[0].splitlines()

    assert acknowledged == reasons_in(path) != []
    with open_archive(path) as archive:
        store = archive.store("a")
        assert failure == f"log_unwritable {Encounter.open(store).seq}"
        assert not store.torn

"""Whatever holds a seed or a secret is its owner's alone."""

import os
from pathlib import Path

import pytest

from bolas.encounter import Encounter
from bolas.replay import FileStore, open_archive
from tests.replay.forging import duel, end_turn

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")


@pytest.fixture(autouse=True)
def open_to_all(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = os.umask(0)
    yield
    os.umask(usual)


def modes():
    return {str(path): path.stat().st_mode & 0o777 for path in Path().rglob("*")}


def test_a_log_is_private_while_it_is_written_and_whatever_it_replaces():
    Path("fight.jsonl").touch(0o666)
    seen = []

    def lines():
        seen.extend(mode for name, mode in modes().items() if name != "fight.jsonl")
        yield b"{}"

    FileStore("fight.jsonl", overwrite=True).write_lines(lines())
    assert (seen, modes()) == ([0o600], {"fight.jsonl": 0o600})


def test_so_is_a_torn_line():
    duel(seed=1, store=FileStore("fight.jsonl"))
    with Path("fight.jsonl").open("ab") as file:
        file.write(b'{"events":[')
    Encounter.open(FileStore("fight.jsonl")).do(end_turn("mira"))
    assert modes() == {"fight.jsonl": 0o600, "fight.jsonl.torn": 0o600}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("logs", {"logs": 0o700, "logs/a.jsonl": 0o600}),
        ("games.db", dict.fromkeys(["games.db", "games.db-wal", "games.db-shm"], 0o600)),
    ],
)
def test_so_is_an_archive(name, expected):
    with open_archive(name) as archive:
        duel(seed=1, store=archive.store("a"))
        assert modes() == expected


def test_so_are_a_copy_and_the_gm_s_page_but_not_the_players(bolas):
    duel(seed=1, store=FileStore("fight.jsonl"))
    bolas("copy", "fight.jsonl", "copy.jsonl")
    for page in ("gm.html", "party.html"):
        bolas("replay", "fight.jsonl", "--html", page, "--as", "party")
    bolas("replay", "fight.jsonl", "--html", "gm.html")
    assert modes() == {"fight.jsonl": 0o600, "copy.jsonl": 0o600, "gm.html": 0o600, "party.html": 0o666}

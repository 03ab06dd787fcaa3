"""What is particular to a folder of logs, to a SQLite file, and to naming a log in one on the command line."""

import sqlite3
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from bolas.encounter import Encounter
from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.replay import FileStore
from bolas.replay.stores.archive import open_archive
from bolas.replay.stores.sqlite import file_uri
from tests.cast import EXAMPLES
from tests.replay.forging import duel, end_turn, example


@pytest.mark.parametrize(("name", "is_folder"), [("logs", True), ("my.logs/", True), ("games.db", False)])
def test_a_new_path_is_a_folder_unless_it_has_a_suffix(tmp_path, name, is_folder):
    open_archive(f"{tmp_path}/{name}").close()
    assert (tmp_path / name).is_dir() == is_folder
    assert (tmp_path / name).is_file() != is_folder


def test_no_id_leaves_the_folder_or_collides_on_a_disk_that_folds_names(tmp_path):
    ids = ["a", "A", "../a", "..", "ß", "ss", "K", "\u212a", "が", "か\u3099", "가", "\u1100\u1161", "con", "沼の戦い"]
    archive = open_archive(tmp_path / "logs")
    for each in ids:
        duel(store=archive.store(each))

    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent for path in files} == {tmp_path / "logs"}
    assert len({unicodedata.normalize("NFD", path.name).casefold() for path in files}) == len(ids)
    assert {"沼の戦い.jsonl", "%41.jsonl", "%63on.jsonl"} <= {path.name for path in files}


def test_an_id_too_long_for_a_file_name_is_refused(tmp_path):
    with pytest.raises(InvalidInput, match="limit is 240 bytes"):
        open_archive(tmp_path).store("戦" * 81)


def test_a_log_put_in_the_folder_by_hand_goes_by_its_name(tmp_path):
    duel(store=FileStore(tmp_path / "Session 1.jsonl"), title="by hand")
    (tmp_path / "notes.txt").write_text("not a log")
    archive = open_archive(tmp_path)
    assert archive.ids() == ["Session 1"]
    assert Encounter.open(archive.store("Session 1")).head.title == "by hand"


def test_another_program_s_file_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as theirs:
        theirs.execute("CREATE TABLE lines (text)")
    duel(store=FileStore(tmp_path / "fight.jsonl"))
    for path in (tmp_path / "theirs.db", tmp_path / "fight.jsonl"):
        before = path.read_bytes()
        with pytest.raises(LogError, match="neither a folder of logs nor"):
            open_archive(path)
        assert path.read_bytes() == before


def test_a_newer_sqlite_file_is_refused(tmp_path):
    open_archive(tmp_path / "games.db").close()
    with closing(sqlite3.connect(tmp_path / "games.db")) as future:
        future.execute("PRAGMA user_version = 2")
    with pytest.raises(LogError, match="Upgrade Bolas"):
        open_archive(tmp_path / "games.db")


def test_a_closed_archive_fails_cleanly(tmp_path):
    with open_archive(tmp_path / "games.db") as archive:
        fight = duel(store=archive.store("a"))
    with pytest.raises(LogError, match="cannot be written"):
        fight.do(end_turn("mira"))


def test_the_command_line_names_a_log_in_sqlite_by_id_or_takes_the_only_one(bolas, tmp_path):
    log, games = tmp_path / "a#1.jsonl", tmp_path / "games.db"
    example().save(FileStore(log))
    assert bolas("copy", log, f"{games}#沼#1").status == 0
    assert bolas("replay", games, "--json").out == bolas("replay", log, "--json").out

    assert bolas("copy", log, f"{games}#two").status == 0
    assert bolas("audit", f"{games}#two").status == 0
    assert "There are: two, 沼#1" in bolas("audit", games).err
    assert 'no log "three"' in bolas("audit", f"{games}#three").err
    assert bolas("copy", f"{games}#沼#1", tmp_path / "b.jsonl").status == 0
    assert (tmp_path / "b.jsonl").read_bytes() == log.read_bytes()


def test_copying_replaces_nothing_unasked_and_never_a_whole_archive(bolas, tmp_path):
    log, games = tmp_path / "a.jsonl", tmp_path / "games.db"
    duel(store=FileStore(log))
    bolas("copy", log, f"{games}#a")
    for arguments in ([log], [f"{games}#a", "--force"], [games, "--force"]):
        assert bolas("copy", log, *arguments).status == 2
    assert bolas("audit", games).status == 0


def test_reading_a_missing_archive_does_not_make_one(bolas, tmp_path):
    assert bolas("audit", tmp_path / "games.db#a").status == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["logs#x", "logs#v1.2", "a.jsonl#x"])
def test_an_id_in_a_folder_that_is_not_there_is_refused(bolas, tmp_path, name):
    log, scenario = tmp_path / "a.jsonl", EXAMPLES / "whip-and-ogre.toml"
    duel(store=FileStore(log))
    for command in (["copy", log], ["run", scenario, "--log"], ["play", scenario, "--log"]):
        ran = bolas(*command, tmp_path / name)
        assert (ran.status, "Make the folder first" in ran.err) == (2, True)
    assert list(tmp_path.iterdir()) == [log]


def test_a_hash_sign_elsewhere_is_part_of_a_files_name(bolas, tmp_path):
    log = tmp_path / "a.jsonl"
    duel(store=FileStore(log))
    (tmp_path / "night#1").mkdir()
    (tmp_path / "old#x").touch()
    for name in ("fight#2.jsonl", "night#1/fight", "#3", "old#x"):
        assert bolas("copy", log, tmp_path / name, "--force").status == 0
        assert (tmp_path / name).read_bytes() == log.read_bytes()


def test_a_long_list_of_ids_says_how_many_are_left_out(bolas, tmp_path):
    with open_archive(tmp_path / "logs") as archive:
        for number in range(10, 37):
            duel(store=archive.store(f"f{number}"))
    assert "f33, and 3 more." in bolas("audit", tmp_path / "logs").err
    assert "f33、ほか3件。" in bolas("audit", tmp_path / "logs#x", "--lang", "ja").err


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/games/50%?#沼.db"), "file:///games/50%25%3F%23%E6%B2%BC.db"),
    ],
)
def test_a_sqlite_address_never_has_a_host(path, uri):
    assert file_uri(path) == uri


def test_sqlite_syncs_past_the_drives_cache_on_every_opening(tmp_path):
    for _ in ("new", "again"):
        with open_archive(tmp_path / "games.db") as archive:
            assert archive._connection.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def test_sqlite_commits_waiting_lines_together_and_reads_meanwhile(tmp_path):
    with open_archive(tmp_path / "games.db") as archive, ThreadPoolExecutor(6) as pool:
        for name in "abcde":
            archive.store(name).write_lines([b"head"])
        statements = []
        archive._connection.set_trace_callback(statements.append)
        with archive._writing:
            appends = [pool.submit(archive.store(name).append_line, name.encode(), 1) for name in "abcdee"]
            while len(archive._queue) < len(appends):
                time.sleep(0.001)
            assert list(archive.store("a").lines()) == [b"head"]
        assert [each.exception().code for each in appends if each.exception()] == ["log_conflict"]
        assert [list(archive.store(name).lines()) for name in "abcde"] == [[b"head", name.encode()] for name in "abcde"]
        assert statements.count("COMMIT") <= 2


def test_no_waiting_line_is_acknowledged_or_left_waiting_when_sqlite_cannot_write(tmp_path):
    with open_archive(tmp_path / "games.db") as archive, ThreadPoolExecutor(3) as pool:
        for name in "abc":
            archive.store(name).write_lines([b"head"])
        archive._connection.execute("PRAGMA query_only = ON")
        appends = [pool.submit(archive.store(name).append_line, b"line", 1) for name in "abc"]
        assert [each.exception().code for each in appends] == ["log_unwritable"] * 3
        assert [list(archive.store(name).lines()) for name in "abc"] == [[b"head"]] * 3

"""Log files as editors, crashes and full disks leave them."""

import errno
import os
import sys
from pathlib import Path

import pytest

from bolas.encounter import Encounter, limits
from bolas.encounter.text.errors import Conflict, LogError
from bolas.replay import FileStore
from bolas.replay.audit import audit
from bolas.replay.stores import disk
from tests.replay.forging import SWORD_CUT, duel, end_turn

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@pytest.fixture
def log(tmp_path):
    """A log in which Mira has ended her turn."""
    path = tmp_path / "fight.jsonl"
    duel(store=FileStore(path), title="戦闘", seed=1).do(end_turn("mira"))
    return path


def opened(path):
    return Encounter.open(FileStore(path))


def names_in(folder):
    return [path.name for path in folder.iterdir()]


def fail_with(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data + b"\n \r\n\n",
        lambda data: data + b"  ",
        lambda data: data[:-1],
        lambda data: data[:-1] + b"\r",
    ],
    ids=["BOM", "CRLF", "blank lines", "spaces", "no last newline", "half a CRLF"],
)
def test_an_editor_s_changes_are_not_damage_and_play_goes_on(log, resave):
    head = audit(FileStore(log)).head_hash
    log.write_bytes(resave(log.read_bytes()))
    assert audit(FileStore(log), head).ok

    opened(log).do(end_turn("ogre"))

    assert opened(log).state.round == 2
    assert names_in(log.parent) == [log.name]


def test_a_cut_anywhere_in_the_last_line_is_torn_and_the_rest_opens(log):
    whole = log.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for end in range(start + 1, len(whole) - 1):
        log.write_bytes(whole[:end])
        store = FileStore(log)
        assert Encounter.open(store).next_actors() == ["mira"]
        assert store.torn == whole[start:end] == log.read_bytes()[start:]


@pytest.mark.parametrize("torn", [b'{"events":[{"seq":9', b"\0" * 300, '{"events":"戦'.encode()[:-1]])
def test_a_writer_sets_torn_bytes_aside(log, torn):
    log.write_bytes(log.read_bytes() + torn)

    opened(log).do(end_turn("ogre"))

    assert log.with_name("fight.jsonl.torn").read_bytes() == torn + b"\n"
    assert audit(FileStore(log)).ok
    assert opened(log).state.round == 2


def test_only_one_of_two_writers_mends_a_torn_tail_even_if_the_size_comes_out_the_same(log):
    whole = log.read_bytes()
    opened(log).do(end_turn("ogre"))
    mended = log.read_bytes()
    log.write_bytes(whole + b"{" * (len(mended) - len(whole)))
    first, second = opened(log), opened(log)

    first.do(end_turn("ogre"))

    with pytest.raises(Conflict):
        second.do(end_turn("ogre"))
    assert log.read_bytes() == mended


def test_a_complete_last_line_with_a_bad_hash_is_damage_and_is_never_set_aside(log):
    log.write_bytes(log.read_bytes().replace(b'"actor":"mira"', b'"actor":"ogre"')[:-1])
    with pytest.raises(LogError, match=r"fight\.jsonl:3: The line's hash"):
        opened(log)


def test_an_error_counts_blank_lines_as_an_editor_does(log):
    log.write_bytes(log.read_bytes() + b"\n\nnonsense\n")
    with pytest.raises(LogError, match=r"fight\.jsonl:6: The line is not JSON"):
        opened(log)
    assert {each.line for each in audit(FileStore(log)).findings} == {6}


def test_an_endless_line_is_refused_at_the_limit(log):
    log.write_bytes(log.read_bytes() + b"x" * (limits.LINE_BYTES + 10))
    with pytest.raises(LogError, match=r":4: The limit is 4 MiB"):
        opened(log)
    assert [(each.code, each.line) for each in audit(FileStore(log)).findings] == [("damaged_line", 4)]


@pytest.mark.parametrize("failing", ["write", "fsync"])
def test_a_full_disk_leaves_the_file_and_the_fight_as_they_were(log, monkeypatch, failing):
    fight, before, write = opened(log), log.read_bytes(), os.write
    state = fight.state

    def write_some_then_fail(descriptor, data):
        monkeypatch.setattr(os, "write", fail_with(errno.ENOSPC))
        return write(descriptor, data[:20])

    monkeypatch.setattr(os, failing, write_some_then_fail if failing == "write" else fail_with(errno.ENOSPC))
    with pytest.raises(LogError, match="No space left"):
        fight.do(end_turn("ogre"))
    monkeypatch.undo()

    assert (log.read_bytes(), fight.state) == (before, state)
    fight.do(end_turn("ogre"))
    assert opened(log).events() == fight.events()


def test_a_failed_overwrite_keeps_the_old_log_and_leaves_no_litter(log, monkeypatch):
    before = log.read_bytes()
    monkeypatch.setattr(os, "fsync", fail_with(errno.ENOSPC))
    with pytest.raises(LogError, match="No space left"):
        duel(store=FileStore(log, overwrite=True))
    assert (names_in(log.parent), log.read_bytes()) == ([log.name], before)


def test_a_disk_without_hard_links_still_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", fail_with(errno.EPERM))
    duel(store=FileStore(tmp_path / "a"), title="first")
    with pytest.raises(LogError, match="already there"):
        duel(store=FileStore(tmp_path / "a"), title="second")
    assert (names_in(tmp_path), opened(tmp_path / "a").head.title) == (["a"], "first")


def test_a_log_that_was_replaced_or_removed_is_not_appended_to(log):
    fight = opened(log)
    duel(store=FileStore(log, overwrite=True), title="戦闘", seed=2).do(end_turn("mira"))
    with pytest.raises(Conflict):
        fight.do(end_turn("ogre"))
    log.unlink()
    with pytest.raises(LogError, match="cannot be written"):
        fight.do(end_turn("ogre"))
    assert not log.exists()


def test_every_failure_of_the_system_is_a_log_error(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "a", tmp_path / ("x" * 300), tmp_path / "a\0"):
        for act in (opened, lambda path: duel(store=FileStore(path, overwrite=True))):
            with pytest.raises(LogError):
                act(path)


@posix
def test_a_writer_that_keeps_the_lock_is_a_conflict_in_the_end(log, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.01)
    with log.open("rb") as other:
        disk.lock(other.fileno(), str(log))
        with pytest.raises(Conflict, match="has not finished"):
            opened(log).do(end_turn("ogre"))
    assert opened(log).do(end_turn("ogre")).events


def test_without_flock_a_lock_file_keeps_writers_apart(log, monkeypatch):
    import filelock

    monkeypatch.setattr(disk, "PATIENCE", 0.01)
    monkeypatch.setitem(sys.modules, "fcntl", None)
    with filelock.FileLock(f"{log}.lock"), pytest.raises(Conflict, match="has not finished"):
        opened(log).do(end_turn("ogre"))
    opened(log).do(end_turn("ogre"))
    opened(log).do(SWORD_CUT)
    assert audit(FileStore(log)).ok


@posix
def test_open_fights_hold_no_file_descriptors(log):
    before = len(names_in(Path("/dev/fd")))
    fights = [opened(log) for _ in range(20)]
    fights[0].do(end_turn("ogre"))
    assert len(names_in(Path("/dev/fd"))) <= before


@pytest.fixture
def as_on_macos(monkeypatch):
    """Give the system a full sync that does this, and return the calls to the plain one."""
    fcntl, plain = pytest.importorskip("fcntl"), []

    def install(full_sync):
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", full_sync)
        monkeypatch.setattr(os, "fsync", plain.append)
        return plain

    return install


def test_where_there_is_a_full_sync_every_write_uses_it(tmp_path, as_on_macos):
    full = []
    plain = as_on_macos(lambda descriptor, command: full.append(command))
    duel(store=FileStore(tmp_path / "a")).do(end_turn("mira"))
    # The new file, its folder, and the appended line.
    assert (full, plain) == ([51] * 3, [])


def test_a_disk_that_does_not_know_the_full_sync_gets_a_plain_one(log, as_on_macos):
    plain = as_on_macos(fail_with(errno.ENOTSUP))
    opened(log).do(end_turn("ogre"))
    assert len(plain) == 1


def test_a_full_sync_that_fails_is_a_failed_write(log, as_on_macos):
    before = log.read_bytes()
    as_on_macos(fail_with(errno.EIO))
    with pytest.raises(LogError, match="cannot be written"):
        opened(log).do(end_turn("ogre"))
    assert log.read_bytes() == before

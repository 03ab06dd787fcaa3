"""What every store and archive promises."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bolas.encounter import Encounter
from bolas.encounter.text.errors import Conflict, InvalidInput, LogError
from bolas.replay import FileStore, MemoryStore
from bolas.replay.audit import audit
from bolas.replay.stores.archive import MemoryArchive, open_archive
from tests.replay.forging import SWORD_CUT, Forgery, duel, end_turn, example, stored


@pytest.fixture(params=["memory", "folder", "games.db", "postgres"])
def archive(request, tmp_path):
    place = request.getfixturevalue("postgres").new_store() if request.param == "postgres" else tmp_path / request.param
    with MemoryArchive() if request.param == "memory" else open_archive(place) as opened:
        yield opened


def code_of(act, kind=LogError):
    with pytest.raises(kind) as raised:
        act()
    return raised.value.code


def test_what_is_appended_opens_again_even_in_the_middle_of_an_attack(archive):
    fight = duel(store=archive.store("a"))
    fight.answer(fight.do(SWORD_CUT).prompt, [4, 5])

    again = Encounter.open(archive.store("a"))
    again.answer(again.prompt, [3, 4])

    # Power 20 on a 7 is 5; + 7 - 4 = 8.
    assert Encounter.open(archive.store("a")).status("ogre")["hp"] == 52


def test_a_store_can_tell_that_another_has_written(archive):
    ours = archive.store("a")
    duel(store=ours).do(SWORD_CUT)
    assert ours.is_current()

    Encounter.open(archive.store("a")).undo()

    assert not ours.is_current()


def test_a_log_moves_in_and_out_byte_for_byte(archive, tmp_path):
    example().save(FileStore(tmp_path / "in.jsonl"))

    FileStore(tmp_path / "in.jsonl").copy_to(archive.store("a"))
    archive.store("a").copy_to(archive.store("b"))
    archive.store("b").copy_to(FileStore(tmp_path / "out.jsonl"))

    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "in.jsonl").read_bytes()


def test_a_long_log_streams_whole_and_in_order(archive):
    lines = [b'{"bolas":1,"line":%d,"pad":"%s"}' % (number, b"x" * 5000) for number in range(200)]
    archive.store("a").write_lines(lines)
    assert list(archive.store("a").lines()) == lines


def test_a_new_log_never_replaces_one(archive):
    example().save(archive.store("a"))
    assert code_of(lambda: duel(store=archive.store("a"))) == "log_exists"
    assert list(archive.store("a").lines()) == stored(example()).kept


def test_a_create_that_fails_half_way_leaves_no_log(archive):
    def lines():
        yield from stored(duel()).kept
        raise LogError("log_unreadable")

    assert code_of(lambda: archive.store("a").write_lines(lines())) == "log_unreadable"
    assert ("a" in archive, archive.ids()) == (False, [])
    assert duel(store=archive.store("a")).seq == Encounter.open(archive.store("a")).seq


def test_the_second_writer_gets_a_conflict_and_loses_nothing(archive):
    first = duel(store=archive.store("a"))
    store = archive.store("a")
    second = Encounter.open(store)
    before = second.state
    first.do(end_turn("mira"))

    assert code_of(lambda: second.do(SWORD_CUT), Conflict) == "log_conflict"
    # Merely streaming the lines, as an export does, does not make the stale writer current.
    list(store.lines())
    assert code_of(lambda: second.do(SWORD_CUT), Conflict) == "log_conflict"
    assert second.state is before
    assert Encounter.open(archive.store("a")).events() == first.events()


def test_nothing_is_appended_before_the_log_is_read_to_its_end(archive):
    example().save(archive.store("a"))
    store = archive.store("a")
    entry = next(store.read()[1])
    assert code_of(lambda: store.append(entry)) == "log_not_open"


def test_a_command_id_is_remembered_after_a_restart(archive):
    outcome = duel(store=archive.store("a"), seed=1).do(SWORD_CUT, command_id="once")
    again = Encounter.open(archive.store("a"))
    assert again.do(SWORD_CUT, command_id="once") == outcome
    assert again.seq == outcome.seq


def test_an_edited_line_is_refused_by_its_number(archive):
    lines = stored(example()).kept
    lines[2] = lines[2].replace(b'"amount":6', b'"amount":7')
    archive.store("a").write_lines(lines)
    with pytest.raises(LogError, match=r":3: The line's hash is wrong"):
        Encounter.open(archive.store("a"))


def test_a_newer_format_is_refused(archive):
    future = Forgery(duel())
    future.head["bolas"] = 3
    future.sealed().copy_to(archive.store("a"))
    assert code_of(lambda: Encounter.open(archive.store("a"))) == "log_too_new"


def test_asking_for_a_log_does_not_make_one(archive):
    assert code_of(lambda: Encounter.open(archive.store("a"))) in ("log_missing", "not_a_log")
    assert code_of(lambda: MemoryStore([b"hello"]).copy_to(archive.store("a"))) == "not_a_log"
    assert archive.ids() == []


def test_every_id_has_a_log_of_its_own(archive):
    ids = ["a", "A", "%41", "../a", "/a", "..", "a\\b", "nul", "a ", "a\0", "'; --", "戦闘１", "が", "か\u3099"]
    for each in ids:
        duel(store=archive.store(each), title=each)

    assert archive.ids() == sorted(ids)
    assert [Encounter.open(archive.store(each)).head.title for each in ids] == ids


@pytest.mark.parametrize("unusable", ["", "  ", "x" * 1001, "\ud800"], ids=["empty", "blank", "long", "surrogate"])
def test_an_unusable_id_is_refused(archive, unusable):
    assert code_of(lambda: archive.store(unusable), InvalidInput) in ("empty", "limit_text", "broken_text")
    assert unusable not in archive


def test_threads_share_an_archive(archive):
    def play(name):
        fight = duel(store=archive.store(name))
        for who in ["mira", "ogre"] * 3:
            fight.do(end_turn(who))
        return audit(archive.store(name)).ok, Encounter.open(archive.store(name)).state.round

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, "abcd")) == [(True, 4)] * 4

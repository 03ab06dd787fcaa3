"""What only a database on a network has to stand: lost connections, restarts, other servers and a password."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from bolas.encounter import Encounter
from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.hosts.protocol.cache import EncounterCache
from bolas.replay import FileStore
from bolas.replay.audit import audit
from bolas.replay.stores import disk, log_format
from bolas.replay.stores.archive import open_archive
from bolas.replay.stores.postgres.address import read_address
from tests.replay.forging import SWORD_CUT, duel, end_turn, example

PATIENCE_SECONDS = 30


@pytest.fixture
def url(postgres):
    return postgres.new_store()


@pytest.fixture
def archive(url):
    with open_archive(url) as opened:
        yield opened


def test_a_dropped_connection_is_made_again(postgres, archive):
    fight = duel(store=archive.store("a"))
    postgres.drop_connections()
    fight.do(end_turn("mira"))
    assert Encounter.open(archive.store("a")).events() == fight.events()


def test_a_write_waits_for_a_database_that_has_crashed(postgres, archive):
    fight = duel(store=archive.store("a"))
    fight.do(end_turn("mira"))
    postgres.crash()
    restart = threading.Thread(target=postgres.start)
    restart.start()
    fight.do(end_turn("ogre"))
    restart.join()
    assert Encounter.open(archive.store("a")).events() == fight.events()
    assert fight.state.round == 2


def test_a_database_that_stays_away_fails_the_write_and_moves_nothing(postgres, archive, monkeypatch):
    fight = duel(store=archive.store("a"))
    before = fight.seq
    postgres.crash()
    try:
        with monkeypatch.context() as patched, pytest.raises(LogError) as raised:
            patched.setattr(disk, "PATIENCE", 0.01)
            fight.do(end_turn("mira"), command_id="once")
    finally:
        postgres.start()
    assert (raised.value.code, fight.seq) == ("log_write_in_doubt", before)
    assert "hunter2" not in str(raised.value)
    fight.do(end_turn("mira"), command_id="once")
    assert Encounter.open(archive.store("a")).events() == fight.events()


def test_a_line_whose_acknowledgement_is_lost_is_kept_once(archive, monkeypatch):
    fight = duel(store=archive.store("a"))
    execute, lost = psycopg.Connection.execute, []

    def lose_the_first_reply(connection, query, *values, **settings):
        cursor = execute(connection, query, *values, **settings)
        if "INSERT" in query and not lost:
            lost.append(query)
            connection.close()
            raise psycopg.OperationalError("the connection is lost")
        return cursor

    monkeypatch.setattr(psycopg.Connection, "execute", lose_the_first_reply)
    fight.do(end_turn("mira"))

    assert lost
    assert Encounter.open(archive.store("a")).events() == fight.events()
    assert audit(archive.store("a")).ok


def test_servers_that_start_together_make_the_tables_once(url):
    def start(name):
        with open_archive(url) as archive:
            return duel(store=archive.store(name)).state.round

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, "abcd")) == [1] * 4


def test_a_watcher_hears_of_another_servers_line_even_after_losing_its_connection(postgres, url, archive):
    heard = queue.Queue()
    archive.watch(heard.put)
    assert heard.get(timeout=PATIENCE_SECONDS) is None
    postgres.drop_connections()
    assert heard.get(timeout=PATIENCE_SECONDS) is None
    with open_archive(url) as other:
        duel(store=other.store("戦闘'1")).do(end_turn("mira"))
    assert heard.get(timeout=PATIENCE_SECONDS) == "戦闘'1"


def test_a_server_reads_only_the_lines_that_it_has_missed(url, archive, monkeypatch):
    with open_archive(url) as other:
        theirs = duel(store=other.store("a"))
        theirs.do(end_turn("mira"))
        cache = EncounterCache(archive, 4)
        cache.get("a")
        theirs.do(end_turn("ogre"))
        theirs.do(SWORD_CUT)
    read, read_entry = [], log_format.read_entry
    monkeypatch.setattr(log_format, "read_entry", lambda *given: read.append(given) or read_entry(*given))

    ours = cache.get("a")

    assert (ours.events(), ours.state, len(read)) == (theirs.events(), theirs.state, 2)
    ours.answer(ours.prompt, [4, 5])
    assert audit(archive.store("a")).ok


def test_a_database_that_is_restored_to_an_earlier_state_is_read_afresh(postgres, url, archive):
    before = duel(store=archive.store("a")).seq
    cache = EncounterCache(archive, 4)
    cache.get("a").do(end_turn("mira"))
    postgres.execute("DELETE FROM bolas_lines WHERE number > 2", url)
    assert cache.get("a").seq == before


def test_tables_from_a_later_release_are_refused(postgres, url, archive):
    postgres.execute("UPDATE bolas_schema SET version = 2", url)
    with pytest.raises(LogError) as raised:
        open_archive(url)
    assert raised.value.code == "log_too_new"


def test_every_command_takes_a_url_for_a_log(bolas, url, tmp_path):
    example().save(FileStore(tmp_path / "in.jsonl"))
    log = f"{url}#第1話/../橋"
    runs = [
        bolas("copy", tmp_path / "in.jsonl", log),
        bolas("audit", url),
        bolas("replay", log),
        bolas("why", log, "ogre", "hp"),
        bolas("copy", log, tmp_path / "out.jsonl"),
        bolas("run", "examples/ford-ambush.toml", f"--log={url}#ford"),
    ]
    assert [each.status for each in runs] == [0] * len(runs)
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "in.jsonl").read_bytes()
    with open_archive(url) as archive:
        assert archive.ids() == ["ford", "第1話/../橋"]


def test_no_message_shows_the_password(bolas, postgres, url, archive):
    duel(store=archive.store("a"))
    duel(store=archive.store("b"))
    place = f"127.0.0.1:{postgres.port}"
    runs = {
        "several logs": bolas("audit", url),
        'no log "c"': bolas("audit", f"{url}#c"),
        "already": bolas("copy", f"{url}#a", f"{url}#b"),
        "needs an id": bolas("copy", f"{url}#a", url),
        "no #ID": bolas("serve", "--http", "--port=0", "--store", f"{url}#a"),
        "extra argument": bolas("audit", f"{url}#a", f"{url}#b"),
        "does not exist": bolas("audit", postgres.url("absent")),
        "authentication failed": bolas("audit", f"postgres://bolas@{place}/postgres?password=hunter2"),
        'setting "sslmod"': bolas("audit", f"postgresql://bolas:hunter2@{place}/postgres?sslmod=require"),
        "not a PostgreSQL URL": bolas("audit", f"postgresql://bolas:a@hunter2@{place}/postgres"),
    }
    for expected, ran in runs.items():
        assert (ran.status, expected in ran.err, "hunter2" in ran.out + ran.err) == (2, True, False), ran


@pytest.mark.parametrize("password", ["a@hunter2", "a/hunter2", "a#hunter2", "1/hunter2@x"])
def test_a_password_that_could_be_taken_for_a_host_is_refused_unquoted(password):
    with pytest.raises(InvalidInput) as raised:
        read_address(f"postgresql://bolas:{password}@localhost/games")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "store",
    [
        *(f"{scheme}bolas:hunter2@localhost/games" for scheme in ("postgresql+psycopg://", "postgressql://", "pg://")),
        "postgresql:/bolas:hunter2@localhost/games",
        " postgresql://bolas:hunter2@localhost/games",
        "jdbc:postgresql://localhost/games?password=hunter2",
        "host=localhost user=bolas password=hunter2 dbname=games",
    ],
)
def test_a_url_that_is_nearly_right_is_never_taken_for_a_path(bolas, store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for ran in (bolas("serve", "--http", "--port=0", f"--store={store}"), bolas("audit", f"{store}#a")):
        assert (ran.status, "not a PostgreSQL URL" in ran.err, "hunter2" in ran.out + ran.err) == (2, True, False)
    with pytest.raises(InvalidInput, match="not a PostgreSQL URL"):
        open_archive(store)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_already_has_such_a_name_still_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pg:/fights").mkdir(parents=True)
    with open_archive("pg:/fights") as archive:
        assert archive.ids() == []

"""Logs written by an earlier release open to the same statuses, audit clean, and go on as they did then."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from bolas.encounter import Encounter
from bolas.replay import FileStore, MemoryStore, audit, open_archive
from tests.golden import regenerate
from tests.golden.contents import events_by_line, happenings_by_line, pauses_by_line

HERE = Path(__file__).parent
LOGS = sorted(HERE.glob("*/*.jsonl"))
FOLDERS = sorted({log.parent for log in LOGS})
STANDING_ACTIONS = {"action_began": 1, "action_redone": 1, "action_undone": -1, "action_voided": -1}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def cut_to(stored, found):
    """Return `found` without the fields that `stored` lacks, at any depth: a later release may add some."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return {key: cut_to(stored[key], found[key]) for key in stored if key in found}
    if isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        return [cut_to(*pair) for pair in zip(stored, found, strict=True)]
    return found


def without(key, fields):
    return {name: value for name, value in fields.items() if name != key}


def assert_last_written(store, events):
    stored = [without("hint", event) for event in events]
    assert cut_to(stored, events_by_line(list(store.lines())[-1:])[0]) == stored


@pytest.fixture(params=LOGS, ids=lambda log: f"{log.parent.name}/{log.stem}")
def golden(request):
    return request.param


@pytest.fixture
def expected(golden):
    return {"archive": "all.db", "goes_on": []} | read_json(golden.with_suffix(".json"))


@pytest.fixture(params=["file", "sqlite"])
def log(request, golden, expected, tmp_path):
    """A copy, so that the test can write to it, named as on the command line."""
    if request.param == "file":
        return shutil.copy(golden, tmp_path)
    archive, copy = golden.with_name(expected["archive"]), tmp_path / "logs.db"
    copy.write_bytes(gzip.decompress(archive.read_bytes()) if archive.suffix == ".gz" else archive.read_bytes())
    return f"{copy}#{golden.stem}"


@pytest.fixture
def store(log, golden):
    if log.endswith(".jsonl"):
        yield FileStore(log)
    else:
        with open_archive(log.rpartition("#")[0]) as archive:
            yield archive.store(golden.stem)


def test_it_opens_to_the_stored_statuses_and_audits_clean(bolas, expected, log):
    (found,) = bolas("replay", log, "--json").lines

    assert (found["seq"], list(found["combatants"])) == (expected["seq"], list(expected["combatants"]))
    names = [status["name"] for status in expected["combatants"].values()]
    for who, status in expected["combatants"].items():
        # Those who share a name may be told apart.
        stored = without("name", status) if names.count(status["name"]) > 1 else status
        assert cut_to(stored, found["combatants"][who]) == stored
    (report,) = bolas("audit", log, "--head", expected["head"], "--json").lines
    assert report["findings"] == []


def test_it_goes_on_as_it_did_and_still_audits_clean(expected, store):
    fight = Encounter.open(store)

    for step in expected["goes_on"]:
        fight.answer(fight.prompt, step["answer"])
        assert_last_written(store, step["events"])
    # The start cannot be undone.
    if sum(STANDING_ACTIONS.get(event.type, 0) for event in fight.events()) > 1:
        before = fight.state
        fight.undo()
        fight.redo()
        assert Encounter.open(store).state == before

    assert audit(store).findings == ()


def test_it_resumes_from_each_earlier_prompt(golden):
    lines = golden.read_bytes().splitlines()
    pauses, forked_at = pauses_by_line(lines), json.loads(lines[0]).get("forked_at", 0)
    for end, events in enumerate(events_by_line(lines)[1:], 1):
        first, typed = events[0], [event["faces"] for event in events if event.get("source") == "typed"]
        is_answer = pauses[end - 1] and first["type"] in ("dice_rolled", "choice_made")
        # A fork has lost the seed of its first events.
        if is_answer and first["seq"] > forked_at:
            store = MemoryStore(lines[:end])
            fight = Encounter.open(store)
            fight.answer(fight.prompt, typed or first.get("value"))
            assert_last_written(store, events)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_folder_holds_every_event_and_command_of_its_day_and_stops_at_each_prompt(folder):
    held = {}
    for log in folder.glob("*.jsonl"):
        lines = log.read_bytes().splitlines()
        own = held.setdefault(json.loads(lines[0])["ruleset"], set())
        own |= happenings_by_line(lines)[-1]
        if read_json(log.with_suffix(".json")).get("goes_on"):
            own.add(pauses_by_line(lines)[-1])

    inventory = read_json(folder / regenerate.INVENTORY)
    assert {game: set(inventory[game]) - held.get(game, set()) for game in inventory} == {"sw2.0": set(), "d6": set()}


def test_released_logs_are_never_written_again(tmp_path):
    (tmp_path / regenerate.ARCHIVE).write_bytes(b"released")

    with pytest.raises(SystemExit, match="never written again"):
        regenerate.write(tmp_path)

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"released"]


def test_rounds_in_which_nobody_could_act_stop_where_they_did_though_a_trigger_goes_on():
    lines = gzip.decompress(Path(__file__).with_name("idle-rounds-of-1.1.0.jsonl.gz").read_bytes()).splitlines()
    assert audit(MemoryStore(lines)).findings == ()


def test_a_trigger_at_a_critical_hit_stays_silent_where_it_was():
    lines = gzip.decompress(Path(__file__).with_name("critical-hit-of-1.1.0.jsonl.gz").read_bytes()).splitlines()
    assert audit(MemoryStore(lines)).findings == ()


def test_a_cards_rank_stays_out_of_a_check_where_it_was():
    lines = gzip.decompress(Path(__file__).with_name("card-rank-of-1.1.0.jsonl.gz").read_bytes()).splitlines()
    assert audit(MemoryStore(lines)).findings == ()

"""Imports and simulations in the background."""

import base64
import json
import multiprocessing
import os
import time
from contextlib import closing

import pytest

from bolas.encounter.text.errors import Refused
from bolas.hosts.campaign.jobs import Worker
from bolas.hosts.protocol.changes import read_stepless
from bolas.hosts.simulation import simulate
from tests.cast import hero, ogre, section
from tests.hosts.campaign.desk import Desk
from tests.hosts.web.evening import monsters_zip, until

DUEL = {"ruleset": "sw2.0", "first": "party", "combatant": [hero(), ogre()]}


def for_ever(tell):
    tell(os.getpid())
    time.sleep(3600)


def echo(tell, value):
    tell(1 / value)


def test_a_worker_is_bounded_and_outlives_a_job_that_is_stopped_or_fails():
    told = []
    with closing(Worker(3, "imports_busy")) as worker:
        jobs = [worker.submit(told.append, *each) for each in [(for_ever,), (echo, 0), (echo, 4)]]
        with pytest.raises(Refused, match="Too many"):
            worker.submit(told.append, echo, 1)
        until(lambda: told)
        worker.stop(jobs[0])
        jobs[2].future.result()
        assert ([each.state for each in jobs], told[1:]) == (["stopped", "failed", "done"], [0.25])

        worker.submit(told.append, for_ever)
        until(lambda: told[2:])
    assert {told[0], told[2]}.isdisjoint(each.pid for each in multiprocessing.active_children())


def start_import(desk, name, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return desk.start_import(files=[{"name": name, "data": base64.b64encode(data).decode()}])["key"]


def imported(desk, name, data):
    key = start_import(desk, name, data)
    return until(lambda: [each for each in desk.imports()["imports"] if each["key"] == key and each["found"]])[0]


def test_an_import_is_kept_unasked_and_what_it_could_not_read_outlasts_the_server(desk):
    key = start_import(desk, "book.zip", monsters_zip(30))
    until(lambda: len(desk.bestiary()["sheets"]) == 30)
    desk.served.close()

    again = Desk(desk.store, desk.archive)
    (report,) = again.imports()["imports"]
    assert (report["state"], report["done"], report["total"]) == ("done", 31, 31)
    assert [each["kept"]["outcome"] for each in report["found"]["entries"]] == ["new"] * 30
    again.settle_import(key=key)
    (report,) = again.imports()["imports"]
    assert report["found"] is None and [each.partition(":")[0] for each in report["errors"]] == ["book.zip/torn.json"]
    again.settle_import(key=key, dismiss=True)
    assert again.imports()["imports"] == []


def test_an_import_that_its_server_did_not_finish_says_so(desk):
    start_import(desk, "book.zip", monsters_zip(2000))
    desk.served.close()

    assert [each["state"] for each in Desk(desk.store, desk.archive).imports()["imports"]] == ["stopped"]
    assert desk.bestiary()["sheets"] == []


def test_an_import_neither_doubles_nor_replaces_a_monster(desk):
    sheets = [ogre(sections=[section(hp=hp)]) for hp in (11, 11, 22)]
    outcomes = [imported(desk, "ogre.json", each)["found"]["entries"][0]["kept"]["outcome"] for each in sheets]

    assert outcomes == ["new", "same", "new"]
    assert [each["combatant"]["sections"] for each in desk.bestiary()["sheets"]] == [[{"hp": 11}], [{"hp": 22}]]


def test_files_of_the_same_name_take_the_place_of_a_report_but_not_of_what_is_still_unused(desk):
    desk.settle_import(key=imported(desk, "fight.json", b"{")["key"])
    for _ in range(2):
        imported(desk, "fight.json", DUEL)

    assert [len(each["found"]["scenarios"]) for each in desk.imports()["imports"]] == [1, 1]


def finished(desk, scenario):
    return until(lambda: (found := desk.simulation(scenario=scenario))["state"] == "done" and found)


def test_a_simulation_that_goes_on_gives_the_figures_of_one_that_never_paused(desk):
    desk.start_simulation(scenario=DUEL, runs=5)
    few = finished(desk, DUEL)["report"]
    desk.start_simulation(scenario=DUEL, runs=60)
    many = finished(desk, DUEL | {"title": "Renamed"})["report"]

    whole = simulate(read_stepless(DUEL), 60, "forecast", policy="skilled", jobs=1).to_json()
    assert json.dumps(many) == json.dumps(whole)
    widths = [high - low for low, high in (each["danger"]["intervals"]["loss_rate"] for each in (few, many))]
    assert widths[0] > widths[1]
    assert "60 fights" in desk.simulation_pages(scenario=DUEL)["html"]


def test_a_changed_fight_has_a_simulation_of_its_own_which_stops_the_other(desk):
    changed = DUEL | {"combatant": [hero(), ogre(copies=2)]}
    desk.start_simulation(scenario=DUEL, runs=10_000)
    until(lambda: desk.simulation(scenario=DUEL)["done"])
    assert desk.simulation(scenario=changed)["report"] is None
    assert desk.refusal("simulation_pages", scenario=changed) == "not_simulated"

    desk.start_simulation(scenario=changed, runs=2)

    assert finished(desk, changed)["done"] == 2
    earlier = desk.simulation(scenario=DUEL)
    assert earlier["state"] == "stopped" and earlier["report"]["runs"] == earlier["done"] > 0


def test_simulate_still_answers_in_one_reply(desk):
    result = desk.simulate(scenario=DUEL, runs=3)

    assert result["report"]["runs"] == 3 and "needs more runs" in result["text"]
    assert "3 fights" in result["html"] and list(result["replays"]) == ["median", "worst"]


def test_a_fight_that_is_not_sound_is_refused_at_once(desk):
    assert desk.refusal("start_simulation", scenario=DUEL | {"first": "nobody"}) == desk.refusal(
        "check", scenario=DUEL | {"first": "nobody"}
    )


def test_a_rider_imported_again_alone_keeps_their_mount(desk):
    horse = {key: each for key, each in ogre("mount", mount=True).items() if key not in ("side", "kind")}
    desk.keep(hero("hanna", name="Hanna", servants=[horse]))
    (kept,) = desk.keep(hero("hanna", name="Hanna", hp=45))
    assert [list(each["path"]) for each in kept["changes"]] == [["hp"]]
    assert [each["id"] for each in desk.stands("hanna")["servants"]] == ["mount"]

"""A thousand monsters: importing them, and finding one."""

import base64
import json
import os
import signal
from pathlib import Path

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre
from tests.hosts.web.evening import DESKTOP, PHONE, call, choose, monsters_zip, serving, shows, until

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="Needs Linux.")


@pytest.fixture
def link(tmp_path):
    with serving(tmp_path / "fights") as served:
        yield served


def drop(page, name, data):
    with page.expect_response(lambda reply: '"start_import"' in (reply.request.post_data or "")):
        page.set_input_files(".drop input", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def children(link):
    return [int(pid) for each in Path(f"/proc/{link.pid}/task").glob("*/children") for pid in each.read_text().split()]


def names(page):
    return page.locator(".monsters .pick").all_inner_texts()


def test_an_import_outlasts_a_reload_and_its_monsters_can_be_browsed(tab, link):  # noqa: F811
    gm = tab(f"{link}&setup=1&lang=en", **PHONE)
    drop(gm, "ogre.json", json.dumps(ogre()).encode())
    shows(gm, "#roster", "HP")
    # The server's own workers are held, so that the reload surely comes in the middle.
    for pid in children(link):
        os.kill(pid, signal.SIGSTOP)
    try:
        drop(gm, "book.zip", monsters_zip(1000))
        shows(gm, ".progress", "Importing book.zip")
        gm.reload()
        shows(gm, ".progress", "Importing book.zip")
    finally:
        for pid in children(link):
            os.kill(pid, signal.SIGCONT)
    gm.get_by_text("Sheets imported and kept for next time: 1000.").wait_for(timeout=120_000)
    shows(gm, ".unread", "book.zip/torn.json")
    gm.reload()
    shows(gm, ".unread", "book.zip/torn.json")
    shows(gm, ".kept", "Showing 30 of 1001")
    assert gm.locator("#roster li.panel").count() == 1
    choose(gm, "Show more")
    assert len(names(gm)) == 60

    gm.get_by_label("Level from").fill("3")
    gm.get_by_label("Level to").fill("4")
    gm.get_by_label("Kind").select_option(label="plant")
    gm.get_by_role("searchbox").fill("ごぶりん ９９")
    # Levels 3 and 4 end in 2 and 3, and a plant is one more than a multiple of three: 992 and 993 are not.
    shows(gm, ".kept", "None of the 1001 matches.")
    gm.get_by_role("searchbox").fill("ごぶりん ９７")
    assert names(gm) == ["ゴブリン 973"]
    choose(gm, "Preview ゴブリン 973")
    shows(gm, ".preview", "HP 1073 · Accuracy")
    assert axe_violations(gm) == []
    choose(gm, "Add ゴブリン 973")
    shows(gm, "#roster", "ゴブリン 973")

    gm.once("dialog", lambda asked: asked.accept())
    choose(gm, "Forget ゴブリン 973", "Dismiss")
    shows(gm, ".kept", "None of the 1000 matches.")
    gm.wait_for_selector(".unread", state="detached")
    assert call(link, "imports")["result"]["imports"] == []


def test_a_scenario_whose_tab_was_closed_waits_to_be_used(tab, link):  # noqa: F811
    scenario = json.dumps({"ruleset": "sw2.0", "title": "The cave", "combatant": [hero(), ogre()]}).encode()
    call(link, "start_import", files=[{"name": "cave.json", "data": base64.b64encode(scenario).decode()}])
    gm = tab(f"{link}&campaign=1&lang=en", **DESKTOP)

    choose(gm, "Use them here")

    shows(gm, "#prepared", "The cave")
    gm.get_by_role("button", name="Use them here").wait_for(state="detached")


def test_a_server_that_is_killed_leaves_no_worker_behind(link):
    scenario = {"ruleset": "sw2.0", "combatant": [hero(), ogre()]}
    call(link, "start_simulation", scenario=scenario, runs=10_000)
    until(lambda: call(link, "simulation", scenario=scenario)["result"]["done"])
    workers = children(link)

    os.kill(link.pid, signal.SIGKILL)

    def has_ended(pid):
        try:
            return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
        except OSError:
            return True

    assert workers and until(lambda: all(map(has_ended, workers)))

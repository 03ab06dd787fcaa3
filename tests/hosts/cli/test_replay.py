"""`bolas replay` at the command line."""

import os
import tracemalloc

import pytest

from bolas.replay.stores import disk
from tests.cast import fight, hero, ogre
from tests.replay.viewed_fights import data_of, forged, neck_hold, saved, seq_of, stored


@pytest.fixture
def log(tmp_path):
    return saved(neck_hold(), tmp_path)


def test_at_stops_the_story_and_the_state(bolas, log):
    hit = seq_of(neck_hold(), "attack_hit")

    told, state = bolas("replay", log, "--at", hit), bolas("replay", log, "--at", hit, "--json").lines[0]

    assert "Mira hits Ogre." in told.out
    assert "damage" not in told.out
    assert (state["seq"], state["combatants"]["ogre"]["hp"]) == (hit, 60)
    assert bolas("replay", log, "--json").lines[0]["combatants"]["ogre"]["hp"] == 54
    assert bolas("replay", log, "--at", 999, "--json").status == 2


def test_a_side_that_joins_later_sees_its_own_secrets_only(bolas, tmp_path):
    log = saved(neck_hold().when("join", combatant=ogre("wolf", side="wolves")), tmp_path)

    combatants = bolas("replay", log, "--as", "wolves", "--json").lines[0]["combatants"]

    assert {who: status.get("hp") for who, status in combatants.items()} == {"mira": None, "ogre": None, "wolf": 60}
    assert bolas("replay", log, "--as", "wolves", "--at", 3).status == 0


def test_a_mistyped_side_is_refused_before_any_output(bolas, log, tmp_path):
    for more in ((), ("--html", tmp_path / "page.html")):
        ran = bolas("replay", log, "--as", "prty", *more)
        assert (ran.status, ran.out) == (2, "")
        assert "party" in ran.err
    assert not (tmp_path / "page.html").exists()


def test_names_stay_text_in_the_terminal(bolas, tmp_path):
    out = bolas("replay", saved(neck_hold(hero(name="[bold]\x1b[2J")), tmp_path)).out
    assert "[bold]\\x1b[2J hits Ogre." in out
    assert "\x1b" not in out


def test_a_longer_log_takes_no_more_memory(bolas, tmp_path):
    def peak(rounds):
        scene = fight()
        for _ in range(rounds):
            scene.end_turns("mira", "ogre")
        (tmp_path / str(rounds)).mkdir()
        log = saved(scene, tmp_path / str(rounds))
        tracemalloc.start()
        assert bolas("replay", log, "--json").status == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    # Keeping the 3,000 more events would take over 500 kB.
    assert peak(330) - peak(60) < 150_000


def test_the_page_replaces_an_earlier_page(bolas, log, tmp_path):
    page = tmp_path / "page"
    assert bolas("replay", log, "--html", page).status == 0
    assert bolas("replay", log, "--html", page, "--at", 3).status == 0
    assert data_of(page.read_text(encoding="utf-8"))["last"] == 3


def test_the_page_never_replaces_the_log_by_any_name(bolas, log, tmp_path):
    # An editor's stray space hides the log's usual opening.
    before = log.read_bytes().replace(b"{", b"{ ", 1)
    log.write_bytes(before)
    os.link(log, tmp_path / "same.html")
    for name in (log, tmp_path / "same.html"):
        assert "never replaces" in bolas("replay", log, "--html", name, "--force").err
        assert name.read_bytes() == before


def test_a_failed_write_leaves_the_earlier_page(bolas, log, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    page = tmp_path / "page.html"
    page.write_text("earlier")
    monkeypatch.setattr(disk.os, "fsync", full)

    ran = bolas("replay", log, "--html", page, "--force")

    assert (ran.status, page.read_text()) == (2, "earlier")
    assert "page.html" in ran.err
    assert sorted(each.name for each in tmp_path.iterdir()) == ["fight.jsonl", "page.html"]


def test_an_edited_log_is_refused_as_a_story_but_gives_a_page_and_a_warning(bolas, log, tmp_path):
    log.write_bytes(b"\n".join([*forged(stored(neck_hold()), "damage_taken", reseal=False, amount=9).kept, b""]))

    ran = bolas("replay", log, "--html", tmp_path / "page.html")

    assert (ran.status, bolas("replay", log).status) == (0, 2)
    assert "Audit findings: 2" in ran.err


def test_a_torn_last_line_is_one_warning(bolas, log, tmp_path):
    log.write_bytes(log.read_bytes() + b'{"events":[')
    for more in ((), ("--json",), ("--html", tmp_path / "page.html")):
        ran = bolas("replay", log, *more)
        assert (ran.status, ran.err.count("\n")) == (0, 1)
        assert "cut short" in ran.err


def test_html_and_json_do_not_mix(bolas, log, tmp_path):
    assert bolas("replay", log, "--json", "--html", tmp_path / "page.html").status == 2

"""Mangled logs through every command that reads one. A `BOLAS_FUZZ` above 100 runs more rounds."""

import os
import random

import pytest

from bolas.encounter.model.events import ActionBegan
from bolas.replay import View
from tests.replay.audit.test_audit import places
from tests.replay.forging import Forgery, example, sealed, stored

ROUNDS = int(os.environ.get("BOLAS_FUZZ", "100")) // 5
FIGHTS = [("whip-and-ogre", "ogre"), ("tavern-brawl", "thug")]
SCRAPS = [b"", b"\n", b"\r", b"\0", b"\xff", b'"', b"{", b"]", b"9" * 5000, b"[" * 5000, b"\\ud800", b"NaN"]
ODD_VALUES = [None, True, 0, -1, 7, 10**30, 1.5, "", "ogre", "kara", "x", [], [0], {}, {"do": "x"}]


def as_file(store):
    return b"".join(line + b"\n" for line in store.kept)


@pytest.mark.parametrize(("name", "who"), FIGHTS)
def test_mangled_bytes_are_refused_or_give_a_true_beginning_of_the_fight(bolas, tmp_path, name, who):
    fight, chance, log = example(name), random.Random(1), tmp_path / "log"
    whole = as_file(stored(fight))
    for _ in range(ROUNDS):
        start = chance.randrange(len(whole))
        end = start + chance.choice([0, 1, 1, 300, len(whole)])
        log.write_bytes(whole[:start] + chance.choice(SCRAPS) + whole[end:])

        replayed, audited = bolas("replay", log, "--json"), bolas("audit", log)

        if replayed.status == 0:
            (state,) = replayed.lines
            assert state["combatants"][who] == fight.status(who, state["seq"])
        else:
            assert (replayed.status, str(log) in replayed.err) == (2, True)
            assert audited.status in (1, 2)


@pytest.mark.parametrize(("name", "who"), FIGHTS)
def test_no_resealed_value_gives_any_reader_a_traceback(bolas, tmp_path, name, who):
    fight, chance, log = example(name), random.Random(2), tmp_path / "log"
    for _ in range(ROUNDS):
        forgery = Forgery(fight)
        holder, key = chance.choice(list(places([forgery.head, *forgery.entries]))[2:])
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(ODD_VALUES)
        log.write_bytes(as_file(sealed([forgery.head, *(each for each in forgery.entries if isinstance(each, dict))])))

        for command, *flags in (
            ("replay", "--as", "party"),
            ("replay", "--html", tmp_path / "page.html"),
            ("why", who, "posture"),
        ):
            ran = bolas(command, log, *flags)
            assert ran.status == 0 or (ran.status, "error: " in ran.err) == (2, True)


def test_a_forged_actor_that_is_not_text_belongs_to_no_side():
    fight = example()
    began = ActionBegan({"do": "attack", "actor": {}, "weapon": "whip"})
    assert View.of(fight, "party").event(began)["command"] == {"do": "attack", "actor": {}}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "It is empty."),
        (lambda data: data[:50], "first line is cut short"),
        (lambda data: data.decode().encode("utf-16"), "UTF-16"),
        (lambda data: b'ruleset = "d6"\n', "bolas run SCENARIO --log LOG"),
    ],
)
def test_a_file_that_is_no_log_is_refused_with_the_cause(bolas, tmp_path, spoil, cause):
    (tmp_path / "log").write_bytes(spoil(as_file(stored(example()))))
    for command in ("replay", "audit"):
        ran = bolas(command, tmp_path / "log")
        assert (ran.status, cause in ran.err) == (2, True)

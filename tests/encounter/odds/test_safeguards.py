"""What a snapshot sees change, and which code of another's game costs it a shortcut."""

import json
import sys
from random import Random
from types import ModuleType, SimpleNamespace

import attrs
import pytest

from bolas.encounter.model.events import Term
from bolas.encounter.odds.safeguards import Inspector, Snapshot
from bolas.encounter.odds.unknowns import Unfit

NOTES = []


@attrs.frozen
class Box:
    held: list


def with_attribute(held):
    def function():
        pass

    function.held = held
    return function


def in_module(held):
    module = ModuleType("house.rules")
    module.held = held
    return module


@pytest.mark.parametrize(
    "around",
    [
        lambda held: (0, (held,)),
        lambda held: {"key": held},
        lambda held: lambda: held,
        lambda held: lambda kept=held: None,
        lambda held: lambda *, kept=held: None,
        lambda held: held.append,
        lambda held: type("Rules", (), {"_held": held}),
        lambda held: SimpleNamespace(held=held),
        Box,
        with_attribute,
        in_module,
    ],
)
@pytest.mark.parametrize("change", [list.clear, lambda held: held.__setitem__(0, 2)])
def test_a_change_to_anything_within_reach_is_seen(around, change):
    held = [1]
    snapshot = Snapshot(None, around(held))
    snapshot.check()
    change(held)
    with pytest.raises(Unfit, match=r"^steps$"):
        snapshot.check()


@pytest.mark.parametrize("opaque", [iter([1]), Random(1), bytearray(1)], ids=type)
def test_what_may_change_unseen_is_taken_to_have_changed(opaque):
    with pytest.raises(Unfit):
        Snapshot([], opaque, []).check()


def test_plain_values_and_bolas_s_frozen_ones_cannot_change():
    assert not Snapshot((1, 1.5, "a", None, frozenset({range(3)})), Term("dice", 1, "me")).may_change


@pytest.mark.parametrize("name", ["json.decoder", "attr.filters", "attrs", "bolas.encounter"])
def test_a_library_s_own_globals_are_not_watched(name):
    module = ModuleType(name)
    snapshot = Snapshot(module)
    module.cache = {}
    assert snapshot.check() is None


class Noted:
    def __init__(self):
        self.count = 0

    def add(self):
        self.count += 1


def catches():
    try:
        return 1
    except TypeError:
        return 0


def unfit_for(code, off=()):
    inspector, earlier = Inspector(Noted(), set(off)), sys.gettrace()
    with inspector.watching():
        code()
    assert sys.gettrace() is earlier
    try:
        inspector.check()
    except Unfit as found:
        return set(found.args)
    return set()


@pytest.mark.parametrize(
    ("code", "shortcuts"),
    [
        (lambda: (Noted(), Box([]), json.dumps(1), NOTES is None), set()),
        (lambda: type(NOTES), {"unknowns", "order"}),
        (lambda: id(1), {"unknowns", "order"}),
        (lambda: NOTES is Noted, {"unknowns", "order"}),
        (catches, {"unknowns", "order"}),
        (lambda: Noted().add(), {"steps"}),
    ],
)
def test_code_that_could_see_through_a_shortcut_is_unfit_only_while_that_is_on(code, shortcuts):
    assert (unfit_for(code), unfit_for(code, shortcuts)) == (shortcuts, set())


@pytest.mark.parametrize("where", ["own", "shared", "global"])
def test_a_game_s_settings_and_the_globals_that_it_names_are_watched(where):
    game = type("Game", (), {"shared": []})()
    game.own = []
    inspector = Inspector(game, set())
    with inspector.watching():
        notes = (lambda: NOTES)()
    inspector.shared.check()
    getattr(game, where, notes).append(1)
    with pytest.raises(Unfit):
        inspector.shared.check()

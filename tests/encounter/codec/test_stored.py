import copy
import json
from collections.abc import Mapping
from typing import Any, Literal

import pytest
from hypothesis import given, strategies as st

from bolas.encounter import LogError
from bolas.encounter.codec.flaws import missing_name
from bolas.encounter.codec.stored import Codec
from bolas.encounter.model.commands import EndTurn
from bolas.encounter.model.events import CheckMade, Event, PositionChanged, Term
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import frozen, frozen_keywords
from bolas.encounter.play.ruleset import find_ruleset
from bolas.hosts.testing.strategies import played
from bolas.hosts.testing.sword_world_strategies import fights
from bolas.rules.sword_world import SWORD_WORLD

CHECK = CheckMade("mira", "evasion", (Term("dice", 7, "mira", faces=(3, 4)),), 7, seq=5)
WRITTEN = {
    "seq": 5,
    "type": "check_made",
    "who": "mira",
    "purpose": "evasion",
    "terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": [3, 4]}],
    "total": 7,
}
STRANGERS = [None, True, 3, 3.9, "3", "", [], [1], [[]], {}, {"code": "x"}]


def test_an_event_has_a_stable_stored_form():
    assert SWORD_WORLD.codec.write(CHECK) == WRITTEN
    assert SWORD_WORLD.codec.read_event(copy.deepcopy(WRITTEN)) == CHECK


@pytest.mark.parametrize(
    "change",
    [
        {"who": None},
        {"total": 3.9},
        {"total": "7"},
        {"total": True},
        {"automatic": "maybe"},
        {"surprise": 1},
        {"type": "os.system"},
        {"type": []},
        {"terms": {}},
        {"terms": ["dice"]},
        {"terms": [{"code": "dice", "value": 7}]},
        {"terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": "34"}]},
        {"terms": [{"code": "dice", "value": 7, "owner": "mira", "faces": [3, True]}]},
    ],
    ids=str,
)
def test_nothing_is_coerced(change):
    with pytest.raises(LogError, match="wrong shape"):
        SWORD_WORLD.codec.read_event(copy.deepcopy(WRITTEN | change))


def spoil(value, data):
    """Replace, remove or add one value somewhere in some JSON."""
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = data.draw(st.sampled_from(keys))
    if isinstance(value[key], dict | list) and value[key] and data.draw(st.booleans()):
        spoil(value[key], data)
    elif data.draw(st.integers(0, 5)):
        value[key] = copy.deepcopy(data.draw(st.sampled_from(STRANGERS)))
    else:
        del value[key]


@given(played(fights(), max_steps=16), st.data())
def test_an_event_reads_back_and_a_spoiled_one_is_refused_or_kept_as_it_is(fight, data):
    codec = fight.ruleset.codec
    for event in {type(each): each for each in fight.events()}.values():
        fields = codec.write(event)
        assert vars(codec.read_event(copy.deepcopy(fields))) == vars(event)
        spoil(fields, data)
        try:
            written = codec.write(codec.read_event(copy.deepcopy(fields)))
        except LogError:
            continue
        plain = [key for key in written.keys() & fields.keys() if not isinstance(fields[key], dict | list)]
        assert [repr(written[key]) for key in plain] == [repr(fields[key]) for key in plain]


@pytest.mark.parametrize("metres", [3, 3.5, None])
def test_an_optional_distance_is_read_back_whole_or_not(metres):
    codec, moved = find_ruleset("sw2.0").codec, PositionChanged("mira", (3, 0), metres=metres)
    assert codec.read_event(json.loads(json.dumps(codec.write(moved)))) == moved


@frozen
class Cut:
    cut: int


@frozen
class Bind:
    bind: str


@frozen_keywords
class Kid(Sheet):
    kind = "kid"
    aim: int = 0


@frozen
class Packed(Event):
    """A field of each shape that a log can hold."""

    type = "packed"
    count: int = 1
    label: str = ""
    metres: float = 0.5
    hand: Literal["left", "right"] = "left"
    answer: bool | int | str | None = None
    faces: tuple[int, ...] = ()
    cuts: tuple[Cut, ...] | None = None
    by_name: Mapping[str, Cut] | None = None
    totals: Mapping[str, int] | None = None
    host: Mapping[str, Any] | None = None
    move: Cut | Bind = Cut(0)
    sheet: Sheet | None = None


PLAIN = {"seq": 0, "type": "packed", "count": 1, "metres": 0.5, "hand": "left", "move": {"cut": 0}}
KID = {"kind": "kid", "id": "ada", "side": "fort", "aim": 2}


@pytest.fixture
def codec():
    return Codec([Packed], {"kid": Kid})


@pytest.mark.parametrize(
    ("key", "value", "stored"),
    [
        ("label", "net", "net"),
        ("metres", -1_000_000, -1_000_000),
        ("hand", "right", "right"),
        ("answer", False, False),
        ("answer", "dodge", "dodge"),
        ("faces", (3, 4), [3, 4]),
        ("cuts", (Cut(1), Cut(2)), [{"cut": 1}, {"cut": 2}]),
        ("by_name", {"first": Cut(1)}, {"first": {"cut": 1}}),
        ("totals", {"ada": 3}, {"ada": 3}),
        ("host", {"tokens": [{"x": 1.5}, None]}, {"tokens": [{"x": 1.5}, None]}),
        ("move", Bind("arm"), {"bind": "arm"}),
        ("sheet", Kid(id="ada", side="fort", aim=2), KID),
    ],
)
def test_each_shape_is_stored_as_plain_json_and_what_is_empty_is_left_out(codec, key, value, stored):
    event = Packed(**{key: value})
    assert codec.write(event) == PLAIN | {key: stored}
    assert codec.read_event(copy.deepcopy(PLAIN | {key: stored})) == event


def test_a_null_is_read_where_a_field_may_be_none(codec):
    assert codec.read_event(PLAIN | dict.fromkeys(("answer", "cuts", "by_name", "sheet"))) == Packed()


def test_what_is_written_is_the_caller_s_to_change(codec):
    event = Packed(host={"tokens": [{"x": 1}]})
    codec.write(event)["host"]["tokens"][0]["x"] = 2
    assert event.host == {"tokens": [{"x": 1}]}


def test_a_command_is_stored_under_its_name(codec):
    assert codec.write(EndTurn("ada")) == {"do": "end_turn", "actor": "ada"}


def flaw_in(read, *arguments):
    with pytest.raises(LogError) as caught:
        read(*arguments)
    assert caught.value.code == "log_bad_value"
    flaw = caught.value.details["cause"]
    return flaw.code, flaw.details


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("count", 1.0, "int"),
        ("answer", 1.5, "bool int str"),
        ("faces", "34", "list"),
        ("faces", [3, "4"], "int"),
        ("cuts", {}, "list"),
        ("totals", [], "dict"),
        ("totals", {"ada": "3"}, "int"),
        ("host", [], "dict"),
        ("move", "cut", "dict"),
        ("sheet", "ada", "dict"),
    ],
)
def test_a_value_of_the_wrong_type_is_named_by_its_key(codec, key, value, expected):
    assert flaw_in(codec.read_event, PLAIN | {key: value}) == ("wrong_type", {"key": key, "expected": expected})


@pytest.mark.parametrize(
    ("change", "code", "details"),
    [
        ({"hand": "foot"}, "not_allowed", {"key": "hand"}),
        ({"metres": "3"}, "not_allowed", {"key": "metres"}),
        ({"metres": float("nan")}, "not_allowed", {"key": "metres"}),
        ({"metres": -1_000_001}, "not_allowed", {"key": "metres"}),
        ({"move": {"trip": 1}}, "not_allowed", {"key": "move"}),
        ({"zeal": 1, "awe": 1}, "extra_key", {"key": "awe"}),
        ({"z" * 99: 1}, "extra_key", {"key": "z" * 60}),
        ({"cuts": [{}]}, "missing_key", {"key": "cut"}),
        ({"sheet": {"id": "ada"}}, "missing_key", {"key": "kind"}),
        ({"sheet": KID | {"kind": "dog"}}, "unknown_sheet", {"name": "dog"}),
        ({"type": "won"}, "unknown_event", {"name": "won"}),
        ({"type": 7}, "unknown_event", {"name": None}),
        ({"type": []}, "unusable", {}),
    ],
)
def test_any_other_flaw_says_what_and_where(codec, change, code, details):
    assert flaw_in(codec.read_event, PLAIN | change) == (code, details)


def test_a_value_that_is_no_event_is_read_as_strictly(codec):
    assert codec.read(Sheet, KID) == Kid(id="ada", side="fort", aim=2)
    assert flaw_in(codec.read, Cut, {"cut": True}) == ("wrong_type", {"key": "cut", "expected": "int"})


def test_only_a_failed_look_up_has_a_missing_name():
    errors = KeyError("ogre"), KeyError(3), KeyError(), ValueError("ogre")
    assert [missing_name(each) for each in errors] == ["ogre", None, None, None]

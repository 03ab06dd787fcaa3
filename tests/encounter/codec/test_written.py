from typing import Annotated, Literal

import pytest

from bolas.encounter.codec.written import Reader, check_nesting
from bolas.encounter.model.marks import BareNumber, Between, Id
from bolas.encounter.model.values import frozen_keywords
from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world import SWORD_WORLD, Listed


@frozen_keywords
class Blade:
    id: Id
    extra_damage: Annotated[int, Between(-5, 5)] = 0
    hand: Literal["left", "right"] = "right"
    thrown: bool = False


@frozen_keywords
class Rack:
    blades: tuple[Blade, ...]
    count: int | None = None


def test_keys_and_names_may_be_typed_loosely():
    typed = {"Blades": [{"ID": " kris ", "Extra Damage": "−３", "hand": "LEFT"}], "count": None}
    assert Reader().read(Rack, typed) == Rack(blades=(Blade(id="kris", extra_damage=-3, hand="left"),))


@pytest.mark.parametrize(
    ("blade", "place", "code"),
    [
        ({"id": "a", "extra_damage": True}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": 3.0}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": "3"}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": 6}, ".extra_damage", "out_of_range"),
        ({"id": "a", "extra_damage": -1_000_001}, ".extra_damage", "limit_number"),
        ({"id": "a", "thrown": 0}, ".thrown", "wrong_type"),
        ({"id": "a", "hand": "foot"}, ".hand", "unknown_name"),
        ({"id": "a", "Id": "b"}, "", "duplicate_key"),
        ({"id": "a", "colour": 1}, "", "unknown_key"),
        ({"id": " "}, ".id", "empty"),
        ({"id": 10**5000}, ".id", "wrong_shape"),
        ({"id": "\ud800"}, ".id", "broken_text"),
        ({"id": "a" * 1001}, ".id", "limit_text"),
        ({}, "", "missing_key"),
        ([], "", "wrong_shape"),
    ],
)
def test_nothing_is_coerced_and_each_error_names_its_place(blade, place, code):
    with pytest.raises(InvalidInput) as caught:
        Reader().read(Rack, {"blades": [{"id": "first"}, blade]}, "rack")
    assert (caught.value.place, caught.value.code) == (f"rack.blades[2]{place}", code)


def test_values_at_the_limits_are_read():
    rack = Reader().read(Rack, {"blades": [{"id": "a" * 1000}], "count": -1_000_000})
    assert (len(rack.blades[0].id), rack.count) == (1000, -1_000_000)


def test_an_instance_made_in_python_is_checked_too():
    with pytest.raises(InvalidInput, match="extra_damage"):
        Reader().read(Blade, Blade(id="a", extra_damage=9))


def test_ids_that_look_the_same_are_the_same():
    assert Reader().read(Id, "コ\u3099ブリン") == "ゴブリン"


def test_nesting_stops_past_32():
    nested = []
    for _ in range(31):
        nested = [nested]
    check_nesting(nested)
    with pytest.raises(InvalidInput, match="32"):
        check_nesting({"deeper": nested})


@pytest.mark.parametrize(("typed", "text"), [(5, "5"), (-2, "-2"), ("2d", "2d")])
def test_a_code_may_be_a_bare_number(typed, text):
    assert Reader().read(Annotated[str, BareNumber], typed) == text


@pytest.mark.parametrize(("typed", "code"), [(True, "wrong_type"), (5.0, "wrong_type"), (10**7, "limit_number")])
def test_a_bare_number_is_an_integer_within_the_limit(typed, code):
    with pytest.raises(InvalidInput) as raised:
        Reader().read(Annotated[str, BareNumber], typed)
    assert raised.value.code == code


def value_read(written):
    return SWORD_WORLD.reader().read(Listed, {"name": "Attack Obstacle", "value": written}).value


@pytest.mark.parametrize(("written", "read"), [(4, 4), ("４", 4), ("Impossible", "impossible"), ("不可", "impossible")])
def test_a_key_may_take_a_number_or_a_word(written, read):
    assert value_read(written) == read


@pytest.mark.parametrize("written", ["hard", True, 1.5, [4]])
def test_what_is_neither_number_nor_word_is_refused_at_its_place(written):
    with pytest.raises(InvalidInput) as raised:
        value_read(written)
    assert raised.value.place == "value"

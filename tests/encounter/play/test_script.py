import pytest

from bolas.encounter import InvalidInput, Script
from bolas.encounter.model.events import Prompted


def dice(who, purpose="tug", count=2):
    return Prompted(who, purpose, dice=count)


def yes_or_no(who, purpose, about=None):
    return Prompted(who, purpose, options=(False, True), about=about)


def defense(who):
    return Prompted(who, "defense", options=("none", "dodge", "block"))


def test_faces_are_taken_in_order_by_whoever_rolls():
    script = Script({"tug": [1, 2, 3, 4]})
    assert [script.faces(dice(who)) for who in "abc"] == [(1, 2), (3, 4), None]
    script.check_used()


def test_faces_in_a_table_go_only_to_their_roller():
    script = Script({"tug": {"a": [1, 2], "b": [3, 4]}})
    assert [script.faces(dice(who)) for who in "cba"] == [None, (3, 4), (1, 2)]


def test_half_a_roll_is_an_error():
    with pytest.raises(InvalidInput, match=r"dice\.tug\.a: a rolls 2d") as raised:
        Script({"tug": {"a": [1]}}).faces(dice("a"))
    assert raised.value.code == "too_few_dice"


@pytest.mark.parametrize(
    ("script", "place"),
    [(Script({"tug": {"a": [1]}}), "dice.tug.a"), (Script(None, {"concede": ["a"]}), "choose.concede")],
)
def test_what_is_left_over_is_an_error_with_its_place(script, place):
    with pytest.raises(InvalidInput) as raised:
        script.check_used()
    assert raised.value.place == place


def test_naming_who_is_asked_says_yes_once():
    script = Script(None, {"concede": ["b"]})
    assert [script.choice(yes_or_no(who, "concede"), offered=True) for who in "abb"] == [None, True, None]


def test_naming_a_purpose_says_yes_to_its_first_roll_or_a_numbered_one():
    purposes = ["accuracy", "damage", "damage"]
    for written, expected in (("damage", [None, True, None]), ("damage#2", [None, None, True])):
        script = Script(None, {"change_fate": written})
        assert [script.choice(yes_or_no("a", "change_fate", each), offered=False) for each in purposes] == expected


def test_a_bare_true_answers_only_a_prompt_that_is_really_offered():
    script = Script(None, {"change_fate": True})
    assert [script.choice(yes_or_no("a", "change_fate"), offered=each) for each in (False, True)] == [None, True]


def test_one_option_stands_for_everyone_and_a_table_for_each():
    shared, each = Script(None, {"defense": "Dodge"}), Script(None, {"defense": {"b": "block"}})
    assert [shared.choice(defense(who), offered=True) for who in "ab"] == ["dodge", "dodge"]
    assert [each.choice(defense(who), offered=True) for who in "ab"] == [None, "block"]


def test_ids_that_differ_only_in_case_are_different_people():
    script = Script(None, {"concede": ["orc_a"]})
    assert [script.choice(yes_or_no(who, "concede"), offered=True) for who in ("OrcA", "orc_a")] == [None, True]

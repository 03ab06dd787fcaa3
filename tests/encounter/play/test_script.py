import pytest

from bolas.encounter import InvalidInput, Script
from bolas.encounter.model.events import Prompted
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.dice import seeded_face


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


def error_from(act, *arguments, **settings):
    with pytest.raises(InvalidInput) as raised:
        act(*arguments, **settings)
    return raised.value.code, raised.value.place, raised.value.details


@pytest.mark.parametrize(
    ("faces", "choose", "code", "place"),
    [
        ([1, 2], None, "wrong_shape", "dice"),
        ({"Tug": {" ": [1]}}, None, "empty", "dice.tug"),
        ({"Tug": {"a": [7]}}, None, "bad_face", "dice.tug.a"),
        (None, "dodge", "wrong_type", "choose"),
    ],
)
def test_a_script_that_cannot_be_read_says_where(faces, choose, code, place):
    assert error_from(Script, faces, choose)[:2] == (code, place)


def test_a_choice_is_a_word_a_number_or_yes_or_no():
    details = {"expected": "choice", "found": "1.5"}
    assert error_from(Script, None, {"defense": {"a": [1.5]}}) == ("wrong_type", "choose.defense.a", details)


def test_too_few_dice_says_how_many_were_wanted_and_given():
    details = {"who": "a", "count": 3, "given": 2}
    assert error_from(Script({"tug": [1, 2]}).faces, dice("a", count=3)) == ("too_few_dice", "dice.tug", details)


def test_what_is_left_over_is_quoted_but_not_at_length():
    assert error_from(Script({"tug": [3] * 21}).check_used) == ("unused_dice", "dice.tug", {"faces": [3] * 20})
    spare = Script(None, {"defense": ["d" * 61, "block"]})
    assert error_from(spare.check_used) == ("unused_choice", "choose.defense", {"value": "d" * 60})
    answers = Answers()
    answers.reply_with(dice("a"), [((3, 3, 3), "typed")] * 7)
    assert error_from(answers.check_reply_used) == ("unused_dice", "", {"faces": [3] * 20})


def test_missing_dice_point_to_spare_ones_that_are_spelled_nearly_so():
    details = {"who": "a", "count": 2, "purpose": "tug", "given": "dice.tugs"}
    assert error_from(Answers(script=Script({"tugs": [1, 2]})).roll, dice("a"), optional=False)[::2] == (
        "missing_dice",
        details,
    )


def test_a_script_has_dice_until_they_are_rolled():
    script = Script({"tug": [1, 2]})
    assert [script.has_dice, script.faces(dice("a")), script.has_dice] == [True, (1, 2), False]


def test_an_option_stands_for_others_only_where_they_are_offered_it_and_the_script_does_not_wait():
    script, waiting = (Script(None, {"defense": "dodge"}, waits=each) for each in (False, True))
    assert [script.choice(defense(who), offered=who == "c") for who in "abc"] == ["dodge", None, "dodge"]
    assert [waiting.choice(defense(who), offered=True) for who in "ab"] == ["dodge", None]


def seeded(*places):
    return tuple(seeded_face("marsh", each) for each in places), "seeded"


def test_dice_come_from_the_reply_then_the_script_then_the_seed():
    answers = Answers("marsh", 5, script=Script({"tug": [3, 4]}))
    answers.reply_with(dice("a"), [((1, 2), "typed")])
    rolls = [answers.roll(dice("a"), optional=False) for _ in range(4)]
    assert rolls == [((1, 2), "typed"), ((3, 4), "scripted"), seeded(5, 6), seeded(7, 8)]
    assert Answers("marsh").roll(dice("a"), optional=False) == seeded(0, 1)


@pytest.mark.parametrize(
    ("answers", "roll"),
    [
        (Answers(), None),
        (Answers("marsh", manual=True), None),
        (Answers("marsh", script=Script(waits=True)), None),
        (Answers(script=Script()), ((), "scripted")),
    ],
)
def test_an_optional_roll_is_asked_for_unless_a_script_without_a_seed_leaves_it_out(answers, roll):
    assert answers.roll(dice("a"), optional=True) == roll


def test_a_reply_is_only_for_its_roller_and_must_have_the_right_count():
    answers = Answers("marsh")
    answers.reply_with(dice("a"), [((1, 2), "typed")])
    assert answers.roll(dice("b"), optional=False) is None
    assert error_from(answers.roll, dice("a", count=3), optional=False) == ("wrong_dice_count", "", {"count": 3})


def test_a_replied_choice_answers_one_prompt_that_is_offered():
    answers = Answers()
    answers.replied_choice = "block"
    assert [answers.choice(defense("a"), offered=each) for each in (False, True, True)] == [None, "block", None]


@pytest.mark.parametrize(
    ("waits", "offered", "choice"), [(False, True, "none"), (False, False, None), (True, True, None)]
)
def test_a_script_declines_what_it_does_not_answer_unless_it_waits(waits, offered, choice):
    assert Answers(script=Script(waits=waits)).choice(defense("a"), offered=offered) == choice

"""Expressions mean what arithmetic says, and anything else is refused as it is read."""

from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from bolas.encounter import InvalidInput
from bolas.encounter.abilities.expressions import Names
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue

NAMES = Names(
    lambda scope, who, name, is_test: 0,
    figures={"level": lambda scope, who: who.level, "bard": lambda scope, who: who.bard},
    conditions={"prone": lambda scope, who: who.prone},
    circumstances={"melee": (), "two_handed": (), "water": ("水・氷",)},
    aliases={"veteran": "level >= 6"},
    spellings={"bard": ("バード",)},
    classes=("bard",),
)


def scope(opponent=None, bard=3):
    owner = SimpleNamespace(level=7, bard=bard, prone=False)
    moment = SimpleNamespace(circumstances={"melee", "two_handed", "water"}, opponent=opponent)
    return SimpleNamespace(owner=owner, holder=owner, each=SimpleNamespace(level=2), opponent=opponent, moment=moment)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("level / 2", 3),
        ("-level / 2", -4),
        ("half(level)", 4),
        ("half(-3)", -1),
        ("1 + 2 * 3 - (4 - 2)", 5),
        ("min(level, 5, 6) + max(each.level, 1)", 7),
        ("LEVEL＋２×バード", 13),
        ("level / (bard - 3)", 0),
        ("2 * melee + prone", 2),
        ("opponent.level + 1", 0),
    ],
)
def test_an_amount(text, value):
    assert NAMES.amount((text,)).evaluate(scope()) == value


def test_a_list_is_a_sum_and_nothing_without_a_class_that_it_names():
    assert [NAMES.amount(("bard", "level", -1)).evaluate(scope(bard=each)) for each in (3, 0)] == [9, 0]
    assert NAMES.amount(("bard + level",)).evaluate(scope(bard=0)) == 7


@pytest.mark.parametrize(
    ("text", "alone", "facing"),
    [
        ("melee and not prone", True, True),
        ("prone or 1 < each.level < 3", True, True),
        ("3 < each.level < 9", False, False),
        ("Two-Handed", True, True),
        ("水・氷", True, True),
        ("veteran", True, True),
        ("level != 7", False, False),
        ("opponent.level < 9", False, True),
        ("not opponent.prone", True, False),
        ("opponent.level - 4 or melee", True, True),
    ],
)
def test_a_condition_with_no_opponent_and_with_one(text, alone, facing):
    test = NAMES.condition((text,)).evaluate
    assert (bool(test(scope())), bool(test(scope(SimpleNamespace(level=4, prone=True))))) == (alone, facing)


@pytest.mark.parametrize(
    ("text", "code", "suggestion"),
    [
        ("level +", "bad_expression", None),
        ("level = 3", "bad_expression", "level == 3"),
        ("2d6 + 1", "dice_in_expression", None),
        ("level // 2", "not_in_expression", "/"),
        ("level ** 2", "not_in_expression", None),
        ("level % 2", "not_in_expression", None),
        ("1.5", "not_in_expression", None),
        ("0x10", "not_in_expression", None),
        ("'a'", "not_in_expression", None),
        ("1 if melee else 2", "not_in_expression", None),
        ("(each for each in level)", "not_in_expression", None),
        ("each.level.real", "not_in_expression", None),
        ("oponent.level", "unknown_name", "opponent"),
        ("hlaf(level)", "unknown_name", "half"),
        ("half(1, 2)", "wrong_arguments", None),
        ("min(*level)", "wrong_arguments", None),
        ("level / 0", "division_by_zero", None),
        ("1000001", "limit_number", None),
        ("1+" * 40 + "1", "limit_expression", None),
        ("(" * 5000, "limit_expression", None),
        ("", "bad_expression", None),
    ],
)
def test_what_is_no_expression_is_refused(text, code, suggestion):
    with pytest.raises(InvalidInput) as caught:
        NAMES.amount((text,))
    assert (caught.value.code, caught.value.details.get("suggestion")) == (code, suggestion)


PIECES = [
    *("level", "each", "opponent", "melee", "min", "half", "and", "or", "not", "in", "is", "lambda", "for", "if"),
    *("else", "await", "yield", "None", "True", "__class__", "バード", "0", "7", "1e3", "1j", "1_0", "..."),
    *"+-*/()<>=!,. ",
]


@pytest.mark.filterwarnings("error")
@given(st.lists(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), min_size=20))
def test_any_text_is_a_number_or_is_refused_in_words(texts):
    for text in texts:
        try:
            value = NAMES.amount((text,)).evaluate(scope(SimpleNamespace(level=4, bard=0, prone=True)))
        except InvalidInput as error:
            assert all(Catalogue(each).template(f"error.{error.code}") for each in LANGUAGES)
        else:
            assert isinstance(value, int)


def _sums(inner):
    def joined(sign, left, right):
        value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[sign]
        return f"({left[0]} {sign} {right[0]})", value

    halved = inner.map(lambda each: (f"half({each[0]})", -(-each[1] // 2)))
    return halved | st.builds(joined, st.sampled_from("+-*"), inner, inner)


@given(st.recursive(st.integers(0, 20).map(lambda n: (str(n), n)) | st.just(("level", 7)), _sums, max_leaves=6))
def test_a_sum_comes_to_what_it_was_built_from(built):
    assert NAMES.amount((built[0],)).evaluate(scope()) == built[1]

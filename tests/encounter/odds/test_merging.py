"""Which endings of a step count as alike, and which of their numbers are gathered to become unknowns."""

import pytest

from bolas.encounter.model.events import Modifier, SideCalled, Term, TurnBegan
from bolas.encounter.model.values import frozen
from bolas.encounter.odds.merging import Outline
from tests.encounter.odds.probes import FULL, playing

BEFORE = playing(None).state


@frozen
class Lone:
    value: int


def outlined(value, faceless=True, exact=False):
    outline = Outline(BEFORE, faceless=faceless, exact=exact)
    return outline.of(value), outline.numbers


@pytest.mark.parametrize(
    ("make", "path"),
    [
        (lambda n: n, ()),
        (lambda n: ("a", [None, n]), (1, 1)),
        (lambda n: {"a": n}, ("a",)),
        (lambda n: Modifier("aim", n), ("value",)),
        (lambda n: Lone(n), ("value",)),
        (lambda n: Term("dice", n, "me", faces=(n,)), ("value",)),
        (lambda n: BEFORE.with_fields("a", hp=n)["a"], ("hp",)),
        (lambda n: BEFORE.with_fields("a", hp=n), ("combatants", "a", "hp")),
    ],
)
def test_values_that_differ_only_in_a_number_are_alike_unless_numbers_must_be_exact(make, path):
    (one, first), (other, second) = outlined(make(1)), outlined(make(2))
    assert (one, first, second) == (other, {path: 1}, {path: 2})
    assert outlined(make(1), exact=True) == outlined(make(1), exact=True) != outlined(make(2), exact=True)


def test_a_number_that_one_ending_left_as_it_was_keeps_them_alike():
    assert outlined(BEFORE.with_fields("a", hp=1))[0] == outlined(BEFORE.with_fields("a", hp=FULL))[0]


def test_values_that_differ_in_anything_else_are_apart():
    terms = [Term("dice", 1, "me"), Term("aim", 1, "me"), Term("dice", 1, "a"), Term("dice", 1, "me", "Gift")]
    states = [BEFORE.with_fields(who, posture=posture) for who in "ab" for posture in ("prone", "rising")]
    values = [1, True, 1.5, "a", None, (), [], {}, {"a": 1}, {"b": 1}, frozenset("a"), object(), object(), *terms]
    values += [Term("dice", 1, "me", ability="Gift"), Modifier("aim", 1), *states, BEFORE["a"], BEFORE["b"]]
    values += [TurnBegan("a"), SideCalled("a")]
    assert len({outlined(each)[0] for each in values}) == len(values)


def test_a_term_s_faces_count_in_another_s_game():
    assert outlined(Term("dice", 7, "me", faces=(3, 4)), faceless=False)[1] == {
        ("value",): 7,
        ("faces", 0): 3,
        ("faces", 1): 4,
    }


def test_of_a_state_only_the_numbers_that_have_changed_are_gathered():
    before = BEFORE.with_fields("a", items={"cards": 1, "coins": 2})
    outline = Outline(before, faceless=True, exact=False)
    outline.of(before.with_fields("a", items={"cards": 1, "coins": 3}))
    assert outline.numbers == {("combatants", "a", "items", "coins"): 3}

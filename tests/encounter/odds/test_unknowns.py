"""A die that is not rolled does all that an `int` does, and its tables keep every chance."""

import copy
import operator

import pytest

from bolas.encounter.odds.unknowns import OutOfReach, Table, Unfit, Unknown, tables_behind, worked_out


def die(weights, **settings):
    """Return an unknown, its table, and the questions asked of it. It settles to its value in the first row."""

    def settle(question):
        asked.append(question)
        return table.column(question)[0]

    asked, unknown = [], Unknown(settle, **settings)
    table = Table.of([unknown.serial], {(value,): weight for value, weight in weights.items()})
    return unknown, table, asked


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod])
def test_whole_arithmetic_asks_nothing_and_any_other_settles_the_die(operation):
    five, table, asked = die({5: 1, 2: 1})
    assert table.column(operation(five, 3)) == [operation(5, 3), operation(2, 3)]
    assert table.column(operation(7, five)) == [operation(7, 5), operation(7, 2)]
    assert asked == []
    assert (operation(five, 1.5), operation(7.5, five)) == (operation(5, 1.5), operation(7.5, 5))


@pytest.mark.parametrize(
    "use",
    [
        abs,
        bool,
        hash,
        repr,
        copy.copy,
        operator.neg,
        lambda n: (n + 0, n + 1, n / 2, 6 / (n or 1), n**2, 2**n),
        lambda n: (n < 1, n <= 1, n == 1, n != 1, n >= 1, n > 1),
        lambda n: (f"{n:+03}", n.bit_length(), hasattr(n, "faces"), isinstance(n, int)),
        lambda n: worked_out(max, 0, n),
    ],
)
@pytest.mark.parametrize("number", [-3, 0, 1])
def test_it_answers_as_its_number_does(use, number):
    assert repr(use(die({number: 1})[0])) == repr(use(number))


def test_a_table_is_split_by_a_column_and_weighted_by_a_chance_in_each_row():
    face, table, _ = die({1: 1, 2: 1, 3: 2})
    parts = [(chance, is_odd, part.mean(face)) for chance, is_odd, part in table.split(table.column(face % 2))]
    assert (table.mean(face), parts) == (2.25, [(0.75, 1, pytest.approx(7 / 3)), (0.25, 0, 2)])
    chance, given = table.weighted([0, 1, 0.5])
    assert (chance, given.column(face), given.chances) == (0.5, [2, 3], [0.5, 0.5])


def test_a_joined_table_has_each_pair_that_is_not_too_unlikely_and_at_least_one_for_each_row():
    (tens, first, _), (units, second, _) = die({10: 1, 20: 7}), die({1: 1, 2: 5, 3: 2})

    def rows(least):
        both = second.joined(first, least)
        return dict(zip(both.column(tens + units), (64 * each for each in both.chances), strict=True))

    assert rows(0) == {11: 1, 12: 5, 13: 2, 21: 7, 22: 35, 23: 14}
    assert rows(7 / 64) == {12: 5, 21: 7, 22: 35, 23: 14}
    assert rows(1) == {12: 5, 22: 35}


def test_an_unknown_follows_from_the_tables_of_its_operands():
    (one, first, _), (other, second, _), (_, third, _) = (die({1: 1}) for _ in range(3))
    assert set(tables_behind(one * 2 + other + one, [first, second, third])) == {first, second}
    assert [first.gives(each) for each in (one, one + 1, one + other, other)] == [True, True, False, False]
    with pytest.raises(OutOfReach):
        tables_behind(one + other, [first])


@pytest.mark.parametrize(
    ("operation", "bound", "is_told"),
    [(operator.gt, 0, True), (operator.le, 0, True), (operator.gt, 1, False), (operator.lt, 0, False)],
)
def test_a_sealed_unknown_tells_only_whether_it_is_above_0(operation, bound, is_told):
    sealed, table, _ = die({1: 1}, is_sealed=True)
    question = Unknown(None, operation, (sealed, bound))
    if is_told:
        assert tables_behind(question, [table]) == [table]
    else:
        with pytest.raises(Unfit, match=r"^seals$"):
            tables_behind(question, [table])

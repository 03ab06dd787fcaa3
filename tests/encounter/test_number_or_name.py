"""A key that takes a number or a word, shown with an obstacle's `value`."""

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world import SWORD_WORLD, Listed


def value_read(written):
    return SWORD_WORLD.reader().read(Listed, {"name": "Attack Obstacle", "value": written}).value


@pytest.mark.parametrize(("written", "read"), [(4, 4), ("４", 4), ("Impossible", "impossible"), ("不可", "impossible")])
def test_either_is_read(written, read):
    assert value_read(written) == read


@pytest.mark.parametrize("written", ["hard", True, 1.5, [4]])
def test_anything_else_is_refused_at_its_place(written):
    with pytest.raises(InvalidInput) as raised:
        value_read(written)
    assert raised.value.place == "value"

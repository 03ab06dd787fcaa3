import pytest

from tests.rules.sword_world.magic.kit import check_fights


@pytest.fixture(autouse=True)
def every_fight_is_sound():
    """Each fight must narrate, keep its secrets, play with typed dice, undo whole and audit clean."""
    yield
    check_fights()

from contextlib import closing

import pytest

from tests.cast import hero
from tests.hosts.campaign.desk import Desk


@pytest.fixture
def desk(tmp_path):
    """A campaign with Mira, who has 40 HP, 20 MP and three potions, and Sol."""
    desk = Desk(tmp_path / "fights.sqlite")
    desk.keep(hero(name="Mira", mp=20, items={"Healing Potion": 3}), hero("sol", name="Sol"))
    with desk.archive, closing(desk.served):
        yield desk

from random import Random

import pytest

from tests.hosts.web.evening import serving


@pytest.fixture(scope="module")
def gm_link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table") / "fights.sqlite") as link:
        yield link


@pytest.fixture(autouse=True)
def same_fresh_seeds(monkeypatch):
    """A server gives each fight a fresh seed, and a test must not fail on the day that it rolls double 1s."""
    seeds = Random(1)
    monkeypatch.setattr("bolas.hosts.protocol.changes.new_seed", lambda: seeds.randbytes(16).hex())

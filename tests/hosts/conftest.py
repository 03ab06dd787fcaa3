import pytest

from tests.hosts.web.evening import serving


@pytest.fixture(scope="module")
def gm_link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table") / "fights.sqlite") as link:
        yield link

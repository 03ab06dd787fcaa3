"""Each scenario here holds one ruling, which its first line states."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("scenario", sorted(Path(__file__).parent.glob("*.toml")), ids=lambda path: path.stem)
def test_the_ruling_holds_and_its_log_audits_clean(bolas, scenario, tmp_path):
    log = tmp_path / "fight.jsonl"
    ran = bolas("run", scenario, "--log", log)
    assert (ran.status, bolas("audit", log).status) == (0, 0), ran.err

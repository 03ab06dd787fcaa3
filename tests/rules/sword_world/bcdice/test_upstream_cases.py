"""BCDice's own test data, which is not part of this repository.

Put `SwordWorld2_0.toml` and `SwordWorld2_5.toml` in the folder that BOLAS_BCDICE_CASES names.
"""

import os
import re
import tomllib
from pathlib import Path

import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice import roll

CHECKOUT = Path(__file__).resolve().parents[4]
FOLDER = Path(os.environ.get("BOLAS_BCDICE_CASES") or CHECKOUT.parent / "shared" / "bcdice")
FLAGS = ("secret", "success", "failure", "critical", "fumble")


@pytest.fixture(params=["SwordWorld2_0.toml", "SwordWorld2_5.toml"])
def cases(request):
    file = FOLDER / request.param
    if not file.is_file():
        pytest.skip(f"Needs BCDice's {file}, from outside the checkout. BOLAS_BCDICE_CASES names another folder.")
    return tomllib.loads(file.read_text(encoding="utf-8"))["test"]


def kind_of(case):
    if not case["output"]:
        return "unknown"
    if case["input"].upper() in ("FT", "TT"):
        return "table"
    return "unsupported" if re.match(r"(?i)a?abt|bib", case["input"]) else "exact"


def of_kind(cases, kind):
    chosen = [case for case in cases if kind_of(case) == kind]
    assert chosen
    return chosen


def rolled(case):
    return roll(case["input"], system=case["game_system"], dice=[each["value"] for each in case["rands"]])


def test_the_line_and_the_flags_are_the_same(cases):
    for case in of_kind(cases, "exact"):
        result = rolled(case)
        assert result.text == case["output"], case["input"]
        assert [getattr(result, flag) for flag in FLAGS] == [case.get(flag, False) for flag in FLAGS], case["input"]


def test_tables_give_the_same_row_in_other_words(cases):
    for case in of_kind(cases, "table"):
        ours, theirs = rolled(case).text.split(" ＞ "), case["output"].split(" ＞ ")
        assert ours[0] == theirs[0]
        assert ours[1] != theirs[1]


@pytest.mark.parametrize(("kind", "code"), [("unknown", "bcdice_unknown"), ("unsupported", "bcdice_not_supported")])
def test_other_commands_are_refused(cases, kind, code):
    # Every command of 2.0's own is supported.
    for case in (each for each in cases if kind_of(each) == kind):
        with pytest.raises(InvalidInput) as refusal:
            rolled(case)
        assert refusal.value.code == code, case["input"]

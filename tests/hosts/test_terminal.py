"""The command line under odd conditions."""

import sys

import pytest

from bolas.hosts.cli import main
from tests.cast import EXAMPLES


@pytest.mark.parametrize(
    ("closed", "arguments", "status"),
    [
        ("stdout", ["run", str(EXAMPLES / "whip-and-ogre.toml")], 0),
        ("stderr", ["run", "absent.toml"], 2),
        ("stdin", ["import", "chat", "-"], 2),
    ],
)
def test_a_closed_stream_is_an_empty_one(monkeypatch, capsys, closed, arguments, status):
    monkeypatch.setattr(sys, closed, None)
    assert main(arguments) == status
    assert capsys.readouterr().out == ""
    getattr(sys, closed).close()


@pytest.mark.parametrize("group", [(), ("import",), ("character",)])
def test_help_cuts_no_summary_short(bolas, group):
    summaries = bolas(*group, "-h").out.partition("Commands:")[2].strip().splitlines()
    assert summaries
    assert [line for line in summaries if line.endswith("...")] == []

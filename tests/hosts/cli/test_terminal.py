"""The command line under odd conditions."""

import subprocess
import sys
from importlib.metadata import version

import pytest
import typer

from bolas.hosts.cli import build_app, main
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


def every_command(command, *path):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, *path, name)


@pytest.mark.parametrize("path", list(every_command(typer.main.get_command(build_app()))), ids=" ".join)
def test_every_command_has_help_and_explains_a_wrong_flag(bolas, path):
    helped, wrong = bolas(*path, "--help"), bolas(*path, "--no-such-flag")
    assert (helped.status, wrong.status) == (0, 2)
    assert helped.out.startswith(" ".join(["Usage: bolas", *path]))
    assert "--no-such-flag" in wrong.err


@pytest.fixture
def cast_only(tmp_path):
    """Write the example's cast, with nothing to settle who goes first but these keys."""

    def write(keys="", steps=""):
        cast = (EXAMPLES / "whip-and-ogre.toml").read_text(encoding="utf-8").partition("[[step]]")[0]
        text = f'ruleset = "sw2.0"\n{keys}\n{cast[cast.index("[[combatant]]") :]}{steps}'
        (tmp_path / "cast.toml").write_text(text, encoding="utf-8")
        return tmp_path / "cast.toml"

    return write


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_run_that_stops_at_a_prompt_says_who_is_asked_what(bolas, cast_only, flags):
    ran = bolas("run", cast_only(), *flags)
    assert ran.status == 0
    assert "open prompt. Mira: roll 2d for" in ran.err
    assert "a seed, add a [[step]] with dice.initiative" in ran.err
    assert "入力待ち" in bolas("run", cast_only(), "--lang", "ja", *flags).err


def test_a_run_that_waits_for_nobody_gives_no_warning(bolas, cast_only):
    assert bolas("run", cast_only('first = "party"')).err == ""


@pytest.mark.parametrize("word", ["通常", "立位"])
def test_standing_is_printed_as_players_say_it_and_expected_either_way(bolas, cast_only, word):
    step = f'[[step]]\ndo = "end_turn"\nactor = "mira"\nexpect.mira.posture = "{word}"'
    ran = bolas("run", cast_only('first = "party"', step), "--lang", "ja")
    assert (ran.status, "通常" in ran.out, "立位" in ran.out) == (0, True, False)


def test_the_version_is_the_installed_one(bolas):
    ran = bolas("--version")
    assert (ran.status, ran.out) == (0, f"Bolas {version('bolas')}\n")


def test_a_roll_starts_without_the_engine():
    code = "import sys; from bolas.hosts.cli import main; main(['roll', 'K20']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "bolas.rules.sword_world.bcdice" in loaded
    assert "bolas.encounter.model.events" not in loaded

"""What a command may replace."""

import pytest

from bolas.hosts.cli.simulation_report import Simulation
from tests.cast import EXAMPLES

SCENARIO, CHAT = EXAMPLES / "whip-and-ogre.toml", EXAMPLES / "ccfolia-log.html"
MARK = '<meta name="generator" content="Bolas">'
HEAD = '<!doctype html>\n<html lang="ja">\n<head>\n<meta charset="utf-8">\n'
RELEASED_PAGE = f"""{HEAD}<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{MARK}
<title>Last week</title>"""
FOREIGN = [
    CHAT.read_text(encoding="utf-8"),
    "title = 'mine'",
    f"{HEAD}<title>Made by Bolas</title></head><body><p>A : {MARK}</p>",
    f"{HEAD}<!-- {MARK} -->",
    f"Its pages start so:\n{RELEASED_PAGE}",
]


@pytest.fixture
def log(bolas, tmp_path):
    bolas("run", SCENARIO, "--log", tmp_path / "fight.jsonl")
    return tmp_path / "fight.jsonl"


@pytest.fixture(params=["replay", "import chat", "simulate"])
def command(request, log):
    rest = {"replay": [log], "import chat": [CHAT], "simulate": [SCENARIO, "--runs", 1, "--jobs", 1]}
    return [*request.param.split(), *rest[request.param], "--html"]


def test_a_page_replaces_anothers_file_only_by_force(bolas, command, tmp_path):
    page = tmp_path / "page.html"
    for text in FOREIGN:
        page.write_text(text, encoding="utf-8")
        ran = bolas(*command, page)
        assert (ran.status, "--force" in ran.err, page.read_text(encoding="utf-8")) == (2, True, text)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["fight.jsonl", "page.html"]

    bolas(*command, page, "--force")

    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_a_page_replaces_one_of_an_earlier_release_and_its_own(bolas, command, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(RELEASED_PAGE)
    assert 2 not in [bolas(*command, page).status for _ in range(2)]
    assert "Last week" not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["report.html", "nowhere/report.html", "."])
def test_simulate_refuses_before_it_fights(bolas, tmp_path, monkeypatch, name):
    monkeypatch.setattr(Simulation, "run", lambda *_: pytest.fail("it fought"))
    (tmp_path / "report-worst.html").write_text("mine")

    assert bolas("simulate", SCENARIO, "--html", tmp_path / name).status == 2
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("report-worst.html", "mine")]


def test_a_file_that_comes_during_the_work_is_kept(bolas, tmp_path, monkeypatch):
    run, late = Simulation.run, tmp_path / "report-median.html"
    monkeypatch.setattr(Simulation, "run", lambda *arguments: (run(*arguments), late.write_text("mine")))

    assert bolas("simulate", SCENARIO, "--runs", 1, "--jobs", 1, "--html", tmp_path / "report.html").status == 2
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(late, "mine")]


def test_a_log_is_not_copied_over_itself(bolas, log):
    torn = log.read_bytes() + b'{"cut'
    log.write_bytes(torn)
    assert (bolas("copy", log, log, "--force").status, log.read_bytes()) == (2, torn)

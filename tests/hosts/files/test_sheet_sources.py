"""`import sheet` on folders, ZIPs and addresses, and the summary that it ends with."""

import io
import json
import random
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bolas.encounter import InvalidInput, limits
from bolas.hosts import read_scenario
from bolas.hosts.files import sheet_sources
from tests.rules.sword_world.ytsheet.test_exports import EXPORTS

CASTER, FENCER, GALD = (
    (EXPORTS / f"{name}.json").read_bytes() for name in ("caster", "fencer-with-whip", "fighter-with-techniques")
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def from_zip(bolas, tmp_path):
    def run(data, *flags):
        (tmp_path / "group.zip").write_bytes(data)
        return bolas("import", "sheet", tmp_path / "group.zip", *flags)

    return run


def outcomes(ran):
    return [line["combatant"]["id"] if "combatant" in line else None for line in ran.lines]


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_every_sheet_inside_is_read_and_a_bad_one_loses_no_other(bolas, from_zip, tmp_path, kind):
    files = {"卓/セラ.JSON": CASTER, "b.json": b"{", "a.json": CASTER, "map.png": b"", "__MACOSX/._a.json": b"\0"}
    if kind == "zip":
        ran = from_zip(zipped(files), "--json")
    else:
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        ran = bolas("import", "sheet", tmp_path, "--json")
    assert (ran.status, outcomes(ran)) == (2, ["sela", None, "sela-2"])
    assert ran.lines[2]["file"].endswith("/卓/セラ.JSON")
    assert "b.json: This is not valid JSON" in ran.lines[1]["error"]
    assert "passed over: map.png." in ran.err


def test_a_zip_from_japanese_windows_keeps_its_names(from_zip):
    name = "表ソ.json".encode("cp932")
    ran = from_zip(zipped({"abcd.json": CASTER}).replace(b"abcd.json", name), "--json")
    assert ran.lines[0]["file"].endswith("group.zip/表ソ.json")


def test_a_member_past_the_limit_fails_alone_whatever_size_it_states(from_zip):
    data = zipped({"a.json": b" " * (limits.LINE_BYTES + 5), "b.json": CASTER})
    ran = from_zip(data, "--json")
    assert outcomes(ran) == [None, "sela"]
    assert "4 MiB" in ran.err
    lying = data.replace((limits.LINE_BYTES + 5).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    assert outcomes(from_zip(lying, "--json")) == [None, "sela"]


def test_unpacking_stops_at_the_limit_for_the_whole_zip(from_zip, monkeypatch):
    monkeypatch.setattr(sheet_sources, "ZIP_BYTES", 2 * limits.MIB)
    ran = from_zip(zipped({f"{n}.json": CASTER.ljust(limits.MIB) for n in range(3)}), "--json")
    assert outcomes(ran) == ["sela", "sela-2", None]
    assert "2 MiB unpacked" in ran.err


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (zipped({}), "no .json file"),
        (zipped({"a.json": CASTER})[:-30], "damaged"),
        (zipped({"a.json": CASTER}, zipfile.ZIP_BZIP2), "compression method"),
    ],
    ids=["empty", "cut", "bzip2"],
)
def test_an_unusable_zip_says_why(from_zip, data, told):
    ran = from_zip(data)
    assert (ran.status, ran.out, told in ran.err) == (2, "", True)


def test_a_damaged_zip_gives_an_error_or_the_true_sheet(from_zip):
    dice, whole = random.Random(14), zipped({"セラ.json": CASTER})
    expected = from_zip(whole).out
    for _ in range(60):
        data = bytearray(whole)
        data[dice.choice([dice.randrange(45), -dice.randrange(1, 80)])] = dice.randrange(256)
        ran = from_zip(data)
        assert (ran.status, ran.out) in ((0, expected), (2, ""))


def test_json_lists_abilities(bolas):
    (line,) = bolas("import", "sheet", EXPORTS / "gunner.json", "--json").lines
    assert line["abilities"] == [
        {"name": "artificer", "heading": "魔動機術", "status": "automated"},
        {"name": "Precise Shot", "heading": "精密射撃", "status": "automated"},
        {"name": "Dual Wielding", "heading": "両手利き", "status": "automated"},
    ]


@pytest.mark.parametrize("name", ["fighter-with-techniques", "monster-with-skills-en", "monster-with-skills-ja"])
def test_a_printed_block_imports_again_with_the_same_statuses(bolas, tmp_path, name):
    (tmp_path / "block.toml").write_text(bolas("import", "sheet", EXPORTS / f"{name}.json").out, encoding="utf-8")
    lines = bolas("import", "sheet", EXPORTS / f"{name}.json", tmp_path / "block.toml", "--json").lines
    first, again = ({each["name"]: each["status"] for each in line["abilities"]} for line in lines)
    # A block does not say which of the GM's skills are of no effect.
    shared = [name for name in again if first.get(name) not in (None, "no_effect")]
    assert len(shared) > 5
    assert {name: again[name] for name in shared} == {name: first[name] for name in shared}


def test_the_summary_says_what_is_the_gms_once(from_zip):
    told = from_zip(zipped({"a.json": GALD})).err
    assert told.endswith("  For the GM: 我流の構え\nSheets imported: 1. Abilities: 8 automated, 1 for the GM.\n")
    assert told.count("我流の構え") == 1


def test_a_long_run_shows_progress_and_counts_what_it_does_not_list(from_zip):
    data = zipped({f"{n}.json": FENCER for n in range(101)})
    ran = from_zip(data)
    assert len({each["id"] for each in tomllib.loads(ran.out)["combatant"]}) == 101
    assert ran.err.startswith("Read 100 of 101 sheets")
    assert "(and 201 more of this kind)" in ran.err
    assert len(ran.err.splitlines()) < 12


def test_verbose_lists_every_warning(from_zip):
    assert from_zip(zipped({f"{n}.json": FENCER for n in range(7)}), "--verbose").err.count("Fencer's") == 14


def test_a_name_stays_text_in_the_summary(from_zip):
    ran = from_zip(
        zipped({"\x1b[2J.txt": b"", "a.json": json.dumps(json.loads(GALD) | {"mysticArts1": "{count}\x1b"})})
    )
    assert "For the GM: {count}" in ran.err
    assert "\x1b" not in ran.err + ran.out


PAGES = {
    "/page": b"<html>",
    # What ytsheet sends, with status 200, for a private sheet and for one that is not there.
    "/private": '{"result":"error","message":"閲覧権限がありません。"}'.encode(),
    "/gone": '<html><section class="info">\n  <h2>エラー</h2>\n  <p>データがありません</p>\n</section>'.encode(),
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.path.partition("?")[0]
        elsewhere = f"http://localhost:{self.server.server_port}/"
        moves = {"/moved": "/?id=a&mode=json", "/loop": "/loop", "/away": elsewhere, "/file": "file://127.0.0.1/x"}
        self.send_response(302 if page in moves else 404 if page == "/absent" else 200)
        if page in moves:
            self.send_header("Location", moves[page])
        if page == "/cut":
            self.send_header("Content-Length", str(len(CASTER) + 1))
        self.end_headers()
        try:
            while page == "/endless" or (page == "/slow" and not self.server.closing.wait(0.02)):
                self.wfile.write(b" " * (65536 if page == "/endless" else 1))
            self.wfile.write(PAGES.get(page, CASTER))
        except ConnectionError:
            pass

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked, server.closing = [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("/?id=a", "/?id=a&mode=json"),
        ("/?mode=edit&id=a#top", "/?id=a&mode=json"),
        ("/卓/?id=a&mode=json&callback=f", "/%E5%8D%93/?id=a&mode=json"),
        ("/moved?id=b", "/?id=a&mode=json"),
    ],
)
def test_an_address_gives_the_same_block_as_its_file(bolas, site, typed, asked):
    ran = bolas("import", "sheet", site.address + typed)
    assert (ran.status, ran.out) == (0, bolas("import", "sheet", EXPORTS / "caster.json").out)
    assert site.asked[-1] == asked


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ("/absent", "status 404"),
        ("/page", "which has id= in it"),
        ("/page?id=a", "without logging in"),
        ("/private?id=a", "閲覧権限がありません。"),
        ("/gone?id=a", "データがありません"),
        ("/cut", "cut short"),
        ("/endless", "4 MiB"),
        ("/loop", "again and again"),
        ("/away", "points to http://localhost"),
        ("/file", "points to file:"),
        ("x/", "not a usable address"),
    ],
)
def test_a_bad_address_says_why_and_loses_no_other_sheet(bolas, site, page, told):
    ran = bolas("import", "sheet", site.address + page, EXPORTS / "caster.json", "--json")
    assert (ran.status, outcomes(ran)) == (2, [None, "sela"])
    assert told in ran.lines[0]["error"]


def test_a_server_that_drips_for_ever_is_given_up_on(bolas, site):
    ran = bolas("import", "sheet", site.address + "/slow", "--timeout", "0.2")
    assert (ran.status, "within 0.2 seconds" in ran.err) == (2, True)


def test_a_scenario_never_fetches(bolas, site, tmp_path):
    scenario = {"ruleset": "sw2.0", "combatant": [{"sheet": site.address + "/?id=a"}]}
    (tmp_path / "fight.json").write_text(json.dumps(scenario))
    assert "never fetches" in bolas("run", tmp_path / "fight.json").err
    with pytest.raises(InvalidInput):
        read_scenario(scenario)
    assert site.asked == []

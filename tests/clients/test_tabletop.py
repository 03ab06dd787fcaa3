"""The tabletop modules and the PlanarAlly mod, as far as they can be tried without PlanarAlly."""

import json
import posixpath
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.cast import ROOT
from tests.clients.javascript import example, node
from tests.hosts.http_server import Server
from tests.hosts.web.evening import serving

CASES = re.findall(
    r"^  (?:async )?(\w+_\w+)\(\) \{$", Path(__file__).with_name("tabletop.mjs").read_text("utf-8"), re.M
)
TOKEN = "a-token-that-is-long-enough"


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    mira, sol, brute, _ = example("mill-yard")[0]["combatant"]
    sol = sol | {"magic": sol["magic"] | {"fairy_tamer": {"level": 9, "power": 10}}, "level": 9}
    sheets = [mira | {"initiative": 9}, sol, brute, brute | {"id": "lurker", "name": "Lurker"}]
    with Server(tmp_path_factory.mktemp("tabletop") / "table.sqlite", token=TOKEN) as server:
        found = node("tabletop.mjs", url=server.url, token=TOKEN, sheets=sheets)
    assert list(found) == CASES
    return found


@pytest.mark.parametrize("case", CASES)
def test_on_a_map(failures, case):
    assert not failures[case], failures[case]


def test_the_mod_holds_all_that_it_loads_and_says(bolas, tmp_path):
    assert bolas("mod", "PlanarAlly", tmp_path / "bolas.pam").status == 0
    with zipfile.ZipFile(tmp_path / "bolas.pam") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}

    assert tomllib.loads(files["mod.toml"])["mod"]["tag"] == "bolas"
    loaded = ["index.js"]
    for name in loaded:
        paths = re.findall(r'(?:from|import) "(\.[^"]+)"', files[name])
        loaded += {posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in paths} - {*loaded}
    assert {*loaded} == {name for name in files if name.endswith(".js")}
    own = "".join(text for name, text in files.items() if name.startswith("js/tabletop/"))
    said = {*re.findall(r'(?:say|BolasError)\("(\w+)"', own)} - {"unsound"}
    for words in json.loads(files["words.json"]).values():
        assert "begin" in said <= {*words}


def test_a_file_is_replaced_only_by_force_and_with_the_same_bytes(bolas, tmp_path):
    first, second = tmp_path / "first.pam", tmp_path / "second.pam"
    second.write_text("mine")
    bolas("mod", "planarally", first)

    assert "--force" in bolas("mod", "planarally", second).err
    assert second.read_text() == "mine"
    assert bolas("mod", "planarally", second, "--force").status == 0
    assert second.read_bytes() == first.read_bytes()


@pytest.mark.slow
def test_the_wheel_writes_the_same_mod(bolas, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    # The folder that Python starts in comes first on its path.
    inside = [sys.executable, "-c", "from bolas.hosts.web.mods import CLIENT; print(CLIENT)"]
    assert "site" in Path(subprocess.check_output(inside, cwd=tmp_path / "site", text=True)).parts
    command = [sys.executable, "-m", "bolas.hosts", "mod", "planarally", tmp_path / "wheel.pam"]
    subprocess.run(command, cwd=tmp_path / "site", check=True)
    bolas("mod", "planarally", tmp_path / "checkout.pam")

    def scripts(name):
        with zipfile.ZipFile(tmp_path / name) as archive:
            return {each: archive.read(each) for each in archive.namelist() if each != "mod.toml"}

    assert scripts("wheel.pam") == scripts("checkout.pam")


def test_the_table_lets_in_only_the_tabletop_that_it_is_told_of(tmp_path):
    with serving(tmp_path / "table.sqlite", "--allow-origin", "http://localhost:8000/") as link:
        address, _, token = link.partition("#token=")

        def ask(origin):
            headers = {"Origin": origin, "Authorization": f"Bearer {token}"}
            request = {"jsonrpc": "2.0", "id": 1, "method": "list"}
            return httpx.post(f"{address}rpc", json=request, headers=headers, trust_env=False)

        assert ask("http://localhost:8000").headers["access-control-allow-origin"] == "http://localhost:8000"
        assert ask("http://localhost:8001").status_code == 403

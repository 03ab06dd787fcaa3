"""The panel in someone else's page, from the files in the real wheel: the manual's example, and with no server."""

import json
import re
import shutil
import zipfile

import pytest

from tests.browser import tab  # noqa: F401
from tests.cast import ROOT, hero, ogre, sword
from tests.clients.javascript import PYODIDE, build_wheels, need_packages
from tests.hosts.http.test_app import Http
from tests.hosts.http_server import Server

pytestmark = pytest.mark.slow

TOKEN = "a-token-for-the-panel-tests"
CAST = [hero(who, name=who.title(), weapons=[sword()]) for who in ("mira", "bren")]
SCENARIO = {"ruleset": "sw2.0", "first": "party", "combatant": [*CAST, ogre()]}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    wheels = build_wheels(folder / "wheels")
    with zipfile.ZipFile(next(each for each in wheels if each.name.startswith("bolas"))) as wheel:
        unpacked = tmp_path_factory.mktemp("wheel")
        wheel.extractall(unpacked)
    shutil.copytree(unpacked / "bolas/hosts/web/client", folder / "bolas")
    return folder


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("store") / "fights.sqlite", "--static", site, token=TOKEN) as running:
        yield running


def test_the_manuals_example_seats_two_players_on_one_page(tab, site, server):  # noqa: F811
    manual = (ROOT / "docs/embedding/panel.md").read_text(encoding="utf-8")
    (site / "index.html").write_text(re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    with Http(server, TOKEN) as gm:
        gm.call("create", encounter="marsh", scenario=SCENARIO, dice="manual")
        token = gm.call("tokens", encounter="marsh")["tokens"]["party"]
    page = tab(f"{server.url}/#{token}")
    mira, bren = (page.locator(f"[actor={who}]") for who in ("mira", "bren"))

    mira.locator("[data-id=ogre]").click()
    bren.locator("[data-id=ogre]").click()
    bren.locator(".does").first.click()
    mira.locator("[data-id=bren]").filter(has_text="✓").wait_for()
    mira.locator(".does").first.click()

    mira.locator(".pad").wait_for()
    bren.locator("h2").filter(has_text="Mira rolls for Accuracy").wait_for()
    assert bren.locator(".pad").count() == 0
    accent = bren.locator(".dock").evaluate("dock => getComputedStyle(dock).getPropertyValue('--_accent')")
    assert accent == "teal"


def test_it_plays_under_pyodide_in_japanese_and_tells_the_page(tab, site, server):  # noqa: F811
    need_packages()
    shutil.copytree(PYODIDE, site / "pyodide")
    wheels = [f"wheels/{each.name}" for each in (site / "wheels").iterdir()]
    script = f"""
        import {{ pyodideClient }} from "./bolas/index.js";
        import {{ loadPyodide }} from "./pyodide/pyodide.mjs";
        const client = await pyodideClient({{ pyodide: await loadPyodide(), wheels: {json.dumps(wheels)} }});
        await client.create({{ encounter: "marsh", scenario: {json.dumps(SCENARIO)} }});
        const panel = document.querySelector("bolas-panel");
        window.told = [];
        panel.addEventListener("bolas-actor", ({{ detail }}) => told.push(detail.actor));
        panel.client = client.with({{ encounter: "marsh", viewer: "party", lang: "ja" }});
        await import("./bolas/panel.js");
    """
    html = f'<meta charset="utf-8"><bolas-panel bare></bolas-panel><script type="module">{script}</script>'
    (site / "alone.html").write_text(html, encoding="utf-8")
    page = tab(f"{server.url}/alone.html")
    page.get_by_role("button", name="手番を終える").wait_for(timeout=180_000)

    page.locator("bolas-panel").evaluate("panel => panel.target('ogre')")
    page.locator(".does").first.click()

    page.locator("h2").filter(has_text="Brenの手番").wait_for()
    assert page.evaluate("told") == ["mira", "bren"]


def test_an_archmage_finds_a_spell_by_its_kana_and_then_among_the_recent(tab, site, server):  # noqa: F811
    manual = (ROOT / "docs/embedding/panel.md").read_text(encoding="utf-8")
    page = re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1].replace('"marsh"', '"tower"')
    (site / "tower.html").write_text(page, encoding="utf-8")
    spell = {"kind": "spell", "school": "ember", "level": 1, "use": {"mp": 1, "action": "minor", "certain": True}}
    library = {f"Spell {number}": spell for number in range(50)} | {"Kindle": spell | {"ja": "キンドル"}}
    archmage = CAST[0] | {"mp": 9, "magic": {"ember": {"level": 1, "power": 4}}}
    scenario = SCENARIO | {"combatant": [archmage, CAST[1], ogre()], "library": library}
    with Http(server, TOKEN) as gm:
        gm.call("create", encounter="tower", scenario=scenario, dice="manual")
        token = gm.call("tokens", encounter="tower")["tokens"]["party"]
        mira = tab(f"{server.url}/tower.html#{token}").locator("[actor=mira]")
        mira.locator(".search").fill("きんど")
        assert mira.locator(".choices .label").all_inner_texts() == ["Kindle"]
        mira.locator(".opens").click()
        mira.locator(".does").filter(has_text="Kindle on Bren").click()
        mira.locator(".recent button").wait_for()
        assert mira.locator(".recent button").all_inner_texts() == ["Kindle"]
        assert gm.call("view", encounter="tower")["combatants"]["mira"]["mp"] == 8

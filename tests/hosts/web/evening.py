"""A real `bolas table`, a group's files at a real size, and the moves of someone at its page."""

import io
import json
import os
import re
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.campaign.imports import import_paths
from tests.cast import hero, ogre, section, sword, whip

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PARTY = {
    "lise": "リーゼロッテ・シュテルンベルク",
    "alfred": "アルフレッド・ヴァン・ハイネセン",
    "popo": "ポポロン・タビタビ三世",
    "greta": "グレタ・アイアンハンマー",
    "nana": "ナンバー・セブンティーン",
}
BOSS_HP = 7919
"""No other figure could be this one, so finding it anywhere is a leak."""
WITH_THE_SAME_DICE = """
import runpy
from bolas.hosts.protocol import changes
changes.new_seed = lambda: "5f1c09a7e3b84d62a09c7e51d4b6f238"
runpy.run_module("bolas.hosts", run_name="__main__")
"""
"""Runs `bolas`, whose fights then roll alike in every run of the tests."""


class GmLink(str):
    """The GM's link, which knows its server's `pid`."""


@contextmanager
def full_disk(link):
    """For the length of the block, let no file of a server's take another byte."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Needs Linux.")
    before = resource.prlimit(link.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(link.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(link.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def serving(store, *arguments, port=0):
    """Start the table, and yield the GM's link."""
    command = [sys.executable, "-c", WITH_THE_SAME_DICE, "table", "--store", store, "--port", str(port), *arguments]
    environment = {**os.environ, "BOLAS_TOKEN": "", "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, encoding="utf-8") as process:
        try:
            link = GmLink(process.stdout.readline().split()[-1])
            link.pid = process.pid
            yield link
        finally:
            process.kill()


def sheets():
    """Five characters with long Japanese names, a lesser monster, and a boss of four sections."""
    lise, alfred, popo, greta, nana = (
        hero(who, name=name, race="elf", weapons=[sword(id="剣")]) for who, name in PARTY.items()
    )
    lise |= {"initiative": 5, "weapons": [whip(id="ウィップ"), sword(id="剣")], "items": {"Healing Potion": 2}}
    alfred |= {"feats": ["Cleave", "Cover"], "weapons": [sword(id="大斧", category="axe", hand="both")]}
    popo |= {"mp": 40, "knowledge": 7, "magic": {"sorcerer": {"level": 6, "power": 9}}, "mana_stones": [5]}
    greta |= {"mp": 30, "feats": ["Metamagic: Targets"], "magic": {"priest": {"level": 5, "power": 8}}}
    imp = ogre(
        "imp",
        name="ボガードソーズマン見習い",
        level=2,
        willpower=3,
        reputation=5,
        initiative=9,
        sections=[section(hp=14)],
    )
    parts = [
        section("頭部", core=True, uses="head", hp=BOSS_HP),
        section("胴体"),
        section("右翼", hp=9),
        section("左翼"),
    ]
    boss = ogre(
        "boss",
        name="霧の谷のエルダーワイバーン",
        initiative=10,
        sections=parts,
        abilities=[{"name": "Breath", "value": 6, "area": 5}],
    )
    return [lise, alfred, popo, greta, nana, imp | {"loot": [{"roll": "always", "item": "牙"}]}, boss]


def sheet_files(folder):
    for sheet in sheets():
        (folder / f"{sheet['id']}.json").write_text(json.dumps(sheet, ensure_ascii=False), encoding="utf-8")
    return [folder / f"{sheet['id']}.json" for sheet in sheets()]


def monsters_zip(count):
    """A ZIP of monsters, whose levels go round from 1 to 10 and whose kinds round three, and of one torn file."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for at in range(count):
            kind = ("animal", "plant", "mythical_beast")[at % 3]
            sheet = ogre(f"m{at}", name=f"ゴブリン {at}", level=at % 10 + 1, classification=kind)
            archive.writestr(f"{at}.json", json.dumps(sheet | {"sections": [section(hp=100 + at)]}))
        archive.writestr("torn.json", '{"id": ')
    return data.getvalue()


def until(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def call(link, method, /, **params):
    """Call the protocol with a link's token, and return the whole reply."""
    import httpx

    address, _, token = link.partition("#token=")
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    headers = {"Authorization": f"Bearer {token.partition('&')[0].replace('%7E', '~')}"}
    return httpx.post(f"{address}rpc", json=request, headers=headers, trust_env=False, timeout=60).json()


def begin(link, encounter, *combatants, dice="manual", **settings):
    """Begin a fight through the protocol, by default the whole cast's. Returns the GM's link to it and the party's."""
    cast = combatants or [each | {"copies": 5} if each["id"] == "imp" else each for each in sheets()]
    scenario = {"ruleset": "sw2.0", "title": "霧の谷の決戦", "first": "party", "combatant": cast, **settings}
    assert "result" in call(link, "create", encounter=encounter, scenario=scenario, dice=dice)
    (made,) = call(link, "add_link", encounter=encounter, side=cast[0]["side"])["result"]["links"]
    return f"{link}&encounter={encounter}", f"{link.partition('#')[0]}#token={made['token']}"


def real_size(link, encounter):
    (found,) = import_paths([Path(__file__).with_name("real-size.toml")], Catalogue("en"))["scenarios"]
    return begin(link, encounter, *(each["combatant"] for each in found["entries"]), options=found["options"])


@contextmanager
def moving(page):
    """Wait, after the block, until the page has drawn what came of it."""
    before = page.wait_for_selector("bolas-panel [data-seq][aria-busy=false]").get_attribute("data-seq")
    yield
    page.wait_for_selector(f"bolas-panel [data-seq][aria-busy=false]:not([data-seq='{before}'])")
    page.wait_for_selector(f"#move[data-seq='{before}']", state="detached")


def named(page, name):
    """Return the first button of a name, in the dialog if one is open. An action's facts are no part of it."""
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    label = page.locator(".label").filter(has_text=re.compile(rf"^{re.escape(name)}$"))
    return within.get_by_role("button", name=name, exact=True).or_(within.locator("button").filter(has=label)).first


def choose(page, *names):
    """Press a button of each name in turn."""
    for name in names:
        named(page, name).click()


def play(page, *names):
    with moving(page):
        choose(page, *names)


def sit(page, who):
    """Answer the party's link with one of the `PARTY`, or with anyone's name."""
    page.locator(".seats > button").filter(has_text=PARTY.get(who, who)).click()
    page.wait_for_selector("bolas-panel [data-seq]")
    return page


def aim(page, who):
    page.click(f"bolas-panel [data-id={who}]")


def roll(page, *faces):
    with moving(page):
        page.fill(".faces", "".join(map(str, faces)))
        page.press(".faces", "Enter")


def shows(page, selector, text):
    page.locator(selector).filter(has_text=text).first.wait_for(timeout=30_000)


def is_in_view(page, selector):
    box, window = page.locator(selector).first.bounding_box(), page.viewport_size
    return box["y"] >= 0 and box["y"] + box["height"] <= window["height"] and box["x"] + box["width"] <= window["width"]

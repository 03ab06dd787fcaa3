"""The example table in real Chromium, with the GM and a player in browser contexts of their own."""

import json
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.browser import tab  # noqa: F401
from tests.cast import EXAMPLES

MARKUP = '<img src=x onerror="throw 1">$&'
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


@contextmanager
def serving(store, *arguments, port=0):
    """Start the table as its manual says, and yield the GM's link."""
    command = [sys.executable, EXAMPLES / "table" / "serve.py", "--store", store, "--port", str(port), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


@pytest.fixture(scope="module")
def gm_link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table") / "fights.sqlite") as link:
        yield link


@pytest.fixture
def seat(tab):  # noqa: F811
    """Have the GM begin a fight, and return the GM's page and the party's."""

    def begin(link, title, dice="manual", **player_options):
        gm = tab(link)
        gm.select_option("#scenario", label=title)
        gm.select_option("#dice", dice)
        gm.get_by_role("button", name="Begin").click()
        player = tab(gm.input_value("[data-side=party]"), **player_options)
        player.wait_for_selector("#live.on")
        return gm, player

    return begin


@contextmanager
def moving(page):
    """Wait, after the block, until the page has drawn what came of it."""
    before = page.get_attribute("#move", "data-seq")
    yield
    page.wait_for_selector(f"#move:enabled:not([data-seq='{before}'])")


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    with moving(page):
        button.click()


def roll(page, typed):
    page.fill("#move input", typed)
    with moving(page):
        page.press("#move input", "Enter")


def shows(page, selector, text):
    page.locator(selector).filter(has_text=text).first.wait_for(timeout=15_000)


def catch_the_neck(player):
    player.get_by_text("Other ways").click()
    press(player, "Attack Marsh ogre with whip, aiming at the neck")
    roll(player, "4 5")


def test_a_gm_and_a_player_fight_live(seat, gm_link):
    gm, player = seat(gm_link, "Two whips and an ogre")
    player.get_by_text("Not possible now").click()
    shows(player, ".illegal li", "Stand up — Mira is not prone.")
    assert [len(opening) for opening in {page.inner_text("#opening code") for page in (gm, player)}] == [64]
    assert player.get_by_role("button", name="Undo").count() == 0

    # When the player reloads between the roll to hit and the roll for damage, the prompt is still there.
    catch_the_neck(player)
    asked = player.inner_text("#move h2")
    assert "damage" in asked.lower()
    player.reload()
    shows(player, "#move h2", asked)

    # A face that no die has is refused, and what was typed stays to be mended.
    player.fill("#move input", "3 7")
    player.press("#move input", "Enter")
    player.wait_for_selector("#move:enabled")
    shows(player, "#notice", "6")
    assert player.input_value("#move input") == "3 7"

    # Power 10 on a 7 is 3; + 7 - 4 = 6 off the ogre's 60.
    roll(player, "３４")
    shows(gm, "[data-id=ogre] .hp", "54 / 60")
    shows(player, "[data-id=ogre] .bindings", "held by Mira")
    assert player.locator("#story .die[data-face='5']").count() > 0

    # The GM takes it back, and then restores it.
    press(gm, "Undo")
    shows(gm, "[data-id=ogre] .hp", "60 / 60")
    player.wait_for_selector("[data-id=ogre] .bindings", state="detached")
    shows(player, "#story .undone", "Mira")
    press(gm, "Redo")
    shows(player, "[data-id=ogre] .bindings", "held by Mira")
    assert player.locator("#story .undone").count() == 0

    # A double click ends one turn, not two. The ogre tugs, and it is the player who is asked whether to let go first.
    with moving(player):
        player.get_by_role("button", name="End the turn").dblclick(delay=200)
    shows(player, "#move h2", "Bren to act")
    press(player, "End the turn")
    shows(player, "#move", "Waiting for foes")
    shows(gm, "#move h2", "Marsh ogre to act")
    with moving(gm):
        gm.get_by_role("button", name="tug").click()
    shows(player, "#move h2", "let go")
    player.reload()
    press(player, "yes")
    gm.wait_for_selector("[data-id=ogre] .bindings", state="detached")
    assert "whip" not in player.inner_text("[data-id=mira] [data-field=holding]")


def test_the_players_page_never_receives_the_foes_hp(seat, tmp_path):
    # Given an ogre with HP that no other figure could be, and a name that is markup
    scenario = tmp_path / "secret.toml"
    text = (EXAMPLES / "whip-and-ogre.toml").read_text(encoding="utf-8").partition("[[step]]")[0]
    scenario.write_text(text.replace("hp = 60", "hp = 7919").replace('"Bren"', json.dumps(MARKUP)), encoding="utf-8")
    with serving(tmp_path / "fights", scenario) as link:
        gm, player = seat(link, "Two whips and an ogre")
        # and a tap on all that the player's page fetches, the stream included
        player.add_init_script("""
            window.received = [];
            const real = fetch;
            window.fetch = async (...request) => {
              const response = await real(...request);
              const at = received.push("") - 1;
              const tap = new WritableStream({ write(text) { received[at] += text; } });
              response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(tap).catch(() => {});
              return response;
            };""")
        player.reload()

        # When Mira deals it 6, and the player's token asks for the GM's scenarios
        catch_the_neck(player)
        roll(player, "3,4")
        shows(gm, "[data-id=ogre] .hp", "7913 / 7919")
        shows(player, "#story li", "6 damage")
        offered = player.evaluate("""async () => {
            const token = new URLSearchParams(location.hash.slice(1)).get("token");
            return (await fetch("scenarios.json", { headers: { Authorization: `Bearer ${token}` } })).json();
        }""")

        received = "".join(player.evaluate("received"))
        assert 'data: {"seq":5' in received
        assert '"hp":32' in received
        assert offered is None
        assert not [figure for figure in ("7919", "7913") if figure in received + player.content()]
        shows(player, "[data-id=bren] h3", MARKUP)
        press(player, "End the turn")
        shows(player, "#move h2", f"{MARKUP} to act")
        assert player.locator("img").count() == gm.locator("img").count() == 0


def test_a_d6_fight_on_a_phone_in_the_dark_in_japanese(seat, gm_link):
    gm, player = seat(gm_link, "A tavern brawl", locale="ja", **PHONE)

    with moving(player):
        player.locator("#move .choices button").first.click()
    shows(player, "#move", "thugを待っています")
    press(gm, "no defence")
    press(player, "自動で振る")

    shows(gm, "#story li:has(.die)", "kara")
    shows(player, "#about", "ラウンド")
    assert player.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    red, green, blue = player.evaluate(r"getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number)")
    assert max(red, green, blue) < 64


def test_the_pages_carry_on_when_the_server_is_killed_and_started_again(seat, tmp_path):
    with serving(tmp_path / "fights.sqlite") as link:
        gm, player = seat(link, "Two whips and an ogre", dice="auto")
        press(player, "End the turn")
    shows(player, "#live", "Reconnecting")

    with serving(tmp_path / "fights.sqlite", port=urlsplit(link).port):
        shows(gm, "#move h2", "Bren to act")
        press(gm, "End the turn")
        shows(player, "#story li", "Bren")
        player.wait_for_selector("#live.on")

        told = [int(each) for each in player.locator("#story .seq").all_inner_texts()]
        assert told == sorted(set(told))


@pytest.mark.parametrize("fragment", ["", "#token=wrong"])
def test_a_link_without_a_good_token_says_so(tab, gm_link, fragment):  # noqa: F811
    page = tab(gm_link.partition("#")[0] + fragment)
    shows(page, "#notice", "lacks a valid token")
    assert not page.is_visible("#lobby")


def test_forms_are_built_from_the_open_arguments(seat, gm_link):
    gm, player = seat(gm_link, "A drake and its rats", "auto", **PHONE)
    family = player.locator(".family", has=player.get_by_role("button", name="Use Fireball on Rat A", exact=True))
    family.get_by_text("Adjust").click()
    for target in ("Rat B", "Fen drake (body)"):
        family.get_by_label(target).check()
    with moving(player):
        family.get_by_role("button", name="Enter").click()
    shows(gm, "#story", "Sol uses Fireball on Rat B, Fen drake (body).")
    assert player.locator(".gm").count() == 0

    gm.wait_for_selector(f"#move[data-seq='{player.get_attribute('#move', 'data-seq')}']")
    gm.get_by_text("The GM's commands").click()
    gm.get_by_text("Deal [amount] damage to [target]").click()
    form = gm.locator(".gm form")
    form.get_by_label("target").select_option(label="Fen drake")
    form.get_by_label("section").select_option(label="head")
    form.get_by_label("amount").fill("7")
    form.get_by_label("reason").fill("A falling branch.")
    with moving(gm):
        form.get_by_role("button", name="Enter").click()
    shows(gm, "[data-id=drake] .sections", "23 / 30")

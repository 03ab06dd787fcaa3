"""Odds on the table's buttons, and a simulation from its set-up screen."""

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre, section
from tests.hosts.web.evening import DESKTOP, PHONE, aim, begin, call, choose, shows


def test_a_side_sees_odds_once_it_has_identified_the_monster(tab, gm_link):  # noqa: F811
    cast = hero(knowledge=20, classes={"sage": 1}), ogre(reputation=5)
    of_gm, of_party = begin(gm_link, "odds", *cast)
    gm, player = tab(f"{of_gm}&lang=en", **DESKTOP), tab(f"{of_party}&lang=en", **PHONE)

    gm.get_by_role("button", name="sword").get_by_text("falls <1%").wait_for()
    aim(player, "ogre")
    player.get_by_role("button", name="sword").first.wait_for()
    assert player.locator(".odds").count() == 0

    command = {"do": "identify", "actor": "mira", "target": "ogre"}
    asked = call(gm_link, "do", encounter="odds", command=command)["result"]["prompt"]
    call(gm_link, "answer", encounter="odds", prompt=asked["seq"], value=[3, 3])
    shown = player.get_by_role("button", name="sword").get_by_text("hit 83%").inner_text()
    assert "falls" not in shown and axe_violations(player) == []


def prepare(link, key, *cast):
    draft = {"ruleset": "sw2.0", "title": "", "options": {}, "dice": "auto"}
    call(link, "save_fight", key=key, revision=0, fight=draft | {"entries": [{"combatant": each} for each in cast]})
    return f"{link}&setup={key}&lang=en"


def fought(page):
    return page.locator("dialog progress").evaluate("bar => bar.value")


def test_the_gm_asks_how_dangerous_the_fight_is(tab, gm_link):  # noqa: F811
    gm = tab(prepare(gm_link, "risky", hero(name="<b>ミラ</b>", hp=900), ogre(sections=[section(hp=1)])), **PHONE)

    choose(gm, "Simulate")

    gm.get_by_text("1000 of 1000 fights").wait_for(timeout=120_000)
    assert 'This fight is easy for "party": they lose 0% to 1% of the time' in gm.inner_text(".verdict")
    assert "<b>ミラ</b>" in gm.inner_text(".forecast") and axe_violations(gm) == []
    with gm.expect_download(timeout=90_000) as saved:
        choose(gm, "Save the worst fight")
    assert saved.value.suggested_filename == "GM-SECRET A fight-worst.html"
    assert gm.get_by_role("group", name="GM only").get_by_role("button").count() == 3
    assert "attacks" in saved.value.path().read_text(encoding="utf-8")


def test_a_simulation_can_be_stopped_and_reopened_and_is_only_of_its_own_fight(tab, gm_link):  # noqa: F811
    gm = tab(prepare(gm_link, "long", hero(hp=900), ogre(sections=[section(hp=900)])), **DESKTOP)
    choose(gm, "Simulate")
    gm.wait_for_selector(".forecast", timeout=90_000)
    choose(gm, "Close", "Simulate", "Stop")
    shows(gm, "dialog", "Stopped.")
    stopped_at, said = fought(gm), gm.inner_text(".verdict")

    gm.reload()
    choose(gm, "Simulate")
    shows(gm, "dialog", "Stopped.")
    assert (fought(gm), gm.inner_text(".verdict")) == (stopped_at, said) and stopped_at > 0

    choose(gm, "Go on")
    gm.locator(f"dialog progress:not([value='{stopped_at}'])").wait_for(timeout=90_000)
    assert fought(gm) > stopped_at
    choose(gm, "Stop")
    shows(gm, "dialog", "Stopped.")

    choose(gm, "Close")
    gm.fill("[data-id=ogre] [name=copies]", "2")
    with gm.expect_response(lambda reply: '"start_simulation"' in (reply.request.post_data or "")) as started:
        choose(gm, "Simulate")
    assert started.value.json()["result"]["report"] is None
    choose(gm, "Stop")

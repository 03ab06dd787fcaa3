"""Odds on the table's buttons, and a simulation from its set-up screen."""

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre
from tests.hosts.web.evening import DESKTOP, PHONE, aim, begin, call, choose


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


def test_the_gm_asks_how_dangerous_the_fight_is(tab, gm_link):  # noqa: F811
    draft = {"ruleset": "sw2.0", "title": "", "options": {}, "dice": "auto"}
    entries = [{"combatant": each} for each in (hero(name="<b>ミラ</b>", hp=900), ogre())]
    call(gm_link, "save_fight", key="risky", revision=0, fight=draft | {"entries": entries})
    gm = tab(f"{gm_link}&setup=risky&lang=en", **PHONE)

    choose(gm, "Simulate")

    gm.get_by_text("This fight is easy").wait_for(timeout=90_000)
    assert "<b>ミラ</b>" in gm.inner_text(".forecast") and axe_violations(gm) == []
    with gm.expect_download() as saved:
        choose(gm, "Save the worst fight")
    assert saved.value.suggested_filename == "GM-SECRET A fight-worst.html"
    assert gm.get_by_role("group", name="GM only").get_by_role("button").count() == 3
    assert "attacks" in saved.value.path().read_text(encoding="utf-8")

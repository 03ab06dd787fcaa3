"""The fight's screen at a real size, in real Chromium."""

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.hosts.web.evening import (
    DESKTOP,
    PARTY,
    aim,
    begin,
    call,
    choose,
    play,
    roll,
    serving,
    sheet_files,
    sheets,
    shows,
    sit,
)

BOSS = "霧の谷のエルダーワイバーン"


def test_a_mistyped_initiative_roll_can_be_taken_back(tab, gm_link):  # noqa: F811
    lise, *_, boss = sheets()
    gm = tab(begin(gm_link, "initiative", lise, boss, first=None)[0])
    roll(gm, 1, 2)
    shows(gm, "#move h2", BOSS)
    play(gm, "Undo")
    roll(gm, 4, 2)
    shows(gm, "#move h2", PARTY["lise"])


def test_a_watcher_cannot_act_and_a_revoked_link_stops(tab, gm_link):  # noqa: F811
    gm_address, address = begin(gm_link, "links")
    gm, player = tab(f"{gm_address}&lang=en"), sit(tab(address), "lise")
    gm.on("dialog", lambda asked: asked.accept())
    choose(gm, "Links")
    gm.check("[name=watches]")
    choose(gm, "Make another link")
    watching = gm.get_by_label("party · watching", exact=True).input_value()
    assert "lang" not in watching
    watcher = tab(watching)
    shows(watcher, ".dock h2", PARTY["lise"])
    assert watcher.locator(".dock button").count() == 0

    choose(gm, "Revoke")
    shows(player, ".dock .notice", "revoked")
    choose(gm, "Close")
    play(gm, "End the turn")
    shows(watcher, "[data-id=lise]", "✓")


@pytest.mark.parametrize("fragment", ["", "#token=wrong"])
def test_a_link_without_a_good_token_says_so(tab, gm_link, fragment):  # noqa: F811
    shows(tab(gm_link.partition("#")[0] + fragment), "#notice", "lacks a valid token")


def test_a_card_shows_a_sheet_to_the_gm_with_its_text_and_to_no_other_side(tab, gm_link):  # noqa: F811
    lise, *_, boss = sheets()
    boss |= {"unique_skills": [{"name": "霧の帳", "manual": True, "text": ["姿を隠します。"]}]}
    gm, player = (tab(link, **DESKTOP) for link in begin(gm_link, "entries", lise, boss))
    gm.click("#cast [data-id=boss] .more")
    aim(player, "boss")
    player.click("[data-key=sheet]")
    shows(player, ".page h3", BOSS)
    shows(gm, "dialog .entry", "霧の帳: 姿を隠します。")
    shows(gm, "dialog .abilities", "The GM rules what is not said here.")
    assert player.locator(".entry li, .abilities").count() == 0


def test_the_story_keeps_to_its_end_when_its_box_shrinks(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "following", dice="auto")[0], **DESKTOP)
    for _ in range(3):
        play(player, "End the turn")
    player.evaluate("document.getElementById('story').style.maxHeight = '2rem'")
    player.wait_for_function(
        "() => story.scrollTop > 0 && story.scrollHeight - story.scrollTop - story.clientHeight < 2"
    )


def test_reinforcements_come_into_the_area_that_the_gm_chooses(tab, gm_link, tmp_path):  # noqa: F811
    lise, *_, boss = sheets()
    gm = tab(begin(gm_link, "placed", lise, boss, options={"areas": True})[0], **DESKTOP)
    choose(gm, "GM's hand")
    gm.click("[data-do=join]")
    gm.set_input_files("dialog input[type=file]", sheet_files(tmp_path)[-2])
    gm.select_option("dialog [name=area]", index=1)
    play(gm, "Confirm")
    assert call(gm_link, "view", encounter="placed")["result"]["combatants"]["imp"]["area"] == "rear"


def test_a_fight_in_metres_is_set_up(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        page = tab(link, **DESKTOP)
        page.get_by_role("link", name="New fight").or_(page.locator("#setup")).first.click()
        page.set_input_files("input[type=file]", sheet_files(tmp_path))
        page.wait_for_selector("#begin:enabled")
        page.check("[name=distances]")
        page.fill("[data-id=imp] [name='position.x']", "7.5")
        page.fill("[data-id=imp] [name='position.y']", "-2")
        page.click("#begin")
        page.wait_for_selector("#move[data-seq]")
        (encounter,) = call(link, "list")["result"]["encounters"]
        assert call(link, "view", encounter=encounter)["result"]["combatants"]["imp"]["position"] == [7.5, -2]

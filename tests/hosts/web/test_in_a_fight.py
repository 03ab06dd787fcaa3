"""The fight's screen at a real size, in real Chromium."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre
from tests.hosts.web.evening import (
    BOSS_HP,
    DESKTOP,
    PARTY,
    PHONE,
    begin,
    call,
    choose,
    is_in_view,
    moving,
    play,
    roll,
    serving,
    sheet_files,
    sheets,
    shows,
)

BOSS = "霧の谷のエルダーワイバーン"
STEPS = {"en": ("Attack", BOSS, "ウィップ", "頭部", "neck"), "ja": ("攻撃", BOSS, "ウィップ", "頭部", "首")}


@pytest.mark.parametrize("language", STEPS)
@pytest.mark.parametrize("device", [PHONE, DESKTOP | {"color_scheme": "dark"}], ids=["phone", "desktop"])
def test_what_is_asked_is_always_in_view_and_accessible(tab, gm_link, request, device, language):  # noqa: F811
    for link in begin(gm_link, request.node.name):
        page = tab(link, locale=language, **device)
        page.wait_for_selector("#actor")
        assert axe_violations(page) == []
        sizes = page.locator("button:visible, select:visible, a:visible").evaluate_all(
            "all => all.map((each) => each.offsetHeight)"
        )
        assert min(sizes) >= 44
    for step in STEPS[language]:
        assert is_in_view(page, "#move")
        choose(page, step)
    page.wait_for_selector(".face")
    assert all(is_in_view(page, each) for each in ("#move h2", ".face", "#move .main", ".keypad"))
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    assert axe_violations(page) == []


def test_a_total_is_not_taken_for_two_faces_and_a_prompt_outlives_a_reload(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "total")[1], **DESKTOP)
    play(player, *STEPS["en"])
    asked = player.get_attribute("#move", "data-seq")
    player.keyboard.type("11\n")
    assert "not the total" in player.locator(".face").first.evaluate("box => box.validationMessage")
    player.reload()
    assert player.wait_for_selector("#move[data-seq]").get_attribute("data-seq") == asked
    choose(player, "5", "6")
    play(player, "Enter")
    shows(player, "#story", "Accuracy: 15")
    player.locator(".face").first.fill("(2D6) ＞ 7[3,4] ＞ 7")
    play(player, "Enter")
    shows(player, "#story", "takes 6 damage")


def test_a_turn_by_keyboard_alone_never_loses_the_focus(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "keys")[1], **DESKTOP)
    player.wait_for_selector("#actor")

    def tab_to(name):
        for _ in range(12):
            if player.evaluate("document.activeElement.innerText") == name:
                return
            player.keyboard.press("Tab")
        raise AssertionError(name)

    for step in STEPS["en"][:-1]:
        tab_to(step)
        player.keyboard.press("Enter")
    tab_to("neck")
    for keys in ("\n", "5 5\n", "３、４\n"):
        with moving(player):
            player.keyboard.type(keys)
        assert player.evaluate("document.activeElement.closest('#move') !== null")
    shows(player, "[data-id=boss]", "bound: neck")


def test_a_mistyped_initiative_roll_can_be_taken_back(tab, gm_link):  # noqa: F811
    lise, *_, boss = sheets()
    gm = tab(begin(gm_link, "initiative", lise, boss, first=None)[0])
    roll(gm, 1, 2)
    shows(gm, "#move h2", f"{BOSS} to act")
    play(gm, "Undo")
    roll(gm, 4, 2)
    shows(gm, "#move h2", f"{PARTY['lise']} to act")


def test_players_see_a_section_fall_and_no_id_but_never_receive_a_secret(tab, gm_link):  # noqa: F811
    gm_address, address = begin(gm_link, "secrets")
    player, received = tab("about:blank", **DESKTOP), []
    player.on("response", lambda response: received.append(response))
    player.goto(address)
    # Power 10 on an 11 is 6, + 7 - 4, which is the wing's 9.
    play(player, "Attack", BOSS, "ウィップ", "右翼", "torso")
    roll(player, 5, 5)
    roll(player, 5, 6)
    shows(player, "#story", "The 右翼 is down.")
    shows(player, "[data-id=boss]", "右翼 down")
    player.click("[data-id=boss]")
    choose(player, "Close", "Records")
    with player.expect_download() as saved:
        choose(player, "Replay")
    everything = "".join(each.text() for each in list(received)) + saved.value.path().read_text(encoding="utf-8")
    assert '"hp":40' in everything
    # The glossary names every shipped ability, whoever has it.
    everything = everything.replace('"effect.Breath":"Breath"', "")
    assert [secret for secret in (rf"\b{BOSS_HP}\b", '"Breath"') if re.search(secret, everything)] == []
    labels = [
        each["label"]
        for each in call(gm_address, "actions", encounter="secrets", actor="boss", text=True)["result"]["actions"]
    ]
    assert [label for label in labels if "lise." in label] == []


def test_an_error_is_in_the_players_words_and_goes_with_the_next_move(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "errors")[1], locale="ja", **PHONE)
    play(player, *STEPS["ja"])
    player.locator(".face").first.fill("(3D6) ＞ 9[2,3,4] ＞ 9")
    choose(player, "決定")
    shows(player, "#move .notice", "2")
    assert "value" not in player.inner_text("#move .notice")
    play(player, "自動で振る")
    assert player.inner_text("#move .notice") == ""


def test_a_d6_defender_is_told_what_is_being_tried(tab, gm_link):  # noqa: F811
    cast = [
        {"id": who, "name": who.title(), "side": side, "brawn": "3D", "finesse": "2D"}
        for who, side in (("thug", "foes"), ("kara", "party"))
    ]
    gm = tab(begin(gm_link, "d6", *cast, ruleset="d6", first="foes")[0])
    gm.click("[data-id=thug]")
    assert "actions left" not in gm.inner_text("dialog").lower()
    choose(gm, "Close")
    play(gm, "Grapple Kara")
    shows(gm, "#move .during", "Grapple Kara")


def test_a_watcher_cannot_act_and_a_revoked_link_stops(tab, gm_link):  # noqa: F811
    gm_address, address = begin(gm_link, "links")
    gm, player = tab(f"{gm_address}&lang=en"), tab(address)
    gm.on("dialog", lambda asked: asked.accept())
    choose(gm, "Links")
    gm.check("[name=watches]")
    choose(gm, "Make another link")
    watching = gm.get_by_label("party · watching", exact=True).input_value()
    assert "lang" not in watching
    watcher = tab(watching)
    shows(watcher, "#move h2", "Waiting for party")
    assert watcher.locator("#move button").count() == 0

    choose(gm, "Revoke")
    shows(player, "#move .notice", "revoked")
    choose(gm, "Close")
    play(gm, "End the turn")
    shows(watcher, "#story", PARTY["lise"])


def test_a_ninth_tab_is_as_live_as_the_first(tab, gm_link):  # noqa: F811
    address = begin(gm_link, "tabs")[1]
    first = tab(address)
    for _ in range(8):
        last = first.context.new_page()
        last.goto(address)
        last.wait_for_selector("#live.on")
    play(last, "End the turn")
    shows(first, "#story", PARTY["lise"])


def test_the_controls_go_off_with_the_server_and_come_back_with_it(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights.sqlite") as link:
        player = tab(begin(link, "restart")[1])
        play(player, "End the turn")
    player.wait_for_selector("#live.off")
    assert player.get_by_role("button", name="End the turn").is_disabled()
    with serving(tmp_path / "fights.sqlite", port=urlsplit(link).port):
        player.wait_for_selector("#live.on")
        # A double click ends one turn, not two.
        with moving(player):
            player.get_by_role("button", name="End the turn").dblclick(delay=200)
        shows(player, "#move h2", PARTY["popo"])
        assert player.inner_text("#move .notice") == ""


@pytest.mark.parametrize("fragment", ["", "#token=wrong"])
def test_a_link_without_a_good_token_says_so(tab, gm_link, fragment):  # noqa: F811
    shows(tab(gm_link.partition("#")[0] + fragment), "#notice", "lacks a valid token")


def test_a_card_shows_a_sheet_to_the_gm_with_its_text_and_to_no_other_side(tab, gm_link):  # noqa: F811
    lise, *_, boss = sheets()
    boss |= {"unique_skills": [{"name": "霧の帳", "manual": True, "text": ["姿を隠します。"]}]}
    gm, player = (tab(link, **DESKTOP) for link in begin(gm_link, "entries", lise, boss))
    for page in (gm, player):
        page.click("#cast [data-id=boss]")
        page.wait_for_selector("dialog .card")
    shows(gm, "dialog .entry", "霧の帳: 姿を隠します。")
    shows(gm, "dialog .abilities", "The GM rules what is not said here.")
    assert player.locator("dialog .entry, dialog .abilities").count() == 0


def test_the_menu_and_a_players_own_sheet_say_what_an_ability_does(tab, gm_link):  # noqa: F811
    words = "<b>Wave</b>"
    library = {"Greet": {"use": {"certain": True, "do": [{"remind": words}]}}}
    links = begin(gm_link, "summaries", hero(abilities=["Greet"]), ogre(), library=library)
    page = tab(links[1], **PHONE)
    shows(page, "#move button .summary", words)
    page.click("#cast [data-id=mira]")
    shows(page, "dialog .abilities", words)
    assert axe_violations(page) == []


def test_the_story_keeps_to_its_end_when_its_box_shrinks(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "following", dice="auto")[1], **DESKTOP)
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


def test_a_seat_plays_one_character_and_sees_a_hidden_foe_only_while_it_is_revealed(tab, gm_link):  # noqa: F811
    gm_address, _ = begin(gm_link, "seat", hero(), hero("bren"), ogre(), ogre("lurker", hidden=True))
    gm = tab(f"{gm_address}&lang=en")
    choose(gm, "Links")
    gm.select_option("[name=seat]", label="bren")
    choose(gm, "Make another link")
    player = tab(gm.get_by_label("party · bren", exact=True).input_value())
    shows(player, "#move h2", "bren")
    assert player.locator("#actor").count() == 0
    assert "lurker" not in player.content()

    call(gm_link, "do", encounter="seat", command={"do": "reveal", "target": "lurker"})
    shows(player, "#story", "lurker comes into view.")
    with moving(player):
        call(gm_link, "undo", encounter="seat")

    shows(player, "#story .undone", "lurker comes into view.")
    player.reload()
    shows(player, "#move h2", "bren")
    assert "lurker" not in player.content()


def test_a_fight_in_metres_asks_for_points(tab, gm_link):  # noqa: F811
    sol = hero("sol", name="Sol", position=[0, 0], mp=30, magic={"sorcerer": {"level": 6, "power": 9}})
    cast = (sol, ogre(name="Ogre", position=[12, 0], copies=2))
    _, party = begin(gm_link, "metres", *cast, dice="auto", options={"distances": True})
    page = tab(party, **PHONE)

    def give(name, x, y):
        page.fill(f"[name='{name}.x']", x)
        page.fill(f"[name='{name}.y']", y)
        assert axe_violations(page) == []
        with moving(page):
            page.click("#move .main")

    choose(page, "Move", "Ogre A")
    give("to", "0", "2.5")
    shows(page, "#story", "Sol moves 2.5 m to (0, 2.5).")
    choose(page, "Cast", "Fireball")
    give("centre", "12", "1")
    shows(page, "#story", "Sol uses Fireball at (12, 1) on Ogre A, Ogre B.")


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

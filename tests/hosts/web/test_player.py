"""A player's page and its panel, in real Chromium."""

import re
import tomllib
from urllib.parse import urlsplit

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import EXAMPLES, hero, ogre, sword
from tests.hosts.web.evening import (
    BOSS_HP,
    DESKTOP,
    PARTY,
    PHONE,
    aim,
    begin,
    call,
    choose,
    is_in_view,
    moving,
    named,
    play,
    real_size,
    roll,
    serving,
    shows,
    sit,
)

BOSS = "霧の谷のエルダーワイバーン"
USUAL = ".choices .does >> nth=0"


def phone(width=390, height=720):
    return PHONE | {"viewport": {"width": width, "height": height}}


def pair(link, encounter, **settings):
    """Mira and Bren, with only a sword each, against the ogre. Returns the GM's link and the party's."""
    cast = (hero(who, name=who.title(), weapons=[sword()]) for who in ("mira", "bren"))
    return begin(link, encounter, *cast, ogre(), **settings)


def result(link, method, encounter, **params):
    return call(link, method, encounter=encounter, **params)["result"]


def given(link, encounter):
    """Return each command that was given, as its verb and its actor."""
    began = (each["command"] for each in result(link, "events", encounter)["events"] if "command" in each)
    return [(each["do"], each["actor"]) for each in began if "actor" in each]


def count_taps(page):
    page.evaluate("() => { window.taps = 0; addEventListener('click', () => taps++, true); }")
    return page


def on_bolas_dice(page):
    page.click("[data-key=settings]")
    page.check("[name=dice]")
    choose(page, "Back")
    return page


def tap_faces(page, *faces):
    with moving(page):
        for face in faces:
            page.tap(f"[data-key='face {face}']")


def overflowing(page):
    """Return the boxes that would scroll."""
    return page.locator("html, .scene, .cast, .body").evaluate_all(
        """all => all.filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.className || box.tagName)"""
    )


def test_a_gm_and_three_phones_play_a_round_at_real_size_in_few_taps(tab, gm_link):  # noqa: F811
    of_gm, of_party = real_size(gm_link, "round")
    gm = tab(of_gm, **DESKTOP)
    gald, kai = (sit(tab(of_party, **phone()), name) for name in ("Gald", "Kai"))
    both = tab(of_party, **phone())
    both.click("summary")
    for name in ("Twin", "Sela"):
        both.get_by_label(name).check()
    choose(both, "Confirm")
    phones = [count_taps(page) for page in (gald, on_bolas_dice(kai), on_bolas_dice(both))]

    # All three choose at once, and Gald is the first to act.
    for page, foe in zip(phones, ("guard-a", "guard-b", "guard-c"), strict=True):
        page.tap(f"[data-id={foe}]")
    gald.tap(USUAL)
    for page in (gm, *phones):
        shows(page, ".dock h2", "Gald rolls for Accuracy on Brine guard A")
    assert [page.locator(".pad").count() for page in phones] == [1, 0, 0]
    # 8 + 10 beats Evasion 13. An 8 is no critical, and Change Fate would not better it.
    tap_faces(gald, 4, 4)
    tap_faces(gald, 4, 4)
    assert gald.evaluate("taps") == 2 + 4
    shows(gald, ".last", "Brine guard A takes")

    def finish(page, who):
        """End a turn, unless it ends by itself."""
        done = page.locator(f"[data-id={who}]").filter(has_text="✓")
        offer = page.locator("[data-key=decline]")
        page.locator(".panel[aria-busy=false] [data-key=end]").or_(done).or_(offer).first.wait_for()
        if offer.count():
            with moving(page):
                offer.tap()
            return finish(page, who)
        if result(gm_link, "view", "round")["actor"] == who:
            page.tap("[data-key=end]")
        return done.wait_for()

    finish(gald, "gald")
    # The others' choices have outlived all that.
    for page, who in ((kai, "kai"), (both, "twin")):
        with moving(page):
            page.tap(USUAL)
        assert page.evaluate("taps") == 2
        finish(page, who)
    both.tap("[data-id=wyrm]")
    with moving(both):
        both.tap(USUAL)
    finish(both, "sela")

    deeds = [each for each in given(gm_link, "round") if each[0] != "end_turn"]
    assert deeds == [("attack", "gald"), ("attack", "kai"), ("attack", "twin"), ("cast", "sela")]
    # Two for each deed, Gald's four faces, at most one to end each turn, and one a seat to refuse Change Fate.
    assert sum(page.evaluate("taps") for page in phones) <= 4 * 2 + 4 + 4 + 2
    for page in (gm, *phones):
        shows(page, ".dock h2", "Rook")

    # Kai's Evasion rolls itself.
    result(gm_link, "do", "round", command={"do": "end_turn", "actor": "rook"})
    result(gm_link, "do", "round", command={"do": "attack", "actor": "wyrm", "target": "kai", "section": "tail"})
    choose(kai, "no")
    kai.click(".last")
    shows(kai, ".story", "Kai, Evasion")


def test_in_d6_three_phones_mix_their_dice_and_a_defender_is_told_what_is_tried(tab, gm_link):  # noqa: F811
    sides = {"party": ("kara", "osk", "pell", "quin", "runa"), "foes": ("thug", "brute", "boss", "lout")}
    cast = [
        {"id": who, "name": who.title(), "side": side, "brawn": "3D", "finesse": "3D"}
        for side, members in sides.items()
        for who in members
    ]
    of_gm, of_party = begin(gm_link, "d6", *cast, ruleset="d6", first="foes", options={"wild_die": False})
    gm = on_bolas_dice(tab(of_gm, **DESKTOP))
    kara, osk, pell = (sit(tab(of_party, **phone()), name) for name in ("Kara", "Osk", "Pell"))
    on_bolas_dice(osk)

    # The GM's dice roll themselves, but never Kara's.
    result(gm_link, "do", "d6", command={"do": "grapple", "actor": "thug", "target": "kara"})
    shows(kara, ".during", "Grapple Kara")
    while (asked := result(gm_link, "view", "d6")["prompt"]) is not None:
        if asked["who"] == "kara":
            kara.wait_for_selector(f"[data-key='prompt {asked['seq']}']")
            assert [page.locator(".prompt").count() for page in (osk, pell)] == [0, 0]
            with moving(kara):
                kara.tap(".prompt :is(.choices button, [data-key=roll]) >> nth=0")
        else:
            gm.wait_for_selector(f"bolas-panel [data-seq]:not([data-seq='{asked['seq']}'])")
            if asked.get("options"):
                result(gm_link, "answer", "d6", prompt=asked["seq"], value=asked["options"][0])
    while (view := result(gm_link, "view", "d6"))["side"] == "foes":
        result(gm_link, "do", "d6", command={"do": "end_turn", "actor": view["next_actors"][0]})

    count_taps(osk).tap("[data-id=brute]")
    pell.tap("[data-id=boss]")
    osk.tap(USUAL)
    shows(pell, ".dock h2", "Brute: defend against Osk?")
    choose(gm, "no defence")
    # Osk may still move, so the turn waits for him.
    osk.tap("[data-key=end]")
    assert osk.evaluate("taps") == 2 + 1 and overflowing(pell) == []
    shows(gm, ".dock h2", "Brute's turn")
    play(gm, "End the turn")
    pell.tap(USUAL)
    shows(gm, ".dock h2", "Boss: defend against Pell?")
    choose(gm, "no defence")
    shows(pell, ".question", "Pell: roll 3d")


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("ja", "dark")])
def test_at_real_size_it_all_fits_a_phone_and_is_accessible(tab, gm_link, language, scheme):  # noqa: F811
    page = tab(real_size(gm_link, f"fits-{language}")[1], locale=language, color_scheme=scheme, **phone())
    page.wait_for_selector(".seats")
    assert axe_violations(page) == []
    for who in ("Kai", "Twin", "Sela", "Rook"):
        sit(page, who)
        for step, shown in (
            ("[data-id=wyrm]", "[data-key=end]"),
            ("#tools button:not(#show-board) >> nth=0", "[data-key=sheet]"),
        ):
            page.wait_for_selector(f"[aria-busy=false]:has(.own:has-text('{who}')) {shown}")
            assert overflowing(page) == [], who
            page.tap(step)
    sit(page, "Gald")
    for step, shown in (("[data-id=guard-a]", "[data-key=end]"), (USUAL, ".feats"), (None, ".pad")):
        page.wait_for_selector(shown)
        assert overflowing(page) == [] and axe_violations(page) == []
        assert all(is_in_view(page, each) for each in ("[data-id=wyrm]", "[data-id=gald]", ".last", shown))
        assert min(page.locator("button:visible").evaluate_all("all => all.map((each) => each.offsetHeight)")) >= 44
        if step:
            page.tap(step)
    for width, height in ((320, 568), (720, 360)):
        page.set_viewport_size({"width": width, "height": height})
        assert "HTML" not in overflowing(page)
        assert all(is_in_view(page, each) for each in ("[data-id=guard-a]", ".question", ".keys", "[data-key=roll]"))


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_small_phone_shows_the_friends_as_well_as_the_foes(tab, gm_link, size):  # noqa: F811
    page = sit(tab(real_size(gm_link, f"small-{size[0]}")[1], **phone(*size)), "Sela")
    page.wait_for_selector("[aria-busy=false] [data-key=end]")
    assert page.locator(".cast .card").count() == 8
    assert not {"HTML", "scene", "cast"} & {*overflowing(page)}


@pytest.mark.parametrize("size", [(390, 720), (320, 568), (720, 360)])
def test_beside_the_board_a_phone_keeps_my_hp_and_what_came_of_my_roll(tab, gm_link, size):  # noqa: F811
    page = sit(tab(real_size(gm_link, f"beside-{size[0]}")[1], **phone(*size)), "Gald")
    page.tap("#show-board")
    page.tap("[data-token=guard-a] .halo", force=True)
    shows(page, ".path h3", "Brine guard A")
    page.tap(USUAL)
    page.wait_for_selector(".pad")
    assert overflowing(page) == []
    tap_faces(page, 4, 4)
    shows(page, ".last", "Gald hits Brine guard A")
    shows(page, ".own", "54/54")
    assert all(is_in_view(page, each) for each in (".table-board", ".own", ".last"))
    assert page.locator(".card").count() == 1 and axe_violations(page) == []


def test_a_feat_is_offered_once_on_a_level(tab, gm_link):  # noqa: F811
    striker = hero(weapons=[sword()], feats=["Power Strike"])
    page = tab(begin(gm_link, "once", striker, ogre())[1], **phone())
    page.wait_for_selector("[aria-busy=false] [data-key=end]")
    assert page.locator(".label", has_text="Declare Power Strike").count() == 1


def test_a_seat_is_remembered_and_can_be_changed_and_a_seats_link_goes_straight_in(tab, gm_link):  # noqa: F811
    page = sit(tab(pair(gm_link, "seats")[1]), "Bren")
    page.reload()
    shows(page, ".own", "Bren")
    choose(page, "Seat")
    sit(page, "Mira")
    other = page.context.new_page()
    other.goto(page.url)
    shows(other, ".own", "Mira")
    choose(other, "Seat")
    sit(other, "Bren")
    page.reload()
    shows(page, ".own", "Mira")

    token = result(gm_link, "add_link", "seats", side="party", actors=["bren"])["links"][-1]["token"]
    seated = tab(f"{gm_link.partition('#')[0]}#token={token}")
    shows(seated, ".own", "Bren")
    assert named(seated, "Seat").count() == 0


def test_a_turn_ends_by_itself_and_again_takes_one_tap(tab, gm_link):  # noqa: F811
    page = count_taps(sit(tab(pair(gm_link, "again", dice="auto")[1], **PHONE), "Mira"))
    aim(page, "ogre")
    page.tap(USUAL)
    shows(page, "[data-id=mira]", "✓")
    for who in ("bren", "ogre"):
        result(gm_link, "do", "again", command={"do": "end_turn", "actor": who})
    page.tap("button[data-key=again]")
    shows(page, "[data-id=mira]", "✓")
    assert page.evaluate("taps") == 3
    assert [verb for verb, who in given(gm_link, "again") if who == "mira"] == ["attack", "end_turn"] * 2

    # The GM's undo of the turn's end stands.
    with moving(page):
        result(gm_link, "undo", "again")
    page.wait_for_selector("[data-key=end]")
    assert result(gm_link, "view", "again")["actor"] == "mira"


def test_a_question_that_comes_at_every_low_roll_can_be_put_away_and_brought_back(tab, gm_link):  # noqa: F811
    page = tab(begin(gm_link, "fate", hero(race="human", weapons=[sword()]), ogre())[1], **PHONE)
    aim(page, "ogre")
    page.tap(USUAL)
    roll(page, 2, 3)
    play(page, "No, and stop asking")
    # Power 20 on a 5 is 3, + 7 - 4.
    roll(page, 2, 3)
    shows(page, ".last", "takes 6 damage")
    page.click("[data-key=settings]")
    page.click("[data-key='ask change_fate']")
    result(gm_link, "do", "fate", command={"do": "attack", "actor": "ogre", "target": "mira"})
    roll(page, 2, 3)
    shows(page, ".dock h2", "use Change Fate on the Evasion roll")


def test_an_action_is_taken_back_until_a_die_is_rolled(tab, gm_link):  # noqa: F811
    page = sit(tab(pair(gm_link, "back")[1], **PHONE), "Mira")
    aim(page, "ogre")
    page.tap(USUAL)
    play(page, "Take back")
    assert result(gm_link, "view", "back")["combatants"]["mira"]["turn"] == "waiting"
    aim(page, "ogre")
    page.tap(USUAL)
    roll(page, 3, 4)
    shows(page, ".question", "damage")
    assert named(page, "Take back").count() == 0


def test_the_dice_pad_has_a_backspace_and_takes_digits_or_a_pasted_line(tab, gm_link):  # noqa: F811
    page = sit(tab(pair(gm_link, "pad")[1], **PHONE), "Mira")
    aim(page, "ogre")
    page.tap(USUAL)
    for wrong in ("7", "10", "555"):
        page.fill(".faces", wrong)
        choose(page, "Enter")
        shows(page, ".notice", "not the total")
    page.fill(".faces", "(3D6) ＞ 9[2,3,4] ＞ 9")
    choose(page, "Enter")
    page.locator(".notice").filter(has_not_text="not the total").filter(has_text="2").wait_for()
    page.reload()
    page.tap("[data-key='face 1']")
    page.tap("[data-key=backspace]")
    tap_faces(page, 5, 6)
    # Power 20 on a 10 is a critical of 8, and on a 7 is 5: + 7 - 4.
    roll(page, "５５")
    roll(page, "(2D6) ＞ 7[3,4] ＞ 7")
    page.click(".last")
    shows(page, ".story", "Accuracy: 19")
    shows(page, ".story", "takes 16 damage")


def test_what_others_do_leaves_my_choices_and_renews_my_sheet(tab, gm_link):  # noqa: F811
    greta = sit(tab(begin(gm_link, "kept")[1], **PHONE), "greta")
    hurt = {"do": "apply_damage", "target": "greta", "amount": 9, "reason": "A trap"}
    greta.click("[data-key='own sheet']")
    for who in ("greta", "lise"):
        result(gm_link, "do", "kept", command=hurt | {"target": who})
    shows(greta, ".page .gauges", "31/40")

    aim(greta, "lise")
    with moving(greta):
        greta.click(".feats button:has-text('Metamagic: Targets')")
    greta.click(".opens:has-text('Cure Wounds')")
    aim(greta, "greta")
    with moving(greta):
        result(gm_link, "do", "kept", command=hurt)
    shows(greta, ".details", "2 of up to")
    play(greta, "Confirm")
    cast = [each["command"] for each in result(gm_link, "events", "kept")["events"] if "command" in each][-1]
    assert (cast["spell"], len(cast["targets"])) == ("Cure Wounds", 2)


def test_double_taps_and_a_second_tab_do_no_harm(tab, gm_link):  # noqa: F811
    address = pair(gm_link, "twice")[1]
    page = tab(address, **PHONE)
    page.click("summary")
    for name in ("Mira", "Bren"):
        page.get_by_label(name).check()
    choose(page, "Confirm")
    on_bolas_dice(page)
    second = page.context.new_page()
    second.goto(address)
    with moving(second), moving(page):
        named(page, "End the turn").dblclick(delay=100)
    assert given(gm_link, "twice") == [("end_turn", "mira")]

    aim(page, "ogre")
    page.tap(USUAL)
    for each in (page, second):
        shows(each, "[data-id=bren]", "✓")
        assert each.inner_text(".dock .notice") == ""
    assert given(gm_link, "twice")[1:] == [("attack", "bren"), ("end_turn", "bren")]


def test_a_turn_by_keyboard_alone_never_loses_the_focus(tab, gm_link):  # noqa: F811
    page = sit(tab(pair(gm_link, "keys")[1], **DESKTOP), "Mira")
    page.focus("[data-id=ogre]")
    page.keyboard.press("Enter")
    page.wait_for_selector(".does:focus")
    for keys in ("\n", "5 5\n", "３、４\n"):
        with moving(page):
            page.keyboard.type(keys)
        assert page.locator(".dock :focus").count() == 1
    shows(page, ".last", "takes 8 damage")


def test_moving_and_a_circle_need_no_board_and_say_who_is_caught(tab, gm_link):  # noqa: F811
    mira, sol, brute, _ = tomllib.loads((EXAMPLES / "mill-yard.toml").read_text(encoding="utf-8"))["combatant"]
    address = begin(gm_link, "yard", mira, sol, brute, options={"distances": True})[1]
    walker, caster = (sit(tab(address, **PHONE), name) for name in ("Mira", "Sol"))
    aim(walker, "brute")
    with moving(walker):
        walker.click(".does:has-text('towards')")
    assert result(gm_link, "view", "yard")["combatants"]["mira"]["position"] == [8, 0]
    play(walker, "End the turn")

    choose(caster, "Cast a spell")
    caster.click(".opens:has-text('Level 6')")
    fireball = caster.locator(".does:has-text('Fireball')").filter(has_text="Brute").first
    assert all(each in fireball.inner_text() for each in ("8 MP", "radius", "Mira (friend)"))


def test_a_point_is_typed_or_comes_from_a_board(tab, gm_link):  # noqa: F811
    sol = hero("sol", name="Sol", position=[0, 0], mp=30, magic={"sorcerer": {"level": 6, "power": 9}})
    cast = (sol, ogre(name="Ogre", position=[12, 0], copies=2))
    page = tab(begin(gm_link, "metres", *cast, dice="auto", options={"distances": True})[1], **PHONE)
    page.wait_for_selector("[data-key=end]")
    page.locator("bolas-panel").evaluate("panel => panel.point([0, 2.5])")
    play(page, "Confirm")
    shows(page, ".last", "Sol moves 2.5 m to (0, 2.5).")

    choose(page, "Cast a spell")
    page.click(".opens:has-text('Level 6')")
    page.click(".opens:has-text('Fireball')")
    page.click(".opens:has-text('centre')")
    assert page.inner_text(".path h3") == "Fireball"
    page.fill("[name='centre.x']", "12")
    page.fill("[name='centre.y']", "1")
    shows(page, ".stuck", "Ogre B")
    assert axe_violations(page) == []
    play(page, "Confirm")
    page.click(".last")
    shows(page, ".story", "Sol uses Fireball at (12, 1) on Ogre A, Ogre B.")


def test_players_see_a_section_fall_and_an_aims_penalty_but_never_receive_a_secret(tab, gm_link):  # noqa: F811
    player, received = tab("about:blank", **DESKTOP), []
    player.on("response", lambda response: "/events?" in response.url or received.append(response))
    player.goto(begin(gm_link, "secrets")[1])
    aim(sit(player, "lise"), "boss")
    choose(player, f"Attack {BOSS} with ウィップ", f"Attack {BOSS} (右翼) with ウィップ")
    shows(player, ".does:has-text('legs')", "Accuracy -2")
    # Power 10 on an 11 is 6, + 7 - 4, which is the wing's 9.
    play(player, f"Attack {BOSS} (右翼) with ウィップ, aiming at the torso")
    roll(player, 5, 5)
    roll(player, 5, 6)
    shows(player, "[data-id=boss]", "右翼 down")
    choose(player, "Records")
    with player.expect_download() as saved:
        choose(player, "Replay")
    everything = "".join(each.text() for each in list(received)) + saved.value.path().read_text(encoding="utf-8")
    assert '"hp":40' in everything
    # The glossary names every shipped ability, whoever has it.
    everything = everything.replace('"effect.Breath":"Breath"', "")
    assert [secret for secret in (rf"\b{BOSS_HP}\b", '"Breath"') if re.search(secret, everything)] == []


def test_a_hidden_foe_shows_only_while_it_is_revealed(tab, gm_link):  # noqa: F811
    player = tab(begin(gm_link, "lurking", hero(), ogre(), ogre("lurker", hidden=True))[1])
    player.wait_for_selector("[data-id=ogre]")
    assert player.get_by_text("lurker").count() == 0
    result(gm_link, "do", "lurking", command={"do": "reveal", "target": "lurker"})
    aim(player, "lurker")
    player.wait_for_selector(USUAL)

    result(gm_link, "undo", "lurking")

    player.wait_for_selector("[data-key=end]")
    assert player.locator("[data-id=lurker]").count() == 0
    player.click(".last")
    shows(player, ".story s", "lurker comes into view.")


def test_the_menu_and_the_sheet_say_what_an_ability_does_as_text(tab, gm_link):  # noqa: F811
    words = "<b>Wave</b>"
    library = {"Greet": {"use": {"certain": True, "do": [{"remind": words}]}}}
    page = tab(begin(gm_link, "summaries", hero(abilities=["Greet"]), ogre(), library=library)[1], **PHONE)
    shows(page, ".offer .summary", words)
    choose(page, "Sheet")
    shows(page, ".abilities", words)
    assert axe_violations(page) == []


def test_changes_are_pushed_and_a_ninth_tab_is_as_live_as_the_first(tab, gm_link):  # noqa: F811
    address = begin(gm_link, "tabs")[1]
    first = sit(tab(address), "lise")
    assert any("/events?" in each for each in first.requests_made)
    for _ in range(8):
        last = first.context.new_page()
        last.goto(address)
        last.wait_for_selector("[data-key=end]")
    play(last, "End the turn")
    shows(first, "[data-id=lise]", "✓")


def test_the_controls_go_off_with_the_server_and_come_back_with_my_choice(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights.sqlite") as link:
        player = sit(tab(begin(link, "restart")[1]), "lise")
        aim(player, "boss")
        player.wait_for_selector(USUAL)
    shows(player, ".notice", "does not answer")
    assert player.locator(USUAL).is_disabled()
    with serving(tmp_path / "fights.sqlite", port=urlsplit(link).port):
        player.click(USUAL)
        shows(player, ".question", PARTY["lise"])
        assert player.inner_text(".dock .notice") == ""

"""The GM runs monsters and makes rulings, in real Chromium."""

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre, sword
from tests.hosts.web.evening import DESKTOP, begin, call, choose, moving, named, play, real_size, roll, shows

GOBLINS = ["goblin-a", "goblin-b", "goblin-c"]
TABLET = {"has_touch": True, "is_mobile": True}


def pack(link, encounter, *others, **settings):
    """Mira, whom nothing fells, against three goblins who go first. Returns the GM's link and the party's."""
    cast = hero(name="Mira", hp=500, weapons=[sword()]), ogre("goblin", name="Goblin", copies=3), *others
    return begin(link, encounter, *cast, **{"first": "foes", "seed": 1, **settings})


def view(link, encounter):
    return call(link, "view", encounter=encounter)["result"]


def turns(link, encounter):
    return {who: each["turn"] for who, each in view(link, encounter)["combatants"].items()}


def do(link, encounter, **command):
    assert not call(link, "do", encounter=encounter, command=command)["result"].get("refusal")


def on_card(page, who, name):
    page.locator(f"#cast [data-id={who}]").get_by_role("button", name=name, exact=True).click()


def amount(page, who):
    return page.locator(f"#cast [data-id={who}] [name=amount]")


def test_one_tap_plays_a_pack_through_the_players_rolls_and_one_takes_it_back(tab, gm_link):  # noqa: F811
    gm, phone = (tab(link, **DESKTOP) for link in pack(gm_link, "pack", ogre("lurker", hidden=True)))
    choose(gm, "Play all 3")
    for letter in "ABC":
        shows(phone, ".dock h2", f"Goblin {letter}")
        shows(gm, "#move h2", phone.inner_text(".dock h2"))
        roll(phone, 1, 2)
    shows(gm, "#move h2", "lurker's turn")
    assert turns(gm_link, "pack") == {"mira": "waiting", **dict.fromkeys(GOBLINS, "done"), "lurker": "waiting"}
    played = view(gm_link, "pack")["combatants"]
    assert played["mira"]["hp"] < 500 and played["lurker"]["hidden"]

    choose(gm, "Undo what Bolas played")
    named(gm, "Play all 3").wait_for()
    assert view(gm_link, "pack")["combatants"]["mira"]["hp"] == 500
    assert set(turns(gm_link, "pack").values()) == {"waiting"}


@pytest.mark.parametrize("stopper", ["Stop", "Undo"])
def test_a_pack_that_is_stopped_plays_no_further(tab, gm_link, stopper):  # noqa: F811
    gm = tab(pack(gm_link, stopper)[0], **DESKTOP)
    play(gm, "Play all 3")
    shows(gm, "#advice", "Bolas is playing")
    choose(gm, stopper)
    if stopper == "Stop":
        roll(gm, 6, 6)
    gm.wait_for_selector("#cast [data-key=all]")
    # A ruling is drawn only after anything that the page had sent by itself.
    amount(gm, "mira").fill("1")
    with moving(gm):
        on_card(gm, "mira", "Damage")
    assert [turns(gm_link, stopper)[who] for who in GOBLINS[1:]] == ["waiting", "waiting"]


def test_a_kind_is_played_without_its_leader_and_a_player_is_only_advised(tab, gm_link):  # noqa: F811
    gm = tab(pack(gm_link, "kind", ogre("chief", name="Chief"), dice="auto")[0], **DESKTOP)
    choose(gm, "Play Goblin × 3")
    shows(gm, "#move h2", "Chief's turn")
    choose(gm, "Suggest")
    shows(gm, "#advice", "Chief: Attack Mira")
    assert turns(gm_link, "kind")["chief"] == "waiting"
    play(gm, "Do it")
    shows(gm, "[data-key=undo]", "Chief's action “Attack Mira”")
    if turns(gm_link, "kind")["chief"] != "done":
        choose(gm, "Play this turn")
    shows(gm, "#move h2", "Mira's turn")
    gm.wait_for_selector("#advice:not(:has([data-key=play])) [data-key=suggest]:enabled")


def test_damage_and_healing_are_one_step_and_undo_names_them(tab, gm_link):  # noqa: F811
    gm = tab(real_size(gm_link, "harm")[0], **DESKTOP)
    assert gm.is_disabled("[data-key=undo]")
    on_card(gm, "guard-a", "Damage")
    shows(gm, "#move > .notice", "Type the amount")
    amount(gm, "guard-a").fill("１２")
    with moving(gm):
        amount(gm, "guard-a").press("Enter")
    shows(gm, "[data-key=undo]", "Deal 12 damage to Brine guard A")
    gm.wait_for_function("() => !document.querySelector('#cast [data-id=guard-a] input').value")
    amount(gm, "guard-a").fill("5")
    with moving(gm):
        on_card(gm, "guard-a", "Heal")
    gm.select_option("#cast [data-id=wyrm] select", "wings")
    amount(gm, "wyrm").fill("4")
    with moving(gm):
        on_card(gm, "wyrm", "Damage")
    now = view(gm_link, "harm")["combatants"]
    assert now["guard-a"]["hp"] == 42 - 12 + 5
    assert now["wyrm"]["sections"] == {"head": 58, "body": 70, "wings": 40, "tail": 40}
    assert "The GM's ruling" not in gm.inner_text("#story")


def brawl(link, encounter, copies=1, **settings):
    a, b = {"id": "a", "side": "party", "brawn": "9D"}, {"id": "b", "side": "foes", "brawn": "1D", "copies": copies}
    return begin(link, encounter, *(each | {"finesse": "2D"} for each in (a, b)), ruleset="d6", seed=1, **settings)[0]


def test_where_sides_alternate_a_pack_goes_on_after_a_players_turn_until_the_round_ends(tab, gm_link):  # noqa: F811
    gm = tab(brawl(gm_link, "brawl", copies=3, first="foes", dice="auto"), **DESKTOP)

    def defend(letter):
        shows(gm, "#move h2", f"defend against b {letter}")
        asked = view(gm_link, "brawl")["prompt"]
        call(gm_link, "answer", encounter="brawl", prompt=asked["seq"], value=asked["options"][0])

    choose(gm, "Play all 3")
    defend("A")
    gm.wait_for_selector("#cast [data-id=b-a] [aria-label='has acted']")
    assert list(turns(gm_link, "brawl").values()) == ["waiting", "done", "waiting", "waiting"]
    do(gm_link, "brawl", do="end_turn", actor="a")
    defend("B")
    defend("C")
    shows(gm, "#about", "Round 2")
    gm.wait_for_selector("#advice [data-key=suggest]")
    assert set(turns(gm_link, "brawl").values()) == {"waiting"}


def test_a_d6_card_moves_one_wound_level(tab, gm_link):  # noqa: F811
    gm = tab(brawl(gm_link, "wounds"), **DESKTOP)
    for name, wound in (("Wound", "stunned"), ("Wound", "wounded"), ("Heal", "stunned")):
        with moving(gm):
            on_card(gm, "b", name)
        assert view(gm_link, "wounds")["combatants"]["b"]["wound"] == wound


def test_what_the_gm_is_typing_outlives_a_players_move_and_a_roll_says_why_it_must_wait(tab, gm_link):  # noqa: F811
    gm = tab(pack(gm_link, "typing", first="party")[0], **DESKTOP)
    amount(gm, "goblin-b").press_sequentially("1")
    with moving(gm):
        do(gm_link, "typing", do="attack", actor="mira", target="goblin-a", weapon="sword")
    gm.keyboard.type("3\n")
    shows(gm, "#move > .notice", "That must wait. Mira rolls for Accuracy")
    assert amount(gm, "goblin-b").input_value() == "13"

    gm.click("#cast [data-id=mira] .more")
    gm.click("[data-do=add_modifier]")
    for name, text in {"name": "Fog", "value": "-2", "rounds": "3"}.items():
        gm.fill(f"dialog [name={name}]", text)
    gm.select_option("dialog [name=stat]", label="Evasion")
    with moving(gm):
        call(gm_link, "undo", encounter="typing")
        do(gm_link, "typing", do="apply_damage", target="mira", amount=23, reason="A trap.")
    shows(gm, "dialog .hp", "477")
    gm.once("dialog", lambda asked: asked.dismiss())
    gm.keyboard.press("Escape")
    play(gm, "Confirm")
    shows(gm, "#cast [data-id=mira] .marks", "3 rounds left")
    assert "Fog (Evasion -2)" in gm.inner_text("#cast [data-id=mira] .marks").replace("−", "-")


def test_a_foe_is_hidden_and_revealed_on_its_card_and_a_tap_targets_it(tab, gm_link):  # noqa: F811
    gm, phone = (tab(link, **DESKTOP) for link in pack(gm_link, "hiding", first="party"))
    phone.wait_for_selector("[data-id=goblin-b]")
    on_card(gm, "goblin-b", "Hide")
    phone.wait_for_selector("[data-id=goblin-b]", state="detached")
    on_card(gm, "goblin-b", "Reveal")
    phone.wait_for_selector("[data-id=goblin-b]")
    gm.click("#cast [data-id=goblin-b] .face")
    shows(gm, "bolas-panel .path", "Goblin B")
    with moving(gm):
        gm.locator("bolas-panel .offer > button").first.click()
    shows(phone, ".dock h2", "on Goblin B")


def test_removing_someone_and_ending_the_fight_ask_and_can_be_undone(tab, gm_link):  # noqa: F811
    gm = tab(pack(gm_link, "slips")[0], **DESKTOP)
    before = view(gm_link, "slips")
    for opener, verb in (("#cast [data-id=goblin-a] .more", "leave"), ("""text="GM's hand\"""", "end_fight")):
        gm.click(opener)
        gm.click(f"[data-do={verb}]")
        play(gm, "Confirm")
        gm.wait_for_selector("dialog", state="detached")
    named(gm, "Next fight").wait_for()
    play(gm, "Undo")
    play(gm, "Undo")
    assert view(gm_link, "slips") | {"seq": before["seq"]} == before
    assert not named(gm, "Next fight").count()


@pytest.mark.parametrize(
    ("width", "height", "lang", "more"),
    [
        (1280, 800, "en", {}),
        (1440, 900, "ja", {"color_scheme": "dark"}),
        (820, 1180, "en", TABLET),
        (1080, 810, "ja", TABLET),
    ],
)
def test_at_a_real_size_everything_is_in_view(tab, gm_link, width, height, lang, more):  # noqa: F811
    gm = tab(f"{real_size(gm_link, f'fit{width}')[0]}&lang={lang}", viewport={"width": width, "height": height}, **more)
    gm.wait_for_selector("bolas-panel .offer")
    gm.wait_for_selector("#story li")
    is_cut = "each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth"
    assert gm.locator("#cast .brief").count() == 9
    assert gm.eval_on_selector_all("html, #cast, .harm", f"(all) => all.filter((each) => {is_cut}).length") == 0
    assert gm.locator("#story").bounding_box()["height"] > 120
    assert axe_violations(gm) == []


def test_after_the_fight_the_panel_leaves_a_fallen_foe_for_someone_who_can_loot(tab, gm_link):  # noqa: F811
    foe = ogre(name="Ogre", loot=[{"roll": "always", "item": "Tusk"}])
    gm = tab(begin(gm_link, "felled", hero(name="Mira"), foe, first="foes", dice="auto")[0], **DESKTOP)
    shows(gm, "#move h2", "Ogre")
    do(gm_link, "felled", do="set_vitality", target="ogre", vitality="dead", reason="A rockfall")
    shows(gm, "#move button", "loot")

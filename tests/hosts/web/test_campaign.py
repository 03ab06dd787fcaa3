"""A campaign from its pages: the party, prepared fights, seats, and the GM who presses the wrong button."""

import httpx
import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre
from tests.hosts.web.evening import DESKTOP, PHONE, call, choose, serving, shows
from tests.hosts.web.test_kept_sheets import drop, fighting

MIRA = hero(name="Mira", mp=20, items={"Healing Potion": 3})


@pytest.fixture
def link(tmp_path):
    with serving(tmp_path / "fights") as served:
        cast = [MIRA, hero("sol", name="Sol"), hero("bo", name="Bo"), ogre(name="Ogre")]
        call(served, "keep_sheets", entries=[{"ruleset": "sw2.0", "combatant": each} for each in cast])
        yield served


def begun(link, key, *commands):
    party = [{"character": each["key"], "combatant": {}} for each in call(link, "campaign")["result"]["party"]]
    foe = {"combatant": ogre(loot=[{"roll": "always", "item": "Tusk"}])}
    fight = {"ruleset": "sw2.0", "title": key, "first": "party", "dice": "auto", "options": {}}
    call(link, "save_fight", key=key, revision=0, fight=fight | {"entries": [*party, foe]})
    encounter = call(link, "begin_fight", key=key, revision=1, anyway=True)["result"]["encounter"]
    for command in commands:
        assert "result" in call(link, "do", encounter=encounter, command={"reason": "So it goes"} | command)
    return encounter


def fought(link):
    """Mira is left with 25 HP, a tusk and 60 XP, Sol down and Bo dead."""
    falls = [("sol", "unconscious"), ("bo", "dead"), ("ogre", "dead")]
    hurt = {"do": "apply_damage", "target": "mira", "amount": 15}
    falling = ({"do": "set_vitality", "target": who, "vitality": vitality} for who, vitality in falls)
    encounter = begun(link, "Ford", hurt, *falling, {"do": "award_xp"})
    call(link, "do", encounter=encounter, command={"do": "loot", "actor": "mira", "target": "ogre"})
    return encounter


def new_fight(page):
    page.get_by_role("link", name="A new fight").click()
    choose(page, "Add Ogre")
    page.wait_for_selector("#roster [data-id=ogre]")


def test_the_party_is_shown_levels_up_and_goes_on_as_it_stands(tab, link):  # noqa: F811
    fought(link)
    gm = tab(link, **DESKTOP)
    for who, text in [("mira", "HP 25 / 40"), ("mira", "XP earned 60"), ("mira", "Tusk ×1"), ("sol", "Down")]:
        shows(gm, f".party [data-id={who}]", text)
    shows(gm, ".party [data-id=bo]", "Dead")

    drop(gm, MIRA | {"level": 6, "hp": 46})
    assert gm.locator(".changes li").all_inner_texts() == ["Level: 5 → 6", "HP: 40 → 46"]
    shows(gm, "[data-id=mira]", "HP 31 / 46")
    assert axe_violations(gm) == []
    gm.locator("[data-id=sol]").get_by_role("button", name="Heal fully").click()
    gm.locator("[data-id=sol] .badge").first.wait_for(state="detached")

    new_fight(gm)
    choose(gm, "Clear", "Add all")
    shows(gm, "#roster [data-id=mira]", "HP 31 / 46")
    choose(gm, "Take Sol out", "Add Ogre")
    shows(gm, ".stuck", "Without Sol.")
    gm.wait_for_selector("#roster [data-id=ogre]")
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    latest = call(link, "campaign")["result"]["fights"][-1]["encounter"]
    cast = call(link, "view", encounter=latest)["result"]["combatants"]
    assert {who: each["hp"] for who, each in cast.items()} == {"mira": 31, "ogre": 60}


def test_a_seat_waits_for_the_first_fight_and_follows_into_the_next_and_back(tab, link):  # noqa: F811
    gm = tab(link)
    choose(gm, "Links")
    address = gm.input_value("[data-seat=mira]")
    assert (gm.locator("dialog img").count(), axe_violations(gm)) == (4, [])
    player = tab(address, **PHONE)
    shows(player, "#screen", "has not begun a fight")
    first = begun(link, "Ford")
    shows(player, "h1", "Ford")

    choose(gm, "Close")
    new_fight(gm)
    gm.fill("#fight-title", "Dragon")
    asked = []
    gm.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    choose(gm, "Begin the fight")
    shows(player, "h1", "Dragon")
    assert '"Ford" is not over yet' in asked[0]
    shows(tab(f"{link}&encounter={first}"), "#past", "A later fight has begun")

    gm.get_by_role("link", name="Campaign").click()
    choose(gm, "Call off")
    shows(player, "h1", "Ford")
    shows(gm, "#prepared", "Dragon")


def test_foes_are_placed_in_metres_and_hidden(tab, link):  # noqa: F811
    gm = tab(link)
    new_fight(gm)
    gm.check("[name=distances]")
    for axis, metres in (("x", "12"), ("y", "-3.5")):
        gm.fill(f"[data-id=ogre] [name='position.{axis}']", metres)
    gm.check("[data-id=ogre] [name=hidden]")
    assert axe_violations(gm) == []
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    (encounter,) = call(link, "list")["result"]["encounters"]
    assert call(link, "view", encounter=encounter)["result"]["combatants"]["ogre"]["position"] == [12, -3.5]
    assert "ogre" not in call(link, "view", encounter=encounter, viewer="party")["result"]["combatants"]


def test_a_tab_that_is_behind_begins_only_what_it_has_shown(tab, link):  # noqa: F811
    gm = tab(link)
    new_fight(gm)
    behind = tab(gm.url)
    behind.wait_for_selector("#begin:enabled")
    choose(gm, "Take Bo out")
    shows(gm, ".stuck", "Without Bo.")

    choose(behind, "Begin the fight")
    shows(behind, "#notice", "changed elsewhere")
    shows(behind, ".stuck", "Without Bo.")

    for page in (behind, gm):
        choose(page, "Begin the fight")
        page.wait_for_selector("#fight")
    assert len(call(link, "list")["result"]["encounters"]) == 1
    assert fighting(link) == [("Mira", 40), ("Ogre", 60), ("Sol", 40)]


def test_a_d6_scenarios_heroes_become_the_party_and_keep_their_wounds(tab, link):  # noqa: F811
    kara, thug = ({"id": who, "side": f"{who}s", "brawn": "3D", "finesse": "3D"} for who in ("kara", "thug"))
    gm = tab(f"{link}&setup")
    drop(gm, {"ruleset": "d6", "title": "Inn", "combatant": [kara, thug]})
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    (encounter,) = call(link, "list")["result"]["encounters"]
    for command in ({"do": "set_wound", "target": "kara", "wound": "wounded", "reason": "A jug"}, {"do": "end_fight"}):
        assert "result" in call(link, "do", encounter=encounter, command=command)

    choose(gm, "Next fight")

    shows(gm, "#roster [data-id=kara] .badge", "wounded")
    assert gm.locator("#roster h4").all_inner_texts() == ["kara"]


def test_a_links_stream_ends_when_the_next_fight_begins(link):
    first, token = begun(link, "Ford"), call(link, "seats")["result"]["links"][0]["token"]
    address, params = f"{link.partition('#')[0]}events", {"encounter": first, "token": token}
    with httpx.stream("GET", address, params=params, trust_env=False, timeout=60) as stream:
        lines = stream.iter_lines()
        next(line for line in lines if line.startswith("data:"))
        begun(link, "Dragon")
        assert all("still here" not in line for line in lines)


def test_the_player_of_a_dead_character_still_follows_the_fight(tab, link):  # noqa: F811
    fought(link)
    token = call(link, "seats")["result"]["links"][-1]["token"]
    begun(link, "Dragon")
    player = tab(f"{link.partition('#')[0]}#token={token}", **PHONE)
    shows(player, "h1", "Dragon")
    player.get_by_text("Mira").first.wait_for()
    assert (player.inner_text("#notice"), player.get_by_role("button", name="End the turn").count()) == ("", 0)


def test_a_fight_that_is_changed_while_the_server_is_away_is_kept_and_begins_once_it_is_back(tab, link):  # noqa: F811
    gm = tab(link)
    new_fight(gm)
    gm.wait_for_selector("#begin:enabled")
    gm.route("**/rpc", lambda request: request.abort())
    choose(gm, "Take Bo out")
    shows(gm, ".stuck", "does not answer")
    gm.unroute("**/rpc")

    gm.wait_for_selector("#begin:enabled")
    (kept,) = call(link, "campaign")["result"]["prepared"]
    assert (len(kept["entries"]), gm.inner_text("#notice")) == (3, "")
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    assert fighting(link) == [("Mira", 40), ("Ogre", 60), ("Sol", 40)]


def test_the_sample_is_offered_until_a_group_has_a_character_of_its_own(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        gm = tab(link)
        choose(gm, "Sample: an ambush at the ford")
        shows(gm, "#roster", "Bram")
        assert gm.locator("#offers button").count() == 1
        drop(gm, hero("kai", name="Kai"))
        shows(gm, "#roster", "Kai")
        assert gm.locator("#offers button").count() == 0


def test_d6s_starting_ranges_are_in_the_readers_language(link):
    games = call(link, "games", lang="ja", text=True)["result"]["games"]
    (ranges,) = (each for game in games for each in game["options"] if each["name"] == "range")
    assert ranges["labels"] == ["近接距離", "近距離", "中距離", "遠距離"]


def test_a_page_that_opens_while_the_server_is_away_fills_once_it_is_back(tab, link):  # noqa: F811
    gm = tab(link)
    gm.route("**/rpc", lambda request: request.abort())
    gm.reload()
    shows(gm, "#notice", "does not answer")
    gm.unroute("**/rpc")
    shows(gm, ".party", "Mira")
    assert gm.inner_text("#notice") == ""

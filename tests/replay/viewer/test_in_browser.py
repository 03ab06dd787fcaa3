"""The replay page in real Chromium."""

import pytest

from bolas.hosts import read_scenario
from bolas.hosts.simulation import chances_over_time
from bolas.hosts.testing import given
from bolas.replay import MemoryStore
from bolas.replay.viewer import part_assets, part_words, replay_page
from tests import browser
from tests.cast import fight, hero, ogre, section
from tests.hosts.evening import evening
from tests.replay.viewed_fights import forged, lucky_blow, neck_hold, position, seq_of, stored, texts

tab = browser.tab
PHONE = {"width": 340, "height": 700}


@pytest.fixture
def view(tab, tmp_path):
    def open_page(store, context=None, **settings):
        path = tmp_path / "fight.html"
        path.write_text(replay_page(store, **settings).html, encoding="utf-8")
        return tab(path, **(context or {}))

    return open_page


def test_scrubbing_and_stepping_show_each_moment(view):
    scene = neck_hold()
    damage = seq_of(scene, "damage_taken")
    page = view(stored(scene))
    assert texts(page, ".hp b") == ["40", "60"]

    page.fill("#scrubber", str(damage))
    assert texts(page, ".hp b") == texts(page, ".chart b") == ["40", "54"]
    assert texts(page, "[aria-current] .term") == ["3 Power 10 on ", "+7 Extra Damage", "−4 Defense"]
    assert [die.get_attribute("data-face") for die in page.locator("[aria-current] .die").all()] == ["3", "4"]

    page.keyboard.press("ArrowLeft")
    assert (position(page), texts(page, ".hp b")) == (seq_of(scene, "attack_hit"), ["40", "60"])
    page.keyboard.press("Shift+ArrowLeft")
    assert position(page) == seq_of(scene, "turn_began")

    page.keyboard.press("End")
    assert texts(page, ".bindings li") == ["→holds Ogre by the neck", "1neck held by Mira · whip"]
    assert page.get_attribute("[data-id=ogre] .coil", "data-location") == "neck"
    assert texts(page, ".lane h3") == ["entanglement", "breathing"]
    assert texts(page, ".lane .key") == ["held", "choking"]

    page.click("#story >> text=Mira hits Ogre.")
    assert page.locator(".coil").count() == 0
    assert page.requests_made == [page.url.partition("#")[0]]


def test_play_goes_line_by_line_and_stops_at_the_end(view):
    scene = neck_hold()
    page = view(stored(scene))
    page.clock.install(time=0)
    page.clock.pause_at(10)

    page.keyboard.press("Space")
    assert position(page) == seq_of(scene, "order_set")
    page.clock.run_for(1300)
    assert position(page) == seq_of(scene, "round_began")
    page.clock.run_for(60_000)
    assert (position(page), page.get_attribute("#play", "aria-label")) == (scene.encounter.seq, "Play")


def test_the_policy_forbids_fetching(view):
    page = view(stored(neck_hold()))
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
    assert "://" not in page.content()


def test_names_stay_text_and_fit_a_phone_in_the_dark(view):
    name = "</script><img src=x onerror=alert(1)><!--{{7*7}}" + "W" * 200
    scene = neck_hold(hero(name=name), ogre(name="\u202eOgre", side="<b>" * 40))
    scene.when("join", combatant=ogre("__proto__", side="party"))
    page = view(stored(scene), {"viewport": PHONE, "color_scheme": "dark"}, at=scene.encounter.seq)

    assert texts(page, ".card h3") == [name, "__proto__", "\\u202eOgre"]
    assert f"{name} hits \\u202eOgre." in texts(page, "#story .sentence")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, background[4:-1].split(","))) < 64


def test_a_side_sees_its_own_hp_in_japanese(view):
    page = view(stored(neck_hold()), viewer="party", language="ja")
    assert texts(page, ".gauge") == ["HP40 / 40", "HP非公開"]
    assert texts(page, ".chart bdi") == ["Mira"]
    assert page.get_attribute("html", "lang") == "ja"


def test_each_section_has_its_hp(view):
    scene = fight(hero(), ogre(sections=[section("trunk", core=True), section("wing", hp=10)]))
    scene.when("apply_damage", target="ogre", section="wing", amount=4, reason="a falling rock")
    page = view(stored(scene), at=scene.encounter.seq)
    assert texts(page, ".sections .gauge") == ["trunk60 / 60", "wing6 / 10"]


def test_a_d6_fight_shows_wounds_grapples_and_conditions(view):
    brawler = {"brawn": "3D", "finesse": "2D"}
    kara, thug = {"id": "k", "name": "Kara", "side": "party", **brawler}, {"id": "thug", "side": "foes", **brawler}
    scene = given("d6", kara, thug, wild_die=False)
    scene.when("grapple", "k", target="thug", dice={"contest": {"k": [5, 5, 5], "thug": [1, 2, 3]}})
    scene.when("apply_condition", target="thug", condition="muted")
    scene.when("set_wound", target="thug", wound="wounded", reason="an old cut")

    page = view(stored(scene), viewer="party", at=scene.encounter.seq)

    assert {"Lower-Hand", "Muted"} <= set(texts(page, "[data-id=thug] .chip"))
    assert texts(page, "[data-id=thug] .holds b") == ["Kara"]
    assert texts(page, ".gauge b") == ["unharmed", "wounded"]
    assert page.locator("[data-id=thug] .boxes .hit").count() == 2
    assert texts(page, ".lane[data-field=conditions] .key") == ["Muted"]
    assert page.locator(".chart").count() == 0


def test_a_finding_links_to_its_place_and_an_undone_action_is_struck_out(view):
    scene = neck_hold()
    scene.encounter.undo()
    page = view(forged(stored(scene), "damage_taken", amount=9, hp=51))

    page.click(".audit a")

    assert "takes 6 damage" in page.text_content("[aria-current] .finding")
    assert position(page) == seq_of(scene, "damage_taken")
    assert "Mira hits Ogre." in texts(page, "#story s")
    assert browser.axe_violations(page) == []

    page.go_back()
    page.wait_for_function("() => scrubber.value === '0'")
    page.click("[data-jump=finding]")
    assert position(page) == seq_of(scene, "damage_taken")


def test_the_timeline_leaves_out_what_was_taken_back(view):
    scene = neck_hold()
    scene.encounter.undo()
    page = view(stored(scene))
    assert (page.locator(".span:not(.rest)").count(), page.locator(".over .detour").count()) == (0, 1)

    scene.encounter.redo()
    page = view(stored(scene))
    assert [each.get_attribute("title") for each in page.locator(".span:not(.rest)").all()] == ["held", "choking"]


def test_an_id_that_joins_again_is_someone_else(view):
    scene = fight().when("join", combatant=ogre("late", name="Cub", sections=[section(hp=10)]))
    first = scene.encounter.seq
    scene.encounter.undo()
    scene.when("join", combatant=hero("late", name="Bren", hp=29))
    page = view(stored(scene), at=scene.encounter.seq)

    assert texts(page, ".side-0 [data-id=late] :is(h3, .gauge span)") == ["Bren", "29 / 29"]
    assert texts(page, ".chart bdi") == ["mira", "Bren", "ogre"]
    page.fill("#scrubber", str(first))
    assert texts(page, ".side-1 [data-id=late] :is(h3, .gauge span)") == ["Cub", "10 / 10"]
    assert page.locator("[data-id=late]").count() == 1


def test_the_address_follows_play_and_the_page_follows_the_address(view):
    scene = neck_hold()
    page = view(stored(scene))
    page.evaluate("location.hash = '#9'")
    page.wait_for_function("() => scrubber.value === '9'")
    page.go_back()
    page.wait_for_function("() => scrubber.value === '0'")
    assert "#" not in page.url

    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.select_option("#speed", "16")
    page.click("#play")
    page.clock.run_for(400)
    assert 0 < int(page.evaluate("location.hash")[1:]) <= position(page) < scene.encounter.seq
    page.clock.run_for(5000)
    assert page.evaluate("location.hash") == f"#{scene.encounter.seq}"


def test_the_keys_work_after_a_click_and_in_the_speed_menu(view):
    scene = neck_hold()
    page = view(stored(scene))
    page.clock.install(time=0)
    page.clock.pause_at(10)

    page.click("#first")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-label") == "Pause"

    page.focus("#speed")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-label") == "Play"
    page.keyboard.press("ArrowRight")
    assert (position(page), page.input_value("#speed")) == (seq_of(scene, "round_began"), "1")
    page.keyboard.press("ArrowDown")
    assert page.input_value("#speed") == "2"


def test_the_dead_lie_down_whatever_their_posture(view):
    scene = fight(hero(), ogre(cannot_fall=True), ogre("other"))
    scene.when("set_vitality", target="ogre", vitality="dead", reason="a curse")
    page = view(stored(scene), at=scene.encounter.seq)
    dead, alive = (page.locator(f"[data-id={who}] .figure > g").first.bounding_box() for who in ("ogre", "other"))
    assert dead["width"] > dead["height"]
    assert alive["width"] < alive["height"]


def test_a_huge_d6_creature_is_not_drawn_as_a_person(view):
    brawler = {"brawn": "3D", "finesse": "2D"}
    kara, wyrm = {"id": "kara", "side": "party", **brawler}, {"id": "wyrm", "side": "foes", "size": "huge", **brawler}
    page = view(stored(given("d6", kara, wyrm)))
    assert [each.get_attribute("data-body") for each in page.locator(".figure").all()] == ["human", "unknown"]


def test_a_d6_side_sees_a_nameless_source_and_the_target_number_of_its_attack(view):
    brawlers = ({"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug"))
    scene = given("d6", *brawlers, seed=1).when("attack", "kara", target="thug", choose={"defense": "none"})
    scene.when("apply_condition", target="kara", condition="fear", source="thug")

    gm, side = (view(stored(scene), viewer=each, at=scene.encounter.seq) for each in ("gm", "kara"))

    assert "afraid (thug)" in texts(side, "[data-id=kara] .chip")
    assert texts(side, "[data-type=target_number_set]") == texts(gm, "[data-type=target_number_set]") != []
    assert browser.axe_violations(side) == []


def test_a_long_story_keeps_few_lines_in_the_page(view):
    scene = fight()
    for _ in range(250):
        scene.end_turns("mira", "ogre")
    page = view(stored(scene))

    page.keyboard.press("End")
    page.click("#zoom")

    assert texts(page, "[aria-current] .sentence") == ["Round 251"]
    assert page.locator("#story li").count() <= 100
    assert int(texts(page, ".tick")[0]) > 200


def test_the_story_can_be_read_without_scripts(view):
    page = view(stored(neck_hold()), {"java_script_enabled": False})
    assert "Ogre takes 6 damage" in page.inner_text("body")
    assert not page.is_visible("#scrubber")


def test_the_parts_need_only_plain_json_and_the_words(tab, tmp_path):
    scene = neck_hold()
    assets = part_assets()
    (tmp_path / "parts.html").write_text(f"<meta charset=utf-8><script>{assets.script}</script>", encoding="utf-8")
    event = {"seq": 1, "type": "check_made", "text": "Roll", "terms": [{"code": "hidden"}]}

    card, line = tab(tmp_path / "parts.html").evaluate(
        """([words, status, event]) => {
            const { card, line } = bolasParts(words);
            return [card(status).textContent, line(event).textContent];
        }""",
        [part_words(scene.encounter.ruleset), scene.status("ogre"), event],
    )

    assert "neck held by mira" in card
    assert line == "1Roll? hidden"


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_without_a_browser_tests_skip_except_in_ci(monkeypatch, pytestconfig, ci, outcome):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="Chromium") as raised:
        browser.launch(pytestconfig)
    assert raised.type is outcome


def test_a_sides_cards_show_sleep_supplies_and_an_identified_entry(view):
    library = {"Bog Tonic": {"ja": "沼の薬", "kind": "item", "manual": True}, "Secret Sting": {"ja": "秘密の針"}}
    changes = {"bram": {"items": {"Bog Tonic": 2}}, "drake": {"abilities": ["Secret Sting"]}, "pia": {"area": "rear"}}
    encounter = read_scenario(evening(options={"areas": True, "library": library}, **changes)).start()
    encounter.do({"do": "identify", "actor": "sol", "target": "rat-a"}, dice={"knowledge": [2, 2]})
    encounter.do({"do": "cast", "actor": "sol", "spell": "Sleep", "target": "rat-a"}, dice={"casting": [5, 5]})
    encounter.save(store := MemoryStore())
    page = view(store, viewer="party", language="ja", at=encounter.seq)
    assert texts(page, "[data-id=bram] [data-field=items] dd") == ["〈沼の薬〉×2"]
    assert texts(page, "[data-id=pia] [data-field=area] dd") == ["自軍後方"]
    assert texts(page, "[data-id=rat-b] .entry li")[-1] == "弱点：魔法ダメージ+2"
    assert texts(page, "[data-id=drake] .entry, [data-id=sol] [data-field=items], [data-field=sheet]") == []
    assert ["睡眠" in texts(page, f"[data-id={rat}] .chip") for rat in ("rat-a", "rat-b")] == [True, False]
    assert "秘密の針" not in page.content()
    assert "Secret Sting" not in page.content()


IMPOSED = ["asleep", "paralysed", "petrified", "silenced", "unseen", "blinded", "rooted"]


def hexes_and_a_servant():
    wisp = {key: value for key, value in ogre("wisp", name="Wisp").items() if key != "side"}
    library = {
        "Hex": {
            "kind": "skill",
            "counters": {"warmth": {"start": 2}, "spite": {"start": 2}},
            "use": {"standard_value": 20, "hostile": True, "duration": 1},
            "lasting": [{"impose": state} for state in IMPOSED],
        },
        "Call": {
            "kind": "skill",
            "use": {"certain": True, "who": "self", "action": "minor", "do": [{"summon": wisp, "rounds": 1}]},
        },
    }
    scene = fight(hero(name="Mira", abilities=["Hex", "Call"]), ogre(name="Ogre"), library=library)
    for command in [
        {"do": "use", "actor": "mira", "ability": "Call"},
        {"do": "use", "actor": "mira", "ability": "Hex", "target": "ogre"},
        *({"do": "end_turn", "actor": who} for who in ("mira", "wisp", "mira")),
    ]:
        scene.encounter.do(command, dice={"casting": [4, 4]} if "target" in command else None)
    return scene


def test_imposed_states_have_lanes_and_a_servant_comes_and_goes(view):
    scene = hexes_and_a_servant()
    page = view(stored(scene))
    assert texts(page, ".lane .key") == IMPOSED
    assert texts(page, "[data-field=counters] dd") == ["spite 2, warmth 2"]
    assert texts(page, ".card h3") == ["Mira", "Ogre"]

    page.fill("#scrubber", str(seq_of(scene, "summoned")))
    assert texts(page, "[data-id=wisp] .holds") == ["→owner Mira"]
    page.keyboard.press("End")
    assert texts(page, ".card h3") == ["Mira", "Ogre"]
    assert texts(page, ".comings .key") == ["joins", "leaves"]


def is_in_sight(page, selector):
    box, story, controls = (page.locator(each).bounding_box() for each in (selector, "#story", ".transport"))
    return story["y"] <= box["y"] and box["y"] + box["height"] <= min(controls["y"], story["y"] + story["height"])


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 800}, {"width": 1366, "height": 650}])
def test_with_findings_the_current_line_stays_in_sight_and_the_card_says_what_to_believe(view, viewport):
    scene = neck_hold(seed=1)
    for _ in range(4):
        scene.end_turns("mira", "ogre")
    page = view(forged(stored(scene), "damage_taken", amount=9), {"viewport": viewport})
    assert page.locator(".doubted").count() == 0

    page.click(".audit a")
    assert is_in_sight(page, "[aria-current]")
    assert (texts(page, "#story del"), texts(page, "#story ins")) == (["9", "51"], ["6", "54"])
    assert "where the rules give HP 54" in page.text_content("[data-id=ogre] .doubted")
    page.keyboard.press("End")
    assert is_in_sight(page, "[aria-current]")


def test_a_fallen_monster_shows_its_blow_and_its_sections_and_no_hp(view):
    wyrm = ogre(sections=[section("head", core=True, hp=10), section("wing")])
    scene = fight(hero(), wyrm, ogre("cub", copies=3))
    scene.when("apply_damage", target="ogre", section="head", amount=12, reason="a rock")
    gm, side = (view(stored(scene), {"viewport": PHONE}, viewer=each) for each in ("gm", "party"))
    for page in (gm, side):
        page.click("#fallen a")
        assert position(page) == seq_of(scene, "fell_unconscious")
        assert all("takes 12" in page.text_content(each) for each in ("#caption", "#story .cause"))
    assert texts(gm, "[data-id=ogre] .gauge") == ["HPdown", "head−2 / 10", "wing60 / 60"]
    assert texts(gm, ".chart b")[1] == "0"
    assert side.inner_text("[data-id=ogre] [data-field=fallen_sections]:visible dd") == "head"
    assert side.locator("#story").bounding_box()["y"] < side.locator(".card").first.bounding_box()["y"]


def test_the_result_gives_way_to_the_cards_at_the_first_step(view):
    scene = lucky_blow()
    page = view(stored(scene), chances=chances_over_time(scene.encounter, runs=10, jobs=1))
    page.click("#turn a")
    assert texts(page, "[aria-current] .sentence") == ["Mira, Accuracy: 19."]
    assert browser.axe_violations(page) == []
    page.keyboard.press("ArrowRight")
    assert not page.is_visible("#fallen")


def test_a_search_with_no_match_goes_nowhere_and_undos_have_a_jump(view):
    scene = neck_hold()
    scene.encounter.undo()
    page = view(stored(scene.end_turns("mira")))
    page.click("[data-jump=undo]")
    page.fill("#search", "no such words")
    for button in ("#forward", "#back", "#play"):
        page.click(button)
        assert position(page) == seq_of(scene, "action_undone")
    assert page.get_attribute("#play", "aria-label") == "Play"


def test_a_long_story_is_printed_whole(view):
    scene = fight()
    for _ in range(150):
        scene.end_turns("mira", "ogre")
    page = view(stored(scene))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert texts(page, "#story .sentence")[-1] == "Round 151"
    assert page.evaluate("story.scrollHeight - story.clientHeight") == 0

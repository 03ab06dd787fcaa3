"""Making sheets up, and changing them, in the table's forms."""

import json
from pathlib import Path

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero
from tests.hosts.web.evening import DESKTOP, PHONE, call, choose, full_disk, serving, shows

EXPORT = Path(__file__).parents[2] / "rules/sword_world/ytsheet/samples/exports/monster-with-skills-en.json"


@pytest.fixture
def link(tmp_path):
    with serving(tmp_path / "fights") as served:
        yield served


@pytest.fixture
def gm(link, tab):  # noqa: F811
    return tab(f"{link}&setup=1&lang=en", **DESKTOP)


def at(page, key):
    return page.locator(f'dialog [data-key="{key}"]')


def beside(place):
    return f'dialog [data-place="{place}"] > .problem'


def new(page, kind, name):
    choose(page, f"A new {kind}")
    at(page, "name").fill(name)


def pick(page, key, typed):
    at(page, f"{key}:add").click()
    page.keyboard.insert_text(typed)
    page.keyboard.press("Enter")


def holds(page, key, value):
    page.wait_for_function(
        "([key, value]) => document.querySelector(`dialog [data-key='${key}']`)?.value === value", arg=[key, value]
    )


def save(page):
    page.click("dialog .main")
    page.wait_for_selector("body:not(:has(dialog)), dialog .notice:not(:empty)")
    assert page.locator("dialog .notice").all_inner_texts() == []


def rows(link):
    return [each["combatant"] for each in call(link, "campaign")["result"]["prepared"][0]["entries"]]


def party(link):
    return [each["combatant"] for each in call(link, "campaign")["result"]["party"]]


def begun(page, link):
    page.click("#begin")
    page.wait_for_url("**encounter=*")
    return call(link, "list")["result"]["encounters"][-1]


def answering(page):
    """Dismiss each of the browser's questions, unless `accept` is set. Returns them."""

    class Asked(list):
        accept = False

    asked = Asked()
    page.on("dialog", lambda each: (asked.append(each.type), each.accept() if asked.accept else each.dismiss()))
    return asked


def test_a_monster_from_a_level_takes_four_actions(gm, link):
    choose(gm, "A new monster")
    gm.wait_for_selector("dialog [name=name]:focus")
    gm.keyboard.insert_text("Bog Troll")
    at(gm, "recipe:level").fill("５")
    gm.keyboard.press("Enter")

    shows(gm, "#roster", "HP 42")
    (troll,) = rows(link)
    assert (troll["name"], troll["level"], troll["side"], troll["sections"][0]["damage"]) == (
        "Bog Troll",
        5,
        "foes",
        "2d+6",
    )


def test_a_monster_keeps_what_was_typed_over_and_starts_hidden(tab, link):  # noqa: F811
    gm = tab(f"{link}&setup=1&lang=ja", color_scheme="dark", **PHONE)
    choose(gm, "新しい魔物")
    at(gm, "name").fill("<b>沼の主</b>")
    at(gm, "sections[1].hp").fill("７７")
    at(gm, "sections[1].range").fill("10")
    at(gm, "speed").fill("30")
    at(gm, "hidden").check()
    at(gm, "recipe:level").fill("10")
    at(gm, "recipe:body").select_option(label="頭部・胴体・尻尾")
    holds(gm, "sections[3].id", "尻尾")
    choose(gm, "尻尾を削除")
    at(gm, "sections:add").click()
    gm.keyboard.insert_text("触手")
    at(gm, "abilities:add").click()
    gm.keyboard.insert_text("再生")
    shows(gm, ".options", "HP")
    assert axe_violations(gm) == []
    assert gm.evaluate("[...document.querySelectorAll('dialog .body')].every((e) => e.scrollWidth <= e.clientWidth)")
    gm.keyboard.press("Enter")
    gm.keyboard.insert_text("３")
    save(gm)

    (made,) = rows(link)
    sections = [(each["id"], each["hp"], each["accuracy"], each.get("range")) for each in made["sections"]]
    assert sections == [("胴体", 77, 13, 10), ("頭部", 87, 13, None), ("触手", 87, 13, None)]
    assert (made["speed"], made["hidden"], made["abilities"]) == (30, True, [{"name": "Regeneration", "value": 3}])
    shows(gm, "#roster", "<b>沼の主</b>")


def test_a_d6_fight_begins_with_no_file(gm, link):
    new(gm, "character", "Of the other game")
    save(gm)
    gm.select_option("#ruleset", label="D6")
    new(gm, "character", "Ada")
    at(gm, "brawn").fill("３Ｄ＋１")
    pick(gm, "skills", "bows")
    gm.keyboard.insert_text("5D")
    at(gm, "weapons:add").click()
    gm.keyboard.insert_text("longbow")
    at(gm, "weapons[2].skill").fill("bows")
    at(gm, "weapons[2].ranged").check()
    choose(gm, "Remove sword")
    assert axe_violations(gm) == []
    save(gm)
    new(gm, "monster", "Wolf")
    save(gm)

    ada = party(link)[-1]
    assert (ada["brawn"], ada["skills"]["bows"], [each["id"] for each in ada["weapons"]]) == ("3D+1", "5D", ["longbow"])
    encounter = begun(gm, link)
    attack = {"do": "attack", "actor": "Ada", "target": "Wolf", "weapon": "longbow"}
    assert "result" in call(link, "do", encounter=encounter, command=attack)


def test_the_fights_library_is_on_offer(tab, link):  # noqa: F811
    options = {"library": {"Howl": {"effects": [{"add": 1, "to": "attack"}]}}}
    call(link, "save_fight", key="1", revision=0, fight={"ruleset": "d6", "options": options, "entries": []})
    gm = tab(f"{link}&setup=1&lang=en", **DESKTOP)
    new(gm, "monster", "Wolf")

    pick(gm, "abilities", "how")

    shows(gm, "dialog .about", "+1")
    save(gm)
    assert rows(link)[0]["abilities"] == ["Howl"]


def test_a_character_is_bought_with_points_and_can_fight(gm, link):
    asked = answering(gm)
    new(gm, "character", "Mira")
    at(gm, "recipe:scores[1]").select_option(label="10 (costs 20)")
    shows(gm, "dialog .note", "Points left: -20")
    shows(gm, beside("scores"), "20 points over")
    gm.click("dialog .main")
    gm.wait_for_selector("dialog form:not([inert])")
    assert (asked, party(link)) == (["confirm"], [])

    at(gm, "recipe:scores[5]").select_option(label="3 (costs -25)")
    shows(gm, "dialog .note", "Points left: 5")
    pick(gm, "recipe:classes", "fighter")
    gm.keyboard.insert_text("2")
    pick(gm, "recipe:feats", "全力攻撃")
    pick(gm, "recipe:work_skills", "cook")
    gm.keyboard.insert_text("4")
    shows(gm, "dialog .note", "Levels left: 6")
    at(gm, "recipe:armor:add").click()
    gm.keyboard.insert_text("3")
    at(gm, "sheet").click()
    pick(gm, "items", "healing potion")
    pick(gm, "feats", "Cover")
    gm.locator("#of-recipe").get_by_role("button", name="Remove Power Strike").click()
    assert axe_violations(gm) == []
    save(gm)

    # Skill 7 + 10 is a Dexterity of 17, and Body 10 + 8 a Vitality of 18.
    (mira,) = party(link)
    assert (mira["hp"], mira["defense"], mira["weapons"][0]["accuracy"]) == (18 + 3 * 2, 3, 2 + 2)
    assert (mira["feats"], mira["work_skills"], mira["items"]) == (["Cover"], {"Cook": 4}, {"Healing Potion": 1})
    new(gm, "monster", "Rat")
    save(gm)
    listed = call(link, "view", encounter=begun(gm, link))["result"]["combatants"]
    assert (listed["Mira"]["hp"], listed["Rat"]["hp"], asked) == (24, 12, ["confirm"])


def test_typed_figures_owe_nothing_to_the_builder_and_replace_no_namesake(gm, link):
    call(link, "keep_sheets", entries=[{"ruleset": "sw2.0", "combatant": hero(name="Mira", hp=40)}])
    new(gm, "character", "Mira")
    gm.get_by_label("Type in the figures").check()
    gm.click("dialog .main")
    shows(gm, beside("level"), "This is needed.")
    for key in ("level", "hp", "evasion", "defense", "fortitude", "willpower", "strength_bonus"):
        at(gm, key).fill("3")
    gm.click("dialog .main")
    shows(gm, beside("name"), "already has someone")
    at(gm, "name").fill("Sol")
    save(gm)

    mira, sol = party(link)
    assert (mira["hp"], sol["hp"]) == (40, 3) and not {"weapons", "classes", "strength"} & sol.keys()


def test_a_mistake_shows_beside_its_field_even_one_that_is_folded_away(gm):
    new(gm, "monster", "Imp")
    at(gm, "sections[1].damage").fill("lots")
    shows(gm, beside("sections[1].damage"), "lots")
    assert at(gm, "sections[1].damage").get_attribute("aria-invalid") == "true" and axe_violations(gm) == []
    at(gm, "sections[1].damage").fill("２ｄ＋３")
    at(gm, "sections[1]:more").click()
    at(gm, "sections[1].current_hp").fill("13")
    at(gm, "sections[1]:more").click()

    gm.click("dialog .main")

    gm.wait_for_selector('[data-key="sections[1].current_hp"]:focus')
    assert gm.is_visible(beside("sections[1].current_hp")) and gm.locator("dialog .problem").count() == 1


def test_no_way_out_discards_an_edit_without_asking(gm):
    asked = answering(gm)
    choose(gm, "A new monster")
    at(gm, "name").press("Escape")
    gm.wait_for_selector("dialog", state="detached")
    new(gm, "monster", "Imp")
    at(gm, "feats:add").click()
    gm.keyboard.press("Escape")
    assert asked == []

    ways = [
        *[lambda: gm.keyboard.press("Escape")] * 3,
        lambda: gm.mouse.click(5, 5),
        lambda: choose(gm, "Close"),
        lambda: choose(gm, "Cancel"),
        lambda: gm.evaluate("setTimeout(() => location.reload())"),
        lambda: gm.evaluate("setTimeout(() => { location.hash += '&campaign=1' })"),
    ]
    for way in ways:
        with gm.expect_event("dialog"):
            way()
        gm.wait_for_selector("dialog[open]")
    assert asked == ["confirm"] * 6 + ["beforeunload"] * 2 and at(gm, "name").input_value() == "Imp"

    asked.accept = True
    choose(gm, "Close")
    gm.wait_for_selector("dialog", state="detached")
    gm.reload()
    gm.wait_for_selector("#roster .empty")
    assert len(asked) == len(ways) + 1


def test_a_failed_save_keeps_the_form_and_its_edits(gm, link):
    new(gm, "monster", "Imp")
    for hp in (21, 22):
        at(gm, "sections[1].hp").fill(str(hp))
        with full_disk(link):
            gm.click("dialog .main")
            shows(gm, "dialog .notice", "Not saved")
        save(gm)
        assert [each["sections"][0]["hp"] for each in rows(link)] == [hp]
        gm.click("[data-id=Imp] [name=edit]")


def test_an_imported_sheet_loses_nothing_that_the_form_does_not_show(gm, link):
    gm.set_input_files(".drop input", EXPORT)
    gm.click("#roster [name=edit]")
    (before,) = rows(link)
    assert any({"effects", "use"} & each.keys() for each in before["unique_skills"])
    at(gm, "text").click()
    gm.fill("dialog textarea", "{")
    gm.wait_for_selector("#editor[inert]")
    gm.fill("dialog textarea", json.dumps(before | {"host": {"token": [1, None]}}))
    at(gm, "willpower").fill("−１")
    at(gm, "sections[1].hp").fill("99")
    save(gm)

    before["sections"][0]["hp"] = 99
    assert rows(link) == [before | {"willpower": -1, "host": {"token": [1, None]}}]


def test_a_character_is_hidden_for_one_fight_alone(gm, link):
    new(gm, "character", "Mira")
    save(gm)
    gm.click("#roster [name=edit]")
    at(gm, "hidden").check()
    save(gm)

    assert rows(link) == [{"hidden": True}] and "hidden" not in party(link)[0]

"""No sheet is lost to another of its name or id: in the set-up, on the shelf or among reinforcements."""

import json

import pytest

from tests.browser import axe_violations, tab  # noqa: F401
from tests.cast import hero, ogre, section
from tests.hosts.web.evening import begin, call, choose, full_disk, play, serving, shows


def goblin(hp, name="Goblin"):
    return ogre("goblin", name=name, sections=[section(hp=hp)])


def lise(hp, name="Lise"):
    return hero("lise", name=name, hp=hp)


@pytest.fixture
def link(tmp_path):
    with serving(tmp_path / "fights") as served:
        yield served


@pytest.fixture
def gm(tab, link):  # noqa: F811
    return tab(f"{link}&setup=1")


def drop(page, *tables):
    """Upload some files, all of one name."""
    files = [{"name": "sheet.json", "mimeType": "application/json", "buffer": json.dumps(t).encode()} for t in tables]
    with page.expect_response(lambda reply: '"start_import"' in (reply.request.post_data or "")):
        page.set_input_files(".drop input", files)
    page.wait_for_selector(".drop[aria-busy]", state="detached")


def figures(combatant):
    return combatant["name"], combatant.get("sections", [combatant])[0]["hp"]


def kept(link):
    party, monsters = call(link, "campaign")["result"]["party"], call(link, "bestiary")["result"]["sheets"]
    return sorted(figures(entry["combatant"]) for entry in (*party, *monsters))


def fighting(link):
    encounter = call(link, "list")["result"]["encounters"][-1]
    combatants = call(link, "view", encounter=encounter)["result"]["combatants"]
    return sorted((each["name"], each["hp"]) for each in combatants.values())


def correct_and_keep(page, who, field, value):
    page.click(f"[data-id={who}] [name=edit]")
    page.locator(f"dialog [name={field}]").first.fill(value)
    choose(page, "Save")
    page.wait_for_selector("dialog", state="detached")
    page.click(f"[data-id={who}] [name=keep]")
    shows(page, f"[data-id={who}] [name=keep]", "Kept ✓")


@pytest.mark.parametrize("together", [False, True])
def test_two_sheets_of_one_name_are_both_kept_and_both_fight(gm, link, together):
    first, second = [goblin(11), lise(31)], [goblin(22), lise(42)]
    for files in [first + second] if together else [first, second]:
        drop(gm, *files)
    if not together:
        choose(gm, "This is someone else: keep both", "Add Lise")

    assert kept(link) == [("Goblin", 11), ("Goblin", 22), ("Lise", 31), ("Lise", 42)]
    shows(gm, ".complaints", "Goblin differs from a kept sheet of that name, so both are kept")
    shows(gm, ".kept li:has-text('Goblin (2)')", "HP 22")
    assert axe_violations(gm) == []
    choose(gm, "Add Goblin (2)")
    gm.wait_for_selector("[data-id=goblin-2] [name=copies][value='2']")
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    assert fighting(link) == [
        ("Goblin", 11),
        ("Goblin (2) A", 22),
        ("Goblin (2) B", 22),
        ("Lise", 31),
        ("Lise (2)", 42),
    ]


def test_a_monster_that_is_imported_again_replaces_the_old_only_when_the_gm_says(gm, link):
    sheet, name = goblin, "Goblin"
    drop(gm, sheet(11))
    drop(gm, sheet(11))
    assert gm.inner_text("#setup [role=status] >> nth=0") == "Sheets that were kept already: 1."
    assert (kept(link), gm.locator("#roster li.panel").count()) == ([(name, 11)], 1)

    drop(gm, sheet(22))
    assert kept(link) == [(name, 11), (name, 22)]
    gm.once("dialog", lambda asked: asked.accept())
    choose(gm, f"Keep only the new {name}")

    gm.locator("#roster li.panel").filter(has_text="HP 11").wait_for(state="detached")
    assert (kept(link), gm.locator("#roster li.panel").count()) == ([(name, 22)], 1)


def test_keep_replaces_a_corrected_sheet_but_not_the_original_of_a_renamed_one(gm, link):
    who, name = "goblin", "Goblin"
    call(link, "keep_sheets", entries=[{"ruleset": "sw2.0", "combatant": goblin(11)}])
    gm.reload()
    choose(gm, f"Add {name}")

    correct_and_keep(gm, who, "hp", "12")
    assert kept(link) == [(name, 12)]
    correct_and_keep(gm, who, "name", "Zed")
    correct_and_keep(gm, who, "hp", "50")
    assert kept(link) == [(name, 12), ("Zed", 50)]


def test_keep_spares_a_sheet_that_only_shares_an_id_and_another_tabs_corrections(tab, gm, link):  # noqa: F811
    drop(gm, goblin(11))
    other = tab(f"{link}&setup=1")
    other.wait_for_selector("[data-id=goblin]")
    correct_and_keep(gm, "goblin", "hp", "12")
    correct_and_keep(other, "goblin", "hp", "13")
    assert kept(link) == [("Goblin", 12), ("Goblin", 13)]
    shows(other, ".stuck", "Your version is kept as another prepared fight")
    prepared = call(link, "campaign")["result"]["prepared"]
    assert [figures(each["entries"][0]["combatant"]) for each in prepared] == [("Goblin", 12), ("Goblin", 13)]

    choose(gm, "Clear")
    drop(gm, {"ruleset": "sw2.0", "combatant": [goblin(14)]})
    correct_and_keep(gm, "goblin", "hp", "15")
    drop(gm, goblin(16, "Rat"))
    assert kept(link) == [("Goblin", 12), ("Goblin", 13), ("Goblin", 15), ("Rat", 16)]


def test_reinforcements_of_a_known_name_or_id_are_kept_and_join_as_themselves(tab, link):  # noqa: F811
    gm = tab(begin(link, "one", lise(31), goblin(11))[0])
    for files, pick in [([goblin(22)], ()), ([goblin(33), goblin(44)], ["Add Goblin (3)"]), ([goblin(55, "Rat")], ())]:
        choose(gm, "GM's hand", "Reinforcements")
        drop(gm, *files)
        play(gm, *pick, "Confirm")
        gm.wait_for_selector("dialog", state="detached")

    assert kept(link) == [("Goblin", 22), ("Goblin", 33), ("Goblin", 44), ("Rat", 55)]
    assert fighting(link) == [("Goblin", 11), ("Goblin B", 22), ("Goblin C", 44), ("Lise", 31), ("Rat", 55)]


def test_the_next_fight_keeps_what_was_prepared_for_it(tab, gm, link):  # noqa: F811
    drop(gm, lise(31), goblin(11))
    gm.select_option("#first", label="party")
    choose(gm, "Begin the fight")
    gm.wait_for_selector("#fight")
    ahead = tab(f"{link}&setup=1")
    drop(ahead, goblin(77, "Troll"))
    (encounter,) = call(link, "list")["result"]["encounters"]
    for command in ({"do": "apply_damage", "target": "lise", "amount": 5, "reason": "A fall"}, {"do": "end_fight"}):
        assert "result" in call(link, "do", encounter=encounter, command=command)

    choose(gm, "Next fight")

    shows(gm, "[data-id=lise]", "HP 26 / 31")
    assert gm.locator("#roster h4").all_inner_texts() == ["Lise", "Troll"]


def test_a_library_that_changes_an_ability_says_so(gm):
    for alias in ("one", "two"):
        drop(gm, {"Knack": {"kind": "feat", "also": [alias]}})
    shows(gm, ".complaints", "The library had another Knack")


def test_a_full_disk_is_told_and_the_sheet_can_be_kept_once_there_is_room(gm, link):
    drop(gm, lise(31))
    with full_disk(link):
        drop(gm, goblin(11))
        shows(gm, ".complaints", "Sheets that are not kept: 1. This could not be saved")
        assert "kept for next time" not in gm.inner_text("#setup")
    assert kept(link) == [("Lise", 31)]

    gm.click("[data-id=goblin] [name=keep]")

    shows(gm, "[data-id=goblin]", "Kept ✓")
    assert kept(link) == [("Goblin", 11), ("Lise", 31)]


def test_a_fight_that_a_full_disk_stopped_begins_once_when_there_is_room(gm, link):
    drop(gm, lise(31), goblin(11))
    with full_disk(link):
        choose(gm, "Begin the fight")
        shows(gm, "#notice", "This could not be saved")

    choose(gm, "Begin the fight")

    gm.wait_for_selector("#fight")
    assert len(call(link, "list")["result"]["encounters"]) == 1

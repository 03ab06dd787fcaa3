"""Invented characters of level 7 to 15, as ytsheet's own code works them out and exports them.

Expected figures are the totals that ytsheet shows. On the dice 3 and 4, Power 10 gives 3 and Power 20 gives 5.
"""

import json

import pytest

from bolas.hosts.files.sheet_file import import_combatant
from bolas.rules.sword_world.ytsheet.together import put_together
from tests.cast import YTSHEET, ogre
from tests.rules.sword_world.kit import check_fights, checked_fight

SHEETS = YTSHEET / "campaign"
SEVEN = [3, 4]
ROLLS = {"casting": [5, 5], "damage": SEVEN}


@pytest.fixture(autouse=True)
def _checked():
    yield
    check_fights()


def sheet(name, **changes):
    export = json.loads((SHEETS / f"{name}.json").read_text(encoding="utf-8")) | changes
    return import_combatant(json.dumps({key: each for key, each in export.items() if each}).encode(), name)


def against_ogre(imported, foe=None, **settings):
    return checked_fight(imported.table | {"id": "it"}, foe or ogre(), edition="2.5", typed_dice=False, **settings)


def codes(imported):
    return [each.code for each in imported.warnings]


def known(scene):
    return {each.name for each in scene.encounter.state["it"].abilities}


def success_value(scene):
    return sum(term.value for term in scene.events("check_made")[0].terms)


@pytest.mark.parametrize(
    ("changes", "check"),
    [
        # Magic Power 22, +1 for the school and +1 from a necklace, and -2 for thick leather.
        ({}, 22),
        ({"armour1Reqd": "9"}, 24),
        ({"armour1Category": "金属鎧"}, 20),
        ({"magicCastAddSor": "-2"}, 21),
        ({"magicCastAdd": "-2"}, 22),
        ({"armour1Category": "金属鎧", "magicPowerAddSor": "-4", "magicPowerSor": "18"}, 20),
    ],
)
def test_bonuses_and_armour_each_count_once(changes, check):
    scene = against_ogre(sheet("wizard-15", **changes))
    scene.when("cast", "it", spell="Energy Bolt", target="ogre", dice=ROLLS)
    assert (success_value(scene), scene.hurt()) == (10 + check, [("ogre", 3 + 22 + 2 + 1)])


def test_a_schools_own_bonus_stays_with_it():
    scene = against_ogre(sheet("wizard-15")).when("cast", "it", spell="Spark", target="ogre", dice=ROLLS)
    # Power 0 gives 2, and the Conjurer's Magic Power is 15.
    assert (success_value(scene), scene.hurt()) == (10 + 15 + 1 - 2, [("ogre", 2 + 15 + 1)])


def test_a_wizards_spells_go_by_the_lower_level_and_their_things_come_along():
    table = sheet("wizard-15").table
    assert table["magic"]["wizard"] == {"level": 9, "power": 21}
    assert table["items"] == {"Moonlight Charm +2": 1, "Ward Stone (3)": 2, "Intelligence Bracelet": 1}
    assert {"Universal Metamagic", "Double Cast", "Wordbreak", "Rune Master"} <= set(table["feats"])


def test_a_finale_has_the_sheets_bardic_power_even_when_halved():
    scene = against_ogre(sheet("bard-tactician-11"))
    scene.when("use", "it", ability="モラル", dice={"casting": [5, 5]})
    assert success_value(scene) == 10 + 16 + 1
    scene.until("it", rounds=1).when("use", "it", ability="終律：春の強風", target="ogre", dice=ROLLS)
    # Intense Finale makes it Power 20.
    assert scene.hurt() == [("ogre", 5 + 16 + 2)]
    stubborn = against_ogre(sheet("bard-tactician-11"), ogre(willpower=40))
    stubborn.when("use", "it", ability="モラル", dice={"casting": [5, 5]}).until("it", rounds=1)
    assert stubborn.when("use", "it", ability="終律：春の強風", target="ogre", dice=ROLLS).hurt() == [("ogre", 11 + 2)]


def test_the_arts_of_four_classes_come_in_with_cards_and_earshot():
    imported = sheet("bard-tactician-11")
    assert (imported.table["earshot"], imported.table["cards"]) == (20, {"red B": 10, "green A": 5, "green SS": 1})
    scene = against_ogre(imported)
    # The last song and the last maneuver are in slots that feats open.
    assert {"Dance of the Fire Dragon", "Unexpected Blow I", "Descending Thunder", "Edge", "Geograph"} <= known(scene)
    scene.when("use", "it", ability="パラライズミスト", target="ogre", rank="A", major=True, dice={"casting": [5, 5]})
    # Alchemist 3, Intelligence 4, Enhanced Evocations and a typed +1.
    assert (success_value(scene), scene.encounter.state["it"].cards["green A"]) == (10 + 9, 4)


def test_god_contracts_and_magispheres_decide_the_spells():
    imported = sheet("nature-11")
    assert [imported.table[key] for key in ("god", "contracts", "magispheres")] == [
        "Tidan",
        ["fire", "wind", "light"],
        ["small"],
    ]
    scene = against_ogre(imported)
    assert {"Fire Bolt", "Sunlight", "Solid Bullet"} <= known(scene)
    assert "Ice Bolt" not in known(scene)
    scene.when("cast", "it", spell="Fire Bolt", target="ogre", dice=ROLLS)
    assert success_value(scene) == 10 + 16 - 4


def test_a_school_with_no_spells_still_pays_and_rolls():
    scene = against_ogre(sheet("nature-11"))
    scene.when("cast", "it", spell="奈落魔法", target="ogre", spend=5, dice={"casting": [5, 5]}).then("it", mp=131 - 5)
    assert success_value(scene) == 10 + 7


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"faith": "なし"}, "sheet_no_god"),
        ({"faithType": "‡"}, "sheet_other_sword"),
        (dict.fromkeys(("fairyContractFire", "fairyContractWind", "fairyContractLight")), "sheet_no_contracts"),
        ({"fairyContractFire": "11", "fairyContractWind": "6"}, "sheet_contract_levels"),
        ({"magicCastAddAby": "1"}, "sheet_spell_bonus"),
        ({"lvWar": "1", "rank": "センチネル"}, "sheet_guessed"),
        ({"lvSeeker": "2"}, "sheet_seeker"),
    ],
)
def test_what_is_not_brought_in_is_said(changes, code):
    assert code in set(codes(sheet("nature-11", **changes))) - set(codes(sheet("nature-11")))


@pytest.mark.parametrize(
    ("items", "sizes"),
    [
        ("マギスフィア（大）", ["small", "large"]),
        ("マギスフィア中・大", ["small", "medium", "large"]),
        ("マギスフィア", None),
    ],
)
def test_magispheres_are_narrowed_only_if_each_has_a_size(items, sizes):
    assert sheet("nature-11", items=items).table.get("magispheres") == sizes


@pytest.mark.parametrize(("mark", "has", "lacks"), [("†", "Banish", "Fear"), ("‡", "Fear", "Banish")])
def test_an_unknown_gods_sword_is_the_one_that_the_sheet_marks(mark, has, lacks):
    spells = known(against_ogre(sheet("priest-rider-7", faithType=mark)))
    assert (has in spells, lacks in spells) == (True, False)


def test_a_secret_art_named_after_a_feat_is_kept():
    assert "Power Strikes" in sheet("priest-rider-7", mysticArts1="[宣]Power Strikes").table["abilities"]


def test_a_rider_imported_with_their_mount_starts_in_the_saddle():
    mount, rider = put_together([sheet("mount-3"), sheet("priest-rider-7")])
    assert (mount, "sheet_mount_taken" in codes(rider)) == (None, True)
    scene = against_ogre(rider).then("it", mount="it-mount")
    scene.when("attack", "it", target="ogre", dice={"accuracy": [5, 5], "damage": SEVEN})
    # Elevated Attack adds 1, and the ogre's Defense is 4.
    assert scene.hurt() == [("ogre", 5 + 10 + 1 - 4)]


def test_among_several_mounts_a_rider_takes_only_one_that_they_name():
    other = sheet("mount-3", id="other1", characterName="Dobbin")
    stray, own, rider = put_together([other, sheet("mount-3"), sheet("priest-rider-7")])
    assert (stray, own, [each["name"] for each in rider.table["servants"]]) == (other, None, ["栗毛のアシュ"])
    *mounts, rider = put_together([other, sheet("mount-3"), sheet("priest-rider-7", items=None)])
    assert all(mounts) and "servants" not in rider.table and "sheet_no_mount" in codes(rider)


def test_a_drake_starts_in_human_form_and_changes_once():
    scene = against_ogre(sheet("drake-7")).then("it", hp=69, defense=3)
    assert list(scene.encounter.state.combatants) == ["it", "ogre"]
    scene.when("use", "it", ability="多部位の姿").then("it", hp=80, defense=5)
    assert scene.encounter.state["it-sections"].hp == {"翼A": 19, "翼B": 19}
    scene.when("use", "it", ability="Sectioned Form", refused=True)


def test_a_scorpions_other_sections_roll_their_own_attacks():
    imported = sheet("scorpion-7")
    assert [each["id"] for each in imported.table["weapons"]] == ["剣"]
    scene = against_ogre(imported)
    scene.when(
        "attack", "it-sections", target="ogre", section="鋏", weapon="鋏", dice={"accuracy": [5, 6], "damage": SEVEN}
    )
    assert (success_value(scene), scene.hurt()) == (11 + 10, [("ogre", 5 + 11 - 4)])


def test_a_section_with_no_defence_set_or_no_hp_is_named():
    imported = sheet("scorpion-7", defenseNum="2", part2HpTotal=None)
    assert imported.table["servants"][0]["sections"] == [{"id": "鋏", "evasion": 0, "defense": 3, "hp": 18}]
    assert {"sheet_section_no_hp", "sheet_section_no_set"} <= set(codes(imported))

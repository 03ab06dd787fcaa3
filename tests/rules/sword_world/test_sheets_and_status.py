"""What a sheet may say, what the status shows, and which actions are listed."""

import pytest

from bolas.encounter import InvalidInput
from bolas.encounter.authoring import parse_dice
from bolas.encounter.model.sheet import Sheet
from bolas.rules.sword_world import SWORD_WORLD
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.d6.kit import brawl, kara, thug
from tests.rules.sword_world.kit import (
    SEVEN,
    SHIELD,
    bind,
    bolt,
    checked_fight,
    gm,
    hydra,
    mage,
    mistake,
    rival,
)


def read(sheet):
    reader = SWORD_WORLD.reader()
    return reader.read(Sheet, sheet), [(each.code, each.details) for each in reader.warnings]


@pytest.mark.parametrize(
    ("sheet", "code", "place"),
    [
        (hero(weapons=[sword(power=101)]), "out_of_range", "weapons[1].power"),
        (hero(weapons=[sword(power=-1)]), "out_of_range", "weapons[1].power"),
        (hero(weapons=[sword(critical=7)]), "out_of_range", "weapons[1].critical"),
        (hero(weapons=[sword(category="tanglin")]), "near_miss", "weapons[1].category"),
        (hero(weapons=[sword(), sword()]), "duplicate_id", "weapons"),
        (hero(spells=[bolt(critical=7)]), "out_of_range", "spells[1].critical"),
        (hero(spells=[bolt(element="fier")]), "near_miss", "spells[1].element"),
        (hero(spells=[bolt(implement="wand")]), "unknown_item", "spells[1].implement"),
        (hero(spells=[bolt(modifiers=[{"stat": "luck", "value": 1}])]), "unknown_name", "spells[1].modifiers[1]"),
        (hero(feats=["Dual Weilding"]), "near_miss", "feats[1]"),
        (hero(hp=0), "out_of_range", "hp"),
        (ogre(sections=[]), "empty", "sections"),
        (ogre(sections=[section(), section()]), "duplicate_id", "sections"),
        (ogre(sections=[section(str(number)) for number in range(33)]), "limit_sections", "sections"),
        (ogre(sections=[section(damage="2d8")]), "bad_damage_code", "sections[1].damage"),
        (ogre(lacks=["wheels"]), "unknown_name", "lacks[1]"),
        (ogre(parts=list("abcdefg")), "too_many_parts", "parts"),
    ],
)
def test_an_unusable_sheet_is_reported_with_its_place(sheet, code, place):
    with pytest.raises(InvalidInput) as raised:
        read(sheet)
    assert (raised.value.code, raised.value.place) == (code, place)


def test_figures_at_their_limits_load_and_names_get_their_usual_spelling():
    spell = bolt(modifiers=[{"stat": "回避力", "value": 2}])
    sheet, warnings = read(
        hero(race="ELF", spells=[spell], weapons=[sword(power=0, critical=8), whip(power=100, category="絡み")])
    )
    assert ([each.power for each in sheet.weapons], sheet.weapons[1].category, warnings) == ([0, 100], "tangling", [])
    assert [(each.stat, each.value) for each in sheet.spells[0].modifiers] == [("evasion", 2)]


def test_a_b_rank_tangling_weapon_loads_with_a_warning():
    assert read(hero(race="elf", weapons=[whip(rank="B"), sword(rank="B")]))[1] == [("no_b_rank", {"weapon": "whip"})]


@pytest.mark.parametrize(
    ("typed", "usual"),
    [("2D6 + 4", "2d+4"), ("２ｄ－１", "2d-1"), ("2d+0", "2d"), ("2d+10", "2d+10"), ("0d+3", "3"), ("-2", "-2")],
)
def test_a_damage_code_gets_its_usual_form(typed, usual):
    assert read(ogre(sections=[section(damage=typed)]))[0].sections[0].damage == usual


@pytest.mark.parametrize(
    ("typed", "code", "details"),
    [
        ("", "bad_damage_code", {"code": ""}),
        ("2d4", "bad_damage_code", {"code": "2d4"}),
        ("x" * 99, "bad_damage_code", {"code": "x" * 60}),
        ("101d", "limit_pool", {"limit": 100}),
        ("2d-1000001", "limit_number", {"limit": "1,000,000"}),
    ],
)
def test_a_bad_damage_code_is_refused(typed, code, details):
    assert parse_dice("100d+1000000") == (100, 1_000_000)
    with pytest.raises(InvalidInput) as raised:
        parse_dice(typed)
    assert (raised.value.code, raised.value.details) == (code, details)


@pytest.mark.parametrize(
    ("options", "place", "details"),
    [
        ({"fumble_rows": [{}] * 5}, "fumble_rows", {"count": 6}),
        ({"fumble_rows": [{"multiplier": 11}] * 6}, "fumble_rows[1].multiplier", {"value": 11, "low": 1, "high": 10}),
        ({"fumble_rows": [{"more_rolls": 6}] * 6}, "fumble_rows[1].more_rolls", {"value": 6, "low": 0, "high": 5}),
        ({"fumble_rows": [{"damage_rolls": 0}] * 6}, "fumble_rows[1].damage_rolls", {"value": 0, "low": 1, "high": 5}),
        ({"power_rows": {"100": [1] * 9}}, "power_rows.100", {"count": 10}),
        ({"power_rows": {"101": [1] * 10}}, "power_rows", {"value": "101", "low": 0, "high": 100}),
    ],
)
def test_a_replacement_table_of_the_wrong_shape_is_refused(options, place, details):
    with pytest.raises(InvalidInput) as raised:
        fight(**options)
    assert (raised.value.place, raised.value.details) == (f"options.{place}", details)


def test_a_fresh_status_shows_the_sheets_final_figures():
    scene = fight(hero(mp=9, weapons=[sword()], shield=SHIELD), ogre(sword_shards=5))
    scene.then(
        "mira", hp=40, max_hp=40, sections={"body": 40}, mp=9, xp=0, evasion=7, defense=4, holding=["buckler", "sword"]
    )
    scene.then("mira", vitality="conscious", posture="standing", entanglement="free", breathing="breathing")
    scene.then("ogre", hp=60, max_hp=60, mp=0, holding=[], bindings=[], bound=[], can_move=True)


def listed(scene, who, do):
    """Return the arguments of each listed command of one kind, and after a colon the reason against it."""
    lines = []
    for action in scene.encounter.actions(who):
        fields = SWORD_WORLD.codec.write(action.command)
        if fields.pop("do") == do:
            assert fields.pop("actor") == who
            words = " ".join(f"then {each['weapon']}" if isinstance(each, dict) else each for each in fields.values())
            lines.append(words + (f": {action.refusal.code}" if action.refusal else ""))
    return lines


def test_attacks_are_listed_with_every_aim_and_pairing():
    scene = gm(
        fight(hero(), hero("bren"), rival(metal_armor=True), ogre()), "set_vitality", "ogre", vitality="unconscious"
    )
    assert listed(scene, "mira", "attack") == [
        "rook whip",
        "rook whip head",
        "rook whip weapon sword",
        "rook whip weapon buckler",
        "rook whip arm right",
        "rook whip arm left",
        "rook whip legs",
        "rook whip torso",
        "rook whip special: no_such_location",
        "rook whip neck: neck_armored",
        "rook sword",
        "rook whip then sword",
    ]


def test_attacks_are_listed_by_section_on_both_sides():
    weapons = [sword(), sword(id="dirk", hand="left"), sword(id="axe")]
    beast = ogre(sections=[section("a", hp=1), section("b"), section("c", accuracy=None)])
    scene = fight(hero(weapons=weapons), hero("bren", weapons=[sword(hand="both")]), beast)
    gm(scene, "apply_damage", "ogre", section="b", amount=60)
    assert listed(scene, "bren", "attack") == ["ogre sword a", "ogre sword c"]
    assert listed(scene, "mira", "attack")[3:6] == [
        "ogre sword a then dirk: needs_feat",
        "ogre dirk a then sword: needs_feat",
        "ogre sword c",
    ]
    assert listed(scene.end_turns("mira", "bren"), "ogre", "attack") == [
        "mira a",
        "mira b: section_down",
        "bren a",
        "bren b: section_down",
    ]


def test_spells_are_listed_for_those_they_suit():
    spells = [
        bolt(),
        bolt(id="cure", heals=True),
        bolt(id="rouse", wakes=True, power=None),
        bolt(id="hex", power=None, mp=6),
    ]
    scene = fight(hero(mp=5, spells=spells), hero("bren"), hero("cass"), hydra())
    assert listed(gm(scene, "set_vitality", "cass", vitality="dead"), "mira", "cast") == [
        *(f"bolt hydra {name}" for name in ("trunk", "head", "tail")),
        *("cure mira", "cure bren", "rouse mira", "rouse bren"),
        *(f"hex {target}: not_enough_mp" for target in ("mira", "bren", "hydra")),
    ]


def test_what_a_tangle_allows_is_listed():
    scene = fight(hero(weapons=[whip(), sword(), sword(id="axe")]), hero("bren"), rival(shield=None, weapons=[whip()]))
    assert listed(scene, "mira", "remove_binding") == [": not_entangled"]
    assert listed(scene, "mira", "tug_of_war") == listed(scene, "mira", "untangle") == []
    bind(bind(scene, "rook", "legs", "mira"), "bren", "head")
    assert (listed(scene, "mira", "tug_of_war"), listed(scene, "rook", "tug_of_war")) == (
        ["rook"],
        ["mira: not_your_turn"],
    )
    bind(scene, "mira", "torso", "rook").when("drop", "mira", item="sword")
    expected = {
        "tug_of_war": ["rook holder", "rook victim"],
        "remove_binding": ["mira rook.whip", "bren head"],
        "untangle": ["whip: still_struggling"],
        "move": ["limited: held_fast", "normal: held_fast", "full: held_fast"],
        "stand_up": [": not_prone"],
        "drop": ["whip"],
        "pick_up": ["sword"],
        "draw": ["axe"],
    }
    assert {do: listed(scene, "mira", do) for do in expected} == expected


def test_status_fields_keep_their_exact_spelling():
    # An `expect` forgives case, but a program reading the JSON does not.
    expected = {"max_hp": 40, "mp": 0, "can_move": True, "defense": 4, "form": "usual", "flight": "grounded"}
    assert fight().status("mira").items() >= (expected | {"submerged": False}).items()


def test_current_hp_and_mp_are_where_they_start_and_not_the_maximum():
    foe = ogre(mp=9, current_mp=2, sections=[section(current_hp=7)])
    scene = checked_fight(mage(current_hp=35, current_mp=3), foe).then("ogre", hp=7, max_hp=60, mp=2)
    scene.cast("Cure Wounds", "sol", dice={"damage": SEVEN}).then("sol", hp=40, mp=0)


@pytest.mark.parametrize("sheet", [hero(current_hp=41), hero(current_mp=1), ogre(sections=[section(current_hp=61)])])
def test_more_than_the_maximum_is_a_mistake(sheet):
    with pytest.raises(InvalidInput, match="over the maximum"):
        checked_fight(sheet, ogre("imp"))


@pytest.mark.parametrize(("name", "names"), [("Rat", ["Rat A", "Rat B"]), ("ネズミ", ["ネズミA", "ネズミB"])])
def test_copies_are_lettered_at_the_start_and_when_they_join_in_either_game(name, names):
    rats, thugs = ogre("rat", name=name, copies=2), thug(id="rat", name=name, copies=2)
    for scene in (
        checked_fight(hero(), rats),
        checked_fight().when("join", combatant=rats),
        brawl(kara(), thugs),
        brawl().when("join", combatant=thugs),
    ):
        assert [scene.status(who)["name"] for who in ("rat-a", "rat-b")] == names


def test_copies_are_hurt_apart_and_those_that_join_take_the_next_letters():
    scene = checked_fight(hero(), ogre(copies=2)).strike(target="ogre-a").then("ogre-a", hp=52).then("ogre-b", hp=60)
    assert mistake(scene, "join", combatant=ogre("ogre-b"))[0] == "duplicate_id"
    scene.when("join", combatant=ogre(copies=2)).then("ogre-c", hp=60).then("ogre-d", hp=60)

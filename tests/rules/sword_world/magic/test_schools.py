"""Who knows which spell, and each school's own conditions."""

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world import SWORD_WORLD
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import warned

FUMBLE = {"casting": [1, 1]}


def spell(school, level=1, use=None, **keys):
    return {"kind": "spell", "school": school, "level": level, "use": {"mp": 1, "power": 10, **(use or {})}, **keys}


def caster(levels, make=hero, **keys):
    return make(mp=40, magic={school: {"level": n, "power": n + 3} for school, n in levels.items()}, **keys)


def known(library, sheet):
    abilities = (
        fight(sheet, hero("rook", side="others"), hero("bram"), library=library).encounter.state[sheet["id"]].abilities
    )
    return {name: each for name, each in abilities.by_name.items() if name in library}


def test_a_wizard_has_the_lower_level_and_the_higher_magic_power():
    library = {f"W{n}": spell("深智魔法", n) for n in (3, 4)}
    assert {
        name: each.magic_power for name, each in known(library, caster({"sorcerer": 3, "conjurer": 9})).items()
    } == {"W3": 12}
    assert known(library, caster({"sorcerer": 9})) == {}
    assert set(known(library, caster({"wizard": 4}))) == {"W3", "W4"}


FAIRY = {
    f"{each} {n}": spell("fairy_tamer", n, contract=each) for each in ("fire", "dark", "special") for n in range(1, 16)
}
FAIRY |= {f"basic {n}": spell("fairy_tamer", n) for n in range(1, 16)}
SIX = ["土", "水・氷", "炎", "風", "光", "闇"]


# The ranks are those of ytsheet's table.
@pytest.mark.parametrize(
    ("make", "level", "contracts", "fire", "dark", "special"),
    [
        (hero, 7, SIX[:4], 7, 0, 0),
        (hero, 3, SIX[:3], 4, 0, 0),
        (hero, 8, SIX[:3], 10, 0, 0),
        (hero, 13, SIX[:3], 15, 0, 0),
        (hero, 4, SIX, 3, 3, 1),
        (hero, 11, SIX, 8, 8, 3),
        (hero, 7, None, 7, 7, 2),
        (ogre, 8, SIX[:3], 8, 0, 0),
    ],
)
def test_contracts_set_the_elements_and_their_rank(make, level, contracts, fire, dark, special):
    names = known(FAIRY, caster({"fairy_tamer": level}, make, contracts=contracts))
    counts = [sum(name.startswith(each) for name in names) for each in ("fire", "dark", "special", "basic")]
    assert counts == [fire, dark, special, level]


def test_a_number_of_contracts_that_the_rules_lack_warns():
    assert warned(caster({"fairy_tamer": 3}, contracts=SIX[:5])) == [("odd_contracts", None)]


DIVINE = {
    "Orrin": {"kind": "god", "ja": "オリン", "god_rank": "minor"},
    "Sunny": spell("priest", gods=["ティダン"]),
    "Ferry": spell("priest", gods=["Orrin"]),
    "Holy": spell("priest", second_sword=False),
    "Vile": spell("priest", second_sword=True),
    "Smite": spell("priest", use={"cost": {"mp": "2 * god_rank"}}),
}


@pytest.mark.parametrize(
    ("god", "spells", "rank"),
    [
        ("太陽神ティダン", {"Sunny", "Holy"}, 3),
        ("sien", {"Holy"}, 2),
        ("Meigal", {"Vile"}, 1),
        ("オリン", {"Orrin", "Ferry", "Holy"}, 1),
        (None, {"Holy", "Vile"}, 0),
    ],
)
def test_a_god_gives_spells_a_sword_and_a_rank(god, spells, rank):
    sheet = caster({"priest": 1}, god=god)
    assert set(known(DIVINE, sheet)) == {*spells, "Smite"}
    scene = fight(sheet, ogre(), library=DIVINE).when("cast", "mira", spell="Smite", target="ogre", dice=FUMBLE)
    scene.then("mira", mp=39 - 2 * rank)


def test_an_artificer_needs_a_magisphere_of_the_size():
    library = {each: spell("artificer", magispheres=[each]) for each in ("small", "large")}
    assert [*known(library, caster({"artificer": 1}, magispheres=["小"]))] == ["small"]
    assert len(known(library, caster({"artificer": 1}))) == 2


@pytest.mark.parametrize(
    ("school", "metal", "heavy"),
    [
        ("sorcerer", -4, -2),
        ("conjurer", -4, -2),
        ("wizard", -4, -2),
        ("fairy_tamer", -4, 0),
        ("druid", -4, 0),
        ("priest", 0, 0),
        ("warlock", 0, 0),
    ],
)
def test_armour_hinders_each_school_in_its_own_way(school, metal, heavy):
    def bonus(**armor):
        scene = fight(caster({school: 3}, **armor), ogre(), library={"Zap": spell(school)})
        scene.when("cast", "mira", spell="Zap", target="ogre", dice=FUMBLE)
        return scene.events("check_made")[0].total - 2 - 6

    assert [bonus(metal_armor=True, armor_strength=15), bonus(armor_strength=10), bonus(armor_strength=9)] == [
        metal,
        heavy,
        0,
    ]


def test_a_schools_implement_must_be_in_hand():
    magic = {"sorcerer": {"level": 1, "power": 4, "implement": "sword"}}
    scene = fight(hero(mp=9, magic=magic, weapons=[sword()]), ogre()).when("drop", "mira", item="sword")
    scene.refuses("not_holding", "cast", "mira", spell="Energy Bolt", target="ogre")
    with pytest.raises(InvalidInput) as error:
        fight(hero(magic=magic, weapons=[]), ogre())
    assert error.value.place.endswith("magic.sorcerer.implement")


def test_symbolic_lore_works_once_a_day_for_a_name_and_target_and_takes_no_metamagic():
    use = {"mp": 2, "action": "minor", "certain": True, "symbolic_lore": True, "duration": 1}
    guard = {"kind": "spell", "school": "druid", "level": 1, "use": use, "lasting": [{"add": 1, "to": "evasion"}]}
    library = {"Guard/Ox": guard, "Guard/Elk": guard}
    druid = caster({"druid": 1}, feats=["Metamagic: Targets"])
    scene = fight(druid, hero("bram"), ogre(), library=library).when("declare_feat", "mira", feat="Metamagic: Targets")
    scene.refuses("too_many_sections", "cast", "mira", spell="Guard/Ox", targets=["mira", "bram"])
    scene.when("cast", "mira", spell="Guard/Ox", target="bram")
    scene.refuses("had_it_already", "cast", "mira", spell="Guard/Elk", target="bram")
    scene.when("cast", "mira", spell="Guard/Elk", target="mira").then("mira", mp=36)
    bram = SWORD_WORLD.carried(scene.encounter.state, "bram")
    fight(druid, bram, ogre(), library=library).refuses(
        "had_it_already", "cast", "mira", spell="Guard/Ox", target="bram"
    )


@pytest.mark.parametrize(("given", "casters"), [({}, ["head"]), ({"sections": ["body", "tail"]}, ["body", "tail"])])
def test_a_monster_casts_with_its_core_or_with_the_sections_that_its_magic_names(given, casters):
    sections = [section(id="body"), section(id="head", core=True), section(id="tail")]
    wyrm = ogre(mp=40, sections=sections, magic={"sorcerer": {"level": 1, "power": 4, **given}})
    scene = fight(hero(), wyrm, first="foes")
    for each in casters:
        scene.when("cast", "ogre", spell="Energy Bolt", target="mira", dice={"resist": [6, 6], "damage": [1, 1]})
        assert scene.events("major_action_spent")[0].section == each
    scene.refuses("major_action_spent", "cast", "ogre", spell="Energy Bolt", target="mira")

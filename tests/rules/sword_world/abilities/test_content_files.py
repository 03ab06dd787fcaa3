"""How the shipped abilities are found, read when wanted, and told apart where two share a name."""

import tomllib

import pytest

from bolas.encounter.authoring import normal_name
from bolas.replay import narrate
from bolas.rules.sword_world.facts.abilities import library
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import Library, shipped
from bolas.rules.sword_world.facts.abilities.usage import Usage
from tests.ability_list import CONTENT, written
from tests.cast import fight, hero, ogre
from tests.hosts.protocol.client import table
from tests.rules.sword_world.kit import checks


@pytest.fixture
def unread():
    shipped.cache_clear()
    yield lambda: {name for name, each in shipped().index.items() if "in_full" in vars(each)}
    shipped.cache_clear()


def test_what_is_skimmed_agrees_with_each_file_read_whole(unread):
    files = [written(file) for file in sorted(CONTENT.rglob("*.toml"))]
    names = [normal_name(name) for each in files for name in each]
    assert sorted({name for name in names if names.count(name) > 1}) == []
    whole = Library({name: ability for each in files for name, ability in each.items()}).abilities
    for key in library._INDEXED:
        skimmed = {name: getattr(each, key) for name, each in shipped().index.items()}
        assert skimmed == {name: getattr(each, key) for name, each in whole.items()}
    assert dict(shipped().abilities) == dict(whole)


@pytest.mark.parametrize("own", [{}, {"Keen": {"effects": [{"add": 1, "to": "accuracy"}]}}])
def test_a_fight_reads_only_the_spells_that_its_casters_know(unread, own):
    scene = fight(hero(mp=9, magic={"sorcerer": {"level": 3, "power": 6}}), ogre(), library=own)
    scene.when("cast", "mira", spell="エネルギー・ボルト", target="ogre", dice={"casting": [1, 1]})
    assert "エネルギー・ボルト" in narrate(scene.encounter, language="ja")
    spells = (each for name in unread() if (each := shipped().index[name]).kind == "spell")
    read = [each for each in spells if not (each.counters or each.choices_ja)]
    assert {(each.school, each.level) for each in read} == {("sorcerer", 1), ("sorcerer", 2), ("sorcerer", 3)}


def test_of_two_namesakes_a_group_replaces_that_of_its_own_kind():
    spell = Ability(kind="spell", also=("Glide",), use=Usage(mp=1))
    usual = Library({"Glide": Ability(), "Glide (spell)": spell})
    assert usual.find("glide") == "Glide"
    own = {"Glide": Ability(kind="spell", use=Usage(mp=2))}
    usual.check_spellings(own, usual.index)
    both = usual.under(own)
    assert (both.find("glide"), both.abilities["Glide"].use, both.abilities["Glide (spell)"].use.mp) == (
        "Glide",
        None,
        2,
    )


def test_a_spell_with_its_kind_in_brackets_is_cast_by_its_bare_name():
    spell = {"kind": "spell", "school": "ember", "level": 1, "utility": True}
    own = {"Glide (spell)": spell | {"also": ["Glide"], "use": {"mp": 2}}, "Free Glide": spell | {"use": {"mp": 5}}}
    gm = table(hero(mp=9, magic={"ember": {"level": 1, "power": 6}}), ogre(), library=own, dice="auto", seed=1)
    gm("say", line="cast glide")
    assert gm("view")["combatants"]["mira"]["mp"] == 7


LATCH = """
[Latch]
kind = "spell"
school = "sorcerer"
level = 1
utility = true
counters = { keys = { start = 2, ja = "鍵" } }
use = { cost = { mp = 3, keys = 1 }, remind = "A door locks.", remind_ja = "扉が閉まる。" }
"""


@pytest.mark.parametrize("aim", [{}, {"target": "ogre"}])
def test_a_utility_spell_pays_rolls_and_tells_the_gm_in_either_language(aim):
    scene = fight(hero(mp=9, magic={"sorcerer": {"level": 1, "power": 6}}), ogre(), library=tomllib.loads(LATCH))
    scene.when("cast", "mira", spell="Latch", dice={"casting": [3, 4]}, **aim).then("mira", mp=6)
    assert len(checks(scene, "casting")) == 1
    english, japanese = (narrate(scene.encounter, language=each) for each in ("en", "ja"))
    assert "A door locks." in english and "扉" not in english
    assert "扉が閉まる。" in japanese and "door" not in japanese and "鍵：-1" in japanese
    assert "扉" not in narrate(scene.encounter, language="ja", viewer="foes")
    assert "扉が閉まる。" in scene.encounter.describe("Latch", language="ja")
    assert "ja" not in scene.encounter.describe("Latch")

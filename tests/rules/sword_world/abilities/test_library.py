"""A group's own abilities: written as data, carried by the log, and refused as clearly as a sheet is."""

import re
import shutil
import tomllib

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.hosts import read_scenario
from bolas.replay import FileStore, audit, narrate
from bolas.rules.sword_world.facts.abilities.library import of_version_1, shipped
from tests.cast import EXAMPLES, ROOT, fight, hero, ogre
from tests.rules.sword_world.kit import bind, gm

MARSH = tomllib.loads((EXAMPLES / "library/marsh.toml").read_text(encoding="utf-8"))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLES / "library", tmp_path / "library")


def test_a_log_made_with_a_library_needs_it_no_more(bolas, folder):
    ran = bolas("run", folder / "fight.toml", "--log", folder / "log.jsonl")
    assert (ran.status, ran.err) == (0, "")
    (folder / "marsh.toml").unlink()
    store = FileStore(folder / "log.jsonl")
    encounter = Encounter.open(store)
    assert "+ 2 (Heron's Lunge)" in narrate(encounter)
    assert "3（「泥の衣」）" in narrate(encounter, language="ja")
    assert "泥の衣" not in narrate(encounter, language="ja", viewer="party")
    encounter.do({"do": "join", "combatant": ogre("newt", abilities=[{"name": "泥の衣", "value": 4}])})
    encounter.do(
        {"do": "apply_damage", "target": "newt", "amount": 9, "kind": "magic", "element": "fire", "reason": "x"}
    )
    assert encounter.status("newt")["hp"] == 60 - (9 - 4)
    assert audit(store).ok


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            'soften = "halve"',
            'soften = "half"',
            r'marsh.toml:4: Marsh Blood.effects\[1\].soften: "half" is not allowed',
        ),
        (
            'to = "accuracy"',
            'to = "acuracy"',
            r"marsh.toml:14: Heron's Lunge.effects\[1\].to.*Did you mean \"accuracy\"",
        ),
        ("{ grant =", "{ grnt =", r'Marsh Blood.effects\[2\]: This needs one of the keys .* Did you mean "grant"'),
        ('when = "fire"', 'when = "fier"', r'marsh.toml:22: .*Did you mean "fire"'),
        ("declared = true", "", r"Heron's Lunge.lasting: Nothing would begin this"),
        ('ja = "泥の衣"', "ja = ", r"marsh.toml: .*line 23"),
    ],
)
def test_bad_content_names_the_file_the_place_and_the_cause(bolas, folder, old, new, told):
    file = folder / "marsh.toml"
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    ran = bolas("run", folder / "fight.toml")
    assert ran.status == 2
    assert re.search(told, ran.err), ran.err


def test_without_files_the_tables_are_given_inline_and_no_name_twice():
    def read(library):
        return read_scenario({"ruleset": "sw2.0", "library": library, "combatant": [hero(race="marshkin")]})

    assert read(MARSH).warnings == read([MARSH]).warnings == ()
    for library, code in (("marsh.toml", "no_library_files"), ([MARSH, {"mud coat": {}}], "duplicate_id")):
        with pytest.raises(InvalidInput) as raised:
            read(library)
        assert raised.value.code == code


def test_a_slip_in_an_own_name_is_refused_and_a_name_like_a_shipped_one_is_not():
    with pytest.raises(InvalidInput, match='Did you mean "Mud Coat"'):
        fight(hero(), ogre(abilities=["Mud Caot"]), library=MARSH)
    assert fight(hero(feats=["Cleaver"]), ogre(), library={"Cleaver": {}}).encounter.sheets[0].feats == ("Cleaver",)


@pytest.mark.parametrize("name", ["Power Strike", "全力攻撃"])
def test_an_own_ability_replaces_the_shipped_one_of_its_name(name):
    library = {name: {"declared": True, "lasting": [{"add": -5, "to": "evasion"}]}}
    scene = fight(hero(feats=["Power Strike"]), ogre(), library=library)
    scene.when("declare_feat", "mira", feat="Power Strike").then("mira", evasion=2)


def test_any_sheet_may_have_a_racial_trait_by_name():
    scene = fight(hero(), ogre(abilities=["Body of Flame", "Long Breath"]))
    gm(scene, "apply_damage", "ogre", amount=9, kind="magic", element="fire").then("ogre", hp=60)
    bind(scene, "ogre", "neck").then("ogre", breathing="holding")


def test_the_combat_rules_name_no_ability():
    names = {*shipped().abilities, *of_version_1().abilities}
    rules = list((ROOT / "rules/bolas/rules/sword_world/decisions").rglob("*.py"))
    quoted = {text for file in rules for text in re.findall(r'"([^"\n]+)"', file.read_text(encoding="utf-8"))}
    assert len(rules) > 30
    assert quoted & names == set()

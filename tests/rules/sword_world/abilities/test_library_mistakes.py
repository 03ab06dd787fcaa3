"""What a GM gets wrong in a library is refused or warned of, never ignored."""

import pytest

from bolas.encounter import InvalidInput
from bolas.encounter.abilities.library import check_names
from bolas.hosts import read_scenario
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.decisions.abilities.lint import lint
from bolas.rules.sword_world.facts.abilities.library import shipped
from tests.cast import hero, ogre

BONUS = {"add": 2, "to": "damage"}


def load(library, **sheet):
    return read_scenario({"ruleset": "sw2.0", "library": library, "combatant": [hero(race="human", **sheet), ogre()]})


def warned(library, **sheet):
    return [each.code for each in load(library, **sheet).warnings]


@pytest.mark.parametrize(
    ("ability", "code"),
    [
        ({"effects": [{**BONUS, "when": ["sword", "axe"]}]}, "never_together"),
        ({"effects": [{**BONUS, "when": "melee", "unless": "melee"}]}, "never_applies"),
        ({"effects": [{**BONUS, "when": "spell"}]}, "never_applies"),
        ({"effects": [{"add": 2, "to": "accuracy", "when": "critical"}]}, "never_applies"),
        ({"effects": [{"at": "round_end", "heal": 3, "when": "melee"}]}, "never_applies"),
        ({"effects": [{"at": "hit", "do": [{"heal": 2}]}]}, "heals_the_opponent"),
        ({"effects": [{**BONUS, "when": "sword and axe"}]}, "never_together"),
        ({"effects": [{"at": "hit", "leaves": True}]}, "needs_other_key"),
        ({"effects": [{"at": "hit", "heal": 1, "resisted_by": "fortitude"}]}, "needs_other_key"),
        ({"effects": [BONUS], "cooldown": 1}, "needs_other_key"),
        ({"use": {"mp": 1, "heals": True}}, "needs_other_key"),
        ({"kind": "item", "use": {"duration": 3}, "effects": [BONUS]}, "always_on"),
        ({"races": ["dwarv"]}, "new_race"),
        ({"replaces": ["Power Strke"]}, "no_lower_rank"),
        ({"use": {"power": 10, "element": "holy"}}, "unknown_name"),
    ],
)
def test_a_part_that_does_nothing_warns_once(ability, code):
    assert warned({"Zeal": ability}) == [code]


def test_a_replacement_that_misses_its_mark_or_drops_a_key_warns():
    assert warned({"Power Strke": {"effects": [BONUS]}}) == ["replaces_nothing"]
    assert warned({"Power Strike": {"effects": [BONUS]}}) == ["replacement_drops_key"]


@pytest.mark.parametrize("figure", ["value", "dexterity_bonus"])
def test_a_figure_that_the_sheet_lacks_warns(figure):
    assert warned({"Zeal": {"effects": [{"add": figure, "to": "damage"}]}}, abilities=["Zeal"]) == ["figure_lacking"]


@pytest.mark.parametrize(
    ("library", "code"),
    [
        ({"Thorn": {"ja": "棘"}, "Spine": {"ja": "棘"}}, "name_of_another"),
        ({"Zeal": {"also": ["Cleave"]}}, "name_of_another"),
        ({"Zeal": {"effects": [{"spread": 0}]}}, "out_of_range"),
        ({"Zeal": {"effects": [{"at": "hit", "heal": -3}]}}, "out_of_range"),
    ],
)
def test_a_clash_or_an_impossible_number_is_refused(library, code):
    with pytest.raises(InvalidInput) as raised:
        load(library)
    assert raised.value.code == code


def test_a_japanese_namesake_replaces_the_feat_under_both_names():
    library = {"Big Swing": {"ja": "全力攻撃", "kind": "feat", "declared": True, "effects": [{**BONUS, "add": 6}]}}
    for name in ("全力攻撃", "Power Strike", "Big Swing"):
        sheet = load(library, feats=[name]).start().state["mira"].sheet
        assert sheet.definitions["Power Strike"].effects[0].add == (6,)


@pytest.mark.parametrize(
    ("library", "typed"),
    [
        ({"Zeal": {"also": ["Morale"], "effects": [BONUS]}}, "Morale"),
        ({"Ballad": {"ja": "モラル", "effects": [BONUS]}}, "モラル"),
        ({"Morale": {"effects": [BONUS]}, "Pluck": {"ja": "モラル", "effects": [{**BONUS, "add": 9}]}}, "Morale"),
        ({"Pluck": {"ja": "モラル", "effects": [BONUS]}, "Morale": {"effects": [{**BONUS, "add": 9}]}}, "Pluck"),
    ],
)
def test_a_name_that_was_shipped_later_stays_the_groups_own(library, typed):
    definitions = load(library, abilities=[typed]).start().state["mira"].sheet.definitions
    assert [each.effects[0].add for each in definitions.values() if each.kind == "skill"] == [(2,)]


def test_a_name_like_one_that_was_shipped_later_only_warns():
    assert warned({}, abilities=["Ballads"]) == ["unknown_name"]


def test_the_shipped_abilities_raise_no_doubt_and_cannot_be_changed():
    assert list(map(str, lint(shipped().abilities, shipped()))) == []
    shipped().check_spellings(shipped().abilities, shipped().index)
    for ability in shipped().abilities.values():
        check_names(LANGUAGE, ability, shipped().index.values(), ())
    with pytest.raises(TypeError):
        del shipped().abilities["Power Strike"]


def test_a_feat_that_needs_magic_warns_on_a_sheet_with_none():
    assert warned({}, feats=["Mana Strike"]) == ["figure_lacking"]


@pytest.mark.parametrize("name", ["Fury", "Rage", "Hurry", "Rally", "Jolt", "Frost", "Reed Lash"])
def test_a_new_name_is_not_taken_for_a_slip(name):
    assert warned({name: {"effects": [BONUS]}}) == []


@pytest.mark.parametrize(
    ("more", "codes"), [({}, ["certain_is_resisted"]), ({"resist": "none"}, []), ({"standard_value": 16}, [])]
)
def test_a_certain_use_that_every_foe_would_resist_is_told(more, codes):
    assert warned({"Last Chord": {"use": {"certain": True, "damage": "2d", **more}}}) == codes

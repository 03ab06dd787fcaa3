"""A group's own abilities that set each other off, and those that could never work."""

import re

import pytest

from tests.cast import ogre
from tests.rules.sword_world.kit import HIT, MISS, beast, legal, mira

SCENARIO = 'ruleset = "sw2.0"\nlibrary = "own.toml"\n'


def test_abilities_that_answer_each_other_stop_after_eight(play):
    library = {"Thorns": {"ja": "棘", "effects": [{"at": "damaged", "harm": 1}]}}
    scene = play(mira(abilities=["Thorns"]), beast("Thorns"), library=library).when(
        "attack", "mira", target="ogre", dice=HIT
    )
    scene.then("mira", hp=36).then("ogre", hp=60 - 8 - 4)
    assert [each.limit for each in scene.events("chain_cut")] == [8]


def test_a_chain_that_forks_shares_the_limit(play):
    library = {"Spite": {"ja": "怨み", "effects": [{"at": "damaged", "harm": 1, "on_self": True}] * 3}}
    scene = play(mira(), beast("Spite"), library=library).when("attack", "mira", target="ogre", dice=HIT)
    assert len(scene.then("ogre", hp=60 - 8 - 8).events("chain_cut")) == 1


def test_attacks_that_earn_attacks_stop_after_twelve(play):
    library = {"Flurry": {"ja": "乱打", "effects": [{"extra": "attack", "times": 99}]}}
    scene = play(mira("Flurry"), ogre(), library=library)
    for _ in range(13):
        scene.when("attack", "mira", target="ogre", dice=MISS)
    assert [each.limit for each in scene.events("chain_cut")] == [12]
    assert legal(scene, "mira", "attack") == []


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ('{ at = "hit" }', "This needs verbs under do"),
        ('{ at = "miss", hold = true }', "a hold needs a hit"),
        ('{ at = "hit", harm = 1, squeeze = 2 }', '"hold"'),
        ('{ at = "hit", harm = "lvel" }', 'Did you mean "level"'),
        ('{ extra = "attack", after = "parry" }', '"parry" is not allowed'),
        ('{ extra = "attack", next = "kik" }', 'Did you mean "kick"'),
        ('{ has_attack = "kick", power = 101, critical = 12 }', "101"),
        ('{ procedure = "conter" }', '"counter"'),
        ('{ add = 1, to = "chosen" }', '"chosen" goes only'),
    ],
)
def test_bad_content_names_the_file_the_place_and_the_cause(bolas, tmp_path, effect, told):
    (tmp_path / "own.toml").write_text(f"[Spines]\neffects = [{effect}]\n", encoding="utf-8")
    (tmp_path / "fight.toml").write_text(SCENARIO, encoding="utf-8")
    ran = bolas("run", tmp_path / "fight.toml")
    assert ran.status == 2
    assert re.search(rf"own.toml:1: Spines.effects.*{re.escape(told)}", ran.err), ran.err

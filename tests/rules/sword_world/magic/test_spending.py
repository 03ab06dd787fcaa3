"""A use whose user chooses how much to spend, one of a group a turn, several named targets, and `works_when`."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import hero, ogre
from tests.rules.sword_world.kit import checked_fight, legal, mistake, refusal

SURE = {"certain": True, "resist": "none", "action": "minor"}
JOLT = {"use": SURE | {"spend": [1, 3], "cost": {"mp": "1 + value"}, "do": [{"harm": "2 * value"}]}}


def adept(*others, **library):
    named = {name: each | {"ja": "技" + "一二三"[number]} for number, (name, each) in enumerate(library.items())}
    return checked_fight(hero(abilities=list(named), mp=5), ogre(), *others, library=named)


def test_the_amount_chosen_sets_the_cost_and_the_effect():
    scene = adept(Jolt=JOLT).when("use", "mira", ability="Jolt", target="ogre", spend=2)
    assert scene.then("mira", mp=2).hurt() == [("ogre", 4)]
    assert [each.spend for each in legal(scene, "mira", "use")] == [1]
    assert refusal(scene, "use", "mira", ability="Jolt", target="ogre", spend=2)[0] == "not_enough_mp"
    assert mistake(scene, "use", "mira", ability="Jolt", target="ogre", spend=4)[:2] == ("out_of_range", "spend")
    assert scene.when("use", "mira", ability="Jolt", target="ogre").then("mira", mp=0).hurt() == [("ogre", 2)]


def test_what_lasts_keeps_the_amount_and_a_wide_choice_is_asked_as_a_number():
    use = SURE | {"spend": [0, 9], "cost": {"mp": "value"}, "target": "self", "duration": 2}
    scene = adept(Shell={"use": use, "lasting": [{"add": "value", "to": "defense", "when": "hp > 0"}]})
    (action,) = (each for each in scene.encounter.actions("mira") if each.command.do == "use")
    assert [(each.name, each.low, each.high) for each in action.arguments] == [("spend", 0, 9)]
    scene.when("use", "mira", ability="Shell", spend=5).then("mira", mp=0, defense=4 + 5)


def test_a_turn_allows_one_use_of_a_group():
    use = {"use": SURE | {"group": "trick", "do": [{"harm": 1}]}}
    scene = adept(Poke=use, Prod=use).when("use", "mira", ability="Poke", target="ogre")
    scene.refuses("one_of_a_group", "use", "mira", ability="Prod", target="ogre")
    scene.until("mira", 1).when("use", "mira", ability="Prod", target="ogre")
    assert mistake(scene, "use", "mira", ability="Prod", target="ogre", spend=1)[0] == "argument_not_taken"


def test_up_to_takes_named_targets_at_one_cost_and_works_when_may_leave_none():
    use = SURE | {"up_to": 2, "mp": 2, "works_when": "mp >= 5", "do": [{"harm": 3}]}
    scene = adept(ogre("b"), ogre("c"), Sparks={"use": use})
    scene.refuses("too_many_sections", "use", "mira", ability="Sparks", targets=["ogre", "b", "c"])
    scene.when("use", "mira", ability="Sparks", targets=["ogre", "c"]).then("mira", mp=3)
    assert scene.hurt() == [("ogre", 3), ("c", 3)]
    assert scene.when("use", "mira", ability="Sparks", target="b").then("mira", mp=1).hurt() == []


@pytest.mark.parametrize("keys", [{"spend": [3, 1]}, {"spend": [1]}, {"up_to": 2, "area": 5}])
def test_keys_that_make_no_sense_are_refused(keys):
    with pytest.raises(InvalidInput) as raised:
        adept(Jolt={"use": JOLT["use"] | keys})
    assert raised.value.place.endswith(next(iter(keys)))

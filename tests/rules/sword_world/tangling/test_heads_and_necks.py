"""Which sections have a head and a neck, and moving a binding between sections."""

import pytest

from tests.cast import fight, hero, ogre, section
from tests.rules.sword_world.kit import bind, gm, hydra, mistake, refusal


def can_be_caught(sections, location):
    found = []
    for each in sections:
        command = {"target": "ogre", "target_section": each["id"], "aim": location}
        actions = fight(hero(), ogre(sections=sections)).encounter.legal_actions("mira", "attack")
        found += [each["id"]] * any(command.items() <= vars(action).items() for action in actions)
    return found


@pytest.mark.parametrize("location", ["head", "neck"])
@pytest.mark.parametrize(
    ("uses", "with_heads"),
    [
        (["arm", "head", "wings", "tail"], ["head"]),
        (["arm", "wings", "tail"], ["arm"]),
        (["wings", "tail"], ["wings", "tail"]),
    ],
)
def test_only_a_head_section_has_a_head_and_a_neck_or_else_the_trunk(uses, with_heads, location):
    assert can_be_caught([section(each, uses=each) for each in uses], location) == with_heads


@pytest.mark.parametrize(
    ("move", "landed"),
    [
        ({"location": "legs"}, "trunk"),
        ({"location": "neck"}, "head"),
        ({"location": "head"}, "head"),
        ({"location": "torso", "section": "tail"}, "tail"),
    ],
)
def test_a_moved_binding_goes_to_the_section_named_or_to_the_one_with_the_head(move, landed):
    scene = gm(bind(fight(hero(), hydra()), "hydra", "torso", "mira", section="trunk"), "move_binding", "hydra", **move)
    scene.then("hydra", bindings=[{"location": move["location"], "section": landed, "holder": "mira"}])


def test_a_binding_cannot_be_moved_to_a_neck_or_a_section_that_is_not_there():
    scene, move = bind(fight(hero(), hydra()), "hydra", "torso"), {"target": "hydra", "location": "neck", "reason": "x"}
    assert refusal(scene, "move_binding", section="tail", **move)[0] == "no_such_location"
    assert mistake(scene, "move_binding", section="wing", **move)[:2] == ("unknown_section", "section")

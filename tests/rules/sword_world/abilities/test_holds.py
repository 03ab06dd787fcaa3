"""A monster's hold, which goes through the same machine as a whip's."""

import pytest

from tests.cast import hero, ogre, sword, whip
from tests.rules.sword_world.kit import (
    BOW,
    EVADED,
    HIT,
    MISS,
    STRUCK,
    beast,
    bind,
    drake,
    gm,
    legal,
    mira,
    named,
    rolls,
)

UNOPPOSED = {"damage": [3, 4]}
FREE = {"entanglement": "free", "can_move": True, "bound": []}
HELD = {"entanglement": "held", "can_move": False, "bound": ["hold"]}


def seized(play, skill="Entanglement", victim=None, **options):
    """Have the drake's body take hold of Mira with one hit, which leaves her 31 HP."""
    scene = play(victim or mira(), hero("bram"), drake({"name": skill, "section": "body"}), first="foes", **options)
    return scene.when("attack", "ogre", section="body", target="mira", dice=STRUCK).then("mira", **HELD)


@pytest.mark.parametrize("options", [{}, {"edition": "2.5"}, {"tangling": False}])
def test_entanglement_hinders_and_then_hits_without_a_roll(play, options):
    scene = seized(play, "絡みつき", **options).then("mira", evasion=5).end_turns("ogre")
    scene.refuses("held_fast", "move", "mira", pace="normal")
    assert named(scene.when("attack", "mira", target="ogre", dice=MISS), "accuracy") == [("Entanglement", -2)]
    scene.end_turns("mira", "bram").refuses("holds_another", "attack", "ogre", section="body", target="bram")
    scene.when("attack", "ogre", target="mira", dice=UNOPPOSED).then("mira", hp=22, **HELD)
    assert rolls(scene) == ["ogre damage"]
    scene.when("attack", "ogre", target="bram", dice=STRUCK).then("bram", **FREE)


def test_two_holds_are_one_penalty_and_two_escapes(play):
    scene = play(mira(), drake("Entanglement"), first="foes")
    scene.when("attack", "ogre", section="head", target="mira", dice=STRUCK)
    scene.when("attack", "ogre", section="body", target="mira", dice=STRUCK).then("mira", evasion=5).end_turns("ogre")
    assert len(legal(scene, "mira", "escape")) == 2
    scene.when("escape", "mira", dice={"escape": [5, 5]}).then("mira", evasion=5, **HELD)


def test_a_hold_hits_by_itself_only_from_the_next_turn(play):
    scene = play(mira(), beast("Entanglement", "Double Attack"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK).when("attack", "ogre", target="mira", dice=EVADED)
    scene.then("mira", hp=31, **HELD)


@pytest.mark.parametrize(("roll", "after"), [([3, 4], FREE), ([3, 3], HELD)])
def test_escape_is_a_major_action_that_must_reach_the_fixed_accuracy(play, roll, after):
    scene = seized(play).end_turns("ogre").when("escape", "mira", dice={"escape": roll}).then("mira", **after)
    assert legal(scene, "mira", "attack") == legal(scene, "mira", "escape") == []


def test_t26_a_bound_torso_hinders_an_escape_and_outlasts_it(play):
    scene = bind(seized(play), "mira", "torso").end_turns("ogre").when("escape", "mira", dice={"escape": [3, 4]})
    scene.then("mira", entanglement="held").end_turns("mira", "bram", "ogre")
    scene.when("escape", "mira", dice={"escape": [4, 4]}).then("mira", entanglement="loose", bound=["torso"])


def test_a_hold_is_neither_taken_off_nor_tugged_at(play):
    scene = seized(play).end_turns("ogre").refuses("must_escape", "remove_binding", "mira")
    scene.refuses("no_line", "tug_of_war", "mira", target="ogre").refuses("not_in_a_hold", "escape", "bram")


@pytest.mark.parametrize(("do", "how"), [("let_go", {"target": "mira"}), ("drop", {"item": "body"})])
def test_letting_go_is_a_minor_action(play, do, how):
    scene = seized(play).end_turns("ogre", "mira", "bram")
    assert legal(scene, "ogre", do)
    scene.when(do, "ogre", **how).then("mira", evasion=7, **FREE)
    scene.when("attack", "ogre", section="body", target="bram", dice=STRUCK).then("bram", **HELD)


@pytest.mark.parametrize(("section", "after"), [("body", FREE), ("head", FREE), ("wing", HELD)])
def test_a_hold_ends_when_its_section_or_the_monster_falls(play, section, after):
    gm(seized(play), "apply_damage", "ogre", section=section, amount=99).then("mira", **after)


def test_a_hold_ends_with_its_victims_life(play):
    scene = gm(seized(play), "apply_damage", "mira", amount=99, dice={"death": [1, 2]}).then(
        "mira", entanglement="free"
    )
    scene.end_turns("ogre", "bram").when("attack", "ogre", section="body", target="bram", dice=EVADED)


@pytest.mark.parametrize("skill", ["捕獲", "抱え込み"])
@pytest.mark.parametrize(("first", "second"), [(STRUCK, STRUCK), (STRUCK, EVADED), (EVADED, STRUCK)])
def test_capture_and_hug_need_both_hits(play, skill, first, second):
    scene = play(mira(), beast(skill, "Double Attack"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=first).then("mira", **FREE)
    scene.when("attack", "ogre", target="mira", dice=second).then(
        "mira", evasion=7, **HELD if first == second else FREE
    )


def test_hits_on_two_victims_capture_neither(play):
    scene = play(mira(), hero("bram"), beast("Capture", "Double Attack", "Twin Strike"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK).when("attack", "ogre", target="bram", dice=STRUCK)
    scene.then("mira", **FREE).then("bram", **FREE)


@pytest.mark.parametrize(
    ("entry", "dice", "dealt"),
    [
        ({"name": "Capture"}, [UNOPPOSED] * 2, 18),
        ({"name": "Hug"}, [UNOPPOSED], 9),
        ({"name": "Hug", "value": 15}, [{}], 11),
        ({"name": "Hug", "damage": "2d+10"}, [UNOPPOSED], 13),
    ],
)
def test_what_a_hold_does_on_later_turns(play, entry, dice, dealt):
    scene = play(mira(hp=60), beast(entry, "Double Attack"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK).when("attack", "ogre", target="mira", dice=STRUCK)
    assert bool(legal(scene.end_turns("ogre"), "mira", "attack")) == (entry["name"] == "Capture")
    scene.end_turns("mira")
    for each in dice:
        scene.when("attack", "ogre", target="mira", dice=each)
    assert legal(scene.then("mira", hp=42 - dealt), "ogre", "attack") == []


def test_a_clutch_leaves_melee_only_against_the_section_that_holds(play):
    scene = seized(play, "鷲掴み", mira(weapons=[sword(), BOW])).end_turns("ogre")
    assert [each.target_section for each in legal(scene, "mira", "attack") if each.weapon == "sword"] == ["body"]
    scene.refuses("forbidden", "attack", "mira", target="ogre", target_section="head")
    scene.when("attack", "mira", target="ogre", target_section="head", weapon="bow", dice=HIT)


def test_whoever_covers_is_held_instead(play):
    scene = play(mira("Cover"), hero("bram"), beast("Entanglement")).when(
        "declare_feat", "mira", feat="Cover", target="bram"
    )
    scene.end_turns("mira", "bram").when("attack", "ogre", target="bram", dice=UNOPPOSED)
    scene.then("mira", **HELD).then("bram", **FREE)


def test_a_victim_can_whip_its_holder_and_a_tug_does_not_break_the_hold(play):
    scene = seized(play, victim=mira(weapons=[whip()])).end_turns("ogre")
    scene.when("attack", "mira", target="ogre", aim="torso", dice=HIT).then("ogre", entanglement="held")
    scene.end_turns("mira", "bram", "ogre").when("tug_of_war", "mira", target="ogre", dice={"tug": [6, 6]})
    scene.then("ogre", posture="prone").then("mira", **HELD)


def test_t10_what_cannot_be_entangled_cannot_be_held(play):
    scene = play(ogre("blob", side="party", name="Blob"), beast("Entanglement"), first="foes")
    scene.when("attack", "ogre", target="blob", dice=UNOPPOSED).then("blob", hp=51, **FREE)

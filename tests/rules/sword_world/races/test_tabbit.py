import pytest

from tests.rules.sword_world.kit import by_level, check, duel, gm, refusal


def sense(scene, tn=15):
    return scene.when("danger_sense", target="mira", tn=tn, dice={"danger_sense": [3, 4]})


@by_level("keen", "", "", ", trait.keen_sense 4")
def test_r13_r14_sixth_sense_is_level_and_intelligence_once_with_4_more_from_level_11(level, improved, keen):
    scene = sense(duel("tabbit", level, improved, intelligence_bonus=3))
    assert check(scene, "danger_sense") == f"dice 7, trait.sixth_sense {level + 3}{keen}"


@pytest.mark.parametrize(("trained", "base"), [(13, "trait.sixth_sense 14"), (14, "danger_sense 14")])
def test_r14_the_better_base_is_used_and_the_4_goes_on_either(trained, base):
    scene = sense(duel("tabbit", 11, intelligence_bonus=3, danger_sense=trained))
    assert check(scene, "danger_sense") == f"dice 7, {base}, trait.keen_sense 4"


@pytest.mark.parametrize(("tn", "passed"), [(15, True), (16, False)])
def test_meeting_the_target_number_passes(tn, passed):
    (tried,) = sense(duel("tabbit", intelligence_bonus=3), tn).events("target_number_tried")
    assert (tried.who, tried.purpose, tried.target_number, tried.passed) == ("mira", "danger_sense", tn, passed)


def test_another_race_has_only_its_training_and_takes_the_usual_penalties():
    scene = sense(gm(duel("elf", 11, intelligence_bonus=3), "set_posture", "mira", posture="prone"))
    assert check(scene, "danger_sense") == "dice 7, danger_sense 0, posture.prone -2"


def test_the_4_is_for_no_other_check():
    duel("tabbit", 11).then("mira", evasion=7)


def test_only_a_conscious_character_senses_danger():
    scene = gm(duel("tabbit"), "set_vitality", "mira", vitality="unconscious")
    assert refusal(scene, "danger_sense", target="mira", tn=9) == ("unconscious", {"who": "mira"})
    assert refusal(scene, "danger_sense", target="ogre", tn=9) == ("not_a_character", {"who": "ogre"})

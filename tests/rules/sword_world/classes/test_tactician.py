"""Stratagems, their ranks, edge and maneuvers."""

import pytest

from tests.cast import hero, ogre, sword
from tests.rules.sword_world.kit import SEVEN, check, checked_fight, gm, legal, mage

OFFENSE = [
    f"Surging Offense {each}" for each in ("I", "II: Raging Flame", "III: Roaring Flame", "IV: Blaze", "V: Hellfire")
]


def army(*learnt, edge=0, others=None, foe=None, options=None, **changes):
    figures = {
        "classes": {"tactician": 10},
        "abilities": list(learnt),
        "counters": {"edge": edge},
        "weapons": [sword()],
    }
    return checked_fight(
        mage("kai", **figures, **changes), *([hero()] if others is None else others), foe or ogre(), **options or {}
    )


def order(scene, name, **arguments):
    return scene.when("use", "kai", ability=name, **arguments)


def test_five_rounds_of_offense_climb_the_ranks_and_earn_the_edge_that_the_last_spends():
    scene = army(*OFFENSE)
    for name, bonus, edge in zip(OFFENSE, (1, 2, 3, 3, 6), (1, 2, 3, 5, 0), strict=True):
        assert legal(scene, "kai", "use")[-1].ability == name
        order(scene, name).then("kai", counters={"edge": edge}, effects=[]).until("mira").strike()
        assert scene.sums() == [f"5 7 {bonus}({name}) -4"]
        gm(scene, "apply_healing", "ogre", amount=20).until("kai", 1)


def test_another_type_opens_one_rank_lower_and_a_silent_round_leaves_only_the_first():
    scene = army(*OFFENSE, "鉄壁の防陣Ⅰ", "鉄壁の防陣Ⅱ：鉄鎧", "Ironclad Defense III: Steel Armor")
    order(scene, OFFENSE[0]).refuses("one_of_a_group", "use", "kai", ability="Ironclad Defense I")
    order(scene.until("kai", 1), OFFENSE[1]).until("kai", 1)
    scene.refuses("step_too_high", "use", "kai", ability="Ironclad Defense II: Iron Armor")
    order(scene, OFFENSE[2]).until("kai", 1).refuses("step_too_high", "use", "kai", ability="鉄壁の防陣Ⅲ：鋼鎧")
    order(scene, "Ironclad Defense II: Iron Armor").then("mira", defense=4 + 2).until("kai", 2)
    assert [each.ability for each in legal(scene, "kai", "use")] == [OFFENSE[0], "Ironclad Defense I"]


def test_an_inspirational_stratagem_bridges_the_types():
    scene = order(army("Ironclad Defense I", "Great Challenge", OFFENSE[2]), "Ironclad Defense I").until("kai", 1)
    order(scene, "Great Challenge").then("kai", evasion=7 - 3, counters={"edge": 0}).then("mira", evasion=7 + 1)
    order(scene.until("kai", 1), OFFENSE[2])


@pytest.mark.parametrize(("earshot", "edge"), [({}, 0), ({"earshot": 10}, 1)])
def test_edge_grows_only_if_someone_within_earshot_benefits(earshot, edge):
    scene = army(
        "Ironclad Defense I", others=[hero(position=[0, 8])], position=[0, 0], options={"distances": True}, **earshot
    )
    order(scene, "Ironclad Defense I").then("kai", counters={"edge": edge}).then("mira", defense=4 + edge)


def test_stratagems_never_stack():
    scene = army(OFFENSE[0], others=[hero("bren", abilities=["Ironclad Defense I"]), hero()])
    order(scene, OFFENSE[0]).until("bren").when("use", "bren", ability="Ironclad Defense I")
    scene.then("mira", effects=["Ironclad Defense I"])


def test_flowing_fortunes_i_serves_one_evasion():
    scene = order(army("Flowing Fortunes I"), "Flowing Fortunes I").until("ogre").bite()
    assert check(scene.then("mira", effects=[]), "evasion") == "dice 3, evasion 7, effect(Flowing Fortunes I) 1"


def test_finding_flaws_adds_to_a_weak_point_once_it_is_known():
    foe = ogre(reputation=5, weak_point={"value": 9, "against": "physical", "bonus": 2})
    scene = army("Finding Flaws", others=[hero(classes={"sage": 1}, knowledge=3)], foe=foe)
    assert order(scene, "Finding Flaws").until("mira").strike().hurt() == [("ogre", 8)]
    scene.when("identify", "mira", target="ogre", dice={"knowledge": SEVEN}).until("kai", 1)
    assert order(scene, "Finding Flaws").until("mira").strike().hurt() == [("ogre", 8 + 2 + 1)]


def test_injury_assessment_adds_5_to_healing():
    scene = army("Godspeed Stance", "Injury Assessment", others=[hero(current_hp=1)])
    order(order(scene, "Godspeed Stance").until("kai", 1), "Injury Assessment")
    scene.cast("Cure Wounds", "mira", "kai", dice={"damage": SEVEN}).then("mira", hp=1 + 3 + 6 + 5)


def test_a_maneuver_goes_beside_a_stratagem_once_a_round_and_serves_one_attack():
    scene = order(army(OFFENSE[0], "陣率：慮外なる烈撃Ⅰ", "Foresight I", edge=5), OFFENSE[0])
    order(scene, "Unexpected Blow I").refuses("one_of_a_group", "use", "kai", ability="Foresight I").strike("kai")
    assert check(scene, "accuracy") == "dice 7, accuracy 8, effect(Unexpected Blow I) 2"
    assert scene.then("kai", effects=[], counters={"edge": 3}).hurt() == [("ogre", 8 + 2)]


def test_efficiency_serves_one_spell():
    scene = order(army("Efficiency II", edge=5), "Efficiency II").cast(
        "Energy Bolt", "ogre", "kai", dice={"damage": SEVEN}
    )
    assert scene.then("kai", effects=[]).hurt() == [("ogre", 3 + 6 + 7)]


def test_edge_is_lost_on_fainting():
    scene = gm(army(OFFENSE[0], edge=4, current_hp=1), "apply_damage", "kai", amount=1, dice={"death": SEVEN})
    scene.then("kai", counters={"edge": 0})


def test_strategic_ingenuity_rolls_initiative_with_intelligence():
    kai = hero("kai", classes={"tactician": 3}, intelligence_bonus=4, initiative=5, abilities=["陣率：軍師の知略"])
    scene = checked_fight(kai, ogre(), first=None, seed="a", typed_dice=False)
    (made,) = (each for each in scene.encounter.events() if each.type == "check_made" and each.who == "kai")
    assert made.terms[-1].value == 3 + 4 + 1

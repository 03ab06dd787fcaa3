"""Initiative, turns, actions, paces and lying prone."""

import pytest

from bolas.encounter.model.events import Effect, EffectAdded, Modifier
from bolas.rules.sword_world.facts.events import MajorActionSpent, Moved
from tests.cast import fight, hero, ogre, sword
from tests.rules.sword_world.kit import (
    SURE_HIT,
    bolt,
    check,
    checked_fight,
    checks,
    gm,
    hydra,
    refusal,
    rival,
    rolls,
)

SWORD_AT_OGRE = {"target": "ogre", "weapon": "sword"}


def opening(*combatants, **faces):
    return fight(*combatants, first=None, dice={"initiative": faces})


def first_side(*combatants, **faces):
    return opening(*combatants, **faces).encounter.state.side


@pytest.mark.parametrize(("faces", "side"), [([3, 4], "foes"), ([4, 4], "party")])
def test_meeting_the_best_monsters_initiative_wins_it(faces, side):
    scene = opening(ogre(initiative=9), hydra(initiative=11), hero(initiative=3), mira=faces)
    assert checks(scene, "initiative") == ["initiative 9", "initiative 11", f"dice {sum(faces)}, initiative 3"]
    assert scene.encounter.state.side == side


def test_one_character_reaching_the_number_is_enough():
    assert (
        first_side(ogre(initiative=11), hero(initiative=3), hero("bren", initiative=1), mira=[1, 2], bren=[5, 5])
        == "party"
    )


def test_double_sixes_do_not_win_initiative_but_double_ones_lose_it():
    assert first_side(hero(initiative=3), ogre(initiative=16), mira=[6, 6]) == "foes"
    assert opening(hero(initiative=20), ogre(), mira=[1, 1]).then("mira", xp=50).encounter.state.side == "foes"


def test_the_untrained_may_sit_out_only_beside_a_scout():
    cast = hero(initiative=3), hero("bren"), ogre(initiative=11)
    assert rolls(opening(*cast, mira=[1, 2])) == ["mira initiative"]
    assert first_side(*cast, mira=[1, 2], bren=[6, 5]) == "party"
    assert first_side(*cast, mira=[1, 2], bren=[5, 5]) == "foes"
    for lone in ([hero()], [hero(initiative=1)]):
        with pytest.raises(Exception, match=r"dice\.initiative"):
            opening(*lone, ogre())


@pytest.mark.parametrize("tied", [[3, 3], [1, 1]])
def test_characters_who_tie_roll_again(tied):
    assert first_side(hero(), rival(), mira=[*tied, 1, 2], rook=[*tied, 2, 2]) == "foes"


def test_monsters_who_tie_go_in_the_order_listed_and_one_side_rolls_nothing():
    assert first_side(ogre(initiative=9), hydra(side="wild", initiative=9)) == "foes"
    assert first_side(ogre(initiative=9), hydra(side="wild", initiative=10)) == "wild"
    assert first_side(hero()) == "party"


def test_a_side_acts_in_any_order_one_turn_at_a_time_and_initiative_is_not_rolled_again():
    scene = opening(hero(), hero("bren"), ogre(), mira=[3, 3], bren=[3, 3]).refuses("not_your_turn", "end_turn", "ogre")
    scene.when("move", "bren", pace="limited").refuses("turn_in_progress", "end_turn", "mira").end_turns("bren")
    scene.refuses("already_acted", "end_turn", "bren").end_turns("mira", "ogre")
    assert (scene.encounter.state.round, scene.encounter.state.side) == (2, "party")


def test_a_turn_is_one_move_then_one_major_action():
    scene = fight().when("move", "mira", pace="normal")
    assert (scene.events("moved"), scene.events("effect_added")) == ([Moved("mira", "normal")], [])
    assert refusal(scene, "move", "mira", pace="limited") == ("already_moved", {"who": "mira"})
    assert scene.when("attack", "mira", **SWORD_AT_OGRE, dice=SURE_HIT).events("major_action_spent") == [
        MajorActionSpent("mira", "body")
    ]
    assert refusal(scene, "attack", "mira", **SWORD_AT_OGRE) == ("major_action_spent", {"who": "mira"})
    scene.when("drop", "mira", item="whip").when("pick_up", "mira", item="whip").end_turns("mira", "ogre")
    scene.when("attack", "mira", **SWORD_AT_OGRE, dice=SURE_HIT)
    assert refusal(scene, "move", "mira", pace="limited") == ("move_comes_first", {"who": "mira"})


def test_a_full_move_leaves_no_major_action_and_costs_four_evasion_until_the_next_turn():
    scene = fight().when("move", "mira", pace="full")
    assert scene.events("effect_added") == [
        EffectAdded("mira", Effect("full_move", "mira", 2, (Modifier("evasion", -4),)))
    ]
    assert refusal(scene, "attack", "mira", **SWORD_AT_OGRE) == ("after_full_move", {"who": "mira"})
    scene.end_turns("mira", "ogre").then("mira", evasion=3).when("begin_turn", "mira").then("mira", evasion=7)


@pytest.mark.parametrize("category", ["bow", "crossbow", "blowgun", "gun"])
def test_shooting_needs_a_limited_move(category):
    def moved(pace):
        return fight(hero(weapons=[sword(category=category)]), ogre()).when("move", "mira", pace=pace)

    assert refusal(moved("normal"), "attack", "mira", target="ogre") == ("after_normal_move", {"who": "mira"})
    assert moved("limited").when("attack", "mira", target="ogre", dice=SURE_HIT).events("attack_hit")


def test_spells_need_a_limited_move_but_breath_and_throwing_do_not():
    def moved():
        mage = hero(mp=5, spells=[bolt(), bolt(id="flame", breath=True)], weapons=[sword(thrown=True)])
        return fight(mage, ogre()).when("move", "mira", pace="normal")

    moved().refuses("after_normal_move", "cast", "mira", spell="bolt", target="ogre")
    moved().when("cast", "mira", spell="flame", target="ogre", dice={"casting": [1, 1]}).then("mira", mp=0)
    moved().when("attack", "mira", target="ogre", dice=SURE_HIT).then("ogre", hp=56)


def test_the_prone_cannot_move_and_act_at_two_less():
    scene = gm(fight(), "set_posture", "mira", posture="prone").then("mira", can_move=False, evasion=5, defense=4)
    assert refusal(scene, "move", "mira", pace="limited") == ("must_stand", {"who": "mira"})
    scene.when("attack", "mira", **SWORD_AT_OGRE, dice=SURE_HIT).then("ogre", hp=56)
    assert check(scene, "accuracy") == "dice 11, accuracy 8, posture.prone -2"


def test_standing_up_restores_movement_at_once_but_the_penalty_lasts_the_turn():
    scene = gm(fight(), "set_posture", "mira", posture="prone").when("stand_up", "mira").then("mira", posture="rising")
    assert refusal(scene, "stand_up", "mira") == ("not_prone", {"who": "mira"})
    scene.when("move", "mira", pace="normal").when("attack", "mira", **SWORD_AT_OGRE, dice=SURE_HIT)
    assert check(scene, "accuracy") == "dice 11, accuracy 8, posture.rising -2"
    scene.end_turns("mira").then("mira", posture="standing", evasion=7)


def test_lying_prone_does_not_hinder_resistance():
    scene = gm(fight(hero(mp=5, spells=[bolt(resist="neg")]), ogre()), "set_posture", "ogre", posture="prone")
    assert (
        check(scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [1, 2]}), "resist")
        == "fixed 7, willpower 7"
    )


def test_a_newcomer_acts_with_their_side():
    scene = fight().end_turns("mira").when("join", combatant=hydra()).then("hydra", hp=60, turn="waiting")
    assert scene.end_turns("ogre").encounter.next_actors() == ["hydra"]


def test_the_fight_ends_when_one_side_is_left_and_goes_on_if_another_comes():
    scene = fight().when("leave", target="ogre")
    assert (scene.encounter.state.over, scene.encounter.state.winner) == (True, "party")
    scene.refuses("fight_over", "end_turn", "mira").when("join", combatant=hydra())
    scene.refuses("left_the_fight", "attack", "mira", **SWORD_AT_OGRE).end_turns("mira", "hydra")


def test_the_gm_can_end_the_fight():
    assert (
        fight().when("end_fight", winner="foes").refuses("fight_over", "end_turn", "mira").encounter.state.winner
        == "foes"
    )


def test_one_who_got_up_in_the_fights_last_turn_is_steady_when_it_resumes():
    scene = fight().when("set_posture", target="mira", posture="prone", reason="slips").when("stand_up", "mira")
    scene.when("apply_damage", target="ogre", amount=60, reason="rockfall").then("mira", posture="rising")
    scene.when("set_vitality", target="ogre", vitality="conscious", reason="feigning")
    scene.then("mira", posture="standing", evasion=7)


def test_double_6s_count_as_12_for_initiative():
    scene = fight(ogre(initiative=12), hero(initiative=0), first=None, dice={"initiative": [6, 6]})
    assert scene.encounter.state.side == "party"


def test_monsters_that_tie_on_initiative_go_in_the_order_listed():
    assert fight(ogre("wolf", side="wild"), ogre(), first=None).encounter.state.side == "wild"


def test_the_unsteadiness_of_getting_up_ends_within_that_turn():
    scene = gm(fight(), "set_posture", "mira", posture="prone").when("stand_up", "mira").when("end_turn", "mira")
    assert [each.type for each in scene.events()][1:3] == ["stood_up", "turn_ended"]


def singing(*others, **settings):
    bard = hero("sol", classes={"bard": 1}, abilities=["Morale"])
    return checked_fight(bard, hero(), ogre(), *others, **settings)


@pytest.mark.parametrize("loss", ["set_vitality", "leave"])
def test_a_song_whose_singer_has_no_turn_ends_before_the_foes_act_again(loss):
    scene = singing().when("use", "sol", ability="Morale", dice={"casting": [3, 4]}).end_turns("sol", "mira")
    gm(scene, loss, "sol", **({"vitality": "unconscious"} if loss == "set_vitality" else {}))
    scene.end_turns("ogre").when("begin_turn", "mira").then("ogre", effects=["Morale"])
    scene.end_turns("mira").then("ogre", effects=[]).then("mira", effects=[])
    assert (scene.encounter.state.round, scene.encounter.next_actors()) == (2, ["ogre"])


def test_a_sleeper_whose_enchanter_is_down_wakes_in_time_for_that_rounds_turn():
    sol = hero("sol", mp=20, magic={school: {"level": 6, "power": 10} for school in ("sorcerer", "conjurer")})
    scene = checked_fight(sol, hero(), ogre(), ogre("troll")).cast("Sleep Cloud", "ogre").end_turns("sol")
    gm(scene, "set_vitality", "sol", vitality="unconscious")
    for _ in range(3):
        scene.end_turns("mira").then("ogre", awareness="asleep").end_turns("troll")
    scene.end_turns("mira").then("ogre", awareness="awake")
    assert (scene.encounter.state.round, scene.encounter.next_actors()) == (4, ["ogre", "troll"])


def test_a_side_with_nobody_awake_is_passed_over_and_its_effects_still_end():
    witch = ogre("witch", mp=20, magic={"sorcerer": {"level": 2, "power": 10}})
    scene = checked_fight(hero(mp=9, abilities=["Cat's Eyes"]), witch).when("use", "mira", ability="Cat's Eyes")
    scene.end_turns("mira").when("cast", "witch", spell="Nap", target="mira", dice={"resist": [1, 2]})
    scene.end_turns("witch", "witch").then("mira", effects=["Cat's Eyes", "Nap"])
    scene.end_turns("witch").then("mira", effects=["Nap"])

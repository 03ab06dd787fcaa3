"""The GM's commands that every game has, shown in Sword World."""

import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.encounter.model.events import CombatantJoined, EffectEnded, FellProne, FightEnded, StoodUp, Term, TurnEnded
from tests.cast import fight, hero, ogre

WHY = {"reason": "the GM says so"}


def error_of(scene, kind=Refused, **command):
    with pytest.raises(kind) as raised:
        scene.encounter.do(command)
    return raised.value.code, raised.value.details


def test_set_posture_knocks_down_and_stands_up_with_no_penalty():
    scene = fight().when("set_posture", target="mira", posture="prone", **WHY)
    assert scene.events("fell_prone") == [FellProne("mira", "gm")]
    scene.when("set_posture", target="mira", posture="standing", **WHY).then("mira", posture="standing", evasion=7)
    assert scene.events("stood_up") == [StoodUp("mira")]


def test_set_posture_refuses_no_change_and_standing_the_unconscious():
    scene = fight(hero(), hero("bren"), ogre()).when("set_vitality", target="bren", vitality="unconscious", **WHY)
    assert error_of(scene, do="set_posture", target="mira", posture="standing", **WHY) == ("no_change", {})
    assert error_of(scene, do="set_posture", target="bren", posture="standing", **WHY) == (
        "unconscious",
        {"who": "bren"},
    )


def test_an_override_must_give_its_reason():
    failure = error_of(fight(), InvalidInput, do="set_posture", target="mira", posture="prone")
    assert failure == ("missing_key", {"name": "reason"})


def test_a_modifier_is_removed_by_its_name():
    scene = fight()
    for name in ("mud", "fog"):
        scene.when("add_modifier", target="mira", name=name, stat="evasion", value=-1, **WHY)
    scene.when("remove_modifier", target="mira", name="mud", **WHY).then("mira", effects=["fog"], evasion=6)
    assert scene.events("effect_ended") == [EffectEnded("mira", "mud", "gm")]
    failure = error_of(scene, do="remove_modifier", target="mira", name="mud", **WHY)
    assert failure == ("no_such_effect", {"who": "mira", "name": "mud"})


def test_a_newcomer_of_a_new_side_acts_after_the_others():
    scene = fight().when("join", combatant=ogre("wolf", side="wild", name="Grey wolf"))
    (joined,) = scene.events("combatant_joined")
    assert joined == CombatantJoined("wolf", "wild", "Grey wolf", scene.encounter.sheets[-1])
    assert scene.when("join", combatant=hero("bren")).events("combatant_joined")[0].name == "bren"
    assert scene.encounter.state.sides == ("party", "foes", "wild")
    assert scene.end_turns("mira", "bren", "ogre").encounter.next_actors() == ["wolf"]


def test_a_newcomer_needs_a_new_id_and_room():
    assert error_of(fight(), InvalidInput, do="join", combatant=hero()) == ("duplicate_id", {"name": "mira"})
    crowd = fight(hero(), *(ogre(f"ogre{number}") for number in range(198))).when("join", combatant=hero("bren"))
    assert error_of(crowd, InvalidInput, do="join", combatant=hero("cass")) == ("limit_combatants", {"limit": 200})


def test_the_gm_ends_the_fight_once_and_for_good():
    scene = fight().when("begin_turn", "mira")
    assert error_of(scene, InvalidInput, do="end_fight", winner="fose")[1]["suggestion"] == "foes"
    scene.when("end_fight", winner="foes")
    assert scene.events()[1:] == [TurnEnded("mira"), FightEnded("foes", by_gm=True)]
    assert error_of(scene, do="end_fight") == ("fight_over", {})
    assert scene.when("join", combatant=hero("bren")).encounter.state.over


def test_a_fight_that_ended_by_itself_resumes_when_the_beaten_side_returns():
    scene = fight().when("leave", target="ogre")
    assert (scene.encounter.state.over, scene.encounter.state.winner) == (True, "party")
    scene.when("join", combatant=ogre("brute"))
    assert (scene.encounter.state.over is False, scene.encounter.state.winner) == (True, None)
    assert error_of(scene, do="end_turn", actor="ogre") == ("left_the_fight", {"who": "ogre"})


def test_a_command_out_of_turn_is_refused_with_whom_it_waits_for():
    scene = fight(hero(), hero("bren"), hero("cass"), hero("dara"), ogre())
    scene.when("set_vitality", target="dara", vitality="unconscious", **WHY).end_turns("cass")
    assert error_of(scene, do="end_turn", actor="dara") == ("unconscious", {"who": "dara"})
    assert error_of(scene, do="end_turn", actor="cass") == ("already_acted", {"who": "cass"})
    assert error_of(scene, do="end_turn", actor="ogre") == ("not_your_turn", {"who": "ogre", "side": "party"})
    scene.when("begin_turn", "mira")
    assert error_of(scene, do="end_turn", actor="bren") == ("turn_in_progress", {"who": "mira"})
    assert error_of(scene.when("end_fight"), do="end_turn", actor="bren") == ("fight_over", {})


def test_a_modifier_is_named_in_the_sum_that_it_changes():
    scene = fight().when("add_modifier", target="mira", name="mud", stat="evasion", value=-1, **WHY)
    assert scene.encounter.state["mira"].effect_terms("evasion") == [Term("effect", -1, "mira", "mud")]

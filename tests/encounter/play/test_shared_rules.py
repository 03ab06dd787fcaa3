"""The GM's commands that every game has, shown in Sword World."""

import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.encounter.model.events import (
    CombatantJoined,
    Effect,
    EffectEnded,
    FellProne,
    FightEnded,
    Modifier,
    PositionChanged,
    StoodUp,
    Term,
    TurnEnded,
)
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


def test_one_name_keeps_what_it_does_to_other_figures_and_takes_the_latest_time_and_source():
    scene = fight()
    for name, stat, value in (("fog", "defense", 1), ("mud", "evasion", -1), ("mud", "accuracy", -1)):
        scene.when("add_modifier", target="mira", name=name, stat=stat, value=value, **WHY)
    scene.when("add_modifier", target="mira", name="mud", stat="Evasion", value=-2, rounds=2, source="ogre", **WHY)
    modifiers = Modifier("accuracy", -1), Modifier("evasion", -2)
    assert scene.encounter.state["mira"].castings("mud") == [Effect("mud", "ogre", 1 + 2, modifiers)]


@pytest.mark.parametrize(("slip", "code"), [({"stat": "luck"}, "unknown_name"), ({"source": "x"}, "unknown_combatant")])
def test_a_modifier_needs_a_known_figure_and_source(slip, code):
    modifier = {"target": "mira", "name": "mud", "stat": "evasion", "value": -1, **WHY}
    assert error_of(fight(), InvalidInput, do="add_modifier", **modifier | slip)[0] == code


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ({"do": "end_turn", "actor": "mria"}, "actor"),
        ({"do": "attack", "actor": "ogre", "target": "mria"}, "target"),
        ({"do": "join", "combatant": hero()}, "combatant.id"),
    ],
)
def test_a_wrong_id_is_told_at_its_key_before_any_refusal(command, place):
    with pytest.raises(InvalidInput) as raised:
        fight().encounter.do(command)
    assert (raised.value.place, raised.value.details["name"] in ("mria", "mira")) == (place, True)


def test_an_unknown_side_is_told_with_the_known_ones():
    details = {"name": "wild", "suggestion": None, "known": ["party", "foes"]}
    assert error_of(fight(), InvalidInput, do="end_fight", winner="wild") == ("unknown_side", details)


def test_a_turn_is_begun_once_and_nothing_is_done_while_a_prompt_is_open():
    scene = fight().when("begin_turn", "mira")
    assert error_of(scene, do="begin_turn", actor="mira") == ("turn_in_progress", {"who": "mira"})
    prompt = scene.encounter.do({"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}).prompt
    assert error_of(scene, do="leave", target="ogre") == ("prompt_open", {"who": "mira", "prompt": prompt.seq})
    assert (scene.encounter.next_actors(), scene.encounter.off_turn_actors()) == ([], [])


def test_leaving_ends_one_s_own_turn_and_nobody_else_s():
    scene = fight(hero(), hero("bren"), hero("cass"), ogre()).when("begin_turn", "mira")
    assert scene.when("leave", target="bren").events("turn_ended") == []
    assert [each.type for each in scene.when("leave", target="mira").events()[1:]] == ["turn_ended", "combatant_left"]
    assert scene.encounter.next_actors() == ["cass"]


def test_a_fight_with_one_side_goes_on_until_nobody_is_up_and_then_nobody_has_won():
    scene = fight(hero()).end_turns("mira").when("begin_turn", "mira")
    assert (scene.encounter.state.round, scene.encounter.state.over) == (2, False)
    scene.when("set_vitality", target="mira", vitality="unconscious", **WHY)
    assert scene.events()[-2:] == [TurnEnded("mira"), FightEnded(None, by_gm=False)]


def test_only_the_hidden_are_revealed_and_only_the_seen_who_are_in_no_hold_are_hidden():
    scene = fight(hero(), ogre(), ogre("lurker", hidden=True))
    assert (
        error_of(scene, do="reveal", target="ogre") == error_of(scene, do="hide", target="lurker") == ("no_change", {})
    )
    scene.when("add_binding", target="ogre", location="legs", holder="mira", weapon="whip", **WHY)
    for who, other in (("mira", "ogre"), ("ogre", "mira")):
        assert error_of(scene, do="hide", target=who) == ("held_in_view", {"who": who, "target": other})


def test_the_gm_places_someone_only_on_a_board():
    scene = fight(hero(position=[0, 0]), ogre(position=[9, 0]), distances=True).when("place", target="mira", to=[3, 4])
    assert scene.events("position_changed") == [PositionChanged("mira", (3, 4), "gm")]
    with pytest.raises((InvalidInput, Refused)):
        fight().encounter.do({"do": "place", "target": "mira", "to": [3, 4]})


def test_one_who_joins_a_side_that_has_had_its_turns_waits_for_the_next_round():
    scene = fight().end_turns("mira").when("join", combatant=hero("bren"))
    assert scene.encounter.next_actors() == ["ogre"]

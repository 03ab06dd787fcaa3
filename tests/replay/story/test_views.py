"""What the secrecy filter must let through. That it lets nothing else through is in the protocol's secrecy test."""

import pytest

from bolas.replay import View, narrate
from tests.cast import fight, hero, ogre


def seen(scene, viewer, kind):
    view = View.of(scene.encounter, viewer)
    return [view.event(each) for each in scene.events(kind)]


def test_a_side_sees_its_own_command_whole_and_only_the_outline_of_another_s():
    scene = fight().when("attack", "mira", target="ogre", weapon="sword", dice={"accuracy": [1, 1]})
    outline = {"do": "attack", "actor": "mira", "target": "ogre"}
    assert seen(scene, "party", "action_began")[0]["command"] == outline | {"weapon": "sword"}
    assert seen(scene, "foes", "action_began")[0]["command"] == outline


def test_an_effect_s_modifiers_are_for_its_bearer_s_side_alone():
    scene = fight().when("add_modifier", target="mira", name="High ground", stat="evasion", value=2, reason="Rock")
    assert seen(scene, "party", "effect_added")[0]["effect"]["modifiers"] == [{"stat": "evasion", "value": 2}]
    assert "modifiers" not in seen(scene, "foes", "effect_added")[0]["effect"]


def test_the_mark_for_hidden_terms_stands_on_the_side_of_the_sum_that_they_were_on():
    # The ogre's fixed 9 less Mira's Defense: one term of each.
    slugger = ogre(sections=[{**ogre()["sections"][0], "damage": "9"}])
    scene = fight(hero(), slugger, first="foes").when("attack", "ogre", target="mira", dice={"evasion": [1, 2]})

    def values(viewer):
        return [each.get("value", each["code"]) for each in seen(scene, viewer, "damage_taken")[0]["terms"]]

    assert (values("foes"), values("party")) == ([9, "hidden"], ["hidden", -4])


def test_the_head_says_whose_view_it_is_and_tells_namesakes_apart():
    encounter = fight(hero(), ogre("one", name="Rat"), ogre("other", name="Rat")).encounter
    head = View.of(encounter, "party").head(encounter.head)
    assert head["viewer"] == "party"
    assert head["combatants"][1:] == [
        {"id": "one", "side": "foes", "name": "Rat A"},
        {"id": "other", "side": "foes", "name": "Rat B"},
    ]


def test_an_id_that_joined_twice_is_called_what_it_was_at_each_event():
    encounter = fight().encounter
    encounter.do({"do": "join", "combatant": ogre("late", name="Wolf")})
    encounter.do({"do": "set_posture", "target": "late", "posture": "prone", "reason": "Ice"})
    as_wolf = encounter.events()[-1]
    encounter.undo()
    encounter.undo()
    encounter.do({"do": "join", "combatant": ogre("late", name="Bear")})
    view = View.of(encounter, "party")
    view.event(as_wolf)
    assert view.names["late"] == "Wolf"


@pytest.mark.parametrize("then", [None, ogre(id="spy", side="foes"), ogre(id="spy", side="party")])
def test_a_joining_that_is_taken_back_shows_its_side_nothing(then):
    encounter = fight().encounter
    spy = ogre(id="spy", side="party", sections=[{**ogre()["sections"][0], "hp": 7919}])

    def shown():
        view, states = View.of(encounter, "party"), map(encounter.state_at, range(encounter.events()[-1].seq + 1))
        statuses = [(view.statuses(each), [view.sheet(each, who) for who in each.combatants]) for each in states]
        return str([*map(view.event, encounter.events()), statuses, narrate(encounter, viewer="party")])

    encounter.do({"do": "join", "combatant": spy, "reason": "Late"})
    encounter.undo()
    encounter.redo()
    assert "7919" in shown()
    encounter.undo()
    if then:
        encounter.do({"do": "join", "combatant": then, "reason": "Late"})
        assert (View.of(encounter, "party").sheet(encounter.state, "spy") is None) == (then["side"] == "foes")
    assert "7919" not in shown()

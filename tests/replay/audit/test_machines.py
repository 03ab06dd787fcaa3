"""An action that leaves a machine at odds with what it follows from is a finding that names the machine."""

import pytest

from bolas.encounter import Encounter
from bolas.replay import audit
from bolas.rules.sword_world.decisions.tangling import bindings
from tests.cast import hero, ogre
from tests.replay.forging import NECK_SHOT, Forgery, duel, end_turn, stored


def neck_bound():
    fight = duel()
    fight.do(NECK_SHOT, dice={"accuracy": [4, 5], "damage": [3, 4]})
    fight.do(end_turn("mira"))
    return fight


def findings_without(event_type, fight):
    forgery = Forgery(fight)
    forgery.cut(forgery.first(type=event_type))
    return audit(forgery.sealed()).findings


@pytest.mark.parametrize(
    ("machine", "state", "english", "japanese"),
    [("breathing", "breathing", "breathing", "呼吸"), ("entanglement", "free", "entanglement", "絡み")],
)
def test_a_transition_cut_from_the_log_is_one_finding_that_names_the_machine(machine, state, english, japanese):
    (finding,) = findings_without(f"{machine}_changed", neck_bound())
    assert finding.to_json()["out_of_step"] == {"who": "ogre", "machine": machine, "state": state}
    assert f"{english} machine" in finding.parts("en")[-1].lower()
    assert f"「{japanese}" in finding.parts("ja")[-1]


def test_a_rule_that_forgets_a_machine_is_found_once_though_the_log_agrees_with_it(monkeypatch):
    monkeypatch.setattr(bindings, "update_breathing", lambda res, who: None)
    (finding,) = audit(stored(neck_bound())).findings
    assert (finding.code, finding.line, finding.details["out_of_step"]["machine"]) == ("out_of_step", 3, "breathing")


def test_the_dead_who_stay_awake_in_d6_are_found():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug", "rat")]
    fight = Encounter.start("d6", cast, first="kara")
    fight.do({"do": "set_wound", "target": "thug", "wound": "dead", "reason": "a falling beam"})
    (finding,) = findings_without("senses_changed", fight)
    assert finding.details["out_of_step"] == {"who": "thug", "machine": "senses", "state": "awake"}


def test_a_forged_imposed_state_is_found_with_its_machine():
    forgery = Forgery(neck_bound())
    forgery.add({"type": "state_changed", "who": "ogre", "machine": "sight", "trigger": "impose", "to": "blinded"})
    (finding,) = audit(forgery.sealed()).findings
    assert finding.details["out_of_step"] == {"who": "ogre", "machine": "sight", "state": "blinded"}


def test_a_spell_s_imposed_state_that_is_cut_from_the_log_is_found_with_its_machine():
    library = {
        "Hush": {
            "kind": "spell",
            "school": "sorcerer",
            "level": 1,
            "use": {"mp": 1, "duration": 3, "resist": "neg", "hostile": True},
            "lasting": [{"impose": "silenced"}],
        }
    }
    caster = hero(mp=9, magic={"sorcerer": {"level": 1, "power": 9}}, abilities=["Hush"])
    fight = Encounter.start("sw2.0", [caster, ogre()], first="party", options={"library": library})
    fight.do({"do": "cast", "actor": "mira", "spell": "Hush", "target": "ogre"}, dice={"casting": [6, 5]})
    (finding,) = findings_without("state_changed", fight)
    assert finding.details["out_of_step"] == {"who": "ogre", "machine": "speech", "state": "speaking"}

"""`Encounter.watch`: a live model of one combatant."""

import pytest
import transitions

from bolas.encounter import Encounter, InvalidInput, LogError, Refused
from bolas.replay import MemoryStore, audit
from tests.cast import EXAMPLES, hero, ogre

NECK_SHOT = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "whip", "aim": "neck"}
HIT = {"accuracy": [6, 6], "damage": [3, 4]}
END = {"do": "end_turn", "actor": "mira"}
TRIP = {"do": "set_posture", "target": "ogre", "posture": "prone", "reason": "ice"}


def duel(store=None):
    return Encounter.start("sw2.0", [hero(), ogre()], first="party", store=store)


def heard(watch, *machines):
    """Return a list that grows by the state and the event's type whenever one of some machines enters a state."""
    entered = []
    for machine in machines:
        for state in watch.machines[machine].states:
            watch.on(machine, state, lambda event, state=state: entered.append((state, event.type)))
    return entered


def test_it_follows_a_command_an_undo_and_a_redo():
    fight = duel()
    watch = fight.watch("ogre")
    entered = heard(watch, "breathing")

    fight.do(NECK_SHOT, dice=HIT)
    fight.undo()
    fight.redo()

    assert entered == [("choking", "breathing_changed"), ("breathing", "action_undone"), ("choking", "action_redone")]
    assert (watch.breathing, watch.entanglement, watch.is_breathing_choking()) == ("choking", "held", True)
    assert isinstance(watch.machines["breathing"], transitions.Machine)


def test_it_follows_an_action_that_waits_at_a_prompt_and_is_voided():
    fight = duel()
    entered = heard(fight.watch("mira"), "major_action")
    fight.do(NECK_SHOT)
    fight.void()
    assert entered == [("taken", "major_action_spent"), ("ready", "action_voided")]


def test_a_state_passed_through_within_one_action_is_told_as_of_its_event():
    fight, seen = duel(), []
    watch = fight.watch("mira")
    entered = heard(watch, "turn")
    watch.on("turn", "acting", lambda event: seen.append((watch.turn, fight.state["mira"].turn)))
    fight.do(END)
    assert (entered, seen) == ([("acting", "turn_began"), ("done", "turn_ended")], [("acting", "done")])


def test_nothing_is_told_of_a_refusal_of_odds_of_a_fork_or_of_a_failed_write(monkeypatch):
    store = MemoryStore()
    fight = duel(store)
    entered = heard(fight.watch("mira"), "turn", "major_action")

    def full_disk(entry):
        raise LogError("log_bad_undo", action=1)

    with pytest.raises(Refused):
        fight.do({"do": "stand_up", "actor": "mira"})
    fight.odds(NECK_SHOT)
    fight.fork().do(END)
    monkeypatch.setattr(store, "append", full_disk)
    with pytest.raises(LogError):
        fight.do(END)

    assert entered == []


def test_a_repeated_command_id_is_told_once_and_another_writers_entries_are_told():
    store = MemoryStore()
    fight = duel(store)
    reader = Encounter.open(store)
    mine, theirs = heard(fight.watch("ogre"), "posture"), heard(reader.watch("ogre"), "posture")
    fight.do(TRIP, command_id="a")
    fight.do(TRIP, command_id="a")
    reader.catch_up(list(store.read()[1])[1:])
    assert mine == theirs == [("prone", "fell_prone")]


def test_a_callback_that_raises_is_logged_and_harms_nothing(caplog):
    store = MemoryStore()
    fight = duel(store)
    watch = fight.watch("ogre")
    watch.on("entanglement", "held", lambda event: 1 / 0)
    entered = heard(watch, "entanglement", "breathing")

    fight.do(NECK_SHOT, dice=HIT)

    assert [state for state, _ in entered] == ["held", "choking"]
    assert [(each.name, each.exc_info[0]) for each in caplog.records] == [("bolas.watch", ZeroDivisionError)]
    assert (Encounter.open(store).state, audit(store).findings) == (fight.state, ())


def test_a_callbacks_own_command_is_told_after_the_rest_of_the_first():
    store = MemoryStore()
    fight = duel(store)
    watch = fight.watch("ogre")
    watch.on("entanglement", "held", lambda event: fight.do(TRIP))
    entered = heard(watch, "entanglement", "breathing", "posture")

    outcome = fight.do(NECK_SHOT, dice=HIT)

    assert [state for state, _ in entered] == ["held", "choking", "prone"]
    assert (outcome.events[-1].type, audit(store).findings) == ("breathing_changed", ())


def test_a_watch_made_later_starts_from_then_and_a_stopped_one_is_silent():
    fight = duel()
    first = fight.watch("ogre")
    first.on("entanglement", "held", lambda event: first.stop())
    early = heard(first, "entanglement", "breathing")
    fight.do(NECK_SHOT, dice=HIT)
    fight.do(TRIP)
    second = fight.watch("ogre")
    late = heard(second, "posture", "breathing")
    assert (second.posture, second.breathing) == ("prone", "choking")
    fight.undo()
    assert (early, late) == ([], [("standing", "action_undone")])


def test_one_whose_joining_is_undone_is_gone():
    fight = duel()
    fight.do({"do": "join", "combatant": ogre("troll")})
    entered = heard(fight.watch("troll"), "turn")
    fight.undo()
    fight.redo()
    assert entered == [("gone", "action_undone"), ("waiting", "action_redone")]


def test_it_has_each_machine_that_a_combatant_has_one_of_and_no_trigger():
    watch = duel().watch("mira")
    assert " ".join(sorted(watch.machines)) == (
        "awareness breathing entanglement flight footing form major_action movement paralysis petrification posture "
        "sight speech turn visibility vitality withdrawal"
    )
    assert not any(hasattr(watch, name) for name in ("choke", "trigger"))


def test_names_ignore_case_and_may_be_japanese_and_a_slip_gets_a_suggestion():
    fight, entered = duel(), []
    watch = fight.watch("ogre")
    watch.on("Posture", "PRONE", entered.append)
    watch.on("姿勢", "転倒", entered.append)
    fight.do(TRIP)
    assert len(entered) == 2
    for slip, meant in [
        (lambda: fight.watch("orge"), "ogre"),
        (lambda: watch.on("breathng", "choking", print), "breathing"),
        (lambda: watch.on("breathing", "chocking", print), "choking"),
    ]:
        with pytest.raises(InvalidInput) as raised:
            slip()
        assert raised.value.details["suggestion"] == meant
    with pytest.raises(TypeError, match="callable"):
        watch.on("posture", "prone", "stop")


def test_it_follows_d6():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug")]
    fight = Encounter.start("d6", cast, first="kara")
    watch = fight.watch("thug")
    entered = heard(watch, "wound")
    fight.do({"do": "set_wound", "target": "thug", "wound": "wounded", "reason": "a falling beam"})
    assert (entered, watch.wound) == ([("wounded", "wound_changed")], "wounded")


def test_it_follows_a_third_game(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "snowball")
    from snowball import SNOWBALL

    fight = Encounter.start(SNOWBALL, [{"id": "ann", "side": "north"}, {"id": "bob", "side": "south"}])
    entered = heard(fight.watch("bob"), "coat")
    fight.do({"do": "pelt", "actor": "ann", "target": "bob"}, dice={"pelt": [6]})
    assert entered == [("damp", "splatted")]

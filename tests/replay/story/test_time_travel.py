"""Seeking, stepping, forks, and the faults that other tools' undo has had."""

import pytest

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.encounter.record.fold import Fold
from bolas.replay import MemoryStore
from bolas.replay.story.timeline import Timeline, difference
from tests.cast import hero, ogre
from tests.replay.forging import NECK_SHOT, SWORD_CUT, duel, end_turn, example, stored

HIT = {"accuracy": [4, 5], "damage": [3, 4]}


def refusal(act):
    with pytest.raises(Refused) as raised:
        act()
    return raised.value.code


def fields(fight, who, *names):
    return tuple(fight.status(who)[name] for name in names)


def test_undoing_overkill_gives_back_the_hp_there_was_with_consciousness_weapons_and_bindings():
    fight = Encounter.start("sw2.0", [hero(hp=30), hero("bren"), ogre()], first="party")
    fight.do(NECK_SHOT, dice=HIT)
    before = fight.state
    fight.do({"do": "apply_damage", "target": "mira", "amount": 50, "reason": "rocks"}, dice={"death": [6, 6]})
    assert fields(fight, "mira", "hp", "vitality") == (-20, "unconscious")
    assert "whip" not in fight.status("mira")["holding"]
    assert fight.status("ogre")["entanglement"] != "held"

    fight.undo()

    assert fields(fight, "mira", "hp", "vitality", "posture") == (30, "conscious", "standing")
    assert fight.status("mira")["holding"] == ["sword", "whip"]
    assert fields(fight, "ogre", "entanglement", "breathing") == ("held", "choking")
    assert fight.state == before


def test_undo_takes_back_xp():
    fight = duel()
    fight.do(SWORD_CUT, dice={"accuracy": [1, 1]})
    assert fight.status("mira")["xp"] == 50
    fight.undo()
    assert fight.status("mira")["xp"] == 0


def test_choking_happens_once_across_undo_and_redo():
    fight = duel()
    fight.do(NECK_SHOT, dice=HIT)
    fight.do(end_turn("mira"))
    fight.do(end_turn("ogre"), dice={"choke": [4]})

    hp = [
        step() and fight.status("ogre")["hp"] for step in (fight.undo, fight.redo, fight.undo, fight.redo, fight.undo)
    ]
    fight.do(end_turn("ogre"), dice={"choke": [1]})

    assert (hp, fight.status("ogre")["hp"]) == ([54, 50, 54, 50, 54], 53)


def test_an_expired_effect_returns_on_undo_and_expires_again():
    fight = duel()
    fight.do({"do": "begin_turn", "actor": "mira"})
    blessing = {"target": "mira", "name": "blessed", "stat": "evasion", "value": 2, "rounds": 1, "reason": "a prayer"}
    fight.do({"do": "add_modifier", **blessing})
    for command in (end_turn("mira"), end_turn("ogre"), {"do": "begin_turn", "actor": "mira"}):
        fight.do(command)
    assert fields(fight, "mira", "effects", "evasion") == ([], 7)

    fight.undo()
    assert fields(fight, "mira", "effects", "evasion") == (["blessed"], 9)
    fight.do(end_turn("mira"))
    assert fields(fight, "mira", "effects", "evasion") == ([], 7)


def test_redo_asks_for_no_die_or_choice_again_even_after_a_restart():
    store = MemoryStore()
    fight = Encounter.start("sw2.0", [hero(race="human"), ogre()], first="party", store=store)
    fight.do(SWORD_CUT)
    # Change Fate turns the 1 and 2 into a 6 and 5.
    for answer in ([1, 2], True, [3, 4]):
        fight.answer(fight.prompt, answer)
    after = fight.state
    fight.undo()

    again = Encounter.open(MemoryStore(store.kept))
    outcome = again.redo()

    assert ([event.type for event in outcome.events], outcome.prompt) == (["action_redone"], None)
    assert (again.state, again.status("ogre")["hp"]) == (after, 52)


def test_undo_stays_in_the_record_and_does_not_rewind_the_dice():
    fight = duel(seed=1)
    rolled = set()
    for _ in range(8):
        rolled.add(next(event.faces for event in fight.do(SWORD_CUT).events if event.type == "dice_rolled"))
        fight.undo()
    assert len(rolled) > 1
    assert sum(event.type == "attack_declared" for event in fight.events()) == 8


def test_a_new_command_or_a_void_ends_redo():
    fight = duel()
    assert [refusal(each) for each in (fight.undo, fight.void)] == ["nothing_to_undo", "nothing_to_void"]
    before = fight.state
    fight.do(end_turn("mira"))
    fight.undo()
    fight.do(SWORD_CUT)
    assert refusal(fight.redo) == "nothing_to_redo"
    fight.void()
    assert (refusal(fight.redo), fight.state) == ("nothing_to_redo", before)


def test_undo_reaches_a_hundred_actions_back():
    fight = duel()
    for who in ["mira", "ogre"] * 51:
        fight.do(end_turn(who))
    for _ in range(100):
        fight.undo()
    assert (refusal(fight.undo), fight.state.round) == ("limit_undo", 2)


def test_a_seek_gives_the_state_that_folding_reaches_across_snapshots_and_undos():
    fight = duel(seed=1)
    for _ in range(4):
        for command in [SWORD_CUT, *[end_turn("mira"), end_turn("ogre")] * 9]:
            fight.do(command)
        for step in (fight.undo, fight.undo, fight.redo, fight.redo):
            step()
    fold = Fold(fight.head)
    assert fight.seq > 300
    for event in fight.events():
        fold.apply(event)
        assert fight.state_at(event.seq) == fold.state


def test_stepping_back_retraces_stepping_forward():
    fight = example()
    fight.undo()
    timeline = Timeline(fight, 0)
    there = [(timeline.statuses(), timeline.forward()) for _ in range(fight.seq)]
    assert (timeline.forward(), timeline.seq) == ([], fight.seq)

    back = [(timeline.back(), timeline.statuses())[::-1] for _ in range(fight.seq)]

    assert back[::-1] == there
    assert (timeline.back(), timeline.seq) == ([], 0)


def test_stepping_by_whole_actions_follows_a_live_fight():
    fight = duel()
    timeline = Timeline(fight, viewer="party")
    start, blow = fight.seq, fight.do(SWORD_CUT, dice=HIT).seq
    fight.undo()

    assert [event["seq"] for event in timeline.forward(whole_action=True)] == list(range(start + 1, blow + 1))
    assert (timeline.state["ogre"].hp, "hp" in timeline.statuses()["ogre"]) == ({"body": 52}, False)
    assert [event["type"] for event in timeline.forward(whole_action=True)] == ["action_undone"]
    assert [timeline.back(whole_action=True) and timeline.seq for _ in range(3)] == [blow, start, 0]
    with pytest.raises(InvalidInput, match="no event -1"):
        timeline.seek(-1)


def test_the_difference_between_two_moments_runs_either_way_and_keeps_secrets():
    fight = duel()
    start, blow = fight.seq, fight.do(SWORD_CUT, dice=HIT).seq
    fight.do({"do": "join", "combatant": ogre("troll")})

    assert difference(fight, start, blow) == {
        "mira": {"turn": ("waiting", "acting")},
        "ogre": {"hp": (60, 52), "sections": ({"body": 60}, {"body": 52})},
    }
    assert difference(fight, blow, start)["ogre"]["hp"] == (52, 60)
    assert difference(fight, blow)["troll"]["hp"] == (None, 60)
    assert list(difference(fight, start, blow, viewer="party")) == ["mira"]


def test_what_if_she_had_let_go():
    fight = duel(seed=1, manual=True)
    fight.do(NECK_SHOT, dice=HIT)
    fight.do(end_turn("mira"))
    asked = fight.do({"do": "tug_of_war", "actor": "ogre", "target": "mira"}).prompt
    fight.answer(asked, False)
    # 3 + level 5 + 2 loses to the fixed Fortitude of 15.
    fight.answer(fight.prompt, [1, 2])
    record = stored(fight).kept[:]

    fork = fight.fork(asked.seq)
    fork.answer(fork.prompt, True)

    assert (fight.status("mira")["posture"], fork.status("mira")["posture"]) == ("prone", "standing")
    assert fork.status("ogre")["entanglement"] == "free"
    assert fork.head.seed != fight.head.seed
    assert stored(fight).kept == record

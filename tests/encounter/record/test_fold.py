import pytest

from bolas.encounter import Encounter, Entry, LogError, Refused
from bolas.encounter.model.events import ActionRedone, ActionUndone, ActionVoided, TurnBegan
from bolas.encounter.record.fold import Fold
from tests.benchmarks import long_fight
from tests.cast import fight


def error_after(encounter, event):
    with pytest.raises(LogError) as raised:
        Encounter(encounter.head, [Entry(tuple(encounter.events())), Entry((event,))])
    return raised.value


def test_an_event_out_of_sequence_is_named():
    error = error_after(fight().encounter, TurnBegan("mira", seq=9))
    assert (error.code, error.details) == ("log_bad_sequence", {"seq": 9, "event": "turn_began", "expected": 5})


def test_an_event_about_nobody_is_named():
    error = error_after(fight().encounter, TurnBegan("nobody", seq=5))
    assert (error.code, error.details["seq"]) == ("log_bad_event", 5)
    assert "nobody" in str(error)


@pytest.mark.parametrize("kind", [ActionUndone, ActionRedone, ActionVoided])
@pytest.mark.parametrize("action", [1, 6])
def test_time_travel_must_name_the_action_within_its_reach(kind, action):
    encounter = fight().end_turns("mira", "ogre").encounter
    encounter.undo()
    error = error_after(encounter, kind(action, seq=encounter.seq + 1))
    assert (error.code, error.details["action"]) == ("log_bad_undo", action)


def test_the_start_of_the_fight_cannot_be_undone():
    encounter = fight().encounter
    assert error_after(encounter, ActionUndone(1, seq=5)).code == "log_bad_undo"
    with pytest.raises(Refused, match="nothing to undo"):
        encounter.undo()


def test_a_fold_stops_before_the_event_that_does_not_fit():
    encounter = fight().encounter
    fold = Fold(encounter.head)
    with pytest.raises(LogError):
        fold.extend([*encounter.events(), TurnBegan("nobody", seq=5)])
    assert (fold.seq, fold.state) == (4, encounter.state)


def test_a_seek_gives_the_same_state_as_folding_up_to_there():
    encounter, _ = long_fight.play(300)
    for travel in (encounter.undo, encounter.undo, encounter.redo):
        travel()
    encounter.do({"do": "new_day"})
    fold = Fold(encounter.head)
    assert encounter.state_at(0) == fold.state
    for event in encounter.events():
        fold.apply(event)
        assert encounter.state_at(event.seq) == fold.state

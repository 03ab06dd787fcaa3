"""One answer may hold several rolls."""

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.replay import MemoryStore, audit
from tests.replay.forging import SWORD_CUT, duel


def at_damage(**settings):
    fight = duel(manual=True, **settings)
    fight.do(SWORD_CUT)
    fight.answer(fight.prompt, [4, 5])
    return fight


def test_a_critical_s_rolls_are_one_answer_and_one_line():
    store = MemoryStore()
    fight = at_damage(store=store)
    lines = len(store.kept)

    outcome = fight.answer(fight.prompt, [[5, 6], [3, 4]], command_id="c")

    # Power 20 gives 9 on an 11 and 5 on a 7.
    assert (fight.status("ogre")["hp"], outcome.prompt, len(store.kept)) == (60 - (9 + 5 + 7 - 4), None, lines + 1)
    assert audit(store).ok
    assert (Encounter.open(store).outcome_of("c"), fight.outcome_of("d")) == (outcome, None)


def test_a_chain_that_ends_on_a_critical_asks_for_the_next_roll():
    fight = at_damage()
    assert fight.answer(fight.prompt, [[5, 6], [6, 6]]).prompt.purpose == "damage"


@pytest.mark.parametrize(
    ("rolls", "code"),
    [
        ([[3, 4], [3, 4]], "unused_dice"),
        ([[5, 6], [3]], "wrong_dice_count"),
        ([[5, 6], [3, 7]], "bad_face"),
        ([[5, 6], 3, 4], "wrong_type"),
        ([[]], "wrong_dice_count"),
        ([], "wrong_dice_count"),
    ],
)
def test_a_chain_that_does_not_fit_is_refused_whole(rolls, code):
    fight = at_damage()
    before = fight.seq
    with pytest.raises(InvalidInput) as refusal:
        fight.answer(fight.prompt, rolls)
    assert (refusal.value.code, fight.seq) == (code, before)


def test_no_seeded_die_is_drawn_while_rolls_are_left_over(monkeypatch):
    fight = duel(seed=1, manual=True)
    fight.do(SWORD_CUT)
    fight.manual = False
    monkeypatch.setattr("bolas.encounter.play.answers.seeded_face", lambda *_: pytest.fail("a die was drawn"))

    with pytest.raises(InvalidInput, match=r"\[3,4\] were given but never rolled"):
        fight.answer(fight.prompt, [[6, 6], [3, 4]])

import pytest

from bolas.encounter import Encounter, EndTurn, InvalidInput, LogError, Refused
from bolas.encounter.model.values import changed
from bolas.encounter.play.dice import new_seed, seeded_face
from bolas.replay import MemoryStore
from bolas.rules.sword_world import Attack, Move
from tests.cast import hero, ogre

SWING = Attack("mira", "ogre", weapon="sword")
FACES = [5, 4, 5, 2, 6, 1]


def start(*cast, **settings):
    return Encounter.start("sw2.0", cast or [hero(), ogre()], **{"first": "party", **settings})


def refusal_of(act, *arguments, error=Refused, **keywords):
    with pytest.raises(error) as raised:
        act(*arguments, **keywords)
    return raised.value.code


def rolls(events):
    return [(event.purpose, event.faces, event.source) for event in events if event.type == "dice_rolled"]


def test_events_are_numbered_from_one_without_gaps():
    fight = start(seed=1)
    outcome = fight.do(SWING)
    assert [event.seq for event in fight.events()] == list(range(1, fight.seq + 1))
    assert outcome.seq == fight.seq
    assert list(outcome.events) == fight.events(after=outcome.events[0].seq - 1)


def test_typed_dice_are_asked_for_roll_by_roll():
    fight = start()
    accuracy = fight.do(SWING).prompt
    assert (accuracy.who, accuracy.purpose, accuracy.dice, accuracy.seq) == ("mira", "accuracy", 2, fight.seq)
    damage = fight.answer(accuracy.seq, [3, 3]).prompt
    assert damage.purpose == "damage"
    assert fight.answer(damage, [3, 4]).prompt is None
    # Power 20 on a 7 is 5; + 7 Extra Damage - 4 Defense.
    assert fight.status("ogre")["hp"] == 60 - 8
    assert rolls(fight.events()) == [("accuracy", (3, 3), "typed"), ("damage", (3, 4), "typed")]


def test_while_a_prompt_is_open_only_its_own_answer_is_taken():
    fight = start()
    prompt = fight.do(SWING).prompt
    assert refusal_of(fight.do, EndTurn("mira")) == "prompt_open"
    assert refusal_of(fight.answer, prompt.seq - 1, [3, 3]) == "stale_prompt"
    assert {action.refusal.code for action in fight.actions("mira")} == {"prompt_open"}
    assert fight.next_actors() == []
    assert fight.seq == prompt.seq


def test_at_a_prompt_one_who_has_left_is_listed_the_refusal_that_they_would_meet():
    fight = start()
    fight.do({"do": "join", "combatant": hero("late")})
    fight.do({"do": "leave", "target": "late"})
    fight.do(SWING)
    [listed] = fight.actions("late", "end_turn")
    assert listed.refusal.code == refusal_of(fight.do, listed.command) == "prompt_open"
    with pytest.raises(InvalidInput):
        fight.actions("nobody")


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ([3], "wrong_dice_count"),
        ([3, 3, 3], "wrong_dice_count"),
        (None, "wrong_dice_count"),
        ([0, 3], "bad_face"),
        ([3, 7], "bad_face"),
        ([True, 3], "wrong_type"),
        ([3.0, 3], "wrong_type"),
        ("33", "wrong_type"),
    ],
)
def test_an_answer_must_be_the_right_dice(value, code):
    fight = start()
    prompt = fight.do(SWING).prompt
    assert refusal_of(fight.answer, prompt, value, error=InvalidInput) == code
    assert fight.prompt == prompt


@pytest.mark.parametrize("value", [1, "true", None, [True]])
def test_an_answer_must_be_one_of_the_options_exactly(value):
    fight = start(hero(race="human"), ogre())
    prompt = fight.answer(fight.do(SWING).prompt, [1, 2]).prompt
    assert prompt.options == (False, True)
    assert refusal_of(fight.answer, prompt, value, error=InvalidInput) == "bad_choice"


def test_a_seeded_die_is_fixed_by_its_seed_and_number():
    # The first 16 bytes of SHA-256("bolas:0") to ("bolas:5"), each modulo 6, plus 1.
    assert [seeded_face("bolas", number) for number in range(6)] == FACES
    assert len(bytes.fromhex(new_seed())) == 16
    assert new_seed() != new_seed()


def test_seeded_dice_go_on_after_a_restart_and_pass_over_scripted_ones():
    store = MemoryStore()
    fight = start(hero(), hero("bren"), ogre(), seed="bolas", store=store)
    first = fight.do(SWING, dice={"accuracy": [6, 6]})
    fight.do(EndTurn("mira"))
    second = Encounter.open(store).do(changed(SWING, actor="bren"))
    seeded = [face for _, faces, source in rolls(first.events + second.events) if source == "seeded" for face in faces]
    assert rolls(first.events)[0] == ("accuracy", (6, 6), "scripted")
    assert seeded[:4] == FACES[:4]


def test_a_manual_fight_can_have_the_seed_roll_one_prompt():
    fight = start(seed="bolas", manual=True)
    outcome = fight.answer(fight.do(SWING).prompt)
    assert rolls(outcome.events) == [("accuracy", tuple(FACES[:2]), "seeded")]


def test_a_refusal_appends_nothing_and_uses_no_dice():
    refused, untroubled = start(seed=3), start(seed=3)
    assert refusal_of(refused.do, changed(SWING, aim="neck")) == "cannot_aim"
    assert refusal_of(refused.do, SWING, dice={"tug": [1]}, error=InvalidInput) == "unused_dice"
    assert refused.do(SWING) == untroubled.do(SWING)
    assert refused.seq == untroubled.seq


def test_a_turns_start_that_does_something_is_its_own_action_and_stands_after_a_refusal():
    fight = start(seed=1)
    for command in (Move("mira", "full"), EndTurn("mira"), EndTurn("ogre")):
        fight.do(command)
    before = fight.seq
    assert refusal_of(fight.do, changed(SWING, target="orge"), error=InvalidInput) == "unknown_combatant"
    assert refusal_of(fight.do, changed(SWING, weapon="swrod"), error=InvalidInput) == "unknown_item"
    assert (fight.seq, fight.status("mira")["evasion"]) == (before, 7 - 4)
    assert refusal_of(fight.do, changed(SWING, aim="neck"), command_id="retry me") == "cannot_aim"
    assert [event.type for event in fight.events(before)] == ["action_began", "turn_began", "effect_ended"]
    assert fight.status("mira")["evasion"] == 7
    assert fight.do(SWING, command_id="retry me").events[0].command["do"] == "attack"


def test_a_repeated_command_id_returns_the_first_outcome_even_after_a_restart():
    store = MemoryStore()
    fight = start(store=store)
    first = fight.do(SWING, command_id="a")
    answered = fight.answer(first.prompt, [1, 2], command_id="b")
    again = Encounter.open(store)
    assert again.do(SWING, command_id="a", expected_seq=0) == first
    assert again.answer(first.prompt, [6, 6], command_id="b") == answered
    assert again.seq == answered.seq


@pytest.mark.parametrize("method", ["undo", "redo", "void"])
def test_a_stale_expected_seq_is_refused(method):
    fight = start()
    assert refusal_of(fight.do, SWING, expected_seq=fight.seq - 1) == "stale_seq"
    fight.do(SWING, expected_seq=fight.seq)
    assert refusal_of(getattr(fight, method), expected_seq=fight.seq + 1) == "stale_seq"


def test_an_action_recorded_under_other_rules_can_be_voided_but_not_resumed(monkeypatch):
    fight = start()
    prompt = fight.answer(fight.do(Attack("mira", "ogre", "whip", aim="neck")).prompt, [6, 5]).prompt
    from bolas.rules.sword_world.decisions.tangling.hit_locations import AIM_PENALTIES

    monkeypatch.setitem(AIM_PENALTIES, "neck", -2)
    assert refusal_of(fight.answer, prompt, [3, 4]) == "cannot_resume"
    assert fight.void().prompt is None


def test_a_critical_chain_is_bounded():
    fight = start()
    dice = {"accuracy": [6, 5], "damage": [6, 6] * 1000 + [1, 2]}
    assert refusal_of(fight.do, SWING, dice=dice, error=InvalidInput) == "limit_chain"
    fight.do(SWING, dice={**dice, "damage": dice["damage"][2:]})
    # 999 criticals of 10, then 1 on the 3, + 7 - 4.
    assert fight.status("ogre")["hp"] == 60 - (9990 + 1 + 3)


def test_a_failed_write_leaves_the_live_state_as_it_was():
    class FullStore(MemoryStore):
        def append_line(self, line, after):
            raise LogError("log_exists")

    fight = start(seed=1, store=FullStore())
    seq, state = fight.seq, fight.state
    assert refusal_of(fight.do, SWING, error=LogError) == "log_exists"
    assert (fight.seq, fight.state) == (seq, state)


@pytest.mark.parametrize("seq", [-1, 5, True])
def test_there_is_no_state_outside_the_log(seq):
    assert refusal_of(start().state_at, seq, error=InvalidInput) == "no_such_event"


def test_a_command_made_in_python_is_checked_like_one_from_a_file():
    fight = start()
    assert refusal_of(fight.do, Move("mira", "sprint"), error=InvalidInput) == "unknown_name"
    assert refusal_of(fight.do, Attack("mira", 7), error=InvalidInput) == "wrong_type"
    assert refusal_of(fight.do, {"do": "start"}, error=InvalidInput) == "unknown_command"
    assert fight.do({"do": "Move", "actor": "mira", "pace": "FULL"}).events[0].command["pace"] == "full"

"""One edit is one fault, however many honest events it leaves at odds with the logged state."""

import tracemalloc

import pytest

from bolas.encounter import Encounter
from bolas.replay import audit
from tests.cast import hero, ogre, section
from tests.replay.forging import SWORD_CUT, Forgery, duel, end_turn

# Power 20 on a 7 is 5; + 7 - 4 = 8.
EIGHT = {"accuracy": [4, 5], "damage": [3, 4]}


def cut(fight, *targets):
    for target in targets:
        fight.do(SWORD_CUT | {"target": target}, dice=EIGHT)
        fight.do(end_turn("mira"))
        while fight.state.side == "foes":
            fight.do(end_turn(fight.next_actors()[0]))
    return fight


def blows(forgery):
    return [event for event in forgery.events if event["type"] == "damage_taken"]


def found(forgery):
    """Return each finding as its code, its event, and the event that it follows from."""
    return [(each.code, each.seq, each.details.get("follows")) for each in audit(forgery.sealed()).findings]


@pytest.mark.parametrize("edit", [{"amount": 18}, {"amount": 18, "hp": 42}, {"amount": 60, "hp": 0}, {"who": "mira"}])
def test_honest_hits_after_an_edited_one_follow_from_it(edit):
    forgery = Forgery(cut(duel(), "ogre", "ogre", "ogre"))
    first, second, third = blows(forgery)
    first.update(edit)

    assert found(forgery) == [
        ("wrong_ruling", first["seq"], None),
        ("knock_on", second["seq"], first["seq"]),
        ("knock_on", third["seq"], first["seq"]),
    ]


def test_a_knock_on_is_one_short_sentence_and_is_counted_apart():
    forgery = Forgery(cut(duel(), "ogre", "ogre"))
    first = blows(forgery)[0]
    first["amount"] = 18

    report = audit(forgery.sealed())

    assert report.findings[1].text() == f"This follows from event {first['seq']}, and would be right but for that."
    assert report.to_json()["findings"][1]["follows"] == first["seq"]
    assert report.verdict().startswith("Findings: 2 (1 of them following from an earlier one).")


@pytest.mark.parametrize("edit", [{"amount": 9}, {"amount": 18, "hp": 26}])
def test_a_second_edit_of_the_same_target_is_a_fault_of_its_own(edit):
    forgery = Forgery(cut(duel(), *["ogre"] * 4))
    first, _, third, _ = blows(forgery)
    first.update(amount=18, hp=42)
    third.update(edit)

    assert [code for code, _, _ in found(forgery)] == ["wrong_ruling", "knock_on", "wrong_ruling", "knock_on"]
    assert audit(forgery.sealed()).findings[2].expected["amount"] == 8


def test_each_knock_on_names_the_edit_of_its_own_target():
    fight = Encounter.start("sw2.0", [hero(), ogre(), ogre("troll")], first="party")
    forgery = Forgery(cut(fight, "ogre", "troll", "troll", "ogre"))
    on_ogre, on_troll, _, _ = blows(forgery)
    on_ogre["amount"] = on_troll["amount"] = 9

    assert [follows for _, _, follows in found(forgery)] == [None, None, on_troll["seq"], on_ogre["seq"]]


def test_a_careless_edit_after_one_that_was_carried_through_still_has_its_knock_ons():
    forgery = Forgery(cut(duel(), "ogre", "ogre", "ogre"))
    first, second, third = blows(forgery)
    first["amount"] = 18
    for blow in (first, second, third):
        blow["hp"] -= 10
    second["amount"] = 9

    assert found(forgery)[1:] == [("wrong_ruling", second["seq"], None), ("knock_on", third["seq"], second["seq"])]


@pytest.mark.parametrize("redone", [False, True])
def test_an_edit_has_knock_ons_only_while_its_action_stands(redone):
    fight = duel()
    fight.do(SWORD_CUT, dice=EIGHT)
    fight.undo()
    if redone:
        fight.redo()
        fight.do(end_turn("mira"))
        fight.do(end_turn("ogre"))
    forgery = Forgery(cut(fight, "ogre"))
    blows(forgery)[0]["amount"] = 18

    assert [code for code, _, _ in found(forgery)] == ["wrong_ruling"] + ["knock_on"] * redone


def test_a_figure_that_fits_only_an_undone_action_is_no_knock_on():
    fight = duel()
    fight.do(SWORD_CUT, dice=EIGHT)
    fight.undo()
    forgery = Forgery(cut(fight, "ogre"))
    first, second = blows(forgery)
    first["amount"], second["hp"] = 18, 60 - 8 - 8

    assert [code for code, _, _ in found(forgery)] == ["wrong_ruling", "wrong_ruling"]


def test_an_action_that_only_the_edit_makes_illegal_follows_from_it():
    hydra = ogre(sections=[section("head", hp=10), section("body")])
    fight = Encounter.start("sw2.0", [hero(), hydra], first="party")
    fight.do(SWORD_CUT | {"target_section": "head"}, dice=EIGHT)
    fight.do(end_turn("mira"))
    fight.do({"do": "attack", "actor": "ogre", "target": "mira", "section": "head"}, dice={"evasion": [6, 6]})
    forgery = Forgery(fight)
    blows(forgery)[0].update(amount=10, hp=0)

    assert [code for code, _, _ in found(forgery)] == ["wrong_ruling", "knock_on"]


def test_an_honest_event_that_the_edit_keeps_from_fitting_follows_from_it():
    fight = duel()
    for posture in ("prone", "standing"):
        fight.do({"do": "set_posture", "target": "ogre", "posture": posture, "reason": "ice"})
    forgery = Forgery(fight)
    fall, rise = forgery.first(type="fell_prone"), forgery.first(type="stood_up")
    fall["who"] = "mira"

    assert found(forgery) == [
        ("wrong_ruling", fall["seq"], None),
        ("knock_on", rise["seq"] - 1, fall["seq"]),
        ("knock_on", rise["seq"], fall["seq"]),
    ]
    assert not audit(forgery.sealed()).complete


def test_one_misnumbered_event_is_one_fault():
    forgery = Forgery(cut(duel(), "ogre"))
    blows(forgery)[0]["seq"] = 500
    assert {each.code for each in audit(forgery.sealed(renumber=False)).findings} == {"bad_sequence", "knock_on"}


def test_memory_does_not_grow_with_the_log_after_an_edit():
    def peak(rounds):
        fight = cut(duel(), "ogre")
        for who in ["mira", "ogre"] * rounds:
            fight.do(end_turn(who))
        forgery = Forgery(cut(fight, "ogre"))
        blows(forgery)[0]["amount"] = 18
        store = forgery.sealed()
        tracemalloc.start()
        try:
            assert [each.code for each in audit(store).findings] == ["wrong_ruling", "knock_on"]
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(500) < 1.5 * peak(100)

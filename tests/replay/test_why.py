import json

import pytest

from bolas.encounter import InvalidInput
from bolas.replay import FileStore
from bolas.replay.why import why
from tests.cast import ogre
from tests.replay.forging import SWORD_CUT, duel, example


def steps(story):
    return [(change.before, change.after) for change in story.changes]


def test_a_fall_is_traced_to_the_tug_of_war_and_its_dice(bolas, tmp_path):
    fight = example()
    fight.save(FileStore(tmp_path / "log"))
    fell = next(event.seq for event in fight.events() if event.type == "fell_prone")

    ran = bolas("why", tmp_path / "log", "ogre", "Posture", "--at", fell)

    assert ran.status == 0
    assert f"Event {fell}: standing → prone" in ran.out
    assert "Mira rolls [2,4] for tug of war." in ran.out
    assert "rising" not in ran.out
    assert steps(why(fight, "ogre", "posture")) == [("standing", "prone"), ("prone", "rising"), ("rising", "standing")]


def test_each_change_of_hp_comes_with_its_own_dice():
    story = why(example(), "ogre", "hp").to_json()
    rolled = [
        [each["faces"] for each in change["events"] if each["type"] == "dice_rolled"] for change in story["changes"]
    ]
    assert [change["after"] for change in story["changes"]] == [54, 46, 42]
    assert rolled == [[[4, 5], [3, 4]], [[3, 3], [2, 4]], [[4]]]
    assert json.loads(json.dumps(story)) == story


def test_a_derived_figure_a_table_s_entry_and_another_game_s_field_have_stories():
    assert steps(why(example(), "ogre", "evasion"))[:2] == [(5, 3), (3, 1)]
    assert why(example(), "ogre", "sections.body").value == 42
    assert steps(why(example("tavern-brawl"), "kara", "grapple"))[-2:] == [("lower", "upper"), ("upper", "free")]


def test_an_undone_change_is_marked_until_it_is_redone():
    fight = duel()
    fight.do(SWORD_CUT, dice={"accuracy": [4, 5], "damage": [3, 4]})
    undone = fight.undo().seq
    fight.redo()

    then, now = why(fight, "ogre", "hp", at=undone), why(fight, "ogre", "hp")

    assert (then.value, [each.undone_at for each in then.changes]) == (60, [undone])
    assert f"taken back at event {undone}" in then.to_json()["text"]
    assert (now.value, [each.undone_at for each in now.changes]) == (52, [None])


def test_someone_who_joins_has_no_value_before_that():
    fight = duel()
    fight.do({"do": "join", "combatant": ogre("troll")})
    assert steps(why(fight, "troll", "hp")) == [(None, 60)]
    assert "not changed" in why(fight, "mira", "hp").lines[-1]


def test_a_side_hears_only_what_it_may_see():
    told = why(example(), "ogre", "posture", viewer="party").to_json()
    assert "Fortitude" in why(example(), "ogre", "posture").to_json()["text"]
    assert "fortitude" not in json.dumps(told).lower()
    with pytest.raises(InvalidInput, match="may not see"):
        why(example(), "ogre", "hp", viewer="party")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["orge", "hp"], 'Did you mean "ogre"?'),
        (["ogre", "postur"], 'Did you mean "posture"?'),
        (["ogre", "hp.body"], "no status field"),
        (["ogre", "hp", "--at", 999], "no event 999"),
        (["ogre", "hp", "--as", "elves"], "no side"),
    ],
)
def test_a_bad_question_is_exit_2(bolas, tmp_path, arguments, words):
    example().save(FileStore(tmp_path / "log"))
    ran = bolas("why", tmp_path / "log", *arguments)
    assert (ran.status, words in ran.err) == (2, True)

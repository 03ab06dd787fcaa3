import json
import re

import pytest

from bolas.encounter import InvalidInput
from bolas.replay import FileStore
from bolas.replay.story.why import why
from tests.cast import ogre
from tests.replay.forging import SWORD_CUT, duel, example

WORD = re.compile("[A-Za-z]{2,}")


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


@pytest.mark.parametrize(
    ("language", "binding", "choice"),
    [
        ("en", "neck (mira.whip, held by Mira)", 'Mira is asked "let go before the tug?" and answers: yes.'),
        ("ja", "首（mira.whip・Miraが保持）", "Miraの選択：「引っ張り合いの前に武器を手放しますか？」→ はい。"),
    ],
)
def test_bindings_and_choices_are_told_in_words(language, binding, choice):
    text = "\n".join(why(example(), "ogre", "bindings", language=language).lines)
    assert binding in text
    assert choice in text


@pytest.mark.parametrize("name", ["whip-and-ogre", "tavern-brawl", "climb-the-wyrm"])
def test_no_japanese_story_has_an_english_word_but_the_scenario_s_own(name):
    fight = example(name)
    own = {"HP", "MP", "GM"}
    for sheet in map(fight.ruleset.codec.write, fight.sheets):
        ids = [each["id"] for value in sheet.values() if isinstance(value, list) for each in value if "id" in each]
        own |= set(WORD.findall(" ".join([*ids, *sheet.get("skills", ()), sheet["id"], sheet.get("name") or ""])))
        own.add(sheet["side"])
    for who in fight.state.combatants:
        for field in fight.status(who):
            story = "\n".join(why(fight, who, field, language="ja").lines)
            assert set(WORD.findall(story)) <= own, story

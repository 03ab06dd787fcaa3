from pathlib import Path

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.replay import FileStore, audit
from bolas.replay.story.narration import narrate
from bolas.rules.sword_world import SWORD_WORLD, Character
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import check, gm, mistake, refusal

BONUSES = {"dexterity": 1, "agility": 2, "strength": 3, "vitality": 4, "intelligence": 5, "spirit": 6}


def working(skills, **sheet):
    bonuses = {f"{ability}_bonus": bonus for ability, bonus in BONUSES.items()}
    return fight(hero(work_skills=skills, **bonuses | sheet), ogre())


def learn(scene, skill, **arguments):
    return scene.when("learn_work_skill", target="mira", skill=skill, **arguments)


def attempt(scene, skill="Cook", ability="dexterity", tn=11, faces=(3, 4), **step):
    return scene.when("work_check", target="mira", skill=skill, ability=ability, tn=tn, dice={"work": faces}, **step)


def passed(scene):
    return scene.events("target_number_tried")[0].passed


def test_names_are_read_by_skill_profession_or_japanese_name():
    skills = {"witchdoctor": 1, "Scrivener": 1, "waitress": 1, "コック": 1, "Sake Brewer": 1, "brewer": 1}
    known = ["Witch Doctor", "Scribe", "Waiter/Waitress", "Cook", "Distiller", "Brewer"]
    assert list(working(skills).status("mira")["work_skills"]) == known


def test_a_skill_of_ones_own_loads_and_warns_only_if_it_looks_like_a_listed_one():
    reader = SWORD_WORLD.reader()
    sheet = reader.read(Character, hero(work_skills={" Mapmaking ": 2, "Cok": 1}))
    assert sheet.work_skills == {"Mapmaking": 2, "Cok": 1}
    own = [(each.code, each.details) for each in reader.warnings if each.place == "work_skills"]
    assert own == [("own_work_skill", {"name": "Cok", "suggestion": "Cook"})]


@pytest.mark.parametrize(
    ("skills", "npc", "words"),
    [
        ({"Cook": 6}, False, "Cook is 1 over a player character's limit of 5 levels"),
        ({"Cook": 5, "Miner": 5, "Nurse": 1}, False, "are 1 over a player character's limit of 10 levels"),
        ({"Cook": 16}, True, "16 is not between 1 and 15"),
        ({"Cook": 0}, False, "0 is not between 1 and 15"),
        ({"Cook": 1, "Chef": 1}, False, "given twice"),
        ({"Mapmaking": 1, "map making": 1}, False, "used twice"),
    ],
)
def test_a_sheet_past_the_limits_is_refused(skills, npc, words):
    with pytest.raises(InvalidInput, match=words) as raised:
        working(skills, npc=npc)
    assert raised.value.place.startswith("combatant[1].work_skills")


def test_learning_goes_a_level_at_a_time_or_to_a_level_and_is_undone_like_anything():
    scene = learn(learn(working({"Miner": 2}), "cook"), "Cook").then("mira", work_skills={"Cook": 2, "Miner": 2})
    learn(scene, "Mapmaking", level=3)
    (event,) = learn(scene, "MAPMAKING").events("work_skill_learned")
    assert (event.who, event.skill, event.level) == ("mira", "Mapmaking", 4)
    scene.encounter.undo()
    assert scene.status("mira")["work_skills"] == {"Miner": 2, "Cook": 2, "Mapmaking": 3}


def test_a_pc_stops_at_5_in_one_and_10_in_all_and_never_loses_a_level():
    scene = learn(working({"Cook": 5, "Miner": 3}), "Miner", level=5)

    def refused(skill, **arguments):
        return refusal(scene, "learn_work_skill", target="mira", skill=skill, **arguments)

    assert refused("Cook") == ("work_skill_too_high", {"skill": "Cook", "limit": 5, "over": 1})
    assert refused("Nurse", level=2) == ("work_skills_too_many", {"limit": 10, "over": 2})
    assert refused("Cook", level=4) == ("work_skill_never_lost", {"who": "mira", "skill": "Cook"})
    assert refused("Cook", level=5) == ("no_change", {})
    assert refusal(scene, "learn_work_skill", target="ogre", skill="Cook") == ("not_a_character", {"who": "ogre"})


def test_an_npc_goes_to_15_in_any_number():
    scene = learn(working({"Cook": 14, "Miner": 15}, npc=True), "Cook").then("mira", work_skills={"Cook": 15})
    mastered = ("work_skill_mastered", {"who": "mira", "skill": "Cook", "limit": 15})
    assert refusal(scene, "learn_work_skill", target="mira", skill="Cook") == mastered


@pytest.mark.parametrize(("ability", "bonus"), BONUSES.items())
def test_a_check_is_2d_and_the_level_and_the_chosen_abilitys_bonus(ability, bonus):
    scene = attempt(working({"Cook": 3}), ability=ability.upper())
    assert check(scene, "work") == f"dice 7, work_skill(Cook) 3, ability_bonus({ability}) {bonus}"


@pytest.mark.parametrize(
    ("faces", "tn", "result", "xp"),
    [((3, 4), 11, True, 0), ((3, 4), 12, False, 0), ((6, 6), 99, True, 0), ((1, 1), 0, False, 50)],
)
def test_meeting_the_target_passes_and_doubles_are_automatic(faces, tn, result, xp):
    assert passed(attempt(working({"Cook": 3}), tn=tn, faces=faces).then("mira", xp=xp)) is result


def test_it_is_an_action_check_that_change_fate_can_turn():
    scene = gm(working({"Mapmaking": 2}, race="human", level=6), "set_posture", "mira", posture="prone")
    attempt(scene, "mapmaking", faces=(1, 2), choose={"change_fate": "work"})
    expected = "dice 11, trait.change_fate 1, work_skill(Mapmaking) 2, ability_bonus(dexterity) 1, posture.prone -2"
    assert check(scene, "work") == expected


def test_a_listed_skill_that_they_lack_is_a_bare_roll_and_any_other_name_an_error():
    scene = attempt(working({"Mapmaking": 1}))
    assert check(scene, "work") == "dice 7, work_skill(Cook) 0"
    typo = ("unknown_work_skill", "skill", {"name": "Mapmakng", "suggestion": "Mapmaking"})
    assert mistake(scene, "work_check", target="mira", skill="Mapmakng", ability="dex", tn=9) == typo


def test_a_bonus_that_the_sheet_does_not_give_is_not_guessed():
    found = refusal(
        working({"Cook": 1}, agility_bonus=None), "work_check", target="mira", skill="Cook", ability="agi", tn=9
    )
    assert found == ("bonus_not_on_sheet", {"who": "mira", "ability": "agility"})


def test_both_are_in_the_log_and_other_sides_do_not_see_the_levels(tmp_path):
    scene = attempt(learn(working({}), "Cook", level=3))
    scene.encounter.save(FileStore(tmp_path / "log"))
    reopened = Encounter.open(FileStore(tmp_path / "log"))
    assert reopened.status("mira")["work_skills"] == {"Cook": 3}
    for words in ("Work Skill Cook at level 3", "Cook level", "Dexterity Bonus"):
        assert words in narrate(reopened)
        assert words not in narrate(reopened, viewer="foes")
    assert "一般技能「コック」をレベル3で習得した" in narrate(reopened, language="ja")


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("キースミス", "Locksmith"),
        ("コーチマン", "Carriage Driver"),
        ("シューメイカー", "Cobbler"),
        ("ジュエラー", "Whitesmith"),
        ("ドラッグメイカー", "Apothecary"),
        ("ハーズマン", "Horseman"),
        ("バウンサー", "Bodyguard"),
        ("ミートパッカー", "Butcher"),
        ("リペアラー", "Restorer"),
        ("ﾚｲﾊﾞｰ", "Teamster"),
        ("ロリマー", "Saddler"),
        ("ワックスチャンドラー", "Chandler"),
    ],
)
def test_the_names_that_players_use_stand_for_listed_skills(typed, listed):
    assert learn(working({typed: 2}), typed).status("mira")["work_skills"] == {listed: 3}
    assert learn(working({}), typed).status("mira")["work_skills"] == {listed: 1}


def test_a_sheet_with_both_names_of_a_skill_loses_neither():
    skills = {"キースミス": 2, "Locksmith": 1}
    assert working(skills).status("mira")["work_skills"] == skills


def test_in_a_version_1_log_another_name_is_still_the_players_own():
    store = FileStore(Path(__file__).parent / "own-work-skills.jsonl")
    assert audit(store).findings == ()
    old = Encounter.open(store).fork()
    old.do({"do": "learn_work_skill", "target": "bren", "skill": "ロリマー"})
    assert old.status("mira")["work_skills"] == {"キースミス": 2, "レイバー": 1}
    assert old.status("bren")["work_skills"] == {"ジュエラー": 1, "ロリマー": 1}

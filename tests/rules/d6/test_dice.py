import pytest

from bolas.hosts.testing import given
from bolas.replay.story.narration import Narrator, narrate
from bolas.replay.story.views import View
from tests.rules.d6.kit import (
    BOLT,
    SWORD,
    brawl,
    bren,
    d,
    harmless,
    hurt,
    kara,
    miss,
    needed,
    pool,
    rolled,
    suffer,
    thug,
    told,
    unusable,
)


def test_1_a_code_is_its_dice_plus_its_pips():
    scene = brawl(kara(brawn="3D+1"), thug()).when("shove", "kara", target="thug", dice={"shove": [2, 3, 4]})
    assert rolled(scene, "shove") == {"dice": 9, "pips": 1}
    assert scene.events("check_made")[0].terms[0].faces == (2, 3, 4)
    assert scene.events("pool_changed") == []


@pytest.mark.parametrize(
    ("written", "kept"),
    [("2D+2", "2D+2"), ("2D+3", "3D"), ("2D+7", "4D+1"), ("3D-1", "3D-1"), (" ３ｄ６ ＋ １", "3D+1"), ("100D", "100D")],
)
def test_2_three_pips_make_a_die_on_a_sheet(written, kept):
    (sheet, _) = brawl(kara(brawn=written, skills={"dodge": written}), thug()).encounter.sheets
    assert (sheet.brawn, sheet.skills["dodge"]) == (kept, kept)


def test_3_added_codes_do_not_carry():
    scene = brawl(kara(brawn="2D+2", weapons=[{**SWORD, "damage": "+2D+2"}]), thug())
    scene.when("attack", "kara", target="thug", weapon="sword", dice=harmless(2, 4))
    assert pool(scene, "damage") == {"ability:brawn": 2, "weapon:sword": 2}
    assert rolled(scene, "damage") == {"dice": 4, "pips": 2, "weapon:sword": 2}


def test_4_the_first_die_is_wild_and_rolls_again_for_as_long_as_it_shows_six():
    scene = given("d6", kara(), thug()).when("shove", "kara", target="thug", dice={"shove": [6, 1, 1, 6, 2]})
    assert rolled(scene, "shove") == {"dice": 8, "wild_die": 8}
    assert scene.events("check_made")[0].terms[1].faces == (6, 2)


def test_4_no_other_die_is_wild_and_the_option_turns_it_off():
    assert rolled(
        given("d6", kara(), thug()).when("shove", "kara", target="thug", dice={"shove": [5, 6, 6]}), "shove"
    ) == {"dice": 17}
    assert rolled(brawl().when("shove", "kara", target="thug", dice={"shove": [6, 6, 6]}), "shove") == {"dice": 18}


def test_4_typed_dice_are_asked_for_pool_first_then_the_wild_die():
    fight = given("d6", kara(), thug()).encounter
    asked = fight.do({"do": "grapple", "actor": "kara", "target": "thug"}).prompt
    assert (asked.who, asked.purpose, asked.dice, asked.hint) == ("kara", "contest", 3, "3D6")
    asked = fight.answer(asked, [6, 1, 1]).prompt
    assert (asked.who, asked.purpose, asked.dice, asked.hint) == ("kara", "contest", 1, "1D6")
    assert fight.answer(asked, [2]).prompt.who == "thug"


def test_5_a_wild_one_is_just_a_one():
    scene = given("d6", kara(), thug()).when("shove", "kara", target="thug", dice={"shove": [1, 4, 5]})
    scene.then("thug", ranges={"kara": "close"})


@pytest.mark.parametrize(("total", "hits"), [(4, False), (5, True)])
def test_6_meeting_the_target_number_succeeds(total, hits):
    scene = brawl().when("attack", "kara", target="thug", dice={**(harmless() if hits else {}), "attack": d(3, total)})
    assert told(scene, "attack_hit" if hits else "attack_missed") == [("kara", "thug")]


@pytest.mark.parametrize(
    ("defense", "skills", "base"),
    [
        ("dodge", {}, {"ability:finesse": 2}),
        ("block", {}, {"ability:brawn": 3}),
        ("dodge", {"Dodge": "5D"}, {"ability:Dodge": 5}),
        ("block", {"block": "4D"}, {"ability:block": 4}),
    ],
)
def test_7_an_untrained_skill_rolls_its_attribute(defense, skills, base):
    scene = brawl(kara(), thug(skills=skills))
    dice = harmless(**{defense: [1] * (sum(base.values()) - 1)})
    scene.when("attack", "kara", target="thug", choose={"defense": defense}, dice=dice)
    assert pool(scene, defense) == {**base, "reactions": -1}


@pytest.mark.parametrize(("theirs", "role"), [(9, "upper"), (10, "upper"), (11, "lower")])
def test_8_the_initiator_wins_ties(theirs, role):
    scene = brawl().when("grapple", "kara", target="thug", dice={"contest": {"kara": d(3, 10), "thug": d(3, theirs)}})
    scene.then("kara", grapple=role)
    assert told(scene, "attempted") == [("kara", "grapple", role == "upper", "thug")]


@pytest.mark.parametrize(
    ("band", "low", "high"),
    [
        ("willing", 0, 0),
        ("trivial", 2, 5),
        ("easy", 6, 10),
        ("moderate", 11, 15),
        ("difficult", 16, 20),
        ("very_difficult", 21, 30),
        ("heroic", 31, 99),
    ],
)
def test_9_each_target_number_falls_in_its_band(band, low, high):
    for tn in (low, high):
        scene = brawl().when("shove", "kara", target="thug", tn=tn, dice={"shove": d(3, 3)})
        assert scene.events("target_number_set")[0].difficulty == band


@pytest.mark.parametrize(
    ("band", "tn"),
    [
        ("willing", 0),
        ("trivial", 5),
        ("easy", 10),
        ("Moderate", 15),
        ("difficult", 20),
        ("Very Difficult", 30),
        ("heroic", 31),
        ("１２", 12),
    ],
)
def test_10_a_band_named_alone_is_its_top(band, tn):
    scene = brawl().when("shove", "kara", target="thug", tn=band, dice={"shove": d(3, 3)})
    assert needed(scene, "shove") == {"difficulty": tn}


@pytest.mark.parametrize(("tn", "code"), [("hard", "unknown_name"), (-1, "out_of_range"), (1.5, "wrong_type")])
def test_a_target_number_that_means_nothing_is_unusable(tn, code):
    assert unusable(brawl().when, "shove", "kara", target="thug", tn=tn) == (code, "tn")


def test_11_a_forced_roll_below_one_die_totals_nothing_even_with_pips():
    scene = suffer(brawl(kara(), thug(brawn="1D+2", finesse="1D")), "thug", "poisoned")
    hurt(scene, "thug", "wounded").when("grapple", "kara", target="thug", dice={"contest": {"kara": d(3, 3)}})
    resisted = scene.events("check_made")[1]
    assert (resisted.who, resisted.purpose, resisted.total) == ("thug", "contest", 0)
    assert [(term.code, term.value, term.owner) for term in resisted.terms] == [("no_dice", 0, "thug")]
    assert scene.events("pool_changed")[0].dice == 0
    assert told(scene, "attempted") == [("kara", "grapple", True, "thug")]


def test_a_modifier_adds_pips_to_its_own_roll_only():
    scene = brawl().when("add_modifier", target="kara", name="luck", stat="attack", value=2, reason="a test")
    scene.when("attack", "kara", target="thug", dice={**harmless(), "attack": d(3, 3)})
    assert rolled(scene, "attack") == {"dice": 3, "effect:luck": 2}
    assert rolled(scene, "damage") == {"dice": 3}


@pytest.mark.parametrize(
    ("figures", "error"),
    [
        ({"brawn": "three"}, ("bad_die_code", "brawn")),
        ({"brawn": "3"}, ("bad_die_code", "brawn")),
        ({"brawn": "3D8"}, ("bad_die_code", "brawn")),
        ({"brawn": "+3D"}, ("code_is_not_whole", "brawn")),
        ({"brawn": "101D"}, ("limit_pool", "brawn")),
        ({"brawn": "100D+3"}, ("limit_pool", "brawn")),
        ({"weapons": [{"id": "axe", "damage": "1D+1000001"}]}, ("limit_number", "weapons[1].damage")),
        ({"weapons": [{"id": "axe", "skill": "axes"}]}, ("unknown_skill", "weapons[1].skill")),
        ({"spells": [BOLT, {"id": "hex", "skill": "magic"}]}, ("unknown_skill", "spells[2].skill")),
        ({"weapons": [SWORD], "items": ["sword"]}, ("duplicate_id", "weapons")),
        ({"spells": [BOLT, BOLT]}, ("duplicate_id", "spells")),
        ({"skills": {"Brawn": "4D"}}, ("duplicate_id", "skills")),
        ({"skills": {"finesse": "4D"}}, ("duplicate_id", "skills")),
        ({"side": "gm"}, ("reserved_side", "side")),
        ({"rides": "pony"}, ("unknown_combatant", "rides")),
        ({"rides": "bren"}, ("bad_mount", "rides")),
        ({"rides": "thug"}, ("bad_mount", "rides")),
    ],
)
def test_a_bad_sheet_is_refused_at_its_place(figures, error):
    code, place = error
    assert unusable(brawl, bren(), kara(**figures), thug(size="large")) == (code, f"combatant[2].{place}")


def test_pips_may_reach_the_limit_on_numbers():
    (sheet, _) = brawl(kara(weapons=[{"id": "axe", "damage": "+1d6 + 1000000"}]), thug()).encounter.sheets
    assert sheet.weapons[0].damage == "+1D+1000000"


@pytest.mark.parametrize(
    ("wild_die", "language", "endings"),
    [
        (True, "en", ("contest. The first face is the wild die.", "contest. This is the wild die again.")),
        (True, "ja", ("最初の出目がワイルドダイスです。", "ワイルドダイスの振り足しです。")),
        (False, "en", ("kara: roll 3d for contest.", "thug: roll 3d for contest.")),
    ],
)
def test_4_a_question_says_which_die_is_wild(wild_die, language, endings):
    fight = brawl(wild_die=wild_die).encounter
    first = fight.do({"do": "grapple", "actor": "kara", "target": "thug"}).prompt
    second = fight.answer(first, [6, 1, 1]).prompt
    for prompt, ending in zip((first, second), endings, strict=True):
        assert Narrator(View.of(fight, "gm"), language).question(prompt).endswith(ending)


@pytest.mark.parametrize(
    ("skill", "word"),
    [
        ("block", "ブロック"),
        ("brawling", "格闘"),
        ("burn", "消火"),
        ("dodge", "回避"),
        ("shove", "突き飛ばし"),
        ("stamina", "耐久"),
        ("wrestling", "組み技"),
        ("fencing", "fencing"),
    ],
)
def test_a_skill_that_the_rules_call_for_is_translated_and_the_sheets_own_is_left_alone(skill, word):
    scene = brawl(kara(skills={skill: "4D"}, weapons=[{"id": "club", "skill": skill}]), thug())
    suffer(scene, "kara", "poisoned").when("attack", "kara", target="thug", weapon="club", dice=miss())
    assert f"3D = 4（{word}） - 1（毒）" in narrate(scene.encounter, language="ja")

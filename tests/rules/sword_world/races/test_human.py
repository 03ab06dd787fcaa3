"""Change Fate. Mira's sword is Accuracy 8, Power 20, Critical 10, +7; the ogre evades on 12 and hits on 14."""

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.replay import Narrator, View
from bolas.rules.sword_world import Attack
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import SLASH, bind, by_level, check, checks, damage, duel, refusal, rolls

SPENT = {"change_fate": 1}


def flip(scene, purpose, **dice):
    return scene.when("attack", "mira", **SLASH, dice=dice, choose={"change_fate": purpose})


def by_hand(level=5, first="party", **sheet):
    return Encounter.start("sw2.0", [hero(race="human", level=level, **sheet), ogre()], first=first, manual=True)


def accuracy_prompt(encounter, faces):
    return encounter.answer(encounter.do(Attack("mira", "ogre", "sword")).prompt, faces).prompt


@by_level("bonus", "", "trait.change_fate 1, ", "trait.change_fate 2, ")
def test_r1_the_flip_gains_1_from_level_6_and_2_instead_from_level_11(level, improved, bonus):
    scene = flip(duel("human", level, improved), "accuracy", accuracy=[1, 3], damage=[1, 2])
    assert check(scene, "accuracy") == f"dice 10, {bonus}accuracy 8"


def test_r2_both_dice_turn_over_once_a_day():
    scene = flip(duel("human"), "accuracy", accuracy=[1, 3], damage=[1, 2])
    (changed,) = scene.events("fate_changed")
    assert (changed.who, changed.purpose, changed.rolled, changed.faces) == ("mira", "accuracy", (1, 3), (6, 4))
    scene.then("mira", uses_spent=SPENT).end_turns("mira", "ogre")
    with pytest.raises(InvalidInput) as raised:
        flip(scene, "accuracy", accuracy=[1, 2])
    assert raised.value.code == "unused_choice"


@pytest.mark.parametrize(
    ("faces", "total", "automatic", "xp"), [([1, 1], 12, "success", 0), ([6, 6], 2, "failure", 50)]
)
def test_r3_doubles_flip_to_the_other_automatic_result_with_no_bonus(faces, total, automatic, xp):
    scene = flip(duel("human", 11), "accuracy", accuracy=faces, **({} if xp else {"damage": [1, 2]}))
    assert check(scene, "accuracy") == f"dice {total}, accuracy 8"
    assert scene.events("check_made")[0].automatic == automatic
    scene.then("mira", xp=xp, uses_spent=SPENT)


@pytest.mark.parametrize(("level", "total"), [(6, 20), (11, 21)])
def test_r4_a_check_has_no_cap_and_reaching_12_is_no_automatic_success(level, total):
    scene = flip(duel("human", level, foe=ogre(sections=[section(evasion=14)])), "accuracy", accuracy=[1, 2])
    made = scene.events("check_made")[0]
    assert (made.total, made.automatic) == (total, None)
    scene.then("ogre", hp=60)


@by_level("term", "power(20) 6", "power.raised(20) 7", "power.raised.critical(20) 8, power(20) 1")
def test_r5_the_bonus_raises_that_one_table_roll_and_counts_toward_a_critical(level, improved, term):
    more = [1, 2] if "critical" in term else []
    scene = flip(duel("human", level, improved), "damage", accuracy=[5, 5], damage=[3, 3, *more])
    assert damage(scene).startswith(f"{term}, extra_damage 7, ")


def test_r5_the_table_roll_is_capped_at_12():
    scene = duel("human", 11, weapons=[sword(critical=13)])
    flip(scene, "damage", accuracy=[5, 5], damage=[1, 2]).then("ogre", hp=60 - (10 + 7 - 4))


def test_r5_double_1s_on_the_table_flip_to_a_critical_and_earn_no_xp():
    scene = flip(duel("human", 6), "damage", accuracy=[5, 5], damage=[1, 1, 2, 2])
    scene.then("ogre", hp=60 - (10 + 2 + 7 - 4)).then("mira", xp=0)


def test_r5_double_6s_on_the_table_flip_to_no_damage():
    flip(duel("human", 11), "damage", accuracy=[5, 5], damage=[6, 6]).then("ogre", hp=60).then("mira", xp=50)


@by_level("total", 15, 16, 17)
def test_r6_a_7_may_be_flipped(level, improved, total):
    scene = flip(duel("human", level, improved), "accuracy", accuracy=[3, 4], damage=[1, 2])
    assert scene.events("check_made")[0].total == total


@by_level("terms", "dice 9", "dice 9, trait.change_fate 1", "dice 9, trait.change_fate 2")
def test_r7_the_bonus_applies_to_loot(level, improved, terms):
    scene = duel("human", level, improved)
    scene.when("roll_loot", target="mira", dice={"loot": [2, 3]}, choose={"change_fate": "loot"})
    assert check(scene, "loot") == terms
    assert [(each.who, each.terms[0].faces) for each in scene.events("check_made")] == [("mira", (5, 4))]


def test_r7_double_1s_for_loot_are_just_2_and_monsters_take_none():
    scene = duel("human").when("roll_loot", target="mira", dice={"loot": [1, 1]}).then("mira", xp=0)
    assert [(each.total, each.automatic) for each in scene.events("check_made")] == [(2, None)]
    assert refusal(scene, "roll_loot", target="ogre") == ("not_a_character", {"who": "ogre"})


def test_r7_the_active_side_decides_first_and_each_may_flip():
    cast = [hero(race="human"), hero("rook", race="human", side="foes")]
    encounter = Encounter.start("sw2.0", cast, first="party", manual=True)
    prompt, asked = encounter.do(Attack("mira", "rook", "sword")).prompt, []
    for answer in ([2, 2], True, [1, 2], True):
        asked.append((prompt.who, prompt.purpose, prompt.about))
        prompt = encounter.answer(prompt, answer).prompt
    assert asked == [
        ("mira", "accuracy", None),
        ("mira", "change_fate", "accuracy"),
        ("rook", "evasion", None),
        ("rook", "change_fate", "evasion"),
    ]
    assert prompt is None, "10 + 8 ties with 11 + 7, and so misses"
    assert [encounter.status(who)["uses_spent"] for who in ("mira", "rook")] == [SPENT, SPENT]


@pytest.mark.parametrize(
    ("level", "faces", "asked"),
    [(5, [3, 3], True), (5, [3, 4], False), (6, [3, 4], True), (6, [4, 4], False), (11, [4, 4], False)],
)
def test_the_prompt_comes_only_when_the_flip_and_its_bonus_raise_the_roll(level, faces, asked):
    prompt = accuracy_prompt(by_hand(level), faces)
    expected = ("change_fate", (False, True)) if asked else ("damage", ())
    assert (prompt.purpose, prompt.options) == expected


def test_declining_keeps_the_roll_and_the_use():
    encounter = by_hand()
    assert encounter.answer(accuracy_prompt(encounter, [1, 2]), False).prompt is None
    assert (encounter.status("mira")["uses_spent"], encounter.status("ogre")["hp"]) == ({}, 60)


@pytest.mark.parametrize(("faces", "spent"), [([1, 2], SPENT), ([3, 4], {})])
def test_always_flips_unasked_but_only_for_the_better(faces, spent):
    encounter = by_hand(change_fate="always")
    assert accuracy_prompt(encounter, faces).purpose == "damage"
    assert encounter.status("mira")["uses_spent"] == spent


def test_never_is_never_asked():
    encounter = by_hand(change_fate="never")
    assert accuracy_prompt(encounter, [1, 2]) is None
    assert encounter.status("mira")["uses_spent"] == {}


def test_f24_a_fumble_is_flipped_away_before_the_table_and_earns_no_xp():
    encounter = by_hand(first="foes")
    prompt = encounter.answer(encounter.do(Attack("ogre", "mira")).prompt, [1, 1]).prompt
    assert (prompt.who, prompt.purpose, prompt.about) == ("mira", "change_fate", "evasion")
    outcome = encounter.answer(prompt, True)
    assert (outcome.prompt, outcome.events[-1].type) == (None, "attack_missed")
    assert [encounter.status("mira")[field] for field in ("hp", "xp", "uses_spent")] == [40, 0, SPENT]


def test_f24_f26_once_the_table_die_is_seen_it_is_too_late():
    encounter = by_hand(first="foes")
    prompt = encounter.do(Attack("ogre", "mira")).prompt
    for answer in ([1, 1], False, [6]):
        prompt = encounter.answer(prompt, answer).prompt
    assert (prompt.who, prompt.purpose) == ("ogre", "damage")


def test_f25_double_6s_flipped_are_a_real_fumble():
    scene = duel("human", 11, first="foes")
    dice = {"evasion": [6, 6], "fumble": [5], "damage": [2, 2]}
    scene.when("attack", "ogre", target="mira", dice=dice, choose={"change_fate": "evasion"})
    scene.then("mira", hp=40 - (10 * 2 - 4), xp=50)


def test_f26_the_hit_location_and_choking_cannot_be_flipped():
    encounter = by_hand()
    prompt = encounter.do(Attack("mira", "ogre", "whip")).prompt
    for answer in ([5, 5], [5, 5], [1]):
        prompt = encounter.answer(prompt, answer).prompt
    assert (prompt, encounter.status("ogre")["bound"]) == (None, ["head"])
    encounter.do({"do": "add_binding", "target": "mira", "location": "neck", "reason": "a snare"})
    assert encounter.answer(encounter.do({"do": "end_turn", "actor": "mira"}).prompt, [1]).prompt is None
    assert (encounter.status("mira")["hp"], encounter.status("mira")["uses_spent"]) == (39, {})


@pytest.mark.parametrize(("which", "table"), [("damage", 7), ("damage#2", 6)])
def test_f27_with_row_4_one_roll_of_either_chain_is_flipped(which, table):
    scene = fight(hero(race="human"), ogre(), monster_rolls="rolled")
    flip(scene, which, accuracy=[5, 5], evasion=[1, 1], fumble=[4], damage=[2, 3, 3, 3])
    assert len(scene.events("fate_changed")) == 1
    scene.then("ogre", hp=60 - (table + 7 - 4))


def test_pitfall_11_a_flipped_tug_is_settled_from_before_anyone_fell():
    scene = bind(duel("human"), "ogre", "arm", holder="mira", hand="right")
    scene.when("tug_of_war", "mira", target="ogre", dice={"tug": [1, 2]}, choose={"change_fate": "tug"})
    assert checks(scene, "tug")[0].startswith("dice 11, ")
    assert [each.who for each in scene.events("fell_prone")] == ["ogre"]
    scene.then("mira", posture="standing", holding=["sword", "whip"])


def test_pitfall_11_nothing_follows_from_a_roll_while_its_flip_is_open():
    encounter = by_hand(first="foes", hp=1)
    prompt = encounter.answer(encounter.do(Attack("ogre", "mira")).prompt, [1, 2]).prompt
    assert "check_made" not in [each.type for each in encounter.events() if getattr(each, "who", "") == "mira"]
    encounter.answer(prompt, True)
    assert [encounter.status("mira")[field] for field in ("hp", "posture")] == [1, "standing"]


def test_a_death_check_can_be_flipped():
    scene = duel("human").when(
        "apply_damage",
        target="mira",
        amount=55,
        reason="a fall",
        dice={"death": [3, 3]},
        choose={"change_fate": "death"},
    )
    assert rolls(scene) == ["mira death"]
    scene.then("mira", vitality="unconscious", uses_spent=SPENT)


def test_undo_gives_the_use_back_and_redo_spends_it_again():
    scene = flip(duel("human"), "accuracy", accuracy=[1, 3], damage=[1, 2])
    scene.encounter.undo()
    scene.then("mira", uses_spent={}).encounter.redo()
    scene.then("mira", uses_spent=SPENT)


def test_r23_a_spent_use_carries_into_the_next_sheet_until_a_new_day():
    spent = flip(duel("human"), "accuracy", accuracy=[1, 3], damage=[1, 2]).status("mira")["uses_spent"]
    encounter = by_hand(uses_spent=spent)
    assert accuracy_prompt(encounter, [1, 2]) is None
    encounter.undo()
    assert [each.type for each in encounter.do({"do": "new_day"}).events] == ["action_began", "day_began"]
    assert accuracy_prompt(encounter, [1, 2]).purpose == "change_fate"
    encounter.undo()
    encounter.undo()
    assert encounter.status("mira")["uses_spent"] == SPENT


@pytest.mark.parametrize("race", ["elf", "shadow"])
def test_r23_no_other_race_changes_fate(race):
    assert accuracy_prompt(Encounter.start("sw2.0", [hero(race=race, level=11), ogre()], first="party"), [1, 2]) is None


def test_the_question_shows_the_dice_to_the_rollers_side_only():
    encounter = fight(hero(race="human"), ogre()).encounter
    swing = encounter.do({"do": "attack", "actor": "mira", "target": "ogre"})
    prompt = encounter.answer(swing.prompt, [1, 2]).prompt
    assert [Narrator(View.of(encounter, side)).question(prompt) for side in ("party", "foes")] == [
        "mira: use Change Fate on the Accuracy roll of [1,2]?",
        "mira: use Change Fate on the Accuracy roll?",
    ]

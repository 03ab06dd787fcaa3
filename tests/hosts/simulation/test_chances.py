"""How a logged fight stood."""

import pytest

from bolas.encounter import Encounter
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.simulation import chances_at, chances_over_time
from bolas.replay import MemoryStore
from tests.cast import fight, hero, ogre, section
from tests.replay.viewed_fights import lucky_blow, saved, seq_of, stored, sudden_death

# Accuracy 8 beats 12 on 5 or more, and damage fails only on a double one. After a miss she lives one time in 36.
HITS, WOUNDS, LIVES = 30 / 36, 35 / 36, 1 / 36
AT_FIRST = HITS * WOUNDS / (1 - (1 - HITS * WOUNDS) * LIVES)


def holds(point, chance, side="party"):
    low, high = point["sides"][side]["interval"]
    return low <= chance <= high and high - low < 0.2


@pytest.mark.parametrize(
    ("dice", "after_the_roll"),
    [({"accuracy": [4, 5], "damage": [3, 4]}, WOUNDS), ({"accuracy": [1, 2]}, LIVES * AT_FIRST)],
    ids=["hit", "miss"],
)
def test_the_dice_rolled_so_far_stand_and_no_later_ones(dice, after_the_roll):
    scene = sudden_death().when("attack", "mira", target="ogre", dice=dice)
    roll = seq_of(scene, "dice_rolled")
    start, before, after = (chances_at(scene.encounter, at, jobs=1) for at in (0, roll - 1, roll))
    assert [holds(start, AT_FIRST), holds(before, AT_FIRST), holds(after, after_the_roll)] == [True] * 3


def test_a_fight_that_waits_for_a_typed_roll_goes_on_from_it():
    encounter = Encounter.start("sw2.0", sudden_death().encounter.head.sheets, first="party")
    encounter.answer(encounter.do({"do": "attack", "actor": "mira", "target": "ogre"}).prompt, [4, 5])
    assert encounter.prompt.purpose == "damage"
    assert holds(chances_at(encounter, jobs=1), WOUNDS)


def test_a_fight_that_is_over_is_certain_and_one_taken_back_is_not():
    encounter = (
        sudden_death().when("attack", "mira", target="ogre", dice={"accuracy": [4, 5], "damage": [3, 4]}).encounter
    )
    over = chances_at(encounter, jobs=1)
    assert (over["runs"], over["sides"]["party"]) == (0, {"chance": 1, "interval": [1, 1]})
    encounter.undo()
    assert holds(chances_at(encounter, jobs=1), AT_FIRST)
    assert chances_over_time(encounter, runs=10, jobs=1)["turn"] is None


def test_the_roll_that_turned_it_is_measured_again():
    scene = lucky_blow()
    found = chances_over_time(scene.encounter, runs=50, jobs=1)
    turn = found["turn"]
    assert (turn["event"]["purpose"], turn["event"]["faces"], turn["side"]) == ("accuracy", [6, 5], "party")
    assert (turn["clear"], turn["before"]["runs"], turn["after"]["seq"] - turn["before"]["seq"]) == (True, 100, 1)
    assert holds(turn["before"], 3 / 36 * WOUNDS / (1 - (1 - 3 / 36 * WOUNDS) * LIVES))
    assert holds(turn["after"], WOUNDS)
    assert found["points"][-1]["sides"]["party"]["chance"] == 1


def test_too_few_runs_name_no_roll_as_clear():
    # Four runs that all change are what a coin does one time in 16.
    assert not chances_over_time(lucky_blow().encounter, runs=2, jobs=1)["turn"]["clear"]


def test_a_ruling_can_turn_it_but_calling_the_fight_off_is_no_moment():
    scene = sudden_death(11).when("apply_damage", target="ogre", amount=9, reason="a rockfall")
    assert chances_over_time(scene.encounter, runs=10, jobs=1)["turn"]["event"]["command"]["reason"] == "a rockfall"

    scene = sudden_death()
    started = scene.encounter.seq
    found = chances_over_time(scene.when("end_fight").encounter, runs=5, jobs=1)
    assert [each["seq"] for each in found["points"]] == [0, started]


def test_a_fight_that_nobody_can_end_is_undecided():
    scene = fight(hero(weapons=[], hp=9000), ogre(sections=[section(hp=9000)]))
    assert chances_at(scene.encounter, runs=1, policy="plain", jobs=1)["undecided"]["chance"] == 1


def test_workers_change_nothing_and_a_log_may_be_only_its_head():
    encounter = Encounter.open(MemoryStore(stored(sudden_death()).kept[:1]))
    assert chances_over_time(encounter, runs=8, jobs=2) == chances_over_time(encounter, runs=8, jobs=1)


@pytest.mark.parametrize("given", [{"runs": 0}, {"at": 999}, {"at": -1}, {"policy": "wise"}, {"jobs": 0}])
def test_bad_input_is_refused(given):
    with pytest.raises(InvalidInput):
        chances_at(sudden_death().encounter, **given)


def test_the_command_line_tells_them_and_draws_them_for_the_gm_alone(bolas, tmp_path):
    log, page = saved(lucky_blow(), tmp_path), tmp_path / "fight.html"
    turned = "The roll that turned it: Mira rolls [6,5] for Accuracy."
    assert turned in bolas("replay", log, "--chances", "--runs", 10).out
    (point,) = bolas("replay", log, "--chances", "--runs", 10, "--at", 3, "--json").lines[0]["points"]
    assert (point["seq"], point["runs"]) == (3, 10)

    assert bolas("replay", log, "--chances", "--as", "party", "--html", page).status == 2
    assert bolas("replay", log, "--chances", "--what-if", "rules=today").status == 2
    assert (bolas("replay", log, "--runs", 5).status, page.exists()) == (2, False)
    bolas("replay", log, "--html", page)
    assert "Chances of winning" not in page.read_text()
    bolas("replay", log, "--chances", "--runs", 10, "--html", page)
    assert turned in page.read_text()

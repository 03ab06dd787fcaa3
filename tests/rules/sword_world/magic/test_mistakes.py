"""Commands that a player or GM gets wrong: each is turned down with its own reason, and changes nothing."""

import pytest

from bolas.encounter import InvalidInput, Refused
from tests.cast import hero, ogre, sword
from tests.rules.sword_world.kit import checked_fight, gun, mage, small_drake

HEAL = {"heals": True, "amount": 3, "certain": True, "action": "minor"}
LIBRARY = {
    "Mend": {"ja": "繕い", "use": {**HEAL, "target": "other", "daily": 2}},
    "Stance": {
        "ja": "構え",
        "declared": True,
        "choices": ["accuracy", "evasion"],
        "lasting": [{"add": 1, "to": "chosen"}],
    },
    "Glare": {"ja": "睨み", "declared": True, "names_foe": True, "effects": [{"add": 1, "to": "accuracy"}]},
    "Spit": {"ja": "唾", "use": {"damage": "2d"}},
    "Trance": {"ja": "恍惚", "use": {"certain": True, "duration": 3}, "lasting": [{"impose": "asleep"}]},
}
TUSK = [{"roll": "2+", "item": "Tusk"}]


def table(**settings):
    abilities = ["Mend", "Stance", "Glare", "Trance", "Cat's Eyes"]
    mira = mage(
        "mira", abilities=abilities, feats=["Counter"], weapons=[gun(capacity=2)], mana_stones=[3], items={"Rope": 1}
    )
    spitter = small_drake(abilities=[{"name": "Spit", "section": "head"}], loot=TUSK)
    return checked_fight(mira, hero("bren"), ogre(), spitter, hero("rival", side="foes"), library=LIBRARY, **settings)


def turned_down(scene, kind, do, **command):
    before = scene.encounter.state.combatants
    with pytest.raises(kind) as raised:
        scene.encounter.do({"do": do, **command})
    assert scene.encounter.state.combatants == before
    return raised.value


def refusal(scene, do, **command):
    error = turned_down(scene, Refused, do, **command)
    return error.code, error.details


@pytest.mark.parametrize(
    ("do", "command", "code", "details"),
    [
        ("use", {"ability": "Mend", "target": "mira"}, "self_target", {"who": "mira"}),
        ("use", {"ability": "Mend", "target": "bren", "stone": 3}, "costs_no_mp", {}),
        ("use", {"ability": "Counter"}, "nothing_to_use", {"ability": "Counter"}),
        ("use_item", {"item": "Rope"}, "nothing_to_use", {"ability": "Rope"}),
        ("use_item", {"item": "Mend", "target": "bren"}, "nothing_to_use", {"ability": "Mend"}),
        ("use_item", {"item": "Energy Bolt", "target": "ogre"}, "nothing_to_use", {"ability": "Energy Bolt"}),
        ("cast", {"spell": "Cat's Eyes"}, "nothing_to_use", {"ability": "Cat's Eyes"}),
        (
            "use",
            {"ability": "Cat's Eyes", "target": "bren"},
            "only_on_oneself",
            {"who": "mira", "ability": "Cat's Eyes"},
        ),
        ("declare_feat", {"feat": "Glare", "target": "mira"}, "self_target", {"who": "mira"}),
        ("reload", {"weapon": "gun"}, "no_change", {}),
        ("identify", {"target": "bren"}, "not_a_foes_monster", {"target": "bren"}),
        ("identify", {"target": "rival"}, "not_a_foes_monster", {"target": "rival"}),
        ("identify", {"target": "ogre"}, "no_reputation", {"target": "ogre"}),
        ("wake", {"target": "bren"}, "not_asleep", {"who": "bren"}),
        ("first_aid", {"target": "bren"}, "already_conscious", {"who": "bren"}),
    ],
)
def test_a_refusal_says_whom_and_what_it_is_about(do, command, code, details):
    assert refusal(table(), do, actor="mira", **command) == (code, details)


@pytest.mark.parametrize(
    ("do", "command", "code", "place"),
    [
        ("use", {"ability": "Cat's Eyes", "major": True}, "argument_not_taken", "major"),
        ("use", {"ability": "Cat's Eyes", "rank": "A"}, "argument_not_taken", "rank"),
        ("use", {"ability": "Cat's Eyes", "choice": "evasion"}, "argument_not_taken", "choice"),
        ("declare_feat", {"feat": "Stance", "times": 3}, "argument_not_taken", "times"),
        ("declare_feat", {"feat": "Stance", "target": "ogre"}, "cover_takes_target", "target"),
        ("cast", {"spell": "Spark", "target": "ogre", "targets": ["drake"]}, "target_or_targets", "targets"),
    ],
)
def test_a_key_that_means_nothing_to_the_ability_is_pointed_at(do, command, code, place):
    error = turned_down(table(), InvalidInput, do, actor="mira", **command)
    assert (error.code, error.place) == (code, place)


@pytest.mark.parametrize(
    ("do", "command", "place", "meant"),
    [
        ("declare_feat", {"feat": "Stance", "choice": "defense"}, "choice", "accuracy, evasion"),
        ("declare_feat", {"feat": "Stanse"}, "feat", "Stance"),
        ("use", {"ability": "Mendd"}, "ability", "Mend"),
        ("cast", {"spell": "Sparkk"}, "spell", "Spark"),
    ],
)
def test_an_unknown_name_comes_with_what_might_be_meant(do, command, place, meant):
    error = turned_down(table(), InvalidInput, do, actor="mira", **command)
    assert error.place == place
    assert meant in str(error).replace(command.get(place), "")


@pytest.mark.parametrize(("areas", "missing"), [(False, "pace"), (True, "area")])
def test_a_move_must_say_where_or_how_fast(areas, missing):
    error = turned_down(table(areas=areas), InvalidInput, "move", actor="mira")
    assert (error.code, error.details) == ("missing_key", {"name": missing})


def test_an_area_is_set_only_where_there_are_areas_and_it_changes():
    placing = {"target": "mira", "reason": "a ruling"}
    assert refusal(table(), "set_area", area="rear", **placing) == ("areas_are_off", {})
    scene = table(areas=True)
    area = scene.status("mira")["area"]
    assert refusal(scene, "set_area", area=area, **placing) == ("no_change", {})
    assert refusal(scene, "move", actor="mira", area=area) == ("no_change", {})


def test_a_daily_use_runs_out():
    scene = (
        table().when("use", "mira", ability="Mend", target="bren").when("use", "mira", ability="Mend", target="bren")
    )
    scene.then("mira", uses_spent={"Mend": 2})
    assert refusal(scene, "use", actor="mira", ability="Mend", target="bren") == (
        "no_uses_left",
        {"who": "mira", "ability": "Mend"},
    )


def test_no_spell_follows_a_full_move():
    scene = table().when("move", "mira", pace="full")
    assert refusal(scene, "cast", actor="mira", spell="Spark", target="ogre") == ("after_full_move", {"who": "mira"})


def test_a_sections_skill_is_no_other_sections():
    scene = table(first="foes")
    assert refusal(scene, "use", actor="drake", ability="Spit", target="mira", section="body") == (
        "not_that_section",
        {"who": "drake", "ability": "Spit", "section": "head"},
    )


def test_a_sleep_that_names_no_way_to_wake_cannot_be_shaken_off():
    scene = table().when("use", "mira", ability="Trance", target="mira")
    assert refusal(scene, "wake", actor="bren", target="mira") == (
        "cannot_be_woken",
        {"who": "mira", "ability": "Trance"},
    )


def test_a_gun_counts_its_shots_and_is_reloaded_in_hand():
    scene = table()
    for _ in range(2):
        scene.when("cast", "mira", spell="Solid Bullet").strike(weapon="gun").until("mira", 1)
    scene.when("cast", "mira", spell="Solid Bullet")
    assert refusal(scene, "attack", actor="mira", target="ogre") == ("must_reload", {"weapon": "gun"})
    scene.when("drop", "mira", item="gun")
    assert refusal(scene, "reload", actor="mira", weapon="gun") == ("not_holding", {"who": "mira", "item": "gun"})


def test_only_a_fallen_foes_monster_with_a_table_is_looted():
    fled = table().when("end_fight", winner="party")
    assert refusal(fled, "loot", actor="mira", target="drake") == ("still_standing", {"who": "drake"})
    scene = table().win()
    assert refusal(scene, "loot", actor="mira", target="rival") == ("not_a_foes_monster", {"target": "rival"})
    assert refusal(scene, "loot", actor="mira", target="ogre") == ("no_loot", {"target": "ogre"})


def test_xp_needs_a_winning_character_and_a_fallen_monster():
    assert refusal(table().when("end_fight", winner="party"), "award_xp") == ("no_monster_fell", {})
    assert refusal(checked_fight().when("end_fight", winner="foes"), "award_xp") == ("no_winners", {})


def test_a_rest_is_for_a_side_that_there_is():
    error = turned_down(table().win(), InvalidInput, "rest", hours=6, side="parti")
    assert (error.place, error.details["suggestion"]) == ("side", "party")


def test_a_second_weapon_left_for_later_takes_no_target_yet():
    scene = checked_fight(hero(feats=["Dual Wielding"], weapons=[sword(), sword(id="dirk", hand="left")]), ogre())
    then = {"weapon": "dirk", "later": True, "target": "ogre"}
    error = turned_down(scene, InvalidInput, "attack", actor="mira", target="ogre", weapon="sword", then=then)
    assert (error.code, error.place) == ("later_takes_no_target", "then.later")


def test_a_potion_is_not_cast():
    scene = checked_fight(mage("mira", items={"Healing Potion": 1}, current_hp=1), ogre())
    assert refusal(scene, "cast", actor="mira", spell="Healing Potion")[0] == "nothing_to_use"


@pytest.mark.parametrize(("do", "key", "healed", "mp"), [("cast", "spell", 3, 8), ("use", "ability", 7, 10)])
def test_the_command_tells_a_spell_from_a_skill_of_the_same_name(do, key, healed, mp):
    spell = {"id": "Knit", "mp": 2, "magic_power": 0, **HEAL}
    skill = {"name": "Knit", "use": {**HEAL, "amount": 7}}
    scene = checked_fight(hero(), ogre(mp=10, spells=[spell], unique_skills=[skill]), first="foes")
    scene.when("apply_damage", target="ogre", amount=20, reason="a ruling").then("ogre", hp=40)
    scene.when(do, "ogre", target="ogre", **{key: "Knit"}).then("ogre", hp=40 + healed, mp=mp)

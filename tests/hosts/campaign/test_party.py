"""A character is a base sheet and a condition, and neither is lost to the other."""

from functools import partial

import pytest

from bolas.replay import audit
from tests.cast import hero, ogre, section, sword, whip
from tests.hosts.campaign.desk import Desk
from tests.rules.sword_world.combat.test_riding import HORSE

POTION = "Healing Potion"


def hurt(desk, fight, who, amount):
    desk.rule(fight, "apply_damage", target=who, amount=amount, reason="A trap")


def won(desk, key="one", **settings):
    """Fight an ogre. Mira loses 15 HP and 6 MP and finds a tusk, and each of the party gains 60 XP."""
    fight = desk.begin(key, ogre(loot=[{"roll": "always", "item": "Tusk"}]), **settings)
    hurt(desk, fight, "mira", 15)
    desk.rule(fight, "spend_mp", target="mira", amount=6, reason="A ward")
    desk.rule(fight, "set_vitality", target="ogre", vitality="dead", reason="Slain")
    desk.rule(fight, "loot", actor="mira", target="ogre")
    desk.rule(fight, "award_xp")
    return fight


def figures(table):
    return [table.get(key) for key in ("current_hp", "current_mp", "items", "earned_xp")]


def at(desk, who):
    return {key: desk.party()[who][key] for key in ("key", "revision")}


WORN = [25, 14, {POTION: 3, "Tusk": 1}, 60]


def test_any_next_fight_begins_with_the_wounds_the_loot_and_the_xp(desk):
    won(desk)
    assert figures(desk.stands("mira")) == WORN
    second = desk.begin("two", anyway=False)
    assert figures(desk.carry(encounter=second)["combatants"][0]) == WORN


def test_a_mount_comes_with_its_rider_and_keeps_its_wounds_until_they_are_restored(desk):
    mira = desk.party()["mira"]["combatant"] | {"classes": {"rider": 3}, "servants": [HORSE]}
    desk.save_sheet(**at(desk, "mira"), combatant=mira)
    hurt(desk, desk.begin("one"), "mira-horse", 12)
    second = desk.begin("two")
    assert (desk.status(second, "mira-horse")["hp"], desk.status(second, "mira")["mount"]) == (18, "mira-horse")
    desk.restore_sheet(**at(desk, "mira"))
    assert desk.status(desk.begin("three"), "mira-horse")["hp"] == 30
    assert list(desk.party()) == ["mira", "sol"]


def test_healing_after_the_next_fight_was_prepared_goes_along(desk):
    first = won(desk)
    desk.prepare("two")
    desk.rule(first, "apply_healing", target="mira", amount=10, reason="A night's rest")
    assert desk.status(desk.begin_fight(key="two", revision=1)["encounter"], "mira")["hp"] == 35


def test_wounds_are_not_kept_for_ever(desk):
    won(desk)
    mira = desk.party()["mira"]
    desk.save_sheet(**at(desk, "mira"), combatant=mira["combatant"] | {"evasion": 9})
    second = desk.begin("two")
    assert desk.status(second, "mira")["hp"] == 25
    desk.rule(second, "apply_healing", target="mira", amount=99, reason="A temple")
    third = desk.status(desk.begin("three"), "mira")
    assert (third["hp"], third["evasion"]) == (40, 9)


def test_the_dead_stay_dead_until_they_are_brought_back_with_all_that_they_had(desk):
    desk.rule(won(desk), "set_vitality", target="mira", vitality="dead", reason="Poison")
    assert (desk.party()["mira"]["dead"], desk.party()["sol"]["dead"]) == (True, False)
    desk.keep(hero(name="Mira", mp=20, items={POTION: 3}), hero(name="Mira", id="other", side="foes"))
    assert list(desk.view(encounter=desk.begin("two"))["combatants"]) == ["sol", "ogre"]
    desk.restore_sheet(**at(desk, "mira"))
    assert figures(desk.stands("mira")) == [None, None, *WORN[2:]]
    assert desk.status(desk.begin("three"), "mira")["hp"] == 40


def test_someone_who_is_down_is_shown_so_and_begins_so(desk):
    desk.rule(won(desk), "set_vitality", target="sol", vitality="unconscious", reason="Gas")
    assert {who: each["down"] for who, each in desk.party().items()} == {"mira": False, "sol": True}
    assert desk.status(desk.begin("two"), "sol")["vitality"] == "unconscious"


def test_one_who_sits_out_keeps_their_condition(desk):
    won(desk)
    for key in ("two", "three"):
        hurt(desk, desk.begin(key, without=["mira"]), "sol", 4)
    assert (figures(desk.stands("mira")), desk.stands("sol")["current_hp"]) == (WORN, 32)


def test_one_who_was_forgotten_and_joined_late_keeps_what_befell_them(desk):
    won(desk)
    second = desk.begin("two", without=["mira"])
    desk.rule(second, "join", combatant=desk.stands("mira"))
    hurt(desk, second, "mira", 5)
    desk.begin("three", without=["mira"])
    assert figures(desk.stands("mira")) == [20, *WORN[1:]]


def test_one_who_fled_keeps_their_wounds(desk):
    fight = desk.begin("one")
    hurt(desk, fight, "mira", 7)
    desk.rule(fight, "leave", target="mira")
    assert desk.status(desk.begin("two"), "mira")["hp"] == 33


def test_an_undo_counts_in_a_characters_last_fight_and_in_no_earlier_one(desk):
    first = won(desk)
    desk.undo(encounter=first)
    assert "earned_xp" not in desk.stands("mira")
    desk.redo(encounter=first)
    desk.begin("two")
    desk.undo(encounter=first)
    assert figures(desk.stands("mira")) == WORN


def test_levelling_up_keeps_wounds_and_items_and_says_what_changed(desk):
    first = won(desk)
    desk.rule(first, "use_item", actor="mira", item=POTION, target="sol")
    feats, weapons = ["Weapon Proficiency/Tangling", "Cleave"], [whip(), sword(accuracy=99)]
    stronger = hero("mira-6", name="Mira", level=6, hp=46, mp=20, items={POTION: 3}, feats=feats, weapons=weapons)
    (kept,) = desk.keep(stronger)
    assert kept["outcome"] == "updated"
    assert {tuple(each["path"]): (each["was"], each["now"]) for each in kept["changes"]} == {
        ("level",): (5, 6),
        ("hp",): (40, 46),
        ("feats",): (None, "Cleave"),
        ("weapons", "sword", "accuracy"): (sword()["accuracy"], 99),
    }
    assert figures(desk.stands("mira")) == [31, 14, {POTION: 2, "Tusk": 1}, 60]
    assert desk.status(desk.begin("two"), "mira")["hp"] == 31


def test_a_count_that_the_player_changed_on_the_sheet_is_the_count(desk):
    desk.rule(won(desk), "use_item", actor="mira", item=POTION, target="sol")
    desk.keep(hero(name="Mira", mp=20, items={POTION: 5}))
    assert desk.stands("mira")["items"] == {POTION: 5, "Tusk": 1}


def test_less_mp_than_was_spent_leaves_none(desk):
    won(desk)
    desk.keep(hero(name="Mira", mp=4))
    assert desk.status(desk.begin("two"), "mira")["mp"] == 0


@pytest.mark.parametrize(("keep_both", "levels"), [(False, [5, 5]), (True, [5, 5, 2])])
def test_an_import_that_was_someone_else_can_be_taken_back(desk, keep_both, levels):
    won(desk)
    desk.keep(hero(name="Mira", level=2, items={POTION: 9}))
    desk.revert_sheet(**at(desk, "mira"), keep_both=keep_both)
    assert [each["combatant"]["level"] for each in desk.party().values()] == levels
    assert figures(desk.stands("mira")) == WORN
    assert not keep_both or figures(desk.stands("mira-2")) == [None, None, {POTION: 9}, None]


def test_namesakes_that_come_together_are_all_kept(desk):
    same = hero(name="Mira", mp=20, items={POTION: 3})
    kept = desk.keep(hero(name="Mira", level=2), same, ogre(), ogre(level=7), ogre())
    assert [each["outcome"] for each in kept] == ["new", "same", "new", "new", "same"]
    assert kept[3]["namesakes"] == [kept[2]["key"]]
    assert {who: each["combatant"]["level"] for who, each in desk.party().items()} == {"mira": 5, "sol": 5, "mira-2": 2}
    assert [each["combatant"]["level"] for each in desk.bestiary()["sheets"]] == [6, 7]


def test_a_scenarios_copy_of_a_character_replaces_nothing(desk):
    assert desk.keep(hero(name="Mira", level=1), update=False)[0]["outcome"] == "known"
    assert desk.stands("mira")["level"] == 5


def test_an_edit_adds_up_with_what_the_last_fight_says_meanwhile(desk):
    first = won(desk)
    shown = desk.stands("mira")
    desk.rule(first, "apply_healing", target="mira", amount=10, reason="Herbs")
    desk.save_sheet(**at(desk, "mira"), shown=shown, combatant=shown | {"items": {POTION: 5}, "earned_xp": 1060})
    desk.rule(first, "use_item", actor="mira", item=POTION, target="sol")
    assert figures(desk.stands("mira")) == [35, 14, {POTION: 4}, 1060]
    desk.begin("two")
    assert figures(desk.stands("mira")) == [35, 14, {POTION: 4}, 1060]


def test_a_mount_keeps_each_sections_wounds_and_outlives_its_owners_absence(desk):
    desk.keep(ogre("horse", side="party", owner="mira", sections=[section("body"), section("legs")]))
    desk.rule(desk.begin("one"), "apply_damage", target="horse", section="legs", amount=8, reason="A pit")
    desk.begin("two", without=["mira"])
    assert [each.get("current_hp") for each in desk.stands("horse")["sections"]] == [None, 52]
    assert desk.stands("horse")["owner"] == "mira"


def test_a_character_who_is_forgotten_can_come_back_as_they_were(desk):
    won(desk)
    desk.forget_sheet(**at(desk, "mira"))
    assert "mira" not in desk.view(encounter=desk.begin("two"))["combatants"]
    desk.forget_sheet(**at(desk, "mira"), back=True)
    assert desk.status(desk.begin("three"), "mira")["hp"] == 25


def test_a_stale_edit_is_refused_and_overwrites_nothing(desk):
    (goblin,) = desk.keep(ogre("goblin"))
    for key, sheet in ((goblin["key"], ogre("goblin")), (desk.party()["sol"]["key"], hero("sol", name="Sol"))):
        desk.save_sheet(key=key, revision=1, combatant=sheet | {"level": 9})
        assert desk.refusal("save_sheet", key=key, revision=1, combatant=sheet | {"level": 2}) == "stale_revision"
        assert desk.refusal("forget_sheet", key=key, revision=1) == "stale_revision"
        assert desk.sheet(key=key)["combatant"]["level"] == 9


def test_an_unsound_sheet_is_refused_with_its_place(desk):
    entries = [{"ruleset": "sw2.0", "combatant": each} for each in (ogre(), hero("x", hp="many"))]
    assert desk.reply("keep_sheets", entries=entries)["error"]["data"]["place"] == "entries[2].combatant.hp"
    assert desk.bestiary()["sheets"] == []


def test_an_ability_with_a_counter_may_be_lost_in_levelling_up(desk):
    own = {"Hum": {"kind": "skill", "counters": {"warmth": {"start": 1, "max": 3}}}}
    desk.keep(hero("sol", name="Sol", abilities=["Hum"], definitions=own))
    desk.begin("one")
    desk.keep(hero("sol", name="Sol", level=6))
    assert not desk.status(desk.begin("two"), "sol").get("counters")


def test_a_character_may_rest_on_the_groups_library(desk):
    library, singer = {"Hum": {"kind": "skill"}}, hero("sol", name="Sol", abilities=["Hum"])
    assert desk.refusal("keep_sheets", entries=[{"ruleset": "sw2.0", "combatant": singer}]) == "near_miss"
    desk.keep(singer, library=library)
    desk.begin("one", options={"library": library})
    assert desk.save_sheet(**at(desk, "sol"), combatant=desk.stands("sol") | {"hp": 50})["down"] is False


def test_a_d6_party_keeps_its_wounds_and_its_dead(tmp_path):
    desk = Desk(tmp_path / "logs")
    levels = {"a": "stunned", "b": "severely_wounded", "c": "mortally_wounded", "d": "dead"}
    *party, thug = ({"id": who, "side": "party", "brawn": "3D", "finesse": "3D"} for who in (*levels, "thug"))
    desk.keep(*party, ruleset="d6")
    begin = partial(desk.begin, ruleset="d6", first=None)
    first = begin("one", thug | {"side": "foes"})
    for who, wound in levels.items():
        desk.rule(first, "set_wound", target=who, wound=wound, reason="A fall")
    desk.keep(party[1] | {"brawn": "4D"}, ruleset="d6")

    second = begin("two", thug | {"side": "foes"})

    assert {
        who: (each["wound"], each["senses"]) for who, each in desk.view(encounter=second)["combatants"].items()
    } == {
        "a": ("unharmed", "awake"),
        "b": ("severely_wounded", "awake"),
        "c": ("mortally_wounded", "out"),
        "thug": ("unharmed", "awake"),
    }
    assert [(each["down"], each["dead"]) for each in desk.party().values()][1:] == [(0, 0), (1, 0), (0, 1)]
    assert audit(desk.archive.store(second)).ok
    assert desk.restore_sheet(**at(desk, "c"))["down"] is False

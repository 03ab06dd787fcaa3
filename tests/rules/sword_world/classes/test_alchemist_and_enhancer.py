"""The stock of cards, the later evocations and techniques, and every art of every class in a fight."""

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts.campaign import condition
from tests.cast import hero, ogre
from tests.rules.sword_world.kit import SEVEN, check, checked_fight, legal, mage, refusal, small_drake


def lab(*learnt, foe=None, options=None, **changes):
    figures = {"classes": {"alchemist": 10, "enhancer": 10}, "intelligence_bonus": 2, "abilities": list(learnt)}
    return checked_fight(mage("mira", **figures, **changes), hero("bren"), foe or ogre(), **options or {})


def evoke(scene, name, rank=None, **arguments):
    return scene.when("use", "mira", ability=name, **({"rank": rank} if rank else {}), **arguments)


def test_cards_are_spent_for_each_target_offered_by_rank_and_refused_when_too_few():
    scene = lab("Heal Spray", cards={"緑A": 5, "Green S": 1, "red B": 9})
    assert {each.rank for each in legal(scene, "mira", "use")} == {"A"}
    lacking = {"who": "mira", "card": "green S", "needed": 2, "left": 1}
    assert refusal(scene, "use", "mira", ability="Heal Spray", rank="S") == ("not_enough_cards", lacking)
    scene.refuses("not_enough_cards", "use", "mira", ability="Heal Spray")
    evoke(scene, "Heal Spray", "A", targets=["mira", "bren"], dice={"casting": [1, 1]})
    assert scene.status("mira")["cards"] == {"green A": 1, "green S": 1, "red B": 9}


def test_an_emptied_stock_stays_empty_in_the_next_fight_and_no_stock_stays_unlimited():
    for cards, ranks in (({"cards": {"green B": 1}}, set()), ({}, {None})):
        scene = evoke(lab("Barkmail", **cards), "Barkmail").win()
        again = checked_fight(*scene.encounter.carry("party").combatants, ogre())
        assert {each.rank for each in legal(again, "mira", "use")} == ranks


def test_a_campaign_keeps_the_stock_through_a_recovery_and_when_it_is_edited_away():
    scene = evoke(lab("Barkmail", cards={"green B": 2}), "Barkmail")
    game, base = scene.encounter.ruleset, hero(cards={"green B": 2})
    left = condition.restored(game, condition.condition_in(game, scene.encounter.state, "mira"))
    assert condition.in_condition(game, base, left)["cards"] == {"green B": 1}
    assert condition.in_condition(game, base, condition.amended(left, {"cards/green B": {"by": -1}}))["cards"] == {}


def test_an_evocation_and_a_full_move_exclude_each_other():
    evoke(lab("Barkmail"), "Barkmail").refuses("evocation_or_full_move", "move", "mira", pace="full")
    scene = lab("Barkmail").when("move", "mira", pace="full")
    scene.refuses("evocation_or_full_move", "use", "mira", ability="Barkmail")


def test_mana_sprout_lends_mp_for_a_round():
    scene = evoke(lab("Mana Sprout", current_mp=0), "Mana Sprout", "S").then("mira", mp=10)
    scene.cast("Energy Bolt", "ogre", "mira", dice={"damage": SEVEN}).then("mira", mp=5)
    assert scene.until("mira", 1).when("begin_turn", "mira").events("reminded")


def test_a_card_that_does_not_exist_is_refused():
    with pytest.raises(InvalidInput) as raised:
        lab("Barkmail", cards={"blue B": 1})
    assert "cards" in raised.value.place


def test_deluxe_materials_takes_a_card_of_each_of_two_colours():
    scene = evoke(lab("Deluxe Materials", cards={"red A": 1, "green A": 2}), "Deluxe Materials", "A")
    assert scene.status("mira")["cards"] == {"green A": 1}


@pytest.mark.parametrize(
    ("rank", "fang", "needle", "rust"), [("B", 1, 1, 1), ("A", 2, 3, 3), ("S", 4, 5, 5), ("SS", 10, 10, 10)]
)
def test_hindering_evocations_by_rank(rank, fang, needle, rust):
    def hinder(name):
        return evoke(lab(name), name, rank, target="ogre", major=True, dice={"casting": SEVEN})

    assert hinder("クラッシュファング").until("ogre").bite().hurt() == [("mira", max(0, 9 - fang))]
    assert hinder("ポイズンニードル").when("end_turn", "mira").hurt() == [("ogre", needle)]
    hinder("アーマーラスト").then("ogre", defense=max(0, 4 - rust))


def test_flame_field_takes_three_cards_and_lasts_by_their_rank():
    scene = lab("Flame Field", cards={"red B": 3, "red S": 4}, options={"areas": True})
    scene.refuses("not_now", "use", "mira", ability="Flame Field", rank="B")
    evoke(scene, "Flame Field", "S", dice={"casting": SEVEN})
    assert scene.status("mira")["cards"] == {"red B": 3, "red S": 1}
    scene.until("mira", 2).when("begin_turn", "mira").then("ogre", effects=["Flame Field"])
    scene.until("mira", 1).when("begin_turn", "mira").then("ogre", effects=[])


def test_giant_arms_and_daemonfinger_raise_the_bonuses_for_one_round():
    scene = evoke(evoke(lab("ジャイアントアーム", "デーモンフィンガー"), "Giant Arms"), "Daemonfinger").strike()
    assert (check(scene, "accuracy"), scene.hurt()) == ("dice 7, accuracy 8, effect(Daemonfinger) 1", [("ogre", 8 + 2)])
    scene.until("mira", 1).when("begin_turn", "mira").then("mira", effects=[], mp=40 - 6)


def test_fire_breath_gives_an_attack_for_three_rounds():
    scene = lab("Fire Breath", foe=small_drake()).refuses(
        "not_on_them", "use", "mira", ability="Breathe Fire", target="drake"
    )
    evoke(scene, "Fire Breath").until("mira", 2)
    evoke(scene, "Breathe Fire", target="drake", dice={"casting": SEVEN, "damage": SEVEN * 2})
    assert scene.hurt() == [("drake", 3 + 10 + 2)] * 2
    assert [each.ability for each in legal(scene.until("mira", 1), "mira", "use")] == ["Fire Breath"]

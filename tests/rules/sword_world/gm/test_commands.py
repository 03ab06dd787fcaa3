"""What the GM can do by hand."""

import pytest

from bolas.replay import narrate
from bolas.rules.sword_world.facts.events import BindingRemoved, HazardResolved, LocationRuled, ShapeChanged
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    bind,
    check,
    damage,
    gm,
    hydra,
    lash,
    mistake,
    refusal,
    rival,
)

WHY = {"reason": "a ruling"}


@pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ({}, " = 10"),
        ({"kind": "magic"}, ", effect(Ward) -1 @mira = 9"),
        ({"kind": "physical"}, ", defense -4 @mira, effect(Ward) -1 @mira = 5"),
    ],
)
def test_damage_meets_what_its_kind_meets(kind, terms):
    scene = gm(fight(), "add_modifier", "mira", name="Ward", stat="reduction", value=1)
    assert damage(gm(scene, "apply_damage", "mira", amount=10, **kind)) == f"gm 10 @mira{terms}"


def test_damage_can_have_an_element():
    gm(fight(hero(race="dwarf"), ogre()), "apply_damage", "mira", amount=10, element="fire").then("mira", hp=40)


def test_healing_restores_hp_and_mp_up_to_their_maximums():
    caster = hero(mp=9, spells=[{"id": "glow", "mp": 5, "magic_power": 0}])
    scene = fight(caster, hydra()).when("cast", "mira", spell="glow", target="mira", dice={"casting": [1, 2]})
    assert gm(scene, "apply_healing", "mira", mp=2).then("mira", mp=6).events("healed") == []
    gm(scene, "apply_healing", "mira", mp=50).then("mira", mp=9)
    gm(gm(scene, "apply_damage", "hydra", section="tail", amount=5), "apply_healing", "hydra", section="tail", amount=3)
    assert [(term.code, term.value, term.owner) for term in scene.events("healed")[0].terms] == [("gm", 3, "hydra")]
    scene.then("hydra", sections={"tail": 8})


@pytest.mark.parametrize(
    ("do", "arguments"),
    [
        ("apply_damage", {"amount": 1}),
        ("apply_healing", {"amount": 1}),
        ("hazard", {"accuracy": 9, "damage": "2d"}),
        ("set_vitality", {"vitality": "conscious"}),
    ],
)
def test_an_override_needs_a_reason_and_cannot_reach_the_dead(do, arguments):
    scene = gm(fight(), "set_vitality", "ogre", vitality="dead")
    assert [event.type for event in scene.events()][1:4] == ["fell_unconscious", "fell_prone", "died"]
    assert mistake(scene, do, target="mira", **arguments) == ("missing_key", "", {"name": "reason"})
    assert refusal(scene, do, target="ogre", **arguments, **WHY) == ("target_dead", {"who": "ogre"})


def test_vitality_must_change():
    scene = fight().refuses("no_change", "set_vitality", target="mira", vitality="conscious", **WHY)
    gm(scene, "set_vitality", "mira", vitality="unconscious").then("mira", hp=40, posture="prone")
    gm(scene, "set_vitality", "mira", vitality="dead").then("mira", vitality="dead")


def test_a_hazard_is_evaded_on_a_tie():
    scene = gm(fight(), "hazard", "mira", accuracy=13, damage="2d+3", dice={"evasion": [3, 3]}).then("mira", hp=40)
    assert scene.events("hazard_resolved") == [HazardResolved("mira", False, 13)]
    gm(scene, "hazard", "mira", accuracy=14, damage="2d+3", dice={"evasion": [3, 3], "damage": [2, 3]})
    assert scene.events("hazard_resolved") == [HazardResolved("mira", True, 14)]
    assert damage(scene) == "dice 5, damage 3, defense -4 @mira = 4"


def test_a_hazard_meets_the_section_named_and_every_fumble_row():
    assert (
        check(gm(fight(hero(), hydra()), "hazard", "hydra", section="head", accuracy=1, damage="5"), "evasion")
        == "fixed 7, evasion 6"
    )
    scene = gm(
        fight(), "hazard", "mira", accuracy=1, damage="1d", dice={"evasion": [1, 1], "fumble": [4], "damage": [2, 6]}
    )
    assert [event.total for event in scene.then("mira", hp=38).events("damage_roll_discarded")] == [2]
    gm(scene, "hazard", "mira", accuracy=1, damage="0", level=9, dice={"evasion": [1, 1], "fumble": [3]}).then(
        "mira", hp=38
    )


def test_a_modifier_lasts_its_rounds_or_until_it_is_lifted():
    scene = gm(fight(), "add_modifier", "mira", name="Fog", stat="actions", value=-2, rounds=1, source="ogre")
    gm(scene, "add_modifier", "mira", name="Bless", stat="accuracy", value=1).then("mira", evasion=5)
    scene.when("attack", "mira", target="ogre", dice={"accuracy": [1, 1]})
    assert check(scene, "accuracy") == "dice 2, accuracy 8, effect(Fog) -2, effect(Bless) 1"
    scene.end_turns("mira", "ogre", "mira").then("mira", effects=["Fog", "Bless"]).end_turns("ogre").then(
        "mira", effects=["Bless"]
    )
    gm(scene, "remove_modifier", "mira", name="Bless").then("mira", effects=[])


def test_the_gm_can_fell_even_one_that_cannot_fall_and_stand_them_up_at_no_penalty():
    scene = gm(fight(hero(), ogre(cannot_fall=True)), "set_posture", "ogre", posture="prone").then("ogre", evasion=3)
    gm(scene, "set_posture", "ogre", posture="standing").then("ogre", posture="standing", evasion=5)


@pytest.mark.parametrize(
    ("location", "detail"), [("weapon", "sword"), ("arm", "right"), ("special", "tail"), ("neck", None)]
)
def test_a_binding_by_hand_takes_the_first_detail_and_ignores_armour(location, detail):
    scene = bind(fight(hero(), rival(parts=["tail", "wings"], metal_armor=True)), "rook", location)
    binding = {
        "id": location,
        "location": location,
        "section": "body",
        "holder": None,
        "weapon": None,
        "detail": detail,
    }
    assert scene.then("rook", entanglement="loose").status("rook")["bindings"] == [binding]


def test_ids_of_bindings_stay_unique():
    scene = bind(bind(bind(fight(), "ogre", "legs"), "ogre", "legs"), "ogre", "legs")
    assert gm(scene, "cut_binding", "ogre", binding="legs.2").events("binding_removed") == [
        BindingRemoved("ogre", "legs.2", "legs", "gm")
    ]
    bind(scene, "ogre", "legs").then("ogre", bindings=[{"id": "legs"}, {"id": "legs.3"}, {"id": "legs.2"}])
    gm(scene, "cut_binding", "ogre").then("ogre", bindings=[{"id": "legs.3"}, {"id": "legs.2"}])


def test_a_holder_must_be_able_to_hold_the_line():
    scene = fight(hero(weapons=[whip(), sword(stowed=True)]), hero("bren"), ogre(), hydra())
    gm(gm(scene, "set_vitality", "bren", vitality="unconscious"), "apply_damage", "hydra", section="tail", amount=10)
    legs = {"do": "add_binding", "target": "ogre", "location": "legs", **WHY}
    assert mistake(scene, **legs, holder="mira") == ("missing_key", "", {"name": "weapon"})
    assert mistake(scene, **legs, holder="mina", weapon="whip")[:2] == ("unknown_combatant", "holder")
    assert mistake(scene, **legs, holder="mira", weapon="rope")[:2] == ("unknown_item", "weapon")
    assert refusal(scene, **legs, holder="ogre", weapon="body") == ("self_target", {"who": "ogre"})
    assert refusal(scene, **legs, holder="bren", weapon="whip") == ("unconscious", {"who": "bren"})
    assert refusal(scene, **legs, holder="hydra", weapon="tail") == (
        "section_down",
        {"who": "hydra", "section": "tail"},
    )
    assert refusal(scene, **legs, holder="mira", weapon="sword") == ("not_holding", {"who": "mira", "item": "sword"})
    assert refusal(scene, **legs | {"location": "special"})[0] == "no_such_location"
    assert refusal(bind(scene, "hydra", "head", "mira"), **legs, holder="mira", weapon="whip")[0] == "weapon_entangling"


def test_moving_a_binding_takes_the_newest_and_keeps_its_section():
    scene = fight(hero(), ogre(sections=[section("upper"), section("lower", lacks=["head"])]))
    bind(bind(scene, "ogre", "head", "mira"), "ogre", "torso", section="lower")
    scene.refuses("no_such_location", "move_binding", target="ogre", location="head", **WHY)
    gm(scene, "move_binding", "ogre", location="legs")
    assert scene.events("binding_removed") == [BindingRemoved("ogre", "torso", "torso", "gm")]
    scene.then("ogre", bindings=[{"location": "head"}, {"location": "legs", "section": "lower"}])
    scene.when("drop", "mira", item="whip").then("ogre", entanglement="loose")


@pytest.mark.parametrize(("do", "arguments"), [("cut_binding", {}), ("move_binding", {"location": "legs"})])
def test_there_must_be_a_binding_to_cut_or_move(do, arguments):
    assert refusal(fight(), do, target="ogre", **arguments, **WHY) == ("not_entangled", {"who": "ogre"})


def test_rulings_and_changes_of_form_are_logged():
    assert mistake(fight(), "set_location", target="ogre", location="head", **WHY) == (
        "missing_key",
        "",
        {"name": "present"},
    )
    scene = gm(fight(), "set_location", "ogre", location="head", present=True, penalty=0)
    assert scene.events("location_ruled") == [LocationRuled("ogre", "head", True, 0)]
    assert scene.when("change_form", target="ogre").events("shape_changed") == [ShapeChanged("ogre", True)]


@pytest.mark.parametrize("leaver", ["mira", "ogre"])
def test_leaving_parts_both_ends_of_a_line(leaver):
    scene = lash(fight(hero(), hero("bren"), ogre(), hydra()), "torso").when("leave", target=leaver)
    scene.then("ogre", entanglement="loose").then("mira", holding=["sword"])


def test_a_whip_round_what_a_leaver_dropped_comes_free():
    scene = bind(fight(hero(), rival(), ogre(), first="foes"), "rook", "weapon", "mira", item="sword")
    scene.when("drop", "rook", item="sword").when("leave", target="rook").then(
        "mira", can_move=True, holding=["sword", "whip"]
    )


def test_a_hazards_figures_are_kept_from_its_victims_side():
    encounter = fight().encounter
    hazard = {"do": "hazard", "target": "mira", "accuracy": 55, "damage": "2d+77", "reason": "a pit"}
    assert encounter.answer(encounter.do(hazard).prompt, [3, 3]).prompt.hint == "2D6"
    assert "Its Accuracy is 55. It hits mira." in narrate(encounter)
    assert "55" not in narrate(encounter, viewer="party")


def test_the_gm_moves_the_binding_named_even_off_a_dropped_item():
    scene = bind(bind(fight(hero(), rival(), first="foes"), "rook", "weapon", item="sword"), "rook", "head")
    scene.when("drop", "rook", item="sword").then("rook", bound=["head"])
    gm(scene, "move_binding", "rook", binding="weapon", location="legs")
    scene.then("rook", bound=["head", "legs"], entanglement="loose")


def test_ruling_a_location_in_keeps_its_penalty():
    scene = gm(fight(), "set_location", "ogre", location="special", present=True)
    assert check(lash(scene, "special"), "accuracy") == "dice 11, accuracy 8, aim.special -2"


def test_a_traps_damage_is_rolled_by_its_victim():
    scene = gm(
        fight(),
        "hazard",
        "mira",
        accuracy=20,
        damage="2d",
        dice={"evasion": [1, 1], "fumble": [4], "damage": [1, 2, 5, 6]},
    )
    assert {each.who for each in scene.events("dice_rolled") + scene.events("damage_roll_discarded")} == {"mira"}
    scene.then("mira", hp=40 - (11 - 4))


def test_passing_time_reaches_an_effect_behind_a_lasting_one():
    scene = gm(fight(), "add_modifier", "mira", name="Ring", stat="defense", value=1)
    gm(scene, "add_modifier", "mira", name="Ward", stat="defense", value=2, rounds=3)
    scene.when("pass_time", minutes=1).then("mira", effects=["Ring"], defense=5)

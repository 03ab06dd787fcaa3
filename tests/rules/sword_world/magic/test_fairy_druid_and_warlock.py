"""Fairy Magic, Nature Magic and Summoning Arts. Sol's Magic Power is 10, and a 7 on Power 40 is 9."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import fight, hero, ogre, section
from tests.rules.sword_world.kit import SEVEN, SHIELD, STRUCK, check, checked_fight, hydra, refusal

DAMAGE = {"damage": SEVEN}
RESISTED = {"casting": [1, 2]}
FLIER = {"abilities": ["Flight"]}


def table(school, *others, own=None, foe=None, **settings):
    sol = hero("sol", **{"mp": 90, "magic": {school: {"level": 15, "power": 10}}, **(own or {})})
    return checked_fight(sol, hero(), ogre(**(foe or {})), *others, **settings)


def fairy(*others, **changes):
    return table("fairy_tamer", *others, **changes)


def druid(*others, **changes):
    return table("druid", *others, **changes)


def warlock(*others, **changes):
    return table("warlock", *others, **changes)


def minor(scene, spell, target=None, **arguments):
    return scene.cast(spell, target, dice={"casting": None}, **arguments)


def harm(scene, who, amount, kind="magic", **more):
    return scene.when("apply_damage", target=who, amount=amount, kind=kind, reason="a ruling", **more).hurt()[0][1]


def effects(scene, who):
    return [each.name for each in scene.encounter.state[who].effects]


def is_prone(scene, who):
    return scene.encounter.state[who].posture == "prone"


def test_earth_hammer_is_a_blunt_blow_that_nobody_resists():
    scene = fairy(foe={"abilities": ["Tough Skin"]}).cast("Earth Hammer", "ogre", dice=RESISTED | {"damage": [5, 6]})
    assert scene.hurt() == [("ogre", 6 + 10 - 4 - 3)]


def test_ground_spells_miss_a_flier_until_it_is_forced_down():
    scene = fairy(foe=FLIER)
    assert refusal(scene, "cast", "sol", spell="Snare", target="ogre")[0] == "not_on_them"
    scene.cast("Down Burst", "ogre").end_turns("sol").strike()
    assert "Flight" not in check(scene, "evasion")
    assert is_prone(scene.until("sol", 1).cast("Snare", "ogre"), "ogre")


def test_down_burst_grounds_a_lildraken():
    scene = fairy(hero("kite", side="foes", race="lildraken"), first="foes").when("fly", "kite")
    scene.until("sol").cast("Down Burst", "kite", dice={"resist": [1, 2]}).until("kite")
    scene.when("attack", "kite", target="mira", weapon="sword", dice={"accuracy": [1, 2], "evasion": SEVEN})
    assert refusal(scene, "fly", "kite")[1]["ability"] == "Down Burst"


@pytest.mark.parametrize(("sections", "falls"), [(["trunk", "head", "tail"], True), (["trunk", "head"], False)])
def test_windstorm_fells_only_one_who_is_wholly_inside(sections, falls):
    targets = [{"target": "hydra", "section": each} for each in sections]
    scene = fairy(hydra()).cast("Windstorm", targets, dice={"damage": SEVEN * len(sections)})
    assert (len(scene.hurt()), is_prone(scene, "hydra")) == (len(sections), falls)


def test_ring_protection_works_once_a_round():
    scene = fairy().cast("Ring Protection", "mira").until("ogre")
    assert scene.bite().hurt() == [("mira", 9 - 5)]
    assert harm(scene, "mira", 13, "physical") == 9
    assert scene.until("ogre", 1).bite().hurt() == [("mira", 4)]


def test_stun_is_cast_at_2_more_and_fails_one_evasion():
    scene = fairy().cast("Stun", "ogre", dice=RESISTED).end_turns("sol")
    assert scene.strike(dice={"accuracy": [1, 2]}).hurt() == [("ogre", 8)]
    assert effects(scene, "ogre") == []


def test_healing_water_heals_by_its_makers_power_when_it_is_drunk():
    scene = fairy()
    harm(scene, "mira", 20)
    scene.cast("Healing Water", "mira").then("mira", hp=20).end_turns("sol")
    scene.when("use", "mira", ability="Drink Healing Water").then("mira", hp=34)
    assert effects(scene, "mira") == []


def test_mitigate_fairy_costs_the_fairys_level():
    scene = fairy(foe={"classification": "fairy", "element": "fire"}).cast("Mitigate Fairy", "ogre")
    assert scene.then("sol", mp=84).until("ogre").bite().hurt() == [("mira", 9 - 2)]


@pytest.mark.parametrize(("roll", "hurt"), [(3, [("ogre", 15)]), (4, [])])
def test_flame_geyser_burns_on_1_to_3(roll, hurt):
    scene = fairy().cast("Flame Geyser", "ogre").end_turns("sol", "mira")
    assert scene.when("end_turn", "ogre", dice={"table": [roll], **(DAMAGE if hurt else {})}).hurt() == hurt


@pytest.mark.parametrize(("roll", "hurt"), [(3, [("ogre", 5 + 10 - 4)]), (4, [])])
def test_missile_protection_turns_shoot_arrow_aside(roll, hurt):
    scene = fairy(foe={"mp": 20, "magic": {"fairy_tamer": {"level": 8, "power": 8}}}, first="foes")
    scene.cast("Missile Protection", "ogre", "ogre", dice={"casting": None}).until("sol")
    assert scene.cast("Shoot Arrow", "ogre", dice={"table": [roll], **(DAMAGE if hurt else {})}).hurt() == hurt


def test_fairy_support_serves_once_and_stops_fairy_magic_meanwhile():
    scene = fairy().cast("Fairy Support", "mira", choice="accuracy").until("sol", 1)
    assert refusal(scene, "cast", "sol", spell="Fire Bolt", target="ogre")[1]["ability"] == "Fairy Support"
    assert "effect(Fairy Support) 2" in check(scene.end_turns("sol").strike(), "accuracy")
    assert effects(scene, "mira") == []


def test_mind_blank_hides_the_caster_until_they_strike():
    scene = fairy().cast("Mind Blank", "ogre").until("ogre")
    assert refusal(scene, "attack", "ogre", target="sol")[1]["ability"] == "Mind Blank"
    assert effects(scene.until("sol").cast("Fire Bolt", "ogre", dice=DAMAGE), "ogre") == []


def test_invisibility_hinders_both_ways():
    scene = minor(fairy(), "Invisibility").strike("sol")
    assert "effect(Invisibility) -4" in check(scene, "evasion")
    scene.until("ogre").when("attack", "ogre", target="sol", dice={"evasion": [1, 3]})
    assert scene.hurt() == []


def test_neutralize_stops_the_four_elements_and_no_other():
    scene = fairy().cast("Neutralize", ["sol", "mira"])
    assert [harm(scene, "mira", 5, element=each) for each in ("wind", "lightning")] == [0, 5]
    assert refusal(scene.until("sol", 1), "cast", "sol", spell="Fire Bolt", target="ogre")[1]["ability"] == "Neutralize"


def test_mind_crush_takes_mp_from_a_character_and_only_2_from_a_monsters_figures():
    scene = fairy(hero("rook", side="foes", mp=30), foe={"mp": 30}).cast("Mind Crush", "ogre")
    scene.then("ogre", mp=30).until("sol", 1).cast("Mind Crush", "rook", dice={"resist": [1, 2]}).then("rook", mp=18)
    assert "effect(Mind Crush) -2" in check(scene.until("sol", 1).cast("Stun", "ogre"), "resist")


@pytest.mark.parametrize(("dice", "more"), [([3, 3], 4), ([4, 5], 7), ([4, 6], 13)])
def test_thorn_bash_reads_its_table(dice, more):
    assert druid().cast("Thorn Bash", "ogre", dice={"damage": dice}).hurt() == [("ogre", 10 + more - 4)]


def test_natural_power_pays_for_this_turns_nature_magic():
    scene = druid(own={"mp": 0}).cast("Natural Power II", dice={"table": SEVEN})
    minor(scene, "Fire Protector", "mira").then("sol", mp=0)
    assert refusal(scene, "cast", "sol", spell="Cold Protector", target="mira")[0] == "not_enough_mp"
    minor(scene, "Sharp Attacker", "mira")
    assert effects(scene.end_turns("sol"), "sol") == []


def test_only_the_best_bonus_from_flight_counts():
    scene = minor(minor(druid(), "Wing Flyer II", "mira"), "Wing Flyer", "mira").end_turns("sol").strike()
    assert check(scene, "accuracy") == "dice 7, accuracy 8, effect(Wing Flyer II) 2"


def test_flight_cannot_turn_on_a_condition():
    with pytest.raises(InvalidInput, match="outright"):
        fight(library={"Updraught": {"effects": [{"grant": "fly", "when": "airborne"}]}})


def test_giant_crab_gives_one_more_attack_at_anyone():
    scene = minor(druid(ogre("troll")), "Multiple Actor/Giant Crab", "mira").end_turns("sol")
    assert scene.strike().strike(target="troll").hurt() == [("troll", 8)]
    assert refusal(scene, "attack", "mira", target="ogre", weapon="sword")[0] == "major_action_spent"


def test_crash_bear_costs_10_and_the_targets_level():
    scene = druid().cast("Multiple Actor/Crash Bear", "mira").then("sol", mp=75).end_turns("sol")
    assert scene.strike().strike().hurt() == [("ogre", 8)]


def test_peaceful_nature_ends_with_an_attack_that_misses():
    scene = druid(foe={"classification": "animal"}).cast("Peaceful Nature", "ogre").until("ogre")
    assert refusal(scene, "attack", "ogre", target="mira")[1]["ability"] == "Peaceful Nature"
    assert effects(scene.until("mira").strike(dice={"accuracy": [1, 2], "damage": None}), "ogre") == []


def test_bloody_petal_heals_its_own_section():
    scene = druid(hydra(side="party"))
    for each in ("trunk", "head"):
        harm(scene, "hydra", 8, section=each)
    minor(scene, "Reproducer/Bloody Petal", "hydra", target_section="head").end_turns("sol", "mira", "hydra")
    assert scene.status("hydra")["sections"] == {"trunk": 22, "head": 17, "tail": 10}


def test_bloody_petal_ends_at_0_hp():
    scene = minor(druid(), "Reproducer/Bloody Petal", "mira")
    scene.when("apply_damage", target="mira", amount=40, kind="magic", reason="a ruling", dice={"death": SEVEN})
    assert effects(scene, "mira") == []


@pytest.mark.parametrize(("kind", "hp"), [("animal", 37), ("undead", 20)])
def test_crimson_fang_drinks_only_from_the_living(kind, hp):
    scene = druid(foe={"classification": kind})
    harm(scene, "sol", 20)
    assert scene.cast("Crimson Fang", "ogre").then("sol", hp=hp).hurt() == [("ogre", 11 + 10 - 4)]


def test_suppressing_gaze_goes_on_until_it_is_resisted():
    again = {"ability": "Suppressing Gaze, Again", "target": "ogre"}
    scene = druid().cast("Suppressing Gaze", "ogre")
    for dice in (SEVEN, SEVEN, [1, 2]):
        scene.when("use", "sol", **again, dice={"casting": dice})
    assert refusal(scene.then("sol", mp=90 - 8 - 3 * 4), "use", "sol", **again)
    assert scene.status("ogre")["evasion"] == 5 - 6


def test_metamagic_does_not_lengthen_the_noise():
    scene = druid(own={"feats": ["Metamagic: Time"]}).when("declare_feat", "sol", feat="Metamagic: Time")
    scene.cast("Noisy Disturbance", "ogre").then("sol", mp=90 - 7)
    assert effects(scene.until("sol", 1).cast("Eagle Vision"), "ogre") == []


def test_nature_master_finds_an_animals_weak_point():
    weak_point = {"value": 17, "against": "fire", "bonus": 3}
    scene = minor(druid(foe={"classification": "animal", "reputation": 12, "weak_point": weak_point}), "Nature Master")
    scene.when("identify", "sol", target="ogre", dice={"knowledge": SEVEN})
    assert scene.events("monster_studied")[0].result == "weak_point"


def test_avenger_costs_its_caster_5_hp():
    assert warlock().cast("Avenger", "ogre", dice=DAMAGE).hurt() == [("ogre", 15), ("sol", 5)]


def test_daemons_dodge_is_class_level_and_agility_with_the_shield():
    own = {"agility_bonus": 2, "shield": SHIELD, "weapons": []}
    scene = minor(warlock(own=own), "Daemon's Dodge").until("ogre")
    scene.when("attack", "ogre", target="sol", dice={"evasion": [1, 2]})
    assert check(scene, "evasion") == f"dice 3, effect(Daemon's Dodge) {15 + 2 + 1}"


def test_daemons_tail_meets_an_obstacle_as_a_shot_does():
    obstacle = {"name": "Attack Obstacle", "value": "impossible", "ranged": 4, "section": "head", "guard": "body"}
    scene = warlock(foe={"abilities": [obstacle], "sections": [section("body"), section("head")]})
    assert refusal(scene, "attack", "sol", target="ogre", target_section="head", weapon="sword")
    minor(scene, "Daemon's Tail").strike("sol", target_section="head", dice={"damage": None})
    assert "effect(Attack Obstacle) 4" in check(scene, "evasion")


@pytest.mark.parametrize(("dice", "later"), [({}, 1), (RESISTED, 4)])
def test_daemonic_skin_trades_the_casters_defense_for_half_as_much(dice, later):
    scene = warlock(own={"defense": 7})
    assert refusal(scene, "cast", "sol", spell="Daemonic Skin", target="ogre", spend=8)
    scene.cast("Daemonic Skin", "ogre", spend=7, dice=dice).then("sol", defense=0).then("ogre", defense=1)
    scene.until("sol", 2).then("sol", defense=0).then("ogre", defense=later)


def test_daemons_tax_answers_one_blow():
    scene = minor(warlock(), "Daemon's Tax").until("ogre").when("attack", "ogre", target="sol", dice=STRUCK)
    assert (scene.hurt(), effects(scene, "sol")) == ([("sol", 9), ("ogre", 15)], [])


@pytest.mark.parametrize(("choice", "left"), [("HP", {"hp": 44, "mp": 30}), ("MP", {"hp": 60, "mp": 14})])
def test_daemons_blade_cuts_hp_or_mp(choice, left):
    scene = minor(warlock(own={"classes": {"warlock": 15}}, foe={"mp": 30}), "Daemon's Blade")
    how = {"target": "ogre", "choice": choice, "dice": {"casting": SEVEN, **DAMAGE}}
    scene.when("use", "sol", ability="Daemon's Blade Strike", **how).then("ogre", **left)


def test_daemons_spread_quarters_what_is_resisted():
    scene = warlock(foe={"spells": [{"id": "flame", "mp": 0, "power": 20, "magic_power": 7, "element": "fire"}]})
    minor(scene, "Daemons' Spread", choice="fire")
    assert harm(scene, "sol", 12, element="fire") == 6
    scene.until("ogre").cast("flame", "sol", "ogre", dice={"casting": None, "resist": [6, 5], **DAMAGE})
    assert scene.hurt() == [("sol", 3)]


def test_daemons_hand_touches_from_10_metres():
    def at(metres):
        sol = hero("sol", mp=90, magic={"warlock": {"level": 10, "power": 10}}, position=[0, 0])
        return checked_fight(sol, ogre(position=[metres, 0]), distances=True).cast("Daemon's Hand").until("sol", 1)

    at(9).cast("Daemonic Skin", "ogre").then("ogre", defense=3)
    assert refusal(at(14), "cast", "sol", spell="Daemonic Skin", target="ogre")[0] == "out_of_range"


def test_soul_drain_takes_both_and_gives_10_of_each():
    scene = warlock(foe={"mp": 30})
    harm(scene, "sol", 20)
    scene.cast("Soul Drain", "ogre", dice=DAMAGE).then("ogre", hp=41, mp=11).then("sol", hp=30, mp=80)


def test_lethal_dimension_spares_whoever_has_once_resisted():
    scene = warlock().cast("Lethal Dimension", ["ogre", "mira"])
    assert scene.when("end_turn", "sol", dice={**DAMAGE, "resist": [6, 6]}).hurt() == [("sol", 17)]
    assert scene.when("end_turn", "mira", dice={**DAMAGE, "resist": [6, 6]}).hurt() == [("mira", 17)]
    assert scene.when("end_turn", "ogre", dice=DAMAGE).hurt() == [("ogre", 17)]
    assert scene.end_turns("sol").when("end_turn", "mira").hurt() == []
    assert scene.when("end_turn", "ogre", dice=DAMAGE).hurt() == [("ogre", 17)]


def test_stone_guard_is_spent_when_its_bearer_chooses_and_only_on_physical_damage():
    scene = fairy(typed_dice=False).cast("Stone Guard", "mira")
    assert harm(scene, "mira", 3) == 3
    assert harm(scene, "mira", 6, "physical", choose={"charm": "keep"}) == 6 - 4
    assert harm(scene, "mira", 12, "physical", choose={"charm": "Stone Guard"}) == 12 - 4 - 5
    assert effects(scene, "mira") == []

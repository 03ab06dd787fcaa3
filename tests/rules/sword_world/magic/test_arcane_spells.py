"""The Sorcerer's, Conjurer's, Wizard's and Artificer's spells, worked by hand from their rules.

Sol's Magic Power is 6. A 7 on the Power Table is 2, 3, 5, 7, 10 and 14 at Power 0, 10, 20, 30, 50 and 70.
"""

import pytest

from bolas.replay import narrate
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import (
    SEVEN,
    TIES,
    checked_fight,
    gm,
    gun,
    mage,
    named,
    refusal,
    rival,
    small_drake,
)

DAMAGE = {"damage": SEVEN}
NO_ROLL = {"casting": None}
RESISTS_NOT = {"resist": [1, 2]}


def caster(*schools, id="sol", **changes):
    return mage(id, **{"mp": 60, "magic": {each: {"level": 15, "power": 6} for each in schools}, **changes})


def table(*schools, own=None, friend=None, foe=None, others=(), **settings):
    sol = caster(*schools, **(own or {}))
    return checked_fight(sol, hero(**(friend or {})), foe or ogre(), *others, **settings)


def gunner(own=None, **more):
    return table("artificer", own={"weapons": [gun(capacity=3, range=20)], **(own or {})}, **more)


def quick(scene, spell, target=None, **arguments):
    """Cast as a Minor Action, which has no roll."""
    return scene.cast(spell, target, dice=NO_ROLL, **arguments)


def shoot(scene, target="ogre", **arguments):
    return scene.strike("sol", target, "gun", **arguments)


def harm(scene, who, amount, **more):
    return gm(scene, "apply_damage", who, amount=amount, **{"kind": "magic", **more})


def turn_of(scene, who, **step):
    return scene.until(who).when("end_turn", who, **step)


# The Sorcerer


@pytest.mark.parametrize(("casting", "left", "own"), [([4, 5], 22, 60 - 2 + 4), (TIES, 31, 58)])
def test_steal_mind_takes_mp_and_gives_back_at_most_a_tenth_of_the_targets(casting, left, own):
    scene = table("sorcerer", foe=ogre(mp=31), own={"mp": 80, "current_mp": 60})
    scene.cast("Steal Mind", "ogre", dice={"casting": casting, **(DAMAGE if left < 31 else {})})
    scene.then("ogre", hp=60, mp=left).then("sol", mp=own)


def test_shock_cannot_be_resisted_and_only_hp_have_defense():
    scene = table("sorcerer", foe=ogre(mp=30)).cast("Shock", "ogre", dice={"casting": [1, 2], **DAMAGE})
    scene.then("ogre", hp=60 - (7 + 6 - 4), mp=30 - (7 + 6)).then("sol", mp=45)


def test_blink_evades_one_blow():
    scene = quick(table("sorcerer"), "Blink").then("sol", mp=50).until("ogre")
    scene.when("attack", "ogre", target="sol").then("sol", hp=40)
    scene.until("ogre", 1).bite("sol").then("sol", hp=31)


def test_blade_barrier_cuts_only_in_a_turn_with_an_action():
    scene = table("sorcerer").cast("Blade Barrier", "ogre")
    turn_of(scene, "ogre").then("ogre", hp=60)
    scene.until("ogre", 1).bite().when("end_turn", "ogre", dice={"damage": [6, 6]}).then("ogre", hp=60 - (4 + 6))


def test_lightning_bind_that_is_resisted_lasts_one_round():
    scene = table("sorcerer").cast("Lightning Bind", "ogre", dice={"casting": TIES})
    scene.then("ogre", hp=60, evasion=3, can_move=False)
    turn_of(scene, "ogre", dice=DAMAGE).then("ogre", hp=49)
    scene.when("begin_turn", "sol").then("ogre", evasion=5, can_move=True)


@pytest.mark.parametrize(("die", "is_stalled"), [(2, True), (3, False)])
def test_slow_takes_the_major_action_on_a_1_or_a_2(die, is_stalled):
    scene = table("sorcerer").cast("Slow", "ogre").until("ogre").when("begin_turn", "ogre", dice={"table": [die]})
    assert bool(scene.encounter.legal_actions("ogre", "attack")) != is_stalled


def test_erase_magic_stops_one_school_up_to_level_6():
    scene = table("sorcerer", foe=caster("sorcerer", "conjurer", id="rook", side="foes"))
    scene.cast("Erase Magic", "rook", choice="sorcerer", dice=RESISTS_NOT).until("rook")
    assert refusal(scene, "cast", "rook", spell="Blast", target="sol")[0] == "forbidden"
    assert {"Energy Javelin", "Spark"} <= {each.spell for each in scene.encounter.legal_actions("rook", "cast")}


def test_weapon_mastery_lends_a_feat_for_each_casting():
    scene = table("sorcerer").cast("Weapon Mastery", "mira", choice="Power Strike")
    scene.until("sol", 1).cast("Weapon Mastery", "mira", choice="proficiency").until("mira")
    assert scene.when("declare_feat", "mira", feat="Power Strike").strike().hurt() == [("ogre", 8 + 4 + 1)]


def test_absorb_magic_turns_one_hurt_into_mp():
    scene = fight(caster("sorcerer", mp=80, current_mp=60), ogre())
    scene.when("cast", "sol", spell="Absorb Magic", dice={"casting": SEVEN})
    harm(harm(scene, "sol", 9), "sol", 9).then("sol", hp=22, mp=60 - 5 + 9)


def test_flight_is_at_speed_50_and_leaves_no_major_action():
    places = {"own": {"position": [0, 0]}, "friend": {"position": [1, 0]}, "foe": ogre(position=[0, 20])}
    scene = table("sorcerer", distances=True, **places).cast("Flight", "mira").until("mira")
    scene.when("use", "mira", ability="Take Wing").when("move", "mira", to=[51, 0])
    assert not scene.encounter.legal_actions("mira", "attack")
    scene.when("move", "mira", to=[151, 0])


def test_dull_weapon_leaves_a_spells_physical_damage_alone():
    scene = table("sorcerer", foe=caster("sorcerer", id="rook", side="foes"))
    scene.cast("Dull Weapon", "rook", dice=RESISTS_NOT).until("rook")
    assert scene.cast("Shock", "mira", "rook", dice=DAMAGE).hurt() == [("mira", 7 + 6 - 4)]


# The Conjurer


@pytest.mark.parametrize(("kind", "casting", "dealt"), [("animal", [4, 5], 11), ("undead", TIES, 6 + 5)])
def test_cremation_adds_5_against_the_unliving_even_if_they_resist(kind, casting, dealt):
    scene = table("conjurer", foe=ogre(classification=kind))
    assert scene.cast("Cremation", "ogre", dice={"casting": casting, **DAMAGE}).hurt() == [("ogre", dealt)]


def test_drain_touch_heals_by_what_it_deals_even_if_resisted():
    scene = harm(table("conjurer"), "sol", 20).cast("Drain Touch", "ogre", dice={"casting": TIES, **DAMAGE})
    scene.then("ogre", hp=55).then("sol", hp=25)


def test_poison_cloud_hurts_each_section_at_the_end_of_its_turn():
    scene = turn_of(table("conjurer", foe=small_drake()).cast("Poison Cloud", "drake"), "drake")
    assert scene.status("drake")["sections"] == {"head": 27, "body": 57}


@pytest.mark.parametrize(("kind", "evasion"), [("construct", 3), ("animal", 5)])
def test_a_construct_resists_bind_operation_at_minus_2(kind, evasion):
    scene = table("conjurer", foe=ogre(classification=kind)).cast("Bind Operation", "ogre", dice={"casting": SEVEN})
    scene.then("ogre", evasion=3).until("sol", 1).when("begin_turn", "sol").then("ogre", evasion=evasion)


def test_mana_absorb_doubles_a_cost_and_heals_3():
    scene = harm(table("conjurer", foe=caster("conjurer", id="rook", side="foes")), "rook", 10)
    scene.cast("Mana Absorb", "rook", dice=RESISTS_NOT).until("rook")
    scene.cast("Earth Shield", "rook", "rook").then("rook", mp=60 - 2 * 4, hp=33)


def test_mana_seal_allows_10_mp_a_turn_beside_a_stones():
    scene = table("conjurer", foe=caster("sorcerer", id="rook", side="foes", mana_stones=[2]))
    quick(scene.cast("Mana Seal", "rook", dice=RESISTS_NOT).until("rook"), "Blink", actor="rook")
    assert refusal(scene, "cast", "rook", spell="Vitality")[0] == "forbidden"
    scene.cast("Vitality", actor="rook", stone=2).then("rook", mp=50)
    scene.until("rook", 1).cast("Vitality", actor="rook").then("rook", mp=48)


@pytest.mark.parametrize(("falls", "state"), [(False, "petrified"), (True, None)])
def test_petri_cloud_turns_to_stone_after_6_rounds_unless_its_caster_falls(falls, state):
    scene = table("conjurer").cast("Petri-Cloud", "ogre").until("ogre", 5).then("ogre", can_move=True)
    if falls:
        gm(scene, "set_vitality", "sol", vitality="unconscious")
    scene.until("mira", 2)
    assert scene.encounter.state["ogre"].stopped_by == state


@pytest.mark.parametrize(("die", "attacks"), [(4, 1), (5, 2)])
def test_haste_gives_a_second_major_action_on_a_5_or_a_6(die, attacks):
    scene = table("conjurer").cast("Haste", "mira").end_turns("sol").when("begin_turn", "mira", dice={"table": [die]})
    for _ in range(attacks):
        scene.strike()
    assert not scene.encounter.legal_actions("mira", "attack")


def test_sonic_weapon_adds_2_and_lowers_the_critical_value():
    scene = table("conjurer").cast("Sonic Weapon", "mira").end_turns("sol")
    assert scene.strike(dice={"damage": [4, 5, *SEVEN]}).hurt() == [("ogre", 7 + 5 + 7 + 2 - 4)]


def test_scape_doll_takes_one_hurt():
    harm(harm(table("conjurer").cast("Scape Doll"), "sol", 30), "sol", 5).then("sol", hp=35)


# The Wizard

WIZARD = ("sorcerer", "conjurer")


@pytest.mark.parametrize(("casting", "struck", "bitten"), [([4, 5], 8 + 1, 9 - 4), (TIES, 8, 9)])
def test_balance_weapon_helps_the_friend_only_if_the_foe_succumbs(casting, struck, bitten):
    scene = table(*WIZARD).cast("Balance Weapon", ["mira", "ogre"], dice={"casting": casting}).then("sol", mp=58)
    assert scene.end_turns("sol").strike().hurt() == [("ogre", struck)]
    assert scene.until("ogre").bite().hurt() == [("mira", bitten)]


def test_tough_power_is_vitality_and_counter_magic_and_adds_nothing_to_them():
    scene = table(*WIZARD, foe=caster("sorcerer", id="rook", side="foes")).cast("Tough Power", "mira")
    scene.until("sol", 1).cast("Counter Magic", "mira").until("rook")
    scene.cast("Dull Weapon", "mira", "rook", dice=RESISTS_NOT)
    assert [value for _, value in named(scene, "resist")] == [2]


def test_draw_out_limits_only_the_mp_that_it_gives_back():
    scene = harm(table(*WIZARD, foe=ogre(mp=20)), "sol", 20).cast("Draw Out", "ogre", dice=DAMAGE)
    scene.then("ogre", hp=51, mp=11).then("sol", hp=29, mp=60 - 7 + 2)


@pytest.mark.parametrize("order", [["ogre", "bones"], ["bones", "ogre"]])
def test_life_delivery_heals_any_friend_by_what_it_deals(order):
    scene = harm(table(*WIZARD, others=[ogre("bones", side="party", classification="undead")]), "bones", 20)
    scene.cast("Life Delivery", order, dice={"casting": TIES, **DAMAGE}).then("ogre", hp=55).then("bones", hp=45)


def test_life_delivery_takes_one_living_foe():
    scene = table(*WIZARD, others=[ogre("troll"), ogre("bones", classification="undead")])
    assert refusal(scene, "cast", "sol", spell="Life Delivery", targets=["ogre", "troll"])[0] == "one_a_side"
    assert refusal(scene, "cast", "sol", spell="Life Delivery", targets=["bones", "mira"])[0] == "not_on_them"


def test_mana_convergence_raises_only_a_spell_by_touch():
    scene = quick(table(*WIZARD), "Mana Convergence")
    assert scene.cast("Blast", "ogre", dice={"casting": TIES, **DAMAGE}).hurt() == [("ogre", 7 + 7)]
    quick(scene.until("sol", 1), "Mana Convergence")
    assert scene.cast("Reaping Slash", "ogre", dice=DAMAGE).hurt() == [("ogre", 5 + 6)]


def test_mana_integration_stops_10_and_leaves_only_touch():
    scene = table(*WIZARD, areas=True, own={"area": "rear"}).cast("Mana Integration")
    harm(scene, "sol", 13).then("sol", hp=37).until("sol", 1)
    assert {each.target for each in scene.encounter.legal_actions("sol", "cast") if each.spell == "Vitality"} == {"sol"}


def test_lock_on_keeps_a_shot_at_its_target_from_straying():
    scene = table(*WIZARD, areas=True, own={"area": "rear"}, others=[ogre("troll")])
    quick(scene, "Lock On", "ogre")
    for target, caught in (("ogre", {"ogre"}), ("troll", {"mira", "ogre", "troll"})):
        odds = scene.encounter.odds({"do": "cast", "actor": "sol", "spell": "Energy Bolt", "target": target})
        assert odds.targets.keys() == caught


def test_death_ray_takes_20_off_the_death_check():
    scene = table(*WIZARD, foe=rival(hp=20))
    scene.cast("Death Ray", "rook", dice={**RESISTS_NOT, **DAMAGE, "death": [5, 6]}).then("rook", hp=0, vitality="dead")


def test_balance_time_slows_a_foe_and_hastens_a_friend():
    scene = table(*WIZARD).cast("Balance Time", ["ogre", "mira"]).then("sol", mp=42).end_turns("sol")
    scene.when("begin_turn", "mira", dice={"table": [6]}).strike().strike().end_turns("mira")
    assert not scene.when("begin_turn", "ogre", dice={"table": [1]}).encounter.legal_actions("ogre", "attack")


@pytest.mark.parametrize(("casting", "hp", "place"), [([4, 5], 49, (0, 35)), (TIES, 54, (0, 5))])
def test_overblow_strikes_as_each_turn_ends_and_drives_off_whoever_fails(casting, hp, place):
    places = {"own": {"position": [0, 0]}, "friend": {"position": [9, 0]}, "foe": ogre(position=[0, 5])}
    scene = table(*WIZARD, distances=True, **places).cast("Overblow", dice={"casting": casting})
    scene.when("end_turn", "sol", dice=DAMAGE).then("ogre", hp=hp).then("mira", hp=40)
    assert tuple(scene.encounter.state["ogre"].position) == place


# The Artificer


@pytest.mark.parametrize(("senses", "evasion"), [({}, 3), ({"perception": "magic"}, 5)])
def test_signal_bullet_dazzles_for_a_round_and_does_no_harm(senses, evasion):
    scene = shoot(quick(gunner(foe=ogre(**senses)), "Signal Bullet"), dice={"damage": None})
    scene.then("ogre", hp=60, evasion=evasion).until("sol", 1).when("begin_turn", "sol").then("ogre", evasion=5)


def test_laser_bullet_criticals_on_a_9_and_homing_laser_adds_2_to_hit():
    scene = gunner()
    assert refusal(scene, "cast", "sol", spell="Homing Laser")[0] == "not_now"
    shoot(quick(quick(scene, "Laser Bullet"), "Homing Laser"), dice={"accuracy": [1, 2], "damage": [4, 5, *SEVEN]})
    scene.then("ogre", hp=60 - (9 + 7 + 6)).then("sol", mp=53)


def test_quick_loader_fills_the_gun_as_a_minor_action():
    scene = shoot(quick(gunner(), "Burst Shot")).until("sol", 1)
    assert refusal(quick(scene, "Solid Bullet"), "attack", "sol", target="ogre", weapon="gun")[0] == "must_reload"
    assert shoot(quick(scene, "Quick Loader")).hurt() == [("ogre", 11)]


def test_pile_shooter_is_one_blow_of_a_magic_weapon():
    own = {"classes": {"marksman": 5, "artificer": 15}, "dexterity_bonus": 3}
    scene = quick(gunner(own, foe=ogre(abilities=["Normal Weapon Immunity"])), "Pile Shooter")
    scene.when("use", "sol", ability="Pile Wedge", target="ogre", dice={"casting": [2, 3], **DAMAGE})
    assert scene.hurt() == [("ogre", 10 + 6 - 4)]
    assert "Pile Wedge" not in scene.encounter.state["sol"].abilities.by_name


@pytest.mark.parametrize(("casting", "gets_up"), [([4, 5], False), (TIES, True)])
def test_glue_bomb_keeps_someone_down_until_they_beat_the_caster(casting, gets_up):
    scene = gunner()
    assert refusal(scene, "cast", "sol", spell="Glue Bomb", target="ogre")[0] == "not_on_them"
    gm(scene, "set_posture", "ogre", posture="prone").cast("Glue Bomb", "ogre").until("ogre")
    scene.when("begin_turn", "ogre", dice={"casting": casting})
    assert bool(scene.encounter.legal_actions("ogre", "stand_up")) == gets_up


def test_weak_points_add_up():
    scene = gunner()
    for die in (1, 1, 5):
        scene.cast("Weakness", "ogre", dice={"table": [die]}).until("sol", 1)
    assert [harm(scene, "ogre", 1, element=each).hurt()[0][1] for each in ("fire", "water")] == [1 + 3 + 3 + 2, 1 + 2]


def test_hybrid_gives_a_second_bomb_and_no_third():
    scene = quick(gunner(), "Hybrid").cast("Shock Bomb", "ogre").then("ogre", evasion=3)
    assert refusal(scene, "cast", "sol", spell="Grenade", target="ogre")[0] == "extra_of_another_kind"
    scene.cast("Flash Bomb", "ogre").then("ogre", evasion=5 - 2 - 4).then("sol", mp=60 - 8 - 3 - 5)
    assert refusal(scene, "cast", "sol", spell="Mind Bomb", target="ogre")[0] == "major_action_spent"


@pytest.mark.parametrize(
    ("size", "metres", "reaches"), [("small", 30, True), ("small", 31, False), ("large", 41, False)]
)
def test_sniper_range_adds_by_the_magisphere_up_to_double(size, metres, reaches):
    scene = gunner({"position": [0, 0]}, friend={"position": [1, 0]}, foe=ogre(position=[0, metres]), distances=True)
    quick(quick(scene, "Solid Bullet"), "Sniper Range", choice=size)
    assert any(each.target == "ogre" for each in scene.encounter.legal_actions("sol", "attack")) == reaches


@pytest.mark.parametrize(("feats", "hurt"), [([], {"ogre", "mira"}), (["Magic Control"], {"ogre"})])
def test_magic_control_keeps_a_burst_of_shot_off_friends(feats, hurt):
    scene = quick(gunner({"area": "rear", "feats": feats}, areas=True), "Cannon Bullet")
    assert (
        scene.encounter.odds({"do": "attack", "actor": "sol", "weapon": "gun", "target": "ogre"}).targets.keys() == hurt
    )


def test_photonic_barrier_takes_50_before_defense_for_one_bearer_at_a_time():
    scene = quick(quick(gunner(), "Photonic Barrier", "sol"), "Photonic Barrier", "mira")
    harm(scene, "mira", 60, kind="physical").then("mira", hp=34)
    harm(scene, "sol", 5).then("sol", hp=35)


def test_medical_kit_mends_a_construct_after_the_fight():
    scene = harm(gunner(others=[ogre("golem", side="party", classification="construct")]), "golem", 30).win()
    scene.cast("Medical Kit", "golem", dice=DAMAGE).then("golem", hp=30 + 10 + 6)


def test_manapoly_saps_everyone_else_until_a_low_roll():
    scene = fight(caster("artificer"), hero(mp=5), ogre(mp=5))
    scene.when("cast", "sol", spell="Manapoly", dice={"casting": SEVEN})
    scene.when("end_turn", "sol", dice={"table": [2, 2]}).then("mira", mp=3).then("ogre", mp=3).then("sol", mp=50)
    scene.end_turns("mira", "ogre").when("end_turn", "sol", dice={"table": [1, 2]}).then("ogre", mp=3)
    assert not scene.encounter.state["sol"].effects


def test_the_end_of_hastes_extra_action_is_told_as_that_and_not_as_the_end_of_a_casting():
    scene = table("conjurer").cast("Haste", "mira").end_turns("sol").when("begin_turn", "mira", dice={"table": [5]})
    scene.end_turns("mira").then("mira", effects=["Haste"])
    assert narrate(scene.encounter).lower().rstrip().endswith("haste (quickened) on mira is used up.")


def test_dispel_magic_says_that_it_finds_nothing_to_end_in_a_technique():
    scene = checked_fight(mage(abilities=["Cat's Eyes"]), ogre()).when("use", "sol", ability="Cat's Eyes")
    scene.cast("Dispel Magic", "sol").then("sol", effects=["Cat's Eyes"])
    assert scene.events("spell_resolved")[-1].spared == "nothing_to_end"

import pytest

from tests.rules.d6.kit import (
    BOW,
    CROSSBOW,
    SWORD,
    brawl,
    bren,
    d,
    goon,
    harmless,
    hurt,
    kara,
    legal,
    miss,
    needed,
    never_asked,
    pool,
    refused,
    rolled,
    thug,
    told,
    unusable,
)


def shot(band, **arguments):
    dice = {"attack": d(2, 2), **arguments.pop("dice", {})}
    return brawl(kara(weapons=[BOW]), thug(), range=band).when(
        "attack", "kara", target="thug", weapon="bow", dice=dice, **arguments
    )


def blow(scene, margin, **more):
    """Kara, with Brawn 4D, hits the thug for this much more than he absorbs."""
    dice = {"attack": d(4, 24), "damage": d(4, 4 + margin), "absorb": d(3, 4), **more}
    return scene.when("attack", "kara", target="thug", dice=dice)


def bout():
    return brawl(kara(brawn="4D"), thug(), goon())


@pytest.mark.parametrize(
    ("band", "modifier"),
    [("melee", {"range:melee": -5}), ("close", {}), ("medium", {"range:medium": 5}), ("long", {"range:long": 10})],
)
def test_25_an_attack_needs_ten_plus_its_range(band, modifier):
    scene = shot(band)
    assert needed(scene) == {"base": 10, **modifier}
    assert told(scene, "attack_launched") == [("kara", ("thug",), ("thug",) if band == "melee" else (), "bow", None)]
    assert {term.owner for term in scene.events("target_number_set")[0].terms} == {"kara"}


def test_an_attack_needs_a_living_other_within_reach():
    scene = hurt(brawl(kara(weapons=[SWORD]), thug(), goon(), range="close"), "goon", "dead")
    refused(scene, "out_of_melee", "attack", "kara", target="thug", weapon="sword", names=["kara", "thug"])
    refused(scene, "self_target", "attack", "kara", target="kara")
    refused(scene, "target_dead", "attack", "kara", target="goon", names=["goon"])
    assert unusable(scene.when, "attack", "kara") == ("missing_key", "")
    assert unusable(scene.when, "attack", "kara", targets=["tug"]) == ("unknown_combatant", "targets")


@pytest.mark.parametrize(
    ("cover", "added"),
    [("none", {}), ("half", {"cover": 5}), ("three-quarters", {"cover": 10}), ("3/4", {"cover": 10})],
)
def test_26_cover_raises_the_target_number(cover, added):
    assert needed(shot("close", cover=cover)) == {"base": 10, **added}


def test_27_total_cover_prevents_the_attack():
    refused(brawl(), "total_cover", "attack", "kara", target="thug", cover="total")


@pytest.mark.parametrize(
    ("weapon", "size"),
    [
        ({}, 4),
        ({"ranged": True}, 2),
        ({"crossbow": True}, 2),
        ({"skill": "finesse"}, 2),
        ({"skill": "Blades"}, 3),
        (None, 1),
    ],
)
def test_28_forceful_attacks_use_brawn_and_ranged_or_nimble_ones_finesse(weapon, size):
    scene = brawl(
        kara(brawn="4D", skills={"blades": "3D", "brawling": "1D"}, weapons=[{"id": "arm", **(weapon or {})}]), thug()
    )
    scene.when("attack", "kara", target="thug", weapon=None if weapon is None else "arm", dice=miss(size))
    assert rolled(scene, "attack") == {"dice": size}


def test_29_a_defence_replaces_the_base_even_when_it_is_lower():
    scene = brawl().when(
        "attack", "kara", target="thug", choose={"defense": "block"}, dice={**harmless(), **miss(), "block": [1, 2]}
    )
    assert needed(scene) == {"block": 3}
    assert scene.events("target_number_set")[0].terms[0].owner == "thug"
    assert told(scene, "attack_hit") == [("kara", "thug")]


def test_29_the_defence_is_a_prompt_before_any_roll():
    asked = brawl().encounter.do({"do": "attack", "actor": "kara", "target": "thug"}).prompt
    assert (asked.who, asked.purpose, asked.options, asked.about) == (
        "thug",
        "defense",
        ("none", "dodge", "block"),
        "kara",
    )


def test_30_range_modifies_a_dodge_but_not_a_block_and_cover_both():
    scene = shot("medium", cover="half", choose={"defense": "dodge"}, dice={"dodge": [4]})
    assert needed(scene) == {"dodge": 4, "range:medium": 5, "cover": 5}
    scene = brawl().when(
        "attack", "kara", target="thug", cover="half", choose={"defense": "block"}, dice={**miss(), "block": [2, 2]}
    )
    assert needed(scene) == {"block": 4, "cover": 5}


def test_31_block_answers_only_melee_attacks():
    never_asked(
        brawl(kara(weapons=[BOW]), thug()), "attack", "kara", "block", target="thug", weapon="bow", dice=miss(2)
    )


def test_32_undeclared_defences_cost_a_die_each_until_the_next_turn():
    scene = brawl(kara(brawn="4D"), thug()).when("declare", "kara", actions=3)
    for cost in (1, 2):
        scene.when(
            "attack", "kara", target="thug", choose={"defense": "block"}, dice={**miss(2), "block": [6] * (3 - cost)}
        )
        assert pool(scene, "block") == {"ability:brawn": 3, "reactions": -cost}
    never_asked(scene, "attack", "kara", "block", target="thug", dice=miss(2)).end_turns("kara")
    scene.when("attack", "thug", target="kara", dice=miss(3)).end_turns("thug")
    scene.when("attack", "kara", target="thug", choose={"defense": "block"}, dice={**miss(4), "block": [6, 6]})


def test_32_a_declared_action_left_unused_is_kept_for_a_defence():
    scene = brawl(kara(brawn="5D"), thug()).when("declare", "kara", actions=3)
    scene.when("attack", "kara", target="thug", dice=miss()).when("attack", "kara", target="thug", dice=miss())
    scene.end_turns("kara").then("kara", actions_left=1).when("declare", "thug", actions=2)
    scene.when("attack", "thug", target="kara", choose={"defense": "block"}, dice={**miss(2), "block": d(3, 9)})
    assert pool(scene, "block") == {"ability:brawn": 5, "extra_actions": -2}
    assert told(scene, "action_spent") == [("thug", "attack"), ("kara", "block")]
    scene.when("attack", "thug", target="kara", choose={"defense": "block"}, dice={**miss(2), "block": d(4, 9)})
    assert pool(scene, "block") == {"ability:brawn": 5, "reactions": -1}


def test_32_an_idle_turn_keeps_nothing_unless_it_was_declared():
    step = {"target": "kara", "choose": {"defense": "block"}}
    brawl().end_turns("kara").when("attack", "thug", dice={**miss(), "block": d(2, 9)}, **step)
    brawl().when("declare", "kara", actions=1).end_turns("kara").when(
        "attack", "thug", dice={**miss(), "block": d(3, 9)}, **step
    )


def test_33_a_full_dodge_stands_against_every_attack_until_the_next_turn():
    scene = brawl(kara(), thug(), goon(size="large"))
    assert legal(scene, "kara", "full_dodge") == [()]
    scene.when("full_dodge", "kara", dice={"dodge": [3, 4]}).then("kara", full_dodge=True)
    assert rolled(scene, "dodge") == {"dice": 7, "full_dodge": 10}
    assert told(scene, "action_spent") == [("kara", "full_dodge")]
    refused(scene, "no_action_left", "attack", "kara", target="thug").end_turns("kara")
    scene.when("attack", "thug", target="kara", dice=miss())
    assert needed(scene) == {"dodge": 17, "range:melee": -5}
    assert [each.purpose for each in scene.events("check_made")] == ["attack"]
    scene.end_turns("thug").when("attack", "goon", target="kara", dice={**miss(), "dodge": [6, 2]})
    assert rolled(scene, "dodge") == {"full_dodge": 17, "dice": 8}
    assert needed(scene) == {"dodge": 25, "range:melee": -5}
    scene.end_turns("goon").when("begin_turn", "kara").then("kara", full_dodge=False)


def test_33_a_script_may_roll_the_full_dodge_at_each_attack_instead():
    scene = brawl().when("full_dodge", "kara").end_turns("kara").when("declare", "thug", actions=3)
    for choose in ({}, {"defense": "dodge"}):
        scene.when("attack", "thug", target="kara", choose=choose, dice={**miss(1), "dodge": [1, 2]})
        assert needed(scene) == {"dodge": 13, "range:melee": -5}
    never_asked(scene, "shove", "thug", "block", target="kara", dice={"shove": [1]})


def test_33_a_full_dodge_is_the_turns_only_action_and_asks_nothing():
    refused(brawl().when("declare", "kara", actions=2), "full_dodge_is_all", "full_dodge", "kara")
    refused(brawl().when("attack", "kara", target="thug", dice=miss()), "full_dodge_is_all", "full_dodge", "kara")
    fight = brawl().when("full_dodge", "kara", dice={"dodge": [1, 1]}).end_turns("kara").encounter
    assert fight.do({"do": "attack", "actor": "thug", "target": "kara"}).prompt.purpose == "attack"


@pytest.mark.parametrize(
    ("weapon", "attack", "dice", "pips"),
    [(None, 3, 3, {}), ("sword", 3, 5, {}), ("crossbow", 2, 4, {"weapon:crossbow": 1})],
)
def test_35_damage_is_brawn_brawn_plus_a_weapon_or_a_flat_code(weapon, attack, dice, pips):
    scene = brawl(kara(weapons=[SWORD, CROSSBOW]), thug())
    scene.when("attack", "kara", target="thug", weapon=weapon, dice=harmless(attack, dice))
    assert rolled(scene, "damage") == {"dice": dice, **pips}


def test_36_absorb_is_brawn_plus_armour_and_shield():
    scene = brawl(kara(), thug(brawn="2D+1", armor=6, shield=4)).when(
        "attack", "kara", target="thug", dice=harmless(absorb=2)
    )
    assert rolled(scene, "absorb") == {"dice": 12, "pips": 1, "armor": 6, "shield": 4}
    assert told(scene, "damage_absorbed") == [("thug", -20, "unharmed")]


@pytest.mark.parametrize(
    ("wound", "low", "high"),
    [
        ("unharmed", 0, 0),
        ("stunned", 1, 3),
        ("wounded", 4, 8),
        ("incapacitated", 9, 12),
        ("mortally_wounded", 13, 15),
        ("dead", 16, 20),
    ],
)
def test_37_the_margin_over_absorb_sets_the_wound(wound, low, high):
    for margin in (low, high):
        scene = blow(bout(), margin, **({"stamina": d(3, 15)} if wound == "incapacitated" else {}))
        assert told(scene.then("thug", wound=wound), "damage_absorbed") == [("thug", margin, wound)]


@pytest.mark.parametrize(
    ("before", "margin", "after"),
    [
        ("stunned", 0, "stunned"),
        ("stunned", 1, "wounded"),
        ("stunned", 4, "wounded"),
        ("stunned", 9, "incapacitated"),
        ("wounded", 1, "severely_wounded"),
        ("wounded", 8, "severely_wounded"),
        ("severely_wounded", 4, "incapacitated"),
        ("severely_wounded", 13, "mortally_wounded"),
        ("incapacitated", 1, "mortally_wounded"),
        ("mortally_wounded", 1, "dead"),
    ],
)
def test_38_a_wound_no_worse_raises_the_level_and_a_worse_one_replaces_it(before, margin, after):
    stamina = {"stamina": d(3, 15)} if after == "incapacitated" else {}
    blow(hurt(bout(), "thug", before), margin, **stamina).then("thug", wound=after)


def test_39_a_stun_costs_a_die_for_this_round_and_the_next():
    scene = blow(bout().end_turns("kara", "thug", "goon"), 1).end_turns("kara")
    scene.when("attack", "thug", target="kara", dice=miss(2))
    assert pool(scene, "attack") == {"ability:brawn": 3, "wound:stunned": -1}
    scene.end_turns("thug", "goon", "kara", "thug").then("thug", wound="stunned")
    scene.end_turns("goon").then("thug", wound="unharmed")


@pytest.mark.parametrize(("wound", "lost"), [("wounded", 1), ("severely_wounded", 2), ("incapacitated", 3)])
def test_40_wounds_cost_dice_and_last(wound, lost):
    scene = hurt(brawl(kara(brawn="4D"), thug()), "kara", wound).end_turns("kara", "thug", "kara", "thug")
    scene.when("attack", "kara", target="thug", dice=miss(4 - lost))
    assert pool(scene, "attack") == {"ability:brawn": 4, f"wound:{wound}": -lost}


@pytest.mark.parametrize(("stamina", "senses"), [(14, "out"), (15, "awake")])
def test_41_the_incapacitated_stay_up_on_a_stamina_roll_of_fifteen(stamina, senses):
    scene = blow(brawl(kara(brawn="4D"), thug(skills={"stamina": "4D"})), 9, stamina=d(4, stamina))
    scene.then("thug", wound="incapacitated", senses=senses, can_move=senses == "awake")
    assert needed(scene, "stamina") == {"difficulty": 15}
    assert told(scene, "attempted") == [("thug", "stamina", senses == "awake", None)]
    assert scene.encounter.state.winner == (None if senses == "awake" else "party")


def test_41_those_who_fail_are_out_for_ten_dice_of_minutes():
    scene = blow(bout(), 9, stamina=d(3, 3))
    for _ in range(60):
        scene.end_turns("kara", "goon")
    scene.end_turns("kara").when("end_turn", "goon", dice={"minutes_out": d(10, 11)})
    assert told(scene, "time_out_rolled") == [("thug", 11)]
    for _ in range(6):
        scene.then("thug", senses="out").end_turns("kara", "goon")
    scene.then("thug", senses="awake", wound="incapacitated")


@pytest.mark.parametrize(("face", "wound"), [(1, "dead"), (2, "mortally_wounded")])
def test_42_the_mortally_wounded_die_on_a_roll_under_their_minutes(face, wound):
    scene = hurt(brawl(kara(), thug(), goon(brawn="1D")), "goon", "mortally_wounded").then("goon", senses="out")
    for _ in range(12):
        scene.end_turns("kara").when("end_turn", "thug", dice={"death": [1]})
    scene.end_turns("kara").when("end_turn", "thug", dice={"death": [face]}).then("goon", wound=wound)
    assert told(scene, "attempted") == [("goon", "death", face == 2, None)]


def test_42_the_unconscious_cannot_defend():
    never_asked(hurt(bout(), "thug", "mortally_wounded"), "attack", "kara", "dodge", target="thug", dice=harmless(4, 4))


def test_43_wounds_do_not_reduce_absorb():
    scene = hurt(brawl(), "thug", "severely_wounded").when("attack", "kara", target="thug", dice=harmless())
    assert rolled(scene, "absorb") == {"dice": 18}


def test_44_neither_wounds_nor_extra_actions_reduce_damage_or_absorb():
    scene = hurt(brawl(), "kara", "wounded").when("declare", "kara", actions=2)
    scene.when("attack", "kara", target="thug", dice=harmless(attack=1))
    assert rolled(scene, "damage") == {"dice": 3}
    scene.end_turns("kara").when("attack", "thug", target="kara", dice=harmless())
    assert rolled(scene, "absorb") == {"dice": 18}


def test_the_gm_can_set_any_wound_level_from_any_other():
    levels = ["unharmed", "stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"]
    scene = bout()
    for before in levels:
        for after in (each for each in levels if each != before):
            if scene.status("thug")["wound"] != before:
                hurt(scene, "thug", before)
            hurt(scene, "thug", after).then("thug", wound=after, senses="out" if after in levels[-2:] else "awake")
    refused(scene, "no_change", "set_wound", target="thug", wound="mortally_wounded", reason="a test")
    hurt(blow(bout(), 9, stamina=d(3, 3)), "thug", "incapacitated").then("thug", senses="awake")


def test_the_attacks_on_offer_are_each_weapon_and_aim_at_each_waking_opponent():
    scene = hurt(brawl(kara(weapons=[SWORD, BOW]), bren(), thug(), goon()), "goon", "mortally_wounded")
    aimed = [("thug", "sword", aim) for aim in ("weakpoint", "arms", "legs")]
    assert legal(scene, "kara", "attack") == [("thug", "sword"), *aimed, ("thug", "bow"), ("thug",)]

import pytest

from tests.rules.d6.kit import (
    BOLT,
    BOW,
    SWORD,
    brawl,
    bren,
    cato,
    climbed,
    contest,
    d,
    goon,
    harmless,
    holding,
    hurt,
    kara,
    legal,
    lout,
    miss,
    needed,
    never_asked,
    pool,
    refused,
    rolled,
    suffer,
    thug,
    told,
)


def absorb_dice(attacker, target, dice):
    scene = brawl(kara(size=attacker), thug(size=target)).when(
        "attack", "kara", target="thug", dice=harmless(absorb=dice)
    )
    return len(scene.then("thug", size=target).events("check_made")[-1].terms[0].faces)


def giant(size, *sheets):
    return brawl(kara(size=size), *sheets)


def rider(*others, **settings):
    return brawl(kara(rides="bren"), bren(size="large"), thug(), *others, **settings)


@pytest.mark.parametrize(("size", "dice"), [("small", 0), ("normal", 0), ("large", 2), ("huge", 4), ("colossal", 6)])
def test_94_97_the_larger_adds_its_class_dice_to_absorb(size, dice):
    assert absorb_dice("normal", size, 3 + dice) == 3 + dice


@pytest.mark.parametrize(
    ("attacker", "target", "bonus"),
    [("small", "normal", 0), ("large", "colossal", 4), ("huge", "huge", 0), ("huge", "large", 0)],
)
def test_96_the_bonus_is_the_difference_between_the_two(attacker, target, bonus):
    assert absorb_dice(attacker, target, 3 + bonus) == 3 + bonus


def test_98_the_smaller_adds_the_bonus_to_dodge():
    scene = giant("huge", thug()).when(
        "attack", "kara", target="thug", choose={"defense": "dodge"}, dice={**miss(), "dodge": d(5, 20)}
    )
    assert pool(scene, "dodge") == {"ability:finesse": 2, "reactions": -1, "scale": 4}
    scene.end_turns("kara").when(
        "attack", "thug", target="kara", choose={"defense": "dodge"}, dice=harmless(absorb=7, dodge=[1])
    )
    assert pool(scene, "absorb") == {"ability:brawn": 3, "scale": 4}


def test_99_scale_leaves_block_attack_and_damage_alone():
    scene = giant("huge", thug()).when(
        "attack", "kara", target="thug", choose={"defense": "block"}, dice=harmless(block=[1, 1])
    )
    assert [each.purpose for each in scene.events("pool_changed")] == ["block"]


def test_100_one_attack_strikes_as_many_as_the_gap():
    scene = giant("huge", thug(), goon(), lout())
    refused(scene, "too_many_targets", "attack", "kara", targets=["thug", "goon", "lout"])
    assert legal(scene, "kara", "attack") == [("thug",), ("goon",), ("lout",), (["thug", "goon"],)]
    scene.when("attack", "kara", target="thug", targets=["goon", "thug"], dice=miss())
    assert told(scene, "attack_missed") == [("kara", "thug"), ("kara", "goon")]
    giant("colossal", thug(), goon(), lout()).when("attack", "kara", targets=["thug", "goon", "lout"], dice=miss())


@pytest.mark.parametrize(("size", "other"), [("normal", "normal"), ("large", "normal"), ("huge", "large")])
def test_101_the_smallest_gap_counts(size, other):
    scene = refused(
        giant(size, thug(), goon(size=other)), "too_many_targets", "attack", "kara", targets=["thug", "goon"]
    )
    assert legal(scene, "kara", "attack") == [("thug",), ("goon",)]


def test_101_there_is_one_attack_and_damage_roll_but_each_defends_and_absorbs():
    dice = {
        "attack": d(3, 10),
        "dodge": {"lout": d(7, 16)},
        "damage": d(3, 10),
        "absorb": {"thug": d(3, 9), "goon": d(3, 6)},
    }
    scene = giant("colossal", thug(), goon(), lout())
    scene.when("attack", "kara", targets=["thug", "lout", "goon"], choose={"defense": {"lout": "dodge"}}, dice=dice)
    scene.then("thug", wound="stunned").then("goon", wound="wounded").then("lout", wound="unharmed")


@pytest.mark.parametrize(("target", "absorb"), [("kara", 3), ("bren", 5)])
def test_102_rider_and_mount_each_keep_their_class(target, absorb):
    rider(first="foes").when("attack", "thug", target=target, dice=harmless(absorb=absorb)).then("kara", mount="bren")


@pytest.mark.parametrize(("who", "other"), [("kara", "bren"), ("bren", "kara")])
def test_102_rider_and_mount_move_as_one(who, other):
    scene = refused(rider(), "moves_along", "move", who, target=other, band="close", names=[other, who])
    scene.when("move", who, target="thug", band="close").then("thug", ranges={"kara": "close", "bren": "close"})
    scene.end_turns(who).when("move", "thug", target=who, band="melee").then(
        "thug", ranges={"kara": "melee", "bren": "melee"}
    )


def test_102_mounting_and_dismounting_are_actions():
    scene = refused(rider(), "already_mounted", "mount", "kara", target="bren")
    refused(scene, "host_too_big", "shove", "kara", target="bren", names=["kara", "bren"])
    assert legal(scene, "kara", "dismount") == [()]
    scene.when("dismount", "kara")
    assert told(scene, "seat_changed") + told(scene, "action_spent") == [("kara", "bren", False), ("kara", "dismount")]
    refused(refused(scene, "not_mounted", "dismount", "kara"), "no_action_left", "mount", "kara", target="bren")
    scene.end_turns("kara", "thug", "bren")
    assert (legal(scene, "kara", "mount"), scene.encounter.actions("kara", "dismount")) == ([("bren",)], [])
    scene.when("mount", "kara", target="bren").then("kara", mount="bren")
    assert told(scene, "action_spent") == [("kara", "mount")]
    refused(scene, "no_action_left", "dismount", "kara")


def test_102_a_mount_is_a_larger_ally_who_is_up_and_beside_a_free_rider():
    def stable():
        return brawl(kara(), bren(size="large"), cato(), thug(size="large"))

    for target in ("cato", "thug"):
        refused(stable(), "cannot_ride", "mount", "kara", target=target, names=["kara", target])
    for who in ("kara", "bren"):
        refused(suffer(stable(), who, "prone"), "lying_down", "mount", "kara", target="bren", names=[who])
    refused(hurt(stable(), "bren", "mortally_wounded"), "unconscious", "mount", "kara", target="bren", names=["bren"])
    refused(stable().when("move", "kara", target="bren", band="close"), "out_of_melee", "mount", "kara", target="bren")
    refused(holding(kara(), bren(size="large"), thug()), "too_complex", "mount", "kara", target="bren")


def test_102_a_rider_is_unseated_by_a_shove_a_grab_or_a_fall():
    scenes = [
        rider(first="foes")
        .when("shove", "thug", target="kara", tn=0)
        .then("thug", ranges={"kara": "close", "bren": "melee"}),
        rider(first="foes").when("grapple", "thug", target="kara", dice=contest("thug", "kara")),
        rider().when("grapple", "kara", target="thug", dice=contest("thug", "kara")),
        rider().when("set_range", target="bren", other="kara", band="close", reason="a test"),
        *(suffer(rider(), who, "prone") for who in ("kara", "bren")),
        *(hurt(rider(), who, "dead") for who in ("kara", "bren")),
    ]
    assert [scene.status("kara")["mount"] for scene in scenes] == [None] * 8
    rider(first="foes").when("shove", "thug", target="bren", tn=0).then("kara", mount="bren", ranges={"thug": "close"})
    suffer(rider(), "thug", "prone").then("kara", mount="bren")


def test_102_a_rider_goes_nowhere_on_a_stuck_mount_and_joins_on_foot_if_it_is_down():
    refused(suffer(rider(), "bren", "restrained"), "mount_is_stuck", "move", "kara", target="thug", band="close")
    assert hurt(rider(), "bren", "dead").when("join", combatant=cato(rides="bren")).status("cato")["mount"] is None


def test_103_climbing_is_a_grapple_with_a_larger_foe():
    scene = (
        climbed().then("kara", grapple="climbing", partner="thug").then("thug", grapple="climbed", climbers=["kara"])
    )
    refused(scene, "already_grappling", "grapple", "thug", target="kara").end_turns("thug")
    refused(scene, "already_grappling", "climb", "kara", target="thug").when("release", "kara").then(
        "thug", grapple="free", climbers=[]
    )


@pytest.mark.parametrize(
    ("climber", "host"), [("small", "normal"), ("normal", "normal"), ("large", "large"), ("huge", "large")]
)
def test_104_the_host_must_be_large_and_larger(climber, host):
    scene = refused(
        giant(climber, thug(size=host)), "too_small_to_climb", "climb", "kara", target="thug", names=["kara", "thug"]
    )
    assert scene.encounter.actions("kara", "climb") == []
    assert legal(giant(climber, thug(size="colossal")), "kara", "climb") == [("thug",)]


@pytest.mark.parametrize(
    ("larger", "smaller", "dice", "tn"),
    [
        ("normal", "small", 2, 10),
        ("large", "normal", 4, 10),
        ("huge", "normal", 6, 15),
        ("colossal", "normal", 8, 20),
        ("colossal", "small", 8, 20),
    ],
)
def test_105_106_107_the_smaller_may_dodge_a_grab_against_a_number_by_size(larger, smaller, dice, tn):
    def grab(**rolls):
        return giant(larger, thug(size=smaller, finesse="3D")).when(
            "grapple", "kara", target="thug", choose={"defense": "dodge"}, dice=rolls
        )

    scene = grab(dodge=d(dice, tn)).then("thug", grapple="free").then("kara", actions_left=0)
    assert (needed(scene, "dodge"), told(scene, "attempted")) == ({"size": tn}, [("thug", "slip", True, "kara")])
    grab(dodge=d(dice, tn - 1), **contest("kara", "thug")).then("thug", grapple="lower")


def test_105_only_the_smaller_may_dodge_and_a_dodged_grab_ends_no_grapple():
    never_asked(brawl(), "grapple", "kara", "dodge", target="thug", dice=contest("kara", "thug"))
    never_asked(giant("large", thug()), "grapple", "kara", "block", target="thug", dice=contest("kara", "thug"))
    scene = holding(kara(), bren(size="large"), thug())
    scene.when("grapple", "bren", target="thug", choose={"defense": "dodge"}, dice={"dodge": d(3, 10)}).then(
        "thug", partner="kara"
    )


@pytest.mark.parametrize(("command", "role"), [("climb", "climbing"), ("grapple", "upper")])
def test_108_the_smaller_adds_the_bonus_to_its_attempts(command, role):
    scene = brawl(kara(), thug(size="large")).when(command, "kara", target="thug", dice=contest("kara", "thug", 5))
    assert pool(scene.then("kara", grapple=role), "contest") == {"ability:brawn": 3, "scale": 2}


@pytest.mark.parametrize(
    ("command", "mine", "theirs"), [("reverse", "climbing", "climbed"), ("escape", "free", "free")]
)
def test_109_113_a_climber_who_loses_is_held_and_adds_the_bonus_to_get_out(command, mine, theirs):
    scene = brawl(kara(), thug(size="large")).when("climb", "kara", target="thug", dice=contest("thug", "kara", 3, 5))
    scene.then("kara", grapple="lower").then("thug", grapple="upper").end_turns("kara")
    scene.when("restrain", "thug", dice=contest("thug", "kara")).end_turns("thug")
    scene.when(command, "kara", dice=contest("kara", "thug", 5)).then("kara", grapple=mine, conditions=[]).then(
        "thug", grapple=theirs
    )
    assert scene.status("thug")["partner"] is None


def test_110_the_host_cannot_hit_its_climber():
    scene = climbed(spells=[BOLT])
    for command, more in (("attack", {}), ("shove", {}), ("cast", {"spell": "bolt"})):
        refused(scene, "cannot_reach_climber", command, "thug", target="kara", names=["thug", "kara"], **more)
    climbed(goon()).when("attack", "goon", target="kara", dice=miss())


def test_111_112_the_grappler_ignores_scale_but_not_armour_and_allies_get_nothing():
    scene = (
        climbed(bren(), armor=2)
        .end_turns("thug")
        .when("attack", "bren", target="thug", dice=harmless(absorb=7))
        .end_turns("bren")
    )
    scene.when("attack", "kara", target="thug", dice=harmless())
    assert rolled(scene, "absorb") == {"dice": 18, "armor": 2}


def test_112_so_does_a_smaller_lower_hand():
    scene = brawl(kara(), thug(size="huge"), first="foes").when(
        "grapple", "thug", target="kara", dice=contest("thug", "kara")
    )
    assert rolled(scene.end_turns("thug").when("attack", "kara", target="thug", dice=harmless()), "absorb") == {
        "dice": 18
    }


def test_114_a_host_moves_with_its_climbers_and_fights_on():
    scene = (
        climbed(bren(), weapons=[BOW], items=["tree"]).then("thug", can_move=True).when("declare", "thug", actions=2)
    )
    refused(scene, "moves_along", "move", "thug", target="kara", band="close", names=["kara", "thug"])
    scene.when("move", "thug", target="bren", band="close")
    assert told(scene, "band_changed") == [("thug", ("bren",), "close"), ("kara", ("bren",), "close")]
    scene.when("attack", "thug", target="bren", weapon="bow", dice=miss(1)).when("use_item", "thug", item="tree")
    never_asked(scene.end_turns("thug", "bren"), "attack", "kara", "block", target="thug", dice=miss())


def test_114_a_shoved_host_keeps_its_climbers_and_one_that_holds_someone_does_too():
    scene = climbed(bren()).end_turns("thug").when("shove", "bren", target="thug", tn=0)
    scene.then("thug", grapple="climbed", ranges={"kara": "melee", "bren": "close"})
    scene = climbed(bren()).when("grapple", "thug", target="bren", dice=contest("thug", "bren"))
    scene.then("thug", grapple="upper", climbers=["kara"]).when("release", "thug").then("thug", grapple="climbed")


def test_115_a_climber_cannot_overpower_the_host():
    scene = climbed(goon(), climber=kara(weapons=[BOW]), weapons=[SWORD]).end_turns("thug", "goon")
    refused(scene, "host_too_big", "shove", "kara", target="thug")
    refused(scene, "cannot_shoot", "attack", "kara", target="goon", weapon="bow")
    refused(scene, "host_too_big", "move", "kara", target="goon", band="close", names=["kara", "thug"])
    scene.when("attack", "kara", target="thug", dice=harmless())
    for command in ("sweep", "throw", "restrain", "silence", "disarm"):
        refused(scene, "host_too_big", command, "kara", names=["kara", "thug"])
    scene.when("use_as_cover", "kara").when("move", "kara", target="thug", band="close").then("thug", grapple="free")


def two_climbers():
    return (
        climbed(bren(), goon())
        .end_turns("goon")
        .when("climb", "bren", target="thug", dice=contest("bren", "thug", 7))
        .end_turns("bren")
    )


def test_116_several_may_climb_at_once():
    scene = two_climbers().then("thug", climbers=["kara", "bren"])
    assert legal(scene, "thug", "shake_off") == legal(scene, "thug", "slam") == [("kara",), ("bren",)]
    hurt(scene, "thug", "dead").then("kara", grapple="free").then("bren", grapple="free").then("thug", grapple="free")


def test_116_a_failed_climb_leaves_the_others_on_but_a_grab_does_not():
    scene = climbed(bren()).end_turns("thug").when("climb", "bren", target="thug", dice=contest("thug", "bren", 3, 7))
    scene.then("kara", grapple="climbing").then("bren", grapple="lower")
    scene = climbed(bren(), size="large", bonus=2).end_turns("thug")
    scene.when("grapple", "bren", target="thug", dice=contest("thug", "bren", 3, 5))
    scene.then("kara", grapple="free")


@pytest.mark.parametrize(
    ("climber", "size", "bonus", "band"),
    [
        ("normal", "large", 2, "close"),
        ("normal", "huge", 4, "medium"),
        ("normal", "colossal", 6, "long"),
        ("small", "colossal", 6, "long"),
    ],
)
def test_117_118_a_climber_shaken_off_flies_a_band_for_each_class(climber, size, bonus, band):
    scene = climbed(size=size, bonus=bonus, climber=kara(size=climber)).when(
        "shake_off", "thug", dice=contest("thug", "kara", 3, 3 + bonus)
    )
    scene.then("kara", grapple="free", ranges={"thug": band}, wound="unharmed").then("thug", grapple="free")
    assert told(scene, "displaced") == [("kara", "thug", "flung", None)]
    assert pool(scene, "contest") == {"ability:brawn": 3, "scale": bonus}
    refused(scene, "not_climbed", "shake_off", "thug")


def test_118_each_climber_takes_an_action_and_failure_changes_nothing():
    scene = refused(two_climbers(), "not_climbed", "shake_off", "thug", target="goon", names=["thug", "goon"]).when(
        "declare", "thug", actions=3
    )
    refused(scene, "pool_too_small", "shake_off", "thug", skill="finesse")
    scene.when("shake_off", "thug", target="bren", dice=contest("thug", "bren", 1, 7)).then(
        "thug", climbers=["kara", "bren"]
    )
    scene = two_climbers().when("shake_off", "thug", target="bren", skill="finesse", dice=contest("thug", "bren", 2, 7))
    refused(scene.then("thug", grapple="climbed", climbers=["kara"]), "no_action_left", "slam", "thug")


@pytest.mark.parametrize(("rolls", "loser", "armor"), [((7, 7), "kara", 1), ((7, 8), "thug", 2)])
def test_119_120_whoever_loses_a_slam_takes_the_hosts_brawn_and_the_climber_stays_on(rolls, loser, armor):
    scene = climbed(climber=kara(armor=1), armor=2, brawn="3D+1")
    dice = {
        "contest": {"thug": d(3, rolls[0] - 1), "kara": d(7, rolls[1])},
        "damage": {"thug": d(3, 12)},
        "absorb": {loser: d(3, 4)},
    }
    scene.when("slam", "thug", dice=dice).then(loser, wound="wounded").then("kara", grapple="climbing").then(
        "thug", actions_left=0
    )
    assert (rolled(scene, "damage"), rolled(scene, "absorb")["armor"]) == ({"dice": 12, "pips": 1}, armor)

import pytest

from tests.rules.d6.kit import (
    BOLT,
    BOW,
    CROSSBOW,
    SWORD,
    brawl,
    bren,
    contest,
    d,
    goon,
    harmless,
    holding,
    hurt,
    kara,
    legal,
    miss,
    needed,
    never_asked,
    pinned,
    refused,
    rolled,
    suffer,
    thug,
    told,
)


def struck(*sheets):
    """Kara has just hit the thug, whom she holds."""
    return holding(*sheets).when("attack", "kara", target="thug", dice=harmless())


def beneath(*sheets):
    """Kara holds the thug, and it is his turn."""
    return holding(*sheets).end_turns("kara")


@pytest.mark.parametrize(
    ("figures", "skill", "size", "pips"),
    [
        ({}, None, 3, {}),
        ({"finesse": "4D"}, None, 4, {}),
        ({"finesse": "3D+1"}, None, 3, {"pips": 1}),
        ({"skills": {"wrestling": "5D"}}, None, 5, {}),
        ({"skills": {"wrestling": "2D+2", "dodge": "6D"}}, None, 3, {}),
        ({}, "finesse", 2, {}),
    ],
)
def test_56_each_side_rolls_its_best_unless_the_player_names_a_skill(figures, skill, size, pips):
    scene = brawl(kara(**figures), thug(finesse="4D"))
    assert legal(scene, "kara", "grapple") == [("thug",)]
    scene.when("grapple", "kara", target="thug", skill=skill, dice=contest("kara", "thug", size, 4))
    assert {term.code: term.value for term in scene.events("check_made")[0].terms} == {"dice": 6 * size, **pips}


def test_57_a_grapple_needs_melee_and_costs_only_the_initiator():
    refused(brawl(range="close"), "out_of_melee", "grapple", "kara", target="thug")
    scene = brawl().when("declare", "kara", actions=2).end_turns("kara").when("declare", "thug", actions=3)
    scene.when("grapple", "thug", target="kara", dice=contest("kara", "thug", 3, 1))
    assert told(scene, "action_spent") + told(scene, "reacted") == [("thug", "grapple")]


def test_58_an_initiator_who_loses_is_the_lower_hand():
    scene = brawl().when("grapple", "kara", target="thug", dice=contest("thug", "kara"))
    scene.then("kara", grapple="lower", partner="thug", climbers=[]).then(
        "thug", grapple="upper", partner="kara", covered=False
    )
    assert told(scene, "grapple_began") == [("thug", "kara", False)]
    refused(holding(), "already_grappling", "grapple", "kara", target="thug", names=["kara", "thug"])


def test_59_grapplers_can_shoot_only_crossbows():
    armed = {"weapons": [BOW, CROSSBOW]}
    scene = holding(kara(**armed), thug(**armed))
    for who, target in (("kara", "thug"), ("thug", "kara")):
        refused(scene, "cannot_shoot", "attack", who, target=target, weapon="bow")
        scene.when("attack", who, target=target, weapon="crossbow", dice=miss(2)).end_turns(who)


def test_60_61_grapplers_cannot_drink_from_a_bottle_but_can_drop_it():
    scene = holding(kara(items=["bottle"]), thug(items=["bottle"]))
    for who in ("kara", "thug"):
        refused(scene, "too_complex", "use_item", who, item="bottle").when("drop", who, item="bottle")
        assert told(scene, "weapon_dropped") == [(who, "bottle", "dropped")]
        scene.end_turns(who)


def test_62_reloading_is_complex_but_casting_is_not():
    scene = holding(kara(weapons=[{**CROSSBOW, "reloads": True}], spells=[BOLT]), thug())
    scene.when("attack", "kara", target="thug", weapon="crossbow", dice=miss(2)).end_turns("kara", "thug")
    refused(scene, "too_complex", "reload", "kara", weapon="crossbow").when(
        "cast", "kara", spell="bolt", target="thug", dice=miss(2)
    )


@pytest.mark.parametrize(("winner", "loser"), [("goon", "kara"), ("kara", "goon")])
def test_63_being_grappled_ends_earlier_grapples(winner, loser):
    scene = holding(kara(), thug(), goon()).when("silence", "kara").end_turns("kara")
    scene.when("grapple", "goon", target="kara", dice=contest(winner, loser)).then(
        "thug", grapple="free", conditions=[]
    )
    assert told(scene.then(winner, grapple="upper", partner=loser), "grapple_ended") == [("kara", "thug", "grabbed")]


def test_64_the_upper_hand_lets_go_to_grab_another_and_the_lower_hand_cannot():
    scene = holding(kara(), thug(), goon()).when("grapple", "kara", target="goon", dice=contest("kara", "goon"))
    assert told(scene.then("thug", grapple="free"), "grapple_ended") == [("kara", "thug", "released")]
    refused(scene.end_turns("kara"), "lower_hand", "grapple", "goon", target="thug")


@pytest.mark.parametrize("shoved", ["kara", "thug"])
def test_65_being_moved_apart_ends_the_grapple(shoved):
    scene = holding(kara(), bren(), thug()).when("shove", "bren", target=shoved, dice={"shove": d(3, 10)})
    assert told(scene.then("kara", grapple="free", ranges={"thug": "close"}), "grapple_ended") == [
        ("kara", "thug", "parted")
    ]


def test_65_so_does_walking_away():
    scene = (
        holding()
        .when("move", "kara", target="thug", band="close")
        .then("thug", grapple="free", ranges={"kara": "close"})
    )
    assert told(scene, "grapple_ended") == [("kara", "thug", "parted")]


@pytest.mark.parametrize("who", ["kara", "thug"])
def test_66_a_grapple_ends_when_either_is_down_or_gone(who):
    sheets = kara(), bren(), thug(), goon()
    scene = hurt(holding(*sheets), who, "mortally_wounded").then("kara", grapple="free").then("thug", grapple="free")
    assert told(scene, "grapple_ended") == [("kara", "thug", "down")]
    refused(scene, "unconscious", "grapple", "bren", target=who, names=[who])
    assert told(holding(*sheets).when("leave", target=who), "grapple_ended") == [("kara", "thug", "left")]


def test_67_after_a_weapon_or_a_spell_the_upper_hand_may_sweep_or_throw_for_free():
    scene = struck()
    assert legal(scene, "kara", "sweep") == legal(scene, "kara", "throw") == [()]
    scene = holding(kara(spells=[BOLT]), thug()).when("cast", "kara", spell="bolt", target="thug", dice=harmless(2, 4))
    assert told(scene.when("sweep", "kara"), "action_spent") == []


def test_68_the_follow_up_comes_once_and_straight_after_an_attack_on_the_partner():
    for scene in (
        holding(),
        holding(kara(), thug(), goon()).when("attack", "kara", target="goon", dice=harmless()),
        struck().when("sweep", "kara"),
        struck().when("silence", "kara"),
        struck().end_turns("kara", "thug"),
        holding(kara(), thug(), goon())
        .when("declare", "kara", actions=2)
        .when("attack", "kara", target="thug", dice=harmless(2))
        .when("attack", "kara", target="goon", dice=miss(2)),
    ):
        refused(refused(scene, "no_opening", "sweep", "kara"), "no_opening", "throw", "kara")


def test_68_the_hit_still_does_its_damage_and_the_gm_does_not_spoil_the_opening():
    scene = holding().when(
        "attack", "kara", target="thug", dice={"attack": d(3, 5), "damage": d(3, 7), "absorb": d(3, 3)}
    )
    suffer(scene, "thug", "fear").when("sweep", "kara").then("thug", wound="wounded")
    assert beneath().when("attack", "thug", target="kara", dice=harmless()).events("opening_changed") == []


def test_69_70_a_sweep_fells_only_the_lower_hand_and_keeps_the_hold():
    scene = (
        struck()
        .when("sweep", "kara")
        .then("thug", grapple="lower", posture="prone")
        .then("kara", grapple="upper", posture="standing")
    )
    assert told(scene, "fell_prone") == [("thug", "swept")]


def test_71_72_73_a_throw_is_a_shove_with_no_roll_and_no_damage():
    scene = struck(kara(brawn="3D+2"), bren(), thug()).when("throw", "kara").then("kara", grapple="free")
    scene.then("thug", grapple="free", ranges={"kara": "close", "bren": "close"}, wound="unharmed", posture="standing")
    assert told(scene, "displaced") == [("thug", "kara", "thrown", 3)]


@pytest.mark.parametrize(("cover", "added"), [(None, 5), ("half", 5), ("three_quarters", 10)])
def test_74_75_the_opponent_is_free_half_cover_against_others(cover, added):
    scene = holding(kara(), thug(), goon()).when("use_as_cover", "kara").then("kara", covered=True, actions_left=1)
    assert told(scene, "cover_taken") == [("kara", "thug")]
    refused(scene, "no_change", "use_as_cover", "kara").end_turns("kara")
    scene.when("attack", "goon", target="kara", cover=cover, dice={"attack": d(3, 9)}).then("thug", wound="unharmed")
    assert needed(scene) == {"base": 10, "range:melee": -5, "cover": added}
    scene.end_turns("goon").when("attack", "thug", target="kara", dice=miss())
    assert "cover" not in needed(scene)


def test_76_the_upper_hand_moves_with_the_opponent():
    scene = holding(kara(), bren(), thug(), goon()).when("move", "kara", target="bren", band="close")
    scene.then("thug", grapple="lower", ranges={"kara": "melee", "bren": "close"}).then("kara", actions_left=1)
    scene.when("move", "kara", target="bren", band="medium").then("kara", actions_left=0, grapple="upper")


def test_77_letting_go_is_free():
    scene = holding().when("use_as_cover", "kara").when("release", "kara")
    scene.then("kara", grapple="free", covered=False, actions_left=1, ranges={"thug": "melee"})
    assert (scene.status("thug")["partner"], told(scene, "grapple_ended")) == (None, [("kara", "thug", "released")])


def test_78_79_silencing_is_free_and_lasts_as_long_as_the_hold():
    scene = holding().when("silence", "kara").then("thug", conditions=["muted"]).then("kara", actions_left=1)
    assert told(scene, "condition_added") == [("thug", "muted", "hold", "kara", 0)]
    refused(scene, "no_change", "silence", "kara").when("release", "kara").then("thug", conditions=[])


@pytest.mark.parametrize(("item", "left"), [(None, "bow"), ("bow", "sword")])
def test_80_81_disarming_is_a_contest_that_drops_one_item(item, left):
    scene = holding(kara(), thug(weapons=[SWORD, BOW]))
    assert legal(scene, "kara", "disarm") == [("sword",), ("bow",)]
    scene.when("disarm", "kara", item=item, dice=contest("kara", "thug")).then("thug", holding=[left])
    assert told(scene, "weapon_dropped") == [("thug", item or "sword", "disarmed")]
    refused(scene, "not_holding", "disarm", "kara", item=item or "sword", names=["thug"])
    refused(scene, "no_action_left", "disarm", "kara")
    refused(holding(), "empty_handed", "disarm", "kara", names=["thug"])


@pytest.mark.parametrize("command", ["disarm", "restrain"])
def test_81_losing_the_contest_changes_nothing(command):
    scene = holding(kara(), thug(weapons=[SWORD])).when(
        command, "kara", skill="finesse", dice=contest("thug", "kara", 3, 2)
    )
    scene.then("thug", grapple="lower", holding=["sword"], conditions=[])
    assert told(scene, "attempted") + told(scene, "action_spent") == [
        ("kara", command, False, "thug"),
        ("kara", command),
    ]
    scene = holding(kara(), thug(weapons=[SWORD])).when("declare", "kara", actions=3)
    refused(scene, "pool_too_small", command, "kara", skill="finesse")


def test_82_restraining_is_an_action_and_a_contest():
    scene = (
        pinned().then("thug", conditions=["restrained"], sources={"restrained": ["kara"]}).then("kara", actions_left=1)
    )
    refused(scene, "no_change", "restrain", "kara")


def test_83_neither_may_move_or_attack_while_the_pin_holds():
    scene = pinned().then("kara", can_move=False).then("thug", can_move=False)
    for who, target, code in (("kara", "thug", "pinning"), ("thug", "kara", "restrained")):
        refused(scene, code, "move", who, target=target, band="close")
        refused(refused(scene, code, "attack", who, target=target), code, "shove", who, target=target).end_turns(who)


def test_84_only_the_lower_hand_is_restrained_and_the_holder_may_ease_off():
    scene = pinned().then("kara", conditions=[]).when("silence", "kara").when("ease_off", "kara")
    scene.then("thug", conditions=["muted"], grapple="lower").then("kara", can_move=True, actions_left=1)
    refused(scene, "no_change", "ease_off", "kara")
    pinned().when("release", "kara").then("thug", conditions=[], can_move=True)


MANOEUVRES = ("sweep", "throw", "use_as_cover", "silence", "disarm", "restrain", "ease_off", "release")


@pytest.mark.parametrize("command", MANOEUVRES)
def test_manoeuvres_are_for_an_upper_hand_who_can_act(command):
    refused(beneath(), "not_upper_hand", command, "thug")
    scene = refused(brawl(), "not_upper_hand", command, "kara")
    assert scene.encounter.actions("kara", command) == []
    scene = suffer(holding(kara(), thug(weapons=[SWORD])), "kara", "restrained")
    assert [each.refusal and each.refusal.code for each in scene.encounter.actions("kara", command)] == [
        None if command == "release" else "restrained"
    ]


def test_85_the_lower_hand_cannot_move():
    refused(
        beneath().then("thug", can_move=False).then("kara", can_move=True),
        "lower_hand",
        "move",
        "thug",
        target="kara",
        band="close",
    )


def test_86_the_lower_hand_can_attack_only_the_partner():
    scene = beneath(kara(), thug(), goon())
    for command in ("attack", "shove"):
        refused(
            scene.end_turns("goon") if command == "attack" else scene,
            "only_the_partner",
            command,
            "thug",
            target="goon",
            names=["thug", "kara"],
        )
    scene.when("attack", "thug", target="kara", choose={"defense": "block"}, dice={**miss(), "block": d(2, 4)})


@pytest.mark.parametrize("defense", ["dodge", "block"])
def test_87_the_lower_hand_cannot_defend_against_the_partner(defense):
    never_asked(holding(), "attack", "kara", defense, target="thug", dice=miss())


def test_88_the_lower_hand_defends_against_others_and_absorbs():
    scene = holding(kara(), bren(), thug()).when(
        "attack", "bren", target="thug", choose={"defense": "dodge"}, dice=harmless(dodge=[6])
    )
    assert (needed(scene)["dodge"], rolled(scene, "absorb")) == (6, {"dice": 18})


@pytest.mark.parametrize("command", ["reverse", "escape"])
def test_89_90_each_try_is_an_action_and_failure_changes_nothing(command):
    scene = refused(holding().when("silence", "kara"), "not_lower_hand", command, "kara").end_turns("kara")
    assert legal(scene, "thug", command) == [()]
    scene.when(command, "thug", skill="finesse", dice=contest("kara", "thug", 3, 2)).then(
        "thug", grapple="lower", conditions=["muted"]
    )
    assert told(scene, "attempted") == [("thug", command, False, "kara")]
    refused(scene, "no_action_left", command, "thug")
    refused(beneath().when("declare", "thug", actions=3), "pool_too_small", command, "thug", skill="finesse")
    assert brawl().encounter.actions("kara", command) == []


def test_91_a_reversal_ends_all_that_the_holder_kept_up():
    scene = pinned().when("silence", "kara").when("use_as_cover", "kara").end_turns("kara")
    scene.when("reverse", "thug", dice=contest("thug", "kara")).then(
        "thug", grapple="upper", partner="kara", conditions=[], covered=False
    )
    scene.then("kara", grapple="lower", partner="thug", covered=False, conditions=[], posture="standing")


def test_92_a_reverser_on_the_ground_trades_places():
    scene = struck().when("sweep", "kara").end_turns("kara").when("reverse", "thug", dice=contest("thug", "kara"))
    assert told(scene.then("thug", posture="standing").then("kara", posture="prone"), "fell_prone") == [
        ("kara", "reversed")
    ]


def test_93_an_escape_leaves_everything_else_as_it_was():
    scene = (
        holding(kara(), thug(weapons=[SWORD])).when("disarm", "kara", dice=contest("kara", "thug")).end_turns("kara")
    )
    suffer(scene, "thug", "prone").when("escape", "thug", dice=contest("thug", "kara")).then("kara", grapple="free")
    scene.then("thug", grapple="free", ranges={"kara": "melee"}, posture="prone", holding=[])
    assert told(scene, "grapple_ended") == [("kara", "thug", "escaped")]

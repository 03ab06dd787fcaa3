import pytest

from bolas.replay.story.narration import narrate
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
    pool,
    refused,
    rolled,
    suffer,
    thug,
    told,
    unusable,
)

ARMOURED = {"armor": 6, "shield": 4}
PRAYER = {"id": "prayer", "somatic": False, "cures": ["restrained", "prone"], "tn": 7}
SIGN = {"id": "sign", "verbal": False, "cures": ["burning", "muted"], "touch": True}
FROST = {"id": "frost", "inflicts": ["frozen", "muted"]}


def alight(*sheets):
    return suffer(brawl(*sheets), "kara", "burning")


def frozen(stage, *sheets, **settings):
    return suffer(brawl(*sheets, **settings), "kara", *["frozen"] * stage)


def lifted(scene, who, condition, **arguments):
    return scene.when("remove_condition", target=who, condition=condition, **arguments)


@pytest.mark.parametrize(
    ("command", "defense", "dice"),
    [
        ("attack", "dodge", miss()),
        ("attack", "block", miss()),
        ("shove", "block", {"shove": d(3, 3)}),
        ("grapple", "dodge", contest("kara", "thug")),
    ],
)
def test_121_the_surprised_cannot_defend(command, defense, dice):
    scene = suffer(brawl(kara(), thug(size="small")), "thug", "surprised")
    assert told(scene, "condition_added") == [("thug", "surprised", "gm", "kara", 0)]
    never_asked(scene, command, "kara", defense, target="thug", dice=dice).then("thug", conditions=[])


@pytest.mark.parametrize("condition", ["surprised", "prone"])
def test_122_124_melee_attacks_on_the_surprised_or_prone_ignore_armour_and_shield(condition):
    def target():
        return suffer(brawl(kara(weapons=[BOW]), thug(**ARMOURED)), "thug", condition)

    assert rolled(target().when("attack", "kara", target="thug", dice=harmless()), "absorb") == {"dice": 18}
    shot = target().when("attack", "kara", target="thug", weapon="bow", dice=harmless(2, 5))
    assert rolled(shot, "absorb") == {"dice": 18, **ARMOURED}


def test_123_surprise_is_per_attacker_and_ends_with_their_first_attack():
    scene = suffer(brawl(kara(), bren(), thug(), goon()), "thug", "surprised").then(
        "thug", sources={"surprised": ["kara", "bren"]}
    )
    scene.when("declare", "kara", actions=2).when("attack", "kara", target="thug", dice=miss(2))
    assert told(scene.then("thug", conditions=["surprised"]), "condition_lifted") == [
        ("thug", "surprised", "gm", "kara", True)
    ]
    scene.when("attack", "kara", target="thug", choose={"defense": "block"}, dice={**miss(2), "block": d(2, 4)})
    assert told(hurt(scene, "bren", "dead"), "condition_lifted") == [("thug", "surprised", "gm", "bren", False)]
    suffer(scene, "goon", "surprised").then("goon", sources={"surprised": ["kara"]})


def test_123_the_gm_may_name_the_one_who_is_unnoticed():
    scene = suffer(brawl(kara(), bren(), thug(armor=2)), "thug", "surprised", source="bren")
    scene.when("attack", "kara", target="thug", choose={"defense": "dodge"}, dice=harmless(dodge=[1])).then(
        "thug", conditions=["surprised"]
    )
    assert rolled(scene, "absorb")["armor"] == 2


def test_125_prone_changes_nothing_else_and_standing_is_an_action():
    scene = refused(brawl(), "not_prone", "stand_up", "kara")
    suffer(scene, "kara", "prone", "prone").then("kara", posture="prone", can_move=True, conditions=[])
    scene.when("attack", "kara", target="thug", dice=miss(3))
    refused(scene, "no_action_left", "stand_up", "kara").end_turns("kara", "thug")
    assert legal(scene, "kara", "stand_up") == [()]
    assert told(scene.when("stand_up", "kara").then("kara", posture="standing"), "action_spent") == [
        ("kara", "stand_up")
    ]
    refused(suffer(holding(), "thug", "prone").end_turns("kara"), "lower_hand", "stand_up", "thug")


def test_125_the_gm_can_stand_up_only_someone_who_is_awake():
    scene = suffer(brawl(kara(), thug(), goon()), "goon", "prone")
    assert told(scene, "fell_prone") == [("goon", "gm")]
    lifted(lifted(scene, "goon", "prone"), "goon", "prone").then("goon", posture="standing")
    lifted(hurt(suffer(scene, "goon", "prone"), "goon", "dead"), "goon", "prone").then("goon", posture="prone")


@pytest.mark.parametrize(("conditions", "code"), [(["restrained"], "restrained"), (["frozen"] * 3, "frozen_solid")])
def test_126_139_the_restrained_and_the_frozen_solid_can_neither_move_nor_act(conditions, code):
    scene = suffer(brawl(kara(weapons=[SWORD]), thug()), "kara", "prone", *conditions).then("kara", can_move=False)
    for command in ("attack", "shove", "grapple"):
        refused(scene, code, command, "kara", target="thug")
    refused(scene, code, "move", "kara", target="thug", band="close")
    refused(
        refused(refused(scene, code, "full_dodge", "kara"), code, "stand_up", "kara"),
        code,
        "drop",
        "kara",
        item="sword",
    )
    kinds = {each.do for each in scene.encounter.legal_actions("kara")}
    assert kinds == ({"end_turn", "escape", "declare"} if code == "restrained" else {"end_turn"})


@pytest.mark.parametrize(("total", "conditions"), [(14, ["restrained"]), (15, [])])
def test_126_breaking_out_of_ropes_is_a_moderate_roll(total, conditions):
    scene = refused(suffer(brawl(), "kara", "restrained"), "not_lower_hand", "reverse", "kara")
    scene.when("escape", "kara", dice={"contest": d(3, total)}).then("kara", conditions=conditions)
    assert told(scene, "attempted") + told(scene, "action_spent") == [
        ("kara", "break_free", total == 15, None),
        ("kara", "escape"),
    ]


def test_127_the_restrained_make_no_gestures_but_may_speak_themselves_free():
    scene = suffer(
        brawl(kara(spells=[BOLT, PRAYER, {"id": "song", "somatic": False}]), bren(), thug()),
        "kara",
        "restrained",
        "prone",
    )
    refused(scene, "no_gestures", "cast", "kara", spell="bolt", target="thug")
    refused(
        refused(scene, "restrained", "cast", "kara", spell="song"),
        "restrained",
        "cast",
        "kara",
        spell="prayer",
        target="bren",
    )
    scene.when("cast", "kara", spell="prayer", dice={"casting": d(2, 7)}).then(
        "kara", conditions=[], posture="standing"
    )
    assert told(scene, "spell_worked") + told(scene, "action_spent") == [("kara", "prayer", None), ("kara", "cast")]


@pytest.mark.parametrize("conditions", [["restrained"], ["frozen"] * 3])
def test_128_139_nor_can_they_defend(conditions):
    never_asked(suffer(brawl(), "thug", *conditions), "attack", "kara", "block", target="thug", dice=miss())


@pytest.mark.parametrize(("command", "role"), [("reverse", "upper"), ("escape", "free")])
def test_128_reversal_and_escape_both_count_as_getting_free(command, role):
    pinned().end_turns("kara").when(command, "thug", dice=contest("thug", "kara")).then(
        "thug", grapple=role, conditions=[]
    )
    refused(suffer(pinned().end_turns("kara"), "thug", *["frozen"] * 3), "frozen_solid", command, "thug")


def test_129_the_muted_cast_only_silent_spells():
    scene = refused(
        suffer(brawl(kara(spells=[BOLT, SIGN]), thug()), "kara", "muted"),
        "muted",
        "cast",
        "kara",
        spell="bolt",
        target="thug",
    )
    scene.when("cast", "kara", spell="sign", dice={"casting": d(2, 9)}).then("kara", conditions=["muted"]).end_turns(
        "kara", "thug"
    )
    scene.when("cast", "kara", spell="sign", dice={"casting": d(2, 10)}).then("kara", conditions=[])


def test_an_attack_spell_is_a_ranged_attack_that_leaves_its_conditions():
    scene = brawl(kara(spells=[FROST, BOLT, SIGN]), bren(), thug(), range="close")
    assert legal(scene, "kara", "cast") == [("frost", "thug"), ("bolt", "thug"), ("sign", "kara"), ("sign", "bren")]
    never_asked(
        scene, "cast", "kara", "block", spell="frost", target="thug", cover="half", dice={"attack": d(2, 12)}
    ).then("thug", frozen=0)
    scene.end_turns("kara", "thug", "bren").when(
        "cast", "kara", spell="frost", targets=["thug"], dice={"attack": d(2, 10)}
    )
    assert told(scene, "condition_added") == [
        ("thug", "frozen", "spell", "kara", 0),
        ("thug", "muted", "spell", "kara", 0),
    ]
    assert told(scene, "attack_launched") == [("kara", ("thug",), (), "frost", None)]


def test_a_spell_must_be_known_in_reach_and_within_the_casters_means():
    scene = brawl(kara(spells=[{**BOLT, "touch": True}, SIGN]), bren(), thug(), range="close")
    assert unusable(scene.when, "cast", "kara", spell="blot") == ("unknown_spell", "spell")
    assert unusable(scene.when, "cast", "kara", spell="bolt")[0] == "missing_key"
    for spell in ("bolt", "sign"):
        refused(scene, "out_of_melee", "cast", "kara", spell=spell, target="thug")
    refused(scene, "too_many_targets", "cast", "kara", spell="sign", targets=["kara", "bren"])
    refused(scene.when("declare", "kara", actions=3), "pool_too_small", "cast", "kara", spell="sign")


def test_each_source_of_a_condition_must_go():
    def silenced_twice():
        return suffer(holding().when("silence", "kara"), "thug", "muted").then(
            "thug", sources={"muted": ["kara", "gm"]}
        )

    silenced_twice().when("release", "kara").then("thug", sources={"muted": ["gm"]})
    lifted(silenced_twice(), "thug", "muted", source="kara").then("thug", sources={"muted": ["gm"]})
    scene = lifted(silenced_twice(), "thug", "muted").then("thug", sources={"muted": ["kara"]})
    lifted(scene, "thug", "muted").then("thug", conditions=[])
    scene = holding(kara(spells=[SIGN]), thug()).when("silence", "kara")
    scene.when("cast", "kara", spell="sign", target="thug", dice={"casting": d(2, 12)}).then(
        "thug", conditions=["muted"]
    )
    for command in ("apply_condition", "remove_condition"):
        assert unusable(scene.when, command, target="thug", condition="fear", source="cara") == (
            "unknown_combatant",
            "source",
        )


def test_130_131_133_a_failed_roll_at_the_turns_start_deals_five_dice_against_brawn_alone():
    scene = alight(kara(finesse="3D", size="large", **ARMOURED), thug())
    scene.when("add_modifier", target="kara", name="rage", stat="damage", value=3, reason="a test")
    scene.when(
        "attack",
        "kara",
        target="thug",
        dice={"burn": d(3, 14), "damage": d(5, 12), "absorb": d(3, 8), "attack": d(2, 2)},
    )
    scene.then("kara", wound="wounded", conditions=["burning"])
    assert (needed(scene, "burn"), rolled(scene, "damage"), rolled(scene, "absorb")) == (
        {"difficulty": 15},
        {"dice": 12},
        {"dice": 8},
    )
    assert told(scene, "burned") == [("kara",)]
    scene.end_turns("kara", "thug").when(
        "end_turn", "kara", dice={"burn": d(3, 3), "damage": d(5, 5), "absorb": d(3, 5)}
    )


def test_133_a_success_is_free_and_puts_the_fire_out():
    scene = suffer(alight(kara(skills={"burn": "4D"}), thug()), "kara", "burning", source="thug")
    scene.when("begin_turn", "kara", dice={"burn": d(4, 15)}).then(
        "kara", conditions=[], wound="unharmed", actions_left=1
    )
    scene.end_turns("kara", "thug", "kara")


def test_132_water_or_magic_puts_it_out_with_no_roll():
    lifted(alight(), "kara", "burning").end_turns("kara").then("kara", conditions=[])
    scene = alight(kara(), bren(spells=[SIGN]), thug()).when(
        "cast", "bren", spell="sign", target="kara", dice={"casting": d(2, 10)}
    )
    scene.end_turns("bren", "thug", "kara").then("kara", conditions=[])


def test_134_135_poison_takes_a_die_from_every_roll_once():
    scene = suffer(suffer(brawl(kara(weapons=[SWORD]), thug()), "kara", "poisoned"), "thug", "poisoned")
    suffer(scene, "kara", "poisoned", source="thug").end_turns("kara", "thug")
    scene.when(
        "attack", "kara", target="thug", weapon="sword", choose={"defense": "block"}, dice=harmless(2, 4, 2, block=[1])
    )
    assert [pool(scene, purpose)["poisoned"] for purpose in ("attack", "block", "damage", "absorb")] == [-1] * 4
    scene.end_turns("kara", "thug")
    scene.when(
        "attack",
        "kara",
        target="thug",
        weapon="sword",
        dice={**harmless(2), "damage": d(4, 11), "absorb": d(2, 2), "stamina": d(2, 2)},
    )


def test_135_absorb_and_damage_keep_a_die_and_flat_damage_loses_none():
    scene = suffer(
        suffer(
            brawl(kara(brawn="1D", finesse="4D", skills={"brawling": "2D"}, weapons=[CROSSBOW]), thug(brawn="1D")),
            "kara",
            "poisoned",
        ),
        "thug",
        "poisoned",
    )
    scene.when("attack", "kara", target="thug", dice=harmless(1, 1, 1)).end_turns("kara", "thug")
    scene.when("attack", "kara", target="thug", weapon="crossbow", dice=harmless(3, 4, 1))
    scene = suffer(brawl(kara(brawn="2D"), thug()), "kara", "poisoned").when(
        "attack", "kara", target="thug", dice=harmless(1, 1)
    )
    assert pool(scene, "damage") == {"ability:brawn": 2, "poisoned": -1}


def test_136_at_the_first_stage_moving_costs_an_action():
    scene = (
        frozen(1).then("kara", frozen=1, can_move=True, conditions=[]).when("move", "kara", target="thug", band="close")
    )
    assert told(scene, "action_spent") == [("kara", "move")]
    frozen(1).when("declare", "kara", actions=2).when("attack", "kara", target="thug", dice=miss(2))


@pytest.mark.parametrize(("actions", "lost"), [(2, 1), (3, 2)])
def test_137_138_at_the_second_each_extra_action_costs_two_dice(actions, lost):
    scene = frozen(2, kara(brawn="5D"), thug()).when("declare", "kara", actions=actions)
    scene.when("attack", "kara", target="thug", dice=miss(5 - 2 * lost))
    assert pool(scene, "attack") == {"ability:brawn": 5, "extra_actions": -lost, "frozen": -lost}
    refused(frozen(2), "pool_too_small", "declare", "kara", actions=3).when(
        "attack", "kara", target="thug", dice=miss(3)
    )


def test_140_stages_build_to_three_include_those_below_and_thaw_one_at_a_time():
    scene = frozen(4).then("kara", frozen=3, sources={"frozen": ["gm"] * 3}).end_turns("kara", "thug")
    for stage in (2, 1, 0, 0):
        lifted(scene, "kara", "frozen").then("kara", frozen=stage)
    frozen(2).when("move", "kara", target="thug", band="close").then("kara", actions_left=0)
    scene = suffer(suffer(frozen(1), "kara", "frozen", source="thug"), "kara", "frozen")
    lifted(scene, "kara", "frozen").then("kara", sources={"frozen": ["gm", "thug"]})
    lifted(scene, "kara", "frozen").then("kara", sources={"frozen": ["gm"]})


def test_140_fire_thaws_a_stage():
    foe = thug(weapons=[{"id": "torch", "fire": True}], spells=[{**BOLT, "fire": True}])
    scene = (
        frozen(3, kara(), foe, first="foes")
        .when("attack", "thug", target="kara", dice=harmless())
        .then("kara", frozen=3)
    )
    scene.end_turns("thug", "kara").when("attack", "thug", target="kara", weapon="torch", dice=harmless()).then(
        "kara", frozen=2
    )
    scene.end_turns("thug", "kara").when("cast", "thug", spell="bolt", target="kara", dice=harmless(2, 4)).then(
        "kara", frozen=1
    )
    suffer(scene, "kara", "burning").end_turns("thug")
    scene.when("end_turn", "kara", dice={"burn": d(2, 2), "damage": d(5, 5), "absorb": d(3, 5)}).then("kara", frozen=0)


def test_141_fear_is_a_marker_unless_the_gm_gives_it_a_cost():
    scene = suffer(brawl(kara(brawn="4D"), thug()), "kara", "fear", source="thug").then(
        "kara", conditions=["fear"], sources={"fear": ["thug"]}
    )
    scene.when("attack", "kara", target="thug", dice=miss(4)).end_turns("kara", "thug")
    suffer(suffer(scene, "kara", "fear", penalty=1), "kara", "fear", source="thug", penalty=2).then(
        "kara", sources={"fear": ["gm", "thug"]}
    )
    assert pool(scene.when("attack", "kara", target="thug", dice=miss(2)), "attack") == {"ability:brawn": 4, "fear": -2}
    assert unusable(suffer, scene, "kara", "muted", penalty=1) == ("penalty_needs_fear", "penalty")


def test_142_different_penalties_add_up_and_a_repeat_does_nothing():
    scene = suffer(
        hurt(brawl(kara(brawn="6D"), thug()), "kara", "wounded"),
        "kara",
        "poisoned",
        "frozen",
        "frozen",
        "muted",
        "poisoned",
    )
    assert scene.then("kara", conditions=["muted", "poisoned"]).events("condition_added") == []
    scene.when("declare", "kara", actions=2).when("attack", "kara", target="thug", dice=miss(2))
    assert pool(scene, "attack") == {
        "ability:brawn": 6,
        "wound:wounded": -1,
        "poisoned": -1,
        "extra_actions": -1,
        "frozen": -1,
    }


@pytest.mark.parametrize("wound", ["stunned", "wounded", "severely_wounded", "incapacitated"])
def test_39_40_41_wounds_cost_nothing_on_the_free_rolls_to_resist_or_put_out_a_fire(wound):
    scene = suffer(hurt(brawl(), "thug", wound), "thug", "burning")
    scene.when("grapple", "kara", target="thug", dice={"contest": {"kara": [3, 3, 3], "thug": [3, 3, 4]}})
    scene.then("thug", grapple="upper").end_turns("kara")
    scene.when("end_turn", "thug", dice={"burn": [1, 2], "damage": [1] * 5, "absorb": [6] * 3})
    assert rolled(scene, "burn") == {"dice": 3}


@pytest.mark.parametrize(("named", "words"), [({}, "a spell"), ({"spell": "light", "target": "thug"}, "light on thug")])
def test_62_a_caster_with_no_listed_spells_spends_an_action_and_rolls_nothing(named, words):
    scene = holding(kara(finesse="1D"), thug()).when("declare", "kara", actions=2).when("cast", "kara", **named)
    assert scene.then("kara", actions_left=1).events("dice_rolled") == []
    assert f"kara casts {words}." in narrate(scene.encounter)


@pytest.mark.parametrize(("condition", "code"), [("muted", "muted"), ("restrained", "no_gestures")])
def test_127_129_a_spell_on_no_sheet_has_words_and_gestures(condition, code):
    refused(suffer(brawl(), "kara", condition), code, "cast", "kara")


def test_a_caster_with_listed_spells_must_name_one():
    assert unusable(brawl(kara(spells=[BOLT]), thug()).when, "cast", "kara", target="thug")[0] == "missing_key"


@pytest.mark.parametrize("allies", [[], [bren()]])
def test_133_ending_a_turn_whose_start_was_fatal_is_not_refused(allies):
    scene = alight(kara(), *allies, thug())
    scene.when("end_turn", "kara", dice={"burn": d(2, 2), "damage": d(5, 30), "absorb": d(3, 3)})
    scene.then("kara", wound="dead")

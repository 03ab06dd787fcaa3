"""The tug of war. Mira tugs at 2d + 5 + 2, Bren helps with 3, and the ogre's fixed Fortitude is 15."""

import pytest

from bolas.encounter import InvalidInput
from bolas.encounter.model.events import FellProne, WeaponDropped
from bolas.rules.sword_world.facts.events import BindingRemoved, MajorActionSpent, TugOfWarBegan, TugOfWarResolved
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    bind,
    check,
    checks,
    gm,
    hydra,
    lash,
    refusal,
    rival,
    rolls,
)

BREN = hero("bren", level=7, strength_bonus=3)
MIRA = "level 5, strength_bonus 2"
OGRE = "fixed 7, fortitude 8"


def held(victim=None, *others, first="party", holders=("mira",), location="torso", **options):
    victim = victim or ogre()
    scene = fight(hero(), *([BREN] if "bren" in holders else []), victim, *others, first=first, **options)
    for holder in holders:
        bind(scene, victim["id"], location, holder)
    return scene


def held_by_two(*arguments, **settings):
    return held(*arguments, holders=("mira", "bren"), **settings)


def tug(scene, actor, target, choose=None, **faces):
    return scene.when("tug_of_war", actor, target=target, dice={"tug": faces}, choose=choose or {})


def result(scene):
    (resolved,) = scene.events("tug_of_war_resolved")
    return resolved.result


def test_a_character_adds_level_and_strength_bonus_and_a_monster_uses_fortitude():
    scene = tug(held(), "mira", "ogre", mira=[4, 5])
    assert checks(scene, "tug") == [f"dice 9, {MIRA}", OGRE]
    assert scene.events("tug_of_war_began") == [TugOfWarBegan("mira", "ogre", ("mira",))]
    assert scene.events("tug_of_war_resolved") == [TugOfWarResolved("ogre", ("mira",), "holders_won")]


def test_t63_the_victim_who_loses_only_falls_prone():
    scene = tug(held(), "mira", "ogre", mira=[4, 5])
    assert scene.events("fell_prone") == [FellProne("ogre", "tug_of_war")]
    scene.then("ogre", hp=60, entanglement="held").then("mira", posture="standing", holding=["sword", "whip"])


@pytest.mark.parametrize(("first", "actor", "target"), [("party", "mira", "ogre"), ("foes", "ogre", "mira")])
def test_t49_a_tie_changes_nothing_whoever_starts(first, actor, target):
    scene = tug(held(first=first), actor, target, mira=[4, 4])
    assert scene.events("tug_of_war_resolved") == [TugOfWarResolved("ogre", ("mira",), "tie")]
    scene.then("ogre", posture="standing", entanglement="held").then("mira", posture="standing")


@pytest.mark.parametrize(("first", "actor", "target"), [("party", "mira", "ogre"), ("foes", "ogre", "mira")])
def test_the_holder_who_loses_falls_prone_and_drops_the_weapon(first, actor, target):
    scene = tug(held(first=first), actor, target, mira=[3, 4])
    assert scene.events("weapon_dropped") == [WeaponDropped("mira", "whip", "pulled")]
    assert scene.events("fell_prone") == [FellProne("mira", "tug_of_war")]
    scene.then("ogre", posture="standing")


def test_t48_only_the_one_who_starts_spends_a_major_action():
    scene = tug(held_by_two(), "mira", "ogre", mira=[2, 3])
    assert scene.events("major_action_spent") == [MajorActionSpent("mira")]
    assert refusal(scene, "tug_of_war", "mira", target="ogre") == ("major_action_spent", {"who": "mira"})


def test_t48_a_named_section_spends_its_own_action():
    scene = held(hydra(), first="foes").when("tug_of_war", "hydra", target="mira", section="head", dice={"tug": [6, 5]})
    scene.refuses("major_action_spent", "tug_of_war", "hydra", target="mira", section="head")
    scene.when("attack", "hydra", target="mira", section="trunk", dice={"evasion": [6, 6]})


@pytest.mark.parametrize(
    ("level", "mira", "rook", "outcome", "xp"),
    [
        (30, [6, 6], [6, 5], "holders_won", 0),
        (0, [1, 1], [1, 2], "victim_won", 50),
        (30, [6, 6], [6, 6], "tie", 0),
        (30, [1, 1], [1, 1], "tie", 50),
    ],
)
def test_t50_automatic_results_decide_and_equal_ones_tie(level, mira, rook, outcome, xp):
    scene = tug(held(rival(level=level)), "mira", "rook", mira=mira, rook=rook).then("mira", xp=xp)
    assert (result(scene), rolls(scene)) == (outcome, ["mira tug", "rook tug"])


def test_t50_change_fate_can_turn_a_tug():
    scene = bind(fight(hero(race="human"), ogre()), "ogre", "torso", "mira")
    assert result(tug(scene, "mira", "ogre", {"change_fate": "tug"}, mira=[1, 2])) == "holders_won"


@pytest.mark.parametrize(("count", "bonus"), [(1, ""), (2, ", sections 2"), (3, ", sections 3")])
def test_t51_several_sections_add_their_number_fallen_ones_too(count, bonus):
    scene = held(ogre(sections=[section(f"part{number}") for number in range(count)]))
    if count > 1:
        gm(scene, "apply_damage", "ogre", section="part1", amount=60)
    assert checks(tug(scene, "mira", "ogre", mira=[3, 3]), "tug")[1] == OGRE + bonus


def test_t52_t53_the_one_who_starts_leads_and_each_other_holder_adds_strength_bonus():
    assert checks(tug(held_by_two(), "mira", "ogre", mira=[3, 3]), "tug")[0] == f"dice 6, {MIRA}, tug.help 3 @bren"
    scene = tug(held_by_two(), "bren", "ogre", bren=[3, 3])
    assert checks(scene, "tug")[0] == "dice 6, level 7, strength_bonus 3, tug.help 2 @mira"


def test_t52_a_victim_who_starts_picks_the_lead():
    scene = tug(held_by_two(first="foes"), "ogre", "bren", bren=[3, 3])
    assert scene.events("tug_of_war_began") == [TugOfWarBegan("ogre", "ogre", ("bren", "mira"))]


def held_by_monsters(**options):
    lead = ogre(sections=[section("arm1", entangles=True), section("arm2", entangles=True)])
    helper = ogre("squid", fortitude=11, sections=[section(entangles=True), section("beak")])
    scene = fight(hero(), lead, helper, first="foes", **options)
    for holder, weapon in (("ogre", "arm1"), ("ogre", "arm2"), ("squid", "body")):
        bind(scene, "mira", "legs", holder, weapon)
    return scene


@pytest.mark.parametrize(("options", "added"), [({}, 2), ({"monster_tug_help": "fortitude"}, 11 - 6)])
def test_t53_t55_a_monster_helps_with_two_or_fortitude_less_level_and_counts_once(options, added):
    scene = tug(held_by_monsters(**options), "ogre", "mira", mira=[3, 3])
    assert checks(scene, "tug") == [f"{OGRE}, sections 2, tug.help {added} @squid", f"dice 6, {MIRA}"]


def test_t55_t57_a_monster_that_loses_lets_go_with_every_section():
    scene = tug(held_by_monsters(), "squid", "mira", mira=[6, 6])
    assert checks(scene, "tug")[0] == "fixed 7, fortitude 11, sections 2, tug.help 2 @ogre"
    scene.then("mira", entanglement="loose", bound=["legs"] * 3).then("ogre", posture="prone")


def test_t54_only_those_who_hold_this_victim_help():
    scene = fight(hero(), BREN, hero("cass"), hero("dara"), ogre(), hydra())
    for holder, victim in (("mira", "ogre"), ("bren", "hydra"), ("dara", "ogre")):
        bind(scene, victim, "torso", holder)
    gm(scene, "set_vitality", "dara", vitality="unconscious")
    assert refusal(scene, "tug_of_war", "cass", target="ogre") == ("no_line", {"who": "cass", "target": "ogre"})
    assert checks(tug(scene, "mira", "ogre", mira=[3, 3]), "tug")[0] == f"dice 6, {MIRA}"


def test_t56_a_rolling_monster_adds_dice_to_its_base_fortitude():
    scene = tug(held(monster_rolls="rolled"), "mira", "ogre", mira=[3, 3], ogre=[2, 2])
    assert (checks(scene, "tug")[1], result(scene)) == ("dice 4, fortitude 8", "holders_won")


def test_t57_all_holders_who_lose_fall_and_drop():
    scene = tug(held_by_two(), "mira", "ogre", mira=[2, 2])
    assert scene.events("tug_of_war_resolved") == [TugOfWarResolved("ogre", ("mira", "bren"), "victim_won")]
    for holder in ("mira", "bren"):
        scene.then(holder, posture="prone", holding=["sword"])


def test_t57_a_line_on_someone_else_is_kept():
    scene = fight(hero(weapons=[whip(), whip(id="chain", hand="right")]), ogre(), hydra())
    bind(bind(scene, "ogre", "torso", "mira"), "hydra", "torso", "mira", "chain")
    tug(scene, "mira", "ogre", mira=[2, 2]).then("mira", holding=["chain"]).then("hydra", entanglement="held")


@pytest.mark.parametrize(("location", "can_move"), [("torso", True), ("legs", False)])
def test_t58_the_binding_stays_unheld_after_the_holders_lose(location, can_move):
    scene = tug(held(location=location), "mira", "ogre", mira=[2, 2])
    scene.then("ogre", entanglement="loose", bound=[location], can_move=can_move)


def test_t59_conceding_removes_that_binding_fells_nobody_and_spends_the_victims_action():
    scene = tug(bind(held(first="foes"), "ogre", "head"), "ogre", "mira", {"concede": ["mira"]})
    assert scene.events("binding_removed") == [BindingRemoved("ogre", "mira.whip", "torso", "conceded", "mira")]
    assert scene.events("weapon_dropped") == [WeaponDropped("mira", "whip", "dropped")]
    assert scene.events("tug_of_war_resolved") == [TugOfWarResolved("ogre", ("mira",), "conceded")]
    scene.then("ogre", bound=["head"], posture="standing").then("mira", posture="standing")
    scene.refuses("major_action_spent", "attack", "ogre", target="mira")


def test_t59_each_holder_is_asked_before_any_dice():
    encounter = held_by_two(first="foes").encounter
    asked = [encounter.do({"do": "tug_of_war", "actor": "ogre", "target": "bren"}).prompt]
    for _ in range(2):
        asked.append(encounter.answer(asked[-1], False).prompt)
    assert [(each.who, each.purpose, each.options) for each in asked] == [
        ("bren", "concede", (False, True)),
        ("mira", "concede", (False, True)),
        ("bren", "tug", ()),
    ]


def test_t60_a_concession_a_minor_drop_and_a_lost_tug_are_three_different_things():
    conceded = tug(held(first="foes"), "ogre", "mira", {"concede": ["mira"]})
    dropped = held().when("drop", "mira", item="whip")
    lost = tug(held(), "mira", "ogre", mira=[2, 2])
    assert [(each.status("ogre")["bound"], each.status("mira")["posture"]) for each in (conceded, dropped, lost)] == [
        ([], "standing"),
        (["torso"], "standing"),
        (["torso"], "prone"),
    ]


def test_t61_the_lead_conceding_cancels_the_tug_and_nobody_else_is_asked():
    scene = held_by_two(first="foes")
    prompt = scene.encounter.do({"do": "tug_of_war", "actor": "ogre", "target": "mira"}).prompt
    assert scene.encounter.answer(prompt, True).prompt is None
    scene.then("ogre", bindings=[{"holder": "bren"}]).then("bren", posture="standing")


def test_t61_a_helper_conceding_leaves_the_tug_to_go_on_without_them():
    scene = tug(held_by_two(first="foes"), "ogre", "mira", {"concede": ["bren"]}, mira=[3, 3])
    assert checks(scene, "tug") == [OGRE, f"dice 6, {MIRA}"]
    scene.then("ogre", bindings=[{"id": "mira.whip"}]).then("bren", posture="standing", holding=["sword"])


def test_t61_both_may_concede():
    tug(held_by_two(first="foes"), "ogre", "mira", {"concede": ["mira", "bren"]}).then("ogre", entanglement="free")


def test_t62_nobody_concedes_a_tug_that_they_started():
    with pytest.raises(InvalidInput) as raised:
        tug(held(), "mira", "ogre", {"concede": ["mira"]}, mira=[3, 3])
    assert raised.value.code == "unused_choice"


@pytest.mark.parametrize(("first", "actor", "target"), [("party", "mira", "ogre"), ("foes", "ogre", "mira")])
def test_t64_nobody_starts_a_tug_from_prone(first, actor, target):
    scene = gm(held(first=first), "set_posture", actor, posture="prone")
    assert refusal(scene, "tug_of_war", actor, target=target) == ("must_stand", {"who": actor})


@pytest.mark.parametrize(
    ("victim", "faces", "terms"),
    [(ogre(), {}, OGRE), (rival(), {"rook": [3, 3]}, f"dice 6, {MIRA}, posture.prone -2, binding.torso -1")],
)
def test_t64_t26_lying_prone_and_a_bound_torso_hinder_a_character_but_not_a_monster(victim, faces, terms):
    scene = gm(held(victim), "set_posture", victim["id"], posture="prone")
    assert checks(tug(scene, "mira", victim["id"], mira=[5, 5], **faces), "tug")[1] == terms


def test_t65_a_bound_victim_can_stand_and_then_tug_at_two_less():
    scene = gm(held(rival(), first="foes", location="legs"), "set_posture", "rook", posture="prone").when(
        "stand_up", "rook"
    )
    assert (
        checks(tug(scene, "rook", "mira", rook=[3, 3], mira=[3, 3]), "tug")[0] == f"dice 6, {MIRA}, posture.rising -2"
    )


@pytest.mark.parametrize(("faces", "penalty"), [([5, 5], ""), ([1, 2], ", posture.prone -2")])
def test_t66_helpers_keep_their_turn_win_or_lose(faces, penalty):
    scene = tug(held_by_two(), "mira", "ogre", mira=faces).end_turns("mira")
    scene.when("attack", "bren", target="ogre", weapon="sword", dice={"accuracy": [1, 1]})
    assert check(scene, "accuracy") == "dice 2, accuracy 8" + penalty


@pytest.mark.parametrize(("holds_both", "help"), [(True, ", tug.help 2 @mira"), (False, "")])
def test_t67_the_first_holder_helps_a_second_tug_only_by_holding_that_victim_too(holds_both, help):
    whips = [whip(), whip(id="chain", hand="right")]
    scene = fight(hero(weapons=whips), BREN | {"weapons": whips}, ogre(), hydra())
    bind(bind(bind(scene, "ogre", "legs", "mira"), "ogre", "legs", "bren"), "hydra", "legs", "bren", "chain")
    if holds_both:
        bind(scene, "hydra", "legs", "mira", "chain")
    tug(tug(scene, "mira", "ogre", mira=[5, 5]).end_turns("mira"), "bren", "hydra", bren=[5, 5])
    assert checks(scene, "tug")[0] == "dice 10, level 7, strength_bonus 3" + help


def test_t68_one_that_cannot_fall_skips_only_the_falling():
    tug(held(ogre(cannot_fall=True)), "mira", "ogre", mira=[5, 5]).then("ogre", posture="standing")
    scene = bind(fight(hero(cannot_fall=True), ogre()), "ogre", "torso", "mira")
    tug(scene, "mira", "ogre", mira=[1, 2]).then("mira", posture="standing", holding=["sword"])


def mutual(location, **detail):
    scene = fight(hero(), rival(shield=None, weapons=[whip(), sword()]))
    return bind(bind(scene, "rook", "legs", "mira"), "mira", location, "rook", **detail)


@pytest.mark.parametrize(
    ("role", "victim", "left"), [(None, "rook", "held"), ("holder", "rook", "held"), ("victim", "mira", "loose")]
)
def test_t45_in_a_mutual_tangle_a_tug_covers_one_direction(role, victim, left):
    scene = mutual("arm", hand="left").when("tug_of_war", "mira", target="rook", role=role, dice={"tug": [5, 5, 1, 2]})
    assert scene.events("tug_of_war_began")[0].victim == victim
    scene.then("rook", posture="prone", entanglement="held").then("mira", entanglement=left)


def test_t45_a_bound_whip_starts_no_tug_but_its_wielder_can_pull_as_the_victim():
    scene = mutual("weapon", item="whip")
    assert refusal(scene, "tug_of_war", "mira", target="rook", role="holder") == (
        "item_bound",
        {"who": "mira", "item": "whip"},
    )
    assert tug(scene, "mira", "rook", mira=[3, 3], rook=[3, 3]).events("tug_of_war_began")[0].victim == "mira"


def test_there_is_no_tug_with_the_unconscious_or_in_the_wrong_role():
    scene = held(None, hydra()).refuses("no_line", "tug_of_war", "mira", target="ogre", role="victim")
    gm(scene, "set_vitality", "ogre", vitality="unconscious")
    assert refusal(scene, "tug_of_war", "mira", target="ogre") == ("unconscious", {"who": "ogre"})


def test_modifiers_reach_the_tug():
    scene = lash(fight(), "legs").end_turns("mira")
    for who in ("mira", "ogre"):
        for name, stat in (("Grip", "tug"), ("Hale", "fortitude"), ("Dazed", "actions")):
            gm(scene, "add_modifier", who, name=name, stat=stat, value=1)
    assert checks(tug(scene, "ogre", "mira", mira=[3, 3]), "tug") == [
        f"{OGRE}, effect(Hale) 1, effect(Grip) 1",
        f"dice 6, {MIRA}, effect(Grip) 1, effect(Dazed) 1",
    ]


def test_t45_a_bound_sword_does_not_stop_a_tug_on_the_whip():
    scene = bind(bind(fight(), "ogre", "torso", holder="mira"), "mira", "weapon", item="sword")
    scene.when("tug_of_war", "mira", target="ogre", dice={"tug": [4, 5]}).then("ogre", posture="prone")

"""Who may use a Tangling weapon, and where it catches."""

import pytest

from bolas.encounter.model.events import WeaponDropped
from bolas.rules.sword_world.facts.events import AttackDeclared, BindingAdded, BindingFailed, LocationRolled, Picked
from bolas.rules.sword_world.facts.state import Binding
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    SURE_HIT,
    bind,
    check,
    damage,
    gm,
    hydra,
    lash,
    mistake,
    refusal,
    rival,
    rolls,
)

TRAINED, EXPERT = "Weapon Proficiency/Tangling", "Weapon Proficiency II/Tangling"
WHIP_AT_OGRE = {"target": "ogre", "weapon": "whip"}


def unaimed(target, **dice):
    evasion = {} if "kind" in target else {"evasion": [1, 2]}
    scene = fight(hero(), target)
    return scene.when("attack", "mira", target=target["id"], weapon="whip", dice=SURE_HIT | evasion | dice)


def caught(scene):
    (added,) = scene.events("binding_added")
    return added.binding.location, added.binding.detail


def test_tangling_is_optional():
    scene = fight(hero(feats=[]), ogre(), tangling=False)
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE, aim="legs") == ("cannot_aim", {"weapon": "whip"})
    scene.when("attack", "mira", **WHIP_AT_OGRE, dice=SURE_HIT).then("ogre", hp=56, entanglement="free")


@pytest.mark.parametrize(
    ("rank", "feats", "needed"),
    [
        ("A", [], TRAINED),
        (None, [], TRAINED),
        ("A", ["Weapon Proficiency/Sword", "Weapon Master"], TRAINED),
        ("S", [TRAINED], EXPERT),
        ("S", [TRAINED, "Weapon Master"], EXPERT),
        ("SS", [TRAINED, EXPERT], "Weapon Master"),
    ],
)
def test_t11_no_strength_makes_up_for_the_proficiency_feat(rank, feats, needed):
    scene = fight(hero(feats=feats, strength=99, weapons=[whip(rank=rank)]), ogre())
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE) == ("needs_feat", {"who": "mira", "feat": needed})


@pytest.mark.parametrize(("rank", "feat"), [("A", TRAINED), ("A", EXPERT), ("S", EXPERT), ("SS", "Weapon Master")])
def test_t11_the_feat_opens_its_rank(rank, feat):
    lash(fight(hero(feats=[feat], weapons=[whip(rank=rank)]), ogre()), "torso").then("ogre", bound=["torso"])


def test_t11_there_is_no_b_rank_for_anyone():
    scene = fight(hero(weapons=[whip(rank="B")]), ogre(weapons=[whip(rank="B")]))
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE) == ("no_b_rank", {"weapon": "whip"})
    scene.end_turns("mira").refuses("no_b_rank", "attack", "ogre", target="mira", weapon="whip")


def test_t11_the_strength_requirement_still_applies():
    heavy = [whip(required_strength=12)]
    lash(fight(hero(strength=12, weapons=heavy), ogre()), "torso").then("ogre", hp=56)
    scene = fight(hero(strength=11, weapons=heavy), ogre())
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE) == (
        "too_weak",
        {"who": "mira", "weapon": "whip", "needed": 12},
    )


def test_t11_other_special_weapons_entangle_under_their_own_category():
    flail = whip(category="flail", rank="B", entangles=True)
    lash(fight(hero(feats=[], weapons=[flail]), ogre()), "legs").then("ogre", entanglement="held")


@pytest.mark.parametrize(
    ("face", "location"), list(enumerate(["head", "weapon", "arm", "legs", "torso", "special"], 1))
)
def test_one_die_gives_the_hit_location(face, location):
    scene = unaimed(rival(shield=None, parts=["tail"]), location=[face], pick=[1] if location == "arm" else [])
    assert scene.events("location_rolled") == [LocationRolled("mira", "rook", face, location, True)]
    scene.then("rook", bound=[location], entanglement="held")


@pytest.mark.parametrize(
    ("aim", "penalty"), [("head", -4), ("weapon", -2), ("arm", -2), ("legs", -2), ("special", -2), ("neck", -4)]
)
def test_aiming_costs_the_listed_penalty_and_needs_no_location_roll(aim, penalty):
    scene = lash(fight(hero(), ogre(parts=["tail"], weapons=[sword()])), aim).then("ogre", bound=[aim])
    assert check(scene, "accuracy") == f"dice 11, accuracy 8, aim.{aim} {penalty}"
    assert scene.events("attack_declared") == [AttackDeclared("mira", "ogre", weapon="whip", aim=aim)]


def test_t4_aiming_at_the_torso_is_free():
    scene = lash(fight(), "torso")
    assert check(scene, "accuracy") == "dice 11, accuracy 8, aim.torso 0"
    binding = Binding(
        id="mira.whip", location="torso", section="body", state="held", owner="mira", weapon="whip", holder="mira"
    )
    assert scene.events("binding_added") == [BindingAdded("ogre", binding)]


@pytest.mark.parametrize(("defense", "rolled"), [(30, [3, 3]), (0, [1, 1])])
def test_t1_a_hit_binds_without_damage(defense, rolled):
    scene = unaimed(ogre(sections=[section(defense=defense)]), damage=rolled, location=[4])
    scene.then("ogre", hp=60, bound=["legs"])


def test_t2_the_hit_is_resolved_before_its_own_binding():
    scene = fight(hero(), rival())
    scene.when(
        "attack",
        "mira",
        target="rook",
        weapon="whip",
        aim="weapon",
        item="buckler",
        dice=SURE_HIT | {"evasion": [1, 2]},
    )
    assert damage(scene) == "power(10) 1, extra_damage 7, defense -4 @rook = 4"
    scene.then("rook", defense=2)


def test_t3_missing_by_the_penalty_is_a_miss():
    fight().when("attack", "mira", **WHIP_AT_OGRE, aim="legs", dice={"accuracy": [3, 3]}).then("ogre", hp=60, bound=[])


def test_t5_an_absent_location_is_rolled_again():
    scene = unaimed(ogre(lacks=["arm", "legs"]), location=[2, 3, 4, 6, 1]).then("ogre", bound=["head"])
    assert [event.present for event in scene.events("location_rolled")] == [False, False, False, False, True]


def test_t5_with_no_location_there_is_no_binding():
    scene = unaimed(ogre(lacks=["head", "arm", "legs", "torso"])).then("ogre", hp=56, bound=[])
    assert scene.events("binding_failed") == [BindingFailed("ogre", "no_location")]


def test_one_section_can_lack_what_another_has():
    centaur = ogre(sections=[section("upper", lacks=["legs"]), section("lower")])
    unaimed(centaur, location=[4, 5]).then("ogre", bindings=[{"location": "torso", "section": "upper"}])
    lash(fight(hero(), centaur), "legs", target_section="lower").then("ogre", bindings=[{"section": "lower"}])


@pytest.mark.parametrize("aim", ["legs", "weapon", "special", "neck"])
def test_an_aim_at_what_is_not_there_is_rejected(aim):
    scene = fight(hero(), ogre(lacks=["legs", "neck"]))
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE, aim=aim) == (
        "no_such_location",
        {"who": "ogre", "location": aim},
    )


def test_t6_the_gm_can_move_a_hit_to_a_more_reasonable_location():
    scene = gm(lash(fight(), "neck"), "move_binding", "ogre", location="arm", hand="left")
    scene.then(
        "ogre",
        breathing="breathing",
        bindings=[{"id": "mira.whip", "location": "arm", "detail": "left", "holder": "mira"}],
    )
    assert scene.events("entanglement_changed") == []


def test_t6_the_gm_can_rule_a_location_out_or_in():
    scene = gm(fight(hero(), ogre(lacks=["legs"])), "set_location", "ogre", location="head", present=False)
    gm(scene, "set_location", "ogre", location="legs", present=True)
    scene.refuses("no_such_location", "attack", "mira", **WHIP_AT_OGRE, aim="head")
    scene.when("attack", "mira", **WHIP_AT_OGRE, dice=SURE_HIT | {"location": [1, 4]}).then("ogre", bound=["legs"])


def test_the_gm_can_grant_a_special_part_but_cannot_fill_empty_hands():
    scene = fight(hero(), ogre(sections=[section(uses="special")]))
    for location in ("weapon", "special"):
        gm(scene, "set_location", "ogre", location=location, present=True)
    assert caught(scene.when("attack", "mira", **WHIP_AT_OGRE, dice=SURE_HIT | {"location": [2, 6]})) == (
        "special",
        None,
    )
    scene.end_turns("mira").when("attack", "ogre", target="mira", dice={"evasion": [6, 6]})
    assert check(scene, "accuracy") == "fixed 7, accuracy 7, binding.special(special) -2"


def test_the_gm_can_change_a_penalty_on_the_sheet_or_during_the_fight():
    def winged():
        return fight(hero(), ogre(parts=["wings"], aim_penalties={"special": -1}))

    assert check(lash(winged(), "special"), "accuracy").endswith("aim.special -1")
    scene = gm(winged(), "set_location", "ogre", location="special", penalty=-5)
    assert check(lash(scene, "special"), "accuracy").endswith("aim.special -5")


@pytest.mark.parametrize(
    ("face", "item", "hand"), [(1, "sword", "right"), (3, "sword", "right"), (4, "dirk", "left"), (6, "dirk", "left")]
)
def test_t7_one_die_picks_between_two_with_the_right_hand_first(face, item, hand):
    target = rival(shield=None, weapons=[sword(id="dirk", hand="left"), sword()])
    scene = unaimed(target, location=[2], pick=[face])
    assert caught(scene) == ("weapon", item)
    assert scene.events("picked") == [Picked("mira", face, item)]
    assert caught(unaimed(target, location=[3], pick=[face])) == ("arm", hand)


@pytest.mark.parametrize(("faces", "part"), [([1], "tail"), ([2], "wings"), ([4, 6, 3], "horn")])
def test_t7_among_more_the_die_counts_along_and_a_higher_face_is_rolled_again(faces, part):
    assert caught(unaimed(ogre(parts=["tail", "wings", "horn"]), location=[6], pick=faces)) == ("special", part)


def test_t7_a_script_must_pick_an_arm_only_where_it_matters():
    assert caught(unaimed(ogre(), location=[3])) == ("arm", "right")
    assert caught(unaimed(ogre(), location=[3], pick=[5])) == ("arm", "left")
    for target, face in (
        (ogre(weapons=[sword()]), 3),
        (rival(weapons=[], shield=None), 3),
        (ogre(parts=["tail", "wings"]), 6),
    ):
        with pytest.raises(Exception, match=r"dice\.pick"):
            unaimed(target, location=[face])


@pytest.mark.parametrize(
    ("aim", "key", "detail"), [("weapon", "item", "dirk"), ("arm", "hand", "left"), ("special", "part", "wings")]
)
def test_aiming_chooses_the_item_the_hand_or_the_part(aim, key, detail):
    target = ogre(parts=["tail", "wings"], weapons=[sword(), sword(id="dirk", hand="left")])
    scene = lash(fight(hero(), target, seed=1), aim, **{key: detail})
    assert (caught(scene), rolls(scene)) == ((aim, detail), ["mira accuracy", "mira damage"])


def test_a_detail_must_exist_and_belong_to_the_aim():
    scene = fight(hero(), ogre(parts=["tail"], weapons=[sword(id="club")]))
    attack = {"do": "attack", "actor": "mira", **WHIP_AT_OGRE}
    assert refusal(scene, **attack, aim="special", part="wings") == ("no_such_part", {"who": "ogre", "part": "wings"})
    assert refusal(scene, **attack, aim="weapon", item="sword") == ("not_holding", {"who": "ogre", "item": "sword"})
    assert mistake(scene, **attack, aim="weapon", item="clab") == (
        "unknown_item",
        "item",
        {"name": "clab", "suggestion": "club"},
    )
    assert mistake(scene, **attack, aim="legs", hand="left") == ("detail_needs_aim", "hand", {"location": "arm"})
    assert mistake(scene, **attack, part="tail") == ("detail_needs_aim", "part", {"location": "special"})


def test_only_an_entangling_weapon_can_be_aimed():
    assert refusal(fight(), "attack", "mira", target="ogre", weapon="sword", aim="head") == (
        "cannot_aim",
        {"weapon": "sword"},
    )


def test_t8_a_two_handed_weapon_is_one_item():
    assert caught(unaimed(rival(shield=None, weapons=[sword(hand="both")]), location=[2])) == ("weapon", "sword")


def test_t9_natural_weapons_are_never_row_2():
    clawed = rival(shield=None, weapons=[sword(id="claw", hand="none", uses="arm")])
    assert caught(unaimed(clawed, location=[2, 5])) == ("torso", None)


@pytest.mark.parametrize(
    "name",
    [
        "Blob",
        "Creeping Coins",
        "sinker house",
        "Vampire Rose (Bat Form)",
        "Swarm of Muryans",
        "Tiki Tiki",
        "Blob 2",
        "Blob B",
        "ブロブ",
    ],
)
def test_t10_the_six_unaffected_monsters_take_damage_but_no_binding(name):
    scene = unaimed(ogre(name=name)).then("ogre", hp=56, entanglement="free").then("mira", can_move=True)
    assert scene.events("binding_failed") == [BindingFailed("ogre", "immune")]
    scene.end_turns("mira", "ogre").when("attack", "mira", **WHIP_AT_OGRE, dice=SURE_HIT).then("ogre", hp=52)


def test_t10_the_flag_overrules_the_name_and_an_id_serves_as_a_name():
    unaimed(ogre(immune_to_entanglement=True)).then("ogre", bound=[])
    unaimed(ogre("tiki_tiki")).then("tiki_tiki", bound=[])
    for target in (
        ogre(name="Blob", immune_to_entanglement=False),
        ogre(name="Vampire Rose"),
        ogre(name="Blobfish"),
        rival("blob"),
    ):
        unaimed(target, location=[5]).then(target["id"], bound=["torso"])


def test_t10_bat_form_sheds_every_binding_for_good():
    scene = bind(lash(fight(), "neck"), "ogre", "legs").when("change_form", target="ogre")
    assert [(event.binding, event.cause) for event in scene.events("binding_removed")] == [
        ("mira.whip", "shed"),
        ("legs", "shed"),
    ]
    scene.then("ogre", entanglement="free", breathing="breathing").then(
        "mira", holding=["sword", "whip"], can_move=True
    )
    lash(scene.end_turns("mira", "ogre"), "legs").then("ogre", bound=[])
    scene.when("change_form", target="ogre", immune=False).then("ogre", bound=[])
    lash(scene.end_turns("mira", "ogre"), "legs").then("ogre", bound=["legs"])


def test_t12_a_weapon_makes_one_binding_at_a_time():
    scene = lash(fight(hero(), ogre(), hydra()), "torso").end_turns("mira", "ogre", "hydra")
    assert refusal(scene, "attack", "mira", target="hydra", weapon="whip") == (
        "weapon_entangling",
        {"weapon": "whip", "who": "ogre"},
    )


def test_t28_only_metal_armour_guards_the_neck_and_the_refusal_costs_nothing():
    scene = fight(hero(), ogre(metal_armor=True))
    assert refusal(scene, "attack", "mira", **WHIP_AT_OGRE, aim="neck") == ("neck_armored", {"who": "ogre"})
    lash(scene, "head").then("ogre", bound=["head"])
    lash(fight(hero(), ogre(shield={"id": "tower", "hand": "left"})), "neck").then("ogre", bound=["neck"])


def test_t43_a_thrown_weapon_counts_as_dropped():
    def thrown(aim):
        return lash(fight(hero(weapons=[whip(thrown=True)]), ogre()), aim)

    scene = thrown("torso")
    assert scene.events("weapon_dropped") == [WeaponDropped("mira", "whip", "thrown")]
    scene.then("ogre", entanglement="loose", can_move=True, bindings=[{"holder": None, "weapon": "whip"}])
    scene.then("mira", holding=[], can_move=True).end_turns("mira").refuses(
        "no_line", "tug_of_war", "ogre", target="mira"
    )
    thrown("legs").then("ogre", can_move=False)


def test_a_thrown_weapon_that_misses_is_on_the_ground():
    scene = fight(hero(weapons=[whip(thrown=True)]), ogre()).when(
        "attack", "mira", target="ogre", dice={"accuracy": [1, 2]}
    )
    scene.then("mira", holding=[]).when("pick_up", "mira", item="whip").then("mira", holding=["whip"])


@pytest.mark.parametrize(("detail", "result"), [({"item": "whip"}, "binding_added"), ({}, "binding_failed")])
def test_a_blow_can_fell_the_target_and_loosen_the_very_weapon_aimed_at(detail, result):
    scene = fight(hero(), hero("bren"), ogre(weapons=[whip()], sections=[section(hp=4)]), hydra())
    lash(bind(scene, "bren", "torso", "ogre"), "weapon", **detail)
    assert len(scene.events(result)) == 1
    scene.then("ogre", bound=[], holding=[]).then("mira", can_move=not detail)


def test_a_monsters_section_can_entangle_and_let_go():
    kraken = ogre(sections=[section("arm1", entangles=True), section("arm2", entangles=True)])
    scene = fight(hero(), kraken, first="foes")
    scene.when("attack", "ogre", target="mira", aim="legs", dice={"evasion": [1, 2], "damage": [1, 1]})
    scene.then("mira", bindings=[{"id": "ogre.arm1", "holder": "ogre", "weapon": "arm1"}]).then("ogre", can_move=False)
    scene.end_turns("ogre", "mira")
    assert refusal(scene, "attack", "ogre", target="mira", section="arm1") == (
        "weapon_entangling",
        {"weapon": "arm1", "who": "mira"},
    )
    scene.when("attack", "ogre", target="mira", dice={"evasion": [6, 6]})
    assert scene.events("attack_declared") == [AttackDeclared("ogre", "mira", section="arm2")]
    scene.when("drop", "ogre", item="arm1").then("mira", entanglement="loose").then("ogre", can_move=True)
    scene.refuses("not_holding", "drop", "ogre", item="arm1")

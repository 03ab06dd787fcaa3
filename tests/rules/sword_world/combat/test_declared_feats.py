"""Power Strike, Cover and a sheet's own feats. Power 20 on a 7 is 5; the ogre's 2d+6 on a 7 is 13."""

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world import DeclareFeat
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import (
    SLASH,
    SURE_HIT,
    check,
    damage,
    gm,
    hydra,
    lash,
    mistake,
    offered,
    refusal,
    rival,
    rolls,
)

HIT = {"accuracy": [5, 5], "damage": [3, 4]}
STEADY = {"name": "Steady Aim", "attack": [{"stat": "accuracy", "value": 1}, {"stat": "critical", "value": 1}]}


def declared(feat="Power Strike", **sheet):
    return fight(hero(**{"feats": ["Power Strike"], **sheet}), ogre()).when("declare_feat", "mira", feat=feat)


def covered(foe=None):
    scene = fight(hero(feats=["Cover"], defense=6), hero("ash"), hero("birch"), foe or ogre())
    return scene.when("declare_feat", "mira", feat="Cover", target="ash").end_turns("mira", "ash", "birch")


def test_power_strike_adds_4_this_turn_and_costs_2_evasion_until_the_next():
    scene = declared().when("attack", "mira", **SLASH, dice=HIT)
    assert damage(scene) == "power(20) 5, extra_damage 7, effect(Power Strike) 4, defense -4 @ogre = 12"
    assert check(scene, "accuracy") == "dice 10, accuracy 8"
    scene.end_turns("mira", "ogre").then("mira", evasion=5)
    scene.when("attack", "mira", **SLASH, dice=HIT).then("ogre", hp=60 - 12 - 8).then("mira", evasion=7)


def test_a_feat_covers_both_attacks_of_the_turn():
    scene = declared(feats=["Power Strike", "Dual Wielding"], weapons=[sword(), sword(id="dirk", hand="left")])
    scene.when("attack", "mira", **SLASH, then={"weapon": "dirk"}, dice={key: each * 2 for key, each in HIT.items()})
    scene.then("ogre", hp=60 - 2 * 12)


def test_power_strike_is_for_melee():
    declared(weapons=[sword(category="bow")]).when("attack", "mira", **SLASH, dice=HIT).then("ogre", hp=52)


@pytest.mark.parametrize(("melee_only", "bonus"), [(False, ", effect(Steady Aim) 1"), (True, "")])
def test_a_sheet_defines_its_own_feat_as_data(melee_only, bonus):
    scene = declared(
        "steady aim", declared_feats=[STEADY | {"melee_only": melee_only}], weapons=[sword(category="bow")]
    )
    assert [(each.who, each.feat, each.target) for each in scene.events("feat_declared")] == [
        ("mira", "Steady Aim", None)
    ]
    scene.when("attack", "mira", **SLASH, dice=HIT | {"damage": [5, 5] if bonus else [5, 5, 1, 1]})
    assert check(scene, "accuracy") == "dice 10, accuracy 8" + bonus
    scene.then("ogre", hp=60 - (8 + 7 - 4)).then("mira", effects=[])


def test_a_sheets_feat_replaces_the_shipped_one_of_that_name():
    own = {"name": "全力攻撃", "attack": [{"stat": "damage", "value": 12}]}
    declared(declared_feats=[own]).when("attack", "mira", **SLASH, dice=HIT).then("ogre", hp=40).then("mira", evasion=7)


def test_a_feat_cannot_be_defined_twice():
    with pytest.raises(InvalidInput) as raised:
        declared(declared_feats=[STEADY, STEADY | {"name": "steady aim"}])
    assert (raised.value.code, raised.value.place) == ("duplicate_id", "combatant[1].declared_feats")


def test_a_figure_that_no_attack_reads_is_refused_rather_than_ignored():
    with pytest.raises(InvalidInput) as raised:
        declared(declared_feats=[STEADY | {"attack": [{"stat": "evasion", "value": 1}]}])
    assert (raised.value.code, raised.value.place) == ("unknown_name", "combatant[1].declared_feats[1].attack")


def test_a_monster_declares_too():
    scene = fight(hero(), ogre(feats=["Power Strike"]), first="foes").when("declare_feat", "ogre", feat="Power Strike")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": [3, 4]})
    scene.then("mira", hp=40 - (13 + 4 - 4)).then("ogre", evasion=3)


def test_what_cannot_be_declared():
    scene = fight(hero(feats=["Power Strike", "Cover", "Dual Wielding"]), hero("ash"), ogre())
    assert offered(scene, "mira", "declare_feat") == [
        DeclareFeat("mira", "Power Strike"),
        DeclareFeat("mira", "Cover", "ash"),
    ]

    def refused(who="mira", **arguments):
        return refusal(scene, "declare_feat", who, **arguments)

    assert refused("ash", feat="Cover", target="mira") == ("cannot_declare", {"who": "ash", "feat": "Cover"})
    assert refused(feat="Dual Wielding")[0] == "cannot_declare"
    assert refused(feat="Cover", target="mira") == ("self_target", {"who": "mira"})
    assert refused(feat="Cover", target="ogre") == ("not_an_ally", {"who": "mira", "target": "ogre"})
    for wrong in ({"feat": "Cover"}, {"feat": "Power Strike", "target": "ash"}):
        assert mistake(scene, "declare_feat", "mira", **wrong) == ("cover_takes_target", "target", {})
    typo = ("unknown_name", "feat", {"name": "Power Strke", "suggestion": "Power Strike"})
    assert mistake(scene, "declare_feat", "mira", feat="Power Strke") == typo
    scene.when("declare_feat", "mira", feat="Power Strike")
    assert refused(feat="Cover", target="ash") == ("already_declared", {"who": "mira"})


def test_f23_cover_takes_the_hit_with_no_evasion_roll_and_so_no_fumble():
    scene = covered().when("attack", "ogre", target="ash", dice={"damage": [3, 4]})
    assert rolls(scene) == ["ogre damage"]
    assert [(each.who, each.ally) for each in scene.events("attack_covered")] == [("mira", "ash")]
    assert [(each.who, each.name, each.cause) for each in scene.events("effect_ended")] == [("mira", "Cover", "used")]
    scene.then("mira", hp=40 - (13 - 6), xp=0).then("ash", hp=40)


def test_cover_takes_one_attack_and_only_for_the_ally_named():
    scene = covered(ogre(sections=[section("left"), section("right"), section("jaws")]))
    scene.when("attack", "ogre", target="birch", dice={"evasion": [1, 2], "damage": [3, 4]})
    scene.when("attack", "ogre", target="ash", dice={"damage": [3, 4]})
    scene.when("attack", "ogre", target="ash", dice={"evasion": [1, 2], "damage": [3, 4]})
    assert [scene.status(who)["hp"] for who in ("mira", "ash", "birch")] == [33, 31, 31]


@pytest.mark.parametrize(
    "lapse",
    [
        lambda scene: scene.end_turns("ogre", "mira", "ash", "birch"),
        lambda scene: gm(scene, "set_vitality", "mira", vitality="unconscious"),
    ],
)
def test_cover_lapses_at_the_next_turn_or_with_the_guard(lapse):
    lapse(covered()).when("attack", "ogre", target="ash", dice={"evasion": [1, 2], "damage": [3, 4]}).then("ash", hp=31)


def test_nobody_covers_against_their_own_attack():
    scene = fight(hero(feats=["Cover"]), hero("ash"), ogre()).when("declare_feat", "mira", feat="Cover", target="ash")
    scene.when("attack", "mira", target="ash", weapon="sword", dice=HIT | {"evasion": [1, 2]}).then("ash", hp=32)


def guarded(guard):
    """The guard covers the ogre, and it is Mira's turn."""
    scene = fight(hero(), ogre(), guard, first="foes")
    return scene.when("declare_feat", guard["id"], feat="Cover", target="ogre").end_turns(guard["id"], "ogre")


@pytest.mark.parametrize("aim", ["neck", "special"])
def test_an_aim_follows_the_blow_onto_the_guards_first_section_that_has_the_location(aim):
    scene = guarded(hydra(feats=["Cover"]))
    gm(scene, "set_location", "ogre", location="special", present=True)
    # The whip's 8 meets the trunk's Defense of 4, or the head's 2.
    lash(scene, aim).then("hydra", bound=[aim], sections={"trunk": 30, "head": 14} if aim == "neck" else {"trunk": 26})
    scene.then("ogre", bound=[], hp=60)


@pytest.mark.parametrize(
    ("guard", "aim"),
    [
        (rival(feats=["Cover"], metal_armor=True), "neck"),
        (ogre("snake", feats=["Cover"], sections=[section(lacks=["legs"])]), "legs"),
    ],
)
def test_an_aim_that_the_guard_does_not_allow_is_rolled_for(guard, aim):
    scene = guarded(guard).when(
        "attack", "mira", target="ogre", weapon="whip", aim=aim, dice=SURE_HIT | {"location": [5]}
    )
    scene.then(guard["id"], bound=["torso"])


def test_an_aim_at_the_allys_item_takes_one_of_the_guards():
    scene = fight(hero(), ogre(weapons=[sword(id="club")]), rival(feats=["Cover"]), first="foes")
    scene.when("declare_feat", "rook", feat="Cover", target="ogre").end_turns("rook", "ogre")
    scene.when("attack", "mira", target="ogre", weapon="whip", aim="weapon", item="club", dice=SURE_HIT | {"pick": [4]})
    assert [each["detail"] for each in scene.status("rook")["bindings"]] == ["buckler"]


def test_an_aim_at_a_special_part_finds_a_lildraken_guards_own():
    scene = guarded(rival(race="lildraken", feats=["Cover"]))
    gm(scene, "set_location", "ogre", location="special", present=True)
    assert [each["detail"] for each in lash(scene, "special").status("rook")["bindings"]] == ["tail"]


def test_a_melee_feat_raises_a_swords_accuracy():
    lunge = {"name": "Lunge", "attack": [{"stat": "accuracy", "value": 2}]}
    scene = fight(hero(declared_feats=[lunge]), ogre()).when("declare_feat", "mira", feat="Lunge")
    scene.when("attack", "mira", target="ogre", weapon="sword", dice=SURE_HIT)
    assert check(scene, "accuracy") == "dice 11, accuracy 8, effect(Lunge) 2"

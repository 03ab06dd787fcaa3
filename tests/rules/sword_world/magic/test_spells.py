"""Spells, healing and timed effects. Bolt has Power 20 and Magic Power 6; the ogre resists with 14."""

import pytest

from bolas.encounter import InvalidInput
from bolas.encounter.model.events import Effect, EffectAdded, Modifier
from bolas.rules.sword_world.facts.events import MajorActionSpent, MpChanged, SpellCast, SpellResolved
from tests.cast import fight, hero, ogre, section
from tests.rules.sword_world.kit import (
    bind,
    bolt,
    check,
    damage,
    gm,
    hydra,
    mistake,
    refusal,
    rival,
    spelled,
)

ZAP = {"resist": [1, 2], "damage": [3, 4]}
HEX = {"power": None, "duration": 2, "modifiers": [{"stat": "evasion", "value": -1}]}
BEATS, TIES = [4, 5], [4, 4]


def mage(*others, mp=12, **spell):
    return fight(hero(mp=mp, spells=[bolt(**spell)]), hero("bren"), *(others or [ogre()]))


def cast(scene, target="ogre", target_section=None, **dice):
    return scene.when("cast", "mira", spell="bolt", target=target, target_section=target_section, dice=dice)


def result(scene):
    (resolved,) = scene.events("spell_resolved")
    return resolved.result


def healing(scene):
    (healed,) = scene.events("healed")
    assert healed.hp == scene.status(healed.who)["sections"][healed.section]
    return f"{spelled(healed.terms, 'mira')} = {healed.amount}"


def test_a_spell_costs_mp_and_a_major_action_criticals_at_ten_and_ignores_defense():
    scene = cast(mage(), casting=BEATS, damage=[5, 5, 4, 5])
    assert (check(scene, "casting"), check(scene, "resist")) == ("dice 9, magic_power 6", "fixed 7, willpower 7")
    assert damage(scene) == "power.critical(20) 8, power(20) 7, magic_power 6 = 21"
    for event in (
        MajorActionSpent("mira", "body"),
        SpellCast("mira", "bolt", "ogre"),
        MpChanged("mira", -5, 7),
        SpellResolved("mira", "ogre", "took_hold"),
    ):
        assert event in scene.events()
    assert refusal(scene, "cast", "mira", spell="bolt", target="ogre") == ("major_action_spent", {"who": "mira"})


@pytest.mark.parametrize(
    ("faces", "terms"), [([6, 6], "10, magic_power 6, halved -8 = 8"), ([5, 6], "9, magic_power 6, halved -7 = 8")]
)
def test_the_resister_wins_a_tie_and_takes_half_rounded_up_with_no_critical(faces, terms):
    scene = cast(mage(), casting=TIES, damage=faces)
    assert (result(scene), damage(scene)) == ("halved", f"power(20) {terms}")


def test_bonuses_are_added_after_halving_and_reductions_after_those():
    scene = gm(mage(), "add_modifier", "mira", name="Focus", stat="spell_damage", value=3)
    gm(
        gm(scene, "add_modifier", "ogre", name="Ward", stat="reduction", value=1),
        "add_modifier",
        "mira",
        name="Rage",
        stat="damage",
        value=9,
    )
    assert (
        damage(cast(scene, casting=TIES, damage=[3, 3]))
        == "power(20) 4, magic_power 6, halved -5, effect(Focus) 3, effect(Ward) -1 @ogre = 7"
    )


def test_resist_neg_cancels_and_resist_none_allows_no_roll():
    assert result(cast(mage(resist="neg"), casting=TIES).then("ogre", hp=60)) == "resisted"
    scene = cast(mage(resist="none"), casting=[1, 2], damage=[3, 3]).then("ogre", hp=50)
    assert (result(scene), len(scene.events("check_made"))) == ("took_hold", 1)


def test_a_spell_can_be_resisted_by_fortitude_and_modifiers_count():
    scene = gm(
        mage(resisted_by="fortitude", resist="neg"), "add_modifier", "ogre", name="Hale", stat="fortitude", value=1
    )
    assert check(cast(scene, casting=BEATS), "resist") == "fixed 7, fortitude 8, effect(Hale) 1"


def test_an_ally_resists_a_harmful_spell():
    assert result(cast(mage(resist="neg"), "bren", casting=TIES, resist=[6, 5])) == "resisted"


def test_a_failed_casting_still_costs_the_mp():
    assert result(cast(mage(resist="none"), casting=[1, 1]).then("mira", mp=7, xp=50).then("ogre", hp=60)) == "failed"


def test_the_mp_must_be_there_and_a_spell_may_be_free():
    assert refusal(mage(mp=4), "cast", "mira", spell="bolt", target="ogre") == (
        "not_enough_mp",
        {"who": "mira", "needed": 5},
    )
    cast(mage(mp=5), casting=[1, 1]).then("mira", mp=0)
    assert cast(fight(hero(spells=[bolt(mp=0)]), ogre()), casting=[1, 1]).events("mp_changed") == []


def test_the_spell_and_its_target_must_exist():
    scene = gm(mage(ogre(), hydra()), "set_vitality", "ogre", vitality="dead")
    assert mistake(scene, "cast", "mira", spell="blot", target="hydra") == (
        "unknown_spell",
        "spell",
        {"name": "blot", "suggestion": "bolt"},
    )
    assert mistake(scene, "cast", "mira", spell="bolt", target="hydra", target_section="x")[:2] == (
        "unknown_section",
        "target_section",
    )
    scene.refuses("target_dead", "cast", "mira", spell="bolt", target="ogre")
    cast(scene, "hydra", "head", casting=BEATS, damage=[3, 3]).then("hydra", sections={"trunk": 30, "head": 10})


def test_nobody_casts_while_holding_their_breath_under_water():
    scene = mage().when("submerge", target="mira").then("mira", breathing="holding")
    assert refusal(scene, "cast", "mira", spell="bolt", target="ogre") == ("under_water", {"who": "mira"})
    for gills in ({"breathes_water": True}, {"has_lungs": False}):
        scene = fight(hero(mp=5, spells=[bolt()], **gills), ogre()).when("submerge", target="mira")
        cast(scene, casting=[1, 1]).then("mira", breathing="breathing", mp=0)


@pytest.mark.parametrize(
    ("lost", "faces", "terms"),
    [
        (30, [6, 6], "power(20) 10, magic_power 6 = 16"),
        (10, [3, 3], "power(20) 4, magic_power 6 = 10"),
        (9, [3, 3], "power(20) 4, magic_power 6, over_maximum -1 @bren = 9"),
        (9, [1, 1], "power.failed(20) 0 = 0"),
    ],
)
def test_healing_is_unresisted_has_no_critical_and_stops_at_the_maximum(lost, faces, terms):
    scene = gm(mage(heals=True), "apply_damage", "bren", amount=lost)
    assert healing(cast(scene, "bren", casting=[1, 2], damage=faces)) == terms


def test_healing_never_takes_hp_away():
    cast(mage(heals=True, magic_power=-9), "bren", casting=[1, 2], damage=[3, 3]).then("bren", hp=40)


def test_healing_mends_a_living_monster_and_harms_the_undead():
    cast(gm(mage(heals=True), "apply_damage", "ogre", amount=20), casting=[1, 2], damage=[3, 3]).then("ogre", hp=50)
    assert (
        damage(cast(mage(ogre(undead=True), heals=True), casting=BEATS, damage=[6, 6]))
        == "power(20) 10, magic_power 6 = 16"
    )


def test_healing_does_not_wake_but_a_waking_spell_does():
    def felled(**spell):
        return gm(mage(**spell), "apply_damage", "bren", amount=43, dice={"death": [3, 3]})

    cast(felled(heals=True), "bren", casting=[1, 2], damage=[3, 3]).then("bren", hp=7, vitality="unconscious")
    scene = cast(felled(wakes=True, power=None), "bren", casting=[1, 2])
    assert healing(scene.then("bren", vitality="conscious", posture="prone")) == "waking 4 @bren = 4"
    scene.end_turns("mira").when("stand_up", "bren")
    assert cast(mage(wakes=True, power=None), "bren", casting=[1, 2]).events("woke") == []


def test_damage_that_a_trait_cancels_need_not_be_scripted():
    def scorched(**dice):
        return damage(cast(mage(rival(race="dwarf"), element="fire", resist="none"), "rook", casting=BEATS, **dice))

    assert scorched() == "magic_power 6, immune -6 = 0"
    assert scorched(damage=[3, 3]) == "power(20) 4, magic_power 6, immune -10 = 0"
    with pytest.raises(Exception, match=r"dice\.damage"):
        scorched(damage=[6, 6])


@pytest.mark.parametrize(("faces", "potency"), [(BEATS, 15), ([6, 6], 12 + 6 + 5)])
def test_a_timed_effect_records_the_casting_and_ends_as_its_casters_turn_starts(faces, potency):
    scene = cast(mage(**HEX), casting=faces)
    assert scene.events("effect_added") == [
        EffectAdded("ogre", Effect("bolt", "mira", 3, (Modifier("evasion", -1),), potency))
    ]
    scene.end_turns("mira", "bren", "ogre", "mira", "bren", "ogre", "bren").then("ogre", evasion=4, effects=["bolt"])
    scene.when("begin_turn", "mira").then("ogre", evasion=5, effects=[])


def test_a_resisted_spell_leaves_no_effect_and_an_ally_does_not_resist_a_harmless_one():
    assert result(cast(mage(**HEX), casting=TIES).then("ogre", effects=[])) == "resisted"
    cast(mage(**HEX | {"power": 20}), casting=TIES, damage=[3, 3]).then("ogre", hp=55, effects=[])
    cast(mage(**HEX), "bren", casting=[1, 2]).then("bren", evasion=6)


def test_an_effect_still_ends_when_its_caster_has_no_turn():
    scene = cast(mage(**HEX | {"duration": 1}), casting=BEATS).end_turns("mira")
    gm(scene, "set_vitality", "mira", vitality="unconscious").end_turns("bren", "ogre").then("ogre", effects=["bolt"])
    scene.end_turns("bren").then("ogre", effects=[])


def test_a_monster_casts_with_any_section_that_still_has_its_action():
    beast = ogre(spells=[bolt(mp=0, resist="neg")], sections=[section(), section("head", uses="head")])
    scene = fight(hero(), beast, first="foes")
    for spent in ("head", "body"):
        scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": [3, 3]})
        assert scene.events("major_action_spent") == [MajorActionSpent("ogre", spent)]
    scene.refuses("major_action_spent", "cast", "ogre", spell="bolt", target="mira")


def test_a_section_casts_once_and_only_its_own_bound_head_hinders_it():
    twins = hydra(mp=20, spells=[bolt()], sections=[section("other", uses="head"), section("head", uses="head")])
    scene = bind(fight(hero(), twins, first="foes"), "hydra", "head", section="other")
    scene.when("cast", "hydra", spell="bolt", target="mira", section="head", dice=ZAP)
    assert check(scene, "casting") == "fixed 7, magic_power 6"
    assert [(each.kind, each.amount) for each in scene.events("damage_taken")] == [("magic", 5 + 6)]
    scene.refuses("major_action_spent", "cast", "hydra", spell="bolt", target="mira", section="head")


def test_a_spell_that_will_hurt_needs_its_damage_dice():
    scene = fight(hero(), ogre(mp=5, spells=[bolt()]), first="foes")
    with pytest.raises(InvalidInput, match=r"dice\.damage"):
        scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": [1, 2]})

"""Choosing, changing and pairing weapons."""

import pytest

from bolas.encounter.model.events import WeaponDrawn, WeaponDropped, WeaponStowed
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import SHIELD, SURE_HIT, bind, checks, hydra, lash, mistake, refusal

TRAINED = "Weapon Proficiency/Tangling"
DIRK = sword(id="dirk", hand="left")
TWO_MISSES = {"accuracy": [1, 1, 1, 1]}
PLAIN, PAIRED = "dice 2, accuracy 8", "dice 2, accuracy 8, dual_wielding -2"


def armed(*weapons, feats=(), **sheet):
    return fight(hero(weapons=list(weapons), feats=[TRAINED, *feats], **sheet), ogre(), hydra())


def used(scene, **arguments):
    scene.when("attack", "mira", target="ogre", dice={"accuracy": [1, 1]}, **arguments)
    return scene.events("attack_declared")[0].weapon


def pair(first, second, **then):
    return {"do": "attack", "actor": "mira", "target": "ogre", "weapon": first, "then": {"weapon": second, **then}}


def play(scene, command, dice):
    return scene.when(command.pop("do"), **command, dice=dice)


def test_the_default_weapon_is_the_first_in_hand_that_can_be_used():
    assert used(fight()) == "whip"
    assert used(bind(fight(), "ogre", "torso", "mira")) == "sword"
    assert used(armed(sword(stowed=True), sword(id="fist", hand="none"))) == "fist"


def test_when_no_weapon_can_be_used_the_first_ones_reason_is_given():
    scene = bind(bind(fight(), "ogre", "torso", "mira"), "mira", "weapon", item="sword")
    scene.refuses("weapon_entangling", "attack", "mira", target="ogre")
    assert refusal(armed(), "attack", "mira", target="ogre") == ("no_weapon", {"who": "mira"})
    armed(sword(), shield=SHIELD).refuses("no_weapon", "attack", "mira", target="ogre", weapon="buckler")


@pytest.mark.parametrize("weapon", ["sword", "claws"])
def test_a_mistyped_weapon_gets_a_suggestion(weapon):
    scene = armed(sword(), sword(id="claws", hand="none"))
    details = {"name": weapon[:-1], "suggestion": weapon}
    assert mistake(scene, "attack", "mira", target="ogre", weapon=weapon[:-1]) == ("unknown_item", "weapon", details)


@pytest.mark.parametrize(
    ("rank", "feats", "needed"),
    [
        ("B", [], 12),
        (None, [], 12),
        ("A", [], 22),
        ("A", ["Weapon Proficiency/Sword"], 12),
        ("S", ["Weapon Proficiency/Sword"], 22),
        ("S", ["Weapon Proficiency II/Sword"], 12),
        ("S", ["Weapon Master"], 12),
    ],
)
def test_ten_more_strength_makes_up_for_the_feat_in_other_categories(rank, feats, needed):
    blade = sword(category="sword", rank=rank, required_strength=12)
    assert used(armed(blade, feats=feats, strength=needed)) == "sword"
    assert (
        refusal(armed(blade, feats=feats, strength=needed - 1), "attack", "mira", target="ogre")[1]["needed"] == needed
    )


def test_a_weapon_of_no_category_is_of_the_category_other():
    assert used(armed(sword(rank="A"), feats=["Weapon Proficiency/Other"], strength=0)) == "sword"


@pytest.mark.parametrize(
    ("category", "event"),
    [
        ("sword", WeaponStowed("mira", "old")),
        ("gun", WeaponStowed("mira", "old")),
        ("axe", WeaponDropped("mira", "old", "dropped")),
    ],
)
def test_changing_weapons_puts_a_sword_or_gun_away_and_drops_anything_else(category, event):
    scene = armed(sword(id="old", category=category), DIRK, sword()).then("mira", holding=["dirk", "old"])
    assert scene.when("draw", "mira", item="sword").events()[-2:] == [event, WeaponDrawn("mira", "sword")]
    assert used(scene.then("mira", holding=["dirk", "sword"]), weapon="sword") == "sword"


def test_attacking_with_a_stowed_weapon_draws_it():
    scene = armed(sword(), sword(id="pike", hand="both"), shield=SHIELD)
    assert used(scene, weapon="pike") == "pike"
    scene.then("mira", holding=["pike"], evasion=6, defense=2)


def test_a_hand_that_holds_a_line_or_a_bound_item_cannot_change_weapons():
    scene = bind(armed(whip(), sword(), DIRK, sword(id="axe")), "ogre", "torso", "mira")
    assert refusal(scene, "draw", "mira", item="dirk") == ("hand_full", {"who": "mira", "item": "whip"})
    bind(scene, "mira", "weapon", item="sword")
    assert refusal(scene, "attack", "mira", target="ogre", weapon="axe") == (
        "hand_full",
        {"who": "mira", "item": "sword"},
    )


def test_what_can_be_drawn_dropped_and_picked_up():
    scene = armed(sword(), sword(id="axe"))
    assert refusal(scene, "draw", "mira", item="sword") == ("not_stowed", {"item": "sword"})
    assert refusal(scene, "drop", "mira", item="axe") == ("not_holding", {"who": "mira", "item": "axe"})
    assert refusal(scene, "pick_up", "mira", item="axe") == ("not_on_ground", {"item": "axe"})
    for do in ("draw", "drop", "pick_up"):
        assert mistake(scene, do, "mira", item="sord")[:2] == ("unknown_item", "item")
    scene.when("draw", "mira", item="axe")
    assert refusal(scene, "pick_up", "mira", item="sword") == ("hand_full", {"who": "mira", "item": "axe"})


def test_dual_wielding_takes_two_off_both_attacks_unless_with_dual_technique():
    scene = play(armed(sword(), DIRK, feats=["Dual Wielding"]), pair("sword", "dirk"), TWO_MISSES)
    assert (checks(scene, "accuracy"), len(scene.events("major_action_spent"))) == ([PAIRED, PAIRED], 1)
    scene = play(armed(sword(), DIRK, feats=["Dual Wielding", "Dual Technique"]), pair("sword", "dirk"), TWO_MISSES)
    assert checks(scene, "accuracy") == [PLAIN, PLAIN]
    assert refusal(armed(sword(), DIRK), **pair("sword", "dirk")) == (
        "needs_feat",
        {"who": "mira", "feat": "Dual Wielding"},
    )


@pytest.mark.parametrize(
    ("first", "second"), [("sword", "sword"), ("sword", "axe"), ("sword", "pike"), ("pike", "dirk"), ("kick", "kick")]
)
def test_a_pair_must_be_one_handed_and_in_different_hands(first, second):
    weapons = sword(), DIRK, sword(id="axe"), sword(id="pike", hand="both"), sword(id="kick", hand="none")
    assert refusal(armed(*weapons, feats=["Dual Wielding"]), **pair(first, second)) == (
        "needs_two_hands",
        {"weapon": first, "other": second},
    )


def test_two_natural_weapons_can_be_paired_but_a_section_has_no_other_hand():
    scene = armed(sword(id="kick", hand="none"), sword(id="tail", hand="none"), feats=["Dual Wielding"])
    assert checks(play(scene, pair("kick", "tail"), TWO_MISSES), "accuracy") == [PAIRED, PAIRED]
    scene = fight(hero(), ogre(weapons=[sword()]), first="foes")
    assert refusal(scene, "attack", "ogre", target="mira", then={"weapon": "sword"}) == (
        "needs_two_hands",
        {"weapon": "body", "other": "sword"},
    )


@pytest.mark.parametrize("then", [{}, {"target": "ogre"}])
def test_t46_on_one_target_the_follow_up_needs_no_feat_no_cap_and_takes_no_penalty(then):
    scene = armed(whip(), sword(required_strength=20))
    play(scene, pair("whip", "sword", **then) | {"aim": "legs"}, {"accuracy": [3, 4, 1, 2], "damage": [1, 2, 1, 2]})
    assert checks(scene, "accuracy") == ["dice 7, accuracy 8, aim.legs -2", "dice 3, accuracy 8"]
    assert checks(scene, "evasion") == ["fixed 7, evasion 5", "fixed 7, evasion 5, binding.legs -2"]
    scene.then("ogre", hp=52)


def test_t46_on_two_targets_all_of_dual_wielding_applies():
    def split():
        return pair("whip", "sword", target="hydra")

    assert refusal(armed(whip(), sword()), **split())[0] == "needs_feat"
    for heavy, weapons in (
        ("sword", [whip(), sword(required_strength=16)]),
        ("whip", [whip(required_strength=16), sword()]),
    ):
        assert refusal(armed(*weapons, feats=["Dual Wielding"]), **split()) == (
            "too_heavy_to_pair",
            {"weapon": heavy, "limit": 15},
        )
    scene = play(armed(whip(), sword(required_strength=15), feats=["Dual Wielding"]), split(), TWO_MISSES)
    assert checks(scene, "accuracy") == [PAIRED, PAIRED]
    assert [event.target for event in scene.events("attack_declared")] == ["ogre", "hydra"]


def test_t46_the_tangling_weapon_goes_first_and_two_may_both_bind():
    assert refusal(fight(), **pair("sword", "whip")) == ("tangling_goes_first", {"weapon": "whip"})
    scene = armed(whip(), whip(id="chain", hand="right"))
    play(
        scene,
        pair("whip", "chain", aim="arm", hand="left") | {"aim": "head"},
        {key: faces * 2 for key, faces in SURE_HIT.items()},
    )
    scene.then("ogre", bindings=[{"location": "head"}, {"weapon": "chain", "detail": "left"}])


@pytest.mark.parametrize(("then", "struck"), [({"aim": "legs"}, "lower"), ({"target_section": "upper"}, "upper")])
def test_the_follow_up_strikes_the_same_section_unless_told_otherwise(then, struck):
    centaur = ogre(sections=[section("upper", lacks=["legs"]), section("lower")])
    scene = fight(hero(weapons=[whip(), whip(id="chain", hand="right")]), centaur)
    play(scene, pair("whip", "chain", **then) | {"target_section": "lower"}, TWO_MISSES)
    assert [event.target_section for event in scene.events("attack_declared")] == ["lower", struck]


def test_a_mistake_in_the_follow_up_is_placed_there():
    assert mistake(fight(), **pair("whip", "sord"))[:2] == ("unknown_item", "then.weapon")
    assert mistake(fight(), **pair("whip", "sword", target="oger"))[:2] == ("unknown_combatant", "then.target")


def test_a_target_felled_by_the_first_blow_is_not_struck_again_but_another_is():
    def frail():
        return fight(hero(weapons=[sword(), DIRK], feats=["Dual Wielding"]), ogre(sections=[section(hp=4)]), hydra())

    both = {key: faces * 2 for key, faces in SURE_HIT.items()}
    play(frail(), pair("sword", "dirk"), SURE_HIT).then("ogre", hp=0)
    play(frail(), pair("sword", "dirk", target="hydra"), both).then("hydra", hp=56)
    scene = play(frail(), pair("sword", "dirk"), SURE_HIT).end_turns("mira", "hydra")
    play(scene, pair("sword", "dirk"), both).then("ogre", hp=-8)


def test_an_unconscious_target_killed_by_the_first_blow_is_not_struck_again():
    scene = fight(hero(weapons=[sword(), DIRK], feats=["Dual Wielding"]), hero("ogre", side="foes", hp=1), hydra())
    scene.when("set_vitality", target="ogre", vitality="unconscious", reason="asleep")
    play(scene, pair("sword", "dirk"), SURE_HIT | {"death": [1, 1]}).then("ogre", vitality="dead", hp=-3)


def test_t47_the_free_hand_may_attack_another_on_a_later_turn_without_feat_or_penalty():
    scene = lash(armed(whip(), sword()), "torso").end_turns("mira", "ogre", "hydra")
    assert checks(
        scene.when("attack", "mira", target="hydra", weapon="sword", dice={"accuracy": [1, 1]}), "accuracy"
    ) == [PLAIN]


def test_one_section_of_a_monster_makes_both_attacks():
    scene = fight(hero(), hydra(weapons=[whip(), sword()]), first="foes")
    both = {"weapon": "whip", "then": {"weapon": "sword"}}
    scene.when("attack", "hydra", target="mira", section="tail", **both, dice={"evasion": [6, 6, 6, 6]})
    assert [event.section for event in scene.events("attack_declared")] == ["tail", "tail"]

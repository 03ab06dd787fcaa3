"""Removing bindings, dropping and untangling."""

import pytest

from bolas.encounter.model.events import WeaponDropped
from bolas.replay import narrate
from bolas.rules.sword_world.facts.events import BindingRemoved, MajorActionSpent
from tests.cast import fight, hero, ogre, section, whip
from tests.rules.sword_world.kit import bind, gm, hydra, lash, mistake, refusal, rival


def twice_bound(*others):
    scene = fight(hero(), hero("bren"), ogre(), *others, first="foes")
    return bind(bind(scene, "ogre", "torso", "mira"), "ogre", "torso", "bren")


def test_a_major_action_removes_one_binding_by_default_the_oldest():
    scene = twice_bound().when("remove_binding", "ogre")
    assert scene.events("binding_removed") == [BindingRemoved("ogre", "mira.whip", "torso", "removed", "ogre")]
    scene.then("ogre", entanglement="held", bound=["torso"])
    assert refusal(scene, "remove_binding", "ogre") == ("major_action_spent", {"who": "ogre"})
    scene.refuses("major_action_spent", "attack", "ogre", target="mira")
    scene.end_turns("ogre", "mira", "bren").when("remove_binding", "ogre").then("ogre", entanglement="free")


def test_t36_removal_needs_no_roll_and_the_remover_chooses_even_prone_with_bound_arms():
    scene = gm(bind(twice_bound(), "ogre", "arm"), "set_posture", "ogre", posture="prone")
    scene.when("remove_binding", "ogre", binding="bren.whip").then(
        "ogre", bindings=[{"id": "mira.whip"}, {"id": "arm"}]
    )


def test_t36_any_section_may_spend_its_action():
    scene = fight(hero(), hydra(), first="foes")
    for location in ("legs", "torso", "head"):
        bind(scene, "hydra", location)
    scene.when("remove_binding", "hydra", section="tail")
    assert scene.events("major_action_spent") == [MajorActionSpent("hydra", "tail")]
    scene.refuses("major_action_spent", "remove_binding", "hydra", section="tail").when("remove_binding", "hydra")
    scene.when("attack", "hydra", target="mira", section="trunk", dice={"evasion": [6, 6]})
    scene.refuses("major_action_spent", "attack", "hydra", target="mira", section="head").then("hydra", bound=["head"])


def test_t37_a_helper_pays_with_their_own_action():
    scene = twice_bound(rival()).when("remove_binding", "rook", target="ogre")
    assert scene.events("binding_removed") == [BindingRemoved("ogre", "mira.whip", "torso", "removed", "rook")]
    scene.refuses("major_action_spent", "attack", "rook", target="mira").end_turns("rook")
    scene.when("remove_binding", "ogre").then("ogre", entanglement="free")


def test_there_must_be_a_binding_to_remove():
    scene = twice_bound(rival())
    assert refusal(scene, "remove_binding", "rook") == ("not_entangled", {"who": "rook"})
    details = {"who": "ogre", "binding": "rope", "known": ["mira.whip", "bren.whip"]}
    assert refusal(scene, "remove_binding", "ogre", binding="rope") == ("no_such_binding", details)


def test_t38_a_freed_weapon_is_usable_at_once_if_it_is_still_held():
    scene = lash(fight(), "legs").end_turns("mira").when("remove_binding", "ogre")
    assert scene.events("attack_declared") == []
    lash(scene.then("mira", can_move=True).end_turns("ogre"), "head").then("ogre", bound=["head"])


def test_t38_otherwise_it_falls_to_the_ground():
    scene = lash(fight(), "legs").when("drop", "mira", item="whip").end_turns("mira")
    scene.when("remove_binding", "ogre").end_turns("ogre")
    assert refusal(scene, "attack", "mira", target="ogre", weapon="whip") == (
        "not_holding",
        {"who": "mira", "item": "whip"},
    )
    lash(scene.when("pick_up", "mira", item="whip"), "head").then("ogre", bound=["head"])


@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_t39_the_holder_may_drop_the_weapon_on_any_of_their_turns(rounds):
    scene = lash(fight(), "torso").end_turns(*["mira", "ogre"] * rounds).when("drop", "mira", item="whip")
    assert scene.events("weapon_dropped") == [WeaponDropped("mira", "whip", "dropped")]
    assert scene.events("major_action_spent") == []
    scene.then("ogre", entanglement="loose", bound=["torso"]).then("mira", can_move=True)


def test_t39_but_not_on_anothers_turn():
    lash(fight(), "torso").end_turns("mira").refuses("not_your_turn", "drop", "mira", item="whip")


@pytest.mark.parametrize("dropped", [False, True])
def test_t40_the_holder_cannot_undo_their_own_binding(dropped):
    scene = bind(fight(), "ogre", "torso", "mira")
    if dropped:
        scene.when("drop", "mira", item="whip")
    assert refusal(scene, "untangle", "mira", weapon="whip") == ("still_struggling", {"who": "ogre"})
    assert refusal(scene, "remove_binding", "mira", target="ogre") == ("own_binding", {"who": "mira"})
    bind(scene, "ogre", "legs").when("remove_binding", "mira", target="ogre").then("ogre", bound=["torso"])


def test_t40_untangling_from_a_dropped_item_is_a_minor_action():
    scene = bind(fight(hero(), rival(), first="foes"), "rook", "weapon", "mira", item="sword")
    scene.when("drop", "rook", item="sword").end_turns("rook").when("untangle", "mira", weapon="whip")
    assert scene.events("binding_removed") == [BindingRemoved("rook", "mira.whip", "weapon", "untangled", "mira")]
    scene.when("move", "mira", pace="normal").end_turns("mira").when("pick_up", "rook", item="sword").then(
        "rook", bound=[]
    )


def test_a_binding_on_a_dropped_item_can_be_removed_by_name():
    scene = bind(fight(hero(), rival(), first="foes"), "rook", "weapon", "mira", item="sword")
    scene.when("drop", "rook", item="sword").refuses("not_entangled", "remove_binding", "rook")
    scene.when("remove_binding", "rook", binding="mira.whip").then("mira", can_move=True)


@pytest.mark.parametrize("vitality", ["unconscious", "dead"])
def test_t40_so_is_untangling_from_a_fallen_target(vitality):
    scene = gm(bind(fight(hero(), ogre(), hydra()), "ogre", "torso", "mira"), "set_vitality", "ogre", vitality=vitality)
    lash(scene.when("untangle", "mira", weapon="whip"), "legs", target="hydra").then("ogre", bound=[])


def test_untangle_needs_a_weapon_that_is_wrapped_around_something():
    assert refusal(fight(), "untangle", "mira", weapon="whip") == ("not_entangling", {"weapon": "whip"})
    assert mistake(fight(), "untangle", "mira", weapon="whop") == (
        "unknown_item",
        "weapon",
        {"name": "whop", "suggestion": "whip"},
    )


@pytest.mark.parametrize("vitality", ["unconscious", "dead"])
def test_t41_a_fallen_holder_drops_the_weapon_and_the_binding_stays(vitality):
    scene = gm(twice_bound(), "set_vitality", "mira", vitality=vitality)
    assert scene.events("weapon_dropped") == [WeaponDropped("mira", "whip", "holder_down")]
    scene.then("ogre", bindings=[{"holder": None}, {"holder": "bren"}]).refuses(
        "no_line", "tug_of_war", "ogre", target="mira"
    )


def test_t41_a_fallen_section_lets_go_of_its_own_hold():
    kraken = ogre(sections=[section(), section("arm1", entangles=True), section("arm2", entangles=True)])
    scene = bind(bind(fight(hero(), kraken), "mira", "legs", "ogre", "arm1"), "mira", "head", "ogre", "arm2")
    gm(scene, "apply_damage", "ogre", section="arm1", amount=60).then(
        "mira", bindings=[{"holder": None}, {"holder": "ogre"}]
    )


def test_t42_a_binding_outlasts_being_knocked_out():
    scene = gm(twice_bound(rival()), "apply_damage", "ogre", amount=60).then(
        "ogre", vitality="unconscious", entanglement="held"
    )
    gm(scene, "set_vitality", "ogre", vitality="conscious").then("ogre", entanglement="held", bound=["torso", "torso"])


def test_t44_a_dropped_end_cannot_be_taken_up():
    scene = (
        lash(fight(), "torso")
        .refuses("not_on_ground", "pick_up", "mira", item="whip")
        .when("drop", "mira", item="whip")
    )
    assert refusal(scene, "pick_up", "mira", item="whip") == ("loose_end", {"item": "whip"})
    assert refusal(scene.end_turns("mira"), "pick_up", "ogre", item="whip") == (
        "not_yours",
        {"who": "ogre", "item": "whip"},
    )


def test_t45_dropping_a_whip_that_binds_and_is_bound_loosens_both():
    scene = bind(
        bind(fight(hero(), rival(shield=None, weapons=[whip()])), "rook", "torso", "mira"),
        "mira",
        "weapon",
        "rook",
        item="whip",
    )
    scene.when("drop", "mira", item="whip").then("mira", entanglement="free").then(
        "rook", entanglement="loose", can_move=False
    )


def test_the_story_names_an_unowned_binding_by_its_location():
    scene = fight(hero(), ogre())
    bind(scene, "mira", "legs")
    scene.when("remove_binding", "mira", binding="legs").encounter.undo()
    assert "絡み（脚）を外す" in narrate(scene.encounter, language="ja").splitlines()[-1]

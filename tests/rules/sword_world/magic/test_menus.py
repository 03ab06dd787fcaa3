"""Exactly what a menu offers for uses and declarations, and which keys it leaves open."""

import pytest

from tests.cast import hero, ogre, section
from tests.rules.sword_world.kit import checked_fight, gun, mage, small_drake

KNACK = {"ja": "こつ", "kind": "technique"}
PICKY = {"choices": ["accuracy", "evasion"], "lasting": [{"add": 1, "to": "chosen"}]}


def offered(scene, do, *keys, who="mira"):
    return [tuple(getattr(each, key) for key in keys) for each in scene.encounter.legal_actions(who, do)]


def open_keys(scene, do, who="mira"):
    first = next(each for each in scene.encounter.actions(who, do) if each.refusal is None)
    return [(each.name, each.kind, each.options, each.low, each.high, each.replaces) for each in first.arguments]


def with_knack(use, ability=None, **sheet):
    library = {"Knack": {**KNACK, "use": use, **(ability or {})}}
    return checked_fight(
        hero(**{"abilities": ["Knack"], "mp": 10, **sheet}), hero("bren"), small_drake(), library=library
    )


@pytest.mark.parametrize(
    ("use", "targets"),
    [
        ({"heals": True, "power": 10, "target": "self"}, [("mira", None)]),
        ({"heals": True, "power": 10, "target": "other"}, [("bren", None)]),
        ({"heals": True, "power": 10}, [("mira", None), ("bren", None)]),
        ({"power": 10}, [("drake", "head"), ("drake", "body")]),
        ({"power": 10, "area": 5}, [("drake", None)]),
    ],
)
def test_a_use_is_offered_at_those_it_is_meant_for(use, targets):
    scene = with_knack(use)
    assert offered(scene, "use", "target", "target_section") == targets
    assert len(scene.encounter.actions("mira", "use")) == len(targets)


@pytest.mark.parametrize(("mp", "stone"), [(6, None), (5, 1), (4, 3), (3, 3), (1, 5)])
def test_each_choice_is_offered_with_the_smallest_stone_that_pays(mp, stone):
    use = {"mp": 6, "target": "self", "duration": 3}
    scene = with_knack(use, PICKY, mp=mp, mana_stones=[5, 3, 1, 3])
    assert offered(scene, "use", "ability", "stone", "choice") == [
        ("Knack", stone, "accuracy"),
        ("Knack", stone, "evasion"),
    ]
    assert open_keys(scene, "use") == [("stone", "choice", (1, 3, 5), None, None, ())]


def test_a_spell_is_offered_likewise():
    spell = {"kind": "spell", "school": "priest", "level": 1, "use": {"mp": 6, "target": "self", "duration": 3}}
    caster = hero(mp=4, mana_stones=[1, 2], magic={"priest": {"level": 1, "power": 3}})
    scene = checked_fight(caster, ogre(), library={"Charm": {**spell, **PICKY}})
    casts = offered(scene, "cast", "spell", "stone", "choice")
    assert [each[1:] for each in casts if each[0] == "Charm"] == [(2, "accuracy"), (2, "evasion")]


DRAKE_SECTIONS = ({"target": "drake", "section": "head"}, {"target": "drake", "section": "body"})


def test_an_area_leaves_open_as_many_sections_as_there_are():
    assert open_keys(with_knack({"power": 10, "area": 5}), "use") == [
        ("targets", "targets", (*DRAKE_SECTIONS, "mira", "bren"), 1, 4, ("target", "target_section"))
    ]


def test_an_evocation_leaves_its_targets_rank_and_action_open():
    use = {"duration": 3, "action": "either", "ranks": [1, 2, 4, 8]}
    scene = with_knack(use, {"kind": "evocation", "lasting": [{"add": "value", "to": "defense"}]})
    assert open_keys(scene, "use") == [
        ("targets", "targets", ("mira", "bren", *DRAKE_SECTIONS), 1, 4, ("target", "target_section")),
        ("rank", "choice", ("B", "A", "S", "SS"), None, None, ()),
        ("major", "flag", (), None, None, ()),
    ]


def test_a_skill_is_offered_for_the_section_that_has_it():
    library = {"Spit": {"use": {"damage": "2d"}}}
    scene = checked_fight(
        hero(), small_drake(abilities=[{"name": "Spit", "section": "body"}]), library=library, first="foes"
    )
    assert offered(scene, "use", "ability", "target", "section", who="drake") == [("Spit", "mira", "body")]


@pytest.mark.parametrize("feat", ["Metamagic: Distance", "Metamagic: Time"])
def test_a_multiple_is_left_open(feat):
    scene = checked_fight(mage("mira", feats=[feat]), ogre())
    assert open_keys(scene, "declare_feat") == [("times", "number", (), 2, 100, ())]


def test_a_guardian_may_cover_any_of_the_allies_who_are_near():
    party = hero(feats=["Cover", "Guardian II"], area="front"), hero("bren", area="front"), hero("pia", area="front")
    scene = checked_fight(*party, hero("sol", area="rear"), ogre(), areas=True)
    assert offered(scene, "declare_feat", "feat", "target") == [("Cover", "bren"), ("Cover", "pia")]
    assert open_keys(scene, "declare_feat") == [("targets", "targets", ("bren", "pia"), 1, 2, ("target",))]
    assert open_keys(checked_fight(hero(feats=["Cover"]), hero("bren"), ogre()), "declare_feat") == []


def test_two_sections_with_one_skill_declare_it_in_turn():
    library = {"Rear Up": {"ja": "棹立ち", "declared": True, **PICKY}}
    skills = [{"name": "Rear Up", "section": each} for each in ("head", "body")]
    scene = checked_fight(hero(), small_drake(abilities=skills), library=library, first="foes")
    assert offered(scene, "declare_feat", "section", "choice", who="drake") == [
        (section, choice) for section in ("head", "body") for choice in ("accuracy", "evasion")
    ]
    for expected in ("head", "body"):
        scene.when("declare_feat", "drake", feat="Rear Up")
        assert [each.section for each in scene.events("feat_declared")] == [expected]


def test_an_item_is_offered_once_for_each_who_can_take_it():
    scene = checked_fight(hero(items={"Healing Potion": 2}, current_hp=1), hero("bren"), ogre())
    assert offered(scene, "use_item", "item", "target") == [("Healing Potion", "mira")]


def test_only_a_gun_that_has_been_fired_is_offered_for_reloading():
    scene = checked_fight(mage("mira", weapons=[gun(capacity=2)]), ogre())
    assert scene.encounter.actions("mira", "reload") == []
    scene.when("cast", "mira", spell="Solid Bullet").strike(weapon="gun").until("mira", 1)
    assert offered(scene, "reload", "weapon") == [("gun",)]


def test_one_monster_of_each_kind_with_a_reputation_is_offered_for_study():
    foes = ogre(reputation=9, copies=2), ogre("imp", reputation=8), ogre("stranger"), hero("rival", side="foes")
    scene = checked_fight(hero(), ogre("pet", side="party", reputation=5), *foes)
    assert [each.command.target for each in scene.encounter.actions("mira", "identify")] == ["ogre-a", "imp"]
    assert scene.encounter.actions("imp", "identify") == []


def test_after_the_fight_the_fallen_are_offered_for_first_aid_and_loot():
    table = [{"roll": "2+", "item": "Tusk"}]
    scene = checked_fight(hero(), hero("bren"), hero("pia"), ogre(loot=table), ogre("imp", sections=[section()]))
    scene.when("set_vitality", target="bren", vitality="unconscious", reason="a ruling")
    assert scene.encounter.actions("mira", "first_aid") == scene.encounter.actions("mira", "loot") == []
    scene.win()
    for do, target in (("first_aid", "bren"), ("loot", "ogre")):
        assert [(each.command.target, each.refusal) for each in scene.encounter.actions("mira", do)] == [(target, None)]

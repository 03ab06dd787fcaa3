"""The parts of a library that no shipped ability shows whole: figures, triggers and endings."""

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts import read_scenario
from bolas.replay import View
from tests.cast import fight, hero, ogre, section
from tests.rules.sword_world.kit import EVADED, HIT, MISS, STRUCK, beast, drake, mira, named

TOUGH = {"evasion": [1, 2], "damage": [1, 2]}
"""An ogre rolls 3 + 6 for damage."""


def knack(**ability):
    return {"library": {"Knack": {"ja": "こつ", **ability}}}


def bonus(amount):
    return knack(effects=[{"add": amount, "to": "defense"}])


@pytest.mark.parametrize(
    ("figure", "sheet", "value"),
    [
        ("level", {}, 6),
        ("ranger", {}, 6),
        ("fortitude", {}, 8),
        ("accuracy", {}, 7),
        ("strength_bonus", {}, 0),
        ("magic_power", {}, 0),
        ("magic_power", {"magic": {"sorcerer": {"level": 1, "power": 3}, "priest": {"level": 1, "power": 5}}}, 5),
        ("weak_point", {}, 0),
        ("weak_point", {"reputation": 9, "weak_point": {"value": 12, "against": "fire", "bonus": 3}}, 3),
        ("value", {}, 0),
        (["level", "fortitude", -2], {}, 6 + 8 - 2),
    ],
)
def test_a_monsters_figures(play, figure, sheet, value):
    play(mira(), beast("Knack", **sheet), **bonus(figure)).then("ogre", defense=4 + value)


@pytest.mark.parametrize(
    ("figure", "sheet", "value"),
    [
        ("level", {}, 5),
        ("strength_bonus", {}, 2),
        ("dexterity_bonus", {}, 0),
        (["ranger", 1], {"classes": {"ranger": 3}}, 3 + 1),
        (["ranger", 1], {"classes": {"sage": 3}}, 0),
        ("magic_power", {}, 0),
    ],
)
def test_a_characters_figures(play, figure, sheet, value):
    play(mira(abilities=["Knack"], **sheet), ogre(), **bonus(figure)).then("mira", defense=4 + value)


@pytest.mark.parametrize(("hp", "fallen", "flying"), [(9, [], 1), (8, ["wing"], 0), (7, ["wing"], 0)])
def test_a_wing_falls_at_exactly_0_hp_and_takes_flight_with_it(play, hp, fallen, flying):
    sections = [section("head", core=True, uses="head"), section("wing", uses="wings", hp=hp)]
    scene = play(mira(), drake("Flight", sections=sections))
    scene.when("attack", "mira", target="ogre", target_section="wing", dice=HIT).then("ogre", fallen_sections=fallen)
    scene.end_turns("mira").when("attack", "ogre", target="mira", section="head", dice=EVADED)
    assert named(scene, "accuracy") == [("Flight", 1)] * flying


@pytest.mark.parametrize(("defense", "harm"), [(8, 1 + 2), (9, 0)])
def test_a_trigger_that_needs_damage_is_stopped_by_armour(play, defense, harm):
    sting = knack(effects=[{"at": "hit", "harm": 2, "needs_damage": True}])
    scene = play(mira(defense=defense), beast("Knack"), first="foes", **sting)
    scene.when("attack", "ogre", target="mira", dice=TOUGH).then("mira", hp=40 - harm)
    assert [(each.who, each.ability, each.target) for each in scene.events("triggered")] == (
        [("ogre", "Knack", "mira")] if harm else []
    )


def test_a_trigger_can_harm_its_owner_as_each_round_ends(play):
    scene = play(mira(), beast("Knack"), **knack(effects=[{"at": "round_end", "harm": 3, "on_self": True}]))
    scene.end_turns("mira").then("ogre", hp=60).end_turns("ogre").then("ogre", hp=57).then("mira", hp=40)
    assert [(each.who, each.target) for each in scene.events("triggered")] == [("ogre", None)]


def charm(ends, **lasting):
    use = {"certain": True, "target": "self", "action": "minor", "duration": 3}
    return knack(use=use, ends=[ends], lasting=[{"add": 1, **lasting}])


def ended(scene):
    return [(each.name, each.cause) for each in scene.events("effect_ended")]


@pytest.mark.parametrize("ends", ["hit", "loss"])
def test_an_effect_is_broken_by_a_blow_that_lands(play, ends):
    scene = play(mira(abilities=["Knack"]), beast("Double Attack"), **charm(ends, to="willpower"))
    scene.when("use", "mira", ability="Knack").end_turns("mira")
    assert ended(scene.when("attack", "ogre", target="mira", dice=EVADED)) == []
    assert ended(scene.when("attack", "ogre", target="mira", dice=STRUCK)) == [("Knack", "broken")]


@pytest.mark.parametrize(("when", "used"), [("melee", [("Knack", "used")]), ("ranged", [])])
def test_an_effect_is_used_up_only_by_an_attack_that_it_helped(play, when, used):
    scene = play(mira(abilities=["Knack"]), ogre(), **charm("attack", to="accuracy", when=when))
    scene.when("use", "mira", ability="Knack")
    assert ended(scene.when("attack", "mira", target="ogre", dice=MISS)) == used


def test_what_the_gm_rules_is_rolled_and_then_left_to_the_gm(play):
    scene = play(mira(), beast("Knack"), first="foes", **knack(manual=True, use={"resist": "neg", "hostile": True}))
    scene.when("use", "ogre", ability="Knack", target="mira", dice={"resist": [1, 2]})
    assert [(each.result, each.spared) for each in scene.events("spell_resolved")] == [("took_hold", "for_the_gm")]


@pytest.mark.parametrize(
    ("faces", "known", "weak"), [([1, 2], False, False), ([4, 5], True, False), ([6, 5], True, True)]
)
def test_a_side_is_shown_what_it_has_learned(play, faces, known, weak):
    weak_point = {"value": 11, "against": "fire", "bonus": 3}
    scene = play(mira(classes={"sage": 1}), beast(reputation=9, weak_point=weak_point))
    scene.when("identify", "mira", target="ogre", dice={"knowledge": faces})
    seen = View.of(scene.encounter, "party").statuses(scene.encounter.state)["ogre"]
    assert (seen["identified"], seen["weak_point_known"]) == (known, weak)
    assert [seen.get(key) for key in ("max_hp", "evasion", "defense")] == ([60, 5, 4] if known else [None] * 3)
    assert seen.get("sheet", {}).get("weak_point") == (weak_point if weak else None)
    assert "hp" not in seen


def test_a_sheets_own_declared_feat_can_leave_a_penalty():
    lunge = {"name": "Lunge", "lasting": [{"stat": "evasion", "value": -3}]}
    scene = fight(mira(declared_feats=[lunge]), ogre()).when("declare_feat", "mira", feat="Lunge")
    scene.then("mira", evasion=7 - 3).end_turns("mira", "ogre").when("begin_turn", "mira").then("mira", evasion=7)


@pytest.mark.parametrize(("faces", "item"), [([1, 1], "Tooth"), ([3, 3], "Tooth"), ([3, 4], "Tusk"), ([4, 4], "Hide")])
def test_a_loot_table_may_be_open_at_either_end(play, faces, item):
    loot = [{"roll": "-6", "item": "Tooth"}, {"roll": "7", "item": "Tusk"}, {"roll": "8+", "item": "Hide"}]
    scene = play(mira(), beast(loot=loot)).when("set_vitality", target="ogre", vitality="dead", reason="a ruling")
    scene.when("loot", "mira", target="ogre", dice={"loot": faces})
    assert [each.item for each in scene.events("loot_found")] == [item]


@pytest.mark.parametrize(
    ("ability", "code", "place"),
    [
        ({"kind": "technique"}, "missing_key", ""),
        ({"kind": "spell", "school": "priest", "use": {"mp": 1}}, "missing_key", ""),
        ({"use": {"power": 10, "damage": "2d"}}, "power_or_damage", ".use.damage"),
        ({"use": {"ranks": [1, 2]}}, "wrong_row_count", ".use.ranks"),
        ({"for_each": "element", "effects": [{"add": 1, "to": "damage"}]}, "for_each_needs_star", ""),
    ],
)
def test_a_definition_that_cannot_be_played_is_refused(ability, code, place):
    with pytest.raises(InvalidInput) as raised:
        read_scenario({"ruleset": "sw2.0", "library": {"Knack": ability}, "combatant": [hero(), ogre()]})
    assert raised.value.code == code
    assert raised.value.place.endswith(f"Knack{place}")


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        *(({"loot": [{"roll": roll, "item": "Tusk"}]}, "loot[1].roll") for roll in ("-", "9-3", "3+5", "many")),
        ({"sections": [section(parts=["tail"])]}, "sections[1].parts"),
        ({"unique_skills": [{"name": "Roar", "sections": ["head"]}]}, "unique_skills[1].sections"),
        ({"unique_skills": [{"name": "Roar", "sections": ["body", "body"]}]}, "unique_skills[1].sections"),
        ({"abilities": ["Healing Potion"]}, "abilities[1]"),
    ],
)
def test_a_monsters_sheet_that_contradicts_itself_is_refused(sheet, place):
    with pytest.raises(InvalidInput) as raised:
        read_scenario({"ruleset": "sw2.0", "combatant": [hero(), ogre(**sheet)]})
    assert place in raised.value.place

"""The `menu` method: one tree of every legal action, with what a player needs to choose."""

import json

import jsonschema
import pytest
from hypothesis import given, settings, strategies as st

from bolas.hosts.menu import FOLD_PAST, ROWS, Menu, leaves_of
from bolas.hosts.schema import json_schema
from bolas.hosts.testing import d6_strategies, sword_world_strategies
from bolas.hosts.testing.strategies import played
from bolas.replay import Narrator, View
from tests.benchmarks.listing import among_walls, archmage
from tests.cast import hero, ogre, sword, whip
from tests.hosts.protocol.client import END_TURN, SWORD, table

BOLT = {"do": "cast", "actor": "mira", "spell": "Energy Bolt", "target": "ogre"}


def leaves(items):
    return list(leaves_of({"items": items}))


def longest(items):
    return max([len(items), *(longest(each["items"]) for each in items if "items" in each)])


def find(client, actor="mira", **keys):
    found = leaves(client("menu", actor=actor, whole=True)["items"])
    return next(each for each in found if keys.items() <= each["command"].items())


def mage(**changes):
    magic = {"sorcerer": {"level": 6, "power": 8}, "priest": {"level": 2, "power": 4}}
    return hero(mp=40, magic=magic, weapons=[sword()], **changes)


def brawl():
    codes, axe = {"brawn": "3D", "finesse": "2D"}, {"id": "axe", "damage": "+2D", "proficient": True}
    kara = {"id": "kara", "side": "party", "weapons": [axe], "spells": [{"id": "purge", "cures": ["poisoned"]}]}
    return table(kara | codes, {"id": "thug", "side": "foes"} | codes, ruleset="d6", dice="auto", seed=1)


def idle(client, actor="mira"):
    shelved = (each for each in client("menu", actor=actor, whole=True)["items"] if each.get("idle"))
    return [leaf["label"] for each in shelved for leaf in leaves_of(each)]


@pytest.mark.parametrize("fights", [sword_world_strategies.fights, d6_strategies.fights], ids=["sw2.0", "d6"])
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_the_leaves_are_the_legal_actions_and_each_can_be_sent(fights, data):
    fight = data.draw(played(fights(), 16))
    for who in dict.fromkeys([*fight.next_actors(), *fight.off_turn_actors()]):
        menu = Menu(fight, who, Narrator(View.of(fight, fight.state[who].side)))
        items, legal = menu.items(), {json.dumps(fight.ruleset.codec.write(each)) for each in fight.legal_actions(who)}
        assert sorted(json.dumps(each["command"]) for each in leaves(items)) == sorted(legal)
        assert longest(items) <= ROWS
        target = data.draw(st.sampled_from(sorted(fight.state.combatants)))
        at_one = leaves(menu.items_at(target))
        assert {json.dumps(each["command"]) for each in at_one} <= legal
        assert {each.get("target") for each in at_one} <= {None, target, who}
        helped = [each for each in leaves(items) if "with" in each]
        drawn = [data.draw(st.sampled_from(some)) for some in (leaves(items), helped) if some]
        for leaf in filter(None, [*drawn, menu.again()]):
            for first in [None, *leaf.get("with", ())]:
                fork = fight.fork()
                if first:
                    fork.do(first["command"])
                assert fork.do(leaf["command"]).events


@pytest.mark.parametrize("scenario", [archmage, lambda: among_walls(whip())], ids=["300 spells", "40 combatants"])
def test_no_level_is_long_however_much_there_is(scenario):
    gm = table(**scenario())
    items, actions = gm("menu", actor="caster-0", whole=True)["items"], gm("actions", actor="caster-0")["actions"]
    assert longest(items) <= ROWS < len(leaves(items)) == sum(each["legal"] for each in actions)


def test_many_spells_are_parted_by_school():
    gm = table(
        mage(current_hp=1)
        | {"magic": {each: {"level": 15, "power": 8} for each in ("sorcerer", "conjurer", "priest")}},
        ogre(),
    )
    spells = next(each for each in gm("menu", actor="mira")["items"] if each["label"] == "Cast a spell")
    assert {each["label"] for each in spells["items"]} == {
        f"{each} spells" for each in ("Sorcerer", "Conjurer", "Wizard", "Priest")
    }


def grimoire():
    """Three spells at each of 15 levels: one for foes within 10 m, one that heals, and one of no use in a fight."""
    kinds = {
        "Dart": {"use": {"mp": 2, "power": 10, "range": 10}},
        "Mend": {"use": {"mp": 2, "power": 10, "heals": True}},
        "Latch": {"use": {"mp": 1}, "utility": True},
    }
    library = {
        f"{name} {level}": {"kind": "spell", "school": "ember", "level": level, "ja": f"{name}の術{level}", **keys}
        for level in range(15, 0, -1)
        for name, keys in kinds.items()
    }
    assert len(library) > FOLD_PAST
    sol = hero(mp=40, magic={"ember": {"level": 15, "power": 8}}, position=[0, 0])
    foes = [ogre(who, position=[x, 0]) for who, x in (("far", -40), ("ogre", 9), ("troll", -9))]
    return table(sol, hero("bren", current_hp=5, position=[0, 3]), *foes, options={"distances": True}, library=library)


def test_very_many_spells_are_one_item_each_which_opens_to_all_of_its_actions():
    gm = grimoire()
    menu = gm("menu", actor="mira", text=True)
    jsonschema.validate(menu, json_schema("MenuResult"))
    folded = {each["names"][0]: each for each in leaves(menu["items"]) if each.get("folded")}
    assert (len(folded), longest(menu["items"]) <= ROWS) == (45, True)
    dart, mend = folded["Dart 3"], folded["Mend 3"]
    assert (dart["names"], dart["cost"], dart["range"]) == (["Dart 3", "Dartの術3"], {"mp": 2}, 10)
    assert (dart["command"]["target"], dart["arguments"][0]["options"]) == ("ogre", ["ogre", "troll"])
    assert mend["command"]["target"] == "bren"
    opened = [leaf for name in folded for leaf in leaves(gm("menu", actor="mira", ability=name)["items"])]
    legal = [each["command"] for each in gm("actions", actor="mira")["actions"] if each["legal"]]
    assert [each["command"] for each in opened if each["command"] not in legal] == []
    assert len(opened) == sum(each["do"] == "cast" for each in legal)
    assert gm("menu", actor="mira", ability="Nothing")["items"] == []


def test_levels_share_a_shelf_in_order_and_utility_spells_are_put_aside():
    items = grimoire()("menu", actor="mira")["items"]
    spells = next(each for each in items if each["label"] == "Cast a spell")
    assert [each["label"] for each in spells["items"]] == [f"Level {a} – Level {min(15, a + 3)}" for a in (1, 5, 9, 13)]
    aside = {leaf.get("ability", "") for each in items if each.get("idle") for leaf in leaves_of(each)}
    assert aside - {""} == {f"Latch {level}" for level in range(1, 16)}


def test_the_usual_attack_comes_first_at_a_foe_and_is_then_offered_again():
    gm = table(hero(weapons=[sword(), whip()]), ogre(), dice="auto", seed=1)
    party, lash = gm.side("party"), SWORD | {"weapon": "whip", "aim": "head"}
    first = party("menu", actor="mira", target="ogre")
    assert (first["items"][0]["command"], first["again"], first["spent"]) == (SWORD, None, False)
    party("do", command=lash)
    gm("do", command=END_TURN)
    gm("do", command=END_TURN | {"actor": "ogre"})
    later = party("menu", actor="mira", target="ogre")
    assert later["items"][0]["command"] == later["again"]["command"] == lash
    gm("do", command={"do": "leave", "target": "ogre"})
    assert party("menu", actor="mira")["again"] is None


@pytest.mark.parametrize(
    ("sheet", "is_spent"), [({"feats": ["Power Strike"]}, True), ({"abilities": ["Beetleskin"], "mp": 9}, False)]
)
def test_a_turn_is_spent_once_nothing_of_use_is_left(sheet, is_spent):
    gm = table(hero(weapons=[sword()], **sheet), ogre(reputation=9), dice="auto", seed=1)
    gm("do", command={"do": "begin_turn", "actor": "mira"})
    assert not gm("menu", actor="mira")["spent"]
    gm("do", command=SWORD)
    assert gm("menu", actor="mira")["spent"] == is_spent


def test_a_spell_tells_its_cost_range_and_radius_and_whom_it_would_catch():
    cast = (
        mage(position=[0, 0]),
        hero("bren", position=[10, 1]),
        ogre(position=[10, 0]),
        ogre("far", position=[25, 0]),
    )
    gm = table(*cast, options={"distances": True})
    fireball = find(gm.side("party"), spell="Fireball", target="ogre")
    told = {key: fireball[key] for key in ("cost", "cost_text", "range", "radius", "target")}
    assert told == {"cost": {"mp": 8}, "cost_text": "8 MP", "range": 30, "radius": 3, "target": "ogre"}
    assert (sorted(fireball["catches"]), "Power 20" in fireball["summary"]) == (["bren", "ogre"], True)
    jsonschema.validate(gm("menu", actor="mira"), json_schema("MenuResult"))


def test_a_feat_is_offered_only_with_what_it_bears_on():
    feats = ["Power Strike", "Cover", "Metamagic: Time", "Metamagic: Targets"]
    gm = table(mage(feats=feats), hero("bren"), ogre(), ogre("troll"))

    def offered(**keys):
        return {each["command"]["feat"]: each for each in find(gm, **keys).get("with", ())}

    assert list(offered(**SWORD)) == ["Power Strike"]
    assert (list(offered(**BOLT)), offered(**BOLT)["Metamagic: Targets"]["reopens"]) == (["Metamagic: Targets"], True)
    assert offered(spell="Sleep")["Metamagic: Time"]["cost_text"] == "10 MP"
    assert not offered(spell="Fireball") and not offered(do="end_turn")


def test_metamagic_that_cannot_be_paid_for_is_not_offered():
    gm = table(mage(feats=["Metamagic: Time"], current_mp=9), ogre())
    assert "with" not in find(gm, spell="Sleep")


def test_an_aim_tells_its_penalty_but_not_a_strangers_own():
    gm = table(hero(), ogre(aim_penalties={"neck": -7}))
    assert find(gm, aim="neck")["note"] == "Accuracy -7"
    assert find(gm.side("party"), aim="neck")["note"] == "usually Accuracy -4"
    assert find(brawl(), "kara", aim="legs")["note"] == "-1D to hit"


def test_an_empty_gun_is_loaded_from_a_foes_menu():
    gun = sword(id="pistol", category="gun")
    gm = table(hero(mp=9, magic={"artificer": {"level": 2, "power": 4}}, weapons=[gun]), ogre())
    offered = {
        each["command"].get("spell"): each["command"]
        for each in leaves(gm("menu", actor="mira", target="ogre")["items"])
    }
    assert "Healing Bullet" not in offered
    gm("do", command=offered["Solid Bullet"])
    assert gm("menu", actor="mira", target="ogre")["items"][0]["label"] == "Attack ogre with pistol"


def test_a_d6_cure_waits_for_something_to_cure_and_a_turn_is_spent_after_the_free_move():
    gm = brawl()
    assert idle(gm, "kara") == ["Cast purge on kara"]
    gm("do", command={"do": "apply_condition", "target": "kara", "condition": "poisoned"})
    assert idle(gm, "kara") == []
    gm("do", command={"do": "cast", "actor": "kara", "spell": "purge"})
    assert not gm("menu", actor="kara")["spent"]
    gm("do", command=find(gm, "kara", do="move")["command"])
    assert gm("menu", actor="kara")["spent"]


def test_what_would_change_nothing_is_put_aside():
    gm = table(mage(abilities=["Beetleskin"]), hero("bren", current_hp=5), ogre())
    assert {"Use Cure Wounds on mira", "Make a Limited Move"} <= {*idle(gm)}
    assert not {"Use Cure Wounds on bren", "Use Beetleskin on mira"} & {*idle(gm)}
    assert "Use Cure Wounds on mira" not in [
        each["label"] for each in leaves(gm("menu", actor="mira", target="mira")["items"])
    ]
    gm("do", command=find(gm, ability="Beetleskin")["command"])
    assert "Use Beetleskin on mira" in idle(gm)


@pytest.mark.parametrize(("classes", "is_offered"), [({}, False), ({"sage": 1}, True)])
def test_a_known_foe_is_left_to_a_sage_who_may_find_its_weak_point(classes, is_offered):
    gm = table(hero(), hero("bren", classes=classes), ogre(reputation=5))
    gm("do", command={"do": "identify", "actor": "mira", "target": "ogre"})
    gm.answer([5, 5])
    assert ("Identify ogre" in [each["label"] for each in leaves(gm("menu", actor="bren")["items"])]) == is_offered


def test_a_second_tap_does_not_end_the_same_actors_next_turn():
    gm = table(hero())
    ending = find(gm, do="end_turn")
    for _ in range(2):
        gm("do", command=ending["command"], command_id=ending["command_id"])
    assert gm("view")["round"] == 2
    assert find(gm, do="end_turn")["command_id"] != ending["command_id"]


def test_a_menu_is_its_own_seats_and_has_nobody_hidden():
    party = table(mage(), hero("bren"), ogre(), ogre("lurker", hidden=True)).side("party")
    assert party.refusal("menu", actor="ogre") == "not_your_combatant"
    assert party.refusal("menu", actor="mira", actors=["bren"]) == "not_your_combatant"
    assert party.refusal("menu", actor="mira", target="lurker") == party.refusal("menu", actor="mira", target="nobody")
    assert "lurker" not in json.dumps(party("menu", actor="mira"))


def test_odds_come_in_words_that_fit():
    gm = table(mage(abilities=["Beetleskin"]), ogre())
    assert gm("odds", command=find(gm, ability="Beetleskin")["command"], text=True)["text"] == ""
    # Spellcasting 8 beats a fixed Willpower of 14 on 7 or more: 21 in 36.
    assert gm("odds", command=find(gm, spell="Sleep")["command"], text=True)["text"] == "works 58%"
    gm = brawl()
    punch = {"do": "attack", "actor": "kara", "target": "thug"}
    assert "wound levels" in gm("odds", command=punch, text=True)["text"]
    assert "点" not in gm("odds", command=punch, text=True, lang="ja")["text"]
    assert gm("odds", command=punch | {"do": "shove"}, text=True)["text"].startswith("works ")


@pytest.mark.parametrize(
    "typed", [{"do": "use", "ability": "全力攻撃"}, {"do": "cast", "spell": "エネルギー・ボルト", "target": "ogre"}]
)
def test_a_command_in_other_words_is_offered_again(typed):
    gm = table(mage(feats=["Power Strike", "Metamagic: Targets"]), ogre(), dice="auto", seed=1)
    for command in (typed | {"actor": "mira"}, END_TURN, END_TURN | {"actor": "ogre"}):
        gm("do", command=command)
    gm("do", command=gm("menu", actor="mira")["again"]["command"])

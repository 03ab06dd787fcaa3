"""Ranges and radii in a menu, whom its `targets` offer, and whom a command would catch."""

import pytest

from bolas.encounter import Refused
from bolas.replay import narrate
from tests.cast import fight, hero, ogre, section, sword
from tests.hosts.protocol.client import table

MAGIC = {"mp": 50, "magic": {"sorcerer": {"level": 6, "power": 9}}}
SOL = hero("sol", position=[0, 0], **MAGIC)
FIREBALL = {"do": "cast", "actor": "sol", "spell": "Fireball"}
HOWL = {"name": "Howl", "manual": True, "use": {"certain": True, "resist": "none", "range": 10}}


def board(*others):
    return table(SOL, *others, options={"distances": True})


def chances(preview):
    return {each["target"]: each["chance"] for each in preview["caught"]}


def test_an_action_says_its_range_and_radius_even_when_it_is_out_of_range():
    listed = board(ogre(position=[20, 0]))("actions", actor="sol")["actions"]
    by_name = {each["command"].get("spell") or each["command"].get("weapon"): each for each in listed}
    extents = {name: (each.get("range"), each.get("radius")) for name, each in by_name.items()}
    assert [extents[name] for name in ("Fireball", "Reaping Slash", "sword")] == [(30, 3), (10, None), (3, None)]
    assert [each["within"] for each in by_name["Fireball"]["arguments"] if each["kind"] == "point"] == [30]


def test_a_circle_catches_friend_and_foe_and_nothing_is_played():
    gm = board(ogre(position=[20, 3]), hero(position=[20, -2]), ogre("far", position=[20, 3.1]))
    before = gm("view")
    preview = gm.side("party")("preview", command=FIREBALL | {"centre": [20, 0]}, text=True)
    assert (chances(preview), preview["is_drawn"]) == ({"ogre": 1, "mira": 1}, False)
    assert preview["text"] == "It catches ogre, mira."
    assert gm("preview", command=FIREBALL | {"centre": [9, 9]})["caught"] == []
    assert gm("view") == before


def test_the_dice_pick_five_of_eight_sections():
    drake = ogre("drake", position=[20, 0], sections=[section("head"), section("tail")])
    preview = board(ogre(copies=6, position=[20, 0]), drake)("preview", command=FIREBALL | {"centre": [20, 0]})
    assert preview["is_drawn"]
    assert [each["chance"] for each in preview["caught"]] == [5 / 8] * 8
    assert preview["caught"][-1] == {"target": "drake", "section": "tail", "chance": 5 / 8}


def test_a_preview_is_refused_as_the_command_would_be():
    gm = board(ogre(position=[20, 0]))
    for command in (FIREBALL | {"centre": [31, 0]}, FIREBALL | {"target": "orc"}):
        assert gm.error("preview", command=command) == gm.error("do", command=command)
    assert gm.side("foes").refusal("preview", command=FIREBALL | {"target": "ogre"}) == "not_your_combatant"


def test_two_shots_into_a_skirmish_of_two_may_both_miss_either():
    darts = [sword(id=hand, hand=hand, thrown=True) for hand in ("left", "right")]
    scene = fight(hero("bren", area="rear", weapons=darts, feats=["Dual Wielding"]), hero(), ogre(), areas=True)
    catch = scene.encounter.preview(
        {"do": "attack", "actor": "bren", "target": "ogre", "weapon": "left", "then": {"weapon": "right"}}
    )
    assert catch.is_drawn
    assert {each.target: each.chance for each in catch.caught} == {"mira": 0.75, "ogre": 0.75}


@pytest.mark.parametrize(
    ("settings", "far", "offered"),
    [
        ({}, {}, {"sol", "mira", "ogre", "far"}),
        ({"areas": True}, {"area": "rear"}, {"sol", "mira", "ogre"}),
        ({"distances": True}, {"position": [0, 10.1]}, {"sol", "mira", "ogre"}),
    ],
)
def test_targets_offer_just_those_who_can_be_chosen(settings, far, offered):
    sol = SOL | {"area": "rear", "feats": ["Metamagic: Targets", "Precise Shot"]}
    scene = fight(sol, hero(position=[1, 1]), ogre(position=[9, 0]), ogre("far", **far), **settings)
    encounter = scene.when("declare_feat", "sol", feat="Metamagic: Targets").encounter
    slash = next(each for each in encounter.actions("sol", "cast") if each.command.spell == "Reaping Slash")
    assert set(slash.arguments[0].options) == offered
    for who in {"sol", "mira", "ogre", "far"}:
        command = FIREBALL | {"spell": "Reaping Slash", "targets": [who]}
        if who in offered:
            assert [each.target for each in encounter.preview(command).caught] == [who]
        else:
            with pytest.raises(Refused, match="range"):
                encounter.preview(command)


def test_a_manual_ability_may_be_at_nobody():
    cast = (ogre(position=[0, 0], unique_skills=[HOWL]), hero(position=[5, 0]), hero("far", position=[0, 11]))
    encounter = fight(*cast, first="foes", distances=True).encounter
    (howl,) = encounter.actions("ogre", "use")
    (targets,) = howl.arguments
    assert (targets.name, targets.low, set(targets.options)) == ("targets", 0, {"ogre", "mira"})
    assert (encounter.odds(howl.command).targets, encounter.preview(howl.command).caught) == ({}, ())
    encounter.do(howl.command)
    assert "ogre uses Howl." in narrate(encounter)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("preview", {"command": FIREBALL | {"centre": [20, 0]}}),
        ("preview", {"command": FIREBALL | {"target": "ogre-a"}}),
        ("preview", {"command": FIREBALL | {"spell": "Lightning", "target": "ogre-a"}}),
        ("preview", {"command": FIREBALL | {"target": "lurker"}}),
        *(
            ("say", {"line": line})
            for line in ("preview cast fireball at 20,0", "status", "status sol", "move 2m", "approach lurker")
        ),
    ],
)
def test_a_side_is_answered_as_if_the_hidden_were_not_there(method, params):
    seen = ogre(copies=5, position=[20, 0])
    twins = board(seen, ogre("lurker", hidden=True, position=[18, 0])), board(seen)
    one, other = (gm.side("party").reply(method, text=True, **params) for gm in twins)
    assert one == other
    assert chances(twins[0]("preview", command=FIREBALL | {"centre": [20, 0]}))["lurker"] == 5 / 6

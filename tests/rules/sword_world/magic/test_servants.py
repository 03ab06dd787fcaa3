"""Fairies, golems, daemons, and servants who are seized."""

from random import Random

import pytest

from bolas.encounter import Encounter
from bolas.hosts.simulation.policy import Skilled
from bolas.hosts.testing.scene import Scene
from bolas.replay import View
from tests.cast import hero, ogre, section
from tests.rules.sword_world.combat.test_riding import STEED, rider
from tests.rules.sword_world.kit import SEVEN, checked_fight, legal, mage, mistake, refusal

BODY = {"level": 3, "fortitude": 4, "willpower": 4, "sections": [section(hp=20, accuracy=9)]}
SPRITE = BODY | {"id": "sprite", "classification": "fairy", "element": "fire"}
GOLEM = BODY | {"id": "golem", "classification": "construct"}
SPIT = {"name": "Spit", "use": {"certain": True, "resist": "none", "do": [{"harm": 3}]}}
CHART = ["attack", "attack", "Spit", "nothing", "Howls at the moon", "attack"]
IMP = BODY | {"id": "imp", "classification": "daemon", "unique_skills": [SPIT], "chart": CHART}


def caster(level, *schools, **changes):
    return mage(**{"level": level, "magic": {each: {"level": level, "power": 12} for each in schools}, **changes})


def test_a_fairy_costs_a_stone_stays_three_rounds_and_takes_the_fairy_magic():
    scene = checked_fight(caster(2, "fairy_tamer", servants=[SPRITE], mana_stones=[3, 7]), hero(), ogre())
    scene.cast("Summon Fairy").then("sol", mp=36, mana_stones=[3]).then("sol-sprite", owner="sol", hp=20)
    assert refusal(scene.end_turns("sol"), "end_turn", "mira")[0] == "servant_comes_next"
    assert not legal(scene.until("sol"), "sol", "cast")
    scene.until("sol", 2).when("begin_turn", "sol").then("sol-sprite", turn="gone")
    assert refusal(scene, "cast", "sol", spell="Summon Fairy")[0] == "needs_a_stone"


@pytest.mark.parametrize("own", [{}, {"servants": [SPRITE], "contracts": ["earth", "water", "wind", "light"]}])
def test_with_no_fitting_sheet_a_stand_in_comes_and_the_gm_is_told(own):
    scene = checked_fight(caster(4, "fairy_tamer", mana_stones=[5], **own), ogre()).cast("Summon Fairy II")
    assert scene.events("reminded") and scene.encounter.state["sol-fairy"].sheet.level == 5
    assert [each["id"] for each in scene.then("sol", mp=30).encounter.carry("party").combatants] == ["sol"]


def test_a_golem_acts_right_after_its_maker_unless_they_have_marionette():
    golem = GOLEM | {"abilities": [{"name": "HP Enhancement", "value": 15}], "initiative": 30}
    scene = checked_fight(caster(3, "conjurer", servants=[golem]), ogre()).then("sol-golem", hp=35)
    assert refusal(scene, "end_turn", "sol-golem")[0] == "owner_comes_first"
    checked_fight(caster(5, "conjurer", servants=[golem], feats=["Marionette"]), ogre()).end_turns("sol-golem", "sol")


def test_an_instant_golem_is_the_one_named_at_its_own_cost():
    waiting = [GOLEM | {"joins": False, "call_mp": 8}, GOLEM | {"id": "big", "level": 9, "joins": False}]
    scene = checked_fight(caster(4, "sorcerer", "conjurer", servants=waiting), ogre())
    assert refusal(scene, "cast", "sol", spell="Instant Golem", servant="big")[0] == "cannot_call"
    assert mistake(scene, "cast", "sol", spell="Instant Golem", servant="bog")[1] == "servant"
    scene.cast("Instant Golem", servant="golem").then("sol", mp=32).then("sol-golem", hp=20)


def with_an_imp(level=3, **changes):
    scene = checked_fight(caster(level, "warlock", servants=[IMP], **changes), ogre(), typed_dice=False)
    assert refusal(scene, "use", "sol", ability="Summon Daemon")[0] == "not_now"
    scene.when("use", "sol", ability="Open Gate").when("use", "sol", ability="Summon Daemon").then("sol", mp=34)
    assert refusal(scene, "use", "sol", ability="Summon Daemon")[0] == "not_now"
    return scene


def read(scene, *faces, choice="obey"):
    return scene.end_turns("sol").when(
        "begin_turn", "sol-imp", dice={"daemon_chart": list(faces)}, choose={"daemon_chart": choice}
    )


def may_do(scene):
    return [do for do in ("attack", "use") if legal(scene, "sol-imp", do)]


@pytest.mark.parametrize(("face", "may"), [(1, ["attack"]), (3, ["use"]), (4, []), (5, ["attack", "use"])])
def test_a_daemon_is_held_to_the_row_rolled(face, may):
    scene = read(with_an_imp(), face)
    assert may_do(scene) == may and bool(scene.events("reminded")) == (face == 5)


def test_a_row_is_cancelled_for_the_daemons_level_or_rolled_again_once():
    assert may_do(read(with_an_imp(), 1, choice="cancel").then("sol", mp=31)) == []
    scene = read(with_an_imp().when("cast", "sol", spell="Re-Command"), 4, 3, choice="reroll")
    assert may_do(scene.then("sol", mp=30, effects=[])) == ["use"]


def test_splinter_gives_a_second_row():
    scene = read(
        Scene(with_an_imp(7).encounter.fork(scripted_dice=True)).when(
            "cast", "sol", spell="Splinter", dice={"casting": SEVEN}
        ),
        3,
        3,
        choice=["obey", "obey"],
    )
    for _ in range(2):
        scene.when("use", "sol-imp", ability="Spit", target="ogre")
    assert may_do(scene.then("ogre", hp=54)) == []


def test_in_metal_armor_the_gate_takes_the_major_action():
    assert not legal(with_an_imp(metal_armor=True), "sol", "attack")
    assert legal(with_an_imp(), "sol", "attack")


def test_banishing_gives_the_mp_back_only_if_it_succeeds():
    scene, banish = with_an_imp().win(), {"ability": "Banish Daemon", "target": "sol-imp"}
    scene.when("use", "sol", **banish, dice={"casting": [1, 2]}).then("sol", mp=34)
    scene.when("use", "sol", **banish, dice={"casting": [5, 6]}).then("sol", mp=40).then("sol-imp", turn="gone")


def test_a_swap_brings_a_daemon_one_level_higher():
    scene = with_an_imp(12).cast("Daemon Swap").then("sol-imp", turn="gone").then("sol", mp=27)
    assert scene.encounter.state["sol-daemon"].sheet.level == 4


def test_command_beats_willpower_and_four_and_lasts_six_rounds():
    def begin():
        return checked_fight(caster(10, "conjurer"), ogre("bones", undead=True, area="rear"), ogre(), areas=True)

    assert refusal(begin(), "cast", "sol", spell="Command", target="ogre")[0] == "not_on_them"
    begin().cast("Command", "bones", dice={"casting": [3, 3]}).then("bones", owner=None)
    scene = begin().cast("Command", "bones", dice={"casting": SEVEN})
    scene.then("bones", owner="sol", side="party", area="enemy_rear").end_turns("sol", "ogre", "sol")
    assert scene.encounter.next_actors() == ["bones"]
    assert [each["id"] for each in scene.encounter.carry("foes").combatants] == ["bones", "ogre"]
    scene.until("sol", 5).when("begin_turn", "sol").then("bones", owner=None, side="foes", area="rear")


def test_dark_soul_borrows_the_fallen_for_one_turn():
    scene = checked_fight(caster(7, "warlock"), ogre("felled", vitality="unconscious"), ogre())
    scene.cast("Dark Soul", "felled").end_turns("sol").then("felled", side="party", vitality="conscious")
    scene.end_turns("felled").then("felled", side="foes")


def test_a_familiars_mp_serves_when_its_owners_runs_out():
    cat = GOLEM | {"id": "cat", "familiar": True, "mp": 7}
    scene = checked_fight(caster(4, "sorcerer", servants=[cat], current_mp=2), ogre())
    scene.cast("Energy Bolt", "ogre", dice={"damage": SEVEN}).then("sol", mp=0).then("sol-cat", mp=4)


def test_whoever_seizes_another_is_asked_for_their_dice():
    cast = [caster(10, "conjurer"), ogre("bones", undead=True), ogre()]
    encounter = Encounter.start("sw2.0", cast, options={"monster_rolls": "rolled"}, first="party", manual=True)
    encounter.do(
        {"do": "cast", "actor": "sol", "spell": "Command", "target": "bones"},
        dice={"casting": [6, 6], "resist": [1, 2]},
    )
    for who in ("sol", "ogre", "sol"):
        encounter.do({"do": "end_turn", "actor": who})
    encounter.do({"do": "attack", "actor": "bones", "target": "ogre"})
    assert View.of(encounter, "party").prompt(encounter.prompt)["dice"] == 2


def test_skilled_play_opens_the_gate_charges_and_orders_the_mount():
    cast = [rider("Charge", area="rear"), caster(3, "warlock", servants=[IMP], weapons=[]), ogre(copies=2)]
    encounter = Encounter.start("sw2.0", cast, options={"areas": True}, first="party", seed=1)
    policy, random, given = Skilled(), Random(1), set()
    while encounter.state.side == "party":
        if prompt := encounter.prompt:
            encounter.answer(prompt.seq, choice := policy.answer(encounter, prompt, random))
            assert choice != "cancel"
        else:
            encounter.do(command := policy.command(encounter, encounter.next_actors()[0], random))
            given.add((command.actor, getattr(command, "ability", None) or command.do))
    assert given >= {("sol", "Summon Daemon"), ("mira", "declare_feat"), ("mira", "attack"), (STEED, "attack")}

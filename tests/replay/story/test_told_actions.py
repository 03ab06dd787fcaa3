"""How the narration names a GM's command, and an action that is undone, redone or voided."""

import pytest

from bolas.encounter import Encounter, limits
from bolas.hosts.testing import given
from bolas.replay import View, narrate
from bolas.replay.story.narration import Narrator
from tests.cast import fight, hero, ogre
from tests.replay.viewed_fights import neck_hold

ATTACK = "Mira's action “Attack Ogre with whip, aiming at the neck”"


def brawl():
    brawlers = ({"id": who, "side": who, "brawn": "3D", "finesse": "2D"} for who in ("kara", "thug"))
    return given("d6", *brawlers, seed=1)


def told(scene, **settings):
    return [line.strip() for line in narrate(scene.encounter, **settings).splitlines()]


def streamed(scene, viewer="gm"):
    """Tell a log as `bolas replay` does, with no encounter to look back into."""
    head = scene.encounter.head
    narrator = Narrator(View(head.ruleset, head.sheets, viewer))
    return [text for _, _, text in narrator.outline(scene.encounter.events())]


def test_a_gm_command_without_a_reason_says_what_it_does():
    scene = neck_hold().when("displace", target="ogre").when("end_fight")
    for viewer in ("gm", "party"):
        assert [line for line in told(scene, viewer=viewer) if "GM" in line] == [
            "GM: Move Ogre by force",
            "GM: End the fight",
        ]
    assert "GM: Ogreを強制的に移動させる" in told(scene, language="ja")


def test_a_reason_is_told_as_it_was_written():
    assert "GM: a gust" in told(neck_hold().when("displace", target="ogre", reason="a gust"))


def test_a_side_is_not_told_arguments_that_it_may_not_see():
    scene = brawl().when("apply_condition", target="thug", condition="muted")
    assert "GM: Make thug Muted" in told(scene)
    assert "GM: a ruling on thug" in told(scene, viewer="kara")


@pytest.mark.parametrize("tell", [told, streamed])
def test_undo_and_redo_name_the_action(tell):
    scene = neck_hold().when("displace", target="ogre")
    for step in (scene.encounter.undo, scene.encounter.undo, scene.encounter.redo):
        step()
    assert tell(scene)[-3:] == [
        "The GM's ruling “Move Ogre by force” is taken back.",
        f"{ATTACK} is taken back.",
        f"{ATTACK} is restored.",
    ]
    assert tell(scene, viewer="foes")[-1] == "Mira's action “Attack Ogre” is restored."


def test_an_undo_is_named_to_someone_who_did_not_hear_the_action():
    scene = neck_hold()
    before = scene.encounter.seq
    scene.encounter.undo()
    assert told(scene, after=before) == [f"{ATTACK} is taken back."]
    assert told(scene, after=before, language="ja") == ["Miraの行動「whipでOgreを攻撃、首狙い」を取り消した。"]


def test_a_stream_names_an_action_as_far_back_as_undo_reaches():
    scene = fight().when("displace", target="ogre")
    for _ in range(limits.UNDO_DEPTH - 1):
        scene.when("displace", target="mira")
    for _ in range(limits.UNDO_DEPTH):
        scene.encounter.undo()
    assert streamed(scene)[-1] == "The GM's ruling “Move ogre by force” is taken back."


def test_a_side_is_told_a_target_number_when_it_sees_every_term():
    scene = brawl().when("attack", "kara", target="thug", choose={"defense": "none"})
    (line,) = (each for each in told(scene) if each.startswith("Target number"))
    assert line in told(scene, viewer="kara")
    assert "?" not in line


def test_a_target_number_that_is_another_sides_roll_stays_hidden():
    scene = brawl().when("attack", "kara", target="thug", choose={"defense": "dodge"})
    assert any(each.startswith("Target number for the attack: ? =") for each in told(scene, viewer="kara"))


@pytest.mark.parametrize("reason", ["The GM's ruling", "GMの裁定"])
def test_a_reason_that_says_nothing_gives_way_to_what_was_done(reason):
    fight = Encounter.start("sw2.0", [hero(), ogre()], first="party")
    fight.do({"do": "set_posture", "target": "mira", "posture": "prone", "reason": reason})
    assert "GM: Make mira prone" in narrate(fight)


def test_the_party_is_told_why_a_foe_is_hurt_as_its_turn_ends():
    fight = Encounter.start("sw2.0", [hero(), ogre()], first="foes", seed=1)
    fight.do({"do": "add_binding", "target": "ogre", "location": "neck", "reason": "A snare."})
    fight.do({"do": "end_turn", "actor": "ogre"})
    assert "The binding on ogre's neck chokes them.\n    ogre takes" in narrate(fight, viewer="party")


def test_a_sweep_and_standing_up_are_told_as_deeds():
    cast = [{"id": "kara", "side": "party", "brawn": "9D"}, {"id": "thug", "side": "foes", "brawn": "1D"}]
    fight = Encounter.start("d6", [each | {"finesse": "1D", "armor": 90} for each in cast], seed=1)
    for do in ("declare", "grapple", "attack", "sweep", "end_turn"):
        keys = {"declare": {"actions": 2}, "grapple": {"target": "thug"}, "attack": {"target": "thug"}}.get(do, {})
        fight.do({"do": do, "actor": "kara", **keys}, choose={})
    assert "kara sweeps the opponent off their feet.\n    thug falls prone." in narrate(fight, viewer="foes")
    fight.do({"do": "set_posture", "target": "thug", "posture": "standing", "reason": "A hand up."})
    assert narrate(fight).endswith("thug stands up.")

"""Healing once the fight is over, whose action a skill takes, and named targets that a draw leaves out."""

from tests.cast import hero, ogre, section
from tests.rules.sword_world.magic.kit import fight, gun, mage


def over(*party):
    return fight(*party, ogre()).when("end_fight", winner="party")


def test_several_can_be_cured_after_the_fight_with_no_declaration():
    scene = over(mage(mp=10, feats=["Metamagic: Targets"]), hero(current_hp=1), hero("bren", current_hp=1))
    scene.when(
        "cast", "sol", spell="Cure Wounds", targets=["mira", "bren"], dice={"casting": [3, 4], "damage": [1, 1, 1, 1]}
    )
    scene.then("sol", mp=10 - 2 * 3)


def test_a_healing_bullet_can_be_fired_after_the_fight_but_no_other_attack_made():
    magic = {"artificer": {"level": 2, "power": 5}}
    scene = over(mage(magic=magic, weapons=[gun()]), hero(current_hp=1))
    scene.when("cast", "sol", spell="Healing Bullet").refuses("fight_over", "attack", "mira", target="ogre")
    # Power 0 on a 7 is 2.
    scene.when("attack", "sol", target="mira", dice={"accuracy": [3, 4], "damage": [3, 4]}).then("mira", hp=1 + 2 + 5)
    scene.refuses("fight_over", "attack", "sol", target="ogre")


def test_a_whole_monsters_skill_takes_the_action_of_a_section_with_no_attack():
    sections = [section("head", uses="head"), section("trunk", accuracy=None)]
    scene = fight(hero(), ogre(sections=sections, abilities=["Petrifying Gaze"]), first="foes")
    scene.when("use", "ogre", ability="Petrifying Gaze", target="mira", dice={"resist": [6, 6]})
    scene.when("attack", "ogre", target="mira", section="head", dice={"evasion": [6, 6]}).then("mira", hp=40)


def test_a_named_target_whom_the_draw_leaves_out_is_told():
    scene = fight(mage(area="rear"), ogre(copies=6), areas=True)
    # The first of those left is always A, and no die picks the first.
    scene.when("cast", "sol", spell="Spark", target="ogre-a", dice={"stray": [2, 2, 2, 4, 6], "casting": [1, 1]})
    assert [each.target for each in scene.encounter.events() if getattr(each, "cause", "") == "not_drawn"] == ["ogre-a"]

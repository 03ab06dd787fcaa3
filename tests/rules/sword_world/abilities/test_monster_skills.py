"""Monster skills and classifications."""

import pytest

from bolas.encounter import InvalidInput
from tests.cast import fight, hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    AXE,
    BOW,
    EVADED,
    HIT,
    MISS,
    STRUCK,
    all_seen_by,
    beast,
    bind,
    check,
    checked_fight,
    drake,
    gm,
    lash,
    legal,
    mira,
    named,
    warned,
)

MACE = sword(id="mace", category="mace")
CRITICAL = [5, 5, 1, 2]
FIERY = sword(element="fire")


@pytest.mark.parametrize(
    ("skill", "weapon", "dice", "dealt"),
    [
        ("Fire Immunity", FIERY, [3, 4], 0),
        ("炎無効", FIERY, [3, 4], 0),
        ("Water/Ice Immunity", FIERY, [3, 4], 8),
        ({"name": "Element Immunity", "value": "fire"}, FIERY, [3, 4], 0),
        ({"name": "Element Immunity", "element": "wind"}, FIERY, [3, 4], 8),
        ("炎に弱い", FIERY, [3, 4], 11),
        ({"name": "Fire Vulnerability", "value": 5}, FIERY, [3, 4], 13),
        ({"name": "Vulnerability", "value": "炎"}, FIERY, [3, 4], 11),
        ({"name": "Vulnerability", "element": "fire", "value": 2}, FIERY, [3, 4], 10),
        ("Fire Vulnerability", sword(), [3, 4], 8),
        ("通常武器無効", sword(), [3, 4], 0),
        ("Normal Weapon Immunity", BOW, [3, 4], 0),
        ("Normal Weapon Immunity", sword(silver=True), [3, 4], 8),
        ("Normal Weapon Immunity", sword(magic=True), [3, 4], 8),
        ("Normal Weapon Immunity", sword(magic_damage=True), [3, 4], 12),
        ("機械の身体", AXE, [5, 5], 11),
        ("Bone Body", BOW, [5, 5], 11),
        ("Bone Body", MACE | {"edged": True}, [5, 5], 11),
        ("骨の身体", MACE, CRITICAL, 12),
        ("Tough Skin", MACE, [3, 4], 5),
        ("Tough Skin", AXE, [3, 4], 8),
        ({"name": "Mana Coating", "value": 5}, sword(magic_damage=True), [3, 4], 7),
        ({"name": "Mana Coating", "value": 5}, AXE, [3, 4], 8),
    ],
)
def test_skills_that_change_the_damage_taken(play, skill, weapon, dice, dealt):
    assert warned(beast(skill)) == []
    scene = play(mira(weapons=[weapon]), beast(skill)).when(
        "attack", "mira", target="ogre", dice=HIT | {"damage": dice}
    )
    is_changed = dealt != (12 if weapon.get("magic_damage") or dice == CRITICAL else 8)
    assert bool(named(scene.then("ogre", hp=60 - dealt))) == is_changed


@pytest.mark.parametrize(
    ("sheet", "immune"),
    [
        ({"classification": "undead"}, ["poison", "disease"]),
        ({"classification": "アンデッド", "abilities": ["精神効果無効"]}, ["poison", "disease", "psychic"]),
        ({"classification": "construct"}, ["poison", "disease", "psychic"]),
        ({"classification": "magitech"}, ["poison", "disease", "psychic"]),
        ({"classification": "fairy", "element": "fire"}, ["fire"]),
        ({"classification": "plant"}, []),
        ({"classification": "daemon", "abilities": ["毒無効", "Disease Immunity"]}, ["poison", "disease"]),
    ],
)
def test_what_a_classification_is_immune_to(play, sheet, immune):
    scene = play(mira(), ogre(**sheet))
    for element in ("poison", "disease", "psychic", "fire"):
        gm(scene, "apply_damage", "ogre", amount=3, kind="magic", element=element)
        assert scene.events("damage_taken")[0].amount == (0 if element in immune else 3)


@pytest.mark.parametrize(("race", "terms"), [("runefolk", [("Fairy", -4)]), ("tabbit", [])])
def test_runefolk_cannot_see_fairies(play, race, terms):
    scene = play(mira(race=race), ogre(classification="fairy")).when("attack", "mira", target="ogre", dice=MISS)
    assert named(scene, "accuracy") == terms


@pytest.mark.parametrize(
    ("skill", "name", "bonus"), [("飛行", "Flight", 1), ("飛翔", "Flight", 1), ("飛翔Ⅱ", "Flight II", 2)]
)
def test_flight_helps_in_melee_only(play, skill, name, bonus):
    scene = play(mira(weapons=[sword(), BOW]), beast(skill), first="foes")
    assert named(scene.when("attack", "ogre", target="mira", dice=EVADED), "accuracy") == [(name, bonus)]
    assert named(scene.end_turns("ogre").when("attack", "mira", target="ogre", dice=MISS), "evasion") == [(name, bonus)]
    scene.end_turns("mira", "ogre").when("attack", "mira", target="ogre", weapon="bow", dice=MISS)
    assert named(scene, "evasion") == []


@pytest.mark.parametrize("entry", ["Flight", {"name": "Flight", "section": "wing"}])
@pytest.mark.parametrize(
    "ground",
    [
        lambda scene: lash(scene, "special", target_section="wing"),
        lambda scene: gm(scene, "apply_damage", "ogre", section="wing", amount=20),
    ],
)
def test_t24_flight_is_lost_with_a_bound_or_fallen_wing_and_nothing_else_is(play, entry, ground):
    scene = play(mira(weapons=[whip()]), drake(entry), first="foes")
    assert named(scene.when("attack", "ogre", target="mira", dice=EVADED), "accuracy") == [("Flight", 1)]
    ground(scene.end_turns("ogre")).end_turns("mira")
    for each in (each for each, hp in scene.status("ogre")["sections"].items() if hp > 0):
        assert (
            check(scene.when("attack", "ogre", section=each, target="mira", dice=EVADED), "accuracy")
            == "fixed 7, accuracy 7"
        )


def test_an_obstacle_shields_a_section_until_its_guard_falls(play):
    obstacle = {"name": "攻撃障害", "value": 4, "section": "head", "guard": "body"}
    scene = play(mira(weapons=[sword(), BOW]), drake(obstacle))

    def evasion(at, weapon):
        terms = named(
            scene.when("attack", "mira", target="ogre", target_section=at, weapon=weapon, dice=MISS), "evasion"
        )
        scene.end_turns("mira", "ogre")
        return terms

    assert evasion("head", "sword") == [("Attack Obstacle", 4)]
    assert evasion("body", "sword") == []
    gm(scene, "apply_damage", "ogre", section="body", amount=99)
    assert evasion("head", "sword") == []


def test_an_impossible_obstacle_refuses_melee_only(play):
    obstacle = {"name": "Attack Obstacle", "value": "Impossible", "ranged": 2, "section": "head", "guard": "body"}
    scene = play(mira(weapons=[sword(), BOW]), drake(obstacle))
    assert [each.weapon for each in legal(scene, "mira", "attack") if each.target_section == "head"] == ["bow"]
    scene.refuses("out_of_reach_behind", "attack", "mira", target="ogre", target_section="head")
    scene.when("attack", "mira", target="ogre", target_section="head", weapon="bow", dice=MISS)
    assert named(scene, "evasion") == [("Attack Obstacle", 2)]


@pytest.mark.parametrize(
    ("skills", "rolls", "is_free"),
    [
        (["２回攻撃"], [EVADED, STRUCK], False),
        (["Triple Attack"], [STRUCK, EVADED, EVADED], False),
        (["Double Attack", "Twin Strike"], [STRUCK, STRUCK], True),
        (["連続攻撃"], [EVADED], False),
        (["Continuous Attack", "Twin Strike"], [STRUCK, STRUCK], False),
        (["連続攻撃Ⅱ"], [STRUCK, EVADED], False),
        (["Continuous Attack II"], [STRUCK, STRUCK, STRUCK], False),
        ([{"name": "複数回行動", "value": 3}], [EVADED] * 3, True),
        (["Multiple Actions"], [EVADED] * 2, True),
    ],
)
def test_how_many_attacks_a_monster_makes(play, skills, rolls, is_free):
    scene = play(mira(), hero("bram"), beast(*skills), first="foes").when(
        "attack", "ogre", target="mira", dice=rolls[0]
    )
    for dice in rolls[1:]:
        assert [each.target for each in legal(scene, "ogre", "attack")] == ["mira", "bram"][: 1 + is_free]
        scene.when("attack", "ogre", target="mira", dice=dice)
    assert legal(scene, "ogre", "attack") == []


@pytest.mark.parametrize("skill", ["Double Attack", "Multiple Actions"])
def test_one_sections_further_attack_waits_for_the_others(play, skill):
    scene = play(mira(), drake({"name": skill, "section": "body"}), first="foes")
    for each in ("body", "head", "wing", "body"):
        scene.when("attack", "ogre", section=each, target="mira", dice=EVADED)
    assert legal(scene, "ogre", "attack") == []


@pytest.mark.parametrize(("dice", "terms"), [([4, 5], []), ([5, 5], [("Painful Strike", 6)])])
def test_painful_strike(play, dice, terms):
    scene = play(mira(), beast("痛恨撃"), first="foes").when(
        "attack", "ogre", target="mira", dice=STRUCK | {"damage": dice}
    )
    assert named(scene) == terms


@pytest.mark.parametrize(("hp", "after"), [(40, 49), (55, 60)])
def test_bloodsucking_heals_what_got_through(play, hp, after):
    scene = play(mira(), beast("吸血", sections=[section(current_hp=hp)]), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK).then("ogre", hp=after)


def test_regeneration_heals_each_standing_section_as_the_round_ends(play):
    scene = play(mira(), drake({"name": "再生", "value": 5}))
    for each, amount in (("head", 3), ("body", 20), ("wing", 10)):
        gm(scene, "apply_damage", "ogre", section=each, amount=amount, kind="magic")
    scene.end_turns("mira").then("ogre", hp=97).end_turns("ogre").then(
        "ogre", sections={"head": 60, "body": 45, "wing": 0}
    )


@pytest.mark.parametrize(
    ("entry", "dice", "hp"),
    [
        ({"value": 5}, {"resist": [4, 4]}, 31),
        ({"value": 5}, {"resist": [3, 4]}, 26),
        ({"value": 5, "standard_value": 3}, {"resist": [1, 2]}, 31),
        ({"damage": "2d+1"}, {"resist": [1, 2], "damage": [3, 4, 2, 2]}, 26),
    ],
)
def test_poison_follows_a_hit_unless_it_is_resisted(play, entry, dice, hp):
    scene = play(mira(), beast({"name": "毒", **entry}, "Double Attack"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=EVADED)
    scene.when("attack", "ogre", target="mira", dice=STRUCK | dice).then("mira", hp=hp)


@pytest.mark.parametrize(("own", "dice", "evasion"), [([], {"resist": [1, 2]}, 5), (["Poison Immunity"], {}, 7)])
def test_a_paralyzing_poison_lasts_a_while(play, own, dice, evasion):
    entry = {"name": "Paralyzing Poison", "standard_value": 6}
    assert warned(beast(entry)) == []
    scene = play(mira(abilities=own), beast(entry), first="foes").when(
        "attack", "ogre", target="mira", dice=STRUCK | dice
    )
    for _ in range(6):
        scene.then("mira", evasion=evasion).end_turns("ogre", "mira")
    scene.end_turns("ogre").then("mira", evasion=7)


BREATH = {"name": "ブレス", "value": 6, "element": "fire", "area": 2, "standard_value": 7, "section": "head"}


def test_a_breath_is_halved_by_fortitude_and_sits_a_turn_out(play):
    scene = play(mira(), hero("bram"), hero("pia"), drake(BREATH), first="foes")
    scene.refuses("too_many_sections", "use", "ogre", ability="Breath", targets=["mira", "bram", "pia"])
    dice = {"resist": {"mira": [3, 4], "bram": [3, 3]}, "damage": [3, 4, 6, 6]}
    scene.when("use", "ogre", ability="Breath", targets=["mira", "bram"], dice=dice).then("mira", hp=33).then(
        "bram", hp=22
    )
    assert {each.section for each in legal(scene, "ogre", "attack")} == {"body", "wing"}
    scene.end_turns("ogre", "mira", "bram", "pia").refuses(
        "cooling_down", "use", "ogre", ability="Breath", target="pia"
    )
    assert legal(scene.end_turns("ogre", "mira", "bram", "pia"), "ogre", "use")


def test_t17_a_bound_head_hinders_a_breath_and_a_bound_neck_stops_it(play):
    scene = bind(play(mira(), drake(BREATH), first="foes"), "ogre", "head", section="head")
    scene.when("use", "ogre", ability="Breath", target="mira", dice={"resist": [2, 3], "damage": [3, 4]}).then(
        "mira", hp=33
    )
    scene = bind(play(mira(), drake(BREATH), first="foes"), "ogre", "neck", section="head")
    scene.refuses("neck_bound", "use", "ogre", ability="Breath", target="mira")


@pytest.mark.parametrize(
    ("skill", "pace", "hp", "posture"),
    [
        ("弓", None, 31, "standing"),
        ("銃撃", None, 27, "standing"),
        ("突撃", "normal", 31, "standing"),
        ("Knockdown Charge", "normal", 31, "prone"),
    ],
)
def test_skills_that_meet_evasion(play, skill, pace, hp, posture):
    scene = play(mira(), beast({"name": skill, "value": 6}), first="foes")
    if pace:
        scene.refuses("needs_a_run", "use", "ogre", ability=skill, target="mira")
    for dice in ({"evasion": [3, 4]}, STRUCK):
        if pace:
            scene.when("move", "ogre", pace=pace)
        scene.when("use", "ogre", ability=skill, target="mira", dice=dice).end_turns("ogre", "mira")
    scene.then("mira", hp=hp, posture=posture)


def test_tail_sweep_takes_five_and_rests_a_round(play):
    party = [f"hero{number}" for number in range(6)]
    scene = play(*map(hero, party), beast("テイルスイープ"), first="foes").when(
        "declare_feat", "ogre", feat="Tail Sweep"
    )
    scene.refuses("too_many_sections", "attack", "ogre", targets=party)
    scene.when("attack", "ogre", targets=party[:5], dice={"evasion": [1, 2] * 4 + [5, 6], "damage": [3, 4] * 4})
    assert [scene.status(each)["hp"] for each in party] == [31] * 4 + [40] * 2
    scene.end_turns("ogre", *party).refuses("cooling_down", "declare_feat", "ogre", feat="Tail Sweep")
    scene.end_turns("ogre", *party).when("declare_feat", "ogre", feat="Tail Sweep")


def test_multiple_declarations(play):
    scene = play(mira(), beast("複数宣言", "All-Out Attack", feats=["Power Strike", "Aimed Attack"]), first="foes")
    scene.when("declare_feat", "ogre", feat="Power Strike").when("declare_feat", "ogre", feat="All-Out Attack")
    scene.refuses("already_declared", "declare_feat", "ogre", feat="Aimed Attack")
    scene.when("attack", "ogre", target="mira", dice=STRUCK).then("mira", hp=19).then("ogre", evasion=0)


def test_t68_attitude_control_loses_a_tug_of_war_standing(play):
    scene = bind(play(mira(weapons=[whip()]), beast("姿勢制御")), "ogre", "torso", "mira")
    scene.when("tug_of_war", "mira", target="ogre", dice={"tug": [6, 6]}).then("ogre", posture="standing")


def test_a_creature_of_the_water_is_clumsy_on_land(play):
    scene = play(mira(), beast("水中特化")).then("ogre", evasion=3)
    gm(scene, "submerge", "ogre").then("ogre", evasion=5, breathing="breathing")


def test_an_unseen_monster_is_hard_to_hit(play):
    scene = play(mira(), beast("透明")).when("attack", "mira", target="ogre", dice={"accuracy": [4, 4]})
    assert named(scene, "accuracy") == [("Invisible", -4)]


def test_petrifying_adds_up(play):
    scene = play(mira(), beast("石化の視線"), first="foes")
    for evasion in (6, 5):
        scene.when("use", "ogre", ability="Petrifying Gaze", target="mira", choice="evasion", dice={"resist": [1, 2]})
        scene.then("mira", evasion=evasion).end_turns("ogre", "mira")


@pytest.mark.parametrize(("weapon", "found"), [(sword(), "Hide"), (FIERY, "Ash")])
def test_fire_spoils_delicate_loot_once(play, weapon, found):
    loot = [{"roll": "2-4", "item": "Dust"}, {"roll": "5-6", "item": "Ash"}, {"roll": "7+", "item": "Hide"}]
    scene = play(mira(weapons=[weapon]), beast("繊細な戦利品", loot=loot, sections=[section(hp=16)]))
    scene.when("attack", "mira", target="ogre", dice=HIT).end_turns("mira", "ogre")
    scene.when("attack", "mira", target="ogre", dice=HIT).when("loot", "mira", target="ogre", dice={"loot": [3, 4]})
    scene.then("mira", items={found: 1})


def test_a_monster_changes_fate(play):
    scene = play(mira(), beast("運命変転"), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK | {"damage": [1, 2]}, choose={"change_fate": "damage"})
    scene.then("mira", hp=40 - (11 + 6 - 4))


def test_a_side_learns_a_skill_by_meeting_it_or_identifying_the_monster(play):
    skills = ["Flight", "Double Attack", "Fire Immunity", "Painful Strike", "Tail Sweep", "Hug", "Bloodsucking"]
    foe = beast(*skills, {"name": "Regeneration", "value": 3}, BREATH | {"section": "body"}, reputation=5)
    skills += ["Regeneration", "Breath"]
    scene = play(mira(knowledge=3), foe).when("attack", "mira", target="ogre", dice=HIT).end_turns("mira")
    scene.when("attack", "ogre", target="mira", dice=EVADED)
    assert [each for each in skills if each in all_seen_by(scene, "party")] == []
    scene.end_turns("ogre")
    assert [each for each in skills if each in all_seen_by(scene, "party")] == ["Regeneration"]
    scene.when("identify", "mira", target="ogre", dice={"knowledge": [3, 3]})
    assert [each for each in skills if each not in all_seen_by(scene, "party")] == []


@pytest.mark.parametrize(
    ("entry", "warning"),
    [
        ("擬態", ("left_to_the_gm", "Mimicry")),
        ("魔法適性", ("left_to_the_gm", "Magic Aptitude")),
        ({"name": "Flight", "value": 3}, ("key_not_read", "Flight")),
    ],
)
def test_what_bolas_will_not_play_says_so_as_it_loads(entry, warning):
    assert warned(beast(entry)) == [warning]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("Regeneration", "ability_needs_key"),
        ("Vulnerability", "ability_needs_key"),
        ({"name": "Regeneration", "value": "fire"}, "value_is_a_number"),
        ({"name": "Regeneration", "value": "impossible"}, "value_is_a_number"),
        ({"name": "Flight", "section": "wnig"}, "unknown_section"),
        ({"name": "Attack Obstacle", "value": 4, "section": "head"}, "ability_needs_key"),
    ],
)
def test_an_entry_that_cannot_work_is_refused(entry, code):
    with pytest.raises(InvalidInput) as raised:
        fight(mira(), drake(entry))
    assert raised.value.code == code
    assert "abilities[1]" in raised.value.place


def test_a_whole_monsters_skill_takes_the_action_of_a_section_with_no_attack():
    sections = [section("head", uses="head"), section("trunk", accuracy=None)]
    scene = checked_fight(hero(), ogre(sections=sections, abilities=["Petrifying Gaze"]), first="foes")
    scene.when("use", "ogre", ability="Petrifying Gaze", target="mira", dice={"resist": [6, 6]})
    scene.when("attack", "ogre", target="mira", section="head", dice={"evasion": [6, 6]}).then("mira", hp=40)


@pytest.mark.parametrize(("resist", "losses"), [([1, 2], [3] * 6 + [0]), ([6, 5], [0] * 7)])
def test_a_lingering_poison_hurts_as_each_of_six_turns_ends(play, resist, losses):
    scene = play(mira(hp=60), beast({"name": "Lingering Poison", "value": 3, "standard_value": 6}), first="foes")
    scene.when("attack", "ogre", target="mira", dice=STRUCK | {"resist": resist})
    for loss in losses:
        hp = scene.encounter.status("mira")["hp"]
        scene.end_turns("ogre", "mira").then("mira", hp=hp - loss)

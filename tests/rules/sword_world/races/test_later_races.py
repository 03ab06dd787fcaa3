"""The races and subspecies of edition 2.5."""

import pytest

from tests.cast import hero, ogre
from tests.rules.sword_world.kit import AXE, SEVEN, checked_fight, mage, named, refusal


def one(race, level=5, *others, traits=(), options=None, **sheet):
    mira = hero(race=race, level=level, abilities=list(traits), **sheet)
    return checked_fight(mira, *others, ogre(classification="barbarous", mp=30), edition="2.5", **(options or {}))


def by_level(*values):
    return pytest.mark.parametrize(("level", "value"), list(zip((5, 6, 11), values, strict=True)))


def suffer(scene, element=None, kind="magic"):
    how = {"element": element} if element else {}
    return scene.when("apply_damage", target="mira", amount=10, kind=kind, reason="a ruling", **how).hurt()[0][1]


@by_level(10, 7, 4)
def test_a_shadow_shrugs_off_poison(level, value):
    scene = one("シャドウ", level)
    assert (suffer(scene, "poison"), suffer(scene, "fire")) == (value, 10)


@by_level(1, 1, 2)
def test_a_tiens_cheers_a_beast(level, value):
    scene = one("ティエンス", level, ogre("wolf", side="party", classification="animal"))
    assert refusal(scene, "use", "mira", ability="通じ合う意識", target="ogre")
    scene.when("use", "mira", ability="通じ合う意識", target="wolf")
    assert [each.value for each in scene.encounter.state["wolf"].effect_terms("accuracy", "evasion")] == [value] * 2
    assert refusal(scene, "use", "mira", ability="通じ合う意識", target="wolf")[0] == "cooling_down"


@by_level(3, 3, 5)
def test_an_alv_drains_mp_as_often_as_their_spirit_bonus(level, value):
    scene = one("alv", level, spirit_bonus=2, soulscars=1, mp=20, current_mp=0)
    for _ in range(2):
        scene.when("use", "mira", ability="吸精", target="ogre").until("mira", 1)
    scene.then("mira", mp=2 * value).then("ogre", mp=30 - 2 * value)
    assert refusal(scene, "use", "mira", ability="吸精", target="ogre")[0] == "no_uses_left"


@pytest.mark.parametrize(("level", "improved", "is_minor"), [(10, True, False), (11, True, True), (11, False, False)])
def test_a_spriggan_grows_as_a_minor_action_from_eleven(level, improved, is_minor):
    scene = one("spriggan", level, options={"improved_racial_traits": improved})
    scene.when("use", "mira", ability="巨人化").then("mira", hp=52, evasion=6)
    assert (scene if is_minor else scene.until("mira", 1)).strike().hurt() == [("ogre", 8 + 2)]
    assert scene.encounter.state.round == 2 - is_minor


@pytest.mark.parametrize(("level", "dice", "mp"), [(5, [6, 6], 40), (5, [1, 1], 39), (6, [1, 1], 40), (6, SEVEN, 39)])
def test_a_newman_pays_nothing_on_doubles(level, dice, mp):
    checked_fight(mage(race="ハイマン", level=level), ogre()).cast("Protection", dice={"casting": dice}).then(
        "sol", mp=mp
    )


def test_a_meria_recovers_at_dawn():
    one("meria", hp=41, current_hp=10, mp=20, current_mp=3).when("new_day").then("mira", hp=19, mp=20)


def test_a_leprechaun_is_unseen_until_they_strike():
    scene = one("leprechaun", mp=9).when("use", "mira", ability="姿なき職人").then("mira", mp=4, visibility="unseen")
    assert scene.until("mira", 1).strike().status("mira")["visibility"] != "unseen"


@pytest.mark.parametrize(("level", "aim"), [(5, {"target": "ogre"}), (6, {})])
def test_a_soleil_dazzles(level, aim):
    scene = one("soleil", level).when("use", "mira", ability="輝く肉体", **aim)
    assert named(scene.strike(), "evasion") == [("Radiant Physique", -2)]


def test_a_potion_does_nothing_for_a_fluorite():
    scene = one("フロウライト", items={"Healing Potion": 1}, current_hp=10)
    scene.when("use_item", "mira", item="Healing Potion").then("mira", hp=10)


@by_level(2, 4, 6)
def test_a_minotaur_weakling(level, value):
    scene = one("ウィークリング", level, traits=["剛力"], weapons=[AXE])
    assert (scene.strike(weapon="axe").hurt(), suffer(scene)) == ([("ogre", 8 + value)], 12)


def test_a_garuda_weaklings_wind_is_power_fifty_for_twelve_mp():
    scene = one("weakling", 11, traits=["切り裂く風"], vitality_bonus=3, mp=20)
    scene.when("use", "mira", ability="切り裂く風", target="ogre", spend=3, dice={"casting": SEVEN, "damage": SEVEN})
    assert (scene.then("mira", mp=8).hurt(), suffer(scene, "impact")) == ([("ogre", 10 + 14)], 13)


@by_level(1, 2, 4)
def test_a_basilisk_weaklings_blood(level, value):
    dice = {"evasion": [1, 2], "damage": SEVEN + [2] * (level > 5), **({"table": [2]} if level == 5 else {})}
    scene = one("weakling", level, traits=["毒の血液"]).until("ogre").when("attack", "ogre", target="mira", dice=dice)
    assert scene.hurt() == [("mira", 9), ("ogre", value)]


@by_level(2, 3, 4)
def test_an_abyss_arm(level, value):
    assert one("abyssborn", level, traits=["奈落の身体／アビスアーム"]).strike().hurt() == [("ogre", 8 + value)]


def test_a_subspecies_trait_takes_the_usual_ones_place():
    scene = one("elf", 6, traits=["剣の加護／厳つき氷"], mp=5)
    assert "Gentle Water" not in scene.encounter.state["mira"].abilities.by_name
    assert scene.when("use", "mira", ability="Quick Ice", target="ogre").hurt() == [("ogre", 3)]
    assert refusal(scene, "use", "mira", ability="厳つき氷", target="ogre")[0] == "one_of_a_group"
    assert scene.until("mira", 1).when("use", "mira", ability="厳つき氷", target="ogre").hurt() == [("ogre", 6)]


def test_a_lykant_changes_as_a_minor_action_once_a_day_from_six():
    scene = one("lykant", 6).when("alternate_form", "mira").strike().until("mira", 1).when("alternate_form", "mira")
    scene.until("mira", 1).when("alternate_form", "mira")
    assert refusal(scene, "attack", "mira", target="ogre", weapon="sword")[0] == "major_action_spent"


def test_a_characters_petrifying_gaze_is_the_weaklings():
    scene = one("weakling", traits=["石化の視線"], spirit_bonus=3, mp=9)
    scene.when("use", "mira", ability="石化の視線", target="ogre", dice={"casting": SEVEN}).then("mira", mp=4)
    assert [each.value for each in scene.encounter.state["ogre"].effect_terms("accuracy")] == [-1]


def test_a_large_herbivore_butts_only_in_beast_form():
    scene = one("lykant", 11, traits=["獣変貌(大型草食獣)"])
    assert refusal(scene, "use", "mira", ability="Herbivore's Headbutt", target="ogre")
    scene.when("alternate_form", "mira").when("use", "mira", ability="Herbivore's Headbutt", target="ogre")
    assert scene.hurt() == [("ogre", 4)]

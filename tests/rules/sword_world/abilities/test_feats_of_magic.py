"""The feats of casters and of the other arts. Sol's Magic Power is 6, and the ogre's Willpower is 14."""

import pytest

from tests.cast import hero, ogre
from tests.rules.sword_world.kit import (
    BEATS,
    BOW,
    FIST,
    KICK,
    SEVEN,
    TIES,
    check,
    checked_fight,
    mage,
    mira,
    named,
    refusal,
    rolls,
)

DAMAGE = {"damage": SEVEN}


def table(*feats, others=(), foe=None, options=None, **sheet):
    return checked_fight(mage(feats=list(feats), **sheet), hero(), foe or ogre(), *others, **(options or {}))


def declare(scene, *feats, actor="sol", **how):
    for feat in feats:
        scene.when("declare_feat", actor, feat=feat, **how)
    return scene


def test_universal_metamagic_is_one_declaration_and_its_factors_multiply():
    scene = declare(table("魔法拡大すべて", "Power Strike"), "魔法拡大すべて")
    declare(scene, "Metamagic: Time", times=3)
    assert refusal(scene, "declare_feat", "sol", feat="Power Strike")[0] == "already_declared"
    # Protection is 1 MP and 18 rounds.
    scene.cast("Protection", ["sol", "mira"]).then("sol", mp=40 - 1 * 2 * 3)
    assert [each.expires for each in scene.encounter.state["mira"].effects] == [1 + 54]


def test_without_it_two_metamagics_are_two_declarations():
    scene = declare(table("Metamagic: Time", "Metamagic: Targets"), "Metamagic: Time")
    assert refusal(scene, "declare_feat", "sol", feat="Metamagic: Targets")[0] == "already_declared"


@pytest.mark.parametrize(
    ("masters", "first", "second", "third"),
    [
        (["Rune Master"], "Power Strike", "Aimed Attack", None),
        (["Rune Master"], "Power Strike", "Critical Cast", "Aimed Attack"),
        (["Rune Master", "Battle Master"], "Power Strike", "Critical Cast", "Aimed Attack"),
    ],
)
def test_rune_master_gives_a_second_declaration_if_one_is_for_spells(masters, first, second, third):
    scene = declare(table(*masters, "Power Strike", "Aimed Attack", "Critical Cast"), first, *[second] * bool(third))
    assert refusal(scene, "declare_feat", "sol", feat=third or second)[0] == "already_declared"


def test_double_cast_adds_a_spell_of_half_the_level_at_ten_less_magic_power():
    scene = declare(table("Double Cast", magic={"sorcerer": {"level": 10, "power": 14}}), "Double Cast")
    assert scene.cast("Energy Bolt", "ogre", dice=DAMAGE).hurt() == [("ogre", 3 + 14)]
    assert refusal(scene, "cast", "sol", spell="Fireball", target="ogre")[0] == "extra_of_another_kind"
    assert scene.cast("Energy Bolt", "ogre", dice={"casting": [5, 6], **DAMAGE}).hurt() == [("ogre", 3 + 4)]
    assert refusal(scene, "cast", "sol", spell="Energy Bolt", target="ogre")[0] == "major_action_spent"


@pytest.mark.parametrize(
    ("feat", "casting", "damage", "dealt"),
    [
        ("Critical Cast I", BEATS, [4, 5, 3, 4], 5 + 3 + 6),
        ("Critical Cast I", TIES, [4, 5], 6),
        ("Critical Cast II", TIES, [4, 5, 3, 4], 7),
    ],
)
def test_critical_cast_makes_a_nine_critical_and_its_second_rank_even_when_resisted(feat, casting, damage, dealt):
    scene = declare(table(feat), feat).cast("Energy Bolt", "ogre", dice={"casting": casting, "damage": damage})
    assert scene.hurt() == [("ogre", dealt)]


def test_violentcast_ii_is_three():
    scene = declare(table("Violentcast II", options={"edition": "2.5"}), "Violentcast II")
    assert named(scene.cast("Energy Bolt", "ogre", dice=DAMAGE), "casting") == [("Violentcast II", 3)]


@pytest.mark.parametrize(("damage", "dealt"), [([1, 1, 3, 4], 3 + 6), ([2, 2, 1, 2], 1 + 6), ([2, 3], 2 + 6)])
def test_power_assurance_rolls_a_four_or_less_again_for_twice_the_mp(damage, dealt):
    scene = declare(table("魔法拡大／威力確実化"), "魔法拡大／威力確実化").cast(
        "Energy Bolt", "ogre", dice={"damage": damage}
    )
    assert scene.then("sol", mp=30).hurt() == [("ogre", dealt)]


@pytest.mark.parametrize(("times", "mp"), [(2, 16), (5, 32)])
def test_metamagic_area_takes_five_more_for_each_metre_up_to_six(times, mp):
    ogres = [ogre(f"ogre{n}") for n in range(5)]
    scene, six = table("Metamagic/Area", others=ogres), ["ogre", *(each["id"] for each in ogres)]
    assert refusal(scene, "cast", "sol", spell="Fireball", targets=six)[0] == "too_many_sections"
    declare(scene, "Metamagic/Area", times=times).cast("Fireball", six, dice={"damage": SEVEN * 6})
    assert len(scene.then("sol", mp=40 - mp).hurt()) == 6


@pytest.mark.parametrize(("dice", "left"), [([4, 6], []), ([4, 4], ["Protection"])])
def test_wordbreak_ends_an_effect_whose_success_value_it_beats(dice, left):
    scene = (
        checked_fight(mage(), mage("ash", side="foes", feats=["ワードブレイク"])).cast("Protection", "sol").until("ash")
    )
    scene.when("use", "ash", ability="Wordbreak", target="sol", dice={"casting": dice}).then("ash", mp=40)
    assert [each.name for each in scene.encounter.state["sol"].effects] == left


@pytest.mark.parametrize("feats", [["MP Save/Wizard"], ["ＭＰ軽減／ウィザード", "MP Save/Sorcerer"]])
def test_a_wizards_mp_save_covers_truespeech_once(feats):
    table(*feats).cast("Energy Bolt", "ogre", dice=DAMAGE).then("sol", mp=36)


def test_quick_cast_halves_the_cost_of_what_resisting_negates():
    declare(table("Quick Cast"), "Quick Cast").cast("Sleep", "ogre").then("sol", mp=40 - 3)


def bard(*feats):
    sheet = {"classes": {"bard": 7}, "spirit_bonus": 2, "counters": {"uplifting": 2}}
    return table(*feats, abilities=["Spring Breeze"], **sheet)


def breeze(scene, casting, damage=SEVEN):
    return scene.when("use", "sol", ability="Spring Breeze", target="ogre", dice={"casting": casting, "damage": damage})


def test_a_bards_feats():
    assert breeze(bard("Intense Finale"), SEVEN).hurt() == [("ogre", 5 + 9)]
    sure = declare(bard("Confident Performer"), "Confident Performer")
    assert breeze(sure, [1, 2], [5, 6]).hurt() == [("ogre", 6 + 9)]
    assert breeze(declare(bard("Skillful Play"), "Skillful Play"), [1, 2, 3, 4]).hurt() == [("ogre", 3 + 9)]
    turned = declare(bard("Rhythm Conversion"), "楽素転換", choice="↑を♡に").encounter.state["sol"]
    assert [turned.counter(each) for each in ("uplifting", "calming", "enchanting")] == [1, 0, 1]


def test_an_alchemists_feats():
    arts = {
        "classes": {"alchemist": 5},
        "abilities": ["Armor Rust", "Vorpal Weapon"],
        "cards": {"black B": 2, "red B": 2},
    }
    scene = declare(table("Card Reduction", "Consecutive Evocation", "Enhanced Evocations", **arts), "Card Reduction")
    scene.when("use", "sol", ability="Armor Rust", target="ogre", major=True, dice={"casting": SEVEN})
    assert named(scene, "casting") == [("Enhanced Evocations", 1)]
    scene.when("use", "sol", ability="Vorpal Weapon", target="mira", dice={"casting": SEVEN})
    assert scene.encounter.state["sol"].cards == {"black B": 1, "red B": 1}
    assert refusal(scene, "use", "sol", ability="Vorpal Weapon", target="sol")[0] == "one_evocation"


def test_muscle_mystery_triples_a_technique_at_no_cost():
    scene = table("練体の極意", abilities=["Cat's Eyes"]).when("use", "sol", ability="Cat's Eyes").then("sol", mp=37)
    assert [each.expires for each in scene.encounter.state["sol"].effects] == [1 + 9]


def fighter(feat, foe=None, **sheet):
    return declare(checked_fight(mira(feat, **sheet), foe or ogre(), edition="2.5"), feat, actor="mira")


def test_mirage_arrow_keeps_the_better_of_two_rolls():
    assert fighter("影矢", weapons=[BOW]).strike(weapon="bow", dice={"accuracy": [4, 4, 1, 2]}).hurt() == [("ogre", 8)]


def test_nerve_strike_takes_eight_off_the_next_blow():
    assert fighter("牙折り", weapons=[FIST]).strike(weapon="fist").until("ogre").bite().hurt() == [("mira", 1)]


def test_desperate_strike_costs_what_it_adds():
    assert fighter("捨て身攻撃Ⅰ").strike().hurt() == [("ogre", 8 + 5), ("mira", 5)]


def test_lethal_strike_iii_gets_past_immunity_to_criticals():
    shell = {"name": "Shell", "effects": [{"grant": "no_criticals"}]}
    scene = fighter("Lethal Strike III", ogre(unique_skills=[shell])).strike(dice={"damage": [4, 5, 3, 3]})
    assert scene.hurt() == [("ogre", 8 + 5 + 7 - 4)]


def test_shadow_step_rolls_a_failed_evasion_again_once():
    scene = checked_fight(mira("Shadow Step"), ogre(), typed_dice=False)
    declare(scene, "Shadow Step", actor="mira", choice="evasion").strike().until("ogre")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [1, 2, 5, 6]}, choose={"charm": "Shadow Step"})
    assert (rolls(scene), scene.hurt(), scene.encounter.state["mira"].effects) == (["mira evasion"] * 2, [], ())


def test_flying_kick_is_a_kick_more_after_a_normal_move():
    scene = checked_fight(mira("跳び蹴り", weapons=[KICK, FIST]), ogre()).when("move", "mira", pace="normal")
    assert scene.strike(weapon="kick").strike(weapon="fist").hurt() == [("ogre", 6)]
    scene.until("mira", 1).strike(weapon="kick")
    assert refusal(scene, "attack", "mira", target="ogre", weapon="fist")[0] == "major_action_spent"


def test_run_and_gun_casts_after_a_normal_move():
    scene = table("Run-and-Gun").when("move", "sol", pace="normal").cast("Energy Bolt", "ogre", dice=DAMAGE)
    assert check(scene, "casting") == "dice 9, magic_power 6"


def test_the_odds_know_power_assurance():
    cast = {"do": "cast", "actor": "sol", "spell": "Energy Bolt", "target": "ogre"}
    scene = table("Metamagic: Power Assurance")
    before = scene.encounter.odds(cast).targets["ogre"].damage
    assert declare(scene, "Metamagic: Power Assurance").encounter.odds(cast).targets["ogre"].damage > before + 0.3


def test_metamagic_area_widens_a_circle_in_metres():
    far = ogre("far", position=[24, 0])
    scene = checked_fight(mage(feats=["Metamagic: Area"], position=[0, 0]), ogre(position=[20, 0]), far, distances=True)
    declare(scene, "Metamagic: Area").cast("Fireball", centre=[20, 0], dice={"damage": SEVEN * 2})
    assert [who for who, _ in scene.hurt()] == ["ogre", "far"]

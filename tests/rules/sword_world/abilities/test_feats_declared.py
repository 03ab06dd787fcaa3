"""Feats that are declared, by rank and edition."""

import pytest

from tests.cast import hero, ogre, section, sword, whip
from tests.rules.sword_world.kit import (
    AXE,
    BOW,
    EDITIONS,
    EVADED,
    FIST,
    HIT,
    MISS,
    STRUCK,
    beast,
    drake,
    gm,
    legal,
    mira,
    named,
    rival,
)

both_editions = pytest.mark.parametrize("edition", EDITIONS)
MAGIC = {"sorcerer": {"level": 1, "power": 6}}


def declared(play, feat, *others, edition="2.0", sheet=None, **arguments):
    scene = play(mira(feat, **sheet or {}), *others or [ogre()], edition=edition)
    return scene.when("declare_feat", "mira", feat=feat, **arguments)


def ogres(count):
    return [ogre(f"ogre{number}") for number in range(count)]


# The feat, in Japanese too; its editions; what it adds to Accuracy and damage; and Mira's Evasion until her next turn.
NUMBERS = [
    ("Power Strike", "全力攻撃", EDITIONS, 0, 4, 5),
    ("Power Strike II", "全力攻撃Ⅱ", EDITIONS, 0, 12, 5),
    ("Power Strike III", "全力攻撃III", EDITIONS, 0, 20, 5),
    ("Aimed Attack", "牽制攻撃Ⅰ", EDITIONS, 1, 0, 7),
    ("Aimed Attack II", "牽制攻撃Ⅱ", EDITIONS, 2, 0, 7),
    ("Aimed Attack III", "牽制攻撃Ⅲ", EDITIONS, 3, 0, 7),
    ("Mana Strike", "魔力撃", ["2.0"], 0, 6, 6),
    ("Mana Strike", "《魔力撃》", ["2.5"], 0, 6, 7),
    ("Decoy Attack", "囮攻撃", EDITIONS, -2, 2, 7),
    ("Decoy Attack II", "囮攻撃Ⅱ", ["2.5"], -2, 8, 7),
    ("Taunting Strike", "挑発攻撃", EDITIONS, 0, -2, 7),
    ("Cleave", "薙ぎ払い", EDITIONS, 0, -3, 7),
    ("Cleave II", "薙ぎ払いⅡ", EDITIONS, 0, 0, 7),
    ("Repeated Strike", "斬り返し", EDITIONS, 0, 0, 7),
    ("Repeated Strike II", "斬り返しⅡ", EDITIONS, 0, 4, 7),
    ("Infight", "インファイト", EDITIONS, 2, 0, 7),
    ("Infight II", "インファイトⅡ", EDITIONS, 2, 4, 7),
]
BY_EDITION = [(*row[:2], edition, *row[3:]) for row in NUMBERS for edition in row[2]]


@pytest.mark.parametrize(("feat", "japanese", "edition", "accuracy", "damage", "evasion"), BY_EDITION)
def test_a_feat_changes_an_attack_by_name(play, feat, japanese, edition, accuracy, damage, evasion):
    scene = declared(play, japanese, edition=edition, sheet={"weapons": [AXE], "magic": MAGIC})
    scene.when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=60 - 8 - damage)
    assert named(scene, "accuracy") == [(feat, accuracy)] * bool(accuracy)
    assert [each for each in named(scene) if each != (feat, 5)] == [(feat, damage)] * bool(damage)
    scene.end_turns("mira", "ogre").then("mira", evasion=evasion)
    scene.when("attack", "mira", target="ogre", dice=HIT).then("mira", evasion=7).then("ogre", hp=60 - 16 - damage)


@pytest.mark.parametrize(
    ("feat", "edition", "dice", "table", "evasion"),
    [
        ("Aimed Attack", "2.0", [5, 5], 8, 7),
        ("Aimed Attack", "2.5", [5, 6, 1, 2], 9 + 1, 7),
        ("Aimed Attack II", "2.0", [5, 5], 8, 7),
        ("Aimed Attack II", "2.5", [5, 5, 1, 2], 8 + 1, 7),
        ("Lethal Strike", "2.0", [4, 5, 1, 2], 7 + 1, 5),
        ("Lethal Strike II", "2.0", [4, 4], 6, 6),
        ("Lethal Strike III", "2.0", [4, 5, 1, 2], 7 + 1, 7),
        ("Lethal Strike", "2.5", [4, 5, 1, 2], 8 + 2, 5),
        ("Lethal Strike II", "2.5", [6, 6, 1, 1], 10, 6),
        ("Lethal Strike III", "2.5", [3, 4], 6, 7),
    ],
)
def test_feats_that_move_the_critical_value_or_the_roll(play, feat, edition, dice, table, evasion):
    scene = declared(play, feat, edition=edition).when("attack", "mira", target="ogre", dice=HIT | {"damage": dice})
    scene.then("ogre", hp=60 - (table + 7 - 4)).then("mira", evasion=evasion)


def test_lethal_strike_does_not_save_double_ones(play):
    scene = declared(play, "Lethal Strike", edition="2.5")
    scene.when("attack", "mira", target="ogre", dice=HIT | {"damage": [1, 1]}).then("ogre", hp=60)


@pytest.mark.parametrize("feat", ["Power Strike", "Mana Strike", "Lethal Strike", "Decoy Attack"])
def test_melee_feats_do_nothing_for_a_bow(play, feat):
    scene = declared(play, feat, edition="2.5", sheet={"weapons": [BOW], "magic": MAGIC})
    scene.when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=52)


@pytest.mark.parametrize(
    ("feat", "edition", "choice", "evasion", "fortitude"),
    [
        ("Mana Strike", "2.0", None, 6, -1),
        ("Mana Strike", "2.5", None, 7, -2),
        ("Defensive Stance", "2.0", None, 11, -4),
        ("Defensive Stance", "2.5", "fortitude", 3, 4),
        ("Defensive Stance", "2.5", "willpower", 3, -4),
    ],
)
def test_feats_that_change_resistance(play, feat, edition, choice, evasion, fortitude):
    breather = beast({"name": "Breath", "value": 0})
    scene = declared(play, feat, breather, edition=edition, **{"choice": choice} if choice else {})
    scene.then("mira", evasion=evasion).end_turns("mira")
    scene.when("use", "ogre", ability="Breath", target="mira", dice={"resist": [2, 2], "damage": [1, 1]})
    assert named(scene, "resist") == [(feat, fortitude)]


def test_defensive_stance_hinders_attacks_but_not_the_death_check(play):
    scene = declared(play, "Defensive Stance").when("attack", "mira", target="ogre", dice={"accuracy": [4, 4]})
    assert named(scene, "accuracy") == [("Defensive Stance", -4)]
    gm(scene, "apply_damage", "mira", amount=50, kind="magic", dice={"death": [1, 2]})
    scene.then("mira", vitality="unconscious")


def test_defensive_stance_is_one_term_of_evasion(play):
    scene = (
        declared(play, "Defensive Stance")
        .end_turns("mira")
        .when("attack", "ogre", target="mira", dice={"evasion": [1, 2]})
    )
    assert named(scene.then("mira", hp=40), "evasion") == [("Defensive Stance", 4)]


def test_a_higher_rank_replaces_the_lower_and_a_turn_has_one_declaration(play):
    scene = play(mira("Power Strike", "Power Strike II", "Aimed Attack", "Counter"), ogre())
    assert [each.feat for each in legal(scene, "mira", "declare_feat")] == ["Power Strike II", "Aimed Attack"]
    for feat in ("Power Strike", "Counter", "Cleave"):
        scene.refuses("cannot_declare", "declare_feat", "mira", feat=feat)
    scene.when("use", "mira", ability="power strike ii")
    scene.refuses("already_declared", "declare_feat", "mira", feat="Aimed Attack")
    assert legal(scene, "mira", "declare_feat") == []


@pytest.mark.parametrize(
    ("feat", "edition", "most", "accuracy", "dealt"),
    [
        ("Cleave", "2.0", 5, 0, 5),
        ("Cleave", "2.5", 3, 0, 5),
        ("Cleave II", "2.0", 5, 0, 8),
        ("Cleave II", "2.5", 5, 0, 8),
        ("Tail Swing", "2.0", 3, -1, 8),
        ("Tail Swing", "2.5", 3, -1, 8),
        ("Tail Swing II", "2.5", 5, 0, 8),
    ],
)
def test_a_sweep_has_one_accuracy_roll_and_damage_for_each(play, feat, edition, most, accuracy, dealt):
    weapon = AXE if "Cleave" in feat else sword(id="tail", hand="none")
    scene = play(mira(feat, weapons=[weapon]), *ogres(6), edition=edition)
    ids = [each["id"] for each in ogres(6)]
    scene.refuses("too_many_sections", "attack", "mira", targets=ids[:2]).when("declare_feat", "mira", feat=feat)
    assert [each.high for each in scene.encounter.actions("mira", "attack")[0].arguments] == [most]
    scene.refuses("too_many_sections", "attack", "mira", targets=ids[: most + 1])
    scene.when("attack", "mira", targets=ids[:most], dice={"accuracy": [4, 4], "damage": [3, 4] * (most - 1) + [1, 1]})
    assert named(scene, "accuracy") == [(feat, accuracy)] * bool(accuracy)
    assert [scene.status(each)["hp"] for each in ids] == [60 - dealt] * (most - 1) + [60] * (7 - most)


@pytest.mark.parametrize("feat", ["Cleave", "Tail Swing"])
def test_a_sweep_needs_its_weapon(play, feat):
    declared(play, feat, *ogres(2)).refuses("too_many_sections", "attack", "mira", targets=["ogre0", "ogre1"])


@both_editions
def test_f22_a_fumble_under_cleave_is_that_targets_alone(play, edition):
    plain = {"shield": None}
    scene = declared(play, "Cleave", rival(**plain), rival("finn", **plain), edition=edition, sheet={"weapons": [AXE]})
    dice = {"accuracy": [4, 4], "evasion": {"rook": [1, 1], "finn": [1, 2]}, "fumble": [5], "damage": [3, 4, 3, 4]}
    scene.when("attack", "mira", targets=["rook", "finn"], dice=dice)
    scene.then("rook", hp=40 - ((12 - 3) * 2 - 4), xp=50).then("finn", hp=35, xp=0)


def test_double_ones_miss_every_target_of_a_sweep_and_earn_xp_once(play):
    scene = declared(play, "Cleave", drake(), sheet={"weapons": [AXE]})
    targets = [{"target": "ogre", "section": each} for each in ("head", "body")]
    scene.when("attack", "mira", targets=targets, dice={"accuracy": [1, 1]}).then("ogre", hp=130).then("mira", xp=50)


def test_t12_a_sweeping_whip_binds_one_target(play):
    scene = declared(play, "Cleave", *ogres(2), sheet={"weapons": [whip(hand="both")]})
    scene.refuses("cannot_aim_at_several", "attack", "mira", targets=["ogre0", "ogre1"], aim="legs")
    scene.when("attack", "mira", targets=["ogre0", "ogre1"], dice=HIT | {"damage": [3, 4, 3, 4], "location": [4]})
    scene.then("ogre0", hp=57, bound=["legs"]).then("ogre1", hp=57, bound=[])


@pytest.mark.parametrize(("feat", "step"), [("Decoy Attack", 1), ("Decoy Attack II", 2)])
def test_each_evaded_decoy_wears_evasion_down_for_a_round_or_until_a_hit(play, feat, step):
    sheet = mira(feat, "Ever-Changing", "Chain Attack", weapons=[FIST])
    scene = play(sheet, ogre(sections=[section(evasion=12)]), edition="2.5")
    for rolls in ([[1, 1], [1, 2]], [[1, 2], [1, 2]]):
        evaded = 0
        for roll in rolls:
            evaded += roll != [1, 1]
            scene.when("declare_feat", "mira", feat=feat).when("attack", "mira", target="ogre", dice={"accuracy": roll})
            scene.then("ogre", evasion=12 - step * evaded)
        scene.end_turns("mira", "ogre").when("begin_turn", "mira").then("ogre", evasion=12, effects=[])
    scene.when("declare_feat", "mira", feat=feat).when("attack", "mira", target="ogre", dice={"accuracy": [1, 2]})
    scene.when("attack", "mira", target="ogre", dice=HIT | {"accuracy": [6, 6]}).then("ogre", evasion=12)


@both_editions
@pytest.mark.parametrize("feat", ["Repeated Strike", "Repeated Strike II"])
def test_repeated_strike_follows_one_miss_at_the_same_target(play, feat, edition):
    scene = declared(play, feat, *ogres(2), edition=edition, sheet={"weapons": [AXE]})
    scene.when("attack", "mira", target="ogre0", dice=MISS)
    assert [each.target for each in legal(scene, "mira", "attack")] == ["ogre0"]
    scene.refuses("extra_at_same_target", "attack", "mira", target="ogre1")
    scene.when("attack", "mira", target="ogre0", dice=HIT).then("ogre0", hp=52).end_turns("mira", "ogre0", "ogre1")
    for rolls in ([MISS, MISS], [HIT]):
        scene.when("declare_feat", "mira", feat=feat)
        for dice in rolls:
            scene.when("attack", "mira", target="ogre0", dice=dice)
        scene.refuses("major_action_spent", "attack", "mira", target="ogre0").end_turns("mira", "ogre0", "ogre1")


@pytest.mark.parametrize(
    ("foe", "is_taunted"),
    [
        (ogre(), True),
        (beast("High Intelligence"), False),
        (rival("ogre", intelligence_bonus=2), True),
        (rival("ogre", intelligence_bonus=3), False),
    ],
)
def test_a_taunt_draws_a_rounds_attacks_unless_the_foe_is_clever(play, foe, is_taunted):
    scene = declared(play, "Taunting Strike", hero("bram"), foe)
    scene.when("attack", "mira", target="ogre", dice=HIT | ({} if "kind" in foe else {"evasion": [1, 2]}))
    scene.end_turns("mira", "bram")
    assert {each.target for each in legal(scene, "ogre", "attack")} == {"mira", *["bram"] * (not is_taunted)}
    scene.end_turns("ogre", "mira", "bram")
    assert {each.target for each in legal(scene, "ogre", "attack")} == {"mira", "bram"}


def test_a_decoy_and_a_taunt_work_on_one_section(play):
    scene = play(mira("Decoy Attack", "Taunting Strike"), hero("bram"), drake())
    scene.when("declare_feat", "mira", feat="Decoy Attack")
    scene.when("attack", "mira", target="ogre", target_section="body", dice=MISS).end_turns("mira")
    assert named(scene.when("attack", "bram", target="ogre", weapon="sword", dice=MISS), "evasion") == []
    scene.end_turns("bram", "ogre").when("declare_feat", "mira", feat="Taunting Strike")
    scene.when("attack", "mira", target="ogre", target_section="body", dice=HIT).end_turns("mira", "bram")
    assert [each.section for each in legal(scene, "ogre", "attack") if each.target == "bram"] == ["head", "wing"]


def test_infight_is_against_one_enemy(play):
    scene = declared(play, "Infight II", *ogres(2), target="ogre0")
    scene.when("attack", "mira", target="ogre1", dice=HIT).then("ogre1", hp=52).end_turns("mira")
    for foe, terms in (("ogre0", [("Infight II", -2)]), ("ogre1", [])):
        assert named(scene.when("attack", foe, target="mira", dice=EVADED), "evasion") == terms
        scene.end_turns(foe)


@pytest.mark.parametrize(
    ("feat", "edition", "dice", "dealt"),
    [
        ("Armor Piercer", "2.0", [3, 4], 3 + 7 - 5),
        ("Armor Piercer", "2.0", [5, 5, 1, 2], 5 + 1 + 7),
        ("Armor Piercer", "2.5", [5, 5], 5 + 7 - 3),
        ("Armor Piercer", "2.5", [5, 6, 1, 2], 6 + 1 + 7 - 3),
        ("Armor Piercer II", "2.5", [5, 5], 5 + 7 - 3),
        ("Armor Piercer II", "2.5", [5, 6, 1, 2], 6 + 1 + 7),
    ],
)
def test_armor_piercer(play, feat, edition, dice, dealt):
    scene = play(mira(feat, weapons=[FIST | {"critical": 10}]), ogre(sections=[section(defense=5)]), edition=edition)
    scene.when("declare_feat", "mira", feat=feat, **{"refused": "cannot_declare"} if edition == "2.0" else {})
    scene.when("attack", "mira", target="ogre", dice=HIT | {"damage": dice}).then("ogre", hp=60 - dealt)


@both_editions
@pytest.mark.parametrize("spell_first", [True, False])
def test_multi_action_is_one_melee_attack_and_one_spell(play, edition, spell_first):
    scene = declared(play, "Multi-Action", edition=edition, sheet={"magic": MAGIC, "mp": 20})
    steps = [
        ("attack", {"dice": HIT}),
        ("cast", {"spell": "Energy Bolt", "dice": {"casting": [5, 5], "damage": [3, 4]}}),
    ]
    (first, arguments), (second, others) = steps[::-1] if spell_first else steps
    scene.when(first, "mira", target="ogre", **arguments)
    assert legal(scene, "mira", first) == []
    scene.when(second, "mira", target="ogre", **others).then("ogre", hp=60 - 8 - 9)
    assert legal(scene, "mira", "attack") == legal(scene, "mira", "cast") == []


def test_multi_action_needs_a_limited_move_and_a_melee_attack(play):
    sheet = {"magic": MAGIC, "mp": 20}
    scene = declared(play, "Multi-Action", sheet=sheet).when("move", "mira", pace="normal")
    scene.when("attack", "mira", target="ogre", dice=MISS)
    scene.refuses("after_normal_move", "cast", "mira", spell="Energy Bolt", target="ogre")
    scene = declared(play, "Multi-Action", sheet=sheet | {"weapons": [BOW]})
    assert legal(scene.when("attack", "mira", target="ogre", dice=MISS), "mira", "cast") == []


def test_multi_action_outlasts_a_spell_that_is_a_minor_action(play):
    magic = MAGIC | {"artificer": {"level": 1, "power": 3}}
    scene = declared(play, "Multi-Action", edition="2.5", sheet={"magic": magic, "mp": 20})
    scene.when("cast", "mira", spell="Targeting Sight").when("attack", "mira", target="ogre", dice=HIT)
    assert "Energy Bolt" in [each.spell for each in legal(scene, "mira", "cast")]


@pytest.mark.parametrize(
    ("feats", "edition", "covered"),
    [
        (["Cover"], "2.0", 1),
        (["かばうⅡ"], "2.5", 1),
        (["Cover III"], "2.0", 1),
        (["Cover", "Guardian"], "2.0", 5),
        (["Cover", "ガーディアン"], "2.5", 3),
        (["Cover", "Guardian", "Guardian II"], "2.5", 5),
    ],
)
def test_cover_takes_so_many_attacks_with_no_evasion(play, feats, edition, covered):
    flurry = beast({"name": "Multiple Actions", "value": 6})
    scene = play(mira(*feats, hp=99), hero("bram"), flurry, edition=edition)
    scene.when("declare_feat", "mira", feat=feats[0], target="bram").end_turns("mira", "bram")
    for _ in range(covered):
        scene.when("attack", "ogre", target="bram", dice={"damage": [3, 4]})
    scene.when("attack", "ogre", target="bram", dice=STRUCK).then("bram", hp=31).then("mira", hp=99 - 9 * covered)


@pytest.mark.parametrize(("helper", "how"), [("Guardian", {}), ("鉄壁", {"targets": ["bram", "pia"]})])
def test_covering_several_needs_a_feat(play, helper, how):
    others = (hero("bram"), hero("pia"), ogre())
    play(mira("Cover"), *others).refuses(
        "too_many_sections", "declare_feat", "mira", feat="Cover", targets=["bram", "pia"]
    )
    scene = play(mira("Cover", helper), *others).when("declare_feat", "mira", feat="Cover", **how)
    scene.end_turns("mira", "bram", "pia").when("attack", "ogre", target="pia", dice={"damage": [3, 4]})
    scene.then("mira", hp=31)


def test_cover_ii_leaves_the_declaration(play):
    scene = play(mira("Cover II", "Power Strike"), hero("bram"), ogre(), edition="2.5")
    scene.when("declare_feat", "mira", feat="Cover II", target="bram").when("declare_feat", "mira", feat="Power Strike")
    scene.when("attack", "mira", target="ogre", dice=HIT).end_turns("mira", "bram")
    scene.when("attack", "ogre", target="bram", dice={"damage": [3, 4]}).then("mira", hp=31)


@pytest.mark.parametrize("skill", ["Double Attack", "Continuous Attack"])
def test_a_further_attack_stays_on_the_one_who_was_covered(play, skill):
    scene = declared(play, "Cover", hero("bram"), beast(skill), target="bram").end_turns("mira", "bram")
    scene.when("attack", "ogre", target="bram", dice={"damage": [3, 4]})
    scene.when("attack", "ogre", target="bram", dice=STRUCK).then("mira", hp=31).then("bram", hp=31)


@both_editions
def test_f23_whoever_covers_a_tangling_hit_is_the_one_bound(play, edition):
    scene = declared(play, "Cover", hero("bram"), rival(weapons=[whip()], shield=None), edition=edition, target="bram")
    scene.end_turns("mira", "bram").when("attack", "rook", target="bram", dice=HIT | {"location": [4]})
    scene.then("mira", hp=34, bound=["legs"], entanglement="held").then("bram", hp=40, bound=[])


@pytest.mark.parametrize(("skill", "dice", "hps"), [("Bow", {}, (31, 40)), ("Breath", {"resist": [1, 2]}, (40, 27))])
def test_cover_takes_only_what_evasion_resists(play, skill, dice, hps):
    scene = declared(play, "Cover", hero("bram"), beast({"name": skill, "value": 6}), target="bram")
    scene.end_turns("mira", "bram").when("use", "ogre", ability=skill, target="bram", dice={"damage": [3, 4], **dice})
    assert (scene.status("mira")["hp"], scene.status("bram")["hp"]) == hps


@both_editions
@pytest.mark.parametrize(
    ("entry", "damage", "evasion"),
    [
        ({"name": "Power Strike"}, 4, {"2.0": 3, "2.5": 3}),
        ({"name": "全力攻撃Ⅱ"}, 12, {"2.0": 3, "2.5": 3}),
        ({"name": "Power Strike", "value": 6}, 6, {"2.0": 3, "2.5": 3}),
        ({"name": "Mana Strike", "value": 7}, 7, {"2.0": 4, "2.5": 5}),
        ({"name": "All-Out Attack"}, 8, {"2.0": 2, "2.5": 2}),
        ({"name": "渾身攻撃", "value": 10}, 10, {"2.0": 2, "2.5": 2}),
        ({"name": "Cleave"}, -3, {"2.0": 5, "2.5": 5}),
    ],
)
def test_a_monsters_declaration(play, edition, entry, damage, evasion):
    scene = play(mira(), beast(entry), first="foes", edition=edition).when("declare_feat", "ogre", feat=entry["name"])
    scene.when("attack", "ogre", target="mira", dice=STRUCK).then("mira", hp=31 - damage)
    assert [value for _, value in named(scene.then("ogre", evasion=evasion[edition]))] == [damage]


@pytest.mark.parametrize(("entry", "how"), [({"section": "body"}, {}), ({}, {"section": "body"})])
def test_a_sections_declaration_is_its_own(play, entry, how):
    scene = play(mira("Chain Attack", weapons=[FIST]), drake({"name": "All-Out Attack", **entry}), first="foes")
    scene.when("declare_feat", "ogre", feat="All-Out Attack", **how)
    scene.when("attack", "ogre", section="head", target="mira", dice=STRUCK).then("mira", hp=31)
    scene.when("attack", "ogre", section="body", target="mira", dice=STRUCK).then("mira", hp=14).end_turns("ogre")
    for at, terms in (("head", []), ("body", [("All-Out Attack", -3)])):
        assert named(scene.when("attack", "mira", target="ogre", target_section=at, dice=HIT), "evasion") == terms


def test_a_fallen_section_declares_nothing(play):
    scene = gm(play(mira(), drake("Power Strike"), first="foes"), "apply_damage", "ogre", section="wing", amount=20)
    scene.refuses("section_down", "declare_feat", "ogre", feat="Power Strike", section="wing")

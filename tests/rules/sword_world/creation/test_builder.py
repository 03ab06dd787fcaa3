"""The plain plan is a Human Fighter, 7/10/4, with Dexterity 12, Agility 18, Strength 17, Vitality 18, Intelligence 6
and Spirit 11: bonuses 2, 3, 2, 3, 1 and 1. A to F cost -15 + 40 - 5 + 0 - 30 - 5 = -15.
"""

import pytest

from bolas.encounter import InvalidInput
from bolas.rules.sword_world.creation import build_character
from tests.cast import fight, ogre

PLAIN = {"id": "mira", "race": "human", "birth": "fighter", "scores": [5, 11, 7, 8, 2, 7], "classes": {"fighter": 5}}
WHIP = {"id": "whip", "category": "tangling", "power": 10}
TANGLING = "Weapon Proficiency/Tangling"


def build(**changes):
    return build_character(PLAIN | changes)


def trained(classes, **changes):
    """The same abilities with only these classes."""
    return build(birth=None, base=[7, 10, 4], rolled=True, classes=classes, **changes)


def born(race, **changes):
    return build(**{"race": race, "birth": None, "base": [7, 10, 4], "scores": [4] * 6, **changes})


def blade(**changes):
    return {"id": "blade", "category": "sword", "power": 20, **changes}


def problems(built):
    assert built.legal is (not built.problems)
    assert all(each.code not in str(each) for each in built.problems), "it has no message"
    return [(each.code, {k: v for k, v in each.details.items() if v is not None}) for each in built.problems]


def test_abilities_bonuses_and_standard_values():
    built = build(name="Mira")
    assert list(built.abilities.values()) == [12, 18, 17, 18, 6, 11]
    assert list(built.bonuses.values()) == [2, 3, 2, 3, 1, 1]
    assert built.combatant == {
        "id": "mira",
        "name": "Mira",
        "side": "party",
        "race": "human",
        "level": 5,
        "hp": 33,
        "mp": 11,
        "evasion": 8,
        "defense": 0,
        "speed": 18,
        "fortitude": 8,
        "willpower": 6,
        "strength": 17,
        "dexterity_bonus": 2,
        "agility_bonus": 3,
        "strength_bonus": 2,
        "vitality_bonus": 3,
        "intelligence_bonus": 1,
        "spirit_bonus": 1,
        "spirit": 11,
        "classes": {"fighter": 5},
    }
    assert (problems(built), built.warnings) == ([], ())


def test_a_caster_knows_the_spells_of_their_classes_and_a_sage_has_lore():
    table = trained({"sorcerer": 3, "priest": 1, "sage": 2}).combatant
    assert table["magic"] == {"sorcerer": {"level": 3, "power": 4}, "priest": {"level": 1, "power": 2}}
    assert (table["classes"], table["knowledge"]) == ({"sorcerer": 3, "priest": 1, "sage": 2}, 3)


def test_the_table_reads_from_names_to_figures_to_lists():
    keys = list(build(name="Mira", feats=["Cover"]).combatant)
    assert (keys[:7], keys[-2:]) == (["id", "name", "side", "race", "level", "hp", "mp"], ["feats", "classes"])


def test_a_races_plus_6_and_growth_are_added():
    built = born("dwarf", growth={"Strength": 4, "spi": 1})
    assert list(built.abilities.values()) == [17, 11, 18, 14, 8, 15]


def test_the_births_classes_start_at_level_1_and_the_highest_class_is_the_level():
    sheet = build(birth="scout and fencer", classes={"sage": 3}).sheet
    assert (sheet.level, sheet.initiative, sheet.evasion) == (3, 1 + 21 // 6, 1 + 21 // 6)


def test_with_no_class_the_ability_bonus_is_lost_too():
    sheet = trained({}, weapons=[blade(accuracy=1)]).sheet
    assert (sheet.level, sheet.hp, sheet.evasion, sheet.initiative, sheet.danger_sense) == (0, 18, 0, None, 0)
    assert (sheet.weapons[0].accuracy, sheet.weapons[0].extra_damage) == (1, 0)


@pytest.mark.parametrize(("scout", "ranger"), [(2, 4), (4, 2)])
def test_scout_gives_initiative_and_the_better_of_scout_and_ranger_danger_sense(scout, ranger):
    sheet = trained({"scout": scout, "ranger": ranger}).sheet
    assert (sheet.initiative, sheet.danger_sense) == (scout + 3, 4 + 1)


def test_mp_counts_every_magic_class_and_magic_power_one():
    classes = {"sorcerer": 5, "conjurer": 4, "priest": 3, "fairy tamer": 2, "artificer": 1, "sage": 6}
    spells = [{"id": "bolt", "mp": 5}, {"id": "mend", "mp": 3, "with_class": "priest", "magic_power": 2}]
    built = trained(classes, spells=spells)
    assert (built.sheet.mp, [each.magic_power for each in built.sheet.spells], built.legal) == (45 + 11, [6, 6], True)


def test_what_each_race_adds():
    assert born("grassrunner").sheet.mp == 0
    assert born("lildraken", armor={"defense": 3}).sheet.defense == 4
    parents = (None, "human", "elf", "dwarf", "lildraken")
    weaknesses = [born("nightmare", born_to=each).sheet.weakness for each in parents]
    assert weaknesses == ["earth", "earth", "water", "fire", "wind"]


@pytest.mark.parametrize(
    ("classes", "weapon", "figures"),
    [
        ({"fighter": 5}, blade(accuracy=-1, extra_damage=3), (6, 10, 10)),
        ({"fencer": 5}, blade(), (7, 9, 7)),
        ({"fencer": 5}, blade(critical=8), (7, 8, 7)),
        ({"fighter": 3, "fencer": 5}, blade(required_strength=9), (7, 9, 7)),
        ({"fighter": 3, "fencer": 5}, blade(required_strength=10), (5, 10, 5)),
        ({"fighter": 3, "fencer": 5}, blade(with_class="fighter"), (5, 10, 5)),
        ({"fighter": 3, "grappler": 5}, blade(), (5, 10, 5)),
        ({"fighter": 3, "grappler": 5}, blade(category="wrestling"), (7, 10, 7)),
        ({"fighter": 5}, blade(category="wrestling"), (7, 10, 7)),
        ({"fencer": 5}, blade(category="wrestling"), (7, 9, 7)),
        ({"fighter": 5, "marksman": 3}, blade(category="bow"), (5, 10, 5)),
        ({"fighter": 5, "marksman": 3}, blade(category="throw"), (7, 10, 7)),
        ({"fencer": 5}, blade(thrown=True), (7, 9, 7)),
        ({"fighter": 3, "marksman": 5}, blade(category="throw"), (7, 10, 7)),
        ({"fighter": 3, "marksman": 5}, blade(), (5, 10, 5)),
        ({"marksman": 5}, blade(category="crossbow", extra_damage=4), (7, 10, 9)),
        ({}, blade(category="crossbow", extra_damage=4), (0, 10, 4)),
        ({"marksman": 5, "artificer": 2}, blade(category="gun"), (7, 10, 3)),
    ],
)
def test_a_weapon_is_used_with_the_best_class_that_can(classes, weapon, figures):
    built = trained(classes, weapons=[weapon])
    (made,) = built.sheet.weapons
    assert (made.accuracy, made.critical, made.extra_damage) == figures
    assert (made.hand, made.magic_damage, built.legal) == ("right", weapon["category"] == "gun", True)


def test_gear_that_no_class_of_a_warrior_suits_is_warned_of():
    built = trained({"grappler": 5}, weapons=[blade()], armor={"id": "mail", "defense": 5})
    assert [(each.code, each.details["item"]) for each in built.warnings] == [
        ("no_class_for_gear", "mail"),
        ("no_class_for_gear", "blade"),
    ]
    assert trained({"sorcerer": 5}, weapons=[blade()], armor={"defense": 2}).warnings == ()


@pytest.mark.parametrize(
    ("classes", "worn", "evasion"),
    [
        ({"marksman": 5}, {}, 0),
        ({"grappler": 5}, {}, 8),
        ({"grappler": 5}, {"armor": {"defense": 1, "evasion": 1, "grappler": True}}, 9),
        ({"grappler": 5, "fighter": 2}, {"armor": {"defense": 1}}, 5),
        ({"grappler": 5, "fighter": 2}, {"shield": {"evasion": 1}}, 6),
        ({"fencer": 5, "fighter": 2}, {"armor": {"defense": 1, "required_strength": 9}}, 8),
        ({"fencer": 5, "fighter": 2}, {"armor": {"defense": 1}, "shield": {"required_strength": 10}}, 5),
    ],
)
def test_evasion_is_by_the_best_class_that_can_wear_it_all(classes, worn, evasion):
    built = trained(classes, **worn)
    assert (built.sheet.evasion, built.legal) == (evasion, True)


def test_armour_shield_and_their_feats():
    feats = ["Armor Proficiency/Metal Armor", "Armor Proficiency II/Metal Armor", "Armor Proficiency/Shield"]
    armor = {"defense": 6, "evasion": -2, "metal": True}
    sheet = build(feats=feats, armor=armor, shield={"evasion": 1, "defense": 1}).sheet
    assert (sheet.evasion, sheet.defense, sheet.metal_armor) == (8 - 2 + 1, 6 + 3 + 1 + 1, True)
    assert (sheet.shield.id, sheet.shield.hand, sheet.shield.evasion, sheet.shield.defense) == ("shield", "left", 1, 2)
    sheet = build(feats=["Armor Proficiency/Nonmetal Armor", *feats[:2]], armor={"defense": 3}).sheet
    assert (sheet.defense, sheet.metal_armor) == (4, False)


def test_feats_that_change_figures():
    feats = ["Weapon Proficiency/Sword", "Weapon Proficiency II/Sword", "Tenacity", "Tenacity II", "Evasive Maneuvers"]
    built = build(classes={"fighter": 9}, feats=feats, weapons=[blade(), blade(id="axe", category="axe")])
    assert [each.extra_damage for each in built.sheet.weapons] == [11 + 3, 11]
    assert (built.sheet.hp, built.sheet.evasion, built.legal) == (27 + 18 + 45, 13, True)


@pytest.mark.parametrize(
    ("name", "level", "feat"),
    [
        ("fighter", 7, "Toughness"),
        ("grappler", 1, "Chain Attack"),
        ("grappler", 7, "Counter"),
        ("scout", 7, "Fast Action"),
        ("ranger", 7, "Indomitable"),
    ],
)
def test_automatic_feats_come_with_their_class_and_take_no_slot(name, level, feat):
    built = trained({name: level}, feats=["Cover", feat])
    assert (built.sheet.feats.count(feat), built.legal) == (1, True)
    assert feat in trained({name: level}).sheet.feats
    early = {name: level - 1} if level > 1 else {}
    assert problems(trained(early, feats=[feat])) == [
        ("feat_comes_with_class", {"feat": feat, "name": name, "level": level})
    ]


def test_extras_and_what_passes_straight_through():
    extras = {"hp": 1, "mp": 2, "evasion": 3, "defense": 4, "fortitude": 5, "willpower": 6, "initiative": 7}
    wand = {"id": "wand", "hand": "left"}
    built = build(extras=extras, side="watch", change_fate="never", tools=[wand], work_skills={"chef": 2})
    assert [built.combatant[key] for key in extras] == [34, 13, 11, 4, 13, 12, 7]
    kept = [built.combatant[key] for key in ("side", "change_fate", "work_skills")]
    assert (kept, list(built.combatant["tools"])) == (["watch", "never", {"Cook": 2}], [wand])


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"scores": [9, 8, 8, 8, 8, 8]}, [("scores_over_budget", {"over": 10})]),
        ({"scores": [12] * 6, "rolled": True}, []),
        ({"birth": "adventurer", "base": [8, 7, 7]}, [("base_over_budget", {"over": 20})]),
        ({"birth": None, "base": [8, 7, 7]}, [("base_over_budget", {"over": 20})]),
        ({"weapons": [blade(required_strength=17)]}, []),
        ({"weapons": [blade(required_strength=18)]}, [("gear_too_heavy", {"item": "blade", "needed": 18, "over": 1})]),
        ({"weapons": [blade(required_strength=7, rank="A")]}, []),
        (
            {"weapons": [blade(required_strength=8, rank="S")], "feats": ["Weapon Proficiency/Sword"]},
            [("gear_too_heavy", {"item": "blade", "needed": 18, "over": 1})],
        ),
        ({"weapons": [blade(required_strength=17, rank="A")], "feats": ["Weapon Master"]}, []),
        (
            {"armor": {"defense": 1, "required_strength": 9, "rank": "A"}},
            [("gear_too_heavy", {"item": "armor", "needed": 19, "over": 2})],
        ),
        ({"shield": {"required_strength": 17, "rank": "A"}, "feats": ["Armor Proficiency/Shield"]}, []),
        ({"weapons": [WHIP], "feats": [TANGLING]}, []),
        ({"weapons": [WHIP], "feats": ["Weapon Master"]}, [("gear_needs_feat", {"item": "whip", "feat": TANGLING})]),
        ({"weapons": [WHIP | {"rank": "B"}], "feats": [TANGLING]}, [("no_b_rank", {"weapon": "whip"})]),
        (
            {"weapons": [WHIP | {"rank": "S"}], "feats": [TANGLING]},
            [("gear_needs_feat", {"item": "whip", "feat": "Weapon Proficiency II/Tangling"})],
        ),
        (
            {"weapons": [WHIP | {"required_strength": 18}], "feats": [TANGLING]},
            [("gear_too_heavy", {"item": "whip", "needed": 18, "over": 1})],
        ),
        ({"weapons": [blade(with_class="fencer")]}, [("class_cannot_use", {"name": "fencer", "item": "blade"})]),
        (
            {"spells": [{"id": "bolt", "mp": 1, "with_class": "fighter"}]},
            [("class_cannot_use", {"name": "fighter", "item": "bolt"})],
        ),
        ({"spells": [{"id": "bolt", "mp": 1}]}, [("no_magic_class", {"item": "bolt"})]),
        ({"work_skills": {"Cook": 6}}, [("work_skill_too_high", {"skill": "Cook", "limit": 5, "over": 1})]),
        ({"work_skills": {"Cook": 15}, "npc": True}, []),
    ],
)
def test_an_illegal_build_says_what_is_over_and_by_how_much(changes, found):
    assert problems(build(**changes)) == found


def test_a_fencer_counts_half_strength_rounded_up():
    heavy = ("gear_too_heavy", {"item": "blade", "needed": 10, "over": 1, "halved": "fencer"})
    assert problems(trained({"fencer": 1}, weapons=[blade(required_strength=10)])) == [heavy]


@pytest.mark.parametrize(
    ("race", "barred"), [("tabbit", ["priest"]), ("runefolk", ["priest", "fairy_tamer"]), ("elf", [])]
)
def test_classes_that_a_race_cannot_take(race, barred):
    built = born(race, classes={"priest": 1, "fairy_tamer": 1})
    assert problems(built) == [("class_barred", {"race": race, "name": name}) for name in barred]


@pytest.mark.parametrize(("level", "limit"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_feat_comes_at_each_odd_level_and_a_sheets_own_feats_count(level, limit):
    own = [{"name": "power strike"}, {"name": "Steady Aim"}]
    built = build(classes={"fighter": level}, feats=["Cover", "Power Strike"], declared_feats=own)
    assert problems(built) == ([("too_many_feats", {"level": level, "limit": limit, "over": 3 - limit})] * (limit < 3))
    assert [each.name for each in built.sheet.declared_feats] == ["power strike", "Steady Aim"]


@pytest.mark.parametrize(
    ("feat", "level", "needed"),
    [
        ("Evasive Maneuvers", 3, None),
        ("Footwork", 9, None),
        ("Guardian", 9, None),
        ("Dual Technique", 5, "Dual Wielding"),
        ("Weapon Proficiency II/Axe", 5, "Weapon Proficiency/Axe"),
        ("Armor Proficiency II/Shield", None, "Armor Proficiency/Shield"),
        ("Tenacity II", None, "Tenacity"),
    ],
)
def test_what_a_feat_needs(feat, level, needed):
    feats = [feat, needed] if needed else [feat]
    assert build(classes={"fighter": level or 3}, feats=feats).legal
    if level:
        early = build(classes={"fighter": level - 1}, feats=feats)
        assert problems(early) == [("feat_needs_level", {"feat": feat, "level": level})]
    if needed:
        assert problems(build(feats=[feat])) == [("feat_needs_feat", {"feat": feat, "needed": needed})]


@pytest.mark.parametrize(
    ("changes", "code", "place"),
    [
        ({"race": "shadow"}, "unknown_race", "race"),
        ({"birth": "fihgter"}, "unknown_birth", "birth"),
        ({"birth": None}, "birth_or_base", ""),
        ({"birth": "adventurer"}, "birth_or_base", ""),
        ({"base": [7, 7, 7]}, "birth_or_base", ""),
        ({"race": "elf", "birth": None, "base": [7, 7], "scores": [4] * 6}, "wrong_score_count", "base"),
        ({"scores": [13] * 6, "rolled": True}, "score_not_on_dice", "scores"),
        ({"classes": {"fighter": 16}}, "out_of_range", "classes.fighter"),
        ({"classes": {"fighter": 0}}, "out_of_range", "classes.fighter"),
        ({"classes": {"figther": 1}}, "unknown_name", "classes"),
        ({"feats": ["Cover", "cover"]}, "duplicate_id", "feats"),
        ({"weapons": [blade(), blade()]}, "duplicate_id", "weapons"),
        ({"born_to": "elf"}, "bad_parents", "born_to"),
        ({"race": "nightmare", "born_to": "tabbit"}, "bad_parents", "born_to"),
        ({"extras": {"hp": -33}}, "out_of_range", "hp"),
    ],
)
def test_a_plan_that_means_nothing_is_an_error(changes, code, place):
    with pytest.raises(InvalidInput) as raised:
        build(**changes)
    assert (raised.value.code, raised.value.place) == (code, place)


def test_the_combatant_is_the_sheet_and_fights_as_it_is():
    built = build(feats=[TANGLING, "Power Strike"], weapons=[WHIP], shield={"defense": 1}, work_skills={"Cook": 1})
    scene = fight(built.combatant, ogre())
    assert scene.encounter.sheets[0] == built.sheet
    scene.when("attack", "mira", target="ogre", aim="torso", dice={"accuracy": [3, 3], "damage": [3, 4]})
    scene.then("ogre", hp=60 - (3 + 5 + 2 + 1 - 4), bound=["torso"])


def test_a_battle_dancer_fights_in_a_grapplers_armour_with_one_more_feat():
    feats = ["Power Strike", "Tenacity", "Evasive Maneuvers", "Cover", "Defensive Stance"]
    built = trained({"バトルダンサー": 7}, feats=feats, weapons=[blade()], armor={"defense": 1, "grappler": True})
    (weapon,) = built.sheet.weapons
    assert (problems(built), built.sheet.feats[-1]) == ([], "Cleansing Dance")
    assert (weapon.accuracy, weapon.extra_damage, built.sheet.evasion) == (7 + 2, 7 + 2, 7 + 3 + 1)
    assert trained({"battle_dancer": 7}, armor={"defense": 3}).sheet.evasion == 0
    assert problems(trained({"battle_dancer": 1}, feats=["Cover", "Defensive Stance"]))[0][0] == "too_many_feats"


def test_a_tactician_has_initiative_and_a_plan_may_list_arts_and_cards():
    built = trained({"tactician": 4, "alchemist": 1}, abilities=["怒涛の攻陣Ⅰ", "Barkmail"], cards={"緑B": 3})
    assert built.combatant["initiative"] == 4 + 3
    fight(built.combatant, ogre()).when("use", "mira", ability="Barkmail").then("mira", cards={"green B": 2})


def test_a_tiens_cavalier():
    built = build(race="ティエンス", birth="rider", scores=[7, 7, 3, 3, 7, 7], classes={})
    assert (list(built.abilities.values()), built.sheet.classes) == ([17, 17, 14, 17, 14, 17], {"rider": 1})


def test_later_feats_are_in_the_figures_and_rune_master_comes_unasked():
    feats = ["Capacity", "Enhanced Resistance II", "Powerful Magic", "Archer's Grace", "Pinpoint Attack"]
    sheet = trained({"sorcerer": 11, "marksman": 7}, feats=feats, weapons=[blade(category="bow")]).sheet
    assert (sheet.mp, sheet.willpower, sheet.magic["sorcerer"].power) == (33 + 11 + 15, 11 + 1 + 2, 11 + 1 + 1)
    assert (sheet.evasion, sheet.weapons[0].accuracy, sheet.feats[-1]) == (7 + 3, 7 + 2 + 1, "Rune Master")

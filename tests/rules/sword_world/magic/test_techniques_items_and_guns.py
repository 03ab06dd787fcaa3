"""What an Enhancer, an Alchemist, a Ranger and a gunner use."""

import pytest

from tests.cast import hero, ogre
from tests.rules.sword_world.kit import (
    SEVEN,
    bind,
    check,
    checked_fight,
    gm,
    gun,
    mage,
    mistake,
    refusal,
    rolls,
    small_drake,
)

RANGER = {"classes": {"ranger": 2}, "intelligence_bonus": 1, "dexterity_bonus": 3}


def adept(*abilities, foe=None, **changes):
    figures = {"mp": 9, "classes": {"enhancer": 5, "alchemist": 4}, "intelligence_bonus": 2, **changes}
    return checked_fight(hero(abilities=list(abilities), **figures), hero("bren", current_hp=1, hp=60), foe or ogre())


@pytest.mark.parametrize(
    ("technique", "accuracy", "dealt", "evasion", "defense"),
    [
        ("キャッツアイ", ", effect(Cat's Eyes) 1", "5 7 -4", 7, 4),
        ("ガゼルフット", "", "5 7 -4", 8, 4),
        ("ビートルスキン", "", "5 7 -4", 7, 6),
        ("マッスルベアー", "", "5 7 2(Bear Muscle) -4", 7, 4),
    ],
)
def test_a_technique_is_a_minor_action_after_any_move_for_three_rounds(technique, accuracy, dealt, evasion, defense):
    scene = adept(technique).when("move", "mira", pace="normal").when("use", "mira", ability=technique)
    scene.when("use", "mira", ability=technique).then("mira", mp=3, evasion=evasion, defense=defense).strike()
    assert (check(scene, "accuracy"), scene.sums()) == (f"dice 7, accuracy 8{accuracy}", [dealt])
    scene.until("mira", 3).then("mira", effects=[technique]).when("move", "mira", pace="full")
    scene.then("mira", effects=["full_move"])
    scene.refuses("only_on_oneself", "use", "mira", ability=technique, target="bren")
    scene.when("use", "mira", ability=technique).refuses("not_enough_mp", "use", "mira", ability=technique)


@pytest.mark.parametrize(
    ("technique", "element", "bonus", "taken"),
    [
        ("Antibody", "poison", ", effect(Antibody) 4", "20"),
        ("Antibody", "disease", ", effect(Antibody) 4", "20"),
        ("Antibody", "psychic", "", "20"),
        ("Meditation", "psychic", ", effect(Meditation) 4", "20"),
        ("Strong Blood", "fire", "", "20 -5(Strong Blood)"),
        ("Strong Blood", "ice", "", "20 -5(Strong Blood)"),
        ("Strong Blood", "wind", "", "20"),
    ],
)
def test_a_technique_against_an_element(technique, element, bonus, taken):
    spit = {"id": "spit", "mp": 0, "magic_power": 9, "damage": "20", "element": element, "resisted_by": "fortitude"}
    scene = adept(technique, foe=ogre(spells=[spit])).when("use", "mira", ability=technique).until("ogre")
    scene.cast("spit", "mira", "ogre", dice={"casting": None, "resist": [1, 2]})
    assert (check(scene, "resist"), scene.sums()) == (f"dice 3, fortitude 7{bonus}", [taken])


def test_recovery_heals_the_enhancers_level_once_a_round():
    scene = adept("リカバリィ", current_hp=20, feats=["Mana Save"]).when("use", "mira", ability="Recovery")
    assert scene.then("mira", hp=25, mp=7).sums("healed") == ["5(Recovery)"]
    scene.refuses("once_a_turn", "use", "mira", ability="Recovery")
    scene.until("mira", 1).when("use", "mira", ability="Recovery").then("mira", hp=30)


@pytest.mark.parametrize(
    ("rank", "vorpal", "ray", "bark", "mist", "spray"),
    [("B", 1, 6, 1, 0, 3), ("A", 2, 7, 2, 1, 10), ("S", 3, 8, 4, 2, 20), ("SS", 6, 10, 8, 4, 50)],
)
def test_an_evocation_goes_by_its_cards_rank_and_costs_no_mp(rank, vorpal, ray, bark, mist, spray):
    def evoked(name, target):
        return adept(name).when("use", "mira", ability=name, target=target, rank=rank).then("mira", mp=9)

    assert evoked("ヴォーパルウェポン", "mira").strike().sums() == [f"5 7 {vorpal}(Vorpal Weapon) -4"]
    scene = evoked("クリティカルレイ", "mira").strike(dice={"damage": SEVEN + [1, 2] * (ray >= 8)})
    assert scene.then("mira", effects=[]).sums() == [f"{ray} {'1 ' * (ray >= 8)}7 -4"]
    assert scene.events("damage_taken")[0].terms[0].ability == "Critical Ray"
    evoked("バークメイル", "bren").then("bren", defense=4 + bark)
    evoked("パラライズミスト", "ogre").then("ogre", evasion=5 - mist)
    evoked("ヒールスプレー", "bren").then("bren", hp=1 + spray)


def test_critical_ray_is_for_oneself_by_default_and_raises_only_the_next_roll_even_a_spells():
    scene = checked_fight(mage(abilities=["Critical Ray"]), small_drake()).when(
        "use", "sol", ability="Critical Ray", rank="A"
    )
    assert scene.cast("Fireball", "drake", dice={"damage": SEVEN * 2}).sums() == ["7 6", "5 6"]
    assert mistake(scene.until("sol", 1), "cast", "sol", spell="Fireball")[0] == "missing_key"


def test_mp_over_the_maximum_is_lost():
    scene = checked_fight(hero(mp=9, current_mp=8, items={"Magic Herb": 1}), ogre()).win()
    scene.when("use_item", "mira", item="Magic Herb", dice={"damage": [6, 6]}).then("mira", mp=9)
    assert scene.sums("mp_changed") == ["4 0(Magic Herb) -3"]


def test_a_minor_evocation_has_no_success_value_and_is_the_turns_only_one():
    scene = adept("Paralyze Mist", "Barkmail").when("use", "mira", ability="Paralyze Mist", target="ogre", rank="S")
    scene.refuses("one_evocation", "use", "mira", ability="Barkmail", targets=["mira", "bren"]).strike()
    scene.until("mira", 1).when("begin_turn", "mira").then("ogre", evasion=5)


def test_a_major_evocation_is_rolled_and_multiplies_its_cards():
    targets = [{"target": "drake", "section": each} for each in ("head", "body")]
    scene = adept("Paralyze Mist", foe=small_drake())
    scene.when("use", "mira", ability="Paralyze Mist", targets=targets, rank="S", dice={"casting": [4, 5]})
    assert (check(scene, "casting"), scene.events("spell_cast")[0].cards) == ("dice 9, standard_value 6", 2)
    scene.refuses("major_action_spent", "attack", "mira", target="drake")
    scene.until("mira", 6).then("drake", evasion=3).when("begin_turn", "mira").then("drake", evasion=5)


def test_the_stronger_rank_wins_and_heal_spray_mends_a_construct():
    scene = adept("Barkmail").when("use", "mira", ability="Barkmail", target="mira", rank="SS").until("mira", 1)
    scene.when("use", "mira", ability="Barkmail", target="mira", rank="A").then("mira", defense=4 + 8)
    scene = gm(adept("Heal Spray", foe=ogre(classification="construct")), "apply_damage", "ogre", amount=9)
    scene.when("use", "mira", ability="Heal Spray", target="ogre").then("ogre", hp=54)


@pytest.mark.parametrize(
    ("item", "dice", "field", "plain", "rangers"),
    [
        ("救命草", [6, 6], "hp", 7, 7 + 5),
        ("Lifegrass", [1, 1], "hp", 0, 0),
        ("救難草", [6, 6], "hp", 15, 15 + 5),
        ("魔香草", [6, 6], "mp", 4, 4 + 5),
        ("魔海草", [6, 6], "mp", 7, 7 + 5),
        ("ヒーリングポーション", SEVEN, "hp", 5, 5 + 3),
        ("トリートポーション", SEVEN, "hp", 7, 7 + 3),
        ("魔香水", None, "mp", 0, 3),
    ],
)
def test_a_ranger_gets_more_from_a_herb_or_a_potion(item, dice, field, plain, rangers):
    for classes, gained in (({}, plain), (RANGER["classes"], rangers)):
        mira = hero(current_hp=1, mp=30, current_mp=1, items={item: 2}, **RANGER | {"classes": classes})
        scene = (
            checked_fight(mira, ogre()).win().when("use_item", "mira", item=item, dice={"damage": dice} if dice else {})
        )
        scene.then("mira", items={item: 1}, **{field: 1 + gained})


def test_a_potion_is_the_drinkers_major_action_and_runs_out():
    scene = adept(items={"Healing Potion": 1, "Lifegrass": 1}, current_hp=1)
    scene.refuses("not_during_a_fight", "use_item", "mira", item="Lifegrass")
    scene.refuses("only_on_oneself", "use_item", "mira", item="Healing Potion", target="bren")
    scene.when("use_item", "mira", item="healing potion", dice={"damage": SEVEN})
    scene.then("mira", hp=6, items={"Healing Potion": 0}).refuses("major_action_spent", "attack", "mira", target="ogre")
    for item in ("Healing Potion", "Treat Potion"):
        assert refusal(scene.until("mira", 1), "use_item", "mira", item=item)[0] == "none_left"
    assert mistake(scene, "use_item", "mira", item="Pie")[:2] == ("unknown_item", "item")


def test_a_herb_uses_the_givers_bonus_and_a_potion_the_drinkers():
    mira = hero(items={"Healing Potion": 1, "Lifegrass": 1}, **RANGER)
    scene = checked_fight(mira, hero("bren", current_hp=1), ogre()).win()
    for item, terms in (("Lifegrass", "3 5(Lifegrass)"), ("Healing Potion", "5 0(Healing Potion)")):
        assert scene.when("use_item", "mira", item=item, target="bren", dice={"damage": SEVEN}).sums("healed") == [
            terms
        ]


def test_potion_master_drinks_one_a_turn_as_a_minor_action():
    scene = adept(items={"デクスタリティポーション": 2}, feats=["ポーションマスター"])
    scene.when("use_item", "mira", item="Dexterity Potion").strike()
    assert check(scene, "accuracy") == "dice 7, accuracy 8, effect(Dexterity Potion) 2"
    scene.refuses("major_action_spent", "use_item", "mira", item="Dexterity Potion")


def test_an_awake_potion_is_given_to_another():
    scene = checked_fight(hero(items={"アウェイクポーション": 1}), hero("bren", current_hp=-4), ogre())
    scene.when("use_item", "mira", item="Awake Potion", target="bren").then("bren", hp=1, vitality="conscious")


@pytest.mark.parametrize(("casting", "effects"), [([4, 5], []), ([5, 5], ["Stun Cloud"])])
def test_an_antidote_ends_a_poison_of_fifteen_or_less(casting, effects):
    scene = checked_fight(hero(items={"アンチドーテポーション": 1}), mage(side="foes"), first="foes")
    scene.cast("Stun Cloud", "mira", dice={"casting": casting, "resist": [1, 2]}).end_turns("sol")
    scene.when("use_item", "mira", item="Antidote Potion").then("mira", effects=effects)


def gunner(*spells, **changes):
    scene = checked_fight(mage(weapons=[gun(**changes)]), hero(current_hp=1), ogre(), small_drake())
    for spell in spells:
        assert rolls(scene.when("cast", "sol", spell=spell)) == []
    return scene


@pytest.mark.parametrize(
    ("spells", "mp", "accuracy", "dice", "dealt"),
    [
        (["ソリッド・バレット"], 1, "", [4, 5], "7 6"),
        (["Solid Bullet"], 1, "", [5, 5, 1, 2], "8 1 6"),
        (["クリティカル・バレット"], 2, "", [4, 5, 1, 2], "7 1 6"),
        (["バースト・ショット"], 3, ", effect(Burst Shot) 2", [4, 5], "9 6"),
        (["ターゲットサイト", "Solid Bullet"], 3, ", effect(Targeting Sight) 1", SEVEN, "5 6"),
    ],
)
def test_a_bullet_gives_the_power_and_meets_neither_defense_nor_willpower(spells, mp, accuracy, dice, dealt):
    scene = gunner(*spells).strike("sol", weapon="gun", dice={"damage": dice}).then("sol", mp=40 - mp)
    assert (check(scene, "accuracy"), scene.sums()) == (f"dice 7, accuracy 8{accuracy}", [dealt])
    assert scene.events("damage_taken")[0].terms[0].ability == scene.encounter.head.options.abilities.find(spells[-1])


def test_a_miss_spends_the_bullet_and_reloading_is_a_major_action():
    scene = gunner(capacity=3).refuses("needs_bullet", "attack", "sol", target="ogre")
    scene.when("use", "sol", ability="Burst Shot").strike(
        "sol", weapon="gun", dice={"accuracy": [1, 1], "damage": None}
    )
    scene.then("sol", mp=37, effects=[]).until("sol", 1).when("use", "sol", ability="Solid Bullet")
    scene.refuses("must_reload", "attack", "sol", target="ogre").when("reload", "sol", weapon="gun")
    scene.refuses("major_action_spent", "attack", "sol", target="ogre").until("sol", 1)
    scene.refuses("needs_bullet", "attack", "sol", target="ogre")


@pytest.mark.parametrize(("accuracy", "hp"), [([1, 2], 1 + 4 + 6), ([1, 1], 1)])
def test_only_double_ones_miss_with_a_healing_bullet(accuracy, hp):
    dice = {"accuracy": accuracy, "damage": [6, 6] * (hp > 1)}
    gunner("ヒーリング・バレット").strike("sol", "mira", "gun", dice=dice).then("mira", hp=hp).then("sol", mp=39)


def test_a_shotgun_bullet_takes_an_area_and_a_two_handed_gun():
    dice = {"accuracy": SEVEN, "damage": [3, 4, 1, 2, 2, 2]}
    scene = gunner("ショットガン・バレット").when("attack", "sol", targets=["ogre", "drake"], dice=dice)
    assert scene.then("sol", mp=38).hurt() == [("ogre", 11), ("drake", 7), ("drake", 8)]
    gunner("Shotgun Bullet", hand="right").refuses("needs_a_long_gun", "attack", "sol", target="ogre")


def test_a_bound_gun_cannot_shoot():
    bind(gunner("Solid Bullet"), "sol", "weapon").refuses("item_bound", "attack", "sol", target="ogre")


@pytest.mark.parametrize("feat", [None, "Lethal Strike"])
def test_critical_ray_is_not_named_on_the_roll_after_a_critical(feat):
    mira = hero(abilities=["Critical Ray"], feats=["Lethal Strike"])
    scene = checked_fight(mira, ogre(), edition="2.5").when("use", "mira", ability="Critical Ray")
    if feat:
        scene.when("declare_feat", "mira", feat=feat)
    terms = scene.strike(dice={"damage": [4, 5, 1, 2]}).events("damage_taken")[0].terms
    assert "Critical Ray" in [each.ability for each in terms]
    assert terms[1].ability == feat


def test_nor_is_it_named_on_a_spells_second_roll():
    scene = checked_fight(mage(abilities=["Critical Ray"]), ogre()).when("use", "sol", ability="Critical Ray")
    scene.cast("Energy Bolt", "ogre", dice={"casting": [6, 5], "damage": [4, 5, 1, 2]})
    assert [each.ability for each in scene.events("damage_taken")[0].terms[:2]] == ["Critical Ray", None]

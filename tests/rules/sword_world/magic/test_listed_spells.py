"""Each shipped spell's numbers, with sleep, cures and stacking."""

import pytest

from tests.cast import hero, ogre
from tests.rules.sword_world.kit import (
    BEATS,
    SEVEN,
    TIES,
    bind,
    check,
    checked_fight,
    gm,
    mage,
    mistake,
    refusal,
    rolls,
    small_drake,
)

HARMING = [
    ("Energy Bolt", "エネルギー・ボルト", "sorcerer", 1, 5, 3, "energy"),
    ("Reaping Slash", "リープ・スラッシュ", "sorcerer", 3, 7, 5, "slashing"),
    ("Lightning", "ライトニング", "sorcerer", 4, 7, 5, "lightning"),
    ("Blast", "ブラスト", "sorcerer", 5, 6, 7, "bludgeoning"),
    ("Fireball", "ファイアボール", "sorcerer", 6, 8, 5, "fire"),
    ("Spark", "スパーク", "conjurer", 1, 6, 2, "lightning"),
    ("Force", "フォース", "priest", 3, 4, 3, "bludgeoning"),
    ("Fire Bolt", "ファイアボルト", "fairy_tamer", 2, 3, 3, "fire"),
    ("Windcutter", "ウィンドカッター", "fairy_tamer", 3, 4, 3, "wind"),
    ("Flame Arrow", "フレイムアロー", "fairy_tamer", 5, 6, 5, "fire"),
]


def caster(school, level, **changes):
    return mage(magic={school: {"level": level, "power": 6}}, **changes)


def party(*foes, **changes):
    return checked_fight(mage(**changes), hero(), *(foes or [ogre()]))


@pytest.mark.parametrize(("spell", "japanese", "school", "level", "mp", "on_seven", "element"), HARMING)
def test_a_damage_spell(spell, japanese, school, level, mp, on_seven, element):
    weak = ogre(reputation=1, weak_point={"value": 1, "against": element, "bonus": 3})
    scene = checked_fight(caster(school, level, classes={"sage": 1}), weak).cast(spell, "ogre", dice={"damage": SEVEN})
    scene.then("sol", mp=40 - mp).then("ogre", hp=60 - on_seven - 6)
    scene.until("sol", 1).when("identify", "sol", target="ogre", dice={"knowledge": SEVEN})
    scene.cast(japanese, "ogre", dice={"casting": TIES, "damage": SEVEN})
    assert scene.hurt() == [("ogre", (on_seven + 6 + 1) // 2 + 3)]
    assert (
        refusal(checked_fight(caster(school, level - 1), ogre()), "cast", "sol", spell=spell, target="ogre")[0]
        == "not_known"
    )


@pytest.mark.parametrize(
    ("spell", "school", "level", "mp", "dice", "healed"),
    [
        ("アース・ヒール", "conjurer", 2, 3, [6, 6], 4 + 6),
        ("キュア・ウーンズ", "priest", 2, 3, [6, 6], 7 + 6),
        ("キュア・ハート", "priest", 5, 5, [6, 6], 10 + 6),
        ("Cure Heart", "priest", 5, 5, [1, 1], 0),
        ("ウィスパーヒール", "fairy_tamer", 2, 4, None, 6),
        ("プライマリィヒーリング", "fairy_tamer", 3, 5, None, 6 + 4),
    ],
)
def test_a_healing_spell_has_no_criticals(spell, school, level, mp, dice, healed):
    scene = checked_fight(caster(school, level), hero(current_hp=1), ogre()).cast(spell, "mira", dice={"damage": dice})
    scene.then("sol", mp=40 - mp).then("mira", hp=1 + healed)


@pytest.mark.parametrize(
    ("spell", "mp", "foe", "accuracy", "dealt", "taken"),
    [
        ("Enchant Weapon", 2, "animal", "", "5 7 1(Enchant Weapon) -4", "7 6 -4"),
        ("Fire Weapon", 4, "animal", "", "5 7 2(Fire Weapon) -4", "7 6 -4"),
        ("Protection", 1, "animal", "", "5 7 -4", "7 6 -4 -1(Protection)"),
        ("Field Protection", 2, "animal", "", "5 7 -4", "7 6 -4 -1(Field Protection)"),
        ("Fanaticism", 3, "animal", ", effect(Fanaticism) 2", "5 7 -4", "7 6 -4"),
        ("Sacred Weapon", 3, "animal", "", "5 7 -4", "7 6 -4"),
        ("Sacred Weapon", 3, "barbarous", ", effect(Sacred Weapon) 1", "5 7 2(Sacred Weapon) -4", "7 6 -4"),
        ("Sacred Weapon", 3, "undead", ", effect(Sacred Weapon) 1", "5 7 2(Sacred Weapon) -4", "7 6 -4"),
        ("Sacred Shield", 4, "animal", "", "5 7 -4", "7 6 -4"),
        ("Sacred Shield", 4, "undead", "", "5 7 -4", "7 6 -4 -3(Sacred Shield)"),
    ],
)
def test_a_blessing_is_named_in_what_it_changes(spell, mp, foe, accuracy, dealt, taken):
    scene = party(ogre(classification=foe)).cast(spell, "mira").then("sol", mp=40 - mp).end_turns("sol").strike()
    assert (check(scene, "accuracy"), scene.sums()) == (f"dice 7, accuracy 8{accuracy}", [dealt])
    assert scene.until("ogre").bite().sums() == [taken]


@pytest.mark.parametrize(("spell", "rounds"), [("Dull Weapon", 18), ("Paralyze", 18), ("Stun Cloud", 3)])
def test_a_curse_lasts_until_the_casters_turn_so_many_rounds_on(spell, rounds):
    scene = checked_fight(mage(), ogre()).cast(spell, "ogre").until("sol", rounds).then("ogre", effects=[spell])
    scene.when("begin_turn", "sol").then("ogre", effects=[])


@pytest.mark.parametrize("spell", ["Dull Weapon", "Paralyze", "Stun Cloud", "Nap", "Sleep", "Fanaticism"])
def test_a_resisted_curse_does_nothing(spell):
    party().cast(spell, "ogre", dice={"casting": TIES}).then("ogre", effects=[], posture="standing")


def test_paralyze_lowers_the_chosen_figure():
    party().cast("パラライズ", "ogre", choice="evasion").then("ogre", evasion=3).then("sol", mp=37)
    scene = party().cast("Paralyze", "ogre").until("ogre").bite()
    assert check(scene, "accuracy") == "fixed 7, accuracy 7, effect(Paralyze) -2"


def test_a_spell_for_one_character_stays_on_the_sections_that_it_took():
    scene = party(small_drake()).cast("Dull Weapon", "drake", target_section="body").then("sol", mp=38).until("drake")
    assert scene.bite(actor="drake", section="head").sums() == ["7 6 -4"]
    assert scene.bite(actor="drake", section="body").sums() == ["7 6 -4(Dull Weapon) -4"]
    scene.until("sol").cast("Dull Weapon", "drake", target_section="head").until("drake")
    for section in ("head", "body"):
        assert scene.bite(actor="drake", section=section).sums() == ["7 6 -4(Dull Weapon) -4"]
    scene.when("pass_time", minutes=3).until("sol").cast("Dull Weapon", "drake", target_section="head").until("drake")
    assert scene.bite(actor="drake", section="body").sums() == ["7 6 -4"]


def test_counter_magic_covers_a_whole_body_at_one_cost():
    scene = checked_fight(mage(), small_drake(side="party"), mage("hex", side="foes")).cast("Counter Magic", "drake")
    scene.then("sol", mp=39).until("hex").cast("Force", "drake", "hex", target_section="body", dice={"damage": SEVEN})
    assert check(scene, "resist") == "fixed 7, willpower 7, effect(Counter Magic) 2"


def test_stun_cloud_stops_feats_and_minor_actions_but_not_what_can_be_a_major_one():
    foe = hero("rook", side="foes", mp=9, feats=["Power Strike", "Potion Master"], items={"Dexterity Potion": 1})
    scene = party(foe | {"abilities": ["Cat's Eyes"]}).cast("Stun Cloud", "rook", dice={"resist": [1, 2]}).until("rook")
    scene.refuses("forbidden", "declare_feat", "rook", feat="Power Strike")
    scene.refuses("forbidden", "use", "rook", ability="Cat's Eyes").when("use_item", "rook", item="Dexterity Potion")
    scene.refuses("major_action_spent", "attack", "rook", target="sol", weapon="sword")


def test_a_foe_refuses_a_blessing_and_an_immune_ally_cannot_take_one():
    party().cast("Protection", "ogre").then("ogre", effects=[])
    golem = ogre("golem", side="party", classification="construct")
    party(golem, ogre()).cast("Fanaticism", "golem").then("golem", effects=[])


@pytest.mark.parametrize(("element", "lost"), [("fire", 8), ("poison", 10), ("disease", 10), ("curse", 10)])
def test_the_two_protections_add_but_not_against_poison_disease_or_curses(element, lost):
    scene = party().cast("Protection", "mira").until("sol", 1).cast("Field Protection", ["mira"])
    gm(scene, "apply_damage", "mira", amount=10, kind="magic", element=element).then("mira", hp=40 - lost)


def test_a_spell_replaces_itself_and_keeps_the_longer_duration():
    scene = party(feats=["Metamagic: Time"]).when("declare_feat", "sol", feat="Metamagic: Time")
    scene.cast("Protection", "mira").until("sol", 1).cast("Protection", "mira").when("pass_time", minutes=5)
    assert scene.until("ogre").bite().sums() == ["7 6 -4 -1(Protection)"]
    scene.when("pass_time", minutes=1).then("mira", effects=[])


def test_a_weapon_holds_one_element_and_the_newer_wins():
    frost = {"kind": "spell", "school": "conjurer", "level": 1, "use": {"duration": 9}, "lasting": [{"imbue": "ice"}]}
    frost["ja"] = "霜の刃"
    scene = checked_fight(mage(), hero(), ogre(abilities=["Fire Immunity"]), library={"Frost": frost})
    for spell, lost in (("Fire Weapon", 0), ("Frost", 10), ("Fire Weapon", 0)):
        assert scene.until("sol").cast(spell, "mira").end_turns("sol").strike().hurt() == [("ogre", lost)]


@pytest.mark.parametrize(("spell", "posture", "evasion"), [("ナップ", "standing", 1), ("スリープ", "prone", -1)])
def test_a_sleeper_takes_no_turn_and_wakes_when_hurt(spell, posture, evasion):
    scene = party(ogre(), ogre("imp")).cast(spell, "ogre").then("sol", mp=35).until("imp")
    scene.then("ogre", awareness="asleep", posture=posture, evasion=evasion, can_move=False)
    scene.refuses("asleep", "attack", "ogre", target="mira").end_turns("imp")
    assert scene.encounter.state.round == 2
    scene.strike().then("ogre", awareness="awake", effects=[], posture=posture).until("ogre")


def test_a_whole_side_asleep_loses_its_turns_but_not_the_fight():
    scene = checked_fight(mage(), ogre()).cast("Nap", "ogre")
    for _ in range(18):
        assert scene.encounter.next_actors() == ["sol"]
        scene.end_turns("sol")
    scene.end_turns("sol").then("ogre", awareness="awake").bite("sol")


def test_when_everyone_sleeps_time_passes_until_they_wake():
    scene = checked_fight(mage(feats=["Metamagic: Targets"]), ogre()).when(
        "declare_feat", "sol", feat="Metamagic: Targets"
    )
    scene.cast("Nap", ["ogre", "sol"], dice={"resist": [1, 2]}).then("sol", awareness="awake")
    assert (scene.encounter.state.round, scene.encounter.next_actors()) == (20, ["sol"])


@pytest.mark.parametrize(("spell", "keeps_action"), [("Nap", True), ("Sleep", False)])
def test_waking_an_ally_is_a_minor_action_from_a_nap_and_a_major_one_from_sleep(spell, keeps_action):
    scene = party(ogre(), ogre("imp")).cast(spell, "ogre").until("imp").when("wake", "imp", target="ogre")
    scene.then("ogre", awareness="awake").refuses("not_asleep", "wake", "imp", target="ogre")
    assert bool(scene.encounter.legal_actions("imp", "attack")) == keeps_action
    assert scene.end_turns("imp").encounter.next_actors() == ["ogre"]


def test_losing_mp_ends_sleep():
    gm(party(ogre(mp=5)).cast("Sleep", "ogre"), "spend_mp", "ogre", amount=1).then("ogre", awareness="awake", mp=4)


def test_sleep_needs_every_section_and_spares_the_undead():
    party(small_drake()).cast("Nap", "drake").then("drake", awareness="awake")
    party(ogre(classification="undead")).cast("Nap", "ogre").then("ogre", awareness="awake")
    for resist, awareness in (([1, 2, 1, 2], "asleep"), ([1, 2, 6, 5], "awake")):
        scene = checked_fight(mage(feats=["Metamagic: Targets"]), small_drake(), monster_rolls="rolled")
        scene.when("declare_feat", "sol", feat="Metamagic: Targets").cast("Nap", ["drake"], dice={"resist": resist})
        scene.then("drake", awareness=awareness).then("sol", mp=30)


@pytest.mark.parametrize(("casting", "is_cured"), [([5, 5], True), (BEATS, False)])
@pytest.mark.parametrize(
    ("curse", "cure", "mp"), [("Nap", "Awaken", 5), ("Fanaticism", "Sanity", 3), ("Stun Cloud", "Cure Poison", 3)]
)
def test_a_cure_must_beat_the_success_value(curse, cure, mp, casting, is_cured):
    scene = checked_fight(mage(), hero(), mage("hex", side="foes"), first="foes")
    scene.cast(curse, "mira", "hex", dice={"resist": [1, 2]}).end_turns("hex")
    scene.cast(cure, "mira", dice={"casting": casting}).then("sol", mp=40 - mp)
    scene.then("mira", effects=[] if is_cured else [curse])
    assert [each.spared for each in scene.events("spell_resolved")] == ([None] if is_cured else [None, "uncured"])


def test_awaken_raises_the_fallen_to_one_hp_and_they_act_at_once():
    scene = (
        checked_fight(mage(), hero(current_hp=-3), ogre()).then("mira", vitality="unconscious").cast("Awaken", "mira")
    )
    scene.then("mira", hp=1, vitality="conscious", posture="prone").end_turns("sol").when("stand_up", "mira")


def test_a_choked_caster_has_no_spell_but_keeps_techniques_evocations_and_potions():
    scene = bind(party(abilities=["Cat's Eyes", "Barkmail"], items={"Dexterity Potion": 1}), "sol", "neck")
    for spell in ("Targeting Sight", "Solid Bullet", "Protection"):
        scene.refuses("neck_bound", "use", "sol", ability=spell, target="sol")
    scene.when("use", "sol", ability="Cat's Eyes").when("use", "sol", ability="Barkmail", target="sol")
    scene.when("use_item", "sol", item="Dexterity Potion")


def test_a_bound_head_hinders_the_one_roll_for_all_targets():
    scene = bind(party(small_drake()), "sol", "head").cast("Spark", ["drake"], dice={"damage": SEVEN * 2})
    assert check(scene, "casting") == "dice 9, magic_power 6, binding.head -2"
    assert scene.hurt() == [("drake", 4), ("drake", 4)]


def test_a_choking_sleeper_is_woken_by_the_damage():
    scene = bind(party().cast("Sleep", "ogre"), "ogre", "neck").end_turns("sol")
    scene.when("end_turn", "mira", dice={"choke": [3]}).then("ogre", hp=57, awareness="awake")


def test_a_dwarf_and_a_grassrunner_in_a_fireball():
    foes = [hero(race, side="foes", race=race) for race in ("dwarf", "grassrunner", "shadow")]
    dice = {"resist": {"dwarf": [1, 2], "grassrunner": [6, 5], "shadow": [6, 5]}, "damage": SEVEN * 2}
    scene = checked_fight(mage(), *foes).cast("Fireball", ["dwarf", "grassrunner", "shadow"], dice=dice)
    assert scene.hurt() == [("dwarf", 0), ("shadow", 6)]


@pytest.mark.parametrize(
    ("spell", "dice", "lost"),
    [
        ({}, {"resist": [1, 2]}, 13),
        ({}, {"resist": [6, 5]}, 7),
        ({"physical": True}, {"resist": [1, 2]}, 9),
        ({"physical": True, "resisted_by": "evasion", "resist": "neg"}, {"evasion": [1, 2]}, 9),
        ({"physical": True, "resisted_by": "evasion", "resist": "neg"}, {"evasion": SEVEN, "damage": None}, 0),
        ({"resisted_by": "evasion"}, {"evasion": SEVEN}, 7),
        ({"physical": True, "resisted_by": "evasion"}, {"evasion": [1, 1], "fumble": [5]}, 22),
    ],
)
def test_a_spell_with_dice_on_a_sheet(spell, dice, lost):
    spit = {"id": "spit", "mp": 0, "magic_power": 7, "damage": "2d+6", **spell}
    scene = checked_fight(hero(), ogre(spells=[spit]), first="foes")
    scene.cast("spit", "mira", "ogre", dice={"casting": None, "damage": SEVEN, **dice}).then("mira", hp=40 - lost)


@pytest.mark.parametrize("cooldown", [1, 2])
def test_a_sheets_spell_keeps_to_its_area_and_sits_out_its_turns(cooldown):
    gust = {"id": "gust", "mp": 1, "magic_power": 6, "damage": "1d", "area": 2, "cooldown": cooldown}
    scene = checked_fight(hero("sol", mp=9, spells=[gust]), small_drake(), ogre())
    scene.refuses("too_many_sections", "cast", "sol", spell="gust", targets=["drake", "ogre"])
    scene.cast("gust", ["drake"], dice={"damage": [2, 5]}).then("drake", sections={"head": 28, "body": 55})
    for _ in range(cooldown):
        scene.until("sol", 1).refuses("cooling_down", "use", "sol", ability="gust", target="ogre")
    scene.until("sol", 1).cast("gust", "ogre", dice={"damage": [1]}).then("sol", mp=7)


def test_a_librarys_spell_is_known_by_its_school_and_level():
    hail = {"ja": "ヘイル", "kind": "spell", "school": "sorcerer", "level": 2, "use": {"mp": 4, "power": 30, "area": 2}}
    scene = checked_fight(caster("sorcerer", 2), caster("sorcerer", 1, id="pia"), small_drake(), library={"Hail": hail})
    assert refusal(scene, "cast", "pia", spell="Hail", target="drake")[0] == "not_known"
    assert mistake(scene, "cast", "sol", spell="Hial", target="drake")[:2] == ("unknown_spell", "spell")
    scene.cast("ヘイル", ["drake"], dice={"damage": [3, 4, 1, 2]}).then("drake", sections={"head": 17, "body": 52})
    assert rolls(scene) == ["sol casting", "sol damage", "sol damage"]

"""The rulings that version 2 corrects, and that a log of version 1 keeps as they were."""

import pytest

from bolas.encounter import Encounter, InvalidInput, Join
from bolas.encounter.model.values import changed
from bolas.hosts import read_scenario
from bolas.hosts.testing.scene import Scene
from bolas.replay import Narrator, View, audit, narrate
from bolas.rules.sword_world import SWORD_WORLD, Monster, Section
from tests.cast import fight, hero, ogre, section, sword
from tests.replay.forging import Forgery, stored
from tests.rules.sword_world.kit import bind, bolt, check, gm, hydra, lash, mistake, refusal

CLUB = {"tools": [{"id": "Club", "hand": "right"}], "sections": [section(uses="club")]}
BITER = {"sections": [section("body"), section("head", uses="head")]}
SWING = {"target": "mira", "dice": {"evasion": [6, 6]}}


def in_version_1(*combatants, first="party"):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(SWORD_WORLD), "version", 1)
        return fight(*combatants, first=first)


def test_t69_an_aim_at_the_head_finds_the_head_and_hinders_its_bite():
    scene = lash(fight(hero(), ogre(**BITER)), "head").then("ogre", bindings=[{"section": "head"}])
    scene.end_turns("mira").when("attack", "ogre", section="head", **SWING)
    assert check(scene, "accuracy") == "fixed 7, accuracy 7, binding.head -2"


@pytest.mark.parametrize("aim", ["head", "neck"])
def test_t69_other_sections_have_neither_head_nor_neck(aim):
    scene = fight(hero(), ogre(**BITER))
    found = refusal(scene, "attack", "mira", target="ogre", target_section="body", aim=aim)
    assert found == ("no_such_location", {"who": "ogre", "location": aim, "section": "body"})


def test_t69_an_aim_passes_over_a_fallen_head():
    twins = ogre(sections=[section("body"), section("left", uses="head"), section("right", uses="head")])
    scene = gm(fight(hero(), twins), "apply_damage", "ogre", amount=60, section="left")
    lash(scene, "neck").then("ogre", bindings=[{"section": "right"}])


def test_t69_a_section_has_only_its_own_special_parts():
    sections = [section("wing", parts=["wings"]), section("tail", parts=["tail"])]
    scene = fight(hero(), ogre(parts=["wings", "tail"], sections=sections))
    lash(scene, "special", part="tail").then("ogre", bindings=[{"section": "tail", "detail": "tail"}])


def test_set_location_may_be_for_one_section():
    scene = gm(fight(hero(), hydra()), "set_location", "hydra", location="legs", section="trunk", present=False)
    scene.refuses("no_such_location", "attack", "mira", target="hydra", target_section="trunk", aim="legs")
    gm(scene, "set_location", "hydra", location="legs", section="head", penalty=-1)
    lash(scene, "legs", target="hydra", target_section="tail")
    assert check(scene, "accuracy") == "dice 11, accuracy 8, aim.legs -2"
    scene.encounter.undo()
    scene.when("attack", "mira", target="hydra", aim="legs", dice={"accuracy": [1, 2]})
    assert check(scene, "accuracy") == "dice 3, accuracy 8, aim.legs -1"


@pytest.mark.parametrize(("part", "penalty"), [("tail", -5), ("wings", -2)])
def test_set_location_may_price_one_part(part, penalty):
    scene = fight(hero(), ogre(parts=["tail", "wings"]))
    lash(gm(scene, "set_location", "ogre", location="special", part="tail", penalty=-5), "special", part=part)
    assert check(scene, "accuracy") == f"dice 11, accuracy 8, aim.special {penalty}"


def test_set_location_may_take_a_part_away_or_add_one():
    scene = fight(hero(), ogre(parts=["tail"]))
    gm(scene, "set_location", "ogre", location="special", part="tail", present=False)
    scene.refuses("no_such_location", "attack", "mira", target="ogre", aim="special")
    gm(scene, "set_location", "ogre", location="special", part="horn", present=True)
    lash(scene, "special").then("ogre", bindings=[{"detail": "horn"}])


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"location": "legs", "section": "hed"}, "unknown_section"),
        ({"location": "legs", "part": "tail"}, "detail_needs_aim"),
        ({"location": "special", "part": "tial"}, "unknown_name"),
    ],
)
def test_set_location_reports_a_slip(arguments, code):
    scene = fight(hero(), hydra())
    assert mistake(scene, "set_location", target="hydra", penalty=-1, reason="x", **arguments)[0] == code


def test_t70_a_section_cannot_strike_while_its_club_is_bound_or_dropped():
    scene = lash(fight(hero(), ogre(**CLUB)), "weapon").end_turns("mira")
    scene.refuses("item_bound", "attack", "ogre", target="mira").when("drop", "ogre", item="Club")
    scene.refuses("not_holding", "attack", "ogre", target="mira")
    gm(scene, "cut_binding", "ogre", binding="mira.whip").when("pick_up", "ogre", item="Club")
    scene.when("attack", "ogre", **SWING)


def test_t70_a_plain_attack_uses_a_section_that_still_can():
    biter = ogre(tools=CLUB["tools"], sections=[section("arms", uses="club"), section("head", uses="head")])
    scene = bind(fight(hero(), biter, first="foes"), "ogre", "weapon").when("attack", "ogre", **SWING)
    assert scene.events("attack_declared")[0].section == "head"


@pytest.mark.parametrize(("hand", "terms"), [("right", ", binding.arm -2"), ("left", "")])
def test_t70_only_the_arm_that_holds_the_club_hinders_it(hand, terms):
    scene = bind(fight(hero(), ogre(**CLUB), first="foes"), "ogre", "arm", hand=hand).when("attack", "ogre", **SWING)
    assert check(scene, "accuracy") == "fixed 7, accuracy 7" + terms


def test_t70_an_unknown_uses_loads_with_a_warning():
    def warnings(monster):
        return read_scenario({"ruleset": "sw2.0", "combatant": [monster]}).warnings

    (warning,) = warnings(ogre(tools=CLUB["tools"], sections=[section(uses="clubb")]))
    assert (warning.code, warning.place) == ("unknown_uses", "combatant[1].sections[1].uses")
    assert warning.details["suggestion"] == "Club"
    assert warnings(ogre(**CLUB)) == warnings(hydra()) == ()


@pytest.mark.parametrize("joins", [False, True])
@pytest.mark.parametrize(
    ("nature", "breathing"),
    [
        ({"undead": True}, "holding"),
        *(({"classification": each}, "holding") for each in ("undead", "魔法生物", "magitech", "plant", "fairy")),
        ({"name": "Lizardman Guard"}, "holding"),
        ({"name": "リザードマンA"}, "holding"),
        ({"breathes_water": True}, "holding"),
        ({"breathes_water": True, "classification": "animal"}, "holding"),
        *(
            ({"breathes_water": True, "classification": each}, "choking")
            for each in ("humanoid", "barbarous", "mythical_beast", "daemon")
        ),
        ({"classification": "animal"}, "choking"),
        ({"undead": True, "has_lungs": True}, "choking"),
        ({"name": "Lizardman", "holds_breath": False}, "choking"),
    ],
)
def test_t30_who_chokes(nature, breathing, joins):
    victim = ogre("it", **nature)
    scene = fight().when("join", combatant=victim) if joins else fight(hero(), victim)
    bind(scene, "it", "neck").then("it", breathing=breathing)
    assert audit(stored(scene.encounter)).ok
    assert Encounter.open(stored(scene.encounter)).status("it")["breathing"] == breathing


@pytest.mark.parametrize(("stated", "breathing"), [((), "holding"), (("has_lungs",), "choking")])
def test_t30_a_sheet_made_in_python_states_its_lungs_by_name(stated, breathing):
    body = Section(**section())
    sheet = Monster(id="it", side="foes", level=1, fortitude=1, willpower=1, sections=(body,), undead=True)
    bind(fight().when(Join(changed(sheet, stated=stated))), "it", "neck").then("it", breathing=breathing)


def test_r8_the_ally_needs_a_free_hand_and_must_keep_it_free():
    dwarf = hero("dain", race="dwarf", level=6, weapons=[])
    scene = fight(hero(), dwarf, ogre())
    assert refusal(scene, "join_hands", "mira", target="dain") == ("no_free_hand", {"who": "mira"})
    scene.when("drop", "mira", item="whip").when("join_hands", "mira", target="dain")
    assert "［剣の加護／炎身］" in narrate(scene.encounter, language="ja")
    assert scene.when("pick_up", "mira", item="whip").events("hand_released")


def test_r8_one_free_hand_holds_one_other():
    dwarves = [hero(who, race="dwarf", level=6, weapons=[]) for who in ("dain", "nain")]
    scene = fight(hero(weapons=[sword()]), *dwarves, ogre()).when("join_hands", "mira", target="dain")
    scene.refuses("no_free_hand", "join_hands", "mira", target="nain")


@pytest.mark.parametrize(("against", "effects"), [("success_value", ["hex"]), ("standard_value", [])])
def test_r20_a_dispel_meets_the_value_that_the_table_chose(against, effects):
    # The ogre casts at 7 + 6 = 13. Mira's dispel is 3 + 7 = 10.
    hex_ = {"id": "hex", "mp": 0, "magic_power": 6, "resist": "none", "duration": 3}
    scene = fight(hero(race="grassrunner", level=6), ogre(spells=[hex_]), first="foes", dispel_against=against)
    scene.when("cast", "ogre", spell="hex", target="mira").end_turns("ogre")
    scene.when("dispel", "mira", target="mira", dice={"dispel": [1, 2]}).then("mira", effects=effects)


def test_a_log_of_version_1_keeps_its_rulings_when_resumed_and_forked():
    dwarf = hero("dain", race="dwarf", level=6, weapons=[])
    old = in_version_1(hero(), dwarf, ogre(**CLUB), ogre("drake", undead=True, **BITER)).encounter
    for encounter in (Encounter.open(stored(old)), old.fork()):
        scene = Scene(encounter).when("join_hands", "mira", target="dain")
        lash(scene, "neck", target="drake").then("drake", breathing="choking", bindings=[{"section": "body"}])
        bind(scene.when("join", combatant=ogre("ghoul", undead=True)), "ghoul", "neck")
        scene.then("ghoul", breathing="choking")
        bind(scene, "ogre", "weapon").end_turns("mira", "dain").when("attack", "ogre", **SWING)
        assert encounter.head.ruleset_version == 1
        assert audit(stored(encounter)).ok


def asked_after(scene, command, *answers):
    prompt = scene.encounter.do(command).prompt
    for answer in answers:
        prompt = scene.encounter.answer(prompt, answer).prompt
    return prompt


def test_the_hint_holds_what_a_feat_adds():
    axe = sword(power=35, critical=11, extra_damage=8)
    scene = fight(hero(feats=["Power Strike"], weapons=[axe]), ogre()).when("declare_feat", "mira", feat="Power Strike")
    assert asked_after(scene, {"do": "attack", "actor": "mira", "target": "ogre"}, [5, 6]).hint == "K35[11]+12"


@pytest.mark.parametrize(("casting", "hint"), [([6, 5], "K20[10]+8"), ([1, 2], "K20[13]+6H+2")])
def test_the_hint_halves_before_it_adds(casting, hint):
    scene = fight(hero(mp=9, spells=[bolt()]), ogre())
    gm(scene, "add_modifier", "mira", name="rite", stat="spell_damage", value=2)
    assert asked_after(scene, {"do": "cast", "actor": "mira", "spell": "bolt", "target": "ogre"}, casting).hint == hint


def test_a_healing_roll_is_asked_for_as_healing():
    scene = fight(hero(mp=9, spells=[bolt(heals=True)]), ogre())
    prompt = asked_after(scene, {"do": "cast", "actor": "mira", "spell": "bolt", "target": "mira"}, [3, 4])
    assert prompt.purpose == "damage"
    assert Narrator(View.of(scene.encounter)).question(prompt).strip() == "mira: roll 2d for healing."


@pytest.mark.parametrize(("by", "word"), [("willpower", "精神抵抗力判定"), ("fortitude", "生命抵抗力判定")])
def test_a_dwarf_who_resists_energy_is_told_to_take_no_harm_by_the_right_check(by, word):
    foe = ogre(mp=5, spells=[bolt(element="energy", resisted_by=by)])
    scene = fight(hero(race="dwarf", level=11), foe, first="foes")
    scene.when("cast", "ogre", spell="bolt", target="mira", dice={"resist": [5, 6]})
    assert "mira resists, and takes no harm." in narrate(scene.encounter)
    assert f"miraの{word}" in narrate(scene.encounter, language="ja", viewer="foes")


def test_a_section_called_body_keeps_its_label_among_several():
    scene = gm(fight(hero(), ogre(**BITER)), "apply_damage", "ogre", amount=13, section="body")
    gm(scene, "apply_damage", "mira", amount=1)
    assert "HP left (body): 47." in narrate(scene.encounter)
    assert "HP left: 39." in narrate(scene.encounter)


def test_japanese_names_a_feat_as_players_do():
    scene = fight(hero(feats=[]), ogre())
    (action, *_) = scene.encounter.actions("mira", "attack")
    assert "《武器習熟Ａ／絡み》" in action.refusal.text(Narrator(View.of(scene.encounter), "ja").catalogue)


def test_no_mp_at_all_is_told_from_none_left():
    scene = fight(hero(), ogre(has_mp=False))
    narrator = Narrator(View.of(scene.encounter))
    assert [narrator.field(scene.status(who), "mp") for who in ("mira", "ogre")] == ["0", "none"]
    with pytest.raises(InvalidInput, match="has_mp"):
        fight(hero(), ogre(has_mp=False, mp=3))


def test_a_name_that_was_learned_later_does_not_change_an_old_log():
    forged = Forgery(in_version_1(hero(), ogre()).when("join", combatant=hero("ann", work_skills={"x": 1})).encounter)
    # As the release wrote them, to which the first was a skill of one's own.
    for sheet in (forged.events[-2]["command"]["combatant"], forged.events[-1]["sheet"]):
        sheet.update(work_skills={"キースミス": 1}, feats=["Power Strikes"])
    assert audit(forged.sealed()).findings == ()
    assert Encounter.open(forged.sealed()).status("ann")["work_skills"] == {"キースミス": 1}

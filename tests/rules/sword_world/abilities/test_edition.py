"""What edition 2.5 changes, and what it leaves."""

import pytest

from tests.cast import ogre, sword, whip
from tests.rules.sword_world.kit import (
    DAGGER,
    EDITIONS,
    FIST,
    HIT,
    STRUCK,
    beast,
    bind,
    lash,
    legal,
    mira,
    named,
    warned,
)

OWN_FEAT = {"name": "Haymaker", "attack": [{"stat": "damage", "value": 4}], "melee_only": False}


@pytest.mark.parametrize(("edition", "second"), [("2.0", 10), ("2.5", 6)])
@pytest.mark.parametrize("feat", ["Power Strike", "強打"])
def test_a_declaration_covers_the_turn_or_one_attack(play, edition, second, feat):
    sheet = mira("Power Strike", "Chain Attack", weapons=[FIST], declared_feats=[OWN_FEAT | {"name": "強打"}])
    scene = play(sheet, ogre(), edition=edition, library={"強打": {"ja": "強い打撃"}}).when(
        "declare_feat", "mira", feat=feat
    )
    scene.when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=50)
    scene.when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=50 - second)
    assert legal(scene, "mira", "declare_feat") == []


@pytest.mark.parametrize(("edition", "dealt"), [("2.0", 24), ("2.5", 20)])
def test_a_declaration_and_two_weapons(play, edition, dealt):
    scene = play(mira("Power Strike", "Dual Wielding", weapons=[sword(), DAGGER]), ogre(), edition=edition)
    dice = {purpose: faces * 2 for purpose, faces in HIT.items()}
    scene.when("declare_feat", "mira", feat="Power Strike")
    scene.when("attack", "mira", target="ogre", then={"weapon": "dagger"}, dice=dice).then("ogre", hp=60 - dealt)
    scene.then("mira", evasion=5)


@pytest.mark.parametrize(("again", "dealt", "evasion"), [("Power Strike", 10, 3), ("Aimed Attack", 6, 5)])
def test_ever_changing_gives_a_second_declaration(play, again, dealt, evasion):
    sheet = mira("変幻自在", "Power Strike", "Aimed Attack", "Lethal Strike", "Chain Attack", weapons=[FIST])
    scene = play(sheet, ogre(), edition="2.5").when("declare_feat", "mira", feat="Power Strike")
    scene.refuses("already_declared", "declare_feat", "mira", feat="Power Strike")
    scene.when("attack", "mira", target="ogre", dice=HIT).when("declare_feat", "mira", feat=again)
    scene.refuses("already_declared", "declare_feat", "mira", feat="Lethal Strike")
    scene.when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=50 - dealt).then("mira", evasion=evasion)


@pytest.mark.parametrize("feat", ["Ever-Changing", "Decoy Attack II", "Tail Swing II", "Violentcast"])
def test_a_feat_that_2_0_lacks_says_so_and_changes_nothing(play, feat):
    sheet = mira("Decoy Attack", "Tail Swing", feat)
    assert (warned(sheet), warned(sheet, edition="2.5")) == ([("other_edition", feat)], [])
    scene = play(sheet, ogre())
    assert [each.feat for each in legal(scene, "mira", "declare_feat")] == ["Decoy Attack", "Tail Swing"]
    assert legal(scene.when("declare_feat", "mira", feat="Tail Swing"), "mira", "declare_feat") == []


@pytest.mark.parametrize(("edition", "may"), [("2.0", False), ("2.5", True)])
def test_declaring_is_a_minor_action_only_under_2_0(play, edition, may):
    library = {"Numb": {"ja": "痺れ", "effects": [{"forbid": "minor_action"}]}}
    scene = play(mira("Power Strike", "Numb"), ogre(), edition=edition, library=library)
    assert bool(legal(scene, "mira", "declare_feat")) == may


@pytest.mark.parametrize(
    ("edition", "strength", "code"), [("2.0", 20, None), ("2.0", 19, "too_weak"), ("2.5", 30, "needs_feat")]
)
def test_gear_above_ones_rank(play, edition, strength, code):
    blade = sword(category="sword", rank="A", required_strength=10)
    scene = play(mira(weapons=[blade], strength=strength), ogre(), edition=edition)
    scene.when("attack", "mira", target="ogre", **{"refused": code} if code else {"dice": HIT})


@pytest.mark.parametrize(("edition", "most"), [("2.0", 15), ("2.5", 20)])
def test_dual_wieldings_strength_limit(play, edition, most):
    for needed, may in ((most, True), (most + 1, False)):
        sheet = mira("Dual Wielding", weapons=[sword(required_strength=needed), DAGGER])
        assert any(each.then for each in legal(play(sheet, ogre(), edition=edition), "mira", "attack")) == may


@pytest.mark.parametrize(
    ("edition", "element", "bonus"),
    [("2.0", "poison", 0), ("2.5", "poison", 2), ("2.5", "disease", 2), ("2.5", "fire", 0)],
)
def test_an_elf_resists_poison_and_disease_under_2_5(play, edition, element, bonus):
    scene = play(
        mira(race="elf"), beast({"name": "Poison", "value": 5, "element": element}), first="foes", edition=edition
    )
    scene.when("attack", "ogre", target="mira", dice=STRUCK | {"resist": [3, 3]}).then("mira", hp=31 if bonus else 26)
    assert named(scene, "resist") == [("Gentle Water", bonus)] * bool(bonus)


@pytest.mark.parametrize(("level", "evasion"), [(10, 7), (11, 8)])
@pytest.mark.parametrize(("do", "how"), [("use", {"ability": "獣変貌"}), ("alternate_form", {})])
def test_beast_form_takes_a_major_action_and_adds_strength(play, level, evasion, do, how):
    scene = play(mira(race="リカント", level=level, uses_spent={"alternate_form": 1}), ogre(), edition="2.5").when(
        do, "mira", **how
    )
    scene.refuses("major_action_spent", "attack", "mira", target="ogre").then("mira", evasion=evasion)
    scene.end_turns("mira", "ogre").when("attack", "mira", target="ogre", dice=HIT).then("ogre", hp=50)
    assert named(scene) == [("Beast Form", 2)]


def test_beast_form_pulls_harder(play):
    scene = play(mira(race="lykant", weapons=[whip()]), ogre(), edition="2.5").when("use", "mira", ability="Beast Form")
    bind(scene.end_turns("mira", "ogre"), "ogre", "torso", "mira")
    scene.when("tug_of_war", "mira", target="ogre", dice={"tug": [3, 4]}).then("ogre", posture="prone")


def test_2_0_has_no_beast_form_and_says_so(play):
    assert warned(mira(race="lykant")) == [("other_edition", "Beast Form")]
    assert legal(play(mira(race="lykant"), ogre()), "mira", "alternate_form") == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_optional_rules_hold_under_both(play, edition):
    scene = lash(play(mira(race="human", level=6, weapons=[whip()]), ogre(), edition=edition), "neck")
    scene.then("ogre", breathing="choking").end_turns("mira")
    dice = STRUCK | {"evasion": [1, 1], "fumble": [6]}
    scene.when("attack", "ogre", target="mira", dice=dice).then("mira", hp=27)
    scene.when("end_turn", "ogre", dice={"choke": [3]}).then("ogre", hp=53).end_turns("mira")
    scene.when("attack", "ogre", target="mira", dice={"evasion": [4, 4]}, choose={"change_fate": "evasion"})
    scene.then("mira", hp=27)

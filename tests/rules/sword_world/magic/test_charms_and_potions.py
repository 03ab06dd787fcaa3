"""Charms, wards and remedies. Ash's Energy Bolt has a success value of 15, and deals 3 + 6. Mira's Willpower is 7."""

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.replay import MemoryStore, audit, narrate
from tests.cast import fight, hero, ogre, section, sword
from tests.rules.sword_world.kit import BEATS, SEVEN, all_seen_by, checked_fight, mage

CHARMS = {"月光の魔符(+1)": 1, "Moonlight Charm +2": 1, "Moonlight Charm +3": 1, "Sunlight Charm +3": 1}
BOLT = {"do": "cast", "actor": "ash", "spell": "Energy Bolt", "target": "mira"}


def table(items, **sheet):
    return checked_fight(hero(items=items, **sheet), mage("ash", side="foes"), first="foes", typed_dice=False)


def bolt(scene, resist, **choose):
    return scene.cast("Energy Bolt", "mira", "ash", dice={"resist": resist, "damage": SEVEN}, choose=choose)


def by_hand(*dice):
    head = fight(hero(items=CHARMS), mage("ash", side="foes"), first="foes").encounter.head
    encounter = Encounter.start(head.ruleset, head.sheets, first="foes", options=head.options, manual=True)
    encounter.do(BOLT)
    for faces in dice:
        encounter.answer(encounter.prompt, faces)
    return encounter


@pytest.mark.parametrize(
    ("casting", "resist", "options"),
    [
        (BEATS, [3, 3], ("keep", "Moonlight Charm +2", "Moonlight Charm +3")),
        (BEATS, [2, 3], ("keep", "Moonlight Charm +3")),
        (BEATS, [1, 3], None),
        (BEATS, [4, 4], None),
        ([1, 3], [1, 1], None),
        ([6, 6], [5, 5], None),
    ],
)
def test_only_the_charms_that_would_turn_the_result_are_offered(casting, resist, options):
    assert (by_hand(casting, resist).prompt.options or None) == options


def test_the_question_outlasts_a_restart():
    by_hand(BEATS, [3, 3]).save(store := MemoryStore())
    encounter = Encounter.open(store)
    for answer in ("Moonlight Charm +2", SEVEN):
        encounter.answer(encounter.prompt, answer)
    assert (encounter.state["mira"].hp["body"], audit(store).findings) == (35, ())
    assert "Moonlight Charm +2" not in encounter.state["mira"].supplies


def test_a_charm_that_is_kept_stays_secret():
    scene = bolt(table(CHARMS), [3, 3])
    assert scene.hurt() == [("mira", 9)] and "Charm" not in all_seen_by(scene, "foes")


def test_one_who_always_tears_them_takes_the_least_and_the_odds_know():
    scene = table(CHARMS, charms="always")
    # Willpower 10 against Magic Power 6, but for the automatic results.
    rolls = [(a + b) for a in range(1, 7) for b in range(1, 7)]
    wins = sum(c > 2 and r < 12 and (c == 12 or r == 2 or c + 6 > r + 10) for c in rolls for r in rolls)
    assert scene.encounter.odds(BOLT).targets["mira"].hit == pytest.approx(wins / 36**2)
    assert bolt(scene, [3, 4]).hurt() == [("mira", 5)]
    assert "Moonlight Charm +1" not in scene.encounter.state["mira"].supplies


@pytest.mark.parametrize(
    ("amount", "kind", "lost", "left"), [(9, "magic", 4, {}), (2, "magic", 0, {"Ward Stone (3)": 1})]
)
def test_a_ward_stone_spends_only_what_it_must(amount, kind, lost, left):
    scene = table({"消魔の守護石(5点)": 1}, charms="always")
    scene.when("apply_damage", target="mira", amount=9, kind="physical", reason="a ruling").then("mira", hp=35)
    scene.when("apply_damage", target="mira", amount=amount, kind=kind, reason="a ruling").then("mira", hp=35 - lost)
    assert scene.encounter.state["mira"].supplies == left


def test_only_what_can_be_spent_may_save():
    with pytest.raises(InvalidInput, match="spends something"):
        fight(library={"Luck": {"effects": [{"afterwards": "evasion"}]}})


@pytest.mark.parametrize(
    ("item", "sheet", "healed"),
    [
        ("ヒーリングポーション+1", {}, 5 + 1),
        ("Healing Potion +1", {"classes": {"ranger": 3}, "intelligence_bonus": 2}, 5 + 1 + 5),
        ("Tainted Potion", {"soulscars": 2}, 5 + 2),
    ],
)
def test_potions(item, sheet, healed):
    scene = checked_fight(hero(items={item: 1}, current_hp=10, **sheet), ogre())
    scene.when("use_item", "mira", item=item, dice={"damage": SEVEN}).then("mira", hp=10 + healed)


def test_repair_tape_mends_only_a_made_thing():
    golem = ogre("golem", side="party", classification="construct")
    scene = checked_fight(hero(items={"リペアテープⅡ": 1}), golem, ogre())
    scene.when("apply_damage", target="golem", amount=20, kind="magic", reason="a ruling")
    assert [each.target for each in scene.encounter.legal_actions("mira", "use_item")] == ["golem"]
    # A 7 on Power 40 is 9.
    scene.when("use_item", "mira", item="Repair Tape II", target="golem", dice={"damage": SEVEN}).then("golem", hp=49)


def wearing(ring, *foes, make=hero, **settings):
    sheet = make("mira", items={ring: 1}, charms="always", **settings.pop("sheet", {}))
    return checked_fight(sheet, *(foes or [ogre()]), typed_dice=False, **settings)


@pytest.mark.parametrize(("faces", "hp", "left"), [([2, 3], 52, 1), ([1, 3], 52, 0), ([1, 2], 52, 0), ([1, 1], 60, 1)])
def test_a_ring_is_broken_for_an_attack_only_if_2_more_would_hit(faces, hp, left):
    scene = wearing("巧みの指輪").strike(dice={"accuracy": faces, "damage": SEVEN if hp < 60 else None})
    assert scene.then("ogre", hp=hp).encounter.state["mira"].supplies.get("Dexterity Ring", 0) == left
    assert ("loses its +1" in narrate(scene.encounter)) == (not left)


def test_a_ring_is_kept_if_the_attack_is_3_short():
    scene = wearing("Dexterity Ring", ogre(sections=[section(evasion=6)]))
    scene.strike(dice={"accuracy": [1, 2], "damage": None}).then("mira", items={"Dexterity Ring": 1})


def test_the_odds_count_on_a_ring_that_is_always_broken():
    odds = wearing("Dexterity Ring").encounter.odds({"do": "attack", "actor": "mira", "target": "ogre"})
    assert odds.targets["ogre"].hit == pytest.approx(35 / 36)


def test_one_bracelet_serves_every_target_of_a_spell():
    scene = wearing("叡智の腕輪", ogre(), ogre("troll"), make=mage)
    scene.cast("Spark", ["ogre", "troll"], "mira", dice={"casting": SEVEN, "damage": SEVEN * 2})
    scene.then("ogre", hp=52).then("troll", hp=52).then("mira", items={})


def test_an_intelligence_ring_does_nothing_for_a_song():
    bard = {"classes": {"bard": 5}, "spirit_bonus": 2, "abilities": ["Ballad"]}
    scene = wearing("Intelligence Ring", sheet=bard).when("use", "mira", ability="Ballad", dice={"casting": SEVEN})
    scene.then("mira", items={"Intelligence Ring": 1}).then("ogre", effects=[])


def test_a_ring_finds_a_weak_point():
    foe = ogre(reputation=8, weak_point={"value": 14, "against": "fire", "bonus": 3})
    scene = wearing("Intelligence Ring", foe, sheet={"classes": {"sage": 3}, "knowledge": 5})
    scene.when("identify", "mira", target="ogre", dice={"knowledge": SEVEN}).then("ogre", weak_point_known=True)


def test_a_ring_evades_and_another_wins_a_counter():
    wearing("Agility Ring", first="foes").when("attack", "ogre", target="mira", dice={"evasion": [2, 3]}).then(
        "mira", hp=40, items={}
    )
    scene = wearing("Dexterity Ring", first="foes", sheet={"feats": ["Counter"], "weapons": [sword()]})
    scene.when("attack", "ogre", target="mira", dice={"accuracy": [2, 3], "damage": SEVEN}, choose={"counter": True})
    scene.then("mira", hp=40, items={}).then("ogre", hp=52)


@pytest.mark.parametrize(("friend", "is_asked"), [([1, 2], True), ([5, 5], False)])
def test_a_ring_is_offered_for_initiative_once_the_whole_side_has_fallen_short(friend, is_asked):
    scouts = hero(initiative=5, items={"Agility Ring": 1}), hero("bren", initiative=5)
    head = fight(*scouts, ogre(initiative=14)).encounter.head
    encounter = Encounter.start(head.ruleset, head.sheets, options=head.options, manual=True)
    for faces in (SEVEN, friend):
        encounter.answer(encounter.prompt, faces)
    assert (encounter.prompt is not None) == is_asked
    if is_asked:
        encounter.answer(encounter.prompt, "Agility Ring")
    assert encounter.next_actors() == ["mira", "bren"]


def test_a_daily_use_is_told_once():
    scene = checked_fight(hero(race="alv", spirit_bonus=2), ogre(mp=9, classification="barbarous"))
    assert narrate(scene.when("use", "mira", ability="Spirit Drain", target="ogre").encounter).count("uses Spirit") == 1

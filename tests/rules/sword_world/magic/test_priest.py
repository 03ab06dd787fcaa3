"""The Priest's spells. Sol's Magic Power is 6, and a 7 gives 3, 5, 7 and 10 at Power 10, 20, 30 and 50."""

import pytest

from tests.cast import hero, ogre, sword
from tests.rules.sword_world.kit import SEVEN, TIES, checked_fight, gun, named, refusal, rolls, small_drake

DAMAGE = {"damage": SEVEN}
UNDEAD, DAEMON, BARBAROUS = ({"classification": each} for each in ("undead", "daemon", "barbarous"))


def priest(god, id="sol", **changes):
    return hero(id, **{"mp": 90, "god": god, "magic": {"priest": {"level": 15, "power": 6}}, **changes})


def temple(god, *others, own=None, foe=None, **settings):
    return checked_fight(priest(god, **(own or {})), hero(), ogre(**(foe or {})), *others, **settings)


def harm(scene, who, amount, kind="magic", **more):
    return scene.when("apply_damage", target=who, amount=amount, kind=kind, reason="a ruling", **more)


def effects(scene, who):
    return [each.name for each in scene.encounter.state[who].effects]


@pytest.mark.parametrize(("god", "mp", "dealt"), [("Furusil", 8, 5), ("Sien", 10, 7), ("Tidan", 12, 9)])
def test_fist_of_god_follows_the_gods_rank(god, mp, dealt):
    temple(god).cast("Fist of God", "ogre", dice=DAMAGE).then("sol", mp=90 - mp).then("ogre", hp=60 - dealt - 6)


@pytest.mark.parametrize(("dice", "evasion", "can_attack"), [([2, 2], 3, True), ([4, 5], 4, True), ([4, 6], 5, False)])
def test_banish_rolls_on_its_table(dice, evasion, can_attack):
    scene = temple("Tidan", foe=BARBAROUS).cast("Banish", "ogre", dice={"table": dice}).then("ogre", evasion=evasion)
    assert bool(scene.until("ogre").encounter.legal_actions("ogre", "attack")) == can_attack


@pytest.mark.parametrize(("kind", "left"), [(UNDEAD, ["Banish"]), (BARBAROUS, [])])
def test_banish_is_psychic_only_to_the_living(kind, left):
    library = {"Mindless": {"ja": "無心", "effects": [{"soften": "ignore", "when": "psychic"}]}}
    scene = temple("Tidan", foe=kind | {"abilities": ["Mindless"]}, library=library)
    assert effects(scene.cast("Banish", "ogre", dice={"table": left and SEVEN}), "ogre") == left


def test_holy_light_burns_only_the_undead_and_its_second_rank_lowers_their_willpower():
    scene = temple("Tidan", ogre("ghoul", **UNDEAD)).cast("Holy Light II", ["ogre", "ghoul"], dice=DAMAGE)
    assert scene.hurt() == [("ghoul", 16)]
    assert scene.until("sol", 1).cast("Force", "ghoul", dice={"casting": SEVEN, **DAMAGE}).hurt() == [("ghoul", 9)]


@pytest.mark.parametrize(("level", "vitality"), [(8, "dead"), (9, "conscious")])
def test_exorcism_stops_at_level_8(level, vitality):
    scene = temple("Tidan", ogre("other"), foe=UNDEAD | {"level": level})
    scene.cast("Exorcism", "ogre").then("ogre", vitality=vitality).then("sol", mp=80)


def test_transfer_mana_costs_one_more_than_it_gives_whatever_the_feats():
    scene = temple("Tidan", hero("una", mp=20, current_mp=2), own={"feats": ["MP Save/Priest"]})
    scene.cast("Transfer Mana", "una", spend=9).then("sol", mp=80).then("una", mp=11)


def test_bless_may_raise_a_second_score_but_not_the_same_one_twice():
    scene = temple("Tidan").cast("Bless", "mira", choice="vitality").then("mira", hp=46, max_hp=46)
    for _ in range(2):
        scene.until("sol", 1).cast("ブレス", "mira", choice="agility").then("mira", evasion=8, max_hp=46)


def test_battle_hymn_lasts_until_its_singer_takes_a_major_action():
    scene = temple("Tidan").cast("Battle Hymn").until("sol", 1).end_turns("sol").strike()
    assert (named(scene, "accuracy"), scene.hurt()) == ([("Battle Hymn", 2)], [("ogre", 10)])
    assert scene.until("sol", 1).cast("Field Protection").end_turns("sol").strike().hurt() == [("ogre", 8)]


def test_holy_blessing_takes_30_before_defense_and_only_once_a_day():
    scene = temple("Tidan").cast("Holy Blessing", "mira")
    assert [harm(scene, "mira", each, "physical").hurt()[0][1] for each in (25, 15)] == [0, 6]
    assert refusal(scene.until("sol", 1), "cast", "sol", spell="Holy Blessing", target="mira")[0] == "had_it_already"


@pytest.mark.parametrize(("god", "spell", "is_barred"), [("Sien", "Blindness", True), ("Tidan", "Ray", False)])
def test_affirmation_of_faith_bars_only_another_gods_own_spells(god, spell, is_barred):
    scene = temple("Tidan", priest(god, "rook", side="foes"))
    scene.cast("Affirmation of Faith", "rook", dice={"resist": [1, 2]}).until("rook")
    known = {each.spell for each in scene.encounter.legal_actions("rook", "cast")}
    assert "Force" in known and (spell not in known) == is_barred


@pytest.mark.parametrize(("hp", "is_there"), [(6, False), (7, True)])
def test_surrender_needs_a_tenth_of_the_hp_or_less(hp, is_there):
    scene = harm(temple("Tidan", ogre("other"), foe=BARBAROUS), "ogre", 60 - hp).cast("Surrender", "ogre")
    assert scene.encounter.state["ogre"].is_present == is_there


@pytest.mark.parametrize(("kind", "casting", "dealt"), [(UNDEAD, [4, 5], 12), (UNDEAD, TIES, 5), (DAEMON, [4, 5], 9)])
def test_ray_deals_3_more_to_undead_who_fail(kind, casting, dealt):
    assert temple("Tidan", foe=kind).cast("Ray", "ogre", dice={"casting": casting, **DAMAGE}).hurt() == [
        ("ogre", dealt)
    ]


@pytest.mark.parametrize(("is_under_it", "dealt"), [(True, 10), (False, 8)])
def test_sacred_aura_turns_a_sacred_weapon_on_daemons_for_as_long_as_that_lasts(is_under_it, dealt):
    scene = temple("Eve", foe=DAEMON)
    if is_under_it:
        scene.cast("Sacred Aura", dice={"casting": None})
    assert scene.cast("Sacred Weapon", "mira").until("sol", 1).end_turns("sol").strike().hurt() == [("ogre", dealt)]


def test_daybreaks_ball_is_thrown_once():
    scene = temple("Tidan", foe=UNDEAD).cast("Daybreak").until("sol", 1)
    assert scene.cast("Daybreak/Throw", "ogre", dice=DAMAGE).hurt() == [("ogre", 9 + 6)]
    assert effects(scene.then("sol", mp=80), "sol") == []


def test_crescent_shine_sets_every_damage_roll_to_3():
    scene = temple("Sien").cast("Crescent Shine", ["mira", "ogre"]).end_turns("sol")
    assert scene.strike(dice={"damage": None}).hurt() == [("ogre", 1 + 7 - 4)]
    scene.end_turns("mira").when("attack", "ogre", target="mira", dice={"evasion": [1, 2]})
    assert (scene.hurt(), rolls(scene)) == ([("mira", 3 + 6 - 4)], ["mira evasion"])


def test_confusion_takes_targeting_away():
    archer = hero("rook", side="foes", feats=["Targeting"], weapons=[gun(category="bow", power=20)], area="rear")
    scene = temple("Asteria", archer, areas=True)
    shot = {"do": "attack", "actor": "rook", "target": "mira", "weapon": "gun"}
    scene.cast("Confusion", "rook", dice={"resist": [1, 2]}).until("rook")
    assert set(scene.encounter.odds(shot).targets) == {"sol", "mira", "ogre"}
    assert set(scene.until("rook", 1).encounter.odds(shot).targets) == {"mira"}


def test_charm_breaks_when_its_caster_strikes_and_leaves_the_victim_wary():
    scene = temple("Asteria").cast("Charm", "ogre").until("ogre")
    assert [each.target for each in scene.encounter.legal_actions("ogre", "attack") if not each.aim] == ["mira"]
    scene.until("sol").strike("sol").until("sol", 1).cast("Charm", "ogre")
    assert named(scene, "resist") == [("Charm", 4)]


def test_a_gods_spell_that_lends_a_grace():
    scene = temple("Lyphos").cast("Grace of Lumiere", "mira", choice="Body of Flame")
    assert harm(scene, "mira", 10, element="fire").hurt() == [("mira", 0)]


def test_disclose_daemons_helps_only_against_daemons():
    scene = temple("Harula", ogre("imp", reputation=9, **DAEMON), foe={"reputation": 9})
    scene.when("prepare", "sol", ability="Disclose Daemons")
    found = [
        named(scene.when("identify", "sol", target=each, dice={"knowledge": SEVEN}), "knowledge")
        for each in ("imp", "ogre")
    ]
    assert found == [[("Disclose Daemons", 2)], []]


class TestThoseWithNoJapaneseName:
    """`checked_fight` wants every name in Japanese, so these are only audited."""

    @pytest.fixture(autouse=True)
    def _in_english(self, monkeypatch):
        monkeypatch.setattr("tests.rules.sword_world.kit._check_words", lambda scene: None)

    def test_redirect_wounds_moves_5_of_one_blow_and_guards_one_friend_at_a_time(self):
        scene = temple("Miritsa", hero("una"))
        for each in ("una", "mira"):
            scene.cast("Redirect Wounds", each, dice={"casting": None})
        assert scene.until("ogre").bite("una").hurt() == [("una", 9)]
        assert scene.until("ogre", 1).bite().hurt() == [("mira", 4), ("sol", 5)]
        assert scene.until("ogre", 1).bite().hurt() == [("mira", 9)]

    def test_revenge_force_serves_once_against_whoever_did_harm(self):
        scene = temple("Miritsa").cast("Revenge Force", dice={"casting": None}).until("ogre").bite("sol")
        assert named(scene.until("sol").strike("sol"), "accuracy") == [("Revenge Force", 2)]
        assert effects(scene.end_turns("sol"), "sol") == effects(scene, "ogre") == []

    def test_precognition_may_make_a_check_8(self):
        scene = temple("Kilhia", typed_dice=False).cast("Precognition", dice={"casting": None})
        scene.strike("sol", dice={"accuracy": None}, choose={"fix": True})
        assert (scene.sums("check_made")[0], rolls(scene)) == ("8 8", ["sol damage"])

    def test_harvest_field_doubles_healing_and_avoid_healing_stops_it(self):
        scene = temple("Dalion", priest("Zaargias", "rook"))
        harm(scene, "mira", 30).cast("Harvest Field", "mira", dice={"casting": None})
        scene.cast("Cure Wounds", "mira", dice=DAMAGE).then("mira", hp=10 + 2 * 9)
        scene.until("rook").cast("Avoid Healing", "mira", "rook", dice={"resist": [1, 2]})
        scene.until("sol", 1).cast("Cure Wounds", "mira", dice=DAMAGE).then("mira", hp=28)

    @pytest.mark.parametrize(("casting", "hp"), [([4, 5], 0), (TIES, 60)])
    def test_count_of_death_fells_at_the_end_of_the_sixth_failed_turn(self, casting, hp):
        scene = temple("Zaargias", ogre("other")).cast("Count of Death", "ogre", dice={"casting": casting})
        scene.until("ogre", 5).when("begin_turn", "ogre").then("ogre", hp=60).end_turns("ogre").then("ogre", hp=hp)

    def test_three_storms_adds_2_for_each_further_section_even_if_resisted(self):
        scene = temple("Furusil", small_drake(), own={"feats": ["Metamagic/Targets"]})
        scene.when("declare_feat", "sol", feat="Metamagic/Targets")
        scene.cast("Three Storms", ["drake"], dice={"casting": TIES, "damage": SEVEN * 2}).then("sol", mp=80)
        assert scene.hurt() == [("drake", 5 + 2)] * 2

    def test_dancing_flame_has_the_power_of_the_weapon_in_hand(self):
        scene = temple("Kaggu", own={"weapons": [sword(power=50)]})
        assert scene.cast("Dancing Flame", dice=DAMAGE).hurt() == [("ogre", 10 + 6)]

    def test_drive_away_wears_evasion_down_until_its_victims_turn(self):
        scene = temple("Strasford", hero("una")).cast("Drive Away", "ogre").end_turns("sol")
        scene.strike().then("ogre", evasion=4).end_turns("mira").strike("una").then("ogre", evasion=3)
        scene.end_turns("una").when("begin_turn", "ogre").then("ogre", evasion=5)

    def test_abyss_slayer_adds_to_a_sacred_weapon(self):
        scene = temple("Dreven", foe=DAEMON).cast("Abyss Slayer", "mira", dice={"casting": None})
        assert scene.cast("Sacred Weapon", "mira").end_turns("sol").strike().hurt() == [("ogre", 8 + 3)]

    def test_scapegoat_takes_all_of_each_blow(self):
        scene = temple("Miritsa", ogre("other")).cast("Scapegoat").until("ogre")
        assert scene.bite().hurt() == scene.end_turns("ogre").bite(actor="other").hurt() == [("mira", 0), ("sol", 9)]

    def test_machina_armor_gives_back_half_of_one_wound(self):
        scene = temple("Aurmata", ogre("other")).cast("Machina Armor", "mira").until("ogre")
        scene.bite().then("mira", hp=40 - 9 + 5).end_turns("ogre").bite(actor="other").then("mira", hp=27)

    def test_vampiric_weapon_heals_what_it_deals(self):
        scene = harm(temple("Nivaceps"), "mira", 20).cast("Vampiric Weapon", "mira").end_turns("sol")
        scene.strike().then("mira", hp=28)

    def test_retreat_turns_the_penalty_for_withdrawing_into_a_bonus(self):
        scene = temple("Yuliskaroa", areas=True).cast("Retreat", dice={"casting": None}).end_turns("sol")
        scene.then("mira", evasion=7).when("withdraw", "mira").then("mira", evasion=7 + 2)

    def test_hide_in_nature_hinders_a_spell_at_its_caster(self):
        scene = temple("Dalion", priest("Sien", "rook", side="foes")).cast("Hide in Nature").until("rook")
        scene.cast("Force", "sol", "rook", dice={"resist": SEVEN, **DAMAGE})
        assert named(scene, "casting") == [("Hide in Nature", -1)]

    @pytest.mark.parametrize("waking", [{"do": "wake"}, {"do": "cast", "spell": "Awaken", "dice": {"casting": [5, 6]}}])
    def test_the_drunk_stay_so_when_they_are_woken(self, waking):
        scene = temple("Sien", priest("Dovruk", "rook", side="foes"), first="foes")
        scene.cast("Drunk", "mira", "rook", dice={"resist": [1, 2]}).then("mira", awareness="asleep", evasion=2)
        how = {key: each for key, each in waking.items() if key != "do"}
        scene.until("sol").when(waking["do"], "sol", target="mira", **how).then("mira", awareness="awake", evasion=6)

"""Auras, counters, moments, summons, states, schools and classes, each written as a group would write it."""

import tomllib

import pytest

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.hosts import read_scenario
from bolas.replay import MemoryStore, View, audit, narrate, why
from bolas.rules.sword_world import SWORD_WORLD
from tests.cast import fight, hero, ogre, section

HIT = {"accuracy": [4, 5], "damage": [3, 4]}  # The sword deals 5 + 7 - 4.
WOLF = '{ id = "wolf", kind = "monster", level = 2, fortitude = 3, willpower = 3, sections = [{ id = "body", accuracy = 9, damage = "2d", evasion = 3, defense = 1, hp = 9 }] }'  # noqa: E501
SONG = """
["Hearth Song"]
counters = { warmth = { start = 0, max = 3 } }
effects = [
  { at = "turn_start", do = [{ gain = 1, of = "warmth" }] },
  { add = 1, to = "evasion", who = "allies", within = 10, when = "warmth >= 2" },
]
use = { cost = { warmth = 2 }, who = "side", certain = true, do = [{ heal = "half(bard) + spirit_bonus" }] }
"""


def house(text, *others, own=None, foe=None, **settings):
    library = tomllib.loads(text)
    mira = hero(**{"abilities": list(library), **(own or {})})
    return fight(mira, *others, ogre(**(foe or {})), library=library, **settings)


def one(body, *others, **settings):
    return house(f"[Own]\n{body}", *others, **settings)


def swing(scene, **dice):
    return scene.when("attack", "mira", target="ogre", weapon="sword", dice=HIT | dice)


def harm(scene, who, amount, **more):
    return scene.when("apply_damage", target=who, amount=amount, kind="direct", reason="test", **more)


def bard(**settings):
    own = {"classes": {"bard": 5}, "spirit_bonus": 2, "current_hp": 20}
    return house(SONG, hero("bren", current_hp=38), own=own, **settings)


def test_a_counter_grows_each_turn_to_its_most_and_opens_an_aura():
    scene = bard()
    for warmth, evasion in ((1, 7), (2, 8), (3, 8), (3, 8)):
        scene.when("begin_turn", "mira").then("mira", counters={"warmth": warmth}, evasion=7)
        scene.then("bren", evasion=evasion).then("ogre", evasion=5).end_turns("mira", "bren", "ogre")
    harm(scene, "mira", 20, dice={"death": [6, 6]}).then("bren", evasion=7)


def test_a_cost_is_refused_until_it_can_be_paid_and_then_heals_the_side():
    scene = bard().refuses("cannot_pay", "use", "mira", ability="Hearth Song").end_turns("mira", "bren", "ogre")
    (listed,) = [each for each in scene.encounter.legal_actions("mira") if each.do == "use"]
    scene.when(listed).then("mira", hp=25, counters={"warmth": 0}).then("bren", hp=40).then("ogre", hp=60)
    scene.encounter.undo()
    scene.then("mira", hp=20, counters={"warmth": 2})


def test_a_counter_is_explained_carried_and_kept_from_the_foes():
    encounter = bard().when("begin_turn", "mira").encounter
    assert [each.after for each in why(encounter, "mira", "counters.warmth").changes] == [1]
    assert "warmth: +1 (Hearth Song), now 1" in narrate(encounter)
    assert "warmth" not in narrate(encounter, viewer="foes")
    assert "counters" not in View.of(encounter, "foes").status(encounter.state, "mira")
    again = Encounter.start(SWORD_WORLD, [*encounter.carry("party").combatants, ogre()], first="party")
    assert again.status("mira")["counters"] == {"warmth": 1}


def test_an_aura_reaches_as_far_as_it_says_and_several_of_one_name_count_once():
    aura = 'effects = [{ add = "-level / 2", to = "evasion", who = "foes", within = 5 }]'
    one(aura).then("ogre", evasion=2).then("mira", evasion=7)
    one(aura, own={"area": "rear"}, areas=True).then("ogre", evasion=5)
    one(aura, hero("bren", level=8, abilities=["Own"])).then("ogre", evasion=1)


@pytest.mark.parametrize(
    ("who", "reached"),
    [
        ("self", ["mira"]),
        ("allies", ["bren", "pet"]),
        ("side", ["mira", "bren", "pet"]),
        ("foes", ["ogre"]),
        ("everyone", ["mira", "bren", "pet", "ogre"]),
        ("servants", ["pet"]),
        ("owner", []),
    ],
)
def test_each_selector_in_a_standing_effect_a_trigger_and_a_use(who, reached):
    others = hero("bren"), hero("pet", owner="mira")

    def those(scene, field, usual):
        return [each for each in scene.encounter.state.combatants if scene.status(each)[field] not in usual]

    assert those(one(f'effects = [{{ add = 9, to = "defense", who = "{who}" }}]', *others), "defense", [4]) == reached
    scene = one(f'effects = [{{ at = "fight_start", who = "{who}", do = [{{ harm = 3 }}] }}]', *others)
    assert those(scene, "hp", [40, 60]) == reached
    scene = one(f'use = {{ who = "{who}", certain = true, resist = "none", do = [{{ harm = 3 }}] }}', *others)
    if not reached:
        scene.refuses("nobody_to_reach", "use", "mira", ability="Own")
    else:
        assert those(scene.when("use", "mira", ability="Own"), "hp", [40, 60]) == reached


def test_an_effect_on_the_opponent_applies_only_in_their_blows():
    scene = one('effects = [{ add = -3, to = "defense", who = "opponent" }]', hero("bren")).then("ogre", defense=4)
    swing(scene).then("ogre", hp=49).end_turns("mira")
    scene.when("attack", "bren", target="ogre", weapon="sword", dice=HIT).then("ogre", hp=41)


def test_below_half_hp_and_the_opponents_figures():
    scene = one('effects = [{ add = "opponent.level", to = "damage", when = "hp * 2 < max_hp" }]')
    swing(harm(scene, "mira", 20)).then("ogre", hp=52).end_turns("mira", "ogre")
    swing(harm(scene, "mira", 1)).then("ogre", hp=38)


def test_verbs_run_in_order_each_with_its_own_who_and_when():
    scene = one(
        """counters = { heat = { max = 5 } }
        effects = [{ at = "hit", do = [
          { gain = 2, of = "heat" },
          { harm = "heat", dice = "1d", element = "fire" },
          { heal = "damage_dealt / 2", who = "self" },
          { knocks_prone = true, when = "heat >= 4" },
        ] }]""",
        own={"current_hp": 10},
    )
    swing(scene, damage=[3, 4, 6]).then("ogre", hp=44, posture="standing").then("mira", hp=14)
    swing(scene.end_turns("mira", "ogre"), damage=[3, 4, 1]).then("ogre", hp=31, posture="prone")


KEEN = 'effects = [{ at = "hit", when = "critical", do = [{ knocks_prone = true }] }]'


@pytest.mark.parametrize(("damage", "posture"), [([5, 5, 1, 2], "prone"), ([4, 5], "standing")])
def test_a_trigger_at_a_hit_knows_of_a_critical(damage, posture):
    swing(one(KEEN), damage=damage).then("ogre", posture=posture)


def test_the_odds_follow_a_trigger_at_a_critical():
    # Accuracy 8 beats 12 on 5 or more, and the sword is critical on 10 or more.
    one(KEEN).every_way("attack", "mira", target="ogre", weapon="sword").has_chance(
        30 / 36 * 6 / 36, lambda status: status("ogre")["posture"] == "prone"
    )


@pytest.mark.parametrize(("damage", "posture"), [([5, 5], "prone"), ([4, 5], "standing")])
def test_whoever_is_struck_knows_the_damage_dice(damage, posture):
    scene = one('effects = [{ at = "struck", when = "dice_total >= 10", do = [{ knocks_prone = true }] }]')
    scene.end_turns("mira").when("attack", "ogre", target="mira", dice={"evasion": [1, 2], "damage": damage})
    scene.then("ogre", posture=posture)


def test_a_trigger_that_asks_about_each_acts_on_those_who_fit():
    body = 'effects = [{ at = "turn_end", who = "foes", when = "each.level < 5", do = [{ harm = "level" }] }]'
    one(body, ogre("imp", level=2)).end_turns("mira").then("imp", hp=55).then("ogre", hp=60)


def test_a_later_trigger_sees_what_an_earlier_one_did():
    scene = one(
        """counters = { charge = {} }
        effects = [
          { at = "turn_start", do = [{ gain = 1, of = "charge" }] },
          { at = "turn_start", when = "charge == 1", who = "foes", harm = 4 },
        ]"""
    )
    scene.when("begin_turn", "mira").then("ogre", hp=56)


def test_fallen_fires_once_for_a_creature_and_for_a_sections_own_skill():
    library = {"Burst": {"effects": [{"at": "fallen", "who": "foes", "do": [{"harm": 5}]}]}}
    parts = [section("body", core=True), section("sac", hp=5)]
    for entry, after_sac in (({"name": "Burst"}, 40), ({"name": "Burst", "section": "sac"}, 35)):
        scene = fight(hero(), ogre(sections=parts, abilities=[entry]), library=library)
        harm(scene, "ogre", 5, section="sac").then("mira", hp=after_sac)
        harm(harm(scene, "ogre", 60, section="body"), "ogre", 1, section="body").then("mira", hp=35)


def test_a_cost_in_mp_and_hp_and_a_gain_of_mp():
    body = 'use = { cost = { mp = "level - 1", hp = 7 }, certain = true, do = [{ gain = 1, of = "mp" }] }'
    one(body, own={"mp": 10}).when("use", "mira", ability="Own").then("mira", mp=7, hp=33)
    one(body, own={"mp": 3}).refuses("not_enough_mp", "use", "mira", ability="Own")
    one(body, own={"mp": 10, "current_hp": 6}).refuses("cannot_pay", "use", "mira", ability="Own")


def test_a_use_with_a_condition_and_one_that_is_resisted():
    scene = one('use = { when = "each.hp < 60", do = [{ harm = 9 }, { knocks_prone = true }] }')
    scene.refuses("not_on_them", "use", "mira", ability="Own", target="ogre")
    harm(scene, "ogre", 1).when("use", "mira", ability="Own", target="ogre", dice={"casting": [3, 4]})
    scene.then("ogre", hp=54, posture="standing")


def test_a_servant_comes_under_a_free_id_fights_and_leaves_when_its_time_is_up():
    library = tomllib.loads(f"[Call]\nuse = {{ certain = true, do = [{{ summon = {WOLF}, rounds = 2 }}] }}")
    store, sheets = MemoryStore(), [hero(abilities=["Call"]), ogre()]
    encounter = Encounter.start(SWORD_WORLD, sheets, options={"library": library}, first="party", seed=1, store=store)

    def play(actor, do="end_turn", **keys):
        encounter.do({"do": do, "actor": actor, **keys}, choose={})

    for servants in (["wolf"], ["wolf", "wolf-b"]):
        play("mira", "use", ability="Call")
        play("mira")
        assert [(encounter.status(each)["side"], encounter.status(each)["owner"]) for each in servants[-1:]] == [
            ("party", "mira")
        ]
        for each in servants:
            play(each, "attack", target="ogre")
            play(each)
        play("ogre")
    assert [each["id"] for each in encounter.carry("party").combatants] == ["mira"]
    play("mira", "begin_turn")
    assert [encounter.status(each)["turn"] for each in ("wolf", "wolf-b")] == ["gone", "waiting"]
    assert "mira's Call calls up wolf." in narrate(encounter)
    assert "召喚" in narrate(encounter, language="ja")
    assert audit(store).findings == ()


def test_a_servant_that_summons_itself_stops_at_the_limits():
    sheet = WOLF.replace("level = 2", 'level = 2, abilities = ["Own"], copies = 2')
    scene = one(
        f'effects = [{{ at = "fight_start", do = [{{ summon = {sheet} }}] }}]\n'
        f"use = {{ certain = true, do = [{{ summon = {WOLF} }}] }}"
    )
    assert len(scene.encounter.state.combatants) == 2 + 12
    scene.refuses("too_many_summons", "use", "mira", ability="Own")


def test_a_summons_and_its_servants_abilities_are_carried_without_the_library():
    sheet = WOLF.replace("level = 2", 'level = 2, abilities = ["Thick Fur"]')
    text = f'[Call]\nuse = {{ certain = true, do = [{{ summon = {sheet} }}] }}\n["Thick Fur"]\n'
    scene = house(text + 'effects = [{ add = 2, to = "defense" }]', own={"abilities": ["Call"]})
    again = fight(*scene.encounter.carry("party").combatants, ogre())
    again.when("use", "mira", ability="Call").then("wolf", defense=3)


def cursed(state, **foe):
    body = f'use = {{ certain = true, resist = "none", duration = 2 }}\nlasting = [{{ impose = "{state}" }}]'
    return one(body, foe=foe).when("use", "mira", ability="Own", target="ogre")


@pytest.mark.parametrize(("state", "field"), [("paralyzed", "paralysis"), ("石化", "petrification")])
def test_a_state_that_stops_turns_runs_out(state, field):
    scene = cursed(state).then("ogre", evasion=1, can_move=False).end_turns("mira")
    assert (scene.encounter.state.round, scene.status("ogre")[field]) in [(2, "paralysed"), (2, "petrified")]
    scene.end_turns("mira").end_turns("mira").then("ogre", evasion=5, can_move=True).end_turns("ogre")


def test_states_that_limit_a_turn():
    scene = cursed("silenced", mp=9, magic={"sorcerer": {"level": 1, "power": 3}}).end_turns("mira")
    scene.refuses("silenced", "cast", "ogre", spell="Energy Bolt", target="mira")
    cursed("rooted").end_turns("mira").refuses("kept_in_place", "move", "ogre", pace="normal")
    cursed("blinded").then("ogre", evasion=1, sight="blinded")
    scene = cursed("unseen").end_turns("mira", "ogre")
    assert swing(scene).events("check_made")[0].total == 9 + 8 - 4


def test_a_state_follows_an_auras_condition():
    scene = one('effects = [{ impose = "silenced", who = "foes", when = "hp == max_hp" }]')
    harm(scene.then("ogre", speech="silenced"), "mira", 1).then("ogre", speech="speaking")


def test_a_new_school_and_a_new_class():
    text = """
    [Ember]
    kind = "spell"
    school = "Runecraft"
    level = 2
    use = { mp = 2, resist = "none", do = [{ harm = "magic_power + half(runesmith)" }] }
    [Etching]
    classes = ["runesmith"]
    level = 3
    effects = [{ add = 1, to = "spell_damage", when = "runecraft" }]
    """
    own = {"abilities": [], "mp": 9, "magic": {"runecraft": {"level": 2, "power": 6}}, "classes": {"Runesmith": 3}}
    scene = house(text, own=own).when("cast", "mira", spell="Ember", target="ogre", dice={"casting": [3, 4]})
    scene.then("ogre", hp=60 - (6 + 2 + 1)).then("mira", mp=7)


@pytest.mark.parametrize(
    ("ability", "place", "suggestion"),
    [
        ({"effects": [{"add": "levle / 2", "to": "damage"}]}, "effects[1].add[1]", "level"),
        ({"effects": [{"add": 1, "to": "damage", "when": "each.prnoe"}]}, "effects[1].when[1]", "prone"),
        ({"counters": {"heat": {}}, "use": {"cost": {"haet": 1}}}, "use.cost.haet", "heat"),
        ({"effects": [{"at": "hit", "do": [{"gain": 1, "of": "hp"}]}]}, "effects[1].do[1].of", "mp"),
        ({"counters": {"level": {}}}, "counters.level", None),
        ({"use": {"do": [{"summon": {"id": "wolf", "levle": 2}}]}}, "use.do[1].summon", "level"),
    ],
)
def test_a_bad_name_is_refused_with_its_place_though_no_sheet_has_the_ability(ability, place, suggestion):
    with pytest.raises(InvalidInput) as caught:
        read_scenario({"ruleset": "sw2.0", "library": {"Own": ability}, "combatant": [hero(), ogre()]})
    assert caught.value.place == f"library.Own.{place}"
    assert suggestion in (caught.value.details.get("suggestion"), *(caught.value.details.get("known") or ()))


@pytest.mark.parametrize("sheet", [{"owner": "nobody"}, {"owner": "ogre"}, {"counters": {"warmth": 4}}])
def test_a_sheets_owner_and_counters_are_checked(sheet):
    with pytest.raises(InvalidInput):
        house(SONG, own=sheet)


def test_a_manual_or_unknown_ability_spends_its_action_and_cost_and_tells_the_gm_alone():
    scene = one('manual = true\nuse = { mp = 3, certain = true, remind = "All flee." }', own={"mp": 5})
    scene.when("use", "mira", ability="Own").then("mira", mp=2)
    scene.refuses("major_action_spent", "attack", "mira", target="ogre")
    assert "For the GM to rule: mira's Own. All flee." in narrate(scene.encounter)
    assert "flee" not in narrate(scene.encounter, viewer="foes")
    scene = fight(hero(feats=["Moon Howl"]), ogre()).when("use", "mira", ability="Moon Howl", target="ogre")
    assert [(each.ability, each.targets) for each in scene.events("reminded")] == [("Moon Howl", ("ogre",))]


def test_a_skills_magic_damage_takes_no_bonus_meant_for_other_figures():
    scene = one('use = { certain = true, resist = "none", amount = 5 }', own={"feats": ["Treasure Hunt"]})
    scene.when("use", "mira", ability="Own", target="ogre").then("ogre", hp=55)


def test_a_log_with_a_groups_own_school_opens_and_audits_clean():
    text = '[Ember]\nkind = "spell"\nschool = "runecraft"\nlevel = 1\nuse = { do = [{ harm = 3 }] }'
    store = MemoryStore()
    house(text, own={"magic": {"runecraft": {"level": 2, "power": 6}}}).encounter.save(store)
    assert audit(store).findings == ()
    assert Encounter.open(store).legal_actions("mira", "cast")


def test_nothing_is_listed_for_someone_whose_turn_ends_as_it_begins():
    scene = one(
        """counters = { dread = {} }
        effects = [
          { at = "turn_start", do = [{ gain = 1, of = "dread" }] },
          { impose = "petrified", when = "dread > 0" },
        ]"""
    )
    assert [each.do for each in scene.encounter.legal_actions("mira")] == ["begin_turn"]


@pytest.mark.parametrize("who", ["self", "everyone"])
def test_a_state_that_turns_on_the_round_ends_before_anyone_is_called(who):
    scene = one(f'effects = [{{ impose = "paralysed", who = "{who}", when = "round < 3" }}]')
    if who == "self":
        scene.end_turns("ogre", "ogre")
    assert (scene.encounter.state.round, scene.encounter.next_actors()) == (3, ["mira"])


@pytest.mark.parametrize(("secret", "figure"), [("counters", "guard"), ("counters", "mp"), ("hp", "hp / 10")])
def test_a_sides_odds_neither_give_away_a_foes_figure_nor_are_exact_without_it(secret, figure):
    def odds(amount, to="defense"):
        library = {"Own": {"counters": {"guard": {}}, "effects": [{"add": figure, "to": to}]}}
        foe = ogre("rival", abilities=["Own"], counters={"guard": amount}, mp=9, current_mp=amount, reputation=5)
        scene = fight(hero(knowledge=5), foe | {"sections": [section(current_hp=10 * amount)]}, library=library)
        scene.when("identify", "mira", target="rival", dice={"knowledge": [3, 4]})
        return scene.encounter.odds({"do": "attack", "actor": "mira", "target": "rival", "weapon": "sword"}, "party")

    assert odds(1) == odds(4)
    assert (odds(1).exact, odds(1).left_out) == (False, (secret,))
    assert odds(1, to="willpower").exact


def test_a_command_is_not_carried_over_when_a_turn_ends_as_it_begins_and_play_comes_round():
    scene = one(
        """effects = [
          { impose = "petrified", who = "foes" },
          { at = "turn_start", do = [{ leaves = true, rounds = 1 }] },
        ]
        lasting = [{ impose = "paralysed" }]"""
    )
    with pytest.raises(Refused, match="mira"):
        scene.encounter.do({"do": "attack", "actor": "mira", "target": "ogre"})
    assert (scene.encounter.next_actors(), scene.status("ogre")["hp"]) == (["mira"], 60)


@pytest.mark.parametrize(("state", "target"), [("paralysed", "ogre"), ("silenced", "ogre"), ("unseen", "mira")])
def test_a_state_that_hinders_is_offered_on_foes_though_the_use_does_not_say_so(state, target):
    scene = one(f'use = {{ duration = 2 }}\nlasting = [{{ impose = "{state}" }}]')
    assert [each.target for each in scene.encounter.legal_actions("mira") if each.do == "use"] == [target]

"""The parts that spells are made of, each in an invented spell. Sol's Magic Power is 6, and a 7 on Power 20 is 5."""

import tomllib

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts import read_scenario
from bolas.replay import narrate
from bolas.rules.sword_world import SWORD_WORLD
from tests.cast import fight, hero, ogre
from tests.rules.sword_world.kit import SEVEN, TIES, checked_fight, gun, refusal

DAMAGE = {"damage": SEVEN}
HEAD = 'kind = "spell"\nschool = "ember"\nlevel = 1\nja = "呪文{}"\n'


def library_of(*bodies):
    """Spells named One, Two and Three."""
    named = zip(("One", "Two", "Three"), bodies, strict=False)
    return tomllib.loads("".join(f"[{name}]\n{HEAD.format(len(name) + ord(name[1]))}{body}\n" for name, body in named))


def caster(id="sol", **changes):
    return hero(id, **{"mp": 40, "magic": {"ember": {"level": 1, "power": 6}}, **changes})


def table(*bodies, own=None, foe=None, others=(), **settings):
    cast = caster(**(own or {})), hero(), ogre(**(foe or {})), *others
    return checked_fight(*cast, library=library_of(*bodies), **settings)


def blessing(lasting, more=""):
    return f"use = {{ duration = 3, resist = 'optional' }}\nlasting = [{lasting}]\n{more}"


def harm(scene, who, amount, kind="magic", **more):
    return scene.when("apply_damage", target=who, amount=amount, kind=kind, reason="a ruling", **more)


def effects(scene, who):
    return [each.name for each in scene.encounter.state[who].effects]


WARD = blessing('{ add = 3, to = "reduction", when = "chosen" }', 'choices = ["fire", "water"]')


@pytest.mark.parametrize(("apart", "fire"), [("", 10), ("apart = true", 7)])
def test_a_chosen_element_is_kept_and_a_second_choice_stands_beside_it_only_if_apart(apart, fire):
    scene = table(f"{WARD}\n{apart}").cast("One", "mira", choice="炎")
    assert [harm(scene, "mira", 10, element=each).hurt()[0][1] for each in ("fire", "water")] == [7, 10]
    scene.until("sol", 1).cast("One", "mira", choice="water")
    assert [harm(scene, "mira", 10, element=each).hurt()[0][1] for each in ("fire", "water")] == [fire, 7]


def test_a_mode_of_its_own_picks_the_verbs_and_may_be_named_in_japanese():
    modes = 'choices = ["sear", "soothe"]\nchoices_ja = ["焼く", "癒す"]\nuse.resist = "none"\n'
    scene = table(modes + 'use.do = [{ harm = 4, when = "chose_sear" }, { heal = 3, when = "chose_soothe" }]')
    scene.cast("One", "ogre", choice="sear").then("ogre", hp=56)
    scene.until("sol", 1).cast("One", "ogre", choice="癒す").then("ogre", hp=59)
    assert "「焼く」なら" in scene.encounter.describe("One", language="ja")


def test_a_chosen_element_goes_on_a_weapon_or_a_blow():
    weapon = blessing('{ imbue = "chosen" }', 'choices = ["fire", "water"]')
    bolt = 'choices = ["fire", "water"]\nuse.do = [{ harm = 5, element = "chosen" }]'
    fairy = {"classification": "fairy", "element": "water"}
    scene = table(weapon, bolt, foe=fairy).cast("One", "mira", choice="water").end_turns("sol")
    assert scene.strike().hurt() == [("ogre", 0)]
    assert scene.until("sol", 1).cast("Two", "ogre", choice="water").hurt() == [("ogre", 0)]
    assert scene.until("sol", 1).cast("Two", "ogre", choice="fire").hurt() == [("ogre", 5)]


def test_an_ability_score_moves_what_follows_from_it_and_hp_falls_only_as_far_as_its_maximum():
    scene = table(blessing('{ add = 6, to = "chosen" }', 'choices = ["vitality", "agility"]\napart = true'))
    scene.cast("One", "mira", choice="vitality").then("mira", hp=46, max_hp=46)
    scene.until("sol", 1).cast("One", "mira", choice="agility").then("mira", max_hp=46, evasion=8)
    scene.until("sol", 1).cast("One", "mira", choice="agility").then("mira", evasion=8)
    harm(scene, "mira", 2).until("sol", 1).when("begin_turn", "sol").then("mira", hp=40, max_hp=40, evasion=8)


def test_magic_power_counts_in_the_check_and_the_damage():
    scene = table(blessing('{ add = 2, to = "magic_power" }'), "use = { power = 20 }").cast("One", "sol")
    assert scene.until("sol", 1).cast("Two", "ogre", dice={"casting": SEVEN, **DAMAGE}).hurt() == [("ogre", 13)]


TABLE = """
use.hostile = true
use.do = [
  { roll = "2d" },
  { leaves = true, picks = "dazed", rounds = 1, when = "roll <= 4" },
  { leaves = true, picks = "frozen", rounds = 2, when = "roll >= 5" },
]
lasting = [{ add = -2, to = "evasion", when = "chose_dazed" }, { impose = "rooted", when = "chose_frozen" }]
"""


@pytest.mark.parametrize(("dice", "evasion", "can_move"), [([2, 2], 3, True), ([2, 3], 5, False)])
def test_a_roll_picks_what_is_left(dice, evasion, can_move):
    table(TABLE).cast("One", "ogre", dice={"table": dice}).then("ogre", evasion=evasion, can_move=can_move)


ROWS = "use = { resist = 'none', do = [{ harm = 'magic_power', physical = true, table = [0,0,0,0,0,3,3,3,6,6,6] }] }"


@pytest.mark.parametrize(("dice", "dealt"), [([1, 1], 2), ([3, 3], 2), ([3, 4], 5), ([6, 6], 8)])
def test_a_table_of_its_own_gives_the_damage(dice, dealt):
    assert table(ROWS).cast("One", "ogre", dice={"damage": dice}).hurt() == [("ogre", dealt)]


@pytest.mark.parametrize(
    ("spell", "mean"),
    [
        (ROWS, (15 * 2 + 15 * 5 + 6 * 8) / 36),
        ("use = { resist = 'none', do = [{ roll = '1d' }, { harm = 12, when = 'roll >= 5' }] }", 4),
        ("use = { resist = 'none', do = [{ harm = 3 }, { harm = 'inflicted * 2' }] }", 9),
        ("use = { resist = 'none', do = [{ fells = 'dead' }] }", 60),
    ],
)
def test_the_odds_follow_tables_and_running_totals(spell, mean):
    odds = table(spell).encounter.odds({"do": "cast", "actor": "sol", "spell": "One", "target": "ogre"})
    assert odds.targets["ogre"].damage == pytest.approx(mean * 35 / 36)


@pytest.mark.parametrize(("casting", "dealt", "posture"), [([4, 5], 11 + 5, "standing"), (TIES, 6 + 2, "prone")])
def test_a_verb_that_asks_whether_it_was_resisted_is_not_stopped_by_that(casting, dealt, posture):
    do = '[{ harm = 0, power = 20, plus = "2 + 3 * (not resisted)" }, { knocks_prone = true, when = "resisted" }]'
    scene = table(f"use.do = {do}").cast("One", "ogre", dice={"casting": casting, **DAMAGE})
    scene.then("ogre", hp=60 - dealt, posture=posture)


@pytest.mark.parametrize(("casting", "rounds"), [([4, 5], 1), ([5, 6], 9)])
def test_the_margin_of_a_use_is_known(casting, rounds):
    use = "use = { hostile = true, do = [{ leaves = true, rounds = '1 + 8 * (margin >= 3)' }] }\n"
    scene = table(use + "lasting = [{ add = -1, to = 'evasion' }]").cast("One", "ogre", dice={"casting": casting})
    assert scene.encounter.state["ogre"].effects[0].expires == 1 + rounds


@pytest.mark.parametrize(("mp", "left", "drained"), [(7, 0, 7), (30, 19, 9)])
def test_one_roll_comes_off_both_stores_and_the_mp_are_drained_up_to_a_limit(mp, left, drained):
    do = '[{ harm = 0, power = 20, of = ["hp", "mp"], drains = ["hp", "mp"], drain_limit = 9 }]'
    scene = table(f"use = {{ mp = 10, do = {do} }}", own={"current_hp": 20}, foe={"mp": mp})
    scene.cast("One", "ogre", dice=DAMAGE).then("ogre", hp=49, mp=left).then("sol", hp=20 + 11, mp=30 + drained)


def test_a_friend_among_the_targets_takes_the_good_part_without_resisting():
    do = '[{ harm = 7, when = "not each.friend" }, { heal = "inflicted", when = "each.friend" }]'
    scene = harm(table(f"use = {{ area = 2, radius = 0, do = {do} }}"), "mira", 10)
    scene.cast("One", ["ogre", "mira"]).then("ogre", hp=53).then("mira", hp=37)


def test_an_area_does_nothing_to_those_whom_no_verb_is_for():
    scene = table("use = { area = 5, do = [{ harm = 7, when = 'each.undead' }] }", others=[ogre("ghoul", undead=True)])
    assert scene.cast("One", ["ogre", "ghoul", "mira"]).hurt() == [("ghoul", 7)]


def test_a_circle_about_a_point_spares_those_whom_its_conditions_leave_out():
    others = [ogre("ghoul", undead=True, position=[8, 2])]
    spell = "use = { area = 5, amount = 7, when = 'each.undead' }"
    scene = table(spell, own={"position": [0, 0]}, foe={"position": [10, 0]}, others=others, distances=True)
    assert scene.cast("One", centre=[10, 0]).hurt() == [("ghoul", 7)]


def test_a_cost_may_turn_on_each_target():
    spell = "use = { cost = { mp = '1 + opponent.intellect + opponent.soulscars' }, area = 2, radius = 0, amount = 1 }"
    scene = table(spell, foe={"intellect": "低い", "soulscars": 2}).cast("One", "ogre").then("sol", mp=34)
    scene.until("sol", 1).cast("One", ["ogre", "mira"], dice={"resist": SEVEN}).then("sol", mp=34 - 6 - 5)


def test_a_raised_maximum_and_what_another_has_given_today_are_carried_soundly():
    spell = blessing('{ add = 9, to = ["max_hp", "max_mp"] }').replace("duration", "per_target = 'day', duration")
    scene = table(spell).cast("One", "mira").then("mira", hp=49)
    mira = SWORD_WORLD.carried(scene.encounter.state, "mira")
    fight(mira, ogre()).then("mira", hp=40, max_hp=40, uses_spent={"One": 1})


def test_fixed_damage_to_the_caster_is_not_lessened():
    scene = table(blessing('{ add = 3, to = "reduction" }'), "use.do = [{ harm = 5, fixed = true, who = 'self' }]")
    assert scene.cast("One", "sol").until("sol", 1).cast("Two").hurt() == [("sol", 5)]


def test_a_death_check_takes_the_penalty_of_the_harm():
    scene = table("use = { resist = 'none', do = [{ harm = 41, death = -20 }] }")
    scene.cast("One", "mira", dice={"death": [5, 6]}).then("mira", hp=-1, vitality="dead")


@pytest.mark.parametrize(("how", "vitality"), [("down", "unconscious"), ("dead", "dead")])
def test_a_target_is_felled_only_if_it_fails_to_resist(how, vitality):
    scene = table(f"use.do = [{{ fells = '{how}' }}]").cast("One", "ogre", dice={"casting": TIES}).then("ogre", hp=60)
    scene.until("sol", 1).cast("One", "ogre").then("ogre", hp=0, vitality=vitality)


def test_a_barrier_takes_damage_before_defense_until_its_points_are_gone():
    scene = table(blessing('{ soften = "absorb" }', "charges = 20")).cast("One", "mira").until("ogre")
    assert scene.bite().hurt() == [("mira", 0)]
    assert scene.until("ogre", 1).bite().hurt() == [("mira", 13 - 7 - 4)]
    assert effects(scene, "mira") == []


def test_charges_are_spent_only_on_the_damage_that_the_effect_bears_on():
    scene = table(blessing('{ add = 5, to = "reduction", when = "fire" }', "charges = 2\nends = ['damage']"))
    scene.cast("One", "mira")
    taken = [harm(scene, "mira", 6, element=each).hurt()[0][1] for each in ("fire", "water", "fire", "fire")]
    assert taken == [1, 6, 1, 6]


def test_a_plain_bonus_ends_with_the_attack():
    scene = table(blessing('{ add = 2, to = "damage" }', "ends = ['attack']")).cast("One", "mira").end_turns("sol")
    assert scene.strike().hurt() == [("ogre", 10)]
    assert effects(scene, "mira") == []


@pytest.mark.parametrize(("soften", "hp"), [("halve_applied", 30 - 3), ("heal", 30 + 9)])
def test_damage_is_halved_after_defense_or_heals(soften, hp):
    scene = harm(table(blessing(f'{{ soften = "{soften}" }}')), "mira", 10).cast("One", "mira")
    harm(scene, "mira", 9, "physical").then("mira", hp=hp)


@pytest.mark.parametrize(("soften", "hp"), [("ward", 35), ("ignore", 40)])
def test_whoever_is_proof_against_either_element_is_spared_what_comes_with_the_damage(soften, hp):
    storm = "use = { element = 'wind', second_element = 'fire', amount = 5, knocks_prone = true, resist = 'none' }"
    scene = table(blessing(f'{{ soften = "{soften}", when = "fire" }}'), storm).cast("One", "mira")
    scene.until("sol", 1).cast("Two", "mira").then("mira", hp=hp, posture="standing")


WITCH = {"magic": {"ember": {"level": 1, "power": 9}}, "mp": 30}


def test_a_spell_is_turned_back_once():
    mirror = blessing('{ soften = "reflect", when = "single" }', "ends = ['damage']")
    scene = table(mirror, "use = { amount = 8 }", foe=WITCH).cast("One", "mira").until("ogre")
    assert scene.cast("Two", "mira", "ogre", dice={"casting": None}).hurt() == [("ogre", 8)]
    assert effects(scene, "mira") == []


def test_a_check_is_settled_without_a_roll_and_spends_the_effect():
    scene = table(blessing('{ automatic = "success", to = "evasion" }', "ends = ['evasion']")).cast("One", "mira")
    assert scene.until("ogre").when("attack", "ogre", target="mira", dice={}).hurt() == []
    assert scene.until("ogre", 1).bite().hurt() == [("mira", 9)]


@pytest.mark.parametrize(
    ("dice", "hurt"), [({"table": [4], **DAMAGE}, [("mira", 9)]), ({"table": [3], "evasion": [5, 6]}, [])]
)
def test_a_die_may_decide_whether_a_check_is_settled(dice, hurt):
    scene = table(blessing('{ automatic = "failure", to = "evasion", on = 4 }')).cast("One", "mira").until("ogre")
    assert scene.when("attack", "ogre", target="mira", dice=dice).hurt() == hurt


def hex_of(more=""):
    return (
        f"use = {{ duration = 9, hostile = true, {more} resist = 'none' }}\nlasting = [{{ add = -1, to = 'evasion' }}]"
    )


@pytest.mark.parametrize(
    ("cure", "casting", "left"),
    [
        ("cures = 'spell'", [5, 5], []),
        ("cures = 'spell'", [4, 5], ["One", "Two"]),
        ("cures = 'spell', outright = true", [1, 2], []),
        ("cures = 'any', sparing = 'curse'", [5, 5], ["Two"]),
        ("cures = 'any', sparing = 'friendly'", [5, 5], []),
        ("cures = ['poison', 'curse']", [5, 5], ["One"]),
    ],
)
def test_a_cure_ends_the_kinds_that_it_names_and_beats(cure, casting, left):
    scene = table(hex_of(), hex_of("element = 'curse',"), f"use = {{ resist = 'none', do = [{{ {cure} }}] }}")
    scene.cast("One", "ogre").until("sol", 1).cast("Two", "ogre").until("sol", 1)
    assert effects(scene.cast("Three", "ogre", dice={"casting": casting}), "ogre") == left


def test_the_user_picks_the_one_effect_to_end():
    cure = "use = { resist = 'none', do = [{ cures = 'spell', one = true, outright = true }] }"
    scene = table(hex_of(), hex_of(), cure, typed_dice=False)
    scene.cast("One", "ogre").until("sol", 1).cast("Two", "ogre").until("sol", 1)
    assert effects(scene.cast("Three", "ogre", choose={"cure": "Two"}), "ogre") == ["One"]


def test_a_lasting_trigger_is_resisted_against_the_success_value_and_that_ends_it():
    do = '[{ harm = 4 }, { spends = 1, when = "resisted" }]'
    trigger = (
        f'{{ at = "turn_start", resisted_by = "willpower", against = "success_value", resist = "half", do = {do} }}'
    )
    scene = table(blessing(trigger)).cast("One", "mira").end_turns("sol")
    scene.when("begin_turn", "mira", dice={"resist": [1, 2]}).then("mira", hp=36).until("sol", 1).end_turns("sol")
    scene.when("begin_turn", "mira", dice={"resist": [6, 5]}).then("mira", hp=34)
    assert effects(scene, "mira") == []


DELAYED = """
use = { duration = 1, hostile = true }
lasting = [
  { at = "source_turn_end", harm = 2, unless = "chose_stone" },
  { at = "expiry", do = [{ leaves = true, picks = "stone" }] },
  { impose = "rooted", when = "chose_stone" },
]
"""


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_an_effect_acts_in_its_sources_turn_and_as_it_runs_out(by_the_clock):
    scene = table(DELAYED).cast("One", "ogre").end_turns("sol").then("ogre", hp=58, can_move=True)
    if by_the_clock:
        scene.when("pass_time", minutes=1, reason="a ruling")
    scene.until("sol", 2).then("ogre", hp=58, can_move=False)


def test_being_hit_resisting_and_using_another_ability_are_moments():
    counts = ", ".join(f'{{ at = "{at}", do = [{{ spends = 1 }}] }}' for at in ("struck", "withstood", "used"))
    scene = table(blessing(counts, "charges = 3"), "use = { amount = 2 }", foe=WITCH).cast("One", "sol")
    scene.until("ogre").bite("sol").until("sol").cast("Two", "ogre").until("ogre")
    assert effects(scene, "sol") == ["One"]
    assert effects(scene.cast("Two", "sol", "ogre", dice={"casting": None, "resist": [6, 6]}), "sol") == []


def test_an_ability_is_lent_for_as_long_as_the_effect_lasts():
    scene = table(blessing('{ lends = "chosen" }', 'choices = ["Aimed Attack I", "Power Strike I"]'), edition="2.5")
    assert refusal(scene, "declare_feat", "sol", feat="Power Strike I")[0] == "cannot_declare"
    scene.cast("One", "mira", choice="power strike i").end_turns("sol")
    assert refusal(scene, "declare_feat", "mira", feat="Aimed Attack I")[0] == "cannot_declare"
    assert scene.when("declare_feat", "mira", feat="Power Strike I").strike().hurt() == [("ogre", 8 + 4)]
    assert (
        refusal(scene.until("sol", 3).end_turns("sol"), "declare_feat", "mira", feat="Power Strike I")[0]
        == "cannot_declare"
    )


@pytest.mark.parametrize(("period", "later"), [("hour", ("pass_time", {"minutes": 60})), ("day", ("new_day", {}))])
def test_a_target_has_it_only_once_in_a_period(period, later):
    scene = table(f"use = {{ heals = true, amount = 1, per_target = '{period}' }}").cast("One", "mira").until("sol", 1)
    scene.when("pass_time", minutes=30, reason="a ruling")
    assert refusal(scene, "cast", "sol", spell="One", target="mira")[0] == "had_it_already"
    scene.when(later[0], **later[1], reason="a ruling").cast("One", "mira")


@pytest.mark.parametrize(
    ("forbid", "refused", "allowed"),
    [
        ('"cast", when = "spell_level <= 1 and touch"', ("Two", "mira"), ("Three", "mira")),
        ('"target", when = "opponent.monster"', ("Three", "ogre"), ("Three", "mira")),
    ],
)
def test_kinds_of_use_are_forbidden(forbid, refused, allowed):
    spells = blessing(f"{{ forbid = {forbid} }}"), hex_of("shape = 'touch',"), hex_of()
    scene = table(*spells).cast("One", "sol").until("sol", 1)
    assert refusal(scene, "cast", "sol", spell=refused[0], target=refused[1])[0] == "forbidden"
    scene.cast(*allowed)


@pytest.mark.parametrize(("power", "left"), [(5, []), (6, ["One"])])
def test_an_effect_is_escaped_by_beating_its_success_value(power, left):
    magic = {"magic": {"ember": {"level": 1, "power": power}}}
    scene = table(hex_of() + "\nescapable = true", own=magic, foe={"fortitude": 8}).cast("One", "ogre")
    assert effects(scene.until("ogre").when("escape", "ogre"), "ogre") == left


def test_a_harmless_bullet_leaves_its_mark_on_the_victim():
    bullet = """use = { action = "minor", target = "self", certain = true, duration = 1 }
lasting = [
  { load = 0, harmless = true, unless = "chose_mark" },
  { at = "hit", when = "gun and loaded", do = [{ leaves = true, picks = "mark", rounds = 1 }] },
  { add = -2, to = "evasion", when = "chose_mark" },
]"""
    scene = table(bullet, own={"weapons": [gun()]}).cast("One", dice={"casting": None})
    scene.strike("sol", weapon="gun", dice={"damage": None}).then("ogre", hp=60, evasion=3).then("sol", evasion=7)


def test_a_critical_value_is_lowered_against_the_bearer():
    scene = table(hex_of().replace("evasion", "critical_against")).cast("One", "ogre").end_turns("sol")
    assert scene.strike(dice={"damage": [4, 5, 1, 2]}).hurt() == [("ogre", 7 + 1 + 7 - 4)]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("use.do = [{ spends = 1 }]", "only_when_lasting"),
        ("use.amount = 1\neffects = [{ add = 6, to = 'max_hp' }]", "only_when_lasting"),
        (blessing('{ soften = "absorb" }'), "missing_key"),
        (blessing('{ lends = "Power Strke I" }'), "unknown_ability"),
        (blessing('{ lends = "Cover I", when = "melee" }'), "lent_outright"),
        (blessing('{ add = 1, to = "chosen" }', 'choices = ["evasoin"]'), "unknown_name"),
        (blessing('{ add = 1, to = "evasion", when = "chose_b" }', 'choices = ["a"]'), "undefined_name"),
        ("use.do = [{ harm = 1, table = [1, 2] }]", "wrong_row_count"),
    ],
)
def test_a_part_that_could_not_work_is_refused(body, code):
    with pytest.raises(InvalidInput) as raised:
        read_scenario({"ruleset": "sw2.0", "library": library_of(body), "combatant": [caster(), ogre()]})
    assert raised.value.code == code


def test_a_form_that_a_turn_picks_is_for_that_turn_alone():
    lasting = """
    { at = "turn_start", do = [{ roll = "1d" }, { leaves = true, picks = "quick", rounds = 1, when = "roll >= 5" }] },
    { extra = "action", when = "chose_quick" },
    { at = "turn_end", when = "chose_quick", do = [{ spends = 1 }] }"""
    scene = table(blessing(lasting, "apart = true")).cast("One", "mira").end_turns("sol")
    scene.when("begin_turn", "mira", dice={"table": [5]}).strike().strike().then("ogre", hp=44)
    assert "One (quick)" in narrate(scene.encounter)
    scene.end_turns("mira", "ogre").when("begin_turn", "mira", dice={"table": [4]}).strike()
    assert refusal(scene, "attack", "mira", target="ogre", weapon="sword")[0] == "major_action_spent"


@pytest.mark.parametrize(
    ("spell", "mean"),
    [
        # The ogre deals 2d + 6, or 13 on average, against 4 of Defense.
        (blessing('{ soften = "absorb" }', "charges = 2"), 13 - 2 - 4),
        (blessing('{ soften = "absorb" }', "charges = 18"), 0),
        (blessing('{ automatic = "success", to = "evasion", on = 4 }'), (13 - 4) / 2),
    ],
)
def test_the_odds_follow_barriers_and_settled_checks(spell, mean):
    stunned = blessing('{ automatic = "failure", to = "evasion" }')
    scene = table(spell, stunned).cast("One", "mira").until("sol", 1).cast("Two", "mira").until("ogre")
    odds = scene.encounter.odds({"do": "attack", "actor": "ogre", "target": "mira"})
    assert odds.targets["mira"].damage == pytest.approx(mean)


def test_the_odds_take_targets_together_where_one_turns_on_the_others():
    scene = table("use = { area = 5, resist = 'neg', do = [{ harm = 'succumbed' }] }", others=[ogre("troll")])
    odds = scene.encounter.odds({"do": "cast", "actor": "sol", "spell": "One", "targets": ["ogre", "troll"]})
    assert [each.damage for each in odds.targets.values()] == pytest.approx([2 * 10 / 36] * 2)

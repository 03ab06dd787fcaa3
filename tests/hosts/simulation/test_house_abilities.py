"""The simulator with a group's own abilities: what each policy uses, and that nothing it remembers goes stale."""

import tomllib

import pytest
from hypothesis import given, settings

from bolas.hosts import read_scenario
from bolas.hosts.simulation import replay_run, simulate
from bolas.hosts.simulation.tally import Tally
from bolas.hosts.testing.sword_world_strategies import fights
from tests.cast import hero, ogre, section, sword

WOLF = '{ id = "wolf", kind = "monster", level = 4, fortitude = 3, willpower = 3, sections = [{ id = "body", accuracy = 12, damage = "2d+12", evasion = 3, defense = 1, hp = 12 }] }'  # noqa: E501
SURE = 'certain = true, resist = "none"'
DREAD = '{ add = -5, to = "accuracy", who = "foes" }'


def scenario(text, **own):
    library = tomllib.loads(text)
    mira = hero(abilities=list(library), **{"weapons": [sword(power=0, extra_damage=4)], **own})
    cast = [mira, hero("bren", current_hp=12, weapons=[sword()]), ogre(copies=2, sections=[section(damage="2d+10")])]
    return read_scenario({"ruleset": "sw2.0", "first": "party", "library": library, "combatant": cast})


def deeds(text, policy="skilled", **own):
    """Return what Mira does with her Major Actions, in order."""
    events = replay_run(scenario(text, **own), 0, 1, policy=policy, max_rounds=3).events()
    commands = (each.command for each in events if each.type == "action_began" and each.command.get("actor") == "mira")
    told = (each.get("ability") or each.get("spell") or each["do"] for each in commands)
    return [each for each in told if each in ("attack", *tomllib.loads(text))]


@pytest.mark.parametrize(
    ("body", "first"),
    [
        (f'use = {{ {SURE}, who = "foes", do = [{{ harm = 12 }}] }}', "Own"),
        (f'use = {{ {SURE}, who = "allies", do = [{{ harm = 12 }}] }}', "attack"),
        (f'use = {{ {SURE}, who = "side", do = [{{ heal = 20 }}] }}', "Own"),
        (f'use = {{ {SURE}, who = "foes", do = [{{ heal = 20 }}] }}', "attack"),
        (f'use = {{ {SURE}, do = [{{ harm = 12, who = "foes" }}] }}', "Own"),
        (f"use = {{ {SURE}, do = [{{ summon = {WOLF} }}] }}", "Own"),
        (f'use = {{ {SURE}, who = "foes", duration = 2 }}\nlasting = [{{ impose = "paralysed" }}]', "Own"),
        (f'use = {{ {SURE}, who = "foes", duration = 2 }}\nlasting = [{{ impose = "silenced" }}]', "attack"),
        (f'use = {{ {SURE}, who = "side", duration = 3 }}\nlasting = [{{ impose = "unseen" }}]', "Own"),
        (f'use = {{ {SURE}, who = "self", duration = 3 }}\nlasting = [{DREAD}]', "Own"),
        (f'use = {{ {SURE}, do = [{{ fells = "down" }}] }}', "Own"),
        (f'use = {{ {SURE}, do = [{{ cures = "spell" }}] }}', "attack"),
        (f'use = {{ {SURE}, duration = 3 }}\ncharges = 60\nlasting = [{{ soften = "absorb" }}]', "Own"),
        (f'use = {{ {SURE}, hostile = true, duration = 3 }}\nlasting = [{{ at = "turn_end", harm = 15 }}]', "Own"),
        (f'use = {{ {SURE}, duration = 3 }}\nlasting = [{{ automatic = "success", to = "evasion" }}]', "Own"),
        ("manual = true", "attack"),
    ],
)
def test_skilled_play_uses_what_pays_and_nothing_else(body, first):
    assert deeds(f"[Own]\n{body}")[0] == first


def test_skilled_play_builds_a_counter_up_to_spend_it():
    text = f"""
    [Build]
    counters = {{ heat = {{ max = 4 }} }}
    use = {{ {SURE}, do = [{{ gain = 1, of = "heat" }}] }}
    [Spend]
    use = {{ {SURE}, cost = {{ heat = 2 }}, who = "foes", do = [{{ harm = 30 }}] }}
    """
    assert deeds(text, hp=200) == ["Build", "Build", "Spend"]


@pytest.mark.parametrize(
    ("body", "done"),
    [
        (f'use = {{ {SURE}, who = "foes", do = [{{ harm = 1 }}] }}', ["Own"] * 3),
        ("manual = true\nuse = { hostile = true }", []),
        (f'use = {{ {SURE}, when = "round == 3", do = [{{ harm = 1 }}] }}', ["Own"]),
    ],
)
def test_plain_play_casts_what_harms_the_foes_when_it_can(body, done):
    assert deeds(f'[Own]\nkind = "spell"\n{body}', "plain", weapons=[], hp=200) == done


def test_plain_play_casts_a_minor_spell_even_once_its_major_action_is_spent():
    use = f'{{ {SURE}, who = "foes", action = "minor", once_a_turn = true, do = [{{ harm = 1 }}] }}'
    done = deeds(f'[Own]\nkind = "spell"\nuse = {use}', "plain", hp=200)
    turns = [done[start : start + 2] for start in range(0, len(done), 2)]
    assert [sorted(each) for each in turns] == [["Own", "attack"]] * 3
    assert ["attack", "Own"] in turns


def assert_alike_with_a_log(played, policy, runs):
    logged = Tally(("party", "foes"))
    for run in range(runs):
        fight = replay_run(played, run, 1, policy=policy, max_rounds=4)
        logged.count_fight(fight, min(fight.state.round, 4))
    report = simulate(played, runs, 1, policy=policy, max_rounds=4, jobs=1).to_json()
    assert report == logged.to_json()
    return report


def test_a_cost_that_turns_on_hp_is_worked_out_each_time():
    text = f'[Own]\nkind = "spell"\nuse = {{ {SURE}, cost = {{ mp = "hp / 10" }}, do = [{{ harm = 1 }}] }}'
    assert_alike_with_a_log(scenario(text, weapons=[], hp=90, mp=90), "plain", 12)


def test_a_servants_fall_is_not_the_partys():
    text = f'[Own]\neffects = [{{ at = "fight_start", do = [{{ summon = {WOLF} }}] }}]'
    report = assert_alike_with_a_log(scenario(text), "skilled", 3)
    assert list(report["combatants"]) == ["mira", "bren", "ogre-a", "ogre-b"]


@pytest.mark.parametrize("policy", ["plain", pytest.param("skilled", marks=pytest.mark.slow)])
@settings(max_examples=settings().max_examples // 5)
@given(fight=fights(house=True))
def test_any_house_abilities_play_alike_with_and_without_a_log(policy, fight):
    write = fight.ruleset.codec.write
    table = {"ruleset": "sw2.0", "options": write(fight.head.options), "combatant": [*map(write, fight.head.sheets)]}
    assert_alike_with_a_log(read_scenario(table), policy, 2)


def test_skilled_play_declares_what_earns_a_second_spell():
    text = '[Own]\nkind = "spell"\nschool = "ember"\nlevel = 1\nuse = { mp = 1, power = 20 }'
    own = {"feats": ["Double Cast"], "mp": 9, "magic": {"ember": {"level": 9, "power": 12}}}
    events = replay_run(scenario(text, **own), 0, 1, policy="skilled", max_rounds=1).events()
    assert [each.type for each in events].count("spell_cast") == 2


def test_skilled_play_spends_a_ward_point_by_point():
    text = '[Own]\neffects = [{ at = "turn_start", do = [{ harm = 3, who = "self" }] }]'
    events = replay_run(scenario(text, items={"Ward Stone (5)": 1}), 0, 1, policy="skilled", max_rounds=2).events()
    assert [each.item for each in events if each.type == "item_consumed"] == ["Ward Stone (5)", "Ward Stone (2)"]

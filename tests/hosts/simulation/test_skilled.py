"""What the `skilled` policy chooses, and that it beats `plain`."""

from random import Random

import pytest

from bolas.encounter.odds import tactician
from bolas.encounter.odds.asking import rough_odds
from bolas.hosts import load_scenario, read_scenario
from bolas.hosts.simulation import Policy, Skilled, replay_run, simulate
from bolas.replay import MemoryStore
from bolas.replay.audit import audit
from tests.cast import EXAMPLES, fight, hero, ogre, section, sword, whip
from tests.hosts.simulation.mirrors import cast_of, skilled_win_rate

PRIEST = hero(weapons=[], mp=30, magic={"priest": {"level": 2, "power": 4}})
SORCERER = hero(weapons=[], mp=60, magic={"sorcerer": {"level": 6, "power": 9}})
FIGHTER = hero(weapons=[sword()])


def turn_of(scene, who="mira"):
    """Return the commands of one skilled turn, but for its end."""
    encounter, commands = scene.encounter.fork(seed="a turn"), []
    while (command := Skilled().command(encounter, who, Random(0))).do != "end_turn":
        commands.append(command)
        encounter.do(command, choose={})
        if encounter.state.actor != who:
            break
    return commands


def test_it_finishes_off_the_foe_who_has_least_left():
    scene = fight(FIGHTER, ogre("a"), ogre("b", sections=[section(current_hp=9)]), ogre("c"))
    assert [each.target for each in turn_of(scene)] == ["b"]


def test_of_two_alike_it_strikes_the_one_who_hits_harder():
    scene = fight(FIGHTER, ogre("a"), ogre("b", sections=[section(damage="2d+16")]))
    assert [each.target for each in turn_of(scene)] == ["b"]


def test_it_heals_a_friend_who_is_about_to_fall_and_not_one_who_is_scratched():
    scene = fight(PRIEST, FIGHTER | {"id": "a", "current_hp": 38}, FIGHTER | {"id": "b", "current_hp": 4}, ogre())
    assert [(each.spell, each.target) for each in turn_of(scene)] == [("Cure Wounds", "b")]


def test_it_wakes_a_friend_who_has_fallen():
    scene = fight(PRIEST, FIGHTER | {"id": "bram", "fortitude": 30}, ogre())
    scene.encounter.do({"do": "apply_damage", "target": "bram", "amount": 41, "reason": "x"}, dice={"death": [3, 4]})
    assert [(each.spell, each.target) for each in turn_of(scene)] == [("Awaken", "bram")]


def test_it_takes_every_foe_with_an_area():
    (cast,) = turn_of(fight(SORCERER, ogre(copies=4)))
    assert (cast.spell, len(cast.targets)) == ("Fireball", 4)


def test_it_does_not_pass_a_barrier_for_one_back_and_forth():
    artificer = hero(weapons=[], mp=99, magic={"artificer": {"level": 15, "power": 9}})
    commands = turn_of(fight(artificer, FIGHTER | {"id": "bram"}, ogre(copies=2)))
    assert [getattr(each, "spell", None) for each in commands].count("Photonic Barrier") == 1


def test_it_keeps_an_area_away_from_its_own_front_line():
    friends = (FIGHTER | {"id": each} for each in "abc")
    (cast,) = turn_of(fight(SORCERER | {"area": "rear"}, *friends, ogre(), areas=True))
    assert cast.spell not in ("Fireball", "Lightning", "Energy Bolt")


def test_it_knows_that_a_converged_area_spares_its_own_front_line():
    library = {"Blast": {"kind": "spell", "school": "sorcerer", "level": 1, "use": {"mp": 1, "power": 50, "area": 5}}}
    caster = SORCERER | {
        "area": "rear",
        "feats": ["Magic Convergence"],
        "magic": {"sorcerer": {"level": 1, "power": 9}},
    }
    scene = fight(caster, *(FIGHTER | {"id": each} for each in "abc"), ogre(), areas=True, library=library)
    scene.when("declare_feat", "mira", feat="Magic Convergence")
    assert [(each.spell, each.target) for each in turn_of(scene)] == [("Blast", "ogre")]


@pytest.mark.parametrize(("foes", "expected"), [(1, ["attack"]), (4, ["declare_feat", "attack"])])
def test_it_sweeps_only_a_crowd(foes, expected):
    axe = sword(id="axe", category="axe", hand="both")
    scene = fight(hero(feats=["Cleave"], weapons=[axe]), *(ogre(f"ogre-{number}") for number in range(foes)))
    assert [each.do for each in turn_of(scene)] == expected


def test_it_uses_a_groups_own_technique_by_what_its_data_says():
    use = {"mp": 1, "action": "minor", "target": "self", "certain": True, "duration": 3}
    library = {
        "Fury": {"kind": "technique", "use": use, "lasting": [{"add": 3, "to": "damage"}]},
        "Sloth": {"kind": "technique", "use": use, "lasting": [{"add": -3, "to": "accuracy"}]},
    }
    scene = fight(FIGHTER | {"mp": 9, "abilities": ["Sloth", "Fury"]}, ogre(), library=library)
    assert [getattr(each, "ability", each.do) for each in turn_of(scene)] == ["Fury", "attack"]


def test_it_goes_for_the_neck_of_a_caster():
    blast = {"id": "blast", "mp": 0, "magic_power": 9, "power": 40}
    caster = ogre(spells=[blast], sections=[section(damage="1", evasion=0)])
    (attack,) = turn_of(fight(hero(weapons=[whip(), sword()]), caster))
    assert (attack.weapon, attack.aim) == ("whip", "neck")


def test_a_gun_is_loaded_and_fired():
    gunner = hero(
        weapons=[sword(id="gun", category="gun", power=0)], mp=9, magic={"artificer": {"level": 1, "power": 5}}
    )
    *casts, shot = turn_of(fight(gunner, ogre()))
    assert ([each.spell for each in casts].count("Solid Bullet"), shot.weapon) == (1, "gun")


@pytest.mark.parametrize("policy", [Policy(), Skilled()])
def test_nobody_buffs_the_enemy(policy):
    ward = {"id": "ward", "mp": 1, "magic_power": 4, "duration": 3, "modifiers": [{"stat": "defense", "value": 2}]}
    cast = [PRIEST | {"spells": [ward]}, FIGHTER | {"id": "bram"}, ogre()]
    played = replay_run(read_scenario({"ruleset": "sw2.0", "combatant": cast}), 0, 1, policy=policy)
    at_the_ogre = {each.spell for each in played.events() if each.type == "spell_cast" and each.target == "ogre"}
    assert not at_the_ogre & {"ward", "Field Protection", "Cure Wounds"}


@pytest.mark.parametrize(
    ("example", "side"),
    [("drake-and-rats", "party"), ("drake-and-rats", "foes"), ("ford-ambush", "foes"), ("climb-the-wyrm", "party")],
)
@pytest.mark.slow
def test_it_beats_plain_play_with_both_sides_alike(example, side):
    assert skilled_win_rate(*cast_of(example, side), runs=40) >= 0.65


@pytest.mark.slow
def test_a_fight_is_the_same_alone_with_its_log_as_among_others_without():
    scenario = load_scenario(EXAMPLES / "ford-ambush.toml")
    tally = simulate(scenario, 30, 1, policy="skilled", jobs=1)
    worst, store = tally.to_json()["worst_fight"], MemoryStore()

    replayed = replay_run(scenario, worst["run"], 1, policy="skilled")
    replayed.save(store)

    fallen = {each.who for each in replayed.events() if each.type == "fell_unconscious"}
    assert (replayed.state.round, len(fallen & {"mira", "bram", "sol", "pia"})) == (worst["rounds"], worst["falls"])
    assert audit(store).ok
    assert tally == simulate(scenario, 30, 1, policy="skilled", jobs=2)


@pytest.mark.slow
def test_at_level_11_it_plays_the_bard_the_rider_the_summoner_and_the_casting_boss():
    played = replay_run(load_scenario(EXAMPLES / "ashen-court.toml"), 0, 1, policy="skilled")
    state, events = played.state, played.events()
    casts = [each for each in events if each.type == "spell_cast"]
    blows = [each for each in events if each.type == "attack_declared"]

    assert state.over
    assert {state["tam"].abilities.by_name[each.spell].ability.kind for each in casts if each.who == "tam"} == {
        "song",
        "finale",
    }
    assert {each.who for each in blows} >= {"ysolde", "ysolde-courser", "nim-warden"}
    assert {each.section for each in blows if each.who == "ysolde-courser"} == {"forequarters", "wings"}
    assert sum(each.who == "regent" and state[each.target].side == "party" for each in casts) >= 3
    hurt = (each for each in events if each.type == "damage_taken" and each.source)
    assert not [each for each in hurt if state[each.who].side == state[each.source].side]


def test_it_enchants_the_weapon_that_cannot_otherwise_hurt():
    conjurer = hero(weapons=[], mp=4, magic={"conjurer": {"level": 1, "power": 0}})
    ghost = ogre(abilities=["Normal Weapon Immunity"], willpower=20)
    scene = fight(conjurer, FIGHTER | {"id": "bram"}, ghost)
    assert [(each.spell, each.target) for each in turn_of(scene)] == [("Enchant Weapon", "bram")]


def test_a_healer_keeps_mp_for_three_heals():
    priest = hero(weapons=[], mp=21, feats=["Metamagic: Targets"], magic={"priest": {"level": 3, "power": 9}})
    # Force costs 4 for each target, and Cure Wounds 3.
    assert (
        len(turn_of(fight(priest, ogre(copies=8, sections=[section(hp=9, damage="0")])))[-1].targets)
        == (21 - 3 * 3) // 4
    )


def test_a_caster_with_no_mp_stays_in_the_rear():
    assert (
        turn_of(fight(SORCERER | {"area": "rear", "current_mp": 0}, FIGHTER | {"id": "bram"}, ogre(), areas=True)) == []
    )


def test_a_feat_that_earns_a_spell_after_an_attack_is_declared():
    scene = fight(SORCERER | {"weapons": [sword()], "feats": ["Multi-Action"]}, ogre())
    assert sorted(each.do for each in turn_of(scene)) == ["attack", "cast", "declare_feat"]


def grimoire(count, **use):
    """Return a library of ever stronger spells of one school."""
    spell = {"kind": "spell", "school": "ember", "level": 1}
    return {f"Bolt {number}": spell | {"use": {"mp": 1, "amount": 10 + number, **use}} for number in range(count)}


EMBER = hero(weapons=[sword(power=0, extra_damage=5)], mp=60, magic={"ember": {"level": 1, "power": 9}})


def test_ten_times_the_spells_and_the_foes_take_no_more_odds(monkeypatch):
    asked, counts = [], []
    monkeypatch.setattr(tactician, "rough_odds", lambda *given: asked.append(given) or rough_odds(*given))
    for times in (1, 10):
        scene = fight(EMBER, ogre(copies=3 * times, sections=[section(hp=500)]), library=grimoire(8 * times))
        asked.clear()
        assert [each.spell for each in turn_of(scene)] == [f"Bolt {8 * times - 1}"]
        counts.append(len(asked))
    assert counts[0] == counts[1] > 0


def test_it_looks_past_many_spells_of_an_element_that_does_nothing():
    library = grimoire(12, element="fire") | {"Sleet": grimoire(1, element="water")["Bolt 0"]}
    library["Fireproof"] = {"effects": [{"soften": "cancel", "when": "fire"}]}
    assert [each.spell for each in turn_of(fight(EMBER, ogre(abilities=["Fireproof"]), library=library))] == ["Sleet"]


def test_it_strikes_the_foe_at_hand_while_better_ones_are_out_of_reach():
    weak = ogre("weak", copies=4, area="rear", sections=[section(hp=3)])
    assert [each.target for each in turn_of(fight(FIGHTER, weak, ogre(), areas=True))] == ["ogre"]


def test_one_who_joins_late_has_a_place_in_the_fresh_cast():
    encounter = fight(FIGHTER | {"position": [0, 0]}, ogre(position=[5, 0]), distances=True).encounter
    player = tactician.Tactician(encounter.ruleset, encounter.state)
    encounter.do({"do": "join", "combatant": ogre("late", position=[9, 2], hidden=True)})
    late = player.fresh_with([encounter.state["late"].sheet])["late"]
    assert (late.position, late.hidden) == ((9, 2), False)

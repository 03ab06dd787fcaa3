"""Odds held to a calculation that shares no rule with them. The figures are those of `tests.cast`."""

import icepool
import pytest
from icepool import d6

from tests.cast import fight, hero, ogre, section, sword, whip
from tests.encounter.odds.by_icepool import TWO, chance, check, figures, fixed, power_damage_once as power, through
from tests.rules.d6.kit import SWORD, brawl, kara, thug

AXE = sword(id="axe", category="axe", hand="both", power=30, critical=11)
SORCERY = {"mp": 40, "magic": {"sorcerer": {"level": 6, "power": 6}}}
NOTHING = icepool.Die([0])


def frail(id="ogre", hp=14, **changes):
    return ogre(id, sections=[section(hp=hp)], **changes)


def odds(scene, do, actor="mira", **arguments):
    found = scene.encounter.odds({"do": do, "actor": actor, **arguments})
    assert found.exact
    return found.targets


def assert_odds(found, expected):
    assert {name: getattr(found, name) for name in expected} == pytest.approx(expected, abs=1e-7)


def blow(hits, damage, hp, defense=4, bound=0):
    return figures(hits, hits.if_else(through(damage, defense), 0), hp, bound)


@pytest.mark.parametrize(("rating", "critical", "hp"), [(20, 10, 14), (0, 12, 5), (50, 8, 70), (10, 13, 9)])
def test_a_swing_with_its_criticals(rating, critical, hp):
    scene = fight(hero(weapons=[sword(power=rating, critical=critical, accuracy=5)]), frail(hp=hp))
    assert_odds(odds(scene, "attack", target="ogre")["ogre"], blow(check(5) > 12, power(rating, critical, 7), hp))


@pytest.mark.parametrize(("aim", "penalty"), [(None, 0), ("neck", 4)])
def test_a_whip_binds_whenever_it_hits(aim, penalty):
    hits = check(8 - penalty) > 12
    found = odds(fight(hero(), frail()), "attack", target="ogre", weapon="whip", aim=aim)
    assert_odds(found["ogre"], blow(hits, power(10, 12, 7), 14, bound=chance(hits)))


def test_a_declared_feat_and_a_known_weak_point():
    weak = frail(hp=25, reputation=5, weak_point={"value": 6, "against": "physical", "bonus": 2})
    scene = fight(hero(feats=["Power Strike"], weapons=[sword()], knowledge=5, classes={"sage": 1}), weak)
    scene.when("declare_feat", "mira", feat="Power Strike")
    assert_odds(odds(scene, "attack", target="ogre")["ogre"], blow(check(8) > 12, power(20, 10, 7 + 4), 25))
    scene.when("identify", "mira", target="ogre", dice={"knowledge": [3, 3]})
    assert_odds(odds(scene, "attack", target="ogre")["ogre"], blow(check(8) > 12, power(20, 10, 7 + 4 + 2), 25))


def test_a_gun_deals_magic_damage_by_its_bullet():
    gun = sword(id="gun", category="gun", power=0, critical=11, extra_damage=0)
    scene = fight(hero(weapons=[gun], mp=9, magic={"artificer": {"level": 2, "power": 5}}), frail())
    scene.when("cast", "mira", spell="Critical Bullet", target="mira")
    assert_odds(odds(scene, "attack", target="ogre")["ogre"], blow(check(8) > 12, power(20, 10, 5), 14, defense=0))


def test_a_second_weapon_is_not_swung_at_one_whom_the_first_has_felled():
    scene = fight(hero(feats=["Dual Wielding"], weapons=[sword(), sword(id="knife", hand="left", power=5)]), frail())
    hits = check(8 - 2) > 12
    first, second = (hits.if_else(through(power(each, 10, 7), 4), 0) for each in (20, 5))
    lost = first.map(lambda dealt: dealt if dealt >= 14 else dealt + second)
    found = odds(scene, "attack", target="ogre", weapon="sword", then={"weapon": "knife"})
    assert_odds(found["ogre"], figures(hits | hits, lost, 14))


def test_a_sweep_uses_critical_ray_on_the_first_whom_it_hits():
    mira = hero(feats=["Cleave"], weapons=[AXE], abilities=["Critical Ray"], classes={"alchemist": 1})
    nimble = ogre("a", sections=[section(hp=14, evasion=8)])
    scene = fight(mira, nimble, frail("b"), frail("c"))
    scene.when("use", "mira", ability="Critical Ray", target="mira", rank="A").when(
        "declare_feat", "mira", feat="Cleave"
    )
    found = odds(scene, "attack", targets=["a", "b", "c"])
    raised, plain = (through(power(30, 11, 7 - 3, first=each), 4) for each in (2, 0))
    assert_odds(found["a"], figures(check(8) > 15, (check(8) > 15).if_else(raised, 0), 14))
    second = check(8).map(lambda total: plain if total > 15 else raised if total > 12 else 0)
    assert_odds(found["b"], figures(check(8) > 12, second, 14))
    assert_odds(found["c"], figures(check(8) > 12, (check(8) > 12).if_else(plain, 0), 14))


def fumbled(damage, defense, level, shards):
    """What a hit deals after the Defensive Fumble table."""

    def dealt(rows):
        rolled = icepool.highest(damage, damage) if 4 in rows else damage
        added, times = 2 * shards * (2 in rows) + 3 * level * (3 in rows), 1 + (5 in rows)
        return through(rolled.map(lambda total: (total + added) * times), 0 if 6 in rows else defense)

    return d6.map(lambda face: icepool.map(lambda *more: dealt(more), d6, d6) if face == 1 else dealt([face]))


def lost_to(accuracy, evasion, damage, defense, level, shards=0):
    usual, worse = through(damage, defense), fumbled(damage, defense, level, shards)
    return icepool.map(lambda a, e: 0 if a <= e else worse if e < 0 else usual, accuracy, check(evasion))


@pytest.mark.parametrize("rolls", ["fixed", "rolled"])
def test_a_monsters_attack_with_defensive_fumbles(rolls):
    scene = fight(hero(hp=13), ogre(sword_shards=2), first="foes", monster_rolls=rolls)
    accuracy = fixed(7) if rolls == "fixed" else check(7)
    expected = figures(accuracy > check(7), lost_to(accuracy, 7, TWO + 6, 4, level=6, shards=2), 13)
    assert_odds(odds(scene, "attack", "ogre", target="mira")["mira"], expected)


def test_a_swing_at_a_monster_that_rolls_and_may_fumble():
    scene = fight(hero(weapons=[sword(critical=12)]), frail(hp=20), monster_rolls="rolled")
    expected = figures(check(8) > check(5), lost_to(check(8), 5, power(20, 12, 7), 4, level=5), 20)
    assert_odds(odds(scene, "attack", target="ogre")["ogre"], expected)


def test_cover_puts_a_sweeps_blow_on_the_guard_as_well_as_their_own():
    guard = hero("bram", feats=["Cover"], weapons=[sword()], hp=16)
    scene = fight(hero(), guard, ogre(abilities=["Tail Sweep"]), defensive_fumbles=False)
    scene.when("declare_feat", "bram", feat="Cover", target="mira").end_turns("bram", "mira")
    found = odds(scene.when("declare_feat", "ogre", feat="Tail Sweep"), "attack", "ogre", targets=["bram", "mira"])
    dealt = through(TWO + 6, 4)
    assert_odds(found["mira"], {"hit": 0, "damage": 0, "falls": 0})
    assert_odds(found["bram"], figures(icepool.Die([True]), (check(7) < 14).if_else(dealt, 0) + dealt, 16))


def test_a_hold_and_a_poison_that_is_resisted_apart():
    coiler = ogre(abilities=["Entanglement", {"name": "Poison", "value": 5}])
    scene = fight(hero(hp=15), coiler, first="foes", defensive_fumbles=False)
    hits = check(7) < 14
    # Who is felled by the blow is poisoned all the same, unless it killed them.
    dies = lambda dealt: check(7) < dealt - 15 if dealt >= 15 else False  # noqa: E731
    poison = (check(7) < 7 + 8).if_else(5, 0)
    lost = hits.if_else(through(TWO + 6, 4).map(lambda dealt: icepool.Die([dies(dealt)]).if_else(0, poison) + dealt), 0)
    assert_odds(odds(scene, "attack", "ogre", target="mira")["mira"], figures(hits, lost, 15, bound=chance(hits)))


def spell_loss(casting, resists, rating, bonus):
    if casting < 0:
        return NOTHING
    return (resists < casting).if_else(
        through(power(rating, 10, bonus)), through(power(rating, 13, bonus), halved=True)
    )


@pytest.mark.parametrize("rolls", ["fixed", "rolled"])
def test_an_area_spell_shares_one_casting_roll_among_sections(rolls):
    twins = ogre("hydra", sections=[section("left", hp=9), section("right", hp=12)])
    scene = fight(hero(**SORCERY), frail("a"), frail("b", hp=8, willpower=4), twins, monster_rolls=rolls)
    found = odds(scene, "cast", spell="Fireball", targets=["a", "hydra", "b"])
    resist = fixed if rolls == "fixed" else check
    for who, willpower, hp in [("a", 7, 14), ("b", 4, 8)]:
        lost = check(6).map(lambda casting, value=willpower: spell_loss(casting, resist(value), 20, 6))
        assert_odds(found[who], figures(check(6) > resist(willpower), lost, hp))
    each = check(6).map(lambda casting: spell_loss(casting, resist(7), 20, 6))
    both = lambda casting: (spell_loss(casting, resist(7), 20, 6) >= 9) & (spell_loss(casting, resist(7), 20, 6) >= 12)  # noqa: E731
    either = check(6).map(lambda casting: (resist(7) < casting) | (resist(7) < casting))
    expected = {"hit": chance(either), "damage": 2 * float(each.mean()), "falls": chance(check(6).map(both))}
    assert_odds(found["hydra"], expected)


def test_a_breath_with_a_dice_code_on_a_whole_party():
    frost = {"id": "frost", "mp": 0, "magic_power": 7, "damage": "3d+4", "resisted_by": "fortitude", "area": 5}
    party = [hero(f"h{number}", hp=10 + number, fortitude=5 + number) for number in range(5)]
    scene = fight(*party, ogre(spells=[frost]), first="foes")
    found = odds(scene, "cast", "ogre", spell="frost", targets=[each["id"] for each in party])
    for each in party:
        hits = check(each["fortitude"]) < 14
        lost = hits.if_else(3 @ d6 + 4, through(3 @ d6 + 4, halved=True))
        assert_odds(found[each["id"]], figures(hits, lost, each["hp"]))


def test_sleep_must_take_every_section():
    twins = ogre(sections=[section("left"), section("right")])
    scene = fight(hero(feats=["Metamagic: Targets"], **SORCERY), twins, monster_rolls="rolled")
    assert odds(scene, "cast", spell="Sleep", target="ogre")["ogre"].hit == 0
    scene.when("declare_feat", "mira", feat="Metamagic: Targets")
    found = odds(
        scene, "cast", spell="Sleep", targets=[{"target": "ogre", "section": each} for each in ("left", "right")]
    )
    whole = check(6).map(lambda casting: (check(7) < casting) & (check(7) < casting))
    assert_odds(found["ogre"], {"hit": chance(whole), "damage": 0, "falls": 0})


def test_a_heal_stops_at_the_maximum():
    scene = fight(hero(mp=9, magic={"priest": {"level": 2, "power": 4}}), hero("bram", current_hp=32), ogre())
    restored = through(power(10, 13, 4)).clip(0, 8).mean() * 35 / 36
    expected = {"hit": 35 / 36, "damage": 0, "falls": 0, "healed": float(restored)}
    assert_odds(odds(scene, "cast", spell="Cure Wounds", target="bram")["bram"], expected)


def test_a_tug_of_war_is_hit_for_whoever_starts_it_and_wins():
    scene = fight(hero(weapons=[whip()]), ogre())
    scene.when("attack", "mira", target="ogre", aim="legs", dice={"accuracy": [5, 5], "damage": [3, 4]})
    scene.end_turns("mira")
    assert_odds(odds(scene, "tug_of_war", "ogre", target="mira")["mira"], figures(check(5 + 2) < 15, NOTHING, 1))
    scene.end_turns("ogre")
    assert_odds(odds(scene, "tug_of_war", target="ogre")["ogre"], figures(check(5 + 2) > 15, NOTHING, 1))


def test_a_shot_into_a_skirmish_goes_at_anyone_in_it():
    archer = hero(area="rear", weapons=[sword(id="bow", category="bow", hand="both")])
    scene = fight(archer, hero("bram"), *(frail(each) for each in "abcd"), areas=True, defensive_fumbles=False)
    found = odds(scene, "attack", target="a")
    assert list(found) == ["a", "bram", "b", "c", "d"]
    for who, hits, hp in [("a", check(8) > 12, 14), ("d", check(8) > 12, 14), ("bram", check(8) > check(7), 40)]:
        assert_odds(found[who], {name: each / 5 for name, each in blow(hits, power(20, 10, 7), hp).items()})


def test_an_area_that_cannot_take_everyone_draws_among_them():
    scene = fight(hero(area="rear", **SORCERY), *(frail(each) for each in "abcdefg"), areas=True)
    lost = check(6).map(lambda casting: spell_loss(casting, fixed(7), 20, 6))
    expected = {name: each * 5 / 7 for name, each in figures(check(6) > 14, lost, 14).items()}
    found = odds(scene, "cast", spell="Fireball", target="a")
    assert_odds(found["a"], expected)
    assert_odds(found["g"], expected)


def test_change_fate_is_declined_unless_the_sheet_always_takes_it():
    def hit(manner):
        scene = fight(hero(race="human", change_fate=manner, weapons=[sword(accuracy=3)]), ogre())
        return odds(scene, "attack", target="ogre")["ogre"].hit

    assert hit("ask") == pytest.approx(chance(TWO >= 10))
    assert hit("always") == pytest.approx(chance(TWO >= 10) + chance(TWO <= 4))


def test_a_groups_own_ability_needs_nothing_more():
    library = {"Spikes": {"effects": [{"at": "damaged", "harm": "damage_dealt"}]}}
    scene = fight(hero(weapons=[sword()], hp=10), frail(abilities=["Spikes"], hp=200), library=library)
    found = odds(scene, "attack", target="ogre")
    assert_odds(found["mira"], blow(check(8) > 12, power(20, 10, 7), 10) | {"hit": 0})


def pool(dice):
    return d6.explode(depth=13) + (dice - 1) @ d6


def test_d6_counts_damage_in_wound_levels():
    found = odds(brawl(kara(weapons=[SWORD]), thug(), wild_die=True), "attack", "kara", target="thug", weapon="sword")
    # With no defence, a blow in Melee needs 10 - 5.
    hits, margin = pool(3) >= 5, pool(5) - pool(3)
    levels = margin.map(
        lambda by: sum(steps for least, steps in [(1, 1), (4, 1), (9, 2), (13, 1), (16, 1)] if by >= least)
    )
    falls = margin.map(lambda by: by >= 13 or (pool(3) < 15 if by >= 9 else False))
    expected = {"hit": chance(hits), "damage": chance(hits) * float(levels.mean()), "falls": chance(hits & falls)}
    assert_odds(found["thug"], expected)


def test_a_lost_d6_grapple_binds_the_one_who_began_it():
    found = odds(brawl(kara(brawn="4D"), thug()), "grapple", "kara", target="thug")
    wins = chance(4 @ d6 >= 3 @ d6)
    assert_odds(found["thug"], {"hit": wins, "bound": wins, "damage": 0})
    assert_odds(found["kara"], {"hit": 0, "bound": 1 - wins})


def test_a_large_d6_pool_is_sampled_and_says_how_far_to_trust_it():
    encounter = brawl(kara(brawn="20D"), thug(brawn="19D")).encounter
    found = encounter.odds({"do": "grapple", "actor": "kara", "target": "thug"})
    low, high = found.targets["thug"].intervals["hit"]
    assert (found.exact, found.samples) == (False, 2000)
    true = chance(20 @ d6 >= 19 @ d6)
    error = (true * (1 - true) / 2000) ** 0.5
    assert low < found.targets["thug"].hit == pytest.approx(true, abs=4 * error)
    assert high - low == pytest.approx(2 * 1.96 * error, rel=0.05)
    assert found == encounter.odds({"do": "grapple", "actor": "kara", "target": "thug"})


def test_a_line_catches_each_bystander_half_the_time():
    scene = fight(hero(area="rear", **SORCERY), *(frail(f"imp{number}") for number in range(12)), areas=True)
    lost = check(6).map(lambda casting: spell_loss(casting, fixed(7), 20, 6))
    aimed = figures(check(6) > 14, lost, 14)
    found = odds(scene, "cast", spell="Lightning", target="imp3")
    assert_odds(found["imp3"], aimed)
    assert_odds(found["imp11"], {name: each / 2 for name, each in aimed.items()})


def test_both_sections_of_a_monster_must_be_drawn_for_an_area_to_fell_it():
    twins = ogre("hydra", sections=[section("left", hp=1), section("right", hp=1)])
    scene = fight(hero(area="rear", **SORCERY), twins, *(frail(each) for each in "abcdef"), areas=True)
    both_fall = check(6).map(lambda casting: 2 @ (spell_loss(casting, fixed(7), 20, 6) >= 1) == 2)
    # Five of eight sections are drawn.
    assert_odds(
        odds(scene, "cast", spell="Fireball", target="a")["hydra"], {"falls": 5 / 8 * 4 / 7 * chance(both_fall)}
    )

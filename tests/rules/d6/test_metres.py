import pytest

from bolas.encounter import Refused
from bolas.encounter.play.argument import Catch, Catching, Extent
from bolas.hosts import read_scenario
from bolas.hosts.simulation import simulate
from bolas.rules.d6 import D6
from tests.rules.d6.kit import (
    BOLT,
    BOW,
    SWORD,
    brawl,
    bren,
    cato,
    contest,
    goon,
    harmless,
    kara,
    lout,
    miss,
    needed,
    pool,
    refused,
    suffer,
    thug,
    unusable,
)

UNDEFENDED = {"choose": {"defense": "none"}}
SHOVE = {"dice": {"shove": [6] * 3}, **UNDEFENDED}
LIBRARY = {
    "Blast": {"use": {"range": 10, "radius": 3, "do": [{"harm": 1}]}},
    "Pair": {"use": {"radius": 3, "area": 2, "do": [{"harm": 1}]}},
    "Dart": {"use": {"range": 10, "do": [{"harm": 1}]}},
    "Jab": {"use": {"within": 5, "do": [{"harm": 1}]}},
    "Roar": {"use": {"who": "foes", "radius": 5, "do": [{"knocks_prone": True}]}},
    "Reek": {"effects": [{"impose": "poisoned", "who": "foes", "within": 5}]},
}


def board(*sheets, **options):
    return brawl(*sheets, distances=True, **options)


def facing(x, *others, hero=None, foe=None, **options):
    """Kara is at the origin, and the thug so many metres along."""
    return board(kara(position=[0, 0], **hero or {}), thug(position=[x, 0], **foe or {}), *others, **options)


def across(x):
    return [[[x, -50], [x, 50]]]


def gripping(*others, hero=None, **options):
    """Kara, at the origin, holds the thug 1 m along. It is her turn."""
    scene = facing(1, *others, hero=hero, first="foes", **options)
    dice = contest("kara", "thug", int((hero or {}).get("brawn", "3D")[0]))
    return scene.when("grapple", "thug", target="kara", dice=dice).end_turns("thug")


def climbing(size, bonus, **options):
    scene = facing(1, foe={"size": size}, **options)
    return scene.when("climb", "kara", target="thug", dice=contest("kara", "thug", 3 + bonus)).end_turns("kara")


def why_not(scene, do, actor, **arguments):
    with pytest.raises(Refused) as caught:
        scene.encounter.do({"do": do, "actor": actor, **arguments})
    return str(caught.value)


def asked(scene, question, do, actor, **arguments):
    command = D6.read_command({"do": do, "actor": actor, **arguments})
    return getattr(D6.all_rules[do], question)(scene.encounter.state, command)


def absorbing(*who):
    return {"absorb": {each: [6] * 3 for each in who}}


def test_sides_without_positions_start_ten_metres_apart_and_bands_have_none():
    board().then("kara", position=[0, 0], ranges={"thug": "close"}).then("thug", position=[10, 0])
    brawl(kara(position=[0, 0]), thug(position=[50, 0])).then("kara", position=None, ranges={"thug": "melee"})


@pytest.mark.parametrize(
    ("x", "band", "number"),
    [
        (2, "melee", 5),
        (2.1, "close", 10),
        (10, "close", 10),
        (10.1, "medium", 15),
        (30, "medium", 15),
        (30.1, "long", 20),
    ],
)
def test_the_band_follows_from_the_distance(x, band, number):
    scene = facing(x, hero={"weapons": [BOW]}).then("kara", ranges={"thug": band})
    scene.when("attack", "kara", target="thug", weapon="bow", dice=miss(2), **UNDEFENDED)
    assert sum(needed(scene).values()) == number


@pytest.mark.parametrize("do", ["attack", "shove", "grapple"])
def test_melee_reaches_two_metres_and_a_refusal_says_so(do):
    assert why_not(facing(7), do, "kara", target="thug") == "thug is 7 m away, out of kara's reach: 2 m would do."


def test_a_wall_stops_moves_blows_shots_and_spells():
    spells = [BOLT, {"id": "ward"}]
    scene = facing(2, bren(position=[2, 1]), hero={"weapons": [BOW], "spells": spells}, walls=[[[1, -2], [1, 2]]])
    for do, keys in (("attack", {}), ("attack", {"weapon": "bow"}), ("cast", {"spell": "bolt"}), ("pull", {})):
        refused(scene, "behind_a_wall", do, "kara", target="thug", **keys)
    refused(scene, "behind_a_wall", "cast", "kara", spell="ward", target="bren")
    refused(scene, "wall_in_the_way", "move", "kara", to=[3, 0])
    scene.when("move", "kara", via=[[0, 3], [3, 3]], to=[3, 0]).then("kara", position=[3, 0], actions_left=1)


def test_one_move_is_free_and_the_next_is_an_action():
    scene = facing(50)
    assert why_not(scene, "move", "kara", to=[11, 0]).endswith(
        "11 m, further than kara can go in this move: 10 m would do."
    )
    scene.when("move", "kara", to=[6, 0]).when("move", "kara", to=[10, 0]).then("kara", actions_left=1)
    scene.when("move", "kara", to=[16, 0]).then("kara", actions_left=0)
    assert why_not(scene, "move", "kara", to=[21, 0]).endswith("4 m would do.")
    scene.when("move", "kara", towards="thug").then("kara", position=[20, 0])
    refused(scene, "no_action_left", "move", "kara", towards="thug")
    scene.end_turns("kara", "thug").when("move", "kara", towards="thug").then("kara", position=[30, 0], actions_left=1)


def test_an_action_ends_a_move_and_the_frozen_pay_for_their_first():
    scene = facing(3).when("move", "kara", towards="thug")
    scene.when("attack", "kara", target="thug", dice=miss(), **UNDEFENDED)
    refused(scene, "no_action_left", "move", "kara", away_from="thug")
    suffer(facing(9), "kara", "frozen").when("move", "kara", to=[1, 0]).then("kara", actions_left=0)


@pytest.mark.parametrize(
    ("keys", "x"),
    [
        ({"towards": "thug"}, 6),
        ({"towards": "thug", "metres": 3}, 3),
        ({"away_from": "thug"}, -12),
        ({"target": "thug", "band": "melee"}, 6),
        ({"target": "thug", "band": "medium"}, -2.3),
    ],
)
def test_a_move_may_name_someone(keys, x):
    facing(8, hero={"speed": 12}).when("move", "kara", **keys).then("kara", position=[x, 0])


def test_keys_that_do_not_fit_the_space_say_what_would():
    scene = facing(20)
    assert why_not(scene, "move", "kara", target="thug", band="melee").startswith("That way is 18 m")
    refused(scene, "no_change", "move", "kara", target="thug", band="medium")
    scene.refuses("bands_follow_distance", "set_range", target="kara", other="thug", band="long", reason="a test")
    assert unusable(scene.when, "move", "kara")[0] == "missing_key"
    assert unusable(scene.when, "move", "kara", target="thug", band="close", to=[1, 1])[0] == "band_or_metres"
    assert unusable(scene.when, "move", "kara", towards="thugg") == ("unknown_combatant", "towards")
    assert unusable(board, range="long") == ("range_or_distances", "options.range")
    assert unusable(brawl, walls=across(1)) == ("needs_distances", "options.walls")
    for do, keys in (("move", {}), ("pull", {"target": "thug"})):
        refused(brawl(), "distances_are_off", do, "kara", to=[1, 1], **keys)
    assert unusable(brawl().when, "move", "kara", target="thug")[0] == "missing_key"


@pytest.mark.parametrize(("x", "dice"), [(2.5, 1), (10, 1), (12, 2)])
def test_a_run_up_counts_the_bands_crossed_and_a_shove_goes_three_metres(x, dice):
    scene = facing(x).when("move", "kara", towards="thug")
    scene.when("shove", "kara", target="thug", dice={"shove": [6] * (3 + dice)}, **UNDEFENDED)
    assert pool(scene, "shove")["run_up"] == dice
    scene.then("thug", position=[x + 3, 0], ranges={"kara": "close"})


def test_there_is_no_run_up_within_a_band_or_against_one_who_was_dragged():
    facing(2).when("move", "kara", to=[-2, 0]).when("move", "kara", to=[1, 0]).when(
        "shove", "kara", target="thug", **SHOVE
    )
    scene = gripping().when("move", "kara", to=[9, 0]).when("release", "kara")
    scene.when("shove", "kara", target="thug", **SHOVE).then("thug", position=[13, 0])


def test_a_shove_stops_short_of_a_wall():
    facing(2, walls=across(3)).when("shove", "kara", target="thug", **SHOVE).then("thug", position=[2.8, 0])


@pytest.mark.parametrize(
    ("x", "keys", "end"),
    [(10, {}, [7, 0]), (2, {}, [1, 0]), (5, {"toward": "bren"}, [5, 3]), (5, {"to": [5, -2]}, [5, -2])],
)
def test_a_pull_goes_three_metres_at_most(x, keys, end):
    facing(x, bren(position=[5, 9])).when("pull", "kara", target="thug", **keys, **SHOVE).then("thug", position=end)


def test_a_pull_reaches_close_range():
    assert why_not(facing(11), "pull", "kara", target="thug").endswith("out of kara's range: 10 m would do.")


@pytest.mark.parametrize(("brawn", "end"), [(2, 4), (5, 6)])
def test_a_throw_goes_a_metre_for_each_die_and_three_at_least(brawn, end):
    scene = gripping(hero={"brawn": f"{brawn}D"}).when("attack", "kara", target="thug", dice=harmless(brawn, brawn))
    scene.when("throw", "kara").then("thug", position=[end, 0], grapple="free")


@pytest.mark.parametrize(("size", "bonus", "metres"), [("large", 2, 3), ("huge", 4, 15), ("colossal", 6, 35)])
def test_a_climber_is_flung_by_the_gap_in_size(size, bonus, metres):
    scene = climbing(size, bonus).when("shake_off", "thug", dice=contest("thug", "kara", 3, 3 + bonus))
    scene.then("kara", position=[-metres, 0], grapple="free")


def test_a_climber_goes_with_the_host_until_they_jump_off():
    scene = climbing("huge", 4).when("move", "thug", to=[7, 8]).then("kara", position=[6, 8]).end_turns("thug")
    refused(scene, "host_too_big", "move", "kara", to=[0, 0])
    scene.when("move", "kara", away_from="thug", metres=4).then("kara", position=[2, 8], grapple="free")
    scene.then("thug", position=[7, 8])


def test_a_captive_is_dragged_but_never_through_a_wall():
    gripping().when("move", "kara", to=[0, 9]).then("thug", position=[1, 9], grapple="lower")
    gripping(walls=across(5)).when("move", "kara", to=[4.5, 0]).then("thug", position=[4.5, 0], grapple="lower")
    refused(gripping(), "moves_along", "move", "kara", ["thug", "kara"], towards="thug")


def test_a_rider_is_where_the_mount_is_and_has_its_speed():
    horse = bren(size="large", position=[3, 3], speed=20)
    scene = facing(40, horse, hero={"rides": "bren"}).then("kara", position=[3, 3])
    scene.when("move", "kara", to=[23, 3]).then("bren", position=[23, 3])
    refused(facing(40, horse), "beyond_reach", "mount", "kara", ["bren", "kara"], target="bren")
    scene = facing(40, horse).when("move", "kara", towards="bren").when("mount", "kara", target="bren")
    scene.then("kara", position=[3, 3], mount="bren")


def test_the_gm_parts_those_who_are_put_too_far_apart_or_walled_off():
    scene = gripping().when("place", target="thug", to=[0, 2]).then("kara", grapple="upper")
    scene.when("place", target="thug", to=[0, 2.1]).then("kara", grapple="free", position=[0, 0])
    gripping().when("set_walls", walls=across(0.5)).then("kara", grapple="free")
    climbing("huge", 4).when("place", target="thug", to=[9, 9]).then("kara", grapple="free", position=[0, 0])
    mounted = facing(40, bren(size="large"), hero={"rides": "bren"})
    mounted.when("place", target="bren", to=[9, 9]).then("kara", mount=None)


def test_an_item_lies_where_it_fell():
    scene = facing(30, hero={"weapons": [SWORD]}).when("drop", "kara", item="sword").when("move", "kara", to=[3, 0])
    assert why_not(scene, "pick_up", "kara", item="sword").endswith("lies 3 m away at (0, 0): 2 m would do.")
    scene.when("move", "kara", to=[2, 0]).when("pick_up", "kara", item="sword").then("kara", holding=["sword"])


def test_a_thrown_weapon_lies_at_its_target():
    scene = facing(8, hero={"weapons": [{"id": "knife", "thrown": True}]})
    scene.when("attack", "kara", target="thug", weapon="knife", dice=miss(2), **UNDEFENDED).end_turns("kara", "thug")
    refused(scene, "lies_too_far", "pick_up", "kara", item="knife")
    scene.when("move", "kara", to=[6, 0]).when("pick_up", "kara", item="knife")


def test_an_aura_is_measured_and_follows_a_move():
    scene = facing(7, hero={"abilities": ["Reek"]}, library=LIBRARY).then("thug", conditions=[])
    scene.when("move", "kara", to=[2, 0]).then("thug", conditions=["poisoned"])


def caster(*others, x=10, **options):
    return facing(x, *others, hero={"abilities": list(LIBRARY)[:5]}, library=LIBRARY, **options)


@pytest.mark.parametrize(("ability", "most"), [("Dart", 10), ("Blast", 10), ("Jab", 5)])
def test_a_use_has_a_range(ability, most):
    refusal = why_not(caster(x=12), "use", "kara", ability=ability, target="thug")
    assert refusal == f"thug is 12 m away, out of kara's range: {most} m would do."
    refused(caster(x=2, walls=across(1)), "behind_a_wall", "use", "kara", ability=ability, target="thug")


def test_a_circle_catches_friend_and_foe_in_sight_of_its_centre_in_order_of_entry():
    others = bren(position=[7, 0]), goon(position=[13, 0]), lout(position=[10, 2]), cato(position=[6.9, 0])
    scene = caster(*others, walls=[[[9, 1], [11, 1]]])
    scene.when("use", "kara", ability="Blast", centre=[10, 0], dice=absorbing("thug", "bren", "goon"))
    (used,) = scene.events("ability_used")
    assert (used.targets, used.centre, used.radius) == (("thug", "bren", "goon"), (10, 0), 3)


def test_a_full_circle_takes_the_named_and_the_nearest_and_the_hidden_last():
    scene = caster(goon(position=[13, 0]), lout(position=[11, 0]), cato(side="foes", position=[10, 0], hidden=True))
    for keys, caught in (({"centre": [10, 0]}, ["thug", "lout"]), ({"target": "goon"}, ["goon", "lout"])):
        catch = asked(scene, "catches", "use", "kara", ability="Pair", **keys)
        assert catch == Catch(tuple(Catching(who, None, 1) for who in caught))


def test_a_circle_catches_a_hidden_foe_whom_nothing_told_of():
    scene = caster(goon(position=[9, 0], hidden=True), x=11)
    assert asked(scene, "catches", "use", "kara", ability="Blast", centre=[10, 0]).caught == (("thug", None, 1),)
    refused(scene, "nobody_to_reach", "use", "kara", ability="Blast", centre=[7, 0])
    scene.when("use", "kara", ability="Blast", centre=[10, 0], dice=absorbing("thug", "goon")).then(
        "goon", hidden=False
    )


def test_a_centre_must_be_in_range_and_sight_and_of_use():
    scene = caster(goon(position=[-9, 0]), walls=across(-20))
    refused(scene, "centre_too_far", "use", "kara", ability="Blast", centre=[11, 0])
    refused(scene, "wall_in_the_way", "use", "kara", ability="Pair", centre=[-21, 0])
    refused(scene, "targets_apart", "use", "kara", ability="Blast", targets=["thug", "goon"])
    assert unusable(scene.when, "use", "kara", ability="Dart", centre=[9, 0]) == ("argument_not_taken", "centre")
    assert unusable(scene.when, "use", "kara", ability="Blast", target="thug", centre=[9, 0])[0] == "centre_or_targets"


def test_a_circle_that_picks_is_about_its_user():
    scene = caster(goon(position=[0, 5.1]), bren(), x=5).when("use", "kara", ability="Roar")
    assert [each.who for each in scene.events("fell_prone")] == ["thug"]


def test_in_bands_a_range_covers_whole_bands_and_a_circle_takes_those_named():
    sheets = kara(abilities=["Blast"]), thug(), goon(), lout()
    scene = brawl(*sheets, library=LIBRARY, range="medium")
    refused(scene, "out_of_range", "use", "kara", ["thug", "kara"], ability="Blast", target="thug")
    refused(scene, "distances_are_off", "use", "kara", ability="Blast", centre=[1, 1])
    scene = brawl(*sheets, library=LIBRARY, range="close")
    scene.when("use", "kara", ability="Blast", targets=["thug", "goon"], dice=absorbing("thug", "goon"))


def test_an_action_says_how_far_it_reaches():
    scene = facing(2, hero={"weapons": [SWORD, BOW], "spells": [BOLT], "abilities": list(LIBRARY)}, library=LIBRARY)
    for do, keys, extent in (
        ("attack", {"weapon": "sword"}, Extent(2)),
        ("attack", {"weapon": "bow"}, Extent()),
        ("cast", {"spell": "bolt"}, Extent()),
        ("grapple", {}, Extent(2)),
        ("pull", {}, Extent(10)),
        ("use", {"ability": "Blast"}, Extent(10, 3)),
        ("use", {"ability": "Jab"}, Extent(5)),
        ("use", {"ability": "Roar"}, Extent(0, 5)),
    ):
        assert asked(scene, "extent", do, "kara", target="thug", **keys) == extent
    assert asked(scene, "catches", "attack", "kara", target="thug").caught == (("thug", None, 1),)


def test_the_listed_moves_leave_a_point_open_and_name_nobody_hidden():
    scene = facing(20, goon(position=[1, 0], hidden=True))
    actions = scene.encounter.actions("kara", "move")
    assert [(each.command.towards, each.command.away_from) for each in actions] == [("thug", None), (None, "thug")]
    assert [(each.kind, each.within or each.high) for each in actions[0].arguments] == [("number", 10), ("point", 10)]


@pytest.mark.parametrize("policy", ["plain", "skilled"])
def test_the_simulator_finds_its_way_out_of_a_dead_end(policy):
    axe = {"id": "axe", "damage": "+4D"}
    walls = [[[-9, -4], [2, -4]], [[2, -4], [2, 4]], [[2, 4], [-9, 4]]]
    cast = [kara(position=[1, 0], weapons=[axe], speed=4), thug(position=[3, 0], speed=0)]
    scenario = read_scenario({"ruleset": "d6", "options": {"distances": True, "walls": walls}, "combatant": cast})
    assert simulate(scenario, 5, 1, policy=policy, max_rounds=30, jobs=1).to_json()["undecided"] == 0


def test_the_simulator_aims_no_circle_that_would_catch_a_friend():
    blast = D6.read_command({"do": "use", "actor": "kara", "ability": "Blast", "target": "thug"})
    for x, is_blow in ((7, False), (6.9, True)):
        assert D6.hints.is_blow(caster(bren(position=[x, 0])).encounter.state, "kara", blast) is is_blow


def test_someone_between_two_walls_is_still_offered_a_move():
    (step,) = facing(9, walls=[*across(0.5), *across(-0.5)]).encounter.legal_actions("kara", "move")
    assert step.to == (0, 1)


def test_a_use_says_its_range_and_radius():
    blast = D6.read_command({"do": "use", "actor": "kara", "ability": "Blast", "target": "thug"})
    assert "(range 10 m; radius 3 m)" in D6.summary_of(caster().encounter.state, blast, "en")

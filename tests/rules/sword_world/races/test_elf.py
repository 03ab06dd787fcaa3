import pytest

from bolas.rules.sword_world import JoinHands, LetGo
from tests.cast import hero, sword
from tests.rules.sword_world.kit import bind, bolt, by_level, duel, gm, offered, refusal, spelled


def swimmers(level=6, improved=True, **sheet):
    """Mira, an empty-handed Elf, and three friends of no race's traits."""
    return duel(
        "elf", level, improved, *(hero(who, weapons=[]) for who in ("ash", "birch", "cole")), **{"weapons": [], **sheet}
    )


def dive(scene, *who):
    for each in who:
        scene.when("submerge", target=each)
    return scene


def hand_in_hand(**sheet):
    return dive(swimmers(**sheet), "mira", "ash").when("join_hands", "mira", target="ash")


def hands(scene, type="hand_taken"):
    return [(each.who, each.ally, *([each.hand] if type == "hand_taken" else [])) for each in scene.events(type)]


@by_level("breathing", "breathing", "breathing", "breathing")
def test_an_elf_breathes_water_for_an_hour(level, improved, breathing):
    scene = dive(swimmers(level, improved), "mira").when("pass_time", minutes=59).then("mira", breathing=breathing)
    scene.when("pass_time", minutes=1).then("mira", breathing="holding", hp=40, submerged=True)


def test_the_hour_also_runs_down_round_by_round():
    scene = dive(duel("elf"), "mira").when("pass_time", minutes=59)
    for _ in range(6):
        scene.then("mira", breathing="breathing").end_turns("mira", "ogre")
    scene.then("mira", breathing="holding")


@pytest.mark.parametrize(("rounds", "breathing"), [(5, "holding"), (6, "breathing")])
def test_a_minute_of_air_renews_the_hour(rounds, breathing):
    scene = dive(duel("elf"), "mira").when("pass_time", minutes=60).when("submerge", target="mira", submerged=False)
    scene.then("mira", breathing="breathing").end_turns(*["mira", "ogre"] * rounds)
    dive(scene, "mira").then("mira", breathing=breathing)
    scene.when("pass_time", minutes=59).then("mira", breathing=breathing)


def test_short_breaths_do_not_add_up_to_the_minute():
    scene = dive(duel("elf"), "mira").when("pass_time", minutes=60)
    for _ in range(2):
        scene.when("submerge", target="mira", submerged=False).end_turns(*["mira", "ogre"] * 3)
        dive(scene, "mira")
    scene.then("mira", breathing="holding")


def test_anyone_else_holds_their_breath_unharmed_and_cannot_cast():
    scene = dive(duel("shadow", mp=5, spells=[bolt()]), "mira")
    assert [each.trigger for each in scene.events("breathing_changed")] == ["hold_breath"]
    assert refusal(scene, "submerge", target="mira") == ("no_change", {})
    scene.refuses("under_water", "cast", "mira", spell="bolt", target="ogre").end_turns("mira", "ogre")
    scene.then("mira", hp=40).when("submerge", target="mira", submerged=False).then("mira", breathing="breathing")


def test_an_elf_casts_under_water():
    scene = dive(duel("elf", mp=5, spells=[bolt()]), "mira")
    scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [5, 5], "damage": [3, 4]})
    scene.then("ogre", hp=60 - (5 + 6))


def test_on_dry_land_no_rounds_are_counted():
    scene = swimmers().when("join_hands", "mira", target="ash").end_turns("mira", "ash", "birch", "cole", "ogre")
    assert scene.events("time_passed") == []


def test_t30_an_elf_chokes_on_land_but_not_under_water():
    scene = bind(duel("elf", 11), "mira", "neck").when("end_turn", "mira", dice={"choke": [4]})
    scene.then("mira", breathing="choking", hp=36)
    dive(scene, "mira").end_turns("ogre", "mira").then("mira", breathing="holding", hp=36)
    scene.when("pass_time", minutes=60).then("mira", breathing="choking")


@by_level("shared", False, True, True)
def test_gentle_water_is_shared_by_hand_from_level_6(level, improved, shared):
    scene = dive(swimmers(level, improved), "ash")
    joins = [JoinHands("mira", ally) for ally in ("ash", "birch", "cole")]
    assert offered(scene, "mira", "join_hands", "let_go") == (joins if shared else [])
    scene.when("join_hands", "ash", target="mira", refused=False if shared else "nothing_to_share")
    scene.then("ash", breathing="breathing" if shared else "holding")


def test_r8_one_ally_for_each_free_hand():
    scene = swimmers().when("join_hands", "mira", target="ash")
    assert hands(scene) == [("mira", "ash", "right")]
    assert refusal(scene, "join_hands", "mira", target="ash") == ("no_change", {})
    assert hands(scene.when("join_hands", "mira", target="birch")) == [("mira", "birch", "left")]
    assert refusal(scene, "join_hands", "mira", target="cole") == ("no_free_hand", {"who": "mira"})
    assert offered(scene, "mira", "join_hands", "let_go") == [LetGo("mira", "ash"), LetGo("mira", "birch")]
    dive(scene, "ash", "birch", "cole").when("let_go", "mira", target="ash")
    assert [scene.status(who)["breathing"] for who in ("ash", "birch", "cole")] == ["holding", "breathing", "holding"]


def test_r8_a_full_or_bound_hand_is_not_free():
    scene = bind(swimmers(weapons=[sword()]), "mira", "arm", hand="left")
    assert refusal(scene, "join_hands", "ash", target="mira") == ("no_free_hand", {"who": "mira"})


@pytest.mark.parametrize(
    "part",
    [
        lambda scene: scene.when("let_go", "mira", target="ash"),
        lambda scene: scene.end_turns("mira").when("let_go", "ash", target="mira"),
        lambda scene: scene.when("draw", "mira", item="sword"),
        lambda scene: bind(scene, "mira", "arm", hand="right"),
        lambda scene: scene.when("displace", target="ash"),
        lambda scene: scene.when("displace", target="mira"),
        lambda scene: scene.when("leave", target="mira"),
        lambda scene: gm(scene, "set_vitality", "mira", vitality="dead"),
    ],
)
def test_r8_the_benefit_ends_with_the_contact(part):
    scene = part(hand_in_hand(weapons=[sword(stowed=True)]).then("ash", breathing="breathing"))
    assert hands(scene, "hand_released") == [("mira", "ash")]
    scene.then("ash", breathing="holding", hp=40)


def test_r8_what_happens_to_others_or_to_the_other_hand_parts_nobody():
    scene = bind(hand_in_hand(), "mira", "arm", hand="left").when("displace", target="birch")
    gm(scene, "set_vitality", "mira", vitality="unconscious").then("ash", breathing="breathing")


def test_hands_are_for_allies():
    scene = swimmers()
    assert refusal(scene, "join_hands", "mira", target="mira") == ("self_target", {"who": "mira"})
    assert refusal(scene, "join_hands", "mira", target="ogre") == ("not_an_ally", {"who": "mira", "target": "ogre"})
    assert refusal(scene, "let_go", "mira", target="ash") == ("no_change", {})


def test_r9_the_ally_has_an_hour_under_water_for_each_contact():
    scene = swimmers().when("join_hands", "mira", target="ash").when("pass_time", minutes=90)
    dive(scene, "ash").when("pass_time", minutes=59).then("ash", breathing="breathing")
    scene.when("pass_time", minutes=1).then("ash", breathing="holding")
    scene.when("let_go", "mira", target="ash").when("join_hands", "mira", target="ash")
    scene.then("ash", breathing="breathing")


def test_r9_it_never_outlasts_the_elfs_own_hour():
    scene = dive(swimmers(), "mira").when("pass_time", minutes=50).when("join_hands", "mira", target="ash")
    dive(scene, "ash").when("pass_time", minutes=9).then("ash", breathing="breathing")
    scene.when("pass_time", minutes=1).then("ash", breathing="holding")


@by_level("soaks", False, False, True)
def test_the_soak_comes_at_level_11(level, improved, soaks):
    scene = gm(swimmers(level, improved), "apply_damage", "mira", amount=20)
    scene.when("soak", target="mira", refused=False if soaks else "no_such_trait").then("mira", hp=28 if soaks else 20)


def test_r10_the_soak_restores_a_fifth_of_hp_rounded_up_and_all_mp_but_no_daily_use():
    scene = duel("elf", 11, hp=41, mp=30, spells=[bolt(mp=30)], uses_spent={"flight": 1})
    scene.when("cast", "mira", spell="bolt", target="ogre", dice={"casting": [1, 1]})
    gm(scene, "apply_damage", "mira", amount=20).when("soak", target="mira")
    assert spelled(scene.events("healed")[0].terms, "mira") == "trait.soak 9"
    scene.then("mira", hp=30, mp=30, uses_spent={"flight": 1, "soak": 1})
    assert refusal(scene, "soak", target="mira") == ("no_uses_left", {"who": "mira", "ability": "soak"})
    scene.when("new_day").when("soak", target="mira").then("mira", hp=39)


def test_r1_level_11_keeps_the_sharing_of_level_6():
    hand_in_hand(level=11).then("ash", breathing="breathing")


def test_minutes_run_timed_effects_down():
    scene = duel("elf")
    for name, rounds in (("six", 6), ("seven", 7), ("lasting", None)):
        gm(scene, "add_modifier", "mira", name=name, stat="evasion", value=1, rounds=rounds)
    scene.when("pass_time", minutes=1)
    assert [(each.rounds, each.minutes) for each in scene.events("time_passed")] == [(6, 1)]
    assert [(each.who, each.name, each.cause) for each in scene.events("effect_ended")] == [("mira", "six", "expired")]
    scene.end_turns("mira", "ogre").then("mira", evasion=9).end_turns("mira").then("mira", effects=["lasting"])

"""A table's own abilities in D6. Everyone has Brawn 3D and Finesse 2D, and an undefended attack in Melee needs 5."""

import tomllib

import pytest

from bolas.encounter import Encounter
from bolas.hosts import load_scenario
from bolas.hosts.simulation import replay_run
from bolas.replay import FileStore, why
from tests.cast import EXAMPLES
from tests.hosts.protocol.client import Client
from tests.rules.d6.kit import (
    BOLT,
    BOW,
    SWORD,
    brawl,
    bren,
    d,
    goon,
    harmless,
    hurt,
    kara,
    legal,
    miss,
    refused,
    rolled,
    suffer,
    thug,
    told,
    unusable,
)

WOLF = '{ id = "wolf", brawn = "2D", finesse = "2D" }'
UNDEFENDED = {"choose": {"defense": "none"}}


def with_gift(definition, *sheets, **settings):
    """A fight whose library has one ability, Gift. By default Kara has it, and faces the thug."""
    return brawl(*(sheets or (gifted(kara), thug())), library={"Gift": tomllib.loads(definition)}, **settings)


def gifted(sheet, **figures):
    return sheet(abilities=["Gift"], **figures)


def strike(scene, who="kara", target="thug", **step):
    return scene.when("attack", who, target=target, **{"dice": harmless(), **UNDEFENDED, **step})


def use(scene, who="kara", **step):
    return scene.when("use", who, ability="Gift", **step)


def apart(scene, one, other, band):
    return scene.when("set_range", target=one, other=other, band=band, reason="a test")


@pytest.mark.parametrize(
    ("amount", "pips"),
    [("2", 2), ("brawn", 3), ("体力 + 技巧", 5), ("dodge", 2), ("first_aid", 4), ("melee", 5), ("opponent.size", 1)],
)
def test_an_amount_adds_pips_and_a_skill_counts_as_its_dice(amount, pips):
    hero = gifted(kara, skills={"First Aid": "4D+2", "melee": "5D"})
    scene = strike(with_gift(f'effects = [{{ add = "{amount}", to = "攻撃" }}]', hero, thug()))
    assert rolled(scene, "attack") == {"dice": 18, "effect:Gift": pips}


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("melee", True),
        ("射撃", False),
        ("unarmed", False),
        ("arms", True),
        ("opponent.poisoned", True),
        ("poisoned", False),
        ("opponent.重傷", True),
        ("opponent.wounded", False),
        ("opponent.wounds >= 2", True),
    ],
)
def test_a_condition_asks_about_the_blow_and_both_parties(when, holds):
    scene = with_gift(
        f'effects = [{{ add = 1, to = "damage", when = "{when}" }}]', gifted(kara, weapons=[SWORD]), thug()
    )
    hurt(suffer(scene, "thug", "poisoned"), "thug", "severely_wounded")
    strike(scene, weapon="sword", aim="arms", dice=harmless(2, 5, 2), choose={})
    assert ("effect:Gift" in rolled(scene, "damage")) == holds


def test_a_defender_s_rolls_know_the_attacker_and_the_blow():
    gift = 'effects = [{ add = "opponent.brawn", to = ["dodge", "absorb"], when = "ranged" }]'
    scene = with_gift(gift, kara(weapons=[BOW], brawn="1D"), gifted(thug))
    strike(scene, weapon="bow", dice=harmless(2, dodge=[1]), choose={"defense": "dodge"})
    assert (rolled(scene, "dodge")["effect:Gift"], rolled(scene, "absorb")["effect:Gift"]) == (1, 1)


@pytest.mark.parametrize(
    ("within", "reached"),
    [(0, "melee"), (9, "melee"), (10, "melee close"), (30, "melee close medium"), (100, "melee close medium long")],
)
def test_an_aura_takes_in_the_bands_that_it_covers_whole(within, reached):
    gift = f'effects = [{{ impose = "恐怖", who = "foes", within = {within} }}]'
    bands = [
        band
        for band in ("melee", "close", "medium", "long")
        if with_gift(gift, range=band).status("thug")["conditions"]
    ]
    assert bands == reached.split()


def test_an_aura_s_condition_comes_and_goes_with_the_range_and_its_owner_and_has_no_cure():
    scene = with_gift(
        'effects = [{ impose = "burning", who = "foes", within = 2 }]', gifted(kara), bren(items=["pail"]), thug()
    )
    scene.then("thug", sources={"burning": ["kara"]}).then("bren", conditions=[])
    refused(scene, "kept_up", "remove_condition", names=["thug"], target="thug", condition="burning")
    refused(scene, "kept_up", "douse", "bren", ["thug"], item="pail", target="thug")
    apart(scene, "kara", "thug", "close").then("thug", conditions=[])
    apart(scene, "kara", "thug", "melee").then("thug", conditions=["burning"])
    hurt(scene, "kara", "mortally_wounded").then("thug", conditions=[])


def leaving(effect, rounds=1, more=""):
    return f"use = {{ do = [{{ leaves = true, rounds = {rounds} }}] }}\nlasting = [{effect}]\n{more}"


def test_an_imposed_condition_does_what_it_always_does_until_it_runs_out():
    scene = with_gift(leaving('{ impose = "muted" }'), gifted(kara), thug(spells=[BOLT]))
    use(scene, target="thug").end_turns("kara")
    refused(scene, "muted", "cast", "thug", spell="bolt", target="kara")
    scene.end_turns("thug").when("begin_turn", "kara").then("thug", conditions=[], effects=[])


def test_breaking_free_of_what_an_ability_left_ends_all_of_it():
    scene = with_gift(leaving('{ impose = "restrained" }, { add = -1, to = "contest" }', 9))
    use(scene, target="thug").end_turns("kara").then("thug", can_move=False)
    scene.when("escape", "thug", dice={"contest": d(3, 16)}).then("thug", conditions=[], effects=[], can_move=True)


def test_each_casting_that_stacks_is_a_stage_of_frozen_and_fire_thaws_one():
    torch = {"id": "torch", "fire": True}
    scene = with_gift(
        leaving('{ impose = "frozen" }', 9, "stacks = 3"), gifted(kara, brawn="5D", weapons=[torch]), thug()
    )
    use(use(scene.when("declare", "kara", actions=3), target="thug"), target="thug").then("thug", frozen=2)
    strike(scene, weapon="torch", dice=harmless(3, 5)).then("thug", frozen=1, effects=["Gift"])


def test_the_gm_s_own_reason_for_a_condition_outlasts_an_ability_s():
    scene = suffer(use(with_gift(leaving('{ impose = "poisoned" }')), target="thug"), "thug", "poisoned")
    scene.when("remove_modifier", target="thug", name="Gift", reason="a test").then(
        "thug", sources={"poisoned": ["gm"]}
    )


def test_forbid_names_any_command_or_a_defence():
    gift = """effects = [
      { forbid = "grapple", when = "opponent.size > size" },
      { forbid = "attack", when = "ranged" },
      { forbid = "move" },
      { forbid = "dodge", who = "foes" },
    ]"""
    scene = with_gift(gift, gifted(kara, weapons=[BOW]), thug(size="large"), goon())
    refused(scene, "forbidden", "grapple", "kara", target="thug")
    refused(scene, "forbidden", "attack", "kara", target="goon", weapon="bow")
    assert (legal(scene, "kara", "grapple"), scene.status("kara")["can_move"]) == ([("goon",)], False)
    scene.encounter.manual = True
    scene.encounter.do({"do": "attack", "actor": "kara", "target": "goon"})
    assert scene.encounter.prompt.options == ("none", "block")


@pytest.mark.parametrize(
    ("dice", "counted"),
    [
        (miss(), ["kara miss", "thug evaded"]),
        (harmless(), ["kara hit"]),
        ({"attack": d(3, 9), "damage": d(3, 9), "absorb": d(3, 5)}, ["thug damaged", "kara hit"]),
        ({"attack": d(3, 9), "damage": d(3, 18), "absorb": d(3, 5)}, ["thug damaged", "thug fallen", "kara hit"]),
    ],
)
def test_the_moments_of_a_blow(dice, counted):
    moments = ("hit", "miss", "evaded", "damaged", "fallen")
    gift = "counters = {" + ", ".join(f"{each} = {{}}" for each in moments) + "}\n"
    gift += (
        "effects = ["
        + ", ".join(f'{{ at = "{each}", do = [{{ gain = 1, of = "{each}" }}] }}' for each in moments)
        + "]"
    )
    scene = strike(with_gift(gift, gifted(kara), gifted(thug)), dice=dice)
    assert [f"{who} {counter}" for who, counter, *_ in told(scene, "counter_changed")] == counted


def test_the_moments_of_time():
    times = {"fight_start": 1, "turn_start": 10, "turn_end": 100, "round_end": 1000}
    effects = ", ".join(f'{{ at = "{at}", do = [{{ gain = {gain}, of = "clock" }}] }}' for at, gain in times.items())
    scene = with_gift(f"counters.clock = {{}}\neffects = [{effects}]").then("kara", counters={"clock": 1})
    scene.when("begin_turn", "kara").then("kara", counters={"clock": 11})
    scene.end_turns("kara").then("kara", counters={"clock": 111}).end_turns("thug").then(
        "kara", counters={"clock": 1111}
    )


@pytest.mark.parametrize(("physical", "wound"), [("false", "wounded"), ("true", "stunned")])
def test_harm_is_a_damage_total_that_only_if_physical_meets_armour(physical, wound):
    gift = f'use = {{ do = [{{ harm = "brawn", dice = "2d+1", physical = {physical} }}] }}'
    scene = with_gift(gift, gifted(kara), thug(armor=3))
    use(scene, target="thug", dice={"damage": [4, 4], "absorb": d(3, 7)}).then("thug", wound=wound)
    assert rolled(scene, "damage") == {"dice": 8, "effect:Gift": 4}


@pytest.mark.parametrize(
    ("total", "wound"),
    [
        (1, "incapacitated"),
        (3, "incapacitated"),
        (4, "severely_wounded"),
        (9, "wounded"),
        (13, "stunned"),
        (16, "unharmed"),
    ],
)
def test_healing_takes_off_a_level_for_each_line_of_the_damage_table_and_wakes(total, wound):
    scene = hurt(
        with_gift(f"use = {{ do = [{{ heal = {total} }}] }}", gifted(kara), bren(), thug()), "bren", "mortally_wounded"
    )
    use(scene, target="bren").then("bren", wound=wound, senses="awake")


def test_only_at_the_moment_of_falling_does_someone_who_is_out_heal_themselves():
    blow = {"attack": d(3, 9), "damage": d(3, 18), "absorb": d(3, 5)}
    for at, wound in (("damaged", "mortally_wounded"), ("fallen", "severely_wounded")):
        scene = with_gift(f'effects = [{{ at = "{at}", who = "self", do = [{{ heal = 4 }}] }}]', kara(), gifted(thug))
        strike(scene, dice=blow).then("thug", wound=wound)


def test_two_who_answer_every_wound_stop_at_the_chain_s_limit():
    gift = 'effects = [{ at = "damaged", do = [{ heal = 16, who = "self" }, { harm = 7 }] }]'
    scene = with_gift(gift, gifted(kara, brawn="1D"), gifted(thug, brawn="1D"))
    strike(scene, dice={"attack": [6], "damage": [6], "absorb": {"thug": [1] * 5, "kara": [1] * 4}})
    assert len(told(scene, "chain_cut")) == 1


def test_a_use_takes_an_action_and_its_cost():
    scene = with_gift("counters.luck = { start = 1 }\nuse = { cost = { luck = 1 }, do = [{ knocks_prone = true }] }")
    use(scene.when("declare", "kara", actions=2), target="thug").then("kara", counters={"luck": 0}, actions_left=1)
    refused(scene.then("thug", posture="prone"), "cannot_pay", "use", "kara", ability="gift", target="thug")
    scene = use(with_gift("use = { do = [{ knocks_prone = true }] }"), target="thug")
    refused(scene, "no_action_left", "use", "kara", ability="Gift", target="thug")


def test_a_use_of_the_kind_spell_needs_a_voice():
    scene = suffer(with_gift('kind = "spell"\nuse = { do = [{ heal = 1 }] }'), "kara", "muted")
    refused(scene, "muted", "use", "kara", ability="Gift")


def test_a_servant_appears_where_its_owner_stands_and_leaves_when_its_time_is_up():
    scene = with_gift(f"use = {{ do = [{{ summon = {WOLF}, rounds = 1 }}] }}", range="long")
    use(apart(scene, "kara", "thug", "close")).then("wolf", owner="kara", side="party", ranges={"thug": "close"})
    scene.end_turns("kara", "thug", "wolf").when("begin_turn", "kara").then("wolf", turn="gone")


def test_a_sheet_may_give_its_owner_and_its_counters():
    gift = 'counters.luck = { max = 3 }\neffects = [{ add = "luck", to = "attack", who = "owner" }]'
    scene = strike(with_gift(gift, kara(), gifted(bren, owner="kara", counters={"luck": 2}), thug()))
    assert rolled(scene, "attack")["effect:Gift"] == 2


@pytest.mark.parametrize(
    ("definition", "code", "place"),
    [
        ('effects = [{ add = "brwn", to = "attack" }]', "undefined_name", "library.Gift.effects[1].add[1]"),
        ('effects = [{ add = 1, to = "evasion" }]', "unknown_name", "library.Gift.effects[1].to"),
        ('effects = [{ impose = "asleep" }]', "unknown_name", "library.Gift.effects[1].impose"),
        ('effects = [{ forbid = "end_turn" }]', "unknown_name", "library.Gift.effects[1].forbid"),
        ("use = { cost = { mp = 1 } }", "unknown_name", "library.Gift.use.cost.mp"),
        (
            f"use = {{ do = [{{ summon = {WOLF[:-1]}, rides = 'kara' }} }}] }}",
            "unknown_combatant",
            "library.Gift.use.do[1].summon.rides",
        ),
    ],
)
def test_what_d6_has_no_meaning_for_is_refused_as_it_is_read(definition, code, place):
    found = unusable(with_gift, definition)
    assert (found[0], found[1].removeprefix("options.").removesuffix("[1]")) == (code, place.removesuffix("[1]"))


def test_an_ability_may_name_a_skill_that_nobody_in_this_fight_has():
    scene = strike(with_gift('skills = ["medicine"]\neffects = [{ add = "medicine + 1", to = "attack" }]'))
    assert rolled(scene, "attack")["effect:Gift"] == 1


def test_the_odds_of_a_use():
    # 7 against 1D of Absorb leaves 1 to 3 on a 4 to 6, which stuns, and else 4 to 6, which is two levels.
    fight = with_gift(
        'use = { who = "foes", do = [{ harm = 7 }] }', gifted(kara), thug(brawn="1D"), goon(brawn="1D")
    ).encounter
    odds = fight.odds({"do": "use", "actor": "kara", "ability": "Gift"})
    assert (odds.exact, {who: each.damage for who, each in odds.targets.items()}) == (True, {"thug": 1.5, "goon": 1.5})


def test_a_side_s_odds_do_not_give_away_a_foe_s_aura():
    def chance(*abilities):
        cast = kara(spells=[{"id": "balm", "tn": 7}]), bren(), thug(abilities=abilities)
        fight = with_gift('effects = [{ add = -3, to = "casting", who = "foes" }]', *cast).encounter
        command = {"do": "cast", "actor": "kara", "spell": "balm", "target": "bren"}
        return [round(36 * fight.odds(command, side=side).targets["bren"].hit) for side in (None, "party")]

    assert (chance(), chance("Gift")) == ([21, 21], [6, 21])


def test_the_example_is_told_in_both_languages_explained_undone_and_audited(bolas, tmp_path):
    log = tmp_path / "witch.jsonl"
    assert "Marsh Witch uses Call Toad." in bolas("run", EXAMPLES / "marsh-witch.toml", "--log", log).out
    assert "Karaは根性を使った。" in bolas("--lang", "ja", "replay", log).out
    assert "charms" not in bolas("replay", log, "--as", "party").out
    assert bolas("audit", log).status == 0
    fight = Encounter.open(FileStore(log))
    assert "Kara is Poisoned (from Marsh Witch)." in str(why(fight, "kara", "conditions"))
    fight.undo()
    assert (fight.status("kara")["wound"], fight.status("kara")["counters"]) == ("wounded", {"grit": 1})


def test_a_library_may_be_a_file(bolas, tmp_path):
    scenario, mark, library = (EXAMPLES / "marsh-witch.toml").read_text(encoding="utf-8").partition("[library.")
    (tmp_path / "ours.toml").write_text((mark + library).replace("[library.", "["), encoding="utf-8")
    (tmp_path / "fight.toml").write_text(f'library = "ours.toml"\n{scenario}', encoding="utf-8")
    assert bolas("run", tmp_path / "fight.toml").status == 0


def test_skilled_play_summons_and_both_sides_fight_the_servant_s_fight():
    events = replay_run(load_scenario(EXAMPLES / "marsh-witch.toml"), 0, 1, policy="skilled").events()
    assert next(each.ability for each in events if each.type == "ability_used") == "Call Toad"
    assert any(each.type == "attack_launched" and "toad" in (each.who, *each.targets) for each in events)


@pytest.mark.parametrize("policy", ["plain", "skilled"])
def test_a_simulated_combatant_strikes_with_a_use_that_names_nobody(policy, tmp_path):
    (tmp_path / "fight.toml").write_text(
        """ruleset = "d6"
        range = "long"
        library.Storm.use = { who = "foes", do = [{ harm = 12 }] }
        combatant = [
          { id = "kara", side = "party", brawn = "2D", finesse = "2D", abilities = ["Storm"] },
          { id = "thug", side = "foes", brawn = "2D", finesse = "2D" },
        ]"""
    )
    events = replay_run(load_scenario(tmp_path / "fight.toml"), 0, 1, policy=policy).events()
    assert next(each.type for each in events if each.type in ("ability_used", "stepped")) == "ability_used"


@pytest.mark.parametrize("line", ["use call toad", "使う ガマ呼び"])
def test_a_use_is_said_in_chat_to_a_fight_made_over_the_protocol(line):
    scenario = tomllib.loads((EXAMPLES / "marsh-witch.toml").read_text(encoding="utf-8"))
    gm = Client()
    gm("create", scenario=scenario | {"step": [], "first": "foes"}, dice="manual")
    assert "calls up Toad" in gm.side("foes")("say", line=line)["text"]

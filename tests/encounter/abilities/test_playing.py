"""Whom effects, triggers and verbs reach, and what they do there."""

import pytest

from bolas.encounter.abilities.language import Moment
from bolas.encounter.model.events import (
    ChainCut,
    CounterChanged,
    Effect,
    Modifier,
    Reminded,
    StateChanged,
    Summoned,
    Term,
    Triggered,
)
from tests.encounter.abilities.kit import WORDS, added, failed_use, hp_changes, use, yard

SMITE = {"Smite": "use.do = [{ harm = 10 }]", "Poke": "use.do = [{ harm = 2 }]"}
SMITES = {"abilities": ["Smite", "Poke"]}
SNOW = "counters.Snow = { start = 1, max = 3 }\n"


def struck(gift, ability="Smite", **settings):
    """Have Bo deal Ada 10, or with Poke 2."""
    scene = yard(gift, library=SMITE, bo=SMITES, **settings).end_turns("ada", "al")
    return use(scene, "bo", ability=ability, target="ada")


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ("who = 'self'", "ada"),
        ("who = 'allies'", "al"),
        ("who = 'side'", "ada al"),
        ("who = 'foes'", "bo cy"),
        ("who = 'everyone'", "ada al bo cy"),
        ("who = 'everyone', within = 'hp / 2'", "ada al bo"),
        ("who = 'servants'", "al"),
        ("who = 'owner'", ""),
    ],
)
def test_whom_a_selector_picks_for_an_aura_and_for_a_trigger(keys, reached):
    effects = f"{{ add = 1, to = 'aim', {keys} }}, {{ at = 'turn_end', do = [{{ heal = 1 }}], {keys} }}"
    scene = yard(f"effects = [{effects}]", distances=True, al={"owner": "ada"}).end_turns("ada")
    assert list(added(scene)) == [who for who, _ in hp_changes(scene)] == reached.split()


def test_a_servant_s_aura_may_be_for_its_owner():
    scene = yard("effects = [{ add = 1, to = 'aim', who = 'owner' }]", ada={"abilities": ["Gift"], "owner": "al"})
    assert (added(scene), scene.status("ada")["owner"], scene.status("al")["owner"]) == ({"al": 1}, "al", None)


def test_an_aura_stops_while_its_owner_is_down_and_passes_over_fallen_foes_and_the_hidden():
    aura = "effects = [{ add = 1, to = 'aim', who = 'everyone' }]"
    assert list(added(struck(aura))) == ["ada"]
    scene = yard(aura, library=SMITE, al=SMITES, cy={"hidden": True})
    assert list(added(use(scene, "al", ability="Smite", target="bo"))) == ["ada", "al"]
    hidden = yard(aura, ada={"abilities": ["Gift"], "hidden": True}, al={"hidden": True}, bo={"hidden": True})
    assert list(added(hidden)) == ["ada", "al"]


def test_an_effect_on_the_opponent_needs_its_owner_in_the_blow_and_sees_it_from_their_end():
    scene = yard("effects = [{ add = 1, to = 'aim', who = 'opponent', when = 'melee and opponent.prone' }]")
    state, melee = scene.when("set_posture", target="bo", posture="prone", reason="Ice").encounter.state, {"melee"}
    assert [added(scene, circumstances=melee, opponent=state[who]) for who in ("ada", "al")] == [{"bo": 1}, {}]
    assert added(scene, circumstances=melee) == added(scene, opponent=state["ada"]) == {}


@pytest.mark.parametrize(("stacks", "total"), [("", -3), ("stacks = 2", -3 - 2)])
def test_an_aura_from_several_owners_counts_at_its_strongest_as_often_as_it_stacks(stacks, total):
    givers = {who: {"abilities": ["Gift"], "counters": {"snow": n}} for who, n in (("ada", 1), ("al", 3), ("bo", 2))}
    scene = yard(f"{SNOW}{stacks}\neffects = [{{ add = '-snow', to = 'aim', who = 'everyone' }}]", **givers)
    assert added(scene)["cy"] == total


def test_a_term_is_its_bearer_s_under_the_ability_s_name_and_stops_at_a_million():
    state = yard(
        "effects = [{ add = '-hp * 1000000', to = 'aim' }, { add = 'hp * 1000000', to = 'guard' }]"
    ).encounter.state
    terms = [Term("effect", each, "ada", "Gift") for each in (-1_000_000, 1_000_000)]
    assert WORDS.added(state, state["ada"], "aim", "guard") == terms
    assert WORDS.added(state, state["ada"], "guard") == terms[1:]


def test_a_moment_is_added_to_turned_round_and_moved_to_a_section():
    moment = Moment(frozenset({"melee"}), "bo", "arm", "head", (("dealt", 3),))
    more = moment.with_also("fire", None, dealt=4, margin=None)
    assert (more[:4], more.figure("dealt"), more.figure("margin")) == (({"melee", "fire"}, "bo", "arm", "head"), 4, 0)
    assert moment.turned("ada") == ({"melee"}, "ada", "head", "arm", moment.figures)
    assert moment.in_section("leg") == ({"melee"}, "bo", "leg", "head", moment.figures)


def test_a_trigger_at_a_blow_acts_on_the_opponent_and_is_announced_once_for_each():
    verbs = "{ harm = 'dealt + 1' }, { knocks_prone = true }, { heal = 1, who = 'self' }"
    scene = struck(f"effects = [{{ at = 'damaged', do = [{verbs}] }}]", "Poke")
    assert hp_changes(scene) == [("ada", -2), ("bo", -3), ("ada", 1)]
    assert scene.events("triggered") == [Triggered("ada", "Gift", "bo"), Triggered("ada", "Gift")]
    assert [(each.who, each.cause) for each in scene.events("fell_prone")] == [("bo", "ability")]


def test_a_fall_still_sets_off_its_triggers_on_others():
    scene = struck("effects = [{ at = 'fallen', who = 'foes', do = [{ harm = 1 }] }]")
    assert hp_changes(scene) == [("ada", -10), ("bo", -1), ("cy", -1)]


def test_a_chain_of_triggers_is_cut_after_8():
    thorns = "effects = [{ at = 'damaged', do = [{ harm = 1 }] }]\nuse.do = [{ harm = 1 }]"
    scene = use(yard(thorns, bo={"abilities": ["Gift"]}), target="bo")
    assert (len(scene.events("triggered")), scene.events("chain_cut")) == (8, [ChainCut("bo", 8)])


def test_each_trigger_s_condition_is_judged_as_its_turn_comes_and_for_each_whom_it_picks():
    triggers = (
        "{ at = 'turn_end', when = 'hp > 10', do = [{ heal = 100 }] }",
        "{ at = 'turn_end', do = [{ heal = 1 }] }",
        "{ at = 'turn_end', who = 'everyone', when = 'each.hp < hp', do = [{ heal = 2, within = 5 }] }",
    )
    scene = yard(f"effects = [{', '.join(triggers)}]", distances=True).end_turns("ada")
    assert hp_changes(scene) == [("ada", 1), ("al", 2), ("bo", 2)]


def test_each_moment_of_the_fight_fires_once():
    moments = {"fight_start": 1, "turn_start": 2, "turn_end": 3, "round_end": 4}
    triggers = ", ".join(f"{{ at = '{at}', do = [{{ heal = {amount} }}] }}" for at, amount in moments.items())
    events = yard(f"effects = [{triggers}]").end_turns("ada", "al", "bo", "cy").encounter.events()
    assert [each.amount for each in events if each.type == "hp_changed"] == [1, 2, 3, 4]


def test_a_run_of_verbs_is_played_on_one_target_at_a_time_and_never_on_the_dead():
    verbs = "{ harm = 20, when = 'opponent.prone' }, { harm = 1, who = 'targets' }, { heal = 2, who = 'allies' }"
    scene = yard(f"use = {{ area = 2, do = [{verbs}] }}").when(
        "set_posture", target="cy", posture="prone", reason="Ice"
    )
    assert hp_changes(use(scene, targets=["bo", "cy"])) == [("bo", -1), ("cy", -20), ("al", 2)]


@pytest.mark.parametrize(("verb", "topic", "change"), [("harm", None, -10), ("heal", "healing", 10)])
def test_a_verb_s_dice_are_its_user_s_and_add_to_its_amount(verb, topic, change):
    scene = yard(f"use.do = [{{ {verb} = 2, dice = '2d+1' }}]")
    prompt = scene.encounter.do({"do": "use", "actor": "ada", "ability": "Gift", "target": "bo"}).prompt
    assert (prompt.who, prompt.purpose, prompt.hint, prompt.topic) == ("ada", "damage", "2D6", topic)
    scene.encounter.answer(prompt, [3, 4])
    assert scene.encounter.state["bo"].hp == 10 + change


@pytest.mark.parametrize(("amount", "change"), [(1, 1), (9, 2), (-9, -1), (0, None)])
def test_a_counter_changes_within_its_bounds(amount, change):
    scene = use(yard(f"{SNOW}use.do = [{{ gain = {amount}, of = 'snow' }}]"))
    assert scene.events("counter_changed") == (
        [CounterChanged("ada", "Snow", change, 1 + change, "Gift")] if change else []
    )


def test_a_gain_for_others_is_for_those_who_have_the_counter_and_one_for_the_owner_may_read_the_target():
    verbs = "{ gain = 'each.snow', of = 'snow', who = 'everyone' }, { gain = 'opponent.snow', of = 'snow' }"
    scene = yard(f"counters.snow.start = 1\nuse.do = [{verbs}]", bo={"abilities": ["Gift"], "counters": {"snow": 5}})
    changes = [(each.who, each.amount) for each in use(scene, target="bo").events("counter_changed")]
    assert changes == [("ada", 1), ("bo", 5), ("ada", 10)]


def test_only_counters_that_do_not_reset_go_into_the_next_fight():
    assert yard(f"{SNOW}counters.rage.resets = true").encounter.state["ada"].kept_counters == {"Snow": 1}


def test_a_reminder_names_the_others_whom_it_is_about():
    verbs = "{ remind = 'Ask', remind_ja = '確認', when = 'each.hp' }, { remind = 'Tell', who = 'side' }"
    scene = use(yard(f"manual = true\nuse = {{ area = 2, do = [{verbs}] }}"), targets=["bo", "cy"])
    assert scene.events("reminded") == [
        Reminded("ada", "Gift", "Ask", ("bo", "cy"), "確認"),
        Reminded("ada", "Gift", "Tell"),
        Reminded("ada", "Gift", "Tell", ("al",)),
    ]


def leaving(lasting, rounds="'hp / 5'", **settings):
    """Have Ada leave some effects on Bo, by default for 2 rounds."""
    gift = f"stacks = 2\nuse.do = [{{ leaves = true, rounds = {rounds} }}]\nlasting = [{lasting}]"
    return use(yard(gift, **settings), target="bo")


def test_what_is_left_logs_its_plain_bonuses_and_judges_the_others_each_time():
    scene = leaving("{ add = 'hp', to = ['aim', 'guard'] }, { add = -3, to = 'aim', when = 'prone' }")
    modifiers = Modifier("aim", 10), Modifier("guard", 10)
    assert scene.encounter.state["bo"].effects == (Effect("Gift", "ada", 1 + 2, modifiers, stacks=2, strength=3),)
    assert added(scene) == {"bo": 10}
    assert added(scene.when("set_posture", target="bo", posture="prone", reason="Ice")) == {"bo": 10 - 3}
    assert added(use(scene.end_turns("al", "bo", "cy"), target="bo")) == {"bo": 2 * (10 - 3)}


def test_rounds_that_are_worked_out_are_at_least_1():
    assert leaving("{ add = 1, to = 'aim' }", "'-hp'").encounter.state["bo"].effects[0].expires == 1 + 1


def test_a_lasting_aura_is_about_its_bearer_and_is_drawn_there():
    scene = leaving("{ add = 1, to = 'aim', who = 'foes', within = 5 }", distances=True)
    assert added(scene) == {"ada": 1}
    board = scene.encounter.ruleset.board
    assert board(scene.encounter.state, lambda sheet: True)["auras"] == [
        {"who": "bo", "name": "Gift", "centre": [5, 0], "radius": 5}
    ]
    assert board(scene.encounter.state, lambda sheet: sheet.side == "fort")["auras"] == []


@pytest.mark.parametrize(
    ("keys", "is_drawn"),
    [
        ("within = 1, when = ['melee', 'each.prone', 'hp']", True),
        ("within = 1, when_any = ['melee', 'prone']", True),
        ("within = 1, when_any = ['prone']", False),
        ("within = 1, unless = 'hp'", False),
        ("within = 'hp - 10'", False),
        ("when = 'hp'", False),
    ],
)
def test_an_aura_is_drawn_if_it_has_a_radius_and_may_hold_for_someone(keys, is_drawn):
    aura = f"{{ add = 1, to = 'aim', who = 'side', {keys} }}"
    fight = yard(f"effects = [{aura}, {aura}]", distances=True).encounter
    assert len(fight.ruleset.board(fight.state, lambda sheet: True)["auras"]) == is_drawn


def test_a_lasting_trigger_fires_for_its_bearer_as_the_deed_of_whoever_left_it():
    scene = leaving("{ at = 'turn_end', do = [{ harm = 1 }] }").end_turns("al", "bo")
    assert [(each.who, each.amount, each.by) for each in scene.events("hp_changed")] == [("bo", -1, "ada")]


def test_an_imposed_state_has_its_effects_and_lasts_as_long_as_what_imposes_it():
    scene = leaving("{ impose = 'asleep' }", 1)
    assert scene.events("state_changed") == [StateChanged("bo", "sleep", "doze", "asleep")]
    assert (added(scene, "guard"), scene.status("bo")["sleep"], scene.status("cy")["sleep"]) == (
        {"bo": -4},
        "asleep",
        "awake",
    )
    assert failed_use(scene.end_turns("al"), "bo") == ("asleep", "", {"who": "bo"})
    scene.end_turns("cy").when("begin_turn", "ada").then("bo", sleep="awake")


def test_rounds_pass_while_everyone_sleeps_until_someone_wakes():
    scene = yard("effects = [{ impose = 'asleep', who = 'everyone', when = '1 < round < 5' }]")
    assert scene.end_turns("ada", "al", "bo", "cy").encounter.state.round == 5


def test_a_forbidden_command_names_the_ability_unless_it_has_a_refusal_of_its_own():
    gift = "use.do = [{ harm = 1 }]\neffects = [{ forbid = 'use'"
    assert failed_use(yard(gift + " }]"), target="bo") == ("forbidden", "", {"who": "ada", "ability": "Gift"})
    assert failed_use(yard(gift + ", refusal = 'asleep' }]"), target="bo") == ("asleep", "", {"who": "ada"})


def test_a_servant_joins_beside_its_owner_and_leaves_when_its_time_is_up():
    imp = "{ id = 'imp', name = 'Imp', abilities = ['Wail'] }"
    wail = {"Wail": "effects = [{ at = 'fight_start', who = 'owner', do = [{ heal = 1 }] }]"}
    scene = use(yard(f"use.do = [{{ summon = {imp}, rounds = 1 }}]", library=wail, distances=True))
    (joined,), imp = scene.events("combatant_joined"), scene.encounter.state["imp"]
    assert (joined.who, joined.side, joined.name, imp.position, imp.carried_by) == ("imp", "fort", "Imp", (0, 0), None)
    assert (scene.events("summoned"), hp_changes(scene)) == ([Summoned("ada", "Gift", "imp", True)], [("ada", 1)])
    assert imp.effects == (Effect("summoned", "ada", 1 + 1),)
    scene.end_turns("al", "imp", "bo", "cy").when("begin_turn", "ada").then("imp", turn="gone")


def test_a_servant_takes_a_free_id_and_a_side_has_at_most_12():
    scene = use(yard("use.do = [{ summon = { id = 'bo' } }, { summon = { id = 'imp', copies = 12 } }]"))
    first, *_, last = summoned = scene.events("summoned")
    assert (first, len(summoned), last) == (Summoned("ada", "Gift", "bo-b"), 13, Summoned("ada", "Gift", limit=12))
    while scene.encounter.state.round == 1:
        scene.end_turns(scene.encounter.next_actors()[0])
    assert failed_use(scene) == ("too_many_summons", "", {"who": "ada", "limit": 12})


def test_the_names_that_a_fight_turns_on_are_those_that_its_abilities_read_or_cost():
    state = yard(
        f"{SNOW}use = {{ cost.Snow = 1, when = 'opponent.prone', do = [{{ heal = 'round' }}] }}"
    ).encounter.state
    assert WORDS.asked_in(state) == {"snow", "opponent", "opponent.prone", "round"}
    asked = [
        WORDS.is_asked_about([state[who]], name) for who, name in (("ada", "round"), ("ada", "hp"), ("al", "round"))
    ]
    assert asked == [True, False, False]


def test_what_is_left_on_some_sections_counts_only_there():
    state = leaving("{ add = 1, to = 'aim', when = 'hp' }").encounter.state
    state = state.with_fields("bo", effects=(Effect("Gift", "ada", sections=("head",)),))
    terms = [WORDS.added(state, state["bo"], "aim", moment=Moment(section=each)) for each in ("head", "tail")]
    assert [len(each) for each in terms] == [1, 0]


def test_a_manual_ability_reminds_the_gm_of_its_user_and_of_all_whom_they_name():
    scene = yard("manual = true")
    assert use(scene, targets=["ada", "bo", "cy"]).events("reminded") == [Reminded("ada", "Gift", None, ("bo", "cy"))]


def test_an_aura_left_on_several_reaches_each_of_them_from_the_others():
    gift = "use = { who = 'foes', do = [{ leaves = true }] }\nlasting = [{ add = 1, to = 'aim', who = 'allies' }]"
    assert added(use(yard(gift))) == {"bo": 1, "cy": 1}

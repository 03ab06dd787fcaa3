"""Whom a use may be for, on a board and off it, and what a menu and the simulator are told of it."""

import pytest

from bolas.encounter.abilities.using import Use
from bolas.encounter.model.commands import EndTurn
from bolas.encounter.model.events import AbilityUsed
from tests.encounter.abilities.kit import GAME, failed_use, failure, hp_changes, use, yard

HARM, HEAL = "do = [{ harm = 1 }]", "do = [{ heal = 1 }]"
ADA_S_GIFT = {"who": "ada", "ability": "Gift"}


def board(usage, **sheets):
    return yard(f"counters.Snow.start = 1\nuse = {{ {usage} }}", distances=True, **sheets)


@pytest.mark.parametrize(
    ("usage", "aim", "reached"),
    [
        (HEAL, {}, "ada"),
        (f"who = 'targets', {HARM}", {"target": "cy"}, "cy"),
        ("who = 'opponent', do = [{ harm = 1, who = 'opponent' }]", {"target": "cy"}, "cy"),
        (f"range = 5, {HARM}", {"target": "bo"}, "bo"),
        (f"area = 2, {HARM}", {"target": "cy", "targets": ["bo", "cy"]}, "cy bo"),
        (f"radius = 5, {HARM}", {"target": "bo"}, "bo ada"),
        (f"radius = 15, range = 5, {HARM}", {"targets": ["bo", "cy"]}, "bo cy ada al"),
        (f"radius = 6, {HARM}", {"centre": [5, 0]}, "ada al bo"),
        (f"radius = 6, area = 2, {HARM}", {"centre": [4, 0]}, "ada bo"),
        (f"radius = 5, who = 'foes', {HARM}", {}, "bo"),
        (f"who = 'everyone', within = 1, {HEAL}", {}, "ada al"),
        (f"who = 'everyone', when = 'opponent.hp', {HEAL}", {}, "al bo cy"),
        (f"who = 'allies', {HEAL}", {"target": "ada"}, "al"),
    ],
)
def test_whom_a_use_reaches_and_its_preview_says_so(usage, aim, reached):
    scene = board(usage)
    caught = scene.encounter.preview({"do": "use", "actor": "ada", "ability": "Gift", **aim}).caught
    assert [each.target for each in caught] == [who for who, _ in hp_changes(use(scene, **aim))] == reached.split()


@pytest.mark.parametrize(
    ("usage", "aim", "code", "details"),
    [
        (HARM, {"target": "ada"}, "self_target", {"who": "ada"}),
        (f"area = 2, {HEAL}", {"targets": ["al", "bo", "cy"]}, "too_many_targets", {"who": "ada", "limit": 2}),
        (
            f"range = 4, {HARM}",
            {"target": "bo"},
            "out_of_range",
            {"who": "ada", "target": "bo", "metres": 5, "most": 4},
        ),
        (
            f"range = 9, within = 4, {HARM}",
            {"target": "bo"},
            "out_of_range",
            {"who": "ada", "target": "bo", "metres": 5, "most": 4},
        ),
        (
            f"range = 4, radius = 1, {HARM}",
            {"centre": [5, 0]},
            "centre_too_far",
            {"who": "ada", "metres": 5, "most": 4},
        ),
        (f"radius = 14, {HARM}", {"targets": ["bo", "cy"]}, "targets_apart", {}),
        (f"when = 'opponent.prone', {HARM}", {"target": "bo"}, "not_on_them", ADA_S_GIFT | {"target": "bo"}),
        (f"when = 'prone', {HEAL}", {}, "not_now", ADA_S_GIFT | {"target": "ada"}),
        (f"who = 'foes', when = 'prone', {HARM}", {}, "not_now", ADA_S_GIFT),
        (f"who = 'foes', within = 4, {HARM}", {}, "nobody_to_reach", ADA_S_GIFT),
        (f"who = 'foes', {HARM}", {"target": "al"}, "not_on_them", ADA_S_GIFT | {"target": "al"}),
        (f"cost.SNOW = 2, {HEAL}", {}, "cannot_pay", ADA_S_GIFT | {"counter": "SNOW", "needed": 2}),
        (f"cost = {{ snow = 1, hp = 11 }}, {HEAL}", {}, "cannot_pay", ADA_S_GIFT | {"counter": "hp", "needed": 11}),
    ],
)
def test_a_refusal_says_who_and_why(usage, aim, code, details):
    assert failed_use(board(usage), **aim) == (code, "", details)


@pytest.mark.parametrize(
    ("usage", "aim", "error"),
    [
        (HARM, {}, ("missing_key", "", {"name": "target"})),
        (HARM, {"ability": "Roar"}, ("unknown_ability", "ability", {"name": "Roar", "known": ["Gift"]})),
        (HARM, {"targets": ["boo"]}, ("unknown_combatant", "targets", {"name": "boo", "suggestion": "bo"})),
        (HARM, {"centre": [5, 0]}, ("argument_not_taken", "centre", {"ability": "Gift"})),
        (
            f"radius = 1, who = 'foes', {HARM}",
            {"centre": [5, 0]},
            ("argument_not_taken", "centre", {"ability": "Gift"}),
        ),
        (
            f"radius = 1, {HARM}",
            {"centre": [5, 0], "target": "bo"},
            ("centre_or_targets", "centre", {"ability": "Gift"}),
        ),
    ],
)
def test_a_slip_says_where(usage, aim, error):
    assert failed_use(board(usage), **aim) == error


def test_the_dead_and_an_ability_with_no_use_are_refused_by_name():
    scene = use(board("do = [{ harm = 20 }]", al={"abilities": ["Gift"]}), target="bo")
    assert failed_use(scene, "al", target="bo") == ("target_dead", "", {"who": "bo"})
    assert failed_use(yard("")) == ("nothing_to_use", "", {"ability": "Gift"})


def test_off_the_board_a_circle_takes_only_those_named():
    assert hp_changes(use(yard(f"use = {{ radius = 5, {HARM} }}"), targets=["cy", "bo"])) == [("cy", -1), ("bo", -1)]


@pytest.mark.parametrize(
    ("usage", "aim", "event"),
    [
        (HEAL, {}, AbilityUsed("ada", "Gift")),
        (f"who = 'side', {HEAL}", {}, AbilityUsed("ada", "Gift", ("ada", "al"))),
        (f"radius = 1, {HARM}", {"target": "bo"}, AbilityUsed("ada", "Gift", ("bo",), (5, 0), 1)),
    ],
)
def test_the_log_has_a_use_s_targets_and_its_circle(usage, aim, event):
    assert use(board(usage), **aim).events("ability_used") == [event]


def listed(scene):
    return scene.encounter.actions("ada", "use")


@pytest.mark.parametrize(
    ("usage", "targets", "extent"),
    [
        (f"range = 30, within = 25, {HARM}", ["bo", "cy"], (25, None)),
        (f"range = 30, radius = 2, {HEAL}", ["ada", "al"], (30, 2)),
        (f"who = 'foes', radius = 9, within = 8, {HARM}", [None], (0, 8)),
        ("when = 'opponent.hp', do = [{ gain = 1, of = 'snow' }]", ["ada", "al", "bo", "cy"], (None, None)),
    ],
)
def test_a_menu_lists_likely_targets_with_the_range_and_radius(usage, targets, extent):
    actions = listed(board(usage))
    assert [(each.command.target, (each.range, each.radius)) for each in actions] == [(who, extent) for who in targets]


def test_a_menu_leaves_a_circle_s_centre_or_an_area_s_targets_open():
    (centre,) = listed(board(f"range = 30, radius = 2, {HARM}"))[0].arguments
    assert (centre.name, centre.kind, centre.within, centre.replaces) == ("centre", "point", 30, ("target", "targets"))
    (area,) = listed(board(f"range = 5, area = 3, {HARM}"))[0].arguments
    assert (area.name, area.kind, area.options, area.low, area.high) == ("targets", "targets", ("bo", "al"), 1, 2)
    assert (area.replaces, area.option_kind, listed(board(HARM))[0].arguments) == (("target",), "combatant", ())


def test_a_menu_shows_what_is_paid_and_what_the_ability_does():
    scene = board(f"cost = {{ Snow = 1, hp = '-hp' }}, {HEAL}")
    action = listed(scene)[0]
    offer = GAME.offer(scene.encounter.state, action.command, None)
    assert (offer.cost, offer.worth) == ({"Snow": 1}, "something")
    assert action.summary == scene.encounter.describe("gift") == scene.encounter.describe("gift", "ada")
    assert GAME.described(scene.encounter.state, "ada", "en") == [(("Gift",), action.summary)]
    for who in (None, "ada"):
        assert failure(scene.encounter.describe, "Roar", who) == (
            "unknown_ability",
            "",
            {"name": "Roar", "known": ["Gift"]},
        )


@pytest.mark.parametrize(
    ("gift", "target", "is_blow"),
    [
        (f"use = {{ {HARM} }}", "bo", True),
        (f"use = {{ {HARM} }}", "al", False),
        (f"use = {{ {HEAL} }}", "bo", False),
        (f"use = {{ who = 'foes', {HARM} }}", None, True),
        ("use = { who = 'self', do = [{ harm = 1, who = 'foes' }] }", None, True),
        ("", "bo", False),
    ],
)
def test_the_simulator_takes_a_use_for_a_blow_if_it_harms_foes(gift, target, is_blow):
    state = yard(gift).encounter.state
    assert GAME.hints.is_blow(state, "ada", Use("ada", "Gift", target)) is is_blow
    assert not GAME.hints.is_blow(state, "ada", EndTurn("ada"))


def test_a_side_s_odds_know_only_its_own_abilities_and_counters():
    state = board(HARM).encounter.state
    own, other = (GAME.scoring.as_known_to(state, side)["ada"] for side in ("fort", "hedge"))
    assert (own, other.abilities, other.counters) == (state["ada"], (), {})
    assert GAME.scoring.scores(state, None, AbilityUsed("ada", "Gift", ("bo",))) == [("bo", "hit", True)]

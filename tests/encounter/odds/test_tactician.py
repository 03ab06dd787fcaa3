"""How the engine's own tactician weighs blows, in a game that tells it nothing."""

import pytest

from bolas.encounter.abilities.using import Use
from bolas.encounter.authoring import Score
from bolas.encounter.odds.tactician import Tactician
from tests.encounter.abilities.kit import GAME, HpChanged, yard

LIBRARY = {
    "Jab": "use = { when = 'opponent.hp > 1', do = [{ harm = 1 }] }",
    "Hail": "use = { who = 'foes', do = [{ harm = 2 }] }",
    "Mend": "use.do = [{ heal = 1 }]",
    "Stomp": "use = { when = 'opponent.prone', do = [{ harm = 10 }] }",
}
GIFT = Use("ada", "Gift", "bo")


@pytest.fixture(autouse=True)
def hp_counts(monkeypatch):
    def scores(state, command, event):
        is_blow = isinstance(event, HpChanged)
        return [Score(event.who, "damage", -event.amount), Score(event.who, "hit", True)] if is_blow else ()

    monkeypatch.setattr(GAME.scoring, "scores", scores)
    monkeypatch.setattr(GAME.hints, "health", lambda kid: kid.hp / 10)


def at_ada_s_turn(*abilities, gift="use.do = [{ harm = 0, dice = '1d' }]"):
    scene = yard(gift, library=LIBRARY, ada={"abilities": list(abilities)}).when("begin_turn", "ada")
    return Tactician(GAME, scene.encounter.state), scene.encounter.state


def worths(tactician, state):
    return {(command.ability, command.target): worth for worth, command in tactician.blows(state, "ada")}


def test_a_blow_is_worth_its_harm_to_foes_and_more_the_weaker_they_are():
    tactician, state = at_ada_s_turn("Gift", "Hail", "Mend")
    state = state.with_fields("cy", hp=5)
    # A hit counts 0.01 beside its damage. The odds are those against the unhurt, who cannot fall to these.
    expected = {("Gift", "bo"): 3.51, ("Gift", "cy"): 3.51 / 0.5, ("Hail", None): 2.01 + 2.01 / 0.5}
    assert worths(tactician, state) == pytest.approx(expected)
    assert tactician.command(state, "ada") == Use("ada", "Gift", "cy")
    assert worths(tactician, state.with_fields("cy", hp=0))["Hail", None] == pytest.approx(2.01)


def test_a_blow_that_only_the_present_allows_is_weighed_as_things_stand_and_a_fall_counts_3():
    tactician, state = at_ada_s_turn("Stomp")
    assert (worths(tactician, state), tactician.command(state, "ada")) == (
        {("Stomp", "bo"): 0, ("Stomp", "cy"): 0},
        None,
    )
    assert worths(tactician, state.with_fields("bo", posture="prone"))["Stomp", "bo"] == pytest.approx(10 + 3 + 0.01)


def test_the_best_is_the_first_legal_one_that_is_worth_anything():
    tactician, state = at_ada_s_turn("Gift", "Stomp")
    stomp, other = Use("ada", "Stomp", "bo"), Use("ada", "Gift", "cy")
    assert tactician.best_of(state, [(0.2, other), (9, stomp), (0.5, GIFT), (0.5, other)]) == (0.5, GIFT)
    assert tactician.best_of(state, [(0, GIFT), (9, stomp)]) == (0, None)


def test_it_looks_ahead_only_past_a_legal_command_that_needs_no_dice():
    tactician, state = at_ada_s_turn("Gift", "Jab", "Stomp")
    jabbed, *others = (tactician.after(state, Use("ada", name, "bo")) for name in ("Jab", "Gift", "Stomp"))
    assert (jabbed["bo"].hp, others) == (9, [None, None])


def test_it_lists_what_a_menu_would():
    tactician, state = at_ada_s_turn("Gift", gift="use = { area = 2, do = [{ harm = 1 }] }")
    assert [each.target for each in tactician.candidates(state, "ada", "use")] == ["bo", "cy"]
    assert [each.name for each in tactician.arguments(state, GIFT)] == ["targets"]
    (end_turn,) = tactician.candidates(state, "ada", "end_turn")
    assert (tactician.candidates(state, "ada", "join"), tactician.arguments(state, end_turn)) == ((), ())


def test_odds_are_worked_out_once_in_round_2_on_the_fresh_cast_with_only_their_particulars():
    tactician, state = at_ada_s_turn(
        "Gift", gift="counters.snow = {}\nuse.do = [{ harm = 'hp + 100 * round + 20 * snow' }]"
    )
    odds = tactician.odds(state, GIFT)
    assert (odds["bo"].damage, tactician.odds(state.with_fields("ada", hp=1), GIFT) is odds) == (210, True)
    particulars = ("ada", "hp", 3), ("ada", "counters", (("snow", 1),))
    assert tactician.remembered_odds(state, GIFT, particulars)["bo"].damage == 3 + 200 + 20
    assert (tactician.fresh.sides, tactician.fresh.version) == (state.sides, state.version)


def test_one_who_joined_later_is_added_to_the_fresh_cast_and_nobody_in_it_is_hidden():
    scene = yard("use.do = [{ harm = 1 }]", cy={"hidden": True})
    tactician = Tactician(GAME, scene.encounter.state)
    state = scene.when("join", combatant={"id": "di", "side": "hedge"}).encounter.state
    assert tactician.typical_odds(state, Use("ada", "Gift", "di"))["di"].damage == 1
    assert tactician.fresh["cy"].hidden is False

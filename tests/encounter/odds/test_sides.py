"""What a side may ask of the odds, and what it is told that they leave out, in a game with nothing else to it."""

import pytest

from bolas.encounter.abilities.using import Use
from bolas.encounter.authoring import Score
from bolas.encounter.model.commands import EndFight, EndTurn
from bolas.encounter.odds.asking import TargetOdds, has_odds, strangers_to
from tests.cast import fight, hero, ogre
from tests.encounter.abilities.kit import GAME, HpChanged, failure, use, yard

AT_BO = Use("ada", "Gift", "bo")
HARM = "use.do = [{ harm = 10 }]"


@pytest.fixture(autouse=True)
def known(monkeypatch):
    """Count HP in the odds, and return the ids of those whom the other side knows."""
    known = {"bo", "cy"}

    def scores(state, command, event):
        return [Score(event.who, "damage", -event.amount)] if isinstance(event, HpChanged) else ()

    monkeypatch.setattr(GAME.scoring, "scores", scores)
    monkeypatch.setattr(GAME.scoring, "is_known", lambda state, who, side: side == "fort" and who in known)
    return known


def test_a_side_is_told_of_its_own_falls_and_not_of_a_foe_s_and_knows_its_own_hidden():
    scene = yard("use = { who = 'everyone', radius = 9, do = [{ harm = 10 }] }", cy={"hidden": True})
    odds = scene.encounter.odds(Use("ada", "Gift"), "fort")
    own, foe = TargetOdds(0, 10, 1, 0, 0), TargetOdds(0, 10, None, 0, None)
    assert (odds.exact, odds.targets) == (True, {"ada": own, "al": own, "bo": foe})
    assert list(yard(HARM, al={"hidden": True}).encounter.odds(Use("ada", "Gift", "al"), "fort").targets) == ["al"]


def test_a_question_that_a_side_may_not_ask_is_refused_with_whom_it_is_about(known):
    odds = yard(HARM).encounter.odds
    known.clear()
    assert failure(odds, EndFight()) == ("odds_need_actor", "", {"name": "end_fight"})
    assert failure(odds, AT_BO, "hedge") == ("odds_not_yours", "", {"who": "ada"})
    assert failure(odds, AT_BO, "fort") == ("odds_unknown", "", {"who": "bo"})


def test_a_command_that_only_a_secret_allows_has_no_odds_for_a_side():
    gift = "counters.snow.start = 1\nuse = { when = 'opponent.snow', do = [{ harm = 1 }] }"
    odds = yard(gift, bo={"abilities": ["Gift"]}).encounter.odds
    assert failure(odds, AT_BO, "fort") == ("odds_secret", "", {"who": "ada"})


def test_a_turn_that_starts_with_a_roll_must_be_begun_first():
    odds = yard(HARM + "\neffects = [{ at = 'turn_start', do = [{ heal = 0, dice = '1d' }] }]").encounter.odds
    assert failure(odds, AT_BO) == ("turn_not_begun", "", {"who": "ada"})


def test_a_stranger_is_left_out_while_they_are_up_or_their_effect_lasts(known):
    known.remove("cy")
    scene = yard(HARM, al={"abilities": ["Gift"]})

    def left_out():
        return scene.encounter.odds(AT_BO, "fort").left_out

    assert (strangers_to(GAME, scene.encounter.state, "fort"), left_out()) == (["cy"], ("strangers",))
    use(scene, "al", target="cy")
    assert left_out() == ()
    scene.when("add_modifier", target="al", source="cy", name="Curse", stat="aim", value=-1, reason="Spite")
    assert left_out() == ("strangers",)


@pytest.mark.parametrize(("amount", "left_out"), [("snow", ()), ("opponent.snow", ("counters",))])
def test_a_foe_s_counter_is_left_out_and_one_s_own_is_not(amount, left_out, monkeypatch):
    monkeypatch.setattr(GAME.scoring, "as_known_to", lambda state, side: state)
    scene = yard(f"counters.snow.start = 1\nuse.do = [{{ harm = '{amount}' }}]", bo={"abilities": ["Gift"]})
    odds = scene.encounter.odds(AT_BO, "fort")
    assert (odds.exact, odds.left_out) == (not left_out, left_out)


@pytest.mark.parametrize(
    ("usage", "left_out"),
    [
        ("do = [{ harm = 5 }]", ()),
        ("do = [{ harm = 'opponent.hp' }]", ("hp",)),
        ("do = [{ harm = 1 }, { harm = 1, who = 'self', when = 'round' }], when = 'opponent.hp > 1'", ("hp",)),
    ],
)
def test_hp_is_left_out_if_a_weaker_foe_would_change_a_figure_or_forbid_the_command(usage, left_out, monkeypatch):
    monkeypatch.setattr(GAME.scoring, "at_their_weakest", lambda state, side: state.with_fields("bo", hp=1))
    assert yard(f"use = {{ {usage} }}").encounter.odds(AT_BO, "fort").left_out == left_out


def test_a_menu_shows_the_odds_of_what_names_a_target_unless_the_game_lists_its_commands(monkeypatch):
    commands = AT_BO, Use("ada", "Gift", targets=("bo",)), Use("ada", "Gift"), EndTurn("ada")
    assert [has_odds(GAME, each) for each in commands] == [True, True, False, False]
    monkeypatch.setattr(GAME.scoring, "commands", ("end_turn",))
    assert [has_odds(GAME, each) for each in commands] == [False, False, False, True]


def test_under_a_rule_that_does_not_say_whom_it_catches_the_named_are_sure_to_be():
    encounter = fight(hero(knowledge=5), ogre(reputation=10)).encounter
    assert encounter.preview({"do": "identify", "actor": "mira", "target": "ogre"}).caught == (("ogre", None, 1),)


@pytest.mark.parametrize("sign", ["<", ">"])
def test_hp_is_left_out_if_it_decides_whether_someone_is_touched_at_all(sign, monkeypatch):
    monkeypatch.setattr(GAME.scoring, "at_their_weakest", lambda state, side: state.with_fields("cy", hp=1))
    scene = yard(f"use.do = [{{ harm = 1 }}, {{ harm = 1, who = 'foes', when = 'each.hp {sign} 5' }}]")
    assert scene.encounter.odds(AT_BO, "fort").left_out == ("hp",)


def test_a_circle_takes_a_hidden_foe_in_the_gm_s_odds_and_not_in_a_side_s():
    odds = yard("use = { radius = 15, do = [{ harm = 1 }] }", distances=True, cy={"hidden": True}).encounter.odds
    assert ["cy" in odds(AT_BO, side).targets for side in (None, "fort")] == [True, False]

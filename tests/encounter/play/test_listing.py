import pytest

from bolas.encounter import InvalidInput, Refused
from bolas.encounter.model.commands import BeginTurn, EndTurn
from bolas.encounter.play.referee import Lister
from bolas.hosts.testing import given


def brawl():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "3D"} for who in ("kara", "thug", "rat")]
    return given("d6", *cast, first="kara")


def burning():
    return brawl().when("apply_condition", target="kara", condition="burning", reason="Oil").encounter


def test_where_a_turn_starts_with_a_roll_beginning_it_is_the_only_legal_action():
    fight = burning()
    assert fight.legal_actions("kara") == [BeginTurn("kara")]
    assert fight.legal_actions("kara", "begin_turn") == [BeginTurn("kara")]
    assert fight.legal_actions("kara", "attack") == []
    (waiting,) = fight.actions("kara", "end_turn")
    assert (waiting.refusal.code, waiting.refusal.details) == ("turn_not_begun", {"who": "kara"})


def test_an_unknown_id_is_an_error_and_one_who_has_left_is_refused_everything():
    fight = brawl().when("leave", target="rat").encounter
    assert {each.refusal.code for each in fight.actions("rat")} == {"left_the_fight"}
    with pytest.raises(InvalidInput, match="kara"):
        fight.actions("kraa")


def test_a_lister_yields_only_what_is_legal_and_wanted():
    fight = brawl().encounter
    kara, thug = (Lister(fight.ruleset, fight.state, who) for who in ("kara", "thug"))
    assert list(kara("attack")) == fight.legal_actions("kara", "attack")
    assert {each.target for each in kara("attack", lambda command: command.target == "rat")} == {"rat"}
    assert (list(kara("stand_up")), list(kara("begin_turn")), list(thug("attack"))) == ([], [], [])
    stand_up = fight.ruleset.read_command({"do": "stand_up", "actor": "kara"}, fight.ruleset.reader())
    assert [kara.allows(EndTurn("kara")), kara.allows(stand_up), thug.allows(EndTurn("thug"))] == [True, False, False]


def test_a_turn_s_start_stands_though_the_command_behind_it_is_refused():
    fight = burning()
    prompt = fight.do({"do": "stand_up", "actor": "kara"}).prompt
    began = fight.standing[-1]
    assert (began.command["do"], began.queued) == ("begin_turn", {"do": "stand_up", "actor": "kara"})
    while prompt:
        outcome = fight.answer(prompt, [2] * prompt.dice)
        prompt = outcome.prompt
    assert (type(outcome.refusal), fight.state.actor, fight.standing[-1]) == (Refused, "kara", began)


def test_beginning_a_turn_has_no_summary_and_no_extent():
    begin = burning().actions("kara")[0]
    assert (begin.command, begin.summary, begin.range, begin.radius) == (BeginTurn("kara"), None, None, None)

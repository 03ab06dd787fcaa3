from bolas.encounter.model.commands import BeginTurn
from bolas.hosts.testing import given


def test_where_a_turn_starts_with_a_roll_beginning_it_is_the_only_legal_action():
    cast = [{"id": who, "side": who, "brawn": "3D", "finesse": "3D"} for who in ("kara", "thug")]
    fight = given("d6", *cast, first="kara").when("apply_condition", target="kara", condition="burning", reason="Oil")
    assert fight.encounter.legal_actions("kara") == [BeginTurn("kara")]
    assert fight.encounter.legal_actions("kara", "begin_turn") == [BeginTurn("kara")]
    assert fight.encounter.legal_actions("kara", "attack") == []

"""The `use` command and `forbid`, in the example game, which writes no code for either."""

import sys
import tomllib

import pytest

from bolas.encounter import InvalidInput
from bolas.hosts.testing import given
from bolas.replay import narrate
from tests.cast import EXAMPLES

SOAK = "lasting = [{ add = -1, to = 'aim' }]\n"


@pytest.fixture
def yard(monkeypatch):
    """Begin a fight in which Ada has one ability, Gift."""
    monkeypatch.syspath_prepend(EXAMPLES / "snowball")
    game = (sys.modules.get("snowball") or __import__("snowball")).SNOWBALL
    sides = {"al": "fort", "bo": "hedge", "cy": "hedge", "di": "hedge"}
    cast = [{"id": "ada", "side": "fort", "abilities": ["Gift"]}, *({"id": k, "side": v} for k, v in sides.items())]
    return lambda definition: given(game, *cast, library={"Gift": tomllib.loads(definition)})


def offered(scene):
    return [each.target for each in scene.encounter.legal_actions("ada", "use")]


def test_a_use_pays_its_cost_and_takes_the_turn_with_its_end(yard):
    scene = yard(
        """ja = "贈り物"
        counters.snow = { start = 3 }
        effects = [{ at = "turn_end", do = [{ gain = 10, of = "snow" }] }]
        use = { cost = { snow = 2 }, do = [{ knocks_prone = true }] }"""
    )
    scene.when("use", "ada", ability="贈り物", target="bo").then("bo", posture="prone")
    scene.then("ada", counters={"snow": 11}).refuses("already_acted", "pelt", "ada", target="bo")
    assert "ada uses Gift on bo." in str(narrate(scene.encounter))
    assert "adaはboに贈り物を使った。" in str(narrate(scene.encounter, language="ja"))


def test_a_cost_that_cannot_be_paid_is_refused_and_not_offered(yard):
    scene = yard("counters.snow = { start = 1 }\nuse = { cost = { snow = 2 }, do = [{ knocks_prone = true }] }")
    assert offered(scene.refuses("cannot_pay", "use", "ada", ability="Gift", target="bo")) == []


@pytest.mark.parametrize(
    ("definition", "targets"),
    [
        ("use.do = [{ knocks_prone = true }]", ["bo", "cy", "di"]),
        (f"{SOAK}use.do = [{{ leaves = true }}]", ["ada", "al", "bo", "cy", "di"]),
        ("use = { who = 'foes', do = [{ knocks_prone = true }] }", [None]),
        ("counters.snow = {}\nuse.do = [{ gain = 1, of = 'snow' }]", [None]),
        ("use = { when = 'opponent.damp', do = [{ knocks_prone = true }] }", []),
        ("effects = [{ add = 1, to = 'aim' }]", []),
    ],
)
def test_whom_a_menu_offers(yard, definition, targets):
    assert offered(yard(definition)) == targets


def test_a_use_takes_one_target_unless_it_has_an_area(yard):
    both = {"ability": "Gift", "targets": ["bo", "cy"]}
    yard("use.do = [{ knocks_prone = true }]").refuses("too_many_targets", "use", "ada", **both)
    scene = yard("use = { area = 2, do = [{ knocks_prone = true }] }")
    (argument,) = next(each.arguments for each in scene.encounter.actions("ada") if each.command.do == "use")
    assert (argument.options, argument.high) == (("bo", "cy", "di", "al"), 2)
    assert [each.who for each in scene.when("use", "ada", **both).events("fell_prone")] == ["bo", "cy"]


def test_an_area_among_those_whom_a_use_picks_takes_the_named_first(yard):
    scene = yard("use = { who = 'foes', area = 2, do = [{ knocks_prone = true }] }")
    scene.when("use", "ada", ability="Gift", target="di")
    assert [each.who for each in scene.events("fell_prone")] == ["di", "bo"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"ability": "Gfit", "target": "bo"}, "unknown_ability"),
        ({"ability": "Gift"}, "missing_key"),
        ({"ability": "Gift", "targets": ["nobody"]}, "unknown_combatant"),
    ],
)
def test_a_slip_is_unusable_input(yard, arguments, code):
    with pytest.raises(InvalidInput) as caught:
        yard("use.do = [{ knocks_prone = true }]").when("use", "ada", **arguments)
    assert caught.value.code == code


def test_harm_to_oneself_and_an_ability_with_no_use_are_refused(yard):
    yard("use.do = [{ knocks_prone = true }]").refuses("self_target", "use", "ada", ability="Gift", target="ada")
    yard("effects = [{ add = 1, to = 'aim' }]").refuses("nothing_to_use", "use", "ada", ability="Gift")


def test_the_gm_is_reminded_of_a_manual_ability_as_it_is_used_or_else_as_the_fight_starts(yard):
    scene = yard("manual = true").when("use", "ada", ability="Gift", targets=["bo", "cy"])
    assert [(each.ability, each.targets) for each in scene.events("reminded")] == [("Gift", ("bo", "cy"))]
    events = yard("manual = true\neffects = [{ add = 1, to = 'aim' }]").encounter.events()
    assert [each.ability for each in events if each.type == "reminded"] == ["Gift"]


def test_forbid_names_any_of_the_game_s_commands(yard):
    scene = yard("effects = [{ forbid = 'pelt', when = 'opponent.prone' }]")
    scene.when("set_posture", target="bo", posture="prone", reason="a test")
    scene.refuses("forbidden", "pelt", "ada", target="bo").when("pelt", "ada", target="cy", dice={"pelt": [1]})


def test_a_verb_that_the_game_lacks_is_refused_as_it_is_read(yard):
    with pytest.raises(InvalidInput, match="harm") as caught:
        yard("use.do = [{ harm = 1 }]")
    assert (caught.value.code, caught.value.place) == ("unknown_key", "library.Gift.use.do[1]")

"""What must hold in every test of these rules, whatever the test is about."""

from functools import partial

import attrs
import pytest

from bolas.encounter import BolasError, Encounter
from bolas.encounter.text.catalogue import Catalogue
from tests.rules.sword_world.kit import check_fights, checked_fight

# A turn begins by itself, and `use` also stands for other commands.
NOT_ALWAYS_OFFERED = ("begin_turn", "use")
KINDNESSES = ("remove_binding", "first_aid", "wake")


@pytest.fixture
def play():
    """Begin checked fights in which steps may make choices."""
    return partial(checked_fight, typed_dice=False)


@pytest.fixture(autouse=True)
def every_checked_fight_is_sound(every_error_can_be_told):
    yield
    check_fights()


@pytest.fixture(autouse=True)
def every_error_can_be_told(monkeypatch):
    """Each error and warning that the rules make has a message, and every detail that its message needs."""
    made, make = [], BolasError.__init__

    def record(error, code, /, **details):
        make(error, code, **details)
        made.append(error)

    monkeypatch.setattr(BolasError, "__init__", record)
    yield
    catalogue = Catalogue()
    for code, given in {(f"{each._section}.{each.code}", _given(each)) for each in made}:
        assert catalogue.template(code), code
        assert catalogue.needs(code) <= given, code


def _given(error):
    return frozenset(key for key, value in error.details.items() if value is not None)


@pytest.fixture(autouse=True)
def every_move_is_on_the_menu(monkeypatch):
    """A player who has only the menu can give each kind of command that is played, and fill in what it leaves open."""
    do = Encounter.do

    def checked(encounter, command, *arguments, **settings):
        read = encounter.ruleset.read_command(command, encounter.ruleset.reader(encounter.head.options))
        actor = getattr(read, "actor", None)
        menu = encounter.actions(actor, read.do) if actor in encounter.state.combatants else None
        before = encounter.state
        outcome = do(encounter, command, *arguments, **settings)
        if menu is not None:
            is_offered = any(each.refusal is None or each.refusal.code == "turn_not_begun" for each in menu)
            is_excused = read.do in NOT_ALWAYS_OFFERED or _is_oddly_aimed(before, read)
            # One that waits on the dice of a turn's start has not been judged yet.
            is_excused |= not any(
                each.type == "action_began" and each.command["do"] == read.do for each in outcome.events
            )
            assert is_offered or is_excused, f"{read} was played but not offered"
            for action in menu:
                _check_arguments(action)
        return outcome

    monkeypatch.setattr(Encounter, "do", checked)


def _is_oddly_aimed(state, command):
    """It is legal to help a foe, or to strike a friend or the fallen, but no menu suggests it."""
    if getattr(command, "target", None) is None:
        return False
    target = state[command.target]
    is_foe = target.side != state[command.actor].side
    return is_foe if command.do in KINDNESSES else command.do == "attack" and not (is_foe and target.active)


def _check_arguments(action):
    keys = set(attrs.fields_dict(type(action.command)))
    for each in action.arguments:
        assert {each.name, *each.replaces} <= keys
        assert each.kind in ("targets", "number", "choice", "flag", "point")
        assert bool(each.options) == (each.kind in ("targets", "choice"))
        if each.kind == "targets":
            assert each.low in (0, 1)
            assert 1 <= each.high <= len(each.options)

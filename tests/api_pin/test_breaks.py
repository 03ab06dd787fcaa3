"""Each test changes the real code for a moment, and sees what the pin makes of it."""

from typing import Annotated, Literal

import attrs
import pytest

from bolas.encounter import BolasError, Encounter, Prompted, Ruleset, Term, find_ruleset
from bolas.encounter.authoring import Vocabulary
from bolas.hosts.protocol.methods import METHODS
from bolas.rules.sword_world import AddBinding, Move, Options, Spell
from tests import public_api
from tests.api_pin.comparison import Required, broken
from tests.api_pin.protocol_results import result_lines
from tests.public_api import pinned, promises

pytestmark = pytest.mark.slow

EVENTS = {cls.type: cls for cls in find_ruleset("sw2.0").all_reducers}


def breaks():
    return broken(pinned(), promises())


@pytest.fixture(autouse=True)
def results_from_before_the_change(monkeypatch):
    """Changed code is not run: it might fail, or leave its changes in the engine's caches."""
    lines = list(result_lines())
    monkeypatch.setattr(public_api, "result_lines", lambda: lines)


@pytest.fixture
def retype(monkeypatch):
    def change(cls, name, annotation):
        monkeypatch.setattr(cls, "__annotations__", cls.__annotations__ | {name: annotation})

    return change


@pytest.fixture
def set_default(monkeypatch):
    def change(cls, name, default):
        fields = tuple(each.evolve(default=default) if each.name == name else each for each in attrs.fields(cls))
        monkeypatch.setattr(cls, "__attrs_attrs__", fields)

    return change


def test_a_renamed_result_key_is_caught(monkeypatch):
    view = METHODS["view"]

    def renamed(call, params):
        return {key.replace("next_actors", "up_next"): value for key, value in view.run(call, params).items()}

    monkeypatch.setitem(METHODS, "view", attrs.evolve(view, run=renamed))
    monkeypatch.setattr(public_api, "result_lines", result_lines)

    assert breaks() == ["result view next_actors"]


def test_a_renamed_instance_attribute_is_caught(monkeypatch):
    def renamed(self, code, /, **details):
        self.code, self.facts, self.place, self.file = code, details, "", ""

    monkeypatch.setattr(BolasError, "__init__", renamed)

    assert "python bolas.encounter.BolasError.details" in breaks()


def test_a_renamed_class_attribute_is_caught(monkeypatch):
    annotations = {name.replace("lanes", "tracks"): each for name, each in Ruleset.__annotations__.items()}
    monkeypatch.setattr(Ruleset, "__annotations__", annotations)
    monkeypatch.delattr(Ruleset, "lanes")

    assert breaks() == ["python bolas.encounter.Ruleset.lanes", "python bolas.encounter.authoring.Ruleset.lanes"]


def test_a_renamed_machine_state_is_caught(monkeypatch):
    (vitality,) = (machine for machine in find_ruleset("sw2.0").machines if machine.name == "vitality")
    monkeypatch.setattr(vitality, "states", tuple(state.replace("dead", "slain") for state in vitality.states))

    assert breaks() == ['machine sw2.0 vitality state = "dead"']


@pytest.mark.parametrize(
    ("cls", "name", "annotation", "lost"),
    [
        (Move, "pace", Literal["limited", "normal", "sprint"], 'command sw2.0 move pace = "full"'),
        (Spell, "resist", Literal["half", "none"], 'sheet sw2.0 monster spells[].resist = "neg"'),
        (Options, "monster_rolls", Literal["fixed"], 'options sw2.0 monster_rolls = "rolled"'),
        (
            AddBinding,
            "location",
            Annotated[str, Vocabulary("location", {"head": ()})],
            'command sw2.0 add_binding location = "neck"',
        ),
        (EVENTS["damage_taken"], "kind", Literal["physical", "magic"], 'event sw2.0 damage_taken kind = "direct"'),
        (EVENTS["round_began"], "round", str, "event d6 round_began round: integer"),
        (EVENTS["round_began"], "round", int | str, "event d6 round_began round: integer"),
        (EVENTS["round_began"], "round", int | None, "event d6 round_began round: integer"),
        (EVENTS["round_began"], "round", tuple[int, ...], "event d6 round_began round: integer"),
        (Term, "faces", tuple[str, ...], "event sw2.0 check_made terms[].faces[]: integer"),
    ],
)
def test_a_lost_value_or_a_changed_type_is_caught(retype, cls, name, annotation, lost):
    retype(cls, name, annotation)

    assert lost in breaks()


def test_allowing_more_values_only_adds_lines(retype):
    retype(Move, "pace", Literal["limited", "normal", "full", "sprint"])
    retype(EVENTS["damage_taken"], "kind", Literal["physical", "magic", "direct", "fall"])
    retype(Spell, "resist", str)

    assert breaks() == []
    assert {'command sw2.0 move pace = "sprint"', 'event sw2.0 damage_taken kind = "fall"'} < promises() - pinned()


def test_a_class_inside_an_event_may_be_renamed_and_moved(retype):
    fields = {each.name: attrs.field(default=each.default, type=each.type) for each in attrs.fields(Term)}
    summand = attrs.make_class("Summand", fields)
    summand.__annotations__ = Term.__annotations__
    retype(EVENTS["check_made"], "terms", tuple[summand, ...])

    assert breaks() == []


def test_making_something_required_optional_breaks_nothing(monkeypatch, retype, set_default):
    monkeypatch.setattr(Encounter.state_at, "__defaults__", (0,))
    set_default(Move, "pace", "normal")
    set_default(Spell, "mp", 0)
    set_default(EVENTS["fight_ended"], "winner", None)
    set_default(EVENTS["round_began"], "round", None)
    retype(EVENTS["round_began"], "round", int | None)

    assert breaks() == []
    assert {"python bolas.encounter.Encounter.state_at(1: seq = 0)", "command sw2.0 move pace?"} < promises()


def test_making_something_optional_required_is_caught(monkeypatch, set_default):
    monkeypatch.setattr(Encounter.events, "__defaults__", None)
    set_default(AddBinding, "holder", attrs.NOTHING)
    set_default(Spell, "critical", attrs.NOTHING)
    set_default(Prompted, "about", attrs.NOTHING)

    assert {
        "python bolas.encounter.Encounter.events(1: after = 0)",
        "command sw2.0 add_binding holder?",
        "sheet sw2.0 character spells[].critical?",
        "event d6 prompted about?",
    } < set(breaks())


def test_a_new_required_argument_is_caught(monkeypatch):
    monkeypatch.setattr(Encounter, "state_at", lambda self, seq, side: None)

    assert "newly required: python bolas.encounter.Encounter.state_at(2: side)" in breaks()


def test_only_what_breaks_nothing_can_be_pinned(monkeypatch, tmp_path):
    monkeypatch.setattr(public_api, "SNAPSHOT", tmp_path / "api.txt")
    public_api.pin({"command d6 move", Required("command d6 move band", "command d6 move")})
    public_api.pin({"command d6 move", "command d6 move band?"})

    with pytest.raises(SystemExit, match=r"command d6 move band\?"):
        public_api.pin({"command d6 move", "command d6 move band", "command d6 leap"})

    assert pinned() == {"command d6 move", "command d6 move band", "command d6 move band?"}

import pytest
from hypothesis import given, strategies as st
from transitions import MachineError

from bolas.encounter import Encounter, Entry, IllegalTransition
from bolas.encounter.model.events import BeganRising
from bolas.encounter.model.machine import Machine
from bolas.encounter.model.shared_machines import POSTURE, SHARED_MACHINES
from bolas.encounter.play.ruleset import find_ruleset
from tests.cast import ROOT, fight
from tests.machine_diagrams import page

MACHINES = [*SHARED_MACHINES, *find_ruleset("sw2.0").machines, *find_ruleset("d6").machines]
every_machine = pytest.mark.parametrize("machine", MACHINES, ids=lambda machine: machine.name)


class Model:
    pass


@every_machine
@given(data=st.data())
def test_the_lookup_agrees_with_a_live_machine(machine, data):
    model, state = Model(), machine.states[0]
    triggers = list(machine.declare(model).events)
    for trigger in data.draw(st.lists(st.sampled_from(triggers), min_size=5, max_size=20)):
        try:
            model.trigger(trigger)
        except MachineError:
            with pytest.raises(IllegalTransition):
                machine.after(state, trigger, "mira")
        else:
            state = machine.after(state, trigger, "mira")
        assert state == model.state


@every_machine
def test_every_state_is_declared_and_can_be_reached(machine):
    assert {source for source, _ in machine.lookup} <= set(machine.states)
    assert {machine.states[0], *machine.lookup.values()} == set(machine.states)


def test_an_illegal_transition_names_the_event_the_combatant_the_machine_and_the_state():
    begun = fight().encounter
    forged = [Entry(tuple(begun.events())), Entry((BeganRising("mira", seq=begun.seq + 1),))]
    with pytest.raises(IllegalTransition) as raised:
        Encounter(begun.head, forged)
    for part in (f"Event {begun.seq + 1} (began_rising)", "mira", "posture machine", '"standing"', '"rise"'):
        assert part in str(raised.value)


def test_a_diagram_has_an_arrow_for_each_transition():
    assert {line.strip() for line in POSTURE.diagram().splitlines() if "-->" in line} == {
        "[*] --> standing",
        "standing --> prone: fall",
        "rising --> prone: fall",
        "prone --> rising: rise",
        "prone --> standing: stand",
        "rising --> standing: stand",
    }


def test_the_docs_show_the_machines_as_declared():
    assert (ROOT / "docs/contributing/machines.md").read_text(encoding="utf-8") == page(), (
        "run: python -m tests.machine_diagrams"
    )


def test_a_declaration_is_read_into_a_lookup():
    door = Machine("door", ["shut", "open", "broken"], [("push", "shut", "open"), ("kick", ["shut", "open"], "broken")])
    assert door.lookup == {("shut", "push"): "open", ("shut", "kick"): "broken", ("open", "kick"): "broken"}
    assert (door.name, door.states, door.trigger_between("open", "broken")) == (
        "door",
        ("shut", "open", "broken"),
        "kick",
    )
    fresh, ajar = Model(), Model()
    door.declare(fresh)
    door.declare(ajar, initial="open")
    assert (fresh.state, ajar.state) == ("shut", "open")


PUSH = ("push", "shut", "open")


@pytest.mark.parametrize(
    ("states", "table", "named"),
    [
        (["shut", "open"], [PUSH, ("kick", "shut", "opne")], "'opne'"),
        (["shut", "open"], [PUSH, ("pull", ["open", "opne"], "shut")], "'opne'"),
        (["shut", "open", "shut"], [PUSH], "'shut' is listed twice"),
        (["shut", "open"], [PUSH, ("push", "shut", "shut")], "'push' is listed twice"),
        (["shut", "open", "locked"], [PUSH, ("unlock", "locked", "shut")], "to 'locked'"),
        (["shut", "open", "a", "b"], [PUSH, ("on", "a", "b"), ("back", "b", "a")], "to 'a'"),
        ([], [], "no states"),
    ],
)
def test_a_wrong_declaration_names_the_machine_and_the_fault(states, table, named):
    with pytest.raises(ValueError, match=f"door machine .*{named}"):
        Machine("door", states, table)


@pytest.mark.parametrize("machine", ["posture", "turn", "breathing"])
def test_a_machine_s_field_takes_only_its_states(machine):
    with pytest.raises(ValueError, match=f"{machine} machine has no state 'banana'"):
        fight().encounter.state.with_fields("mira", **{machine: "banana"})

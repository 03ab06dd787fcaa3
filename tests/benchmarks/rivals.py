"""What Bolas is measured against: the `eventsourcing` package, and live `transitions` models."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from bolas.encounter.model.shared_machines import ITEM, POSTURE, TURN
from bolas.rules.sword_world.facts import machines


class Fight(Aggregate):
    """Holds every event's fields, and does less with them than Bolas does: it only counts."""

    def __init__(self):
        self.count = 0

    class Happened(Aggregate.Event):
        fields: dict

        def apply(self, aggregate):
            aggregate.count += 1


def event_sourced(path, wire_events):
    """Store the events in SQLite, and return a function that replays them."""
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    fight = Fight()
    for fields in wire_events:
        fight.trigger_event(Fight.Happened, fields=fields)
    application.save(fight)
    return lambda: application.repository.get(fight.id).count


class Model:
    pass


TRIGGERS = {
    "fell_prone": (POSTURE, "fall"),
    "began_rising": (POSTURE, "rise"),
    "stood_up": (POSTURE, "stand"),
    "entanglement_changed": (machines.ENTANGLEMENT, None),
    "breathing_changed": (machines.BREATHING, None),
    "fell_unconscious": (machines.VITALITY, "collapse"),
}
ITEM_TRIGGERS = {"weapon_dropped": "drop", "weapon_picked_up": "pick_up"}


class LiveModels:
    """The same machines as live `transitions` models, with HP and the rest as plain attributes changed in place.

    It keeps no snapshots, so unlike the fold it could not undo.
    """

    def __init__(self, opening_state):
        self.bindings, self.items, self.models = {}, {}, {}
        self.dice_used = 0
        self.binding_machine = machines.BINDING.declare()
        for who, combatant in opening_state.combatants.items():
            model = self.models[who] = Model()
            model.hp, model.xp, model.spent, model.pace = dict(combatant.hp), 0, [], None
            model.parts = {
                machine.name: self._live(machine) for machine in (TURN, *(each for each, _ in TRIGGERS.values()))
            }
            self.items.update({(who, item): self._live(ITEM) for item in combatant.items})
        self.handlers = {
            **dict.fromkeys(TRIGGERS, self.trigger),
            **dict.fromkeys(ITEM_TRIGGERS, self.move_item),
            **{name.removeprefix("on_"): getattr(self, name) for name in dir(self) if name.startswith("on_")},
        }

    def _live(self, machine):
        model = Model()
        model.machine = machine.declare(model)
        return model

    def fold(self, events):
        for event in events:
            handler = self.handlers.get(event.type)
            if handler is not None:
                handler(event)
        return self

    def trigger(self, event):
        machine, trigger = TRIGGERS[event.type]
        self.models[event.who].parts[machine.name].trigger(trigger or event.trigger)

    def move_item(self, event):
        self.items[event.who, event.item].trigger(ITEM_TRIGGERS[event.type])

    def on_turn_began(self, event):
        self.actor = event.who
        self.models[event.who].parts["turn"].trigger("begin")

    def on_turn_ended(self, event):
        model = self.models[event.who]
        self.actor, self.last_actor, model.spent, model.pace = None, event.who, [], None
        model.parts["turn"].trigger("end")

    def on_side_called(self, event):
        self.side = event.side

    def on_dice_rolled(self, event):
        if event.source == "seeded":
            self.dice_used += len(event.faces)

    def on_round_began(self, event):
        self.round, self.side, self.last_actor = event.round, None, None
        for model in self.models.values():
            if model.parts["turn"].state == "done":
                model.parts["turn"].trigger("new_round")

    def on_binding_added(self, event):
        model = self.bindings[event.who, event.binding.id] = Model()
        self.binding_machine.add_model(model, initial=event.binding.state)

    def on_binding_changed(self, event):
        self.bindings[event.who, event.binding].trigger(event.trigger)

    def on_binding_removed(self, event):
        model = self.bindings.pop((event.who, event.binding))
        model.trigger("remove")
        self.binding_machine.remove_model(model)

    def on_damage_taken(self, event):
        self.models[event.who].hp[event.section] -= event.amount

    def on_xp_gained(self, event):
        self.models[event.who].xp += event.amount

    def on_major_action_spent(self, event):
        self.models[event.who].spent.append(event.section)

    def on_moved(self, event):
        self.models[event.who].pace = event.pace

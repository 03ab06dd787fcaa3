"""What Bolas is measured against: the `eventsourcing` package."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate


class Fight(Aggregate):
    """Holds every event's fields, and does less with them than Bolas does: it only counts."""

    def __init__(self):
        self.count = 0

    class Happened(Aggregate.Event):
        fields: dict

        def apply(self, aggregate):
            aggregate.count += 1


def event_sourced(path, stored_events):
    """Store the events in SQLite, and return a function that replays them."""
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    fight = Fight()
    for fields in stored_events:
        fight.trigger_event(Fight.Happened, fields=fields)
    application.save(fight)
    return lambda: application.repository.get(fight.id).count

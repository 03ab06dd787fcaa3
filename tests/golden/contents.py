"""What a log holds, read from its stored lines alone."""

import json
from itertools import accumulate


def events_by_line(lines):
    """Return each line's events. The first line is the head, which has none."""
    return [json.loads(line).get("events", []) for line in lines]


def _happenings(events):
    commands = {f"command {event['command']['do']}" for event in events if event["type"] == "action_began"}
    return commands | {f"event {event['type']}" for event in events}


def happenings_by_line(lines):
    """Return the event types and commands that the log holds up to each line."""
    return list(accumulate(map(_happenings, events_by_line(lines)), set.union))


def pauses_by_line(lines):
    """Return the kind of prompt that each line stops at, or None."""
    pauses, queued = [], False
    for events in events_by_line(lines):
        for event in events:
            queued = "queued" in event if event["type"] == "action_began" else queued
        pauses.append(_kind(events[-1], queued) if events and events[-1]["type"] == "prompted" else None)
    return pauses


def _kind(prompt, queued):
    purpose = "wild_again" if prompt.get("about") == "wild_again" else prompt["purpose"]
    return f"prompt {purpose}{' queued' if queued else ''}"

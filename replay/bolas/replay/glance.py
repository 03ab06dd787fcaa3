"""A combatant as a small card shows them: gauges, and a few words for whatever is out of the ordinary."""

from collections.abc import Iterator
from typing import Any

from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.replay.narration import Narrator, usual_states


def glance(narrator: Narrator, state: State[Any], who: str) -> Json:
    """Return whether they are `down`, their `gauges`, `marks` and `nature`, as far as the viewer may see."""
    view, combatant = narrator.view, state[who]
    status = view.status(state, who)
    gauges = view.ruleset.gauges(state, who) if view.sees_side(combatant.side) else ()
    return {
        "down": not combatant.active,
        "gauges": [
            {"field": field, "label": part or narrator.catalogue.word("field", field), "value": value, "most": most}
            for field, part, value, most in gauges
        ],
        "marks": list(_marks(narrator, status)),
        "nature": view.nature(state, who, status),
    }


def _marks(narrator: Narrator, status: Json) -> Iterator[str]:
    catalogue = narrator.catalogue
    usual = usual_states(narrator.view.ruleset)
    if status["turn"] == "gone":
        yield narrator.value("turn", "gone")
        return
    for field in narrator.view.ruleset.marks:
        value = status.get(field)
        if not value or value == usual.get(field):
            continue
        for each in value if isinstance(value, list) else [value]:
            if catalogue.template(f"mark.{field}"):
                yield catalogue.word("mark", field, {"value": each})
            else:
                yield catalogue.word("field", field) if each is True else narrator.value(field, each)

"""The protocol's methods, by name."""

from collections.abc import Callable, Mapping
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import Json, frozen
from bolas.hosts.protocol import changes, params, queries, say
from bolas.hosts.protocol.call import Call


@frozen
class Method:
    """The class of a method's `params`, the function that answers it, and whether sides are barred from it."""

    params: type[params.Params]
    run: Callable[[Call, Any], Json]
    gm_only: bool = False


METHODS: Mapping[str, Method] = {
    "create": Method(params.CreateParams, changes.create, gm_only=True),
    "do": Method(params.DoParams, changes.do),
    "answer": Method(params.AnswerParams, changes.answer),
    "say": Method(params.SayParams, say.say),
    # An undo would let a side roll again, or take back what another side did.
    "undo": Method(params.TravelParams, changes.travel(Encounter.undo), gm_only=True),
    "redo": Method(params.TravelParams, changes.travel(Encounter.redo), gm_only=True),
    "void": Method(params.TravelParams, changes.travel(Encounter.void), gm_only=True),
    "view": Method(params.ViewParams, queries.view),
    "events": Method(params.EventsParams, queries.events),
    "actions": Method(params.ActionsParams, queries.actions),
    "odds": Method(params.OddsParams, queries.odds),
    "carry": Method(params.CarryParams, queries.carry),
    "list": Method(params.Params, queries.list_encounters),
    "export": Method(params.EncounterParams, queries.export),
    "why": Method(params.WhyParams, queries.why),
    "roll": Method(params.RollParams, queries.roll),
    "tokens": Method(params.EncounterParams, queries.tokens, gm_only=True),
}

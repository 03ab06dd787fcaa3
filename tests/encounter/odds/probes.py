"""A small game from outside Bolas, whose one command plays whatever rule a test gives it."""

from bolas.encounter.authoring import (
    ActorCommand,
    Combatant,
    Event,
    Reducers,
    Rule,
    Ruleset,
    Score,
    Scoring,
    Sheet,
    always_allowed,
    frozen,
    frozen_keywords,
)
from bolas.hosts.testing import given

FULL = 8


@frozen_keywords
class Doll(Combatant):
    hp: int = FULL
    counter: int = 0

    @property
    def conscious(self):
        return self.hp > 0


@frozen
class Hurt(Event):
    type = "hurt"
    who: str
    amount: int


@frozen
class Grazed(Event):
    """Damage that counts in the odds and leaves no trace in the state."""

    type = "grazed"
    who: str
    amount: int


@frozen
class Counted(Event):
    type = "counted"
    who: str


@frozen
class Probe(ActorCommand):
    do = "probe"


REDUCERS = Reducers()
REDUCERS.record_only(Grazed)
REDUCERS[Hurt] = lambda state, event: state.with_fields(event.who, hp=state[event.who].hp - event.amount)
REDUCERS[Counted] = lambda state, event: state.with_fields(event.who, counter=state[event.who].counter + 1)


class DollScoring(Scoring):
    # Untrue, as a rule here reads the counter.
    bookkeeping = (Counted,)

    def scores(self, state, command, event):
        if isinstance(event, Hurt | Grazed):
            return [Score(event.who, "damage", event.amount)]
        return super().scores(state, command, event)


def playing(rule):
    """Return a fight of `me` against `a`, `b` and `c`, in which to probe is to play `rule(res)`."""

    class Dolls(Ruleset):
        id = "dolls"
        messages = "bolas.rules.d6"
        sheets = (Sheet,)
        reducers = REDUCERS
        rules = (Rule(Probe, always_allowed, lambda res, _: rule(res)),)
        scoring = DollScoring()

        def __init__(self):
            """Stay out of the list of rulesets."""

        def enter(self, sheet):
            return Doll(id=sheet.id, sheet=sheet)

        def status(self, state, who):
            return {"hp": state[who].hp, "is_led": state["a"].conscious}

    cast = ({"id": who, "side": "us" if who == "me" else "them"} for who in ("me", "a", "b", "c"))
    return given(Dolls(), *cast, first="us").encounter

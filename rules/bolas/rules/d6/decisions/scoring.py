"""What the D6 game's events count as in the odds. Nothing reveals a sheet, so a side has none against an opponent."""

from collections.abc import Iterable

from bolas.encounter.authoring import Command, Event, Score, Scoring
from bolas.rules.d6.facts import events
from bolas.rules.d6.facts.machines import WOUND
from bolas.rules.d6.facts.names import WOUNDS
from bolas.rules.d6.facts.state import Fight, Fighter


class D6Scoring(Scoring[Fighter]):
    commands = (
        *("attack", "cast", "shove", "pull", "grapple", "climb", "sweep", "throw", "use_as_cover", "silence"),
        *("disarm", "restrain", "reverse", "escape", "shake_off", "slam"),
    )

    def scores(self, state: Fight, command: Command, event: Event) -> Iterable[Score]:
        match event:
            case events.WoundChanged():
                was = state[event.who].wound
                levels = WOUNDS.index(WOUND.after(was, event.trigger, event.who)) - WOUNDS.index(was)
                return [Score(event.who, "damage" if levels > 0 else "healed", abs(levels))]
            case events.GrappleBegan() | events.GrappleReversed():
                return [Score(event.target, "bound", True)]
            case events.Attempted(attempt="casting"):
                named = (getattr(command, "target", None), *getattr(command, "targets", ()), event.who)
                return [Score(next(filter(None, named)), "hit", event.won)]
            case events.Attempted(target=str(target)) if event.who == getattr(command, "actor", None):
                return [Score(target, "hit", event.won)]
        return super().scores(state, command, event)

"""The params of each method, as `Reader` checks them and `bolas schema` describes them."""

from typing import Annotated, Any, Literal

from bolas.encounter import limits
from bolas.encounter.model.geometry import Point
from bolas.encounter.model.marks import AtMost, Count, Id, Positive
from bolas.encounter.model.values import frozen_keywords

SEQ_KEYS = ("after", "at", "expected_seq", "prompt")
"""The params that number an event. A log has no limit of length, so the limit on numbers does not hold for them."""


@frozen_keywords
class Params:
    """What every method takes: the side to act and see as, the language, and whether to add display `text`.

    `actors` limits a side's caller to some of its combatants, and their servants.
    """

    viewer: Id | None = None
    actors: Annotated[tuple[Id, ...], AtMost(limits.COMBATANTS, "limit_combatants")] | None = None
    lang: Literal["en", "ja"] | None = None
    text: bool = False


@frozen_keywords
class EncounterParams(Params):
    """Names one encounter."""

    encounter: Id


@frozen_keywords
class SeatsAnother(EncounterParams):
    """Its `actors` are a seat for someone else, and not the caller's own."""


@frozen_keywords
class ChangeParams(EncounterParams):
    """Changes an encounter. A repeated `command_id` returns the first outcome."""

    command_id: Id | None = None


@frozen_keywords
class CreateParams(ChangeParams):
    """Begins a fight from a scenario with no steps. With `manual` dice every roll is a prompt."""

    scenario: dict[str, Any]
    dice: Literal["auto", "manual"] = "auto"


@frozen_keywords
class TravelParams(ChangeParams):
    """Undoes, redoes or voids, unless the last event is not `expected_seq`."""

    expected_seq: int | None = None


@frozen_keywords
class TakeBackParams(TravelParams):
    """Takes a combatant's own last action back, if nothing has yet come of it."""

    actor: Id


@frozen_keywords
class PlayTurnParams(TravelParams, SeatsAnother):
    """Plays the turns of some `actors` by the skilled policy."""

    actors: Annotated[tuple[Id, ...], AtMost(limits.COMBATANTS, "limit_combatants")]


@frozen_keywords
class DoParams(ChangeParams):
    """Plays a command, unless the last event is not `expected_seq`."""

    command: dict[str, Any]
    expected_seq: int | None = None


@frozen_keywords
class AnswerParams(ChangeParams):
    """Answers a prompt with an option, die faces, several rolls, a BCDice result line, or null for the seed to roll."""

    prompt: int
    value: Any


@frozen_keywords
class SayParams(ChangeParams):
    """Hears one chat line. A speaker who plays one `actor` acts for that combatant and no other."""

    line: str
    actor: Id | None = None


@frozen_keywords
class ViewParams(EncounterParams):
    """Asks for the state now, or just after event `at`."""

    at: int | None = None


@frozen_keywords
class EventsParams(EncounterParams):
    """Asks for the events numbered above `after`: all of them, or the first `limit`."""

    after: Count = 0
    limit: Positive | None = None


@frozen_keywords
class ActionsParams(EncounterParams):
    """Asks what a combatant may do now, or without an `actor` what the GM may."""

    actor: Id | None = None


@frozen_keywords
class ActorParams(EncounterParams):
    """Asks about one combatant."""

    actor: Id


@frozen_keywords
class MenuParams(ActorParams):
    """Asks for a combatant's menu, or only for what they can do to one `target`, or with one folded `ability`.

    With `whole`, nothing is folded.
    """

    target: Id | None = None
    ability: Id | None = None
    whole: bool = False


@frozen_keywords
class WayParams(ActorParams):
    """Asks how a combatant would walk `to` a point, without moving them."""

    to: Point


@frozen_keywords
class OddsParams(EncounterParams):
    """Asks what a command may do, without playing it."""

    command: dict[str, Any]


@frozen_keywords
class PreviewParams(OddsParams):
    """Asks whom a command would catch, without playing it."""


@frozen_keywords
class CarryParams(EncounterParams):
    """Asks for a side as it now stands: by default the caller's own, or for the GM the characters'."""

    side: Id | None = None


@frozen_keywords
class WhyParams(ViewParams):
    """Asks for the story behind one status field."""

    who: Id
    field: Id


@frozen_keywords
class RollParams(Params):
    """Evaluates a BCDice command, with given `dice` or fresh ones."""

    command: str
    system: Literal["sw2.0", "sw2.5"] = "sw2.5"
    dice: tuple[int, ...] | None = None

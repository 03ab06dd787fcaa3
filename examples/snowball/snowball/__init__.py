"""A snowball fight: a whole ruleset that lives outside Bolas. Two hits send you indoors."""

from collections.abc import Iterator
from typing import ClassVar

from bolas.encounter.authoring import (
    AbilityRuleset,
    AbilitySheet,
    ActorCommand,
    AttackMissed,
    CheckMade,
    Count,
    Event,
    Holder,
    Id,
    Json,
    Language,
    Machine,
    Moment,
    Player,
    Reducers,
    Refused,
    Resolution,
    Rule,
    State,
    Term,
    Vocabulary,
    end_turn,
    frozen,
    frozen_keywords,
    total_of,
)

TO_HIT = 5

COAT = Machine("coat", ["dry", "damp", "soaked"], [("splat", "dry", "damp"), ("splat", "damp", "soaked")])


@frozen_keywords
class Kid(AbilitySheet):
    aim: Count = 0


@frozen_keywords
class Thrower(Holder):
    sheet: Kid
    coat: str = "dry"

    @property
    def conscious(self) -> bool:
        return self.coat != "soaked"


class Words(Language[Thrower]):
    """What a library's abilities may speak of."""

    moments = ("hit",)
    conditions: ClassVar = {"damp": lambda scope, who: who.coat == "damp"}


WORDS = Words()
PLAYER = Player(WORDS)


@frozen
class Splatted(Event):
    type = "splatted"
    who: str


REDUCERS = Reducers()
REDUCERS.move(Splatted, COAT, "splat")


@frozen
class Pelt(ActorCommand):
    """Throw a snowball, which ends the turn."""

    do = "pelt"
    target: Id


def check_pelt(state: State[Thrower], command: Pelt) -> None:
    if not state[command.target].conscious:
        raise Refused("gone_indoors", who=command.target)


def pelt(res: Resolution[Thrower], command: Pelt) -> None:
    who, target = command.actor, command.target
    at_target = Moment(opponent=res[target])
    faces = res.roll(who, "pelt", 1, hint="1D6")
    terms = (Term("dice", faces[0], who, faces=faces), Term("aim", res[who].sheet.aim, who))
    terms += tuple(WORDS.added(res.state, res[who], "aim", moment=at_target))
    res.emit(CheckMade(who, "pelt", terms, total_of(terms)))
    if total_of(terms) >= TO_HIT:
        res.emit(Splatted(target))
        PLAYER.fire(res, who, "hit", at_target)
    else:
        res.emit(AttackMissed(who, target))
    if not res[target].conscious:
        PLAYER.fire(res, target, "fallen", Moment(opponent=res[who]))
    end_turn(res, who)


def targets(state: State[Thrower], who: str) -> Iterator[Pelt]:
    return (Pelt(who, each.id) for each in state.present() if each.side != state[who].side)


class Snowball(AbilityRuleset[Thrower]):
    id = "snowball"
    messages = "snowball"
    sheets = (Kid,)
    combatant = Thrower
    player = PLAYER
    stats = Vocabulary("stat", {"aim": ()})
    machines = (COAT,)
    reducers = REDUCERS
    rules = (Rule(Pelt, check_pelt, pelt, targets),)
    public_status = lanes = summary = ("coat",)

    def status(self, state: State[Thrower], who: str) -> Json:
        return {"coat": state[who].coat, **super().status(state, who)}


SNOWBALL = Snowball()

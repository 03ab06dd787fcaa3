"""A snowball fight: a whole ruleset that lives outside Bolas. Two hits send you indoors."""

from collections.abc import Iterator

from bolas.encounter.authoring import (
    ActorCommand,
    AttackMissed,
    CheckMade,
    Combatant,
    Count,
    Event,
    Id,
    Json,
    Machine,
    Reducers,
    Refused,
    Resolution,
    Rule,
    Ruleset,
    Sheet,
    State,
    Term,
    TurnEnded,
    frozen,
    frozen_keywords,
    total_of,
)

TO_HIT = 5

COAT = Machine("coat", ["dry", "damp", "soaked"], [("splat", "dry", "damp"), ("splat", "damp", "soaked")])


@frozen_keywords
class Kid(Sheet):
    aim: Count = 0


@frozen_keywords
class Player(Combatant):
    sheet: Kid
    coat: str = "dry"

    @property
    def conscious(self) -> bool:
        return self.coat != "soaked"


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


def check_pelt(state: State[Player], command: Pelt) -> None:
    if not state[command.target].conscious:
        raise Refused("gone_indoors", who=command.target)


def pelt(res: Resolution[Player], command: Pelt) -> None:
    who = command.actor
    faces = res.roll(who, "pelt", 1, hint="1D6")
    terms = (Term("dice", faces[0], who, faces=faces), Term("aim", res[who].sheet.aim, who))
    res.emit(CheckMade(who, "pelt", terms, total_of(terms)))
    res.emit(Splatted(command.target) if total_of(terms) >= TO_HIT else AttackMissed(who, command.target))
    res.emit(TurnEnded(who))


def targets(state: State[Player], who: str) -> Iterator[Pelt]:
    return (Pelt(who, each.id) for each in state.present() if each.side != state[who].side)


class Snowball(Ruleset[Player]):
    id = "snowball"
    messages = "snowball"
    sheets = (Kid,)
    machines = (COAT,)
    reducers = REDUCERS
    rules = (Rule(Pelt, check_pelt, pelt, targets),)
    public_status = lanes = summary = ("coat",)

    def enter(self, sheet: Kid) -> Player:
        return Player(id=sheet.id, sheet=sheet)

    def status(self, state: State[Player], who: str) -> Json:
        return {"coat": state[who].coat}


SNOWBALL = Snowball()

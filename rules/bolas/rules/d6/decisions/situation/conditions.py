"""Conditions. Each remembers where it came from, and lasts until its last source is gone."""

from collections.abc import Iterable

from bolas.encounter.authoring import StoodUp
from bolas.rules.d6.facts.events import ConditionAdded, ConditionLifted
from bolas.rules.d6.facts.state import Affliction, Fighter, Res


def afflict(res: Res, who: str, condition: str, cause: str, source: str | None = None, penalty: int = 0) -> None:
    """Give a condition. From the same source again it does nothing, but Frozen goes a stage deeper."""
    if condition == "prone":
        res.ruleset.knock_prone(res, who, cause)
    elif condition == "frozen":
        if res[who].frozen != "stage_3":
            res.emit(ConditionAdded(who, condition, cause, source))
    elif Affliction(condition, cause, source, penalty) not in res[who].afflictions:
        # The GM may change their mind about what Fear costs.
        lift(res, who, [each for each in res[who].suffering(condition) if (each.cause, each.source) == (cause, source)])
        res.emit(ConditionAdded(who, condition, cause, source, penalty))


def surprise(res: Res, who: str, cause: str) -> None:
    """Make someone unaware of each of their opponents."""
    for other in res.state.present():
        if other.side != res[who].side and other.conscious:
            afflict(res, who, "surprised", cause, other.id)


def lift(res: Res, who: str, afflictions: Iterable[Affliction]) -> None:
    for each in afflictions:
        remains = len(res[who].suffering(each.condition)) > 1
        res.emit(ConditionLifted(who, each.condition, each.cause, each.source, remains))


def cure(res: Res, who: str, condition: str) -> None:
    """End a condition whole, but for what a grappler keeps up."""
    if condition == "prone" and res[who].posture == "prone" and res[who].conscious:
        res.emit(StoodUp(who))
    lift(res, who, [each for each in res[who].suffering(condition) if each.cause != "hold"])


def thaw(res: Res, who: str) -> None:
    lift(res, who, res[who].suffering("frozen")[-1:])


def from_hold(fighter: Fighter, condition: str) -> list[Affliction]:
    """Return what the Upper-Hand is keeping up of a condition."""
    return [each for each in fighter.suffering(condition) if each.cause == "hold"]


def unaware_of(fighter: Fighter, other: str) -> list[Affliction]:
    return [each for each in fighter.suffering("surprised") if each.source == other]


def notice(res: Res, who: str, other: str) -> None:
    lift(res, who, unaware_of(res[who], other))

"""Conditions. Each remembers where it came from, and lasts until its last source is gone."""

from collections import Counter
from collections.abc import Iterable

from bolas.encounter.authoring import Impose, InPlay, Refused, StoodUp, end_castings
from bolas.rules.d6.decisions.language import IMPOSED, LANGUAGE
from bolas.rules.d6.facts.events import ConditionAdded, ConditionLifted
from bolas.rules.d6.facts.state import Affliction, Fight, Fighter, Res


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
    """End some reasons for conditions. Where an ability left one, all that it left there ends."""
    for each in afflictions:
        (_end_casting if each.cause == IMPOSED else _drop)(res, who, each)


def _drop(res: Res, who: str, affliction: Affliction) -> None:
    others = list(res[who].suffering(affliction.condition))
    others.remove(affliction)
    remains = any(each.condition != "surprised" or not (each.source and res[each.source].hidden) for each in others)
    res.emit(ConditionLifted(who, affliction.condition, affliction.cause, affliction.source, remains))


def _imposed_on(state: Fight, who: str) -> list[tuple[Affliction, InPlay[Impose]]]:
    return [
        (Affliction(each.effect.impose, IMPOSED, None if each.owner.id == who else each.owner.id), each)
        for each in LANGUAGE.in_play(state, state[who], Impose)
    ]


def _is_left_on(who: str, imposing: InPlay[Impose]) -> bool:
    return imposing.left is not None and imposing.holder.id == who


def _end_casting(res: Res, who: str, affliction: Affliction) -> None:
    left = [each for given, each in _imposed_on(res.state, who) if given == affliction and _is_left_on(who, each)]
    if affliction.condition == "frozen" and left:
        # Each casting is a stage.
        end_castings(res, who, left[-1].granted.name, "cured", lambda effect: effect is left[-1].left)
    else:
        for each in left:
            end_castings(res, who, each.granted.name, "cured")
    follow_effects(res, who)


def follow_effects(res: Res, who: str) -> None:
    """Give someone the conditions that abilities now impose, and end those that none does any more."""
    due = Counter(affliction for affliction, each in _imposed_on(res.state, who) for _ in range(each.stacks))
    for each in (each for each in res[who].afflictions if each.cause == IMPOSED):
        due[each] -= 1
        if due[each] < 0:
            _drop(res, who, each)
    for each in due.elements():
        afflict(res, who, *each)


def check_curable(state: Fight, who: str, condition: str) -> None:
    """Refuse to cure what only an aura or someone's own ability causes, since it would be back at once."""
    causes = [each for affliction, each in _imposed_on(state, who) if affliction.condition == condition]
    has_another = any(each.cause != IMPOSED for each in state[who].suffering(condition))
    if causes and not (has_another or any(_is_left_on(who, each) for each in causes)):
        raise Refused("kept_up", who=who, ability=causes[0].granted.name, condition=condition)


def cure(res: Res, who: str, condition: str) -> None:
    """End a condition whole, but for what a grappler or an aura keeps up."""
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

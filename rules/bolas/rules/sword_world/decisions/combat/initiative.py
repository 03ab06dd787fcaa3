"""Side initiative, settled once a fight: each character's roll against the best monster's listed number."""

from collections.abc import Mapping
from itertools import takewhile

from bolas.encounter.authoring import CheckMade, Moment, OrderSet, SideCalled, Term, changed, since, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, added, best_base
from bolas.rules.sword_world.decisions.rolls.checks import improved, roll_2d, rolled_check
from bolas.rules.sword_world.facts.events import InitiativeWon
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import WON_INITIATIVE, Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import ANY_ASKING_OF_INITIATIVE
from bolas.rules.sword_world.versions.tallies import record

# A side's showing: whether anyone got a result, the best result, and whether a character rolled it.
_Showing = tuple[bool, int, bool]
_NO_SHOWING = (False, 0, False)


def roll_initiative(res: Res) -> str:
    """Return the side that goes first. Characters win a tie with monsters, and roll again against characters."""
    seen = {each.side for each in res.state.combatants.values() if not each.hidden}
    sides = [side for side in res.state.sides if side in seen or not seen]
    while len(sides) > 1:
        showings = {side: _showings(res, side) for side in sides}
        bests = {side: max(showings[side].values(), default=_NO_SHOWING) for side in sides}
        best = max(bests.values())
        sides = [side for side in sides if bests[side] == best]
        if len(sides) == 1 or (best[0] and not best[2]):
            _note_winners(res, showings[sides[0]], max(each for side, each in bests.items() if side != sides[0]))
            break
    return sides[0]


@since(ANY_ASKING_OF_INITIATIVE)
def _asks_of_initiative(res: Res, who: str) -> bool:
    return LANGUAGE.is_asked_about([res[who]], WON_INITIATIVE)


def _note_winners(res: Res, showings: Mapping[str, _Showing], best_rival: _Showing) -> None:
    """Note whose own result met the other sides' best, where an ability of theirs will ask."""
    for who, showing in showings.items():
        if _asks_of_initiative(res, who) and not res[who].won_initiative and showing[:2] >= best_rival[:2]:
            record(res, InitiativeWon(who))


def _terms(state: Fight, fighter: Fighter) -> tuple[Term, ...]:
    base = best_base(state, fighter, Term("initiative", fighter.sheet.initiative or 0, fighter.id))
    return base, *added(state, fighter, "initiative")


def _figures(state: Fight, who: str) -> tuple[tuple[Term, ...], Term | None]:
    """Return what is added to someone's dice, and the least that their result may be."""
    floors = added(state, state[who], "least_initiative")
    return _terms(state, state[who]), max(floors, key=lambda term: term.value, default=None)


def _restated(fighter: Fighter, check: CheckMade, terms: tuple[Term, ...], floor: Term | None) -> CheckMade:
    # A ring that was broken stays with the dice.
    items = getattr(fighter.sheet, "items", None) or ()
    rolled = takewhile(lambda term: term.code not in ("initiative", "effect") or term.label in items, check.terms)
    terms = (*rolled, *terms)
    if floor and (short := floor.value - total_of(terms)) > 0:
        terms += (changed(floor, value=short),)
    return CheckMade(check.who, check.purpose, terms, total_of(terms), None if floor else check.automatic)


def count_again(res: Res, before: Fight) -> None:
    """Add the same dice up again where a preparation has changed a check. A side that now wins goes first."""
    showings: dict[str, dict[str, _Showing]] = {side: {} for side in res.state.sides}
    is_changed = False
    for each in res.state.present():
        if (check := each.initiative) is None:
            continue
        if (now := _figures(res.state, each.id)) != _figures(before, each.id):
            res.emit(check := _restated(each, check, *now))
            is_changed = True
        if not check.automatic:
            showings[each.side][each.id] = (True, check.total, not isinstance(each.sheet, Monster))
    if is_changed:
        bests = {side: max(each.values(), default=_NO_SHOWING) for side, each in showings.items()}
        first = max(bests, key=bests.__getitem__)
        _note_winners(res, showings[first], max(each for side, each in bests.items() if side != first))
        if first != res.state.sides[0] and res.state.actor is None:
            res.emit(OrderSet((first, *(side for side in res.state.sides if side != first))))
            res.emit(SideCalled(first))


def _members(res: Res) -> list[Character | Monster]:
    seen = [each.sheet for each in res.state.present() if each.conscious and not each.hidden]
    # A servant goes when its owner does.
    return [sheet for sheet in seen if not (sheet.owner and isinstance(sheet, Monster))]


def _showings(res: Res, side: str) -> dict[str, _Showing]:
    members = [sheet for sheet in _members(res) if res[sheet.id].side == side]
    has_scout = any(sheet.initiative is not None for sheet in members)
    showings: dict[str, _Showing] = {}
    checks = {}
    for sheet in members:
        terms = _terms(res.state, res[sheet.id])
        value = total_of(terms)
        if isinstance(sheet, Monster):
            res.emit(CheckMade(sheet.id, "initiative", terms, value))
            showings[sheet.id] = (True, value, False)
            continue
        may_sit_out = has_scout and sheet.initiative is None and not value
        dice = roll_2d(res, sheet.id, "initiative", f"2D6{value:+}", optional=may_sit_out)
        if dice.faces:
            check = rolled_check(res, sheet.id, "initiative", terms, dice, sixes_succeed=False)
            if not check.automatic:
                showings[sheet.id], checks[sheet.id] = (True, check.total, True), (check, terms)
    rivals = (each for each in _members(res) if isinstance(each, Monster) and res[each.id].side != side)
    goal = max((total_of(_terms(res.state, res[each.id])) for each in rivals), default=0)
    for who, (check, terms) in checks.items():
        if max(showings.values())[1] < goal or _asks_of_initiative(res, who):
            showings[who] = (True, improved(res, who, "initiative", check, terms, Moment(), [goal]).total, True)
    return showings

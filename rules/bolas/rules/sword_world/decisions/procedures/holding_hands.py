"""Sharing a trait by hand: one ally for each free, unbound hand, for as long as the contact lasts."""

from collections.abc import Iterator

from bolas.encounter.authoring import Command, Refused, Rule, since
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, runs
from bolas.rules.sword_world.decisions.commands import JoinHands, LetGo
from bolas.rules.sword_world.decisions.gm_commands import Displace
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item
from bolas.rules.sword_world.decisions.tangling.holds import sections_holding
from bolas.rules.sword_world.decisions.turns.actions import check_minor_action
from bolas.rules.sword_world.decisions.turns.lookup import allies, check_ally
from bolas.rules.sword_world.decisions.turns.reach import are_apart, check_within
from bolas.rules.sword_world.facts.events import HandReleased, HandTaken
from bolas.rules.sword_world.facts.state import HAND, Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import ALLY_NEEDS_A_HAND

_NAME = "hold_hands"


def _release_lost_hands(res: Res, displaced: str | None) -> None:
    """End each contact whose hand is now filled or bound, or where one of the two is dead, gone or displaced."""
    lending = [each for each in res.state.combatants.values() if each.links and each.linked(HAND)]
    for lender in lending:
        for held in lender.linked(HAND):
            pair = (lender, res[held.other])
            parted = any(each.turn == "gone" or each.vitality == "dead" or each.id == displaced for each in pair)
            if parted or are_apart(res.state, *pair) or held.detail not in _empty_hands(lender):
                res.emit(HandReleased(lender.id, held.other))
    for who in res.state.combatants if lending else ():
        while (lenders := _hands_borrowed(res.state, who)) and _hands_to_spare(res.state, who) < 0:
            res.emit(HandReleased(lenders[-1], who))


def _hands_borrowed(state: Fight, who: str) -> list[str]:
    """Return those whose hand someone holds with one of their own that lends nothing."""
    lent_to = [held.other for held in state[who].linked(HAND)]
    others = (each for each in state.combatants.values() if each.links and each.id not in lent_to)
    return [each.id for each in others if any(held.other == who for held in each.linked(HAND))]


@since(ALLY_NEEDS_A_HAND)
def _hands_to_spare(state: Fight, who: str) -> int:
    return len(_empty_hands(state[who])) - len(state[who].linked(HAND)) - len(_hands_borrowed(state, who))


def _empty_hands(fighter: Fighter) -> list[str]:
    gear = fighter.sheet.gear
    filled = [hand for item in fighter.holding for hand in gear[item].hands]
    return [hand for hand in ("right", "left") if hand not in filled and not fighter.is_bound("arm", hand)]


def _both_ways(state: Fight, who: str, other: str) -> list[tuple[Fighter, str]]:
    return [(state[who], other), (state[other], who)]


def _contacts(state: Fight, who: str, other: str) -> list[tuple[Fighter, str]]:
    pairs = _both_ways(state, who, other)
    return [(lender, ally) for lender, ally in pairs if any(held.other == ally for held in lender.linked(HAND))]


def _lenders(state: Fight, who: str, other: str) -> list[tuple[Fighter, str]]:
    return [pair for pair in _both_ways(state, who, other) if runs(state, pair[0], _NAME)]


def _check_join(state: Fight, command: JoinHands) -> list[HandTaken]:
    check_ally(state, command.actor, command.target)
    check_within(state, state[command.actor], state[command.target])
    if _contacts(state, command.actor, command.target):
        raise Refused("no_change")
    lenders = _lenders(state, command.actor, command.target)
    if not lenders:
        raise Refused("nothing_to_share")
    for who in (lenders[0][0].id, lenders[0][1]):
        if _hands_to_spare(state, who) < 1:
            raise Refused("no_free_hand", who=who)
    taken = []
    for lender, ally in lenders:
        spare = [hand for hand in _empty_hands(lender) if all(held.detail != hand for held in lender.linked(HAND))]
        taken += [HandTaken(lender.id, ally, hand, runs(state, lender, _NAME)[0].granted.name) for hand in spare[:1]]
    if not taken:
        raise Refused("no_free_hand", who=lenders[0][0].id)
    return taken


def _join(res: Res, command: JoinHands) -> None:
    for taken in _check_join(res.state, command):
        res.emit(taken)


def _check_let_go(state: Fight, command: LetGo) -> None:
    if sections_holding(state, command.actor, command.target):
        check_minor_action(state, state[command.actor])
    elif not _contacts(state, command.actor, command.target):
        raise Refused("no_change")


def _let_go(res: Res, command: LetGo) -> None:
    for section in sections_holding(res.state, command.actor, command.target):
        drop_item(res, command.actor, section, "dropped")
    for lender, ally in _contacts(res.state, command.actor, command.target):
        res.emit(HandReleased(lender.id, ally))


def _joins(state: Fight, who: str) -> Iterator[JoinHands]:
    return (JoinHands(who, ally.id) for ally in allies(state, who) if _lenders(state, who, ally.id))


def _releases(state: Fight, who: str) -> Iterator[LetGo]:
    others = (each.id for each in state.present())
    return (LetGo(who, each) for each in others if _contacts(state, who, each) or sections_holding(state, who, each))


class HoldingHands(Procedure):
    name = _NAME
    rules = (Rule(JoinHands, _check_join, _join, _joins), Rule(LetGo, _check_let_go, _let_go, _releases))

    def after_action(self, res: Res, command: Command) -> None:
        _release_lost_hands(res, command.target if isinstance(command, Displace) else None)

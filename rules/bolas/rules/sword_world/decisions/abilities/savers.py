"""What is spent once a roll is known: a charm on a failed check, a ward against damage, or a held reroll."""

from collections.abc import Sequence
from operator import attrgetter

from bolas.encounter.abilities.definitions import Remind
from bolas.encounter.authoring import InPlay, Moment, Reminded, Term
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.decisions.abilities.timed_effects import use_up
from bolas.rules.sword_world.facts.abilities.primitives import Saver
from bolas.rules.sword_world.facts.events import ItemConsumed
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

KEEP = "keep"


def savers_of(state: Fight, fighter: Fighter, stat: str, moment: Moment) -> list[InPlay[Saver]]:
    """Return what someone has at hand for one figure: rerolls, and then the least first."""
    found = in_play(state, fighter, Saver, moment, (stat,))
    if not found or not fighter.can_act or getattr(fighter.sheet, "charms", None) == "never":
        return []
    return sorted(
        (each for each in found if each.left or each.granted.name in fighter.supplies), key=attrgetter("effect.bonus")
    )


def spend_one(
    res: Res, who: str, stat: str, useful: Sequence[InPlay[Saver]], faces: tuple[int, ...], needed: int | None = None
) -> InPlay[Saver] | None:
    """Let someone spend one of those that would help, of which the best comes first.

    What is not `needed` of an item stays, as a lesser one that it brings.
    """
    by_name = {each.granted.name: each for each in useful}
    if not by_name:
        return None
    is_unasked = getattr(res[who].sheet, "charms", None) == "always"
    name = next(iter(by_name)) if is_unasked else res.choose(who, "charm", (KEEP, *by_name), about=stat, faces=faces)
    if (chosen := by_name.get(name)) is None:
        return None
    if chosen.left:
        use_up(res, who, chosen.granted)
    else:
        pairs = res[who].abilities.effects[Saver, (stat,)] if needed is not None else ()
        lesser = ((granted.name, each) for granted, each in pairs if granted.name in chosen.granted.ability.brings)
        left = (other for other, each in lesser if each.bonus == chosen.effect.bonus - (needed or 0))
        res.emit(ItemConsumed(who, name, next(left, None)))
        for verb in (each for each in chosen.granted.ability.verbs if isinstance(each, Remind)):
            res.emit(Reminded(who, name, verb.remind, (), verb.remind_ja))
    return chosen


def ward_off(res: Res, who: str, amount: int, moment: Moment) -> list[Term]:
    """Return what a ward takes off some damage. The best is the least that takes it all, or else the greatest."""
    wards = savers_of(res.state, res[who], "reduction", moment)
    if not wards or amount <= 0:
        return []
    enough = [each for each in wards if each.effect.bonus >= amount]
    ward = spend_one(res, who, "reduction", [*enough, *reversed(wards)], (), amount)
    return [ward.term(-min(amount, ward.effect.bonus), who)] if ward else []

"""What an ability's `harm` and `heal` do in D6, and how it keeps a condition up."""

from bolas.encounter.abilities.definitions import Harm, Heal
from bolas.encounter.authoring import Chain, CheckMade, Deed, Player, Term, Verb, parse_dice
from bolas.rules.d6.decisions.harm.wounds import heal, take_damage
from bolas.rules.d6.decisions.language import LANGUAGE, Blow
from bolas.rules.d6.decisions.rolls import Pool, roll, scale_bonus
from bolas.rules.d6.decisions.situation.conditions import follow_effects, notice
from bolas.rules.d6.facts.state import Res


def _total(res: Res, deed: Deed, verb: Harm | Heal, target: str) -> int:
    """Roll a verb's dice as a pool, with its amount for pips. Nothing else adds to it."""
    who, scope, topic = deed.who, deed.on(res, target), "healing" if isinstance(verb, Heal) else None
    dice, pips = parse_dice(verb.dice or "0")
    flat = scope.term(scope.amount(getattr(verb, verb.name)) + pips, who)
    if not dice:
        res.emit(CheckMade(who, "damage", (flat,), flat.value, topic=topic))
        return flat.value
    pool = Pool(who, (Term("dice", dice, who),), (flat,) if flat.value else ())
    return roll(res, pool, "damage", modified=False, topic=topic)


def _harm(res: Res, deed: Deed, verb: Harm, target: str) -> None:
    element = verb.element and LANGUAGE.names.vocabularies["circumstance"].find(verb.element)
    words = frozenset(filter(None, (element, "spell" * (deed.scope.granted.ability.kind == "spell"))))
    take_damage(
        res,
        target,
        _total(res, deed, verb, target),
        Blow(None if target == deed.who else deed.who, words),
        scale=scale_bonus(res[target], res[deed.who]),
        armored=bool(verb.physical),
        chain=deed.chain or Chain(),
    )
    notice(res, target, deed.who)


def _heal(res: Res, deed: Deed, verb: Heal, target: str) -> None:
    heal(res, target, _total(res, deed, verb, target))


class D6Player(Player):
    def applies(self, res: Res, deed: Deed, verb: Verb, target: str) -> bool:
        if isinstance(verb, Heal):
            # Nobody heals themselves once they are out, but at the moment of falling.
            is_own = deed.is_trigger and target == deed.who and deed.scope.effect.at != "fallen"
            if res[target].wound == "unharmed" or (is_own and not res[target].conscious):
                return False
        return super().applies(res, deed, verb, target)

    def update_states(self, res: Res, who: str) -> None:
        follow_effects(res, who)


PLAYER = D6Player(LANGUAGE, {"harm": _harm, "heal": _heal})

"""Further attacks and spells that one Major Action earns, and the declarations that it uses up."""

from collections.abc import Sequence

from bolas.encounter.authoring import InPlay, Moment, Refused
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, in_play, may, scope_of, taking_part
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, spend_major_action
from bolas.rules.sword_world.facts.abilities.primitives import Add, Conditional, Extra, Runs
from bolas.rules.sword_world.facts.events import ChainCut, DeclarationSpent, ExtraEarned, ExtraUsed
from bolas.rules.sword_world.facts.state import Earned, Fight, Fighter, Res

MOST_EXTRAS = 12
"""However abilities feed each other, one Major Action earns no more than this."""
_STATS_AT_WORK = {
    "attack": ("accuracy", "damage", "physical_damage", "critical", "power", "power_roll", "first_power_roll"),
    "spell": ("casting", "spell_damage", "mp_cost"),
}


def earned_by(state: Fight, fighter: Fighter, blows: Sequence[tuple[Moment, str | None]]) -> list[Earned]:
    """Return what an attack or a spell earns. `blows` are its moments, each with whom it hit, if anyone."""
    return [
        Earned(
            ability=each.granted.name,
            do="cast" if each.effect.extra == "cast" else "attack",
            section=moment.section or "",
            target=moment.opponent.id if moment.opponent and _is_tied(state, fighter, each, moment) else None,
            next=each.effect.next,
            after_hit=hit is not None,
            victim=hit,
            is_last=each.effect.last,
        )
        for moment, hit in blows
        for each in in_play(state, fighter, Extra, moment, ("attack", "cast"))
        if each.effect.after in (None, "hit" if hit else "miss")
        and _times_earned(fighter, moment.section, each.granted.name) < each.total(each.effect.times)
    ]


def _is_tied(state: Fight, fighter: Fighter, found: InPlay[Extra], moment: Moment) -> bool:
    freed_by = found.effect.freed_by
    return bool(found.effect.same_target) and not (freed_by and may(state, fighter, freed_by, moment))


def _times_earned(fighter: Fighter, section: str | None, ability: str | None = None) -> int:
    return sum(each.section == section and ability in (None, each.ability) for each in fighter.earned_so_far)


def give_extras(res: Res, who: str, earning: Sequence[Earned]) -> None:
    """Give what one command has earned: once for each ability, however many of its blows earned it."""
    if not earning:
        return
    by_ability = {each.ability: each for each in reversed(earning)}
    for earned in reversed(by_ability.values()) if res[who].turn == "acting" and res[who].can_act else ():
        if _times_earned(res[who], earned.section) >= MOST_EXTRAS:
            res.emit(ChainCut(who, MOST_EXTRAS))
            return
        res.emit(ExtraEarned(who, earned))


def find_extra(state: Fight, fighter: Fighter, do: str, moment: Moment, weapon: str | None = None) -> Earned | None:
    """Return the earned attack or spell that this one can be, or None if it takes a Major Action.

    Refuses if neither.
    """
    offered = [each for each in fighter.earned if (each.do, each.section) == (do, moment.section)]
    target = moment.opponent and moment.opponent.id
    suited = [each for each in offered if each.weapon in (None, weapon) and _suits(state, fighter, each, moment)]
    for each in sorted(suited, key=lambda each: each.target is None):
        if each.target in (None, target) and each.section in fighter.standing:
            return each
    try:
        check_major_action(state, fighter, moment.section)
    except Refused as refusal:
        if refusal.code != "major_action_spent" or not offered:
            raise
        if suited:
            raise Refused("extra_at_same_target", ability=suited[0].ability, target=suited[0].target) from None
        raise Refused("extra_of_another_kind", ability=offered[0].ability) from None
    return None


def _suits(state: Fight, fighter: Fighter, earned: Earned, moment: Moment) -> bool:
    granted = fighter.abilities.by_name.get(earned.ability) or LANGUAGE.as_ability(earned.ability)
    return scope_of(state, fighter, granted, moment).holds(Conditional(when=earned.next))


def spend_action(res: Res, who: str, section: str, extra: Earned | None) -> None:
    if extra is None:
        spend_major_action(res, who, section)
    else:
        res.emit(ExtraUsed(who, extra.ability, res[who].earned.index(extra)))


def has_a_part(effect: Conditional, moment: Moment) -> bool:
    """Tell whether an effect that applies at an attack or a spell does anything to it."""
    if getattr(effect, "at", None) == "declared":
        return False
    # Waiting for damage says nothing of what kind of deed a trigger is for.
    if effect.is_conditional and effect.conditions != (("damage_dealt",), (), ()):
        return True
    if isinstance(effect, Add):
        return any(stat in effect.to for kind in moment.circumstances for stat in _STATS_AT_WORK.get(kind, ()))
    return "attack" in moment.circumstances and not isinstance(effect, Runs)


def spend_declarations(res: Res, who: str, moment: Moment, *, is_minor: bool = False) -> None:
    """Under 2.5, use up each declaration that had a part in an attack or a spell. A Minor Action earns nothing."""
    if res.state.options.edition != "2.5":
        return
    found = taking_part(res.state, res[who], moment)
    effects = (each for each in found if not (is_minor and isinstance(each.effect, Extra)))
    at_work = {
        each.granted.name for each in effects if has_a_part(each.effect, moment) and not each.granted.ability.all_turn
    }
    for each in res[who].declared:
        if each.feat in at_work and each.state == "declared" and each.section in (None, moment.section):
            res.emit(DeclarationSpent(who, each.feat, each.section))

"""Spells and breath weapons: casting, resisting, and what they then do."""

from collections.abc import Iterator
from typing import Literal

from bolas.encounter.authoring import Effect, EffectAdded, Refused, Rule, Term, unknown
from bolas.rules.sword_world.decisions.abilities.in_play import added, may
from bolas.rules.sword_world.decisions.abilities.moments import Moment
from bolas.rules.sword_world.decisions.commands import Cast
from bolas.rules.sword_world.decisions.harm.damage import change_mp, forecast, heal, inflict, softening
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.vitality import wake
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_check
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Afterwards, Rolled, keep_best, roll_power
from bolas.rules.sword_world.decisions.rolls.figures import action_terms, bound_part_terms, resistance_terms
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL
from bolas.rules.sword_world.decisions.turns.actions import check_limited_move, check_major_action, ready_sections
from bolas.rules.sword_world.decisions.turns.finding import allies, find_living, find_section, named_section, opponents
from bolas.rules.sword_world.facts.events import MajorActionSpent, SpellCast, SpellResolved
from bolas.rules.sword_world.facts.gear import Spell
from bolas.rules.sword_world.facts.sheets import Monster
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

AUTOMATIC_SUCCESS_BONUS = 5

_Result = Literal["failed", "took_hold", "halved", "resisted"]


def _check(state: Fight, command: Cast) -> tuple[Spell, str]:
    caster = state[command.actor]
    spell = next((each for each in caster.sheet.spells if each.id == command.spell), None)
    if spell is None:
        raise unknown("spell", command.spell, [each.id for each in caster.sheet.spells]).at("spell")
    find_section(find_living(state, command.target), command.target_section, "target_section")
    section = command.section or _casting_section(caster)
    check_major_action(caster, section)
    if _is_silenced(caster, section):
        raise Refused("neck_bound", who=caster.id)
    if caster.submerged and caster.breathing != "breathing" and not may(state, caster, "cast_silently"):
        raise Refused("under_water", who=caster.id)
    if not spell.breath:
        check_limited_move(caster)
    if spell.implement is not None:
        if spell.implement not in caster.holding:
            raise Refused("not_holding", who=caster.id, item=spell.implement)
        if caster.is_bound("weapon", spell.implement):
            raise Refused("item_bound", who=caster.id, item=spell.implement)
    if caster.mp < spell.mp:
        raise Refused("not_enough_mp", who=caster.id, needed=spell.mp)
    return spell, section


def _heads(caster: Fighter) -> list[str]:
    return (
        [each.id for each in caster.sheet.sections if each.uses == "head"] if isinstance(caster.sheet, Monster) else []
    )


def _is_silenced(caster: Fighter, section: str) -> bool:
    """A bound neck silences the whole creature, except that each of several heads has a neck of its own."""
    heads = _heads(caster)
    other_heads = [head for head in heads if head != section] if section in heads else []
    return any(each.location == "neck" and each.section not in other_heads for each in caster.bindings)


def _casting_section(caster: Fighter) -> str:
    """Return the section that speaks: a head if there is one that can still act."""
    ready = ready_sections(caster)
    heads = [head for head in _heads(caster) if head in ready and not _is_silenced(caster, head)]
    return (heads or ready or [find_section(caster, None)])[0]


def _cast(res: Res, command: Cast) -> None:
    who, target = command.actor, command.target
    spell, section = _check(res.state, command)
    res.emit(MajorActionSpent(who, section))
    res.emit(SpellCast(who, spell.id, target))
    change_mp(res, who, -spell.mp)
    terms = [Term("magic_power", spell.magic_power, who), *bound_part_terms(res[who], section, "head")]
    casting = make_check(
        res,
        who,
        "casting",
        terms + action_terms(res.state, res[who], "casting", _moment(res.state, spell, target, section)),
    )
    result = _resist(res, who, target, spell, casting)
    harm = Harm(kind="magic", source=who, resisted=result == "halved", circumstances=_circumstances(spell))
    is_spared = harm.resisted and softening(res.state, res[target], harm)[0] == "cancel"
    res.emit(SpellResolved(who, target, result, "immune" if is_spared else None))
    if result in ("failed", "resisted"):
        return
    if spell.power is not None:
        _roll_effect(res, command, spell, spell.power, harm)
    if result == "halved":
        return
    if spell.wakes and res[target].vitality == "unconscious":
        wake(res, target)
    if spell.duration is not None:
        potency = casting.total + (AUTOMATIC_SUCCESS_BONUS if casting.automatic else 0)
        effect = Effect(spell.id, who, res.state.round + spell.duration, spell.modifiers, potency)
        res.emit(EffectAdded(target, effect))


def _circumstances(spell: Spell) -> frozenset[str]:
    return frozenset(each for each in ("spell", spell.element) if each)


def _moment(state: Fight, spell: Spell, opponent: str, section: str | None = None) -> Moment:
    return Moment(_circumstances(spell), state[opponent], section)


def _mends(spell: Spell, target: Fighter) -> bool:
    return (spell.heals or spell.wakes) and not (isinstance(target.sheet, Monster) and target.sheet.nature == "undead")


def _resist(res: Res, who: str, target_id: str, spell: Spell, casting: Check) -> _Result:
    target = res[target_id]
    if casting.automatic == "failure":
        return "failed"
    welcome = _mends(spell, target) or (spell.power is None and target.side == res[who].side)
    if spell.resist == "none" or welcome:
        return "took_hold"
    if casting.beats(
        make_check(
            res,
            target_id,
            "resist",
            resistance_terms(res.state, target, spell.resisted_by, _moment(res.state, spell, who)),
            spell.resisted_by,
        )
    ):
        return "took_hold"
    shrugged = spell.resisted_by == "willpower" and may(res.state, target, "shrug_off_resisted")
    return "resisted" if spell.resist == "neg" or spell.power is None or shrugged else "halved"


def _roll_effect(res: Res, command: Cast, spell: Spell, power: int, harm: Harm) -> None:
    who, target = command.actor, res[command.target]
    section = find_section(target, command.target_section)
    # Damage that an ability will cancel whole need not be scripted.
    pointless = not spell.heals and softening(res.state, target, harm)[0] == "cancel"

    mends = _mends(spell, target)
    increases = added(res.state, res[who], "spell_damage", moment=_moment(res.state, spell, target.id))
    afterwards = Afterwards() if mends else forecast(res.state, target, harm, increases)

    def roll() -> Rolled:
        critical = NO_CRITICAL if harm.resisted or spell.heals else spell.critical
        bonus, topic = Term("magic_power", spell.magic_power, who), "healing" if mends else None
        return roll_power(res, who, power, critical, bonus, afterwards, optional=pointless, topic=topic)

    rolled = keep_best(res, who, roll)
    if mends:
        heal(res, target.id, section, rolled.terms)
    else:
        inflict(res, target.id, section, rolled, harm, increases)


def _candidates(state: Fight, who: str) -> Iterator[Cast]:
    friends, foes = [state[who], *allies(state, who)], opponents(state, who)
    for spell in state[who].sheet.spells:
        kindly = spell.heals or spell.wakes
        for target in friends if kindly else foes if spell.power is not None else friends + foes:
            for section in target.hp if spell.power is not None else list(target.hp)[:1]:
                yield Cast(who, spell.id, target.id, target_section=named_section(target, section))


RULES = (Rule(Cast, _check, _cast, _candidates),)

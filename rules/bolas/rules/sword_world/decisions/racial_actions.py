"""The commands that racial traits give: Alternate Form, HP Conversion, dispelling, soaking and Danger Sense."""

from collections.abc import Iterator

from bolas.encounter.errors import Refused
from bolas.encounter.events import Effect, EffectEnded, Term
from bolas.encounter.rule import Rule
from bolas.rules.sword_world.decisions.actions import check_major_action, find_living
from bolas.rules.sword_world.decisions.checks import try_target_number
from bolas.rules.sword_world.decisions.commands import AlternateForm, ConvertHp, Dispel
from bolas.rules.sword_world.decisions.damage import change_mp, heal
from bolas.rules.sword_world.decisions.figures import action_terms
from bolas.rules.sword_world.decisions.gm_commands import DangerSense, Soak
from bolas.rules.sword_world.decisions.races import traits_of
from bolas.rules.sword_world.decisions.vitality import after_losing_hp
from bolas.rules.sword_world.facts.events import DamageTaken, FormChanged, MajorActionSpent, UseSpent
from bolas.rules.sword_world.facts.sheets import BODY, Character
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res

_SOAK_SHARE = 5  # Six hours of sleep restore a fifth of maximum HP, rounded up.


def has_ability(state: Fight, who: str, ability: str) -> bool:
    return ability in traits_of(state, state[who]).daily_uses()


def check_use_left(state: Fight, who: str, ability: str) -> None:
    if not has_ability(state, who, ability):
        raise Refused("no_such_trait", who=who, ability=ability)
    if not traits_of(state, state[who]).uses_left(ability):
        raise Refused("no_uses_left", who=who, ability=ability)


def check_conscious_character(state: Fight, who: str) -> Character:
    sheet = state[who].sheet
    if not isinstance(sheet, Character):
        raise Refused("not_a_character", who=who)
    if not state[who].conscious:
        raise Refused("unconscious", who=who)
    return sheet


def _check_alternate_form(state: Fight, command: AlternateForm) -> None:
    fighter = state[command.actor]
    if not traits_of(state, fighter).has_alternate_form():
        raise Refused("no_such_trait", who=fighter.id, ability="alternate_form")
    if fighter.form == "alternate":
        check_major_action(fighter)


def _alternate_form(res: Res, command: AlternateForm) -> None:
    leaving = res[command.actor].form == "alternate"
    if leaving:
        res.emit(MajorActionSpent(command.actor))
    res.emit(FormChanged(command.actor, "revert" if leaving else "transform"))


def _check_conversion(state: Fight, command: ConvertHp) -> None:
    fighter = state[command.actor]
    check_use_left(state, fighter.id, "hp_conversion")
    if not traits_of(state, fighter).conversion_is_minor():
        check_major_action(fighter)
    if command.amount > fighter.hp[BODY]:
        raise Refused("not_enough_hp", who=fighter.id)


def _convert_hp(res: Res, command: ConvertHp) -> None:
    who, amount = command.actor, command.amount
    if not traits_of(res.state, res[who]).conversion_is_minor():
        res.emit(MajorActionSpent(who))
    res.emit(UseSpent(who, "hp_conversion"))
    terms = (Term("trait.hp_conversion", amount, who),)
    res.emit(DamageTaken(who, BODY, "direct", terms, amount, res[who].hp[BODY] - amount))
    change_mp(res, who, amount)
    after_losing_hp(res, who, BODY)


def _conversions(state: Fight, who: str) -> Iterator[ConvertHp]:
    if has_ability(state, who, "hp_conversion"):
        fighter = state[who]
        yield ConvertHp(who, max(1, min(fighter.sheet.mp - fighter.mp, fighter.hp[BODY] - 1)))


def _potency(state: Fight, effect: Effect) -> int | None:
    """Return what a dispel must beat: the casting's success value, or the caster's standard value.

    The second also serves where the GM put a caster's spell on by hand.
    """
    standard = next((spell.magic_power for spell in state[effect.source].sheet.spells if spell.id == effect.name), None)
    by_the_text = state.options.dispel_against == "standard_value" and standard is not None
    return standard if by_the_text or effect.potency is None else effect.potency


def _magic_on(state: Fight, fighter: Fighter) -> dict[str, int]:
    """Return what a dispel must beat for each timed magical effect, oldest first."""
    timed = {effect.name: _potency(state, effect) for effect in fighter.effects if effect.expires is not None}
    return {name: potency for name, potency in timed.items() if potency is not None}


def _check_dispel(state: Fight, command: Dispel) -> tuple[str, int]:
    check_use_left(state, command.actor, "dispel")
    found = [each for each in _magic_on(state, state[command.target]).items() if command.effect in (None, each[0])]
    if not found:
        raise Refused("nothing_to_dispel", who=command.target)
    check_major_action(state[command.actor])
    return found[0]


def _dispel(res: Res, command: Dispel) -> None:
    who, (effect, potency) = command.actor, _check_dispel(res.state, command)
    sheet = check_conscious_character(res.state, who)
    res.emit(MajorActionSpent(who))
    res.emit(UseSpent(who, "dispel"))
    # Willpower is this same sum, unless gear adds to it.
    value = sheet.willpower if sheet.spirit_bonus is None else sheet.level + sheet.spirit_bonus
    terms = [Term("level_and_spirit", value, who), *action_terms(res.state, res[who], "dispel")]
    if try_target_number(res, who, "dispel", terms, potency + 1, shown=False):
        res.emit(EffectEnded(command.target, effect, "dispelled"))


def _dispels(state: Fight, who: str) -> Iterator[Dispel]:
    for target in state.present() if has_ability(state, who, "dispel") else ():
        yield from (Dispel(who, target.id, effect) for effect in _magic_on(state, target))


def _check_soak(state: Fight, command: Soak) -> None:
    check_use_left(state, find_living(state, command.target).id, "soak")


def _soak(res: Res, command: Soak) -> None:
    who = command.target
    res.emit(UseSpent(who, "soak"))
    heal(res, who, BODY, [Term("trait.soak", -(-res[who].max_hp[BODY] // _SOAK_SHARE), who)])
    change_mp(res, who, res[who].sheet.mp)


def _danger_sense(res: Res, command: DangerSense) -> None:
    who = command.target
    trained = Term("danger_sense", check_conscious_character(res.state, who).danger_sense, who)
    innate = traits_of(res.state, res[who]).danger_sense_base()
    base = innate if innate is not None and innate.value > trained.value else trained
    try_target_number(res, who, "danger_sense", [base, *action_terms(res.state, res[who], "danger_sense")], command.tn)


RULES = (
    Rule(
        AlternateForm,
        _check_alternate_form,
        _alternate_form,
        lambda state, who: [AlternateForm(who)] if traits_of(state, state[who]).has_alternate_form() else [],
    ),
    Rule(ConvertHp, _check_conversion, _convert_hp, _conversions),
    Rule(Dispel, _check_dispel, _dispel, _dispels),
    Rule(Soak, _check_soak, _soak),
    Rule(DangerSense, lambda state, command: check_conscious_character(state, command.target), _danger_sense),
)

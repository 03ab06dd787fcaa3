"""What the GM sets by hand: conditions, training, ranges and wounds."""

from bolas.encounter.authoring import Chain, InvalidInput, Refused, Rule, unknown
from bolas.rules.d6.decisions.combat.items import find_weapon
from bolas.rules.d6.decisions.commands import ApplyCondition, RemoveCondition, SetRange, SetTraining, SetWound
from bolas.rules.d6.decisions.harm.wounds import change_wound, set_off
from bolas.rules.d6.decisions.language import Blow
from bolas.rules.d6.decisions.situation.conditions import afflict, check_curable, cure, lift, surprise
from bolas.rules.d6.decisions.situation.ranges import part
from bolas.rules.d6.decisions.space import band_between, space_of
from bolas.rules.d6.facts.events import ItemHandled, SensesChanged
from bolas.rules.d6.facts.names import WOUNDS
from bolas.rules.d6.facts.state import Fight, Res


def _check_named(state: Fight, who: str | None, place: str) -> None:
    if who is not None and who not in state.combatants:
        raise unknown("combatant", who, state.combatants).at(place)


def _check_apply(state: Fight, command: ApplyCondition) -> None:
    _check_named(state, command.source, "source")
    if command.penalty and command.condition != "fear":
        raise InvalidInput("penalty_needs_fear").at("penalty")


def _apply(res: Res, command: ApplyCondition) -> None:
    if command.condition == "surprised" and command.source is None:
        surprise(res, command.target, "gm")
    else:
        afflict(res, command.target, command.condition, "gm", command.source, command.penalty)


def _check_remove(state: Fight, command: RemoveCondition) -> None:
    _check_named(state, command.source, "source")
    check_curable(state, command.target, command.condition)


def _remove(res: Res, command: RemoveCondition) -> None:
    who = command.target
    named = [each for each in res[who].suffering(command.condition) if command.source in (None, each.source)]
    if command.condition == "prone":
        cure(res, who, "prone")
    elif command.condition == "frozen":
        lift(res, who, named[-1:])
    else:
        # Curing a spell does not pry a grappler's hand away, unless that hand is all there is to cure.
        lift(res, who, [each for each in named if each.cause != "hold"] or named)


def _check_training(state: Fight, command: SetTraining) -> None:
    fighter = state[command.target]
    if (find_weapon(fighter, command.weapon).id in fighter.proficient) == command.proficient:
        raise Refused("no_change")


def _set_training(res: Res, command: SetTraining) -> None:
    res.emit(ItemHandled(command.target, command.weapon, "trained" if command.proficient else "untrained"))


def _check_range(state: Fight, command: SetRange) -> None:
    space_of(state).check_has_bands()
    _check_named(state, command.other, "other")
    if state.find(command.other).id == command.target:
        raise Refused("self_target", who=command.target)
    if band_between(state, command.target, command.other) == command.band:
        raise Refused("no_change")


def _set_range(res: Res, command: SetRange) -> None:
    part(res, command.target, command.other, "parted")
    space_of(res.state).set_band(res, [command.target], [command.other], command.band)


def _wakes(state: Fight, command: SetWound) -> bool:
    return not state[command.target].conscious and command.wound not in ("mortally_wounded", "dead")


def _check_wound(state: Fight, command: SetWound) -> None:
    if state[command.target].wound == command.wound and not _wakes(state, command):
        raise Refused("no_change")


def _set_wound(res: Res, command: SetWound) -> None:
    who, level, was_up = command.target, command.wound, res[command.target].conscious
    # Any change but getting worse goes by way of getting well.
    if WOUNDS.index(level) < WOUNDS.index(res[who].wound):
        change_wound(res, who, "unharmed")
    if level == "severely_wounded" and res[who].wound != "wounded":
        change_wound(res, who, "wounded")
    if res[who].wound != level:
        change_wound(res, who, level)
    if _wakes(res.state, command):
        res.emit(SensesChanged(who, "come_to"))
    if was_up and not res[who].conscious:
        set_off(res, who, "fallen", Blow(), Chain())


RULES = (
    Rule(ApplyCondition, _check_apply, _apply),
    Rule(RemoveCondition, _check_remove, _remove),
    Rule(SetTraining, _check_training, _set_training),
    Rule(SetRange, _check_range, _set_range),
    Rule(SetWound, _check_wound, _set_wound),
)

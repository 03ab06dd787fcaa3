"""The GM's hand on HP and vitality. It goes through the same procedures and machines as any blow."""

from bolas.encounter.authoring import ANY_MOMENT, NO_DAMAGE, NOBODY, Refused, Rule, Term
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.combat.strike import fumble_after, hits, try_to_evade
from bolas.rules.sword_world.decisions.gm_commands import ApplyDamage, ApplyHealing, Hazard, SetVitality, SpendMp
from bolas.rules.sword_world.decisions.harm.damage import change_mp, heal
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.triggers import fire_if_fallen, hurt
from bolas.rules.sword_world.decisions.harm.vitality import knock_out, wake
from bolas.rules.sword_world.decisions.rolls.checks import Check
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Afterwards, Rolled, keep_best, roll_code
from bolas.rules.sword_world.decisions.turns.lookup import find_living, find_section
from bolas.rules.sword_world.facts.events import Died, HazardResolved
from bolas.rules.sword_world.facts.state import Fight, Res


def _section(state: Fight, command: ApplyDamage | ApplyHealing | Hazard) -> str:
    return find_section(find_living(state, command.target), command.section)


def _apply_damage(res: Res, command: ApplyDamage) -> None:
    rolled = Rolled((Term("gm", command.amount, command.target),))
    harm = Harm(kind=command.kind, circumstances=frozenset([command.element] if command.element else []))
    hurt(res, command.target, _section(res.state, command), rolled, harm)


def _apply_healing(res: Res, command: ApplyHealing) -> None:
    if command.amount:
        heal(res, command.target, _section(res.state, command), [Term("gm", command.amount, command.target)])
    change_mp(res, command.target, command.mp)


def _check_spend_mp(state: Fight, command: SpendMp) -> None:
    if state[command.target].mp < command.amount:
        raise Refused("not_enough_mp", who=command.target, needed=command.amount)


def _spend_mp(res: Res, command: SpendMp) -> None:
    change_mp(res, command.target, -command.amount)
    end_effects_at(res, command.target, "loss")


def _hazard(res: Res, command: Hazard) -> None:
    who, section = command.target, _section(res.state, command)
    evasion = try_to_evade(res, who, section, ANY_MOMENT, Check(command.accuracy))
    hit = hits(Check(command.accuracy), evasion)
    res.emit(HazardResolved(who, hit, command.accuracy))
    fumble = fumble_after(res, who, evasion, command.level, 0)
    if hit and command.damage != NO_DAMAGE:
        best = keep_best(
            res, who, lambda: roll_code(res, who, command.damage, NOBODY, Afterwards()), fumble.damage_rolls
        )
        hurt(res, who, section, best, Harm(kind="physical"), fumble=fumble)


def _check_set_vitality(state: Fight, command: SetVitality) -> None:
    if find_living(state, command.target).vitality == command.vitality:
        raise Refused("no_change")


def _set_vitality(res: Res, command: SetVitality) -> None:
    before = res[command.target]
    if command.vitality == "conscious":
        wake(res, command.target)
    elif res[command.target].conscious:
        knock_out(res, command.target)
    if command.vitality == "dead":
        res.emit(Died(command.target))
    fire_if_fallen(res, before)


RULES = (
    Rule(ApplyDamage, _section, _apply_damage),
    Rule(ApplyHealing, _section, _apply_healing),
    Rule(SpendMp, _check_spend_mp, _spend_mp),
    Rule(Hazard, _section, _hazard),
    Rule(SetVitality, _check_set_vitality, _set_vitality),
)

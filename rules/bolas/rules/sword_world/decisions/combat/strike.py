"""One swing: its Accuracy check, and how each of its targets meets it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bolas.encounter.authoring import AttackHit, AttackMissed, Moment, Refused, Term, changed, frozen_keywords, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added, is_asked_about, may
from bolas.rules.sword_world.decisions.abilities.procedure import runs, stepping_in
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.combat.blows import blow_of
from bolas.rules.sword_world.decisions.combat.guns import loaded_bullet, spend_bullets
from bolas.rules.sword_world.decisions.combat.hit import Hit, land_hit
from bolas.rules.sword_world.decisions.combat.items import draw
from bolas.rules.sword_world.decisions.combat.weapons import is_bare_handed, is_melee, thing_swung
from bolas.rules.sword_world.decisions.harm.triggers import fire
from bolas.rules.sword_world.decisions.harm.verbs import squeeze
from bolas.rules.sword_world.decisions.rolls.checks import Check, improved, make_check, make_defence, restated, to_beat
from bolas.rules.sword_world.decisions.rolls.figures import (
    LIMB_PENALTY,
    action_terms,
    bound_part_terms,
    evasion_terms,
    lost_part_bonuses,
)
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble, roll_fumble
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item
from bolas.rules.sword_world.decisions.tangling.hit_locations import Spot, aim_term, check_aim, section_with
from bolas.rules.sword_world.decisions.tangling.holds import has_settled_hold
from bolas.rules.sword_world.decisions.turns.lookup import find_section, named_section
from bolas.rules.sword_world.decisions.turns.strays import Scatter, as_aimed, circle_scatter, shot_scatter
from bolas.rules.sword_world.decisions.turns.targets import Struck, as_told, spread_of
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import AttackDeclared
from bolas.rules.sword_world.facts.sheets import Monster, Section
from bolas.rules.sword_world.facts.state import Earned, Fight, Fighter, Res

_UNOPPOSED = 99  # Someone who cannot evade is beaten by any margin.


@frozen_keywords
class Strike:
    """A swing that has passed every check. A monster's `weapon` may be the section itself.

    It may be a further one that an ability `earned`.
    """

    attacker: str
    section: str
    weapon: Weapon | Section
    targets: tuple[Struck, ...]
    aim: Spot | None = None
    paired_penalty: int = 0
    earned: Earned | None = None

    def moment(self, state: Fight, at: Struck | None) -> Moment:
        """Return this swing as the attacker's abilities meet it."""
        moment = blow_of(state, state[self.attacker], self.section, self.weapon, at)
        if at and len(self.targets) > 1 and at != self.targets[0]:
            moment = moment.with_also("further_target")
        if self.earned is None:
            return moment
        return moment.with_also("earned", "second_hit" if at and at.who == self.earned.victim else None)


class _Miss(NamedTuple):
    at: Struck
    is_evaded: bool = False


def resolve_strike(res: Res, strike: Strike) -> list[tuple[Moment, str | None]]:
    """Play a swing out, and return its moment with each target as named, and whom it hit there, if anyone."""
    return res.step(lambda: _swing(res, strike))


def _swing(res: Res, strike: Strike) -> list[tuple[Moment, str | None]]:
    who, weapon = strike.attacker, strike.weapon
    thing = thing_swung(res.state, res[who], weapon)
    if thing is not None and not is_bare_handed(res.state, weapon):
        draw(res, who, weapon.id if isinstance(weapon, Weapon) else thing.id)
    if takes_whole_target := may(res.state, res[who], "whole_target", strike.moment(res.state, None)):
        strike = changed(strike, targets=tuple(_nimblest(res.state, strike, at.who) for at in strike.targets))
    res.emit(_declaration(res.state, strike))
    for at in strike.targets if is_melee(weapon) else ():
        space_of(res.state).engage(res, who, at.who)
    bullet = loaded_bullet(res.state, res[who], weapon)

    def land(named: Struck | None, outcome: Hit | _Miss) -> tuple[Moment, str | None]:
        # What follows from a blow is at whom it was meant for, even if it strayed or another stood in.
        moment = strike.moment(res.state, outcome.at)
        meant = moment if named in (None, outcome.at) else strike.moment(res.state, named)
        if "further_target" in moment.circumstances and named == strike.targets[0]:
            moment = moment._replace(circumstances=moment.circumstances - {"further_target"})
        if isinstance(outcome, _Miss):
            fire(res, who, "miss", moment.with_also("evaded" if outcome.is_evaded else None))
            return meant, None
        land_hit(res, who, weapon, moment, changed(outcome, is_whole=True) if takes_whole_target else outcome)
        return meant, outcome.at.who

    if has_settled_hold(res.state, who, weapon.id):
        res.emit(AttackHit(who, strike.targets[0].who))
        if squeeze(res, who, weapon.id):
            return []
        blows = [land(strike.targets[0], Hit(at=strike.targets[0]))]
    else:
        flown = _after_straying(res, strike)
        named = strike.targets if len(strike.targets) == len(flown.targets) else [None] * len(flown.targets)
        contest = partial(_contest, res, flown, heals=bool(bullet and bullet.effect.heals))
        blows = res.each_target(
            [(at.who, number) for number, at in enumerate(flown.targets)],
            # An Accuracy check that no other target shares is part of meeting the attack, which shortens the odds.
            contest() if len(flown.targets) > 1 else lambda number: contest()(number),
            lambda number, outcome: land(named[number], outcome),
        )
    end_effects_at(res, who, "attack", blows[0][0])
    spend_bullets(res, who, weapon, bullet)
    return blows


def _nimblest(state: Fight, strike: Strike, target: str) -> Struck:
    """Return the section whose Evasion a whole creature would choose to meet a swing with."""

    def evasion(at: Struck) -> int:
        moment = strike.moment(state, at).turned(state[strike.attacker])
        return total_of(evasion_terms(state, state[target], at.section, moment))

    return max((Struck(target, each) for each in state[target].standing or state[target].hp), key=evasion)


def scatter_of_strike(state: Fight, strike: Strike) -> Scatter:
    """Return whom a swing may take. Only a shot strays, or catches those about its target."""
    who, aimed = strike.attacker, strike.targets
    if is_melee(strike.weapon) or not space_of(state).has_bystanders:
        return as_aimed(aimed)
    moment = strike.moment(state, None)
    reach = spread_of(state, state[who], moment)
    if reach.whole and may(state, state[who], "spare_bystanders", moment):
        return as_aimed(aimed)
    if reach.whole:
        about = state[aimed[0].who]
        return circle_scatter(state, who, aimed, about, radius_for(reach.most), reach.most, spares_user=True)
    return as_aimed(aimed) if len(aimed) > 1 else shot_scatter(state, who, aimed, moment)


def _after_straying(res: Res, strike: Strike) -> Strike:
    taken = tuple(scatter_of_strike(res.state, strike).draw(res))
    if taken == strike.targets:
        return strike
    # Only a shot that strays loses its aim.
    is_area = spread_of(res.state, res[strike.attacker], strike.moment(res.state, None)).whole
    return changed(strike, targets=taken, aim=strike.aim if is_area else None)


def _contest(res: Res, strike: Strike, *, heals: bool) -> Callable[[int], Hit | _Miss]:
    """Make the one Accuracy check, and return how each target, by their place in the list, then meets it."""
    who, weapon = strike.attacker, strike.weapon
    guards = [None if heals else stand_in_for(res, who, each.who) for each in strike.targets]
    terms = accuracy_terms(res.state, strike, strike.targets[0] if len(strike.targets) == 1 else None)
    rolls = 1 + max(0, total_of(added(res.state, res[who], "spare_rolls", moment=strike.moment(res.state, None))))
    opposed = [at for at, guard in zip(strike.targets, guards, strict=True) if guard is None and not heals]

    def goal(at: Struck) -> int:
        evasion = evasion_terms(res.state, res[at.who], at.section, strike.moment(res.state, at).turned(res[who]))
        return to_beat(evasion) + total_of(terms) - total_of(accuracy_terms(res.state, strike, at))

    def roll() -> Check:
        rolled = make_check(res, who, "accuracy", terms, rolls=rolls)
        goals = (goal(at) for at in opposed if res[at.who].conscious)
        return improved(res, who, "accuracy", rolled, terms, strike.moment(res.state, None), goals)

    accuracy = res.for_target(None, roll)
    if isinstance(weapon, Weapon) and weapon.thrown:
        drop_item(res, who, weapon.item, "thrown")

    def meet(number: int) -> Hit | _Miss:
        at, guard = strike.targets[number], guards[number]
        if guard is not None or heals or accuracy.is_automatic_failure:
            hit = Hit(at=at) if guard is None else _on_the_guard(res.state, strike.aim, res[guard])
            return _told(res, who, hit.at, None if accuracy.is_automatic_failure else hit)
        own = terms if len(strike.targets) == 1 else accuracy_terms(res.state, strike, at)
        return _met(res, strike, at, accuracy if own == terms else restated(res, who, "accuracy", accuracy, own))

    return meet


def _met(res: Res, strike: Strike, at: Struck, accuracy: Check) -> Hit | _Miss:
    who = strike.attacker
    moment = strike.moment(res.state, at).turned(res[who])
    for procedure in stepping_in("meet_attack") if len(strike.targets) == 1 else ():
        if result := procedure.meet_attack(res, at.who, moment, accuracy.rank):
            if result == "won":
                return _Miss(at)
            ability = runs(res.state, res[at.who], procedure.name, moment)[0].granted.name
            return _told(res, who, at, Hit(at=at, aim=strike.aim, exposed_by=ability))
    evasion = try_to_evade(res, at.who, at.section, moment, accuracy)
    if not hits(accuracy, evasion):
        res.emit(AttackMissed(who, at.who))
        fire(res, at.who, "evaded", moment)
        return _Miss(at, is_evaded=True)
    res.emit(AttackHit(who, at.who))
    margin = None
    if is_asked_about(res.state, "margin"):
        margin = accuracy.success_value - (evasion.success_value if evasion else -_UNOPPOSED)
    return Hit(at=at, aim=strike.aim, fumble=fumble_against(res, at.who, evasion, res[who]), margin=margin)


def _told(res: Res, who: str, at: Struck, hit: Hit | None) -> Hit | _Miss:
    res.emit(AttackMissed(who, at.who) if hit is None else AttackHit(who, at.who))
    return hit or _Miss(at)


def stand_in_for(res: Res, attacker: str, target: str) -> str | None:
    """Return who takes an attack in its target's place, if anyone does."""
    for procedure in stepping_in("stand_in"):
        if guard := procedure.stand_in(res, attacker, target):
            return guard
    return None


def try_to_evade(res: Res, who: str, section: str, moment: Moment, against: Check) -> Check | None:
    """Make an Evasion check, unless the defender is in no state to."""
    if not res[who].conscious:
        return None
    check = make_defence(res, who, "evasion", evasion_terms(res.state, res[who], section, moment), moment, against)
    # A failure that was never rolled is no fumble.
    return None if not check.rolled and check.is_automatic_failure else check


def hits(accuracy: Check, evasion: Check | None) -> bool:
    return not accuracy.is_automatic_failure and (evasion is None or accuracy.beats(evasion))


def fumble_after(res: Res, who: str, evasion: Check | None, level: int, shards: int) -> Fumble:
    fumbled = evasion is not None and evasion.is_automatic_failure
    return roll_fumble(res, who, level, shards) if fumbled else NO_FUMBLE


def fumble_against(res: Res, who: str, evasion: Check | None, attacker: Fighter) -> Fumble:
    sheet = attacker.sheet
    return fumble_after(res, who, evasion, sheet.level, sheet.sword_shards if isinstance(sheet, Monster) else 0)


def _declaration(state: Fight, strike: Strike) -> AttackDeclared:
    first, *others = (as_told(state, each) for each in strike.targets)
    return AttackDeclared(
        strike.attacker,
        first.target,
        weapon=strike.weapon.id if isinstance(strike.weapon, Weapon) else None,
        section=named_section(state[strike.attacker], strike.section),
        target_section=first.section,
        aim=strike.aim.location if strike.aim else None,
        others=tuple(others),
    )


def _on_the_guard(state: Fight, aimed: Spot | None, guard: Fighter) -> Hit:
    """Turn a strike on the one who stands in. An aim holds only if it could have been taken at them."""
    aim = aimed and Spot(aimed.location)
    section = section_with(state, guard, aim, find_section(guard, None))
    try:
        if aim:
            check_aim(state, guard, section, aim)
    except Refused:
        aim = None
    return Hit(at=Struck(guard.id, section), aim=aim)


def accuracy_terms(state: Fight, strike: Strike, at: Struck | None) -> list[Term]:
    """Return the terms of a swing's Accuracy: against one target, or with None those that hold against all."""
    attacker, weapon, moment = state[strike.attacker], strike.weapon, strike.moment(state, at)
    terms = [Term("accuracy", weapon.accuracy or 0, attacker.id)]
    if strike.aim and at:
        terms.append(aim_term(state, attacker.id, state[at.who], at.section, strike.aim))
    if strike.paired_penalty:
        terms.append(Term("dual_wielding", strike.paired_penalty, attacker.id))
    if (thing := thing_swung(state, attacker, weapon)) is not None:
        if attacker.bindings and any(attacker.is_bound("arm", hand, section=strike.section) for hand in thing.hands):
            terms.append(Term("binding.arm", LIMB_PENALTY, attacker.id))
    elif weapon.uses is not None:
        terms += bound_part_terms(attacker, strike.section, weapon.uses)
    terms += lost_part_bonuses(attacker, "accuracy") + action_terms(state, attacker, "accuracy", moment)
    if at is not None:
        met = moment.with_also("accuracy").turned(attacker)
        terms += added(state, state[at.who], "accuracy_against", moment=met)
    return terms

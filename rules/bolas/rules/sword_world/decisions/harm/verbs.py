"""What each verb does in Sword World, for a trigger and a use alike."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from bolas.encounter.abilities import playing
from bolas.encounter.abilities.definitions import Verb
from bolas.encounter.abilities.playing import Chain
from bolas.encounter.authoring import Deed, Effect, InPlay, Moment, Player, Term, changed, normal_name, total_of
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, added, left_on, may, multiples, names_in
from bolas.rules.sword_world.decisions.abilities.timed_effects import (
    end_effect,
    end_effects_at,
    keeps_in,
    leave_effect,
    use_up,
    with_choice,
)
from bolas.rules.sword_world.decisions.harm.damage import change_mp, forecast, heal, is_proof_against, sap, softening
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.triggers import after_giving_up, fire, fire_if_fallen, give_up_hp, hurt
from bolas.rules.sword_world.decisions.harm.vitality import knock_out, wake
from bolas.rules.sword_world.decisions.rolls.checks import Check, make_check, make_defence, roll_2d, roll_for
from bolas.rules.sword_world.decisions.rolls.damage_rolls import (
    Afterwards,
    PowerRoll,
    Rolled,
    keep_best,
    roll_code,
    roll_power,
)
from bolas.rules.sword_world.decisions.rolls.figures import resistance_terms, section_figures
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.decisions.rolls.power_table import (
    HIGHEST_POWER,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    NO_CRITICAL,
)
from bolas.rules.sword_world.decisions.space.nowhere import Where
from bolas.rules.sword_world.decisions.tangling.holds import take_hold
from bolas.rules.sword_world.decisions.turns.actions import is_in_preparation
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.targets import Struck
from bolas.rules.sword_world.facts.abilities import primitives as verbs
from bolas.rules.sword_world.facts.basics.names import STATES
from bolas.rules.sword_world.facts.events import Died, Reloaded, SpellResolved, Triggered
from bolas.rules.sword_world.facts.granting import elements_of
from bolas.rules.sword_world.facts.sheets import Servant
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res, binding_by
from bolas.rules.sword_world.versions.abilities import is_under_way, judged_at_once, without_the_blow
from bolas.rules.sword_world.versions.corrections import (
    EVOCATIONS_ARE_CONTESTED,
    IDLE_CURES_ARE_TOLD,
    ONLY_BONUSES_TO_DAMAGE,
    PROOF_AGAINST_ALL_OF_IT,
    TRIGGERS_KEEP_TO_SECTIONS,
)

Result = Literal["took_hold", "halved", "shortened", "resisted"]
_POWER = attrgetter("power")


class Met(NamedTuple):
    """How one section met a verb. Healing `burns` those whom it does no good.

    One that `is_spared` had nothing to resist. The `margin` by which it lost is there only if the ability asks.
    """

    at: Struck
    result: Result = "took_hold"
    burns: bool = False
    fumble: Fumble = NO_FUMBLE
    is_spared: bool = False
    margin: int | None = None


class Act(Deed):
    """A trigger as it is played. `potency` is the success value that its victim failed to resist."""

    potency: int | None = None
    choice: str | None = None
    duration_times = 1
    where = Where()
    servant: Servant | None = None

    def __init__(self, scope: InPlay[Any], targets: Sequence[str], chain: Chain | None = None) -> None:
        super().__init__(scope, targets, chain)
        self.choice = scope.left.choice if scope.left else None
        if getattr(scope.effect, "at", None) in verbs.OF_A_CASTING:
            self.who = scope.owner.id
        self.figures: dict[str, int] = {}
        """What its verbs have rolled and dealt so far."""
        self.resisted: set[str] = set()
        self.spared: set[str] = set()

    def on(self, res: Res, target: str) -> InPlay[Any]:
        scope = super().on(res, target)
        resisted = "resisted" if self.was_resisted(target) else None
        scope.moment = scope.moment.with_also(resisted, success_value=self.potency, **self.figures)
        return with_choice(scope, self.choice) if self.choice else scope

    def was_resisted(self, target: str) -> bool:
        """Tell whether a target resisted. For anyone else, it is whether all of the targets did."""
        return target in self.resisted or (target not in self.targets and len(self.resisted) == len(self.targets) > 0)

    def leaves_resisting_to(self, verb: Verb) -> bool:
        """Tell whether a verb's own condition asks if it was resisted, so that resisting does not stop it."""
        asks = verb.is_conditional and "resisted" in LANGUAGE.names.condition(*verb.conditions).reads
        return asks and self.scope.effect.resisted_by is not None

    def sections(self, res: Res, verb: Verb, target: str) -> list[Met]:
        """Return where a verb lands, and how each section there has met it."""
        found = self._met(res, verb, target)
        is_whole = target in self.resisted and self.leaves_resisting_to(verb)
        return [each._replace(result="took_hold") for each in found] if is_whole else found

    def _met(self, res: Res, verb: Verb, target: str) -> list[Met]:
        """It lands on the section in the blow, or else on every one that stands."""
        scope, fighter = self.scope, res[target]
        if self.is_trigger and (verb.who or scope.effect.who) in ("opponent", "targets"):
            ids = [scope.moment.opponent_section] if scope.moment.opponent_section else []
        elif target == scope.holder.id:
            own = scope.moment.section or (scope.granted.section if scope.owner.id == target else None)
            under = self._under(fighter) if scope.left and res.state.has(TRIGGERS_KEEP_TO_SECTIONS) else ()
            ids = [own] if own else list(under) or (fighter.standing if verb.name == "heal" else [])
        else:
            ids = fighter.standing
        result: Result = "halved" if self.is_trigger and target in self.resisted else "took_hold"
        return [Met(Struck(target, each), result) for each in ids or [find_section(fighter, None)]]

    def _under(self, bearer: Fighter) -> list[str]:
        """Return the standing sections that its castings are on, unless they are on the body as one."""
        use = self.scope.granted.ability.use
        whole = bearer.hp if use and use.lasts_by_section else ()
        on = {section for each in bearer.castings(self.name) for section in each.sections or whole}
        return [each for each in bearer.standing if each in on] or [each for each in bearer.hp if each in on]

    def harm(self, verb: Any = None, *, resisted: bool = False) -> Harm:
        """Return the kind of harm of one verb, or of the deed as a whole."""
        scope, usual = self.scope, self.scope.effect.element
        element = scope.granted.entry.element or getattr(verb, "element", None) or usual
        element = self.choice if element == verbs.CHOSEN else element
        given = frozenset() if self.is_trigger else scope.moment.circumstances - {usual}
        death = getattr(verb, "death", None)
        return Harm(
            death=(scope.term(death, self.who),) if death else (),
            kind="direct"
            if getattr(verb, "fixed", None)
            else "physical"
            if getattr(verb if isinstance(verb, verbs.Harm) else scope.effect, "physical", None)
            else "magic",
            source=self.who,
            resisted=resisted,
            circumstances=given | {element} if element else given,
            source_section=scope.moment.section if self.who == scope.holder.id else None,
        )

    def meet(self, res: Res, target: str) -> bool:
        scope, harm = self.scope, self.harm()
        self.announce(res, target)
        if is_proof_against(res.state, res[target], harm, even_damage=True):
            res.emit(SpellResolved(self.who, target, "resisted", "proof"))
            self.spared.add(target)
            return False
        stat, standard = scope.effect.resisted_by, scope.granted.entry.standard_value
        if stat is None:
            return True
        if scope.effect.against:
            own = Check(scope.amount(scope.effect.against))
        else:
            standard = scope.amount(scope.effect.standard_value or "fortitude") if standard is None else standard
            own = make_check(res, self.who, "casting", [scope.term(standard, self.who)], "skill")
        section = self.sections(res, verbs.Wake(wakes=True), target)[0].at.section
        moment = harm.as_met(res.state, section)
        terms = resistance_terms(res.state, res[target], stat, moment)
        if not own.beats(make_defence(res, target, stat, terms, moment, own)):
            res.emit(SpellResolved(self.who, target, "halved" if scope.effect.resist else "resisted"))
            self.resisted.add(target)
            fire(res, target, "withstood", moment, self.chain or Chain())
            return bool(scope.effect.resist)
        self.potency = own.total
        return True

    def lasts_on(self, target: str, taken: Sequence[Met]) -> list[str]:
        """Return the sections that keep what it leaves. What the whole body resists is on the whole body."""
        trigger = self.scope.effect
        is_whole = trigger.resisted_by or (target == self.scope.holder.id and trigger.who != "opponent")
        return [] if is_whole else [each.at.section for each in taken]


class UseAct(Act):
    """A use as it is played, once its targets' sections have `met` it."""

    def __init__(
        self, scope: InPlay[Any], met: Iterable[Met], potency: int, choice: str | None, duration_times: int
    ) -> None:
        self.met: dict[str, list[Met]] = {}
        for each in met:
            self.met.setdefault(each.at.who, []).append(each)
        super().__init__(scope, list(self.met))
        self.potency, self.choice, self.duration_times = potency, choice, duration_times
        self.spared = {who for who, each in self.met.items() if all(one.is_spared for one in each)}
        taken = {who for who, each in self.met.items() if any(one.result == "took_hold" for one in each)}
        self.resisted = self.met.keys() - taken - self.spared
        self.figures["succumbed"] = sum(scope.state[who].side != scope.owner.side for who in taken)

    def on(self, res: Res, target: str) -> InPlay[Any]:
        scope = super().on(res, target)
        met = self.met.get(target, ())
        taken = {each.at.section for each in met if each.result == "took_hold"}
        is_whole = "wholly" in names_in(scope.granted.ability) and taken >= {*res[target].standing}
        scope.moment = scope.moment.with_also("wholly" if is_whole else None, margin=met[0].margin if met else None)
        return scope

    def _met(self, res: Res, verb: Verb, target: str) -> list[Met]:
        is_met = verb.who in (None, "targets", "opponent") and target in self.met
        return self.met[target] if is_met else super()._met(res, verb, target)

    def meet(self, res: Res, target: str) -> bool:
        results = [each.result for each in self.met[target]]
        must_take_all = self.scope.effect.target == "every_section" and {"took_hold", "shortened"} & {*results}
        if must_take_all and results.count("took_hold") < len(res[target].standing):
            res.emit(SpellResolved(self.who, target, "resisted", "not_whole"))
            return False
        return any(each != "resisted" for each in results)

    def lasts_on(self, target: str, taken: Sequence[Met]) -> list[str]:
        return [each.at.section for each in taken] if self.scope.effect.lasts_by_section and target in self.met else []


def _scope(res: Res, act: Act, target: str) -> InPlay[Any]:
    scope = act.on(res, target)
    # A potion does as much good as its drinker knows how to get from it.
    if scope.granted.ability.kind == "item" and not act.is_trigger and scope.effect.action is None:
        scope.owner = res[target]
    return scope


def _roll(
    res: Res,
    scope: InPlay[Any],
    who: str,
    verb: Any,
    afterwards: Afterwards,
    *,
    critical: int = NO_CRITICAL,
    raising: Sequence[Term] = (),
    optional: bool = False,
    topic: str | None = None,
) -> Rolled:
    granted = scope.granted
    flat = scope.term(scope.amount(getattr(verb, verb.name)), who)
    added_flat = (flat,) if flat.value else ()
    dice = verb.dice or (granted.entry.damage if verb.name == "harm" and verb.power is None else None)
    if dice is not None:
        later = changed(afterwards, added=afterwards.added + (0 if afterwards.halved else flat.value))
        return Rolled((*roll_code(res, who, dice, who, later, optional=optional).terms, *added_flat))
    if verb.table:
        two = roll_2d(res, who, "damage", "2D6", topic=topic)
        value = res.look_up(verb.table, min(two.total, HIGHEST_ROLL) - LOWEST_ROLL)
        return Rolled((Term("table", value, who, faces=two.faces), *added_flat))
    if verb.power is None:
        return Rolled((flat,))
    is_used = scope.effect is granted.ability.use
    more = added(res.state, res[who], "use_power", moment=scope.moment) if is_used else []
    roll = PowerRoll(
        max(0, min(verb.power + total_of(more), HIGHEST_POWER)),
        critical,
        first=total_of(raising),
        ability=next((each.label for each in (*raising, *more)), None),
        first_only=frozenset(each.label for each in raising),
        is_assured=is_used and "power_rolls" in multiples(res.state, res[who], scope.moment),
    )
    if granted.ability.kind != "spell":
        return roll_power(res, who, roll, flat, afterwards, optional=optional, topic=topic)
    bonus = Term("magic_power", scope.amount("magic_power"), who)
    rolled = roll_power(res, who, roll, bonus, afterwards, optional=optional, topic=topic)
    return rolled if rolled.failed else Rolled((*rolled.terms, *added_flat))


def _restored(res: Res, scope: InPlay[Any], who: str, verb: Verb) -> tuple[Term, ...]:
    return keep_best(res, who, lambda: _roll(res, scope, who, verb, Afterwards(), topic="healing")).terms


def _each_section(res: Res, act: Act, verb: Verb, target: str) -> Iterable[Met]:
    return (each for each in act.sections(res, verb, target) if each.result != "resisted" and res[target].is_alive)


def _harm(res: Res, act: Act, verb: verbs.Harm, target: str) -> None:
    user = res[act.who]
    held = (each for each in user.sheet.weapons if verb.weapon and (each.hand == "none" or each.item in user.holding))
    if best := max((each for each in held if each.thrown or verb.weapon == "held"), key=_POWER, default=None):
        verb = changed(verb, power=best.power, critical=best.critical)
    for met in _each_section(res, act, verb, target):
        _harm_section(res, act, verb, met)


def _harm_section(res: Res, act: Act, verb: Any, met: Met) -> None:
    who, (target, section), whole = act.who, met.at, act.scope.effect
    # A use that only `wakes` burns as any harm does.
    is_healing = verb.name == "heal" and (act.is_trigger or whole.heals or not whole.wakes)
    harm = act.harm(verb, resisted=met.result == "halved").against(res[target], whole)
    moment = act.scope.moment._replace(opponent=res[target], opponent_section=section)
    stats = [
        *["spell_damage"] * (act.scope.granted.ability.kind == "spell"),
        *["physical_damage"] * (harm.kind == "physical"),
    ]
    is_raised = not act.is_trigger and (stats or not res.state.has(ONLY_BONUSES_TO_DAMAGE))
    increases = added(res.state, res[who], *stats, moment=moment) if is_raised and harm.kind != "direct" else []
    if harm.kind == "magic" and not act.is_trigger:
        increases += added(res.state, res[who], "magic_damage", moment=moment.with_also("magic"))
    if plus := getattr(verb, "plus", ()) and act.on(res, target).amount(verb.plus):
        increases.append(act.scope.term(plus, who))
    is_sure = may(res.state, res[who], "sure_criticals", moment)
    can_crit = not is_healing and (is_sure or not harm.resisted)
    critical = (verb if verb.name == "harm" else whole).critical if can_crit else NO_CRITICAL
    if critical < NO_CRITICAL and verb.power is not None:
        critical += total_of(added(res.state, res[who], "spell_critical", moment=moment)) * ("spell_damage" in stats)
        guard = total_of(added(res.state, res[target], "critical_against", moment=harm.as_met(res.state, section)))
        critical += min(guard, 0) if is_sure else guard
    roll = partial(
        _roll,
        res,
        act.on(res, target),
        who,
        verb,
        forecast(res.state, res[target], harm, increases, met.fumble),
        critical=critical,
        raising=added(res.state, res[who], "first_power_roll", moment=moment) if verb.power is not None else (),
        # Damage that an ability will cancel whole need not be scripted.
        optional=not is_healing and softening(res.state, res[target], harm, section)[0] == "cancel",
    )
    rolled, stores = keep_best(res, who, roll, met.fumble.damage_rolls), getattr(verb, "of", ()) or ("hp",)
    lost = {
        store: sap(res, target, rolled, harm, increases, section if stores == ("mp",) else None)
        if store == "mp"
        else hurt(res, target, section, rolled, harm, increases, met.fumble, act.chain)
        for store in stores
    }
    if "inflicted" in names_in(act.scope.granted.ability):
        act.figures["inflicted"] = act.figures.get("inflicted", 0) + lost[stores[0]]
    for store in getattr(verb, "drains", ()):
        _drain(res, act, verb, target, store, lost.get(store, lost[stores[0]]))
    if verb.power is not None:
        end_effects_at(res, who, "power_roll")


def _drain(res: Res, act: Act, verb: verbs.Harm, target: str, store: str, amount: int) -> None:
    is_limited = verb.drain_limit and (store == "mp" or "mp" not in verb.drains)
    amount = min(amount, act.on(res, target).amount(verb.drain_limit)) if is_limited else amount
    user, terms = res[act.who], [act.scope.term(amount, act.who)]
    if amount > 0 and user.is_alive and not may(res.state, user, "unhealed"):
        if store == "mp":
            change_mp(res, user.id, amount, terms)
        else:
            heal(res, user.id, act.harm().source_section or find_section(user, None), terms)


def _heal(res: Res, act: Act, verb: verbs.Heal, target: str) -> None:
    who, is_own = act.scope.holder.id, act.is_trigger and target == act.scope.holder.id
    for met in _each_section(res, act, verb, target):
        scope, fighter, section = _scope(res, act, target), res[target], met.at.section
        if act.is_trigger:
            # Nothing heals itself once it is down, but at the moment of falling. Nor is it told of the unhurt.
            is_up = not is_own or scope.effect.at == "fallen" or (fighter.conscious and fighter.hp[section] > 0)
            has_amount = verb.dice or verb.table or verb.power is not None or scope.amount(verb.heal) > 0
            if not (is_up and has_amount and fighter.hp[section] < fighter.max_hp[section]):
                continue
            res.emit(Triggered(who, act.name, None if is_own else target))
        if not is_own and (act.is_trigger or verb.who not in (None, "targets", "opponent")):
            moment = act.harm().as_met(res.state, section)
            if may(res.state, fighter, "unhealed", moment):
                res.emit(SpellResolved(who, target, "resisted", "unhealed"))
                continue
            met = met._replace(burns=may(res.state, fighter, "hurt_by_healing", moment))
        if met.burns:
            _harm_section(res, act, verb, met)
        else:
            terms = _restored(res, scope, who, verb)
            is_raised = not act.is_trigger and scope.granted.ability.kind != "item" and total_of(terms) > 0
            more = added(res.state, res[who], "healing", moment=scope.moment) if is_raised else ()
            heal(res, target, section, (*terms, *more))


def _gain(res: Res, act: Act, verb: verbs.Gain, target: str) -> None:
    name = normal_name(verb.of)
    for _ in _each_section(res, act, verb, target) if verb.who == "targets" and not act.is_trigger else [None]:
        scope = _scope(res, act, target if verb.who else act.subjects[0])
        terms = _restored(res, scope, act.who, verb)
        amount = total_of(terms)
        if name != "mp":
            playing.change_counter(res, scope, target, name, amount)
        elif not act.is_trigger and scope.effect.restores_mp:
            change_mp(res, target, max(0, amount), terms)
        elif amount < 0 and res[target].mp:
            change_mp(res, target, -min(-amount, res[target].mp), terms if -amount <= res[target].mp else ())
            end_effects_at(res, target, "loss")
        elif amount >= 0 and not (act.is_trigger and (not amount or res[target].mp == res[target].max_mp)):
            change_mp(res, target, amount, terms)


def _taken(res: Res, act: Act, verb: Verb, target: str) -> list[Met]:
    return [each for each in act.sections(res, verb, target) if each.result in ("took_hold", "shortened")]


def _suffered(res: Res, act: Act, verb: Verb, target: str) -> list[Met]:
    """Return the sections that an ill effect takes: none of someone who is proof against it."""
    may_be_spared = target != act.scope.holder.id and res.state.has(PROOF_AGAINST_ALL_OF_IT)
    harm = act.harm().against(res[target], act.scope.effect)
    return [] if may_be_spared and is_proof_against(res.state, res[target], harm) else _taken(res, act, verb, target)


def _is_whole(taken: Iterable[Met]) -> bool:
    return any(each.result == "took_hold" for each in taken)


def _leave(res: Res, act: Act, verb: verbs.Leave, target: str) -> None:
    if taken := _suffered(res, act, verb, target):
        scope = without_the_blow(res, act.on(res, target))
        rounds = playing.rounds_of(scope, verb)
        kinds = ("spell", "skill", "song", *["evocation"] * res.state.has(EVOCATIONS_ARE_CONTESTED))
        is_contested = act.is_trigger or scope.granted.ability.kind in kinds
        named = [taken[0].at.section if each == "own" else each for each in verb.in_sections]
        _end_other_steps(res, scope, target)
        rounds = rounds and rounds * act.duration_times if _is_whole(taken) else 1
        # What is prepared has had one of its rounds when its user's first turn begins.
        is_prepared = not act.is_trigger and is_in_preparation(res.state)
        leave_effect(
            res,
            scope,
            rounds and rounds - is_prepared,
            potency=scope.amount("success_value") if verb.picks else act.potency if is_contested else None,
            choice=verb.picks or act.choice,
            sections=named or act.lasts_on(target, taken),
        )


def _end_other_steps(res: Res, scope: InPlay[Any], target: str) -> None:
    """Of the uses in a group that have steps, someone is under only the latest."""
    use = scope.granted.ability.use
    for _, each in left_on(res.state, res[target]) if use and use.step else ():
        if each.name != scope.granted.name and each.ability.use and each.usage.step and each.usage.group == use.group:
            end_effect(res, target, each.name, "replaced")


def takes_hold(res: Res, act: Act, verb: Verb, target: str) -> bool:
    """Tell whether a verb that works on all of someone or not at all gets through."""
    return _is_whole(_suffered(res, act, verb, target))


def _knock_prone(res: Res, act: Act, verb: Verb, target: str) -> None:
    if takes_hold(res, act, verb, target):
        res.ruleset.knock_prone(res, target, "ability")


def _wake(res: Res, act: Act, verb: Verb, target: str) -> None:
    if res[target].vitality == "unconscious" and _taken(res, act, verb, target):
        wake(res, target)


def _reload(res: Res, act: Act, verb: Verb, target: str) -> None:
    fired = res[target].fired
    if any(fired.values()) and _taken(res, act, verb, target):
        res.emit(Reloaded(target, max(fired, key=fired.__getitem__)))


def curable(state: Fight, bearer: Fighter, verb: verbs.Cure) -> list[Effect]:
    """Return the effects on someone that are of the kinds that a cure is for."""
    states = [kind for kind in verb.cures if kind in STATES.names]
    found: list[Effect] = []
    for owner, granted in left_on(state, bearer):
        ability = granted.ability
        kinds = {*elements_of(granted), ability.kind, not ability.declared and "any"}
        for each in bearer.castings(granted.name):
            is_of_a_kind = not kinds.isdisjoint(verb.cures) or any(keeps_in(state, bearer, it, each) for it in states)
            words = (*kinds, owner.side == bearer.side and "friendly", not each.expires and "permanent")
            found += [each] * (is_of_a_kind and {*words}.isdisjoint(verb.sparing))
    return found


def _cure(res: Res, act: Act, verb: verbs.Cure, target: str) -> None:
    """End each effect of a kind, such as a poison, that is weaker than the cure. One with no check cures any."""
    if not _taken(res, act, verb, target):
        return
    found = curable(res.state, res[target], verb)
    is_all_it_does = sum(each.name != "remind" for each in act.scope.granted.ability.verbs) == 1
    if not found and is_all_it_does and not act.is_trigger and res.state.has(IDLE_CURES_ARE_TOLD):
        res.emit(SpellResolved(act.who, target, "resisted", "nothing_to_end"))
    names = list(dict.fromkeys(each.name for each in found))
    if verb.one and len(names) > 1:
        # What does the target's side least good comes first, since that is the one taken by declining.
        is_friend = res[target].side == res[act.who].side
        names.sort(key=lambda name: (res[res[target].castings(name)[0].source].side == res[target].side) == is_friend)
        names = [res.choose(act.who, "cure", names)]
    potency = None if verb.outright else act.potency
    for name in names:
        cause = "dispelled" if {*verbs.DISPELLED, "any"} & {*verb.cures} else "cured"
        end_effect(
            res, target, name, cause, lambda each: each in found and (potency is None or potency > (each.potency or 0))
        )
        if any(each in found for each in res[target].castings(name)):
            res.emit(SpellResolved(act.who, target, "resisted", "uncured"))


def _roll_for_the_rest(res: Res, act: Act, verb: verbs.Roll, target: str) -> None:
    act.figures["roll"] = roll_for(res, act.scope.holder.id, act.name, verb.roll, verb.power)


def _fell(res: Res, act: Act, verb: verbs.Fell, target: str) -> None:
    for section in (each.at.section for each in _taken(res, act, verb, target)):
        if res[target].is_alive and (left := res[target].hp[section]) > 0:
            before = give_up_hp(res, target, section, act.scope.term(left, target))
            if verb.fells == "down":
                after_giving_up(res, before, section)
    if verb.fells == "dead" and res[target].is_alive and _taken(res, act, verb, target):
        before = res[target]
        if before.conscious:
            knock_out(res, target)
        res.emit(Died(target))
        fire_if_fallen(res, before, chain=act.chain)


def _spend(res: Res, act: Act, verb: verbs.Spend, target: str) -> None:
    granted, left = act.scope.granted, act.scope.left
    if granted.ability.charges is not None and res[target].castings(act.name):
        use_up(res, target, granted, act.on(res, target).amount(verb.spends))
    elif left is not None:
        end_effect(res, target, act.name, "used", lambda each: each.choice == left.choice)


def fire_for_casting(res: Res, who: str, at: str, casting: Effect) -> None:
    """Play the triggers of one casting on someone, if it counts."""
    if at in LANGUAGE.cast_of(res.state).moments and casting in res[who].effects_in_force():
        PLAYER.fire(res, who, at, Moment(frozenset([casting.name])))


def _hold(res: Res, act: Act, verb: Verb, target: str) -> None:
    section = act.scope.moment.section or ""
    if section in res[act.who].standing and res[act.who].conscious:
        take_hold(res, act.who, section, act.scope.granted, target, act.sections(res, verb, target)[0].at.section)


def squeeze(res: Res, who: str, section: str) -> bool:
    """Deal the damage of a section's hold, and tell whether it has any. With none listed, it is the section's own."""
    line, fighter = binding_by(res.state, who, section), res[who]
    assert line is not None
    victim, hold = line
    for granted, trigger in fighter.abilities.effects[verbs.Trigger, ()]:
        if trigger.squeeze and granted.name == hold.detail and granted.section in (None, section):
            res.emit(Triggered(who, granted.name, victim.id))
            scope = InPlay(LANGUAGE.names, res.state, Moment(opponent=victim), trigger, granted, fighter, each=victim)
            is_listed = scope.amount(trigger.squeeze) or granted.entry.damage
            own = None if is_listed else getattr(section_figures(fighter, section), "damage", None)
            if own is None:
                rolled = _roll(res, scope, who, verbs.Harm(harm=trigger.squeeze), Afterwards())
            else:
                rolled = roll_code(res, who, own, who, Afterwards())
            hurt(res, victim.id, hold.section, rolled, Harm(kind="physical", source=who, source_section=section))
            return True
    return False


class _Player(Player):
    def triggers(self, res: Res, who: str, at: str, moment: Moment) -> Iterable[InPlay[Any]]:
        found = super().triggers(res, who, at, moment)
        if at == "fallen":
            return [each for each in found if _has_just_fallen(each)]
        # These moments have the name of the one ability that they are for, or of the one that has just been used.
        if at in (*verbs.OF_A_CASTING, "declared", "used"):
            return [each for each in found if (each.granted.name in moment.circumstances) != (at == "used")]
        return judged_at_once(res, found)

    def play(self, res: Res, deed: Any, verb: Verb, target: str) -> None:
        if not deed.leaves_resisting_to(verb):
            super().play(res, deed, verb, target)
            return
        for each in [target] if target in deed.targets else deed.targets:
            res.for_target(each, deed.reaches, res, each)
        if target not in deed.spared and self.applies(res, deed, verb, target):
            res.for_target(target, self.verbs[verb.name], res, deed, verb, target)

    def applies(self, res: Res, deed: Deed, verb: Verb, target: str) -> bool:
        return is_under_way(res, deed, target) or super().applies(res, deed, verb, target)


def _has_just_fallen(scope: InPlay[Any]) -> bool:
    """Tell whether a fall is that of a trigger's own section, or of the whole creature with it."""
    holder, own = scope.holder, scope.granted.section if scope.left is None else None
    if own is not None and holder.hp[own] <= 0:
        return bool(own == scope.moment.section)
    return not holder.conscious


_VERBS: Mapping[str, playing.Play] = {
    "harm": _harm,
    "heal": _heal,
    "gain": _gain,
    "leaves": _leave,
    "knocks_prone": _knock_prone,
    "wakes": _wake,
    "reloads": _reload,
    "cures": _cure,
    "hold": _hold,
    "roll": _roll_for_the_rest,
    "fells": _fell,
    "spends": _spend,
}
PLAYER = _Player(LANGUAGE, _VERBS, Act)

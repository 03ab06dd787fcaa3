"""What is worth weighing at all: a few abilities of each sort, each at a few targets.

A caster may have hundreds of spells, and odds take milliseconds. So abilities are put on shelves by what they are for,
in the order of a guess from their data. A decision looks only at the front of each shelf, and so has a bounded cost.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from bolas.encounter.authoring import TargetOdds
from bolas.rules.sword_world.decisions.abilities.in_play import names_in, scope_of
from bolas.rules.sword_world.decisions.commands import Cast, Use, UseItem
from bolas.rules.sword_world.decisions.harm.verbs import curable
from bolas.rules.sword_world.decisions.magic.readiness import as_ready
from bolas.rules.sword_world.decisions.magic.using import is_ready, uses_of
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.decisions.tactics.stakes import Stakes
from bolas.rules.sword_world.decisions.tactics.worth import HP_NAMES, is_minor, mean_of
from bolas.rules.sword_world.decisions.turns.lookup import allies, opponents
from bolas.rules.sword_world.decisions.turns.reach import check_within
from bolas.rules.sword_world.decisions.turns.targets import Among, Struck, passes
from bolas.rules.sword_world.facts.abilities.primitives import (
    Conditional,
    Cure,
    Displace,
    Fell,
    Gain,
    Harm,
    Heal,
    Load,
    Wake,
)
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fight, Fighter

Role = Literal["harm", "heal", "wake", "cure", "load", "boon", "passing"]
"""A `boon` is worth about the same all fight long, as a buff, a curse or a summons is. What is `passing` is not."""

_ROLES: dict[type, Role] = {Harm: "harm", Fell: "harm", Heal: "heal", Wake: "wake", Cure: "cure"}
# The budget of one decision. Of each shelf it tries so many abilities, until it has some to keep.
ABILITIES_TRIED, ABILITIES_KEPT = 6, 2
TARGETS_TRIED, TARGETS_AT_MOST = 2, 12
_WAYS_TRIED = 40
# A boon may turn out this many times as good as was guessed.
_HOPE = 1.5
_USUAL_HIT = 0.7
_SHARE_FELLED = 0.3


class Shelf(NamedTuple):
    """Abilities that one `section` has for one `role`, best first, each after its promise."""

    role: Role
    is_minor: bool
    section: str | None
    entries: list[tuple[float, Granted]]


def shelves_of(state: Fight, user: Fighter, guess: Callable[[Role, Granted], float]) -> list[Shelf]:
    """Sort someone's abilities. `guess` gives about what one is worth as the fight begins."""
    shelves: dict[object, Shelf] = {}
    for granted in (each for each in user.abilities if each.ability.use and not each.ability.utility):
        usage, is_free = granted.usage, is_minor(granted)
        for role in roles_of(user, granted):
            if role in ("harm", "boon", "passing"):
                promise = guess(role, granted)
            else:
                # Nobody is hurt yet. The strongest heal or bullet comes first, and the cheapest of the rest.
                own = {"heal": mean_change(state, user, granted, Heal), "load": granted.ability.level or 0}
                promise = own.get(role, -usage.mp)
            if promise > 0 or role != "boon":
                # A circle may be of no use among friends, so it must not crowd the others out.
                key = role, is_free, granted.section, role == "harm" and usage.most is None
                shelves.setdefault(key, Shelf(role, is_free, granted.section, [])).entries.append((promise, granted))
    for shelf in shelves.values():
        shelf.entries.sort(key=lambda each: -each[0])
    return [*shelves.values()]


def roles_of(user: Fighter, granted: Granted) -> Iterable[Role]:
    if loads := [each for each in granted.ability.lasting if isinstance(each, Load)]:
        return [] if loads[0].heals else ["load"]
    verbs = granted.usage.do
    roles = [_ROLES[type(each)] for each in verbs if type(each) in _ROLES and (each.who, type(each)) != ("self", Harm)]
    if "harm" in roles:
        return ["harm"]
    changing = {*HP_NAMES, "round", *user.abilities.counters}
    if not changing.isdisjoint(names_in(granted.ability)) or any(
        isinstance(each, Displace) or (isinstance(each, Gain) and each.of != "mp") for each in verbs
    ):
        return dict.fromkeys([*roles, "passing"])
    return dict.fromkeys([*roles, "boon"])


def mean_change(state: Fight, user: Fighter, granted: Granted, *kinds: type) -> float:
    """Return about how much HP a use's verbs of some kinds move, if nothing stands in their way."""
    verbs = [each for each in granted.usage.do if isinstance(each, kinds)]
    return sum(abs(mean_of(scope_of(state, user, granted), each)) for each in verbs)


def guessed_odds(state: Fight, user: Fighter, granted: Granted, targets: Iterable[Fighter]) -> dict[str, TargetOdds]:
    """Return rough odds from an ability's data alone."""
    damage = mean_change(state, user, granted, Harm)
    fells = _SHARE_FELLED * any(isinstance(each, Fell) for each in granted.usage.do)

    def odds_at(target: Fighter) -> TargetOdds:
        # Friends resist only what hurts.
        hit = 1 if target.side == user.side and not (damage or fells) else _USUAL_HIT
        return TargetOdds(hit=hit, damage=hit * (damage + fells * max(target.hp.values())), falls=0, bound=0)

    return {each.id: odds_at(each) for each in targets}


class Focus:
    """The sections that someone tries things on now: of each kind, the `most` likely ones."""

    def __init__(self, state: Fight, actor: Fighter, stakes: Stakes, most: int) -> None:
        self._state, self.actor, self._stakes, self.most = state, actor, stakes, most

    def for_use(self, role: Role, granted: Granted) -> Among:
        if role == "harm":
            return self._weakest
        if role == "heal":
            return self._hurt
        if role == "load":
            return {self.actor.id: self.actor.standing}
        if role == "wake":
            return {each.id: each.hp for each in [each for each in self._friends if not each.conscious][: self.most]}
        if role == "cure":
            cures = [each for each in granted.usage.do if isinstance(each, Cure)]
            ailing = [each for each in self._ailing if any(curable(self._state, each, verb) for verb in cures)]
            return {each.id: each.standing for each in (*self._asleep, *ailing)[: self.most]}
        if granted.usage.target == "self":
            has_it = not granted.ability.choices and role == "boon" and self.actor.castings(granted.name)
            return {} if has_it else {self.actor.id: self.actor.standing}
        friends, foes = (
            [at for at in side if granted.ability.choices or not self._state[at.who].castings(granted.name)]
            for side in self._strongest
        )
        own = [Struck(self.actor.id, self.actor.standing[0])]
        return _among([*own, *friends[: self.most], *foes[: self.most]])

    def for_attack(self, usual_damage: Callable[[Struck], float], *, entangles: bool, is_close: bool) -> Among:
        """Return those where a usual blow is worth most, and the best of the nearest.

        At first, one who `is_close` looks no further than their own reach.
        """
        ranked = sorted(self._prices, key=lambda at: -self._prices[at] * min(usual_damage(at), self._hp(at)))
        if is_close and self.most == TARGETS_TRIED:
            in_reach = partial(passes, partial(check_within, self._state, self.actor))
            ranked = [*islice((at for at in ranked if in_reach(self._state[at.who])), self.most)]
        tied = [at for each in self.actor.earned for at in ranked if at.who == each.target][: self.most]
        return _among(tied or [*self._best_and_nearest(ranked), *(self._strongest[1][:1] if entangles else ())])

    def _best_and_nearest(self, ranked: list[Struck]) -> list[Struck]:
        state, best = self._state, ranked[: self.most]
        if len(ranked) > len(best) and (space := space_of(state)).has_bystanders:
            apart = {each.id: space.metres_between(state, self.actor, each) for each in self._foes}
            best.append(min(ranked, key=lambda at: apart[at.who]))
        return best

    def _hp(self, at: Struck) -> int:
        return max(1, self._state[at.who].hp[at.section])

    @cached_property
    def _foes(self) -> list[Fighter]:
        return opponents(self._state, self.actor.id)

    @cached_property
    def _friends(self) -> list[Fighter]:
        return [self.actor, *allies(self._state, self.actor.id)]

    @cached_property
    def _prices(self) -> dict[Struck, float]:
        """What one HP of each foe's sections is worth. A sleeper is best left for last."""
        return {
            at: self._stakes.of_loss(foe, at.section, 1, self._hp(at)) * (foe.awareness != "asleep")
            for foe in self._foes
            for at in _sections_of([foe])
        }

    @cached_property
    def _weakest(self) -> Among:
        return _among(self._best_and_nearest(sorted(self._prices, key=lambda at: -self._prices[at])))

    @cached_property
    def _strongest(self) -> list[list[Struck]]:
        """The sections of friends, and those of foes, by the harm that they do."""
        return [
            sorted(_sections_of(side), key=lambda at: -self._stakes.threat_of_section(*at))
            for side in (self._friends, self._foes)
        ]

    @cached_property
    def _hurt(self) -> Among:
        left = {at: self._hp(at) / self._state[at.who].max_hp[at.section] for at in _sections_of(self._friends)}
        hurt = sorted((at for at in left if left[at] < 1), key=left.__getitem__)
        # Only they can drink their own potion.
        return _among([*hurt[: self.most], *(at for at in hurt if at.who == self.actor.id)])

    @cached_property
    def _asleep(self) -> list[Fighter]:
        return [each for each in self._friends if each.awareness == "asleep"]

    @cached_property
    def _ailing(self) -> list[Fighter]:
        """Those who bear something from the actor's foes."""
        foes = {who for who, each in self._state.combatants.items() if each.side != self.actor.side}
        return [each for each in (*self._friends, *self._foes) if any(left.source in foes for left in each.effects)]


def front_of(
    state: Fight, focus: Focus, shelf: Shelf, to_beat: float
) -> Iterator[tuple[list[Cast | Use | UseItem], Granted]]:
    """Yield the first abilities on a shelf that could be used now, each after the ways to try it."""
    actor, tried = focus.actor, list[str | None]()
    for promise, granted in shelf.entries:
        if len(tried) == ABILITIES_TRIED or (shelf.role == "boon" and promise * _HOPE < to_beat):
            return
        # The foes may be proof against an element.
        is_new = not granted.usage.element or tried.count(granted.usage.element) < ABILITIES_TRIED // 2
        if is_new and may_afford(actor, granted) and (among := focus.for_use(shelf.role, granted)):
            commands = list(islice(uses_of(state, actor.id, granted, among), _WAYS_TRIED))
            if commands and is_ready(state, commands[0]):
                tried.append(granted.usage.element)
                yield commands, granted
            elif not actor.earned and focus.most == TARGETS_TRIED:
                # What has been earned, or is all that is left, may be at the back of a shelf.
                tried.append(None)


def suited(state: Fight, who: str, granted: Granted, extra: Any, shelf: Shelf) -> Shelf:
    """Return a shelf with only what an ability lets someone cast as well."""
    user, wanted = state[who], Conditional(when=extra.next)
    moments = ((each, as_ready(state, user, each[1], None, None).moment) for each in shelf.entries)
    fitting = (each for each, moment in moments if scope_of(state, user, granted, moment).holds(wanted))
    return shelf._replace(entries=[*islice(fitting, ABILITIES_TRIED)])


def may_afford(user: Fighter, granted: Granted) -> bool:
    return granted.usage.mp <= user.mp + max(user.mana_stones, default=0)


def _sections_of(fighters: Iterable[Fighter]) -> Iterator[Struck]:
    return (Struck(each.id, section) for each in fighters if each.active for section in each.standing)


def _among(sections: Iterable[Struck]) -> Among:
    among: dict[str, list[str]] = {}
    for who, section in dict.fromkeys(sections):
        among.setdefault(who, []).append(section)
    return among

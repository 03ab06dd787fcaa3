"""What harm, healing and modifiers are worth as a fight stands.

The unit is one whole side: 1 is to wipe it out. Half of a combatant's stake is their share of its HP, and half their
share of the damage that it deals, so the best target is one who hits hard and has little left.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from bolas.rules.sword_world.decisions.harm.vitality import vital_sections
from bolas.rules.sword_world.facts.state import Fight, Fighter


class Threat(NamedTuple):
    """The mean HP that one section deals in a round with a `weapon`, or deals or heals with a `spell` or skill."""

    weapon: float = 0
    spell: float = 0


class _Effect(NamedTuple):
    """What +1 on a figure adds to the damage that its bearer deals, and saves of what they take, as shares."""

    weapon: float = 0
    spell: float = 0
    saved: float = 0


# About 2d, +1 turns one result in nine, which is a seventh of the hits. A hit deals about 10.
_PER_POINT = {
    "accuracy": _Effect(weapon=0.14),
    "evasion": _Effect(saved=0.12),
    "casting": _Effect(spell=0.07),
    "magic_power": _Effect(spell=0.15),
    "spell_critical": _Effect(spell=-0.05),
    "critical_against": _Effect(saved=0.08),
    "actions": _Effect(0.14, 0.07, 0.12),
    "fortitude": _Effect(saved=0.015),
    "willpower": _Effect(saved=0.025),
    "damage": _Effect(weapon=0.09),
    "physical_damage": _Effect(weapon=0.09),
    "strength_bonus": _Effect(weapon=0.09),
    "spell_damage": _Effect(spell=0.08),
    "magic_damage": _Effect(spell=0.08),
    "critical": _Effect(weapon=-0.08),
    "power": _Effect(weapon=0.02),
    "power_roll": _Effect(weapon=0.15),
    "first_power_roll": _Effect(weapon=0.12),
    "defense": _Effect(saved=0.09),
    "reduction": _Effect(saved=0.11),
    "damage_taken": _Effect(saved=-0.11),
    "accuracy_against": _Effect(saved=-0.12),
}
_LONGEST_FIGHT = 8
# Combatants fall along the way, so what lasts the whole fight serves for only a part of it.
_SHARE_SERVED = 0.6


class Stakes:
    """The fight as one `side` weighs it. Everyone else counts as one other side."""

    def __init__(self, state: Fight, side: str, threats: Mapping[str, Mapping[str, Threat]]) -> None:
        self._side, self._threats = side, threats
        self._heads: Counter[bool] = Counter()
        self._health, self._strength = {True: 1.0, False: 1.0}, {True: 1.0, False: 1.0}
        for each in (each for each in state.combatants.values() if each.active):
            is_ours = each.side == side
            self._heads[is_ours] += 1
            self._health[is_ours] += sum(max(0, each.hp[section]) for section in vital_sections(each))
            self._strength[is_ours] += self.threat_of(each)
        lasting = min(self._health[is_ours] / self._strength[not is_ours] for is_ours in (True, False))
        self.rounds = min(max(1.0, lasting), _LONGEST_FIGHT)
        """How many more rounds the fight may last."""

    def threat_of_section(self, who: str, section: str) -> float:
        return max(self._threats[who][section])

    def threat_of(self, fighter: Fighter) -> float:
        """Return the mean HP that someone's standing sections deal in a round."""
        return sum(max(self._threats[fighter.id][section]) for section in fighter.standing)

    def of_loss(self, fighter: Fighter, section: str, lost: float, hp: float) -> float:
        """Return what it costs someone's side when a section loses some of its `hp`."""
        is_ours, vital = fighter.side == self._side, vital_sections(fighter)
        threat = max(self._threats[fighter.id][section])
        if section in vital:
            # Its fall takes the sections that are not vital with it.
            others = (each for each in fighter.standing if each not in vital)
            threat += sum(max(self._threats[fighter.id][each]) for each in others) / len(vital)
        stake = threat / self._strength[is_ours] + (hp / self._health[is_ours] if section in vital else 0)
        return stake / 2 * lost / hp

    def danger_to(self, fighter: Fighter, hp: int) -> float:
        """Return how much of someone's `hp` the other side could take in a round, from 0 to 1."""
        return min(1.0, self._strength[fighter.side != self._side] / max(1, hp))

    def of_dealing(self, fighter: Fighter, each_round: float, rounds: float) -> float:
        """Return what it is worth to someone's side that they deal more damage for some rounds."""
        return each_round * self._served(rounds) / self._health[fighter.side != self._side]

    def of_modifier(self, fighter: Fighter, section: str | None, stat: str, value: float, rounds: float) -> float:
        """Return what it is worth to someone's side that a figure changes, for one section or all."""
        effect, is_ours = _PER_POINT.get(stat), fighter.side == self._side
        if effect is None:
            return 0
        threats = [self._threats[fighter.id][each] for each in fighter.standing if section in (None, each)]
        dealt = sum(
            max(0, each.weapon * (1 + value * effect.weapon), each.spell * (1 + value * effect.spell)) - max(each)
            for each in threats
        )
        taken = (
            self._strength[not is_ours] / max(1, self._heads[is_ours]) * len(threats) / max(1, len(fighter.standing))
        )
        saved = taken * min(1, value * effect.saved) * self._served(rounds) / self._health[is_ours]
        return self.of_dealing(fighter, dealt, rounds) + saved

    def of_servant(self, owner: Fighter, threat: float, hp: int, rounds: float | None) -> float:
        """Return what it is worth to someone's side that a servant deals and draws blows for some rounds."""
        rounds, is_ours = min(rounds or self.rounds, self.rounds), owner.side == self._side
        drawn = self._strength[not is_ours] / (self._heads[is_ours] + 1)
        # It lasts only as long as it stands its share of the blows.
        rounds = min(rounds, max(1.0, hp / drawn))
        return self.of_dealing(owner, threat, rounds) + min(hp, drawn * self._served(rounds)) / self._health[is_ours]

    def of_losing(self, fighter: Fighter, kind: str, rounds: float | None = None) -> float:
        """Return what it costs someone's side that they can no longer use a `weapon`, or a `spell`."""
        threats = (self._threats[fighter.id][each] for each in fighter.standing)
        lost = sum(max(each) - max(each._replace(**{kind: 0})) for each in threats)
        return self.of_dealing(fighter, lost, rounds or self.rounds)

    def _served(self, rounds: float) -> float:
        return min(rounds, max(1.0, self.rounds * _SHARE_SERVED))

"""How simulated combatants decide."""

from random import Random
from typing import ClassVar

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.record.log import Head
from bolas.encounter.text.names import unknown
from bolas.hosts.simulation.players import PlainPlayer, SkilledPlayer

# Minor Actions are unlimited, so a policy could drop and pick up for ever.
COMMANDS_IN_A_TURN = 100
_latest: dict[type, tuple[tuple[object, ...], PlainPlayer]] = {}


class Policy:
    """Plain aggression. Subclass it to play otherwise, and draw only on `random` so that runs can be repeated."""

    _player: ClassVar[type[PlainPlayer]] = PlainPlayer

    def command(self, encounter: Encounter, actor: str, random: Random) -> Command:
        """Return what an actor does next."""
        return _player_for(self._player, encounter).command(encounter.state, actor, random)

    def answer(self, encounter: Encounter, prompt: Prompted, random: Random) -> Choice:
        """Return one of a prompt's options."""
        return _player_for(self._player, encounter).answer(encounter.state, prompt, random)


class Skilled(Policy):
    """Plays as a careful party would: gangs up, heals, buffs, and uses areas, feats and tangling where they pay."""

    _player = SkilledPlayer


OWN_POLICIES = {"plain": Policy, "skilled": Skilled}


def as_policy(given: Policy | str) -> Policy:
    """Return a policy as it is, or one of Bolas's own by its name."""
    if isinstance(given, str) and given not in OWN_POLICIES:
        raise unknown("name", given, OWN_POLICIES).at("policy")
    return OWN_POLICIES[given]() if isinstance(given, str) else given


def own_player(policy: Policy, head: Head) -> PlainPlayer | None:
    """Return what decides for one of Bolas's own policies, which need only the state, or None for a subclass."""
    is_own = type(policy).__module__ == __name__ and not vars(policy)
    return policy._player(head.ruleset, head.opening_state()) if is_own else None


def _player_for(kind: type[PlainPlayer], encounter: Encounter) -> PlainPlayer:
    """Return a player that keeps what it has learned for as long as the fights are between one cast."""
    head = encounter.head
    cast = (head.ruleset, head.ruleset_version, head.options, head.sheets)
    known, player = _latest.get(kind, ((), None))
    if player is None or known != cast:
        player = kind(head.ruleset, head.opening_state())
    _latest[kind] = cast, player
    return player

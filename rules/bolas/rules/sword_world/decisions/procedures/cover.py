"""Cover: taking an attack that was meant for an ally."""

from collections.abc import Iterator

from bolas.encounter.authoring import total_of
from bolas.rules.sword_world.decisions.abilities.in_play import added
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure, procedures_of
from bolas.rules.sword_world.decisions.abilities.timed_effects import use_up
from bolas.rules.sword_world.decisions.turns.reach import are_apart
from bolas.rules.sword_world.facts.events import AttackCovered, ChargesSet
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fighter, Res
from bolas.rules.sword_world.versions.tallies import record


class Cover(Procedure):
    name = "cover"
    names_ally = True

    def declared(self, res: Res, who: str, granted: Granted) -> None:
        attacks = 1 + total_of(added(res.state, res[who], "interceptions"))
        if attacks != res[who].uses_of(granted.name):
            record(res, ChargesSet(who, granted.name, attacks))

    def stand_in(self, res: Res, attacker: str, target: str) -> str | None:
        for guard in res.state.combatants.values():
            if (
                guard.links
                and guard.active
                and guard.can_act
                and guard.id != attacker
                and not are_apart(res.state, guard, res[target])
            ):
                for granted in self._covering(guard, target):
                    res.emit(AttackCovered(guard.id, target))
                    use_up(res, guard.id, granted)
                    return guard.id
        return None

    def _covering(self, guard: Fighter, target: str) -> Iterator[Granted]:
        for granted in guard.abilities:
            is_for_them = any(
                link.other == target and link.detail in (None, *guard.standing) for link in guard.linked(granted.name)
            )
            if (
                is_for_them
                and self in procedures_of(granted)
                and any(each.name == granted.name for each in guard.effects)
            ):
                yield granted

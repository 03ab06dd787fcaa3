"""Cover: taking an attack that was meant for an ally."""

from bolas.encounter.authoring import EffectEnded
from bolas.rules.sword_world.decisions.abilities.procedure import Procedure
from bolas.rules.sword_world.facts.abilities.primitives import Runs
from bolas.rules.sword_world.facts.events import AttackCovered
from bolas.rules.sword_world.facts.state import Fighter, Res


class Cover(Procedure):
    name = "cover"
    names_ally = True

    def stand_in(self, res: Res, attacker: str, target: str) -> str | None:
        for guard in res.state.combatants.values():
            for link in guard.links if guard.active and guard.id != attacker else ():
                if link.other == target and self._is_covering(guard, link.kind):
                    res.emit(AttackCovered(guard.id, target))
                    res.emit(EffectEnded(guard.id, link.kind, "used"))
                    return guard.id
        return None

    def _is_covering(self, guard: Fighter, feat: str) -> bool:
        effects = (effect for each in guard.abilities if each.name == feat for effect in each.ability.effects)
        is_cover = any(isinstance(each, Runs) and each.procedure == self.name for each in effects)
        return is_cover and any(effect.name == feat for effect in guard.effects)

"""True Strikes: what a hit on the arms or the legs does. A weak point only adds damage."""

from bolas.encounter.authoring import Effect, EffectAdded, WeaponDropped
from bolas.rules.d6.decisions.rolls.scale import towers_over
from bolas.rules.d6.facts.state import Res

AIM_DICE = -1
WEAK_POINT_DICE = 3
ARMS_STRUCK = "arms_struck"
LEGS_STRUCK = "legs_struck"


def strike_true(res: Res, attacker: str, who: str, aim: str | None, item: str | None) -> None:
    """Disarm or fell the target. Where that cannot be done, hamper them until the attacker's next turn."""
    target = res[who]
    weapons = [weapon.id for weapon in target.sheet.weapons if weapon.id in target.holding]
    if aim == "arms" and (item or weapons):
        res.emit(WeaponDropped(who, item or weapons[0], "disarmed"))
    elif aim == "legs" and target.posture != "prone" and not towers_over(res.state, who, attacker):
        res.ruleset.knock_prone(res, who, "true_strike")
    elif aim in ("arms", "legs"):
        res.emit(EffectAdded(who, Effect(ARMS_STRUCK if aim == "arms" else LEGS_STRUCK, attacker, res.state.round + 1)))

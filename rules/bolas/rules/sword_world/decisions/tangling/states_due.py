"""What the bindings and the water leave possible for entanglement and breathing, whatever the abilities in play."""

from bolas.rules.sword_world.facts.state import Fighter


def states_due(fighter: Fighter) -> dict[str, tuple[str, ...]]:
    bindings = [binding.state for binding in fighter.body_bindings]
    entanglement = "held" if "held" in bindings else "loose" if bindings else "free"
    if fighter.is_bound("neck"):
        breathing: tuple[str, ...] = ("choking", "holding")
    else:
        breathing = ("breathing", "holding") if fighter.submerged else ("breathing",)
    return {"entanglement": (entanglement,), "breathing": breathing}

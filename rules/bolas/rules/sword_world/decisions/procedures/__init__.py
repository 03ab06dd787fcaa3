"""The abilities that need code. Each file registers a `Procedure`, which content then grants by name."""

import importlib
import pkgutil

from bolas.rules.sword_world.decisions.abilities.procedure import PROCEDURES, Procedure


def load_procedures() -> list[Procedure]:
    """Return the procedure of every file here."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return list(PROCEDURES.values())

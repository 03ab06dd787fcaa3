"""Lets a package import its public names only when one is asked for, so that `bolas roll` need not load a whole game.

Its module `exports` imports them.
"""

import sys
from collections.abc import Callable
from importlib import import_module


def exports_of(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`."""
    own = vars(sys.modules[package])

    def attribute(name: str) -> object:
        if name not in own["__all__"]:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.exports"), name)

    return attribute, lambda: sorted({*own, *own["__all__"]})

"""Lets a package import its public names only when one is asked for, so that `bolas roll` need not load a whole game.

Its module `exports` imports them.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import PathFinder

from bolas.encounter.moved import new_homes


def exports_of(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`. Its modules, present and past, are attributes too."""
    own = vars(sys.modules[package])

    def load() -> None:
        exports = import_module(f"{package}.exports")
        own.update({name: getattr(exports, name) for name in own["__all__"]})

    def attribute(name: str) -> object:
        module = f"{package}.{name}"
        if not name.startswith("_"):
            if name.islower() and PathFinder.find_spec(module, own["__path__"]):
                return import_module(module)
            load()
            if name in own or module in new_homes():
                return own.get(name) or import_module(module)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    def names() -> list[str]:
        load()
        return sorted(own)

    return attribute, names

"""Seeing that a rule does nothing behind the odds' back.

A step is played many times over and then skipped, so it may change nothing but the state: a `Snapshot` shows when it
does. An unknown die passes for an `int` in all but a few of Python's operations, which no object can answer for itself.
An `Inspector` looks for those in the code of any game that does not come with Bolas.
"""

import dis
import gc
import operator
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import pairwise
from random import Random
from types import BuiltinFunctionType, CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import attrs

from bolas.encounter.model.reads import Watched
from bolas.encounter.odds.unknowns import Unfit, Unknown
from bolas.encounter.play.resolution import Resolution

_INERT = (int, float, str, bytes, type(None), range, Unknown, Watched, Resolution)
_OPAQUE = (Iterator, Random, bytearray)
"""What may change with no change in what it refers to."""


def is_own(module: str) -> bool:
    """Tell whether a module comes with Bolas, whose tests hold its odds to those with no shortcut."""
    return module.startswith("bolas.")


def _is_foreign(module: str) -> bool:
    return not is_own(module) and module.partition(".")[0] not in {*sys.stdlib_module_names, "attr", "attrs"}


@cache
def _is_inert(kind: type) -> bool:
    is_frozen = attrs.has(kind) and kind.__setattr__ is not object.__setattr__
    is_steady = is_frozen or hasattr(kind, "ONLY_CACHES")
    return issubclass(kind, _INERT) or (is_steady and is_own(kind.__module__))


def _parts_of(value: Any) -> list[Any]:
    if type(value) is CellType:
        return gc.get_referents(value)
    if isinstance(value, FunctionType):
        return [value.__closure__, value.__defaults__, value.__kwdefaults__, *vars(value).values()]
    if isinstance(value, type | ModuleType):
        is_foreign = _is_foreign(value.__module__ if isinstance(value, type) else value.__name__)
        return [each for name, each in vars(value).items() if name[:2] != "__"] if is_foreign else []
    if isinstance(value, BuiltinFunctionType):
        return [value.__self__]
    return [*value, *value.values()] if isinstance(value, dict) else gc.get_referents(value)


class Snapshot:
    """All that can be reached from some values and could be changed in place, such as a closure's variables."""

    def __init__(self, *roots: object) -> None:
        self._parts: dict[int, tuple[object, list[Any]]] = {}
        self._is_opaque = False
        self.add(*roots)

    def add(self, *roots: object) -> None:
        sought = list(roots)
        while sought:
            value = sought.pop()
            if _is_inert(type(value)):  # type: ignore[arg-type]
                continue
            if isinstance(value, tuple | frozenset):
                sought += value
            elif type(value) is FunctionType and is_own(value.__module__):
                sought += value.__closure__ or ()
            elif id(value) not in self._parts:
                self._is_opaque |= isinstance(value, _OPAQUE)
                parts = _parts_of(value)
                self._parts[id(value)] = value, parts
                sought += parts

    @property
    def may_change(self) -> bool:
        """Whether it holds anything."""
        return bool(self._parts)

    def check(self) -> None:
        """Raise `Unfit` if anything has changed, or may have."""
        for value, was in self._parts.values():
            now = _parts_of(value)
            if self._is_opaque or len(now) != len(was) or not all(map(operator.is_, now, was)):
                raise Unfit("steps")


@lru_cache(maxsize=4096)
def _unfit_for(code: CodeType) -> tuple[str, ...]:
    """Return the shortcuts that some code could see through."""
    found = []
    for before, each in pairwise(dis.get_instructions(code)):
        asks_what_it_is = each.opname in ("LOAD_GLOBAL", "LOAD_NAME") and each.argval in ("type", "id")
        compares_identity = each.opname == "IS_OP" and before.opname != "LOAD_CONST"
        if asks_what_it_is or compares_identity or each.opname == "PUSH_EXC_INFO":
            found += ["unknowns", "order"]
        elif each.opname in ("STORE_GLOBAL", "STORE_ATTR") and code.co_name != "__init__":
            found.append("steps")
    return tuple(found)


class Inspector:
    """Meets each function of another's game as it is called. `shared` has the globals that those functions name."""

    def __init__(self, ruleset: object, off: set[object]) -> None:
        settings = {name: each for name, each in vars(ruleset).items() if not hasattr(type(ruleset), name)}
        self.shared = Snapshot(type(ruleset), settings)
        self._off = off
        self._met: set[CodeType] = set()
        self._unfit: set[str] = set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        earlier, collects = sys.gettrace(), gc.isenabled()
        # A collection may run anyone's code, which would be taken for the game's.
        gc.disable()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)
            if collects:
                gc.enable()

    def check(self) -> None:
        """Raise `Unfit` if code has run that could see through a shortcut that is on."""
        if not self._unfit <= self._off:
            raise Unfit(*self._unfit)

    def _on_call(self, frame: FrameType, *_: object) -> None:
        code, names = frame.f_code, frame.f_globals
        if code in self._met:
            return
        self._met.add(code)
        if _is_foreign(names.get("__name__", "")) and not code.co_filename.startswith("<attrs"):
            self._unfit.update(_unfit_for(code))
            self.shared.add(*map(names.get, code.co_names))

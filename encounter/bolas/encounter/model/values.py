"""Frozen values: the classes, and the tables and lists that they hold."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from operator import attrgetter
from types import NoneType
from typing import Any, NoReturn, TypeVar, cast, dataclass_transform, get_origin

import attrs

from bolas.encounter.model.annotations import outline_of

T = TypeVar("T")
K = TypeVar("K")

Json = dict[str, Any]

_MOST_VALUES = 512
_SCALARS = (int, float, str, bool, NoneType)


def _refuse(self: object, *_: object, **__: object) -> NoReturn:
    raise TypeError("this belongs to a frozen value and cannot be changed; change a copy instead")


# They subclass the builtins so that they compare, print and go into JSON as those do. Their copies are plain.
class FrozenDict(dict[Any, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __copy__(self) -> dict[Any, Any]:
        return dict(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[Any, Any]:
        return deepcopy(dict(self), memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> list[Any]:
        return deepcopy(list(self), memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


_CONTAINERS = frozenset({dict, list, set, tuple})


def freeze(value: Any) -> Any:
    """Return a value whose dicts, lists and sets, however deep, cannot be changed."""
    kind = type(value)
    if kind not in _CONTAINERS:
        return value
    if kind is set:
        return frozenset(value)
    if kind is dict:
        is_flat = _CONTAINERS.isdisjoint(map(type, value.values()))
        return FrozenDict(value if is_flat else {key: freeze(each) for key, each in value.items()})
    return (tuple if kind is tuple else FrozenList)(map(freeze, value))


def by_identity(ask: Callable[[K], T]) -> Callable[[K], T]:
    """Remember what a function makes of each of the latest frozen values that it met, without hashing them."""
    answers: dict[int, tuple[T, K]] = {}

    def cached(value: K, /) -> T:
        known = answers.get(id(value))
        if known is None:
            if len(answers) >= _MOST_VALUES:
                answers.clear()
            # The value is kept too, so that no other object can come to have its id.
            known = answers[id(value)] = ask(value), value
        return known[0]

    return cached


class Compact:
    """The base of values that a log holds by the thousand. They get slots, and a long log opens 20% sooner."""

    __slots__ = ()

    @property
    def __dict__(self) -> Json:  # type: ignore[override]
        """The fields, so that `vars` works on these as on any other value."""
        cls: type = type(self)
        return {name: getattr(self, name) for name in _field_names(cls)}


@cache
def _field_names(cls: type) -> tuple[str, ...]:
    return tuple(attrs.fields_dict(cls))


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def frozen(cls: type[T]) -> type[T]:
    """Declare a frozen `attrs` class. The tables that it is given are frozen too; declare its lists as tuples."""
    return _declared(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(attrs.field,))
def frozen_keywords(cls: type[T]) -> type[T]:
    """Declare a class as `frozen` does, whose fields are given by name."""
    return _declared(cls, kw_only=True)


def _declared(cls: type[T], *, kw_only: bool) -> type[T]:
    # `attrs` compiles these three methods for each class, which for some 300 is much of the time to start.
    own = {name: vars(cls)[name] for name in ("__repr__", "__eq__", "__hash__") if vars(cls).get(name)}
    is_compact = issubclass(cls, Compact)
    cls = attrs.frozen(cls, slots=is_compact, field_transformer=_freezing, kw_only=kw_only, repr=False, eq=False)
    fields = attrs.fields(cast(Any, cls))
    compared = attrgetter("__class__", *(each.name for each in fields if each.eq))

    def show(self: object) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def equals(self: object, other: object) -> bool:
        return compared(self) == compared(other) if other.__class__ is self.__class__ else NotImplemented

    for name, method in (
        {"__repr__": show, "__eq__": equals, "__hash__": lambda self: hash(compared(self))} | own
    ).items():
        setattr(cls, name, method)
    return cls


def changed(value: T, /, **changes: object) -> T:
    """Return a frozen value with some fields replaced. A field that it does not have is a `TypeError`."""
    cls: type = value.__class__
    converters = _plain_fields(cls)
    # The fold is mostly copying, so the fields that stay are not put through `__init__` again.
    # With `attrs.evolve` alone, a log takes 1.4 times as long to open.
    if converters and len(fields := value.__dict__) == len(converters):
        for name in changes:
            convert = converters.get(name, False)
            if convert is False:
                break
            if convert is not None and changes[name] is not fields[name]:
                changes[name] = convert(changes[name])
        else:
            copy: T = object.__new__(cls)
            # `|` would keep the keys that instances share, and Python 3.11 then reads each field three times as slowly.
            object.__setattr__(copy, "__dict__", {**fields, **changes})
            return copy
    try:
        return value.__class__(**vars(value) | changes)
    except TypeError:
        # Only `evolve` knows of private fields and cached properties. It raises again for an unknown field.
        return attrs.evolve(value, **changes)  # type: ignore[misc]


@cache
def _plain_fields(cls: type) -> dict[str, Any]:
    """Return each field's converter, or nothing for a class whose `__init__` may do more than freeze and store."""
    fields = attrs.fields(cls)
    has_hooks = any(hasattr(cls, name) for name in ("__attrs_pre_init__", "__attrs_post_init__"))
    has_slots = "__slots__" in vars(cls)
    is_plain = all(
        field.init and field.alias == field.name and field.validator is None and field.converter in _PLAIN
        for field in fields
    )
    return (
        {field.name: _PLAIN[field.converter] for field in fields} if is_plain and not (has_hooks or has_slots) else {}
    )


def _freezing(cls: type, fields: "list[attrs.Attribute[Any]]") -> "list[attrs.Attribute[Any]]":
    needed = {field.name: _converter_for(cast(Any, field.type)) for field in fields if field.converter is None}
    if issubclass(cls, Compact):
        # Only rules make these, and `tuple` is five times as quick as any function of ours.
        tuples = (each.name for each in fields if get_origin(each.type) is tuple)
        needed |= {name: _TUPLE for name in tuples if needed.get(name) is _FREEZE_LIST}
    return [field.evolve(converter=needed[field.name]) if needed.get(field.name) else field for field in fields]


@cache
def _converter_for(annotation: Any) -> Any:
    outline = outline_of(annotation)
    if outline.base is list:
        # Its author wants a list to work in.
        return None
    if any(each.kind == "table" or (each.kind == "plain" and each.base not in _SCALARS) for each in outline.walk()):
        return _FREEZE
    return _FREEZE_LIST if any(each.kind == "list" for each in outline.walk()) else None


def _freeze_list(value: Any) -> Any:
    """Spare a tuple that can hold no table the search for one."""
    return freeze(value) if type(value) is list else value


# Given a bare function, `attrs` would read its signature again for every field.
_FREEZE = attrs.Converter(freeze)
_FREEZE_LIST = attrs.Converter(_freeze_list)
_TUPLE: Any = attrs.Converter(tuple)
_PLAIN: dict[Any, Any] = {None: None, _FREEZE: freeze, _FREEZE_LIST: _freeze_list}

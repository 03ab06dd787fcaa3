"""Reads what people write (sheets, options, commands) into frozen values, led by their annotations.

Nothing is coerced: `3.9`, `"3"` and `true` are not integers. Keys and known names may differ in case, width and
spacing. Every error names its place. Logs, which programs write, go through `stored` instead.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache, partial
from math import isfinite
from typing import Any, Literal, TypeVar, cast

import attrs

from bolas.encounter import limits
from bolas.encounter.model.annotations import Outline, by_first_key, outline_of
from bolas.encounter.model.marks import AtMost, BareNumber, OneOrMore, ShortFor
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import Vocabulary, half_width, normal_name, suggest, unknown

T = TypeVar("T")
_Read = Callable[[Any, "Reader"], Any]
_SURROGATE = re.compile("[\ud800-\udfff]")


def wrong_type(expected: str, value: object) -> InvalidInput:
    """Build the error for a value of the wrong shape."""
    if isinstance(value, Mapping | list | tuple):
        return InvalidInput("wrong_shape", expected=expected, found="table" if isinstance(value, Mapping) else "list")
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        return InvalidInput("wrong_shape", expected=expected, found="integer")
    shown = "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    if isinstance(value, str):
        shown = f'"{value[:58]}"'
    return InvalidInput("wrong_type", expected=expected, found=shown[:60])


def check_nesting(value: object, depth: int = 1) -> None:
    """Refuse parsed JSON or TOML that nests past the limit."""
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise InvalidInput("limit_nesting", limit=limits.NESTING)
        for inner in value.values() if isinstance(value, dict) else value:
            check_nesting(inner, depth + 1)


_normal_key = lru_cache(maxsize=1024)(normal_name)


@lru_cache(maxsize=256)
def _by_normal(keys: tuple[str, ...]) -> dict[str, str]:
    return {normal_name(key): key for key in keys}


def split_table(table: object, keys: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part a table into the named keys, however they are typed, and the rest."""
    if not isinstance(table, Mapping):
        raise wrong_type("table", table)
    by_normal = _by_normal(keys)
    named: dict[str, Any] = {}
    rest: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed if typed in keys else by_normal.get(_normal_key(str(typed)[: limits.TEXT_LENGTH]))
        if key is None:
            rest[str(typed)] = value
        elif key in named:
            raise InvalidInput("duplicate_key", name=key)
        else:
            named[key] = value
    return named, rest


class Reader:
    """Reads values and collects the warnings that they raise.

    `kinds` maps a base class to its subclasses by their `kind` key; the first is the default.
    A class's own `check` method, if any, is called on each value read. `names` gives vocabularies to use in place of
    those that the fields are annotated with. For each value of the `kinds`, `names_on` gives more of them from its
    table, and `vet` is a further check.
    With `as_logged`, a name that need not be a known one stays as it is spelled: a name that Bolas has learned since
    must not change an old log.
    """

    def __init__(
        self,
        kinds: Mapping[type, Mapping[str, type]] | None = None,
        *,
        as_logged: bool = False,
        names: Mapping[Vocabulary, Vocabulary] | None = None,
        vet: Callable[[Any, list[InputWarning]], None] | None = None,
        names_on: Callable[[dict[str, Any]], Mapping[Vocabulary, Vocabulary]] | None = None,
    ) -> None:
        self.names_on = names_on
        self.vet = vet
        self.names = names or {}
        self.kinds = kinds or {}
        self.as_logged = as_logged
        self.warnings: list[InputWarning] = []
        self.read_shared: Callable[[Any], Any] | None = None
        """If set, it reads in this reader's place each instance of a class that `IS_SHARED`."""

    def read(self, annotation: type[T], value: object, place: str = "") -> T:
        """Read a table, or check an instance made in Python, as the annotated type."""
        read = _reader_for(cast(Any, annotation))
        return cast(T, self.within(place, read, value) if place else read(value, self))

    def within(self, place: str, read: _Read, value: object) -> Any:
        """Call `read(value, self)`, putting a place in front of its errors and warnings."""
        earlier = len(self.warnings)
        try:
            result = read(value, self)
        except InvalidInput as error:
            raise error.at(place) from None
        for warning in self.warnings[earlier:]:
            warning.at(place)
        return result


def wide_integer(value: object) -> object:
    """Return the integer that a text of full-width digits spells, and any other value as it is."""
    # A Japanese keyboard's digits get quoted to pass a TOML or JSON parser. Quoted ASCII digits are text.
    if isinstance(value, str) and not value.isascii():
        narrow = half_width(value).strip()
        if re.fullmatch(r"[+-]?[0-9]{1,20}", narrow):
            return int(narrow)
    return value


def _read_int(value: object, reader: Reader) -> int:
    value = wide_integer(value)
    if type(value) is not int:
        raise wrong_type("integer", value)
    if abs(value) > limits.NUMBER:
        raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
    return value


def _read_float(value: object, reader: Reader) -> float:
    if isinstance(value, str) and not value.isascii():
        with suppress(ValueError):
            value = float(half_width(value))
    if type(value) is not float:
        if type(value) is not int:
            raise wrong_type("number", value)
        return _read_int(value, reader)
    if not isfinite(value):
        raise InvalidInput("not_finite")
    return value


def _read_str(value: object, reader: Reader) -> str:
    if not isinstance(value, str):
        raise wrong_type("text", value)
    if len(value) > limits.TEXT_LENGTH:
        raise InvalidInput("limit_text", limit=f"{limits.TEXT_LENGTH:,}")
    if _SURROGATE.search(value):
        raise InvalidInput("broken_text")
    return str(value)


def _read_str_or_int(value: object, reader: Reader) -> str:
    return str(_read_int(value, reader)) if type(value) is int else _read_str(value, reader)


def _read_bool(value: object, reader: Reader) -> bool:
    if type(value) is not bool:
        raise wrong_type("boolean", value)
    return value


@cache
def _reader_for(annotation: Any) -> _Read:
    return _reader_of(outline_of(annotation))


def _reader_of(outline: Outline) -> _Read:
    read = _read_str_or_int if BareNumber in outline.marks else _unmarked_reader_of(outline)
    if OneOrMore in outline.marks:
        read = _widened(read, list | tuple, lambda value: [value])
    if short := outline.marked(ShortFor):
        read = _widened(read, Mapping | outline.base, lambda value: {short.key: value})
    refining = [mark for mark in outline.marks if hasattr(mark, "refine")]
    return _refined(read, refining) if refining else read


def _unmarked_reader_of(outline: Outline) -> _Read:
    match outline.kind:
        case "choice":
            return _refined(_read_str, [Vocabulary("name", dict.fromkeys(outline.base, ()))])
        case "union":
            options = outline.options
            read = _reader_of(options[0]) if len(options) == 1 else _one_of(options)
            return lambda value, reader: None if value is None else read(value, reader)
        case "list":
            return _list_of(_reader_of(outline.parts[0]), outline.marked(AtMost))
        case "table":
            return _table_of(*map(_reader_of, outline.parts))
        case "record":
            return partial(_read_instance, outline.base)
    plain: dict[Any, _Read] = {
        int: _read_int,
        float: _read_float,
        str: _read_str,
        bool: _read_bool,
        Any: lambda value, _: value,
    }
    return plain[outline.base]


def _refined(read: _Read, marks: list[Any]) -> _Read:
    def read_refined(value: object, reader: Reader) -> Any:
        result = read(value, reader)
        for mark in marks:
            if not (reader.as_logged and getattr(mark, "may_add", False)):
                result = reader.names.get(mark, mark).refine(result, reader.warnings)
        return result

    return read_refined


def _widened(read: _Read, usual: Any, widen: Callable[[object], object]) -> _Read:
    return lambda value, reader: read(value if isinstance(value, usual) else widen(value), reader)


def _one_of(options: list[Outline]) -> _Read:
    """Read a number or a name, or else one of several classes."""
    if options[0].base is int:
        read_name = _reader_of(options[1])
        return lambda value, reader: (read_name if isinstance(wide_integer(value), str) else _read_int)(value, reader)
    by_key = by_first_key(options)

    def read_one(value: object, reader: Reader) -> Any:
        if type(value) in by_key.values():
            return _read_instance(type(value), value, reader)
        named, rest = split_table(value, tuple(by_key))
        if not named:
            slip = next(filter(None, (suggest(key, by_key) for key in rest)), None)
            raise InvalidInput("missing_kind", known=list(by_key), suggestion=slip)
        return _read_instance(by_key[next(key for key in by_key if key in named)], value, reader)

    return read_one


def _list_of(read: _Read, limit: AtMost | None) -> _Read:
    def read_list(value: object, reader: Reader) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise wrong_type("list", value)
        if limit is not None and len(value) > limit.most:
            raise InvalidInput(limit.code, limit=f"{limit.most:,}")
        return tuple(reader.within(f"[{number}]", read, each) for number, each in enumerate(value, 1))

    return read_list


def _table_of(read_key: _Read, read_value: _Read) -> _Read:
    def read_table(value: object, reader: Reader) -> dict[Any, Any]:
        if not isinstance(value, Mapping):
            raise wrong_type("table", value)
        table = {}
        for typed, each in value.items():
            key = read_key(typed, reader)
            if key in table:
                raise InvalidInput("duplicate_key", name=key)
            table[key] = reader.within(key, read_value, each)
        return table

    return read_table


@cache
def _plan(cls: type) -> dict[str, tuple[_Read, object]]:
    fields = attrs.fields(attrs.resolve_types(cls, include_extras=True))
    return {field.name: (_reader_for(field.type), field.default) for field in fields}


def _read_instance(cls: type, value: object, reader: Reader) -> Any:
    if reader.read_shared is not None and type(value) is cls and hasattr(cls, "IS_SHARED"):
        return reader.read_shared(value)
    kinds = reader.kinds.get(cls)
    if isinstance(value, cls) and (kinds is None or type(value) in kinds.values()):
        cls, given = type(value), attrs.asdict(cast(Any, value), recurse=False)
    else:
        if kinds is not None:
            named, value = split_table(value, ("kind",))
            kind = named.get("kind", next(iter(kinds)))
            cls = kinds[reader.within("kind", _reader_for(cast(Any, Literal)[tuple(kinds)]), kind)]
        given, strangers = split_table(value, tuple(_plan(cls)))
        for key in strangers:
            raise unknown("key", key, [*_plan(cls), *(["kind"] if kinds else [])])
        if "stated" in _plan(cls):
            # A value that is written out at its default would otherwise look just like one that was left out.
            given.setdefault("stated", [key for key in cls.WORKED_OUT if given.get(key) is _plan(cls)[key][1]])  # type: ignore[attr-defined]
    if kinds is not None and reader.names_on is not None and (own := reader.names_on(given)):
        # A shallow copy, so that its warnings are still the caller's.
        reader = copy(reader)
        reader.names = {**reader.names, **own}
    fields = {}
    for name, (read, default) in _plan(cls).items():
        if name not in given:
            if default is attrs.NOTHING:
                raise InvalidInput("missing_key", name=name)
        elif given[name] is not default:
            fields[name] = reader.within(name, read, given[name])
    instance = cls(**fields)
    if hasattr(instance, "check"):
        instance.check(reader.warnings)
    if kinds is not None and reader.vet is not None:
        reader.vet(instance, reader.warnings)
    return instance

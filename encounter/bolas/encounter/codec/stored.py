"""Turns events, sheets and commands into plain JSON values and back, strictly.

cattrs coerces by default (`null` would become "None", and `3.9` would become 3), so every scalar has an
exact-type hook and unknown keys are errors. Hooks are built when a class is first met, to keep imports quick.
"""

from collections.abc import Callable, Iterable, Mapping
from types import NoneType
from typing import Any, TypeVar, cast

import cattrs
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from bolas.encounter import limits
from bolas.encounter.codec.flaws import Flaw, missing_name, quoted
from bolas.encounter.model.annotations import Outline, by_first_key, fields_of, outline_of, outlines_of
from bolas.encounter.model.commands import Command
from bolas.encounter.model.events import Event
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import FrozenDict, Json, by_identity
from bolas.encounter.text.errors import LogError

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]
_Write = Callable[[Any], Any]
_SHAPE_ERRORS = (Flaw, KeyError, TypeError, ValueError, AttributeError, cattrs.ForbiddenExtraKeysError)


def _exactly(*allowed: type, key: str | None = None) -> _Hook:
    def check_type(value: object, _: object) -> object:
        if type(value) not in allowed:
            raise Flaw(
                "wrong_type", key=key, expected=" ".join(each.__name__ for each in allowed if each is not NoneType)
            )
        return value

    return check_type


def _finite(key: str | None) -> _Hook:
    def check_number(value: Any, _: object) -> object:
        if type(value) not in (int, float) or not abs(value) <= limits.NUMBER:
            raise Flaw("not_allowed", key=key)
        return value

    return check_number


def _one_of(allowed: tuple[object, ...], key: str | None) -> _Hook:
    def check_value(value: object, _: object) -> object:
        if value not in allowed:
            raise Flaw("not_allowed", key=key)
        return value

    return check_value


def _list_of(read_entry: _Hook, key: str | None) -> _Hook:
    def read_list(value: object, _: object) -> tuple[Any, ...]:
        if type(value) is not list:
            raise Flaw("wrong_type", key=key, expected="list")
        return tuple([read_entry(each, None) for each in value])

    return read_list


def _bad_value(error: Exception) -> LogError:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        error = Flaw("extra_key", key=quoted(min(error.extra_fields, key=str)))
    elif isinstance(error, KeyError):
        error = Flaw("missing_key", key=missing_name(error))
    return LogError("log_bad_value", cause=error.with_traceback(None) if isinstance(error, Flaw) else Flaw("unusable"))


class Codec:
    """The stored form of one ruleset's values. A field that is None or empty by default is left out when so."""

    def __init__(self, events: Iterable[type[Event]], sheets: Mapping[str, type[Sheet]]) -> None:
        self.event_classes = {cls.type: cls for cls in events}
        self._sheets = sheets
        self._converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=False)
        self._structurers: dict[type, _Hook] = {}
        self._unstructurers: dict[type, _Write] = {}

    def write(self, value: object) -> Json:
        """Return an event, command, sheet or any other frozen value as JSON."""
        fields: Json = (self._unstructurers.get(type(value)) or self._unstructurer(type(value)))(value)
        if isinstance(value, Event):
            return {"seq": value.seq, "type": value.type, **fields}
        if isinstance(value, Command):
            return {"do": value.do, **fields}
        return {"kind": value.kind, **fields} if isinstance(value, Sheet) else fields

    def read_event(self, fields: Json) -> Event:
        """Return the event that a JSON object stands for. The object is used up."""
        try:
            name = fields.pop("type")
            cls = self.event_classes.get(name)
            if cls is None:
                raise Flaw("unknown_event", name=quoted(name))
            event: Event = self._structurer(cls)(fields, cls)
            return event
        except _SHAPE_ERRORS as error:
            raise _bad_value(error) from None

    def read(self, cls: type[T], fields: object) -> T:
        """Return the sheet, options or other value that stored JSON stands for."""
        try:
            return cast(T, self._hook_for(outline_of(cls))(fields, cls))
        except _SHAPE_ERRORS as error:
            raise _bad_value(error) from None

    def _structurer(self, cls: type) -> _Hook:
        if cls not in self._structurers:
            hooks: dict[str, Any] = {
                name: override(struct_hook=self._hook_for(outline, name)) for name, outline in outlines_of(cls).items()
            }
            self._structurers[cls] = make_dict_structure_fn(cls, self._converter, **hooks)
        return self._structurers[cls]

    def _hook_for(self, outline: Outline, key: str | None = None) -> _Hook:
        match outline.kind:
            case "choice":
                return _one_of(outline.base, key)
            case "union" if all(each.kind == "plain" and each.base is not float for each in outline.parts):
                return _exactly(*(each.base for each in outline.parts), key=key)
            case "union":
                options = outline.options
                hook = self._hook_for(options[0], key) if len(options) == 1 else self._hook_for_one_of(options, key)
                is_optional = len(options) < len(outline.parts)
                return (lambda value, _: None if value is None else hook(value, None)) if is_optional else hook
            case "list":
                return _list_of(self._hook_for(outline.parts[0], key), key)
            case "table" if outline.parts[1].base is Any:
                return _exactly(dict, key=key)
            case "table":
                entry, table = self._hook_for(outline.parts[1], key), _exactly(dict, key=key)
                return lambda value, _: {name: entry(each, None) for name, each in table(value, None).items()}
            case "record" if hasattr(outline.base, "IS_SHARED"):
                read = self._structurer(outline.base)
                read_once = by_identity(lambda value: read(value, None))
                return lambda value, _: read_once(value) if type(value) is FrozenDict else read(value, None)
            case "record":
                return self._read_sheet if outline.base is Sheet else self._structurer(outline.base)
        return _finite(key) if outline.base is float else _exactly(outline.base, key=key)

    def _hook_for_one_of(self, records: list[Outline], key: str | None) -> _Hook:
        by_key, table = by_first_key(records), _exactly(dict, key=key)

        def read_one(value: Any, _: object) -> Any:
            for first, cls in by_key.items():
                if first in table(value, None):
                    return self._structurer(cls)(value, cls)
            raise Flaw("not_allowed", key=key)

        return read_one

    def _read_sheet(self, value: object, _: object) -> Any:
        fields = dict(_exactly(dict, key="sheet")(value, None))
        kind = fields.pop("kind")
        cls = self._sheets.get(kind)
        if cls is None:
            raise Flaw("unknown_sheet", name=quoted(kind))
        return self._structurer(cls)(fields, cls)

    def _unstructurer(self, cls: type) -> _Write:
        if cls not in self._unstructurers:
            hooks: dict[str, Any] = {
                field.name: override(
                    omit_if_default=field.default in (None, (), ""),
                    unstruct_hook=self._writer_for(outline_of(field.type)),
                )
                for field in fields_of(cls)
            }
            self._unstructurers[cls] = make_dict_unstructure_fn(cls, self._converter, **hooks)
        return self._unstructurers[cls]

    def _writer_for(self, outline: Outline) -> _Write:
        match outline.kind:
            case "union" if all(each.kind == "record" for each in outline.parts):
                return self.write
            case "union":
                write = self._writer_for(outline.options[0])
                return identity if write is identity else lambda value: None if value is None else write(value)
            case "list":
                item = self._writer_for(outline.parts[0])
                return list if item is identity else lambda value: [item(each) for each in value]
            case "table" if outline.parts[1].base is Any:
                return _copy_json
            case "table":
                entry = self._writer_for(outline.parts[1])
                return lambda value: {key: entry(each) for key, each in value.items()}
            case "record":
                return self.write if outline.base is Sheet else self._unstructurer(outline.base)
        return identity


def _copy_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy_json(each) for key, each in value.items()}
    return [_copy_json(each) for each in value] if isinstance(value, list) else value

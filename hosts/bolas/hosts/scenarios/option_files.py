"""Options from outside a scenario: files such as a group's `library`, gathered into one table, and `KEY=VALUE`."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from bolas.encounter.codec.written import Reader, split_table
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.marks import Id
from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import half_width, normal_name
from bolas.hosts.files.source import E, Source

TableLoader = Callable[[str], tuple[object, Source]]
"""Returns what a named file holds, with the source that places its errors."""


def gather_option(
    ruleset: Ruleset[Any], key: str, given: object, load: TableLoader | None, reader: Reader, sources: dict[str, Source]
) -> Json:
    """Read a table, a file's name, or a list of either. No name may be defined twice.

    It notes in `sources` the file of each entry, by its place among the options.
    """
    annotation: Any = next(field.type for field in fields_of(ruleset.options) if field.name == key)
    gathered: Json = {}
    read_new = partial(_read_new, annotation, gathered)
    for each in given if isinstance(given, list | tuple) else [given]:
        if not isinstance(each, str):
            gathered |= reader.within(key, read_new, each)
            continue
        if load is None:
            raise InvalidInput("no_library_files").at(key)
        document, source = load(reader.read(Id, each, key))
        earlier = len(reader.warnings)
        try:
            table = read_new(document, reader)
        except InvalidInput as error:
            raise source.locate(error) from None
        gathered |= table
        sources |= {f"{key}.{name}": source for name in table}
        for warning in reader.warnings[earlier:]:
            source.locate(warning)
    return gathered


def with_settings(ruleset: Ruleset[Any], options: Any, settings: Iterable[str]) -> Any:
    """Return options with each `KEY=VALUE` set. The others stay as they are, even where a log wrote them."""
    table = ruleset.codec.write(options)
    for setting in settings:
        key, equals, value = (each.strip() for each in half_width(setting).partition("="))
        if not equals:
            raise InvalidInput("not_a_setting", text=setting[:100])
        known, new = split_table({key: {"true": True, "false": False}.get(value.lower(), value)}, tuple(table))
        table |= known | new
    return ruleset.reader(as_logged=True).read(ruleset.options, table)


def in_its_file(error: E, sources: Mapping[str, Source]) -> E:
    """Place what is found in an option only later, beside the cast, in the file that it came from."""
    for place in (each for each in sources if f"{error.place}.".startswith(f"{each}.")):
        error.place = error.place.partition(".")[2]
        return sources[place].locate(error)
    return error


def _read_new(annotation: Any, gathered: Json, document: object, reader: Reader) -> Mapping[str, Any]:
    table: Mapping[str, Any] = reader.read(annotation, document) or {}
    taken = set(map(normal_name, gathered))
    for name in (name for name in table if normal_name(name) in taken):
        raise InvalidInput("duplicate_id", name=name).at(name)
    return table

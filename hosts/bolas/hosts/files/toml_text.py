"""Writes a combatant, or any other table, as TOML, laid out as a person would."""

from collections.abc import Collection, Mapping
from typing import Any

_WIDEST_TABLE = 120


def combatant_toml(table: Mapping[str, Any]) -> str:
    """Return a `[[combatant]]` block to paste into a scenario or append to one. It ends with a line end."""
    return toml_block("[[combatant]]", table)


def toml_block(header: str, table: Mapping[str, Any], spread: Collection[str] = ()) -> str:
    """Return a table under its header, if it has one.

    Each key takes one line, and a list of tables, a long table or one to `spread` a line for each entry. A value that
    is None is left out. Control characters are written as escapes, so the text is safe to print.
    """
    lines = [header] if header else []
    for key, value in _present(table):
        if isinstance(value, list | tuple) and any(isinstance(each, Mapping) for each in value):
            lines += [f"{toml_key(key)} = [", *(f"  {_inline(each)}," for each in value if each is not None), "]"]
        elif key in spread:
            for inner, each in _present(value):
                place = f"{toml_key(key)}.{toml_key(inner)}"
                is_long = isinstance(each, Mapping) and len(place + _inline(each)) > _WIDEST_TABLE
                parts = {f"{place}.{toml_key(k)}": v for k, v in _present(each)} if is_long else {place: each}
                lines += (f"{path} = {_inline(part)}" for path, part in parts.items())
        elif isinstance(value, Mapping) and len(_inline(value)) > _WIDEST_TABLE:
            lines += (f"{toml_key(key)}.{toml_key(inner)} = {_inline(each)}" for inner, each in _present(value))
        else:
            lines.append(f"{toml_key(key)} = {_inline(value)}")
    return "".join("".join(map(_escaped, line)) + "\n" for line in lines)


def _present(table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in table.items() if value is not None]


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {_inline(each)}" for key, each in _present(value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_inline(each) for each in value if each is not None)}]"
    return _pair("key", value).removeprefix("key = ")


def toml_key(key: str) -> str:
    return _pair(key, 0).removesuffix(" = 0")


def _pair(key: str, scalar: object) -> str:
    import tomli_w

    return tomli_w.dumps({key: scalar}).removesuffix("\n")


def _escaped(character: str) -> str:
    if character.isprintable() or character == "\u3000":
        return character
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"

"""Writes a combatant as TOML, laid out as a person would."""

from collections.abc import Mapping
from typing import Any

_WIDEST_TABLE = 120


def combatant_toml(table: Mapping[str, Any]) -> str:
    """Return a `[[combatant]]` block to paste into a scenario or append to one. It ends with a line end.

    Each key takes one line, and a list of tables or a long table one line for each entry. A key whose value is None is
    left out. Control characters are written as escapes, so the text is safe to print.
    """
    lines = ["[[combatant]]"]
    for key, value in _present(table):
        if isinstance(value, list | tuple) and any(isinstance(each, Mapping) for each in value):
            lines += [f"{_key(key)} = [", *(f"  {_inline(each)}," for each in value), "]"]
        elif isinstance(value, Mapping) and len(_inline(value)) > _WIDEST_TABLE:
            lines += (f"{_key(key)}.{_key(inner)} = {_inline(each)}" for inner, each in _present(value))
        else:
            lines.append(f"{_key(key)} = {_inline(value)}")
    return "".join("".join(map(_escaped, line)) + "\n" for line in lines)


def _present(table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in table.items() if value is not None]


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in _present(value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return _pair("key", value).removeprefix("key = ")


def _key(key: str) -> str:
    return _pair(key, 0).removesuffix(" = 0")


def _pair(key: str, scalar: object) -> str:
    import tomli_w

    return tomli_w.dumps({key: scalar}).removesuffix("\n")


def _escaped(character: str) -> str:
    if character.isprintable() or character == "\u3000":
        return character
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"

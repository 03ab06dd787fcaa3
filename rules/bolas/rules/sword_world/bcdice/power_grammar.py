"""Reads a `K` command: as it is typed, and as a result line echoes it."""

import re
from typing import Any

from bolas.rules.sword_world.bcdice.arithmetic import Dialect, NotACommand, Scanner, fold_parentheses, value_of
from bolas.rules.sword_world.bcdice.power_roll import PowerRoll, held
from bolas.rules.sword_world.decisions.rolls.power_table import NO_CRITICAL

_USUAL_CRITICAL = 10
_SCALES = {"H": "/2", "OH": "*1.5", "DB": "*2"}
_OPTIONS = ("@", "[", "$~+", "$", "#", "R", "AD", "GF", "SF", "TF", "SZ", *_SCALES)
_ONLY_2_5 = {"$~+", "#", "AD", "SZ", "OH", "DB"}
_OPERAND_FIELDS = {"@": "critical", "[": "critical", "#": "every_shift", "R": "power_step", "AD": "critical_damage"}
# Options that exclude one another. Any other option excludes only itself.
_SLOTS = {"[": "@", "$~+": "$", "SF": "GF", "TF": "GF", "OH": "H", "DB": "H"}

_ECHO = re.compile(r"KeyNo\.(?P<power>\d+)(?P<options>(?:[a-z]+\[[~+\d-]+\]|gf)*+)(?P<modifier>[+-]\d+)?")
_ECHOED_OPTION = re.compile(r"(c|m|r|ad|sf|tf|sz|a)\[([~+\d-]+)\]")
_TYPED = {"c": "@", "m": "$", "a": "#"}
_SCALED_WORKING = re.compile(r"(?:\(.*\)|\d+)(?P<scale>/2|\*1\.5|\*2)(?P<after>[+-]\d+)?")


def read_power_roll(command: str, *, is_2_5: bool) -> PowerRoll:
    """Read an upper-case `K` command of one edition."""
    scanner = Scanner(fold_parentheses(command), Dialect(rounds_up=True, letters=()))
    prefix = scanner.take(*_SCALES)
    scanner.expect("K")
    fields: dict[str, Any] = {"power": scanner.number()}
    used: dict[str, str] = {}
    while not scanner.finished:
        option = "+" if scanner.sees("+", "-") else scanner.expect(*_OPTIONS)
        slot = _SLOTS.get(option, option)
        if slot in used:
            raise NotACommand
        used[slot] = option
        fields |= _read_option(option, scanner)
    if prefix and used.setdefault("H", prefix) != prefix:
        raise NotACommand
    if not is_2_5 and _ONLY_2_5.intersection(used.values()):
        raise NotACommand
    scale = used.get("H", "")
    fields.setdefault("critical", NO_CRITICAL if scale in ("H", "OH") else _USUAL_CRITICAL)
    return PowerRoll(**fields, scale=_SCALES.get(scale, ""))


def _read_option(option: str, scanner: Scanner) -> dict[str, int]:
    if option in _OPERAND_FIELDS:
        value = value_of(scanner.operand())
        if option == "[":
            scanner.expect("]")
        return {_OPERAND_FIELDS[option]: value}
    match option:
        case "+":
            return {"modifier": scanner.modifier()}
        case "$" if not scanner.sees("+", "-"):
            return {"first_roll": scanner.number()}
        case "$":
            return {"first_shift": (-1 if scanner.expect("+", "-") == "-" else 1) * scanner.number()}
        case "$~+":
            return {"low_first_shift": scanner.number()}
        case "GF":
            return {"one_die_doubled": True}
        case "SF" | "TF":
            return {"fixed_die" if option == "SF" else "first_fixed_die": held(scanner.number(), 1, 6)}
        case "SZ":
            return {"zero_up_to": scanner.number()}
    return {"after_scale": value_of(scanner.operand()) if scanner.sees_operand() else 0}


def read_echo(echo: str, working: str) -> PowerRoll:
    """Read the command behind a result line. Halving and its like show only in the line's `working`."""
    parts = _ECHO.fullmatch(echo)
    if not parts:
        raise NotACommand
    command = f"K{parts['power']}{parts['modifier'] or ''}"
    command += _ECHOED_OPTION.sub(lambda option: _TYPED.get(option[1], option[1]) + option[2], parts["options"])
    if "@" not in command:
        command += f"@{NO_CRITICAL}"
    if scaled := _SCALED_WORKING.fullmatch(working):
        command += next(word for word, scale in _SCALES.items() if scale == scaled["scale"]) + (scaled["after"] or "")
    return read_power_roll(command.upper(), is_2_5=True)

"""Tells which of the pinned lines today's lines break. Accepting more than before breaks none."""

import re


class Required(str):
    """The line of an argument or key that must be given. `owner` is the line of what takes it."""

    def __new__(cls, line, owner):
        self = super().__new__(cls, line)
        self.owner = owner
        return self


def _also_kept(line, lines):
    """Yield the stricter promises that a line keeps as well as its own."""
    yield line.removesuffix("?")
    if argument := re.fullmatch(r"(python \S+)\((\w+): (\w+)( = .*)?\)", line):
        name, place, parameter, default = argument.groups("")
        yield from (f"{name}({at}: {parameter}{end})" for at in (place, "keyword") for end in (default, ""))
    elif (shape := line.partition(": "))[1] and f"{shape[0]}?" in lines:
        # An optional field is left out where a required one is null.
        yield f"{line}|null"


def _is_now_free_text(line, lines):
    key, is_value, _ = line.partition(' = "')
    return bool(is_value) and f"{key}: string" in lines


def broken(pinned, lines):
    """Return the pinned lines that no longer hold, and each new demand on something that was already promised."""
    kept = {each for line in lines for each in (line, *_also_kept(line, lines))}
    lost = {line for line in pinned - kept if not _is_now_free_text(line, lines)}
    demands = {
        line for line in lines - pinned if isinstance(line, Required) and {line.owner, f"{line.owner}?"} & pinned
    }
    return sorted(lost) + sorted(f"newly required: {line}" for line in demands)

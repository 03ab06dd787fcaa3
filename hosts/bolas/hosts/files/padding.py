"""Takes long runs of blank and comment lines out of TOML, whose parser would spend a microsecond on each."""

import re

from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.files.oversize import QUOTED

# A comment with a control character in it is the parser's to refuse.
_IDLE_LINE = r"[ \t]*+(?:#[^\x00-\x08\n-\x1f\x7f]*+)?\n"
_SHORTEST_RUN = 16
_RUN_STARTS = rf"(?:{_IDLE_LINE}){{{_SHORTEST_RUN}}}"
_ANY_RUN = re.compile(rf"\n{_RUN_STARTS}")
_NEXT_RUN = re.compile(rf"""(?:[^"'#\n]++|{QUOTED}|\n(?!{_RUN_STARTS}))*+\n((?:\n++|{_IDLE_LINE})++)""")
_LINE_IN_CAUSE = re.compile(r"(?<=\(at line )[0-9]+")


class Unpadded:
    """A `text` without its long idle runs. Lines within a string stay."""

    def __init__(self, padded: str) -> None:
        self._padded = padded
        self._runs: list[tuple[int, int]] = []
        kept, position = [], 0
        if _ANY_RUN.search(padded):
            while found := _NEXT_RUN.match(padded, position):
                self._runs.append(found.span(1))
                kept.append(padded[position : found.start(1)])
                position = found.end()
        self.text = "".join([*kept, padded[position:]])

    def renumber(self, error: InvalidInput) -> InvalidInput:
        """Make an error about `text` name the line as the file has it."""
        details = error.details
        if isinstance(line := details.get("line"), int):
            details["line"] = self._line_in_file(line)
        if isinstance(cause := details.get("cause"), str):
            details["cause"] = _LINE_IN_CAUSE.sub(lambda line: str(self._line_in_file(int(line[0]))), cause)
        return error

    def _line_in_file(self, line: int) -> int:
        passed = position = 0
        for start, end in self._runs:
            passed += self._padded.count("\n", position, start)
            if passed >= line:
                break
            idle = self._padded.count("\n", start, end)
            line, passed, position = line + idle, passed + idle, end
        return line

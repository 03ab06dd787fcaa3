"""The audit: reads a log once, in flat memory, and checks its hash chain, its machines, its rulings and its dice."""

from collections.abc import Iterator

from bolas.encounter.errors import LogError
from bolas.encounter.log import Head
from bolas.encounter.opening import read_sheets
from bolas.replay import log_format
from bolas.replay.findings import AuditReport, Finding
from bolas.replay.rulings import Rulings, as_error
from bolas.replay.stores.lines import LineStore

MOST_FINDINGS = 1_000
_NOT_OURS_TO_JUDGE = ("log_too_new", "log_ruleset_too_new")


def audit(store: LineStore, head_hash: str | None = None) -> AuditReport:
    """Check a log. With `head_hash`, also check that it ends with the line that has that hash.

    Damage and forgery are findings. `LogError` is raised only for what cannot be judged: a store that cannot be read,
    something that is not a log, a newer format, or a ruleset that is not installed.
    """
    return _Audit(store, None if head_hash is None else head_hash.strip().lower()).run()


class _Audit:
    def __init__(self, store: LineStore, wanted_hash: str | None) -> None:
        self._store = store
        self._wanted_hash = wanted_hash
        self._wanted_line: int | None = None
        self._findings: list[Finding] = []
        self._line = 0
        self._hash = ""
        self._version = log_format.FORMAT
        self._head: Head | None = None
        self._rulings: Rulings | None = None

    def run(self) -> AuditReport:
        lines = self._store.lines()
        self._check_head(self._store.first_line(lines))
        reached_end = self._check_entries(lines)
        rulings = self._rulings
        if rulings is not None and not rulings.broken:
            rulings.judge_action()
        if reached_end:
            self._check_ending()
        return AuditReport(
            findings=tuple(sorted(self._findings, key=lambda each: (each.line, each.seq or 0))),
            overrides=tuple(rulings.overrides if rulings else ()),
            undos=tuple(rulings.undos if rulings else ()),
            head=self._head,
            head_hash=self._hash,
            sheets=tuple(rulings.sheets if rulings else ()),
            seq=rulings.fold.seq if rulings else 0,
            complete=reached_end and rulings is not None and not rulings.broken,
            dice=dict(rulings.dice if rulings else {}),
        )

    def _check_head(self, line: bytes) -> None:
        sealed = self._check_link(line, 1)
        try:
            fields = log_format.parse_line(line)
            self._version = log_format.format_of(fields)
            head = self._head = log_format.read_head(log_format.upcast(fields, self._version))
            self._rulings = Rulings(head, self._findings.append)
            read_sheets(head.ruleset, head.sheets, head.ruleset.reader(as_logged=True))
        except Exception as fault:
            error = as_error(fault)
            if error.code in (*_NOT_OURS_TO_JUDGE, "not_a_log") or (sealed and error.code == "unknown_ruleset"):
                raise error.in_file(self._store.name) from None
            self._findings.append(Finding(code="bad_head", line=self._line, cause=error))

    def _check_entries(self, lines: Iterator[bytes]) -> bool:
        """Check every line after the head, and tell whether the last was reached."""
        try:
            for number, line in enumerate(lines, 2):
                if len(self._findings) >= MOST_FINDINGS:
                    self._findings.append(Finding(code="too_many", line=self._line, details={"limit": MOST_FINDINGS}))
                    return False
                self._check_link(line, number)
                self._check_entry(line)
        except LogError as error:
            if error.code != "limit_line":
                raise
            error.file = ""
            self._findings.append(Finding(code="damaged_line", line=self._line + 1, cause=error))
            return False
        return True

    def _check_link(self, line: bytes, number: int) -> bool:
        self._line = number + self._store.blank_lines
        follows = log_format.follows(line, self._hash)
        if not follows:
            self._findings.append(Finding(code="bad_hash", line=self._line))
        self._hash = log_format.stored_hash(line)
        if self._hash == self._wanted_hash:
            self._wanted_line = self._line
        return follows

    def _check_entry(self, line: bytes) -> None:
        rulings = self._rulings
        if self._head is None or rulings is None:
            return
        try:
            fields = log_format.upcast(log_format.parse_line(line), self._version)
            events = log_format.read_entry(fields, self._head.ruleset.codec).events
        except Exception as error:
            if not rulings.broken:
                rulings.judge_action()
            rulings.broken = True
            self._findings.append(Finding(code="damaged_line", line=self._line, cause=as_error(error)))
            return
        for event in events:
            if not rulings.broken and len(self._findings) < MOST_FINDINGS:
                rulings.take(event, self._line)
            else:
                rulings.broken = True

    def _check_ending(self) -> None:
        if self._store.torn:
            details = {"bytes": len(self._store.torn)}
            self._findings.append(Finding(code="torn_line", line=self._line + 1, details=details))
        if self._wanted_hash not in (None, self._hash):
            code = "head_not_found" if self._wanted_line is None else "head_passed"
            hashes = {"wanted": self._wanted_hash, "found": self._hash}
            self._findings.append(Finding(code=code, line=self._wanted_line or self._line, details=hashes))

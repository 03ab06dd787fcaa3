"""The audit: reads a log once, in flat memory, and checks its hash chain, its machines, its rulings and its dice."""

from collections.abc import Iterator

from bolas.encounter.model.values import changed
from bolas.encounter.record.log import Entry, Head, Store
from bolas.encounter.record.opening import read_sheets
from bolas.encounter.text.errors import LogError
from bolas.replay.audit.findings import AuditReport, Finding, whole_view
from bolas.replay.audit.rulings import Rulings, as_error
from bolas.replay.stores import log_format
from bolas.replay.stores.definitions import Definitions
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.resealed import as_lines

MOST_FINDINGS = 1_000
_NOT_OURS_TO_JUDGE = ("log_too_new", "log_ruleset_too_new")


def audit(store: Store, head_hash: str | None = None, *, opening: str | None = None) -> AuditReport:
    """Check a log. With `head_hash`, also check the hash of its last line, and with `opening` that of its seed's.

    Damage and forgery are findings. `LogError` is raised only for what cannot be judged: a store that cannot be read,
    something that is not a log, a newer format or ruleset, or a ruleset that is not installed.
    """
    wanted = (None if each is None else each.strip().lower() for each in (head_hash, opening))
    return changed(_Audit(as_lines(store), *wanted).run(), chained=isinstance(store, LineStore))


def audit_and_keep(store: LineStore) -> tuple[AuditReport, list[Entry]]:
    """Check a log, and return with the report the entries that could be read, for whoever would read them next."""
    checking = _Audit(store, None, None)
    checking.kept = []
    return checking.run(), checking.kept


class _Audit:
    kept: list[Entry] | None = None

    def __init__(self, store: LineStore, wanted_hash: str | None, wanted_opening: str | None) -> None:
        self._store = store
        self._wanted_hash = wanted_hash
        self._wanted_opening = wanted_opening
        self._wanted_line: int | None = None
        self._findings: list[Finding] = []
        # The hash of each line that holds a seed.
        self._openings: list[str] = []
        self._line = 0
        self._hash = ""
        # The hash of the last line that has one: what a damaged line ends in is not fit to be shown.
        self._last_hash = ""
        self._is_whole = True
        self._definitions = Definitions()
        self._head: Head | None = None
        self._rulings: Rulings | None = None

    def run(self) -> AuditReport:
        lines = self._store.lines()
        first = self._store.first_line(lines)
        head_line = 1 + self._store.blank_lines
        self._openings.append(log_format.due_hash(first, ""))
        self._check_head(first, head_line)
        reached_end = self._check_entries(lines)
        opening = self._openings[-1]
        if self._wanted_opening not in (None, *self._openings):
            hashes = {"wanted": self._wanted_opening, "found": opening}
            self._findings.append(Finding(code="wrong_opening", line=head_line, details=hashes))
        rulings = self._rulings
        if rulings is not None and not rulings.broken:
            rulings.judge_action()
        if reached_end:
            self._check_ending()
        complete = reached_end and rulings is not None and not rulings.broken
        head, joins = self._head, tuple(rulings.joins if rulings else ())
        if head is not None and rulings is not None:
            self._check_marks(head, head_line, rulings.fold.seq if complete else None)
        view = None if head is None else whole_view(head, joins)
        findings = sorted(self._findings, key=lambda each: (each.line, each.seq or 0))
        return AuditReport(
            findings=tuple(changed(each, view=view) for each in findings),
            overrides=tuple(rulings.overrides if rulings else ()),
            undos=tuple(rulings.undos if rulings else ()),
            notices=tuple(rulings.dice.notices if rulings else ()),
            state=rulings.fold.state if rulings else None,
            head=head,
            head_hash=self._last_hash,
            opening=opening,
            sheets=() if head is None else (*head.sheets, *(each.sheet for each in joins)),
            joins=joins,
            seq=rulings.fold.seq if rulings else 0,
            complete=complete,
            dice=dict(rulings.dice.counts if rulings else {}),
        )

    def _check_head(self, line: bytes, number: int) -> None:
        sealed = self._check_link(line, number)
        try:
            fields = log_format.parse_line(line)
            self._definitions = log_format.definitions_for(fields)
            head = self._head = log_format.read_head(fields, self._definitions)
            self._rulings = Rulings(head, self._findings.append)
            read_sheets(head.ruleset, head.sheets, head.ruleset.reader(as_logged=True))
        except Exception as fault:
            error = as_error(fault)
            if error.code in (*_NOT_OURS_TO_JUDGE, "not_a_log") or (sealed and error.code == "unknown_ruleset"):
                raise error.in_file(self._store.name) from None
            self._findings.append(Finding(code="bad_head", line=self._line, cause=error))

    def _check_marks(self, head: Head, line: int, last: int | None) -> None:
        """Check the events up to which the head asks for trust. A log is made with them, so it must reach them."""
        for code, mark in (("bad_fork", head.forked_at), ("bad_script_end", head.scripted_until or 0)):
            if mark < 0 or (last is not None and mark > last):
                self._findings.append(Finding(code=code, line=line, details={"mark": mark}))

    def _check_entries(self, lines: Iterator[bytes]) -> bool:
        """Check every line after the head, and tell whether the last was reached."""
        try:
            for number, line in self._untorn(lines):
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

    def _untorn(self, lines: Iterator[bytes]) -> Iterator[tuple[int, bytes]]:
        """Yield each line with its number, but for a last one that was torn and has since been given a line end."""
        suspect: list[tuple[int, bytes]] = []
        try:
            for number, line in enumerate(lines, 2):
                yield from suspect
                suspect = [(number + self._store.blank_lines, line)]
                if not log_format.looks_cut_short(line):
                    yield suspect.pop()
        except LogError:
            yield from suspect
            raise
        if suspect and self._is_whole and not self._store.torn:
            self._find_torn(*suspect.pop())
        yield from suspect

    def _find_torn(self, number: int, line: bytes) -> None:
        details = {"bytes": len(line), "repair": "delete" if self._is_whole else None}
        self._findings.append(Finding(code="torn_line", line=number, details=details))

    def _check_link(self, line: bytes, number: int) -> bool:
        self._line = number
        follows = log_format.follows(line, self._hash)
        if not follows:
            self._is_whole = False
            self._findings.append(Finding(code="bad_hash", line=self._line))
        self._hash = log_format.stored_hash(line)
        self._last_hash = self._hash if log_format.ends_in_hash(line) else self._last_hash
        if self._hash == self._wanted_hash:
            self._wanted_line = self._line
        return follows

    def _check_entry(self, line: bytes) -> None:
        rulings = self._rulings
        if self._head is None or rulings is None:
            return
        try:
            entry = log_format.read_entry(log_format.parse_line(line), self._head.ruleset, self._definitions)
        except Exception as error:
            if not rulings.broken:
                rulings.judge_action()
            rulings.broken, self._is_whole = True, False
            self._findings.append(Finding(code="damaged_line", line=self._line, cause=as_error(error)))
            return
        if self.kept is not None:
            self.kept.append(entry)
        if entry.holds_seed and self._is_whole:
            self._openings.append(self._hash)
        for event in entry.events:
            if not rulings.broken and len(self._findings) < MOST_FINDINGS:
                rulings.take(event, self._line)
            else:
                rulings.broken = True

    def _check_ending(self) -> None:
        if self._store.torn:
            self._find_torn(self._line + 1, self._store.torn)
        if self._wanted_hash not in (None, self._last_hash):
            code = "head_not_found" if self._wanted_line is None else "head_passed"
            hashes = {"wanted": self._wanted_hash, "found": self._last_hash}
            self._findings.append(Finding(code=code, line=self._wanted_line or self._line, details=hashes))

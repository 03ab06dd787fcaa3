"""Checks a stream of events against the machines, the rules and the seed.

The state follows the log, not the rules, so one wrong ruling is one finding and what comes after is judged from it.
A forged log can hold anything, so here any exception at all is a finding.
"""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any

from bolas.encounter.answers import Answers, Roll
from bolas.encounter.commands import Command, GmCommand, Start
from bolas.encounter.dice import seeded_face
from bolas.encounter.errors import BolasError, IllegalTransition, LogError, Refused
from bolas.encounter.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantJoined,
    DiceRolled,
    Event,
    Prompted,
)
from bolas.encounter.fold import Fold, PlayedAction
from bolas.encounter.log import Head
from bolas.encounter.referee import Referee
from bolas.encounter.resolution import Diverged
from bolas.encounter.values import changed
from bolas.replay.findings import Finding, GmAction

# A roll that is cut out or put in moves every later seeded die by a few places.
_SHIFTS = range(-24, 25)


class _NoMoreDice(Answers):
    """Answers nothing, but lets an optional roll go unmade, as a script without a seed does."""

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        return ((), "scripted") if optional else None


class Rulings:
    """Takes a log's events in order and passes each finding to `report`. `broken` is set once the fold cannot go on."""

    def __init__(self, head: Head, report: Callable[[Finding], None]) -> None:
        self.fold = Fold(head)
        self.broken = False
        self.sheets = list(head.sheets)
        self.overrides: list[GmAction] = []
        self.undos: list[ActionUndone | ActionRedone | ActionVoided] = []
        self.dice: Counter[str] = Counter()
        self._head = head
        self._report = report
        self._gm_commands = {do for do, rule in head.ruleset.all_rules.items() if issubclass(rule.command, GmCommand)}
        # The line of each event that has come since an action was last judged.
        self._lines: deque[tuple[int, int]] = deque()
        self._faulted: set[int] = set()
        self._shifts: list[int] = []

    def take(self, event: Event, line: int) -> None:
        """Check the next event. An action is judged when it is over, or set aside."""
        fold = self.fold
        if isinstance(event, ActionBegan | ActionUndone | ActionRedone | ActionVoided):
            self.judge_action()
        if event.seq != fold.seq + 1:
            self._find("bad_sequence", line, event, details={"due": fold.seq + 1})
            fold.seq = event.seq - 1
        if isinstance(event, DiceRolled):
            self._check_dice(event, line)
        elif isinstance(event, ActionVoided) and fold.state.prompt is None:
            self._find("illegal_action", line, event, cause=Refused("nothing_to_void"))
        try:
            fold.apply(event)
        except Exception as error:
            self.judge_action(cut_short=True)
            code = "illegal_transition" if isinstance(error, IllegalTransition) else "impossible_event"
            self._find(code, line, event, cause=as_error(error))
            self.broken = True
            return
        if isinstance(event, ActionUndone | ActionRedone | ActionVoided):
            self.undos.append(event)
            return
        self._lines.append((event.seq, line))
        if isinstance(event, CombatantJoined):
            self.sheets.append(event.sheet)
        elif isinstance(event, ActionBegan) and str(event.command.get("do")) in self._gm_commands:
            command = self._read_command(event)
            if isinstance(command, GmCommand):
                self.overrides.append(GmAction(event.seq, command))

    def judge_action(self, *, cut_short: bool = False) -> None:
        """Run the latest action again, if it has events that are not yet judged."""
        action = self.fold.played[-1]
        if self._lines and action.seq not in self._faulted and not self._agrees(action, cut_short):
            self._faulted.add(action.seq)
        self._lines.clear()

    def _agrees(self, action: PlayedAction, cut_short: bool) -> bool:
        began, last = action.events[0], action.events[-1]
        may_skip = self.fold.state.prompt is None and (self._head.seed is None or action.seq <= self._head.forked_at)
        referee = Referee(self._head.ruleset, action.before, last.seq, _NoMoreDice() if may_skip else Answers())
        try:
            _check_may_begin(action)
            referee.rerun(action.before, action.events)
        except Diverged as fault:
            code = "extra_event" if fault.expected is None else "wrong_ruling"
            if isinstance(fault.expected, Prompted) and not isinstance(fault.logged, DiceRolled | Prompted):
                code = "skipped_roll" if fault.expected.dice else "skipped_choice"
            self._find(code, self._line_of(fault.logged or last), fault.logged, fault.expected)
        except Exception as error:
            command = self._read_command(began)
            self._find("illegal_action", self._line_of(began), began, cause=as_error(error), command=command)
        else:
            if not referee.events or cut_short:
                return True
            expected = self._head.ruleset.codec.write(referee.events[0])
            self._report(Finding(code="missing_event", line=self._line_of(last), seq=last.seq, expected=expected))
        return False

    def _check_dice(self, roll: DiceRolled, line: int) -> None:
        inherited = roll.source == "seeded" and roll.seq <= self._head.forked_at
        self.dice["inherited" if inherited else roll.source] += len(roll.faces)
        if roll.source == "typed" and self.fold.state.prompt is None:
            self._find("unasked_dice", line, roll)
        if roll.source != "seeded" or inherited:
            return
        seed = self._head.seed
        if seed is None:
            self._find("no_seed", line, roll)
            return

        def drawn(shift: int) -> tuple[int, ...]:
            first = self.fold.dice_used + shift
            return tuple(seeded_face(seed, first + number) for number in range(len(roll.faces)))

        # Once one roll is reported, the later ones that are only out of place by as much are the same fault.
        shifts = [shift for shift in self._shifts or [0] if drawn(shift) == roll.faces]
        if not shifts:
            self._find("wrong_dice", line, roll, changed(roll, faces=drawn(0)))
            shifts = [shift for shift in _SHIFTS if not shift or drawn(shift) == roll.faces]
        self._shifts = shifts

    def _read_command(self, began: Event) -> Command | None:
        try:
            return self._head.ruleset.read_command(began.command) if isinstance(began, ActionBegan) else None
        except Exception:
            return None

    def _line_of(self, event: Event) -> int:
        return next((line for seq, line in self._lines if seq == event.seq), self._lines[0][1])

    def _find(self, code: str, line: int, logged: Event | None, expected: Event | None = None, **more: Any) -> None:
        seq = None if logged is None else logged.seq
        write = self._head.ruleset.codec.write
        found = None if logged is None else write(logged)
        due = None if expected is None else write(changed(expected, seq=seq or 0))
        self._report(Finding(code=code, line=line, seq=seq, logged=found, expected=due, **more))


def as_error(error: Exception) -> BolasError:
    """Return what went wrong as an error that has words, and holds on to no frame."""
    if isinstance(error, BolasError):
        return error.with_traceback(None)
    return LogError("log_bad_value", cause=repr(error)[:200])


def _check_may_begin(action: PlayedAction) -> None:
    """Refuse what the front door would, before any rule is asked."""
    prompt, began = action.before.prompt, action.events[0]
    if prompt is not None:
        raise Refused("prompt_open", who=prompt.who, prompt=prompt.seq)
    if isinstance(began, ActionBegan) and not action.before.round and began.command.get("do") != Start.do:
        raise Refused("not_started")

"""Checks a stream of events against the machines, the rules and the seed.

The state follows the log, not the rules, so one wrong ruling is one finding and what comes after is judged from it.
A forged log can hold anything, so here any exception at all is a finding.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from bolas.encounter.codec.flaws import Flaw
from bolas.encounter.model.commands import GmCommand, Start
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    CombatantJoined,
    DiceRolled,
    Event,
    Notice,
    Prompted,
)
from bolas.encounter.model.reads import Dependencies
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, changed
from bolas.encounter.model.versions import is_same_in
from bolas.encounter.play.referee import Referee
from bolas.encounter.play.resolution import Diverged
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.record.fold import Fold
from bolas.encounter.record.log import Head
from bolas.encounter.text.errors import BolasError, IllegalTransition, LogError, Refused
from bolas.replay.audit.dice import DiceCheck
from bolas.replay.audit.findings import KNOCK_ON, OUT_OF_STEP, Finding, GmAction
from bolas.replay.audit.knock_ons import CorrectedStates, LoggedAnswers
from bolas.replay.audit.wording import command_of


class Rulings:
    """Takes a log's events in order and passes each finding to `report`. `broken` is set once the fold cannot go on."""

    def __init__(self, head: Head, report: Callable[[Finding], None]) -> None:
        self.fold = Fold(head)
        self.broken = False
        self.joins: list[CombatantJoined] = []
        self.overrides: list[GmAction] = []
        self.undos: list[ActionUndone | ActionRedone | ActionVoided] = []
        self.dice = DiceCheck(head, self.fold)
        self._head = head
        self._report = report
        # Older logs may have worded their hints otherwise, and so may the log that a fork was made from.
        self._strict_after = head.forked_at if head.is_strict else inf
        self._gm_commands = {do for do, rule in head.ruleset.all_rules.items() if issubclass(rule.command, GmCommand)}
        # The line of each event that has come since an action was last judged.
        self._lines: deque[tuple[int, int]] = deque()
        self._folded: dict[int, State[Any]] = {}
        self._faults: dict[int, Finding] = {}
        self._machines = Dependencies()
        self._states = CorrectedStates(head.ruleset, self.fold)
        # The number that the last misnumbered event should have had, and the one that it has.
        self._misnumbered: tuple[int, int] | None = None

    def take(self, event: Event, line: int) -> None:
        """Check the next event. An action is judged when it is over, or set aside."""
        fold = self.fold
        if isinstance(event, ActionBegan | ActionUndone | ActionRedone | ActionVoided):
            self.judge_action()
        if event.seq != fold.seq + 1:
            self._renumber(event, line)
        if fault := self.dice.fault_in(event, line):
            self._report(self._finding(fault[0], line, event, fault[1]))
        elif isinstance(event, ActionVoided) and fold.state.prompt is None:
            self._report(self._finding("illegal_action", line, event, cause=Refused("nothing_to_void")))
        try:
            fold.apply(event)
        except Exception as error:
            self._break_at(event, line, error)
            return
        if isinstance(event, ActionUndone | ActionRedone | ActionVoided):
            self.undos.append(event)
            return
        if isinstance(event, Notice):
            return
        self._lines.append((event.seq, line))
        self._folded[id(event)] = fold.state
        if isinstance(event, CombatantJoined):
            self.joins.append(event)
        elif isinstance(event, ActionBegan) and str(event.command.get("do")) in self._gm_commands:
            command = command_of(self._head.ruleset, event)
            if isinstance(command, GmCommand):
                self.overrides.append(GmAction(event.seq, command))

    def judge_action(self, *, cut_short: bool = False) -> None:
        """Run the latest action again, if it has events that are not yet judged."""
        if not self._lines:
            return
        action = self.fold.played[-1]
        fault = self._fault_from(action.before, cut_short)
        if fault is None:
            self._states.follow(self._states.before_action())
        else:
            fault = self._weigh(fault, cut_short)
        if not cut_short and self.fold.state.prompt is None:
            fault = self._with_inconsistent_machine(fault)
        if fault is not None:
            earlier = self._faults.get(action.seq)
            if earlier is None or (earlier.code == KNOCK_ON and fault.code != KNOCK_ON):
                self._faults[action.seq] = fault
                self._report(fault)
        self._lines.clear()
        self._folded.clear()

    def _with_inconsistent_machine(self, fault: Finding | None) -> Finding | None:
        """Name any machine that the latest action left inconsistent: in its fault, so that one fault is one finding."""
        action = self.fold.played[-1]
        machine = _newly_inconsistent(self._head.ruleset, action.before, [*self._machines.affected(self.fold.state)])
        if machine is None:
            return fault
        last = action.events[-1]
        fault = fault or Finding(code=OUT_OF_STEP, line=self._line_of(last), seq=last.seq)
        return changed(fault, details={**fault.details, OUT_OF_STEP: machine})

    def _weigh(self, fault: Finding, cut_short: bool) -> Finding:
        """Judge a faulted action from each corrected state too, and return the finding that says best what is wrong."""
        corrected = self._states.before_action()
        others = [self._fault_from(each.state, cut_short) for each in corrected]
        agreeing = [start for start, other in zip(corrected, others, strict=True) if other is None]
        if agreeing:
            who = (fault.logged or fault.expected or {}).get("who")
            self._states.follow(agreeing, who)
            return _knock_on(fault, agreeing[0].origin_for(who))
        fault = min((*filter(None, others), fault), key=_distance)
        self._states.put_right(corrected, fault.seq or 0, may_skip=self._may_skip())
        return fault

    def _fault_from(self, before: State[Any], cut_short: bool) -> Finding | None:
        events = self.fold.played[-1].events
        began, last = events[0], events[-1]
        answers = LoggedAnswers((), may_skip=self._may_skip(), strict_after=self._strict_after)
        referee = Referee(self._head.ruleset, before, last.seq, answers)
        if before is self.fold.played[-1].before:
            referee.folded = self._folded
        try:
            _check_may_begin(before, began)
            referee.rerun(before, events)
        except Diverged as fault:
            code = "extra_event" if fault.expected is None else "wrong_ruling"
            if isinstance(fault.expected, Prompted) and not isinstance(fault.logged, DiceRolled | Prompted):
                code = "skipped_roll" if fault.expected.dice else "skipped_choice"
            return self._finding(code, self._line_of(fault.logged or last), fault.logged, fault.expected)
        except Exception as error:
            command = command_of(self._head.ruleset, began)
            return self._finding("illegal_action", self._line_of(began), began, cause=as_error(error), command=command)
        if not referee.events or cut_short:
            return None
        expected = self._head.ruleset.codec.write(referee.events[0])
        return Finding(code="missing_event", line=self._line_of(last), seq=last.seq, expected=expected)

    def _may_skip(self) -> bool:
        """Tell whether the latest action may have left an optional roll unmade, as a script without a seed does."""
        is_unseeded = self._head.seed is None or self.fold.played[-1].seq <= self._head.forked_at
        return is_unseeded and self.fold.state.prompt is None

    def _renumber(self, event: Event, line: int) -> None:
        due = self.fold.seq + 1
        finding = self._finding("bad_sequence", line, event, details={"due": due})
        is_back_in_step = self._misnumbered == (event.seq - 1, self.fold.seq)
        self._report(_knock_on(finding, self.fold.seq) if is_back_in_step else finding)
        self._misnumbered = due, event.seq
        self.fold.seq = event.seq - 1

    def _break_at(self, event: Event, line: int, error: Exception) -> None:
        self.judge_action(cut_short=True)
        self.broken = True
        code = "illegal_transition" if isinstance(error, IllegalTransition) else "impossible_event"
        finding = self._finding(code, line, event, cause=as_error(error))
        origin = self._origin_of_misfit(event)
        self._report(finding if origin is None else _knock_on(finding, origin))

    def _origin_of_misfit(self, event: Event) -> int | None:
        """Return the earlier fault that keeps an event from fitting, if the rules do give that event here."""
        action = self.fold.played[-1]
        starts = [(each.state, each.origin_for(getattr(event, "who", None))) for each in self._states.before_action()]
        if action.seq in self._faults:
            starts.append((action.before, self._faults[action.seq].seq or action.seq))
        for before, origin in starts if action.events else ():
            if self._states.by_the_rules(before, may_skip=self._may_skip()).count(event) > action.events.count(event):
                return origin
        return None

    def _line_of(self, event: Event) -> int:
        return next((line for seq, line in self._lines if seq == event.seq), self._lines[0][1])

    def _finding(self, code: str, line: int, logged: Event | None, due: Event | None = None, **more: Any) -> Finding:
        seq = None if logged is None else logged.seq
        write = self._head.ruleset.codec.write
        found = None if logged is None else write(logged)
        if due is not None and type(due) is type(logged):
            # A field that logs of this version do not have is no part of the fault.
            version, fields = self._head.ruleset_version, vars(logged).items()
            same = {k: v for k, v in fields if is_same_in(version, due, changed(due, **{k: v}))}
            if isinstance(logged, Prompted) and logged.seq > self._strict_after:
                del same["hint"]
            due = changed(due, **same)
        expected = None if due is None else write(changed(due, seq=seq or 0))
        return Finding(code=code, line=line, seq=seq, logged=found, expected=expected, **more)


def as_error(error: Exception) -> BolasError:
    """Return what went wrong as an error that has words, and holds on to no frame."""
    if isinstance(error, BolasError):
        return error.with_traceback(None)
    return LogError("log_bad_value", cause=Flaw("unusable"))


def _knock_on(finding: Finding, origin: int) -> Finding:
    return changed(finding, code=KNOCK_ON, details={"follows": origin})


def _distance(fault: Finding) -> tuple[int, int]:
    """Rank a judgement by how much of the log it leaves unexplained."""
    logged, due = fault.logged or {}, fault.expected or {}
    return -(fault.seq or 0), sum(logged.get(key) != due.get(key) for key in logged | due)


def _check_may_begin(before: State[Any], began: Event) -> None:
    """Refuse what the front door would, before any rule is asked."""
    if before.prompt is not None:
        raise Refused("prompt_open", who=before.prompt.who, prompt=before.prompt.seq)
    if isinstance(began, ActionBegan) and not before.round and began.command.get("do") != Start.do:
        raise Refused("not_started")


def _newly_inconsistent(
    ruleset: Ruleset[Any], before: State[Any], affected: list[tuple[str, State[Any]]]
) -> Json | None:
    """Return the `who`, `machine` and `state` of the first that an action left at odds with what it follows from."""
    for who, after in affected:
        for machine in _inconsistent(ruleset, after, who):
            if who not in before.combatants or machine not in _inconsistent(ruleset, before, who):
                return {"who": who, "machine": machine, "state": ruleset.all_machines[machine].state_of(after[who])}
    return None


def _inconsistent(ruleset: Ruleset[Any], state: State[Any], who: str) -> Iterator[str]:
    for machine, due in ruleset.states_due(state, who).items():
        if ruleset.all_machines[machine].state_of(state[who]) not in due:
            yield machine

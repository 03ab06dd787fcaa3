"""One request in progress: who asks, what they may do, and how the fight is shown to them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from typing import Any, Self

from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.commands import ActorCommand, Command
from bolas.encounter.model.events import Event, Prompted
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, Conflict, InvalidInput, LogError, Refused
from bolas.hosts.protocol.cache import EncounterCache
from bolas.hosts.protocol.jsonrpc import SIDE_ACTIONS, Forbidden, OverLimit, error_object
from bolas.replay.story.narration import Narrator
from bolas.replay.story.views import View

TokenMaker = Callable[[str, str], str]
"""Returns the token of an encounter's side."""

_SCOPED = "side:"


class Call:
    """The context of one method. `only` are the encounters that the caller may reach, if they are so limited.

    One who `watches` may change nothing. The caller acts only for those who are in every one of their `seats`.
    """

    encounter: Encounter
    view: View
    narrator: Narrator

    def __init__(
        self,
        cache: EncounterCache,
        viewer: str,
        language: str,
        only: Sequence[str] | None,
        token_for: TokenMaker | None,
        *,
        watches: bool = False,
        actors: Sequence[str] | None = None,
    ) -> None:
        self.cache = cache
        self.viewer = viewer
        self.language = language
        self.only = only
        self.watches = watches
        self.seats: list[Sequence[str]] = [] if actors is None else [actors]
        self.token_for = token_for
        self.with_text = False
        self.adds_to_log = False
        self._entered = False
        self._held = ExitStack()
        self._holding: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.let_go()

    def hold(self, encounter_id: str) -> None:
        """Wait until no other thread is using an encounter. A call holds one at a time, so none can deadlock."""
        if encounter_id != self._holding:
            self.let_go()
            self._held.enter_context(self.cache.lock_of(encounter_id))
            self._holding = encounter_id

    def let_go(self) -> None:
        """Let others use the encounter, before long work on a state or on events, which never change."""
        self._held.close()
        self._holding = None

    @property
    def catalogue(self) -> Catalogue:
        """The texts of the request's language, with the combatants' names once an encounter is open."""
        return self.narrator.catalogue if self._entered else Catalogue(self.language)

    def enter(self, encounter: Encounter) -> Encounter:
        """Make an encounter the one that this call is about."""
        self.encounter = encounter
        self.view = View.of(encounter, self.viewer)
        self.narrator = Narrator(self.view, self.language)
        self._entered = True
        return encounter

    def open(self, encounter_id: str) -> Encounter:
        self.hold(encounter_id)
        encounter = self.enter(self.cache.get(encounter_id))
        if self.adds_to_log and self.viewer != GM and encounter.undo_reach > SIDE_ACTIONS:
            raise OverLimit("limit_side_actions", limit=f"{SIDE_ACTIONS:,}")
        return encounter

    def check_controls(self, who: str) -> None:
        """Refuse an id that the caller does not know, or a side that speaks for another's combatant."""
        self.view.check_knows(self.encounter.state, who)
        if not self.view.is_own(self.encounter.state[who].sheet):
            raise Forbidden("not_your_combatant", who=who)

    def plays(self, state: State[Any]) -> list[str]:
        """Return the ids that the caller may act for."""
        own = [] if self.watches else [who for who, each in state.combatants.items() if self.view.is_own(each.sheet)]
        for seat in self.seats:
            seated = state.with_servants(seat)
            own = [who for who in own if who in seated]
        return own

    def check_plays(self, who: str) -> None:
        """Refuse to act or answer for a combatant outside the caller's seat."""
        self.check_controls(who)
        if self.seats and not self.watches and who not in self.plays(self.encounter.state):
            raise Forbidden("not_your_combatant", who=who, within="seat")

    @property
    def seat(self) -> tuple[tuple[str, ...], ...]:
        """What tells this caller from the others of their side."""
        return tuple(sorted({tuple(sorted(set(each))) for each in self.seats}))

    def own_command(self, given: Json) -> Command:
        """Read the param `command`, and refuse one that is not this caller's to give."""
        ruleset = self.encounter.ruleset
        try:
            command = ruleset.read_command(given, ruleset.reader(self.encounter.head.options))
        except InvalidInput as error:
            raise error.at("command") from None
        if isinstance(command, ActorCommand):
            try:
                self.check_controls(command.actor)
            except InvalidInput as error:
                raise error.at("actor").at("command") from None
        elif self.viewer != GM:
            raise Forbidden("gm_only", name=command.do)
        return command

    @contextmanager
    def minding_the_prompt(self) -> Iterator[None]:
        """Have a refusal say whose roll or choice is awaited, where that is what a command must wait for."""
        try:
            yield
        except Refused as refusal:
            if refusal.code in ("prompt_open", "stale_seq") and self.view.prompt(self.encounter.prompt):
                refusal.details["waiting"] = True
            raise

    @property
    def side(self) -> str | None:
        """The caller's side, or None for the GM."""
        return None if self.viewer == GM else self.viewer

    def stored_id(self, command_id: str | None) -> str | None:
        """Return a command id as the log keeps it. Each caller has their own ids, so none can replay another's."""
        if command_id is None or (self.viewer == GM and not command_id.startswith(_SCOPED)):
            return command_id
        return _SCOPED + sha256(json.dumps([self.viewer, command_id, *self.seat]).encode()).hexdigest()[:32]

    def events(self, events: Iterable[Event]) -> Iterator[Json]:
        for fields in self.view.events(events):
            yield fields | {"text": self.narrator.sentence(fields)} if self.with_text else fields

    def prompt(self, prompt: Prompted | None) -> Json | None:
        fields = self.view.prompt(prompt)
        if prompt is None or fields is None or not self.with_text:
            return fields
        seen = self.view.event(prompt)
        fields.update({key: seen[key] for key in ("about", "hint") if key in seen})
        fields["question"] = self.narrator.question(prompt)
        if self.view.sees(prompt.who) and (during := self.narrator.action_around(prompt)):
            fields["during"] = during
        if "options" in fields:
            fields["labels"] = [self.catalogue.word("option", option) for option in prompt.options]
        return fields

    def outcome(self, outcome: Outcome) -> Json:
        result = {
            "seq": outcome.seq,
            "events": list(self.events(outcome.events)),
            "prompt": self.prompt(outcome.prompt),
        }
        # The refused command is the actor's, who need not be on the side that answered.
        if outcome.refusal is not None and self.view.sees(self.encounter.state_at(outcome.seq).actor):
            result["refusal"] = self.error(outcome.refusal)
        return result

    def error(self, error: BolasError) -> Json:
        """Return an error as this caller may see it."""
        if self.viewer != GM and isinstance(error, LogError):
            # Its details may quote the log, or name the server's files.
            error = LogError("log_conflict" if isinstance(error, Conflict) else "log_unavailable")
        seen = self.view.error(error) if self._entered else error
        told = error_object(seen, self.catalogue)
        if self.with_text:
            told["data"]["text"] = seen.cause(self.catalogue)
        if seen.details.get("waiting"):
            wait = self.catalogue.text("whose_turn.wait", turn=self.narrator.turn(self.encounter.state))
            told["message"] = told["data"]["text"] = wait
        return told

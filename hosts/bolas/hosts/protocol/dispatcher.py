"""Answers JSON-RPC requests against an archive. It knows no transport, starts no thread and never raises."""

import copy
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeGuard

from bolas.encounter import limits
from bolas.encounter.codec.written import Reader, check_nesting
from bolas.encounter.encounter import Encounter
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput, LogError
from bolas.encounter.text.names import suggest
from bolas.hosts.protocol import changes, jsonrpc, params, queries, turns
from bolas.hosts.protocol.cache import EncounterCache
from bolas.hosts.protocol.call import Call, TokenMaker
from bolas.hosts.protocol.jsonrpc import (
    REPLY_BYTES,
    ROLL_FACES,
    Budget,
    Forbidden,
    InvalidRequest,
    MethodNotFound,
    OverLimit,
)
from bolas.hosts.protocol.params import (
    SEQ_KEYS,
    AnswerParams,
    ChangeParams,
    EncounterParams,
    Params,
    RollParams,
    SayParams,
    SeatsAnother,
)
from bolas.replay.stores.archive_base import Archive


@frozen
class Method:
    """The class of a method's `params`, the function that answers it, and whether sides are barred from it."""

    params: type[params.Params]
    run: Callable[[Call, Any], Json]
    gm_only: bool = False


METHODS: Mapping[str, Method] = {
    "create": Method(params.CreateParams, changes.create, gm_only=True),
    "do": Method(params.DoParams, changes.do),
    "answer": Method(params.AnswerParams, changes.answer),
    "say": Method(params.SayParams, changes.say),
    # An undo would let a side roll again, or take back what another side did.
    "undo": Method(params.TravelParams, changes.travel(Encounter.undo), gm_only=True),
    "redo": Method(params.TravelParams, changes.travel(Encounter.redo), gm_only=True),
    "void": Method(params.TravelParams, changes.travel(Encounter.void), gm_only=True),
    "take_back": Method(params.TakeBackParams, turns.take_back),
    "play_turn": Method(params.PlayTurnParams, turns.play_turn, gm_only=True),
    "suggest": Method(params.ActorParams, turns.suggest, gm_only=True),
    "view": Method(params.ViewParams, queries.view),
    "events": Method(params.EventsParams, queries.events),
    "actions": Method(params.ActionsParams, queries.actions),
    "menu": Method(params.MenuParams, queries.menu),
    "odds": Method(params.OddsParams, queries.odds),
    "preview": Method(params.PreviewParams, queries.preview),
    "way": Method(params.WayParams, queries.way),
    "carry": Method(params.CarryParams, queries.carry),
    "list": Method(params.Params, queries.list_encounters),
    "export": Method(params.EncounterParams, queries.export),
    "why": Method(params.WhyParams, queries.why),
    "roll": Method(params.RollParams, queries.roll),
    "words": Method(params.Params, queries.words),
    "tokens": Method(params.EncounterParams, queries.tokens, gm_only=True),
}


CACHE_SIZE = 64
_ATTEMPTS = 8
_TAKE_FACES = (RollParams, AnswerParams)


class Dispatcher:
    """The protocol over one archive, with at most `cache` encounters open. Threads may share it.

    `token_for(encounter, side)` supplies the `tokens` method. `on_change(encounter)` is called after each request
    that may have added to that encounter's log. Requests about one encounter take turns, and others do not wait.
    """

    def __init__(
        self,
        archive: Archive,
        *,
        cache: int = CACHE_SIZE,
        token_for: TokenMaker | None = None,
        on_change: Callable[[str], object] | None = None,
        more_methods: Mapping[str, Method] | None = None,
    ) -> None:
        self._methods = {**METHODS, **(more_methods or {})}
        self._cache = EncounterCache(archive, cache)
        self._token_for = token_for
        self._on_change = on_change

    @property
    def logs(self) -> EncounterCache:
        """The open encounters, for methods that read several."""
        return self._cache

    def serving(self, methods: Mapping[str, Method]) -> Self:
        """Return a dispatcher that has only these methods, and shares this one's open encounters."""
        other = copy.copy(self)
        other._methods = dict(methods)
        return other

    def handle_line(
        self,
        line: str | bytes,
        *,
        viewer: str = GM,
        language: str = "en",
        encounter: str | Sequence[str] | None = None,
        watches: bool = False,
        actors: Sequence[str] | None = None,
    ) -> str | None:
        """Answer one line of JSON with another, without a line end. A blank line or a notification gets None."""
        if len(line) <= limits.LINE_BYTES and not line.strip():
            return None
        try:
            request = jsonrpc.parse(line)
        except BolasError as error:
            return jsonrpc.encode(jsonrpc.failure(error, Catalogue(language)))
        budget, texts = Budget(viewer), []
        for reply in self._replies(request, budget, viewer, language, encounter, watches, actors):
            texts.append(_encoded(reply, language))
            budget.bytes += len(texts[-1])
        return f"[{','.join(texts)}]" if texts and _is_batch(request) else next(iter(texts), None)

    def handle(
        self,
        request: object,
        *,
        viewer: str = GM,
        language: str = "en",
        encounter: str | Sequence[str] | None = None,
        watches: bool = False,
        actors: Sequence[str] | None = None,
    ) -> Json | list[Json] | None:
        """Answer a parsed request, or a batch of them. A notification gets None.

        `viewer` is who the transport knows the caller to be, and `encounter` the only one, or ones, that they may
        reach. One who `watches` may change nothing, and one with `actors` acts only for those and their servants.
        """
        replies = list(self._replies(request, Budget(viewer), viewer, language, encounter, watches, actors))
        return replies if replies and _is_batch(request) else next(iter(replies), None)

    def _replies(
        self,
        request: object,
        budget: Budget,
        viewer: str,
        language: str,
        encounter: str | Sequence[str] | None,
        watches: bool,
        actors: Sequence[str] | None,
    ) -> Iterator[Json]:
        if isinstance(request, list) and len(request) > jsonrpc.BATCH_REQUESTS:
            error = InvalidRequest("limit_batch", limit=f"{jsonrpc.BATCH_REQUESTS:,}")
            yield jsonrpc.failure(error, Catalogue(language))
            return
        only = [encounter] if isinstance(encounter, str) else encounter
        for place, one in enumerate(request if _is_batch(request) else [request]):
            with Call(self._cache, viewer, language, only, self._token_for, watches=watches, actors=actors) as call:
                reply = self._reply(one, call, budget.refusal() if place else None)
            if reply is not None:
                yield reply

    def _reply(self, unread: object, call: Call, refusal: BolasError | None) -> Json | None:
        try:
            request = jsonrpc.read_request(unread)
        except InvalidRequest as error:
            return jsonrpc.failure(error, call.catalogue, jsonrpc.id_of(unread))
        try:
            if refusal is not None:
                raise refusal
            answer = {"result": self._result(request["method"], request.get("params") or {}, call)}
        except BolasError as error:
            answer = {"error": call.error(error)}
        except Exception as error:
            # A fault of ours, or of a third party's ruleset, must not take the other tables down.
            logging.getLogger(__name__).error("%s failed: %r", request["method"], error)
            answer = {"error": call.error(BolasError("internal_error"))}
        return {"jsonrpc": "2.0", "id": request["id"], **answer} if "id" in request else None

    def _result(self, name: str, given: object, call: Call) -> Json:
        if isinstance(given, dict) and given.get("lang") in LANGUAGES:
            call.language = given["lang"]
        call.with_text = isinstance(given, dict) and given.get("text") is True
        if name not in self._methods:
            raise MethodNotFound("unknown_method", name=name[:100], suggestion=suggest(name, self._methods))
        method = self._methods[name]
        params = _read_params(method, given)
        _admit(call, params)
        if method.gm_only and call.viewer != GM:
            raise Forbidden("gm_only", name=name)
        if not isinstance(params, EncounterParams):
            return method.run(call, params)
        try:
            return self._run_on_log(method, params, call)
        finally:
            if isinstance(params, ChangeParams) and self._on_change is not None:
                self._on_change(params.encounter)

    def _run_on_log(self, method: Method, params: EncounterParams, call: Call) -> Json:
        attempts = _ATTEMPTS
        call.hold(params.encounter)
        call.adds_to_log = isinstance(params, ChangeParams)
        while True:
            try:
                return method.run(call, params)
            except (LogError, OSError) as error:
                # What is in memory may no longer be what is stored.
                self._cache.forget(params.encounter)
                attempts -= 1
                if isinstance(error, OSError):
                    raise LogError("system", cause=error.strerror or type(error).__name__) from None
                lost_a_race = error.code in ("log_conflict", "log_exists")
                if not (lost_a_race and attempts):
                    raise


def _is_batch(request: object) -> TypeGuard[list[object]]:
    return isinstance(request, list) and 0 < len(request) <= jsonrpc.BATCH_REQUESTS


def _encoded(reply: Json, language: str) -> str:
    text = jsonrpc.encode(reply)
    if len(text) <= REPLY_BYTES:
        return text
    error = OverLimit("limit_reply", limit=REPLY_BYTES // limits.MIB)
    return jsonrpc.encode(jsonrpc.failure(error, Catalogue(language), reply["id"]))


def _read_params(method: Method, given: object) -> Params:
    if not isinstance(given, dict):
        raise InvalidInput("params_by_name")
    for key in (key for key in ("dice", "value") if isinstance(given.get(key), list) and method.params in _TAKE_FACES):
        if len(given[key]) > ROLL_FACES:
            raise InvalidInput("limit_faces", limit=f"{ROLL_FACES:,}").at(key)
    for value in given.values():
        check_nesting(value)
    far = {key: given[key] for key in SEQ_KEYS if type(given.get(key)) is int and limits.NUMBER < given[key] < 2**53}
    if type(given.get("command_id")) is int:
        # Hosts often number their commands, as they do their requests.
        given = given | {"command_id": str(given["command_id"])}
    return changed(Reader().read(method.params, given | dict.fromkeys(far, 0)), **far)


def _admit(call: Call, params: Params) -> None:
    """Take on the viewer and language that the params ask for, unless they reach past what the caller may do."""
    call.language = params.lang or call.language
    call.with_text = params.text
    if params.viewer is not None:
        if call.viewer not in (GM, params.viewer):
            raise Forbidden("not_your_view", side=call.viewer)
        call.viewer = params.viewer
    if params.actors is not None and not isinstance(params, SeatsAnother):
        call.seats.append(params.actors)
    if call.seats and call.viewer == GM:
        # A seat that was left with the GM's view and undo would be no limit at all.
        raise InvalidInput("seat_needs_side").at("actors")
    if isinstance(params, EncounterParams) and call.only is not None and params.encounter not in call.only:
        raise Forbidden("not_your_encounter", name=(*call.only[-1:], "")[0])
    # A chat line may only be a question, so `say` stops a watcher itself.
    if call.watches and isinstance(params, ChangeParams) and not isinstance(params, SayParams):
        raise Forbidden("only_watching")

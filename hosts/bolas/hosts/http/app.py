"""The routes. Requests are answered on the event loop, one at a time, so commands never interleave."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from bolas.encounter import limits
from bolas.encounter.model.values import Json
from bolas.hosts.desk.methods import Desk
from bolas.hosts.http.bodies import read_body
from bolas.hosts.http.guard import Guard, refusal
from bolas.hosts.http.room_routes import RoomRoutes
from bolas.hosts.http.static import TypedFiles
from bolas.hosts.http.streams import PAGE_EVENTS, Streams
from bolas.hosts.http.tokens import Caller, Tokens
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.jsonrpc import Forbidden, InvalidRequest, encode, too_long
from bolas.replay.stores.archive_base import Archive

_UNCACHED = {"Cache-Control": "no-store"}
_STATUSES = {-32001: 403, -32002: 500, -32603: 500}


class Service:
    """The endpoints over one archive."""

    def __init__(self, archive: Archive, tokens: Tokens, cache: int, language: str, desk: Desk | None = None) -> None:
        self._desk = desk
        self.streams = Streams()
        self._dispatcher = Dispatcher(
            archive,
            cache=cache,
            token_for=tokens.for_side,
            on_change=self.streams.wake,
            more_methods=desk.methods() if desk else None,
        )
        self._tokens = tokens
        self._language = language

    def app(
        self, hosts: Iterable[str], origins: Iterable[str], static: Path | None, more_routes: Iterable[BaseRoute] = ()
    ) -> ASGIApp:
        """Return the application, behind its guard."""
        routes: list[BaseRoute] = [
            Route("/rpc", self._call, methods=["POST"]),
            Route("/", self._call, methods=["POST"]),
            Route("/events", self._follow),
            *more_routes,
        ]
        open_paths = None
        if self._desk is not None:
            door = RoomRoutes(self._dispatcher, self._desk.rooms, self._tokens, self._language).route()
            routes.append(door)
            open_paths = door.path_regex
        if static is not None:
            routes.append(Mount("/", TypedFiles(directory=static, html=True)))
        return Guard(Starlette(routes=routes), hosts, origins, self._language, open_paths)

    async def _call(self, request: Request) -> Response:
        caller = self._caller(_bearer(request))
        if caller is None:
            return self._unauthorized()
        try:
            body = await read_body(request, limits.LINE_BYTES)
        except ClientDisconnect:
            return Response(status_code=400)
        if body is None:
            return refusal(413, too_long(), self._language)
        if not body.strip():
            return refusal(400, InvalidRequest("invalid_request", fault="object"), self._language)
        reply = self._dispatcher.handle_line(
            body, viewer=caller.viewer, language=self._language, encounter=caller.encounter, watches=caller.watches
        )
        return Response(status_code=204) if reply is None else Response(reply, 200, _UNCACHED, "application/json")

    async def _follow(self, request: Request) -> Response:
        # A browser's EventSource can send no header of its own, so here the token may be in the query.
        token = _bearer(request) or request.query_params.get("token", "")
        caller = self._caller(token)
        if caller is None:
            return self._unauthorized()
        params = _stream_params(request)
        first = self._events(caller, params | {"limit": 1})
        if "error" in first:
            missing = first["error"]["data"]["code"] == "unknown_encounter"
            status = 404 if missing else _STATUSES.get(first["error"]["code"], 400)
            return Response(encode(first), status, media_type="application/json")

        def next_page(after: int) -> Json:
            # Asked again each time, so that revoking a link ends its streams.
            still = self._caller(token)
            return (
                {"error": {}} if still is None else self._events(still, params | {"after": after, "limit": PAGE_EVENTS})
            )

        stream = self.streams.follow(
            params["encounter"].strip(),
            params["after"],
            next_page,
        )
        return StreamingResponse(stream, 200, {**_UNCACHED, "X-Accel-Buffering": "no"}, "text/event-stream")

    def _caller(self, token: str) -> Caller | None:
        link_id = self._tokens.link_of(token)
        link = self._desk.links.find(link_id) if self._desk and link_id else None
        return self._tokens.caller(token) if link is None else Caller(link.side, link.encounters, link.watches)

    def _events(self, caller: Caller, params: Json) -> Json:
        request = {"jsonrpc": "2.0", "id": None, "method": "events", "params": params}
        reply = self._dispatcher.handle(
            request, viewer=caller.viewer, language=self._language, encounter=caller.encounter
        )
        return cast(Json, reply)

    def _unauthorized(self) -> Response:
        return refusal(401, Forbidden("unauthorized"), self._language, {"WWW-Authenticate": "Bearer"})


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _stream_params(request: Request) -> Json:
    """Return a stream's query as the params of `events`. What is not well formed is left for that to refuse."""
    params: Json = {key: value for key, value in request.query_params.items() if key != "token"}
    after = request.headers.get("last-event-id") or params.get("after", "0")
    text = params.get("text", "false")
    return params | {
        "after": int(after) if re.fullmatch("[0-9]{1,15}", after) else after,
        "text": {"true": True, "1": True, "false": False, "0": False}.get(text, text),
    }

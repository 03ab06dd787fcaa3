"""The routes. The event loop only reads and writes: each request's work is done on a thread, in its caller's lane."""

import mimetypes
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import cast

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from bolas.encounter import limits
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import BolasError
from bolas.hosts.campaign.methods import Campaign
from bolas.hosts.http.guard import Guard, refusal
from bolas.hosts.http.lanes import Endpoint, Lane, Lanes
from bolas.hosts.http.room_routes import RoomRoutes
from bolas.hosts.http.streams import PAGE_EVENTS, Page, Revision, Streams
from bolas.hosts.http.tokens import Caller, Tokens
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.jsonrpc import SIDE_REQUEST_BYTES, Forbidden, InvalidRequest, OverLimit, encode, too_long
from bolas.replay.stores.archive_base import Archive

_UNCACHED = {"Cache-Control": "no-store"}
_STATUSES = {-32001: 403, -32002: 500, -32603: 500}
_MAY_PASS = ("log_unreadable", "log_unavailable", "log_busy")
# A new table holds only Python's own types. The shared one adds the system's, and Windows may call .js plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".map": "application/json",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class TypedFiles(StaticFiles):
    """Static files whose types are the same on every system. Only an unknown suffix is left to the system."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and (kind := _TYPES.get(Path(response.path).suffix.lower())):
            response.media_type = kind
            response.headers["content-type"] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        return response


class Service:
    """The endpoints over one archive."""

    def __init__(
        self, archive: Archive, tokens: Tokens, cache: int, language: str, campaign: Campaign | None = None
    ) -> None:
        self._campaign = campaign
        self.streams = Streams()
        self._dispatcher = Dispatcher(
            archive,
            cache=cache,
            token_for=tokens.for_side,
            on_change=self.streams.wake,
            more_methods=campaign.methods() if campaign else None,
        )
        archive.watch(self.streams.wake)
        if campaign is not None:
            campaign.attach(self._dispatcher.logs, self.streams.wake)
        self._lanes = Lanes()
        self._tokens = tokens
        self._language = language

    def app(
        self, hosts: Iterable[str], origins: Iterable[str], static: Path | None, more_routes: Iterable[BaseRoute] = ()
    ) -> ASGIApp:
        """Return the application, behind its guard."""
        routes: list[BaseRoute] = [
            Route("/rpc", self._for_callers(self._call), methods=["POST"]),
            Route("/", self._for_callers(self._call), methods=["POST"]),
            Route("/events", self._for_callers(self._follow), methods=["GET"]),
            *more_routes,
        ]
        open_paths = None
        if self._campaign is not None:
            rooms = RoomRoutes(
                self._dispatcher, self._campaign.rooms, self._tokens, self._lanes, self._language
            ).route()
            routes.append(rooms)
            open_paths = rooms.path_regex
        if static is not None:
            routes.append(Mount("/", TypedFiles(directory=static, html=True)))
        return Guard(Starlette(routes=routes), hosts, origins, self._language, open_paths)

    async def _call(self, request: Request, lane: Lane, caller: Caller) -> Response:
        limit = limits.LINE_BYTES if caller.viewer == GM else SIDE_REQUEST_BYTES
        body = await lane.read(request, limit)
        if body is None:
            return refusal(413, too_long(limit), self._language)
        if not body.strip():
            return refusal(400, InvalidRequest("invalid_request", fault="object"), self._language)

        def answer() -> Response:
            reply = self._dispatcher.handle_line(
                body,
                viewer=caller.viewer,
                language=self._language,
                encounter=caller.encounter,
                watches=caller.watches,
                actors=caller.actors,
            )
            return Response(status_code=204) if reply is None else Response(reply, 200, _UNCACHED, "application/json")

        with lane.holding(len(body)):
            return await lane.run(answer)

    async def _follow(self, request: Request, lane: Lane, caller: Caller) -> Response:
        token, params = _token_of(request), _stream_params(request)
        first = await lane.run(lambda: self._events(caller, params | {"limit": 1}))
        if "error" in first:
            code = first["error"]["data"]["code"]
            if code in _MAY_PASS and _is_event_source(request):
                return _come_back()
            status = 404 if code == "unknown_encounter" else _STATUSES.get(first["error"]["code"], 400)
            return Response(encode(first), status, media_type="application/json")
        view = (caller.viewer, *(params.get(key) for key in ("viewer", "lang", "text")))

        def render(after: int) -> Page | None:
            reply = self._events(caller, params | {"after": after, "limit": PAGE_EVENTS})
            return Page.of(reply["result"]["events"], after) if "result" in reply else None

        async def page(revision: Revision, after: int) -> Page | None:
            try:
                # Asked again each time, so that a link's streams end when it is revoked, or moves on to another fight.
                asking = partial(self._caller, token, lane)
                if self._tokens.link_of(token) and await revision.shared(token, asking) != caller:
                    return None
                return await revision.shared((view, after), lambda: lane.run(partial(render, after)))
            except BolasError:
                # The client comes back from where it was.
                return None

        pages = (
            () if request.method == "HEAD" else self.streams.follow(params["encounter"].strip(), params["after"], page)
        )
        return StreamingResponse(pages, 200, {**_UNCACHED, "X-Accel-Buffering": "no"}, "text/event-stream")

    def _for_callers(self, respond: Callable[[Request, Lane, Caller], Awaitable[Response]]) -> Endpoint:
        """Return an endpoint that answers only a valid token."""

        def lane_of(request: Request) -> Lane | Response:
            token = _token_of(request)
            caller = self._tokens.caller(token)
            if caller is None and not (self._campaign and self._tokens.link_of(token)):
                return self._unauthorized()
            return self._lanes.of(token, is_gm=caller is not None and caller.viewer == GM)

        async def checked(request: Request, lane: Lane) -> Response:
            caller = await self._caller(_token_of(request), lane)
            return self._unauthorized() if caller is None else await respond(request, lane, caller)

        return Endpoint(lane_of, checked, self._failure)

    async def _caller(self, token: str, lane: Lane) -> Caller | None:
        link_id = self._tokens.link_of(token)
        if not (self._campaign and link_id):
            return self._tokens.caller(token)
        link = await lane.run(partial(self._campaign.links.find, link_id))
        return None if link is None else Caller(link.side, link.encounters, link.watches, link.actors)

    def _failure(self, request: Request, error: BolasError) -> Response:
        if _is_event_source(request) and not isinstance(error, OverLimit):
            return _come_back()
        return refusal(429 if isinstance(error, OverLimit) else 503, error, self._language, {"Retry-After": "1"})

    def _events(self, caller: Caller, params: Json) -> Json:
        request = {"jsonrpc": "2.0", "id": None, "method": "events", "params": params}
        reply = self._dispatcher.handle(
            request, viewer=caller.viewer, language=self._language, encounter=caller.encounter
        )
        return cast(Json, reply)

    def _unauthorized(self) -> Response:
        return refusal(401, Forbidden("unauthorized"), self._language, {"WWW-Authenticate": "Bearer"})


def _is_event_source(request: Request) -> bool:
    return request.method == "GET" and request.headers.get("accept") == "text/event-stream"


def _come_back() -> Response:
    """Return an empty stream. A browser opens it again by itself, whereas after any error status it gives up."""
    return Response("retry: 1000\n\n", 200, _UNCACHED, "text/event-stream")


def _token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    # A browser's EventSource can send no header of its own, so for a stream the token may be in the query.
    return token if token or request.method == "POST" else request.query_params.get("token", "")


def _stream_params(request: Request) -> Json:
    """Return a stream's query as the params of `events`. What is not well formed is left for that to refuse."""
    params: Json = {key: value for key, value in request.query_params.items() if key != "token"}
    after = request.headers.get("last-event-id") or params.get("after", "0")
    text = params.get("text", "false")
    return params | {
        "after": int(after) if re.fullmatch("[0-9]{1,15}", after) else after,
        "text": {"true": True, "1": True, "false": False, "0": False}.get(text, text),
    }

"""Version 2 of BCDice-API, under each room's path."""

import logging
from contextlib import suppress
from enum import Enum
from io import BytesIO
from urllib.parse import parse_qs

from python_multipart.multipart import Field, parse_form
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import BolasError
from bolas.hosts.bcdice_api import responses
from bolas.hosts.bcdice_api.rooms import BOT, BROWSER, FORM, YTCHAT, Client, RoomService
from bolas.hosts.campaign.links import Link, Rooms
from bolas.hosts.http.lanes import Endpoint, Lane, Lanes
from bolas.hosts.http.tokens import ROOMS, Tokens
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.jsonrpc import OverLimit, encode

_BODY_BYTES = 64 * 1024
# Or a room could fill the log with warnings of malformed forms.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


class _Failure(Enum):
    """A status, and a reason for programs. The first two are BCDice-API's own."""

    COMMAND = 400, "unsupported command"
    SYSTEM = 400, "unsupported game system"
    ROOM = 403, "unknown or revoked room"
    ROUTE = 404, "not found"
    METHOD = 405, "method not allowed"
    SIZE = 413, "request too large"
    BUSY = 429, "too many requests"
    STORE = 500, "store unavailable"


class RoomRoutes:
    """Finds a request's room by the token in its path, and answers as BCDice-API would."""

    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, tokens: Tokens, lanes: Lanes, language: str) -> None:
        self._service = RoomService(dispatcher, rooms)
        self._rooms = rooms
        self._tokens = tokens
        self._lanes = lanes
        self._language = language

    def route(self) -> Route:
        endpoint = Endpoint(self._lane_of, self._respond, _failure)
        # The token is a `path` so that a base may be pasted with a slash at its end.
        return Route(ROOMS + "/{token:path}/v2/{rest:path}", endpoint, methods=["GET", "POST"])

    def _room_id(self, request: Request) -> str | None:
        return self._tokens.room_of(request.path_params["token"].rstrip("/"))

    def _lane_of(self, request: Request) -> Lane | Response:
        room_id = self._room_id(request)
        return _response(_Failure.ROOM) if room_id is None else self._lanes.of(f"{ROOMS} {room_id}")

    async def _respond(self, request: Request, lane: Lane) -> Response:
        # Read first, so that a room cannot be revoked between being found and being answered.
        body = await lane.read(request, _BODY_BYTES)
        return _response(await lane.run(lambda: self._reply(request, body)))

    def _reply(self, request: Request, body: bytes | None) -> Json | _Failure:
        room_id = self._room_id(request)
        room = self._rooms.links.find(room_id) if room_id else None
        if room is None:
            return _Failure.ROOM
        if body is None:
            return _Failure.SIZE
        language = room.language or self._language
        # Udonarium's palettes may spell an id as SwordWorld2_5.
        match request.path_params["rest"].replace("World2_", "World2.").strip("/").split("/"):
            case ["version"]:
                return responses.version()
            case ["admin"]:
                return responses.ADMIN
            case ["game_system"]:
                return responses.listed()
            case ["game_system", system, *_] if system not in responses.SYSTEMS:
                return _Failure.SYSTEM
            case ["game_system", system]:
                return responses.described(system, language)
            case ["game_system", system, "roll"]:
                return self._roll(request, body, room, language, responses.SYSTEMS[system])
        return _Failure.ROUTE

    def _roll(self, request: Request, body: bytes, room: Link, language: str, edition: str | None) -> Json | _Failure:
        if request.method == "HEAD":
            # It would play the line and show nobody the reply.
            return _Failure.METHOD
        posted = _posted_command(request.headers.get("content-type", ""), body)
        line = posted or request.query_params.get("command", "")
        return self._service.answer(room, line, language, _client_of(request), edition) or _Failure.COMMAND


def _posted_command(content_type: str, body: bytes) -> str:
    """Return the `command` of a form in UTF-8. `Request.form` would parse on the event loop, and as Latin-1."""
    if not content_type.lower().startswith("multipart/"):
        return parse_qs(body.decode(errors="replace")).get("command", [""])[0]
    fields: list[Field] = []
    with suppress(ValueError):
        parse_form({"Content-Type": content_type.encode("latin-1")}, BytesIO(body), fields.append, None)
    return next((each.value or b"" for each in fields if each.field_name == b"command"), b"").decode(errors="replace")


def _response(reply: Json | _Failure) -> Response:
    if isinstance(reply, _Failure):
        status, reason = reply.value
        return Response(encode({"ok": False, "reason": reason}), status, media_type="application/json")
    return Response(encode(reply), media_type="application/json; charset=utf-8")


def _failure(_: Request, error: BolasError) -> Response:
    return _response(_Failure.BUSY if isinstance(error, OverLimit) else _Failure.STORE)


def _client_of(request: Request) -> Client:
    if request.method != "GET":
        return YTCHAT if request.headers.get("content-type", "").startswith("multipart/") else FORM
    return BROWSER if "origin" in request.headers else BOT

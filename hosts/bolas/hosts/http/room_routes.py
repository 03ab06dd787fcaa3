"""Version 2 of BCDice-API, under each room's path."""

import logging
from enum import Enum

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import LogError
from bolas.hosts.bcdice_api import habits, systems
from bolas.hosts.bcdice_api.door import Door
from bolas.hosts.desk.links import Link
from bolas.hosts.desk.rooms import Rooms
from bolas.hosts.http.bodies import form_field, read_body
from bolas.hosts.http.tokens import ROOMS, Tokens
from bolas.hosts.protocol import Dispatcher
from bolas.hosts.protocol.jsonrpc import encode

_BODY_BYTES = 64 * 1024


class _Failure(Enum):
    """A status, and a reason for programs. The first two are BCDice-API's own."""

    COMMAND = 400, "unsupported command"
    SYSTEM = 400, "unsupported game system"
    ROOM = 403, "unknown or revoked room"
    ROUTE = 404, "not found"
    METHOD = 405, "method not allowed"
    SIZE = 413, "request too large"
    STORE = 500, "store unavailable"


class RoomRoutes:
    """Finds a request's room by the token in its path, and answers as BCDice-API would."""

    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, tokens: Tokens, language: str) -> None:
        self._door = Door(dispatcher, rooms)
        self._rooms = rooms
        self._tokens = tokens
        self._language = language

    def route(self) -> Route:
        # The token is a `path` so that a base may be pasted with a slash at its end.
        return Route(ROOMS + "/{token:path}/v2/{rest:path}", self._respond, methods=["GET", "POST"])

    async def _respond(self, request: Request) -> Response:
        try:
            reply = await self._reply(request)
        except ClientDisconnect:
            reply = _Failure.COMMAND
        except (LogError, OSError) as error:
            logging.getLogger(__name__).error("The desk failed: %r", error)
            reply = _Failure.STORE
        if isinstance(reply, _Failure):
            status, reason = reply.value
            return Response(encode({"ok": False, "reason": reason}), status, media_type="application/json")
        return Response(encode(reply), media_type="application/json; charset=utf-8")

    async def _reply(self, request: Request) -> Json | _Failure:
        # Read first, so that a room cannot be revoked between being found and being answered.
        body = await read_body(request, _BODY_BYTES)
        room_id = self._tokens.room_of(request.path_params["token"].rstrip("/"))
        room = self._rooms.links.find(room_id) if room_id else None
        if room is None:
            return _Failure.ROOM
        if body is None:
            return _Failure.SIZE
        language = room.language or self._language
        match request.path_params["rest"].strip("/").split("/"):
            case ["version"]:
                return systems.version()
            case ["admin"]:
                return systems.ADMIN
            case ["game_system"]:
                return systems.listed()
            case ["game_system", system, *_] if system not in systems.NAMES:
                return _Failure.SYSTEM
            case ["game_system", system]:
                return systems.described(system, language)
            case ["game_system", _, "roll"]:
                return self._roll(request, body, room, language)
        return _Failure.ROUTE

    def _roll(self, request: Request, body: bytes, room: Link, language: str) -> Json | _Failure:
        if request.method == "HEAD":
            # It would play the line and show nobody the reply.
            return _Failure.METHOD
        posted = form_field(request.headers.get("content-type", ""), body, "command")
        line = posted or request.query_params.get("command", "")
        return self._door.answer(room, line, language, _habits_of(request)) or _Failure.COMMAND


def _habits_of(request: Request) -> habits.Habits:
    if request.method != "GET":
        return habits.FORM
    return habits.BROWSER if "origin" in request.headers else habits.BOT

"""Keeps other web sites out: a check of the Host header against DNS rebinding, and an allow-list of origins.

Starlette answers preflights and writes the CORS headers. The refusals are made here: its CORS middleware still runs a
foreign origin's request, and its host middleware cannot know the address reached, nor reply with a JSON-RPC error.
"""

import ipaddress
import re
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.protocol.jsonrpc import Forbidden, encode, failure

_EVERY_REPLY = {"X-Content-Type-Options": "nosniff"}
_OPEN_REPLY = _EVERY_REPLY | {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def refusal(status: int, error: BolasError, language: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return an HTTP error whose body is a JSON-RPC error, so that a client reads all errors one way."""
    return Response(encode(failure(error, Catalogue(language))), status, headers, "application/json")


def read_origin(typed: str) -> str:
    """Return an origin as a browser sends it: in lower case, with no path and no default port."""
    scheme, _, rest = typed.strip().lower().removesuffix("/").partition("://")
    if not _host_name(rest) or any(each in rest for each in "/*?#@"):
        raise InvalidInput("bad_origin", name=typed)
    return f"{scheme}://{rest.removesuffix(_DEFAULT_PORTS.get(scheme, ''))}"


class _Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        headers = ("Authorization", "Last-Event-ID")
        super().__init__(app, list(origins), ("GET", "POST"), headers, allow_private_network=True)

    def preflight_response(self, request_headers: Headers) -> Response:
        """The protocol promises a 204, where Starlette gives a 200."""
        response = super().preflight_response(request_headers)
        del response.headers["content-length"]
        return Response(None, 204 if response.status_code == 200 else response.status_code, response.headers)


class Guard:
    """Passes on a request only if it names this server, and comes from its own pages or an allowed origin.

    The paths that `open_paths` matches may be called from any origin.
    """

    def __init__(
        self,
        app: ASGIApp,
        hosts: Iterable[str],
        origins: Iterable[str],
        language: str,
        open_paths: re.Pattern[str] | None = None,
    ) -> None:
        self._open_paths = open_paths
        self._hosts = {"localhost", *map(_host_name, hosts)} - {""}
        self._origins = set(map(read_origin, origins))
        self._language = language
        self._app, self._open_app = _Cors(app, self._origins), _Cors(app, ["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        is_open = bool(self._open_paths and self._open_paths.match(scope["path"]))
        app: ASGIApp = self._open_app if is_open else self._app
        if not self._is_ours(_host_name(host), scope):
            app = refusal(403, Forbidden("host_not_allowed", name=host[:100]), self._language)
        elif not is_open and origin is not None and origin not in (*self._origins, f"http://{host}", f"https://{host}"):
            app = refusal(403, Forbidden("origin_not_allowed", name=origin[:100]), self._language)

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_OPEN_REPLY if is_open else _EVERY_REPLY)
            await send(message)

        await app(scope, receive, send_marked)

    def _is_ours(self, name: str, scope: Scope) -> bool:
        if name in self._hosts:
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or name == (scope.get("server") or [None])[0]
        except ValueError:
            return False


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""

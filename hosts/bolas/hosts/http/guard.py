"""Keeps other web sites out: a check of the Host header against DNS rebinding, and an allow-list of origins."""

import ipaddress
import re
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.protocol.jsonrpc import Forbidden, encode, failure

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Last-Event-ID",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}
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
        self._app = app
        self._open_paths = open_paths
        self._hosts = {"localhost", *map(_host_name, hosts)} - {""}
        self._origins = set(map(read_origin, origins))
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        is_open = bool(self._open_paths and self._open_paths.match(scope["path"]))
        allowed = is_open or origin in self._origins or origin in (f"http://{host}", f"https://{host}")

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                marked = MutableHeaders(scope=message)
                marked.add_vary_header("Origin")
                marked["X-Content-Type-Options"] = "nosniff"
                if is_open:
                    marked["Access-Control-Allow-Origin"] = "*"
                    marked["Cache-Control"] = "no-store"
                elif origin is not None and allowed:
                    marked["Access-Control-Allow-Origin"] = origin
            await send(message)

        app = self._app
        if not self._is_ours(_host_name(host), scope):
            app, allowed = refusal(403, Forbidden("host_not_allowed", name=host[:100]), self._language), False
        elif origin is not None and not allowed:
            app = refusal(403, Forbidden("origin_not_allowed", name=origin[:100]), self._language)
        elif scope["method"] == "OPTIONS":
            app = Response(status_code=204, headers=_PREFLIGHT)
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

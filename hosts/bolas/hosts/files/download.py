"""Fetches a sheet from its ytsheet address. Only `import sheet` may: no scenario or server request leads here."""

import ipaddress
import queue
import string
import threading
import urllib.request
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib.parse import quote, urljoin, urlsplit

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput

_MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)


def download_sheet(address: str, timeout: float) -> bytes:
    """Return the JSON of the sheet at an address, giving up after `timeout` seconds in all."""
    outcome: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def fetch() -> None:
        try:
            outcome.put(_fetch(address, timeout))
        except Exception as error:
            outcome.put(error)

    # A socket's own timeout starts afresh with each byte, and does not cover looking the host up.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        result = outcome.get(timeout=timeout)
        if isinstance(result, Exception):
            raise result
    except (queue.Empty, OSError, HTTPException) as error:
        cause = getattr(error, "reason", None) or error
        if isinstance(cause, queue.Empty | TimeoutError):
            raise InvalidInput("download_timeout", seconds=f"{timeout:g}") from None
        raise InvalidInput("download_failed", cause=(getattr(cause, "strerror", None) or str(cause))[:200]) from None
    except ValueError:
        raise InvalidInput("bad_address") from None
    return result


def _as_json(address: str) -> str:
    """Return the address of a sheet's JSON, given that of any of its pages."""
    parts = urlsplit(address.strip())
    if not parts.hostname or parts.username is not None or parts.port == 0:
        raise InvalidInput("bad_address")
    kept = [each for each in parts.query.split("&") if each and each.partition("=")[0] not in ("mode", "callback")]
    path, query = (quote(each, safe=string.punctuation) for each in (parts.path, "&".join([*kept, "mode=json"])))
    return parts._replace(path=path, query=query, fragment="").geturl()


def _fetch(address: str, timeout: float) -> bytes:
    url = _as_json(address)
    host = urlsplit(url).hostname or ""
    opener = urllib.request.OpenerDirector()
    for handler in (urllib.request.HTTPHandler(), urllib.request.HTTPSHandler(), urllib.request.UnknownHandler()):
        opener.add_handler(handler)
    if not _is_this_machine(host):
        opener.add_handler(urllib.request.ProxyHandler())
    for _ in range(_MOST_REDIRECTS + 1):
        request = urllib.request.Request(url, headers={"User-Agent": "bolas", "Accept": "application/json"})
        with opener.open(request, timeout=timeout) as response:
            if response.status not in _REDIRECTS:
                return _body(response)
            moved = urljoin(url, response.headers.get("Location", ""))
        # Only the host that the user named is ever asked, and never less safely than they asked.
        if urlsplit(moved).hostname != host or urlsplit(moved).scheme not in (urlsplit(url).scheme, "https"):
            raise InvalidInput("download_moved", address=moved[:200])
        url = moved
    raise InvalidInput("download_loops")


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _body(response: HTTPResponse) -> bytes:
    if response.status != HTTPStatus.OK:
        raise InvalidInput("download_status", status=response.status)
    data = response.read(limits.LINE_BYTES + 1)
    if len(data) > limits.LINE_BYTES:
        raise InvalidInput("limit_file", limit=limits.LINE_BYTES // limits.MIB)
    if response.length:
        raise InvalidInput("download_cut_short")
    if data.lstrip().startswith(b"<"):
        raise InvalidInput("download_not_a_sheet")
    return data

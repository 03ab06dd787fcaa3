"""Fetches a sheet from its ytsheet address. Only `import sheet` may: no scenario or server request leads here."""

import ipaddress
import queue
import ssl
import threading

import httpx

from bolas.encounter import limits
from bolas.encounter.text.decoding import decode_text
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.files.documents import ytsheet_error

_MOST_REDIRECTS = 5
# Uncompressed, so that the limit on what arrives is a limit on memory.
_HEADERS = {"User-Agent": "bolas", "Accept": "application/json", "Accept-Encoding": "identity"}


def download_sheet(address: str, timeout: float) -> bytes:
    """Return the JSON of the sheet at an address, giving up after `timeout` seconds in all."""
    outcome: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def fetch() -> None:
        try:
            outcome.put(_fetch(_as_json(address), timeout))
        except Exception as error:
            outcome.put(error)

    # httpx's own timeout starts afresh with each byte, and does not cover looking the host up.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        result = outcome.get(timeout=timeout)
        if isinstance(result, Exception):
            raise result
    except (queue.Empty, httpx.TimeoutException):
        raise InvalidInput("download_timeout", seconds=f"{timeout:g}") from None
    except (httpx.InvalidURL, UnicodeError, OverflowError):
        raise InvalidInput("bad_address") from None
    # The last two come of a proxy setting that httpx cannot use.
    except (httpx.HTTPError, OSError, ImportError, ValueError) as error:
        raise InvalidInput("download_failed", cause=str(error)[:200].rstrip(".")) from None
    return result


def _as_json(address: str) -> httpx.URL:
    """Return the address of a sheet's JSON, given that of any of its pages."""
    url = httpx.URL(address.strip())
    if not url.host or url.userinfo or not (url.port is None or 0 < url.port < 2**16):
        raise InvalidInput("bad_address")
    return url.copy_with(params=url.params.remove("callback").remove("mode").add("mode", "json"), fragment=None)


def _fetch(url: httpx.URL, timeout: float) -> bytes:
    proxied, trusted = not _is_this_machine(url.host), ssl.create_default_context()
    with httpx.Client(headers=_HEADERS, timeout=timeout, trust_env=proxied, verify=trusted) as client:
        for _ in range(_MOST_REDIRECTS + 1):
            with client.stream("GET", url) as response:
                if response.next_request is None:
                    return _body(response)
                moved = response.next_request.url
            # Only the host that the user named is ever asked, and never less safely than they asked.
            if moved.host != url.host or moved.scheme not in (url.scheme, "https"):
                raise InvalidInput("download_moved", address=str(moved)[:200])
            url = moved
    raise InvalidInput("download_loops")


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _body(response: httpx.Response) -> bytes:
    if response.status_code != httpx.codes.OK:
        raise InvalidInput("download_status", status=response.status_code)
    data = bytearray()
    try:
        for piece in response.iter_raw():
            data += piece
            if len(data) > limits.LINE_BYTES:
                raise InvalidInput("limit_file", limit=limits.LINE_BYTES // limits.MIB)
    except httpx.RemoteProtocolError:
        raise InvalidInput("download_cut_short") from None
    if (text := decode_text(bytes(data))).lstrip().startswith("<"):
        code = "download_a_page" if response.url.params.get("id") else "download_not_a_sheet"
        raise ytsheet_error(text) or InvalidInput(code)
    return bytes(data)

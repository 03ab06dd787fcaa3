"""JSON-RPC 2.0's envelope: lines in and out, the shape of a request, errors as replies, and what a batch may cost."""

import json
import math
import re
import time
from typing import Any

from bolas.encounter import limits
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput, LogError, Refused

BATCH_REQUESTS = 1_000

# Some clients split lines at the Unicode line ends, and half of a surrogate pair has no UTF-8.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


class ParseError(BolasError):
    """A line that is not JSON in UTF-8."""


class InvalidRequest(BolasError):
    """JSON that is not a request."""


class MethodNotFound(BolasError):
    """A request for a method that there is not."""


class Forbidden(BolasError):
    """A request that this caller may not make."""


class OverLimit(BolasError):
    """A request that asks too much, or comes on top of too much else."""


_NUMBERS: dict[type[BolasError], int] = {
    ParseError: -32700,
    InvalidRequest: -32600,
    MethodNotFound: -32601,
    InvalidInput: -32602,
    Refused: -32000,
    Forbidden: -32001,
    LogError: -32002,
    OverLimit: -32003,
}
_INTERNAL = -32603


def too_long(limit: int = limits.LINE_BYTES) -> InvalidRequest:
    """Build the error for a request past a limit in bytes."""
    return InvalidRequest("limit_line", limit=limit // limits.MIB)


def parse(line: str | bytes) -> object:
    """Return the JSON value in a line, which may start with a BOM."""
    data = line.encode(errors="surrogatepass") if isinstance(line, str) else line
    if len(data.removesuffix(b"\n").removesuffix(b"\r")) > limits.LINE_BYTES:
        raise too_long()
    try:
        return json.loads(data.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise InvalidRequest("limit_nesting", limit=limits.NESTING) from None
    except (UnicodeDecodeError, json.JSONDecodeError) as error:
        raise ParseError("parse_error", cause=str(error)[:200]) from None
    except ValueError:
        # Python itself refuses to read an integer of thousands of digits.
        raise InvalidRequest("limit_number", limit=f"{limits.NUMBER:,}") from None


def encode(value: object) -> str:
    """Return a value as one line of JSON that can be written in UTF-8."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text if text.isascii() else _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def id_of(request: object) -> object:
    """Return a request's id, or None where it has no usable one."""
    found = request.get("id") if isinstance(request, dict) else None
    return found if type(found) in (str, int, float) else None


def read_request(request: object) -> Json:
    """Return a request whose envelope is sound."""
    if not isinstance(request, dict):
        raise InvalidRequest("invalid_request", fault="object")
    sound = {
        "jsonrpc": request.get("jsonrpc") == "2.0",
        "method": isinstance(request.get("method"), str),
        "id": request.get("id") is None or id_of(request) is not None,
        "params": isinstance(request.get("params"), dict | list | None),
    }
    for member, is_sound in sound.items():
        if not is_sound:
            raise InvalidRequest("invalid_request", fault=member)
    return request


def error_object(error: BolasError, catalogue: Catalogue) -> Json:
    """Return an error as JSON-RPC has it, with the stable code, the place and the details under `data`."""
    number = next((_NUMBERS[cls] for cls in type(error).__mro__ if cls in _NUMBERS), _INTERNAL)
    data: Json = {"code": error.code, "details": _plain(error.details)}
    if error.place:
        data["place"] = error.place
    return {"code": number, "message": error.text(catalogue), "data": data}


def failure(error: BolasError, catalogue: Catalogue, request_id: object = None) -> Json:
    """Return the reply that carries an error."""
    return {"jsonrpc": "2.0", "id": request_id, "error": error_object(error, catalogue)}


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ParseError("parse_error", cause=text[:20])
    return number


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, BolasError):
        return value.code
    return value if isinstance(value, str | int | None) else str(value)


SIDE_REQUEST_BYTES = limits.MIB
REPLY_BYTES = 64 * limits.MIB
ROLL_FACES = 10_000
SIDE_ACTIONS = 5_000
"""Past so many actions in two rounds, a side may add no more to the log."""

_SECONDS = {True: 30, False: 2}
_BATCH_BYTES = {True: REPLY_BYTES, False: 2 * limits.MIB}
# Not the wall clock: waiting for the disk or for another table is not the caller's doing.
_clock = getattr(time, "thread_time", time.process_time)


class Budget:
    """Counts a batch's processor time and reply bytes. Its first request always runs."""

    def __init__(self, viewer: str) -> None:
        self._seconds, self._most_bytes = _SECONDS[viewer == GM], _BATCH_BYTES[viewer == GM]
        self._began = _clock()
        self.bytes = 0

    def refusal(self) -> OverLimit | None:
        """Return why no further request is run, if it is not."""
        if self.bytes > self._most_bytes:
            return OverLimit("limit_batch_reply", limit=self._most_bytes // limits.MIB)
        if _clock() - self._began > self._seconds:
            return OverLimit("limit_batch_work", limit=self._seconds)
        return None

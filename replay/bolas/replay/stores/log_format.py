"""The log as bytes: JSON Lines in UTF-8, a head line and then a line per entry, chained by SHA-256.

Each line ends in `,"hash":"<64 hex digits>"}`. The hash covers the previous line's hash and this line's stored bytes
up to that ending, so nothing is re-encoded to check it. Line ends and a BOM are outside it.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import chain
from typing import Any

from bolas.encounter import limits
from bolas.encounter.codec.flaws import Flaw
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json, by_identity, changed, frozen
from bolas.encounter.play.ruleset import Ruleset, find_ruleset
from bolas.encounter.record.log import Entry, Head, check_version
from bolas.encounter.text.errors import InvalidInput, LogError
from bolas.replay.stores.definitions import Definitions, Line

FORMAT = 2
"""Format 1 had no numbered definitions, and is otherwise the same."""

_HEAD_MARK = re.compile(rb'^\s*\{(?:.*,)?\s*"bolas"\s*:')
_HASH_OPENS = b',"hash":"'
_HASH_CLOSES = b'"}'
_ENDING_LENGTH = len(_HASH_OPENS) + 64 + len(_HASH_CLOSES)
_ENDING = re.compile(re.escape(_HASH_OPENS) + rb"[0-9a-f]{64}" + re.escape(_HASH_CLOSES))
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


@frozen
class _HeadFields:
    ruleset_version: int
    title: str
    seed: str | None
    manual: bool
    forked_at: int
    combatants: tuple[Sheet, ...]
    scripted_until: int | None = None
    declares_dice: bool | None = None


def seal(fields: Json, previous_hash: str) -> bytes:
    """Return a line, without its line end, that holds these fields and follows on from a hash."""
    body = _encode(fields).encode()[:-1]
    if len(body) + _ENDING_LENGTH > limits.LINE_BYTES:
        raise LogError("limit_line", limit=limits.LINE_BYTES // limits.MIB)
    return body + _HASH_OPENS + sha256(previous_hash.encode() + body).hexdigest().encode() + _HASH_CLOSES


def stored_hash(line: bytes) -> str:
    """Return the hash that a line claims."""
    return line[-66:-2].decode("ascii", "replace")


def due_hash(line: bytes, previous_hash: str) -> str:
    """Return the hash that a line's bytes give."""
    return sha256(previous_hash.encode() + line[:-_ENDING_LENGTH]).hexdigest()


def follows(line: bytes, previous_hash: str) -> bool:
    """Tell whether a line's hash is the right one."""
    return line[-_ENDING_LENGTH:] == _HASH_OPENS + due_hash(line, previous_hash).encode() + _HASH_CLOSES


def ends_in_hash(line: bytes) -> bool:
    """Tell whether a line ends as a line should, be its hash right or wrong."""
    return _ENDING.fullmatch(line[-_ENDING_LENGTH:]) is not None


def looks_cut_short(line: bytes) -> bool:
    """Tell whether a line is what a crash in the middle of a write leaves: no hash at its end, and not JSON."""
    if not ends_in_hash(line):
        try:
            parse_line(line)
        except LogError as error:
            return error.code == "log_not_json"
    return False


def is_head(line: bytes) -> bool:
    """Tell whether a line is meant as the head of a log, however damaged the rest of it is."""
    return _HEAD_MARK.search(line) is not None


def why_no_head(line: bytes, torn: bytes) -> str:
    """Return the code of what is wrong with a first line that is no head, or that is missing or `torn`."""
    if (line or torn).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    if is_head(torn):
        return "cut_short"
    return "other" if line or torn else "empty"


def parse_line(line: bytes) -> Json:
    """Return a line's fields, without its hash."""
    if len(line) > limits.LINE_BYTES:
        raise LogError("limit_line", limit=limits.LINE_BYTES // limits.MIB)
    try:
        fields = json.loads(line.decode())
    except UnicodeDecodeError as error:
        raise LogError("log_not_json", cause=Flaw("not_utf_8", position=error.start + 1)) from None
    except json.JSONDecodeError as error:
        raise LogError("log_not_json", cause=Flaw("bad_syntax", position=error.pos + 1)) from None
    except (ValueError, RecursionError):
        raise LogError("log_not_json", cause=Flaw("too_large")) from None
    if type(fields) is not dict:
        raise LogError("log_bad_entry")
    fields.pop("hash", None)
    return fields


def definitions_for(head_fields: Json) -> Definitions:
    """Return the definitions that a log starts with, from its first line. Refuse a format newer than this release."""
    version = head_fields.get("bolas")
    if type(version) is not int or version < 1:
        raise LogError("not_a_log")
    if version > FORMAT:
        raise LogError("log_too_new", found=version, known=FORMAT)
    return Definitions(spelled_out=version == 1)


def write_log(head: Head, entries: Iterable[Entry], known: Definitions | None = None) -> Iterator[bytes]:
    """Stream a whole log's lines, each chained to the one before."""
    known, previous = known or Definitions(), ""
    for fields in chain([write_head(head, known)], (write_entry(each, head.ruleset, known) for each in entries)):
        line = seal(fields, previous)
        known.take(fields)
        previous = stored_hash(line)
        yield line


def write_head(head: Head, known: Definitions) -> Json:
    codec, line = head.ruleset.codec, Line(known, head.ruleset)
    rest = _HeadFields(
        head.ruleset_version, head.title, head.seed, head.manual, head.forked_at, head.sheets, head.scripted_until
    )
    rest = changed(rest, declares_dice=head.declares_dice or None)
    fields: Json = {
        "bolas": FORMAT,
        "ruleset": head.ruleset.id,
        "options": codec.write(head.options),
        **codec.write(rest),
    }
    for value, written in zip((head.options, *head.sheets), (fields["options"], *fields["combatants"]), strict=True):
        line.number(value, written)
    return line.with_new_definitions(fields)


def read_head(fields: Json, known: Definitions) -> Head:
    name, written_by = fields.get("ruleset"), fields.get("ruleset_version")
    if type(name) is not str:
        raise LogError("log_bad_value", cause=Flaw("wrong_type", key="ruleset", expected="str"))
    try:
        ruleset = find_ruleset(name)
    except InvalidInput as error:
        raise LogError(error.code, **error.details) from None
    if type(written_by) is int:
        # First, since a newer version's sheets may have keys that this one does not know.
        check_version(ruleset, written_by)
    known.take(fields)
    line = Line(known, ruleset)
    line.spell_out(ruleset.options, fields.get("options"))
    for sheet in sheets if type(sheets := fields.get("combatants")) is list else ():
        line.spell_out_sheet(sheet)
    rest = ruleset.codec.read(_HeadFields, {k: fields[k] for k in fields if k not in ("bolas", "ruleset", "options")})
    options: Any = ruleset.codec.read(ruleset.options, fields.get("options"))
    check_sheets(ruleset, rest.combatants, options)
    return Head(
        ruleset=ruleset,
        ruleset_version=rest.ruleset_version,
        options=options,
        sheets=rest.combatants,
        title=rest.title,
        seed=rest.seed,
        manual=rest.manual,
        forked_at=rest.forked_at,
        scripted_until=rest.scripted_until,
        declares_dice=bool(rest.declares_dice),
    )


def check_sheets(ruleset: Ruleset[Any], sheets: Sequence[Sheet], options: object = None) -> None:
    """Refuse stored sheets or options that no fight could have begun with, since the rules trust them."""
    reader = ruleset.reader(as_logged=True)
    reader.read_shared = _checking_once(ruleset)
    try:
        reader.read(tuple[Sheet, ...], sheets, "combatant")
        if options is not None:
            reader.read(ruleset.options, options, "options")
    except InvalidInput as error:
        raise LogError("log_bad_sheet", cause=error) from None


@cache
def _checking_once(ruleset: Ruleset[Any]) -> Callable[[Any], Any]:
    return by_identity(lambda value: ruleset.reader(as_logged=True).read(type(value), value))


def write_entry(entry: Entry, ruleset: Ruleset[Any], known: Definitions) -> Json:
    """Return an entry's fields. Once they are stored, `known` must take them."""
    line = Line(known, ruleset)
    fields: Json = {"events": [ruleset.codec.write(event) for event in entry.events]}
    for event, written in zip(entry.events, fields["events"], strict=True):
        line.number_event(event, written)
    return line.with_new_definitions(fields if entry.command_id is None else {**fields, "command_id": entry.command_id})


def read_entry(fields: Json, ruleset: Ruleset[Any], known: Definitions) -> Entry:
    known.take(fields)
    events, command_id = fields.pop("events", None), fields.pop("command_id", None)
    if fields or type(events) is not list or not events or not (command_id is None or type(command_id) is str):
        raise LogError("log_bad_entry")
    Line(known, ruleset).spell_out_events(events)
    # From a list, since tuples that are resized as they grow pile up in Python's free lists.
    return Entry(tuple([ruleset.codec.read_event(each) for each in events]), command_id)

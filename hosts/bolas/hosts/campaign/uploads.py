"""The methods that import files. In the background, the server keeps the sheets, and a report until it is settled."""

import base64
import json
import secrets
import threading
from contextlib import suppress

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.campaign.jobs import Job, Tell, Worker
from bolas.hosts.campaign.keeping import Keeper
from bolas.hosts.campaign.params import ImportParams, SettleImportParams
from bolas.hosts.campaign.shelf import Shelf
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.params import Params

_MOST_WAITING = 32
_MOST_REPORTS = 50
_MOST_WHOLE = 20
"""Of more entries than this, a report has only what became of each."""


class Imports:
    """Reports by key, on a `shelf`. Those of this server's own jobs are in memory too, since a disk may be full."""

    def __init__(self, shelf: Shelf, keeper: Keeper) -> None:
        self._shelf = shelf
        self._keeper = keeper
        self._worker = Worker(_MOST_WAITING, "imports_busy")
        self._own: dict[str, tuple[Job, Json]] = {}
        self._lock = threading.Lock()

    def methods(self) -> dict[str, Method]:
        return {
            "import": Method(ImportParams, _import, gm_only=True),
            "start_import": Method(ImportParams, self._start, gm_only=True),
            "imports": Method(Params, lambda call, params: {"imports": self._reports()}, gm_only=True),
            "settle_import": Method(SettleImportParams, self._settle, gm_only=True),
        }

    def close(self) -> None:
        self._worker.close()

    def _reports(self) -> list[Json]:
        with self._lock:
            own = {key: report | {"state": report["state"] or job.state} for key, (job, report) in self._own.items()}
            # One with no state was being read when its server ended.
            found = {key: each | {"state": each["state"] or "stopped"} for key, each in self._shelf.all().items()}
        return [{"key": key, **each} for key, each in (found | own).items()]

    def _start(self, call: Call, params: ImportParams) -> Json:
        files, key = _decoded(params), secrets.token_hex(8)
        report: Json = {"state": None, "files": [name for name, _ in files], "done": 0, "total": len(files)}
        report |= {"errors": [], "found": None}

        def take(step: Json) -> None:
            is_last = "found" in step
            step |= self._kept(step["found"]) if is_last else {}
            with self._lock:
                report.update(step)
                if is_last:
                    self._save(key, report)

        for age, old in enumerate(reversed(self._reports()), 1):
            if age >= _MOST_REPORTS or (old["files"] == report["files"] and old["found"] is None):
                self._settle(call, SettleImportParams(key=old["key"], dismiss=True))
        with self._lock:
            self._own[key] = self._worker.submit(take, _read, files, call.language), report
            self._save(key, report)
        return {"key": key}

    def _kept(self, found: Json) -> Json:
        """Keep the sheets. An entry that could not be kept stays whole, and has no `kept`."""
        entries, errors = found["entries"], found.pop("errors")
        with suppress(BolasError):
            is_few = len(entries) <= _MOST_WHOLE
            entries = [
                (entry if is_few else {"ruleset": entry["ruleset"]}) | {"kept": kept}
                for entry, kept in zip(entries, self._keeper.sheets.keep(entries), strict=True)
            ]
        return {"state": "done", "errors": errors, "found": found | {"entries": entries}}

    def _settle(self, call: Call, params: SettleImportParams) -> Json:
        with self._lock:
            job, report = self._own.get(params.key) or (None, self._shelf.get(params.key))
            if report is None or not (job is None or job.ended or report["state"]):
                return {}
            report["found"] = None
            is_over = params.dismiss or not report["errors"]
            if is_over:
                self._own.pop(params.key, None)
            self._save(params.key, None if is_over else report)
        return {}

    def _save(self, key: str, report: Json | None) -> None:
        with suppress(BolasError):
            self._shelf.put(key, report)


def _decoded(params: ImportParams) -> list[tuple[str, bytes]]:
    files = []
    for number, upload in enumerate(params.files, 1):
        try:
            files.append((upload.name, base64.b64decode(upload.data, validate=True)))
        except (TypeError, ValueError):
            raise InvalidInput("not_base64").at(f"files[{number}].data") from None
    return files


def _import(call: Call, params: ImportParams) -> Json:
    from bolas.hosts.campaign.imports import import_uploads

    return import_uploads(_decoded(params), Catalogue(call.language))


def _read(tell: Tell, files: list[tuple[str, bytes]], language: str) -> None:
    from bolas.hosts.campaign.imports import import_uploads

    found = import_uploads(files, Catalogue(language), lambda done, total: tell({"done": done, "total": total}))
    # As a shelf would give it back, so that it compares equal to a sheet that is kept already.
    tell({"found": json.loads(json.dumps(found))})

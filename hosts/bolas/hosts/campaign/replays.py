"""A campaign's replay pages, which link to each other, and the GM's chances, simulated in the background."""

import re
import threading
from contextlib import suppress

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.text.errors import LogError, Refused
from bolas.hosts.campaign.fights import Fights
from bolas.hosts.campaign.jobs import Job, Tell, Worker
from bolas.hosts.campaign.params import ReplayParams
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.dispatcher import Method
from bolas.hosts.protocol.jsonrpc import Forbidden
from bolas.hosts.protocol.params import EncounterParams
from bolas.replay import MemoryStore

_MOST_KEPT = 16
_LONGEST_TITLE = 50
# What a browser or a disk would change in a file's name, and so break a link to it.
_UNFIT = re.compile(r'[\\/:*?"<>|~\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u206f]|^[. ]')


class _Chances:
    """The job for a fight up to event `seq`. What it has `told` is its progress, and at last its `chances`."""

    job: Job

    def __init__(self, seq: int) -> None:
        self.seq = seq
        self.told: Json = {"done": 0, "total": 0, "chances": None}


class Replays:
    """One fight's chances are simulated at a time, and the latest few are kept."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._worker = Worker(1, "simulation_busy")
        self._kept: dict[str, _Chances] = {}
        self._starting = threading.Lock()

    def methods(self) -> dict[str, Method]:
        return {
            "replay": Method(ReplayParams, self._replay),
            "start_chances": Method(EncounterParams, self._start, gm_only=True),
            "chances": Method(EncounterParams, self._progress, gm_only=True),
            "stop_chances": Method(EncounterParams, self._stop, gm_only=True),
        }

    def close(self) -> None:
        self._worker.close()

    def _replay(self, call: Call, params: ReplayParams) -> Json:
        from bolas.replay.viewer import replay_page

        title = call.open(params.encounter).head.title
        call.let_go()
        if params.chances and call.viewer != GM:
            raise Forbidden("gm_only", name="chances")
        found = self._kept.get(params.encounter)
        chances = found.told["chances"] if found and params.chances else None
        if params.chances and chances is None:
            raise Refused("not_simulated")
        titles = self._titles(call)
        if params.encounter not in titles:
            titles = {params.encounter: title or params.encounter}
        ids, files = list(titles), _file_names(titles, params.prefix, params.suffix)
        links, at = [None, *((titles[each], files[each]) for each in ids), None], ids.index(params.encounter)
        store = call.cache.archive.store(params.encounter)
        page = replay_page(
            store,
            viewer=call.viewer,
            language=call.language,
            chances=chances,
            previous=links[at],
            following=links[at + 2],
        )
        return {"html": page.html, "file": files[params.encounter], "fights": ids}

    def _titles(self, call: Call) -> dict[str, str]:
        """Return the title of each of the campaign's fights that the caller may open, in order."""
        titles = {}
        for note in self._fights.counted():
            is_theirs = call.viewer == GM or (call.viewer in note.sides and not note.apart)
            if is_theirs and (call.only is None or note.encounter in call.only):
                with suppress(LogError):
                    titles[note.encounter] = call.cache.archive.store(note.encounter).read()[0].title or note.encounter
        return titles

    def _start(self, call: Call, params: EncounterParams) -> Json:
        seq = call.open(params.encounter).seq
        with self._starting:
            found = self._kept.pop(params.encounter, None)
            if found is None or found.seq != seq or found.job.state in ("stopped", "failed"):
                self._worker.stop()
                found, lines = _Chances(seq), list(call.cache.archive.store(params.encounter).lines())
                found.job = self._worker.submit(found.told.update, _simulate, lines)
            self._kept = dict([*self._kept.items(), (params.encounter, found)][-_MOST_KEPT:])
        return self._progress(call, params)

    def _progress(self, call: Call, params: EncounterParams) -> Json:
        call.open(params.encounter)
        found = self._kept.get(params.encounter)
        # The state first, so that a job that is done has its chances.
        return {"state": found and found.job.state, "seq": found and found.seq, **(found or _Chances(0)).told}

    def _stop(self, call: Call, params: EncounterParams) -> Json:
        if found := self._kept.get(params.encounter):
            self._worker.stop(found.job)
        return self._progress(call, params)


def _file_names(titles: dict[str, str], prefix: str, suffix: str) -> dict[str, str]:
    """Name each fight's page by its title. One that repeats an earlier title is numbered, so no name changes later."""
    names: dict[str, str] = {}
    taken = set()
    for encounter, title in titles.items():
        stems = (title[:_LONGEST_TITLE] + f" {number}" * (number > 1) for number in range(1, len(titles) + 1))
        tried = (_UNFIT.sub("_", f"{prefix}{stem}{suffix}.html") for stem in stems)
        names[encounter] = next(name for name in tried if name.casefold() not in taken)
        taken.add(names[encounter].casefold())
    return names


def _simulate(tell: Tell, lines: list[bytes]) -> None:
    from bolas.hosts.simulation import chances_over_time

    encounter = Encounter.open(MemoryStore(lines))
    found = chances_over_time(encounter, jobs=1, progress=lambda done, total: tell({"done": done, "total": total}))
    tell({"chances": found})

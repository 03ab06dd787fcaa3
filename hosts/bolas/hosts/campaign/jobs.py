"""Background work. Its jobs run in another process at a low priority, so that nobody at the table waits for them."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Literal

from bolas.encounter.text.errors import Refused

Tell = Callable[[Any], object]
"""Passes on how far some work has got. What it is given is pickled, and is never None."""

_NICENESS = 10


class Job:
    """One piece of work. It has `ended` once its state is neither of the first two."""

    state: Literal["waiting", "running", "done", "stopped", "failed"] = "waiting"
    future: Future[None]

    @property
    def ended(self) -> bool:
        return self.state not in ("waiting", "running")


class Worker:
    """Does jobs one at a time, in a process that starts with the first. Past `most` at once, it refuses as `busy`."""

    def __init__(self, most: int, busy: str) -> None:
        self._most, self._busy = most, busy
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="bolas-jobs")
        self._lock = threading.RLock()
        self._jobs: list[Job] = []
        self._process: BaseProcess | None = None
        self._is_closed = False

    def submit(self, take: Tell, work: Callable[..., object], *arguments: object) -> Job:
        """Have `work(tell, *arguments)` called in the other process. What it tells is given to `take` in this one."""
        with self._lock:
            self._jobs = [each for each in self._jobs if not each.ended]
            if len(self._jobs) >= self._most or self._is_closed:
                raise Refused(self._busy)
            self._jobs.append(job := Job())
            job.future = self._queue.submit(self._run, job, take, (work, arguments))
            return job

    def stop(self, *jobs: Job) -> None:
        """Stop some jobs at once, or with none named, all."""
        with self._lock:
            for job in (each for each in jobs or self._jobs if not each.ended):
                if job.state == "running" and self._process is not None:
                    self._process.kill()
                job.state = "stopped"

    def close(self) -> None:
        self._is_closed = True
        self.stop()
        self._queue.shutdown()
        self._end_process()

    def _run(self, job: Job, take: Tell, request: object) -> None:
        try:
            with self._lock:
                if job.ended:
                    return
                if self._process is None or not self._process.is_alive():
                    self._start_process()
                job.state = "running"
            self._pipe.send(request)
            while (step := self._pipe.recv()) is not None:
                take(step)
            with self._lock:
                job.state = job.state if job.ended else "done"
        except Exception:
            if not job.ended:
                logging.getLogger(__name__).exception("A background job failed.")
                job.state = "failed"
        if job.state != "done":
            self._end_process()

    def _start_process(self) -> None:
        # A fork would copy the server's socket, and locks that its other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end:
            process.start()
        self._process = process

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _serve(pipe: Connection) -> None:
    def end_with_the_server() -> None:
        if (server := multiprocessing.parent_process()) is not None:
            server.join()
            os._exit(0)

    # Ctrl-C reaches this process too, and is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        while True:
            work, arguments = pipe.recv()
            work(pipe.send, *arguments)
            pipe.send(None)
    except (EOFError, ConnectionError):
        return

"""Writing to a disk so that a crash leaves a whole file or none, and keeping two writers apart."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from bolas.encounter.text.errors import Conflict

PATIENCE = 10.0
"""Seconds that a writer waits for another to finish."""

BINARY = getattr(os, "O_BINARY", 0)

_FCNTL = import_module("fcntl") if find_spec("fcntl") else None
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY, errno.ENODEV)


def sync(descriptor: int) -> None:
    """Return once what was written is on the disk itself. On macOS, `fsync` only hands it to the drive's cache."""
    if _FCNTL is not None and hasattr(_FCNTL, "F_FULLFSYNC"):
        try:
            _FCNTL.fcntl(descriptor, _FCNTL.F_FULLFSYNC)
        except OSError as error:
            # Network disks may not know it. Any other failure means that the data is not safe.
            if error.errno not in _UNSUPPORTED:
                raise
        else:
            return
    os.fsync(descriptor)


def open_private(path: str, flags: int) -> int:
    """Open a file, which if it is new is its owner's alone from the first moment. It is an `opener` for `open`."""
    return os.open(path, flags, 0o600)


def publish(path: Path, chunks: Iterable[bytes], *, overwrite: bool, private: bool = True) -> None:
    """Write a file under a passing name, and give it its own once it is whole. Raises `FileExistsError`.

    One that is not `private` has the usual permissions, or those of the file that it replaces.
    """
    draft = path.with_name(f".bolas-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb", opener=open_private if private else None) as file:
            file.writelines(chunks)
            file.flush()
            sync(file.fileno())
        if overwrite and not private:
            with suppress(OSError):
                shutil.copymode(path, draft)
        if overwrite:
            draft.replace(path)
        else:
            _name_if_free(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def _name_if_free(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # FAT and some network disks have no hard links, so the name is claimed first.
        path.touch(exist_ok=False)
        draft.replace(path)


def sync_folder(folder: Path) -> None:
    """Make a new file's name durable, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def write_all(descriptor: int, data: bytes) -> None:
    """Write every byte. A disk that is filling up takes only some before it fails."""
    while data:
        data = data[os.write(descriptor, data) :]


def lock(descriptor: int, path: str) -> Callable[[], None] | None:
    """Wait to be a file's only writer. Closing the descriptor ends that, unless a function is returned to do it."""
    try:
        import fcntl
    except ImportError:
        return _lock_beside(path)
    # Locking the log itself leaves no second file behind, and costs a fraction of what filelock does.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise Conflict("log_busy") from None
            time.sleep(0.002)
        else:
            return None


def _lock_beside(path: str) -> Callable[[], None]:
    import filelock

    held = filelock.FileLock(f"{path}.lock", timeout=PATIENCE)
    try:
        held.acquire()
    except filelock.Timeout:
        raise Conflict("log_busy") from None
    return held.release

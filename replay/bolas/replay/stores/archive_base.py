"""What all archives share: many encounters' logs in one place, each under its id."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from bolas.encounter.codec.written import Reader
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.stores.lines import LineStore


class Archive(ABC):
    """Keeps logs by encounter id. Threads may share it, as long as each store is used by one at a time."""

    @abstractmethod
    def store(self, encounter_id: str) -> LineStore:
        """Return a new store for an id's log, which need not exist yet. Raises `InvalidInput` for an unusable id."""

    @abstractmethod
    def ids(self) -> list[str]:
        """Return the ids of the logs that exist, sorted."""

    @abstractmethod
    def __contains__(self, encounter_id: str) -> bool:
        """Tell whether an id has a log."""

    def watch(self, on_change: Callable[[str | None], object]) -> None:  # noqa: B027
        """Have `on_change(id)` called, on any thread, when a log grows, if this kind of archive can tell.

        It is given None when changes may have been missed.
        """

    def close(self) -> None:  # noqa: B027
        """Let go of whatever the archive holds open. Every acknowledged write is durable already."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check_id(encounter_id: str) -> str:
    """Return an encounter's id as it is, unless it is blank, too long or not text."""
    if not Reader().read(str, encounter_id, "encounter").strip():
        raise InvalidInput("empty").at("encounter")
    return encounter_id

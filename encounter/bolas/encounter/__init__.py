"""The engine, for any game: an `Encounter` takes commands, logs events and folds them into state."""

from typing import TYPE_CHECKING

from bolas.encounter.exporting import exports_of

if TYPE_CHECKING:
    from bolas.encounter.exports import *  # noqa: F403
else:
    __getattr__, __dir__ = exports_of(__name__)

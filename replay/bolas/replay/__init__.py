"""The record: stores for logs, each side's view, narration, time travel and the audit."""

from bolas.encounter.text.catalogue import register_messages
from bolas.replay.audit import audit
from bolas.replay.stores.archive import MemoryArchive, open_archive
from bolas.replay.stores.file import FileStore
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore
from bolas.replay.story.narration import Narrator, narrate
from bolas.replay.story.timeline import Timeline, difference
from bolas.replay.story.views import View
from bolas.replay.story.why import Story, why
from bolas.replay.what_if import what_if

register_messages(__name__)

__all__ = [
    "FileStore",
    "LineStore",
    "MemoryArchive",
    "MemoryStore",
    "Narrator",
    "Story",
    "Timeline",
    "View",
    "audit",
    "difference",
    "narrate",
    "open_archive",
    "what_if",
    "why",
]

"""The record: stores for logs, each side's view, narration, time travel and the audit."""

from bolas.encounter.catalogue import register_messages
from bolas.replay.narration import Narrator, narrate
from bolas.replay.stores.file import FileStore
from bolas.replay.stores.lines import LineStore
from bolas.replay.stores.memory import MemoryStore
from bolas.replay.views import View

register_messages(__name__)

__all__ = ["FileStore", "LineStore", "MemoryStore", "Narrator", "View", "narrate"]

"""Chat commands: one line of a player's own words in, one short reply out. It needs only the core dependencies."""

from bolas.hosts.chat.spellings import verbs as verbs
from bolas.hosts.chat.telling import tell as tell

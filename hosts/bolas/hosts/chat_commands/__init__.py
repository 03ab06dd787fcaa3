"""Chat commands: one line of a player's own words in, one short reply out. It needs only the core dependencies."""

from bolas.hosts.chat_commands.replies import tell as tell
from bolas.hosts.chat_commands.spellings import verbs as verbs

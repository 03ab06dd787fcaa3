"""Chat logs from other tools: a check of the Sword World rolls in them, and a page that replays them."""

from bolas.replay.chat.page import chat_page
from bolas.replay.chat.report import check_chat

__all__ = ["chat_page", "check_chat"]

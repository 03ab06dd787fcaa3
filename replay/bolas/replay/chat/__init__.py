"""Chat logs from other tools: a check of the Sword World rolls in them, and a page that replays them."""

from bolas.replay.chat.page import ChatPage, chat_page
from bolas.replay.chat.report import ChatChange, ChatReport, ChatRoll, check_chat

__all__ = ["ChatChange", "ChatPage", "ChatReport", "ChatRoll", "chat_page", "check_chat"]

"""Chat logs from other tools, and a check of the Sword World rolls in them."""

from bolas.replay.chat.report import ChatReport, ChatRoll, check_chat

__all__ = ["ChatReport", "ChatRoll", "check_chat"]

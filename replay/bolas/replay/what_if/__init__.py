"""Plays a log's commands and dice again under other options or rules, and says where the two fights part."""

from bolas.replay.what_if.rerun import WhatIf, what_if

__all__ = ["WhatIf", "what_if"]

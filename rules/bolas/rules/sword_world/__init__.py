"""Sword World 2.0 (`sw2.0`): its sheets, options, commands, state and events."""

from typing import TYPE_CHECKING

from bolas.encounter.exporting import exports_of
from bolas.encounter.text.catalogue import register_messages

register_messages(__name__)

if TYPE_CHECKING:
    from bolas.rules.sword_world.exports import *  # noqa: F403
else:
    __getattr__, __dir__ = exports_of(__name__)

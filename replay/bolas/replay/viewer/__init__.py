"""The replay viewer: one self-contained page for a log, and the parts that other pages can be built from."""

from bolas.replay.viewer.page import replay_page
from bolas.replay.viewer.parts import part_assets, part_words
from bolas.replay.viewer.sentences import story_line

__all__ = ["part_assets", "part_words", "replay_page", "story_line"]

"""Makes a text safe for a client that shows it as markup."""

import re

# Foundry inserts a reply as HTML and runs its [[rolls]], and the Discord bot would ping a whole server.
_ACTIVE = re.compile(r"<|\[(?=\[)|@(?=everyone|here|[A-Za-z]+\[)")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDE = {"<": "＜", "[": "［", "@": "＠"}


def defused(text: str) -> str:
    """Return a text with full-width twins for what would begin a tag or a mention, so it reads the same anywhere."""
    return _ACTIVE.sub(lambda match: _WIDE[match[0]], _CONTROLS.sub(" ", text))

"""Puts a page together from its template, scripts and style sheets, with users' text made safe to show."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from bolas.replay.story.narration import printable
from bolas.replay.viewer.parts import PART_SCRIPTS, Assets, read_assets

if TYPE_CHECKING:
    import jinja2

_SCRIPTS = (*PART_SCRIPTS, "recording.js", "address.js", "timeline.js", "story.js", "finder.js", "player.js")
_STYLES = ("parts.css", "page.css")
_ESCAPED_CONTROL = re.compile(r"\\[bfnrtu]")


def render(template: str, scripts: tuple[str, ...], styles: tuple[str, ...], values: dict[str, Any]) -> str:
    """Fill in a template. Its own `scripts` and `styles` follow those that every page has."""
    assets = Assets(read_assets(*_SCRIPTS, *scripts), read_assets(*_STYLES, *styles))
    tamed = {key: _tamed(each) for key, each in values.items()}
    return _environment().get_template(template).render(assets=assets, **tamed)


def render_plain(package: str, name: str, /, **values: Any) -> str:
    """Fill in a page that has no script, from the template and style sheet of this name in a package's `assets`."""
    html, css = ((files(package) / f"assets/{name}.{kind}").read_text(encoding="utf-8") for kind in ("html", "css"))
    # Names must not reorder the text around them.
    environment = _environment().overlay(finalize=lambda value: printable(value) if type(value) is str else value)
    return environment.from_string(html).render(assets=Assets("", read_assets("parts.css") + css), **values)


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(read_assets),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _tamed(value: Any) -> Any:
    """Spell out, wherever they are, the characters that would let a name reorder the text around it."""
    if isinstance(value, str):
        return printable(value)
    if not isinstance(value, dict | list | tuple) or _is_plainly_tame(value):
        return value
    if isinstance(value, dict):
        return {_tamed(key): _tamed(each) for key, each in value.items()}
    return [_tamed(each) for each in value]


def _is_plainly_tame(value: object) -> bool:
    """Look at a whole value at once, which is far quicker than walking it. JSON escapes the control characters."""
    written = json.dumps(value, ensure_ascii=False)
    return not _ESCAPED_CONTROL.search(written) and printable(written) == written

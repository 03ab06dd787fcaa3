"""What a page needs to draw cards, dice and narration: the script, the style sheet and the words."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from bolas.encounter.model.values import Json, frozen
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.catalogue import Catalogue, package_templates

PART_SCRIPTS = ("bodies.js", "figure.js", "parts.js")
_OWN_KINDS = ("counter_name", "field", "figure", "location", "option", "part", "side", "term")


@frozen
class Assets:
    """A script and a style sheet, as text to put in a page."""

    script: str
    style: str

    @property
    def policy(self) -> str:
        """A Content Security Policy that lets these two run inline, and lets nothing be fetched."""
        script, style = (b64encode(sha256(each.encode()).digest()).decode() for each in (self.script, self.style))
        return (
            f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; "
            "base-uri 'none'; form-action 'none'"
        )


def read_assets(*names: str) -> str:
    folder = files("bolas.replay.viewer") / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def part_assets() -> Assets:
    """Return the script that defines `bolasParts(words)` and `bolasBoard(parts)`, and their style sheet."""
    return Assets(read_assets(*PART_SCRIPTS, "board.js"), read_assets("parts.css", "board.css"))


def part_words(ruleset: Ruleset[Any], language: str = "en") -> Json:
    """Return the table that `bolasParts` takes: a ruleset's words in a language, and how its fields are shown."""
    packages = ("bolas.encounter", "bolas.replay", ruleset.messages)
    codes = sorted({code for package in packages for code in package_templates(package, "en")})
    fields = [code.removeprefix("field.") for code in codes if code.startswith("field.")]
    kinds = {*_OWN_KINDS, *fields, *ruleset.lanes, *ruleset.field_kinds.values()}
    catalogue = Catalogue(language, prefer=ruleset.messages)
    texts = {}
    for code in codes:
        kind, template = code.partition(".")[0], catalogue.template(code) or ""
        # The script fills in only the viewer's own templates; any other must be a plain word.
        if kind == "viewer" or code == "list.separator" or (kind in kinds and "{" not in template):
            texts[code] = template
    return {
        "texts": texts,
        "kinds": dict(ruleset.field_kinds),
        "noneUnless": dict(ruleset.none_unless),
        "lanes": list(ruleset.lanes),
        "summary": list(ruleset.summary),
        "states": {machine.name: list(machine.states) for machine in ruleset.all_machines.values()},
    }

"""What `bolas table` serves besides the protocol: the page, which is no secret, and the files that it offers the GM."""

from collections.abc import Sequence
from pathlib import Path

from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from bolas.encounter.model.values import Json
from bolas.encounter.play.ruleset import find_ruleset, ruleset_ids
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue, package_templates
from bolas.hosts.campaign.imports import import_paths
from bolas.hosts.http.app import TypedFiles
from bolas.hosts.web.mods import CLIENT
from bolas.replay.viewer import part_assets, part_words

_HERE = Path(__file__).parent
PAGE = _HERE / "page"


def page_routes() -> list[BaseRoute]:
    """Return the routes for what the page takes from the rest of Bolas."""
    assets = part_assets()
    return [
        Route("/parts.js", Response(assets.script, media_type="text/javascript")),
        Route("/parts.css", Response(assets.style, media_type="text/css")),
        Route("/words.json", JSONResponse({language: _words(language) for language in LANGUAGES})),
        Mount("/client", TypedFiles(directory=CLIENT)),
    ]


def _words(language: str) -> Json:
    own = package_templates("bolas.hosts", language).items()
    sides = package_templates("bolas.encounter", language).items()
    return {
        "table": {
            **{code.removeprefix("table."): text for code, text in own if code.startswith("table.")},
            **{code: text for code, text in sides if code.startswith("side.")},
        },
        "parts": {game: part_words(find_ruleset(game), language) for game in ruleset_ids()},
    }


def offers_from(paths: Sequence[Path], language: str) -> list[Json]:
    """Return an offer for each scenario, and one for all the loose sheets and libraries. With no files, a sample."""
    catalogue = Catalogue(language)
    found = import_paths(paths or [_HERE / "samples" / f"{language}.toml"], catalogue)
    nothing: Json = {key: [] for key in found}
    offers = [
        nothing | {"title": each["title"], "scenarios": [each], "sample": not paths} for each in found["scenarios"]
    ]
    loose: Json = found | {"scenarios": []}
    if any(loose.values()):
        offers.append(loose | {"title": catalogue.text("table.given_files", count=len(found["entries"]))})
    return offers

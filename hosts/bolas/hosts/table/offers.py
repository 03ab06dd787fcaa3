"""What the set-up screen offers at one click: the files that the table was started with, or else a sample fight."""

from collections.abc import Sequence
from pathlib import Path

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.desk.bringing_in import Haul


def offers_from(paths: Sequence[Path], language: str) -> list[Json]:
    """Return an offer for each scenario, and one for all the loose sheets and libraries."""
    catalogue = Catalogue(language)
    haul = Haul(catalogue)
    haul.take(paths or [Path(__file__).parent / "samples" / f"{language}.toml"])
    nothing = Haul(catalogue).as_json()
    offers = [{**nothing, "title": each["title"], "scenarios": [each]} for each in haul.scenarios]
    if haul.entries or haul.libraries or haul.errors:
        title = catalogue.text("table.given_files", count=len(haul.entries))
        offers.append({**haul.as_json(), "title": title, "scenarios": []})
    return offers

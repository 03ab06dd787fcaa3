"""A simulation as pages: one that draws its figures, and replays of two of its fights."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.simulation.fights import Policies
from bolas.hosts.simulation.report import PERSONAL, danger_sentence
from bolas.hosts.simulation.runs import replay_run
from bolas.replay import MemoryStore
from bolas.replay.story.narration import printable
from bolas.replay.viewer import replay_page
from bolas.replay.viewer.parts import Assets, read_assets

REPLAYED = ("median", "worst")


def replay_pages(
    scenario: Scenario, report: Json, seed: str, language: str, *, policy: Policies, max_rounds: int = 100
) -> dict[str, str]:
    """Return the replay of the median fight and of the worst."""
    pages = {}
    for name in REPLAYED:
        store = MemoryStore()
        replay_run(scenario, report[f"{name}_fight"]["run"], seed, policy=policy, max_rounds=max_rounds).save(store)
        pages[name] = replay_page(store, language=language).html
    return pages


def report_page(
    heading: str, reports: Sequence[tuple[str, Json]], policy: str, links: Mapping[str, str], language: str
) -> str:
    """Return a page of some reports, each after its label. `links` has the addresses of the first one's replays."""
    import jinja2

    catalogue, assets = Catalogue(language), files("bolas.hosts.simulation") / "assets"
    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        # Names must not reorder the text around them.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return environment.from_string((assets / "report.html").read_text(encoding="utf-8")).render(
        assets=Assets("", read_assets("parts.css") + (assets / "report.css").read_text(encoding="utf-8")),
        language=language,
        heading=heading,
        reports=[(label, report, danger_sentence(report, catalogue)) for label, report in reports],
        policy=policy,
        links=links,
        personal=PERSONAL,
        format=format,
        say=lambda code, **values: catalogue.text(f"simulate.{code}", **values),
        side_name=lambda side: catalogue.word("side", side),
    )

"""A simulation's figures in words and as pages. A `report` is what `Tally.to_json` gives."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import ceil, floor

from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.hosts.scenarios.scenario import Scenario
from bolas.hosts.simulation.fights import Policies
from bolas.hosts.simulation.runs import replay_run
from bolas.replay import MemoryStore
from bolas.replay.viewer import replay_page
from bolas.replay.viewer.frame import render_plain

UNTRIED = "-"
PERSONAL = ("fall_rate", "death_rate", "mean_mp_spent")
_BY_SIDE = {"mean_deaths": ".3f", "hit_rate": ".1%", "fumble_rate": ".1%"}
REPLAYED = ("median", "worst")


def danger_sentence(report: Json, catalogue: Catalogue) -> str:
    """Say how dangerous the fight is for the players' side, and no more than the intervals support."""
    danger = report["danger"]
    code, ends = danger["grade"], dict(zip(("least", "most"), danger["grades"], strict=False))
    if code == "unsettled" and danger["grades"] not in ([], ["easy", "deadly"]):
        code = "between"
    words = {key: catalogue.text(f"simulate.degree.{each}") for key, each in ends.items() if code == "between"}
    grade = catalogue.text(f"simulate.grade.{code}", **words)
    rates = {key: _span(each, catalogue) for key, each in danger["intervals"].items()}
    return catalogue.text("simulate.danger", grade=grade, side=danger["side"], **rates)


def _span(interval: Sequence[float], catalogue: Catalogue) -> str:
    """Rounded outwards, so that it claims no more than the interval."""
    low, high = interval
    return catalogue.text("simulate.span", low=f"{floor(100 * low)}%", high=f"{ceil(100 * high)}%")


def with_interval(rate: float, interval: Sequence[float], catalogue: Catalogue) -> str:
    shown, low, high = (f"{each:.1%}" for each in (rate, *interval))
    return catalogue.text("simulate.interval", rate=shown, low=low, high=high)


def personal(figures: Json, key: str, catalogue: Catalogue) -> str:
    """Return one of a combatant's figures."""
    if key in figures["intervals"]:
        return with_interval(figures[key], figures["intervals"][key], catalogue)
    return f"{figures[key]:.1f}" if figures[key] else UNTRIED


def players(report: Json) -> list[Json]:
    """Return the figures of each combatant on the players' side."""
    return [each for each in report["combatants"].values() if each["side"] == report["danger"]["side"]]


def rows(report: Json, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """Yield a label and a figure for each line of the table that compares options."""
    text = catalogue.text
    sides: dict[str, Json] = report["sides"]
    for side, figures in sides.items():
        yield text("simulate.wins", side=side), with_interval(figures["win_rate"], figures["win_interval"], catalogue)
    yield text("simulate.undecided"), f"{report['undecided'] / report['runs']:.1%}"
    yield text("simulate.rounds"), f"{report['mean_rounds']:.2f}"
    yield text("simulate.spread"), text("simulate.spread_value", **report["rounds"])
    for key, form in _BY_SIDE.items():
        for side, figures in sides.items():
            yield text(f"simulate.{key}", side=side), UNTRIED if figures[key] is None else format(figures[key], form)
    for each in players(report):
        for key in PERSONAL:
            yield text(f"simulate.{key}", name=each["name"]), personal(each, key, catalogue)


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
    catalogue = Catalogue(language)
    return render_plain(
        __package__,
        "report",
        language=language,
        heading=heading,
        reports=[(label, report, danger_sentence(report, catalogue)) for label, report in reports],
        policy=policy,
        links=links,
        columns=PERSONAL,
        personal=partial(personal, catalogue=catalogue),
        with_interval=partial(with_interval, catalogue=catalogue),
        format=format,
        say=lambda code, **values: catalogue.text(f"simulate.{code}", **values),
        side_name=lambda side: catalogue.word("side", side),
    )

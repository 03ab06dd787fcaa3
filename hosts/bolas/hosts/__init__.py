"""The ways in: scenarios, the command line, the protocol and helpers for tests."""

from typing import TYPE_CHECKING

from bolas.encounter.lazy_imports import exports_of
from bolas.encounter.text.catalogue import register_messages

register_messages(__name__)

if TYPE_CHECKING:
    from bolas.hosts.exports import *
else:
    __getattr__, __dir__ = exports_of(__name__)

__all__ = [
    "Scenario",
    "ScenarioRun",
    "anonymise",
    "extract",
    "load_scenario",
    "read_scenario",
    "scenario_toml",
    "shrink",
]

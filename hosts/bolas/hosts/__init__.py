"""The doors: scenarios, the command line, the protocol and helpers for tests."""

from typing import TYPE_CHECKING

from bolas.encounter.moved import old_modules_of
from bolas.encounter.text.catalogue import register_messages
from bolas.hosts.scenarios.runner import ScenarioRun, StepResult
from bolas.hosts.scenarios.scenario import Scenario, read_scenario
from bolas.hosts.scenarios.scenario_file import load_scenario

register_messages(__name__)

if not TYPE_CHECKING:
    __getattr__ = old_modules_of(__name__)

__all__ = ["Scenario", "ScenarioRun", "StepResult", "load_scenario", "read_scenario"]

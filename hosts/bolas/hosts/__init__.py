"""The doors: scenarios, the command line, the protocol and helpers for tests."""

from bolas.encounter.catalogue import register_messages
from bolas.hosts.runner import ScenarioRun, StepResult
from bolas.hosts.scenario import Scenario, read_scenario
from bolas.hosts.scenario_file import load_scenario

register_messages(__name__)

__all__ = ["Scenario", "ScenarioRun", "StepResult", "load_scenario", "read_scenario"]

"""The public names of `bolas.hosts`."""

from bolas.hosts.scenarios.runner import ScenarioRun, StepResult
from bolas.hosts.scenarios.scenario import Scenario, read_scenario
from bolas.hosts.scenarios.scenario_file import load_scenario

__all__ = ["Scenario", "ScenarioRun", "StepResult", "load_scenario", "read_scenario"]

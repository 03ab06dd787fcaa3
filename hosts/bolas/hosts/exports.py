"""Where the names in the `__all__` of `bolas.hosts` come from."""

from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario import Scenario, read_scenario
from bolas.hosts.scenarios.scenario_file import load_scenario

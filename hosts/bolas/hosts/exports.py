"""Where the names in the `__all__` of `bolas.hosts` come from."""

from bolas.hosts.scenarios.anonymising import anonymise
from bolas.hosts.scenarios.extracting import extract
from bolas.hosts.scenarios.runner import ScenarioRun
from bolas.hosts.scenarios.scenario import Scenario, read_scenario
from bolas.hosts.scenarios.scenario_file import load_scenario
from bolas.hosts.scenarios.shrinking import shrink
from bolas.hosts.scenarios.writing import scenario_toml

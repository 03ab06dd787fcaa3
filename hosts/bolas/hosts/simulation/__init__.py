"""Fights a scenario out many times, to show what a rule or an option does to the odds."""

from bolas.hosts.simulation.policy import Policy
from bolas.hosts.simulation.runs import simulate
from bolas.hosts.simulation.tally import Tally

__all__ = ["Policy", "Tally", "simulate"]

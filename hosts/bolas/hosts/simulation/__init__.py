"""Fights a scenario out many times, to show what a rule or an option does to the odds."""

from bolas.hosts.simulation.chances import chances_at, chances_over_time
from bolas.hosts.simulation.policy import Policy, Skilled
from bolas.hosts.simulation.runs import replay_run, simulate

__all__ = ["Policy", "Skilled", "chances_at", "chances_over_time", "replay_run", "simulate"]

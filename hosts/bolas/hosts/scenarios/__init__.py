"""Scenarios: reading one, playing its steps, and checking what it expects."""

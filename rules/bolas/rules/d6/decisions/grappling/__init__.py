"""Grapples and climbs: starting one, and what each side can do in it."""

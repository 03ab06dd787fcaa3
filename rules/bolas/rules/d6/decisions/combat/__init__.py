"""Attacking, defending, casting, moving and handling things."""

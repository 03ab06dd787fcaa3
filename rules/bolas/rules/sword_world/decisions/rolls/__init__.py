"""Checks and damage rolls, and the figures that go into them."""

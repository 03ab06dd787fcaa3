"""Dice pools, and what size adds to them."""

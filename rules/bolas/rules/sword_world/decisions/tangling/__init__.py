"""Bindings: where they catch, what they stop, and how they come off."""

"""Reads the JSON that ytsheet exports for Sword World 2.0 and 2.5 characters, monsters and mounts."""

from bolas.rules.sword_world.ytsheet.exports import is_ytsheet, read_ytsheet

__all__ = ["is_ytsheet", "read_ytsheet"]

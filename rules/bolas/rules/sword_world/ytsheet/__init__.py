"""Reads the JSON that ytsheet exports for Sword World 2.0 and 2.5 characters, monsters, mounts and arts."""

from bolas.rules.sword_world.ytsheet.exports import (
    import_ytsheet as import_ytsheet,
    is_ytsheet as is_ytsheet,
    read_ytsheet,
)
from bolas.rules.sword_world.ytsheet.found import FoundAbility as FoundAbility, ImportedSheet as ImportedSheet

__all__ = ["read_ytsheet"]

"""The games. Each is a package of its own, found through a `bolas.rulesets` entry point."""

from importlib import import_module

_SHIPPED = {"sw2.0": "sword_world", "d6": "d6"}


def load_shipped(ruleset_id: str) -> None:
    """Make a game that comes with Bolas, if the id is one's. That spares a search of every installed package."""
    if ruleset_id in _SHIPPED:
        import_module(f"{__name__}.{_SHIPPED[ruleset_id]}.decisions.ruleset")

from tests.rules.sword_world.abilities.table_kit import play

__all__ = ["play"]

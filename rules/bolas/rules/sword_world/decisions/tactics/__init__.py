"""How to play Sword World, for a simulator."""

"""How to play the D6 game, for a simulator."""

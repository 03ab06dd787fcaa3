"""Plays a side from a chat tool that takes Bolas for its BCDice-API server. `http/room_routes.py` serves it."""

"""Reads a monster's unique skills from their free text. The words that it knows are in `grammar.toml`."""

"""Spells, and everything else that is used like one."""

"""Losing and regaining HP, and what follows from it."""

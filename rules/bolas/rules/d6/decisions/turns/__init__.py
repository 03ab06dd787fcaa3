"""Who goes next, and what a turn allows."""

"""A log: its head and entries, the fold over them, and the history in memory."""

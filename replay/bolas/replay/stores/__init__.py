"""Places that keep a log. Each keeps the same lines, so a log moves between them unchanged."""

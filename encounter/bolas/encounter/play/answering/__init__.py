"""Where dice and choices come from: the record, a script, the seed or a prompt."""

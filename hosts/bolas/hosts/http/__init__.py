"""The protocol over HTTP. All but `tokens` needs the `serve` extra."""

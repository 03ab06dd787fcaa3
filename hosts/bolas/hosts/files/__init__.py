"""Reading and writing the TOML and JSON files that people keep."""

"""The shipped abilities, as TOML: names and game numbers only."""

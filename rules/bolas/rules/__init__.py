"""The games. Each is a package of its own, found through a `bolas.rulesets` entry point."""

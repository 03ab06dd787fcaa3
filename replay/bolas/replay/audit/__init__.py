"""The audit: checks a log's hash chain, rulings and dice, and words what it finds."""

from bolas.replay.audit.chain import audit

__all__ = ["audit"]

"""Helpers for test suites that step through encounters."""

from bolas.hosts.testing.scene import Scene, given

__all__ = ["Scene", "given"]

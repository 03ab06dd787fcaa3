"""Helpers for test suites that step through encounters."""

from bolas.hosts.testing.scene import given

__all__ = ["given"]

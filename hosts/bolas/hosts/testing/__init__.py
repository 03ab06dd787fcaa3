"""Helpers for test suites that step through encounters."""

from bolas.hosts.testing.checking import check
from bolas.hosts.testing.scene import given

__all__ = ["check", "given"]

"""JSON Schema for scenarios, commands, events, statuses and the protocol, made from the classes that read them."""

from bolas.hosts.schema.document import json_schema

__all__ = ["json_schema"]

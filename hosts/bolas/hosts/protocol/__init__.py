"""The JSON-RPC protocol, free of any transport."""

from bolas.hosts.protocol.dispatcher import Dispatcher

__all__ = ["Dispatcher"]

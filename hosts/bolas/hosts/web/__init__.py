"""The live table: a page that speaks only the public protocol, and the routes that serve it."""

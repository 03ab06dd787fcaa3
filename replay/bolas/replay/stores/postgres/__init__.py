"""Logs in a PostgreSQL database, which several servers can share. All but `address` needs the `postgres` extra."""

"""The store: an append-only log of games in SQLite or PostgreSQL."""

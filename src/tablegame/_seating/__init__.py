"""The people round a game, as a pure fold over a table's events. It knows no store."""

"""Dog, Tock, and house rules for Keezen: a module and an entry point for each."""

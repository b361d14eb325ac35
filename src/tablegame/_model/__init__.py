"""The vocabulary of every layer: errors, events and plain data."""

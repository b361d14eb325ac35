"""Tables: people, bots and clocks round a stored game."""

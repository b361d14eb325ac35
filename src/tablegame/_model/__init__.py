"""What a game is made of: moves, refusals, steps, events and chance."""

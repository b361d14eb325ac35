"""What a game is made of: states, set-ups, declarations, moves, events, chance and errors."""

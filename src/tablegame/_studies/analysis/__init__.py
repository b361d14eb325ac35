"""What each move is worth, by what its seat knew: verdicts on a game, and advice on a position."""

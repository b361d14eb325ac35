"""For bots: imagining, heuristics and numbers."""

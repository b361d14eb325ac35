"""A game for people to follow: in words, on a board, and as a page."""

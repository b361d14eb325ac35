"""Records: a game as bytes, as text and as a file."""

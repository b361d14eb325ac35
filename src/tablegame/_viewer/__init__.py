"""A recorded game for people to follow: in words, and as a page."""

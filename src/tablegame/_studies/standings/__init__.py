"""The standings of a season: which games count, their tables and ratings, and their page."""

"""The bots, and what a bot is given."""

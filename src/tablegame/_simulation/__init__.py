"""Bots, and playing many games with them."""

"""A game in memory: play, replay and views."""

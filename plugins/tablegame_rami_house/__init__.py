"""Rami 51, and house rules for Rami: a module and an entry point for each."""

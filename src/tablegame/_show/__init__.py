"""Narration, offers, reasons, how to play, pictures and schemas: what a player is shown."""

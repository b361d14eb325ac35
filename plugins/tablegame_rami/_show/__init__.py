"""What players see: views, effects and pictures."""

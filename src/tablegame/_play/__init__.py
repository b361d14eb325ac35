"""The engine's own steps, which every game and variant may take."""

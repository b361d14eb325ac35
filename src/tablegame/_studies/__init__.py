"""What is learnt from games: simulations, analyses, standings, and games as rows."""

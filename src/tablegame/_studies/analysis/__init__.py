"""Where a game was lost: a verdict on each choice, by what its seat knew then."""

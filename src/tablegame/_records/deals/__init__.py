"""Finding deals for a record that leaves cards out. `search` tells how the parts fit together."""

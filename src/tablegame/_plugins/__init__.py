"""pluggy: finding plugins, registering and ordering their hooks, and calling them."""

"""Plain data and its types."""

"""What a house rule changes."""

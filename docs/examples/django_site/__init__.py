"""A Django site round the table: its users, "my games", a ladder, and deleting an account."""

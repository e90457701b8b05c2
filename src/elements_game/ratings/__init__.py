"""A player, their rating, and what is shown of their history."""

"""What finished matches say of a player, and what the player has solved."""

"""The bots on offer, and their turns."""

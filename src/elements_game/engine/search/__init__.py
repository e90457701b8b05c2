"""Searching a position of the standard deck, and the verdict on it."""

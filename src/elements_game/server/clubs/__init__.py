"""Clubs, and the leagues that they run."""

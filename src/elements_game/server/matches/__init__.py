"""Matches that are played on this server, from the invitation to the result."""

"""Matches in SQLite or PostgreSQL."""

"""These have moved."""

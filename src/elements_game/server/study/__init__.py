"""Serves `study`: its queues, its limits and the reviews that are kept."""

"""The networks: their inputs, their evaluation and their weights."""

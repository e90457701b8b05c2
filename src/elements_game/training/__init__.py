"""Self-play that makes the shipped weights. Needs the `train` extra."""

"""The processes that run the engine."""

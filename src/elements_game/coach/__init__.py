"""Advice, reviews, puzzles and the tutorial.

Only `coach`, `defence` and `finding` load the engine, so a server can hold the others' results.
"""

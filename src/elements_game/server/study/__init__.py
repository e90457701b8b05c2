"""Hints, reviews, puzzles, the tutorial and the analysis board."""

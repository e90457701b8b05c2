"""Hints, reviews, puzzles, the tutorial and the analysis board. None of it is stored."""

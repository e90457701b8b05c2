"""Hints, reviews, puzzles, drills and the analysis board, from a request to an answer."""

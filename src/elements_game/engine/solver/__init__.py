"""Exact answers: the whole tree of a small deck, and proofs."""

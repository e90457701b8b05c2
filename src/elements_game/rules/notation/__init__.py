"""Moves as people write them: words, then the items that the writer made, then their meanings."""

"""Numba's settings, the cache of machine code, and explicit vectors."""

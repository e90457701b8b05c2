"""Lessons, drills and the strategy guide.

Only `making` loads the engine. The rest reads what that has made, so a server can hold it.
"""

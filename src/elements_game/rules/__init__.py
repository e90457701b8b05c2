"""The rules, readable and immutable, on the standard library alone."""

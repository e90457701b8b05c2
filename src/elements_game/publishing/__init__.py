"""Builds the static site: the page, with this package's Python running in the browser."""

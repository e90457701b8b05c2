"""The HTTP routes, as the manual lists them."""

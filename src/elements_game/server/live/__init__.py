"""Topics, and the event streams that follow them."""

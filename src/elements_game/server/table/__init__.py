"""A match and a seat become the table that is sent. Nothing here knows of hosting."""

"""A match and a seat become the table that is sent, by a server or by a browser's worker."""

"""Elements for other libraries. Each adapter needs the extra of its name."""

"""What a player is learning: reviews in the background, mistakes to drill, and solved marks."""
